"""A sort of which only a few elements at one end are used becomes a top-k."""

from xdsl.ir import SSAValue

from fusec.dialects import tile
from fusec.dialects.tile.sorting import LONGEST_SORT
from fusec.dialects.types import shape_of
from fusec.dtypes import I32, I64
from fusec.passes.tile_simplify.constants import filled, literal
from fusec.passes.tile_simplify.folder import Folder

_DEEPEST = 12
"""How many ops a use is followed through."""


def simplify_sort(op: tile.ArgsortOp, folder: Folder) -> SSAValue | None:
    if op.wanted is not None:
        return None
    axis = op.axis.value.data
    used, length = _used(op.result, axis, _DEEPEST), shape_of(op.result)[axis]
    whole = _whole(op.result, axis)
    if not used or used.start < 0 or used.stop > whole.stop:
        return None
    if 2 * used.stop <= whole.stop:
        first = folder.emit(tile.ArgsortOp(op.operands, axis, used.stop, op.comparator))
        if length is not None:
            return _padded(first, axis, 0, length - used.stop, folder)
        # Padding is static, but a gather clamps, and so stretches it to any length.
        sizes = folder.sizes(op.result)
        indices = [folder.emit(tile.IotaOp(i, sizes, I64)) for i in range(len(sizes))]
        return folder.emit(tile.GatherOp(first, indices))
    if length is None or 2 * used.start < length:
        return None
    # Backward and in the opposite order, ties still go to the later position.
    keys, comparator = [_reversed(key, axis, folder) for key in op.operands], op.comparator
    if comparator is None:
        keys = [folder.emit(tile.ARITHMETIC["not"](key)) for key in keys]
    else:
        comparator = comparator.reordered([*range(len(keys), 2 * len(keys)), *range(len(keys))])
    last = folder.emit(tile.ArgsortOp(keys, axis, length - used.start, comparator))
    end = filled(literal(length - 1, I32), folder.sizes(last), folder)
    last = _reversed(folder.emit(tile.ARITHMETIC["sub"](end, last)), axis, folder)
    return _padded(last, axis, used.start, 0, folder)


def _padded(x: SSAValue, axis: int, low: int, high: int, folder: Folder) -> SSAValue:
    rank, zero = len(shape_of(x)), filled(literal(0, I32), [], folder)
    before, after = [0] * rank, [0] * rank
    before[axis], after[axis] = low, high
    return folder.emit(tile.PadOp(x, zero, before, after))


def _reversed(x: SSAValue, axis: int, folder: Folder) -> SSAValue:
    sizes, last = folder.sizes(x), folder.size(folder.shapes.shape(x)[axis] - 1)
    offsets = [last if i == axis else 0 for i in range(len(sizes))]
    strides = [-1 if i == axis else 1 for i in range(len(sizes))]
    return folder.emit(tile.SliceOp(x, offsets, sizes, strides))


def _whole(value: SSAValue, axis: int) -> range:
    static = shape_of(value)[axis]
    return range(LONGEST_SORT if static is None else static)


def _used(value: SSAValue, axis: int, depth: int) -> range:
    """Static places along an axis, outside which no element matters."""
    whole, spans = _whole(value, axis), []
    for use in value.uses:
        user = use.operation
        is_index = isinstance(user, tile.GatherOp) and user.source is not value
        if isinstance(user, tile.DimOp):
            continue
        if not depth or not (is_index or isinstance(user, (tile.ElementwiseOp, tile.SliceOp))):
            return whole
        if user.parent is not value.owner.parent:
            # In a branch, a slice may be longer than the axis in calls that do not come to it.
            return whole
        span = _used(user.results[0], axis, depth - 1)
        if isinstance(user, tile.SliceOp) and span:
            offset, stride = user.get_offsets()[axis], user.get_strides()[axis]
            if not isinstance(offset, int):
                return whole
            low, high = sorted(offset + stride * end for end in (span[0], span[-1]))
            span = range(low, high + 1)
        if len(span) >= len(whole):
            return whole
        if span:
            spans.append(span)
    return range(min(s.start for s in spans), max(s.stop for s in spans)) if spans else range(0)
