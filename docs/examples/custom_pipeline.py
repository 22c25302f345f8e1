"""A pipeline of fusec's passes, xDSL's and one of your own."""

import numpy as np
from xdsl.passes import ModulePass, PassPipeline
from xdsl.rewriter import Rewriter
from xdsl.transforms.dead_code_elimination import DeadCodeElimination

import fusec
from fusec.parsing import make_context, parse
from fusec.passes.tile_attach_candidates import TileAttachCandidates
from fusec.passes.tile_plan_fusion import TilePlanFusion

SOURCE = """
func.func @main(%x: tensor<1024xf32>) -> tensor<1024xf32> {
  %square = tile.mul %x, %x : tensor<1024xf32>
  %unused = tile.exp %x : tensor<1024xf32>
  %cut = tile.barrier %square : tensor<1024xf32>
  %y = tile.add %cut, %x : tensor<1024xf32>
  return %y : tensor<1024xf32>
}
"""


class DropBarriers(ModulePass):
    name = "drop-barriers"

    def apply(self, ctx, op):
        for barrier in [inner for inner in op.walk() if inner.name == "tile.barrier"]:
            Rewriter.replace_op(barrier, [], barrier.operands)


context = make_context()
module = parse(SOURCE, "example.mlir", context)
print("launches with the barrier:", fusec.compile(module, "cuda-sim").stats.launches)

passes = DropBarriers(), DeadCodeElimination(), TileAttachCandidates(), TilePlanFusion()
PassPipeline(passes).apply(context, module)

# The module is planned by now, so fusec.compile keeps that plan and runs only the later stages.
program = fusec.compile(module, "cuda-sim")
print("launches without it:", program.stats.launches)
print(program(np.arange(1024, dtype=np.float32))[:4])
