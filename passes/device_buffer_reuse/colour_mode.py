"""`mode=color`: buffers of one element type take turns in one allocation."""

from collections import defaultdict
from collections.abc import Sequence

from xdsl.ir import Block

from fusec.passes.device_buffer_reuse.colouring import Reach, colour
from fusec.passes.device_buffer_reuse.dependencies import Order
from fusec.passes.device_buffer_reuse.interference import Interference, Intervals
from fusec.passes.device_buffer_reuse.liveness import LiveBuffer, ancestor_in
from fusec.passes.device_buffer_reuse.remarks import Remarks
from fusec.passes.device_buffer_reuse.storage import Storage
from fusec.passes.device_buffer_reuse.timeline import (
    BRANCHES,
    Estimates,
    Span,
    Timeline,
    inner_blocks,
)
from fusec.passes.device_buffer_reuse.windows import AllocWindows


def share_by_colour(
    buffers: Sequence[LiveBuffer],
    timeline: Timeline,
    windows: AllocWindows,
    dependencies: Order | None,
    remarks: Remarks,
) -> None:
    kinds: dict[object, list[LiveBuffer]] = defaultdict(list)
    for buffer in buffers:
        kind = (buffer.role.allocator, buffer.type.element_type, buffer.type.memory_space)
        if buffer.usage.is_read_by_host:
            remarks.unshared(buffer, "the host reads it, which only mode=arena allows for")
        else:
            kinds[kind].append(buffer)
    estimates, spans = Estimates(timeline), timeline.spans
    storages = []
    for alike in kinds.values():
        reaches = [
            Reach(opens, spans[buffer.alloc].start, spans[buffer.free].end, spans[block].end)
            for buffer in alike
            for opens, block in [windows.of(buffer)]
        ]
        sizes = [buffer.estimate(estimates) for buffer in alike]
        intervals = Intervals([buffer.live for buffer in alike])
        arms = {i: _other_arms(buffer, timeline) for i, buffer in enumerate(alike)}
        slots = [[buffer] for buffer in alike]
        unordered = dependencies.interference(slots, intervals) if dependencies else None
        for indices in colour(sizes, intervals, reaches, arms, unordered):
            if len(members := [alike[i] for i in indices]) > 1:
                storages.append(Storage(members, _common_block(members), timeline, dependencies))
                remarks.shared(members, "one allocation")
            else:
                remarks.unshared(members[0], _why_alone(indices[0], intervals, unordered))
    for storage in sorted(storages, key=lambda storage: storage.start):
        windows.hoist(storage.sizes, storage.first)
        _sweep(storage)


def _why_alone(i: int, intervals: Intervals, unordered: Interference | None) -> str:
    count = len(intervals.ranges)
    if count == 1:
        return "no other buffer that may share has its element type, memory space and kind of alloc"
    if len(intervals.neighbours(i)) == count:
        return "it is live together with every other buffer of its element type"
    if unordered and len(unordered.neighbours(i)) == count:
        return "nothing orders its uses before or after those of another buffer of its element type"
    return (
        "each allocation that it could join is in use at the same time, is in another arm of a"
        " branch, or starts before its size is known"
    )


def _other_arms(buffer: LiveBuffer, timeline: Timeline) -> list[Span]:
    """The arms that do not run when the buffer's alloc does."""
    return [
        timeline.spans[other]
        for arm, holder in timeline.enclosing(buffer.alloc)
        if holder.name in BRANCHES
        for other in inner_blocks(holder)
        if other is not arm
    ]


def _common_block(members: Sequence[LiveBuffer]) -> Block:
    block = members[0].alloc.parent
    for buffer in members:
        while block is not None and ancestor_in(block, buffer.alloc) is None:
            block = block.parent_block()
    assert block is not None
    return block


def _sweep(storage: Storage) -> None:
    members, build = storage.members, storage.build
    largest = members[0]
    alignment = max(buffer.role.alignment for buffer in members)
    # A size may be negative on a run that never reaches its own alloc.
    is_reached = any(b.alloc is storage.first and 0 not in b.shape for b in members)
    is_alike = all(buffer.shape == largest.shape for buffer in members)
    if not storage.sizes or (is_alike and is_reached):
        shared = storage.allocate(largest.type, largest.role.sizes, alignment, "shared")
    else:
        count = build.maximum([build.product(buffer.shape) for buffer in members])
        count = count if is_reached else build.at_least_zero(count)
        shared = storage.allocate_flat(largest.type.element_type, count, alignment, "shared")
    views = [storage.allocator.prefix(shared, b.type, b.role.sizes, build) for b in members]
    storage.replace(shared, views)
