"""Builds kernels in parallel, and ahead of the time when they are needed.

llvmlite calls LLVM under one lock, so the workers are processes. They are fresh interpreters that
import this module and nothing of the caller's, which is why a script needs no `__main__` guard.
The caller builds too, and a worker takes its first kernel only when it has finished starting, so
a slow or broken worker costs no time.
"""

import itertools
import marshal
import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, as_completed
from contextlib import suppress
from dataclasses import astuple, fields
from functools import cache
from queue import Empty, PriorityQueue
from types import FunctionType
from typing import IO

from fusec.environment import host_cores, setting
from fusec.runtime.backend import Kernel
from fusec.runtime.builder import Builder
from fusec.runtime.cache import DiskCache
from fusec.runtime.source import remember_lines, source_lines

_KERNELS_PER_PROCESS = 3
"""Starting a process takes about as long as building this many kernels."""
_MAX_PROCESSES = 8
"""Each holds LLVM, and for a GPU Numba too, which is up to 200 MB."""
_IDLE_SECONDS = 10.0
"""A worker waits this long for more, as a model is often several programs."""

_START = "import sys; sys.path[:] = sys.argv[1:]; import fusec.runtime.workers as w; w.serve()"

_Job = Future[bytes | None]
"""Gives machine code, or `None` if the worker failed. Whoever cancels it builds the kernel."""


class Workers:
    """The processes that build for one builder. Kernels go by their keys in the disk cache."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._processes: list[subprocess.Popen[bytes]] = []
        # Longest first, so that no process is left with a long kernel at the end.
        self._queue = PriorityQueue[tuple[int, int, bytes, _Job]]()
        self._numbers = itertools.count()
        self._unclaimed: dict[str, _Job] = {}

    def start(self, kernels: int) -> bool:
        """Sees to as many workers as so many kernels are worth, and says whether that is any."""
        wanted = _process_count(kernels) - 1
        for _ in range(wanted - len(self._processes)):
            with suppress(OSError):
                self._processes.append(process := _start_process())
                threading.Thread(target=self._feed, args=(process,), daemon=True).start()
        return wanted > 0

    def build_ahead(self, key: str, kernel: Kernel) -> None:
        """Queues a kernel that `build_all` will be asked for."""
        if self._processes and key not in self._unclaimed:
            self._unclaimed[key] = self._submit(kernel)

    def build_all(self, kernels: Mapping[str, Kernel]) -> Iterator[tuple[Kernel, bytes]]:
        """Each kernel with its machine code, as they finish."""
        self.start(len(kernels.keys() - self._unclaimed.keys()))
        jobs: dict[_Job, Kernel] = {}
        try:
            for key, kernel in sorted(kernels.items(), key=lambda item: -_length(item[1])):
                ahead = self._unclaimed.pop(key, None)
                jobs[ahead or self._submit(kernel)] = kernel
            for job in list(jobs):
                if job.cancel():
                    yield jobs[job], self._builder.build(jobs.pop(job))
            for job in as_completed(jobs):
                # Building what a worker failed on raises the error here, where it can be seen.
                yield jobs[job], job.result() or self._builder.build(jobs[job])
        finally:
            for job in jobs:
                job.cancel()

    def _submit(self, kernel: Kernel) -> _Job:
        job: _Job = Future()
        if self._processes:
            function, *rest = (getattr(kernel, field.name) for field in fields(kernel))
            request = marshal.dumps((function.__code__, source_lines(function), *rest))
            self._queue.put((-_length(kernel), next(self._numbers), request, job))
        return job

    def _feed(self, process: "subprocess.Popen[bytes]") -> None:
        """A worker's thread, which ends the worker when it fails or has long had nothing to do."""
        reply = _ask(process, marshal.dumps(astuple(self._builder)))
        with suppress(Empty):
            while reply is not None:
                *_, request, job = self._queue.get(timeout=_IDLE_SECONDS)
                if job.set_running_or_notify_cancel():
                    job.set_result(reply := _ask(process, request))
        self._processes.remove(process)
        process.kill()
        with suppress(OSError), process:
            pass  # Leaving the block closes the pipes and reaps the process.
        if not self._processes:
            self._store_unclaimed()

    def _store_unclaimed(self) -> None:
        """A program may have its first call much later, or none."""
        unclaimed, self._unclaimed, disk = self._unclaimed, {}, DiskCache()
        for key, job in list(unclaimed.items()):
            if job.done() and not job.cancelled() and (image := job.result()):
                disk.put(key, image)


@cache
def workers_of(builder: Builder) -> Workers:
    return Workers(builder)


if hasattr(os, "register_at_fork"):
    # A child has none of the threads that feed its parent's workers.
    os.register_at_fork(after_in_child=workers_of.cache_clear)


def _length(kernel: Kernel) -> int:
    return len(kernel.function.__code__.co_code)


def _process_count(kernels: int) -> int:
    if not sys.executable or getattr(sys, "frozen", False):
        return 1
    worthwhile = min(host_cores(), kernels // _KERNELS_PER_PROCESS, _MAX_PROCESSES)
    return min(setting("FUSEC_COMPILE_WORKERS", worthwhile), kernels)


def _start_process() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-c", _START, *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        # A worker multiplies no matrices, and BLAS's idle threads spin as it starts.
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )


def _ask(process: "subprocess.Popen[bytes]", request: bytes) -> bytes | None:
    assert process.stdin and process.stdout
    try:
        _send(process.stdin, request)
        reply: bytes = marshal.load(process.stdout)
    except (OSError, EOFError, ValueError, TypeError):
        return None
    return reply


def _send(stream: IO[bytes], message: bytes) -> None:
    stream.write(message)
    stream.flush()


def serve() -> None:
    """A worker's whole life. It ends when the parent closes the pipe, or dies."""
    # Whatever a library prints must not end up among the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    builder = Builder(*marshal.load(sys.stdin.buffer))
    builder.import_compiler()
    _send(replies, marshal.dumps(b"ready"))
    while True:
        code, lines, *rest = marshal.load(sys.stdin.buffer)
        remember_lines(code, lines)
        _send(replies, marshal.dumps(builder.build(Kernel(FunctionType(code, {}), *rest))))
