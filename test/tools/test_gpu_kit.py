"""A small kit is built, and runs on the fake driver where the compiler cannot be imported."""

import os
import shutil
import subprocess
import sys
import textwrap
from time import monotonic

import numpy as np
import pytest
from bench.racing import batches, gpu
from bench.racing.workloads import ON_GPU, committed_export
from kit import answers, build, cases
from support import cuda_templates
from support.nvvm_host import needs_cc, needs_extra

from fusec.dtypes import DTYPES
from fusec.templates.matmul.gpu import TensorMatmul

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the kit is for Linux")
CASES = "corpus/linalg/softmax template/flat/f32 template/flat/bf16 template/row/i1"
CASES += " ops/exact/i1 large/flat/f32 race/softmax_1024"


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit") / "a kit"
    result = python(
        build.ROOT / "tools/kit", "build", folder, *CASES.split(), "--no-wheel", "--jobs=1"
    )
    assert result.returncode == 0, result.stderr
    for absent in ("xdsl", "numba", "llvmlite", "click", "pytest", "torch", "jax", "cupy"):
        (folder / "lib" / f"{absent}.py").write_text(f"raise ImportError('no {absent}')")
    return folder


def rehearse(kit, folder, *flags, sanitizer="exit 1"):
    """`sanitizer` is the shell script that stands in for NVIDIA's tool."""
    (tool := folder / "compute-sanitizer").write_text(f"#!/bin/sh\n{sanitizer}\n")
    tool.chmod(0o755)
    (folder / "fusec.py").write_text("raise ImportError('another fusec, in the current folder')")
    environment = os.environ | {"PATH": f"{folder}:{os.environ['PATH']}"}
    result = python(kit / "run.py", "--fake-driver", *flags, cwd=folder, env=environment)
    return result.returncode, (folder / "report.md").read_text()


@needs_extra
@needs_cc
def test_the_kit_runs_to_its_end(built, tmp_path):
    status, report = rehearse(built, tmp_path, sanitizer="echo Device not supported; exit 1")
    assert status == 0 and report.startswith("# fusec's GPU kit: PASSED"), report
    assert "| corpus | 1 | 0 | 0 | 0 | 0 |\n| template | 3 | 0 | 0 | 0 | 0 |\n| ops | 1 |" in report
    assert "too large to simulate: large/flat/f32" in report
    assert "torch cannot be imported: no torch" in report
    assert "compute-sanitizer does not work here" in report and "Device not supported" in report


@needs_extra
@needs_cc
def test_faults_are_reported_and_cost_only_their_own_cases(built, tmp_path):
    kit = shutil.copytree(built, tmp_path / "kit")
    os.truncate(kit / "cases/template/flat/bf16.fusec", 1000)
    (wanted,) = answers.stored(path := kit / "cases/template/row/i1.npz", "out")
    wanted[-1, -1] ^= True
    answers.store(path, {"out0": wanted})
    hazard = 'tool=$6; shift 6; "$@"; [ $tool != racecheck ] || { echo 1 hazard; exit 86; }'
    status, report = rehearse(kit, tmp_path, "template/*", "ops/*", sanitizer=hazard)
    assert status == 1 and report.startswith("# fusec's GPU kit: FAILED")
    assert "| template | 1 | 2 | 0 | 0 | 0 |\n| ops | 1 | 0 |" in report
    assert "bf16.fusec is damaged" in report and "Mismatched elements: 1 /" in report
    assert "| compute-sanitizer memcheck | 1 | 1 |" in report and "1 hazard" in report


def test_a_template_with_no_case_stops_the_build(tmp_path, monkeypatch):
    monkeypatch.setattr(
        cuda_templates, "CASES", [c for c in cuda_templates.CASES if c.template != "scan"]
    )
    monkeypatch.setattr(sys, "argv", ["kit build", str(tmp_path / "kit")])
    with pytest.raises(SystemExit, match="has no case for scan"):
        build.main()


def test_a_new_template_or_tile_is_missed(monkeypatch):
    new = type("New", (TensorMatmul,), {"names": ("new",), "grids": {}})
    monkeypatch.setattr(cases, "TEMPLATES", (*cases.TEMPLATES, new))
    monkeypatch.setitem(TensorMatmul.grids, (256, 64), (32, 4))
    assert cases.templates_without_a_case() == {"new", "mma with tiles of 256 by 64"}


def test_a_folder_that_is_no_kit_is_left_alone(tmp_path, monkeypatch, capsys):
    (tmp_path / "mine.txt").write_text("mine")
    monkeypatch.setattr(sys, "argv", ["kit build", str(tmp_path)])
    with pytest.raises(SystemExit):
        build.main()
    assert "neither empty nor an earlier kit" in capsys.readouterr().err


def test_every_template_type_and_workload_is_in_the_kit():
    assert not cases.templates_without_a_case()
    wanted = {f"template/{case.template}/{t}" for case in cuda_templates.CASES for t in DTYPES}
    assert cases.BUILDERS.keys() >= wanted
    at_full_size = {name.split("/")[1] for name in cases.BUILDERS if name.startswith("large/")}
    assert at_full_size >= {case.template for case in cuda_templates.CASES}
    assert [name for name in ON_GPU if not committed_export(name).exists()] == []


def test_a_digest_shows_a_part_that_was_never_written():
    result = np.random.default_rng(0).uniform(1, 2, 1 << 22).astype(np.float32)
    (faulty := result.copy())[12345:12349] = 0
    assert answers.digest(result).size < 5000
    with pytest.raises(AssertionError):
        cuda_templates.assert_close(answers.digest(faulty), answers.digest(result))


@pytest.mark.parametrize("dtype", ["f16", "bf16", "f32", "f64"])
def test_distances_in_ulp(dtype):
    type_ = DTYPES[dtype].numpy
    a = np.array([1, 0.0, np.nan, np.inf, 1], type_)
    b = np.array([1, -0.0, -np.nan, np.inf, np.nan], type_)
    b[:1].view(f"u{type_.itemsize}")[0] += 3
    *near, far = answers.ulps_apart(a, b).tolist()
    assert near == [3, 1, 0, 0] and far > 1000


@pytest.fixture
def jobs(tmp_path, monkeypatch):
    text = """
        import atexit, os, time
        from bench.racing.batches import Skip

        def job(name):
            print("about to", name, end="")
            actions = {"crash": os.abort, "raise": lambda: 1 / 0, "hang": lambda: time.sleep(600)}
            actions["linger"] = lambda: atexit.register(os._exit, 3)
            if name == "skip":
                raise Skip("not here")
            actions.get(name, int)()
            return os.getpid()

        def heat(name, clock, contenders):
            assert name != "broken"
            times = {"fusec": 1e-5, "eager": 3e-5, "torch.compile": 2e-5}
            kernels = {"row_0": {"launches": 2, "seconds": 1e-5, "bytes": 2**20 * 15}}
            machine = {"processor": "a GPU", "bandwidth": 2**20 * 2e6}
            times = {who: times[who] for who in contenders}
            return {clock: times, "kernels": kernels, "machine": machine}
    """
    (tmp_path / "some_jobs.py").write_text(textwrap.dedent(text))
    monkeypatch.syspath_prepend(tmp_path)


def test_a_batch_outlives_its_processes(jobs):
    names = ["first", "skip", "second", "crash", "raise", "third", "linger"]
    found = {each.name: each for each in batches.run("some_jobs:job", names, {})}
    assert list(found) == [*names, batches.EXIT]
    assert [n for n in found if found[n].status == batches.FAILED] == [
        "crash",
        "raise",
        batches.EXIT,
    ]
    assert found["first"].value == found["second"].value != found["third"].value
    assert (found["skip"].status, found["skip"].value) == (batches.SKIPPED, "not here")
    assert "status -6" in found["crash"].value and "about to crash" in found["crash"].value
    assert found["raise"].value.startswith("ZeroDivisionError")


def test_a_batch_gives_up_on_a_hang_and_at_its_deadline(jobs):
    (hung,) = batches.run("some_jobs:job", ["hang"], {}, patience=0.5)
    assert hung.status == batches.FAILED and "gave no answer" in hung.value
    late = batches.run("some_jobs:job", ["hang", "next"], {}, monotonic() + 0.5)
    assert [each.status for each in late] == [batches.LATE] * 2


def test_the_race_gathers_its_passes_into_tables(jobs):
    race = gpu.Race("some_jobs:heat", ["broken", "softmax"], {})
    assert len(list(race.run())) == 6 and race.failed and not race.is_cut_short
    rows = [line.split() for line in race.lines() if line.startswith("softmax")]
    assert rows[:2] == [["softmax", "10.0", "30.0", "20.0", "2.00"]] * 2
    assert rows[2:] == [["softmax", "row_0", "2", "10.0", "15.00", "75%"]]


def test_a_profile_is_paired_with_the_launches():
    launches = [("row_0", 100), ("flat_1", 7), ("row_0", 100)]
    call = [("fusec_row_5", 2.0), ("fusec_copy", 9.0), ("fusec_flat_1", 1.0), ("fusec_row_5", 2.0)]
    assert gpu.by_kernel(launches, call * 3, 3) == {
        "row_0": {"launches": 2, "seconds": 2.0, "bytes": 100},
        "flat_1": {"launches": 1, "seconds": 1.0, "bytes": 7},
    }
    assert gpu.by_kernel(launches, (call * 3)[1:], 3) == {}
