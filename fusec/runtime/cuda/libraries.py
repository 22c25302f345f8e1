"""NVIDIA's math libraries on a real GPU."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module

from fusec.dtypes import Array, DType
from fusec.routines import Routine
from fusec.runtime.cuda.memory import Allocation
from fusec.runtime.cuda.queue import Queue
from fusec.runtime.routines import RoutineCall
from fusec.runtime.routines.session import Libraries, Session

_LIBRARIES = Libraries(cache(lambda name: import_module(f"nvmath.bindings.{name}")))


class _QueuedSession(Session):
    def __init__(self, queue: Queue) -> None:
        super().__init__(_LIBRARIES, queue.stream.handle)
        self._queue = queue
        self._allocations: list[Allocation] = []

    def allocate(self, size: int) -> int:
        self._allocations.append(self._queue.allocate(max(size, 1)))
        return self._allocations[-1].address

    def copy(self, target: int, source: int, size: int) -> None:
        self._queue.gpu.checked("cuMemcpyDtoDAsync", target, source, size, self.stream)

    def upload(self, target: int, source: Array) -> None:
        """The array is in pageable memory, which the driver reads before it returns."""
        if size := source.nbytes:
            gpu = self._queue.gpu
            gpu.checked("cuMemcpyHtoDAsync", target, source.ctypes.data, size, self.stream)

    def download(self, source: int, shape: Sequence[int], dtype: DType) -> Array:
        return self._queue.download(source, shape, dtype.numpy)


def run(queue: Queue, routine: Routine, batch: int, words: Sequence[int]) -> None:
    """It belongs between the queue's `enter` and `leave`."""
    from fusec.runtime.routines.nvidia import run_on_gpu

    # A library allocates when it makes a handle or a plan, which would spoil another's capture.
    with queue.gpu.unobtrusive():
        run_on_gpu(_QueuedSession(queue), RoutineCall(routine, batch, words))
