"""Ops that parse but make no sense."""

import pytest
from support.linalg import convert

from fusec.errors import SourceError

HUGE = 2**63 - 1
FILL = "{ ^bb0(%i: index): tensor.yield %x : f32 }"


@pytest.mark.parametrize(
    "op",
    [
        "tensor.concat dim(-5) %v, %v : (!V, !V) -> !V",
        f"tensor.pad %v low[{HUGE}] high[{HUGE}] {FILL} : !V to tensor<?xf32>",
        f"tensor.pad %v low[-9] high[0] {FILL} : !V to tensor<?xf32>",
        f"tensor.extract_slice %v[1] [2] [{HUGE}] : !V to tensor<2xf32>",
        "tensor.extract_slice %v[0] [-2] [1] : !V to tensor<?xf32>",
        "tensor.insert_slice %v into %v[0] [4] [0] : !V into !V",
        "tensor.collapse_shape %v [[0, 1]] : !V into !V",
        "tensor.expand_shape %v [[0, 1]] output_shape [3, 3] : !V into tensor<3x3xf32>",
        "tensor.empty() : tensor<?xf32>",
        "tensor.from_elements %x : tensor<1x1xf32>\n%b = tensor.extract %r[] : tensor<1x1xf32>",
        "linalg.softmax dimension(3) ins(%v : !V) outs(%v : !V) -> !V",
        "linalg.add ins(%v, %x : !V, f32) outs(%n : index) -> !V",
        "linalg.fill ins(%v : !V) outs(%s : !S) -> !S",
        "linalg.contract ins(%v, %v : !V, !V) outs(%s : !S) -> !S",
        "linalg.reduce { arith.addf } ins(%v : !V) outs(%s : !S) dimensions = [7]",
        f"affine.min affine_map<(i) -> (i * {2**70})>(%n)",
    ],
    ids=lambda op: op.split()[0],
)
def test_a_malformed_op_is_a_located_error(op):
    aliases = "!V = tensor<4xf32> !S = tensor<f32>"
    header = f"{aliases} func.func @f(%v: !V, %s: !S, %x: f32, %n: index)"
    with pytest.raises(SourceError, match=r"in.mlir:[23]:\d+: error: "):
        convert(f"{header} {{\n%r = {op}\nreturn\n}}")


def test_an_overlong_shape_is_refused_before_it_is_read():
    types = "tensor<?xf32>, tensor<1000xi64>"
    text = f"""func.func @f(%v: tensor<?xf32>, %shape: tensor<1000xi64>) {{
      %r = tensor.reshape %v(%shape) : ({types}) -> tensor<?x?xf32>
      return
    }}"""
    with pytest.raises(SourceError, match=r"in.mlir:2:\d+: error: .* each axis, not 1000"):
        convert(text)
