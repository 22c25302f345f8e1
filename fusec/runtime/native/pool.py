"""The threads that run a launch's tasks. They are native, and never touch the interpreter."""

import ctypes
import os
import sys
import threading
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from ctypes import c_char_p, c_int, c_int64, c_void_p, py_object
from functools import cache
from importlib import resources
from string import Template

import numpy as np
from llvmlite import binding

from fusec.dtypes import Array
from fusec.environment import host_cores
from fusec.errors import Error
from fusec.guard import compiling
from fusec.primitives.cpu.machine import host
from fusec.runtime.native import interrupts
from fusec.runtime.native.linker import Code

MAX_THREADS = 1024
_SPINS = 4096
"""About 0.1 ms of polling, which bridges the gaps between the launches of one program."""
_SHARES_A_THREAD = 4
"""A claim takes at most this fraction of a thread's fair part of the tasks left."""
_PAGE = 4096
_FOR_LOOPS = ("launch_from_loop", "python_from_loop")

_LIBC = ctypes.CDLL(None)
_Line = c_int64 * 16
"""Keeps a counter on cache lines of its own, and is room for any system's mutex or condition."""
_METH_VARARGS = 1


class _MethodDef(ctypes.Structure):
    """CPython's `PyMethodDef`."""

    _fields_ = (("name", c_char_p), ("code", c_void_p), ("flags", c_int), ("doc", c_char_p))


_builtin = ctypes.PYFUNCTYPE(py_object, c_void_p, py_object, c_void_p)(
    ("PyCFunction_NewEx", ctypes.pythonapi)
)


class State(ctypes.Structure):
    """What the threads share. pool.ll says how."""

    _fields_ = (
        ("left", _Line),  # Tasks that no thread has claimed, and then those taken from each end.
        ("pending", _Line),  # Tasks that have not finished.
        ("job", _Line),
        ("mutex", _Line),
        ("condition", _Line),
        ("busy", c_int64),  # Whether a launch has the workers.
        ("sleepers", c_int64),
        ("started", c_int64),
        ("closed", c_int64),
        ("shares", c_int64),
        ("threads", c_int64),
        ("seats", c_void_p),  # A `_Line` for each thread.
        ("omp_parallel", c_void_p),  # GOMP_parallel, if launches run on an OpenMP team.
        ("omp_rank", c_void_p),
    )


@cache
@compiling(interruptible=False)
def _native() -> Code:
    machine, signal = host(), interrupts.free_signal()
    files = [
        resources.files(__package__) / f"{name}.ll" for name in ("pool", "interrupts", "launch")
    ]
    text = Template("\n".join(file.read_text() for file in files)).substitute(
        {name: getattr(State, name).offset for name, *_ in State._fields_},
        **interrupts.CONSTANTS,
        pause="pause" if machine.is_x86 else "isb" if machine.is_arm else "",
        save_mode="stmxcsr ($0); fnstcw 4($0)" if machine.is_x86 else "",
        restore_mode="ldmxcsr ($0); fldcw 4($0)" if machine.is_x86 else "",
        spins=_SPINS,
        page=_PAGE,
        signal=signal,
        key="i64" if sys.platform == "darwin" else "i32",
        frame_key=_thread_local(None),
        workspace_key=_thread_local(_LIBC.free),
    )
    image = machine.target_machine(level=0).emit_object(binding.parse_assembly(text))
    code = Code(image, "launch", "worker", "echo", *_FOR_LOOPS, *interrupts.SYMBOLS)
    interrupts.install(code, signal)
    return code


def _thread_local(destructor: object) -> int:
    """The key of a new native thread-local pointer."""
    key = c_int64()
    if status := _LIBC.pthread_key_create(ctypes.byref(key), destructor):
        raise OSError(status, os.strerror(status))
    return key.value


class Pool:
    """`threads - 1` workers, which help whichever thread launches.

    With `openmp`, a library that has an OpenMP runtime, its threads are the workers. They poll for
    milliseconds after that library's own work, and would take the cores from any others.
    """

    def __init__(self, threads: int, openmp: ctypes.CDLL | None = None) -> None:
        self.threads = threads
        self._code = _native()
        self._seats = (_Line * threads)()
        self._state = State(
            shares=threads * _SHARES_A_THREAD, threads=threads, seats=ctypes.addressof(self._seats)
        )
        self.for_loops = [self._code.addresses[name] for name in _FOR_LOOPS]
        """The addresses of what a native host loop calls."""
        self._workers: list[c_void_p] = []
        self._method = _MethodDef(b"launch", self._code.addresses["launch"], _METH_VARARGS)
        address = ctypes.addressof(self._state)
        self.launch: Callable[[int, bytes, tuple[object, ...], int, int], None]
        """Takes the kernel's address, a `*` or an `i` for each argument, the arguments, the grid,
        and the bytes of each task's workspace."""
        self.launch = _builtin(ctypes.byref(self._method), address, None)
        _LIBC.pthread_mutex_init(self._state.mutex, None)
        _LIBC.pthread_cond_init(self._state.condition, None)
        # The workers need their code and state even while the interpreter is taken apart.
        ctypes.pythonapi.Py_IncRef(py_object(self))
        if openmp is not None and threads > 1:
            self._state.omp_parallel = ctypes.cast(openmp.GOMP_parallel, c_void_p)
            self._state.omp_rank = ctypes.cast(openmp.omp_get_thread_num, c_void_p)
            return
        routine, state = c_void_p(self._code.addresses["worker"]), c_void_p(address)
        for _ in range(threads - 1):
            worker = c_void_p()
            # A system that refuses a thread only makes launches slower.
            if _LIBC.pthread_create(ctypes.byref(worker), None, routine, state) == 0:
                self._workers.append(worker)

    def addresses(self, kinds: bytes, values: Sequence[object]) -> Array:
        """The words that `launch` would give a kernel. A strided array raises a ValueError."""
        echo, words = self._code.addresses["echo"], np.empty(len(values), np.int64)
        self.launch(echo, b"*i" + kinds, (words, len(values), *values), 1, 0)
        return words

    def close(self) -> None:
        """Tells the workers to end once they are idle. Launches still finish without them."""
        _LIBC.pthread_mutex_lock(self._state.mutex)
        self._state.closed = 1
        _LIBC.pthread_cond_broadcast(self._state.condition)
        _LIBC.pthread_mutex_unlock(self._state.mutex)
        while self._workers:
            _LIBC.pthread_detach(self._workers.pop())


_lock = threading.RLock()  # A signal handler may launch while its thread starts the pool.
_pool: Pool | None = None
_chosen: int | None = None

OVERRIDE: ContextVar[Pool | None] = ContextVar("pool", default=None)
"""The pool of a framework that is calling a program."""


def current() -> Pool:
    """The pool for this launch. The process's own is started on first use."""
    global _pool
    if (pool := OVERRIDE.get() or _pool) is None:
        with _lock:
            pool = _pool = _pool or Pool(get_threads())
    return pool


def get_threads() -> int:
    """How many threads a launch may use, the caller included."""
    if _chosen is not None:
        return _chosen
    if text := os.environ.get("FUSEC_NUM_THREADS", "").strip():
        return _checked(int(text) if text.isdecimal() else text, "FUSEC_NUM_THREADS")
    return host_cores()


def set_threads(count: int | None) -> None:
    """Sets how many threads later launches use. `None` goes back to the default."""
    global _pool, _chosen
    with _lock:
        _chosen = None if count is None else _checked(count, "the thread count")
        if _pool is not None and _pool.threads != get_threads():
            _pool.close()
            _pool = None


def _checked(count: object, what: str) -> int:
    if not isinstance(count, int) or not 1 <= count <= MAX_THREADS:
        raise Error(f"{what} must be a whole number from 1 to {MAX_THREADS}, not {count!r}")
    return count


def _start_afresh() -> None:
    """A forked child has none of the workers, and may have been copied in mid-launch."""
    global _lock, _pool
    _lock, _pool = threading.RLock(), None


os.register_at_fork(after_in_child=_start_afresh)
