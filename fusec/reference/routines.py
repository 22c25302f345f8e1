"""The meaning of a library routine.

A transform is NumPy's, in f64. A factorisation is the host's LAPACK itself, whose choice of signs
and pivots is part of the meaning.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from fusec.dialects import tile
from fusec.dialects.types import dtype_of, shape_of
from fusec.dtypes import Array
from fusec.reference.checks import Fault
from fusec.routines import FOURIER
from fusec.runtime.routines import Unavailable
from fusec.runtime.routines.on_host import prepare


def call_routine(op: tile.RoutineOp, operands: Sequence[Any]) -> list[Array]:
    routine, given = op.routine.data, iter(operands[len(op.inputs) :])
    shapes = [[next(given) if n is None else n for n in shape_of(x)] for x in op.outputs]
    if any(n < 0 for shape in shapes for n in shape):
        raise Fault("a size is negative")
    results = [np.zeros(s, dtype_of(x).numpy) for s, x in zip(shapes, op.outputs, strict=True)]
    tensors = [*map(np.ascontiguousarray, operands[: len(op.inputs)]), *results]
    arrays = dict(zip((*op.inputs, *op.outputs), tensors, strict=True))
    sizes = {}
    for meaning, axes in op.axes().items():
        sizes[meaning], *others = (arrays[x].shape[axis] for x, axis in axes)
        if set(others) - {sizes[meaning]}:
            raise Fault("the operands' sizes differ")
    if batch := math.prod(sizes[axis] for axis in range(op.batch_rank)):
        if misfit := routine.misfit({letter: sizes[letter] for letter in routine.letters}):
            raise Fault(misfit)
        slots = *routine.operands, *routine.results
        views = [
            x.reshape(-1).view(dtype.numpy).reshape(batch, *(sizes[letter] for letter in letters))
            for x, (letters, dtype) in zip(tensors, slots, strict=True)
        ]
        try:
            if routine.name in FOURIER:
                _transform(routine.name, *views)
            else:
                prepare(routine, views)()
        except Unavailable as reason:
            raise Fault(f"cannot run {routine.name}: {reason}") from None
    return results


def _transform(name: str, source: Array, target: Array) -> None:
    if target.size:
        function = getattr(np.fft, name.rstrip("23") + "n")
        lengths = (target if name.startswith("irfft") else source).shape[1:]
        wide = source.astype(np.promote_types(source.dtype, np.float64))
        with np.errstate(all="ignore"):
            target[...] = function(wide, lengths, range(1, source.ndim))
