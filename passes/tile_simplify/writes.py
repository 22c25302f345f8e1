"""Partial writes that write all or nothing, and updates that are better off as views.

An update runs in place only in a buffer that is there anyway. Elsewhere the whole result has to be
computed, and a concat of the update with what surrounds it fuses with everything.
"""

from xdsl.ir import Operation, SSAValue

from fusec.analysis.aliases import is_owned, storage_of
from fusec.analysis.dataflow import Dataflow
from fusec.analysis.expr import Expr, product
from fusec.dialects import tile
from fusec.dialects.types import dtype_of, is_tensor, shape_of
from fusec.dtypes import I1
from fusec.passes.tile_simplify.constants import count_of, filled, literal, splat_of
from fusec.passes.tile_simplify.folder import Folder, is_pinned
from fusec.templates.cost import typical

_LONGEST_CHAIN = 8
"""Updates in a row that one kernel can take as nested concats."""
_SMALL_BYTES = 1 << 16
"""Writing this much takes no longer than a launch."""
_LONGEST_SMALL_CHAIN = 32
"""More updates of such a tensor compile far faster as launches of one kernel."""


def simplify_write(op: tile.UpdateSliceOp, folder: Folder) -> SSAValue | None:
    if 0 in shape_of(op.update):
        return op.destination
    if (window := _composed(op, folder)) is not None:
        inner = op.update.owner
        assert isinstance(inner, tile.UpdateSliceOp)
        return folder.emit(tile.UpdateSliceOp(inner.update, op.destination, *window))
    user = op.result.get_user_of_unique_use()
    if (
        isinstance(user, tile.UpdateSliceOp)
        and user.update is op.result
        and _composed(user, folder)
    ):
        return None
    whole, part = folder.shapes.shape(op.result), folder.shapes.shape(op.update)
    given = zip(op.get_offsets(), whole, part, strict=True)
    # An offset on the device is clamped, so it is 0 where the update spans its axis.
    offsets = [0 if _is_clamped(x) and n == size else x for x, n, size in given]
    if not all(isinstance(offset, int) for offset in offsets):
        if offsets == op.get_offsets():
            return None
        return folder.emit(tile.UpdateSliceOp(op.update, op.destination, offsets, op.get_strides()))
    low = [offset for offset in offsets if isinstance(offset, int)]
    rows = zip(whole, low, part, op.get_strides(), strict=True)
    high = [n - first - (size - 1) * stride - 1 for n, first, size, stride in rows]
    if min(low, default=0) < 0:
        return None
    if whole == part and not any(low) and all(gap == 0 for gap in high):
        return op.update
    if op.strides is not None:
        return _as_pad(op, low, high, folder)
    # A slice of what surrounds it checks the bounds, which an empty update is free of.
    is_checked = None not in shape_of(op.update) or all(gap.is_nonnegative for gap in high)
    return (
        _spliced(op, low, high, folder) if is_checked and _is_better_as_view(op, folder) else None
    )


def _composed(op: tile.UpdateSliceOp, folder: Folder) -> tuple[list[tile.Size], list[int]] | None:
    """If the op puts back a slice that had a part replaced: the offsets and strides of that part.

    PyTorch writes `x[a:b, c:d] = y` so, one axis at a time.
    """
    inner = op.update.owner
    if not isinstance(inner, tile.UpdateSliceOp) or is_pinned(inner) or not op.update.has_one_use():
        return None
    taken, window = inner.destination.owner, (op.get_offsets(), op.get_strides())
    if not isinstance(taken, tile.SliceOp) or taken.source is not op.destination:
        return None
    if list(map(list, window)) != [list(taken.get_offsets()), list(taken.get_strides())]:
        return None
    offsets, strides = list[tile.Size](), list[int]()
    shapes = (folder.shapes.shape(x) for x in (op.result, inner.result, inner.update))
    rows = zip(*window, inner.get_offsets(), inner.get_strides(), *shapes, strict=True)
    for first, step, start, stride, whole, middle, part in rows:
        if (first, step, middle) == (0, 1, whole):
            offsets.append(start)
        elif (start, stride, part) == (0, 1, middle):
            offsets.append(first)
        elif isinstance(first, int) and isinstance(start, int) and start >= 0:
            # Both ops check their bounds, and the one in their place could not.
            ends = start + (part - 1) * stride, first + (middle - 1) * step
            if first < 0 or not (ends[0].is_within(middle) and ends[1].is_within(whole)):
                return None
            offsets.append(first + start * step)
        else:
            return None
        strides.append(step * stride)
    return offsets, strides


def _is_clamped(offset: tile.Size) -> bool:
    return isinstance(offset, SSAValue) and is_tensor(offset)


def _is_better_as_view(op: tile.UpdateSliceOp, folder: Folder) -> bool:
    whole, part = (typical(product(folder.shapes.shape(x))) for x in op.operands[:2])
    storage = storage_of(op.destination)
    maker = storage.owner
    if is_owned(storage) and not (isinstance(maker, Operation) and _is_whole(maker)):
        # A stencil would be computed beside its destination, and then copied in.
        return 2 * part >= whole and _is_computed_from(op.update, storage)
    is_small = whole * dtype_of(op.result).size <= _SMALL_BYTES
    return _chain(op) <= (_LONGEST_SMALL_CHAIN if is_small else _LONGEST_CHAIN)


def _is_whole(op: Operation) -> bool:
    return tile.is_compute(op) and not isinstance(op, tile.WriteOp)


def _is_computed_from(value: SSAValue, storage: SSAValue) -> bool:
    """Whether elementwise ops alone lead from `storage` to `value`."""
    dataflow, pending, seen = Dataflow(), [value], {value}
    while pending:
        bases = dataflow.bases(pending.pop())
        if storage in bases:
            return True
        for op in (base.owner for base in bases if isinstance(base.owner, tile.ElementwiseOp)):
            pending += [x for x in op.operands if x not in seen]
            seen.update(op.operands)
    return False


def _chain(op: tile.UpdateSliceOp) -> int:
    """How many updates start with this one, each of the last one's result, or one too many."""
    for length in range(1, _LONGEST_SMALL_CHAIN + 1):
        users = (use.operation for use in op.result.uses if use.index == 0)
        if (
            following := next((x for x in users if isinstance(x, tile.UpdateSliceOp)), None)
        ) is None:
            return length
        op = following
    return _LONGEST_SMALL_CHAIN + 1


def _as_pad(
    op: tile.UpdateSliceOp, low: list[int], high: list[Expr], folder: Folder
) -> SSAValue | None:
    after = [gap.value for gap in high if gap.value is not None and gap.value >= 0]
    if len(after) < len(high) or None in shape_of(op.update):
        return None
    gaps = [stride - 1 for stride in op.get_strides()]

    def padded(value: SSAValue, fill: tile.Literal) -> SSAValue:
        return folder.emit(tile.PadOp(value, filled(fill, [], folder), low, after, gaps))

    if (fill := splat_of(op.destination)) is not None:
        return padded(op.update, fill)
    # A strided pad divides for each element, which only a launch that it saves pays for.
    dtype = dtype_of(op.result)
    if count_of(op.result) * dtype.size > _SMALL_BYTES or not _is_better_as_view(op, folder):
        return None
    hits = padded(filled(literal(1, I1), folder.sizes(op.update), folder), literal(0, I1))
    return folder.emit(tile.SelectOp(hits, padded(op.update, literal(0, dtype)), op.destination))


def _spliced(op: tile.UpdateSliceOp, low: list[int], high: list[Expr], folder: Folder) -> SSAValue:
    """Joins the update to what surrounds it, an axis at a time."""
    whole, corner, joined = folder.shapes.shape(op.result), list[tile.Size](low), op.update
    for axis in reversed(range(len(low))):
        sizes, parts = folder.sizes(joined), []
        for start, count in ((0, low[axis]), (whole[axis] - high[axis], high[axis])):
            corner[axis], sizes[axis] = (
                x if isinstance(x, int) else folder.size(x) for x in (start, count)
            )
            parts.append(
                [folder.emit(tile.SliceOp(op.destination, corner, sizes))] if count != 0 else []
            )
        corner[axis] = 0
        if any(parts):
            joined = folder.emit(tile.ConcatOp([*parts[0], joined, *parts[1]], axis))
    return folder.emit(tile.ReshapeOp(joined, folder.sizes(op.result)))
