"""The partial writes."""

from collections.abc import Callable, Sequence
from typing import Any

from xdsl.dialects import scf, tensor
from xdsl.ir import Block, Region, SSAValue
from xdsl.rewriter import InsertPoint

from fusec.dialects import tile
from fusec.dialects.tile import Size
from fusec.dialects.types import INDEX, dtype_of, is_tensor, shape_of
from fusec.dtypes import I64, UI64
from fusec.passes.convert_tile_to_linalg.builder import LinalgBuilder, signless
from fusec.passes.convert_tile_to_linalg.scalars import Scalar

_FAR = 1 << 62
"""An index that is out of every range, with room to add to it."""

_Body = Callable[[LinalgBuilder, list[SSAValue], SSAValue], SSAValue]


def convert_write(b: LinalgBuilder, op: tile.WriteOp) -> SSAValue:
    if 0 in shape_of(op.part) or 0 in shape_of(op.result):
        return op.destination
    if isinstance(op, tile.ScatterOp):
        return _loops(b, b.sizes(op.part), [], op.destination, _scatter_element(op))
    assert isinstance(op, tile.UpdateSliceOp)
    offsets, strides = op.get_offsets(), op.get_strides()
    for axis, offset in enumerate(offsets):
        if isinstance(offset, SSAValue) and is_tensor(offset):
            span = b.add(b.multiply(b.add(b.size(op.update, axis), -1), strides[axis]), 1)
            last = b.on_indices("subi", b.size(op.destination, axis), span)
            first = b.on_indices("minsi", _index(b, b.extract(offset, [])), last)
            offsets[axis] = b.on_indices("maxsi", first, 0)
    return b.insert_slice(op.update, op.destination, offsets, strides) if offsets else op.update


def _index(b: LinalgBuilder, x: Scalar) -> SSAValue:
    wide = I64 if x.dtype.kind == "signed" else UI64
    return b.to_index(b.apply("min", b.cast(x, wide), b.constant(_FAR, wide)))


def _loops(
    b: LinalgBuilder, sizes: Sequence[Size], at: list[SSAValue], carried: SSAValue, body: _Body
) -> SSAValue:
    """A nest of `scf.for` that carries one tensor."""
    if len(at) == len(sizes):
        return body(b, at, carried)
    if sizes[len(at)] == 1:
        return _loops(b, sizes, [*at, b.index(0)], carried, body)
    block = Block(arg_types=[INDEX, type_ := signless(carried.type)])
    inner = LinalgBuilder(InsertPoint.at_end(block), b.location)
    block.add_op(scf.YieldOp(_loops(inner, sizes, [*at, block.args[0]], block.args[1], body)))
    operands: list[Any] = [*map(b.index, (0, sizes[len(at)], 1)), [carried]]
    return b.insert(scf.ForOp.build(operands=operands, result_types=[[type_]], regions=[[block]]))


def _scatter_element(op: tile.ScatterOp) -> _Body:
    def body(b: LinalgBuilder, at: list[SSAValue], whole: SSAValue) -> SSAValue:
        cell = [x for axis, x in enumerate(at) if axis != op.counting_axis]
        tests = []
        for axis, index in zip(op.axes.get_values(), op.indices, strict=True):
            own: list[Size] = [0 if n == 1 else x for x, n in zip(at, shape_of(index), strict=True)]
            cell[axis] = b.on_indices("addi", cell[axis], _index(b, b.extract(index, own)))
            x, extent = b.from_index(cell[axis]), b.from_index(b.index(b.size(whole, axis)))
            tests += [b.compare("ge", x, 0), b.compare("lt", x, extent)]
        inside = tests.pop()
        for test in tests:
            inside = b.apply("and", inside, test)
        inner = LinalgBuilder(InsertPoint.at_end(taken := Block()), b.location)
        taken.add_op(scf.YieldOp(_combine(inner, op, at, cell, whole)))
        skipped = Region(Block([scf.YieldOp(whole)]))
        return b.insert(scf.IfOp(inside.value, [signless(whole.type)], Region(taken), skipped))

    return body


def _combine(
    b: LinalgBuilder, op: tile.ScatterOp, at: list[SSAValue], cell: list[SSAValue], whole: SSAValue
) -> SSAValue:
    cells = [[*cell, b.index(k)] for k in range(op.fields)] if op.fields > 1 else [cell]
    olds = [b.extract(whole, each, dtype_of(op.result)) for each in cells]
    news = b.call(op.function, [*olds, *(b.extract(update, at) for update in op.updates)])
    for each, new in zip(cells, news, strict=True):
        whole = b.make(tensor.InsertOp, [new.value, whole, each], signless(whole.type))
    return whole
