"""Plants faults in a copy of the tree, one at a time, and checks that the tests catch each.

    python tools/fuzz faults                 # all of them
    python tools/fuzz faults barrier sort    # those with one of these words in their name

The faults are in planted.py.
"""

import argparse
import compileall
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from fuzz.planted import FAULTS

ROOT = Path(__file__).parents[2]
HANG = 300
"""Seconds, after which a test has failed."""


def first_failure(tree, *tests):
    """The first test that fails, or that never ends."""
    # With -B, no bytecode of a fault outlives it.
    command = [sys.executable, "-B", "-m", "pytest", "-xv", "--tb=no", *tests]
    command += ["-o", f"faulthandler_timeout={HANG}", "-o", "faulthandler_exit_on_timeout=true"]
    environment = os.environ | {"PYTHONPATH": str(tree), "PYTHONDONTWRITEBYTECODE": "1"}
    run = subprocess.run(command, cwd=tree, env=environment, capture_output=True, text=True)
    started = re.findall(
        r"^(test/\S+::.+?)(?: PASSED| FAILED| ERROR| SKIPPED| $)", run.stdout, re.M
    )
    if run.returncode and not started:
        sys.exit(f"pytest ran none of {' '.join(tests)}:\n{run.stdout}{run.stderr}")
    return started[-1] if run.returncode else None


@contextmanager
def planted(fault, tree):
    path = tree / fault.path
    # The file itself comes back, so that its bytecode is still good.
    kept = path.rename(path.with_suffix(".kept"))
    path.write_text(kept.read_text().replace(fault.right, fault.wrong))
    yield
    kept.replace(path)


def is_stale(fault):
    path = ROOT / fault.path
    return not path.exists() or path.read_text().count(fault.right) != 1


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("words", nargs="*", default=[""])
    words = parser.parse_args().words
    chosen = [fault for fault in FAULTS if any(word in fault.name for word in words)]
    if stale := [fault.name for fault in chosen if is_stale(fault)]:
        sys.exit(f"the code has changed; update these in planted.py: {'; '.join(stale)}")
    catchers = []
    with tempfile.TemporaryDirectory() as folder:
        tree, unwanted = Path(folder), shutil.ignore_patterns(".*", "build")
        shutil.copytree(ROOT, tree, symlinks=True, ignore=unwanted, dirs_exist_ok=True)
        for name in ("fusec", "dialects", "passes", "test/support"):
            compileall.compile_dir(tree / name, quiet=1)
        for fault in chosen:
            with planted(fault, tree):
                test = first_failure(tree, fault.tests)
            catchers += [test] if test else []
            print(f"{fault.name}: {test or 'MISSED'}", flush=True)
        if catchers and (test := first_failure(tree, *dict.fromkeys(catchers))):
            sys.exit(f"{test} fails with no fault planted")
    print(f"{len(catchers)} of {len(chosen)} faults are caught")
    return len(catchers) < len(chosen)
