"""Installs fusec as a user would, from a wheel and from a git URL, and tries it.

Each goes in a new environment outside the checkout, with no extras. Both hold the last commit.
"""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "test" / "corpus" / "linalg" / "softmax.mlir"

TRIALS = [
    (["fusec-run", "--device", "cpu", "--check"], 0, "matches the reference"),
    (["fusec-run", "--device", "cuda-sim", "--check"], 0, "matches the reference"),
    (["xdsl-opt", "--frontend", "fusec", "-p", "fusec-pipeline"], 0, "kernel.func"),
    (["fusec-opt", "-t", "html"], 0, "</html>"),
    (["fusec-opt", "-t", "ptx"], 1, "fusec[cuda]"),
    (["fusec-run", "--device", "cuda"], 1, "cuda-sim"),
]
"""A command, its exit status, and something that it prints."""


def call(*command: object) -> str:
    return subprocess.check_output(list(map(str, command)), text=True)


def shipped(clone: Path) -> list[Path]:
    """Each file of the package, as it is named once installed."""
    tracked = call("git", "-C", clone, "ls-files", "fusec", "dialects", "passes").splitlines()
    files = [name for name in tracked if (clone / name).is_file()]
    return [Path("fusec", name.removeprefix("fusec/")) for name in files]


def faults(requirement: str, home: Path, files: list[Path]) -> list[str]:
    venv.create(home, with_pip=True)
    call(home / "bin" / "pip", "install", "--quiet", "--no-compile", requirement)
    (site,) = home.glob("lib/python*/site-packages")
    found = [f"{name} is not installed" for name in files if not (site / name).is_file()]
    environment = {"PATH": os.defpath, "HOME": str(home)}
    for (tool, *flags), status, expected in TRIALS:
        command = [str(home / "bin" / tool), str(EXAMPLE), *flags]
        done = subprocess.run(command, cwd=home, env=environment, capture_output=True, text=True)
        printed = done.stdout + done.stderr
        passed = done.returncode == status and expected in printed and "Traceback" not in printed
        print("ok    " if passed else "FAILED", tool, *flags, flush=True)
        if not passed:
            found.append(f"{' '.join(command)} gave status {done.returncode}:\n{printed[-2000:]}")
        elif status:
            print("      ", done.stderr.strip())
    return found


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # A build in the checkout itself would leave files there, and pick up stale ones.
        call("git", "clone", "--quiet", ROOT, clone := folder / "clone")
        call(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, clone)
        (wheel,) = folder.glob("*.whl")
        problems = []
        for way, requirement in (("wheel", str(wheel)), ("git", f"git+{ROOT.as_uri()}")):
            print(f"== {requirement}", flush=True)
            problems += faults(requirement, folder / way, shipped(clone))
    sys.exit("\n".join(problems) or None)
