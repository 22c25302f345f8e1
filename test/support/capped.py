"""Runs `fusec-opt` on bad text in a worker process, under caps on time and memory."""

import gc
import multiprocessing
import re
import resource
import signal
import tempfile
import traceback
from unittest import mock

from click.testing import CliRunner

import fusec
from fusec.cli import opt, optimizer, run

ACCEPTED = "accepted"
MALFORMED = "refused by the parser or verifier"
REFUSED = "refused by a later pass"
DAMAGED = "saved programs refused as damaged"
GOOD = (ACCEPTED, MALFORMED, REFUSED, DAMAGED)


def outcome(data, pipeline):
    """One of `GOOD`, or else what went wrong, in a line followed by the details."""
    if pipeline is None:
        return _outcome_of_saved(data)
    flags = ["-p", pipeline, "-t", "numba"]
    with mock.patch.object(optimizer, "run_passes", wraps=optimizer.run_passes) as passes:
        result = CliRunner().invoke(opt.main, flags, data, env={"FUSEC_DEBUG": "1"})
    if not isinstance(result.exception, SystemExit | None):
        return _described(result.exception)
    if result.exit_code == 0:
        try:
            compile(result.stdout, "emitted", "exec")
        except (SyntaxError, ValueError) as error:
            return _described(error)
        return ACCEPTED
    located = re.match(r"(?m)(.*\n)*?.*:\d+:\d+: error: ", result.stderr)
    if result.exit_code != 1 or not located or re.search(r"(?m)^error: ", result.stderr):
        return f"exit status {result.exit_code}, and an error with no place\n{result.stderr}"
    return REFUSED if passes.called else MALFORMED


def _outcome_of_saved(data):
    with tempfile.NamedTemporaryFile() as file:
        file.write(data)
        file.flush()
        try:
            fusec.load(file.name)
            return "fusec.load took a damaged file"
        except fusec.Error:
            result = CliRunner().invoke(run.main, [file.name], env={"FUSEC_DEBUG": "1"})
        except Exception as error:
            return _described(error)
    if not isinstance(result.exception, SystemExit | None):
        return _described(result.exception)
    if result.exit_code != 1 or "error: " not in result.stderr:
        return f"fusec-run's exit status is {result.exit_code}\n{result.stderr}"
    return DAMAGED


def _described(error):
    frame = traceback.extract_tb(error.__traceback__)[-1]
    details = "".join(traceback.format_exception(error, limit=-20))
    return f"{type(error).__name__} in {frame.name}, {frame.filename}:{frame.lineno}\n{details}"


class OutOfTime(BaseException):
    """Not an `Exception`, which the parser would report as a fault of the text."""


def _serve(connection, seconds, memory):
    def expire(number, frame):
        raise OutOfTime

    resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    signal.signal(signal.SIGPROF, expire)
    gc.set_threshold(100_000)
    while True:
        job = connection.recv()
        # CPU time, so that a busy machine fails nothing.
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            answer = outcome(*job)
        except OutOfTime as error:
            answer = _described(error)
        signal.setitimer(signal.ITIMER_PROF, 0)
        connection.send(answer)


class Worker:
    """Gives the `outcome` of each text. A process that dies or is stuck in C is replaced."""

    def __init__(self, seconds=20, memory=2**31):
        self._seconds, self._memory = seconds, memory

    def __enter__(self):
        context = multiprocessing.get_context("spawn")
        self._connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, self._seconds, self._memory))
        self._process.start()
        theirs.close()
        return self

    def __exit__(self, *exception):
        self._process.kill()
        self._process.join()
        self._connection.close()

    def outcome(self, data, pipeline):
        try:
            self._connection.send((data, pipeline))
            if self._connection.poll(5 * self._seconds + 30):
                return self._connection.recv()
            problem = "the worker hung"
        except (EOFError, OSError):
            self._process.join()
            problem = f"the worker died with status {self._process.exitcode}"
        self.__exit__()
        self.__enter__()
        return problem
