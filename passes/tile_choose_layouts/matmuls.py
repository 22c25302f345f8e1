"""Turns a convolution's matmul so that its rows are pixels and its columns are channels."""

from dataclasses import replace

from xdsl.ir import SSAValue

from fusec.analysis.expr import Expr, as_expr
from fusec.dialects import tile
from fusec.dialects.types import dtype_of, shape_of
from fusec.dtypes import DType
from fusec.passes.tile_choose_layouts.gpu import implicit_gemm
from fusec.passes.tile_choose_layouts.images import (
    store_channels_first,
    store_channels_last,
    store_planes,
)
from fusec.passes.tile_choose_layouts.orders import (
    Digit,
    Layouts,
    Reading,
    extent_of,
    in_memory_order,
    is_in_order,
)
from fusec.passes.tile_choose_layouts.weights import is_frozen, packed, unbatched
from fusec.templates.cost import typical
from fusec.templates.matmul.panels import THIN, lanes_for

_DEEP = 8192
"""From this depth on, its parts still fill the blocks of the matmul template."""
_FEW_PIXELS = 1024
"""With more, the planes of neighbouring channels lie too far apart to be read in place."""


def lay_out_matmul(op: tile.MatmulOp, layouts: Layouts) -> SSAValue | None:
    left, right = map(layouts.sizes.shape, op.operands)
    if (*left[:-2], left[-1]) != right[:-1] or 0 in left + right:
        return None
    flips = _should_flip(op, layouts)
    image = op.rhs if flips else op.lhs
    is_image = flips or layouts.has_windows(image) or layouts.is_relaid(image)
    if layouts.device.is_gpu:
        return implicit_gemm(op, flips, layouts) if is_image else None
    if is_image and (result := _convolution(op, flips, layouts)) is not None:
        return result
    if not is_frozen(op.rhs, layouts) or is_frozen(op.lhs, layouts):
        return None
    weights, own = unbatched(op.rhs, layouts)
    if None in shape_of(weights):
        return None
    weights, rank = packed(weights, left[-2], dtype_of(op.result), layouts), len(right)
    sizes = layouts.folder.sizes(op.rhs)
    weights = layouts.folder.emit(tile.BroadcastOp(weights, [*own, rank - 2, rank - 1], sizes))
    return layouts.folder.emit(tile.MatmulOp(op.lhs, weights, dtype_of(op.result)))


def _should_flip(op: tile.MatmulOp, layouts: Layouts) -> bool:
    """Whether the image is the right operand, and its pixels are not one run of memory."""
    if layouts.has_windows(op.lhs) or layouts.has_windows(op.rhs):
        return not layouts.has_windows(op.lhs)
    is_relaid, under = layouts.is_relaid(op.rhs), layouts.under(op.rhs)
    is_padded = any(isinstance(each.owner, tile.PadOp) for each in under)
    if layouts.is_relaid(op.lhs) or not (is_relaid or is_padded):
        return False
    reading = layouts.read(op.rhs)
    strides = [digit.stride for digit in reading.of(len(shape_of(op.rhs)) - 1)] if reading else []
    return len(strides) > 1 or (is_relaid and strides not in ([], [1]))


def _convolution(op: tile.MatmulOp, flips: bool, layouts: Layouts) -> SSAValue | None:
    rank, dtype = len(shape_of(op.result)), dtype_of(op.result)
    turn = [*range(rank - 2), rank - 1, rank - 2] if flips else [*range(rank)]
    image, weights = (layouts.transpose(x, turn) for x in op.operands[:: -1 if flips else 1])
    weights, own = unbatched(weights, layouts)
    channels, lanes = layouts.sizes.shape(weights)[-1], lanes_for(layouts.device, dtype)
    has_windows = layouts.has_windows(image)
    is_planar = has_windows and typical(channels) <= THIN and store_planes(image, channels, layouts)
    if has_windows and not is_planar and _weights_lead(image, weights, layouts):
        store_channels_first(image, layouts)
    elif not is_planar:
        store_channels_last(image, lanes, layouts)
    if (reading := layouts.read(image)) is None:
        return None
    batch, depth = reading.of(*own), in_memory_order(reading.of(rank - 1))
    pixels = in_memory_order(reading.of(*set(range(rank - 1)).difference(own)))
    if not (has_windows or flips) and is_in_order(depth) and is_in_order(pixels):
        return None
    channel = Digit(rank - 1, len(depth), channels, 1)

    def matrix(value: SSAValue, *axes: list[Digit]) -> SSAValue:
        value = layouts.arrange(value, [digit for axis in axes for digit in axis])
        return layouts.reshape(value, map(extent_of, axes))

    if is_planar:
        # A row of pixels makes the columns, and each such row is a batch.
        weights, lines, line = matrix(weights, batch, [channel], depth), pixels[:-1], pixels[-1:]
        image, order = matrix(image, batch, lines, depth, line), [*batch, *lines, channel, *line]
        sizes = [*layouts.folder.sizes(image)[:2], *layouts.folder.sizes(weights)[1:]]
        weights = layouts.folder.emit(tile.ARITHMETIC["copy"](weights))
        operands = layouts.folder.emit(tile.BroadcastOp(weights, [0, 2, 3], sizes)), image
    else:
        is_fixed, weights = is_frozen(weights, layouts), matrix(weights, batch, depth, [channel])
        if None not in shape_of(weights) and (
            is_fixed or _is_scattered(layouts.read(weights), lanes)
        ):
            weights = packed(weights, extent_of(pixels), dtype, layouts)
        operands, order = (matrix(image, batch, pixels, depth), weights), [*batch, *pixels, channel]
    layouts.relaid.add(result := _multiply(*operands, dtype, layouts))
    return layouts.restore(result, [replace(d, axis=turn[d.axis]) for d in order], op.result)


def _multiply(lhs: SSAValue, rhs: SSAValue, dtype: DType, layouts: Layouts) -> SSAValue:
    """The gradient of weights sums very many terms for few results, so its depth is cut in parts.

    Otherwise each task would take a few of the results, and read both operands whole.
    """
    emit, (*batch, rows, depth) = layouts.folder.emit, layouts.sizes.shape(lhs)
    columns, parts = layouts.sizes.shape(rhs)[-1], layouts.device.parallelism
    is_deep = typical(depth) >= max(_DEEP, 8 * typical(rows), 8 * typical(columns))
    if not (is_deep and depth.is_multiple_of(parts) and batch == [1] and dtype is dtype.arithmetic):
        return emit(tile.MatmulOp(lhs, rhs, dtype))
    lhs = layouts.transpose(layouts.reshape(lhs, (rows, as_expr(parts), depth // parts)), [1, 0, 2])
    rhs = layouts.reshape(rhs, (as_expr(parts), depth // parts, columns))
    total = emit(tile.ReduceOp("add", emit(tile.MatmulOp(lhs, rhs, dtype)), [0]))
    return layouts.reshape(total, (*batch, rows, columns))


def _weights_lead(image: SSAValue, weights: SSAValue, layouts: Layouts) -> bool:
    """Whether reordering the weights' depth in each call would cost more than the image does."""
    *_, depth, channels = layouts.sizes.shape(weights)
    pixels = typical(layouts.sizes.count(image) // depth)
    if is_frozen(weights, layouts) or pixels > min(_FEW_PIXELS, 4 * typical(channels)):
        return False
    reading = layouts.read(weights)
    strides = [digit.stride for digit in reading.of(len(shape_of(weights)) - 2)] if reading else []
    return strides == [1]


def _is_scattered(weights: Reading | None, lanes: int) -> bool:
    """Whether a kernel could read a batch of matrices neither along their rows nor down them."""
    if weights is None:
        return False
    runs: list[Expr] = [d[-1].extent for d in map(weights.of, (1, 2)) if d and d[-1].stride == 1]
    return all(typical(run) < lanes for run in runs)
