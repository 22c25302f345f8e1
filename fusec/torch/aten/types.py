"""PyTorch's element types, as fusec's."""

import torch

from fusec import dtypes
from fusec.dtypes import DType
from fusec.passes.importing import Unsupported
from fusec.torch.tensors import DTYPES

_PARTS = {dtypes.C64: dtypes.F32, dtypes.C128: dtypes.F64}


def from_torch(dtype: torch.dtype) -> DType:
    if dtype not in DTYPES:
        raise Unsupported(f"the type {dtype} is not supported")
    return DTYPES[dtype]


def part_of(dtype: DType) -> DType:
    """The type of either part of a complex number. A real type is its own."""
    return _PARTS.get(dtype, dtype)
