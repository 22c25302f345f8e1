"""Turns a plan into structure: one `tile.segment` for each kernel.

    %e = tile.exp %x {tile.fusion.group_id = 0} : tensor<4x8xf32>
    %s = tile.reduce add %e axes = [1] {tile.fusion.group_id = 0} : ... -> tensor<4xf32>

becomes

    %s = tile.segment(%x) : (tensor<4x8xf32>) -> tensor<4xf32> {
    ^bb0(%x_1: tensor<4x8xf32>):
      %e = tile.exp %x_1 : tensor<4x8xf32>
      %s_1 = tile.reduce add %e axes = [1] : ... -> tensor<4xf32>
      tile.yield %s_1 : tensor<4xf32>
    }

`plan` reads the groups, `grouping` splits those that cannot run, `siblings` merges independent
ones, `schedule` orders them and `outline` builds the ops. `view` edits the result from Python.
"""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from fusec.analysis.sizes import blocks_with_sizes
from fusec.costs.models import CostModel, cost_model_of
from fusec.costs.pricing import Pricer
from fusec.dead_code import erase_dead
from fusec.dialects import tile
from fusec.passes.common.near_misses import warn_of_near_misses
from fusec.passes.common.rewriting import program_blocks
from fusec.passes.tile_materialize.copies import insert_copies
from fusec.passes.tile_materialize.dims import resolve_dims
from fusec.passes.tile_segment.grouping import Grouping
from fusec.passes.tile_segment.outline import outline
from fusec.passes.tile_segment.plan import read_plan
from fusec.passes.tile_segment.siblings import merge_siblings
from fusec.passes.tile_segment.view import Edge, Segmentation
from fusec.templates.devices import device_of

__all__ = ["Edge", "Segmentation", "TileSegment"]


@dataclass(frozen=True)
class TileSegment(ModulePass):
    """Wraps each group in a `tile.segment`, whose operands and results go through memory.

    It takes any plan: the planner's, `tile.fusion.group_id` written by hand, or none. A group that
    cannot run as one kernel is split, with a remark that says why. Each segment gets its own copy
    of the views that it reads through, and segments are ordered to keep little memory live. The
    ops of a pin are one segment, which is never split or merged.
    """

    name = "tile-segment"

    merge_siblings: bool = True
    """Whether independent segments share a launch where the cost model finds that cheaper."""
    cost_model: str | CostModel | None = None
    """`time`, `structural` or a plugin's. By default the module's, or else `time`."""
    device: str | None = None
    """`cuda` or `cpu`. By default the module's, or else `cuda`."""
    arch: str | None = None
    """Such as `sm_90` or `avx2`. By default the module's, or else `sm_80` or the host's."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        warn_of_near_misses(op)
        plan = read_plan(op)
        device, model = device_of(op, self.device, self.arch), cost_model_of(op, self.cost_model)
        resolve_dims(op)
        _erase_dead_views(op)
        insert_copies(op)
        # What runs once gains nothing by fewer launches, and a merged kernel is slow to compile.
        groupings, run_once = [], tile.init_functions(op)
        for sizes in blocks_with_sizes(op):
            if any(map(tile.is_compute, sizes.block.ops)):
                grouping = Grouping(Pricer(device, sizes, model))
                grouping.join_pins()
                for members in plan.get(sizes.block, ()):
                    grouping.join_or_split(members)
                merges = self.merge_siblings and sizes.block.parent_op() not in run_once
                groups = merge_siblings(grouping) if merges else grouping.groups()
                groupings.append((groups, sizes))
        # Inner blocks go first: once they have their copies of outer views, those can go.
        for groups, sizes in reversed(groupings):
            outline(groups, sizes)
        _erase_dead_views(op)


def _erase_dead_views(module: ModuleOp) -> None:
    ops = (op for block in program_blocks(module) for op in block.ops)
    erase_dead(op for op in ops if isinstance(op, tile.ViewOp))
