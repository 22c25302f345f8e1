"""Cost models: what a group costs in each loop nest that can run it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, groupby, islice

from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.ir import Operation, SSAValue

from fusec import registry
from fusec.analysis.dataflow import Dataflow
from fusec.diagnostics import error_at
from fusec.dialects import tile
from fusec.dialects.types import dtype_of
from fusec.templates.catalogue import Catalogue, Templates
from fusec.templates.cost import typical
from fusec.templates.nest import Choice, Option

Floor = Callable[[Sequence[Operation]], int]

_NO_FLOOR = -(1 << 80)


class CostModel(ABC):
    """Prices groups, in whole units. Lower is better, and a plan costs the sum of its groups."""

    name: str
    """What the module records, so that later passes use the same model."""
    templates: Templates = None
    """Templates to offer beside fusec's."""

    @abstractmethod
    def price(
        self, members: Sequence[Operation], options: Sequence[Option], dataflow: Dataflow
    ) -> Iterable[Option]:
        """The options with this model's `cost` and penalties in place of estimated times.

        Leave out an option to forbid it. Repeat one with fewer choices for a cost that depends on
        several members' versions at once. Groups of equal structure are priced only once.
        """

    def floors(self, catalogue: Catalogue) -> Floor:
        """A quick bound that no group's cost is below. The closer, the fewer groups are priced."""
        return lambda members: _NO_FLOOR

    def spell(self, cost: int) -> str:
        """A cost as remarks give it."""
        return f"cost {cost}"


def weigh(model: CostModel, cost: int, other: int) -> str:
    """Two costs side by side. A tie is called one, and so is a gap too small to show."""
    first, second = model.spell(cost), model.spell(other)
    if first != second:
        return f"{first} against {second}"
    return f"a tie at {first}" if cost == other else f"a tie at {first}, but for digits not shown"


class TimeModel(CostModel):
    """Picoseconds on the module's device, as the templates estimate them."""

    name = "time"

    def price(
        self, members: Sequence[Operation], options: Sequence[Option], dataflow: Dataflow
    ) -> Iterable[Option]:
        return options

    def floors(self, catalogue: Catalogue) -> Floor:
        """A kernel is at least a launch, and the storing of what others read."""
        device = catalogue.device

        @cache
        def store(op: Operation) -> tuple[int, frozenset[Operation | None]]:
            result = op.results[0]
            count = min(
                typical(catalogue.sizes.count(v)) for v in (result, tile.written_part(result))
            )
            size = count * dtype_of(result).size
            readers = catalogue.dataflow.readers(result) or [None]
            return int(1e12 * size / device.bandwidth), frozenset(readers)

        def floor(members: Sequence[Operation]) -> int:
            inside, stores = set(members), map(store, members)
            stored = [time for time, readers in stores if not readers <= inside]
            return int(1e12 * device.launch_seconds) + sum(stored)

        return floor

    def spell(self, cost: int) -> str:
        return f"{cost / 1e6:.3f} us"


class StructuralModel(CostModel):
    """A score that knows no hardware. Higher scores are better, so the cost is its negative."""

    name = "structural"

    def price(
        self, members: Sequence[Operation], options: Sequence[Option], dataflow: Dataflow
    ) -> Iterator[Option]:
        # The fastest nest goes first, and so hosts versions that tie.
        options = sorted(options, key=lambda option: option.cost)
        if len(members) == 1:
            for option in options:
                free = tuple(replace(choice, penalty=0) for choice in option.choices[0])
                yield replace(option, cost=0, choices=(free,))
            return
        score = _dataflow_score(members, dataflow.sources)
        for option in options:
            runs = [(choices, len(list(run))) for choices, run in groupby(option.choices)]
            for depths in _depth_sets(option):
                kept = tuple(c for choices, n in runs for c in [_scored(choices, depths)] * n)
                if all(kept):
                    bonus = 3 if depths == (1,) else -2 * (len(depths) - 1)
                    yield replace(option, cost=-(score + bonus), choices=kept)

    def floors(self, catalogue: Catalogue) -> Floor:
        """The score if each op could take the version that is best for it alone."""
        sources = cache(catalogue.dataflow.sources)

        @cache
        def at_best(op: Operation) -> tuple[int, frozenset[int]]:
            versions = tile.read_candidates(op)
            return min(map(_penalty, versions)), frozenset(v.loop_depth for v in versions)

        def floor(members: Sequence[Operation]) -> int:
            if len(members) == 1:
                return 0
            penalties, depths = zip(*map(at_best, members), strict=True)
            shared = frozenset.intersection(*depths)
            bonus = 3 if 1 in shared else 0 if shared else -2
            return int(sum(penalties)) - bonus - _dataflow_score(members, sources)

        return floor

    def spell(self, cost: int) -> str:
        return f"score {-cost}"


def _dataflow_score(
    members: Sequence[Operation], sources: Callable[[Operation], Sequence[SSAValue]]
) -> int:
    produced = {op.results[0] for op in members}
    read = [source for op in members for source in sources(op)]
    pairs = sum(source in produced for source in read)
    touched = produced.union(*(op.operands for op in members))
    parameters = produced.union(read)
    excess = max(0, len(touched) - 10) + max(0, len(parameters) - 12)
    return 4 * pairs + 4 * (len(members) - 1) - excess


def _penalty(version: tile.Candidate) -> int:
    return version.tail + 2 * version.postupdate


def _scored(choices: Sequence[Choice], depths: Sequence[int]) -> tuple[Choice, ...]:
    kept = (choice for choice in choices if choice.candidate.loop_depth in depths)
    return tuple(Choice(c.candidate, _penalty(c.candidate), c.leads) for c in kept)


def _depth_sets(option: Option) -> list[tuple[int, ...]]:
    """The sets of depths to try: all of them, unless there are more than eight depths.

    An assignment that leaves a depth of its set unused is priced better under a smaller set.
    """
    depths = sorted({c.candidate.loop_depth for choices in option.choices for c in choices})
    subsets = (s for size in range(1, len(depths)) for s in combinations(depths, size))
    return [*islice(subsets, 2**8), tuple(depths)]


COST_MODELS = {model.name: model for model in (TimeModel(), StructuralModel())}


def cost_model_of(module: ModuleOp, wanted: str | CostModel | None = None) -> CostModel:
    """The model `wanted`, or else the module's, or else `time`. The module records it."""
    if wanted is None:
        recorded = module.attributes.get(tile.COST_MODEL, StringAttr(TimeModel.name))
        if not isinstance(recorded, StringAttr):
            raise error_at(module, f"'{tile.COST_MODEL}' must be a string")
        wanted = recorded.data
    model = _named(wanted) if isinstance(wanted, str) else wanted
    if model is None:
        known = " or ".join([*COST_MODELS, *registry.names("cost model")])
        message = f"unknown cost model '{wanted}'; expected {known}, or a CostModel"
        raise error_at(module, message, *registry.failures())
    module.attributes[tile.COST_MODEL] = StringAttr(model.name)
    return model


def _named(name: str) -> CostModel | None:
    return COST_MODELS.get(name) or next(iter(registry.find("cost model", name)), None)


def templates_of(module: ModuleOp, wanted: str | CostModel | None) -> Templates:
    """Those of the model `wanted`, or else of the module's, if its name is known."""
    if isinstance(wanted, str):
        wanted = cost_model_of(module, wanted)
    elif wanted is None and isinstance(name := module.attributes.get(tile.COST_MODEL), StringAttr):
        wanted = _named(name.data)
    return wanted.templates if wanted else None
