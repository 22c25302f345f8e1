"""`strategy=search`: exact for small components, and linear in time for large ones.

Every limit counts steps, so the plan is the same on every machine.
"""

from collections.abc import Sequence

from fusec.passes.tile_plan_fusion.exact import best_cover, convex_groups
from fusec.passes.tile_plan_fusion.graph import (
    Contraction,
    Graph,
    Group,
    Prices,
    beats,
    rank,
    singles,
)
from fusec.passes.tile_plan_fusion.grow import grow
from fusec.passes.tile_plan_fusion.refine import Budget, refine

ALWAYS_EXACT = 9
"""A component with no more fusible nodes than this is always searched in full."""
CHUNK = 512
"""Nodes that are planned at a time. It bounds every walk, which is what keeps the time linear."""

_EXACT_GROUPS = 1024
"""Groups that the full searches of one graph's larger components may consider, together."""
_EXACT_QUESTIONS = 256
"""Costs that one of those searches may ask for."""
_OVERLAP = 128
"""Nodes at the end of a chunk, as many as a group can have, that the next one plans again."""
EFFORT = 4000
"""What refining may spend on costs: about twice what a transformer layer takes. A layer that
repeats an earlier one takes none."""


def search(graph: Graph, prices: Prices, baseline: Sequence[Group] = ()) -> list[Group]:
    """The best plan found, by first node. It is never worse than the plan `baseline`."""
    starting_at = {group[0]: group for group in baseline}
    plan: list[Group] = []
    groups_left, budget = _EXACT_GROUPS, Budget(EFFORT)
    for nodes in graph.components(range(len(graph))):
        inner = Contraction(singles(nodes), prices)
        component, found = graph.contract(inner.atoms), None
        if len(nodes) <= CHUNK and sum(component.fusible) <= ALWAYS_EXACT:
            found = best_cover(component, convex_groups(component, 1 << ALWAYS_EXACT) or (), inner)
        elif len(nodes) <= CHUNK and (groups := convex_groups(component, groups_left)) is not None:
            groups_left -= len(groups)
            found = best_cover(component, groups, inner, _EXACT_QUESTIONS)
        best = [inner.expand(group) for group in found or in_chunks(component, inner, budget)]
        other = [starting_at[node] for node in nodes if node in starting_at]
        plan += other if other and beats(prices, other, rank(prices, best)) else best
    return sorted(plan)


def in_chunks(graph: Graph, prices: Prices, budget: Budget) -> list[Group]:
    """Grows and refines a plan for one chunk of a topological order after another."""
    order = graph.local_order()
    place = {node: number for number, node in enumerate(order)}
    plan: list[Group] = []
    carried: list[int] = []
    start = 0
    while start < len(order):
        end = start + CHUNK - len(carried)
        inner = Contraction(singles([*carried, *order[start:end]]), prices)
        chunk = graph.contract(inner.atoms)
        budget.effort += len(chunk) // 2  # So that no part of a large graph goes without.
        groups = refine(chunk, inner, grow(chunk, inner, len(carried)), budget)
        # The last groups were planned without the nodes that follow, so they are not kept.
        carried, start = [], end
        while start < len(order) and groups and len(carried) + len(groups[-1]) <= _OVERLAP:
            carried += inner.expand(groups.pop())
        carried.sort(key=place.__getitem__)
        plan += map(inner.expand, groups)
    return plan
