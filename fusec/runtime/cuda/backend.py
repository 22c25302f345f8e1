"""Runs kernels on a GPU.

Numba compiles them and the driver does the rest, so a pointer is one parameter, and a kernel from
the disk cache or a saved program is launched without Numba being installed.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from fusec.dtypes import BY_NUMPY, Array, DType
from fusec.routines import Routine
from fusec.runtime.backend import Backend, Borrowed, Call, Kernel, Parameter
from fusec.runtime.cuda import build, foreign, libraries, toolchain
from fusec.runtime.cuda.arrays import ArrayLayout, DeviceArray, KeptArray
from fusec.runtime.cuda.buffer import GpuBuffer, borrowed
from fusec.runtime.cuda.caller import Caller
from fusec.runtime.cuda.discovery import FoundGpu
from fusec.runtime.cuda.driver import LEGACY, GpuFunction, open_gpu
from fusec.runtime.cuda.queue import Queue
from fusec.runtime.device import Device


class GpuBackend(Backend[GpuBuffer]):
    """Outside a call of a program, as in an imported module, its work goes on fusec's stream."""

    name = "cuda"

    def __init__(self, found: FoundGpu) -> None:
        self._found, self.arch = found, found.arch
        self.deliver: Callable[[GpuBuffer, tuple[int, ...]], Any] | None = None
        """Set for the length of a call whose results stay on the GPU."""

    @cached_property
    def queue(self) -> Queue:
        # Threads that race to make one all end up with the first.
        queue: Queue = vars(self).setdefault("queue", Queue(open_gpu()))
        return queue

    def for_module(self) -> "GpuBackend":
        return GpuBackend(self._found)

    def caller(
        self, device: Device, function: Callable[..., Any], parameters: Sequence[Parameter]
    ) -> Call:
        return Caller(self, device, function, parameters).call

    def fingerprint(self) -> str:
        return f"{self.arch} {toolchain.versions()}"

    def build(self, kernel: Kernel) -> bytes:
        return build(kernel, self.arch)

    def load(self, kernel: Kernel, built: bytes) -> GpuFunction:
        gpu, (name, _, cubin) = open_gpu(), built.partition(b"\0")
        with gpu.current():
            return GpuFunction(gpu, name, cubin, kernel.threads, kernel.shared)

    def launch(
        self, handle: GpuFunction, grid: int, arguments: Sequence[GpuBuffer | int], workspace: int
    ) -> None:
        values = [each.address if isinstance(each, GpuBuffer) else int(each) for each in arguments]
        with self.queue.turn():
            self.queue.launch(handle, grid, values)

    def call(self, routine: Routine, batch: int, arguments: Sequence[GpuBuffer | int]) -> None:
        values = [each.address if isinstance(each, GpuBuffer) else int(each) for each in arguments]
        with self.queue.turn():
            libraries.run(self.queue, routine, batch, values)

    def synchronize(self) -> None:
        with self.queue.turn():
            self.queue.wait()

    def capacity(self) -> int:
        return self._found.memory

    def allocate(self, count: int, dtype: DType) -> GpuBuffer:
        with self.queue.turn():
            allocation = self.queue.allocate(count * dtype.size)
        return GpuBuffer(allocation.address, count, dtype, allocation)

    def view(self, buffer: GpuBuffer, offset: int, count: int, dtype: DType) -> GpuBuffer:
        return GpuBuffer(buffer.address + offset, count, dtype, buffer.owner)

    def to_device(self, array: Array) -> GpuBuffer:
        with self.queue.turn():
            allocation = self.queue.upload(array)
        return GpuBuffer(allocation.address, array.size, BY_NUMPY[array.dtype], allocation)

    def to_host(self, buffer: GpuBuffer, shape: tuple[int, ...]) -> Any:
        if self.deliver is not None:
            return self.deliver(buffer, tuple(shape))
        with self.queue.turn():
            return self.queue.download(buffer.address, shape, buffer.dtype.numpy)

    def read(self, buffer: GpuBuffer, dtype: DType) -> int | bool:
        with self.queue.turn():
            value: int = self.queue.download(buffer.address, (), dtype.numpy).item()
        return value

    def copy(self, source: GpuBuffer, target: GpuBuffer) -> None:
        queue, size = self.queue, source.count * source.dtype.size
        with queue.turn():
            ends = target.address, source.address
            queue.gpu.checked("cuMemcpyDtoDAsync", *ends, size, queue.stream.handle)

    def spare(self, arguments: Sequence[object], positions: Sequence[int]) -> Sequence[object]:
        """An imported module returns its results on the host, so it works on copies."""
        spared = [self.borrow(arguments[position]) or arguments[position] for position in positions]
        for number, array in enumerate(spared):
            if isinstance(array, Borrowed):
                self.copy(array.buffer, copy := self.allocate(array.buffer.count, array.dtype))
                spared[number] = Borrowed(copy, array.shape, array.dtype)
        return spared

    def keep(self, value: object) -> object:
        if isinstance(value, DeviceArray):
            return KeptArray(value.allocation, value.address, value.layout)
        if not isinstance(value, np.ndarray):
            return value
        buffer = self.to_device(value)
        return KeptArray(buffer.owner, buffer.address, ArrayLayout(value.shape, buffer.dtype))

    def place_like(self, results: tuple[Any, ...], arguments: Sequence[object]) -> tuple[Any, ...]:
        if any(foreign.READERS[type(value)](value)[2] is not None for value in arguments):
            return results
        return tuple(np.asarray(x) if isinstance(x, DeviceArray) else x for x in results)

    def borrow(self, value: object) -> Borrowed[GpuBuffer] | None:
        """For an imported module, which has waited for its results by the time it returns."""
        reading = foreign.READERS[type(value)](value)
        if (source := reading[2]) is None:
            return None
        with self.queue.turn():
            self.queue.follow(source.stream() or LEGACY.handle)
            source.lend(self.queue.stream)
            return borrowed(*foreign.make_dense(self.queue, value, reading))
