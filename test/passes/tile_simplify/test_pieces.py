import random

import numpy as np
import pytest
from support.tile_graphs import assert_computes
from xdsl.dialects import func
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Block, Region

from fusec.dialects import tile
from fusec.dialects.types import shape_of, tensor_type
from fusec.dtypes import I32
from fusec.parsing import make_context
from fusec.passes.tile_simplify import TileSimplify

SHAPE = (3, 5, 8)


class Chain:
    """A function of one tensor, built beside what NumPy makes of the same steps."""

    def __init__(self):
        self.block = Block(arg_types=[tensor_type(SHAPE, I32)])
        self.argument = np.arange(np.prod(SHAPE), dtype=np.int32).reshape(SHAPE)
        self.value, self.expected = self.block.args[0], self.argument

    def add(self, op):
        self.block.add_op(op)
        return op.result

    def join(self, axis, *ranges):
        parts = []
        for each in ranges:
            offsets, sizes, strides = [0] * 3, list(shape_of(self.value)), [1] * 3
            offsets[axis], sizes[axis], strides[axis] = each.start, len(each), each.step
            parts.append(self.add(tile.SliceOp(self.value, offsets, sizes, strides)))
        self.value = self.add(tile.ConcatOp(parts, axis))
        self.expected = self.expected.take([n for each in ranges for n in each], axis)

    def roll(self, axis, start):
        self.join(axis, range(start, self.expected.shape[axis]), range(start))

    def concats_left(self):
        self.block.add_op(func.ReturnOp(self.value))
        type_ = ([self.block.args[0].type], [self.value.type])
        module = ModuleOp([func.FuncOp("main", type_, Region(self.block))])
        TileSimplify().apply(make_context(), module)
        assert_computes(module, [self.argument], [self.expected])
        return sum(isinstance(op, tile.ConcatOp) for op in module.walk())


@pytest.mark.parametrize("axes", [[2], [0], [1, 2], [0, 1, 2]])
@pytest.mark.parametrize("seed", range(5))
def test_rolls_leave_one_concat_for_each_axis(axes, seed):
    rng, chain = random.Random(seed), Chain()
    for _ in range(60):
        axis = rng.choice(axes)
        chain.roll(axis, rng.choice([1, SHAPE[axis] - 1, rng.randrange(1, SHAPE[axis])]))
    assert chain.concats_left() <= len(axes)


def test_a_tensor_that_is_split_and_joined_again_is_itself():
    chain = Chain()
    chain.join(2, range(3), range(3, 4), range(4, 8))
    assert chain.concats_left() == 0


@pytest.mark.parametrize("seed", range(150))
def test_pieces_that_overlap_or_skip_keep_their_elements(seed):
    rng, chain = random.Random(seed), Chain()
    for _ in range(5):
        axis = rng.choice([1, 2, 2])
        extent, ranges = chain.expected.shape[axis], []
        if extent > 1 and rng.random() < 0.4:
            chain.roll(axis, rng.randrange(1, extent))
            continue
        for _ in range(rng.randint(2, 3)):
            follows = ranges and ranges[-1].stop < extent and rng.random() < 0.5
            start = ranges[-1].stop if follows else rng.randrange(extent)
            ranges.append(range(start, rng.randint(start + 1, extent), rng.choice([1, 1, 1, 2])))
        chain.join(axis, *ranges)
    chain.concats_left()


@pytest.mark.parametrize(("branches", "widths"), [(4, [64]), (5, [*[16] * 5, 5])])
def test_a_tree_of_concats_is_flattened_whole_or_not_at_all(branches, widths):
    block = Block(arg_types=[tensor_type([2], I32)] * (16 * branches))
    inner = [tile.ConcatOp(block.args[n : n + 16], 0) for n in range(0, len(block.args), 16)]
    top = tile.ConcatOp([each.result for each in inner], 0)
    block.add_ops([*inner, top, func.ReturnOp(top)])
    module = ModuleOp([func.FuncOp("main", (block.arg_types, [top.result.type]), Region(block))])
    TileSimplify().apply(make_context(), module)
    assert [len(op.sources) for op in module.walk() if isinstance(op, tile.ConcatOp)] == widths
