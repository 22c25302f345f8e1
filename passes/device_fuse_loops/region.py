"""Builds the `device.fuse` for a loop, and decides where each of its buffers lies."""

from functools import reduce

from xdsl.dialects import arith, scf
from xdsl.dialects.builtin import MemRefType
from xdsl.ir import Block, Operation, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from fusec.dialects import device
from fusec.dialects.types import dtype_of
from fusec.integers import round_up
from fusec.passes.device_buffer_reuse.indices import IndexBuilder
from fusec.passes.device_fuse_loops.choice import Plan
from fusec.passes.device_swap_buffers.contents import (
    is_read_after,
    is_read_from,
    is_written_in,
    outer_operands,
)
from fusec.passes.device_swap_buffers.pools import length_of, swap_buffers
from fusec.templates.devices import DeviceSpec

_STACK_BYTES = 16 << 10
_REGISTERS = 4
"""The vectors of the longest buffer that a CPU keeps in registers."""


def fuse(loop: Operation, plan: Plan, spec: DeviceSpec) -> None:
    blocks = plan.blocks and _outside(plan.blocks, IndexBuilder(loop))
    if plan.is_conditional:
        loop = _twin_where_it_holds(loop, plan)
    assert loop.parent is not None
    build = IndexBuilder(loop)
    needed = [result for result in loop.results if result.uses]
    op = build.insert(device.FuseOp(blocks, plan.threads, Block([device.YieldOp(*needed)])))
    for old, new in zip(needed, op.results, strict=True):
        old.replace_uses_with_if(new, lambda use: not op.is_ancestor(use.operation))
    Rewriter.insert_op(loop.parent.detach_op(loop), InsertPoint.at_start(op.body.block))

    private = _private_buffers(loop, plan, spec)
    for buffer in [buffer for buffer in private if not loop.is_ancestor(buffer.owner)]:
        private.append(_stand_in(buffer, loop))
    # A copy between short buffers is a move of registers, or one step of the block.
    swap_buffers(loop, stays=private.__contains__)

    build = IndexBuilder(op)
    for inner in [x for x in op.walk() if isinstance(x, (device.AllocOp, device.ConstantOp))]:
        buffer = inner.results[0]
        for free in [u.operation for u in buffer.uses if isinstance(u.operation, device.FreeOp)]:
            Rewriter.erase_op(free)
        assert inner.parent is not None
        inner.parent.detach_op(inner)
        if buffer in private:
            buffer.name_hint = buffer.name_hint or "private"
            Rewriter.insert_op(inner, InsertPoint.at_start(op.body.block))
            continue
        inner.operands = [_outside(size, build) for size in inner.operands]
        Rewriter.insert_op(inner, InsertPoint.before(op))
        if isinstance(inner, device.AllocOp):
            Rewriter.insert_op(device.FreeOp(buffer), InsertPoint.after(op))


def _outside(size: SSAValue, build: IndexBuilder) -> SSAValue:
    """A scalar that no trip changes, as a value before the op that `build` inserts at."""
    op, anchor = size.owner, build.anchor
    if not isinstance(op, Operation) or not anchor.is_ancestor(op):
        return size
    operands = {operand: _outside(operand, build) for operand in op.operands}
    return build.insert(op.clone(operands)).results[0]


def _twin_where_it_holds(loop: Operation, plan: Plan) -> Operation:
    """Puts the loop in a branch, and gives its twin in the arm where the plan holds."""
    assert loop.parent is not None
    build, twin = IndexBuilder(loop), loop.clone()
    tests: list[SSAValue] = [
        build.insert(arith.CmpiOp(_outside(size, build), build.value(most), "sle")).result
        for size, most in plan.limits.items()
    ]
    for op, copy in list(zip(loop.walk(), twin.walk(), strict=True)):
        if op in plan.checks:
            tests.append(_outside(op.operands[0], build))
            Rewriter.erase_op(copy)
    holds = reduce(lambda a, b: build.insert(arith.AndIOp(a, b)).result, tests)
    arms = [Block([twin, scf.YieldOp(*twin.results)]), Block()]
    branch = build.insert(scf.IfOp(holds, loop.result_types, arms[:1], arms[1:]))
    for old, new in zip(loop.results, branch.results, strict=True):
        old.replace_all_uses_with(new)
    arms[1].add_ops([loop.parent.detach_op(loop), scf.YieldOp(*loop.results)])
    return twin


def _private_buffers(loop: Operation, plan: Plan, spec: DeviceSpec) -> list[SSAValue]:
    """The short buffers that the loop writes, as many as the block or the task has room for."""
    if plan.blocks:
        return []
    longest = spec.vector_bytes * (max(plan.threads, 32) if spec.is_gpu else _REGISTERS)
    room = plan.shared_bytes if spec.is_gpu else _STACK_BYTES
    buffers: list[SSAValue] = [op.buffer for op in loop.walk() if isinstance(op, device.AllocOp)]
    buffers += [x for x in outer_operands(loop) if isinstance(x.type, MemRefType)]
    pinned = {
        buffer
        for op in loop.walk()
        if isinstance(op, device.LaunchOp) and op.kernel.root_reference.data in plan.in_global
        for buffer in op.inputs
    }
    sizes = {
        buffer: round_up(length * dtype_of(buffer).size, spec.vector_bytes)
        for buffer in buffers
        if isinstance(length := length_of(buffer), int) and length
        if buffer not in pinned and is_written_in(loop, buffer)
    }
    private = []
    for buffer in sorted(sizes, key=sizes.__getitem__):
        if sizes[buffer] <= min(longest, room):
            private.append(buffer)
            room -= sizes[buffer]
    return private


def _stand_in(buffer: SSAValue, loop: Operation) -> SSAValue:
    """A new buffer that the loop uses in the place of one from outside."""
    build = IndexBuilder(loop)
    is_read, is_kept = is_read_from(loop, buffer), is_read_after(loop, buffer)
    own = build.insert(device.AllocOp(buffer.type)).buffer
    own.name_hint = "state"
    buffer.replace_uses_with_if(own, lambda use: loop.is_ancestor(use.operation))
    if is_read:
        build.insert(device.CopyOp(buffer, own))
    if is_kept:
        assert loop.next_op is not None
        IndexBuilder(loop.next_op).insert(device.CopyOp(own, buffer))
    return own
