"""Sorts and top-k, as positions and gathers."""

from xdsl.ir import SSAValue

from fusec.analysis.orders import sort_keys
from fusec.dialects import tile
from fusec.dialects.types import dtype_of
from fusec.passes.importing.builder import Builder
from fusec.passes.importing.functions import Values, call_function


def argsort(
    b: Builder, comparator: tile.Function, operands: Values, axis: int, captures: Values = ()
) -> SSAValue:
    """The comparator takes the operands at one position, those at another, and the captures."""
    sizes, size = b.sizes(operands[0]), len(operands)
    every = [*operands, *(b.broadcast(x, [], sizes) for x in captures)]
    if (keys := sort_keys(comparator, size)) is not None:
        return b.emit(tile.ArgsortOp(call_function(b, keys, every), axis))
    # Only what it reads takes part. A capture is one more key, the same at every position.
    sources = [*range(size), *range(len(every))]
    used = sorted({sources[number] for number in comparator.reads(0)}) or [0]
    writer = tile.FunctionWriter([dtype_of(every[number]) for number in used] * 2)
    places = [used.index(source) if source in used else 0 for source in sources]
    arguments = [*places[:size], *(len(used) + place for place in places[size:])]
    narrowed = writer.finish(writer.call(comparator, arguments))
    return b.emit(tile.ArgsortOp([every[number] for number in used], axis, comparator=narrowed))


def first(b: Builder, order: SSAValue, axis: int, count: tile.Size) -> SSAValue:
    """The first positions of an `argsort` that nothing uses yet."""
    op = order.owner
    assert isinstance(op, tile.ArgsortOp)
    if not isinstance(count, int):
        return b.slice_axis(order, axis, 0, count)
    return b.emit(tile.ArgsortOp(op.operands, axis, count, op.comparator))


def take_along(b: Builder, x: SSAValue, positions: SSAValue, axis: int) -> SSAValue:
    source = x.owner
    if isinstance(source, tile.IotaOp) and source.axis.value.data == axis:
        return b.cast(positions, dtype_of(x))
    sizes = b.sizes(positions)
    indices = [positions if i == axis else b.iota(i, sizes) for i in range(len(sizes))]
    return b.emit(tile.GatherOp(x, indices))
