import numpy as np
import pytest
from support.tile_graphs import assert_computes, random_program
from xdsl.dialects import func
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Block, Region

from fusec.dialects import tile
from fusec.dialects.types import tensor_type
from fusec.dtypes import F32
from fusec.parsing import make_context
from fusec.passes.tile_materialize import TileMaterialize
from fusec.passes.tile_materialize.copies import MAX_DEPTH, MAX_PATHS
from fusec.reference import evaluate


def materialize_twice(module, arguments):
    expected = evaluate(module, "main", arguments)
    TileMaterialize().apply(make_context(), module)
    assert_computes(module, arguments, expected)
    once = list(module.walk())
    TileMaterialize().apply(make_context(), module)
    assert list(module.walk()) == once


@pytest.mark.parametrize("seed", range(30))
def test_random_programs_keep_their_values(seed):
    materialize_twice(*random_program(seed, dynamic=seed % 2))


@pytest.mark.parametrize(
    ("step", "count"),
    [
        (lambda x: tile.TransposeOp(x, [1, 0]), 1500),
        (lambda x: tile.ReshapeOp(x, [3, 2]), 1500),
        (lambda x: tile.ConcatOp([x, x], 0), 14),
        (lambda x: tile.ConcatOp([x] * (MAX_PATHS**2 + 1), 0), 1),
    ],
    ids=["deep", "reshapes", "nested", "wide"],
)
def test_views_stay_within_one_load(step, count):
    block = Block(arg_types=[tensor_type((2, 3), F32)])
    value = block.args[0]
    for _ in range(count):
        block.add_op(op := step(value))
        value = op.result
    block.add_op(func.ReturnOp(value))
    module = ModuleOp([func.FuncOp("main", (block.arg_types, [value.type]), Region(block))])
    materialize_twice(module, [np.arange(6, dtype=np.float32).reshape(2, 3)])

    depth, paths = {}, {}
    for op in block.ops:
        if isinstance(op, tile.ViewOp):
            depth[op.result] = 1 + max(depth.get(operand, 0) for operand in op.operands)
            paths[op.result] = sum(paths.get(operand, 1) for operand in op.operands)
    assert max(depth.values()) <= MAX_DEPTH
    assert max(paths.values()) <= MAX_PATHS
