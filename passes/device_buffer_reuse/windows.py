"""How far up each buffer's allocation can move, given where its sizes become known."""

from collections.abc import Iterable
from typing import NamedTuple

from xdsl.ir import Block, Operation, SSAValue
from xdsl.traits import is_side_effect_free, is_speculatable

from fusec.dialects.types import constant_of
from fusec.passes.device_buffer_reuse.liveness import LiveBuffer
from fusec.passes.device_buffer_reuse.timeline import (
    BRANCHES,
    DIVISIONS,
    LOOPS,
    Timeline,
)
from fusec.passes.device_buffer_reuse.tokens import has_tokens


class AllocWindow(NamedTuple):
    """The allocation may be anywhere in `block`, from the instant `opens` on."""

    opens: int
    block: Block


class AllocWindows:
    """With `stay_in_loops`, no allocation leaves the loop that it is in."""

    def __init__(self, timeline: Timeline, stay_in_loops: bool) -> None:
        self._timeline = timeline
        self._stay_in_loops = stay_in_loops
        self._known: dict[SSAValue, AllocWindow] = {}
        self._moved: set[Operation] = set()

    def of(self, buffer: LiveBuffer) -> AllocWindow:
        if has_tokens(buffer):
            # Tokens order the ops of one block.
            block = buffer.alloc.parent
            assert block is not None
            fence = AllocWindow(self._timeline.spans[block].start, block)
        else:
            fence = self._innermost(buffer.alloc, LOOPS if self._stay_in_loops else frozenset())
        return _latest([fence, *map(self._earliest, buffer.role.sizes)])

    def hoist(self, sizes: Iterable[SSAValue], before: Operation) -> None:
        """Moves up what computes `sizes`. Successive calls must go down the program."""
        spans = self._timeline.spans
        late: list[Operation] = []
        pending = list(sizes)
        while pending:
            op = pending.pop().owner
            is_late = op in spans and spans[op].start > spans[before].start
            if is_late and isinstance(op, Operation) and op not in self._moved:
                self._moved.add(op)
                late.append(op)
                pending += op.operands
        assert before.parent is not None
        for op in sorted(late, key=spans.__getitem__):
            assert op.parent is not None
            before.parent.insert_op_before(op.parent.detach_op(op), before)

    def _earliest(self, size: SSAValue) -> AllocWindow:
        """The first place where `size` could be computed."""
        spans, known = self._timeline.spans, self._known
        pending = [size]
        while pending:
            value = pending.pop()
            owner = value.owner
            if value in known:
                continue
            if owner not in spans or constant_of(value) is not None:
                known[value] = AllocWindow(0, self._timeline.root)
            elif isinstance(owner, Block):
                known[value] = AllocWindow(spans[owner].start, owner)
            elif not _can_move(owner):
                assert owner.parent is not None
                known[value] = AllocWindow(spans[owner].end, owner.parent)
            elif missing := [v for v in owner.operands if v not in known]:
                pending += [value, *missing]
            else:
                # A branch may be what keeps the result small enough to allocate.
                fence = self._innermost(owner, BRANCHES)
                known[value] = _latest([fence, *(known[v] for v in owner.operands)])
        return known[size]

    def _innermost(self, op: Operation, kinds: frozenset[str]) -> AllocWindow:
        around = (block for block, holder in self._timeline.enclosing(op) if holder.name in kinds)
        block = next(around, self._timeline.root)
        return AllocWindow(self._timeline.spans[block].start, block)


def _latest(windows: Iterable[AllocWindow]) -> AllocWindow:
    return max(windows, key=lambda window: window.opens)


def _can_move(op: Operation) -> bool:
    if op.name in DIVISIONS:
        return (constant_of(op.operands[1]) or 0) > 0
    if op.name in ("memref.dim", "tensor.dim"):
        return constant_of(op.operands[1]) is not None
    is_safe = op.name.startswith("arith.") or is_speculatable(op)
    return bool(is_safe) and not op.regions and is_side_effect_free(op)
