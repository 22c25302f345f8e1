"""Host copies of small integer tensors.

Exporters compute sizes, offsets and loop bounds in tensors. Repeating that arithmetic on the host
keeps sizes symbolic, and spares a kernel and a transfer. Copies that nobody reads are dropped.
"""

import math
from collections.abc import Callable

import numpy as np
from xdsl.ir import Operation, SSAValue

from fusec.dialects import tile
from fusec.dialects.types import INDEX, dtype_of, is_tensor, shape_of
from fusec.dtypes import I1, UI64, Array, DType
from fusec.passes.importing.host_scalars import Host, Scalar

_MOST_ELEMENTS = 32
"""A shape has no more entries than this."""


class Shadows:
    """Follows tile ops as they are built, and keeps an array of host scalars where it can.

    An element that only the device knows is None.
    """

    def __init__(self, host: Host) -> None:
        self.host = host
        self.of: dict[SSAValue, Array] = {}

    def follow(self, op: Operation) -> None:
        if not isinstance(op, tile.TensorOp) or op.result in self.of:
            return
        dtype, shape = dtype_of(op.result), op.result.type.get_shape()
        if dtype.is_float or dtype is UI64 or not _is_small(op.result):
            return
        if isinstance(op, tile.FromScalarOp):
            self.of[op.result] = _boxed(self._cast(op.source, op.source.type != INDEX, dtype))
        elif all(map(_is_small, op.operands)) and (
            not op.operands or any(operand in self.of for operand in op.operands)
        ):
            operands = [self.elements(operand) for operand in op.operands]
            if (result := self._evaluate(op, operands, shape)) is not None:
                self.of[op.result] = result

    def elements(self, tensor: SSAValue) -> Array:
        known = self.of.get(tensor)
        return np.full([n or 0 for n in shape_of(tensor)], None) if known is None else known

    def _evaluate(self, op: tile.TensorOp, x: list[Array], shape: tuple[int, ...]) -> Array | None:
        match op:
            case tile.ConstantOp():
                return np.resize(op.value.data.elements, shape).astype(object)
            case tile.IotaOp():
                return np.asarray(np.indices(shape)[op.axis.value.data], object)
            case tile.ReshapeOp():
                return x[0].reshape(shape)
            case tile.TransposeOp():
                return x[0].transpose(op.permutation.get_values())
            case tile.ConcatOp():
                return np.concatenate(x, op.axis.value.data)
            case tile.BroadcastOp():
                dims = op.dims.get_values()
                added = tuple(axis for axis in range(len(shape)) if axis not in dims)
                ordered = x[0].transpose(np.argsort(dims))
                return np.broadcast_to(np.expand_dims(ordered, added), shape)
            case tile.SliceOp() if shape:
                rows = zip(op.static_offsets.get_values(), op.get_strides(), shape, strict=True)
                return x[0][np.ix_(*(first + step * np.arange(n) for first, step, n in rows))]
        if (function := self._scalar_function(op, x)) is None:
            return None
        result = np.empty(shape, object)
        for position in np.ndindex(shape):
            if None not in (arguments := [operand[position] for operand in x]):
                result[position] = function(*arguments)
        return result

    def _scalar_function(self, op: tile.TensorOp, x: list[Array]) -> Callable[..., Scalar] | None:
        host, dtype = self.host, dtype_of(op.result)
        match op:
            case tile.SelectOp():
                return host.select
            case tile.CastOp():
                return lambda a: self._cast(a, dtype_of(op.operand) is I1, dtype)
            case tile.CompareOp():
                predicate = op.predicate.data
                if dtype_of(op.lhs) is I1:
                    return host.xor if predicate == "ne" else None
                return lambda a, b: host.compare(predicate, a, b)
            case tile.ArithmeticOp():
                name = op.scalar.name
            case _:
                return None
        bitwise: dict[str, Callable[..., Scalar]] = {
            "and": host.and_,
            "or": host.or_,
            "xor": host.xor,
        }
        if dtype is I1:
            return (bitwise | {"not": lambda a: host.xor(a, True)}).get(name)
        closed: dict[str, Callable[..., Scalar]] = bitwise | {"max": host.max, "min": host.min}
        if name in ("div", "rem") and all(b is None or host.at_least(b, 1) for b in x[1].flat):
            closed |= {"div": host.div, "rem": host.rem}
        wrapping: dict[str, Callable[..., Scalar]] = {
            "add": host.add,
            "sub": host.sub,
            "mul": host.mul,
            "neg": lambda a: host.sub(0, a),
        }
        if name in wrapping:
            # An index has no bits to spare for wrapping at 64, so that must not be needed.
            values = [a for operand in x for a in operand.flat if a is not None]
            counts = name != "mul" and all(host.is_size(a) for a in values if isinstance(a, int))
            if dtype.size == 8 and not (counts or all(map(host.is_size, values))):
                return None
            return lambda *operands: self._wrap(wrapping[name](*operands), dtype)
        return closed.get(name)

    def _cast(self, a: Scalar, from_bool: bool, to: DType) -> Scalar:
        if from_bool:
            return a if to is I1 else self.host.select(a, 1, 0)
        return self.host.compare("ne", a, 0) if to is I1 else self._wrap(a, to)

    def _wrap(self, a: Scalar, dtype: DType) -> Scalar:
        host, lowest, mask = self.host, int(dtype.lowest), 256**dtype.size - 1
        # Sizes are taken to fit the type that the exporter computes them in.
        fits = dtype.size >= 4 and (dtype.kind == "signed" or host.at_least(a, 0))
        if not isinstance(a, int) and (dtype.size == 8 or (fits and host.is_size(a))):
            return a
        return host.add(host.and_(host.sub(a, lowest), mask), lowest)

    def declare(self, tensor: SSAValue, scalar: Scalar) -> None:
        """Records that a tensor of rank 0 holds `scalar`."""
        self.of[tensor] = _boxed(scalar)


def _is_small(value: SSAValue) -> bool:
    return is_tensor(value) and 0 < math.prod(n or 0 for n in shape_of(value)) <= _MOST_ELEMENTS


def _boxed(scalar: Scalar) -> Array:
    box = np.empty((), object)
    box[()] = scalar
    return box
