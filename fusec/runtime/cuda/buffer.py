"""A run of elements in a GPU's memory."""

from dataclasses import dataclass
from math import prod
from typing import Any

from fusec.dtypes import DType
from fusec.runtime.backend import Borrowed


@dataclass(frozen=True, eq=False, slots=True)
class GpuBuffer:
    address: int
    count: int
    dtype: DType
    owner: Any
    """Keeps the memory alive."""


def borrowed(address: int, layout: Any, owner: object) -> Borrowed[GpuBuffer]:
    shape, dtype, _ = layout
    return Borrowed(GpuBuffer(address, prod(shape), dtype, owner), shape, dtype)
