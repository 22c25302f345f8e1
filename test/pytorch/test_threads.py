"""Launches from the back end run on PyTorch's OpenMP team."""

import sys

import numpy as np
import pytest
import torch
from support.cpu import BACKEND, kernel_of, load

from fusec.runtime.native.pool import OVERRIDE
from fusec.torch import threads

# It ends only if `n` tasks run at once, each of which then reports what its workspace holds.
MEET = [
    "mine = p.local(workspace, 64, 'i64')",
    "p.store(mine, 0, p.scalar(task, 'i64'))",
    "p.store(out, task, p.scalar(1, 'i64'))",
    "for other in range(n):",
    "    while p.index(p.load(out, other, 1)) == 0:",
    "        p.store(mine, 1, p.ramp(0, 1, 'i64', 2))",
    "p.store(out, n + task, p.load(mine, 0, 1))",
]


@pytest.mark.skipif(sys.platform != "linux", reason="PyTorch has GNU OpenMP only on Linux")
def test_a_launch_has_pytorchs_threads_and_starts_none():
    meet, before = load(kernel_of(MEET, out="i64*", n="index")), torch.get_num_threads()
    torch.set_num_threads(3)
    token = OVERRIDE.set(pool := threads.pool())
    try:
        BACKEND.launch(meet, 3, (out := np.zeros(6, np.int64), 3), 128)
    finally:
        OVERRIDE.reset(token)
        torch.set_num_threads(before)
    assert out.tolist() == [1, 1, 1, 0, 1, 2] and not pool._workers
