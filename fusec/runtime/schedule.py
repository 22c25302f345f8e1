"""The calling convention: for given sizes, a call is a list of steps over a table of addresses.

The table has an entry for each argument, then one for each result that lies in no donated argument,
then one for the arena. A step is a launch or a copy, and each of its buffers is an entry plus an
offset, or else a constant.
A schedule is found by running the emitted host function once, on a device that only takes notes,
so it needs nothing that a module of any version lacks.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from math import prod
from types import FunctionType
from typing import Any, NamedTuple

from fusec.dtypes import Array, DType
from fusec.integers import round_up
from fusec.routines import Routine
from fusec.runtime.backend import ALIGNMENT, Backend, Borrowed, Kernel
from fusec.runtime.device import Buffer, Device
from fusec.runtime.pool import Pool

MOST_STEPS = 8192
"""A longer call, which only a loop makes, runs its host code each time."""


@dataclass(eq=False)
class _Region:
    """An argument or an allocation, and where it comes to lie."""

    size: int
    entry: int | None = None
    start: int = 0


class Place(NamedTuple):
    """A buffer whose address differs from call to call."""

    region: _Region
    within: int
    size: int
    dtype: DType

    @property
    def entry(self) -> int:
        assert self.region.entry is not None
        return self.region.entry

    @property
    def offset(self) -> int:
        return self.region.start + self.within


class ScheduledLaunch(NamedTuple):
    handle: Any
    """The backend's, or a library's `Routine`."""
    grid: int
    arguments: Sequence[Any]
    """Each is an integer, a `Place`, or the backend's buffer of a constant."""
    workspace: int


class Copy(NamedTuple):
    source: Any
    target: Place


class Result(NamedTuple):
    place: Place
    shape: tuple[int, ...]
    argument: int | None = None
    """The donated argument that it lies in, if it has no entry of its own."""


@dataclass(frozen=True)
class Schedule:
    steps: Sequence[ScheduledLaunch | Copy]
    results: Sequence[Result | int]
    is_tuple: bool
    arena_bytes: int
    messages: Sequence[str]
    """Of the asserts on data. The steps leave their flags in the first bytes of the arena."""


class _Unschedulable(Exception):
    pass


class _Tape(Backend[Place]):
    def __init__(self) -> None:
        self.steps: list[ScheduledLaunch | Copy] = []
        self.regions: list[_Region] = []

    def _note(self, step: ScheduledLaunch | Copy) -> None:
        if len(self.steps) == MOST_STEPS:
            raise _Unschedulable
        self.steps.append(step)

    def load(self, kernel: Kernel, built: bytes) -> Any:
        raise _Unschedulable

    def launch(self, handle: Any, grid: int, arguments: Sequence[Any], workspace: int) -> None:
        self._note(ScheduledLaunch(handle, grid, arguments, workspace))

    def call(self, routine: Routine, batch: int, arguments: Sequence[Any]) -> None:
        self._note(ScheduledLaunch(routine, batch, arguments, 0))

    def allocate(self, count: int, dtype: DType) -> Place:
        self.regions.append(region := _Region(count * dtype.size))
        return Place(region, 0, region.size, dtype)

    def view(self, buffer: Any, offset: int, count: int, dtype: DType) -> Place:
        if not isinstance(buffer, Place):
            raise _Unschedulable
        return Place(buffer.region, buffer.within + offset, count * dtype.size, dtype)

    def to_device(self, array: Array) -> Place:
        raise _Unschedulable

    def to_host(self, buffer: Any, shape: tuple[int, ...]) -> Any:
        return Result(buffer, tuple(shape))

    def copy(self, source: Any, target: Place) -> None:
        self._note(Copy(source, target))


class _Recorder(Device):
    """A loaded device's twin, with its kernels and its checks, whose backend is a tape."""

    def __init__(self, device: Device) -> None:
        vars(self).update(vars(device))
        self.backend = self.tape = _Tape()
        self._pool, self._loaded = Pool(), device
        self.messages: list[str] = []
        self.flags = _Region(0)

    def handle(self, kernel: Kernel) -> Any:
        """A kernel that is first needed now belongs to the device, which outlives its twin."""
        return self._loaded.handle(kernel)

    def read(self, buffer: Buffer) -> int | bool:
        raise _Unschedulable

    def check(self, flag: Buffer, message: str) -> None:
        # The flag's own memory may be reused by a later step.
        self.tape.copy(flag.storage, Place(self.flags, self.flags.size, 1, flag.dtype))
        self.flags.size += 1
        self.messages.append(message)


def record(
    device: Device,
    function: Callable[..., Any],
    arguments: Sequence[tuple[tuple[int, ...], DType] | int],
    donated: Collection[int] = (),
) -> Schedule | None:
    """What `function` does with arrays of these shapes and types, and these host scalars.

    It is `None` if that depends on the elements, or takes too many steps.
    """
    recorder = _Recorder(device)
    on_tape = FunctionType(function.__code__, function.__globals__ | {"device": recorder})
    try:
        returned = on_tape(*(_stand_in(n, argument) for n, argument in enumerate(arguments)))
    except _Unschedulable:
        return None
    is_tuple = type(returned) is tuple
    results = list(returned) if is_tuple else [returned]
    entry = len(arguments)
    for number, result in enumerate(results):
        if not isinstance(result, Result):
            continue
        if not _is_whole(result.place):
            return None
        if (region := result.place.region).entry is None:
            region.entry = entry
            entry += 1
        elif region.entry in donated:
            results[number] = result._replace(argument=region.entry)
        else:
            return None
    arena_bytes = 0
    for region in (recorder.flags, *recorder.tape.regions):
        if region.entry is None:
            region.entry, region.start = entry, arena_bytes
            arena_bytes += round_up(region.size, ALIGNMENT)
    return Schedule(recorder.tape.steps, results, is_tuple, arena_bytes, recorder.messages)


def _stand_in(entry: int, argument: tuple[tuple[int, ...], DType] | int) -> Borrowed[Place] | int:
    if isinstance(argument, int):
        return argument
    shape, dtype = argument
    size = prod(shape) * dtype.size
    return Borrowed(Place(_Region(size, entry), 0, size, dtype), shape, dtype)


def _is_whole(place: object) -> bool:
    """fusec's own modules return nothing else, but one written by hand may."""
    return isinstance(place, Place) and place.size == place.region.size
