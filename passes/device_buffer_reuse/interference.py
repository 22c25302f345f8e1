"""Which buffers may not share storage, as plain data. Buffers are numbered from 0."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from fusec.integers import ceildiv

Ints = NDArray[np.int64]


class Interference(Protocol):
    def neighbours(self, i: int) -> Ints:
        """The buffers that interfere with buffer `i`, and `i` itself."""
        ...


class Intervals:
    """Buffers that interfere when their live ranges, each `[start, end)`, overlap.

    A query takes time in proportion to its answer, and the graph is never built.
    """

    _STRIDE = 128

    def __init__(self, ranges: Sequence[tuple[int, int]]) -> None:
        self.ranges = ranges
        self.starts, self.ends = np.array(ranges, np.int64).reshape(-1, 2).T.copy()
        self._order = np.argsort(self.starts, kind="stable")
        self._sorted_starts = self.starts[self._order]
        # For every `_STRIDE`th buffer to start, the earlier ones that are still live then.
        self._survivors = [self._order[:0]]
        for rank in range(self._STRIDE, len(ranges), self._STRIDE):
            earlier = np.concatenate([self._survivors[-1], self._order[rank - self._STRIDE : rank]])
            self._survivors.append(earlier[self.ends[earlier] > self._sorted_starts[rank]])

    def overlapping(self, start: int, end: int) -> Ints:
        first, last = self._sorted_starts.searchsorted((start + 1, end)).tolist()
        mark = max(first - 1, 0) // self._STRIDE
        found = np.concatenate([self._survivors[mark], self._order[mark * self._STRIDE : last]])
        live: Ints = found[self.ends[found] > start]
        return live

    def neighbours(self, i: int) -> Ints:
        return self.overlapping(*self.ranges[i])

    def instants(self) -> Ints:
        """The last start before each end. Buffers that are live together are so at one of these."""
        return np.unique(self._sorted_starts[self._sorted_starts.searchsorted(self.ends) - 1])

    def pairs(self) -> int:
        """How many pairs of buffers interfere."""
        n = len(self.ranges)
        return int(self._sorted_starts.searchsorted(self.ends).sum()) - n * (n + 1) // 2

    def peak(self, sizes: Sequence[int]) -> tuple[int, int]:
        """The most bytes that are live at once, and the first instant when they are."""
        changes = [(start, size) for (start, _), size in zip(self.ranges, sizes, strict=True)]
        changes += [(end, -size) for (_, end), size in zip(self.ranges, sizes, strict=True)]
        live = most = when = 0
        for instant, change in sorted(changes):
            live += change
            if live > most:
                most, when = live, instant
        return most, when


class Unordered:
    """Buffers that interfere unless all accesses to one depend on all accesses to the other.

    Accesses are the bits of an integer: `accesses[i]` lists those to buffer `i`, and `before[i]`
    has a bit for each access that is over before any of them begins.
    """

    def __init__(
        self, intervals: Intervals, accesses: Sequence[Sequence[int]], before: Sequence[int]
    ) -> None:
        self._intervals = intervals
        flat = np.array([access for some in accesses for access in some], np.int64)
        firsts = np.cumsum([0, *map(len, accesses[:-1])])
        bits = int(flat.max()) + 1
        self._follows = np.empty((len(before), ceildiv(len(before), 8)), np.uint8)
        for i, mask in enumerate(before):
            raw = (mask & ((1 << bits) - 1)).to_bytes(ceildiv(bits, 8), "little")
            over = np.unpackbits(np.frombuffer(raw, np.uint8), bitorder="little")
            row = np.minimum.reduceat(over[flat], firsts)
            self._follows[i] = np.packbits(row, bitorder="little")

    def neighbours(self, i: int) -> Ints:
        ordered = np.unpackbits(self._follows[i], count=len(self._follows), bitorder="little")
        ordered |= self._follows[:, i // 8] >> (i % 8) & 1
        ordered[self._intervals.neighbours(i)] = 0
        return np.flatnonzero(ordered == 0)
