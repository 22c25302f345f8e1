"""The `cpu` device: SIMD kernels compiled by LLVM, run by a pool of native threads."""

import sys

from fusec.errors import Error

if sys.platform == "win32":
    raise Error(
        "fusec cannot run native code on Windows, as its threads are POSIX's; "
        "use the device 'reference', 'cuda-sim' or 'cuda'"
    )

from fusec.runtime.cpu.backend import CpuBackend
from fusec.runtime.cpu.pool import get_threads, set_threads

__all__ = ["CpuBackend", "get_threads", "set_threads"]
