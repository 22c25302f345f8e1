"""The best versions for a group, chosen jointly.

Under one option each member takes one of its choices, and at least one taken choice must lead.
That is all that ties the members together, so no assignments are enumerated.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import inf

from fusec.dialects.tile import Candidate
from fusec.templates.nest import Choice, Option, Refusal


def lowest_cost(option: Option) -> float:
    """The cost of the best assignment under the option, or infinity if nothing leads it."""
    floors, leads = _margins(option)
    return option.cost + sum(floors) + min(leads)


def costs_by_version(option: Option) -> list[dict[Candidate, float]]:
    """For each member and each version hosted, the cost of the best assignment that takes it."""
    floors, leads = _margins(option)
    floor = option.cost + sum(floors)
    first, second, *_ = *sorted(leads), inf
    return [
        {c.candidate: floor - own + c.penalty + (0 if c.leads else others) for c in choices}
        for choices, own, lead in zip(option.choices, floors, leads, strict=True)
        for others in [second if lead == first else first]
    ]


def _margins(option: Option) -> tuple[list[int], list[float]]:
    """Each member's least penalty, and what more it costs for that member to lead."""
    floors, leads = [], []
    for choices, run in groupby(option.choices):  # Neighbours mostly have the same choices.
        floor, count = min([c.penalty for c in choices]), len(list(run))
        floors += [floor] * count
        leads += [min([c.penalty for c in choices if c.leads], default=inf) - floor] * count
    return floors, leads


def _first_best(option: Option) -> list[Choice]:
    """The best assignment in which earlier members take versions that they list earlier."""
    floors, leads = _margins(option)
    owed: float | None = min(leads)  # Some member must still lead, and may pay this much for it.
    last_chance = max(number for number, lead in enumerate(leads) if lead == owed)
    taken = []
    for number, (choices, floor) in enumerate(zip(option.choices, floors, strict=True)):
        for choice in choices:
            if choice.leads and choice.penalty - floor == owed:
                owed = None
                break
            if choice.penalty == floor and (owed is None or number < last_chance):
                break
        taken.append(choice)
    return taken


@dataclass(frozen=True)
class Best:
    """How a group runs at the least cost."""

    cost: int
    candidates: Sequence[Sequence[Candidate]]
    """What each member had to choose from."""
    options: Sequence[Option]
    """Every option, as priced."""

    @staticmethod
    def among(options: Sequence[Option], candidates: Sequence[Sequence[Candidate]]) -> "Best":
        cost = min(map(lowest_cost, options), default=inf)
        if cost == inf:
            raise Refusal("the cost model accepts none of the loop nests that can run them")
        return Best(int(cost), candidates, options)

    @cached_property
    def costs(self) -> list[dict[Candidate, float]]:
        """For each member, the least that the group costs with each of its versions."""
        costs = [dict.fromkeys(listed, inf) for listed in self.candidates]
        for option in self.options:
            for known, found in zip(costs, costs_by_version(option), strict=True):
                known.update({c: cost for c, cost in found.items() if cost < known[c]})
        return costs

    @cached_property
    def versions(self) -> tuple[tuple[Candidate, ...], ...]:
        """For each member, every version that is part of some best assignment, in order."""
        return tuple(tuple(c for c in costs if costs[c] == self.cost) for costs in self.costs)

    @cached_property
    def assignments(self) -> list[tuple[Option, tuple[Candidate, ...]]]:
        """One best assignment for each option that has one. Those of earlier versions go first."""
        tied = [option for option in self.options if lowest_cost(option) == self.cost]
        found = [(option, tuple(c.candidate for c in _first_best(option))) for option in tied]
        return sorted(
            found,
            key=lambda pair: [own.index(c) for own, c in zip(self.versions, pair[1], strict=True)],
        )

    @property
    def option(self) -> Option:
        return self.assignments[0][0]

    @property
    def selected(self) -> tuple[Candidate, ...]:
        return self.assignments[0][1]
