"""fusec-run's files, its check and its errors. Its printed values are tested in run.mlir."""

import pickle
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
import safetensors.numpy
from click.testing import CliRunner
from support.host_modules import finish, start_script

import fusec
from fusec.cli.check import compare, default_tolerances
from fusec.cli.run import main

PAIR = Path(__file__).parent / "Inputs" / "pair.mlir"
X = np.arange(6, dtype=np.float32).reshape(2, 3)
Y = np.ones((2, 3), np.float32)


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(arguments, text=None):
    arguments = ["--device", "reference", *arguments.split()]
    return CliRunner().invoke(main, arguments, text or PAIR.read_text(), catch_exceptions=False)


def identity(type_):
    return f"func.func @main(%x: {type_}) -> {type_} {{ return %x : {type_} }}"


@pytest.mark.parametrize("files", ["in.npz", "x.npy -i y.npy", "in.safetensors", "x.npy -i y.npz"])
def test_inputs(files):
    np.savez("in.npz", arg1=Y, arg0=np.asfortranarray(X), ignored=np.array([None]))
    np.savez_compressed("y.npz", arg1=Y)
    np.save("x.npy", X)
    np.save("y.npy", Y.astype(np.int8))
    safetensors.numpy.save_file({"arg1": Y.astype("u1"), "arg0": X}, "in.safetensors")
    result = run(f"--inputs {files} -o out")
    assert (result.exit_code, result.output) == (0, "")
    with np.load("out") as saved:
        assert list(saved) == ["out0"] and np.array_equal(saved["out0"], (X + Y) ** 2 - X)


def test_bf16_is_read_in_any_form_and_saved_as_f32():
    bits = (X.view(np.uint32) >> 16).astype(np.uint16)
    np.save("opaque.npy", bits.view("V2"))
    np.save("wide.npy", X)
    safetensors.numpy.save_file({"arg0": X.astype(ml_dtypes.bfloat16)}, "native")
    for file in ("opaque.npy", "wide.npy", "native"):
        assert run(f"-i {file} -o out.npz", identity("tensor<2x3xbf16>")).exit_code == 0
        with np.load("out.npz") as saved:
            assert saved["out0"].dtype == np.float32 and np.array_equal(saved["out0"], X)


def test_bf16_is_read_by_a_process_that_has_not_met_it(tmp_path):
    safetensors.numpy.save_file({"arg0": X.astype(ml_dtypes.bfloat16)}, "narrow")
    Path("f32.mlir").write_text(identity("tensor<2x3xf32>"))
    script = """
        from fusec.cli.run import main
        main("f32.mlir -d reference -i narrow -o out.npz".split())
    """
    finish(start_script(tmp_path, script))
    with np.load("out.npz") as saved:
        assert np.array_equal(saved["out0"], X)


class Witness:
    def __reduce__(self):
        return Path("unpickled").touch, ()


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("objects.npy", "holds Python objects, which fusec never unpickles"),
        ("objects.npz", "holds Python objects, which fusec never unpickles"),
        ("pickle", "pickle is not an .npz, .npy or safetensors file"),
        ("short.npz", "cannot read short.npz"),
        ("short.safetensors", "cannot read short.safetensors"),
        ("f8.safetensors", "cannot read f8.safetensors"),
        ("one.npz", "the inputs have no 'arg1', which must be tensor<2x3xf32>"),
        ("turned.npz", "argument 'y' must be tensor<2x3xf32>, but it has shape (3, 2)"),
        ("absent.npz", "absent.npz: No such file or directory"),
    ],
)
def test_bad_inputs_leave_the_output_as_it_was(file, message):
    np.save("objects.npy", np.array([Witness()]))
    np.savez("objects.npz", arg0=np.array([Witness()]))
    Path("pickle").write_bytes(pickle.dumps(Witness()))
    np.savez("one.npz", arg0=X)
    np.savez("turned.npz", arg0=X, arg1=X.T)
    Path("short.npz").write_bytes(Path("turned.npz").read_bytes()[:-30])
    Path("short.safetensors").write_bytes(safetensors.numpy.save({"arg0": X})[:-1])
    safetensors.numpy.save_file({"arg0": X.astype(ml_dtypes.float8_e5m2)}, "f8.safetensors")
    Path("out.npz").write_text("precious")
    result = run(f"--inputs {file} -o out.npz")
    assert (
        result.exit_code == 1 and result.stderr.startswith("error: ") and message in result.stderr
    )
    assert Path("out.npz").read_text() == "precious" and not Path("unpickled").exists()


def test_seeded_inputs_follow_the_seed_and_the_sizes():
    def printed(flags):
        return run(flags, identity("tensor<?x2xf32>")).output

    assert printed("") == printed("--seed 0") != printed("--seed 1")
    assert printed("").startswith("out0: tensor<8x2xf32>\n")
    assert printed("--size 3 --size arg0=0x2").startswith("out0: tensor<0x2xf32>\n")
    assert "..." in printed("--size 501")
    assert "must be tensor<?x2xf32>, but it has shape (4, 4)" in printed("--size x=4x4")
    assert "--size names 'z', which is not an argument" in printed("--size z=4")
    assert "the program needs 7276.0 TiB of memory" in printed(f"--size {10**15}")


def below(limit):
    return f"""func.func @main(%x: tensor<99xi32>) -> tensor<i32> {{
      %most = tile.reduce max %x axes = [0] : tensor<99xi32> -> tensor<i32>
      %number = tile.to_scalar %most : tensor<i32> -> index
      %limit = arith.constant {limit} : index
      %fits = arith.cmpi slt, %number, %limit : index
      cf.assert %fits, "too large"
      return %most : tensor<i32>
    }}"""


@pytest.mark.parametrize("device", ["cuda-sim", "reference"])
def test_seeded_integers_shrink_to_suit_the_programs_own_checks(device):
    outputs = [run(f"--device {device}", below(limit)).output.splitlines() for limit in (8, 2, 1)]
    assert [outputs[0][1], outputs[1][1]] == ["7", "1"]
    assert outputs[2][0] == "<stdin>:6:7: error: too large"


@pytest.mark.parametrize(
    "flags",
    ["--size big", "--size 2 -i x.npy", "-O reuse", "-O reuse=never", "--device tpu", "--profile"],
)
def test_a_wrong_call_has_status_2(flags):
    assert run(flags).exit_code == 2


def test_a_failed_check_has_status_1_and_writes_nothing(monkeypatch):
    from fusec.api import reference

    evaluate = reference.evaluate
    monkeypatch.setattr(reference, "evaluate", lambda *given: (evaluate(*given)[0] * 1.001,))
    result = run("--device cuda-sim --check -o out.npz")
    assert result.exit_code == 1 and "error: check failed: out0[" in result.stderr
    assert not Path("out.npz").exists()
    assert run("--device cuda-sim --check --tolerance 0.01").exit_code == 0


@pytest.mark.parametrize(
    ("got", "want"),
    [
        ([1.0, 2.001], [1.0, 2.0]),
        ([1e300, 1.001e300], [1e300, 1e300]),
        ([1e-300, 2e-300], [1e-300, 1e-300]),
        ([np.nan, 1.0], [1.0, 1.0]),
        ([1.0, 1.0], [np.nan, 1.0]),
        ([np.inf], [-np.inf]),
        ([np.inf, 2.0], [np.inf, 1.0]),
        ([1e-9], [0.0]),
        ([2**62 + 1], [2**62]),
        ([True], [False]),
        ([1.0], [[1.0]]),
    ],
)
def test_the_check_sees_a_difference(got, want):
    with pytest.raises(fusec.Error, match="check failed"):
        compare("out0", np.array(got), np.array(want), 1e-5)
    assert "the reference" in compare("out0", np.array(want), np.array(want), 0.0)


def test_each_result_has_the_tolerance_of_the_narrowest_float_behind_it():
    text = """func.func @main(%h: tensor<bf16>, %s: tensor<f32>, %d: tensor<f64>, %go: i1)
        -> (tensor<f64>, tensor<f32>, tensor<f32>, tensor<f64>) {
      %wide = tile.cast %h : tensor<bf16> -> tensor<f32>
      %e = tile.exp %s : tensor<f32>
      %either = scf.if %go -> tensor<f32> {
        scf.yield %wide : tensor<f32>
      } else {
        scf.yield %e : tensor<f32>
      }
      %wider = tile.cast %e : tensor<f32> -> tensor<f64>
      return %d, %e, %either, %wider : tensor<f64>, tensor<f32>, tensor<f32>, tensor<f64>
    }"""
    assert default_tolerances(text, "main") == [1e-12, 1e-5, 2e-2, 1e-5]
