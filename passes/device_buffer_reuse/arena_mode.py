"""`mode=arena`: buffers of any element type become views at offsets in one allocation."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from xdsl.dialects import arith, cf
from xdsl.dialects.builtin import i8

from fusec.diagnostics import diagnose, error_at
from fusec.dialects import device
from fusec.errors import SourceError
from fusec.integers import round_up
from fusec.passes.device_buffer_reuse.dependencies import Order
from fusec.passes.device_buffer_reuse.indices import Index, IndexBuilder
from fusec.passes.device_buffer_reuse.inplace import Slot, find_slots, live_ranges
from fusec.passes.device_buffer_reuse.interface import View
from fusec.passes.device_buffer_reuse.interference import Interference, Intervals
from fusec.passes.device_buffer_reuse.liveness import LiveBuffer
from fusec.passes.device_buffer_reuse.packing import height, lower_tail, pack, supports
from fusec.passes.device_buffer_reuse.remarks import Remarks, describe
from fusec.passes.device_buffer_reuse.roles import role_of
from fusec.passes.device_buffer_reuse.search import search, search_briefly
from fusec.passes.device_buffer_reuse.storage import Storage
from fusec.passes.device_buffer_reuse.timeline import Estimates, Timeline
from fusec.passes.device_buffer_reuse.windows import AllocWindows

_MOST_BYTES = 2**63 - 1
_MOST_NOTES = 20


@dataclass
class ArenaPlanner:
    timeline: Timeline
    windows: AllocWindows
    dependencies: Order | None
    remarks: Remarks
    alignment: int
    keeps_stated: bool
    """Whether a buffer that states its own alignment is exempt from `alignment`."""
    search: bool
    capacity: int | None

    def share(self, buffers: Sequence[LiveBuffer]) -> None:
        estimates = Estimates(self.timeline)
        for storage in sorted(self._arenas(buffers), key=lambda storage: storage.start):
            self._fill(storage, estimates)

    def _arenas(self, buffers: Sequence[LiveBuffer]) -> list[Storage]:
        """Each buffer joins the first arena of its outermost block by which its size is known."""
        spans = self.timeline.spans
        groups: dict[object, list[list[LiveBuffer]]] = defaultdict(list)
        blocks = {}
        for buffer in buffers:
            opens, blocks[buffer] = self.windows.of(buffer)
            arenas = groups[buffer.role.allocator, buffer.type.memory_space, blocks[buffer]]
            at = bisect_left(arenas, opens, key=lambda members: spans[members[0].alloc].start)
            if at == len(arenas):
                arenas.append([])
            arenas[at].append(buffer)
        every = (members for arenas in groups.values() for members in arenas)
        return [Storage(some, blocks[some[0]], self.timeline, self.dependencies) for some in every]

    def _fill(self, storage: Storage, estimates: Estimates) -> None:
        members, build = storage.members, storage.build
        all_state = all(b.role.alignment for b in members)
        least = 1 if all_state and self.keeps_stated else self.alignment
        alignment = max(least, *(max(b.role.alignment, b.width) for b in members))
        slots = find_slots(members, self.timeline, self.dependencies)
        exact = [max(b.estimate(estimates) for b in slot) for slot in slots]
        sizes = [round_up(size, alignment) for size in exact]
        if sum(sizes) > _MOST_BYTES:
            raise error_at(storage.first, "the buffers need more bytes than an index can count")
        intervals = live_ranges(slots)
        interference: Interference = intervals
        if self.dependencies:
            interference = self.dependencies.interference(slots, intervals)
        planned = pack(sizes, intervals, interference)
        if self.search:
            planned = search(sizes, intervals, interference, planned, self.capacity)
        else:
            planned = search_briefly(sizes, intervals, interference, planned)

        # As in MLIR's own planner, such an arena ends where its last buffer does.
        is_trimmed = all_state and not storage.sizes
        if is_trimmed:
            planned = lower_tail(exact, sizes, planned, intervals, interference)

        offsets: Sequence[Index] = planned
        total: Index = (top := height(exact if is_trimmed else sizes, planned))
        if self.capacity is not None:
            fixed = [0 if s[0].role.sizes else n for s, n in zip(slots, sizes, strict=True)]
            needed = intervals.peak(fixed)[0] if storage.sizes else top
            if needed > self.capacity:
                raise self._overflow(slots, fixed, intervals, needed)
        if _is_own_arena(storage) and not self._asserts(storage):
            self.remarks.unshared(members[0], "no other buffer can go into an arena with it")
            return
        self.remarks.shared(members, "an arena" + f" of {top} bytes" * (not storage.sizes))
        if storage.sizes:
            self.windows.hoist(storage.sizes, storage.first)
            lengths = [_bytes(slot, alignment, build) for slot in slots]
            offsets, total = _stack(lengths, supports(planned, interference), build)
        if self.capacity is not None and self._asserts(storage):
            fits = arith.CmpiOp(build.value(total), build.value(self.capacity), "sle")
            message = f"the arena is larger than its capacity of {self.capacity} bytes"
            build.insert(cf.AssertOp(build.insert(fits), message))
        arena = storage.allocate_flat(i8, total, alignment, "arena")
        at = {b: build.value(offset) for s, offset in zip(slots, offsets, strict=True) for b in s}
        views = [storage.allocator.view(arena, at[b], b.type, b.role.sizes) for b in members]
        storage.replace(arena, views)

    def _asserts(self, storage: Storage) -> bool:
        """Whether only the run can tell that the arena is within the capacity."""
        return self.capacity is not None and bool(storage.sizes)

    def _overflow(
        self, slots: Sequence[Slot], sizes: Sequence[int], intervals: Intervals, needed: int
    ) -> SourceError:
        peak, when = intervals.peak(sizes)
        live = [i for i in intervals.overlapping(when, when + 1).tolist() if sizes[i]]
        live.sort(key=lambda i: -sizes[i])
        buffers = [next(b for b in slots[i] if when < b.live.end) for i in live]
        notes = [
            diagnose("note", b.alloc, f"{describe(b.alloc)} is live at the peak: {sizes[i]} bytes")
            for i, b in zip(live[:_MOST_NOTES], buffers, strict=False)
        ]
        if rest := live[_MOST_NOTES:]:
            more = f"so are {len(rest)} more: {sum(sizes[i] for i in rest)} bytes"
            notes.append(diagnose("note", None, more))
        message = f"the buffers do not fit in a capacity of {self.capacity} bytes: "
        if self.capacity is not None and peak <= self.capacity:
            hint = "" if self.search else " (search=true may lower it)"
            message += f"the best arena found has {needed}{hint}, and "
        message += f"{peak} bytes are live at the peak"
        return error_at(buffers[0].alloc, message, *notes)


def _is_own_arena(storage: Storage) -> bool:
    """Whether it is one buffer that stays where it is, and that a view would add nothing to."""
    buffer, *others = storage.members
    if others or buffer.alloc is not storage.first:
        return False
    # The emitted program would pay for a `device.view` on every call.
    if isinstance(buffer.alloc, device.AllocOp):
        return True
    users = {use.operation for use in buffer.value.uses} - {buffer.free}
    roles = [role_of(op) for op in users]
    is_parted = roles and all(isinstance(role, View) and role.sizes is not None for role in roles)
    return bool(is_parted) and buffer.type.element_type == i8 and len(buffer.shape) == 1


def _bytes(slot: Slot, alignment: int, build: IndexBuilder) -> Index:
    # A size may be negative on a run that never reaches its own alloc.
    sizes = (build.at_least_zero(build.product([*b.shape, b.width])) for b in slot)
    return build.round_up(build.maximum(sizes), alignment)


def _stack(
    sizes: Sequence[Index], stacked: Sequence[tuple[int, Sequence[int]]], build: IndexBuilder
) -> tuple[list[Index], Index]:
    """Computes at run time the offsets that keep each slot above those it rests on."""
    offsets: list[Index] = [0] * len(sizes)
    tops: list[Index] = [0] * len(sizes)
    for i, below in stacked:
        offsets[i] = build.maximum(tops[j] for j in below)
        tops[i] = build.add(offsets[i], sizes[i])
    covered = {tops[j] for i, below in stacked for j in below if tops[i] != tops[j]}
    return offsets, build.maximum(top for top in tops if top not in covered)
