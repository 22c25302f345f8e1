"""Elementwise ops and reductions, which run in the order that their operands have in memory."""

from xdsl.ir import SSAValue

from fusec.dialects import tile
from fusec.dialects.types import dtype_of, shape_of, tensor_type
from fusec.passes.tile_choose_layouts.images import stored
from fusec.passes.tile_choose_layouts.orders import (
    Digit,
    Layouts,
    extent_of,
    in_memory_order,
    is_in_order,
    merged,
)
from fusec.templates.cost import typical
from fusec.templates.matmul.panels import lanes_for


def follow_elementwise(op: tile.ElementwiseOp, layouts: Layouts) -> SSAValue | None:
    if any(map(layouts.has_windows, op.operands)):
        layouts.on_windows.add(op)
        return None
    if not any(map(layouts.is_relaid, op.operands)) or not layouts.folder.same_shape(*op.operands):
        return None
    reading = layouts.read(*op.operands)
    if not reading or reading.source not in layouts.relaid:
        return None
    if is_in_order(order := merged(in_memory_order(reading.digits))):
        return None
    operands = [layouts.arrange(operand, order) for operand in op.operands]
    type_ = tensor_type(shape_of(operands[0]), dtype_of(op.result))
    clone = op.create(operands=operands, result_types=[type_], properties=op.properties)
    layouts.relaid.add(result := layouts.folder.emit(clone))
    return layouts.restore(result, order, op.result)


def follow_reduction(op: tile.ReduceOp, layouts: Layouts) -> SSAValue | None:
    is_pooling, dtype = layouts.has_windows(op.source), dtype_of(op.result)
    reading = (is_pooling or layouts.is_relaid(op.source)) and layouts.read(op.source)
    if not reading or not (walked := reading.of(*op.walked_axes())):
        return None
    order, lanes = in_memory_order(reading.digits), lanes_for(layouts.device, dtype)
    if is_pooling and typical(extent_of(walked)) <= typical(
        extent_of(reading.digits) // extent_of(walked)
    ):
        # Vectors lie across the windows, as neighbouring windows are more than the taps of one.
        order.sort(key=lambda digit: digit not in walked)
        _store_taps_first(op, order[-1], layouts)
    if is_in_order(order := merged(order)):
        return None

    def reduce(value: SSAValue, order: list[Digit], digits: list[Digit]) -> SSAValue:
        axes = [axis for axis, digit in enumerate(order) if digit in digits]
        order[:] = [digit for digit in order if digit not in digits]
        return layouts.folder.emit(tile.ReduceOp(op.combiner.data, value, axes))

    value = layouts.arrange(op.source, order)
    walked = [digit for digit in order if digit.axis in op.walked_axes()]
    is_short = order[-1] in walked and typical(order[-1].extent) <= 2 * lanes
    if is_short and len(walked) > 1 and order[-2] not in walked and dtype is dtype.arithmetic:
        # As in a group norm: the pixels go first, with vectors across all the channels.
        value, walked = reduce(value, order, walked[:-1]), walked[-1:]
    layouts.relaid.add(value := reduce(value, order, walked))
    return layouts.restore(value, order, op.result)


def _store_taps_first(op: tile.ReduceOp, innermost: Digit, layouts: Layouts) -> None:
    """Stores a depthwise convolution's weights with their channels last, if the image has them so.

    `innermost` is the digit of the op's operand along which the image is contiguous.
    """
    terms = op.source.owner
    if not isinstance(terms, tile.ElementwiseOp):
        return
    for repeated in (operand.owner for operand in terms.operands):
        if isinstance(repeated, tile.BroadcastOp) and not layouts.has_windows(repeated.result):
            dims = repeated.dims.get_values()
            reading = layouts.read(repeated.source)
            if innermost.axis not in dims or not reading:
                continue
            last = dims.index(innermost.axis)
            if any(digit.stride != 1 for digit in reading.of(last)[-1:]):
                order = sorted(range(len(dims)), key=lambda axis: axis == last)
                repeated.operands[0] = stored(repeated.source, order, layouts)
