"""What the machine cannot give is a `fusec.Error`, and what a container allows is respected."""

import numpy as np
import pytest

import fusec
from fusec import environment
from fusec.primitives.sim import memory
from fusec.runtime import cpu

DEVICES = ["cpu", "cuda-sim", "reference"]
EXP = """func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = tile.exp %x : tensor<?xf32>
  return %y : tensor<?xf32>
}"""
FILL = """func.func @main(%x: tensor<f32>, %a: index, %b: index) -> tensor<?x?x?xf32> {
  %y = tile.broadcast %x dims = [] sizes(%a, %b, %a) : tensor<f32> -> tensor<?x?x?xf32>
  return %y : tensor<?x?x?xf32>
}"""


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_an_argument_that_cannot_be_copied(device, dtype):
    with pytest.raises(fusec.Error, match="out of memory: argument 'x'"):
        fusec.compile(EXP, device)(np.broadcast_to(dtype(1), 2**58))


@pytest.mark.parametrize("device", DEVICES)
def test_an_impossible_shape(device):
    program = fusec.compile(FILL, device)
    assert program(1, 2**20, 0).shape == (2**20, 0, 2**20)
    with pytest.raises(fusec.Error, match="no array can have the shape"):
        program(1, 2**40, 0)
    with pytest.raises(fusec.Error, match=r"no array can have|needs .* of memory"):
        program(1, 2**40, 1)


def test_memory_that_the_simulator_cannot_map():
    with pytest.raises(MemoryError):
        memory.lazy_zeros(2**62)


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({"cpu.max": "150000 100000\n"}, 2),
        ({"cpu.max": "max 100000\n"}, 8),
        ({"cpu/cpu.cfs_quota_us": "50000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 1),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 8),
    ],
)
def test_threads_stay_within_a_containers_quota(files, cores, tmp_path, monkeypatch):
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(environment, "_CGROUP", tmp_path)
    monkeypatch.setattr(environment, "_cpu_quota", environment._cpu_quota.__wrapped__)
    monkeypatch.setattr("os.sched_getaffinity", lambda pid: range(8), raising=False)
    monkeypatch.delenv("FUSEC_NUM_THREADS", raising=False)
    assert cpu.get_threads() == cores
