"""A result that stays on the GPU, and the two protocols by which other libraries take it."""

from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

import numpy as np

from fusec.dtypes import BF16, Array, DType
from fusec.runtime import dlpack
from fusec.runtime.cuda.driver import LEGACY, Stream
from fusec.runtime.cuda.memory import Allocation, Lodging, Readers
from fusec.runtime.cuda.queue import CAPTURED, LOANS, Queue, download

BF16_TYPESTR = "<V2"
"""The array interface has no name for bf16. This is what NumPy calls ml_dtypes' type."""


class ArrayLayout(NamedTuple):
    shape: tuple[int, ...]
    dtype: DType
    strides: tuple[int, ...] | None = None
    """In elements, or `None` for C's order."""

    @property
    def size(self) -> int:
        return prod(self.shape) * self.dtype.size


@lru_cache(maxsize=4096)
def layout_of(shape: tuple[int, ...], dtype: DType, strides: tuple[int, ...] | None) -> ArrayLayout:
    """Strides that come to C's order are dropped, so that equal arrays have equal layouts."""
    shape = tuple(map(int, shape))
    if strides is None or 0 in shape:
        return ArrayLayout(shape, dtype)
    in_order = all(
        shape[axis] == 1 or stride == prod(shape[axis + 1 :]) for axis, stride in enumerate(strides)
    )
    return ArrayLayout(shape, dtype, None if in_order else strides)


class Source:
    """Where a device array comes from, as far as streams go. This one asks for no ordering."""

    __slots__ = ()

    def stream(self) -> int | None:
        """The stream on which the array is written, and may later be overwritten or freed."""
        return None

    def heir(self) -> "Source":
        """The source that results inherit, if this one chose their call's stream."""
        return UNORDERED

    def is_loan(self) -> bool:
        """Whether its owner may free it at any time, unless it is kept until our work is done."""
        return False

    def lend(self, stream: Stream) -> None:
        """Work that reads the array is about to be queued on `stream`."""


UNORDERED = Source()


class DeviceArray(Source):
    """A result left on the GPU. `np.asarray` copies it to the host."""

    __slots__ = ("__weakref__", "_is_shared", "_source", "address", "allocation", "layout")

    def __init__(
        self, allocation: Allocation, address: int, layout: ArrayLayout, source: Source = UNORDERED
    ) -> None:
        self.allocation, self._source, self._is_shared = allocation, source, False
        self.address, self.layout = address, layout

    @property
    def shape(self) -> tuple[int, ...]:
        return self.layout.shape

    @property
    def dtype(self) -> np.dtype[Any]:
        return self.layout.dtype.numpy

    def stream(self) -> int | None:
        return self._source.stream()

    def heir(self) -> Source:
        return self._source

    def is_loan(self) -> bool:
        allocation = self.allocation
        return type(allocation) is Lodging and not isinstance(allocation.owner, Allocation)

    def lend(self, stream: Stream) -> None:
        allocation = self.allocation
        if stream.identity == allocation.home:
            allocation.readers = allocation.readers or Readers.STREAM
            return
        allocation.readers = Readers.UNKNOWN
        gpu, done = allocation.cache.heap.gpu, allocation.cache.done
        if stream.identity is not None:
            gpu.checked("cuStreamWaitEvent", stream.handle, done, 0)
        else:
            # A graph can wait for no event from outside, and reads the array at each replay.
            gpu.call("cuEventSynchronize", done)
            CAPTURED.append(allocation)

    def _share(self, handle: int) -> None:
        gpu, self._is_shared = self.allocation.cache.heap.gpu, True
        with gpu.current():
            self.lend(gpu.stream(handle))

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        # The stream must outlive the array, and the call's own might not.
        self._share(LEGACY.handle)
        self.allocation.readers = Readers.UNKNOWN
        return {
            "version": 3,
            "shape": self.shape,
            "typestr": BF16_TYPESTR if self.layout.dtype is BF16 else self.dtype.str,
            "data": (self.address if self.layout.size else 0, False),
            "strides": None,
            "stream": LEGACY.handle,
        }

    def __dlpack_device__(self) -> tuple[int, int]:
        return dlpack.CUDA, 0

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        (shape, dtype, _), device = self.layout, tuple(dl_device or self.__dlpack_device__())
        if device == (dlpack.CPU, 0) and copy is not False:
            host = np.asarray(self)
            return dlpack.lend(
                host, host.ctypes.data, shape, dtype, dlpack.CPU, max_version, is_copy=True
            )
        if device != self.__dlpack_device__():
            raise BufferError(f"a result on GPU 0 cannot be shared with DLPack's device {device}")
        if stream is not None and (not isinstance(stream, int) or stream < dlpack.NO_WAIT):
            raise ValueError(f"stream must be None, -1 or a stream's handle, not {stream!r}")
        handle = max(stream or 0, LEGACY.handle)
        array = self._copied(handle) if copy else self
        if stream == dlpack.NO_WAIT:
            array.allocation.readers, array._is_shared = Readers.UNKNOWN, True
        else:
            array._share(handle)
        return dlpack.lend(
            array, array.address, shape, dtype, dlpack.CUDA, max_version, is_copy=bool(copy)
        )

    def _copied(self, handle: int) -> "DeviceArray":
        queue = Queue(self.allocation.cache.heap.gpu)
        stream = queue.enter(handle)
        try:
            self.lend(stream)
            copy = queue.allocate(size := self.layout.size)
            if size:
                queue.gpu.checked("cuMemcpyDtoDAsync", copy.address, self.address, size, handle)
        finally:
            queue.leave()
        return DeviceArray(copy, copy.address, self.layout)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise ValueError("a device array cannot be read on the host without a copy")
        cache = self.allocation.cache
        gpu = cache.heap.gpu
        with gpu.current():
            if self._is_shared or self.allocation.home is None:
                # Another library, or its graph, may be writing it on any stream.
                gpu.call("cuCtxSynchronize")
            else:
                gpu.call("cuEventSynchronize", cache.done)
            on_host = download(gpu, gpu.own, self.address, self.shape, self.dtype)
            LOANS.return_finished(gpu)
        return np.asarray(on_host, dtype)

    def item(self) -> Any:
        return np.asarray(self).item()

    def __repr__(self) -> str:
        return f"DeviceArray(shape={self.shape}, dtype={self.layout.dtype})"


class KeptArray(DeviceArray):
    """An array that one program both wrote and reads. Its calls are in order already."""

    __slots__ = ()
