"""Scatter, turned around: each element of the result looks for the updates that land on it.

That needs no atomics and gives the same bits on every run, but takes time in proportion to the
result's size times the number of indices.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from xdsl.ir import SSAValue

from fusec.dialects import tile
from fusec.dialects.tile import Size
from fusec.dialects.types import dtype_of, shape_of
from fusec.dtypes import I1, I64
from fusec.passes.importing.builder import Builder, Unsupported
from fusec.passes.importing.slices import never_empty, update_slice, widen
from fusec.scalar_ops import identity


class Combination(NamedTuple):
    """How updates meet their targets."""

    apply: Callable[[Sequence[SSAValue]], Sequence[SSAValue]]
    """Takes the targets' elements and then the updates', as tensors of one shape."""
    combiners: Sequence[str | None]
    """For each target, the reduction that `apply` amounts to, if it does."""
    last_wins: bool
    """Whether only the last update at a position can count."""


class Scatter:
    """`updates` and `starts` have the targets' axes, and a last one that counts the indices."""

    def __init__(
        self,
        b: Builder,
        targets: Sequence[SSAValue],
        updates: Sequence[SSAValue],
        starts: Mapping[int, SSAValue],
        batching: Sequence[int] = (),
    ) -> None:
        self.b, self.targets, self.updates = b, targets, updates
        self.starts, self.batching, self.sizes = starts, batching, b.sizes(targets[0])
        *self.window, self.count = b.sizes(self.updates[0])
        self.searched = [
            axis
            for axis in range(len(self.sizes))
            if axis in self.starts
            or not (axis in batching or b.host.equal(self.window[axis], self.sizes[axis]))
        ]

    def expand(self, x: SSAValue, sizes: Sequence[Size]) -> SSAValue:
        return self.b.broadcast(x, range(len(shape_of(x))), sizes)

    def corner(self) -> list[Size] | None:
        """Where the one window starts, if that is known to be in bounds."""
        b, zeros = self.b, [0] * (len(self.sizes) + 1)
        if self.count != 1 or self.batching or not all(map(b.is_on_host, self.starts.values())):
            return None
        corner = [
            b.scalar(self.starts[a], zeros) if a in self.starts else 0
            for a in range(len(self.sizes))
        ]
        rows = zip(corner, self.window, self.sizes, strict=True)
        fits = all(
            b.host.at_least(i, 0) and b.host.at_least(n, b.host.add(i, w)) for i, w, n in rows
        )
        return corner if fits else None

    def step(self, axis: int, sizes: Sequence[Size]) -> SSAValue:
        """How far into each window a position is."""
        b = self.b
        position = b.iota(axis, sizes, I64)
        if axis not in self.starts:
            return position
        return b.apply("sub", position, self.expand(widen(b, self.starts[axis]), sizes))

    def hits(self) -> SSAValue:
        """Whether each window covers each position. Axes that make no difference have size 1."""
        b, varying = self.b, [*self.searched, *self.batching]
        sizes = [*(n if axis in varying else 1 for axis, n in enumerate(self.sizes)), self.count]
        hit = b.constant(True, I1, sizes)
        for number, axis in enumerate(self.searched):
            step = self.step(axis, sizes)
            if self.window[axis] == 1:
                inside = b.compare("eq", step, 0)
            else:
                length = b.broadcast(b.from_scalar(self.window[axis], I64), [], sizes)
                inside = b.apply("and", b.compare("ge", step, 0), b.compare("lt", step, length))
            hit = b.apply("and", hit, inside) if number else inside
        return hit

    def read(self, update: SSAValue, which: SSAValue | None) -> SSAValue:
        """What each position would get from every window, or from the window `which`."""
        b, rank = self.b, len(self.sizes)
        sizes = [*self.sizes, self.count if which is None else 1]
        shifted = [axis for axis in self.searched if self.window[axis] != 1]
        if which is None and not shifted:
            return self.expand(update, sizes)
        which = b.iota(rank, sizes) if which is None else self.expand(which, sizes)
        # A gather clamps, so an iota also reads an axis of size 1.
        positions = [b.iota(axis, sizes, I64) for axis in range(rank)]
        for axis in (axis for axis in shifted if axis in self.starts):
            starts = never_empty(b, self.starts[axis], [rank])
            start = b.emit(tile.GatherOp(starts, [*positions, which]))
            positions[axis] = b.apply("sub", b.iota(axis, sizes, I64), widen(b, start))
        return b.emit(tile.GatherOp(never_empty(b, update, [*shifted, rank]), [*positions, which]))

    def results(self, how: Combination) -> Sequence[SSAValue]:
        b, targets, rank = self.b, self.targets, len(self.sizes)
        if 0 in shape_of(self.updates[0]) or 0 in self.sizes:
            return targets
        if (corner := self.corner()) is not None:
            old = [b.slice(target, corner, self.window) for target in targets]
            new = how.apply([*old, *(b.reshape(update, self.window) for update in self.updates)])
            return [update_slice(b, *pair, corner) for pair in zip(targets, new, strict=True)]

        hits = self.hits()
        *narrow, _ = b.sizes(hits)
        if self.count == 1 or how.last_wins:
            # At most one update counts at a position: the last.
            winner, covered = None, b.reshape(hits, narrow) if self.count == 1 else hits
            if self.count != 1:
                winner = b.reduce("max", b.select(hits, b.iota(rank, b.sizes(hits)), -1), [rank])
                covered = b.compare("ge", winner, 0)
            chosen = [b.reshape(self.read(update, winner), self.sizes) for update in self.updates]
            pairs = zip(how.apply([*targets, *chosen]), targets, strict=True)
            return [b.select(self.expand(covered, self.sizes), new, old) for new, old in pairs]

        results = []
        for combiner, target, update in zip(how.combiners, targets, self.updates, strict=True):
            if combiner is None:
                raise Unsupported("indices that may repeat need a plain combiner, or an overwrite")
            neutral, everywhere = identity(combiner, dtype_of(target)), [*self.sizes, self.count]
            landed = b.select(self.expand(hits, everywhere), self.read(update, None), neutral)
            combined = b.apply(combiner, target, b.reduce(combiner, landed, [rank]))
            # Adding an empty sum would turn -0 into +0.
            results.append(
                b.select(self.expand(b.reduce("or", hits, [rank]), self.sizes), combined, target)
            )
        return results
