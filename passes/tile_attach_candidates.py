"""Gives each compute op the versions that the device's templates offer for it.

    %e = tile.exp %x : tensor<64x256xf32>

becomes

    %e = tile.exp %x {candidates = [
      #tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = false, postupdate = false>,
      #tile.candidate<id = 1, name = "rows", loop_depth = 2, tail = false, postupdate = true>]} ...
"""

from dataclasses import dataclass
from functools import cache

from xdsl.context import Context
from xdsl.dialects.builtin import ArrayAttr, ModuleOp
from xdsl.ir import Attribute
from xdsl.passes import ModulePass

from fusec.analysis.sizes import blocks_with_sizes
from fusec.costs.models import CostModel, templates_of
from fusec.dialects import tile
from fusec.passes.common.near_misses import warn_of_near_misses, warn_of_unknown_fields
from fusec.templates.catalogue import Catalogue
from fusec.templates.devices import device_of, offer_templates


@dataclass(frozen=True)
class TileAttachCandidates(ModulePass):
    """Gives each compute op its template candidates. Lists that the author wrote are kept."""

    name = "tile-attach-candidates"

    device: str | None = None
    """`cuda` or `cpu`. By default the module's, or else `cuda`."""
    arch: str | None = None
    """Such as `sm_90` or `avx2`. By default the module's, or else `sm_80` or this machine's."""
    cost_model: str | CostModel | None = None
    """A model whose `templates` are offered too. By default the module's."""
    templates: tuple[str, ...] = ()
    """Plugins' templates to offer too. The module records them."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        @cache
        def listed(candidates: tuple[tile.Candidate, ...]) -> Attribute:
            return ArrayAttr(map(tile.CandidateAttr, candidates))

        warn_of_near_misses(op)
        offer_templates(op, self.templates)
        device = device_of(op, self.device, self.arch)
        templates = templates_of(op, self.cost_model)
        for sizes in blocks_with_sizes(op):
            catalogue = Catalogue(device, sizes, templates)
            for outer in sizes.block.ops:
                for inner in outer.body.ops if isinstance(outer, tile.SegmentOp) else [outer]:
                    if tile.is_compute(inner) and tile.CANDIDATES in inner.attributes:
                        warn_of_unknown_fields(inner, catalogue)
                    elif tile.is_compute(inner):
                        inner.attributes[tile.CANDIDATES] = listed(catalogue.candidates(inner))
