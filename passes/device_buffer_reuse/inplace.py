"""Lets a launch write over an input that dies there, where the launch says that it can."""

from collections.abc import Sequence

from xdsl.ir import Operation

from fusec.passes.device_buffer_reuse.dependencies import Order
from fusec.passes.device_buffer_reuse.interface import Access
from fusec.passes.device_buffer_reuse.interference import Intervals
from fusec.passes.device_buffer_reuse.liveness import LiveBuffer
from fusec.passes.device_buffer_reuse.timeline import Timeline

Slot = list[LiveBuffer]
"""Buffers at one offset, each written in place of the one before."""


def find_slots(
    buffers: Sequence[LiveBuffer], timeline: Timeline, dependencies: Order | None = None
) -> list[Slot]:
    def can_replace(op: Operation, old: LiveBuffer, new: LiveBuffer) -> bool:
        return (
            (new.live.start, old.live.end) == timeline.spans[op]
            and old is not new
            and old.width == new.width
            # Through a second operand, an element may be read after it has been written.
            and old.usage.accesses.count(op) == new.usage.accesses.count(op) == 1
            and (dependencies is None or dependencies.is_last(op, old))
        )

    by_value = {buffer.value: buffer for buffer in buffers}
    slots = {buffer: [buffer] for buffer in buffers}
    users = {op: None for buffer in buffers for op in buffer.usage.accesses if op in timeline.spans}
    for op in sorted(users, key=timeline.spans.__getitem__):
        role = timeline.roles[op]
        for source, target in role.inplace if isinstance(role, Access) else ():
            old, new = by_value.get(source), by_value.get(target)
            is_free = old and new and slots[old][-1] is old and slots[new][0] is new
            if old and new and is_free and can_replace(op, old, new):
                slots[new] = slots[old]
                slots[new].append(new)
    return [slot for buffer, slot in slots.items() if slot[0] is buffer]


def live_ranges(slots: Sequence[Slot]) -> Intervals:
    return Intervals([(slot[0].live.start, slot[-1].live.end) for slot in slots])
