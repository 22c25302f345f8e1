"""Counting memory traffic, and running chosen blocks of a huge grid."""

import numpy as np
import pytest
from support.kernels import kernel

from fusec.dtypes import F32
from fusec.primitives.sim.traffic import Traffic
from fusec.runtime.sim import KernelError, SimBackend


@pytest.mark.parametrize(
    ("access", "requests", "size", "sectors", "least"),
    [
        ("p.load(x, t, 1)", 1, 128, 4, 4),
        ("p.load(x, t + 1, 1)", 1, 128, 5, 4),
        ("p.load(x, t * 8, 1)", 1, 128, 32, 4),
        ("p.load(x, 3, 1)", 1, 4, 1, 1),
        ("p.load(x, t, 1, t % 32 < 8)", 1, 32, 1, 1),
        ("p.load_aligned(x, t * 4, 4)", 1, 512, 16, 16),
        # Each lane of a plain load is an instruction, and each half of 256 bits.
        ("p.load(x, t * 4, 4)", 4, 512, 64, 16),
        ("p.load_aligned(x, t * 8, 8)", 2, 1024, 64, 32),
    ],
)
def test_traffic_of_each_warp(access, requests, size, sectors, least):
    sim = SimBackend()
    sim.launches = []
    subject = kernel({"x": "f32*"}, "t = p.thread_id()", access, threads=64)
    sim.launch(sim.load(subject, b""), 3, [sim.to_device(np.zeros(512, np.float32))], 0)
    (launch,) = sim.launches
    warps = 6
    expected = Traffic(*(warps * figure for figure in (requests, size, sectors, least)))
    assert (launch.grid, launch.traffic) == (3, {("x", "load"): expected})


def test_chosen_blocks_of_a_grid_over_64_gib():
    sim, count = SimBackend(), 2**34
    sim.choose_blocks = lambda grid: [0, grid - 1]
    out = sim.allocate(count, F32)

    def launch(index):
        body = f'p.store(out, {index}, p.scalar(p.thread_id() + 1, "f32"))'
        sim.launch(sim.load(kernel({"out": "f32*"}, body), b""), count // 32, [out], 0)

    launch("p.block_id() * 32 + p.thread_id()")
    result = sim.to_host(out, (count,))
    assert (result[0], result[32], result[-1]) == (1, 0, 32)
    with pytest.raises(
        KernelError, match=r"block 536870911, thread 0: out-of-bounds .* out\[-32\]"
    ):
        launch("p.i32(p.block_id() * 32 + p.thread_id())")
