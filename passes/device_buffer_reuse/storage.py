"""The edit that both modes make: several allocations become parts of one."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects.builtin import DYNAMIC_INDEX, MemRefType
from xdsl.ir import Attribute, Block, Operation, SSAValue

from fusec.passes.device_buffer_reuse.dependencies import Order
from fusec.passes.device_buffer_reuse.indices import Index, IndexBuilder
from fusec.passes.device_buffer_reuse.liveness import LiveBuffer, ancestor_in
from fusec.passes.device_buffer_reuse.timeline import Timeline
from fusec.passes.device_buffer_reuse.tokens import Tokens


class Storage:
    """One allocation in `block`, from before the first of its members to after the last."""

    def __init__(
        self, members: Sequence[LiveBuffer], block: Block, timeline: Timeline, order: Order | None
    ) -> None:
        self._order = order
        self.members = members
        self.allocator = members[0].role.allocator
        self._block = block
        first = ancestor_in(block, min((b.alloc for b in members), key=timeline.spans.__getitem__))
        self._freed_last = max(members, key=lambda buffer: timeline.spans[buffer.free])
        last = ancestor_in(block, self._freed_last.free)
        assert first is not None and last is not None
        self.first, self._last = first, last
        self.start = timeline.spans[first].start
        self.build = IndexBuilder(first)

    @property
    def sizes(self) -> list[SSAValue]:
        return [size for buffer in self.members for size in buffer.role.sizes]

    def allocate(
        self, type_: MemRefType[Any], sizes: Sequence[SSAValue], alignment: int, name: str | None
    ) -> SSAValue:
        alloc = self.build.insert(self.allocator.alloc(type_, sizes, alignment))
        storage = alloc.results[0]
        storage.name_hint = name
        free = self._freed_last.free.clone({self._freed_last.value: storage})
        free.location = self._last.location
        self._block.insert_op_after(free, self._last)
        if isinstance(self._order, Tokens):
            self._order.reroute(self.members, alloc, free)
        return storage

    def allocate_flat(
        self, element: Attribute, count: Index, alignment: int, name: str | None
    ) -> SSAValue:
        length, sizes = (count, []) if isinstance(count, int) else (DYNAMIC_INDEX, [count])
        type_ = MemRefType(element, [length], memory_space=self.members[0].type.memory_space)
        return self.allocate(type_, sizes, alignment, name)

    def replace(self, storage: SSAValue, views: Sequence[Operation | None]) -> None:
        """Puts each view where its member was allocated. None stands for all of `storage`."""
        for buffer, view in zip(self.members, views, strict=True):
            block = buffer.alloc.parent
            assert block is not None
            block.erase_op(buffer.free)
            if view is not None:
                view.location = buffer.alloc.location
                view.results[0].name_hint = buffer.value.name_hint
                block.insert_op_before(view, buffer.alloc)
            buffer.value.replace_all_uses_with(storage if view is None else view.results[0])
            block.erase_op(buffer.alloc)
