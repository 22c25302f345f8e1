"""`tile.cast`, as `fusec.scalar_ops.convert` defines it."""

from fusec.dtypes import BF16, F16, F32, F64, I1, I32, UI32, DType
from fusec.primitives.llvm.values import Vec


def cast(x: Vec, to: DType) -> Vec:
    if x.dtype is to:
        return x
    if x.dtype in (F16, BF16):
        return cast(x.target.widen(x), to)
    if to is I1:
        return x.ne(0)
    if to in (F16, BF16):
        return x.target.narrow(_round_to_odd(x), to)
    if not x.dtype.is_float:
        if not to.is_float:
            return x.resize(to)
        return x.convert("sitofp" if x.dtype.kind == "signed" else "uitofp", to)
    if to.is_float:
        return x.convert("fpext" if to is F64 else "fptrunc", to)
    return _saturate(x, to)


def _saturate(x: Vec, to: DType) -> Vec:
    x = x.is_nan().select(0, x).at_least(to.lowest)
    if to.size < I32.size:
        return x.at_most(to.highest).convert("fptosi", I32).resize(to)
    # No float need equal the highest integer, but one equals the power of two above it.
    inside = x.convert("fptosi" if to.kind == "signed" else "fptoui", to)
    return (x >= to.highest + 1).select(to.highest, inside)


def _round_to_odd(x: Vec) -> Vec:
    """`x` as f32, with the last bit set where inexact, so that a second rounding is right."""
    if x.dtype.size <= 2 or x.dtype is F32:
        return cast(x, F32)
    if x.dtype.is_integer and x.dtype.size == 8:
        # Fold the bits that f64 would drop into one that it keeps.
        low = 0x7FF
        x = (abs(x).bits < 2**53).select(x, (x | (x & low) + low) & ~low)
    exact = cast(x, F64)
    near = cast(exact, F32)
    back = cast(near, F64)
    truncated = near.bits - (abs(back) > abs(exact)).resize(UI32)
    return (truncated | back.ne(exact).resize(UI32)).bitcast(F32)
