"""Sets up the watchdog and the signal by which Ctrl-C reaches a kernel. See interrupts.ll."""

import ctypes
import os
import signal
import threading
from ctypes import c_int64, c_uint64, c_void_p

from fusec.runtime.native.linker import Code

_PATIENCE = 50
CONSTANTS = {
    "tick": 100_000,  # In microseconds. Python's handlers wait for two ticks at the most.
    "patience": _PATIENCE,  # The ticks with no launch after which the watchdog ends.
    "running": _PATIENCE + 1,
    "due": _PATIENCE + 2,
}
SYMBOLS = ("on_signal", "main_thread", "watch")

_LIBC = ctypes.CDLL(None)


def free_signal() -> int:
    """One that nothing in the process handles, or else 0, which sends nothing.

    SIGURG comes first because it is ignored by default, and debuggers pass it on in silence.
    """
    real_time = range(getattr(signal, "SIGRTMAX", 0), getattr(signal, "SIGRTMIN", 0), -1)
    for number in (signal.SIGURG, *real_time):
        action = (c_void_p * 32)()  # Room for a `struct sigaction`, which starts with the handler.
        if _LIBC.sigaction(number, None, action) == 0 and action[0] is None:
            return int(number)
    return 0


def install(code: Code, number: int) -> None:
    main_thread = c_uint64.from_address(code.addresses["main_thread"])
    watch = c_int64.from_address(code.addresses["watch"])

    def after_fork() -> None:
        main_thread.value, watch.value = threading.get_ident(), 0

    main_thread.value = threading.main_thread().ident or 0
    os.register_at_fork(after_in_child=after_fork)
    # The handler must stay mapped for as long as the process lives.
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(code))
    if number:
        _LIBC.signal(number, c_void_p(code.addresses["on_signal"]))
