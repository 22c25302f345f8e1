"""The meaning of each view and constant."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from xdsl.ir import Operation

from fusec.dialects import tile
from fusec.dialects.types import dtype_of, shape_of
from fusec.dtypes import Array
from fusec.environment import require_possible
from fusec.reference.checks import Fault, require, require_equal
from fusec.scalar_ops import convert


def view(op: Operation, *operands: Any) -> Array:
    given = dict(zip(op.operands, operands, strict=True))

    def numbers(sizes: Sequence[tile.Size]) -> list[int]:
        return [size if isinstance(size, int) else given[size] for size in sizes]

    shape = numbers(op.result_sizes()) if isinstance(op, tile.SizedOp) else []
    require(min(shape, default=0) >= 0, "a size is negative")
    require_possible(shape, dtype_of(op.results[0]).size)
    match op:
        case tile.ConstantOp():
            value, shape = op.value.data, list(op.result.type.get_shape())
            if value.is_splat:
                return np.broadcast_to(value.elements.reshape(()), shape)
            return value.elements.reshape(shape)
        case tile.IotaOp():
            positions = _positions(shape)[op.axis.value.data]
            return np.broadcast_to(convert(positions, dtype_of(op.result)), shape)
        case tile.FromScalarOp():
            return convert(np.asarray(operands[0]), dtype_of(op.result))
        case tile.BroadcastOp():
            return _broadcast(op, operands[0], shape)
        case tile.ReshapeOp():
            require(operands[0].size == math.prod(shape), "the number of elements changes")
            return np.reshape(operands[0], shape)
        case tile.TransposeOp():
            turned: Array = np.transpose(operands[0], op.permutation.get_values())
            return turned
        case tile.SliceOp():
            steps = zip(numbers(op.get_offsets()), op.get_strides(), _positions(shape), strict=True)
            at = [first + stride * position for first, stride, position in steps]
            return _read(operands[0], at, shape, "the slice is out of bounds")
        case tile.ReindexOp():
            positions_: Any = _positions(shape)
            at = [np.asarray(e.eval(positions_, [])) for e in op.map.data.results]
            return _read(operands[0], at, shape, "the map reads out of bounds")
        case tile.ConcatOp():
            axis = op.axis.value.data
            require_equal((*x.shape[:axis], *x.shape[axis + 1 :]) for x in operands)
            return np.concatenate(operands, axis)
        case tile.PadOp():
            return _pad(op, *operands)
        case tile.GatherOp():
            return _gather(operands[0], operands[1:])
    raise Fault("the reference interpreter cannot run this op")


def _positions(shape: Sequence[int]) -> Sequence[Array]:
    """For each axis, its positions, shaped to broadcast against the others'."""
    return np.indices(shape, np.int64, sparse=True)


def _read(x: Array, at: Sequence[Array], shape: Sequence[int], complaint: str) -> Array:
    if 0 in shape:
        return np.empty(shape, x.dtype)
    for index, extent in zip(at, x.shape, strict=True):
        require(index.min() >= 0 and index.max() < extent, complaint)
    return np.broadcast_to(x[tuple(at)], shape)


def _broadcast(op: tile.BroadcastOp, x: Array, shape: Sequence[int]) -> Array:
    dims = op.dims.get_values()
    for axis, size, static in zip(dims, x.shape, shape_of(op.source), strict=True):
        require(static == 1 or size == shape[axis], "a size differs from the result's")
    new_axes = tuple(axis for axis in range(len(shape)) if axis not in dims)
    return np.broadcast_to(np.expand_dims(x.transpose(np.argsort(dims)), new_axes), shape)


def _pad(op: tile.PadOp, x: Array, value: Array) -> Array:
    shape, inside = [], []
    for size, (low, high, gap) in zip(x.shape, op.amounts(), strict=True):
        end = low + size + max(size - 1, 0) * gap
        shape.append(end + high)
        inside.append(slice(low, end, gap + 1))
    padded = np.full(shape, value, x.dtype)
    padded[tuple(inside)] = x
    return padded


def _gather(x: Array, indices: Sequence[Array]) -> Array:
    require_equal(index.shape for index in indices)
    clamped = [
        np.minimum(np.maximum(index, 0).astype(np.uint64), max(extent - 1, 0))
        for index, extent in zip(indices, x.shape, strict=True)
    ]
    return _read(x, clamped, indices[0].shape, "the source is empty")
