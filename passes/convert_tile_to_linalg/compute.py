"""The compute ops."""

from collections.abc import Callable, Sequence

from xdsl.dialects import scf
from xdsl.ir import Block, Operation, Region, SSAValue
from xdsl.rewriter import InsertPoint

from fusec.dialects import tile
from fusec.dialects.types import INDEX, dtype_of, shape_of
from fusec.dtypes import I64, DType
from fusec.passes.convert_tile_to_linalg import orders
from fusec.passes.convert_tile_to_linalg.builder import LinalgBuilder, Read, read
from fusec.passes.convert_tile_to_linalg.scalars import Scalar
from fusec.passes.convert_tile_to_linalg.writes import convert_write
from fusec.scalar_ops import identity


def convert_compute(b: LinalgBuilder, op: Operation) -> SSAValue:
    dtype = dtype_of(op.results[0])
    match op:
        case tile.ReduceOp():
            total = _fold(b, op.combiner.data, op.source, op.walked_axes())
            return _cast(b, total, dtype)
        case tile.ArgReduceOp():
            return _cast(b, _search(b, op), dtype)
        case tile.ScanOp():
            return _cast(b, _scan(b, op), dtype)
        case tile.WriteOp():
            return convert_write(b, op)
        case tile.FoldOp():
            return orders.fold(b, op)
        case tile.RunningFoldOp():
            return orders.running_fold(b, op)
        case tile.ArgsortOp():
            return orders.argsort(b, op)
        case tile.MatmulOp():
            return _cast(b, _matmul(b, op), dtype)
    return b.map([read(x) for x in op.operands], b.sizes(op.operands[0]), dtype, _formula(op))


def _formula(op: Operation) -> Callable[..., Scalar]:
    dtype = dtype_of(op.results[0])
    match op:
        case tile.ArithmeticOp():
            return lambda b, *xs: b.apply(op.scalar.name, *xs)
        case tile.CompareOp():
            return lambda b, x, y: b.compare(op.predicate.data, x, y)
        case tile.CastOp():
            return lambda b, x: b.cast(x, dtype)
        case tile.BitcastOp():
            return lambda b, x: b.convert("bitcast", x, dtype)
    assert isinstance(op, tile.SelectOp), op.name
    return LinalgBuilder.select


def _cast(b: LinalgBuilder, x: Read, to: DType) -> SSAValue:
    if x.dtype is to:
        return x.tensor
    source = read(x.tensor, dtype=x.dtype)
    return b.map([source], b.sizes(x.tensor), to, lambda b, element: b.cast(element, to))


def _accumulator(b: LinalgBuilder, start: Scalar, x: SSAValue, axes: Sequence[int]) -> Read:
    kept = [axis for axis in range(len(shape_of(x))) if axis not in axes]
    return Read(b.fill(start, [b.size(x, axis) for axis in kept]), start.dtype, kept)


def _fold(b: LinalgBuilder, combiner: str, x: SSAValue, axes: Sequence[int]) -> Read:
    wide = dtype_of(x).arithmetic
    target = _accumulator(b, b.constant(identity(combiner, wide), wide), x, axes)

    def step(b: LinalgBuilder, element: Scalar, total: Scalar) -> Scalar:
        return b.apply(combiner, b.cast(element, wide), total)

    return target._replace(tensor=b.generic([read(x)], target, len(shape_of(x)), step))


def _search(b: LinalgBuilder, op: tile.ArgReduceOp) -> Read:
    """The least position that holds the extreme. Unlike one pass, that holds in any order."""
    x, axis = op.source, op.axis.value.data
    extreme = _fold(b, "max" if isinstance(op, tile.ArgmaxOp) else "min", x, [axis])
    length = b.from_index(b.index(b.size(x, axis)))
    target = _accumulator(b, length, x, [axis])

    def step(b: LinalgBuilder, element: Scalar, best: Scalar, first: Scalar) -> Scalar:
        element = b.cast(element, best.dtype)
        is_hit = b.compare("eq", element, best)
        if best.dtype.is_float:
            is_hit = b.apply("or", is_hit, b.compare("ne", element, element))
        return b.apply("min", b.select(is_hit, b.from_index(b.position(axis)), length), first)

    return read(b.generic([read(x), extreme], target, len(shape_of(x)), step), dtype=I64)


def _scan(b: LinalgBuilder, op: tile.ScanOp) -> Read:
    """Upstream has no scan. Each trip combines with the element `reach` back, and doubles that."""
    combiner, axis, wide = op.combiner.data, op.axis.value.data, dtype_of(op.source).arithmetic
    sizes, start = b.sizes(op.source), b.constant(identity(combiner, wide), wide)
    terms = b.map(
        [read(op.source)], sizes, wide, lambda b, x: b.apply(combiner, start, b.cast(x, wide))
    )
    types = [INDEX, terms.type]
    test, trip = Block(arg_types=types), Block(arg_types=types)
    length = b.from_index(b.index(sizes[axis]))

    inner = LinalgBuilder(InsertPoint.at_end(test), b.location)
    goes_on = inner.compare("lt", inner.from_index(test.args[0]), length)
    test.add_op(scf.ConditionOp(goes_on.value, *test.args))

    inner, (reach, running) = LinalgBuilder(InsertPoint.at_end(trip), b.location), trip.args

    def step(b: LinalgBuilder, x: Scalar) -> Scalar:
        at = [b.position(loop) for loop in range(len(sizes))]
        back = b.on_indices("subi", at[axis], reach)
        at[axis] = b.on_indices("maxsi", back, 0)
        combined = b.apply(combiner, b.extract(running, at, wide), x)
        return b.select(b.compare("lt", b.from_index(back), 0), x, combined)

    updated = inner.map([read(running, dtype=wide)], sizes, wide, step)
    trip.add_op(scf.YieldOp(inner.on_indices("addi", reach, reach), updated))
    b.insert(loop := scf.WhileOp([b.index(1), terms], types, Region(test), Region(trip)))
    return read(loop.results[1], dtype=wide)


def _matmul(b: LinalgBuilder, op: tile.MatmulOp) -> Read:
    rank, wide = len(shape_of(op.lhs)), dtype_of(op.result).arithmetic
    *batch, m, n, k = range(rank + 1)
    sizes = [*(b.size(op.lhs, axis) for axis in range(rank - 1)), b.size(op.rhs, rank - 1)]
    inputs = [read(op.lhs, [*batch, m, k]), read(op.rhs, [*batch, k, n])]
    target = read(b.fill(b.constant(0, wide), sizes), dtype=wide)

    def step(b: LinalgBuilder, x: Scalar, y: Scalar, total: Scalar) -> Scalar:
        return b.apply("add", total, b.apply("mul", b.cast(x, wide), b.cast(y, wide)))

    return read(b.generic(inputs, target, rank + 1, step), dtype=wide)
