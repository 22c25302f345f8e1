"""Padding, and reading and writing a part of a tensor."""

from collections.abc import Sequence

from xdsl.ir import SSAValue

from fusec.dialects import tile
from fusec.dialects.tile import Size
from fusec.dialects.types import dtype_of, is_tensor, shape_of
from fusec.dtypes import I1, I64, UI64
from fusec.passes.importing.builder import Builder

Offset = int | SSAValue
"""A number, an `index` value, or an `i64` tensor of rank 0 if only the device knows it."""


def pad(
    b: Builder,
    x: SSAValue,
    value: SSAValue,
    low: Sequence[Size],
    high: Sequence[Size],
    interior: Sequence[int] = (),
) -> SSAValue:
    """Pads with `value`, of rank 0. An amount may be dynamic, and a negative one crops."""
    host = b.host
    grow = [[host.max(n, 0) for n in side] for side in (low, high)]
    before, after = ([n if isinstance(n, int) else 0 for n in side] for side in grow)
    if any([*before, *after, *interior]):
        x = b.emit(tile.PadOp(x, value, before, after, interior))
    for axis, amounts in enumerate(zip(*grow, strict=True)):
        if not all(isinstance(n, int) for n in amounts):
            sizes = b.sizes(x)
            first, last = (
                b.broadcast(value, [], [*sizes[:axis], n, *sizes[axis + 1 :]])
                for n in (0 if isinstance(n, int) else n for n in amounts)
            )
            x = b.concat([first, x, last], axis)
    front, back = ([host.sub(0, host.min(n, 0)) for n in side] for side in (low, high))
    rows = zip(b.sizes(x), front, back, strict=True)
    return b.slice(x, front, [host.sub(n, host.add(i, j)) for n, i, j in rows])


def never_empty(b: Builder, x: SSAValue, axes: Sequence[int]) -> SSAValue:
    """Adds a zero to each of `axes` that may be empty, for a gather that may go unused."""
    high = [int(axis in axes and not b.host.at_least(n, 1)) for axis, n in enumerate(b.sizes(x))]
    return pad(b, x, b.constant(0, dtype_of(x)), [0] * len(high), high) if any(high) else x


def reverse(b: Builder, x: SSAValue, axes: Sequence[int]) -> SSAValue:
    sizes = b.sizes(x)
    offsets = [b.host.sub(n, 1) if axis in axes else 0 for axis, n in enumerate(sizes)]
    return b.slice(x, offsets, sizes, [-1 if axis in axes else 1 for axis in range(len(sizes))])


def dynamic_slice(
    b: Builder, x: SSAValue, offsets: Sequence[Offset], sizes: Sequence[Size]
) -> SSAValue:
    """The block at `offsets`, which must lie in bounds."""
    if not any(map(_is_on_device, offsets)):
        return b.slice(x, offsets, sizes)
    indices = []
    for axis, (offset, size) in enumerate(zip(offsets, sizes, strict=True)):
        if offset == 0:
            indices.append(b.iota(axis, sizes))
            continue
        positions = _spread(b, offset, size)
        if size != 1:
            positions = b.apply("add", positions, b.iota(0, [size], I64))
        indices.append(b.broadcast(positions, [axis], sizes))
    return b.emit(tile.GatherOp(x, indices))


def update_slice(
    b: Builder,
    target: SSAValue,
    update: SSAValue,
    offsets: Sequence[Offset],
    strides: Sequence[int] = (),
) -> SSAValue:
    """`target` with `update`, of the same rank, written at `offsets`. It must lie in bounds."""
    if 0 in shape_of(update):
        return target
    if gaps := [stride - 1 for stride in strides if set(strides) != {1}]:
        none = [0] * len(gaps)
        ones = b.constant(True, I1, b.sizes(update))
        written = pad(b, ones, b.constant(False, I1), none, none, gaps)
        update = pad(b, update, b.constant(0, dtype_of(update)), none, none, gaps)
        update = b.select(written, update, dynamic_slice(b, target, offsets, b.sizes(update)))
    if all(isinstance(offset, int) for offset in offsets):
        return _splice(b, target, update, offsets)
    sizes, inside = b.sizes(target), None
    for axis, (offset, size) in enumerate(zip(offsets, b.sizes(update), strict=True)):
        extent = sizes[axis]
        if b.host.equal(size, extent):
            continue
        at = b.iota(axis, sizes, I64)
        first = b.broadcast(_spread(b, offset, 1), [axis], sizes)
        if size == 1:
            hit = b.compare("eq", at, first)
        else:
            step, count = b.apply("sub", at, first), b.from_scalar(size, I64)
            below = b.compare("lt", step, b.broadcast(count, [], sizes))
            hit = b.apply("and", b.compare("ge", step, 0), below)
        inside = hit if inside is None else b.apply("and", inside, hit)
        update = _shift(b, update, axis, offset, extent)
    return update if inside is None else b.select(inside, update, target)


def _splice(b: Builder, target: SSAValue, update: SSAValue, offsets: Sequence[Size]) -> SSAValue:
    """Joins the update to what surrounds it, an axis at a time, so that all of it is a view."""
    corner, extents = list(offsets), b.sizes(target)
    for axis in reversed(range(len(corner))):
        sizes, first, corner[axis] = b.sizes(update), corner[axis], 0
        end = b.host.add(first, sizes[axis])
        before, after = (
            b.slice(
                target,
                [*corner[:axis], start, *corner[axis + 1 :]],
                [*sizes[:axis], count, *sizes[axis + 1 :]],
            )
            for start, count in ((0, first), (end, b.host.sub(extents[axis], end)))
        )
        update = b.concat([before, update, after], axis)
    return update


def _shift(b: Builder, x: SSAValue, axis: int, offset: Offset, extent: Size) -> SSAValue:
    """`x` at `offset` along an axis of `extent`, with any values around it."""
    sizes = b.sizes(x)
    size, sizes[axis] = sizes[axis], extent
    if size == 1:
        return b.broadcast(x, range(len(sizes)), sizes)
    zero, room = b.constant(0, dtype_of(x)), b.host.sub(extent, size)
    margins = [room if i == axis else 0 for i in range(len(sizes))]
    if isinstance(offset, SSAValue) and is_tensor(offset):
        start: Offset = b.apply("sub", b.from_scalar(room, I64), offset)
    else:
        start = b.host.sub(room, offset)
    starts = [start if i == axis else 0 for i in range(len(sizes))]
    return dynamic_slice(b, pad(b, x, zero, margins, margins), starts, sizes)


def _is_on_device(offset: Offset) -> bool:
    return isinstance(offset, SSAValue) and is_tensor(offset)


def _spread(b: Builder, offset: Offset, size: Size) -> SSAValue:
    if isinstance(offset, int) or not is_tensor(offset):
        offset = b.from_scalar(offset, I64)
    return b.broadcast(offset, [], [size])


def widen(b: Builder, index: SSAValue) -> SSAValue:
    """As `i64`. An unsigned index too large for that stays far out of range."""
    return b.cast(b.apply("min", index, 2**62) if dtype_of(index) is UI64 else index, I64)
