import gc
import os
import signal
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from unittest import mock

import numpy as np
import pytest
from support.host_modules import Adder, finish, start_script

import fusec
from fusec.runtime import workers
from fusec.runtime.backends import open_backend
from fusec.runtime.library import LIBRARY

X = np.arange(4, dtype=np.float32)


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """The calls of the CPU's compiler, all in this process, from an empty library and cache."""
    monkeypatch.setenv("FUSEC_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("FUSEC_COMPILE_WORKERS", "1")
    monkeypatch.setattr(LIBRARY, "kernels", weakref.WeakValueDictionary())
    monkeypatch.setattr(workers, "workers_of", cache(workers.Workers))
    backend = open_backend("cpu", "")
    with mock.patch.object(backend, "build", wraps=backend.build) as build:
        yield build


def users():
    return sorted(len(compiled.users) for compiled in LIBRARY.kernels.values())


def test_programs_share_kernels_and_the_last_user_lets_them_go(builds):
    first, second = Adder(1, 2), Adder(2, 3, prefix="renamed")
    assert builds.call_count == 0
    assert (first(X)[0], second(X)[0]) == (3, 5)
    assert builds.call_count == 3 and users() == [1, 1, 2]
    gc.disable()
    try:
        del first
        assert users() == [1, 1] and second(X)[0] == 5
        del second
        assert users() == []
    finally:
        gc.enable()
    assert Adder(1, 2, 3)(X)[0] == 6
    assert builds.call_count == 3, "the disk has them"


def test_eight_threads_compile_and_call_overlapping_programs(builds, monkeypatch):
    monkeypatch.setenv("FUSEC_CACHE_SIZE", "0")
    together = threading.Barrier(8)

    def work(number):
        steps = (number % 4, (number + 1) % 4)
        together.wait()
        adder = Adder(*steps)
        assert all(np.array_equal(adder(X + i), X + i + sum(steps)) for i in range(50))
        return adder

    with ThreadPoolExecutor(8) as threads:
        adders = list(threads.map(work, range(8)))
    assert builds.call_count == 4 and users() == [len(adders) // 2] * 4


def test_an_interrupted_compile_can_be_tried_again(builds):
    adder = Adder(1, 2)
    builds.side_effect = [mock.DEFAULT, KeyboardInterrupt, mock.DEFAULT]
    with pytest.raises(KeyboardInterrupt):
        adder(X)
    assert adder(X)[0] == 3 and builds.call_count == 3


def test_a_truncated_entry_is_built_again(builds, tmp_path):
    Adder(1)(X)
    (entry,) = (tmp_path / "cache" / "entries").iterdir()
    whole = entry.stat().st_size
    os.truncate(entry, whole // 2)
    assert Adder(1)(X)[0] == 1
    assert builds.call_count == 2 and entry.stat().st_size > whole // 2


def test_a_signal_handler_may_call_a_program_that_is_loading(builds):
    text = """func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
      %y = tile.neg %x : tensor<4xf32>
      return %y : tensor<4xf32>
    }"""
    program, results = fusec.compile(text, "cpu"), []

    def signal_once(kernel):
        builds.side_effect = None
        signal.raise_signal(signal.SIGTERM)
        return mock.DEFAULT

    builds.side_effect = signal_once
    previous = signal.signal(signal.SIGTERM, lambda *_: results.append(program(X)))
    try:
        results.append(program(X))
    finally:
        signal.signal(signal.SIGTERM, previous)
    assert np.array_equal(results, [-X, -X])


def test_the_caller_does_the_work_of_a_worker_that_dies(builds, monkeypatch):
    monkeypatch.setenv("FUSEC_COMPILE_WORKERS", "3")
    # It says that it is ready, takes a kernel and ends.
    script = "import marshal, os; os.read(0, 99); os.write(1, marshal.dumps(b'')); os.read(0, 1)"
    monkeypatch.setattr(workers, "_START", script)
    assert Adder(1, 2, 3)(X)[0] == 6 and builds.call_count == 3


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="there are no pseudo-terminals")
def test_progress_shows_on_a_terminal_only(builds, capsys, monkeypatch):
    Adder(1, 2)(X)
    assert capsys.readouterr().err == ""
    screen, terminal = os.openpty()
    with open(terminal, "w") as stderr, open(screen, "rb", buffering=0) as shown:
        monkeypatch.setattr(sys, "stderr", stderr)
        Adder(3, 4)(X)
        monkeypatch.undo()
        stderr.flush()
        text = b""
        while b"\n" not in text:
            text += shown.read(4096)
    assert b"compiling kernels" in text and b"2/2" in text


def test_a_worker_builds_for_a_script_with_no_main_guard(tmp_path, monkeypatch):
    monkeypatch.setenv("FUSEC_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("FUSEC_COMPILE_WORKERS", "2")
    script = """
        from support.host_modules import Adder
        from fusec.runtime import workers

        # The caller then takes no kernel back, and waits for the worker to build them all.
        workers.Future.cancel = lambda job: False
        print("started")
        result = Adder(1, 2, 3)([10.0])
        print(result, "fusec.runtime.cpu.compiler" in sys.modules, "xdsl" in sys.modules)
    """
    assert finish(start_script(tmp_path, script)) == "started\n[16.] False False\n"


AHEAD = """
    import os
    import numpy as np
    import fusec
    from fusec.runtime import workers
    from fusec.runtime.builder import Builder

    program = fusec.compile('''
        func.func @main(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
          %s = tile.matmul %x, %x : tensor<4x4xf32>, tensor<4x4xf32> -> tensor<4x4xf32>
          %t = tile.matmul %x, %s : tensor<4x4xf32>, tensor<4x4xf32> -> tensor<4x4xf32>
          %u = tile.matmul %s, %t : tensor<4x4xf32>, tensor<4x4xf32> -> tensor<4x4xf32>
          return %u : tensor<4x4xf32>
        }''', "cpu")
    queued = workers.workers_of(Builder("cpu", program._artifact.arch))._unclaimed

    def call(who):
        power = program(2 * np.eye(4, dtype=np.float32))
        print(who, power[0, 0], "fusec.runtime.cpu.compiler" in sys.modules, flush=True)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_kernels_are_built_ahead_and_a_forked_child_does_not_wait_for_them(tmp_path, monkeypatch):
    monkeypatch.setenv("FUSEC_CACHE_SIZE", "0")
    monkeypatch.setenv("FUSEC_COMPILE_WORKERS", "2")
    monkeypatch.setenv("PYTHONWARNINGS", "ignore::DeprecationWarning")
    script = """
    if not (child := os.fork()):
        os.environ["FUSEC_COMPILE_WORKERS"] = "1"
        sys.exit(call("child"))
    print({len(job.result()) > 0 for job in queued.values()}, os.waitpid(child, 0)[1])
    call("parent")
    """
    output = finish(start_script(tmp_path, AHEAD + script))
    assert output == "child 32.0 True\n{True} 0\nparent 32.0 False\n"


def test_an_idle_worker_ends_and_leaves_its_kernels_in_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FUSEC_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("FUSEC_COMPILE_WORKERS", "2")
    script = """
    import threading
    workers._IDLE_SECONDS = 0.01
    for thread in threading.enumerate()[1:]:
        thread.join()
    call("later")
    """
    assert finish(start_script(tmp_path, AHEAD + script)) == "later 32.0 False\n"


def test_two_processes_race_on_one_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FUSEC_CACHE_DIR", str(tmp_path / "cache"))
    script = """
        from support.host_modules import Adder
        print(Adder(1, 2, 3)([10.0]), "fusec.runtime.cpu.compiler" in sys.modules)
    """
    racing = [start_script(tmp_path, script) for _ in range(2)]
    assert [finish(process).split()[0] for process in racing] == ["[16.]"] * 2
    assert len(list((tmp_path / "cache" / "entries").iterdir())) == 3
    assert finish(start_script(tmp_path, script)) == "[16.] False\n"
