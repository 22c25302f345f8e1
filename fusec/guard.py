"""Keeps Ctrl-C and `fork` from catching the compiler in a state that it could not go on from.

An import that is cut short leaves NumPy or Numba broken for good. A forked child inherits the locks
of LLVM, of Python's importer and of fusec, but not the threads that would release them.
"""

import _thread
import ctypes
import logging  # noqa: F401 (first, so that a fork takes its lock only after waiting for a compile)
import os
import signal
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType

from fusec.collector import rarely_collecting

_RETRY_SECONDS = 0.02
_LONGEST_DELAY = 10.0
"""Seconds after which Ctrl-C goes through anyway, as an import may hang."""
_LONGEST_COURTESY = 1.0
"""Seconds that a compile lets a waiting fork go first. It may hold what an earlier one needs."""

_Handler = Callable[[int, FrameType | None], object]
_sigaction = ctypes.CDLL(None).sigaction if sys.platform != "win32" else lambda *_: 0


@contextmanager
def compiling(*, interruptible: bool = True) -> Iterator[None]:
    """Another thread's fork waits for this block. Ctrl-C waits for any import in it, or for all."""
    with _INTERRUPTS.delayed(not interruptible), FORKS.held_off(), rarely_collecting():
        yield


class _Forks:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._inside, self._forking = Counter[int](), set[int]()

    @contextmanager
    def held_off(self) -> Iterator[None]:
        thread = threading.get_ident()
        depth = self._inside[thread]
        try:
            with self._changed:
                if not depth:
                    self._changed.wait_for(lambda: self._forking <= {thread}, _LONGEST_COURTESY)
                self._inside[thread] = depth + 1
            yield
        finally:
            with self._changed:
                self._inside[thread] = depth
                if not depth:
                    del self._inside[thread]
                    self._changed.notify_all()

    def before(self) -> None:
        self._changed.acquire()
        self._forking.add(threading.get_ident())
        self._changed.notify_all()
        self._changed.wait_for(lambda: set(self._inside) <= self._forking)

    def in_parent(self) -> None:
        self._forking.discard(threading.get_ident())
        self._changed.notify_all()
        self._changed.release()

    def in_child(self) -> None:
        self._changed, self._forking = threading.Condition(), set()
        for thread in set(self._inside) - {threading.get_ident()}:
            del self._inside[thread]


class _Interrupts:
    """Wraps the handler of SIGINT while the main thread compiles, to hold back what it raises."""

    def __init__(self) -> None:
        self._handler: _Handler = signal.default_int_handler
        self._imports, self._is_shielded = 0, False
        self._owed: BaseException | None = None
        self._deadline = 0.0

    @contextmanager
    def delayed(self, shield: bool) -> Iterator[None]:
        is_main = threading.current_thread() is threading.main_thread()
        if not is_main or not callable(handler := signal.getsignal(signal.SIGINT)):
            yield
            return
        was_shielded, is_outermost = self._is_shielded, handler != self._on_signal
        try:
            self._is_shielded |= shield
            if is_outermost:
                self._handler, self._imports = handler, _import_depth(sys._getframe())
                _set_python_handler(self._on_signal)
            yield
        finally:
            self._is_shielded = was_shielded
            if is_outermost and self._is_installed():
                _set_python_handler(handler)
            if self._owed is not None and not self._must_wait(sys._getframe()):
                self._raise_owed()

    def _is_installed(self) -> bool:
        return signal.getsignal(signal.SIGINT) == self._on_signal

    def _must_wait(self, frame: FrameType | None) -> bool:
        return self._is_shielded or _import_depth(frame) > self._imports

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        must_wait = self._must_wait(frame) or _is_in_guard(frame)
        if self._owed is None:
            try:
                self._handler(number, frame)
            except BaseException as raised:
                if not must_wait:
                    raise
                self._owed, self._deadline = raised, time.monotonic() + _LONGEST_DELAY
                _thread.start_new_thread(self._remind, (raised,))
        elif not must_wait or time.monotonic() > self._deadline:
            self._raise_owed()

    def _raise_owed(self) -> None:
        owed, self._owed = self._owed, None
        if owed is not None:
            raise owed

    def _remind(self, owed: BaseException) -> None:
        """Nothing tells of the end of an import, so the signal is repeated until it is taken."""
        time.sleep(_RETRY_SECONDS)
        while self._is_installed() and self._owed is owed:
            _thread.interrupt_main()
            time.sleep(_RETRY_SECONDS)


def _set_python_handler(handler: _Handler) -> None:
    """`signal.signal` alone would also replace a native handler, such as `faulthandler`'s."""
    action = (ctypes.c_void_p * 32)()  # Room for a `struct sigaction`.
    _sigaction(signal.SIGINT, None, action)
    try:
        signal.signal(signal.SIGINT, handler)
    finally:
        _sigaction(signal.SIGINT, action, None)


def _is_in_guard(frame: FrameType | None) -> bool:
    """Whether a block is being entered or left, which must not be done by halves."""
    modules = [each.f_globals.get("__name__") for each, _ in walk_stack(frame)]
    return __name__ in modules or modules[:1] == ["contextlib"]


def _import_depth(frame: FrameType | None) -> int:
    files = (each.f_code.co_filename for each, _ in walk_stack(frame))
    return sum(file.startswith("<frozen importlib.") for file in files)


FORKS, _INTERRUPTS = _Forks(), _Interrupts()

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=FORKS.before, after_in_parent=FORKS.in_parent, after_in_child=FORKS.in_child
    )
