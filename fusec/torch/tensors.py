"""PyTorch's tensors as a program's arguments, and its results as tensors, with no copy."""

import ctypes
import sys
from typing import Any

import numpy as np
import torch
from torch import Tensor

from fusec import dtypes
from fusec.dtypes import Array
from fusec.errors import Error

DTYPES = {
    torch.bool: dtypes.I1,
    torch.int8: dtypes.I8,
    torch.int16: dtypes.I16,
    torch.int32: dtypes.I32,
    torch.int64: dtypes.I64,
    torch.uint8: dtypes.UI8,
    torch.uint16: dtypes.UI16,
    torch.uint32: dtypes.UI32,
    torch.uint64: dtypes.UI64,
    torch.float16: dtypes.F16,
    torch.bfloat16: dtypes.BF16,
    torch.float32: dtypes.F32,
    torch.float64: dtypes.F64,
    torch.complex64: dtypes.C64,
    torch.complex128: dtypes.C128,
}

_FIRST = 16
"""NumPy takes no buffer at address 0."""
_MEMORY = memoryview((ctypes.c_char * (sys.maxsize - _FIRST)).from_address(_FIRST))
"""All of the address space. `Tensor.numpy()` is several times as slow as a view of this, refuses
bf16 and gradients, and leaves the tensor unable to be resized for the rest of its life."""


def borrowed(tensor: Tensor) -> Array:
    """A tensor on the host as a row-major array. If it is no copy, it does not keep the tensor."""
    if not tensor.is_contiguous():
        return snapshot(tensor)
    if address := tensor.data_ptr():
        return np.ndarray(tensor.shape, DTYPES[tensor.dtype].numpy, _MEMORY, address - _FIRST)
    # Autograd gives some gradients of zero, such as that of `sgn`, no memory.
    if tensor.numel() and not tensor._is_zerotensor():
        raise Error("a tensor has elements, but no memory")
    return np.zeros(tensor.shape, DTYPES[tensor.dtype].numpy)


def first_bytes(tensor: Tensor, count: int) -> memoryview:
    """A view of at most so many of a dense tensor on the host. It does not keep the tensor."""
    start = max(tensor.data_ptr() - _FIRST, 0)
    return _MEMORY[start : start + min(count, tensor.nbytes)]


def snapshot(tensor: Tensor) -> Array:
    """A copy on the host that has its own memory."""
    array = np.empty(tensor.shape, DTYPES[tensor.dtype].numpy)
    as_tensor(array).copy_(tensor.detach())
    return array


def as_tensor(result: Any) -> Tensor:
    if not isinstance(result, np.ndarray):
        return torch.from_dlpack(result)  # type: ignore[attr-defined]
    if result.dtype.kind == "V":  # It is bf16, whose own NumPy type takes a second to import.
        return torch.from_numpy(result.view(np.int16)).view(torch.bfloat16)
    return torch.from_numpy(result)
