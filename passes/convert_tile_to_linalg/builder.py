"""Inserts `linalg` and `tensor` ops."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from xdsl.dialects import tensor
from xdsl.dialects.builtin import DYNAMIC_INDEX, AffineMapAttr, TensorType
from xdsl.dialects.linalg import ops as linalg
from xdsl.dialects.linalg.attrs import IteratorTypeAttr
from xdsl.dialects.utils import split_dynamic_index_list
from xdsl.ir import Attribute, Block, Region, SSAValue
from xdsl.ir.affine import AffineExpr, AffineMap
from xdsl.irdl import IRDLOperation
from xdsl.rewriter import InsertPoint

from fusec.dialects.tile import Size
from fusec.dialects.tile.base import dynamic_sizes, ints
from fusec.dialects.types import INDEX, dtype_of, find_dtype, shape_of
from fusec.dtypes import DType
from fusec.passes.convert_tile_to_linalg.scalars import Scalar, Scalars, scalar_type


class Read(NamedTuple):
    """An operand of a `linalg.generic`."""

    tensor: SSAValue
    dtype: DType
    loops: Sequence[int | None]
    """The loop that each axis follows, or `None` where it stays at 0."""


def read(
    x: SSAValue, loops: Iterable[int | None] | None = None, dtype: DType | None = None
) -> Read:
    """By default axis `i` follows loop `i`. A converted tensor must be told its `dtype`."""
    return Read(x, dtype or dtype_of(x), list(range(len(shape_of(x))) if loops is None else loops))


def signless(type_: Attribute) -> Attribute:
    if isinstance(type_, TensorType) and (dtype := find_dtype(type_)):
        return TensorType(scalar_type(dtype), type_.shape, type_.encoding)
    return type_


def type_of(sizes: Sequence[Size], dtype: DType) -> TensorType[Any]:
    return TensorType(
        scalar_type(dtype), [n if isinstance(n, int) else DYNAMIC_INDEX for n in sizes]
    )


class LinalgBuilder(Scalars):
    def make(
        self,
        kind: type[IRDLOperation],
        operands: Sequence[Any],
        type_: Attribute,
        **properties: Any,
    ) -> SSAValue:
        return self.insert(
            kind.build(operands=operands, result_types=[type_], properties=properties)
        )

    def size(self, x: SSAValue, axis: int) -> Size:
        static = shape_of(x)[axis]
        return self.make(tensor.DimOp, [x, self.index(axis)], INDEX) if static is None else static

    def sizes(self, x: SSAValue) -> list[Size]:
        return [self.size(x, axis) for axis in range(len(shape_of(x)))]

    def add(self, x: Size, y: Size) -> Size:
        if isinstance(x, int) and isinstance(y, int):
            return x + y
        return y if x == 0 else x if y == 0 else self.on_indices("addi", x, y)

    def multiply(self, x: Size, y: Size) -> Size:
        if isinstance(x, int) and isinstance(y, int):
            return x * y
        return y if x == 1 else x if y == 1 else self.on_indices("muli", x, y)

    def position(self, loop: int) -> SSAValue:
        return self.insert(linalg.IndexOp(loop))

    def extract(self, x: SSAValue, at: Sequence[Size], dtype: DType | None = None) -> Scalar:
        dtype = dtype or dtype_of(x)
        indices = list(map(self.index, at))
        return Scalar(self.make(tensor.ExtractOp, [x, indices], scalar_type(dtype)), dtype)

    def conform(self, x: SSAValue, type_: Attribute) -> SSAValue:
        """`x` under a type that may know more or fewer of its sizes."""
        return x if shape_of(x) == shape_of(type_) else self.make(tensor.CastOp, [x], type_)

    def empty(self, sizes: Sequence[Size], dtype: DType) -> SSAValue:
        return self.make(tensor.EmptyOp, [dynamic_sizes(sizes)], type_of(sizes, dtype))

    def fill(self, value: Scalar, sizes: Sequence[Size]) -> SSAValue:
        target = self.empty(sizes, value.dtype)
        return self.insert(linalg.FillOp([value.value], [target], [target.type]))

    def map(
        self,
        inputs: Sequence[Read],
        sizes: Sequence[Size],
        dtype: DType,
        body: Callable[..., Scalar],
    ) -> SSAValue:
        """A new tensor. `body` takes a builder and an element of each input."""
        target = read(self.empty(sizes, dtype), dtype=dtype)
        return self.generic(inputs, target, len(sizes), lambda b, *xs: body(b, *xs[:-1]))

    def generic(
        self, inputs: Sequence[Read], target: Read, depth: int, body: Callable[..., Scalar]
    ) -> SSAValue:
        """`depth` loops, which reduce where `target` does not follow. `body` is given it last."""
        return self.generics(inputs, [target], depth, lambda *xs: [body(*xs)])[0]

    def generics(
        self,
        inputs: Sequence[Read],
        targets: Sequence[Read],
        depth: int,
        body: Callable[..., Sequence[Scalar]],
    ) -> Sequence[SSAValue]:
        """`generic`, with several targets that follow the same loops."""
        operands, target = [*inputs, *targets], targets[0]
        block = Block(arg_types=[scalar_type(x.dtype) for x in operands])
        elements = [Scalar(arg, x.dtype) for arg, x in zip(block.args, operands, strict=True)]
        results = body(LinalgBuilder(InsertPoint.at_end(block), self.location), *elements)
        block.add_op(linalg.YieldOp(*(result.value for result in results)))
        maps = [AffineMapAttr(AffineMap(depth, 0, tuple(map(_at, x.loops)))) for x in operands]
        iterators = [
            IteratorTypeAttr.parallel() if loop in target.loops else IteratorTypeAttr.reduction()
            for loop in range(depth)
        ]
        ins, outs = ([x.tensor for x in group] for group in (inputs, targets))
        op = linalg.GenericOp(ins, outs, Region(block), maps, iterators, [x.type for x in outs])
        self.insert(op)
        return op.results

    def extract_slice(
        self, x: SSAValue, offsets: Sequence[Size], sizes: Sequence[Size], strides: Sequence[int]
    ) -> SSAValue:
        dynamic, static = _window(offsets, sizes, strides)
        return self.make(
            tensor.ExtractSliceOp, [x, *dynamic], type_of(sizes, dtype_of(x)), **static
        )

    def insert_slice(
        self, x: SSAValue, target: SSAValue, offsets: Sequence[Size], strides: Sequence[int]
    ) -> SSAValue:
        if 0 in shape_of(x):
            return target
        dynamic, static = _window(offsets, self.sizes(x), strides)
        return self.make(
            tensor.InsertSliceOp, [x, target, *dynamic], signless(target.type), **static
        )


def _at(loop: int | None) -> AffineExpr:
    return AffineExpr.constant(0) if loop is None else AffineExpr.dimension(loop)


def _window(*lists: Sequence[Size]) -> tuple[list[Sequence[SSAValue]], dict[str, Attribute]]:
    """The operands and the properties that hold a slice's offsets, sizes and strides."""
    static, dynamic = zip(*(split_dynamic_index_list(x, DYNAMIC_INDEX) for x in lists), strict=True)
    names = ("static_offsets", "static_sizes", "static_strides")
    return list(dynamic), dict(zip(names, map(ints, static), strict=True))
