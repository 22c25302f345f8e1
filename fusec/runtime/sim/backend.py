"""The `cuda-sim` backend."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

import numpy as np

from fusec.dtypes import BY_NUMPY, Array, DType
from fusec.primitives.sim.memory import Allocation, History, Pointer, SimBuffer, lazy_zeros
from fusec.primitives.sim.traffic import Counts, Traffic
from fusec.primitives.sim.wave import WIDEST_ACCESS, Wave
from fusec.routines import Routine
from fusec.runtime.backend import Backend, Kernel
from fusec.runtime.sim.interpreter import Interpreter
from fusec.runtime.sim.source import KernelError, KernelSource

MAX_THREADS = 1024
MAX_GRID = 2**31 - 1
MAX_PARAMETERS = 4096 // 8
"""Every CUDA version takes 4 KiB of parameters, and each of ours has 8 bytes."""
MAX_DYNAMIC_SHARED = 227 * 1024
"""Bytes, on the architectures that have the most."""
WAVE_THREADS = 8192
"""Threads that run together: enough to hide Python's overhead, and few enough to stay in cache."""


@dataclass(frozen=True)
class LaunchRecord:
    kernel: Kernel
    grid: int
    sizes: dict[str, int]
    """The bytes in each parameter's buffer."""
    counts: Counts = field(default_factory=Counts)

    @property
    def traffic(self) -> defaultdict[tuple[str, str], Traffic]:
        """By parameter, and by `"load"` or `"store"`."""
        return self.counts.traffic


class SimBackend(Backend[SimBuffer]):
    """Runs CUDA kernels in NumPy, and raises `KernelError` at the first thing they do wrong."""

    name = "cuda-sim"

    def __init__(self) -> None:
        self.launches: list[LaunchRecord] | None = None
        """Set it to a list to have every launch added, with its memory traffic."""
        self.choose_blocks: Callable[[int], Iterable[int]] | None = None
        """Set it to run only some blocks of a grid. What the others would write then reads as 0."""

    def load(self, kernel: Kernel, built: bytes) -> KernelSource:
        source = KernelSource(kernel)
        if not 1 <= kernel.threads <= MAX_THREADS:
            raise source.error(f"a block has 1 to {MAX_THREADS} threads, not {kernel.threads}")
        if len(kernel.parameters) > MAX_PARAMETERS:
            raise source.error(f"{len(kernel.parameters)} parameters pass CUDA's {MAX_PARAMETERS}")
        if kernel.shared > MAX_DYNAMIC_SHARED:
            raise source.error(f"{kernel.shared} bytes of shared memory pass {MAX_DYNAMIC_SHARED}")
        return source

    def launch(
        self, handle: KernelSource, grid: int, arguments: Sequence[SimBuffer | int], workspace: int
    ) -> None:
        if not 1 <= grid <= MAX_GRID:
            raise handle.error(f"a grid has 1 to {MAX_GRID} blocks, not {grid}")
        bound = self._bind(handle, arguments)
        counts = None
        if self.launches is not None:
            pointers = (each for each in bound.values() if isinstance(each, Pointer))
            sizes = {each.name: each.buffer.end - each.buffer.start for each in pointers}
            self.launches.append(LaunchRecord(handle.kernel, grid, sizes))
            counts = self.launches[-1].counts
        blocks: Sequence[int] = range(grid)
        if self.choose_blocks is not None:
            blocks = sorted({block for block in self.choose_blocks(grid) if block in blocks})
        threads = handle.kernel.threads
        step = WAVE_THREADS // threads
        for first in range(0, len(blocks), step):
            wave = Wave(blocks[first : first + step], threads, counts, handle.kernel.shared)
            Interpreter(handle, wave, bound).run()
        for name in compress(handle.parameters, handle.kernel.read_only):
            if (element := bound[name].first_written()) is not None:
                raise handle.error(f"forbidden write to {name}[{element}], which is const")

    def call(self, routine: Routine, batch: int, arguments: Sequence[SimBuffer | int]) -> None:
        from fusec.runtime.sim import libraries

        libraries.run(routine, batch, arguments, is_whole=self.choose_blocks is None)

    def _bind(self, source: KernelSource, arguments: Sequence[SimBuffer | int]) -> dict[str, Any]:
        types = tuple(f"{a.dtype}*" if isinstance(a, SimBuffer) else "index" for a in arguments)
        if types != source.kernel.types:
            expected = ", ".join(source.kernel.types)
            raise source.error(f"it takes ({expected}), but is given ({', '.join(types)})")
        named = dict(zip(source.parameters, arguments, strict=True))
        bound: dict[str, Any] = {
            n: int(a) for n, a in named.items() if not isinstance(a, SimBuffer)
        }
        for group in _overlapping({n: a for n, a in named.items() if isinstance(a, SimBuffer)}):
            history = None
            if not source.maybe_written.isdisjoint(group):
                start, end = (
                    min(b.start for b in group.values()),
                    max(b.end for b in group.values()),
                )
                history = History(start, end, min(b.dtype.size for b in group.values()))
            for name, buffer in group.items():
                if buffer.start % WIDEST_ACCESS:
                    raise source.error(f"misaligned buffer {name}, at byte {buffer.start}")
                check = self.choose_blocks is None and buffer.first_unwritten() is not None
                bound[name] = Pointer(name, buffer, history, check)
        return bound

    def allocate(self, count: int, dtype: DType) -> SimBuffer:
        return SimBuffer(Allocation.fresh(count * dtype.size), 0, count, dtype)

    def view(self, buffer: SimBuffer, offset: int, count: int, dtype: DType) -> SimBuffer:
        view = SimBuffer(buffer.allocation, buffer.start + offset, count, dtype)
        if not buffer.start <= view.start <= view.end <= buffer.end:
            raise KernelError(
                f"out-of-bounds view: {count} x {dtype} at byte {offset} "
                f"of a buffer of {buffer.end - buffer.start} bytes"
            )
        return view

    def forget(self, buffer: SimBuffer) -> None:
        allocation = buffer.allocation
        if allocation.written is None:
            raise KernelError("an input is reused as scratch")
        if buffer.end - buffer.start == len(allocation.written):
            allocation.written = lazy_zeros(len(allocation.written))
        else:
            allocation.written[buffer.start : buffer.end] = 0

    def to_device(self, array: Array) -> SimBuffer:
        allocation = Allocation(array.reshape(-1).view(np.uint8), None)
        return SimBuffer(allocation, 0, array.size, BY_NUMPY[array.dtype])

    def adopt(self, array: Array) -> SimBuffer:
        buffer = self.to_device(array)
        buffer.allocation.written = np.full(array.nbytes, 0xFF, np.uint8)
        return buffer

    def to_host(self, buffer: SimBuffer, shape: tuple[int, ...]) -> Array:
        self._check_complete(buffer, "copied to the host")
        return buffer.elements.reshape(shape)

    def copy(self, source: SimBuffer, target: SimBuffer) -> None:
        if (source.count, source.dtype) != (target.count, target.dtype):
            raise KernelError(
                f"a copy of {source.count} x {source.dtype} to {target.count} x {target.dtype}"
            )
        if (marks := target.marks) is None:
            raise KernelError("forbidden copy to an input")
        if len(_overlapping({"source": source, "target": target})) == 1:
            raise KernelError("a copy between buffers that overlap")
        self._check_complete(source, "copied")
        target.elements[:] = source.elements
        marks[:] = -1

    def _check_complete(self, buffer: SimBuffer, use: str) -> None:
        if self.choose_blocks is None and (first := buffer.first_unwritten()) is not None:
            raise KernelError(
                f"uninitialised element {first} of {buffer.count} x {buffer.dtype} is {use}"
            )


def _overlapping(buffers: dict[str, SimBuffer]) -> list[dict[str, SimBuffer]]:
    """The buffers in groups, such that no two groups share a byte."""
    groups: list[dict[str, SimBuffer]] = []
    latest: dict[Allocation, dict[str, SimBuffer]] = {}
    for name, buffer in sorted(buffers.items(), key=lambda item: item[1].start):
        group = latest.get(buffer.allocation, {})
        if all(other.end <= buffer.start for other in group.values()):
            groups.append(group := {})
            latest[buffer.allocation] = group
        group[name] = buffer
    return groups
