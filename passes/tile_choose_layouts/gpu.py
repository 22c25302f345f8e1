"""Lays a convolution out for a GPU, whose threads each fetch 16 aligned bytes at a time.

The matmul becomes an implicit GEMM: its rows are pixels, its columns are output channels, and its
depth goes over the taps and, innermost, the input channels. No vector then crosses the edge of a
window or of the padding, so both operands are copied straight to shared memory.
"""

from dataclasses import replace

from xdsl.ir import SSAValue
from xdsl.ir.affine import AffineExpr, AffineMap

from fusec.analysis.expr import Expr, position, product
from fusec.analysis.positions import Coordinates
from fusec.dialects import tile
from fusec.dialects.types import dtype_of, shape_of
from fusec.passes.tile_choose_layouts.images import Image, image_under, store_with_last, stored
from fusec.passes.tile_choose_layouts.orders import (
    Digit,
    Layouts,
    extent_of,
    in_memory_order,
    is_in_order,
)
from fusec.passes.tile_choose_layouts.weights import through, unbatched
from fusec.passes.tile_simplify.constants import filled, literal
from fusec.templates.access import power_of_two_above
from fusec.templates.block.tensor import has_tensor_cores
from fusec.templates.cost import typical
from fusec.templates.tracer import source_position

_REARRANGING = (tile.ReshapeOp, tile.TransposeOp, tile.BroadcastOp, tile.SliceOp)


def implicit_gemm(op: tile.MatmulOp, flips: bool, layouts: Layouts) -> SSAValue | None:
    """`flips` says that the image is the right operand."""
    rank, dtype = len(shape_of(op.result)), dtype_of(op.result)
    turn = [*range(rank - 2), rank - 1, rank - 2] if flips else [*range(rank)]
    image, weights = (layouts.transpose(x, turn) for x in op.operands[:: -1 if flips else 1])
    weights, own = unbatched(weights, layouts)
    has_windows, extended = layouts.has_windows(image), None
    if has_windows and has_tensor_cores(dtype_of(image), dtype, layouts.device):
        extended = _with_zero_channels(image, layouts)
    if has_windows and extended is None:
        _store_channels_last(image, layouts)
    image = extended or image
    if (reading := layouts.read(image)) is None:
        return None
    batch, depth = reading.of(*own), in_memory_order(reading.of(rank - 1))
    pixels = in_memory_order(reading.of(*set(range(rank - 1)).difference(own)))
    if not (has_windows or flips) and is_in_order(depth) and is_in_order(pixels):
        return None
    channel = Digit(rank - 1, len(depth), layouts.sizes.shape(weights)[-1], 1)
    image = layouts.arrange(image, [*batch, *pixels, *depth])
    weights = layouts.arrange(weights, [*batch, *depth, channel])
    if extended and (whole := _with_zeros_shown(image, layouts)):
        image, depth[-1] = whole, replace(depth[-1], extent=layouts.sizes.shape(whole)[-1])
        weights = _zero_padded(weights, -2, typical(depth[-1].extent), layouts)
    image = layouts.reshape(image, map(extent_of, (batch, pixels, depth)))
    weights = _in_vectors(weights, extent_of(batch), extent_of(depth), layouts)
    layouts.relaid.add(result := layouts.folder.emit(tile.MatmulOp(image, weights, dtype)))
    order = [replace(digit, axis=turn[digit.axis]) for digit in (*batch, *pixels, channel)]
    return layouts.restore(result, order, op.result)


def _lanes(value: SSAValue, layouts: Layouts) -> int:
    return layouts.device.vector_bytes // dtype_of(value).size


def _sums_pixels(rows: SSAValue, image: Image, layouts: Layouts) -> bool:
    """Whether a window has more taps than there are windows, as in the gradient of the weights.

    The matmul then sums over the batch, and the channels are among the axes that it keeps.
    """
    shape, depth = layouts.sizes.shape(image.windows.operands[0]), layouts.sizes.shape(rows)[-1]
    taps = depth // product(shape[axis] for axis in image.channels)
    windows = layouts.sizes.count(rows) // (depth * product(shape[axis] for axis in image.kept))
    return typical(taps) > typical(windows)


def _store_channels_last(rows: SSAValue, layouts: Layouts) -> None:
    image, reading = image_under(rows, layouts), layouts.read(rows)
    if not (image and reading):
        return
    # The channels may be last already, or the windows may be patches that do not overlap.
    adjacent = [digit for digit in reading.digits if digit.stride == 1]
    if len(adjacent) != 1 or not adjacent[0].extent.is_multiple_of(_lanes(rows, layouts)):
        last = image.kept if _sums_pixels(rows, image, layouts) else image.channels
        store_with_last(image.windows, last, layouts)


def _with_zero_channels(rows: SSAValue, layouts: Layouts) -> SSAValue | None:
    """The same windows over a copy with more channels, if the image's do not fill half a vector.

    Tensor cores multiply the zeros in less time than it takes to fetch three channels one by one.
    """
    image, views, lanes = image_under(rows, layouts), _views_of_windows(rows), _lanes(rows, layouts)
    if not (image and views and len(image.channels) == 1) or _sums_pixels(rows, image, layouts):
        return None
    source, (axis,) = views[-1].operands[0], image.channels
    count = shape_of(source)[axis]
    if count is None or count % (lanes // 2) == 0:
        return None
    # What the windows leave out of the image's own channels need not be 0.
    if _position_under(views, layouts)[axis].upper != count - 1:
        return None
    wanted = count + -count % min(power_of_two_above(count), lanes)
    order = sorted(range(len(shape_of(source))), key=lambda each: each == axis)
    wide = stored(_zero_padded(source, axis, wanted, layouts), order, layouts)
    return through(views, wide, layouts)


def _with_zeros_shown(windows: SSAValue, layouts: Layouts) -> SSAValue | None:
    """Extends the last axis of those windows, which is their channels, over the zeros."""
    views, shape = _views_of_windows(windows), layouts.sizes.shape(windows)
    if not views:
        return None
    at, source = _position_under(views, layouts), views[-1].operands[0]
    axes = _positions(shape)
    reads = [_as_affine(x, axes) for x in at]
    if None in reads or [x for x in at if axes[-1].variables & x.variables] != [axes[-1]]:
        return None
    sizes = [*map(layouts.folder.size, shape[:-1]), shape_of(source)[at.index(axes[-1])] or 0]
    map_ = AffineMap(len(shape), 0, tuple(read for read in reads if read is not None))
    return layouts.folder.emit(tile.ReindexOp(source, map_, sizes))


def _in_vectors(weights: SSAValue, batch: Expr, depth: Expr, layouts: Layouts) -> SSAValue:
    """A batch of matrices, from weights with an axis for each digit and the channels last.

    They are copied unless they lie in whole vectors along either of their last two axes.
    """
    shape, lanes = layouts.sizes.shape(weights), _lanes(weights, layouts)
    reading = layouts.read(weights)
    matrices = layouts.reshape(weights, (batch, depth, shape[-1]))
    last = reading.of(len(shape) - 2)[-1:] + reading.of(len(shape) - 1)[-1:] if reading else []
    if any(digit.stride == 1 and digit.extent.is_multiple_of(lanes) for digit in last):
        return matrices
    order = [0, 1, 2] if shape[-1].is_multiple_of(lanes) else [0, 2, 1]
    copy = layouts.folder.emit(tile.ARITHMETIC["copy"](layouts.transpose(matrices, order)))
    return layouts.transpose(copy, order)


def _zero_padded(value: SSAValue, axis: int, size: int, layouts: Layouts) -> SSAValue:
    zero, low = filled(literal(0, dtype_of(value)), [], layouts.folder), [0] * len(shape_of(value))
    high = low.copy()
    high[axis] = size - (shape_of(value)[axis] or 0)
    return layouts.folder.emit(tile.PadOp(value, zero, low, high))


def _views_of_windows(value: SSAValue) -> list[tile.ViewOp]:
    """The views from a value down to its windows, or none if anything else lies between."""
    views = list[tile.ViewOp]()
    while isinstance(op := value.owner, _REARRANGING):
        views.append(op)
        value = op.source
    return [*views, op] if isinstance(op, tile.ReindexOp) else []


def _positions(shape: Coordinates) -> Coordinates:
    return tuple(position(f"i{axis}", extent) for axis, extent in enumerate(shape))


def _position_under(views: list[tile.ViewOp], layouts: Layouts) -> Coordinates:
    at = _positions(layouts.sizes.shape(views[0].result))
    for view in views:
        at = source_position(view, at, layouts.sizes)
    return at


def _as_affine(e: Expr, axes: Coordinates) -> AffineExpr | None:
    result = AffineExpr.constant(0)
    for atoms, factor in e.terms:
        term = Expr({atoms: 1})
        if atoms and term not in axes:
            return None
        result += AffineExpr.dimension(axes.index(term)) * factor if atoms else factor
    return result
