"""`fusec-run --check`: compares a result with the reference interpreter's."""

import numpy as np
from xdsl.ir import SSAValue

from fusec import parsing
from fusec.dialects.types import find_dtype
from fusec.dtypes import BF16, F16, F32, F64, Array, DType
from fusec.errors import Error
from fusec.passes.common.calls import inline_calls
from fusec.passes.common.entry import entry_function

_TOLERANCES: dict[DType | None, float] = {BF16: 2e-2, F16: 2e-3, F32: 1e-5, F64: 1e-12}


def default_tolerances(ir: str, entry: str) -> list[float]:
    """For each result, that of the narrowest float which it depends on."""
    module = parsing.parse(ir, "<reference>")
    inline_calls(module, entry)
    *ops, end = (function := entry_function(module, entry)).body.block.ops
    tolerances: dict[SSAValue, float] = {value: _tolerance(value) for value in function.args}
    for op in ops:
        # Anything in a loop or a branch may reach any of its results.
        values = [x for inner in op.walk() for x in (*inner.operands, *inner.results)]
        loosest = max((tolerances.get(x) or _tolerance(x) for x in values), default=0.0)
        tolerances.update(dict.fromkeys(op.results, loosest))
    return [tolerances[value] for value in end.operands]


def _tolerance(value: SSAValue) -> float:
    return _TOLERANCES.get(find_dtype(value), 0.0)


def compare(name: str, got: Array, want: Array, tolerance: float) -> str:
    """A line saying how close they are, or an error saying where they are not.

    Integers, booleans, infinities and NaNs must be equal. The other floats must have
    ‖got - want‖ ≤ tolerance · ‖want‖.
    """
    if (got.shape, got.dtype) != (want.shape, want.dtype):
        raise Error(
            f"check failed: {name} is {got.dtype} of shape {got.shape}, "
            f"but the reference gives {want.dtype} of shape {want.shape}"
        )
    if got.dtype.kind in "biu":
        _require_none(got != want, name, got, want)
        return f"{name} equals the reference"
    wide = np.complex128 if got.dtype.kind == "c" else np.float64
    got, want = got.astype(wide), want.astype(wide)
    finite = np.isfinite(got) & np.isfinite(want)
    _require_none(~(finite | (got == want) | (np.isnan(got) & np.isnan(want))), name, got, want)
    with np.errstate(all="ignore"):
        # Scaling keeps the squares from overflowing or vanishing.
        scale = np.abs(want[finite]).max(initial=0.0) or 1.0
        difference = np.where(finite, got / scale - want / scale, 0.0)
        norm = np.linalg.norm(want[finite] / scale)
        error = np.linalg.norm(difference.ravel()) / norm if difference.any() else 0.0
    figures = f"relative error {error:.1e}, tolerance {tolerance:g}"
    if not error <= tolerance:
        raise Error(f"check failed: {_worst(np.abs(difference), name, got, want)} ({figures})")
    return f"{name} matches the reference ({figures})"


def _require_none(wrong: Array, name: str, got: Array, want: Array) -> None:
    if count := np.count_nonzero(wrong):
        place = _worst(wrong, name, got, want)
        raise Error(f"check failed: {place} ({count} of {got.size} elements differ)")


def _worst(badness: Array, name: str, got: Array, want: Array) -> str:
    at = np.unravel_index(np.argmax(badness), got.shape)
    return f"{name}[{', '.join(map(str, at))}] is {got[at]}, but the reference gives {want[at]}"
