"""The `cpu` device: SIMD kernels compiled by LLVM, run by a pool of native threads."""

from fusec.runtime.cpu.backend import CpuBackend
from fusec.runtime.native.pool import get_threads, set_threads

__all__ = ["CpuBackend", "get_threads", "set_threads"]
