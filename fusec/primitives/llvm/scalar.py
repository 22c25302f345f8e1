"""The ops of the scalar table, on vectors of one type and width."""

import operator
from collections.abc import Callable
from functools import partial

import numpy as np

from fusec.dtypes import I32
from fusec.primitives.llvm.values import Vec, width
from fusec.scalar_ops import SCALAR_OPS


def _div(a: Vec, b: Vec) -> Vec:
    if a.dtype.is_float:
        return a / b
    if a.dtype.kind == "signed":
        quotient = b.eq(-1).select(-a, a.binary("sdiv", _harmless(b)))
    else:
        quotient = a.binary("udiv", _harmless(b))
    return b.eq(0).select(-1, quotient)


def _rem(a: Vec, b: Vec) -> Vec:
    if a.dtype.is_float:
        return a.target.elementary("fmod", a, b)
    return b.eq(0).select(a, a.binary("srem" if a.dtype.kind == "signed" else "urem", _harmless(b)))


def _harmless(divisor: Vec) -> Vec:
    """1 in place of the divisors that can trap."""
    traps = divisor.eq(0) | divisor.eq(-1) if divisor.dtype.kind == "signed" else divisor.eq(0)
    return traps.select(1, divisor)


def _extremum(name: str, a: Vec, b: Vec) -> Vec:
    if a.dtype.is_float:
        return a.target.extremum(name, a, b)
    return a.at_least(b) if name == "max" else a.at_most(b)


def _skipping_nan(name: str, a: Vec, b: Vec) -> Vec:
    return a.target.extremum(name, a.is_nan().select(b, a), b.is_nan().select(a, b))


def _round(x: Vec) -> Vec:
    # Adding 0.5 itself would carry the float just below 0.5 up to 1.
    half = x.dtype.numpy.type(0.5)
    nudge = x.like(float(np.nextafter(half, half - half))).copysign(x)
    return x.target.intrinsic("trunc", x + nudge)


def _pow(base: Vec, power: Vec) -> Vec:
    if base.dtype.is_float:
        return base.target.elementary("pow", base, power)

    def trip(product: Vec, square: Vec, bits: Vec, left: Vec) -> tuple[list[Vec], Vec]:
        product = (bits & 1).eq(0).select(product, product * square)
        return [product, square * square, bits >> 1, left - 1], left > 1

    # A negative power truncates to 0 unless the base is 1 or -1.
    negative = power < 0
    trips = base.target.constant(width(base.dtype), I32)
    starts = [base.like(1), base, negative.select(power & 1, power).bits, trips]
    result, *_ = base.target.loop(starts, trip)
    return (negative & abs(base).ne(1)).select(0, result)


def _shl(a: Vec, count: Vec) -> Vec:
    return (count.bits < width(a.dtype)).select(a << count, 0)


def _shr(a: Vec, count: Vec) -> Vec:
    if a.dtype.kind == "signed":
        return a >> count.bits.at_most(width(a.dtype) - 1)
    return (count < width(a.dtype)).select(a >> count, 0)


def _intrinsic(name: str, x: Vec) -> Vec:
    return x.target.intrinsic(name, x)


def _elementary(name: str, *operands: Vec) -> Vec:
    return operands[0].target.elementary(name, *operands)


OPS: dict[str, Callable[..., Vec]] = {
    **{op.name: partial(_elementary, op.libm) for op in SCALAR_OPS.values() if op.libm},
    **{name: partial(_intrinsic, name) for name in ("floor", "ceil", "trunc", "sqrt")},
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": _div,
    "rem": _rem,
    "neg": operator.neg,
    "abs": abs,
    "max": partial(_extremum, "max"),
    "min": partial(_extremum, "min"),
    "maxnum": partial(_skipping_nan, "max"),
    "minnum": partial(_skipping_nan, "min"),
    "copysign": Vec.copysign,
    "round": _round,
    "roundeven": partial(_intrinsic, "rint"),
    "rsqrt": partial(_elementary, "rsqrt"),
    "pow": _pow,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "not": operator.invert,
    "shl": _shl,
    "shr": _shr,
    "popcnt": partial(_intrinsic, "ctpop"),
    "clz": partial(_intrinsic, "ctlz"),
}

PREDICATES = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
