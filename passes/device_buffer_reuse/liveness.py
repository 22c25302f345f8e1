"""Marks the buffers that may share storage, and finds when each is live."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import prod
from typing import Any

from xdsl.dialects.builtin import (
    ComplexType,
    FixedBitwidthType,
    IndexType,
    MemRefType,
    NoneAttr,
    UnregisteredOp,
    VectorType,
)
from xdsl.ir import Attribute, Block, Operation, SSAValue

from fusec.dialects.upstream.table import unknown_properties
from fusec.integers import ceildiv
from fusec.passes.device_buffer_reuse.indices import Index
from fusec.passes.device_buffer_reuse.interface import Access, Alloc, Free, Opaque, Transfer, View
from fusec.passes.device_buffer_reuse.roles import (
    buffers_among,
    extents,
    role_of,
    waits_for_regions,
)
from fusec.passes.device_buffer_reuse.timeline import Estimates, Span, Timeline

_LARGEST_ESTIMATE = 2**40
"""Keeps the guesses for buffers with many dynamic sizes from overflowing 64 bits."""

_ESCAPES = {
    "func.return": "it is returned",
    "func.call": "it is passed to a call, which may keep it",
    "scf.yield": "it is yielded from its region",
    "bufferization.dealloc": "its free is conditional; run bufferization-lower-deallocations first",
}
_UNMANAGED = {
    "memref.alloca": "it is on the stack",
    "memref.realloc": "it keeps the elements of the buffer that it replaces",
    "bufferization.clone": "it is a clone; run convert-bufferization-to-memref first",
}
"""The ops that make a buffer but are no `Alloc`."""


@dataclass
class Usage:
    """What is done with a buffer and its views."""

    accesses: list[Operation] = field(default_factory=list)
    """An op is listed once for each of its operands that is the buffer or a view of it."""
    frees: list[Operation] = field(default_factory=list)
    outlasted_by: Operation | None = None
    """An op whose access may go on after it."""
    pinned_by: Operation | None = None
    """An op through which the buffer escapes, or that moves more than a scalar to the host."""
    is_read_by_host: bool = False


@dataclass(frozen=True, eq=False)
class LiveBuffer:
    """An alloc and its free."""

    alloc: Operation
    free: Operation
    role: Alloc
    type: MemRefType[Any]
    width: int
    """The bytes of an element."""
    usage: Usage
    live: Span

    @property
    def value(self) -> SSAValue:
        return self.alloc.results[0]

    @property
    def shape(self) -> list[Index]:
        return extents(self.type, self.role.sizes)

    def estimate(self, estimates: Estimates) -> int:
        """Its bytes, which are exact if its shape is static."""
        size = self.width * prod(max(estimates.of(n), 0) for n in self.shape)
        return min(size, _LARGEST_ESTIMATE) if self.role.sizes else size


@dataclass(frozen=True)
class LeftAlone:
    """Why a buffer cannot share storage."""

    reason: str
    culprit: Operation | None = None
    is_result: bool = False
    """It leaves the function, and so is not scratch."""


def mark(timeline: Timeline) -> Iterator[tuple[Operation, LiveBuffer | LeftAlone]]:
    """Each alloc in order, with its buffer if that may share storage."""
    for op, role in timeline.roles.items():
        if isinstance(role, Alloc):
            usage = usage_of(op.results[0], timeline)
            yield op, _pinned(op, usage) or _paired(op, role, usage, timeline)
        elif op.name in _UNMANAGED:
            yield op, LeftAlone(_UNMANAGED[op.name])


def pairs(timeline: Timeline) -> Iterator[LiveBuffer]:
    """The dense buffers that have one free, in their own block and after every access."""
    for op, role in timeline.roles.items():
        if isinstance(role, Alloc):
            found = _paired(op, role, usage_of(op.results[0], timeline), timeline)
            if isinstance(found, LiveBuffer):
                yield found


def _pinned(alloc: Operation, usage: Usage) -> LeftAlone | None:
    if "hostShared" in alloc.properties:
        return LeftAlone("the host shares it")
    for op in (alloc, *usage.frees):
        for name in unknown_properties(op):
            culprit = None if op is alloc else op
            return LeftAlone(f"fusec does not know what the property '{name}' means", culprit)
    if (user := usage.pinned_by) is None:
        return None
    if isinstance(role_of(user), Transfer):
        reason = f"{user.name} shares its elements with the host"
    else:
        reason = _ESCAPES.get(user.name, f"it escapes through {name_of(user)}")
    return LeftAlone(reason, user, is_result=not usage.frees)


def _paired(
    alloc: Operation, role: Alloc, usage: Usage, timeline: Timeline
) -> LiveBuffer | LeftAlone:
    value, spans = alloc.results[0], timeline.spans
    type_ = value.type
    if not isinstance(type_, MemRefType) or not isinstance(type_.layout, NoneAttr):
        return LeftAlone("its layout is not the identity")
    if not (width := width_of(type_.element_type)):
        return LeftAlone(f"the size of {type_.element_type} is not known")
    if not usage.frees:
        return LeftAlone("it is never freed")
    free, *others = usage.frees
    if others:
        return LeftAlone(f"it is freed in {len(usage.frees)} places", free)
    if free.parent is not alloc.parent:
        return LeftAlone("it is freed in another block", free)
    if value not in free.operands:
        return LeftAlone("it is freed through a view", free)
    if (live := live_range(alloc, usage, timeline)) is None:
        return LeftAlone("it is used in another block")
    if live.start < spans[alloc].start or spans[free].end < live.end:
        return LeftAlone("it is used after its free", free)
    return LiveBuffer(alloc, free, role, type_, width, usage, live)


def usage_of(buffer: SSAValue, timeline: Timeline) -> Usage:
    usage, pending = Usage(), [buffer]
    while pending:
        value = pending.pop()
        for use in value.uses:
            op = use.operation
            match role := timeline.roles.get(op) or role_of(op):
                case Free():
                    usage.frees.append(op)
                case View() if use.index == 0:
                    pending += buffers_among(op.results)
                case Access() if value not in role.buffers:
                    pass
                case Access() | View():
                    usage.accesses.append(op)
                    usage.outlasted_by = _detached(op, timeline) or usage.outlasted_by
                case Transfer(is_scalar=True):
                    usage.accesses.append(op)
                    usage.is_read_by_host = True
                case Opaque():
                    usage.accesses.append(op)
                    usage.outlasted_by = op
                case _:
                    usage.accesses.append(op)
                    usage.pinned_by = op
    return usage


def _detached(op: Operation, timeline: Timeline) -> Operation | None:
    """An op around `op` whose region may still be running when that op is over."""
    while op not in timeline.roles and (holder := op.parent_op()) is not None:
        if not waits_for_regions(op := holder):
            return op
    return None


def name_of(op: Operation) -> str:
    return op.op_name.data if isinstance(op, UnregisteredOp) else op.name


def live_range(definition: Operation, usage: Usage, timeline: Timeline) -> Span | None:
    """From the first access to the last, or None if one is outside the buffer's block.

    An access in a loop or a branch that began after the definition counts for all of it. A buffer
    with no access is taken at its word, and is live until its free.
    """
    assert definition.parent is not None
    spans = []
    frees = usage.frees if usage.outlasted_by or not usage.accesses else []
    for op in (*(usage.accesses or [definition]), *frees):
        if (ancestor := ancestor_in(definition.parent, op)) is None:
            return None
        spans.append(timeline.spans[ancestor])
    return Span(min(spans).start, max(spans).end)


def ancestor_in(block: Block, op: Operation) -> Operation | None:
    """The op of `block` that is, or holds, `op`."""
    return op if op.parent is block else block.find_ancestor_op_in_block(op)


def width_of(element: Attribute) -> int | None:
    """The bytes that an element takes in memory, where LLVM pads to a power of two."""
    match element:
        case IndexType():
            size = 8
        case ComplexType():
            size = 2 * (width_of(element.element_type) or 0)
        case VectorType() if not element.get_num_scalable_dims() and element.get_num_dims() == 1:
            size = element.element_count() * (width_of(element.element_type) or 0)
        case FixedBitwidthType():
            size = ceildiv(element.bitwidth, 8)
        case _:
            size = 0
    return 1 << (size - 1).bit_length() if size else None
