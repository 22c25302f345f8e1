"""Chooses which ops share a kernel, together with the versions that they take.

Before:

    %a = tile.add %x, %y {candidates = [flat, rows]}
    %b = tile.exp %a {candidates = [flat, rows]}

After:

    %a = tile.add %x, %y {candidates = [flat], tile.fusion.group_id = 0, tile.fusion.order = 0}
    %b = tile.exp %a {candidates = [flat], tile.fusion.group_id = 0, tile.fusion.order = 1}

The partitioning algorithms know nothing of IR: see `graph`, then `search` and `chain`. `block`
states a block in their terms, and `fusec.costs` answers their questions.
"""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from fusec.costs.models import CostModel
from fusec.diagnostics import explaining
from fusec.passes.tile_plan_fusion.block import Strategy
from fusec.passes.tile_plan_fusion.boundaries import Boundary
from fusec.passes.tile_plan_fusion.plan import FusionGroup, FusionPlan, plan_fusion
from fusec.passes.tile_plan_fusion.remarks import explained

__all__ = [
    "Boundary",
    "CostModel",
    "FusionGroup",
    "FusionPlan",
    "Strategy",
    "TilePlanFusion",
    "explaining",
    "plan_fusion",
]


@dataclass(frozen=True)
class TilePlanFusion(ModulePass):
    """Chooses which ops share a kernel and their versions, and records that as annotations.

    Members of a group of two or more get `tile.fusion.group_id` and `tile.fusion.order`. Each op's
    candidates are narrowed to every version that is part of an equally best plan for its group.
    The ops of one `tile.fusion.pin` are exactly one group, and the rest is planned around them.
    """

    name = "tile-plan-fusion"

    strategy: Strategy = "search"
    """`search` considers every connected group. `chain` only extends straight lines."""
    cost_model: str | CostModel | None = None
    """`time`, `structural` or a plugin's. By default the module's, or else `time`."""
    device: str | None = None
    """`cuda` or `cpu`. By default the module's, or else `cuda`."""
    arch: str | None = None
    """Such as `sm_90` or `avx2`. By default the module's, or else `sm_80` or the host's."""
    narrow: bool = True
    """With `false`, every op keeps all its candidates, so that a later pass can time them."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        plan = plan_fusion(
            op,
            strategy=self.strategy,
            cost_model=self.cost_model,
            device=self.device,
            arch=self.arch,
        )
        with explained(ctx, op, plan):
            plan.annotate(narrow=self.narrow)
