"""Another dialect's elementwise op joins a group, which is then yours to compile."""

from xdsl.dialects.builtin import TensorType
from xdsl.ir import Dialect
from xdsl.irdl import IRDLOperation, irdl_op_definition, operand_def, result_def, traits_def
from xdsl.traits import Pure

from fusec.dialects.tile import Elementwise
from fusec.parsing import make_context, parse
from fusec.passes.tile_plan_fusion import TilePlanFusion
from fusec.passes.tile_segment import Segmentation, TileSegment

SOURCE = """
func.func @main(%x: tensor<64x256xf32>) -> tensor<64xf32> {
  %square = tile.mul %x, %x : tensor<64x256xf32>
  %mish = "acme.mish"(%square) : (tensor<64x256xf32>) -> tensor<64x256xf32>
  %sum = tile.reduce add %mish axes = [1] : tensor<64x256xf32> -> tensor<64xf32>
  return %sum : tensor<64xf32>
}
"""


@irdl_op_definition
class MishOp(IRDLOperation):
    name = "acme.mish"

    operand = operand_def(TensorType)
    result = result_def(TensorType)

    traits = traits_def(Pure(), Elementwise())


context = make_context()
context.load_dialect(Dialect("acme", [MishOp]))
module = parse(SOURCE, "example.mlir", context)
TilePlanFusion().apply(context, module)
TileSegment().apply(context, module)

view = Segmentation(module.body.block.first_op)
for segment in view.segments:
    print([op.name for op in view.members(segment)])
