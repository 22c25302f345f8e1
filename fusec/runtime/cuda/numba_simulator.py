"""Runs kernels on Numba's own simulator, which gives each CUDA thread a Python thread.

Each of those uses `cuda-sim`'s primitives as if it were alone. Python itself runs the control flow.
"""

import threading
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

import numpy as np
from numba import cuda

from fusec.dtypes import DTYPES, Array
from fusec.integers import round_up
from fusec.primitives.sim.matrix import WARP
from fusec.primitives.sim.memory import Allocation, Pointer, SimBuffer
from fusec.primitives.sim.values import LANES, PRIMITIVES, Fault, Integer
from fusec.primitives.sim.wave import MAX_SHARED, WIDEST_ACCESS, Wave
from fusec.runtime.sim import SimBackend
from fusec.runtime.sim.source import KernelSource

_Barriers = list[threading.Barrier]

_SLOT = max(LANES) * 8
"""Bytes in the largest vector. After the kernel's shared memory, each thread has two such slots."""


class _Thread(Wave):
    """One thread, with the primitives that involve others done through Numba's shared memory."""

    def __init__(self, warps: _Barriers, teams: _Barriers, shared: int) -> None:
        """`teams` has a barrier for the first warp, one for the first two, and so on."""
        super().__init__([0], 1)
        self._id: int = cuda.threadIdx.x
        self._warp, self._teams = warps[self._id // WARP], teams
        memory = cuda.shared.array(0, np.dtype(np.uint8))
        # Only `cuda-sim` looks for uninitialised reads, so these marks need not be shared.
        self._memory = Allocation(memory, np.zeros(MAX_SHARED + shared, np.uint8))
        slots = memory[MAX_SHARED + shared :].reshape(-1, WARP, 2, _SLOT)
        self._slots = slots[self._id // WARP]
        self._used = self._exchanges = 0

    def thread_id(self) -> int:
        return self._id

    def block_id(self) -> int:
        return int(cuda.blockIdx.x)

    def barrier(self) -> None:
        cuda.syncthreads()

    def barrier_among(self, size: int) -> None:
        self._teams[size // WARP - 1].wait()

    def shared(self, size: int, dtype: str) -> Pointer:
        array = self._array(self._used, size, dtype)
        self._used = round_up(array.buffer.end, WIDEST_ACCESS)
        return array

    def dynamic_shared(self, byte: int, size: int, dtype: str) -> Pointer:
        return self._array(MAX_SHARED + byte, size, dtype)

    def _array(self, byte: int, size: int, dtype: str) -> Pointer:
        buffer = SimBuffer(self._memory, byte, size, DTYPES[dtype])
        return Pointer("shared memory", buffer, None, False, size)

    def shuffle_xor(self, v: Array, delta: Integer) -> Array:
        return self._of_warp(v)[:, np.array([self._id % WARP ^ delta])]

    def _in_warps(self, name: str, function: Callable[..., Array], *vectors: Array) -> Array:
        return function(*map(self._of_warp, vectors))[:, [self._id % WARP]]

    def _of_warp(self, v: Array) -> Array:
        """What each thread of the warp has in the place of `v`."""
        # The slots take turns, so that nobody overwrites what another has yet to read.
        self._exchanges += 1
        slots = self._slots[:, self._exchanges % 2, : v.nbytes]
        slots[self._id % WARP] = v.ravel().view(np.uint8)
        # Numba's simulator has no `syncwarp`, and other warps may be at a real barrier.
        self._warp.wait()
        received: Array = slots.copy().view(v.dtype).T
        return received


def _primitives(warps: _Barriers, teams: _Barriers, shared: int) -> ModuleType:
    p, thread = ModuleType("p"), _Thread(warps, teams, shared)
    vars(p).update(PRIMITIVES, **{name: getattr(thread, name) for name in Wave.PRIMITIVES})
    return p


class NumbaSimulatorBackend(SimBackend):
    name = "cuda"

    def __init__(self) -> None:
        super().__init__()
        self._one_at_a_time = threading.Lock()

    def launch(
        self, handle: KernelSource, grid: int, arguments: Sequence[SimBuffer | int], workspace: int
    ) -> None:
        kernel, threads = handle.kernel, handle.kernel.threads
        warps = [threading.Barrier(WARP) for _ in range(0, threads, WARP)]
        teams = [threading.Barrier(size) for size in range(WARP, threads + 1, WARP)]
        values = [
            Pointer(name, value, None, False) if isinstance(value, SimBuffer) else int(value)
            for name, value in zip(handle.parameters, arguments, strict=True)
        ]

        def run(*values: Any) -> None:
            kernel.bound_to(_primitives(warps, teams, kernel.shared))(*values)

        shared = MAX_SHARED + kernel.shared + 2 * _SLOT * WARP * len(warps)
        try:
            with self._one_at_a_time:
                cuda.jit(run)[grid, threads, 0, shared](*values)
        except Fault as fault:
            raise handle.error(str(fault)) from None
        finally:
            for barrier in (*warps, *teams):
                barrier.abort()
