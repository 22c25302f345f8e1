"""Takes each size from where it originates, so that `tile.dim` waits for no kernel."""

from functools import partial

from xdsl.ir import Operation, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from fusec.analysis.shapes import Shapes
from fusec.dialects import tile
from fusec.passes.common.rewriting import SizeBuilder, can_build, program_blocks


def resolve_dims(root: Operation) -> None:
    shapes = Shapes()
    for block in program_blocks(root):
        for op in block.ops:
            if isinstance(op, tile.DimOp) and _is_derived(op.source):
                size = shapes.index(op.result)
                if can_build(size, shapes, op):
                    builder = SizeBuilder(shapes, partial(_emit, op), known={})
                    Rewriter.replace_op(op, [], [builder.index(size)])


def _is_derived(value: SSAValue) -> bool:
    op = value.owner
    return isinstance(op, (tile.TensorOp, tile.SegmentOp)) or (
        isinstance(op, Operation) and tile.is_compute(op) and bool(op.operands)
    )


def _emit(before: Operation, op: Operation) -> SSAValue:
    op.location = before.location
    Rewriter.insert_op(op, InsertPoint.before(before))
    return op.results[0]
