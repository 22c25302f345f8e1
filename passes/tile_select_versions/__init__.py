"""Leaves each compute op one version.

Two versions that are each part of a best plan may be a poor pair, so a group chooses jointly.

Before:

    %a = tile.add %x, %y {candidates = [flat, rows], tile.fusion.group_id = 0}
    %b = tile.exp %a {candidates = [rows, flat], tile.fusion.group_id = 0}

After:

    %a = tile.add %x, %y {candidates = [flat], tile.fusion.group_id = 0}
    %b = tile.exp %a {candidates = [flat], tile.fusion.group_id = 0}
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING

from xdsl.context import Context
from xdsl.dialects.builtin import ArrayAttr, ModuleOp
from xdsl.ir import Operation
from xdsl.passes import ModulePass

from fusec.analysis.sizes import blocks_with_sizes
from fusec.costs.models import CostModel, cost_model_of
from fusec.costs.pricing import Pricer
from fusec.costs.versions import Best, lowest_cost
from fusec.diagnostics import error_at
from fusec.dialects import tile
from fusec.passes.common.annotations import annotated_groups, narrow, segment_groups
from fusec.templates.devices import device_of
from fusec.templates.nest import Refusal

if TYPE_CHECKING:
    from fusec.passes.tile_select_versions.timing import Stopwatch


@dataclass(frozen=True)
class TileSelectVersions(ModulePass):
    """Picks one version for each op, jointly within a segment or an annotated group.

    The choice has the planned cost. Ties go to the versions that earlier ops list first. An op
    with no candidates gets the version of the loop nest that runs it.
    """

    name = "tile-select-versions"

    cost_model: str | CostModel | None = None
    """`time`, `structural` or a plugin's. By default the module's, or else `time`."""
    device: str | None = None
    """`cuda` or `cpu`. By default the module's, or else `cuda`."""
    arch: str | None = None
    """Such as `sm_90` or `avx2`. By default the module's, or else `sm_80` or the host's."""
    measure: bool = False
    """Times each segment's remaining versions on the device, and caches the fastest on disk."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        device, model = device_of(op, self.device, self.arch), cost_model_of(op, self.cost_model)
        stopwatch = None
        if self.measure:
            from fusec.passes.tile_select_versions.timing import Stopwatch

            stopwatch = Stopwatch(op, model)
        for sizes in blocks_with_sizes(op):
            pricer = Pricer(device, sizes, model)
            for members in (*annotated_groups(sizes.block), *segment_groups(sizes.block)):
                best = _best(members, pricer)
                if stopwatch:
                    best = _fastest(members, best, stopwatch)
                _record(members, best.selected, best.option.version)


def _best(members: Sequence[Operation], pricer: Pricer) -> Best:
    try:
        return pricer.best(members)
    except Refusal as refusal:
        what = "this op" if len(members) == 1 else "this op's group as one kernel"
        raise error_at(members[0], f"no template can run {what}: {refusal}") from None


def _fastest(members: Sequence[Operation], best: Best, stopwatch: "Stopwatch") -> Best:
    segment = members[0].parent_op()
    usable = sorted((o for o in best.options if lowest_cost(o) < inf), key=lowest_cost)
    if len(usable) < 2 or not (isinstance(segment, tile.SegmentOp) and stopwatch.can_time(segment)):
        return best
    rivals = [Best.among([option], best.candidates) for option in usable]
    assignments = [
        [rival.option.version if own == tile.NEUTRAL else own for own in rival.selected]
        for rival in rivals
    ]
    return rivals[stopwatch.fastest(segment, assignments)]


def _record(
    members: Sequence[Operation], versions: Sequence[tile.Candidate], nest: tile.Candidate
) -> None:
    for op, version in zip(members, versions, strict=True):
        if version == tile.NEUTRAL:
            op.attributes[tile.CANDIDATES] = ArrayAttr([tile.CandidateAttr(nest.unnumbered())])
        else:
            narrow(op, [version])
