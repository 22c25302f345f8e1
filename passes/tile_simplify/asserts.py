"""Moves asserts out from among the compute ops: no kernel can span the transfer that one needs."""

from xdsl.dialects import cf
from xdsl.ir import Block, Operation

from fusec.analysis.dependences import is_fence, is_host_arithmetic
from fusec.dialects import tile


def place_asserts(block: Block) -> None:
    """Asserts on sizes move up and asserts on data down, as far as the next op with effects."""
    run: list[Operation] = []
    for op in list(block.ops):
        if op is block.last_op or is_fence(op):
            if any(isinstance(member, cf.AssertOp) for member in run):
                for member in _reordered(run):
                    block.insert_op_before(block.detach_op(member), op)
            run = []
        else:
            run.append(op)


def _reordered(run: list[Operation]) -> list[Operation]:
    on_device: set[Operation | Block] = set()
    for op in run:
        on_host = isinstance(op, (cf.AssertOp, tile.DimOp)) or is_host_arithmetic(op)
        if not on_host or any(operand.owner in on_device for operand in op.operands):
            on_device.add(op)
    first: set[Operation | Block] = set()
    last: set[Operation | Block] = set()
    for op in reversed(run):
        if op in first or (isinstance(op, cf.AssertOp) and op not in on_device):
            first.update([op, *(operand.owner for operand in op.operands)])
        elif isinstance(op, cf.AssertOp) and isinstance(op.arg.owner, tile.ToScalarOp):
            # Gathers clamp, so nothing goes out of bounds while the assert waits.
            last.update([op, op.arg.owner] if op.arg.has_one_use() else [op])
    return sorted(run, key=lambda op: 0 if op in first else 2 if op in last else 1)
