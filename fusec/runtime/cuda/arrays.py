"""Memory on the GPU, and both ends of `__cuda_array_interface__`."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from fusec.dtypes import BF16, BY_NUMPY, Array, DType
from fusec.errors import Error
from fusec.runtime.cuda.driver import Gpu

DEFAULT_STREAM = 1
"""The legacy default stream. The interface and the driver number it alike."""
_BF16 = "<V2"
"""The interface has no name for bf16. This is what NumPy calls ml_dtypes' type."""


class Allocation:
    def __init__(self, gpu: Gpu, size: int) -> None:
        # The driver refuses 0 bytes, and a kernel may be given an empty buffer.
        pointer = gpu.call("cuMemAlloc", max(size, 1))
        gpu.release_with(self, "cuMemFree", pointer)
        self.address = int(pointer)


@dataclass(frozen=True, eq=False)
class Buffer:
    address: int
    count: int
    dtype: DType
    owner: object
    """Keeps the memory alive."""

    @property
    def size(self) -> int:
        return self.count * self.dtype.size


def download(gpu: Gpu, buffer: Buffer, shape: tuple[int, ...], stream: int) -> Array:
    array = np.empty(shape, buffer.dtype.numpy)
    if buffer.size:
        gpu.call("cuMemcpyDtoHAsync", array.ctypes.data, buffer.address, buffer.size, stream)
        gpu.call("cuStreamSynchronize", stream)
    return array


class DeviceArray:
    """A result left on the GPU. `np.asarray` copies it to the host."""

    def __init__(self, gpu: Gpu, buffer: Buffer, shape: tuple[int, ...], stream: int) -> None:
        self._gpu, self._buffer, self._stream = gpu, buffer, stream
        self.shape = shape

    @property
    def dtype(self) -> np.dtype[Any]:
        return self._buffer.dtype.numpy

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        return {
            "version": 3,
            "shape": self.shape,
            "typestr": _BF16 if self._buffer.dtype is BF16 else self.dtype.str,
            "data": (self._buffer.address if self._buffer.count else 0, False),
            "strides": None,
            "stream": self._stream,
        }

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise ValueError("a device array cannot be read on the host without a copy")
        # Its own stream may be gone by now.
        self._gpu.call("cuCtxSynchronize")
        return np.asarray(download(self._gpu, self._buffer, self.shape, DEFAULT_STREAM), dtype)

    def item(self) -> Any:
        return np.asarray(self).item()

    def __repr__(self) -> str:
        return f"DeviceArray(shape={self.shape}, dtype={self._buffer.dtype})"


@dataclass(frozen=True)
class Interface:
    """What another library says of one of its arrays."""

    address: int
    shape: tuple[int, ...]
    strides: tuple[int, ...] | None
    """In elements, or `None` for C's order."""
    dtype: DType
    stream: int | None

    @staticmethod
    def of(value: Any) -> "Interface":
        fields = value.__cuda_array_interface__
        typestr, shape = fields["typestr"], tuple(map(int, fields["shape"]))
        dtype = BF16 if typestr[1:] == _BF16[1:] else BY_NUMPY.get(np.dtype(typestr))
        if dtype is None:
            raise Error(f"fusec has no element type for {np.dtype(typestr)}")
        if fields.get("mask") is not None:
            raise Error("it has masked elements")
        address = int(fields["data"][0] or 0)
        dense = [math.prod(shape[axis + 1 :]) * dtype.size for axis in range(len(shape))]
        given = fields.get("strides") or dense
        if any(offset % dtype.size for offset in (address, *given)):
            raise Error(f"its elements are not aligned to their {dtype.size} bytes")
        in_order = all(n == 1 or a == b for n, a, b in zip(shape, given, dense, strict=True))
        strides = None if in_order or 0 in shape else tuple(s // dtype.size for s in given)
        return Interface(address, shape, strides, dtype, fields.get("stream") or None)
