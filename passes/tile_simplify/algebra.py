"""Identities of compute ops.

Each holds bit for bit, for NaN, infinities and signed zeros too. Only a sum's order is free.
"""

import math

import numpy as np
from xdsl.ir import Operation, SSAValue

from fusec.dialects import tile
from fusec.dialects.types import dtype_of, shape_of, tensor_type
from fusec.dtypes import BF16, F16, F32, I1, DType
from fusec.passes.tile_simplify.constants import filled, literal, splat_of
from fusec.passes.tile_simplify.folder import Folder, is_pinned
from fusec.passes.tile_simplify.views import long_axes, spread, varying_axes
from fusec.scalar_ops import COMBINERS, convert, identity

_RIGHT_IDENTITIES = {"sub": 0, "div": 1, "pow": 1, "shl": 0, "shr": 0}
_REARRANGING = (tile.ReshapeOp, tile.TransposeOp, tile.BroadcastOp, tile.SliceOp, tile.ReindexOp)
_SIGNIFICANT_BITS = {"bf16": 8, "f16": 11, "f32": 24, "f64": 53}


def simplify_matmul(op: tile.MatmulOp, folder: Folder) -> SSAValue | None:
    return _as_reduction(op, folder) or _on_halves(op, folder)


def simplify_elementwise(op: tile.ElementwiseOp, folder: Folder) -> SSAValue | None:
    if not folder.same_shape(*op.operands):
        return None
    match op:
        case tile.ArithmeticOp():
            simpler = _arithmetic(op, folder)
        case tile.SelectOp():
            simpler = _select(op)
        case tile.CastOp() | tile.BitcastOp():
            simpler = _conversion(op, folder)
        case _:
            simpler = None
    return simpler or _before_broadcast(op, folder)


def _arithmetic(op: tile.ArithmeticOp, folder: Folder) -> SSAValue | None:
    name, dtype, x = op.scalar.name, dtype_of(op.result), op.operands[0]
    if op.scalar.arity == 1:
        inner = x.owner
        undone = name in ("neg", "not") and type(inner) is type(op) and not is_pinned(inner)
        return inner.operands[0] if undone and isinstance(inner, Operation) else None
    y = op.operands[1]
    if name in COMBINERS and splat_of(x):
        x, y = y, x
    if x is y and name in ("and", "or", "max", "min", "maxnum", "minnum"):
        return x
    if (constant := splat_of(y)) is None:
        return None
    neutral = identity(name, dtype) if name in COMBINERS else _RIGHT_IDENTITIES.get(name)
    if name == "add" and dtype.is_float and not _is_sum(x):
        neutral = -0.0
    if neutral is not None and constant == literal(neutral, dtype):
        return x
    number = constant.elements[0]
    if not dtype.is_float and name in ("mul", "and", "or"):
        return y if number == (identity("and", dtype) if name == "or" else 0) else None
    if name == "pow" and number == 2:
        return folder.emit(tile.ARITHMETIC["mul"](x, x))
    if name == "div" and dtype.is_float and abs(math.frexp(number)[0]) == 0.5:
        inverse = convert(np.array(1 / float(number)), dtype)
        if float(inverse) * float(number) == 1:
            factor = filled(tile.Literal.of(inverse), folder.sizes(x), folder)
            return folder.emit(tile.ARITHMETIC["mul"](x, factor))
    return None


def _is_sum(value: SSAValue) -> bool:
    """A sum starts from +0.0, so it is never -0.0."""
    op = value.owner.source.owner if isinstance(value.owner, tile.ReshapeOp) else value.owner
    return isinstance(op, tile.ReduceOp) and bool(op.combiner.data == "add")


def _select(op: tile.SelectOp) -> SSAValue | None:
    if condition := splat_of(op.condition):
        return op.on_true if condition.elements[0] else op.on_false
    if (splat_of(op.on_true), splat_of(op.on_false)) == (literal(True, I1), literal(False, I1)):
        return op.condition
    return op.on_true if op.on_true is op.on_false else None


def _conversion(op: tile.CastOp | tile.BitcastOp, folder: Folder) -> SSAValue | None:
    middle, to, inner = dtype_of(op.operand), dtype_of(op.result), op.operand.owner
    if middle is to:
        return op.operand
    if not isinstance(inner, type(op)) or is_pinned(inner):
        return None
    start = dtype_of(inner.operand)
    # From a float an integer saturates, where from another integer it would wrap.
    saturates = start.is_integer and middle.is_float and to.is_integer and to is not start
    if isinstance(op, tile.BitcastOp) or (_holds(middle, start) and not saturates):
        return folder.emit(type(op)(inner.operand, to))
    return None


def _holds(wide: DType, narrow: DType) -> bool:
    """Whether every value of `narrow` is a value of `wide`."""
    if narrow.is_float:
        return wide.is_float and wide.size > narrow.size
    if wide.is_float:
        return narrow.highest <= 1 << _SIGNIFICANT_BITS[wide.name]
    return wide.lowest <= narrow.lowest and narrow.highest <= wide.highest


def _before_broadcast(op: tile.ElementwiseOp, folder: Folder) -> SSAValue | None:
    """Computes each distinct element once, when all operands repeat along the same axes."""
    patterns = set[frozenset[int]]()
    for operand in op.operands:
        if isinstance(operand.owner, tile.BroadcastOp):
            patterns.add(frozenset(varying_axes(operand.owner)))
        elif not splat_of(operand):
            return None
    patterns.discard(frozenset())
    axes = sorted(*patterns) if len(patterns) == 1 else []
    if len(patterns) > 1 or set(long_axes(op.result)) <= set(axes):
        return None
    sizes = folder.sizes(op.result)
    few = [sizes[axis] for axis in axes]

    def shrink(operand: SSAValue) -> SSAValue:
        if value := splat_of(operand):
            return filled(value, few, folder)
        broadcast = operand.owner
        assert isinstance(broadcast, tile.BroadcastOp)
        return spread(broadcast.source, [*map(axes.index, varying_axes(broadcast))], few, folder)

    operands = [shrink(operand) for operand in op.operands]
    type_ = tensor_type(shape_of(operands[0]), dtype_of(op.result))
    small = op.create(operands=operands, result_types=[type_], properties=op.properties)
    return folder.emit(tile.BroadcastOp(folder.emit(small), axes, sizes))


def simplify_reduction(
    op: tile.ReduceOp | tile.ScanOp | tile.ArgReduceOp, folder: Folder
) -> SSAValue | None:
    """Over axes of size 1, it only combines each element with the identity."""
    if any(shape_of(op.source)[axis] != 1 for axis in op.walked_axes()):
        return None
    sizes, dtype = folder.sizes(op.result), dtype_of(op.result)
    if not isinstance(op, (tile.ReduceOp, tile.ScanOp)):
        return filled(literal(0, dtype), sizes, folder)
    start = filled(literal(identity(op.combiner.data, dtype), dtype), sizes, folder)
    only = folder.emit(tile.ReshapeOp(op.source, sizes))
    return folder.emit(tile.ARITHMETIC[op.combiner.data](only, start))


def _on_halves(op: tile.MatmulOp, folder: Folder) -> SSAValue | None:
    """A matmul widens half types itself, and only then can it run on tensor cores."""
    widened = [found for operand in op.operands if (found := _before_widening(operand))]
    types = {dtype_of(source) for source, _ in widened}
    half = next((dtype for dtype in (F16, BF16) if dtype in types), None)
    if len(widened) < 2 or half is None or not all(t is half or _holds(half, t) for t in types):
        return None
    operands = []
    for source, views in widened:
        value = folder.emit(tile.CastOp(source, half))
        for view in reversed(views):
            value = folder.emit(
                view.create(
                    operands=[value, *view.operands[1:]],
                    result_types=[tensor_type(shape_of(view.results[0]), half)],
                    properties=view.properties,
                )
            )
        operands.append(value)
    return folder.emit(tile.MatmulOp(operands[0], operands[1], dtype_of(op.result)))


def _before_widening(value: SSAValue) -> tuple[SSAValue, list[Operation]] | None:
    """What was cast to f32 to make the value, and the views between, the last first."""
    views: list[Operation] = []
    while isinstance(op := value.owner, _REARRANGING):
        views.append(op)
        value = op.source
    widens = isinstance(op, tile.CastOp) and dtype_of(value) is F32 and not is_pinned(op)
    return (op.operands[0], views) if widens and isinstance(op, Operation) else None


def _as_reduction(op: tile.MatmulOp, folder: Folder) -> SSAValue | None:
    """A product with a vector reuses nothing, so it runs best as a reduction, and fuses as one."""
    (*_, rows, depth), columns = shape_of(op.lhs), shape_of(op.rhs)[-1]
    if 1 not in (rows, depth, columns):
        return None
    # A broadcast would stretch a size of 1 that the matmul requires to be equal to the other's.
    shared = zip((*shape_of(op.lhs)[:-2], depth), shape_of(op.rhs), strict=False)
    if (None, 1) in shared:
        return None
    # The contracted axis goes last if the matrix is contiguous along it, as it is in memory.
    matrix = (op.rhs if rows == 1 else op.lhs).owner
    last = len(shape_of(op.lhs)) - 1
    turned = isinstance(matrix, tile.TransposeOp) and matrix.permutation.get_values()[-1] != last
    if depth == 1 or turned == (rows == 1) or rows == columns:
        m, n, k = last - 1, last, last + 1
    else:
        k, m, n = last - 1, last, last + 1
    *batch, extent_m, extent_k = folder.sizes(op.lhs)
    extents = {m: extent_m, k: extent_k, n: folder.sizes(op.rhs)[-1]}
    sizes, dtype = [*batch, *(extents[axis] for axis in sorted(extents))], dtype_of(op.result)
    factors = []
    for operand, dims in ((op.lhs, (m, k)), (op.rhs, (k, n))):
        repeated = folder.emit(tile.BroadcastOp(operand, [*range(len(batch)), *dims], sizes))
        factors.append(folder.emit(tile.CastOp(repeated, dtype.arithmetic)))
    total = folder.emit(tile.ReduceOp("add", folder.emit(tile.ARITHMETIC["mul"](*factors)), [k]))
    return folder.emit(tile.CastOp(total, dtype))
