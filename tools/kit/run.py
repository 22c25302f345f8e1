"""Checks and races fusec on this machine's GPU, and writes one report as it goes.

The exit status is 0 only if everything that can run here ran, in time, and was right.
"""

import argparse
import ast
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from itertools import chain
from pathlib import Path
from time import monotonic

from bench.racing import batches, gpu

from fusec.environment import host_cores
from kit.jobs import manifest
from kit.report import Report

_SECTIONS = ("corpus", "template", "ops", "large", "library")
_BATCH = 24
"""Cases a process. Starting one, with its CUDA context, takes about as long as checking them."""
_MOST_PROCESSES = 8
_SANITIZERS = ("memcheck", "racecheck", "synccheck")
_SANITIZED = ("template/*/f32", "template/*/bf16", "corpus/linalg/*gpt2_block")
_CHECKING_PART = 0.3
"""Of the time. The checks should need far less, and the race gets what they leave."""


def parse_options():
    parser = argparse.ArgumentParser(prog="run.py", description=__doc__)
    add = parser.add_argument
    add("patterns", nargs="*", default=["*"], help="only these, such as 'race/*' or 'beside/*'")
    add("--report", type=Path, default=Path("report.md"), help="default: %(default)s")
    add("--minutes", type=float, default=7.5, help="when to stop (default: %(default)s)")
    add("--jobs", type=int, default=min(host_cores(), _MOST_PROCESSES), help="batches at a time")
    add("--fake-driver", dest="fake", action="store_true", help="rehearse with no GPU; needs cc")
    options = parser.parse_intermixed_args()
    for pattern in options.patterns:
        if not _matching([*manifest()["cases"], *_neighbour_checks()], [pattern]):
            parser.error(f"nothing in this kit matches {pattern!r}")
    if not options.report.resolve().parent.is_dir() or options.report.is_dir():
        parser.error(f"cannot write the report to {options.report}")
    return options


def _matching(names, patterns):
    return [name for name in names if any(fnmatchcase(name, each) for each in patterns)]


def _neighbour_checks():
    """The public functions of each with_*.py, which cannot be imported without its library."""
    for path in sorted(Path(__file__).parent.glob("with_*.py")):
        for node in ast.parse(path.read_text()).body:
            if isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
                yield f"beside/{path.stem.removeprefix('with_')}/{node.name}"


class Run:
    def __init__(self, options):
        self.options, self.settings = options, {"fake": options.fake}
        self.report = Report(options.report, options.fake)
        self.names = _matching([*manifest()["cases"], *_neighbour_checks()], options.patterns)
        self.deadline = monotonic() + 60 * options.minutes

    def finds_gpu(self):
        self.report.expect("the GPU", ["opens"])
        for outcome in batches.run("kit.jobs:machine", ["opens"], self.settings, self.deadline):
            self.report.machine |= outcome.value if outcome.status == batches.PASSED else {}
            self.report.add("the GPU", outcome)
        if not self.options.fake and (smi := shutil.which("nvidia-smi")):
            query = [smi, "--query-gpu=name,driver_version", "--format=csv,noheader"]
            self.report.machine["nvidia-smi"] = _printed(query)
        return "GPU" in self.report.machine

    def check(self):
        """Nothing is timed yet, so the batches share the GPU."""
        work = []
        for section in _SECTIONS:
            self.report.expect(section, names := _matching(self.names, [f"{section}/*"]))
            for start in range(0, len(names), _BATCH):
                work.append((section, "kit.jobs:check", names[start : start + _BATCH], ()))
        self.report.expect("beside other libraries", _matching(self.names, ["beside/*"]))
        for library in ("torch", "jax", "cupy"):
            names = _matching(self.names, [f"beside/{library}/*"])
            work.append(("beside other libraries", "kit.jobs:neighbour", names, ()))
        for case, dtypes in manifest()["not offered"].items():
            self.report.notes.append(f"{case} does not compile for {', '.join(dtypes)}")
        has_race = _matching(self.names, ["race/*"]) and not self.options.fake
        until = monotonic() + (self.deadline - monotonic()) * (_CHECKING_PART if has_race else 1)

        def run_batch(section, job, names, wrapper):
            for outcome in batches.run(job, names, self.settings, until, wrapper=wrapper):
                self.report.add(section, outcome)

        with ThreadPoolExecutor(self.options.jobs) as threads:
            for future in [
                threads.submit(run_batch, *each) for each in chain(work, self._sanitizing())
            ]:
                future.result()

    def _sanitizing(self):
        if not (names := _matching(self.names, _SANITIZED)):
            return
        places = os.pathsep.join([os.environ.get("PATH", ""), "/usr/local/cuda/bin"])
        if not (sanitizer := shutil.which("compute-sanitizer", path=places)):
            self.report.notes.append("compute-sanitizer is not installed")
            return
        wrapper = [sanitizer, "--error-exitcode", "86", "--report-api-errors", "no", "--tool"]
        trial = batches.run(
            "kit.jobs:machine", ["opens"], self.settings, self.deadline, 30, [*wrapper, "memcheck"]
        )
        # Loading a program launches nothing, so a failure here is the tool's own.
        if failure := next((each for each in [*trial] if each.status != batches.PASSED), None):
            why = " ".join(str(failure.value).split())[:600]
            self.report.notes.append(f"compute-sanitizer does not work here: {why}")
            return
        for tool in _SANITIZERS:
            self.report.expect(section := f"compute-sanitizer {tool}", names)
            yield section, "kit.jobs:check", names, [*wrapper, tool]

    def race(self):
        if names := [name.removeprefix("race/") for name in _matching(self.names, ["race/*"])]:
            timing = {"rounds": 5, "seconds": 0.001 if self.options.fake else 0.05}
            self.report.race = gpu.Race("kit.jobs:heat", names, self.settings | timing)
            for _ in self.report.race.run(self.deadline):
                self.report.write()


def _printed(command):
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=20).stdout.strip()
    except subprocess.TimeoutExpired:
        return "it gave no answer"


def _interrupt(number, frame):
    batches.end_all()
    os._exit(128 + number)  # The report is whole already.


def main():
    options = parse_options()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _interrupt)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        # Every peer starts cold, nothing is left behind, and JAX leaves the others some memory.
        os.environ.update(
            TMPDIR=scratch,
            FUSEC_CACHE_SIZE="0",
            TORCHINDUCTOR_CACHE_DIR=f"{scratch}/inductor",
            TRITON_CACHE_DIR=f"{scratch}/triton",
            XLA_PYTHON_CLIENT_PREALLOCATE="false",
        )
        run = Run(options)
        if run.finds_gpu():
            run.check()
            run.race()
    run.report.finish()
    print(*run.report.summary(), sep="\n")
    print(f"\n{run.report.verdict}. {options.report} has the whole report.", file=sys.stderr)
    return run.report.verdict != "PASSED"
