"""Runs a routine's calls of NVIDIA's libraries on simulated memory, checking every access."""

from collections.abc import Sequence

import numpy as np

from fusec.dtypes import UI8, Array, DType
from fusec.primitives.sim.memory import Allocation, SimBuffer
from fusec.routines import Routine
from fusec.runtime.routines import RoutineCall
from fusec.runtime.routines.nvidia import run_on_gpu
from fusec.runtime.routines.session import Libraries, Session
from fusec.runtime.sim.nvidia import Job, require, simulated_libraries
from fusec.runtime.sim.source import KernelError

_STREAM = 7


def _address(buffer: SimBuffer) -> int:
    return buffer.allocation.data.ctypes.data + buffer.start


class _SimulatedSession(Session):
    """It is also the libraries' machine, whose memory is the launch's buffers and its scratch."""

    def __init__(self, buffers: list[SimBuffer], operands: int, *, checks_reads: bool) -> None:
        super().__init__(Libraries(simulated_libraries(self).__getitem__), _STREAM)
        self._buffers, self._operands, self._checks_reads = buffers, operands, checks_reads

    def claim(self, address: int, size: int, use: str) -> Array:
        if not size:
            return np.empty(0, np.uint8)
        for number, buffer in enumerate(self._buffers):
            start = buffer.start + address - _address(buffer)
            if buffer.start <= start <= buffer.end - size:
                part = SimBuffer(buffer.allocation, start, size, UI8)
                if use != "write" and self._checks_reads:
                    require(part.first_unwritten() is None, "a library reads uninitialised memory")
                if use != "read":
                    require(number >= self._operands, "a library writes to an operand")
                    if (marks := part.marks) is not None:
                        marks[:] = -1
                return part.elements
        raise KernelError(f"a library's access of {size} bytes is out of bounds")

    def submit(self, stream: int, job: Job) -> None:
        require(stream == _STREAM, "a library works on another stream")
        job()

    def allocate(self, size: int) -> int:
        allocation = Allocation.fresh(size + 256)
        self._buffers.append(SimBuffer(allocation, -allocation.data.ctypes.data % 256, size, UI8))
        return _address(self._buffers[-1])

    def copy(self, target: int, source: int, size: int) -> None:
        self.upload(target, self.claim(source, size, "read"))

    def upload(self, target: int, source: Array) -> None:
        self.claim(target, source.nbytes, "write")[:] = source.reshape(-1).view(np.uint8)

    def download(self, source: int, shape: Sequence[int], dtype: DType) -> Array:
        data = self.claim(source, int(np.prod(shape)) * dtype.size, "read")
        return data.copy().view(dtype.numpy).reshape(shape)


def run(routine: Routine, batch: int, arguments: Sequence[SimBuffer | int], is_whole: bool) -> None:
    """`is_whole` says that earlier kernels ran all their blocks."""
    words = [_address(each) if isinstance(each, SimBuffer) else int(each) for each in arguments]
    buffers = [each for each in arguments if isinstance(each, SimBuffer)]
    session = _SimulatedSession(buffers, len(routine.operands), checks_reads=is_whole)
    run_on_gpu(session, RoutineCall(routine, batch, words))
