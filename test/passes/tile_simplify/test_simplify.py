import sys

import numpy as np
import pytest
from support.tile_graphs import assert_computes, random_program

from fusec.dialects.types import tensor_type
from fusec.dtypes import I8, I32
from fusec.parsing import make_context, parse
from fusec.passes.tile_simplify import TileSimplify
from fusec.reference import evaluate


@pytest.mark.parametrize("seed", range(80))
def test_random_programs_keep_every_bit(seed):
    module, arguments = random_program(seed, dynamic=seed % 2)
    expected = evaluate(module, "main", arguments)
    TileSimplify().apply(make_context(), module)
    assert_computes(module, arguments, expected)


@pytest.mark.parametrize("seed", range(60))
def test_a_second_run_changes_nothing(seed):
    module, _ = random_program(seed, dynamic=seed % 2)
    TileSimplify().apply(make_context(), module)
    again = module.clone()
    TileSimplify().apply(make_context(), again)
    assert again.is_structurally_equivalent(module)


def test_calls_nest_deeper_than_python_does():
    depth, type_ = sys.getrecursionlimit() + 1, "tensor<i32>"
    text = "".join(
        f"func.func private @f{n}(%x: {type_}) -> {type_} {{\n"
        f"  %y = func.call @f{n + 1}(%x) : ({type_}) -> {type_}\n  return %y : {type_}\n}}\n"
        for n in range(depth)
    )
    text += f"func.func private @f{depth}(%x: {type_}) -> {type_} {{ return %x : {type_} }}"
    module = parse(text, "deep.mlir")
    assert evaluate(module, "f0", [np.int32(7)]) == (7,)
    TileSimplify().apply(make_context(), module)
    assert [op.name for op in module.walk()] == ["builtin.module", "func.func", "func.return"]


def test_a_slice_of_concats_that_nest_deeper_than_python_does():
    depth, lines = sys.getrecursionlimit() // 2, []
    for n in range(depth):
        # The axis changes each time, so that no two concats join.
        rows, columns = 1 + (n + 1) // 2, 1 + n // 2
        old, edge, new = (
            tensor_type(shape, I32)
            for shape in [
                (rows, columns),
                (rows, 1) if n % 2 else (1, columns),
                (rows + 1 - n % 2, columns + n % 2),
            ]
        )
        lines += [
            f"%c{n} = tile.constant {n} : {edge}",
            f"%x{n + 1} = tile.concat %x{n}, %c{n} axis = {n % 2} : {old}, {edge} -> {new}",
        ]
    one = "tensor<1x1xi32>"
    lines += [f"%y = tile.slice %x{depth} offsets = [0, 0] : {new} -> {one}", f"return %y : {one}"]
    module = parse(
        "\n".join([f"func.func @main(%x0: {one}) -> {one} {{", *lines, "}"]), "deep.mlir"
    )
    TileSimplify().apply(make_context(), module)
    assert evaluate(module, "main", [np.int32([[-7]])]) == (-7,)


def test_a_new_op_has_the_position_of_the_one_it_replaces():
    module = parse(
        """func.func @main(%x: tensor<4x1xf32>) -> tensor<4xf32> {
          %m = tile.reduce max %x axes = [1] : tensor<4x1xf32> -> tensor<4xf32>
          return %m : tensor<4xf32>
        }""",
        "positions.mlir",
    )
    body = module.body.block.first_op.body.block
    location = body.first_op.location
    TileSimplify().apply(make_context(), module)
    assert (body.first_op.name, body.first_op.location) == ("tile.reshape", location)


@pytest.mark.parametrize("batch", [0, 1])
def test_dynamic_sizes_may_be_0_or_1(batch):
    for seed in range(100, 115):
        module, arguments = random_program(seed, dynamic=True)
        arguments = [x[:batch] if x.ndim == 2 else x for x in arguments]
        expected = evaluate(module, "main", arguments)
        TileSimplify().apply(make_context(), module)
        assert_computes(module, arguments, expected)


@pytest.mark.parametrize(("m", "k", "n"), [(1, 5, 4), (3, 5, 1), (1, 5, 1), (3, 1, 4)])
@pytest.mark.parametrize("turned", [False, True])
def test_products_with_a_vector_become_reductions(m, k, n, turned):
    rng = np.random.default_rng(0)
    a, b = (rng.integers(-128, 128, shape, np.int8) for shape in [(2, m, k), (2, k, n)])
    order = (0, 2, 1) if turned else (0, 1, 2)
    arguments = [a.transpose(order), b.transpose(order)]
    x, y, lhs, rhs = (tensor_type((None, *z.shape[1:]), I8) for z in (*arguments, a, b))
    result = tensor_type((None, m, n), I32)
    module = parse(
        f"""func.func @main(%x: {x}, %y: {y}) -> {result} {{
          %a = tile.transpose %x permutation = {list(order)} : {x} -> {lhs}
          %b = tile.transpose %y permutation = {list(order)} : {y} -> {rhs}
          %c = tile.matmul %a, %b : {lhs}, {rhs} -> {result}
          return %c : {result}
        }}""",
        "vector.mlir",
    )
    TileSimplify().apply(make_context(), module)
    assert "tile.matmul" not in str(module)
    assert_computes(module, arguments, [a.astype(np.int32) @ b.astype(np.int32)])
