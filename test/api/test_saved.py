import copy
import io
import os
import pickle
import struct
import subprocess
import sys
import tracemalloc
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest
from click.testing import CliRunner
from support import corpus
from support.host_modules import finish, start_script
from support.nvvm_host import needs_cc, needs_extra

import fusec
from fusec.api import saved
from fusec.cli import opt, run
from fusec.primitives.cpu.machine import compiling_for, host, named
from fusec.runtime import machine_code
from fusec.runtime.builder import Builder
from fusec.runtime.cpu.compiler import compile_assembly

needs_x86 = pytest.mark.skipif(not host().is_x86, reason="builds for x86")
NO_PACKAGES = (
    "sys.modules.update(xdsl=None, numba=None, platformdirs=None, numba_cuda=None, click=None)"
)
NO_COMPILER = f"{NO_PACKAGES}; sys.modules['fusec.runtime.cpu.compiler'] = None"


def scaling(count=100):
    """A program with a weight and two kernels, and its argument and result."""
    x = np.arange(count, dtype=np.float32)
    text = f"""
    func.func @main(%x: T) -> T {{
      %w = tile.constant "0x{(x % 7).tobytes().hex()}" : T
      %sum = tile.add %x, %w : T
      %cut = tile.barrier %sum : T
      %out = tile.mul %cut, %w : T
      return %out : T
    }}"""
    return text.replace("T", f"tensor<{count}xf32>"), x, (x + x % 7) * (x % 7)


TEXT, X, WANTED = scaling()


def is_right(program):
    return np.array_equal(program(X), WANTED)


@pytest.fixture
def path(tmp_path):
    fusec.compile(TEXT, "cpu").save(path := tmp_path / "a model.fusec")
    return path


@pytest.fixture
def no_building(monkeypatch):
    """From when it is called, no kernel can be built or found in the cache."""

    def forbid():
        monkeypatch.setenv("FUSEC_CACHE_SIZE", "0")
        monkeypatch.setattr(Builder, "build", lambda *_: pytest.fail("a kernel was built"))

    return forbid


def run_script(folder, text):
    (folder := folder / "scripts").mkdir(exist_ok=True)
    return finish(start_script(folder, text, env=os.environ | {"FUSEC_CACHE_SIZE": "0"}))


def test_gpt2_runs_where_the_compiler_cannot_be_imported(tmp_path):
    fusec.compile(corpus.path_of("linalg/hf_gpt2"), "cpu").save(path := tmp_path / "gpt2.fusec")
    script = f"""
        {NO_COMPILER}
        import fusec
        from support import corpus
        corpus.check("linalg/hf_gpt2", program := fusec.load({str(path)!r}))
        print(program.device)
    """
    assert run_script(tmp_path, script) == "cpu\n"


@pytest.mark.parametrize("where", ["cpu", "cuda-sim", "reference"])
def test_a_loaded_program_is_the_one_that_was_saved(where, tmp_path):
    program = fusec.compile(TEXT, where)
    program.save(str(tmp_path / "p"))
    loaded = fusec.load(str(tmp_path / "p"), where)
    assert (loaded.device, loaded.source, loaded.stats) == (where, program.source, program.stats)
    assert is_right(loaded)
    with pytest.raises(fusec.Error, match=r"argument 'x'.*tensor<100xf32>"):
        loaded(X[1:])


def test_a_loaded_program_keeps_its_code_when_copied_pickled_or_saved(path, no_building):
    no_building()
    before, loaded = path.read_bytes(), fusec.load(path)
    loaded.save(path)
    assert path.read_bytes() == before
    path.unlink()
    pickle.loads(pickle.dumps(loaded)).save(path)
    assert path.read_bytes() == before
    assert all(map(is_right, [copy.deepcopy(loaded), pickle.loads(pickle.dumps(loaded)), loaded]))


def test_saving_over_a_loaded_file_leaves_its_program_whole(path):
    loaded = fusec.load(path)
    fusec.compile(scaling(80)[0], "cpu").save(path)
    assert is_right(loaded) and fusec.load(path)(X[:80]).shape == (80,)


def test_weights_are_neither_read_into_memory_nor_copied(tmp_path):
    text, x, wanted = scaling(1 << 21)
    program = fusec.compile(text, "cpu")
    program.save(path := tmp_path / "large")
    tracemalloc.start()
    try:
        program.save(path)
        (loaded := fusec.load(path)).warm_up()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < x.nbytes / 2 and path.stat().st_size < x.nbytes * 1.01
    assert all(weight.ctypes.data % 64 == 0 for weight in loaded._artifact.weights.values())
    np.testing.assert_array_equal(loaded(x), wanted)


def test_every_truncation_and_every_changed_byte_is_found(path):
    whole = path.read_bytes()
    flipped = (whole[:n] + bytes([whole[n] ^ 1]) + whole[n + 1 :] for n in range(len(whole)))
    for data in (*(whole[:n] for n in range(1, len(whole))), *flipped, whole + b"\n"):
        with pytest.raises(fusec.Error, match=r"^model.* is damaged"):
            saved.read(io.BytesIO(data), "model")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: TEXT.encode(), "is not a saved fusec program"),
        (lambda data: data[:900], r"is damaged: it has 900 bytes, but was saved with \d"),
        (lambda data: data[:8] + struct.pack("<Q", 2) + data[16:], "is in format 2, which needs"),
    ],
)
def test_a_bad_file_is_named(path, change, message):
    path.write_bytes(change(path.read_bytes()))
    with pytest.raises(fusec.Error, match=f"a model.fusec {message}"):
        fusec.load(path)


def test_bad_paths_and_arguments_are_errors_and_lose_nothing(path):
    before, program = path.read_bytes(), fusec.compile(TEXT, "cpu")
    failures = {
        "cannot read .*absent: No such file": lambda: fusec.load(path.parent / "absent"),
        "cannot read .*: Is a directory": lambda: fusec.load(path.parent),
        "expected the path of a file, not int": lambda: fusec.load(0),
        "saved for cpu, not for 'cuda'": lambda: fusec.load(path, "cuda"),
        "cannot write .*absent/p: No such file": lambda: program.save(path.parent / "absent/p"),
        "a saved program, not IR; open it with fusec.load": lambda: fusec.compile(path),
        "arch must be a name .* not 90": lambda: program.save(path, arch=90),
        "CPU architecture 'sm_90'": lambda: program.save(path, arch="sm_90"),
        "GPU architecture 'avx2'": lambda: fusec.compile(TEXT, "cuda-sim").save(path, arch="avx2"),
    }
    for message, fail in failures.items():
        with pytest.raises(fusec.Error, match=message):
            fail()
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


@needs_x86
def test_code_is_for_the_named_processor_and_not_for_this_one():
    kernel = machine_code.declared_kernels(fusec.compile(TEXT, arch="avx512").source)[0]
    registers = {}
    for arch in ("generic", "avx2", "avx512"):
        with compiling_for(named(arch)):
            assembly = compile_assembly(kernel)
        registers[arch] = max(name for name in ("%xmm", "%ymm", "%zmm") if name in assembly)
    assert registers == {"generic": "%xmm", "avx2": "%ymm", "avx512": "%zmm"}


@needs_x86
def test_the_best_code_that_can_run_is_taken(tmp_path, no_building, monkeypatch):
    fusec.compile(TEXT, "cpu").save(path := tmp_path / "p", arch=["avx2", "avx512", "generic"])
    no_building()
    program, taken = fusec.load(path), []
    device = SimpleNamespace(name="cpu", compile_kernels=taken.append)
    for arch in ("generic", "avx2", "avx512"):
        with monkeypatch.context() as patch:
            patch.setattr("fusec.primitives.cpu.machine.host", Mock(return_value=named(arch)))
            machine_code.install(device, program._artifact.code)
        assert taken[-1] == next(c.kernels for c in program._artifact.code if c.arch == arch)
    assert is_right(program)


@pytest.mark.parametrize("change", [{"features": ["amx-future"]}, {"system": "plan9 mips"}])
def test_other_hardware_recompiles_with_no_more_than_llvmlite(path, change):
    artifact = fusec.load(path)._artifact
    (code,) = artifact.code
    foreign = replace(code, kernels=dict.fromkeys(code.kernels, b"not for this machine"), **change)
    fusec.Program(replace(artifact, code=(foreign,))).save(path)
    assert is_right(fusec.load(path))
    script = f"""
        {NO_PACKAGES}
        import fusec
        fusec.load({str(path)!r}).warm_up()
        print("fusec.runtime.cpu.compiler" in sys.modules)
    """
    assert run_script(path.parent, script).strip() == "True"


@pytest.mark.parametrize(
    ("gpu", "taken"),
    [
        *[("sm_80", "sm_80"), ("sm_86", "sm_86"), ("sm_89", "sm_86"), ("sm_103", "sm_100")],
        *[("sm_87", None), ("sm_90", None), ("sm_120", None)],
    ],
)
def test_a_cubin_serves_its_major_version(gpu, taken):
    codes = [machine_code.MachineCode(a, "", [], {"a": a}) for a in ("sm_86", "sm_100", "sm_80")]
    calls = []
    device = SimpleNamespace(name="cuda", backend=SimpleNamespace(arch=gpu))
    device.compile_kernels = lambda saved=None: calls.append(saved and saved["a"])
    machine_code.install(device, codes)
    assert calls == [taken]


@needs_extra
def test_a_machine_with_no_gpu_builds_for_one(tmp_path):
    program = fusec.compile(TEXT, "cuda", arch="sm_90")
    program.save(path := tmp_path / "p", arch=["sm_80", "sm_90"])
    loaded = fusec.load(path)
    assert loaded.device == "cuda" and is_right(fusec.load(path, "cuda-sim"))
    first, second = loaded._artifact.code
    assert (first.arch, second.arch) == ("sm_80", "sm_90") and first.kernels != second.kernels
    assert all(b"\0\x7fELF" in image for image in second.kernels.values())


@needs_extra
@needs_cc
@pytest.mark.skipif(sys.platform != "linux", reason="the fake driver is an ELF library")
def test_on_a_fake_gpu_with_and_without_the_toolchain(tmp_path):
    fusec.compile(TEXT, "cuda-sim", arch="sm_90").save(tmp_path / "fitting")
    fusec.compile(TEXT, "cuda", arch="sm_80").save(tmp_path / "older")
    script = f"""
        {NO_COMPILER}
        sys.modules["llvmlite"] = None
        import os, fusec, numpy
        from support.fake_driver import FakeDriver

        os.chdir({str(tmp_path)!r})
        driver, x = FakeDriver(os.getcwd(), capability=(9, 0)), numpy.arange(100, dtype="f4")
        fitting, older = fusec.load("fitting"), fusec.load("older")
        print(fitting.device, driver.is_initialised, fitting(x)[8])
        try:
            older(x)
        except fusec.Error as error:
            print(error)
        for name in ("numba", "numba_cuda", "llvmlite"):
            del sys.modules[name]
        print(older(x)[8], driver.faults)
    """
    ran, refused, rebuilt = run_script(tmp_path, script).splitlines()
    assert (ran, rebuilt) == (f"cuda False {WANTED[8]}", f"{WANTED[8]} []")
    assert "for sm_80 cannot run here: this GPU is sm_90; and it cannot be compiled" in refused
    assert "needs numba-cuda" in refused


def test_saved_code_does_not_stand_in_for_code_built_here(path):
    loaded, fresh = fusec.load(path), fusec.compile(TEXT, "cpu")
    assert is_right(loaded) and is_right(fresh)
    first, second = (set(each._runner.device._compiled.values()) for each in (loaded, fresh))
    assert len(first) == 2 and not first & second


def test_the_commands_write_and_run_one(tmp_path):
    np.save(inputs := tmp_path / "x.npy", X)
    flags = ["-p", "fusec-pipeline{device=cpu}", "-t", "program{arch=generic}"]
    piped = CliRunner().invoke(opt.main, flags, input=TEXT).stdout_bytes
    CliRunner().invoke(opt.main, [*flags, "-o", str(path := tmp_path / "p")], input=TEXT)
    assert path.read_bytes() == piped and is_right(fusec.load(path))
    for source in (["-"], [str(path), "--profile"]):
        flags = [*source, "-i", str(inputs), "-o", str(output := tmp_path / "out.npz")]
        assert CliRunner().invoke(run.main, flags, input=piped).exit_code == 0
        np.testing.assert_array_equal(np.load(output)["out0"], WANTED)
        output.unlink()


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (["--check"], 2, "--check needs IR, and"),
        (["--entry", "other"], 2, "holds only the function @main"),
        (["-d", "cuda-sim"], 1, "saved for cpu, not for 'cuda-sim'"),
    ],
)
def test_flags_that_a_saved_program_cannot_obey(path, flags, status, message):
    result = CliRunner().invoke(run.main, [str(path), *flags])
    assert result.exit_code == status and message in result.output


def test_the_command_needs_no_compiler_and_reports_damage(path):
    blocked = f"import sys; {NO_COMPILER.replace(', click=None', '')}; from fusec.cli import run"
    command = [sys.executable, "-c", f"{blocked}; run.main()", path]
    assert subprocess.check_output(command, text=True).startswith("out0: tensor<100xf32>")
    os.truncate(path, 2000)
    result = CliRunner().invoke(run.main, [str(path)])
    assert result.exit_code == 1 and "is damaged: it has 2,000 bytes" in result.output
