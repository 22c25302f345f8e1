"""Constants, and ops all of whose operands are constants."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from xdsl.dialects import arith
from xdsl.dialects.builtin import IntegerAttr
from xdsl.ir import Attribute, Operation, SSAValue

from fusec.dialects import tile
from fusec.dialects.types import dtype_of, is_tensor, shape_of
from fusec.dtypes import DType
from fusec.passes.tile_simplify.folder import Folder, is_pinned, number_of
from fusec.reference import Fault, evaluate_op

_MOST_ELEMENTS = 1 << 18
"""Bounds the time of one fold. Kernels read larger constants through the op instead."""
_MOST_SOURCES = 32
"""Ops that are evaluated to learn what a scan of positions gives."""
_EVALUATED = (tile.ConstantOp, tile.IotaOp, tile.ViewOp, tile.ElementwiseOp, tile.ScanOp)


def splat_of(value: SSAValue) -> tile.Literal | None:
    """The one number that fills `value`. Under a dynamic shape it is a broadcast constant."""
    owner = value.owner
    if isinstance(owner, tile.BroadcastOp):
        owner = owner.source.owner
    if isinstance(owner, tile.ConstantOp) and owner.value.data.is_splat:
        return owner.value.data
    return None


def literal(number: float, dtype: DType) -> tile.Literal:
    return tile.Literal.of(np.array(number, dtype.numpy))


def filled(value: tile.Literal, sizes: Sequence[tile.Size], folder: Folder) -> SSAValue:
    static = tuple(size for size in sizes if isinstance(size, int))
    if len(static) == len(sizes):
        return folder.emit(tile.ConstantOp(value, static))
    return folder.emit(tile.BroadcastOp(folder.emit(tile.ConstantOp(value, ())), [], sizes))


def host_constant(number: int, type_: Attribute, folder: Folder) -> SSAValue:
    integer: Any = type_
    return folder.emit(arith.ConstantOp(IntegerAttr(int(number), integer)))


def fold_constants(op: Operation, folder: Folder) -> SSAValue | None:
    value, result = _folded(op), op.results[0]
    if isinstance(value, tile.Literal):
        return folder.emit(tile.ConstantOp(value, shape_of(result)))
    return None if value is None else host_constant(value, result.type, folder)


def can_fold(op: Operation) -> bool:
    return isinstance(op, tile.TensorOp) and not is_pinned(op) and _folded(op) is not None


def _folded(op: Operation) -> tile.Literal | int | None:
    if not op.operands or isinstance(op, (tile.BarrierOp, tile.DimOp, tile.IotaOp)):
        return None
    is_static_gather = isinstance(op, tile.GatherOp) and all(map(count_of, op.operands))
    if is_static_gather and (value := splat_of(op.operands[0])) is not None:
        return value
    if isinstance(op, tile.ScanOp) and (value := _uniform(op)) is not None:
        return value
    if not all(isinstance(v.owner, (tile.ConstantOp, arith.ConstantOp)) for v in op.operands):
        return None
    try:
        if is_tensor(result := op.results[0]):
            return None if None in shape_of(result) else _fold_tensor(op)
        return int(evaluate_op(op, _contents(op)))
    except Fault:
        # The program is wrong only if it comes to this op, so the error is left for then.
        return None


def _uniform(op: tile.ScanOp) -> tile.Literal | None:
    """The one number that a scan of positions and constants gives, if there is just one.

    A language model numbers its packed sequences so. With only one, its mask is made of indices.
    """
    values = dict[SSAValue, Any]()
    budget = iter(range(_MOST_SOURCES))

    def evaluate(value: SSAValue) -> bool:
        if value not in values:
            inner = value.owner
            is_small = is_tensor(value) and 0 < count_of(value) <= _MOST_ELEMENTS
            if not (is_small and isinstance(inner, _EVALUATED)) or next(budget, None) is None:
                return False
            if dtype_of(value).is_float or not all(map(evaluate, inner.operands)):
                return False
            values[value] = evaluate_op(inner, [values[x] for x in inner.operands])
        return True

    with suppress(Fault):
        if evaluate(op.result) and (value := tile.Literal.of(values[op.result])).is_splat:
            return value
    return None


def _fold_tensor(op: Operation) -> tile.Literal | None:
    constants = [
        v.owner for v in dict.fromkeys(op.operands) if isinstance(v.owner, tile.ConstantOp)
    ]
    literals = [constant.value.data for constant in constants]
    if isinstance(op, tile.ElementwiseOp) and all(value.is_splat for value in literals):
        elements = [value.elements for v in op.operands if (value := splat_of(v))]
        return tile.Literal.of(evaluate_op(op, elements))
    # A fold may spend only the memory of the constants that it makes dead.
    freed = sum(
        len(constant.value.data.data)
        for constant in constants
        if all(use.operation is op for use in constant.result.uses)
    )
    if isinstance(op, tile.ReshapeOp):
        return literals[0] if freed else None
    tensors = [value for value in (*op.operands, *op.results) if is_tensor(value)]
    if max(map(count_of, tensors)) > _MOST_ELEMENTS:
        return None
    if isinstance(op, tile.BroadcastOp) and literals[0].is_splat and count_of(op.result):
        return literals[0]
    value = tile.Literal.of(np.asarray(evaluate_op(op, _contents(op))))
    return value if len(value.data) <= max(freed, dtype_of(op.results[0]).size) else None


def count_of(value: SSAValue) -> int:
    """The number of elements, or 0 if it is dynamic."""
    return math.prod(size or 0 for size in shape_of(value))


def _contents(op: Operation) -> list[Any]:
    return [
        evaluate_op(v.owner, ()) if isinstance(v.owner, tile.ConstantOp) else number_of(v)
        for v in op.operands
    ]
