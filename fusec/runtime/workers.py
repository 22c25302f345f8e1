"""Builds kernels in parallel.

llvmlite calls LLVM under one lock, so the workers are processes. They are fresh interpreters that
import this module and nothing of the caller's, which is why a script needs no `__main__` guard.
The caller builds too, and a worker takes its first kernel only when it has finished starting, so
a slow or broken worker costs no time.
"""

import marshal
import os
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import astuple, fields
from queue import Empty, SimpleQueue
from types import FunctionType
from typing import IO, Any

from fusec.environment import host_cores, setting
from fusec.runtime.backend import Kernel
from fusec.runtime.builder import Builder
from fusec.runtime.source import remember_lines, source_lines

_KERNELS_PER_PROCESS = 3
"""Starting a process takes about as long as building this many kernels."""
_MAX_PROCESSES = 8
"""Each holds LLVM, and for a GPU Numba too, which is up to 200 MB."""

_START = "import sys; sys.path[:] = sys.argv[1:]; import fusec.runtime.workers as w; w.serve()"

_Results = SimpleQueue[tuple[Kernel, bytes | None]]


def build_all(builder: Builder, kernels: Sequence[Kernel]) -> Iterator[tuple[Kernel, bytes]]:
    """Each kernel with its machine code, as they finish."""
    # Longest first, so that no process is left with a long kernel at the end.
    waiting = deque(sorted(kernels, key=lambda kernel: -len(kernel.function.__code__.co_code)))
    results: _Results = SimpleQueue()
    with ExitStack() as workers:
        for _ in range(_process_count(len(kernels)) - 1):
            with suppress(OSError):
                workers.callback(_Worker(builder, waiting, results).stop)
        for _ in kernels:
            try:
                kernel, built = results.get_nowait()
            except Empty:
                mine = _take(waiting)
                kernel, built = (mine, None) if mine else results.get()
            # Building what a worker failed on raises the error here, where it can be seen.
            yield kernel, builder.build(kernel) if built is None else built


def _process_count(kernels: int) -> int:
    if not sys.executable or getattr(sys, "frozen", False):
        return 1
    worthwhile = min(host_cores(), kernels // _KERNELS_PER_PROCESS, _MAX_PROCESSES)
    return min(setting("FUSEC_COMPILE_WORKERS", worthwhile), kernels)


def _take(waiting: deque[Kernel]) -> Kernel | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None


class _Worker:
    """A process, and the thread that feeds it."""

    def __init__(self, builder: Builder, waiting: deque[Kernel], results: _Results) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # A worker multiplies no matrices, and BLAS's idle threads spin as it starts.
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
        self._thread = threading.Thread(
            target=self._feed, args=(builder, waiting, results), daemon=True
        )
        self._thread.start()

    def _feed(self, builder: Builder, waiting: deque[Kernel], results: _Results) -> None:
        alive = self._ask(astuple(builder)) is not None
        while alive and (kernel := _take(waiting)):
            function, *rest = (getattr(kernel, field.name) for field in fields(kernel))
            built = self._ask((function.__code__, source_lines(function), *rest))
            results.put((kernel, built))
            alive = built is not None

    def _ask(self, request: object) -> bytes | None:
        assert self._process.stdin and self._process.stdout
        try:
            _send(self._process.stdin, request)
            reply: bytes = marshal.load(self._process.stdout)
        except (OSError, EOFError, ValueError, TypeError):
            return None
        return reply

    def stop(self) -> None:
        self._process.kill()
        self._thread.join()
        with suppress(OSError), self._process:
            pass  # Leaving the block closes the pipes and reaps the process.


def _send(stream: IO[bytes], message: Any) -> None:
    stream.write(marshal.dumps(message))
    stream.flush()


def serve() -> None:
    """A worker's whole life. It ends when the parent closes the pipe, or dies."""
    # Whatever a library prints must not end up among the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    builder = Builder(*marshal.load(sys.stdin.buffer))
    builder.import_compiler()
    _send(replies, b"ready")
    while True:
        code, lines, *rest = marshal.load(sys.stdin.buffer)
        remember_lines(code, lines)
        _send(replies, builder.build(Kernel(FunctionType(code, {}), *rest)))
