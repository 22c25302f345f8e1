"""Forcing each candidate of a group in turn gives another kernel and the same results."""

import numpy as np
import pytest
from xdsl.dialects.builtin import ArrayAttr

import fusec
from fusec.dialects import tile
from fusec.parsing import make_context, parse
from fusec.passes.tile_attach_candidates import TileAttachCandidates

POINTWISE = """func.func @main(%x: tensor<40x36xf32>, %y: tensor<36x40xf32>) -> tensor<40x36xf32> {
  %t = tile.transpose %y permutation = [1, 0] : tensor<36x40xf32> -> tensor<40x36xf32>
  %0 = tile.mul %x, %t : tensor<40x36xf32>
  %1 = tile.sub %0, %t : tensor<40x36xf32>
  return %1 : tensor<40x36xf32>
}"""
CENTRED = """func.func @main(%x: tensor<9x16388xf32>) -> tensor<9x16388xf32> {
  %0 = tile.reduce add %x axes = [1] : tensor<9x16388xf32> -> tensor<9xf32>
  %b = tile.broadcast %0 dims = [0] : tensor<9xf32> -> tensor<9x16388xf32>
  %1 = tile.sub %x, %b : tensor<9x16388xf32>
  return %1 : tensor<9x16388xf32>
}"""
LONG_ROWS = """func.func @main(%x: tensor<3x20001xf32>) -> tensor<3xf32> {
  %0 = tile.reduce add %x axes = [1] : tensor<3x20001xf32> -> tensor<3xf32>
  return %0 : tensor<3xf32>
}"""
COLUMNS = """func.func @main(%x: tensor<300x132xf32>) -> tensor<132xf32> {
  %0 = tile.mul %x, %x : tensor<300x132xf32>
  %1 = tile.reduce add %0 axes = [0] : tensor<300x132xf32> -> tensor<132xf32>
  return %1 : tensor<132xf32>
}"""
PRODUCT = """
func.func @main(%x: tensor<270x20xf32>, %w: tensor<20x150xf32>) -> tensor<270x150xf32> {
  %0 = tile.matmul %x, %w : tensor<270x20xf32>, tensor<20x150xf32> -> tensor<270x150xf32>
  %1 = tile.abs %0 : tensor<270x150xf32>
  return %1 : tensor<270x150xf32>
}"""


def forced(text, device):
    """The module with each version in turn on its anchor, or with none on all of its ops."""
    module = parse(text, "in.mlir")
    TileAttachCandidates("cpu" if device == "cpu" else "cuda").apply(make_context(), module)
    ops = [op for op in module.walk() if tile.is_compute(op)]
    leaders = [op for op in ops if not isinstance(op, tile.ElementwiseOp)] or ops
    for version in leaders[0].attributes[tile.CANDIDATES].data:
        for op in leaders:
            op.attributes[tile.CANDIDATES] = ArrayAttr([version])
        yield module


@pytest.mark.parametrize("text", [POINTWISE, CENTRED, LONG_ROWS, COLUMNS, PRODUCT], ids=range(5))
def test_each_version_is_another_kernel_with_the_same_results(text, device):
    function = next(iter(parse(text, "in.mlir").ops))
    random = np.random.default_rng(0)
    inputs = [random.integers(-4, 5, x.type.get_shape()).astype("f4") for x in function.args]
    expected, bodies = fusec.compile(text, "reference")(*inputs), []
    for module in forced(text, device):
        program = fusec.compile(module, device)
        np.testing.assert_array_equal(program(*inputs), expected, strict=True)
        code = program.source.partition("\ndef main")[0].splitlines()
        bodies.append([line for line in code if line.startswith("    ") and "#" not in line])
    assert len(bodies) >= 2
    assert all(bodies.count(body) == 1 for body in bodies)
