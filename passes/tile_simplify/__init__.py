"""Puts tile IR in a small, canonical form without changing a bit of any result.

    %one = tile.constant 1.0 : tensor<4x8xf32>
    %b = tile.broadcast %v dims = [1] : tensor<8xf32> -> tensor<4x8xf32>
    %e = func.call @exp(%b) : (tensor<4x8xf32>) -> tensor<4x8xf32>
    %y = tile.mul %e, %one : tensor<4x8xf32>

becomes

    %e = tile.exp %v : tensor<8xf32>
    %y = tile.broadcast %e dims = [1] : tensor<8xf32> -> tensor<4x8xf32>
"""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from fusec.dead_code import erase_dead
from fusec.passes.common.calls import inline_calls
from fusec.passes.tile_simplify.algebra import (
    simplify_elementwise,
    simplify_matmul,
    simplify_reduction,
)
from fusec.passes.tile_simplify.asserts import place_asserts
from fusec.passes.tile_simplify.constants import can_fold, fold_constants
from fusec.passes.tile_simplify.folder import Folder
from fusec.passes.tile_simplify.gathers import decide_comparison, simplify_gather
from fusec.passes.tile_simplify.pairs import rejoin_slices, repack_word, unpack_half
from fusec.passes.tile_simplify.pieces import join_pieces, join_rolls
from fusec.passes.tile_simplify.scalars import simplify_scalar
from fusec.passes.tile_simplify.sorts import simplify_sort
from fusec.passes.tile_simplify.views import simplify_view
from fusec.passes.tile_simplify.writes import simplify_write

_RULES = (
    fold_constants,
    simplify_scalar,
    rejoin_slices,
    repack_word,
    unpack_half,
    join_pieces,
    join_rolls,
    simplify_view,
    decide_comparison,
    simplify_gather,
    simplify_sort,
    simplify_elementwise,
    simplify_reduction,
    simplify_matmul,
    simplify_write,
)
_MOST_SWEEPS = 4
"""Keeps the time linear. Nearly all programs need one."""


@dataclass(frozen=True)
class TileSimplify(ModulePass):
    """Inlines calls, folds constants, views and sizes, shares equal ops and drops dead ones.

    Only exact identities are removed: `x * 1` and `x + -0.0`, but not `x + 0.0`. A compute op with
    attributes, such as `candidates` or `fusible`, is never rewritten. Asserts on sizes move up and
    asserts on data move down, so that neither separates ops that could share a kernel.
    """

    name = "tile-simplify"

    entry: str | None = None
    """Keep only this function and what it calls."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        inline_calls(op, self.entry)
        for _ in range(_MOST_SWEEPS):
            folder = Folder(_RULES)
            folder.run(op)
            for block in folder.blocks:
                erase_dead(block.ops)
                place_asserts(block)
            # A table folds only into its last user, which an op may just have become.
            if not any(can_fold(inner) for block in folder.blocks for inner in block.ops):
                break
