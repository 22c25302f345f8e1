"""Memory and launches on the CPU. A buffer is a flat NumPy array."""

import ctypes
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

import llvmlite
import numpy as np

from fusec.dtypes import Array, DType
from fusec.primitives.cpu.machine import host
from fusec.routines import Routine
from fusec.runtime.backend import Backend, Call, Kernel, Parameter
from fusec.runtime.cpu import replay
from fusec.runtime.device import Device
from fusec.runtime.native import pool
from fusec.runtime.native.linker import ENTRY, Code
from fusec.runtime.routines import run_on_host

CACHE_LINE = 64
_ALIGNED_FROM = 4096
"""Below this many bytes, aligning a buffer takes longer than it saves."""
_PAGE = 4096
_LARGE = 1 << 18
"""Bytes from which a buffer is placed with regard to the arguments."""
_ROW = 1024
"""Bytes from which an argument counts for that. A bias is read again beside every row."""


class LoadedKernel:
    """A kernel's code, mapped for as long as this lives."""

    def __init__(self, kernel: Kernel, image: bytes) -> None:
        self._code = Code(image, ENTRY)
        self.address = self._code.addresses[ENTRY]
        self.kinds = bytes(b"i*"[parameter != "index"] for parameter in kernel.parameters)


class CpuBackend(Backend[Array]):
    name = "cpu"

    def __init__(self) -> None:
        self._arguments = deque[int](maxlen=8)
        """Where in their pages the latest arguments start."""

    def caller(
        self, device: Device, function: Callable[..., Any], parameters: Sequence[Parameter]
    ) -> Call:
        # A subclass wants to see each launch, and a native loop launches for itself.
        is_plain = type(device) is Device and not any(kernel.is_host for kernel in device.kernels)
        if is_plain and len(parameters) >= replay.LEAST_PARAMETERS:
            return replay.Caller(device, function, parameters).call
        return super().caller(device, function, parameters)

    def fingerprint(self) -> str:
        return repr((llvmlite.__version__, host()))

    def build(self, kernel: Kernel) -> bytes:
        # Imported only here, so that a program whose kernels are cached never loads the compiler.
        from fusec.runtime.cpu.compiler import compile_object

        return compile_object(kernel)

    def load(self, kernel: Kernel, built: bytes) -> LoadedKernel:
        return LoadedKernel(kernel, built)

    def launch(
        self, handle: LoadedKernel, grid: int, arguments: Sequence[Array | int], workspace: int
    ) -> None:
        if len(arguments) != len(handle.kinds):
            raise TypeError(f"the kernel takes {len(handle.kinds)} arguments, not {len(arguments)}")
        pool.current().launch(handle.address, handle.kinds, tuple(arguments), grid, workspace)

    def call(self, routine: Routine, batch: int, arguments: Sequence[Array | int]) -> None:
        words = [x.ctypes.data if isinstance(x, np.ndarray) else int(x) for x in arguments]
        run_on_host(routine, batch, tuple(words))

    def allocate(self, count: int, dtype: DType) -> Array:
        if (size := count * dtype.size) < _ALIGNED_FROM:
            return np.empty(count, dtype.numpy)
        if size < _LARGE:
            return _aligned(size, CACHE_LINE).view(dtype.numpy)
        return _aligned(size, _PAGE, _trailing(list(self._arguments))).view(dtype.numpy)

    def view(self, buffer: Array, offset: int, count: int, dtype: DType) -> Array:
        return np.ndarray(count, dtype.numpy, buffer, offset)

    def to_device(self, array: Array) -> Array:
        flat = array.ravel()
        if flat.nbytes >= _ROW:
            self._arguments.append(flat.ctypes.data % _PAGE)
        return flat

    def to_host(self, buffer: Array, shape: tuple[int, ...]) -> Array:
        return buffer.reshape(shape)

    def copy(self, source: Array, target: Array) -> None:
        target[:] = source


def _address(memory: Array) -> int:
    """Several times faster than `memory.ctypes.data`."""
    return ctypes.addressof(ctypes.c_char.from_buffer(memory.data))


def _trailing(offsets: Sequence[int]) -> int:
    """Where in its page a result should start: at an argument's line, and far past all the others.

    x86 takes a load for dependent on an earlier store with the same low 12 bits. A result that
    starts just past an argument, where `malloc` tends to put it, is three times as slow to stream.
    """
    lines = sorted({0, *(offset - offset % CACHE_LINE for offset in offsets)})
    return max((line - lines[n - 1] & _PAGE - 1, line) for n, line in enumerate(lines))[1]


def _aligned(size: int, alignment: int, offset: int = 0) -> Array:
    memory = np.empty(size + alignment, np.uint8)
    start = (offset - _address(memory)) % alignment
    return memory[start : start + size]
