"""Keeps each contender in a process of its own, and times them in turn."""

import multiprocessing
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np

from bench.racing.contenders import CONTENDERS

MALLOC = {
    "MALLOC_MMAP_MAX_": "0",
    "MALLOC_TRIM_THRESHOLD_": str(8 << 30),
    "MALLOC_ARENA_MAX": "1",
}
"""Without these, page faults on new outputs take several times as long as the kernels."""

SETTLE_SECONDS = 0.02
"""For the last contender's threads to stop spinning."""


class Failure(Exception):
    """Why a contender has no time for a workload."""


class Runner:
    """The half of a lane that lives in the contender's process."""

    def __init__(self, name, threads, cache):
        cache.mkdir(parents=True, exist_ok=True)
        self.contender = CONTENDERS[name](threads, cache)
        self.loaded = {}

    def load(self, files):
        """Compiles and checks a workload. Returns the seconds to its first result."""
        program, arguments = self.contender.program(files), self.contender.arguments(files)
        start = perf_counter()
        function = self.contender.compile(program)
        outputs = function(*arguments)
        seconds = perf_counter() - start
        outputs = outputs if isinstance(outputs, tuple | list) else [outputs]
        files.check([np.asarray(output) for output in outputs])
        self.loaded[files.name] = function, arguments
        return seconds

    def unload(self):
        self.loaded.clear()

    def time(self, name, seconds):
        return repeated(*self.loaded[name], seconds)

    def kernels(self, files):
        from bench.racing.kernels import profile

        return profile(files.mlir, *self.loaded[files.name])


def repeated(function, arguments, seconds):
    """The times of as many calls as fit, and at least two, after one to warm the caches."""
    _wall_clock(function, arguments)
    times, deadline = [], perf_counter() + seconds
    while len(times) < 2 or perf_counter() < deadline:
        times.append(_wall_clock(function, arguments))
    return times


def _wall_clock(function, arguments):
    start = perf_counter()
    function(*arguments)
    return perf_counter() - start


_runner = None


def _serve(runner, settings, method, arguments):
    global _runner
    try:
        _runner = _runner or runner(*settings)
        return getattr(_runner, method)(*arguments)
    except Exception as error:  # A framework's own exceptions may not pickle.
        reason = " ".join(str(error).split())[:200]
        raise Failure(f"{type(error).__name__}: {reason}") from None


def limit_threads(threads):
    """Gives all later processes the same cores and the same allocator."""
    os.environ.update(MALLOC, OMP_NUM_THREADS=str(threads), OPENBLAS_NUM_THREADS=str(threads))
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, cores()[:threads])


def cores():
    if hasattr(os, "sched_getaffinity"):
        return sorted(os.sched_getaffinity(0))
    return list(range(os.cpu_count()))


def new_process(checkout=None):
    """With a checkout, the process imports the fusec in that folder."""
    first = (_import_from, (checkout.resolve(),)) if checkout else ()
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), *first)


def _import_from(checkout):
    sys.path.insert(0, str(checkout))
    import fusec

    if Path(fusec.__file__).parents[1] != checkout:
        raise ImportError(f"fusec came from {fusec.__file__}, and not from {checkout}")


class Lane:
    """A contender's process. One that crashes is replaced, and loses only that workload."""

    def __init__(self, name, threads, caches, runner=Runner, checkout=None):
        self.name, self._checkout, self._process = name, checkout, new_process(checkout)
        settings = "fusec" if checkout else name, threads, caches / name
        self._serve = partial(_serve, runner, settings)

    def ask(self, method, *arguments):
        """Calls a method of the runner. Raises `Failure`."""
        try:
            return self._process.submit(self._serve, method, arguments).result()
        except BrokenProcessPool:
            self._process = new_process(self._checkout)
            raise Failure("its process crashed") from None

    def time(self, *arguments):
        time.sleep(SETTLE_SECONDS)
        return self.ask("time", *arguments)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.shutdown(cancel_futures=True)


def interleaved(timers, rounds):
    """The median over rounds of what each timer returns. Taking turns spreads a machine's noise."""
    samples = {key: [] for key in timers}
    for _ in range(rounds):
        for key, timer in timers.items():
            samples[key].append(timer())
    return {key: median(values) for key, values in samples.items()}
