"""Decides what is laid out in memory and what is computed again, so that planning can price it.

    %wide = tile.cast %x : tensor<4x8xf16> -> tensor<4x8xf32>
    %rows = tile.reduce add %wide axes = [1] : tensor<4x8xf32> -> tensor<4xf32>
    %t = tile.transpose %wide permutation = [1, 0] : tensor<4x8xf32> -> tensor<8x4xf32>
    return %rows, %t : tensor<4xf32>, tensor<8x4xf32>

becomes

    %wide = tile.cast %x : tensor<4x8xf16> -> tensor<4x8xf32>
    %rows = tile.reduce add %wide axes = [1] : tensor<4x8xf32> -> tensor<4xf32>
    %wide_1 = tile.cast %x : tensor<4x8xf16> -> tensor<4x8xf32>
    %t = tile.transpose %wide_1 permutation = [1, 0] : tensor<4x8xf32> -> tensor<8x4xf32>
    %t_1 = tile.copy %t : tensor<8x4xf32>
    return %rows, %t_1 : tensor<4xf32>, tensor<8x4xf32>
"""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from fusec.analysis.shapes import Shapes
from fusec.passes.common.rewriting import program_blocks
from fusec.passes.tile_materialize.copies import insert_copies
from fusec.passes.tile_materialize.dims import resolve_dims
from fusec.passes.tile_materialize.readers import order_readers
from fusec.passes.tile_materialize.recompute import clone_cheap_ops


@dataclass(frozen=True)
class TileMaterialize(ModulePass):
    """Copies views that must be in memory, and clones ops that cost less to repeat than to store.

    A view is copied where anything but a kernel reads it, unless it only reshapes a stored tensor,
    and where a chain of views grows too deep or too wide for one load, in which case a barrier
    follows the copy. Masks, widening casts and cheap ops on inputs are cloned for each reduction,
    matmul or result that they flow into.
    Readers of a tensor move ahead of the op that can then overwrite it.
    """

    name = "tile-materialize"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        resolve_dims(op)
        insert_copies(op)
        shapes = Shapes()
        for block in program_blocks(op):
            clone_cheap_ops(block, shapes)
            order_readers(block, shapes)
