"""PyTorch's tensors as a program's arguments, and its results as tensors, with no copy."""

import ctypes
import sys
from typing import Any

import numpy as np
import torch
from torch import Tensor

from fusec.dtypes import BF16, BY_NUMPY, Array
from fusec.errors import Error

NUMPY_TYPES = {getattr(torch, dtype.name): dtype for dtype in BY_NUMPY}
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
        return np.ndarray(tensor.shape, NUMPY_TYPES[tensor.dtype], _MEMORY, address - _FIRST)
    # Autograd gives some gradients of zero, such as that of `sgn`, no memory.
    if tensor.numel() and not tensor._is_zerotensor():
        raise Error("a tensor has elements, but no memory")
    return np.zeros(tensor.shape, NUMPY_TYPES[tensor.dtype])


def first_bytes(tensor: Tensor, count: int) -> bytes:
    """At most so many from the memory of a dense tensor on the host."""
    start = max(tensor.data_ptr() - _FIRST, 0)
    return _MEMORY[start : start + min(count, tensor.nbytes)].tobytes()


def snapshot(tensor: Tensor) -> Array:
    """A copy on the host that has its own memory."""
    array = np.empty(tensor.shape, NUMPY_TYPES[tensor.dtype])
    as_tensor(array).copy_(tensor.detach())
    return array


def as_tensor(result: Any) -> Tensor:
    if not isinstance(result, np.ndarray):
        return torch.from_dlpack(result)  # type: ignore[attr-defined]
    if result.dtype == BF16.numpy:
        return torch.from_numpy(result.view(np.int16)).view(torch.bfloat16)
    return torch.from_numpy(result)
