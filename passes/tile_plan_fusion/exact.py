"""The best plan of a small graph, by dynamic programming.

The groups of an acyclic plan can run one after another, so a plan is a path from no nodes to all
of them through sets that are closed under their inputs. Sets of nodes are bit masks here.

Costs are slow to find, so each group starts at its floor, and is priced only when it is on the
shortest path. Once all of that path is priced, no other can be shorter.
"""

from collections.abc import Sequence
from math import inf

from fusec.analysis.bits import mask_of, numbers_in
from fusec.passes.tile_plan_fusion.graph import Graph, Group, Prices, singles

MAX_STATES = 2048
"""Closed sets that one search may visit. Nine fusible nodes have at most 512."""


_Step = tuple[int, int, int]
"""A closed set, the number of a group that can run next, and the set that is then reached."""


def convex_groups(graph: Graph, limit: int) -> list[Group] | None:
    """Every connected group that no path leaves and comes back to; `None` if over `limit`.

    Single nodes are not counted.
    """
    above, below, links = [0] * len(graph), [0] * len(graph), [0] * len(graph)
    for node, inputs in enumerate(graph.inputs):
        for source in inputs:
            above[node] |= above[source] | 1 << source
            if graph.fusible[node] and graph.fusible[source]:
                links[node] |= 1 << source
                links[source] |= 1 << node
    for node in reversed(range(len(graph))):
        for source in graph.inputs[node]:
            below[source] |= below[node] | 1 << node
    unfusible = mask_of(tuple(node for node in range(len(graph)) if not graph.fusible[node]))

    found: dict[int, None] = {}
    pending = [1 << node for node in range(len(graph))]
    while pending:
        members = pending.pop()
        before = after = neighbours = 0
        for node in numbers_in(members):
            before, after = before | above[node], after | below[node]
            neighbours |= links[node]
        for node in numbers_in(neighbours & ~members):
            # A neighbour brings along every node on a path between it and the group.
            grown = members | 1 << node | (before | above[node]) & (after | below[node])
            if not grown & unfusible and grown not in found:
                found[grown] = None
                pending.append(grown)
        if len(found) > limit:
            return None
    return [tuple(numbers_in(members)) for members in found]


def best_cover(
    graph: Graph, fused: Sequence[Group], prices: Prices, questions: float = inf
) -> list[Group] | None:
    """The best plan made of single nodes and `fused` groups, in a topological order.

    Ties go to fewer groups, then to the plan whose first group takes in earlier nodes, and so on
    for the next. It gives up if the graph is too wide, or after asking that many costs.
    """
    size, groups = len(graph), [*singles(range(len(graph))), *fused]
    if (steps := _steps(graph, groups)) is None:
        return None

    def length(group: Group, cost: int) -> int:
        """One integer whose sums order plans. Each group has a digit, placed by its first node."""
        members = mask_of(tuple(size - 1 - node for node in group))
        return (cost * (size + 1) + 1 << size * size) - (members << size * (size - 1 - group[0]))

    lengths = [length(group, prices.floor(group)) for group in groups]
    priced: set[int] = set()
    while len(priced) <= questions:
        path = _shortest_path(steps, lengths)
        if priced.issuperset(path):
            return [groups[number] for number in path]
        # The largest is the likeliest to be illegal, which would make the others beside the point.
        number = max(sorted(set(path) - priced), key=lambda number: len(groups[number]))
        priced.add(number)
        if (cost := prices.cost(groups[number])) is None:
            steps = [step for step in steps if step[1] != number]
        else:
            lengths[number] = length(groups[number], cost)
    return None


def _steps(graph: Graph, groups: Sequence[Group]) -> list[_Step] | None:
    """Every step, from smaller sets first. Group `n` is node `n` alone, for each node."""
    members = [mask_of(group) for group in groups]
    needs = [mask_of(tuple({i for n in g for i in graph.inputs[n] if i not in g})) for g in groups]
    starting_at: list[list[int]] = [[] for _ in range(len(graph))]
    for number, group in enumerate(groups):
        starting_at[group[0]].append(number)
    shared = {node for group in groups[len(graph) :] for node in group}
    steps: list[_Step] = []
    by_size: list[set[int]] = [{0}, *(set() for _ in range(len(graph)))]
    for visited, done in enumerate(done for states in by_size for done in sorted(states)):
        if visited > MAX_STATES + len(graph):
            return None
        ready = [n for n in range(len(graph)) if not (members[n] & done or needs[n] & ~done)]
        # A node that runs alone in every plan gains nothing by waiting.
        for node in [node for node in ready if node not in shared][:1] or ready:
            for number in starting_at[node]:
                if not (members[number] & done or needs[number] & ~done):
                    steps.append((done, number, reached := done | members[number]))
                    by_size[reached.bit_count()].add(reached)
    return steps


def _shortest_path(steps: Sequence[_Step], lengths: Sequence[int]) -> list[int]:
    """The groups on the way from no nodes to all."""
    left, first = {steps[-1][2]: 0}, dict[int, _Step]()
    for step in reversed(steps):
        done, number, reached = step
        length = lengths[number] + left[reached]
        if done not in left or length < left[done]:
            left[done], first[done] = length, step
    path, done = [], 0
    while done in first:
        _, number, done = first[done]
        path.append(number)
    return path
