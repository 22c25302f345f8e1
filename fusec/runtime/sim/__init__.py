"""`cuda-sim`: runs CUDA kernels on the CPU, checking every access. It needs no Numba."""

from fusec.runtime.sim.backend import SimBackend
from fusec.runtime.sim.source import KernelError

__all__ = ["KernelError", "SimBackend"]
