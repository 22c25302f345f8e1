"""The GPU backend against a fake driver. test_backend.py runs this in a process of its own."""

import gc
from pathlib import Path

import numpy as np
import pytest
from support.cuda_templates import CASES, arguments_for, assert_close
from support.fake_driver import FakeDriver, ForeignArray

import fusec
from fusec.dtypes import BF16, F32
from fusec.runtime import cuda
from fusec.runtime.cuda import toolchain
from fusec.runtime.cuda.backend import GpuBackend
from fusec.runtime.cuda.driver import find_gpu
from fusec.runtime.device import Device
from fusec.runtime.loader import LoadedModule

X = np.random.default_rng(0).normal(size=(3, 256)).astype(np.float32)
HOST_COPIES = {"cuMemcpyHtoDAsync", "cuMemcpyDtoHAsync"}


@pytest.fixture(scope="module", autouse=True)
def driver(tmp_path_factory):
    driver, load = FakeDriver(tmp_path_factory.mktemp("driver")), GpuBackend.load

    def telling_the_driver(self, kernel, built):
        driver.kernels[toolchain.entry_name(kernel)] = kernel
        return load(self, kernel, built)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(GpuBackend, "load", telling_the_driver)
        yield driver


@pytest.fixture(scope="module")
def call(driver):
    source = Path(__file__).with_name("centre.py").read_text()
    module = LoadedModule(source, Device("cuda", "sm_80", dict))

    def call(*arguments, function="main"):
        driver.calls.clear()
        driver.launch_streams.clear()
        with module.device.backend.calling(arguments):
            return module.names[function](*arguments)

    return call


def assert_centred(results, x):
    highest = x.max(axis=1, keepdims=True)
    expected = (x - highest).astype(BF16.numpy), x == highest, highest[:, 0]
    for actual, wanted in zip(results, expected, strict=True):
        np.testing.assert_array_equal(np.asarray(actual), wanted, strict=True)


def test_host_arrays(driver, call):
    results = call(X)
    assert all(type(result) is np.ndarray for result in results)
    assert_centred(results, X)
    assert driver.contexts == []


def test_machine_code_is_for_the_gpu_at_hand(driver, call):
    call(X)
    assert cuda.gpu_arch() == "sm_90"
    assert driver.modules and all(b"sm_90" in cubin for cubin in driver.modules.values())


def test_auto_compiles_for_the_gpu_and_takes_host_and_device_arrays_together(driver):
    (case,) = (case for case in CASES if case.template == "tiled")
    program = case.compile(case.small, "f32", "auto")
    assert program.device == "cuda" and '"sm_90"' in program.source
    x, y = arguments_for(program)
    assert_close(program(x, y), x + y.T)
    result = program(program(ForeignArray(driver, x, 0x5000), y), y)
    assert result.__cuda_array_interface__["stream"] == 0x5000
    assert_close(np.asarray(result), x + y.T + y.T)


def test_empty_arrays(driver, call):
    assert_centred(call(X[:0]), X[:0])
    results = call(ForeignArray(driver, X[:0]))
    assert results[0].__cuda_array_interface__["data"] == (0, False)
    assert_centred(results, X[:0])


@pytest.mark.parametrize("stream", [None, 2, 0x5000])
def test_device_arrays_stay_on_the_device_and_on_their_stream(driver, call, stream):
    call(X)
    results = call(ForeignArray(driver, X, stream))
    assert not set(driver.calls) & (HOST_COPIES | {"cuStreamSynchronize", "cuCtxSynchronize"})
    assert driver.launch_streams == [stream or 1] * 2
    fields = [result.__cuda_array_interface__ for result in results]
    assert [(each["typestr"], each["shape"]) for each in fields] == [
        ("<V2", (3, 256)),
        ("|b1", (3, 256)),
        ("<f4", (3,)),
    ]
    assert {each["stream"] for each in fields} == {stream or 1}
    # A consumer waits for that stream and no other.
    driver.finish(fields[2]["stream"])
    np.testing.assert_array_equal(driver.blocks[fields[2]["data"][0]].view("f4"), X.max(axis=1))
    assert_centred(results, X)


def test_a_call_waits_for_the_last_whose_scratch_it_takes(driver, call):
    a, b = ForeignArray(driver, X, 0x5000), ForeignArray(driver, -X, 0x6000)
    earlier, later = call(a), call(b)
    driver.finish(0x6000)
    highest = driver.blocks[earlier[2].__cuda_array_interface__["data"][0]]
    np.testing.assert_array_equal(highest.view("f4"), X.max(axis=1))
    assert_centred(later, -X)


def test_arguments_on_two_streams(driver):
    backend = cuda.open_backend("sm_80")
    a, b = ForeignArray(driver, X, 0x5000), ForeignArray(driver, -X, 0x6000)
    copy = backend.allocate(X.size, F32)
    with backend.calling((a, b)):
        backend.copy(backend.borrow(b).buffer, copy)
    driver.enqueue(0x6000, lambda: b.whole.fill(0))
    driver.finish(0x6000)
    np.testing.assert_array_equal(backend.to_host(copy, X.shape), -X)


@pytest.mark.parametrize(
    "view",
    [
        lambda a: a[:, :3].T,
        lambda a: a[:3, ::-1],
        lambda a: np.broadcast_to(a[5], (2, 256)),
        lambda a: a.ravel()[1:513].reshape(2, 256),
    ],
    ids=["transposed", "reversed", "broadcast", "misaligned"],
)
def test_any_layout_gives_what_a_contiguous_copy_does(driver, call, view):
    values = np.random.default_rng(1).normal(size=(256, 256)).astype(np.float32)
    results = call(ForeignArray(driver, values, 0x5000, view))
    assert "cuMemcpyDtoHAsync" not in driver.calls
    assert_centred(results, view(values))


def test_the_host_reads_a_scalar_in_a_call_with_device_arrays(driver, call):
    assert call(ForeignArray(driver, np.array([-7, 8]), 0x5000), function="first") == -7


def test_bad_device_arrays(driver, call, monkeypatch):
    with pytest.raises(fusec.Error, match=r"argument 'x' must be tensor<\?x256xf32>.*3x256xf64"):
        call(ForeignArray(driver, X.astype(np.float64)))
    with pytest.raises(fusec.Error, match="argument 'x': fusec has no element type for complex64"):
        call(ForeignArray(driver, X.astype(np.complex64)))
    with pytest.raises(fusec.Error, match="argument 'x': CUDA does not know its address"):
        call(ForeignArray(driver, X, view=np.copy))
    monkeypatch.setattr(driver, "ordinal", 1)
    with pytest.raises(fusec.Error, match="argument 'x': it is on GPU 1"):
        call(ForeignArray(driver, X))


def test_memory_is_freed_and_running_out_is_an_error(driver, call, monkeypatch):
    call(X)
    gc.collect()
    before = set(driver.blocks)
    call(X)
    assert set(driver.blocks) == before
    monkeypatch.setattr(driver, "memory", 0)
    with pytest.raises(MemoryError):
        cuda.open_backend("sm_80").allocate(1, F32)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [("capability", (7, 5), "the GPU is sm_75"), ("version", 11080, "the driver is for CUDA 11")],
)
def test_an_unusable_gpu_is_explained(driver, monkeypatch, name, value, message):
    monkeypatch.setattr(driver, name, value)
    monkeypatch.setattr(cuda, "find_gpu", find_gpu.__wrapped__)
    assert cuda.gpu_arch() is None
    with pytest.raises(fusec.Error, match=f"{message}.*cuda-sim"):
        cuda.open_backend("sm_80")
