"""`affine.apply`, `affine.min` and `affine.max`, on tensors of one shape."""

from collections.abc import Sequence
from functools import partial, reduce
from typing import Any

from xdsl.ir import SSAValue
from xdsl.ir.affine import (
    AffineBinaryOpExpr,
    AffineConstantExpr,
    AffineDimExpr,
    AffineExpr,
    AffineSymExpr,
)

from fusec.dtypes import I64
from fusec.passes.convert_linalg_to_tile.elementwise import FORMULAS
from fusec.passes.importing import Builder

OPS = ("affine.apply", "affine.min", "affine.max")


def evaluate(b: Builder, op: Any, operands: Sequence[SSAValue]) -> SSAValue:
    map_, sizes = op.properties["map"].data, b.sizes(operands[0]) if operands else []

    def compute(expr: AffineExpr) -> Any:
        match expr:
            case AffineConstantExpr():
                return b.constant(expr.value, I64, sizes)
            case AffineDimExpr():
                return operands[expr.position]
            case AffineSymExpr():
                return operands[map_.num_dims + expr.position]
        assert isinstance(expr, AffineBinaryOpExpr)
        x, y, kind = compute(expr.lhs), compute(expr.rhs), expr.kind.name.lower()
        if kind in ("add", "mul"):
            return b.apply(kind, x, y)
        if kind == "mod":
            return b.apply("rem", b.apply("add", b.apply("rem", x, y), y), y)
        if sizes or not b.is_on_host(x) or not isinstance(expr.rhs, AffineConstantExpr):
            return FORMULAS[f"arith.{kind}si"](b, x, y)
        # One op on the host keeps a size symbolic.
        dividend = b.host.add(b.scalar(x), expr.rhs.value - 1 if kind == "ceildiv" else 0)
        return b.from_scalar(b.host.floordiv(dividend, expr.rhs.value), I64)

    # `affine.apply` has one result, so it combines nothing.
    combine = partial(b.apply, op.name.removeprefix("affine."))
    result: SSAValue = reduce(combine, map(compute, map_.results))
    return result
