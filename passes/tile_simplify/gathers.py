"""Gathers and affine views that read at evenly spaced positions become slices and broadcasts."""

from collections.abc import Sequence

import numpy as np
from xdsl.ir import SSAValue

from fusec.analysis.expr import ZERO, Expr, as_expr, position
from fusec.analysis.positions import Coordinates, apply_map, reshape
from fusec.dialects import tile
from fusec.dialects.types import INDEX, dtype_of, shape_of
from fusec.dtypes import I1
from fusec.passes.tile_simplify.constants import count_of, filled, literal, splat_of
from fusec.passes.tile_simplify.folder import Folder, is_pinned

_DEEPEST_INDEX = 6
"""How many ops deep an index is followed. Exporters write a flip or a shift in two or three."""
_UNWRAPPED = 1 << 63


def simplify_gather(op: tile.GatherOp | tile.ReindexOp, folder: Folder) -> SSAValue | None:
    at = tuple(position(f"i{axis}", n) for axis, n in enumerate(folder.shapes.shape(op.result)))
    if isinstance(op, tile.ReindexOp):
        return _as_slice(op, at, apply_map(op.map.data, at), folder)
    if not folder.same_shape(*op.indices):
        return None
    if _reads_in_order(op):
        return folder.emit(tile.ReshapeOp(op.source, folder.sizes(op.result)))
    found = [_element(index, at, _DEEPEST_INDEX, folder) for index in op.indices]
    indices = [index for index in found if index is not None]
    return _as_slice(op, at, indices, folder) if len(indices) == len(found) else None


def decide_comparison(op: tile.CompareOp, folder: Folder) -> SSAValue | None:
    """Settles a comparison of positions, such as the test that wraps a negative index around."""
    is_order = op.predicate.data not in ("eq", "ne")
    if not (is_order and dtype_of(op.lhs).is_integer and folder.same_shape(op.lhs, op.rhs)):
        return None
    at = tuple(position(f"i{axis}", n) for axis, n in enumerate(folder.shapes.shape(op.result)))
    a, b = (_element(operand, at, _DEEPEST_INDEX, folder) for operand in op.operands)
    if a is None or b is None or not (a.is_within(_UNWRAPPED) and b.is_within(_UNWRAPPED)):
        return None
    margin = {"lt": b - a - 1, "le": b - a, "gt": a - b - 1, "ge": a - b}[op.predicate.data]
    if not (margin.is_nonnegative or (-1 - margin).is_nonnegative):
        return None
    return filled(literal(margin.is_nonnegative, I1), folder.sizes(op.result), folder)


def _reads_in_order(op: tile.GatherOp) -> bool:
    """Whether constant indices list every element once, as PyTorch writes some reshapes."""
    shape, count = [size or 0 for size in shape_of(op.source)], count_of(op.source)
    constants = [index.owner for index in op.indices if isinstance(index.owner, tile.ConstantOp)]
    tables = [constant.value.data.elements for constant in constants]
    if len(tables) < len(shape) or not 0 < count == max(map(len, tables)) == count_of(op.result):
        return False
    wanted = np.unravel_index(np.arange(count), shape)
    return all((table == axis).all() for table, axis in zip(tables, wanted, strict=True))


def _table_element(op: tile.ConstantOp, at: Coordinates) -> Expr | None:
    """The formula of a constant that steps evenly along each axis, such as a range."""
    table = op.value.data.elements.astype(np.int64).reshape(op.result.type.get_shape())
    if not table.size:
        return None
    e = as_expr(int(table.flat[0]))
    for axis, coordinate in enumerate(at):
        steps = np.diff(table, axis=axis).ravel()
        if (steps != steps[:1]).any():
            return None
        e += coordinate * int(steps[:1].sum())
    return e


def _element(value: SSAValue, at: Coordinates, depth: int, folder: Folder) -> Expr | None:
    """An integer tensor's element, if it is a formula of the position that cannot wrap."""
    dtype, op, shape = dtype_of(value), value.owner, folder.shapes.shape
    if not (dtype.is_integer and depth) or is_pinned(op):
        return None
    if splat := splat_of(value):
        return as_expr(int(splat.elements[0]))
    e = None
    match op:
        case tile.ConstantOp():
            e = _table_element(op, at)
        case tile.IotaOp():
            e = at[op.axis.value.data]
        case tile.FromScalarOp() if op.source.type == INDEX:
            e = folder.shapes.index(op.source)
        case tile.BroadcastOp():
            pairs = zip(op.dims.get_values(), shape(op.source), strict=True)
            inner = tuple(ZERO if size == 1 else at[axis] for axis, size in pairs)
            e = _element(op.source, inner, depth - 1, folder)
        case tile.ReshapeOp():
            e = _element(op.source, reshape(at, shape(value), shape(op.source)), depth - 1, folder)
        case tile.CastOp():
            e = _element(op.operand, at, depth - 1, folder)
        case tile.ArithmeticOp() if (name := op.scalar.name) in ("add", "sub", "mul"):
            a, b = (_element(operand, at, depth - 1, folder) for operand in op.operands)
            if a is not None and b is not None:
                e = a + b if name == "add" else a - b if name == "sub" else a * b
    # In 64 bits a sum that wraps on the way still ends right, if it ends in bounds.
    lowest, highest = int(dtype.lowest), int(dtype.highest)
    fits = e is not None and (dtype.size == 8 or (e - lowest).is_within(highest - lowest + 1))
    return e if fits else None


def _as_slice(
    op: tile.GatherOp | tile.ReindexOp, at: Coordinates, indices: Sequence[Expr], folder: Folder
) -> SSAValue | None:
    result_sizes = folder.sizes(op.result)
    offsets, strides, dims = list[Expr](), list[int](), list[int]()
    sizes: list[tile.Size] = []
    for index, extent in zip(indices, folder.shapes.shape(op.source), strict=True):
        moving = [axis for axis, e in enumerate(at) if e.variables & index.variables]
        first = index.substitute({v: ZERO for axis in moving for v in at[axis].variables})
        step = index - first
        stride = step.terms[0][1] if step.terms else 1
        if moving and (step != at[moving[0]] * stride or moving[0] in dims):
            return None
        if not index.is_within(extent):
            return None
        offsets.append(first)
        strides.append(stride)
        sizes.append(result_sizes[moving[0]] if moving else 1)
        dims += moving
    starts = [folder.size(offset) for offset in offsets]
    window = folder.emit(tile.SliceOp(op.source, starts, sizes, strides))
    squeezed = folder.emit(tile.ReshapeOp(window, [result_sizes[axis] for axis in dims]))
    return folder.emit(tile.BroadcastOp(squeezed, dims, result_sizes))
