"""The loops of a structured op, and values that vary over them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from xdsl.ir import SSAValue
from xdsl.ir.affine import (
    AffineBinaryOpExpr,
    AffineBinaryOpKind,
    AffineConstantExpr,
    AffineDimExpr,
    AffineExpr,
    AffineMap,
)

from fusec.analysis.expr import Expr, position
from fusec.analysis.positions import apply_map
from fusec.dialects import tile
from fusec.dialects.tile import Size
from fusec.dialects.tile.base import require
from fusec.dialects.types import dtype_of, shape_of
from fusec.passes.convert_linalg_to_tile.converter import Converter
from fusec.passes.importing import Unsupported, splat_of, update_slice

Loops = tuple[int, ...]
Access = Sequence[AffineExpr]
"""The position on each axis of a tensor, in terms of the loops."""


class Field(NamedTuple):
    """A scalar of a loop body at every point, as a tensor with an axis for each of `loops`.

    These are only the loops that it depends on, in increasing order.
    """

    tensor: SSAValue
    loops: Loops = ()


class _Step(NamedTuple):
    """`offset + stride * loop`, or just `offset`."""

    loop: int | None
    stride: int
    offset: int


def loops_of(access: Access) -> Loops:
    return tuple(sorted({loop for expr in access for loop in expr.used_dims()}))


def union(fields: Iterable[Field]) -> Loops:
    return tuple(sorted({loop for field in fields for loop in field.loops}))


def without(loops: Iterable[int], dropped: Collection[int]) -> Loops:
    return tuple(loop for loop in loops if loop not in dropped)


class Space:
    def __init__(self, b: Converter, extents: Sequence[Size]) -> None:
        self.b, self.extents = b, extents

    @staticmethod
    def of(
        b: Converter, operands: Sequence[SSAValue], accesses: Sequence[Access], count: int
    ) -> "Space":
        """The `count` loops, each as long as the axes that it alone runs over."""
        require(len(operands) == len(accesses), "expected an indexing map for each operand")
        extents: dict[int, Size] = {}
        for number, (x, access) in enumerate(zip(operands, accesses, strict=True)):
            require(
                len(access) == len(shape_of(x)), f"operand {number} must have rank {len(access)}"
            )
            for axis, (expr, size) in enumerate(zip(access, shape_of(x), strict=True)):
                if not isinstance(expr, AffineDimExpr):
                    continue
                seen = extents.get(expr.position)
                if isinstance(seen, int):
                    require(
                        size in (None, seen),
                        f"axis {axis} of operand {number} must have size {seen}",
                    )
                elif seen is None or size is not None:
                    extents[expr.position] = b.size(x, axis)
        require(sorted(extents) == list(range(count)), "a loop has no axis that gives its length")
        space = Space(b, [extents[loop] for loop in range(count)])
        for number, (x, access) in enumerate(zip(operands, accesses, strict=True)):
            for axis, (expr, size) in enumerate(zip(access, shape_of(x), strict=True)):
                if size is not None and space._leaves(expr, size):
                    raise Unsupported(f"the window leaves operand {number} on axis {axis}")
        return space

    def _leaves(self, expr: AffineExpr, size: int) -> bool:
        """Whether the first or the last trip of a static nest is outside `[0, size)`."""
        last = [n - 1 for n in self.extents if isinstance(n, int) and n > 0]
        if isinstance(expr, AffineDimExpr) or len(last) < len(self.extents):
            return False
        return not all(0 <= expr.eval(trip, []) < size for trip in ([0] * len(last), last))

    def sizes(self, loops: Iterable[int]) -> list[Size]:
        return [self.extents[loop] for loop in loops]

    def spread(self, field: Field, loops: Sequence[int]) -> SSAValue:
        """The field with an axis for each of `loops`, which include its own, in that order."""
        if len(loops) == len(field.loops):
            return self.b.transpose(field.tensor, [field.loops.index(loop) for loop in loops])
        dims = [loops.index(loop) for loop in field.loops]
        return self.b.broadcast(field.tensor, dims, self.sizes(loops))

    def apply(self, function: Callable[..., SSAValue], *fields: Field) -> Field:
        """An elementwise function of tensors, applied to fields."""
        loops = union(fields)
        return Field(function(*(self.spread(field, loops) for field in fields)), loops)

    def at(self, field: Field, loop: int, trip: Size) -> Field:
        """The field on one trip of a loop."""
        if loop not in field.loops:
            return field
        rest = without(field.loops, [loop])
        row = self.b.slice_axis(field.tensor, field.loops.index(loop), trip, 1)
        return Field(self.b.reshape(row, self.sizes(rest)), rest)

    def range_of(self, expr: AffineExpr) -> Expr:
        """A position as a symbolic integer, which knows its bounds."""
        trips = [position(f"i{i}", self.b.canonical(n)) for i, n in enumerate(self.extents)]
        (at,) = apply_map(AffineMap(len(trips), 0, (expr,)), trips)
        return at

    def read(self, x: SSAValue, access: Access, *, spans: bool = True) -> Field:
        """A view of `x`. With `spans`, a loop that alone runs over an axis is as long as it."""
        b = self.b
        if access and (value := splat_of(x)) is not None:
            return Field(b.constant(value, dtype_of(x)))
        x, access = _before_broadcasts(x, access)
        loops = loops_of(access)
        if (steps := _steps(access)) is None:
            axes = [
                AffineExpr.dimension(loops.index(i) if i in loops else 0)
                for i in range(len(self.extents))
            ]
            exprs = tuple(expr.replace_dims_and_symbols(axes, []) for expr in access)
            return Field(
                b.emit(tile.ReindexOp(x, AffineMap(len(loops), 0, exprs), self.sizes(loops))), loops
            )
        sizes = [
            1
            if step.loop is None
            else b.size(x, axis)
            if spans and isinstance(access[axis], AffineDimExpr)
            else self.extents[step.loop]
            for axis, step in enumerate(steps)
        ]
        x = b.slice(x, [step.offset for step in steps], sizes, [step.stride for step in steps])
        order = [step.loop for step in steps if step.loop is not None]
        x = b.reshape(x, [n for n, step in zip(sizes, steps, strict=True) if step.loop is not None])
        return Field(b.transpose(x, [order.index(loop) for loop in loops]), loops)

    def write(self, field: Field, target: SSAValue, access: Access) -> SSAValue:
        """`target` with the field stored in it."""
        steps = _steps(access)
        if steps is None or any(step.stride < 1 for step in steps):
            raise Unsupported("each axis of a result must follow a loop of its own, forwards")
        order = [step.loop for step in steps]
        if None in order:
            sizes = [1 if loop is None else self.extents[loop] for loop in order]
            x = self.b.broadcast(field.tensor, [order.index(loop) for loop in field.loops], sizes)
        else:
            x = self.spread(field, [loop for loop in order if loop is not None])
        rows = zip(access, shape_of(target), strict=True)
        if all(
            isinstance(e, AffineDimExpr) or (e, n) == (AffineConstantExpr(0), 1) for e, n in rows
        ):
            return x
        offsets, strides = [step.offset for step in steps], [step.stride for step in steps]
        return update_slice(self.b, target, x, offsets, strides)


def _before_broadcasts(x: SSAValue, access: Access) -> tuple[SSAValue, Access]:
    """The same elements, read from the smallest tensor that has them."""
    while isinstance(op := x.owner, tile.BroadcastOp):
        source, result = shape_of(op.source), shape_of(x)
        inner = [
            AffineExpr.constant(0) if size == 1 and result[axis] != 1 else access[axis]
            for size, axis in zip(source, op.dims.get_values(), strict=True)
        ]
        if inner == list(access):
            break
        x, access = op.source, inner
    return x, access


def _steps(access: Access) -> list[_Step] | None:
    """The access as a strided slice, if each axis follows a loop of its own or none."""
    steps = [step for expr in access if (step := _step(expr)) is not None]
    loops = [step.loop for step in steps if step.loop is not None]
    return steps if len(steps) == len(access) and len(set(loops)) == len(loops) else None


def _step(expr: AffineExpr) -> _Step | None:
    match expr:
        case AffineConstantExpr():
            return _Step(None, 1, expr.value)
        case AffineDimExpr():
            return _Step(expr.position, 1, 0)
        case AffineBinaryOpExpr(rhs=AffineConstantExpr(value=k)) if step := _step(expr.lhs):
            if expr.kind == AffineBinaryOpKind.Add:
                return step._replace(offset=step.offset + k)
            if expr.kind == AffineBinaryOpKind.Mul and k != 0:
                return _Step(step.loop, step.stride * k, step.offset * k)
    return None
