"""One call of a program on the GPU, from its arguments to its results."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np

from fusec.dtypes import BY_NUMPY
from fusec.errors import Error
from fusec.runtime.backend import Parameter
from fusec.runtime.cuda.arrays import UNORDERED, ArrayLayout, DeviceArray, Source
from fusec.runtime.cuda.buffer import borrowed
from fusec.runtime.cuda.donation import take_donated
from fusec.runtime.cuda.driver import LEGACY
from fusec.runtime.cuda.foreign import KNOWN, READERS, Reading, make_dense, stream_handle
from fusec.runtime.cuda.memory import Allocation
from fusec.runtime.cuda.queue import CAPTURED, LOANS
from fusec.runtime.cuda.replay import Replay
from fusec.runtime.device import Device
from fusec.runtime.schedule import Result, record

if TYPE_CHECKING:
    from fusec.runtime.cuda.backend import GpuBackend

_MOST_REPLAYS = 128
"""Sets of sizes that a program remembers. The one that came first is forgotten first."""

Sizes = tuple[Any, ...]
"""The layout of each array, and the value of each host scalar."""


class Caller:
    def __init__(
        self,
        backend: "GpuBackend",
        device: Device,
        function: Callable[..., Any],
        parameters: Sequence[Parameter],
    ) -> None:
        self._backend, self._queue = backend, backend.queue
        self._device, self._function, self._parameters = device, function, parameters
        self._replays: dict[Sizes, Replay | None] = {}
        self._arena: Allocation | None = None
        self._donated = [n for n, parameter in enumerate(parameters) if parameter.donated]

    def call(self, arguments: Sequence[object], stream: object = None) -> Any:
        try:
            readings = [READERS[type(value)](value) for value in arguments]
        except Error:  # Again, to say which argument is at fault.
            readings = list(map(self._read, self._parameters, arguments))
        addresses, sizes, sources = _columns(readings)
        lenders = dict.fromkeys(sources)
        lenders.pop(None, None)
        handle, others, heir = self._choose_stream(stream, lenders)

        queue, has_loans = self._queue, False
        owners: Sequence[Any] = ()
        entered = queue.enter(handle)
        is_captured = entered.identity is None
        try:
            for other in () if is_captured else others:
                queue.follow(other)
            for source in lenders:
                source.lend(entered)
                has_loans = has_loans or source.is_loan()
            replay = self._replays.get(sizes)
            if replay is None or self._donated or not KNOWN.issuperset(addresses):
                prepared = list(map(self._prepare, self._parameters, arguments, readings))
                if self._donated:
                    prepared = take_donated(queue, self._donated, arguments, readings, prepared)
                addresses, sizes, owners = _columns(prepared)
                replay = self._replay_for(sizes)
            if is_captured:
                self._allow_capture(replay, heir)
            if replay is None:
                return self._run_host_code(addresses, sizes, owners, heir)
            return self._run(replay, addresses, owners, is_captured, heir)
        except MemoryError as error:
            raise Error(str(error) or "out of memory on the host") from None
        finally:
            try:
                if has_loans and not is_captured:
                    LOANS.keep(queue.gpu, entered, (arguments, owners))
            finally:
                queue.leave(others)

    def _choose_stream(
        self, named: object, sources: Collection[Source]
    ) -> tuple[int, list[int], Source | None]:
        """The call's stream, the arguments' other streams, and the source that results get.

        There is no source if every argument is on the host, as the results will then be too.
        """
        handle, heir, others = None if named is None else stream_handle(named), UNORDERED, []
        if not sources:
            return handle or self._queue.gpu.own.handle, [], None
        for source in sources:
            if (theirs := source.stream()) and theirs != handle:
                if handle is None:
                    handle, heir = theirs, source.heir()
                elif theirs not in others:
                    others.append(theirs)
        return handle or LEGACY.handle, others, heir

    def _run(
        self,
        replay: Replay,
        addresses: Sequence[int],
        owners: Sequence[Any],
        is_captured: bool,
        heir: Source | None,
    ) -> Any:
        queue, schedule = self._queue, replay.schedule
        table, allocations = list(addresses), []
        for size in replay.sizes:
            allocations.append(allocation := queue.allocate(size))
            table.append(allocation.address)
        table.append(schedule.arena_bytes and self._reserve(schedule.arena_bytes, is_captured))
        replay.run(table, queue.stream.handle, is_captured)

        if schedule.messages:
            flags = queue.download(table[-1], (len(schedule.messages),), np.dtype(np.uint8))
            if not flags.all():
                self._device.fail(schedule.messages[int(flags.argmin())])
        if self._donated:
            by_entry = [*owners, *allocations]
            allocations = [by_entry[entry] for entry in replay.entries]
        elif heir is not None and not schedule.is_tuple and allocations:
            return DeviceArray(allocation, allocation.address, replay.layouts[0], heir)
        return self._deliver(replay, allocations, heir)

    def _deliver(self, replay: Replay, allocations: list[Allocation], heir: Source | None) -> Any:
        queue, schedule = self._queue, replay.schedule
        arrays = (
            queue.download(allocation.address, layout.shape, layout.dtype.numpy)
            if heir is None
            else DeviceArray(allocation, allocation.address, layout, heir)
            for allocation, layout in zip(allocations, replay.layouts, strict=True)
        )
        results = [next(arrays) if type(each) is Result else each for each in schedule.results]
        return tuple(results) if schedule.is_tuple else results[0]

    def _reserve(self, size: int, is_captured: bool) -> int:
        """The address of an arena of at least `size` bytes."""
        if is_captured:
            return self._queue.allocate(size).address
        if self._arena is None or self._arena.size < size:
            self._arena = None
            self._arena = self._queue.allocate(size)
        return self._arena.address

    # What a call like the last one skips.

    def _read(self, parameter: Parameter, value: object) -> Reading:
        with _blaming(parameter):
            return READERS[type(value)](value)

    def _prepare(
        self, parameter: Parameter, value: object, reading: Reading
    ) -> tuple[int, ArrayLayout | int, object]:
        """An array on the GPU, dense and aligned: its address, its layout and what keeps it."""
        queue, (address, layout, source) = self._queue, reading
        if source is not None and parameter.shape is not None:
            if isinstance(layout, ArrayLayout) and layout.strides is None and address in KNOWN:
                return address, layout, None
            with _blaming(parameter):
                return make_dense(queue, value, reading)
        accepted = parameter.accept(value)
        if not isinstance(accepted, np.ndarray):
            return 0, accepted, None
        if queue.stream.identity is None:
            raise _uncapturable(f"argument '{parameter.name}' is on the host")
        copy = queue.upload(accepted)
        return copy.address, ArrayLayout(accepted.shape, BY_NUMPY[accepted.dtype]), copy

    def _replay_for(self, sizes: Sizes) -> Replay | None:
        if sizes in self._replays:
            return self._replays[sizes]
        # A subclass wants to see each launch, as the profiler does.
        if type(self._device) is not Device:
            return None
        described = [size[:2] if isinstance(size, ArrayLayout) else size for size in sizes]
        schedule = record(self._device, self._function, described, self._donated)
        if len(self._replays) == _MOST_REPLAYS:
            del self._replays[next(iter(self._replays))]
        replay = None if schedule is None else Replay(self._queue, schedule, len(sizes))
        self._replays[sizes] = replay
        return replay

    def _allow_capture(self, replay: Replay | None, heir: Source | None) -> None:
        if replay is None:
            raise _uncapturable("its host code reads from the GPU, or loops for too long")
        if replay.schedule.messages:
            raise _uncapturable("it has an assert on data")
        if called := sorted(replay.routines - {"gemm"}):
            raise _uncapturable(f"it calls a library for {', '.join(called)}")
        if heir is None:
            raise _uncapturable("its results go to the host")
        # The graph needs the weights and the kernels.
        CAPTURED.append((replay, self._queue))

    def _run_host_code(
        self, addresses: Sequence[int], sizes: Sizes, owners: Sequence[Any], heir: Source | None
    ) -> Any:
        arguments = [
            borrowed(address, size, owner) if isinstance(size, ArrayLayout) else size
            for address, size, owner in zip(addresses, sizes, owners, strict=True)
        ]
        if heir is not None:
            self._backend.deliver = lambda buffer, shape: DeviceArray(
                buffer.owner, buffer.address, ArrayLayout(shape, buffer.dtype), heir
            )
        try:
            return self._function(*arguments)
        finally:
            self._backend.deliver = None


def _columns(triples: Sequence[tuple[Any, Any, Any]]) -> Iterable[tuple[Any, ...]]:
    return zip(*triples) if triples else ((), (), ())  # noqa: B905 (a keyword doubles its cost)


@contextmanager
def _blaming(parameter: Parameter) -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise Error(f"argument '{parameter.name}': {error}") from None


def _uncapturable(reason: str) -> Error:
    return Error(f"this call cannot be captured in a CUDA graph, because {reason}")
