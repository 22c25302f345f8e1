"""Positions in tensors, and how shapes and affine maps move them."""

from collections.abc import Sequence

from xdsl.ir.affine import (
    AffineBinaryOpExpr,
    AffineBinaryOpKind,
    AffineConstantExpr,
    AffineDimExpr,
    AffineExpr,
    AffineMap,
)

from fusec.analysis.expr import ONE, ZERO, Expr, as_expr, total
from fusec.analysis.memo import remembered

Coordinates = tuple[Expr, ...]


@remembered
def linearize(at: Coordinates, shape: Coordinates) -> Expr:
    """The row-major offset of a position."""
    parts, stride = [], ONE
    for coordinate, size in zip(reversed(at), reversed(shape), strict=True):
        parts.append(coordinate * stride)
        stride *= size
    return total(parts)


@remembered
def delinearize(offset: Expr, shape: Coordinates) -> Coordinates:
    """The position at a row-major offset."""
    first = next((axis for axis, size in enumerate(shape) if size != 1), len(shape))
    at = [ZERO] * len(shape)
    for axis in reversed(range(first, len(shape))):
        at[axis] = offset if axis == first else offset % shape[axis]
        offset //= shape[axis]
    return tuple(at)


@remembered
def reshape(at: Coordinates, shape: Coordinates, to: Coordinates) -> Coordinates:
    """The same element's position under another shape.

    Runs of axes that hold equally many elements are mapped apart, so an axis that the reshape
    leaves alone keeps its coordinate with no help from the simplifier.
    """
    ends: dict[Expr, int] = {}
    count = ONE
    for axis, size in enumerate(to):
        count *= size
        ends[count] = axis + 1
    result: list[Expr] = []
    count, start = ONE, 0
    for axis, size in enumerate(shape):
        count *= size
        if count != 0 and ends.get(count, 0) > len(result) and ends[count] < len(to):
            offset = linearize(at[start : axis + 1], shape[start : axis + 1])
            result += delinearize(offset, to[len(result) : ends[count]])
            start = axis + 1
    return (*result, *delinearize(linearize(at[start:], shape[start:]), to[len(result) :]))


def apply_map(map_: AffineMap, at: Sequence[Expr]) -> Coordinates:
    def evaluate(e: AffineExpr) -> Expr:
        if isinstance(e, AffineConstantExpr):
            return as_expr(e.value)
        if isinstance(e, AffineDimExpr):
            return at[e.position]
        assert isinstance(e, AffineBinaryOpExpr)
        a, b = evaluate(e.lhs), evaluate(e.rhs)
        match e.kind:
            case AffineBinaryOpKind.Add:
                return total([a, b])
            case AffineBinaryOpKind.Mul:
                return a * b
            case AffineBinaryOpKind.Mod:
                return a % b
            case AffineBinaryOpKind.FloorDiv:
                return a // b
        return a.ceildiv(b)

    return tuple(map(evaluate, map_.results))
