"""Views, constants, and the ops between tensors and host scalars."""

import math
from collections.abc import Callable, Sequence

from xdsl.context import Context
from xdsl.dialects import arith, tensor
from xdsl.dialects.builtin import (
    DYNAMIC_INDEX,
    ArrayAttr,
    BytesAttr,
    DenseIntOrFPElementsAttr,
    IntegerAttr,
    i64,
)
from xdsl.dialects.utils import split_dynamic_index_list
from xdsl.ir import Operation, SSAValue
from xdsl.ir.affine import (
    AffineBinaryOpExpr,
    AffineBinaryOpKind,
    AffineConstantExpr,
    AffineDimExpr,
    AffineExpr,
)
from xdsl.parser import Parser

from fusec.dialects import tile
from fusec.dialects.tile import Size
from fusec.dialects.tile.base import ints
from fusec.dialects.types import INDEX, dtype_of, shape_of
from fusec.dtypes import DTYPES, I1, I64, UI64, DType
from fusec.passes.convert_tile_to_linalg.builder import LinalgBuilder, read, type_of
from fusec.passes.convert_tile_to_linalg.scalars import Scalar

_LONGEST_LIST = 100
"""xDSL prints a longer `dense` as a string of bytes, which every reader takes rightly."""


def convert_view(b: LinalgBuilder, op: Operation) -> SSAValue:
    match op:
        case tile.DimOp():
            return b.index(b.size(op.source, op.axis.value.data))
        case tile.ToScalarOp():
            element = b.extract(op.source, [])
            return b.to_index(element) if op.result.type == INDEX else element.value
        case tile.BarrierOp():
            return op.source
    dtype = dtype_of(op.results[0])
    sizes = op.result_sizes() if isinstance(op, tile.SizedOp) else []
    if 0 in sizes:
        return b.empty(sizes, dtype)
    match op:
        case tile.ConstantOp():
            return _constant(b, op)
        case tile.IotaOp():
            axis = op.axis.value.data
            return b.map([], sizes, dtype, lambda b: b.cast(b.from_index(b.position(axis)), dtype))
        case tile.FromScalarOp():
            scalar = b.from_index(op.source) if op.source.type == INDEX else Scalar(op.source, I1)
            return b.fill(b.cast(scalar, dtype), [])
        case tile.BroadcastOp():
            axes = zip(op.dims.get_values(), shape_of(op.source), strict=True)
            loops = [None if size == 1 != sizes[axis] else axis for axis, size in axes]
            return b.map([read(op.source, loops)], sizes, dtype, lambda _, x: x)
        case tile.TransposeOp():
            order = op.permutation.get_values()
            source = read(op.source, map(order.index, range(len(order))))
            return b.map([source], [b.size(op.source, i) for i in order], dtype, lambda _, x: x)
        case tile.ReshapeOp():
            return _reshape(b, op.source, sizes)
        case tile.SliceOp():
            return _slice(b, op, sizes)
        case tile.ReindexOp():
            results = op.map.data.results
            return _lookup(b, op.source, sizes, lambda b: [_evaluate(b, e) for e in results])
        case tile.ConcatOp():
            return _concat(b, op)
        case tile.PadOp():
            return _pad(b, op)
    assert isinstance(op, tile.GatherOp), op.name
    return _gather(b, op)


def _constant(b: LinalgBuilder, op: tile.ConstantOp) -> SSAValue:
    """What would not survive printing is held as integers with the same bits."""
    literal, sizes = tile.Literal.of(op.value.data.elements), op.result.type.get_shape()
    dtype, bits = literal.dtype, DTYPES[f"i{8 * literal.dtype.size}"]

    def restore(b: LinalgBuilder, x: Scalar) -> Scalar:
        return b.cast(x, I1) if dtype is I1 else b.convert("bitcast", x, dtype)

    def dense(held: DType) -> DenseIntOrFPElementsAttr:
        return DenseIntOrFPElementsAttr(type_of(sizes, held), BytesAttr(literal.data))

    if 0 in sizes:
        return b.empty(sizes, dtype)
    if literal.is_splat:
        number = literal.elements.astype(dtype.arithmetic.numpy).item()
        if not math.isnan(number):
            return b.fill(b.constant(number, dtype), sizes)
        # A printed NaN may lose its sign and payload.
        return b.fill(restore(b, b.constant(literal.elements.view(bits.numpy).item(), bits)), sizes)
    # Versions of MLIR disagree on how a string packs booleans.
    if dtype is not I1 and (len(literal.elements) > _LONGEST_LIST or _reads_back(dense(dtype))):
        return b.insert(arith.ConstantOp(dense(dtype)))
    return b.map([read(b.insert(arith.ConstantOp(dense(bits))))], sizes, dtype, restore)


def _reads_back(value: DenseIntOrFPElementsAttr) -> bool:
    """xDSL prints infinities and some large floats in hexadecimal, and reads those as numbers."""
    try:
        return Parser(Context(), str(value)).parse_attribute() == value
    except OverflowError:
        return False


def _reshape(b: LinalgBuilder, x: SSAValue, sizes: Sequence[Size]) -> SSAValue:
    """Through one dimension, which MLIR's canonicalizer leaves out where it can."""
    dtype, shape = dtype_of(x), shape_of(x)
    if 0 in shape:
        return b.empty(sizes, dtype)
    if not shape or not sizes:
        return b.fill(b.extract(x, [0] * len(shape)), sizes)

    def flat(of: Sequence[Size | None]) -> list[Size]:
        static = [n for n in of if isinstance(n, int)]
        return [math.prod(static) if len(static) == len(of) else DYNAMIC_INDEX]

    def group(rank: int) -> ArrayAttr:
        return ArrayAttr([ArrayAttr(IntegerAttr(axis, i64) for axis in range(rank))])

    if len(shape) > 1:
        type_ = type_of(flat(shape), dtype)
        x = b.make(tensor.CollapseShapeOp, [x], type_, reassociation=group(len(shape)))
    x = b.conform(x, type_of(flat(sizes), dtype))
    if len(sizes) == 1:
        return x
    static, dynamic = split_dynamic_index_list(sizes, DYNAMIC_INDEX)
    properties = {"reassociation": group(len(sizes)), "static_output_shape": ints(static)}
    return b.make(tensor.ExpandShapeOp, [x, dynamic], type_of(sizes, dtype), **properties)


def _lookup(
    b: LinalgBuilder,
    x: SSAValue,
    sizes: Sequence[Size],
    at: Callable[[LinalgBuilder], Sequence[Size]],
) -> SSAValue:
    return b.map([], sizes, dtype_of(x), lambda b: b.extract(x, at(b)))


def _slice(b: LinalgBuilder, op: tile.SliceOp, sizes: Sequence[Size]) -> SSAValue:
    offsets, strides = op.get_offsets(), op.get_strides()
    if sizes and min(strides) > 0:
        return b.extract_slice(op.source, offsets, sizes, strides)

    def at(b: LinalgBuilder) -> list[Size]:
        steps = enumerate(zip(offsets, strides, strict=True))
        return [b.add(first, b.multiply(b.position(i), stride)) for i, (first, stride) in steps]

    return _lookup(b, op.source, sizes, at)


def _evaluate(b: LinalgBuilder, e: AffineExpr) -> Size:
    if isinstance(e, AffineConstantExpr):
        return e.value
    if isinstance(e, AffineDimExpr):
        return b.position(e.position)
    assert isinstance(e, AffineBinaryOpExpr)
    x, y = _evaluate(b, e.lhs), _evaluate(b, e.rhs)
    match e.kind:
        case AffineBinaryOpKind.Add:
            return b.add(x, y)
        case AffineBinaryOpKind.Mul:
            return b.multiply(x, y)
        case AffineBinaryOpKind.CeilDiv:
            return b.on_indices("ceildivsi", x, y)
        case AffineBinaryOpKind.FloorDiv:
            return b.on_indices("floordivsi", x, y)
    return b.on_indices("subi", x, b.multiply(b.on_indices("floordivsi", x, y), y))


def _concat(b: LinalgBuilder, op: tile.ConcatOp) -> SSAValue:
    axis, sizes = op.axis.value.data, b.sizes(op.sources[0])
    starts: list[Size] = [0]
    for source in op.sources:
        starts.append(b.add(starts[-1], b.size(source, axis)))
    sizes[axis] = starts.pop()
    joined = b.empty(sizes, dtype_of(op.result))
    for source, start in zip(op.sources, starts, strict=True):
        offsets = [start if other == axis else 0 for other in range(len(sizes))]
        joined = b.insert_slice(source, joined, offsets, [1] * len(sizes))
    return joined


def _pad(b: LinalgBuilder, op: tile.PadOp) -> SSAValue:
    if not (amounts := op.amounts()):
        return op.source
    sizes = []
    for size, (low, high, gap) in zip(b.sizes(op.source), amounts, strict=True):
        if gap:
            less = b.add(size, -1)
            gaps = max(less, 0) if isinstance(less, int) else b.on_indices("maxsi", less, 0)
            size = b.add(size, b.multiply(gaps, gap))
        sizes.append(b.add(size, low + high))
    padding = b.fill(b.extract(op.value, []), sizes)
    strides = [gap + 1 for _, _, gap in amounts]
    return b.insert_slice(op.source, padding, op.low.get_values(), strides)


def _gather(b: LinalgBuilder, op: tile.GatherOp) -> SSAValue:
    lasts = [b.from_index(b.index(b.add(size, -1))).value for size in b.sizes(op.source)]

    def clamp(b: LinalgBuilder, index: Scalar, last: SSAValue) -> SSAValue:
        wide = I64 if index.dtype.kind == "signed" else UI64
        below = b.apply("min", b.cast(index, wide), Scalar(last, wide))
        return b.to_index(b.apply("max", below, b.constant(0, I64)) if wide is I64 else below)

    def element(b: LinalgBuilder, *indices: Scalar) -> Scalar:
        return b.extract(op.source, [clamp(b, *pair) for pair in zip(indices, lasts, strict=True)])

    indices = [read(index) for index in op.indices]
    return b.map(indices, b.sizes(op.indices[0]), dtype_of(op.result), element)
