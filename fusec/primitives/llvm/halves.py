"""Conversions between f32 and the 16-bit floats, in integer and f32 arithmetic alone."""

from fusec.dtypes import BF16, F32, I32, UI16, UI32, DType
from fusec.primitives.llvm.values import Vec

_REBIAS = (127 - 15) << 23
"""The difference between the exponent fields of one number in f32 and in f16."""
_LEAST_NORMAL = 2.0**-14
_OVERFLOW = 2.0**16
_QUIET = 1 << 22


def widen(x: Vec) -> Vec:
    bits = x.bits.resize(UI32)
    if x.dtype is BF16:
        return (bits << 16).bitcast(F32)
    size = (bits & 0x7FFF).bitcast(I32)
    normal = (size << 13) + _REBIAS
    large = (size >= 0x7C00).select(normal + _REBIAS, normal).bitcast(F32)
    small = size.convert("sitofp", F32) * 2.0**-24
    return ((size < 0x400).select(small, large).bits | (bits & 0x8000) << 16).bitcast(F32)


def narrow(x: Vec, dtype: DType) -> Vec:
    if dtype is BF16:
        rounded = x.is_nan().select(x.bits | _QUIET, _carry_into(x.bits, 16))
        return (rounded >> 16).resize(UI16).bitcast(dtype)
    size = abs(x)
    normal = _carry_into(size.at_most(_OVERFLOW).bits - _REBIAS, 13) >> 13
    # The last place of 0.5 is worth f16's least denormal, so the addition does the rounding.
    small = (size + 0.5).bits - size.like(0.5).bits
    bits = x.is_nan().select(0x7E00, (size < _LEAST_NORMAL).select(small, normal))
    return (bits | x.sign_bit >> 16).resize(UI16).bitcast(dtype)


def _carry_into(bits: Vec, place: int) -> Vec:
    """Rounds the bits from `place` up to nearest even, and leaves rubbish below it."""
    return bits + ((1 << place - 1) - 1) + (bits >> place & 1)
