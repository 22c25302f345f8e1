"""Packs a matmul's weights into the panels that its micro-kernel reads, with ordinary ops."""

from collections.abc import Sequence

from xdsl.ir import Operation, SSAValue

from fusec.analysis.expr import Expr, as_expr
from fusec.dialects import tile
from fusec.dialects.types import dtype_of, is_tensor, shape_of, tensor_type
from fusec.dtypes import DType
from fusec.passes.tile_choose_layouts.orders import Layouts
from fusec.passes.tile_simplify.constants import count_of, filled, literal
from fusec.passes.tile_simplify.folder import is_pinned
from fusec.templates.matmul.panels import lanes_for, panel_vectors, panel_width

_REARRANGING = (tile.ReshapeOp, tile.TransposeOp, tile.BroadcastOp, tile.SliceOp)
_LONGEST_DECODING = 4
"""Ops from narrow weights to their values: a cast, a zero point, a scale and another cast."""


def is_frozen(value: SSAValue, layouts: Layouts) -> bool:
    """Whether its elements are the same in every call. Its sizes need not be."""
    under = [x for x in layouts.under(value) if is_tensor(x)]
    stored = [x for x in under if not isinstance(x.owner, tile.ViewOp)]
    return not layouts.frozen.isdisjoint(under) and layouts.frozen.issuperset(stored)


def unbatched(value: SSAValue, layouts: Layouts) -> tuple[SSAValue, list[int]]:
    """A batch of matrices without the axes that it is repeated along, and the axes that remain."""
    op, rank = value.owner, len(shape_of(value))
    if not isinstance(op, tile.BroadcastOp):
        return value, list(range(rank - 2))
    dims, sizes = op.dims.get_values(), op.result_sizes()
    kept = sorted({*dims, rank - 2, rank - 1})
    fewer = tile.BroadcastOp(op.source, list(map(kept.index, dims)), [sizes[axis] for axis in kept])
    return layouts.folder.emit(fewer), kept[:-2]


def packed(weights: SSAValue, rows: Expr, dtype: DType, layouts: Layouts) -> SSAValue:
    """The same `[..., K, N]`, as a view of `[..., N / width, K, width]`.

    The width suits a matmul of so many rows, whose sums are in `dtype`.
    """
    emit, views, source = layouts.folder.emit, list[Operation](), weights
    while isinstance(op := source.owner, _REARRANGING):
        views.append(op)
        source = op.source
    if isinstance(op, Operation) and _decodes(op, _LONGEST_DECODING):
        # The narrow weights are packed, and the matmul widens them.
        operands = [through(views, x, layouts) for x in op.operands]
        operands = [
            packed(x, rows, dtype, layouts) if _is_full(x, layouts) else x for x in operands
        ]
        type_ = tensor_type(shape_of(weights), dtype_of(weights))
        return emit(op.create(operands=operands, result_types=[type_], properties=op.properties))
    *batch, depth, columns = (size or 0 for size in shape_of(weights))
    vectors, rank = panel_vectors(layouts.device, dtype, rows, as_expr(columns)), len(batch) + 2
    width = panel_width(lanes_for(layouts.device, dtype), as_expr(columns), vectors)
    panels, swap = -(-columns // width), [*range(rank - 2), rank - 1, rank - 2, rank]
    zero, high = filled(literal(0, dtype_of(weights)), [], layouts.folder), -columns % width
    value = emit(tile.PadOp(weights, zero, [0] * rank, [0] * (rank - 1) + [high]))
    value = layouts.transpose(emit(tile.ReshapeOp(value, [*batch, depth, panels, width])), swap)
    value = layouts.transpose(emit(tile.ARITHMETIC["copy"](value)), swap)
    value = emit(tile.ReshapeOp(value, [*batch, depth, panels * width]))
    return emit(tile.SliceOp(value, [0] * rank, [*batch, depth, columns]))


def _decodes(op: Operation, steps: int) -> bool:
    """Whether the op widens stored weights, or does a little more to such weights."""
    if not isinstance(op, tile.ElementwiseOp) or is_pinned(op) or not steps:
        return False
    if isinstance(op, tile.CastOp) and dtype_of(op.operand).size < dtype_of(op.result).size:
        return True
    return any(isinstance(x.owner, Operation) and _decodes(x.owner, steps - 1) for x in op.operands)


def _is_full(value: SSAValue, layouts: Layouts) -> bool:
    """Whether it is more than a scale or a zero point, which is repeated along the depth."""
    reading = layouts.read(value)
    return reading is not None and count_of(reading.source) >= count_of(value)


def through(views: Sequence[Operation], value: SSAValue, layouts: Layouts) -> SSAValue:
    """The views, the last first, of another tensor."""
    for view in reversed(views):
        type_ = tensor_type(shape_of(view.results[0]), dtype_of(value))
        operands = [value, *view.operands[1:]]
        clone = view.create(operands=operands, result_types=[type_], properties=view.properties)
        value = layouts.folder.emit(clone)
    return value
