"""Holds a user's cost model to the planner's terms: integers, so that ties are exact."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from math import floor, inf, isfinite
from numbers import Integral, Real

from xdsl.ir import Operation

from fusec import registry
from fusec.analysis.dataflow import Dataflow
from fusec.costs.models import CostModel, Floor
from fusec.diagnostics import error_at
from fusec.templates.catalogue import Catalogue
from fusec.templates.nest import Choice, Option, Refusal


class Checked(CostModel):
    def __init__(self, model: CostModel) -> None:
        self._model, self.name = model, model.name
        self._is_plugin = registry.provides("cost model", model)

    def price(
        self, members: Sequence[Operation], options: Sequence[Option], dataflow: Dataflow
    ) -> list[Option]:
        """An infinite cost forbids its option, and an infinite penalty its choice."""
        with self._blaming():
            priced = list(self._model.price(members, options, dataflow))
        if not all(isinstance(o, Option) and len(o.choices) == len(members) for o in priced):
            wanted = "options, each with the choices of every member"
            raise error_at(members[0], f"the cost model '{self.name}' must give back {wanted}")
        if tiny := [o.cost for o in priced if isinstance(o.cost, Real) and 0 < abs(o.cost) < 1]:
            raise error_at(
                members[0],
                f"the cost model '{self.name}' gave the cost {tiny[0]}, but costs are rounded to"
                " integers; use a smaller unit",
            )
        checked = [
            replace(
                option,
                cost=self._whole(option.cost, members[0]),
                choices=tuple(self._choices(own, members[0]) for own in option.choices),
            )
            for option in priced
            if option.cost != inf
        ]
        return [option for option in checked if all(option.choices)]

    def floors(self, catalogue: Catalogue) -> Floor:
        bound = self._model.floors(catalogue)

        def whole(members: Sequence[Operation]) -> int:
            with self._blaming():
                # Each member's penalty may be rounded down too.
                least = bound(members)
                return least if isinstance(least, int) else floor(max(least, -1e30)) - len(members)

        return whole

    def _choices(self, own: Sequence[Choice], at: Operation) -> tuple[Choice, ...]:
        allowed = (choice for choice in own if choice.penalty != inf)
        return tuple(
            c if type(c.penalty) is int else replace(c, penalty=self._whole(c.penalty, at))
            for c in allowed
        )

    def _whole(self, cost: object, at: Operation) -> int:
        if isinstance(cost, Integral):
            return int(cost)
        if isinstance(cost, Real) and isfinite(cost):
            return round(float(cost))
        raise error_at(at, f"the cost model '{self.name}' gave {cost!r}, which is not a cost")

    def _blaming(self) -> AbstractContextManager[None]:
        """Whoever passes an object from Python gets its exceptions as they are."""
        culprit = f"the cost model '{self.name}'"
        return registry.blaming(culprit, Refusal) if self._is_plugin else nullcontext()
