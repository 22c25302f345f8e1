"""The order of one program's work on the GPU."""

import threading
import weakref
from array import array
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from fusec.dtypes import Array
from fusec.errors import Error
from fusec.runtime.cuda.discovery import FORKED, Forks
from fusec.runtime.cuda.driver import Gpu, GpuFunction, Stream
from fusec.runtime.cuda.memory import Allocation, Cache, Heap

_MOST_STAGED = 64 << 10
"""Bytes up to which an upload is copied on the host, rather than waited for."""

_heaps: dict[Gpu, Heap] = {}
_making_heap = threading.Lock()

CAPTURED: list[object] = []
"""What other libraries' graphs refer to. Nothing says when those go, so this is never emptied."""


class Words:
    """64-bit kernel parameters, and the pointers to them that a launch takes."""

    def __init__(self, values: Sequence[int]) -> None:
        self.values = array("q", values or [0])
        start, count = self.values.buffer_info()
        self._pointers = array("Q", range(start, start + 8 * count, 8))
        self.address = self._pointers.buffer_info()[0]


class _Loans:
    """Arrays whose owners cannot be made to wait for us, kept until our work on them is done."""

    def __init__(self) -> None:
        self.pending = deque[tuple[Any, object]]()
        self._spare_events: list[Any] = []
        self._lock = threading.Lock()

    def keep(self, gpu: Gpu, stream: Stream, loans: object) -> None:
        with self._lock:
            event = self._spare_events.pop() if self._spare_events else gpu.event(self)
            gpu.checked("cuEventRecord", event, stream.handle)
            self.pending.append((event, loans))

    def return_finished(self, gpu: Gpu) -> None:
        finished = []  # Their deleters run once the lock is free.
        with self._lock:
            while self.pending and gpu.has_happened(self.pending[0][0]):
                finished.append(self.pending.popleft())
                self._spare_events.append(finished[-1][0])


LOANS = _Loans()


class Queue:
    """A program's calls share its scratch and its graphs, so each is queued behind the last.

    Every method but `enter` and `turn` belongs between `enter` and `leave`.
    """

    def __init__(self, gpu: Gpu) -> None:
        self.gpu, self.stream = gpu, gpu.own
        with gpu.current():
            with _making_heap:
                heap = _heaps.get(gpu) or _heaps.setdefault(gpu, Heap(gpu))
            self.cache = Cache(heap)
            self._passing = gpu.event(self)
        self.functions: set[GpuFunction] = set()
        """Those launched here, which must stay loaded until the work is done."""
        self._latest: int | None = None
        self._holder: int | None = None
        weakref.finalize(self, _close, self.cache, self.functions).atexit = False

    def enter(self, handle: int) -> Stream:
        if Forks.lost_cuda:
            raise Error(f"cannot run on cuda: {FORKED}")
        gpu, cache = self.gpu, self.cache
        if status := gpu.api.cuCtxPushCurrent(gpu.context)[0]:
            gpu.fail("cuCtxPushCurrent", status)
        try:
            stream = gpu.stream(handle)
            cache.lock.acquire()
        except BaseException:
            gpu.api.cuCtxPopCurrent()
            raise
        self.stream, self._holder = stream, threading.get_ident()
        if stream.identity != self._latest and stream.identity is not None:
            # A context that cannot do this is dead, and the next step says so.
            gpu.api.cuStreamWaitEvent(stream.handle, cache.done, 0)
            self._latest = stream.identity
        return stream

    def leave(self, followers: Sequence[int] = ()) -> None:
        """Later work on the streams `followers` waits for this call."""
        gpu, cache, stream = self.gpu, self.cache, self.stream
        try:
            if stream.identity is not None:
                if status := gpu.api.cuEventRecord(cache.done, stream.handle)[0]:
                    gpu.fail("cuEventRecord", status)
                for handle in followers:
                    gpu.checked("cuStreamWaitEvent", handle, cache.done, 0)
                if LOANS.pending:
                    LOANS.return_finished(gpu)
        finally:
            self._holder = None
            cache.lock.release()
            gpu.api.cuCtxPopCurrent()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """The call that this thread is in, or else a call of its own on fusec's stream."""
        if self._holder == threading.get_ident():
            yield
            return
        self.enter(self.gpu.own.handle)
        try:
            yield
        finally:
            self.leave()

    def follow(self, handle: int) -> None:
        """Makes the rest of this call wait for the work that is now on another stream."""
        self.gpu.checked("cuEventRecord", self._passing, handle)
        self.gpu.checked("cuStreamWaitEvent", self.stream.handle, self._passing, 0)

    def allocate(self, size: int) -> Allocation:
        if self.stream.identity is not None:
            return self.cache.take(size, self.stream)
        # An idle block may still be in use when the graph runs, so this one is new. The wait
        # also covers the upload of the weights, for which the graph cannot wait.
        own, heap = self.gpu.own, self.cache.heap
        allocation = Allocation(self.cache, heap.draw(size or 1, own), size, None)
        self.gpu.call("cuStreamSynchronize", own.handle)
        CAPTURED.append(allocation)
        return allocation

    def launch(self, function: GpuFunction, grid: int, values: Sequence[int]) -> None:
        self.functions.add(function)
        words, configuration = Words(values), function.configuration(grid)
        self.gpu.checked("cuLaunchKernel", *configuration, self.stream.handle, words.address, 0)

    def upload(self, source: Array) -> Allocation:
        """The caller may change `source` as soon as this returns."""
        allocation, handle = self.allocate(source.nbytes), self.stream.handle
        if size := source.nbytes:
            # The driver reads pageable memory before it returns, but the caller's may be pinned.
            staged = source.copy() if size <= _MOST_STAGED else source
            self.gpu.call("cuMemcpyHtoDAsync", allocation.address, staged.ctypes.data, size, handle)
            if staged is source:
                self.wait()
        return allocation

    def download(self, address: int, shape: Sequence[int], dtype: np.dtype[Any]) -> Array:
        return download(self.gpu, self.stream, address, shape, dtype)

    def wait(self) -> None:
        self.gpu.call("cuStreamSynchronize", self.stream.handle)


def download(
    gpu: Gpu, stream: Stream, address: int, shape: Sequence[int], dtype: np.dtype[Any]
) -> Array:
    target = np.empty(shape, dtype)
    with gpu.unobtrusive():
        if size := target.nbytes:
            gpu.checked("cuMemcpyDtoHAsync", target.ctypes.data, address, size, stream.handle)
        gpu.checked("cuStreamSynchronize", stream.handle)
    return target


def _close(cache: Cache, functions: set[GpuFunction]) -> None:
    cache.heap.gpu.release(cache.close)
    functions.clear()
