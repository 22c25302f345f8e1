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
    VectorType,
)
from xdsl.ir import Attribute, Block, Operation, SSAValue

from fusec.passes.device_buffer_reuse.indices import Index
from fusec.passes.device_buffer_reuse.interface import Access, Alloc, Free, Opaque, Transfer, View
from fusec.passes.device_buffer_reuse.roles import buffers_among, extents, role_of
from fusec.passes.device_buffer_reuse.timeline import Estimates, Span, Timeline

_LARGEST_ESTIMATE = 2**40
"""Keeps the guesses for buffers with many dynamic sizes from overflowing 64 bits."""


@dataclass
class Usage:
    """What is done with a buffer and its views."""

    accesses: list[Operation] = field(default_factory=list)
    """An op is listed once for each of its operands that is the buffer or a view of it."""
    frees: list[Operation] = field(default_factory=list)
    outlasts: bool = False
    """Some access may go on after its op."""
    pinned: bool = False
    """The buffer escapes, or takes part in a host transfer of more than a scalar."""
    is_read_by_host: bool = False


@dataclass(frozen=True, eq=False)
class Buffer:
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


def mark(timeline: Timeline) -> list[Buffer]:
    """The buffers that may share storage, in the order of their allocs."""
    return [buffer for buffer in pairs(timeline) if not buffer.usage.pinned]


def pairs(timeline: Timeline) -> Iterator[Buffer]:
    """The dense buffers that have one free, in their own block and after every access."""
    spans = timeline.spans
    for op, role in timeline.roles.items():
        if not isinstance(role, Alloc):
            continue
        value = op.results[0]
        type_ = value.type
        if not isinstance(type_, MemRefType) or not isinstance(type_.layout, NoneAttr):
            continue
        usage, width = usage_of(value, timeline), width_of(type_.element_type)
        if not width or len(usage.frees) != 1:
            continue
        [free] = usage.frees
        if free.parent is not op.parent or value not in free.operands:
            continue
        live = live_range(op, usage, timeline)
        if live and spans[op].start <= live.start and live.end <= spans[free].end:
            yield Buffer(op, free, role, type_, width, usage, live)


def usage_of(buffer: SSAValue, timeline: Timeline) -> Usage:
    usage, pending = Usage(), [buffer]
    while pending:
        value = pending.pop()
        for use in value.uses:
            op = use.operation
            match role := timeline.roles.get(op) or role_of(op):
                case Free():
                    usage.frees.append(op)
                case View():
                    pending += buffers_among(op.results)
                case Access():
                    if value in role.buffers:
                        usage.accesses.append(op)
                        usage.outlasts |= op not in timeline.roles
                case Transfer(is_scalar=True):
                    usage.accesses.append(op)
                    usage.is_read_by_host = True
                case _:
                    usage.accesses.append(op)
                    usage.outlasts |= isinstance(role, Opaque)
                    usage.pinned |= not isinstance(role, Opaque)
    return usage


def live_range(definition: Operation, usage: Usage, timeline: Timeline) -> Span | None:
    """From the first access to the last, or None if one is outside the buffer's block.

    An access in a loop or a branch that began after the definition counts for all of it. A buffer
    with no access is taken at its word, and is live until its free.
    """
    assert definition.parent is not None
    spans = []
    frees = usage.frees if usage.outlasts or not usage.accesses else []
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
            size = -(-element.bitwidth // 8)
        case _:
            size = 0
    return 1 << (size - 1).bit_length() if size else None
