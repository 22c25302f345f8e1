"""Fourier transforms on the host, by NumPy's pocketfft."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from math import prod

import numpy as np

# `np.fft` passes these a Python number for the scale, which takes f32 through f64 at a third of
# the speed. It also allocates between axes.
from numpy.fft import _pocketfft_umath as pocketfft  # type: ignore[attr-defined]

from fusec.dtypes import Array
from fusec.integers import round_up
from fusec.runtime.native.pool import get_threads

_TASK_ELEMENTS = 1 << 15
"""About 0.1 ms of work. The tasks do not depend on the threads, and so neither do the bits."""
_LINES_TOGETHER = 16
"""A task takes a multiple of this many lines, which fill whole vectors and cache lines."""


def transform(name: str, source: Array, target: Array) -> None:
    kind, last = name.rstrip("23"), source.ndim - 1
    if not target.size:
        return
    if kind == "rfft":
        function = pocketfft.rfft_n_odd if source.shape[last] % 2 else pocketfft.rfft_n_even
        _along(function, source, target, last, 1)
        source = target
    is_inverse = kind.startswith("i")
    for axis in reversed(range(1, last if "r" in kind else last + 1)):
        # The operand is never written, and an inverse real transform's result is too small.
        into = target if kind != "irfft" else source if axis < last - 1 else np.empty_like(source)
        scale = 1 / source.shape[axis] if is_inverse else 1
        _along(pocketfft.ifft if is_inverse else pocketfft.fft, source, into, axis, scale)
        source = into
    if kind == "irfft":
        _along(pocketfft.irfft, source, target, last, 1 / target.shape[last])


def _along(function: np.ufunc, source: Array, target: Array, axis: int, scale: float) -> None:
    outer, inner = prod(source.shape[:axis]), prod(source.shape[axis + 1 :])
    # Each line lies along the last axis, and pocketfft makes vectors across the one before.
    source, target = (x.reshape(outer, -1, inner).swapaxes(1, 2) for x in (source, target))
    if inner == 1:
        source, target = source.swapaxes(0, 1), target.swapaxes(0, 1)
    planes, lines, length = source.shape
    wanted = max(_TASK_ELEMENTS // length, 1)
    together = round_up(wanted, _LINES_TOGETHER if lines > 2 * _LINES_TOGETHER else 4)
    depth, factor = max(wanted // lines, 1), source.real.dtype.type(scale)
    places = [
        (slice(plane, plane + depth), slice(line, line + together))
        for plane in range(0, planes, depth)
        for line in range(0, lines, together)
    ]
    _share([partial(function, source[place], factor, out=target[place]) for place in places])


def _share(tasks: list[Callable[[], object]]) -> None:
    """Runs the tasks on this thread and on helpers, as pocketfft lets go of the interpreter."""
    pending = iter(tasks)

    def work() -> None:
        with np.errstate(all="ignore"):
            for task in pending:
                task()

    helpers = []
    try:
        if len(tasks) > 1:
            threads = get_threads()
            for _ in range(min(threads, len(tasks)) - 1):
                helpers.append(_executor(threads - 1).submit(work))
        work()
    finally:
        # Even after an interrupt, no helper may go on to write memory that is given back.
        tasks.clear()
        for helper in helpers:
            if not helper.cancel():
                helper.result()


@cache
def _executor(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads, "fusec-fft")


os.register_at_fork(after_in_child=_executor.cache_clear)
