"""Calls a program of many arguments from its schedule, without running its host function again.

That function checks and wraps each argument in Python, which for the hundreds of weights of a model
takes as long as its kernels. A replay compares their shapes and types with those of an earlier
call, and works out the arguments of all its launches in one NumPy expression.
"""

import ctypes
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from fusec.dtypes import BY_NUMPY, Array
from fusec.routines import Routine
from fusec.runtime.backend import Parameter
from fusec.runtime.device import Device
from fusec.runtime.native import pool
from fusec.runtime.routines import run_on_host
from fusec.runtime.schedule import Copy, Place, Result, Schedule, record

LEAST_PARAMETERS = 16
"""With fewer, the host function takes no longer than a replay's own few calls of NumPy."""
_MOST_REPLAYS = 128


class Caller:
    def __init__(
        self, device: Device, function: Callable[..., Any], parameters: Sequence[Parameter]
    ) -> None:
        self._device, self._function, self._parameters = device, function, parameters
        self._donated = [n for n, parameter in enumerate(parameters) if parameter.donated]
        self._kinds = bytes(b"*i"[parameter.shape is None] for parameter in parameters)
        self._seen: dict[tuple[Any, ...], None] = {}
        self._replays: dict[tuple[Any, ...], _Replay | None] = {}

    def call(self, arguments: Sequence[Any], stream: object = None) -> Any:
        accepted = [
            value if type(value) is np.ndarray else parameter.accept(value)
            for value, parameter in zip(arguments, self._parameters, strict=True)
        ]
        sizes = tuple([(x.shape, x.dtype) if type(x) is np.ndarray else x for x in accepted])
        replay = self._replays.get(sizes) or self._record(sizes, accepted)
        if replay is None or not all(self._is_writable(arguments[n]) for n in self._donated):
            return self._function(*arguments)
        try:
            addresses = pool.current().addresses(self._kinds, accepted)
        except ValueError:  # An array is not contiguous.
            return self._function(*arguments)
        if self._donated and replay.overlaps(addresses, self._donated):
            return self._function(*arguments)
        return replay.run(accepted, addresses)

    @staticmethod
    def _is_writable(value: object) -> bool:
        return type(value) is np.ndarray and value.flags.writeable

    def _record(self, sizes: tuple[Any, ...], accepted: Sequence[Any]) -> "_Replay | None":
        """Only sizes that come again are worth it."""
        if sizes in self._replays or sizes not in self._seen:
            _remember(self._seen, sizes, None)
            return None
        pairs = zip(self._parameters, accepted, strict=True)
        if any(type(x) is np.ndarray and each.accept(x) is not x for each, x in pairs):
            return None
        described = [(x.shape, BY_NUMPY[x.dtype]) if type(x) is np.ndarray else x for x in accepted]
        schedule = record(self._device, self._function, described, self._donated)
        replay = None if schedule is None else _Replay(self._device, schedule, accepted)
        _remember(self._replays, sizes, replay)
        return replay


def _remember(table: dict[Any, Any], key: object, value: object) -> None:
    if len(table) >= _MOST_REPLAYS:
        table.clear()
    table[key] = value


class _Replay:
    """Each word of each step is an entry of the table plus an offset. The last entry is 0."""

    def __init__(self, device: Device, schedule: Schedule, arguments: Sequence[Any]) -> None:
        self._device, self._schedule = device, schedule
        self._sizes = np.array([getattr(x, "nbytes", 0) for x in arguments], np.int64)
        self._steps: list[tuple[Any, bytes, slice]] = []
        words = list[tuple[int, int]]()
        for step in schedule.steps:
            values = [step.target, step.source] if isinstance(step, Copy) else step.arguments
            span = slice(len(words), len(words) + len(values))
            self._steps.append((step, b"i" * len(values), span))
            words += map(_word, values)
        self._entries, self._offsets = np.array(words, np.int64).reshape(-1, 2).T.copy()
        results = (each for each in schedule.results if isinstance(each, Result))
        self._new = [result.place.size for result in results if result.argument is None]

    def overlaps(self, addresses: Array, donated: Sequence[int]) -> bool:
        """Whether a donated argument shares memory with any other."""
        starts, ends = addresses, addresses + self._sizes
        before_end = np.searchsorted(np.sort(starts), ends[donated])
        ended = np.searchsorted(np.sort(ends), starts[donated], "right")
        return bool((before_end - ended > 1).any())

    def run(self, arguments: Sequence[Any], addresses: Array) -> Any:
        device, schedule, threads = self._device, self._schedule, pool.current()
        made = [device.allocate(size, "ui8").storage for size in self._new]
        arena = device.scratch(schedule.arena_bytes, "ui8")
        own = threads.addresses(b"*" * (len(made) + 1), [*made, arena.storage])
        table = np.concatenate((addresses, own, (0,)))
        words = tuple((table[self._entries] + self._offsets).tolist())
        for step, kinds, span in self._steps:
            if type(step) is Copy:
                ctypes.memmove(*words[span], step.target.size)  # type: ignore[call-arg]
            elif type(step.handle) is Routine:
                run_on_host(step.handle, step.grid, words[span])
            else:
                threads.launch(step.handle.address, kinds, words[span], step.grid, step.workspace)
        failed = arena.storage[: len(schedule.messages)].tobytes().find(0)
        device.release(arena)
        if failed >= 0:
            device.fail(schedule.messages[failed])
        memory = [*arguments, *made]
        results = [_result(each, memory) for each in schedule.results]
        return tuple(results) if schedule.is_tuple else results[0]


def _word(value: Any) -> tuple[int, int]:
    if isinstance(value, Place):
        return value.entry, value.offset
    return -1, value.ctypes.data if isinstance(value, np.ndarray) else value


def _result(result: Result | int, memory: Sequence[Array]) -> Array | int:
    if not isinstance(result, Result):
        return result
    return np.ndarray(result.shape, result.place.dtype.numpy, memory[result.place.entry])
