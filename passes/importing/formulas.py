"""Elementwise functions that are short formulas over the scalar table."""

import math

from xdsl.ir import SSAValue

from fusec.dialects.types import dtype_of
from fusec.passes.importing.builder import Builder


def is_nan(b: Builder, x: SSAValue) -> SSAValue:
    return b.compare("ne", x, x)


def is_inf(b: Builder, x: SSAValue) -> SSAValue:
    return b.compare("eq", b.apply("abs", x), math.inf)


def is_finite(b: Builder, x: SSAValue) -> SSAValue:
    return b.compare("lt", b.apply("abs", x), math.inf)


def sign(b: Builder, x: SSAValue) -> SSAValue:
    """-1, 0 or 1. A NaN and a signed zero stay as they are."""
    if dtype_of(x).is_float:
        return b.select(b.compare("gt", b.apply("abs", x), 0), b.apply("copysign", 1, x), x)
    capped = b.apply("min", x, 1)
    return b.apply("max", capped, -1) if dtype_of(x).kind == "signed" else capped


def integer_power(b: Builder, x: SSAValue, exponent: int) -> SSAValue:
    """`x` to a whole power: by multiplying while the roundings stay within 4 ULP."""
    dtype = dtype_of(x)
    if exponent == 0:
        return b.like(x, 1)
    wide = b.cast(x, dtype.arithmetic)
    if not 0 < exponent <= 4:
        return b.cast(b.apply("pow", wide, exponent), dtype)
    power = wide
    for bit in f"{exponent:b}"[1:]:
        power = b.apply("mul", power, power)
        if bit == "1":
            power = b.apply("mul", power, wide)
    return b.cast(power, dtype)
