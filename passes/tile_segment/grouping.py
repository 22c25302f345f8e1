"""A partition of a block's compute ops that can always run: no cycles, a template for each part."""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush

from xdsl.dialects.builtin import IntegerAttr
from xdsl.ir import Operation

from fusec.analysis.dependences import Dependences
from fusec.costs.pricing import Pricer
from fusec.diagnostics import diagnose, report
from fusec.dialects import tile
from fusec.passes.common.pins import cannot_run, check_pin, pinned_groups
from fusec.passes.tile_segment.plan import Members
from fusec.templates.nest import Refusal

_GAP = 1 << 20
"""Between the first ranks, so that ops pushed behind a group seldom push others in turn."""


class Grouping:
    """Starts with each op alone. It only reads the IR, so a refused group leaves no trace."""

    def __init__(self, pricer: Pricer) -> None:
        self.pricer = pricer
        self.dependences = Dependences(pricer.sizes.block)
        position = self.dependences.position
        self._groups: dict[Operation, Members] = {op: (op,) for op in position}
        self._ranks = {op: _GAP * number for op, number in position.items()}
        """Equal within a group, and rising along every edge between groups."""

    def nodes(self) -> list[Members]:
        """The groups, and each other op alone, producers first."""
        firsts = [op for op, group in self._groups.items() if group[0] is op]
        return [self._groups[op] for op in sorted(firsts, key=self._ranks.__getitem__)]

    def groups(self) -> list[Members]:
        return [members for members in self.nodes() if tile.is_compute(members[0])]

    def sort(self, ops: Iterable[Operation]) -> Members:
        return tuple(sorted(ops, key=self.dependences.position.__getitem__))

    def check_place(self, members: Members) -> None:
        """Raises `Refusal` if the program around the ops forbids one kernel, whichever it is."""
        if len(members) > 1 and not all(map(tile.is_fusible, members)):
            raise Refusal("an op is marked fusible = false")
        if len(pins := dict.fromkeys(map(tile.pin_of, members))) > 1:
            name = next(pin for pin in pins if pin is not None)
            raise Refusal(f"the pin '{name}' holds its own ops and no others")
        if fence := self.dependences.fence_among(members):
            raise Refusal(f"no kernel can span the {fence.name} between them")
        if detour := self._detour(members):
            raise Refusal(f"a path through {detour.name} leaves the group and comes back")

    def join(self, members: Members) -> None:
        """Makes one group of whole groups that `check_place` accepts."""
        rank, position = max(self._ranks[op] for op in members), self.dependences.position
        self._groups.update(dict.fromkeys(members, members))
        self._ranks.update(dict.fromkeys(members, rank))
        pending = [(rank, 0, members[0])]
        while pending:
            group = self._groups[heappop(pending)[2]]
            floor = self._ranks[group[0]] + 1
            for after in self._successors(group):
                if (old := self._ranks[after[0]]) < floor:
                    heappush(pending, (old, position[after[0]], after[0]))
                    self._ranks.update(dict.fromkeys(after, floor))

    def join_pins(self) -> None:
        """Joins the ops of each pin, or raises an error. They go first, since they cannot split."""
        for members in pinned_groups(self.pricer.sizes.block):
            check_pin(members, self.dependences, self.pricer)
            if (reason := self._try(members)) is not None:
                raise cannot_run(members, reason)

    def join_or_split(self, members: Members) -> None:
        """Joins the ops, or else as long runs of them as can be, and says why in a remark."""
        if (reason := self._try(members)) is None:
            return
        id_ = members[0].attributes[tile.GROUP_ID]
        assert isinstance(id_, IntegerAttr)
        report(diagnose("remark", members[0], f"group {id_.value.data} is split: {reason}"))
        run: Members = ()
        for op in filter(tile.is_fusible, members):
            run = (*run, op) if run and self._try((*run, op)) is None else (op,)

    def _try(self, members: Members) -> str | None:
        try:
            self.check_place(members)
            self.pricer.best(members)
        except Refusal as refusal:
            return str(refusal)
        self.join(members)
        return None

    def _successors(self, group: Members) -> Iterator[Members]:
        for op in group:
            for successor in self.dependences.successors[op]:
                if self._groups[successor] is not group:
                    yield self._groups[successor]

    def _detour(self, members: Members) -> Operation | None:
        """An op on a cycle that the group would close, given the groups so far."""
        inside, last = set(members), max(self._ranks[op] for op in members)
        seen, pending = set(members), [members]
        while pending:
            for after in self._successors(group := pending.pop()):
                if after[0] in inside and group is not members:
                    return group[0]
                if after[0] not in seen and self._ranks[after[0]] < last:
                    seen.add(after[0])
                    pending.append(after)
        return None
