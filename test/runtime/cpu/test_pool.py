"""Launches: tasks, workspaces, threads, forks and exits."""

import os
import signal
import subprocess
import sys
import textwrap
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from support.cpu import BACKEND, kernel_of, load

from fusec import Error
from fusec.runtime.cpu import get_threads, set_threads
from fusec.runtime.native import pool

COUNT = ["p.store(out, task, p.add(p.load(out, task, 1), p.scalar(n, 'i64')))"]
# Raises its own flag and waits for all the others, so it ends only if `n` tasks run at once.
# For all that LLVM knows the store in the loop changes a flag, so the load stays in it.
MEET = [
    "mine = p.local(workspace, 64, 'i64')",
    "p.store(mine, 0, p.scalar(task, 'i64'))",
    "p.store(out, task, p.scalar(1, 'i64'))",
    "for other in range(n):",
    "    while p.index(p.load(out, other, 1)) == 0:",
    "        p.store(mine, 1, p.ramp(0, 1, 'i64', 2))",
    "p.store(out, n + task, p.load(mine, 0, 1))",
]


@pytest.fixture(scope="module")
def count():
    return load(kernel_of(COUNT, out="i64*", n="index"))


@pytest.fixture(scope="module")
def meet():
    return load(kernel_of(MEET, out="i64*", n="index"))


@pytest.fixture(autouse=True)
def default_threads():
    yield
    set_threads(None)


def in_background(kernel, grid, out, n):
    arguments = (kernel, grid, (out, n), 128)
    thread = threading.Thread(target=BACKEND.launch, args=arguments, daemon=True)
    thread.start()
    return thread


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_each_task_runs_once(count, threads):
    set_threads(threads)
    for grid in [*range(1, 70), 100_003]:
        out = np.zeros(grid + 1, np.int64)
        BACKEND.launch(count, grid, (out, -(2**40)), 0)
        assert (out[:-1] == -(2**40)).all()
        assert out[-1] == 0


def test_workers_wake_and_have_their_own_workspaces(meet):
    set_threads(3)
    for _ in range(3):
        time.sleep(0.02)
        out = np.zeros(6, np.int64)
        launch = in_background(meet, 3, out, 3)
        launch.join(60)
        finished = not launch.is_alive()
        out[:3] = 1
        assert finished
        assert out[3:].tolist() == [0, 1, 2]


def test_a_running_launch_holds_up_neither_python_nor_other_launches(meet, count):
    set_threads(2)
    flags, out = np.zeros(6, np.int64), np.zeros(50, np.int64)
    launch = in_background(meet, 2, flags, 3)
    while not flags[:2].all():
        time.sleep(0.001)
    BACKEND.launch(count, 50, (out, 1), 0)
    set_threads(3)
    flags[2] = 1
    launch.join()
    assert out.all()
    assert flags[3:5].tolist() == [0, 1]


def test_many_threads_launch_while_the_count_changes(count):
    def hammer(seed):
        out = np.zeros(300 + seed, np.int64)
        for trip in range(300):
            if trip % 100 == seed:
                set_threads(1 + seed % 3)
            BACKEND.launch(count, out.size, (out, 1), 64 * trip)
        return set(out.tolist())

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(hammer, range(8))) == [{300}] * 8


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_a_signal_handler_may_launch_while_its_thread_starts_the_pool(count, monkeypatch):
    out, start = np.zeros(1, np.int64), pool.Pool

    def signal_once(threads):
        monkeypatch.undo()
        signal.raise_signal(signal.SIGTERM)
        return start(threads)

    set_threads(2)
    pool.current()
    set_threads(1)
    monkeypatch.setattr(pool, "Pool", signal_once)
    previous = signal.signal(signal.SIGTERM, lambda *_: BACKEND.launch(count, 1, (out, 10), 0))
    try:
        BACKEND.launch(count, 1, (out, 1), 0)
    finally:
        signal.signal(signal.SIGTERM, previous)
    assert out[0] == 11


def test_replaced_workers_end(count):
    before = len(os.listdir("/proc/self/task"))
    for threads in (9, 10, 11, 1):
        set_threads(threads)
        BACKEND.launch(count, 2, (np.zeros(2, np.int64), 1), 0)
    deadline = time.monotonic() + 60
    while len(os.listdir("/proc/self/task")) > before:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_the_thread_count(monkeypatch):
    monkeypatch.setenv("FUSEC_NUM_THREADS", "7")
    assert get_threads() == 7
    set_threads(3)
    assert get_threads() == 3
    with pytest.raises(
        Error, match="the thread count must be a whole number from 1 to 1024, not 0"
    ):
        set_threads(0)
    set_threads(None)
    with monkeypatch.context() as patch:
        patch.setenv("FUSEC_NUM_THREADS", "many")
        with pytest.raises(Error, match=r"FUSEC_NUM_THREADS must be .*, not 'many'"):
            get_threads()


def test_wrong_arguments_raise(count):
    out = np.zeros(4, np.int64)
    for arguments in [(out,), (1, 1), (out, "1"), (out[::2], 1), (out, 2**64)]:
        with pytest.raises((TypeError, ValueError, OverflowError)):
            BACKEND.launch(count, 1, arguments, 0)
    assert not out.any()


def test_a_fresh_process_loads_without_the_compiler_forks_and_exits(tmp_path):
    (tmp_path / "meet").write_bytes(BACKEND.build(kernel_of(MEET, out="i64*", n="index")))
    script = """
        import os, signal, sys
        import numpy as np
        from support.cpu import BACKEND, kernel_of

        BACKEND.fingerprint()
        image = open(sys.argv[1], "rb").read()
        meet = BACKEND.load(kernel_of(["pass"], out="i64*", n="index"), image)

        def launch():
            signal.alarm(60)
            BACKEND.launch(meet, 2, (out := np.zeros(4, np.int64), 2), 128)
            return out.tolist()

        print(launch(), "fusec.runtime.cpu.compiler" in sys.modules, flush=True)
        if os.fork() == 0:
            print(launch(), flush=True)
            sys.exit()
        print(os.wait()[1], launch())
    """
    result = subprocess.run(
        [sys.executable, "-Wignore", "-c", textwrap.dedent(script), tmp_path / "meet"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"FUSEC_NUM_THREADS": "2"},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.splitlines() == ["[1, 1, 0, 1] False", "[1, 1, 0, 1]", "0 [1, 1, 0, 1]"]
