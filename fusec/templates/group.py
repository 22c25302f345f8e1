"""A set of ops laid over one iteration space, before any template is chosen for it.

The space has one variable `i` if all ops are elementwise. With reductions or scans it has `r` for
the axes that they keep and `c` for those that they walk. With a matmul it has `b`, `m`, `n`, `k`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from xdsl.ir import Operation, SSAValue

from fusec.analysis.dataflow import Dataflow
from fusec.analysis.expr import ONE, ZERO, Expr, Var, position, product, variable
from fusec.analysis.positions import Coordinates, delinearize, linearize, reshape
from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.templates.formula import TOO_LONG, Guards, Load, Node, Tracer, reachable
from fusec.templates.nest import Refusal

Kind = Literal["pointwise", "reduction", "scan", "matmul"]

_LENGTH, _LENGTH_PER_MEMBER = 96, 3
"""The nodes of a formula. Chained stencils multiply them, and with them the compile time."""
_TRACED_PER_NODE, _TRACED_ALONE = 8, 200_000
"""When to give up tracing, which also passes through views."""


@dataclass(frozen=True)
class Store:
    value: SSAValue
    node: Node
    offset: Expr
    guards: Guards = ()
    """A result smaller than the space is stored at part of it."""
    per_row: bool = False
    """Whether it has one element for each `r`, and is stored outside the loop over `c`."""


def kind_of(op: Operation) -> Kind:
    if isinstance(op, tile.AxesOp):
        return "scan" if isinstance(op, tile.ScanOp) else "reduction"
    return "matmul" if isinstance(op, tile.MatmulOp) else "pointwise"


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


class Group:
    """Raises `Refusal` if the members fit no one space."""

    def __init__(self, members: Sequence[Operation], sizes: Sizes, dataflow: Dataflow) -> None:
        self.members, self.sizes, self.dataflow = members, sizes, dataflow
        inside = set(members)
        self.anchors = [op for op in members if kind_of(op) != "pointwise"]
        kinds = {kind_of(op) for op in self.anchors}
        if len(kinds) > 1:
            raise Refusal(f"no template runs a {' and a '.join(sorted(kinds))} together")
        self.kind: Kind = kinds.pop() if kinds else "pointwise"
        self.outputs = [
            op.results[0]
            for op in members
            if not (readers := dataflow.readers(op.results[0])) or not inside.issuperset(readers)
        ]
        longest = _LENGTH + _LENGTH_PER_MEMBER * len(members)
        budget = longest * _TRACED_PER_NODE if len(members) > 1 else _TRACED_ALONE
        self.tracer = Tracer(inside, sizes, budget)
        self.extents: dict[str, Expr] = {}
        self.operands: dict[Operation, tuple[Node, ...]] = {}
        """What each anchor combines."""
        self.across: list[Operation] = []
        """Reductions that walk `r` and keep `c`. Their results exist only in a second kernel."""
        self._layout = ZERO
        if self.kind == "pointwise":
            self._lay_out_pointwise()
        elif self.kind == "matmul":
            self._lay_out_matmul()
        else:
            self._lay_out_rows()
        self.stores = [self._place(value) for value in self.outputs]
        if len(members) > 1 and len(self.nodes) > longest:
            raise Refusal(TOO_LONG)

    def at(self, name: str) -> Expr:
        """A variable of the space, which is 0 if its extent is 1."""
        return position(name, self.extents[name])

    def variable(self, name: str) -> Var:
        return variable(name, self.extents[name])

    @cached_property
    def nodes(self) -> list[Node]:
        combined = [node for nodes in self.operands.values() for node in nodes]
        return reachable([*combined, *(store.node for store in self.stores)])

    @cached_property
    def loads(self) -> list[Load]:
        return [node for node in self.nodes if isinstance(node, Load)]

    def _lay_out_pointwise(self) -> None:
        counts = [self.sizes.count(value) for value in self.outputs]
        largest = counts[0]
        for count in counts:
            largest = count if (count - largest).is_nonnegative else largest
        self.extents, self._count = {"i": largest}, largest
        self._layout = self.at("i")

    def _lay_out_matmul(self) -> None:
        op, *others = self.anchors
        if others:
            raise Refusal("a kernel has one matmul")
        assert isinstance(op, tile.MatmulOp)
        shape = self.sizes.shape(op.result)
        depth = self.sizes.shape(op.lhs)[-1]
        self.extents = {"b": product(shape[:-2]), "m": shape[-2], "n": shape[-1], "k": depth}
        batch = delinearize(self.at("b"), shape[:-2])
        m, n, k = map(self.at, "mnk")
        self.operands[op] = (
            self.tracer.trace(op.lhs, (*batch, m, k)),
            self.tracer.trace(op.rhs, (*batch, k, n)),
        )
        self.tracer.anchored[op] = (*batch, m, n)
        self._layout, self._count = linearize((*batch, m, n), shape), product(shape)

    def _lay_out_rows(self) -> None:
        ops = [op for op in self.anchors if isinstance(op, tile.AxesOp)]
        first = next((op for op in ops if innermost_run(op, self.sizes)[0]), ops[0])
        rows, columns = map(product, split_axes(first, self.sizes))
        self.extents, self._count = {"r": rows, "c": columns}, rows * columns
        r, c = self.at("r"), self.at("c")
        self._layout = linearize(self._source_at(first, r, c), self.sizes.shape(first.source))
        for op in ops:
            extents = tuple(map(product, split_axes(op, self.sizes)))
            ways = [(r, c)] * (extents == (rows, columns))
            if extents == (columns, rows) and isinstance(op, tile.ReduceOp) and op is not first:
                at, shape = self._source_at(op, c, r), self.sizes.shape(op.source)
                if not ways or (r != c and linearize(at, shape) == self._layout):
                    ways = [(c, r)]
                    self.across.append(op)
            if not ways:
                raise Refusal(
                    f"their rows differ: {extents[0]} by {extents[1]} against {rows} by {columns}"
                )
            at = self._source_at(op, *ways[0])
            self.operands[op] = (node := self.tracer.trace(op.source, at),)
            if not node.anchors.isdisjoint(self.across):
                raise Refusal("a reduction needs the result of one that runs across the rows")
            kept = tuple(x for axis, x in enumerate(at) if axis not in op.walked_axes())
            self.tracer.anchored[op] = at if self.kind == "scan" else kept

    def _source_at(self, op: tile.AxesOp, kept: Expr, walked: Expr) -> Coordinates:
        outer, inner = map(iter, map(delinearize, (kept, walked), split_axes(op, self.sizes)))
        rank, axes = len(self.sizes.shape(op.source)), op.walked_axes()
        return tuple(next(inner if axis in axes else outer) for axis in range(rank))

    def _place(self, value: SSAValue) -> Store:
        """Finds where in the space each element of a result can be computed and stored."""
        shape, refusal = self.sizes.shape(value), None
        for at, guards, per_row in self._placements(value):
            try:
                node = self.tracer.trace(value, at, guards)
            except Refusal as error:
                refusal = refusal or error
                continue
            offset = linearize(at, shape)
            # With no rows, a result of any shape has as many elements as there are rows.
            per_row = per_row and self.variable("c") not in node.variables | offset.variables
            late = node.anchors.intersection(self.across)
            if not late or (late == node.anchors and offset == self.at("c") and not per_row):
                return Store(value, node, offset, () if late else guards, per_row)
        raise refusal or Refusal(
            f"a result of {self.sizes.count(value)} elements does not fit"
            f" a loop nest over {' by '.join(map(str, self.extents.values()))}"
        )

    def _placements(self, value: SSAValue) -> Iterator[tuple[Coordinates, Guards, bool]]:
        shape, count = self.sizes.shape(value), self.sizes.count(value)
        has_rows = self.kind == "reduction"
        per_row = has_rows and count == self.extents["r"]
        if per_row:
            yield delinearize(self.at("r"), shape), (), True
        if count == self._count:
            yield delinearize(self._layout, shape), (), False
        if (at := self._following.get(value)) is not None:
            yield at, (), per_row
        if has_rows and self.across and count == self.extents["c"] and self._is_late(value):
            yield delinearize(self.at("c"), shape), (), False
        if has_rows:
            each = count // self.extents["r"]
            if each * self.extents["r"] == count and (self.extents["c"] - each).is_nonnegative:
                offset = self.at("r") * each + self.at("c")
                yield delinearize(offset, shape), (each - 1 - self.at("c"),), False
        if self.kind != "matmul" and count != self._count and (self._count - count).is_nonnegative:
            yield delinearize(self._layout, shape), (count - 1 - self._layout,), False

    def _is_late(self, value: SSAValue) -> bool:
        late = {op.results[0] for op in self.across}
        for op in self.members:
            if not late.isdisjoint(self.dataflow.sources(op)):
                late.add(op.results[0])
        return value in late

    @cached_property
    def _following(self) -> dict[SSAValue, Coordinates]:
        """Positions that follow from an anchor's through views that only rearrange elements."""
        held = self.tracer.anchored.items()
        found: dict[SSAValue, Coordinates] = {
            op.results[0]: at for op, at in held if op not in self.across
        }
        for op in self.members if found else ():
            for operand in op.operands if kind_of(op) == "pointwise" else ():
                views: list[tile.ViewOp] = []
                while isinstance(view := operand.owner, _REARRANGING):
                    views.append(view)
                    operand = view.source
                at = found.get(operand)
                while at is not None and views:
                    at = self._through(views.pop(), at)
                if at is not None:
                    found.setdefault(op.results[0], at)
        return found

    def _through(self, view: tile.ViewOp, at: Coordinates) -> Coordinates | None:
        source, result = self.sizes.shape(view.operands[0]), self.sizes.shape(view.result)
        if isinstance(view, tile.TransposeOp):
            return tuple(at[axis] for axis in view.permutation.get_values())
        if not isinstance(view, tile.BroadcastOp):
            return reshape(at, source, result)
        rows = zip(view.dims.get_values(), at, source, strict=True)
        kept = {axis: x for axis, x, size in rows if size != 1}
        added = tuple(size for axis, size in enumerate(result) if axis not in kept)
        spreads = self.kind == "reduction" and product(source) == self.extents["r"]
        if product(added) != 1 and not (spreads and product(added) == self.extents["c"]):
            return None
        fresh = iter(delinearize(ZERO if product(added) == 1 else self.at("c"), added))
        return tuple(kept[axis] if axis in kept else next(fresh) for axis in range(len(result)))


_REARRANGING = (tile.ReshapeOp, tile.TransposeOp, tile.BroadcastOp)
