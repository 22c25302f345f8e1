"""Chains of views.

A view that only adds, drops or moves axes of size 1 is written as a reshape, which needs no copy.
"""

from collections.abc import Sequence

from xdsl.ir import SSAValue

from fusec.dialects import tile
from fusec.dialects.types import shape_of
from fusec.passes.tile_simplify.constants import filled, splat_of
from fusec.passes.tile_simplify.folder import Folder

_LONGEST_CONCAT = 64
"""Joining nested concats any further would make a long chain of them quadratic."""


def simplify_view(op: tile.ViewOp, folder: Folder) -> SSAValue | None:
    match op:
        case tile.ReshapeOp():
            return _reshape(op, folder)
        case tile.BroadcastOp():
            return _broadcast(op, folder)
        case tile.TransposeOp():
            return _transpose(op, folder)
        case tile.SliceOp():
            return _slice(op, folder)
        case tile.ConcatOp():
            return _concat(op, folder)
        case tile.PadOp() if not any(any(amounts) for amounts in op.amounts()):
            return op.source
    return None


def long_axes(value: SSAValue) -> list[int]:
    return [axis for axis, size in enumerate(shape_of(value)) if size != 1]


def _kept_axes(op: tile.ReshapeOp, folder: Folder) -> dict[int, int] | None:
    """Where each long axis goes, if the reshape only adds and drops axes of size 1."""
    before, after = long_axes(op.source), long_axes(op.result)
    source, result = folder.shapes.shape(op.source), folder.shapes.shape(op.result)
    if [source[axis] for axis in before] != [result[axis] for axis in after]:
        return None
    return dict(zip(before, after, strict=True))


def spread(
    source: SSAValue, dims: Sequence[int], sizes: Sequence[tile.Size], folder: Folder
) -> SSAValue:
    """A broadcast whose `dims` say where only the long axes of `source` go."""
    if len(dims) < len(shape_of(source)):
        own = folder.sizes(source)
        source = folder.emit(tile.ReshapeOp(source, [own[axis] for axis in long_axes(source)]))
    return folder.emit(tile.BroadcastOp(source, dims, sizes))


def varying_axes(op: tile.BroadcastOp) -> list[int]:
    """The result's axes that the long axes of the source become."""
    return [op.dims.get_values()[axis] for axis in long_axes(op.source)]


def _reshape(op: tile.ReshapeOp, folder: Folder) -> SSAValue | None:
    if op.source.type == op.result.type and folder.same_shape(op.source, op.result):
        return op.source
    if None not in shape_of(op.source) + shape_of(op.result) and (value := splat_of(op.source)):
        return filled(value, op.result_sizes(), folder)
    match inner := op.source.owner:
        case tile.ReshapeOp():
            return folder.emit(tile.ReshapeOp(inner.source, op.result_sizes()))
        case tile.BroadcastOp():
            kept, varying = _kept_axes(op, folder) or {}, varying_axes(inner)
            if all(axis in kept for axis in varying):
                dims = [kept[axis] for axis in varying]
                return spread(inner.source, dims, op.result_sizes(), folder)
    return None


def _broadcast(op: tile.BroadcastOp, folder: Folder) -> SSAValue | None:
    dims, varying, sizes = op.dims.get_values(), varying_axes(op), op.result_sizes()
    source, result = folder.shapes.shape(op.source), folder.shapes.shape(op.result)
    # Otherwise the op also stands for a check that the sizes agree.
    if any(source[axis] != result[dims[axis]] for axis in long_axes(op.source)):
        return None
    if (value := splat_of(op.source)) and (dims or not op.sizes):
        return filled(value, sizes, folder)
    if varying == long_axes(op.result):
        return folder.emit(tile.ReshapeOp(op.source, sizes))
    match inner := op.source.owner:
        case tile.BroadcastOp():
            composed = [dims[axis] for axis in inner.dims.get_values()]
            if set(varying_axes(inner)) <= set(long_axes(op.source)):
                return folder.emit(tile.BroadcastOp(inner.source, composed, sizes))
        case tile.ReshapeOp() if len(long_axes(inner.source)) == len(shape_of(inner.source)):
            if _kept_axes(inner, folder) is not None:
                return folder.emit(tile.BroadcastOp(inner.source, varying, sizes))
    return None


def _transpose(op: tile.TransposeOp, folder: Folder) -> SSAValue | None:
    order = op.permutation.get_values()
    if [order[axis] for axis in long_axes(op.result)] == long_axes(op.source):
        return folder.emit(tile.ReshapeOp(op.source, folder.sizes(op.result)))
    if value := splat_of(op.source):
        return filled(value, folder.sizes(op.result), folder)
    match inner := op.source.owner:
        case tile.TransposeOp():
            first = inner.permutation.get_values()
            return folder.emit(tile.TransposeOp(inner.source, [first[axis] for axis in order]))
        case tile.BroadcastOp():
            dims = [order.index(axis) for axis in inner.dims.get_values()]
            return folder.emit(tile.BroadcastOp(inner.source, dims, folder.sizes(op.result)))
    return None


def _slice(op: tile.SliceOp, folder: Folder) -> SSAValue | None:
    offsets = [folder.shapes.index(offset) for offset in op.get_offsets()]
    strides, sizes = op.get_strides(), op.result_sizes()
    source, result = folder.shapes.shape(op.source), folder.shapes.shape(op.result)
    lasts = [first + (n - 1) * k for first, n, k in zip(offsets, result, strides, strict=True)]
    # Otherwise the op also stands for a check of its bounds.
    for first, last, stride, extent in zip(offsets, lasts, strides, source, strict=True):
        low, high = (first, last) if stride >= 0 else (last, first)
        if not (low.is_nonnegative and (extent - high - 1).is_nonnegative):
            return None
    if source == result and all(k == 1 or n == 1 for k, n in zip(strides, result, strict=True)):
        return op.source
    if value := splat_of(op.source):
        return filled(value, sizes, folder)
    match inner := op.source.owner:
        case tile.SliceOp() if not inner.offsets and None not in shape_of(inner.source):
            steps = list(zip(inner.get_offsets(), inner.get_strides(), strict=True))
            starts = [
                folder.size(folder.shapes.index(base) + first * k)
                for (base, k), first in zip(steps, offsets, strict=True)
            ]
            strides = [k * stride for (_, k), stride in zip(steps, strides, strict=True)]
            return folder.emit(tile.SliceOp(inner.source, starts, sizes, strides))
        case tile.ConcatOp():
            axis = inner.axis.value.data
            for part in inner.sources:
                extent = folder.shapes.shape(part)[axis]
                if offsets[axis].is_within(extent) and lasts[axis].is_within(extent):
                    starts = [folder.size(offset) for offset in offsets]
                    return folder.emit(tile.SliceOp(part, starts, sizes, strides))
                offsets[axis] -= extent
                lasts[axis] -= extent
    return None


def _concat(op: tile.ConcatOp, folder: Folder) -> SSAValue | None:
    axis = op.axis.value.data
    parts = [source for source in op.sources if shape_of(source)[axis] != 0]
    # All or none: the branches of a tree share a kernel, unless some are joined to their parent.
    if len(flat := [x for part in parts for x in _parts_of(part, axis)]) <= _LONGEST_CONCAT:
        parts = flat
    if len(parts) == 1:
        return parts[0]
    return folder.emit(tile.ConcatOp(parts, axis)) if parts and parts != list(op.sources) else None


def _parts_of(value: SSAValue, axis: int) -> Sequence[SSAValue]:
    op = value.owner
    return op.sources if isinstance(op, tile.ConcatOp) and op.axis.value.data == axis else [value]
