"""Routines through nvmath's bindings, on the fake driver. test_backend.py runs these apart."""

import sys

import numpy as np
import pytest
from support.fake_driver import FakeDriver, ForeignArray, consume, fake_torch
from support.fake_driver.math_libraries import MathLibraries
from support.routines import CALLS, Case

import fusec
from fusec.runtime.cuda import discovery

pytestmark = pytest.mark.filterwarnings("ignore:.* (runs on the host|takes a library call)")

FORCED = '{id = 0, name = "cublas", loop_depth = 3, tail = true, postupdate = false}'
CHAIN = f"""func.func @main(%x: T) -> T {{
  %0 = tile.neg %x {{fusible = false}} : T
  %1 = tile.abs %0 {{fusible = false}} : T
  %2 = tile.add %1, %x {{fusible = false}} : T
  %3 = tile.matmul %2, %x {{candidates = [{FORCED}]}} : T, T -> T
  %4 = tile.neg %3 : T
  return %4 : T
}}""".replace("T", "tensor<4x4xf32>")
X = np.arange(-8, 8, dtype=np.float32).reshape(4, 4)


def chain(x):
    return -((abs(x) + x) @ x)


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    return FakeDriver(tmp_path_factory.mktemp("driver"))


@pytest.fixture(scope="session")
def libraries(installed, tmp_path_factory):
    return MathLibraries(installed, tmp_path_factory.mktemp("libraries"))


@pytest.fixture(autouse=True)
def driver(installed):
    yield installed
    installed.finish()
    faults, installed.faults = installed.faults, []
    assert faults == []


@pytest.mark.skipif(discovery.has_math_libraries(), reason="NVIDIA's libraries are installed")
def test_a_missing_library_is_named_at_the_op():
    """This comes first, as the libraries stay once they are loaded."""
    case = Case("geqrf", "f32", 1)
    with pytest.raises(fusec.Error, match=r"(?s):2:.*needs cuSOLVER.*fusec\[cuda-libraries\]"):
        fusec.compile(case.text, "cuda")(*case.arguments())


@pytest.mark.parametrize("dtype, batch", [("f64", 1), ("complex<f32>", 3)])
@pytest.mark.parametrize("call", CALLS)
def test_each_routine_on_a_stream(driver, libraries, call, dtype, batch):
    case, stream = Case(call, dtype, batch), driver.create_stream()
    program, reference = (fusec.compile(case.text, device) for device in ("cuda", "reference"))
    for arguments in map(case.arguments, range(2)):
        results = program(*(ForeignArray(driver, x, stream) for x in arguments))
        case.assert_same(results, reference(*arguments))


@pytest.mark.parametrize("dtype", ["f32", "f64"])
def test_transforms_share_their_plans(libraries, dtype):
    real, packed = f"tensor<3x20x60x{dtype}>", "ui64" if dtype == "f32" else "2xf64"
    spectrum = f"tensor<3x20x31x{packed}>"
    text = f"""func.func @main(%x: {real}) -> {real} {{
      %z = tile.routine <rfft2, {dtype}>(%x) : ({real}) -> {spectrum}
      %y = tile.routine <irfft2, {dtype}>(%z) : ({spectrum}) -> {real}
      return %y : {real}
    }}"""
    program = fusec.compile(text, "cuda", libraries=True)
    libraries.calls.clear()
    for seed in range(2):
        x = np.random.default_rng(seed).normal(size=(3, 20, 60)).astype(f"float{dtype[1:]}")
        np.testing.assert_allclose(program(x), x, atol=1e-5)
    assert libraries.calls.count("make_plan_many64") == 2


def test_graphs_are_replayed_round_a_call(driver, libraries, tmp_path):
    fusec.compile(CHAIN, "cuda").save(tmp_path / "chain")
    program, stream = fusec.load(tmp_path / "chain"), driver.create_stream()
    held = [ForeignArray(driver, X + n, stream) for n in range(3)]
    driver.calls.clear()
    results = [program(x) for x in held]
    assert driver.calls.count("cuGraphLaunch") == 2
    for n, result in enumerate(results):
        np.testing.assert_array_equal(np.asarray(result), chain(X + n))


def test_only_a_product_can_be_captured(driver, libraries, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", torch := fake_torch(driver))
    torch.current = stream = driver.create_stream()
    ones = np.ones((1, 3, 5), np.float32)
    product, x = fusec.compile(CHAIN, "cuda"), torch.Tensor(X)
    factor, a = (
        fusec.compile(Case("geqrf", "f32", 1).text, "cuda"),
        torch.Tensor(ones),
    )
    with driver.capturing(stream) as replay:
        copy = consume(driver, product(x), stream)
        with pytest.raises(fusec.Error, match="it calls a library for geqrf"):
            factor(a)
    x.write(2 * X)
    replay(stream)
    driver.finish(stream)
    np.testing.assert_array_equal(np.asarray(copy), chain(2 * X))


@pytest.mark.parametrize("is_installed", [False, True])
def test_cublas_is_offered_where_it_is_installed(is_installed, monkeypatch):
    monkeypatch.setattr(discovery, "has_math_libraries", lambda: is_installed)
    text = """func.func @main(%x: T) -> T {
      %y = tile.matmul %x, %x : T, T -> T
      return %y : T
    }""".replace("T", "tensor<4096x4096xf32>")
    assert ('"gemm"' in fusec.compile(text, "cuda").source) == is_installed
    assert '"gemm"' not in fusec.compile(text, "cuda", libraries=False).source
