"""Reads the arguments of a call, whichever library made them.

Each gives an address, a layout and a source. A value on the host has no source, and an array that
speaks only DLPack has no layout until the call's stream is known.
"""

import operator
import sys
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from fusec.dtypes import BF16, BY_NUMPY, DType
from fusec.errors import Error
from fusec.runtime import dlpack
from fusec.runtime.cuda import compact
from fusec.runtime.cuda.arrays import (
    BF16_TYPESTR,
    UNORDERED,
    ArrayLayout,
    DeviceArray,
    KeptArray,
    Source,
    layout_of,
)
from fusec.runtime.cuda.driver import LEGACY, Gpu
from fusec.runtime.cuda.memory import Allocation
from fusec.runtime.cuda.queue import Queue

ACCESS_ALIGNMENT = 16
"""What kernels assume of every buffer."""
_MOST_KNOWN = 1 << 16

Reading = tuple[int, ArrayLayout | int | None, Source | None]


class _Dlpack(Source):
    """Asked for its array, it makes our stream wait. Its own streams stay unknown."""

    def is_loan(self) -> bool:
        return True


DLPACK = _Dlpack()
_ON_HOST: Reading = (0, None, None)

KNOWN = {0}
"""Addresses that have been found aligned and on our GPU."""


class _Named(Source):
    def __init__(self, handle: int) -> None:
        self._handle = handle

    def stream(self) -> int:
        return self._handle


_named = lru_cache(maxsize=256)(_Named)


class _Torch(Source):
    """A tensor is ready on PyTorch's current stream. Its attributes are read directly, as either
    protocol would take longer than the rest of the call, and neither gives that stream."""

    def __init__(self, torch: Any) -> None:
        self._torch = torch
        self._layouts = lru_cache(maxsize=4096)(self._layout)

    def stream(self) -> int:
        # What torch.compile's own code calls.
        return self._torch._C._cuda_getCurrentRawStream(0) or LEGACY.handle

    def heir(self) -> Source:
        return self

    def read(self, tensor: Any) -> Reading:
        if not tensor.is_cuda:
            return _ON_HOST
        if tensor.requires_grad:
            raise Error("it requires a gradient; pass its detach()")
        if tensor.is_neg():
            raise Error("its negation is pending; pass its resolve_neg()")
        if tensor.is_conj():
            raise Error("its conjugation is pending; pass its resolve_conj()")
        try:
            strides = None if tensor.is_contiguous() else tensor.stride()
            address, layout = tensor.data_ptr(), self._layouts(tensor.shape, tensor.dtype, strides)
        except RuntimeError as error:
            raise Error(f"it is not a plain, strided tensor: {error}") from error
        return address or _null(layout), layout, self

    @staticmethod
    def _layout(
        shape: tuple[int, ...], dtype: object, strides: tuple[int, ...] | None
    ) -> ArrayLayout:
        name = str(dtype).removeprefix("torch.")
        if (found := _dtypes_by_name().get(name)) is None:
            raise Error(f"fusec has no element type for {dtype}")
        return layout_of(tuple(shape), found, strides)


_torch = cache(_Torch)


@cache
def _dtypes_by_name() -> dict[str, DType]:
    return {numpy.name: dtype for numpy, dtype in BY_NUMPY.items()}


def _null(layout: ArrayLayout) -> int:
    if layout.size:
        raise Error("it has elements, but no memory")
    return 0


@lru_cache(maxsize=4096)
def _interface_layout(
    shape: tuple[int, ...], typestr: str, strides: tuple[int, ...]
) -> ArrayLayout:
    dtype = BF16 if typestr[1:] == BF16_TYPESTR[1:] else BY_NUMPY.get(np.dtype(typestr))
    if dtype is None:
        raise Error(f"fusec has no element type for {np.dtype(typestr)}")
    if any(stride % dtype.size for stride in strides):
        raise _misaligned(dtype)
    return layout_of(shape, dtype, tuple(int(s) // dtype.size for s in strides) or None)


def _misaligned(dtype: DType) -> Error:
    return Error(f"its elements are not aligned to their {dtype.size} bytes")


def _read_interface(value: Any, fields: Any = None) -> Reading:
    if (fields := fields or getattr(value, "__cuda_array_interface__", None)) is None:
        return _ON_HOST
    try:
        strides, stream, address = fields.get("strides"), fields.get("stream"), fields["data"][0]
        shape = tuple(fields["shape"])
        layout = _interface_layout(shape, fields["typestr"], tuple(strides) if strides else ())
    except (AttributeError, LookupError, TypeError) as error:
        raise Error(f"its __cuda_array_interface__ is malformed: {error!r}") from None
    if "mask" in fields and fields["mask"] is not None:
        raise Error("it has masked elements")
    return int(address or _null(layout)), layout, _named(stream) if stream else UNORDERED


def _read_either(value: Any) -> Reading:
    """The array interface is preferred only where it has a stream, which version 2 has not."""
    try:
        fields = value.__cuda_array_interface__
    except (AttributeError, RuntimeError, TypeError, ValueError):
        fields = None  # As JAX does for bf16, and for an array on the host.
    if fields is not None and "stream" in fields:
        return _read_interface(value, fields)
    if dlpack.device_type(value) in dlpack.ON_GPU:
        return 0, None, DLPACK
    return _ON_HOST if fields is None else _read_interface(value, fields)


class _Readers(dict[type, Callable[[Any], Reading]]):
    def __missing__(self, kind: type) -> Callable[[Any], Reading]:
        torch = sys.modules.get("torch")
        if torch is not None and issubclass(kind, torch.Tensor):
            self[kind] = _torch(torch).read
        else:
            self[kind] = _read_either if hasattr(kind, "__dlpack__") else _read_interface
        return self[kind]


READERS = _Readers(
    {
        DeviceArray: lambda array: (array.address, array.layout, array),
        KeptArray: lambda array: (array.address, array.layout, UNORDERED),
        np.ndarray: lambda array: _ON_HOST,
        int: lambda number: (0, number, None),
        bool: lambda flag: (0, flag, None),
    }
)


def stream_handle(stream: Any) -> int:
    """Of a stream from any library, or of the handle itself."""
    if (protocol := getattr(stream, "__cuda_stream__", None)) is not None:
        stream = (protocol() if callable(protocol) else protocol)[1]
    else:
        # PyTorch's and CuPy's streams from before that protocol.
        stream = getattr(stream, "cuda_stream", getattr(stream, "ptr", stream))
    if type(stream).__name__ in ("CUstream", "cudaStream_t"):
        stream = int(stream)
    if isinstance(stream, bool) or not hasattr(stream, "__index__") or not 0 <= stream < 2**64:
        raise Error(f"stream must be a CUDA stream or its handle, not {stream!r}")
    return operator.index(stream) or LEGACY.handle


class Copied(NamedTuple):
    """What keeps an array that had to be copied: the original's owner, and the copy."""

    original: object
    allocation: Allocation


def make_dense(queue: Queue, value: object, reading: Reading) -> tuple[int, ArrayLayout, object]:
    """A device array as kernels need it: its address, its layout, and what keeps it there."""
    (address, layout, source), owner = reading, value
    if source is DLPACK:
        is_captured = queue.stream.identity is None
        owner = loan = dlpack.borrow(value, dlpack.NO_WAIT if is_captured else queue.stream.handle)
        layout = layout_of(loan.shape, loan.dtype, loan.strides)
        address = loan.address or _null(layout)
    assert isinstance(layout, ArrayLayout)
    shape, dtype, strides = layout
    if not layout.size:
        return 0, layout, owner
    if address % dtype.size:
        raise _misaligned(dtype)
    # During a capture, an address may belong to the graph and not be mapped yet.
    if address not in KNOWN and queue.stream.identity is not None:
        _check_reachable(queue.gpu, address)
    if strides is None and not address % ACCESS_ALIGNMENT:
        return address, layout, owner
    copy = dense_copy(queue, address, layout)
    return copy.address, ArrayLayout(shape, dtype), Copied(owner, copy)


def dense_copy(queue: Queue, address: int, layout: ArrayLayout) -> Allocation:
    shape, dtype, strides = layout
    if strides is None:
        moves = compact.dense(queue.gpu, layout.size, address)
    else:
        moves = [compact.strided(queue.gpu, dtype.size, shape, strides)]
    copy = queue.allocate(layout.size)
    for function, grid, start, words in moves:
        queue.launch(function, grid, (address + start, copy.address + start, *words))
    return copy


def _check_reachable(gpu: Gpu, address: int) -> None:
    ordinal = gpu.api.CUpointer_attribute.CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL
    try:
        number = gpu.checked("cuPointerGetAttribute", ordinal, address)
    except Error as error:
        raise Error(f"CUDA does not know its address ({error})") from None
    if number != 0:
        raise Error(f"it is on GPU {number}, and fusec runs on the first visible one")
    if len(KNOWN) > _MOST_KNOWN:
        KNOWN.intersection_update({0})
    if not address % ACCESS_ALIGNMENT:
        KNOWN.add(address)
