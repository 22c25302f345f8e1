"""Plans versions afresh for ops whose company changes."""

from collections.abc import Hashable, Sequence

from xdsl.dialects.builtin import ArrayAttr
from xdsl.ir import Operation

from fusec.costs.pricing import Pricer
from fusec.costs.versions import Best
from fusec.dialects import tile
from fusec.passes.common.annotations import narrow
from fusec.passes.tile_segment.plan import Members
from fusec.templates.nest import Refusal

Versions = tuple[tile.Candidate, ...]


class Replanner:
    """Planning narrows each op's candidates to what suits its group. This undoes that."""

    def __init__(self, pricer: Pricer) -> None:
        self._pricer = pricer
        self._widened: dict[Operation, Versions] = {}
        self._solved: dict[Hashable, Best] = {}

    def release(self, members: Members) -> None:
        """Gives a group's ops all the catalogue's versions again, unless their author chose theirs.

        The planner chose them if they are among those that it would choose now.
        """
        own = [tile.read_candidates(op) for op in members]
        offered = [self._pricer.catalogue.candidates(op) for op in members]
        wide = [
            all_ if set(some) <= set(all_) else some
            for some, all_ in zip(own, offered, strict=True)
        ]
        try:
            if wide != own and self._solve(members, wide).cost == self._pricer.best(members).cost:
                rows = zip(members, own, wide, strict=True)
                self._widened.update((op, all_) for op, some, all_ in rows if all_ != some)
        except Refusal:
            return

    def best(self, members: Members) -> Best:
        """Raises `Refusal` if no template runs the ops as one kernel."""
        if self._widened.keys().isdisjoint(members):
            return self._pricer.best(members)
        versions = [self._widened.get(op) or tile.read_candidates(op) for op in members]
        return self._solve(members, versions)

    def record(self, members: Members, best: Best) -> None:
        for op, versions in zip(members, best.versions, strict=True):
            if op in self._widened:
                op.attributes[tile.CANDIDATES] = ArrayAttr(map(tile.CandidateAttr, versions))
            else:
                narrow(op, versions)

    def _solve(self, members: Members, versions: Sequence[Versions]) -> Best:
        if (key := (self._pricer.kind(members), *versions)) not in self._solved:
            self._solved[key] = self._pricer.best_among(members, versions)
        return self._solved[key]
