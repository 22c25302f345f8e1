"""Runs a job for each of some names in a process of its own, and survives whatever that does.

A fault on a GPU spoils every later call in its process. So a process ends at its first failure,
and a new one takes the names that are left.
"""

import json
import os
import signal
import subprocess
import sys
import threading
import traceback
from collections import deque
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from importlib import import_module
from math import inf
from queue import Empty, SimpleQueue
from time import monotonic

PASSED, FAILED, SKIPPED, LATE = "passed", "failed", "skipped", "out of time"
EXIT = "(on exit)"
"""The name of a failure that comes after the last job, such as a sanitizer's verdict."""
_MARK = "@outcome "
_KEPT_LINES = 40
_running = set()


class Skip(Exception):
    """A job raises it to say why it cannot be done on this machine."""


@dataclass(frozen=True)
class Outcome:
    name: str
    status: str
    value: object = None
    """What the job returned, or else the reason that it did not."""


def run(job, names, settings, deadline=inf, patience=120, wrapper=()):
    """Yields an `Outcome` for each name, as it comes.

    Args:
        job: `module:function`, which is called as `function(name, **settings)`.
        deadline: The `monotonic` time at which to give up.
        patience: The seconds after which one job counts as hung.
        wrapper: A command to run Python under.
    """
    waiting = deque(names)
    while waiting and monotonic() < deadline:
        # Without -P, a checkout of fusec in the current folder would come before the kit's own.
        command = [*wrapper, sys.executable, "-uP", "-m", __name__, job, json.dumps(settings)]
        with _started([*command, *waiting]) as (process, lines):
            yield from _follow(process, lines, waiting, deadline, patience)
    yield from (Outcome(name, LATE) for name in waiting)


@contextmanager
def _started(command):
    """The process, and a queue of its lines that ends in `None`."""
    process = subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONFAULTHANDLER": "1"},
        process_group=0,
    )
    _running.add(process)
    lines = SimpleQueue()

    def read():
        with process.stdout:
            for line in process.stdout:
                lines.put(line)

    def wait():
        process.wait()
        _kill(process)  # Its children, such as a compiler's workers, would keep the pipe open.
        reader.join(5)
        lines.put(None)

    (reader := threading.Thread(target=read, daemon=True)).start()
    threading.Thread(target=wait, daemon=True).start()
    try:
        yield process, lines
    finally:
        _kill(process)


def _kill(process):
    """Only once, as the number of a group that has ended may be given to another."""
    with suppress(KeyError, ProcessLookupError, PermissionError):
        _running.remove(process)
        os.killpg(process.pid, signal.SIGKILL)


def end_all():
    """Ends the batches of every thread. A signal to this process does not reach them."""
    for process in list(_running):
        _kill(process)


def _follow(process, lines, waiting, deadline, patience):
    log, hung_at, failed = [], monotonic() + patience, False

    def failure(reason):
        name = waiting.popleft() if waiting else EXIT
        return Outcome(name, FAILED, "\n".join([reason, *_shortened(log)]))

    while True:
        try:
            line = lines.get(timeout=max(min(hung_at, deadline) - monotonic(), 0))
        except Empty:
            if hung_at < deadline and not failed:
                yield failure(f"its process gave no answer in {patience:.0f} seconds")
            elif not waiting and not failed:
                yield Outcome(EXIT, LATE)
            return
        if line is None:
            if not failed and (waiting or process.returncode):
                yield failure(f"its process ended with status {process.returncode}")
            return
        printed, marked, message = line.partition(_MARK)
        log += [printed.rstrip()] if printed.strip() else []
        if marked:
            outcome, hung_at = Outcome(**json.loads(message)), monotonic() + patience
            if failed := outcome.status == FAILED:
                yield failure(outcome.value)
            else:
                waiting.popleft()
                yield outcome


def _shortened(lines):
    half = _KEPT_LINES // 2
    kept = lines if len(lines) <= _KEPT_LINES else [*lines[:half], "...", *lines[-half:]]
    return [line[:300] for line in kept]


def _serve(job, settings, *names):
    module, function = job.split(":")
    for name in names:
        try:
            value = getattr(import_module(module), function)(name, **json.loads(settings))
            outcome = Outcome(name, PASSED, value)
        except Skip as reason:
            outcome = Outcome(name, SKIPPED, str(reason))
        except Exception as error:
            traceback.print_exc(limit=-4)
            outcome = Outcome(name, FAILED, describe(error))
        print(_MARK + json.dumps(asdict(outcome)), flush=True)
        if outcome.status == FAILED:
            os._exit(1)  # A spoiled process can hang as it cleans up.


def describe(error):
    return f"{type(error).__name__}: {' '.join(str(error).split())[:300]}"


if __name__ == "__main__":
    # Jobs raise the `Skip` of the imported module, which is not this one.
    import_module(__spec__.name)._serve(*sys.argv[1:])
