"""Reductions or scans: an axis `r` for what they keep, and `c` for what they walk.

A reduction may also walk `r` and keep `c`. The rows are shared out, so a kernel has only partial
results of such a stage.
"""

from collections.abc import Hashable, Iterator, Sequence

from xdsl.ir import SSAValue

from fusec.analysis.expr import ONE, Expr, product, variable
from fusec.analysis.positions import Coordinates, delinearize, linearize
from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.templates.formula import Node, Stage, bundle
from fusec.templates.layouts.base import Layout, Placement, Store, is_stage
from fusec.templates.nest import Refusal


def split_axes(op: tile.AxesOp, sizes: Sizes) -> tuple[Coordinates, Coordinates]:
    """The sizes of the axes that the op keeps, and of those that it walks."""
    shape, walked = sizes.shape(op.source), op.walked_axes()
    kept = tuple(size for axis, size in enumerate(shape) if axis not in walked)
    return kept, tuple(shape[axis] for axis in walked)


def innermost_run(op: tile.AxesOp, sizes: Sizes) -> tuple[bool, Expr]:
    """Whether the source's last axes are walked or kept, and how many elements they span."""
    walked = op.walked_axes()
    axes = [(axis in walked, n) for axis, n in enumerate(sizes.shape(op.source)) if n != 1]
    is_walked, run = axes[-1][0] if axes else True, ONE
    while axes and axes[-1][0] == is_walked:
        run *= axes.pop()[1]
    return is_walked, run


def source_at(op: tile.AxesOp, sizes: Sizes, kept: Expr, walked: Expr) -> Coordinates:
    """The element of the op's source at flat positions along its kept and its walked axes."""
    outer, inner = map(iter, map(delinearize, (kept, walked), split_axes(op, sizes)))
    rank, axes = len(sizes.shape(op.source)), op.walked_axes()
    return tuple(next(inner if axis in axes else outer) for axis in range(rank))


def kept_part(op: tile.AxesOp, at: Coordinates) -> Coordinates:
    return tuple(x for axis, x in enumerate(at) if axis not in op.walked_axes())


class Rows(Layout):
    def lay_out(self, outputs: Sequence[SSAValue]) -> None:
        ops, sizes = [op for op in self.members if isinstance(op, tile.AxesOp)], self.sizes
        first = next((op for op in ops if innermost_run(op, sizes)[0]), ops[0])
        self._reduces = not isinstance(first, (tile.ScanOp, tile.RunningFoldOp))
        self.extents = dict(zip("rc", map(product, split_axes(first, sizes)), strict=True))
        corner = source_at(first, sizes, self.at("r"), self.at("c"))
        self._offset = linearize(corner, sizes.shape(first.source))
        self._across: set[Stage] = set()
        self._bundles: dict[Hashable, Node] = {}
        for op in ops:
            self._add(op, *self._direction(op, op is first))
        for member in self.members:
            if not is_stage(member):
                self.follow(member)

    def _direction(self, op: tile.AxesOp, is_first: bool) -> tuple[str, str]:
        """The axis that the op keeps, and the one that it walks."""
        kept, walked = map(product, split_axes(op, self.sizes))
        rows, columns, r, c = self.extents["r"], self.extents["c"], self.at("r"), self.at("c")
        fits_along = (kept, walked) == (rows, columns)
        if (kept, walked) == (columns, rows) and isinstance(op, tile.ReduceOp) and not is_first:
            offset = linearize(source_at(op, self.sizes, c, r), self.sizes.shape(op.source))
            if not fits_along or (r != c and offset == self._offset):
                return "c", "r"
        if not fits_along:
            raise Refusal(f"their rows differ: {kept} by {walked} against {rows} by {columns}")
        return "r", "c"

    def _add(self, op: tile.AxesOp, keeps: str, walks: str) -> None:
        at = source_at(op, self.sizes, self.at(keeps), self.at(walks))
        node = self._terms(op, at)
        if not node.stages.isdisjoint(self._across):
            raise Refusal("a reduction needs the result of one that runs across the rows")
        held, axes = (kept_part(op, at), (keeps,)) if self._reduces else (at, (keeps, walks))
        stage = self.add_stage(op, (node,), walks, axes, held)
        if walks == "r":
            self._across.add(stage)
        else:
            self.followed[op.result] = held

    def _terms(self, op: tile.AxesOp, at: Coordinates) -> Node:
        if not isinstance(op, tile.FoldingOp):
            return self.tracer.trace(op.source, at)
        starts = [self.tracer.trace(start, kept_part(op, at)) for start in op.starts]
        nodes = (*starts, *(self.tracer.trace(term, at) for term in op.terms))
        key = (op.function.data, *nodes)
        return self._bundles.setdefault(key, bundle(nodes, op.function.data))

    def spread(self, count: Expr, copies: Expr) -> Expr | None:
        if self._reduces and (count, copies) == (self.extents["r"], self.extents["c"]):
            return self.at("c")
        return super().spread(count, copies)

    def placements(self, value: SSAValue) -> Iterator[Placement]:
        shape, count = self.sizes.shape(value), self.sizes.count(value)
        rows, columns, r, c = self.extents["r"], self.extents["c"], self.at("r"), self.at("c")
        points, per_row = rows * columns, self._reduces and count == rows
        if per_row:
            yield Placement(delinearize(r, shape), None)
        if count == points:
            yield Placement(delinearize(self._offset, shape), "c")
        if (at := self.followed.get(value)) is not None:
            yield Placement(at, None if per_row else "c")
        if self._across and count == columns and self._is_late(value):
            yield Placement(delinearize(c, shape), "c")
        each = count // rows
        if self._reduces and each * rows == count and (columns - each).is_nonnegative:
            yield Placement(delinearize(r * each + c, shape), "c", (each - 1 - c,))
        if count != points and (points - count).is_nonnegative:
            yield Placement(delinearize(self._offset, shape), "c", (count - 1 - self._offset,))

    def store(self, value: SSAValue, node: Node, offset: Expr, place: Placement) -> Store | None:
        # With no rows, a result of any shape has as many elements as there are rows.
        moves = variable("c", self.extents["c"]) in node.variables | offset.variables
        along = "c" if moves else place.along
        if not (late := node.stages & self._across):
            return Store(value, node, offset, along, place.guards)
        is_by_column = late == node.stages and offset == self.at("c") and along is not None
        return Store(value, node, offset, along) if is_by_column else None

    def _is_late(self, value: SSAValue) -> bool:
        """Whether it waits for a stage that walks the rows."""
        results = (stage.op.results[0] for stage in self._across)
        return value in self.dataflow.dependents(results, self.members)
