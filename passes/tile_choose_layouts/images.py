"""Stores the image under a convolution's windows in an order that its kernel reads quickly.

Each is a `tile.copy`, which the planner fuses with the op that makes the image, or with the
convolution itself, wherever that is cheaper.
"""

from collections.abc import Sequence
from typing import NamedTuple

from xdsl.ir import Block, Operation, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from fusec.analysis.expr import Expr, position, product
from fusec.analysis.positions import Coordinates
from fusec.dialects import tile
from fusec.dialects.types import dtype_of
from fusec.passes.tile_choose_layouts.orders import Layouts, in_memory_order, steps_of
from fusec.templates.cost import typical
from fusec.templates.matmul.panels import lanes_for
from fusec.templates.tracer import source_position

_MOST_TAPS = 128
"""With more, the matmul sums over pixels, as the gradient of a convolution's weights does."""
_REARRANGING = (tile.ReshapeOp, tile.TransposeOp, tile.BroadcastOp, tile.SliceOp)


class Image(NamedTuple):
    windows: tile.ViewOp
    """The view of it. Windows of one tap are only a view of its padding."""
    channels: list[int]
    """Its axes that are summed over, and that no window slides along."""
    pixels: list[int]
    """Its axes that the rows of the matmul move along."""
    kept: list[int]
    """Its axes that the depth does not move along."""


def store_channels_last(rows: SSAValue, lanes: int, layouts: Layouts) -> None:
    """Many channels go last, for vectors to pack. Few are read in place, from a padded copy."""
    if (image := image_under(rows, layouts)) is None:
        return
    shape = layouts.sizes.shape(image.windows.operands[0])
    channels = typical(product(shape[axis] for axis in image.channels))
    if lanes <= channels >= typical(layouts.sizes.shape(rows)[-1]) / _MOST_TAPS:
        store_with_last(image.windows, image.channels, layouts)
    else:
        _store_padded(image.windows, layouts)


def store_channels_first(rows: SSAValue, layouts: Layouts) -> None:
    """For the depth to run over the channels and then the taps. It is read in place."""
    if (image := image_under(rows, layouts)) and image.pixels:
        _store_padded(image.windows, layouts, store_with_last(image.windows, image.pixels, layouts))


def store_planes(rows: SSAValue, channels: Expr, layouts: Layouts) -> bool:
    """Makes a row of pixels one run of memory, if it fills vectors better than `channels` do."""
    image, lanes = image_under(rows, layouts), lanes_for(layouts.device, dtype_of(rows))
    if not (image and image.pixels and isinstance(image.windows, tile.ReindexOp)):
        return False
    # The dimensions of the windows come before those of their taps.
    steps = steps_of(image.windows)[image.pixels[-1]]
    along, step = next(((axis, n) for axis, n in enumerate(steps) if n), (0, 0))
    length = typical(layouts.sizes.shape(image.windows.result)[along])
    if step != 1 or _filled(length, 2 * lanes) < 1.5 * _filled(typical(channels), lanes):
        return False
    store_channels_first(rows, layouts)
    return True


def _filled(count: int, lanes: int) -> float:
    return count / max(-(-count // lanes) * lanes, 1)


def image_under(rows: SSAValue, layouts: Layouts) -> Image | None:
    shape = layouts.sizes.shape(rows)
    at: Coordinates = tuple(position(f"i{axis}", n) for axis, n in enumerate(shape))
    pixel, depth = at[-2].variables, at[-1].variables
    while isinstance(op := rows.owner, (*_REARRANGING, tile.CastOp, tile.ReindexOp)):
        if isinstance(op, tile.CastOp):
            rows = op.operand
            continue
        at = source_position(op, at, layouts.sizes)
        if isinstance(op, tile.ReindexOp) or isinstance(op.source.owner, tile.PadOp):
            moves = [x.variables for x in at]
            channels = [axis for axis, each in enumerate(moves) if each and each <= depth]
            pixels = [axis for axis, each in enumerate(moves) if each & pixel]
            kept = [axis for axis, each in enumerate(moves) if not each & depth]
            return Image(op, channels, pixels, kept)
        rows = op.operands[0]
    return None


def store_with_last(windows: tile.ViewOp, last: Sequence[int], layouts: Layouts) -> list[int]:
    """Has the image stored with those axes last, unless it is so. Gives the order of all."""
    pad = windows.operands[0].owner if isinstance(windows.operands[0].owner, tile.PadOp) else None
    image = pad.source if pad else windows.operands[0]
    order = sorted(range(len(layouts.sizes.shape(image))), key=lambda axis: axis in last)
    reading = layouts.read(image)
    innermost = in_memory_order(reading.digits)[-1:] if reading else []
    if reading and innermost and (reading.is_gathered or innermost[0].axis != order[-1]):
        image = stored(image, order, layouts)
        windows.operands[0] = _after(pad.result, pad.clone({pad.source: image})) if pad else image
    return order


def _store_padded(windows: tile.ViewOp, layouts: Layouts, order: Sequence[int] = ()) -> None:
    """Has any padding stored too, by default in the order that the image has."""
    if (reading := layouts.read(windows.operands[0])) and reading.is_padded:
        strides = {digit.axis: digit.stride for digit in reading.digits}
        axes = range(len(layouts.sizes.shape(windows.operands[0])))
        order = order or sorted(axes, key=lambda axis: -strides.get(axis, float("inf")))
        windows.operands[0] = stored(windows.operands[0], order, layouts)


def stored(value: SSAValue, order: Sequence[int], layouts: Layouts) -> SSAValue:
    """The same tensor, as a view of a copy that has its axes in that order."""
    if (key := (value, tuple(order))) not in layouts.copies:
        turned = _after(value, tile.TransposeOp(value, order))
        copy = _after(turned, tile.ARITHMETIC["copy"](turned))
        back = tile.TransposeOp(copy, [order.index(axis) for axis in range(len(order))])
        layouts.copies[key] = _after(copy, back)
    return layouts.copies[key]


def _after(value: SSAValue, op: Operation) -> SSAValue:
    """Right after its operand, the op is in scope for every convolution that reads that."""
    owner = value.owner
    if isinstance(owner, Block):
        Rewriter.insert_op(op, InsertPoint.at_start(owner))
    else:
        op.location = owner.location
        Rewriter.insert_op(op, InsertPoint.after(owner))
    return op.results[0]
