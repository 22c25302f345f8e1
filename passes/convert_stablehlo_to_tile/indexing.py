"""Reads and writes at computed positions. StableHLO clamps a slice into its operand."""

from collections.abc import Sequence

from xdsl.ir import SSAValue

from fusec.dialects import tile
from fusec.dialects.stablehlo import HloOp, RecordAttr
from fusec.dialects.tile import Size
from fusec.dialects.tile.base import require
from fusec.dialects.types import dtype_of, shape_of
from fusec.dtypes import I32, I64
from fusec.passes import importing
from fusec.passes.convert_stablehlo_to_tile.rules import Rules
from fusec.passes.importing import Builder, widen

RULES = Rules()


def component(b: Builder, indices: SSAValue, vector_axis: int, number: int) -> SSAValue:
    """One entry of every index vector."""
    sizes = b.sizes(indices)
    if vector_axis == len(sizes):
        return indices
    del sizes[vector_axis]
    return b.reshape(b.slice_axis(indices, vector_axis, number, 1), sizes)


def _clamp(b: Builder, start: SSAValue, last: Size) -> SSAValue:
    limit = b.broadcast(b.from_scalar(last, dtype_of(start)), [], b.sizes(start))
    return b.apply("max", b.apply("min", start, limit), 0)


def _corner(
    b: Builder, x: SSAValue, starts: Sequence[SSAValue | None], sizes: Sequence[Size]
) -> list[Size]:
    corner: list[Size] = []
    for start, extent, size in zip(starts, b.sizes(x), sizes, strict=True):
        last = b.host.sub(extent, size)
        if start is None or last == 0:
            corner.append(0)
        elif b.is_on_host(start):
            corner.append(b.host.min(b.host.max(b.scalar(start), 0), last))
        else:
            corner.append(_clamp(b, widen(b, start), last))
    return corner


@RULES("dynamic_slice")
def _dynamic_slice(b: Builder, op: HloOp) -> SSAValue:
    (x, *starts), sizes = op.operands, op.integers("slice_sizes")
    return importing.dynamic_slice(b, x, _corner(b, x, starts, sizes), sizes)


@RULES("dynamic_update_slice")
def _dynamic_update_slice(b: Builder, op: HloOp) -> SSAValue:
    x, update, *starts = op.operands
    # The op clamps an offset that is on the device itself.
    corner = _corner(b, x, [s if b.is_on_host(s) else None for s in starts], b.sizes(update))
    offsets = [at if b.is_on_host(s) else s for at, s in zip(corner, starts, strict=True)]
    return importing.update_slice(b, x, update, offsets)


@RULES("gather", "dynamic_gather")
def _gather(b: Builder, op: HloOp) -> SSAValue:
    x, indices, *told = op.operands
    numbers = op.get("dimension_numbers", RecordAttr)
    offset_axes, collapsed, batching, index_batching, index_map = numbers.lists()
    vector, rank = numbers.index_vector_dim, len(shape_of(op.results[0]))
    window = b.scalars(told[0]) if told else op.integers("slice_sizes")
    starts = {axis: component(b, indices, vector, i) for i, axis in enumerate(index_map)}

    # Where each axis of the indices, and each axis of the source that is kept, is in the result.
    batch_axes = [axis for axis in range(rank) if axis not in offset_axes]
    index_axes = [axis for axis in range(len(shape_of(indices))) if axis != vector]
    kept = [axis for axis in range(len(window)) if axis not in collapsed + batching]
    placed = dict(zip(kept, offset_axes, strict=True))
    extents = {at: b.size(indices, i) for at, i in zip(batch_axes, index_axes, strict=True)}
    extents |= {at: window[axis] for axis, at in placed.items()}
    sizes = [extents[axis] for axis in range(rank)]
    if 0 in sizes or not window:
        return b.broadcast(x if not window else b.constant(0, dtype_of(x)), [], sizes)
    if not batch_axes:
        block = [size if axis in kept else 1 for axis, size in enumerate(window)]
        corner = _corner(b, x, [starts.get(axis) for axis in range(len(block))], block)
        return b.reshape(importing.dynamic_slice(b, x, corner, block), sizes)

    for axis in kept:
        importing.require_fit(b, window[axis], b.size(x, axis))
    placed |= {
        axis: batch_axes[index_axes.index(i)]
        for axis, i in zip(batching, index_batching, strict=True)
    }
    positions = []
    for axis, extent in enumerate(b.sizes(x)):
        if axis not in starts or b.host.equal(window[axis], extent):
            along = placed.get(axis)
            positions.append(b.constant(0, I32, sizes) if along is None else b.iota(along, sizes))
        elif axis in collapsed or window[axis] == 1:
            # tile.gather clamps a single position itself.
            positions.append(b.broadcast(starts[axis], batch_axes, sizes))
        else:
            start = _clamp(b, widen(b, starts[axis]), b.host.sub(extent, window[axis]))
            start = b.broadcast(start, batch_axes, sizes)
            positions.append(b.apply("add", start, b.iota(placed[axis], sizes, I64)))
    return b.emit(tile.GatherOp(x, positions))


@RULES("torch_index_select")
def _index_select(b: Builder, op: HloOp) -> SSAValue:
    """The first `batch_dims` axes are those of both operands. The index's others replace `dim`."""
    (x, index), axis, shared = op.operands, op.integer("dim"), op.integer("batch_dims")
    sizes, counts = b.sizes(x), b.sizes(index)
    axis = axis + len(sizes) if axis < 0 else axis
    shared = shared + len(counts) if shared < 0 else shared
    require(0 <= shared <= axis < len(sizes), "'dim' must follow the batch's axes")
    result = [*sizes[:axis], *counts[shared:], *sizes[axis + 1 :]]
    end = axis + len(counts[shared:])
    places = [b.iota(each, result) for each in (*range(axis), *range(end, len(result)))]
    places.insert(axis, b.broadcast(index, [*range(shared), *range(axis, end)], result))
    return b.emit(tile.GatherOp(x, places))
