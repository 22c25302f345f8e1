"""Greedy colouring, largest first."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fusec.analysis.bits import numbers_in
from fusec.passes.device_buffer_reuse.interference import Interference, Intervals


class Reach(NamedTuple):
    """A buffer's storage must exist from `alloc` to `free`, and can from `opens` to `closes`."""

    opens: int
    alloc: int
    free: int
    closes: int

    def meet(self, other: "Reach") -> "Reach | None":
        """The reach of one storage for both, if there can be one."""
        opens, alloc = max(self.opens, other.opens), min(self.alloc, other.alloc)
        free, closes = max(self.free, other.free), min(self.closes, other.closes)
        return Reach(opens, alloc, free, closes) if opens <= alloc and free <= closes else None


def colour(
    sizes: Sequence[int],
    intervals: Intervals,
    reaches: Sequence[Reach],
    avoided: Mapping[int, Sequence[tuple[int, int]]],
    unordered: Interference | None = None,
) -> list[list[int]]:
    """Sets of buffers that can each be one allocation, with their members largest first.

    Buffer `i` shares with none that is live when it is, none that is live only within a range in
    `avoided[i]`, and none of its `unordered` neighbours.
    """
    members: list[list[int]] = []
    joint: list[Reach] = []
    colours = np.full(len(sizes), len(sizes))
    in_use = _ColoursInUse(intervals.instants().tolist())
    for i in sorted(range(len(sizes)), key=lambda i: -sizes[i]):
        unused = (1 << len(members)) - 1
        for start, end in (intervals.ranges[i], *avoided.get(i, ())):
            unused &= ~in_use.during(start, end)
        if unordered:
            taken = np.bincount(colours[unordered.neighbours(i)]) > 0
            unused &= ~int.from_bytes(np.packbits(taken, bitorder="little").tobytes(), "little")
        for c in numbers_in(unused):
            if both := joint[c].meet(reaches[i]):
                joint[c] = both
                break
        else:
            c = len(members)
            joint.append(reaches[i])
            members.append([])
        members[c].append(i)
        colours[i] = c
        in_use.add(*intervals.ranges[i], 1 << c)
    return members


class _ColoursInUse:
    """A segment tree over instants, whose nodes hold sets of colours as bits."""

    def __init__(self, instants: Sequence[int]) -> None:
        self._instants = instants
        self._leaves = 1 << len(instants).bit_length()
        self._throughout = [0] * (2 * self._leaves)
        self._somewhere = [0] * (2 * self._leaves)
        self._nodes = lru_cache(maxsize=4)(self._find_nodes)  # A range is asked about, then added.

    def add(self, start: int, end: int, colours: int) -> None:
        inside, around = self._nodes(start, end)
        for node in inside:
            self._throughout[node] |= colours
        for node in inside + around:
            self._somewhere[node] |= colours

    def during(self, start: int, end: int) -> int:
        inside, around = self._nodes(start, end)
        colours = 0
        for node in inside:
            colours |= self._somewhere[node]
        for node in around:
            colours |= self._throughout[node]
        return colours

    def _find_nodes(self, start: int, end: int) -> tuple[list[int], list[int]]:
        """The nodes that tile a range, and the ancestors of its first and last leaves."""
        low = self._leaves + bisect_left(self._instants, start)
        high = self._leaves + bisect_left(self._instants, end)
        edges = (low, high - 1) if low < high else ()
        around = list({leaf >> up for leaf in edges for up in range(1, leaf.bit_length())})
        inside = []
        while low < high:
            if low & 1:
                inside.append(low)
            if high & 1:
                inside.append(high - 1)
            low, high = (low + 1) // 2, high // 2
        return inside, around
