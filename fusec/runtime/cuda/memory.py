"""Memory on the GPU: a pool of the driver's, and in front of it each program's idle blocks.

Nothing waits when a block is dropped, so work may still be reading it. What can be done with it
depends on who those readers may be, and a stream of the caller's is touched only during a call
that names it, as it may have been destroyed at any other time.
"""

import threading
from collections import defaultdict, deque
from contextlib import suppress
from enum import IntEnum
from typing import Any, NamedTuple
from weakref import WeakSet

from fusec.environment import format_bytes
from fusec.integers import round_up
from fusec.runtime.cuda.driver import LEGACY, Gpu, Stream

_GRAIN = 512
_MOST_IDLE = 32 << 20
"""Bytes of other sizes that a program keeps when it needs a block that it lacks."""
_KEPT_BY_DRIVER = 256 << 20
"""Bytes that the pool keeps mapped when it has no use for them."""
_MOST_STRAYS, _MOST_STRAY_BYTES = 1024, 1 << 30


class Readers(IntEnum):
    PROGRAM = 0
    """Only the program that made the block, whose event covers all its work."""
    STREAM = 1
    """Others too, on the stream that it was made on."""
    UNKNOWN = 2


class MemoryBlock(NamedTuple):
    address: int
    size: int
    home: int | None
    """The identity of the stream that it was made on."""
    readers: Readers


class Heap:
    """The process's memory. Its methods need the context to be current."""

    def __init__(self, gpu: Gpu) -> None:
        self.gpu, api = gpu, gpu.api
        properties = api.CUmemPoolProps()
        properties.allocType = api.CUmemAllocationType.CU_MEM_ALLOCATION_TYPE_PINNED
        properties.location.type = api.CUmemLocationType.CU_MEM_LOCATION_TYPE_DEVICE
        properties.location.id = int(gpu.device)
        self._pool = gpu.call("cuMemPoolCreate", properties)
        threshold = api.CUmemPool_attribute.CU_MEMPOOL_ATTR_RELEASE_THRESHOLD
        gpu.call("cuMemPoolSetAttribute", self._pool, threshold, api.cuuint64_t(_KEPT_BY_DRIVER))
        self.caches = WeakSet["Cache"]()
        self.lock = threading.RLock()
        self._strays = deque[MemoryBlock]()
        self._stray_bytes = 0

    def draw(self, size: int, stream: Stream) -> int:
        """The address of new memory from the pool. This never waits."""
        try:
            return int(self.gpu.call("cuMemAllocFromPoolAsync", size, self._pool, stream.handle))
        except MemoryError:
            raise MemoryError(f"out of memory: cuda has no {format_bytes(size)} free") from None

    def allocate(self, size: int, stream: Stream) -> int:
        """As `draw`, but it reclaims what it can before it gives up."""
        if len(self._strays) > _MOST_STRAYS or self._stray_bytes > _MOST_STRAY_BYTES:
            self._free_strays(stream)
        with suppress(MemoryError):
            return self.draw(size, stream)
        with self.lock:
            caches = list(self.caches)
        for cache in caches:
            cache.surrender()
        self._free_strays(stream)
        return self.draw(size, stream)

    def free(self, block: MemoryBlock, stream: Stream) -> None:
        """`stream` must already come after the work of the program that made the block."""
        is_after_readers = block.readers == Readers.PROGRAM or (
            block.readers == Readers.STREAM and block.home == stream.identity
        )
        if is_after_readers:
            self.gpu.call("cuMemFreeAsync", block.address, stream.handle)
        else:
            self.set_aside(block)

    def set_aside(self, block: MemoryBlock) -> None:
        """Keeps a block until the whole GPU has been waited for, which is done for many at once."""
        self._strays.append(block)
        self._stray_bytes += block.size

    def _free_strays(self, stream: Stream) -> None:
        with self.lock:
            count, self._stray_bytes = len(self._strays), 0
            self.gpu.call("cuCtxSynchronize")
            for _ in range(count):
                self.gpu.call("cuMemFreeAsync", self._strays.popleft().address, stream.handle)


class Allocation:
    """A block in use. It goes back to its cache with its last reference, from any thread."""

    __slots__ = ("address", "cache", "home", "readers", "size")

    def __init__(self, cache: "Cache", address: int, size: int, home: int | None) -> None:
        self.cache, self.address, self.size, self.home = cache, address, size, home
        self.readers = _PROGRAM

    def __del__(self) -> None:
        cache = self.cache
        cache.dropped.append((self.address, self.size, self.home, self.readers))
        if cache.is_closed:
            cache.heap.gpu.release(cache.free_dropped)


class Lodging(Allocation):
    """A result's place in a donated array, whose memory stays its owner's to free."""

    __slots__ = ("owner",)

    def __init__(
        self, cache: "Cache", address: int, size: int, home: int | None, owner: object
    ) -> None:
        super().__init__(cache, address, size, home)
        self.owner = owner

    def __del__(self) -> None:
        if isinstance(owner := self.owner, Allocation):
            readers = max(self.readers, Readers.STREAM)
            readers = readers if self.home == owner.home else Readers.UNKNOWN
            owner.readers = max(owner.readers, readers)


_PROGRAM = Readers.PROGRAM
_Fields = tuple[int, int, int | None, Readers]


class Cache:
    """One program's idle blocks, so that a call like the last asks the driver for none."""

    def __init__(self, heap: Heap) -> None:
        self.heap, self.is_closed = heap, False
        self.lock = threading.RLock()
        """Held for the length of each of the program's calls."""
        self.done: Any = heap.gpu.event(self)
        """Recorded at the end of each."""
        self.dropped = deque[_Fields]()
        """Finalizers can take no lock, so they leave their blocks here."""
        self._idle = defaultdict[tuple[int, int | None], list[_Fields]](list)
        with heap.lock:
            heap.caches.add(self)

    def take(self, size: int, stream: Stream) -> Allocation:
        """A block that work queued on `stream` from now on may write."""
        # The driver refuses 0 bytes, and a kernel may be given an empty buffer.
        size = round_up(size, _GRAIN) or _GRAIN
        if self.dropped:
            self._sort_dropped()
        if idle := self._idle.get((size, stream.identity)):
            return Allocation(self, idle.pop()[0], size, stream.identity)
        self._trim(stream)
        return Allocation(self, self.heap.allocate(size, stream), size, stream.identity)

    def _sort_dropped(self) -> None:
        while self.dropped:
            _, size, home, readers = block = self.dropped.popleft()
            if readers < Readers.UNKNOWN:
                self._idle[size, home].append(block)
            else:
                self.heap.set_aside(MemoryBlock(*block))

    def _trim(self, stream: Stream) -> None:
        if sum(size * len(idle) for (size, _), idle in self._idle.items()) > _MOST_IDLE:
            for block in self._remove_idle():
                self.heap.free(block, stream)

    def _remove_idle(self) -> list[MemoryBlock]:
        self._sort_dropped()
        blocks: list[MemoryBlock] = []
        while self._idle:
            blocks += map(MemoryBlock._make, self._idle.popitem()[1])
        return blocks

    def surrender(self) -> None:
        """Gives up the idle blocks because memory has run out, unless another thread is calling."""
        if self.lock.acquire(blocking=False):
            try:
                for block in [] if self.is_closed else self._remove_idle():
                    self.heap.set_aside(block)
            finally:
                self.lock.release()

    def close(self) -> None:
        """The program is gone. Its results may outlive it, and are then freed as they go."""
        gpu = self.heap.gpu
        gpu.checked("cuStreamWaitEvent", gpu.own.handle, self.done, 0)
        with self.lock:
            self.dropped.extend(self._remove_idle())
            self.is_closed = True
        self.free_dropped()

    def free_dropped(self) -> None:
        gpu = self.heap.gpu
        with suppress(IndexError):
            while block := MemoryBlock(*self.dropped.popleft()):
                # The legacy stream is never destroyed, but is unusable during some captures.
                on_legacy = block.readers == Readers.STREAM and block.home == LEGACY.identity
                is_usable = on_legacy and not gpu.api.cuStreamIsCapturing(LEGACY.handle)[0]
                self.heap.free(block, LEGACY if is_usable else gpu.own)
