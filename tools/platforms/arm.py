"""Runs tests for 64-bit Arm, emulated by QEMU. It needs Debian with `qemu-user`.

    python tools/platforms arm                            # a slice of the CPU's tests
    python tools/platforms arm test/templates -k softmax  # the arguments go to pytest

The first run unpacks Debian's Python for Arm and the wheels that fusec needs into build/arm.
QEMU shows faults of linking, calling and code generation. It does not show Arm's weaker ordering
of memory, nor any speed.
"""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SLICE = [
    "test/runtime/cpu/test_backend.py",
    "test/runtime/cpu/test_pool.py::test_each_task_runs_once",
    "test/runtime/cpu/test_pool.py::test_workers_wake_and_have_their_own_workspaces",
    "test/runtime/cpu/test_interrupts.py::test_ctrl_c_stops_a_launch_and_the_next_one_runs",
    "test/runtime/cpu/test_host_loops.py::test_threads_share_a_loop",
    *(
        f"test/primitives/cpu/test_scalar_ops.py::test_{name}"
        for name in (
            *(f"ops_and_comparisons[{dtype}-8]" for dtype in ("f32", "i32")),
            *(f"casts[{dtype}-16]" for dtype in ("f16", "bf16", "f32", "f64")),
            *("reduce_combines_halves[f32]", "nothing_is_contracted", "extrema_with_a_constant"),
        )
    ),
    "test/primitives/cpu/test_memory.py::test_masked_lanes_touch_nothing[False-f32-32]",
    "test/primitives/cpu/test_memory.py::test_streaming_stores_at_every_alignment",
    "test/primitives/cpu/test_memory.py::test_transpose[f32]",
    *(
        f"test/execute/test_corpus.py::test_matches_the_framework[cpu-linalg/{name}]"
        for name in ("softmax", "bias_gelu_erf", "masked_attention")
    ),
]


def call(*command):
    subprocess.run(command, check=True)


def unpack_python(root):
    """apt keeps its state in a scratch folder, so the machine's own packages stay as they are."""
    with tempfile.TemporaryDirectory() as state:
        Path(state, "status").touch()
        for name in ("lists", "archives"):
            Path(state, name, "partial").mkdir(parents=True)
        apt = ["apt-get", "-qq", "-oAPT::Architecture=arm64", "-oAPT::Architectures=arm64"]
        apt += [f"-oDir::{name}={state}" for name in ("State", "Cache")]
        apt += [f"-oDir::State::status={state}/status"]
        call(*apt, "update")
        call(*apt, "install", "--download-only", "--no-install-recommends", "python3", "libstdc++6")
        for package in Path(state).glob("archives/*.deb"):
            call("dpkg", "--extract", package, root)
    # Emulated, this would take ten times as long.
    compileall.compile_dir(root / "usr/lib", quiet=2)


def unpack_wheels(root):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    version = (root / "usr/bin/python3").resolve().name.removeprefix("python")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", root / "wheels"]
    pip += [f"--platform=manylinux_2_{minor}_aarch64" for minor in (17, 27, 28)]
    pip += ["--platform=manylinux2014_aarch64", "--only-binary=:all:", "--python-version", version]
    call(*pip, *project["dependencies"], "pytest", "hypothesis", "scipy")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--folder", type=Path, default=ROOT / "build/arm")
    parser.add_argument("--cpu", default="neoverse-n1", help="QEMU's name for the processor")
    options, tests = parser.parse_known_args()
    root = options.folder.resolve()
    python = root / "python"
    if not python.exists():
        root.mkdir(parents=True, exist_ok=True)
        unpack_python(root)
        unpack_wheels(root)
        # With this as `sys.executable`, the processes that a test starts are emulated too.
        python.write_text('#!/bin/sh\nexec qemu-aarch64 -0 "$0" "${0%/*}/usr/bin/python3" "$@"\n')
        python.chmod(0o755)
    environment = os.environ | {
        "QEMU_LD_PREFIX": str(root),
        "QEMU_CPU": options.cpu,
        "PYTHONHOME": str(root / "usr"),
        "PYTHONPATH": f"{ROOT}:{root / 'wheels'}",
    }
    return subprocess.call([python, "-m", "pytest", *(tests or SLICE)], cwd=ROOT, env=environment)
