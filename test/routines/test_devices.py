"""Each routine on the devices. test_jax.py holds the reference to JAX's results."""

import pickle
import sys
from itertools import count, islice

import numpy as np
import pytest
from support import differential
from support.routines import CALLS, Case

import fusec
from fusec.routines import LAPACK, ONLY_ON_HOST
from fusec.runtime.routines import lapack, nvidia, on_host
from fusec.runtime.sim import KernelError

pytestmark = pytest.mark.filterwarnings("ignore:.* (runs on the host|takes a library call)")


def check(case, device):
    arguments = case.arguments()
    found = fusec.compile(case.text, device)(*arguments)
    assert all(map(np.array_equal, arguments, case.arguments()))
    case.assert_same(found, fusec.compile(case.text, "reference")(*arguments))
    return case.specified(found)


@pytest.mark.parametrize("device", ["cpu", "cuda-sim"])
@pytest.mark.parametrize("dtype, batch", [("f32", 1), ("complex<f64>", 3)])
@pytest.mark.parametrize("call", CALLS)
def test_a_device_agrees_with_the_reference(call, dtype, batch, device):
    check(Case(call, dtype, batch), device)


@pytest.mark.parametrize("name", ["ormqr LC", "gtsv", "geqp3", "gesdd S", "syevd VU"])
def test_a_call_that_is_made_again_reads_its_operands_again(name):
    case = Case(name, "f64", 2)
    operands, reference = case.arguments(), fusec.compile(case.text, "reference")
    results = [np.zeros(case._shape(slot), slot.dtype.numpy) for slot in case.routine.results]
    words = *map(case.sizes.get, case.routine.letters), *(x.ctypes.data for x in operands + results)
    for seed in range(2):
        for operand, values in zip(operands, case.arguments(seed), strict=True):
            operand[...] = values
        on_host.run_on_host(case.routine, 2, words)
        case.assert_same(tuple(results), reference(*operands))


def test_an_argument_may_start_at_any_byte():
    case = Case("trsm LLNN", "f64", 2)
    program, arguments = fusec.compile(case.text, "cpu"), case.arguments()
    shifted = [
        np.frombuffer(b"\0" + x.tobytes(), x.dtype, offset=1).reshape(x.shape) for x in arguments
    ]
    assert np.array_equal(program(*shifted), program(*arguments))


def test_every_routine_has_a_case_and_a_place_on_a_gpu():
    assert {call.split()[0] for call in CALLS} | {"gesvd"} == set(LAPACK)
    assert set(LAPACK) - set(nvidia._ON_GPU) == set(ONLY_ON_HOST)


@pytest.mark.parametrize("device", ["cpu", "cuda-sim"])
def test_empty_matrices(device):
    assert check(Case("potrf L", "f32", 2, "n=0"), device)[1].tolist() == [0, 0]
    assert check(Case("potrf L", "f32", 0), device)[0].size == 0
    _, u, _, _ = check(Case("gesdd A", "f32", 1, "k=0 m=2 n=0 u=2 v=0"), device)
    assert np.array_equal(u[0], np.eye(2))


CHOLESKY = """func.func @main(%a: T) -> T {
  %l = stablehlo.cholesky %a, lower = true : T
  return %l : T
}"""


@pytest.mark.parametrize("device", ["reference", "cpu", "cuda-sim"])
def test_a_matrix_that_is_not_positive_gives_nan_and_spoils_no_other(device):
    program = fusec.compile(CHOLESKY.replace("T", "tensor<?x?x?xf16>"), device)
    good, bad = program(np.array([[[4, 99], [2, 10]], [[1, 0], [2, 1]]], np.float16))
    assert good.tolist() == [[2, 0], [1, 3]] and np.isnan(bad).all()
    with pytest.raises(fusec.Error, match=r":2:.*sizes differ"):
        program(np.ones((1, 2, 3), np.float16))


def test_sizes_that_do_not_fit_never_reach_the_library():
    text = """func.func @main(%a: tensor<?x?xf32>, %b: tensor<3x2xf32>) -> tensor<3x2xf32> {
      %x = tile.routine <trsm, f32, "LLNN">(%a, %b)
        : (tensor<?x?xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
      return %x : tensor<3x2xf32>
    }"""
    for device in ("reference", "cpu", "cuda-sim"):
        with pytest.raises(fusec.Error, match=r":2:.*trsm cannot take k = 1, m = 2, n = 3"):
            fusec.compile(text, device)(np.ones((1, 1), "f"), np.ones((3, 2), "f"))


@pytest.mark.parametrize("device", ["reference", "cpu", "cuda-sim"])
def test_a_missing_library_is_named_at_the_op(device, monkeypatch):
    for name in ("scipy", "scipy.linalg.cython_lapack"):
        monkeypatch.setitem(sys.modules, name, None)
    lapack._address.cache_clear()
    on_host._remembered.cache_clear()
    program = fusec.compile(CHOLESKY.replace("T", "tensor<2x2xf32>"), device)
    with pytest.raises(fusec.Error, match=r":2:.*cannot run potrf: .*SciPy.*fusec\[linalg\]"):
        program(np.eye(2, dtype="f"))


def test_a_gpu_warns_of_a_routine_that_runs_on_the_host():
    with pytest.warns(UserWarning, match="gehrd runs on the host"):
        fusec.compile(Case("gehrd", "f64", 1).text, "cuda-sim")


@pytest.mark.parametrize("call", ["geqrf", "syevd VU", "gesdd S", "getrf "])
def test_a_gpu_warns_of_a_call_for_each_of_many_small_matrices(call):
    with pytest.warns(UserWarning, match=f"{call.split()[0]} takes a library call for"):
        fusec.compile(Case(call, "f32", 10).text, "cuda-sim")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("device", "case"),
    [
        ("cpu", Case("geqrf", "f32", 100)),
        ("cuda-sim", Case("geqrf", "f32", 8)),
        ("cuda-sim", Case("syevd VU", "f32", 100, "n=129")),
        ("cuda-sim", Case("getrf", "f32", 100)),
    ],
)
def test_few_calls_and_large_matrices_get_no_warning(device, case):
    fusec.compile(case.text, device)


def test_a_program_with_a_routine_is_saved_and_pickled(tmp_path):
    case = Case("getrf", "f64", 2)
    program = fusec.compile(case.text, "cpu")
    program.save(tmp_path / "lu")
    for copy in (fusec.load(tmp_path / "lu"), pickle.loads(pickle.dumps(program))):
        assert all(map(np.array_equal, copy(*case.arguments()), program(*case.arguments())))


@pytest.mark.parametrize(
    "fault, message",
    [
        (lambda self, source, target=None: target or source, "reads uninitialised memory"),
        (lambda self, source, target=None: source, "writes to an operand"),
    ],
)
def test_the_simulator_sees_a_missing_copy(fault, message, monkeypatch):
    monkeypatch.setattr(nvidia._Work, "copy", fault)
    with pytest.raises(KernelError, match=message):
        check(Case("gesdd S" if "operand" in message else "geqrf", "f32", 1), "cuda-sim")


@pytest.mark.parametrize("device, first", [("cpu", 0), ("cuda-sim", 1000)])
def test_generated_programs(device, first):
    cases = (differential.generate(seed, device, calling=True) for seed in count(first))
    for case in islice((case for case in cases if "tile.routine" in case.text), 4):
        assert differential.mismatch(case) is None, case.text


def test_a_frozen_matrix_is_factored_once():
    text = """func.func @main(%a: T, %x: T) -> T {
      %l = stablehlo.cholesky %a, lower = true : T
      %y = stablehlo.add %l, %x : T
      return %y : T
    }""".replace("T", "tensor<2x2xf32>")
    eye = np.eye(2, dtype=np.float32)
    program = fusec.compile(text, "cpu", freeze={0: 4 * eye})
    assert np.array_equal(program(eye), 3 * eye) and program.stats.launches == 1
