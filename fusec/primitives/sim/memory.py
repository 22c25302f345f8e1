"""Simulated memory, and the shadow state that tells a bad access from a good one."""

import mmap
from dataclasses import dataclass, replace

import numpy as np

from fusec.dtypes import Array, DType
from fusec.primitives.sim.values import Integer


def lazy_zeros(size: int) -> Array:
    """`size` zero bytes that take up memory only where they are touched."""
    if size < 2**24 or not hasattr(mmap, "MAP_PRIVATE"):
        return np.zeros(size, np.uint8)
    # Python names this flag from 3.13 on. The number is Linux's, and unused on macOS.
    no_reserve = getattr(mmap, "MAP_NORESERVE", 0x4000)
    try:
        return np.frombuffer(mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE | no_reserve), np.uint8)
    except OSError as error:
        raise MemoryError(error.strerror) from None


IN_FLIGHT = 0x55
"""The mark of each byte that an asynchronous copy has yet to write."""


@dataclass(eq=False)
class Allocation:
    data: Array
    written: Array | None
    """0xFF for each initialised byte. An input has none: it is complete, and never written."""

    @staticmethod
    def fresh(size: int) -> "Allocation":
        return Allocation(lazy_zeros(size), lazy_zeros(size))


@dataclass(frozen=True, eq=False)
class SimBuffer:
    allocation: Allocation
    start: int
    count: int
    dtype: DType

    @property
    def end(self) -> int:
        return self.start + self.count * self.dtype.size

    @property
    def elements(self) -> Array:
        return self.allocation.data[self.start : self.end].view(self.dtype.numpy)

    @property
    def marks(self) -> Array | None:
        """For each element, -1 if all its bytes are initialised."""
        written = self.allocation.written
        if written is None:
            return None
        return written[self.start : self.end].view(f"i{self.dtype.size}")

    def first_unwritten(self) -> int | None:
        written = self.allocation.written
        if written is None or not (unwritten := written[self.start : self.end] != 0xFF).any():
            return None
        return int(unwritten.argmax()) // self.dtype.size


# An access is stamped with its block, the barriers that the block has passed, and its thread.
THREAD_BITS, BLOCK_SHIFT = 10, 32
THREAD_MASK = 2**THREAD_BITS - 1
MIRROR = (2**31 - 1) << BLOCK_SHIFT | THREAD_MASK
"""Reverses the order of blocks and threads in a stamp, and keeps the order of barriers."""


@dataclass(frozen=True)
class Race:
    position: int
    """Which of the accesses offered."""
    stamp: int
    verb: str
    """What the other thread does."""


class History:
    """Who has touched each cell of a stretch of memory in one launch.

    Only a barrier orders two threads, and only within a block. So a race shows whichever order the
    threads are simulated in, and a kernel with none gives the same result in every order.

    Two readers a cell are enough: the outermost ones. If any reader races with a write, one of
    those does.
    """

    def __init__(self, start: int, end: int, cell_size: int) -> None:
        self.start, self.cell_size = start, cell_size
        cells = (end - start) // cell_size
        self._writer, self._highest, self._lowest = (
            lazy_zeros(8 * cells).view(np.int64) for _ in range(3)
        )

    def refine(self, cell_size: int) -> None:
        """Makes the cells no larger than that."""
        if cell_size < self.cell_size:
            self._writer, self._highest, self._lowest = (
                stamps.repeat(self.cell_size // cell_size)
                for stamps in (self._writer, self._highest, self._lowest)
            )
            self.cell_size = cell_size

    def written(self, start: int, end: int) -> Array:
        """The bytes from `start` at which a written cell begins, up to `end`."""
        first, last = ((at - self.start) // self.cell_size for at in (start, end))
        return np.flatnonzero(self._writer[first:last]) * self.cell_size

    def read(self, cells: Array, stamps: Array) -> Race | None:
        np.maximum.at(self._highest, cells, stamps)
        np.maximum.at(self._lowest, cells, stamps ^ MIRROR)
        return _race(self._writer[cells], stamps, "writes")

    def write(self, cells: Array, stamps: Array) -> Race | None:
        race = _race(self._writer[cells], stamps, "writes")
        if (highest := self._highest[cells]).any():
            lowest = np.where(highest, self._lowest[cells] ^ MIRROR, 0)
            race = race or _race(highest, stamps, "reads") or _race(lowest, stamps, "reads")
        self._writer[cells] = stamps
        return race or _race(self._writer[cells], stamps, "writes")


def _race(earlier: Array, stamps: Array, verb: str) -> Race | None:
    differ = earlier ^ stamps
    unordered = (differ <= THREAD_MASK) | (differ >= 1 << BLOCK_SHIFT)
    races = unordered & (differ != 0) & (earlier != 0)
    if not races.any():
        return None
    position = int(races.argmax())
    return Race(position, int(earlier[position]), verb)


@dataclass(frozen=True, eq=False)
class Pointer:
    name: str
    buffer: SimBuffer
    history: History | None
    """`None` if the launch writes nothing in or over the buffer."""
    check_written: bool
    shared_count: int | None = None
    """For shared memory, the elements that a block may use."""
    offset: Integer = 0
    shared_row: int = 0
    """For shared memory, the elements from one block's to the next's."""

    def at(self, offset: Integer) -> "Pointer":
        return replace(self, offset=offset)

    def first_written(self) -> int | None:
        """The first element that the launch has written, through this pointer or another."""
        if self.history is None:
            return None
        written = self.history.written(self.buffer.start, self.buffer.end)
        return int(written[0]) // self.buffer.dtype.size if len(written) else None

    def record(self, elements: Array, stamps: Array, writing: bool) -> Race | None:
        if (history := self.history) is None:
            return None
        note = history.write if writing else history.read
        cells = self.buffer.dtype.size // history.cell_size
        first = elements * cells + (self.buffer.start - history.start) // history.cell_size
        for cell in range(cells):
            if race := note(first + cell, stamps):
                return race
        return None
