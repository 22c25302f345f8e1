"""Ctrl-C, and any other signal with a Python handler, while a launch runs."""

import ctypes
import ctypes.util
import os
import platform
import signal
import threading
import time
from contextlib import contextmanager

import numpy as np
import pytest
from support.cpu import BACKEND, kernel_of, load
from support.host_modules import finish, start_script

from fusec.runtime.cpu import set_threads

# Each task raises its flag. Those from `first` on then spin until `flags[0]` is set. For all that
# LLVM knows the store in the loop changes that, so the load stays in it.
SPIN = [
    "mine = p.local(workspace, 0, 'i64')",
    "p.store(mine, 0, p.scalar(task + first, 'i64'))",
    "p.store(flags, 1 + task, p.scalar(1, 'i64'))",
    "for other in range(meet):",
    "    while p.index(p.load(flags, 1 + other, 1)) == 0:",
    "        p.store(mine, 1, p.ramp(0, 1, 'i64', 2))",
    "while task >= first and p.index(p.load(flags, 0, 1)) == 0:",
    "    p.store(mine, 1, p.ramp(0, 1, 'i64', 2))",
    "p.store(flags, 1 + task, p.load(mine, 0, 1))",
]


@pytest.fixture(scope="module")
def spin():
    handle = load(kernel_of(SPIN, flags="i64*", first="index", meet="index"))
    return lambda grid, flags, first=0, meet=0: BACKEND.launch(
        handle, grid, (flags, first, meet), 64
    )


@pytest.fixture(autouse=True)
def default_threads():
    yield
    set_threads(None)


@contextmanager
def signalled(flags, number=signal.SIGINT, handler=signal.default_int_handler):
    """Sends the signal once a task has begun. A kernel that ignores it is let go after a minute."""
    over = threading.Event()

    def send():
        while not flags.any():
            time.sleep(0.001)
        os.kill(os.getpid(), number)
        if not over.wait(60):
            flags[0] = 1

    previous, sender = signal.signal(number, handler), threading.Thread(target=send)
    sender.start()
    try:
        yield
    finally:
        over.set()
        sender.join()
        signal.signal(number, previous)


@pytest.mark.parametrize(
    ("threads", "grid", "first", "meet"),
    [(1, 1, 0, 0), (1, 1000, 0, 0), (3, 1, 0, 0), (3, 1000, 0, 0), (2, 2, 1, 2), (2, 2, 0, 2)],
)
def test_ctrl_c_stops_a_launch_and_the_next_one_runs(spin, threads, grid, first, meet):
    set_threads(threads)
    for _ in range(2):
        flags = np.zeros(1 + grid, np.int64)
        with signalled(flags), pytest.raises(KeyboardInterrupt):
            spin(grid, flags, first, meet)
        assert not flags[0]
        # No thread is still in the kernel, or it would now go on to write.
        flags[:] = -1
        spin(threads, again := np.zeros(1 + threads, np.int64), threads, threads)
        assert again[1:].tolist() == list(range(threads, 2 * threads)) and (flags == -1).all()


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the constant is x86's")
def test_ctrl_c_leaves_the_floating_point_mode_as_it_was(spin):
    libm, upward, tiny = ctypes.CDLL(ctypes.util.find_library("m")), 0x800, 1e-30
    set_threads(1)
    flags = np.zeros(2, np.int64)
    libm.fesetround(upward)
    try:
        with signalled(flags), pytest.raises(KeyboardInterrupt):
            spin(1, flags)
        assert libm.fegetround() == upward and 1 + tiny > 1
    finally:
        libm.fesetround(0)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_handler_that_does_not_raise_may_launch_and_the_kernel_goes_on(spin, threads):
    set_threads(threads)
    flags, inner = np.zeros(3, np.int64), np.zeros(3, np.int64)

    def handler(number, frame):
        spin(2, inner, 7)
        flags[0] = 2

    with signalled(flags, signal.SIGUSR1, handler):
        spin(2, flags)
    assert (flags.tolist(), inner.tolist()) == ([2, 0, 1], [0, 7, 8])


def test_another_threads_launch_is_left_alone(spin):
    set_threads(2)
    theirs, mine = np.zeros(3, np.int64), np.zeros(3, np.int64)
    (other := threading.Thread(target=spin, args=(2, theirs, 0, 2), daemon=True)).start()
    while not theirs[1:].all():
        time.sleep(0.001)
    with signalled(mine), pytest.raises(KeyboardInterrupt):
        spin(2, mine)
    theirs[0] = 1
    other.join()
    assert theirs.tolist() == [1, 0, 1] and not mine[0]


def test_a_workspace_that_is_too_large(spin):
    handle = load(kernel_of(["pass"]))
    for size in (2**47, 2**62, -1):
        with pytest.raises(MemoryError):
            BACKEND.launch(handle, 2, (), size)
    spin(1, flags := np.zeros(2, np.int64), 5)
    assert flags[1] == 5


def test_a_forked_child_is_interrupted_and_a_users_signal_is_not_taken(tmp_path):
    script = """
        import os, signal
        from support.cpu import BACKEND, kernel_of, load

        signal.signal(signal.SIGURG, lambda *_: print("taken"))
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        forever = load(kernel_of(["while True:", "    pass"]))

        def interrupt():
            try:
                signal.setitimer(signal.ITIMER_REAL, 0.3)
                BACKEND.launch(forever, 2, (), 0)
            except KeyboardInterrupt:
                print("stopped", flush=True)

        interrupt()
        if child := os.fork():
            os.waitpid(child, 0)
        interrupt()
    """
    environment = os.environ | {"PYTHONWARNINGS": "ignore"}
    assert finish(start_script(tmp_path, script, env=environment)) == "stopped\n" * 3
