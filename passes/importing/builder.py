"""A builder of tile ops that stand for one op of the source."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from xdsl.dialects import cf, func
from xdsl.dialects.builtin import LocationAttr
from xdsl.ir import Attribute, Block, Operation, SSAValue
from xdsl.utils.exceptions import VerifyException

from fusec.dialects import tile
from fusec.dialects.tile import Literal, Size
from fusec.dialects.tile.base import agree, require, require_axes, spell, static_shape
from fusec.dialects.types import Shape, dtype_of, shape_of
from fusec.dtypes import F64, I1, I32, I64, Array, DType
from fusec.parsing.limits import MAX_RANK
from fusec.passes.importing.host_scalars import Host, Scalar
from fusec.passes.importing.shadows import Shadows
from fusec.scalar_ops import convert

Operand = SSAValue | float
"""A tensor, or a number that stands for a tensor like the other operands."""


class Unsupported(Exception):
    """Raised by a rule for an op that it cannot convert. The message says why."""


class Builder:
    """Inserts ops before `anchor`, with `location`. Views that change nothing are left out."""

    anchor: Operation
    location: LocationAttr

    def __init__(self) -> None:
        self.host = Host(self.emit)
        self.shadows = Shadows(self.host)
        self.built: list[Operation] = []

    @contextmanager
    def before(self, anchor: Operation) -> Iterator[None]:
        outer, self.anchor = self.anchor, anchor
        try:
            yield
        finally:
            self.anchor = outer

    def insert(self, op: Operation) -> None:
        assert self.anchor.parent is not None
        op.location = self.location
        self.anchor.parent.insert_op_before(op, self.anchor)
        self.built.append(op)

    def emit(self, op: Operation) -> SSAValue:
        """Inserts an op with one result. A fault in it is reported at the source op."""
        try:
            op.verify_()
        except VerifyException:
            op.drop_all_references()  # Or its operands could never be erased.
            raise
        self.insert(op)
        self.shadows.follow(op)
        return op.results[0]

    def size(self, x: SSAValue, axis: int) -> Size:
        static = shape_of(x)[axis]
        return self.emit(tile.DimOp(x, axis)) if static is None else static

    def sizes(self, x: SSAValue) -> list[Size]:
        return [self.size(x, axis) for axis in range(len(shape_of(x)))]

    def constant(self, value: float, dtype: DType, sizes: Sequence[Size] = ()) -> SSAValue:
        element = np.array(value, F64.numpy if dtype.is_float else dtype.numpy)
        literal, shape = Literal.of(convert(element, dtype)), static_shape(sizes)
        if None in shape:
            return self.broadcast(self.emit(tile.ConstantOp(literal, ())), [], sizes)
        return self.emit(tile.ConstantOp(literal, shape))

    def array(self, values: Array) -> SSAValue:
        return self.emit(tile.ConstantOp(Literal.of(values), values.shape))

    def like(self, x: SSAValue, value: float) -> SSAValue:
        return self.constant(value, dtype_of(x), self.sizes(x))

    def iota(self, axis: int, sizes: Sequence[Size], dtype: DType | None = None) -> SSAValue:
        return self.emit(tile.IotaOp(axis, sizes, dtype or position_dtype(sizes[axis])))

    def from_scalar(self, scalar: Scalar, dtype: DType) -> SSAValue:
        if isinstance(scalar, int):
            return self.array(convert(np.array(scalar, np.int64), dtype))
        return self.emit(tile.FromScalarOp(scalar, dtype))

    def broadcast(self, x: SSAValue, dims: Sequence[int], sizes: Sequence[Size]) -> SSAValue:
        if list(dims) == list(range(len(sizes))) and self._has_sizes(x, sizes):
            return x
        return self.emit(tile.BroadcastOp(x, dims, sizes))

    def reshape(self, x: SSAValue, sizes: Sequence[Size]) -> SSAValue:
        return x if self._has_sizes(x, sizes) else self.emit(tile.ReshapeOp(x, sizes))

    def transpose(self, x: SSAValue, permutation: Sequence[int]) -> SSAValue:
        require_axes(permutation, len(shape_of(x)))
        if list(permutation) == list(range(len(shape_of(x)))):
            return x
        return self.emit(tile.TransposeOp(x, permutation))

    def slice(
        self,
        x: SSAValue,
        offsets: Sequence[Size],
        sizes: Sequence[Size],
        strides: Sequence[int] = (),
    ) -> SSAValue:
        if set(offsets) <= {0} and set(strides) <= {1} and self._has_sizes(x, sizes):
            return x
        return self.emit(tile.SliceOp(x, offsets, sizes, strides))

    def slice_axis(self, x: SSAValue, axis: int, offset: Size, size: Size) -> SSAValue:
        sizes = self.sizes(x)
        sizes[axis] = size
        return self.slice(x, [offset if i == axis else 0 for i in range(len(sizes))], sizes)

    def concat(self, parts: Sequence[SSAValue], axis: int) -> SSAValue:
        parts = [part for part in parts if shape_of(part)[axis] != 0] or parts[:1]
        return parts[0] if len(parts) == 1 else self.emit(tile.ConcatOp(parts, axis))

    def conform(self, x: SSAValue, to: Attribute | Shape) -> SSAValue:
        """The same tensor, under a type that leaves more or fewer of its sizes dynamic."""
        shape = to if isinstance(to, tuple) else shape_of(to)
        if shape_of(x) == shape:
            return x
        require(agree(shape_of(x), shape), f"the shape {spell(shape_of(x))} is not {spell(shape)}")
        sizes = [self.host.value(self.size(x, i)) if n is None else n for i, n in enumerate(shape)]
        return self.emit(tile.BroadcastOp(x, range(len(shape)), sizes))

    def apply(self, name: str, *operands: Operand) -> SSAValue:
        """An op of the scalar table."""
        return self.emit(tile.ARITHMETIC[name](*self._alike(operands)))

    def compare(self, predicate: str, lhs: Operand, rhs: Operand) -> SSAValue:
        return self.emit(tile.CompareOp(predicate, *self._alike([lhs, rhs])))

    def select(self, condition: SSAValue, on_true: Operand, on_false: Operand) -> SSAValue:
        on_true, on_false = self._alike([on_true, on_false])
        return self.emit(tile.SelectOp(*self._alike([condition, on_true, on_false])))

    def cast(self, x: SSAValue, to: DType) -> SSAValue:
        return x if dtype_of(x) is to else self.emit(tile.CastOp(x, to))

    def bitcast(self, x: SSAValue, to: DType) -> SSAValue:
        return x if dtype_of(x) is to else self.emit(tile.BitcastOp(x, to))

    def reduce(self, combiner: str, x: SSAValue, axes: Sequence[int]) -> SSAValue:
        return self.emit(tile.ReduceOp(combiner, x, sorted(axes))) if axes else x

    def is_on_host(self, x: SSAValue, position: Sequence[int] = ()) -> bool:
        """Whether `scalar` can read the tensor, or one element of it, with no transfer."""
        known = self.shadows.of.get(x)
        return known is not None and None not in np.ravel(known[tuple(position)])

    def element(self, x: SSAValue, position: Sequence[int]) -> SSAValue:
        return self.reshape(self.slice(x, position, [1] * len(position)), [])

    def scalar(self, x: SSAValue, position: Sequence[int] = ()) -> Scalar:
        """An element of an integer or `i1` tensor, on the host."""
        if self.is_on_host(x, position):
            scalar: Scalar = self.shadows.of[x][tuple(position)]
            return scalar
        return self.emit(tile.ToScalarOp(self.element(x, position)))

    def scalars(self, x: SSAValue) -> list[Scalar]:
        """The elements of a vector that has one for each axis, such as a shape."""
        shape = shape_of(x)
        require(len(shape) == 1 and None not in shape, "expected a vector of static length")
        count = shape[0] or 0
        require(count <= MAX_RANK, f"expected a number for each axis, not {count} of them")
        return [self.scalar(x, [i]) for i in range(count)]

    def check(self, condition: SSAValue, message: str) -> None:
        """Asserts that all of an `i1` tensor holds.

        A check on data goes to the end of the block, where its transfer cuts no kernel in two.
        """
        require(dtype_of(condition) is I1, "the condition must be a tensor of i1")
        if self.is_on_host(condition):
            for holds in self.shadows.of[condition].flat:
                if holds is not True:
                    self.insert(cf.AssertOp(self.host.value(holds), message))
                # What a branch or a loop asserts may not hold after it.
                if isinstance(self.anchor.parent_op(), func.FuncOp):
                    self.host.assume(holds)
            return
        everywhere = self.reduce("and", condition, range(len(shape_of(condition))))
        block = self.anchor.parent
        assert isinstance(block, Block) and block.last_op is not None
        with self.before(block.last_op):
            self.insert(cf.AssertOp(self.emit(tile.ToScalarOp(everywhere)), message))

    def _has_sizes(self, x: SSAValue, sizes: Sequence[Size]) -> bool:
        shapes = self.host.shapes
        return shape_of(x) == static_shape(sizes) and (
            None not in shape_of(x) or shapes.shape(x) == tuple(map(shapes.index, sizes))
        )

    def _alike(self, operands: Sequence[Operand]) -> list[SSAValue]:
        """The operands under one shape, which is static wherever one of theirs is."""
        tensors = [x for x in operands if isinstance(x, SSAValue)]
        shapes = [shape_of(x) for x in tensors]
        require(all(agree(shapes[0], s) for s in shapes), "the operands' shapes differ")
        shape = tuple(
            next((n for n in ns if n is not None), None) for ns in zip(*shapes, strict=True)
        )
        return [
            self.conform(x if isinstance(x, SSAValue) else self.like(tensors[0], x), shape)
            for x in operands
        ]


def position_dtype(extent: Size) -> DType:
    """A type that holds any position along an axis."""
    return I32 if isinstance(extent, int) and extent < 2**31 else I64


def splat_of(x: SSAValue) -> float | None:
    """The one value that every element has, if `x` is plainly such a constant."""
    while isinstance(x.owner, (tile.BroadcastOp, tile.ReshapeOp, tile.TransposeOp)):
        x = x.owner.source
    if isinstance(x.owner, tile.ConstantOp) and (literal := x.owner.value.data).is_splat:
        value: float = literal.elements[0].item()
        return value
    return None
