"""Padding, and reading and writing a part of a tensor."""

from collections.abc import Sequence

from xdsl.dialects import cf
from xdsl.ir import SSAValue

from fusec.dialects import tile
from fusec.dialects.tile import Size
from fusec.dialects.types import dtype_of, is_tensor, shape_of
from fusec.dtypes import I64, UI64
from fusec.passes.importing.builder import Builder
from fusec.passes.importing.host_scalars import Scalar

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
    require_inside(b, x, offsets, sizes)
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
    """`target` with `update`, of the same rank, written at `offsets`."""
    if 0 in shape_of(update):
        return target
    return b.emit(tile.UpdateSliceOp(update, target, offsets, strides))


def require_inside(
    b: Builder,
    x: SSAValue,
    offsets: Sequence[Offset],
    sizes: Sequence[Size],
    strides: Sequence[Size] = (),
) -> None:
    """Checks the bounds of a slice that a gather reads, as a gather itself only clamps.

    Where only the device knows an offset, the slice must fit somewhere along that axis.
    """
    host = b.host
    inside: Scalar = True
    rows = zip(offsets, sizes, strides or [1] * len(sizes), b.sizes(x), strict=True)
    for first, size, stride, extent in rows:
        reach = host.mul(host.sub(size, 1), stride)
        if _is_on_device(first):
            ends = [host.max(reach, host.sub(0, reach))]
        else:
            ends = [first, host.add(first, reach)]
        for end in ends:
            inside = host.and_(inside, host.compare("ge", end, 0))
            inside = host.and_(inside, host.compare("lt", end, extent))
    for size in sizes:
        inside = host.or_(inside, host.compare("eq", size, 0))
    _assert_bounds(b, inside)


def require_fit(b: Builder, size: Size, extent: Size) -> None:
    """Checks that a window is no longer than its axis."""
    _assert_bounds(b, b.host.compare("le", size, extent))


def _assert_bounds(b: Builder, inside: Scalar) -> None:
    if inside is not True:
        b.insert(cf.AssertOp(b.host.value(inside), "the slice is out of bounds"))


def _is_on_device(offset: Offset) -> bool:
    return isinstance(offset, SSAValue) and is_tensor(offset)


def _spread(b: Builder, offset: Offset, size: Size) -> SSAValue:
    if isinstance(offset, int) or not is_tensor(offset):
        offset = b.from_scalar(offset, I64)
    return b.broadcast(offset, [], [size])


def widen(b: Builder, index: SSAValue) -> SSAValue:
    """As `i64`. An unsigned index too large for that stays far out of range."""
    return b.cast(b.apply("min", index, 2**62) if dtype_of(index) is UI64 else index, I64)
