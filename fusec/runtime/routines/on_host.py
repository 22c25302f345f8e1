"""Runs a routine on arrays in the host's memory."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import numpy as np

from fusec.dtypes import Array
from fusec.routines import FOURIER, Routine
from fusec.runtime.routines.call import RoutineCall, Unavailable

_MOST_REMEMBERED = 1 << 14
"""Elements up to which a call is worth keeping ready, and its workspace is small."""


def prepare(routine: Routine, arrays: Sequence[Array]) -> Callable[[], None]:
    """What fills the results, which follow the operands. All are dense, with one batch axis."""
    if routine.name in FOURIER:
        from fusec.runtime.routines.fourier import transform

        return partial(transform, routine.name, *arrays)
    from fusec.runtime.routines.factorisations import ROUTINES

    return ROUTINES[routine.name](routine.flags, *arrays)


def run_on_host(routine: Routine, batch: int, words: tuple[int, ...]) -> None:
    is_small = batch * max(words[: len(routine.letters)]) ** 2 <= _MOST_REMEMBERED
    try:
        (_remembered if is_small else _on_host)(routine, batch, words)()
    except Unavailable as reason:
        raise RoutineCall(routine, batch, words).failure(reason) from None


def _on_host(routine: Routine, batch: int, words: tuple[int, ...]) -> Callable[[], None]:
    call = RoutineCall(routine, batch, words)
    arrays = [tensor.on_host() for tensor in (*call.operands, *call.results)]
    if all(array.flags.aligned for array in arrays):
        return prepare(routine, arrays)

    def through_copies() -> None:
        """An argument may start at any byte, which LAPACK does not allow for."""
        copies, first = (
            [np.require(array, requirements="A") for array in arrays],
            len(call.operands),
        )
        prepare(routine, copies)()
        for array, copy in zip(arrays[first:], copies[first:], strict=True):
            array[...] = copy

    return through_copies


# A loop passes the same addresses on each trip. Two threads never do, as results are among them.
_remembered = lru_cache(64)(_on_host)
