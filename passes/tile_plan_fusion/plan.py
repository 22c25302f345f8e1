"""The plan as data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation
from xdsl.traits import IsolatedFromAbove

from fusec.analysis.sizes import blocks_with_sizes
from fusec.costs.models import CostModel, cost_model_of
from fusec.costs.pricing import Pricer
from fusec.dialects import tile
from fusec.passes.common import annotations
from fusec.passes.common.near_misses import warn_of_near_misses, warn_of_unknown_fields
from fusec.passes.tile_plan_fusion.block import BlockPlan, Strategy
from fusec.passes.tile_plan_fusion.boundaries import Boundary, boundaries
from fusec.templates.devices import device_of
from fusec.templates.nest import Launch, Refusal

_TAG_OPS = 6
"""Ops that a tag names before it counts the rest."""


@dataclass(frozen=True)
class FusionGroup:
    """Ops that run as one kernel."""

    id: int
    """Unique in its function. Fused groups count from 0, as annotated, and the others follow."""
    members: tuple[Operation, ...]
    versions: tuple[tuple[tile.Candidate, ...], ...]
    """For each member, every version that is part of an equally best assignment."""
    selected: tuple[tile.Candidate, ...]
    """One of those assignments."""
    rejected: tuple[tuple[tuple[tile.Candidate, str], ...], ...]
    """For each member, its other versions, each with the reason."""
    launch: Launch | None
    """`None`, like the cost, if no template can run the group."""
    launches: int
    cost: int | None
    tag: str
    """The template and the ops, such as `flat(add, exp)`."""

    @property
    def is_fused(self) -> bool:
        """Whether the planner joined several ops. An existing segment is none of its doing."""
        return len(self.members) > 1 and not _in_segment(self.members[0])


class FusionPlan:
    """Every compute op, in exactly one group. It holds until ops are moved or changed."""

    def __init__(
        self, groups: Sequence[FusionGroup], cost_model: CostModel, blocks: Sequence[BlockPlan]
    ) -> None:
        self.groups = tuple(groups)
        """In the program order of their first members."""
        self.cost_model = cost_model
        self._blocks = blocks
        self._owner = {op: group for group in groups for op in group.members}

    def group_of(self, op: Operation) -> FusionGroup | None:
        """The op's group, or `None` if it is no compute op of this plan."""
        return self._owner.get(op)

    @property
    def cost(self) -> int:
        return sum(group.cost or 0 for group in self.groups)

    @property
    def fusion_count(self) -> int:
        """How many groups have two or more members."""
        return sum(len(group.members) > 1 for group in self.groups)

    @cached_property
    def launches_saved(self) -> int:
        """How many more launches it would take to run each op alone."""
        saved = 0
        for block in self._blocks:
            for members in block.groups:
                alone = sum(_describe(0, (op,), block.pricer).launches for op in members)
                saved += alone - self._owner[members[0]].launches
        return saved

    def boundaries(self) -> Iterator[Boundary]:
        """Each producer and consumer that are left apart, with the reason."""
        for block in self._blocks:
            yield from boundaries(block)

    def annotate(self, *, narrow: bool = True) -> None:
        """Writes the plan on the ops, in place of any earlier one. Segments are left alone."""
        for block in self._blocks:
            for op in block.pricer.sizes.block.ops:
                annotations.clear_group(op)
        for group in self.groups:
            for order, (op, kept) in enumerate(zip(group.members, group.versions, strict=True)):
                if group.is_fused:
                    annotations.set_group(op, group.id, order)
                if narrow and not _in_segment(op):
                    annotations.narrow(op, kept)


def plan_fusion(
    root: Operation,
    *,
    strategy: Strategy = "search",
    cost_model: str | CostModel | None = None,
    device: str | None = None,
    arch: str | None = None,
) -> FusionPlan:
    """Plans a module or a function. It writes nothing but the module's device and cost model."""
    module = root
    while not isinstance(module, ModuleOp) or module.parent is not None:
        module = module.parent_op() or ModuleOp([])
    spec, model = device_of(module, device, arch), cost_model_of(module, cost_model)
    warn_of_near_misses(root)
    blocks = [BlockPlan(Pricer(spec, sizes, model), strategy) for sizes in blocks_with_sizes(root)]
    place = {op: number for number, op in enumerate(root.walk())}
    by_function: dict[Operation, list[tuple[tuple[Operation, ...], Pricer]]] = {}
    for block in blocks:
        for op in filter(tile.is_compute, block.ops):
            warn_of_unknown_fields(op, block.pricer.catalogue)
        found = by_function.setdefault(_function_of(block.pricer.sizes.block.parent_op()), [])
        found += [(members, block.pricer) for members in block.groups]
    groups: list[FusionGroup] = []
    for found in by_function.values():
        found.sort(key=lambda g: (len(g[0]) == 1 or _in_segment(g[0][0]), place[g[0][0]]))
        groups += [_describe(number, *group) for number, group in enumerate(found)]
    groups.sort(key=lambda group: place[group.members[0]])
    return FusionPlan(groups, model, blocks)


def _function_of(op: Operation | None) -> Operation:
    assert op is not None
    while not op.has_trait(IsolatedFromAbove, value_if_unregistered=False) and (
        parent := op.parent_op()
    ):
        op = parent
    return op


def _in_segment(op: Operation) -> bool:
    return isinstance(op.parent_op(), tile.SegmentOp)


def _describe(number: int, members: tuple[Operation, ...], pricer: Pricer) -> FusionGroup:
    names = [op.name.removeprefix("tile.") for op in members]
    if len(names) > _TAG_OPS + 1:
        names[_TAG_OPS:] = [f"{len(names) - _TAG_OPS} more"]
    ops = f"({', '.join(names)})"
    try:
        best = pricer.best(members)
    except Refusal:
        versions = tuple(map(tile.read_candidates, members))
        first = tuple(listed[0] for listed in versions)
        nothing = ((),) * len(members)
        return FusionGroup(number, members, versions, first, nothing, None, 1, None, f"none{ops}")

    def why(cost: float) -> str:
        if cost == inf:
            return "no loop nest for this group can host it"
        return f"{pricer.model.spell(int(cost))} against {pricer.model.spell(best.cost)}"

    rejected = tuple(
        tuple((version, why(cost)) for version, cost in costs.items() if cost != best.cost)
        for costs in best.costs
    )
    option = best.option
    return FusionGroup(
        id=number,
        members=members,
        versions=best.versions,
        selected=best.selected,
        rejected=rejected,
        launch=option.launch,
        launches=option.launches,
        cost=best.cost,
        tag=option.version.name + ops,
    )
