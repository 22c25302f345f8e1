"""Runs kernels on Numba's own simulator, which gives each CUDA thread a Python thread.

Each of those uses `cuda-sim`'s primitives as if it were alone. Python itself runs the control flow.
"""

import threading
from collections.abc import Sequence
from types import ModuleType
from typing import Any

import numpy as np
from numba import cuda

from fusec.dtypes import DTYPES, Array
from fusec.primitives.sim.memory import Allocation, Buffer, Pointer
from fusec.primitives.sim.values import LANES, PRIMITIVES, Fault
from fusec.primitives.sim.wave import MAX_SHARED, WARP, WIDEST_ACCESS, Wave
from fusec.runtime.sim import SimBackend
from fusec.runtime.sim.source import KernelSource

_SLOT = max(LANES) * 8
"""Bytes in the largest vector. After the kernel's shared memory, each thread has two such slots."""


class _Thread:
    """The primitives that involve other threads."""

    def __init__(self, warps: list[threading.Barrier]) -> None:
        self._id: int = cuda.threadIdx.x
        self._warp = warps[self._id // WARP]
        self._memory = cuda.shared.array(0, np.dtype(np.uint8))
        self._used = self._shuffles = 0

    def thread_id(self) -> int:
        return self._id

    def block_id(self) -> int:
        return int(cuda.blockIdx.x)

    def barrier(self) -> None:
        cuda.syncthreads()

    def shared(self, count: int, dtype: str) -> Pointer:
        # Only `cuda-sim` looks for uninitialised reads, so these marks need not be shared.
        allocation = Allocation(self._memory, np.empty(MAX_SHARED, np.uint8))
        buffer = Buffer(allocation, self._used, count, DTYPES[dtype])
        self._used = -(-buffer.end // WIDEST_ACCESS) * WIDEST_ACCESS
        return Pointer("shared memory", buffer, None, False)

    def shuffle_xor(self, v: Array, delta: int) -> Array:
        # The slots take turns, so that nobody overwrites what its partner has yet to read.
        self._shuffles += 1
        slots = self._memory[MAX_SHARED:].reshape(-1, 2, _SLOT)[:, self._shuffles % 2, : v.nbytes]
        slots[self._id] = v.ravel().view(np.uint8)
        # Numba's simulator has no `syncwarp`, and other warps may be at a real barrier.
        self._warp.wait()
        received: Array = slots[self._id ^ delta].copy().view(v.dtype)
        return received[:, None]


def _primitives(warps: list[threading.Barrier]) -> ModuleType:
    p, alone, thread = ModuleType("p"), Wave([0], 1), _Thread(warps)
    vars(p).update(PRIMITIVES)
    for name in Wave.PRIMITIVES:
        setattr(p, name, getattr(thread, name, None) or getattr(alone, name))
    return p


class NumbaSimulatorBackend(SimBackend):
    name = "cuda"

    def __init__(self) -> None:
        super().__init__()
        self._one_at_a_time = threading.Lock()

    def launch(
        self, handle: KernelSource, grid: int, arguments: Sequence[Buffer | int], workspace: int
    ) -> None:
        kernel, threads = handle.kernel, handle.kernel.threads
        warps = [threading.Barrier(WARP) for _ in range(0, threads, WARP)]
        values = [
            Pointer(name, value, None, False) if isinstance(value, Buffer) else int(value)
            for name, value in zip(handle.parameters, arguments, strict=True)
        ]

        def run(*values: Any) -> None:
            kernel.bound_to(_primitives(warps))(*values)

        try:
            with self._one_at_a_time:
                cuda.jit(run)[grid, threads, 0, MAX_SHARED + 2 * _SLOT * threads](*values)
        except Fault as fault:
            raise handle.error(str(fault)) from None
        finally:
            for warp in warps:
                warp.abort()
