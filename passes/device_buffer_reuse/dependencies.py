"""The order that data dependencies alone put on accesses, for `consider-dataflow-branching`."""

from collections import ChainMap
from collections.abc import Hashable, Sequence
from functools import reduce
from operator import and_, or_
from typing import Protocol

from xdsl.ir import Block, Operation, SSAValue

from fusec.passes.device_buffer_reuse.interface import Access, Alloc, Free, View
from fusec.passes.device_buffer_reuse.interference import Intervals, Unordered
from fusec.passes.device_buffer_reuse.liveness import LiveBuffer
from fusec.passes.device_buffer_reuse.roles import buffers_among
from fusec.passes.device_buffer_reuse.timeline import Timeline, inner_blocks

_Facts = ChainMap[Hashable, int]
"""For a scalar, or for a way of touching a buffer, the accesses that must be over by then."""

_NEVER = 0
"""An access that nothing is known to wait for."""


class Order(Protocol):
    """An order on accesses that is weaker than the program's."""

    def is_last(self, op: Operation, buffer: LiveBuffer) -> bool: ...

    def interference(
        self, slots: Sequence[Sequence[LiveBuffer]], intervals: Intervals
    ) -> Unordered: ...


class Dependencies:
    """Finds only dependencies that hold on every run: to miss one costs memory, never safety.

    A set of accesses is an integer with a bit for each.
    """

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._bit: dict[Operation, int] = {}
        self._before: dict[Operation, int] = {}
        self._base: dict[SSAValue, SSAValue] = {}
        self._fresh: set[SSAValue] = set()
        self._visit(timeline.root, ChainMap())

    def is_last(self, op: Operation, buffer: LiveBuffer) -> bool:
        """Whether `op` waits for every other access to `buffer`."""
        others = (
            self._bit.get(other, _NEVER) for other in buffer.usage.accesses if other is not op
        )
        return all(self._before[op] >> bit & 1 for bit in others)

    def interference(
        self, slots: Sequence[Sequence[LiveBuffer]], intervals: Intervals
    ) -> Unordered:
        ops = [[op for buffer in slot for op in buffer.usage.accesses] for slot in slots]
        accesses = [[self._bit.get(op, _NEVER) for op in some] or [_NEVER] for some in ops]
        before = [reduce(and_, (self._before.get(op, 0) for op in some), -2) for some in ops]
        return Unordered(intervals, accesses, before)

    def _visit(self, block: Block, facts: _Facts) -> None:
        for op in block.ops:
            for inner in inner_blocks(op):
                # The block may not run, so it orders its own accesses before later ones, and
                # hands on no order from earlier ones.
                own, local = -1 << (len(self._bit) + 1), facts.new_child()
                self._visit(inner, local)
                for key, over in local.maps[0].items():
                    facts[key] = facts.get(key, 0) | over & own
            match role := self._timeline.roles[op]:
                case Alloc():
                    self._fresh.add(op.results[0])
                case View():
                    base = self._base.get(op.operands[0], op.operands[0])
                    self._base.update(dict.fromkeys(op.results, base))
                case Free():
                    pass
                case Access():
                    self._access(op, role, facts)
                case _ if not op.regions:
                    self._access(op, Access(either=buffers_among(op.operands)), facts)

    def _access(self, op: Operation, access: Access, facts: _Facts) -> None:
        # The first access to a new buffer can only be a write. Others in doubt count as reads.
        bases = {value: self._base.get(value, value) for value in access.buffers}
        writes = {*access.writes, *(v for v in access.either if bases[v] in self._fresh)}
        self._fresh.difference_update(bases.values())
        awaited: list[Hashable] = list(op.operands)
        produced: list[Hashable] = list(op.results)
        for value, base in bases.items():
            # Two views of one buffer may be disjoint, but each overlaps the whole.
            overlaps = (value, (base, "views")) if value is base else (value, base)
            kinds = ("read", "write") if value in writes else ("write",)
            awaited += [(part, kind) for part in overlaps for kind in kinds]
            parts = (value,) if value is base else (value, (base, "views"))
            produced += [(part, "write" if value in writes else "read") for part in parts]
        over = reduce(or_, (facts.get(key, 0) for key in awaited), 0)
        if bases:
            self._before[op] = over
            self._bit[op] = len(self._bit) + 1
            over |= 1 << self._bit[op]
        for key in produced:
            facts[key] = facts.get(key, 0) | over
