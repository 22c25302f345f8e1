import runpy
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import numpy as np
import pytest
from support.host_modules import Adder, adding

import fusec
from fusec.runtime import open_device
from fusec.runtime.pool import Block, Pool
from fusec.runtime.weights import write_weights


def ramp(count):
    return np.arange(count, dtype=np.float32)


@pytest.mark.parametrize("count", [0, 1, 50])
def test_a_module_runs(device, count):
    assert Adder(1, 2, 1, device=device)(ramp(count)).tolist() == (ramp(count) + 4).tolist()


def test_later_calls_allocate_only_their_results(device):
    adder = Adder(1, 2, 1, device=device)
    first = adder(ramp(50))
    backend = adder.device.backend
    with mock.patch.object(backend, "allocate", wraps=backend.allocate) as allocate:
        second, smaller = adder(ramp(50)), adder(ramp(20))
    assert [call.args[0] for call in allocate.call_args_list] == [50, 20]
    assert not np.shares_memory(first, second) and smaller[-1] == 23


def test_concurrent_calls_never_share_scratch():
    adder = Adder(*[1, 2] * 10)

    def is_right(start):
        x = ramp(2000 + start % 7) + start
        return np.array_equal(adder(x), x + 30)

    with ThreadPoolExecutor(8) as threads:
        assert all(threads.map(is_right, range(400)))


def test_failed_calls_and_growing_sizes_leak_nothing():
    adder = Adder(1, 2)
    adder(ramp(1))
    tracemalloc.start()
    for count in range(14, 1000):
        with pytest.raises(fusec.Error, match="unlucky"):
            adder(ramp(13))
        adder(ramp(count))
    runtime = tracemalloc.Filter(True, "*/fusec/runtime/*")
    held = tracemalloc.take_snapshot().filter_traces([runtime]).traces
    tracemalloc.stop()
    assert sum(trace.size for trace in held) < 8 * ramp(1000).nbytes


def test_the_pool_lends_the_best_fit_and_outgrows_its_largest_block():
    pool = Pool()
    for size in (30, 10, 20):
        pool.give_back(Block(size, None))
    assert pool.take(15).size == 20
    assert pool.take(40) is None
    assert pool.take(1).size == 10
    assert pool.take(1) is None


def test_buffers(device):
    opened = Adder(device=device).device
    numbers = opened.constant("i32", np.int32([7, 8, 9, 10, 11]).tobytes().hex())
    assert opened.read(numbers) == 7
    assert opened.read(opened.constant("i1", "01")) is True
    assert opened.to_host(opened.view(numbers, 16, 1, "i32"), ()) == 11
    with pytest.raises(fusec.Error, match="lies outside its buffer"):
        opened.view(numbers, 16, 2, "i32")
    for request in (opened.allocate, opened.scratch):
        with pytest.raises(fusec.Error, match=r"needs 1024\.0 TiB of memory, but the .* has only"):
            request(2**48, "f32")
        with pytest.raises(fusec.Error, match="negative size"):
            request(-1, "f32")


def test_an_imported_cuda_module_is_simulated_on_request(tmp_path, monkeypatch):
    monkeypatch.setenv("FUSEC_CUDA_SIM", "1")
    (path := tmp_path / "module.py").write_text(adding(5, kind="cuda"))
    names = runpy.run_path(str(path))
    assert names["device"].name == "cuda-sim"
    assert names["main"](ramp(2)).tolist() == [5, 6]


def test_an_imported_module_finds_its_weights_beside_it(tmp_path):
    (path := tmp_path / "m.py").write_text(adding() + "w = device.weight('file', 'f32', 3)\n")

    def load_with(weights):
        with (tmp_path / "m.weights.npz").open("wb") as stream:
            write_weights(stream, weights)
        names = runpy.run_path(str(path))
        return names["device"].to_host(names["w"], (3,)).tolist()

    with pytest.raises(fusec.Error, match=r"cannot read .*m\.weights\.npz"):
        runpy.run_path(str(path))
    assert load_with({"file": ramp(3)}) == [0, 1, 2]
    with pytest.raises(fusec.Error, match="another module's"):
        load_with({"file": ramp(4)})


def test_a_module_from_a_later_fusec_is_refused():
    with pytest.raises(fusec.Error, match="needs version 99 of the runtime; upgrade fusec"):
        open_device("cpu", "avx2", version=99)
