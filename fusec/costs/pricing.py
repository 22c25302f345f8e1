"""Asks the catalogue and the cost model about groups, once for each distinct structure."""

from collections.abc import Sequence
from functools import cache

from xdsl.ir import Operation

from fusec.analysis.aliases import Aliases, is_donated, overwrites
from fusec.analysis.sizes import Sizes
from fusec.costs.checked import Checked
from fusec.costs.kinds import Kinds
from fusec.costs.models import COST_MODELS, CostModel
from fusec.costs.versions import Best
from fusec.dialects import tile
from fusec.templates.catalogue import MAX_MEMBERS, Catalogue
from fusec.templates.devices import DeviceSpec
from fusec.templates.nest import Refusal


class Pricer:
    """Prices groups of one block, or of its segments. Make a new one after changing the IR."""

    def __init__(self, device: DeviceSpec, sizes: Sizes, model: CostModel) -> None:
        self.sizes, self.model = sizes, model
        self.catalogue = Catalogue(device, sizes, model.templates)
        self.dataflow = self.catalogue.dataflow
        self._checked = model if model in COST_MODELS.values() else Checked(model)
        self.floor = self._checked.floors(self.catalogue)
        self.effort = 0
        """The members of all groups that the catalogue was asked about."""
        is_ours = model in COST_MODELS.values() and not device.templates
        self._kinds = Kinds(sizes, self.dataflow, exact=not is_ours)
        self._candidates = cache(tile.read_candidates)
        self._outcomes: dict[int, Best | None] = {}
        block = sizes.block
        planned = (
            overwrites(block, Aliases().can_overwrite) if any(map(is_donated, block.args)) else ()
        )
        self._heirs = {
            op: value
            for op, value in planned
            if is_donated(value) and not isinstance(op, tile.WriteOp)
        }
        """The ops that are to make a whole result in a donated argument, with that argument."""

    def cost(self, members: Sequence[Operation]) -> int | None:
        """The least that the ops cost as one kernel, or `None` if they cannot be one."""
        best = self._outcome(members) if len(members) <= MAX_MEMBERS else None
        return best.cost if best else None

    def best(self, members: Sequence[Operation]) -> Best:
        """How the ops best run as one kernel. Raises `Refusal` if they cannot."""
        return self._outcome(members) or self._solve(members)

    def best_among(
        self, members: Sequence[Operation], candidates: Sequence[Sequence[tile.Candidate]]
    ) -> Best:
        """As `best`, were those their candidates. The answer is not remembered."""
        self.effort += len(members)
        if self._spoils_donation(members):
            raise Refusal("a matmul would still be reading the donated argument that it overwrites")
        options = self.catalogue.options(members, candidates)
        return Best.among(list(self._checked.price(members, options, self.dataflow)), candidates)

    def kind(self, members: Sequence[Operation]) -> int:
        """A number that groups share if they have one price."""
        return self._kinds.of(members, self._spoils_donation(members))

    def _spoils_donation(self, members: Sequence[Operation]) -> bool:
        if not self._heirs:
            return False
        derived = {self._heirs[op] for op in members if op in self._heirs}
        for op in members if derived else ():
            if not derived.isdisjoint(self.dataflow.sources(op)):
                if isinstance(op, tile.MatmulOp):
                    return len(members) > 1
                derived.add(op.results[0])
        return False

    def _outcome(self, members: Sequence[Operation]) -> Best | None:
        if (kind := self.kind(members)) not in self._outcomes:
            try:
                self._outcomes[kind] = self._solve(members)
            except Refusal:
                self._outcomes[kind] = None
        return self._outcomes[kind]

    def _solve(self, members: Sequence[Operation]) -> Best:
        return self.best_among(members, [*map(self._candidates, members)])
