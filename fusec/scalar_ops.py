"""The one table of scalar ops.

A row gives the op `tile.<name>`, its meaning in NumPy, and the primitive that every device
spells it with. What MLIR leaves undefined is defined here, once for all devices.
"""

import keyword
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from fusec.dtypes import BF16, BY_NUMPY, F16, F32, F64, Array, DType, Kind

FLOAT: frozenset[Kind] = frozenset({"float"})
INTEGER: frozenset[Kind] = frozenset({"signed", "unsigned"})
BITS: frozenset[Kind] = INTEGER | {"bool"}
NUMBER = FLOAT | INTEGER
ANY = FLOAT | BITS


@dataclass(frozen=True)
class ScalarOp:
    name: str
    arity: int
    kinds: frozenset[Kind]
    meaning: Callable[..., Any]
    summary: str
    cost: int = 1
    """Roughly the instructions that it takes in f32."""
    libm: str | None = None
    """For an elementary function, its name in C's and CUDA's math libraries."""

    @property
    def primitive(self) -> str:
        return self.name + "_" if keyword.iskeyword(self.name) else self.name

    def __call__(self, *operands: Array) -> Array:
        """Applies the op to arrays of one type, as a kernel does."""
        dtype = BY_NUMPY[operands[0].dtype]
        # An elementary function is taken in f64, so that its f32 value is as good as exact.
        wide = F64 if self.libm and dtype.is_float else dtype.arithmetic
        with np.errstate(all="ignore"):
            result = self.meaning(*(x.astype(wide.numpy, copy=False) for x in operands))
        return convert(np.asarray(result), dtype)


def convert(x: Array, to: DType) -> Array:
    """`tile.cast`: floats round once, integers wrap, and float to integer saturates."""
    source = BY_NUMPY[x.dtype]
    if source is to:
        return x
    with np.errstate(all="ignore"):
        if to.kind == "bool":
            return np.asarray(x != 0)
        if source.is_float and to.is_integer:
            wide = np.trunc(np.nan_to_num(x.astype(np.float64), nan=0.0))
            low, high = (to.numpy.type(bound) for bound in (to.lowest, to.highest))
            inside = np.where(wide <= to.lowest, low, wide.astype(to.numpy))
            return np.where(wide >= to.highest, high, inside)
        if to in (F16, BF16):
            x = _round_to_odd(x)
        return x.astype(to.numpy)


def _round_to_odd(x: Array) -> Array:
    """`x` as f32, with the last bit set where inexact, so that a second rounding is right."""
    if x.dtype.itemsize <= 2 or x.dtype == F32.numpy:
        return x.astype(np.float32)
    if x.dtype.kind in "iu" and x.dtype.itemsize == 8:
        # Fold the bits that f64 would drop into one that it keeps.
        low = x.dtype.type(0x7FF)
        x = np.where(np.abs(x.astype(np.float64)) < 2.0**53, x, (x | (x & low) + low) & ~low)
    exact = x.astype(np.float64)
    near = exact.astype(np.float32)
    truncated = np.where(np.abs(near) > np.abs(exact), np.nextafter(near, np.float32(0)), near)
    inexact = (truncated != exact) & ~np.isnan(exact)
    return np.asarray(truncated.view(np.uint32) | inexact).view(np.float32)


def _div(a: Array, b: Array) -> Any:
    if a.dtype.kind == "f":
        return a / b
    return np.where(b == 0, ~np.zeros_like(a), (a - _rem(a, b)) // b)


def _rem(a: Array, b: Array) -> Any:
    return np.fmod(a, b) if a.dtype.kind == "f" else np.where(b == 0, a, np.fmod(a, b))


def _max(a: Array, b: Array) -> Any:
    return np.where((a == b) & np.signbit(a), b, np.where(a == b, a, np.maximum(a, b)))


def _min(a: Array, b: Array) -> Any:
    return np.where((a == b) & np.signbit(b), b, np.where(a == b, a, np.minimum(a, b)))


def _skipping_nan(pick: Callable[[Array, Array], Any]) -> Callable[[Array, Array], Any]:
    return lambda a, b: np.where(np.isnan(a), b, np.where(np.isnan(b), a, pick(a, b)))


def _pow(a: Array, b: Array) -> Any:
    if a.dtype.kind == "f":
        # `np.power` takes a broadcast 0.5 for a square root, which differs at -0 and -inf.
        return np.float_power(a, b).astype(a.dtype)
    # A negative power truncates to 0 unless the base is 1 or -1.
    power = np.power(a, np.where(b < 0, b & 1, b))
    return np.where((b < 0) & (np.abs(a) != 1), 0, power)


def _round(x: Array) -> Any:
    whole = np.trunc(x)
    return np.where(np.abs(x - whole) >= 0.5, whole + np.sign(x), whole)


def _unsigned(x: Array) -> Array:
    return x.astype(f"u{x.itemsize}")


def _clz(x: Array) -> Any:
    smeared = _unsigned(x)
    for shift in (1, 2, 4, 8, 16, 32):
        smeared = smeared | smeared >> shift
    return np.bitwise_count(~smeared)


def _elementary(name: str, meaning: Callable[..., Any], summary: str, cost: int) -> ScalarOp:
    return ScalarOp(name, 1, FLOAT, meaning, summary, cost, libm=name)


SCALAR_OPS = {
    op.name: op
    for op in (
        ScalarOp("copy", 1, ANY, lambda x: x, "The operand, laid out in memory.", 0),
        ScalarOp("add", 2, NUMBER, np.add, "Sum. Integers wrap."),
        ScalarOp("sub", 2, NUMBER, np.subtract, "Difference. Integers wrap."),
        ScalarOp("mul", 2, NUMBER, np.multiply, "Product. Integers wrap."),
        ScalarOp("div", 2, NUMBER, _div, "Quotient. Integers truncate; `x / 0` is all ones.", 6),
        ScalarOp("rem", 2, NUMBER, _rem, "Remainder with the dividend's sign; `x % 0` is `x`.", 40),
        ScalarOp("neg", 1, NUMBER, np.negative, "Negation."),
        ScalarOp("abs", 1, NUMBER, np.abs, "Absolute value."),
        ScalarOp("max", 2, ANY, _max, "Maximum. NaN propagates, and +0 is above -0.", 3),
        ScalarOp("min", 2, ANY, _min, "Minimum. NaN propagates, and -0 is below +0.", 3),
        ScalarOp("maxnum", 2, FLOAT, _skipping_nan(_max), "Maximum that passes over a NaN.", 4),
        ScalarOp("minnum", 2, FLOAT, _skipping_nan(_min), "Minimum that passes over a NaN.", 4),
        ScalarOp("copysign", 2, FLOAT, np.copysign, "The first's size with the second's sign."),
        ScalarOp("floor", 1, FLOAT, np.floor, "Rounds down."),
        ScalarOp("ceil", 1, FLOAT, np.ceil, "Rounds up."),
        ScalarOp("trunc", 1, FLOAT, np.trunc, "Rounds toward zero."),
        ScalarOp("round", 1, FLOAT, _round, "Rounds to nearest, ties away from zero.", 4),
        ScalarOp("roundeven", 1, FLOAT, np.rint, "Rounds to nearest, ties to even."),
        ScalarOp("sqrt", 1, FLOAT, np.sqrt, "Square root.", 8),
        ScalarOp("rsqrt", 1, FLOAT, lambda x: 1 / np.sqrt(x), "1 over the square root.", 14),
        ScalarOp("pow", 2, NUMBER, _pow, "Power.", 80, libm="pow"),
        ScalarOp("atan2", 2, FLOAT, np.arctan2, "The angle of (second, first).", 50, libm="atan2"),
        _elementary("cbrt", np.cbrt, "Cube root.", 50),
        _elementary("exp", np.exp, "e to the power.", 16),
        _elementary("exp2", np.exp2, "2 to the power.", 16),
        _elementary("expm1", np.expm1, "`exp(x) - 1`, accurate near 0.", 24),
        _elementary("log", np.log, "Natural logarithm.", 24),
        _elementary("log2", np.log2, "Logarithm to base 2.", 24),
        _elementary("log10", np.log10, "Logarithm to base 10.", 24),
        _elementary("log1p", np.log1p, "`log(1 + x)`, accurate near 0.", 32),
        _elementary("sin", np.sin, "Sine.", 40),
        _elementary("cos", np.cos, "Cosine.", 40),
        _elementary("tan", np.tan, "Tangent.", 50),
        _elementary("asin", np.arcsin, "Inverse sine.", 50),
        _elementary("acos", np.arccos, "Inverse cosine.", 50),
        _elementary("atan", np.arctan, "Inverse tangent.", 50),
        _elementary("sinh", np.sinh, "Hyperbolic sine.", 50),
        _elementary("cosh", np.cosh, "Hyperbolic cosine.", 50),
        _elementary("tanh", np.tanh, "Hyperbolic tangent.", 26),
        _elementary("asinh", np.arcsinh, "Inverse hyperbolic sine.", 50),
        _elementary("acosh", np.arccosh, "Inverse hyperbolic cosine.", 50),
        _elementary("atanh", np.arctanh, "Inverse hyperbolic tangent.", 50),
        _elementary("erf", np.vectorize(math.erf, otypes=[float]), "Error function.", 30),
        _elementary("erfc", np.vectorize(math.erfc, otypes=[float]), "`1 - erf(x)`.", 40),
        ScalarOp("and", 2, BITS, np.bitwise_and, "Bitwise and."),
        ScalarOp("or", 2, BITS, np.bitwise_or, "Bitwise or."),
        ScalarOp("xor", 2, BITS, np.bitwise_xor, "Bitwise exclusive or."),
        ScalarOp("not", 1, BITS, np.invert, "Bitwise complement."),
        ScalarOp("shl", 2, INTEGER, np.left_shift, "Left shift. An oversized one gives 0.", 2),
        ScalarOp("shr", 2, INTEGER, np.right_shift, "Right shift, arithmetic if signed.", 2),
        ScalarOp("popcnt", 1, INTEGER, lambda x: np.bitwise_count(_unsigned(x)), "Set bits.", 6),
        ScalarOp("clz", 1, INTEGER, _clz, "Leading zero bits.", 10),
    )
}

COMPARISONS: dict[str, Callable[[Array, Array], Array]] = {
    "eq": np.equal,
    "ne": np.not_equal,
    "lt": np.less,
    "le": np.less_equal,
    "gt": np.greater,
    "ge": np.greater_equal,
}
"""`tile.compare`'s predicates. Only `ne` holds of a NaN."""

COMBINERS = ("add", "mul", "max", "min", "maxnum", "minnum", "and", "or", "xor")
"""The ops that a reduction or a scan can combine with."""


def identity(combiner: str, dtype: DType) -> float:
    """What a reduction over no elements gives."""
    all_ones = -1 if dtype.kind == "signed" else dtype.highest
    values = {"mul": 1, "max": dtype.lowest, "min": dtype.highest, "and": all_ones}
    return (values | {"maxnum": math.nan, "minnum": math.nan}).get(combiner, 0)
