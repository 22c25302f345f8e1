"""Folds and sorts. Upstream has neither, so scans and sorts become loops over whole tensors."""

from collections.abc import Callable, Sequence

from xdsl.dialects import scf
from xdsl.ir import Block, Region, SSAValue
from xdsl.rewriter import InsertPoint

from fusec.dialects import tile
from fusec.dialects.types import INDEX, dtype_of
from fusec.dtypes import I1, I32, I64
from fusec.passes.convert_tile_to_linalg.builder import LinalgBuilder, Read, read
from fusec.passes.convert_tile_to_linalg.scalars import Scalar

Values = Sequence[SSAValue]


def _step(op: tile.FoldingOp) -> Callable[..., list[Scalar]]:
    """A body on the terms, the starts, whether there has been a term, and the state so far."""
    function, count = op.function.data, len(op.terms)

    def step(b: LinalgBuilder, *xs: Scalar) -> list[Scalar]:
        terms, starts = xs[:count], xs[count : len(op.operands)]
        has_begun, *state = xs[len(op.operands) :]
        if starts:
            state = [b.select(has_begun, *pair) for pair in zip(state, starts, strict=True)]
        new = b.call(function, [*state, *terms])
        if not starts:
            new = [b.select(has_begun, *pair) for pair in zip(new, terms, strict=True)]
        return [b.constant(1, I1), *new]

    return step


def _zeros(b: LinalgBuilder, op: tile.FoldingOp, kept: Sequence[int]) -> list[Read]:
    sizes = [b.size(op.source, axis) for axis in kept]
    dtypes = (I1, *op.function.data.result_dtypes)
    return [Read(b.fill(b.constant(0, dtype), sizes), dtype, kept) for dtype in dtypes]


def fold(b: LinalgBuilder, op: tile.FoldOp) -> SSAValue:
    rank = len(b.sizes(op.source))
    kept = [axis for axis in range(rank) if axis not in op.walked_axes()]
    inputs = [*map(read, op.terms), *(read(start, kept) for start in op.starts)]
    return b.generics(inputs, _zeros(b, op, kept), rank, _step(op))[1 + op.component.value.data]


def running_fold(b: LinalgBuilder, op: tile.RunningFoldOp) -> SSAValue:
    """Each trip takes one slice into the state, and puts that in the result."""
    axis, sizes, dtype = op.axis.value.data, b.sizes(op.source), dtype_of(op.result)
    if sizes[axis] == 0:
        return b.empty(sizes, dtype)
    kept, ones = [i for i in range(len(sizes)) if i != axis], [1] * len(sizes)
    thin = [1 if i == axis else n for i, n in enumerate(sizes)]
    dtypes = (I1, *op.function.data.result_dtypes)
    first = [b.empty(sizes, dtype), *(b.fill(b.constant(0, each), thin) for each in dtypes)]
    trip = Block(arg_types=[INDEX, *(x.type for x in first)])
    inner, (at, result, *state) = LinalgBuilder(InsertPoint.at_end(trip), b.location), trip.args
    offsets = [at if i == axis else 0 for i in range(len(sizes))]
    terms = [read(inner.extract_slice(x, offsets, thin, ones), dtype=dtype_of(x)) for x in op.terms]
    inputs = [*terms, *(read(start, kept) for start in op.starts)]
    targets = [read(x, dtype=each) for x, each in zip(state, dtypes, strict=True)]
    new = inner.generics(inputs, targets, len(sizes), _step(op))
    written = inner.insert_slice(new[1 + op.component.value.data], result, offsets, ones)
    trip.add_op(scf.YieldOp(written, *new))
    return b.insert(scf.ForOp(b.index(0), b.index(sizes[axis]), b.index(1), first, trip))


def argsort(b: LinalgBuilder, op: tile.ArgsortOp) -> SSAValue:
    """A bitonic network whose exchanges all ascend, so that it takes any length."""
    axis, sizes = op.axis.value.data, b.sizes(op.source)
    places = b.map([], sizes, I32, lambda b: b.cast(b.from_index(b.position(axis)), I32))
    length = b.index(sizes[axis])

    def merge(b: LinalgBuilder, half: SSAValue, order: SSAValue) -> Values:
        def halve(b: LinalgBuilder, gap: SSAValue, order: SSAValue) -> Values:
            return b.on_indices("divui", gap, 2), _exchange(b, op, order, gap)

        whole = b.on_indices("addi", half, half)
        flipped = _exchange(b, op, order, b.on_indices("subi", whole, 1))
        gap = b.on_indices("divui", half, 2)
        return whole, _repeat(b, lambda b, gap: (b.index(0), gap), gap, flipped, halve)

    order = _repeat(b, lambda b, half: (half, length), b.index(1), places, merge)
    if op.wanted is None:
        return order
    sizes[axis] = op.wanted
    return b.extract_slice(order, [0] * len(sizes), sizes, [1] * len(sizes))


def _repeat(
    b: LinalgBuilder,
    ascending: Callable[[LinalgBuilder, SSAValue], Values],
    counter: SSAValue,
    order: SSAValue,
    body: Callable[[LinalgBuilder, SSAValue, SSAValue], Values],
) -> SSAValue:
    """Runs `body` while the two indices that `ascending` makes of the counter do ascend."""
    types = [INDEX, order.type]
    test, trip = Block(arg_types=types), Block(arg_types=types)
    inner = LinalgBuilder(InsertPoint.at_end(test), b.location)
    low, high = map(inner.from_index, ascending(inner, test.args[0]))
    test.add_op(scf.ConditionOp(inner.compare("lt", low, high).value, *test.args))
    trip.add_op(scf.YieldOp(*body(LinalgBuilder(InsertPoint.at_end(trip), b.location), *trip.args)))
    b.insert(loop := scf.WhileOp([counter, order], types, Region(test), Region(trip)))
    return loop.results[1]


def _exchange(b: LinalgBuilder, op: tile.ArgsortOp, order: SSAValue, mask: SSAValue) -> SSAValue:
    """Puts in order each two places that differ by the bits of `mask`."""
    axis, sizes = op.axis.value.data, b.sizes(op.source)
    length = b.index(sizes[axis])

    def element(b: LinalgBuilder, own: Scalar) -> Scalar:
        def along(x: SSAValue, place: Scalar) -> Scalar:
            at = [b.to_index(place) if i == axis else b.position(i) for i in range(len(sizes))]
            return b.extract(x, at)

        here = b.from_index(b.position(axis))
        there = b.apply("xor", here, b.from_index(mask))
        there = b.select(b.compare("lt", there, b.from_index(length)), there, here)
        other = along(order, there)
        mine, theirs = ([along(key, b.cast(p, I64)) for key in op.operands] for p in (own, other))
        yields = b.apply("not", _precedes(b, op, theirs, mine))
        is_first = b.select(b.compare("lt", own, other), yields, _precedes(b, op, mine, theirs))
        return b.select(b.compare("eq", is_first, b.compare("lt", here, there)), own, other)

    return b.map([read(order, dtype=I32)], sizes, I32, element)


def _precedes(
    b: LinalgBuilder, op: tile.ArgsortOp, left: list[Scalar], right: list[Scalar]
) -> Scalar:
    if op.comparator is not None:
        return b.call(op.comparator, left + right)[0]
    result = b.constant(0, I1)
    for x, y in zip(reversed(left), reversed(right), strict=True):
        result = b.select(b.compare("eq", x, y), result, b.compare("lt", x, y))
    return result
