"""The primitives that know about threads and memory."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from fusec.dtypes import I1, I32, I64, Array
from fusec.primitives.sim import values
from fusec.primitives.sim.memory import (
    BLOCK_SHIFT,
    THREAD_BITS,
    THREAD_MASK,
    Allocation,
    Buffer,
    History,
    Pointer,
    Race,
)
from fusec.primitives.sim.traffic import Traffic
from fusec.primitives.sim.values import Boolean, Fault, Integer, describe, element, integer

WARP = 32
WIDEST_ACCESS = 16
"""Bytes in `ld.v4.b32`."""
MAX_SHARED = 48 * 1024
"""Bytes of static shared memory that a block may have, on every architecture."""

READS = ("load", "load_aligned", "gather")
"""The primitives that do nothing with their pointer but read through it."""


class Wave:
    """Some whole blocks of a launch, whose threads run each primitive together."""

    PRIMITIVES = (
        *READS,
        *("store", "store_aligned", "scatter", "advance", "shared"),
        *("thread_id", "block_id", "barrier", "shuffle_xor", "idiv", "imod"),
    )

    def __init__(
        self,
        blocks: Sequence[int],
        threads: int,
        traffic: defaultdict[tuple[str, str], Traffic] | None = None,
    ) -> None:
        self.active: Boolean = True
        """The threads that control has brought here."""
        self._threads, self._traffic = threads, traffic
        self._places = np.arange(len(blocks) * threads)
        self._rows, self._thread_ids = np.divmod(self._places, threads)
        self._block_ids = np.asarray(blocks, np.int64)[self._rows]
        self._stamps = self._block_ids << BLOCK_SHIFT | 1 << THREAD_BITS | self._thread_ids
        self._shared_bytes = 0

    def name_thread(self, place: int) -> str:
        return f"block {self._block_ids[place]}, thread {self._thread_ids[place]}"

    def forbid(self, condition: Any, message: str) -> None:
        """Faults if the condition holds in an active thread."""
        if (culprits := np.logical_and(condition, self.active)).any():
            raise Fault(message, int(culprits.argmax()))

    def thread_id(self) -> Integer:
        return self._thread_ids

    def block_id(self) -> Integer:
        return self._block_ids

    def idiv(self, i: Integer, n: Integer) -> Integer:
        self.forbid(integer(n) <= 0, "the divisor is not positive")
        return values.idiv(i, n)

    def imod(self, i: Integer, n: Integer) -> Integer:
        self.forbid(integer(n) <= 0, "the divisor is not positive")
        return values.imod(i, n)

    def barrier(self) -> None:
        self._check_together(self._threads, "divergent barrier: the rest of its block waits")
        self._stamps = self._stamps + self.active * (1 << THREAD_BITS)

    def shuffle_xor(self, v: Array, delta: Integer) -> Array:
        element(v)
        delta = integer(delta)
        self.forbid((delta < 0) | (delta >= WARP), "a shuffle reaches outside its warp")
        if self._threads % WARP:
            raise Fault(f"divergent shuffle: {self._threads} threads do not make whole warps")
        self._check_together(WARP, "divergent shuffle: the rest of its warp waits")
        return v if v.shape[1] == 1 else v.take(self._places ^ delta % WARP, axis=1)

    def _check_together(self, size: int, message: str) -> None:
        if isinstance(self.active, np.ndarray):
            groups = self.active.reshape(-1, size)
            absent = groups.any(axis=1, keepdims=True) & ~groups
            if absent.any():
                raise Fault(f"{message} for this thread", int(absent.argmax()))

    def shared(self, size: int, dtype: str) -> Pointer:
        kind = values.named(dtype)
        row = -(-size * kind.size // WIDEST_ACCESS) * WIDEST_ACCESS
        self._shared_bytes += row
        if self._shared_bytes > MAX_SHARED:
            raise Fault(f"{self._shared_bytes} bytes of shared memory pass CUDA's {MAX_SHARED}")
        total = row * (int(self._rows[-1]) + 1)
        buffer = Buffer(Allocation.fresh(total), 0, total // kind.size, kind)
        return Pointer("shared memory", buffer, History(0, total, kind.size), True, size)

    def advance(self, ptr: Pointer, count: Integer) -> Pointer:
        return _pointer(ptr).at(ptr.offset + integer(count))

    def load(self, ptr: Pointer, offset: Integer, lanes: int, mask: Boolean = True) -> Array:
        return self._access(ptr, offset, values.lane_numbers(lanes), mask)

    def store(self, ptr: Pointer, offset: Integer, v: Array, mask: Boolean = True) -> None:
        element(v)
        self._access(ptr, offset, values.lane_numbers(len(v)), mask, v)

    def gather(self, ptr: Pointer, offset: Integer, steps: Array, mask: Boolean = True) -> Array:
        element(steps, I32, I64)
        return self._access(ptr, offset, steps, mask)

    def scatter(
        self, ptr: Pointer, offset: Integer, steps: Array, v: Array, mask: Boolean = True
    ) -> None:
        element(steps, I32, I64)
        self._access(ptr, offset, steps, mask, v)

    def load_aligned(
        self, ptr: Pointer, offset: Integer, lanes: int, mask: Boolean = True
    ) -> Array:
        width = self._aligned_width(ptr, offset, lanes, mask)
        return self._access(ptr, offset, values.lane_numbers(lanes), mask, None, width)

    def store_aligned(self, ptr: Pointer, offset: Integer, v: Array, mask: Boolean = True) -> None:
        element(v)
        width = self._aligned_width(ptr, offset, len(v), mask)
        self._access(ptr, offset, values.lane_numbers(len(v)), mask, v, width)

    def _aligned_width(self, ptr: Pointer, offset: Integer, lanes: int, mask: Boolean) -> int:
        """The elements that one instruction of the access moves."""
        if not values.is_boolean(mask):
            raise Fault(f"expected a boolean mask, got {describe(mask)}")
        size = _pointer(ptr).buffer.dtype.size
        alignment = min(len(values.lane_numbers(lanes)) * size, WIDEST_ACCESS)
        address: Integer = ptr.buffer.start + (ptr.offset + integer(offset)) * size
        self.forbid(
            (address & alignment - 1 != 0) & mask,
            f"misaligned access to {ptr.name}: the address is not a multiple of {alignment}",
        )
        return alignment // size

    def _access(
        self,
        ptr: Pointer,
        offset: Integer,
        steps: Array,
        mask: Boolean,
        stored: Array | None = None,
        width: int = 1,
    ) -> Array:
        """Checks and makes a load, or a store if there is something `stored`."""
        buffer, writing = _pointer(ptr).buffer, stored is not None
        shape = (len(steps), len(self._places))
        if not values.is_boolean(mask):
            element(mask, I1, lanes=len(steps))
        if writing:
            element(stored, buffer.dtype, lanes=len(steps))

        # Everything below is flat, with an entry for each lane of each thread that takes part.
        enabled = np.logical_and(mask, self.active)
        chosen = slice(None) if enabled.all() else np.flatnonzero(_spread(enabled, shape))
        elements = _spread(steps.astype(np.int64) + (ptr.offset + integer(offset)), shape)[chosen]
        # Through integers, so that every bit of a NaN is kept.
        memory = buffer.elements.view(f"u{buffer.dtype.size}")
        result = np.zeros(shape, memory.dtype)
        if len(elements):
            elements = self._check(ptr, elements, shape, chosen, writing)
            if self._traffic is not None and ptr.shared_count is None:
                self._count(ptr, elements, shape, chosen, writing, width)
            if stored is None:
                result.reshape(-1)[chosen] = memory[elements]
            else:
                memory[elements] = _spread(stored.view(memory.dtype), shape)[chosen]
        return result.astype(np.bool_) if buffer.dtype is I1 else result.view(buffer.dtype.numpy)

    def _check(
        self,
        ptr: Pointer,
        elements: Array,
        shape: tuple[int, int],
        chosen: slice | Array,
        writing: bool,
    ) -> Array:
        """Faults on a bad access. Gives the elements' places in the buffer."""

        def fault(position: Any, kind: str, reason: str = "") -> Fault:
            access = "write to" if writing else "read of"
            message = f"{kind} {access} {ptr.name}[{elements[position]}]{reason}"
            return Fault(message, int(_spread(self._places, shape)[chosen][position]))

        count = ptr.buffer.count if ptr.shared_count is None else ptr.shared_count
        unsigned = elements.view(np.uint64)
        if unsigned.max() >= count:
            raise fault((unsigned >= count).argmax(), "out-of-bounds", f", of {count} elements")
        places = elements
        if ptr.shared_count is not None:
            row = ptr.buffer.count // (self._rows[-1] + 1)
            places = elements + _spread(self._rows * row, shape)[chosen]
        marks = ptr.buffer.marks
        if marks is None:
            if writing:
                raise fault(0, "forbidden", ", which is an input")
            return places
        if ptr.history is not None:
            race = ptr.record(places, _spread(self._stamps, shape)[chosen], writing)
            if race:
                raise fault(race.position, "racing", _explain(race))
        if writing:
            marks[places] = -1
        elif ptr.check_written and (unwritten := marks[places] != -1).any():
            raise fault(unwritten.argmax(), "uninitialised")
        return places

    def _count(
        self,
        ptr: Pointer,
        elements: Array,
        shape: tuple[int, int],
        chosen: slice | Array,
        writing: bool,
        width: int,
    ) -> None:
        assert self._traffic is not None
        # A request is named by its instruction and the first thread of its warp.
        warps = self._places - self._thread_ids % WARP
        requests = values.lane_numbers(shape[0]) // width * shape[1] + warps
        size = ptr.buffer.dtype.size
        traffic = self._traffic[ptr.name, "store" if writing else "load"]
        traffic.count(requests.ravel()[chosen], ptr.buffer.start + elements * size, size)


def _pointer(value: object) -> Pointer:
    if not isinstance(value, Pointer):
        raise Fault(f"expected a pointer, got {describe(value)}")
    return value


def _spread(array: Array, shape: tuple[int, int]) -> Array:
    """The array broadcast to `shape`, and flat."""
    if array.shape != shape:
        array, source = np.empty(shape, array.dtype), array
        array[...] = source
    return array.ravel()


def _explain(race: Race) -> str:
    other = f"block {race.stamp >> BLOCK_SHIFT}, thread {race.stamp & THREAD_MASK}"
    return f": {other} {race.verb} it too, and no barrier orders them"
