"""The planning problem as plain data: a graph of numbered nodes, and a price for each group."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from math import inf
from typing import Protocol

Group = tuple[int, ...]
"""Nodes in ascending order."""

Rank = tuple[float, int]
"""What orders plans, lowest first: their cost, and then how many groups they have."""


class Prices(Protocol):
    def cost(self, group: Group) -> int | None:
        """The group's cost as one kernel, or `None` if it cannot be one. One node always can."""

    def floor(self, group: Group) -> int:
        """A bound that the cost is never below, and that is far quicker to find."""

    def kind(self, group: Group) -> int:
        """A number that groups share if they are alike in all that prices depend on."""

    def effort(self) -> int:
        """The steps spent on costs so far: one for each member of each new kind of group."""


@dataclass(frozen=True)
class Graph:
    """Nodes numbered in a topological order. An edge between fusible nodes is a *link*.

    A plan is a partition into groups that links connect, and whose own graph is acyclic.
    """

    inputs: Sequence[Sequence[int]]
    """For each node, the earlier nodes that it depends on."""
    fusible: Sequence[bool]

    def __len__(self) -> int:
        return len(self.inputs)

    @cached_property
    def outputs(self) -> Sequence[Sequence[int]]:
        outputs: list[list[int]] = [[] for _ in self.inputs]
        for node, inputs in enumerate(self.inputs):
            for source in inputs:
                outputs[source].append(node)
        return outputs

    def contract(self, groups: Sequence[Group], frozen: Collection[Group] = ()) -> "Graph":
        """The graph whose nodes are `groups`, which come in a topological order.

        Nodes in none of them are left out. The `frozen` ones fuse with nothing.
        """
        owner = {node: number for number, group in enumerate(groups) for node in group}
        inputs = [
            sorted({owner[i] for node in group for i in self.inputs[node] if i in owner} - {number})
            for number, group in enumerate(groups)
        ]
        return Graph(inputs, [self.fusible[group[0]] and group not in frozen for group in groups])

    def components(self, nodes: Iterable[int]) -> list[Group]:
        """The parts of `nodes` that edges among them connect, by first node."""
        parts: dict[int, list[int]] = {}
        for node in sorted(nodes):
            part = parts[node] = [node]
            for source in self.inputs[node]:
                if (other := parts.get(source, part)) is not part:
                    small, part = (part, other) if len(part) <= len(other) else (other, part)
                    part += small
                    for moved in small:
                        parts[moved] = part
        return sorted(tuple(sorted(part)) for node, part in parts.items() if part[0] == node)

    def local_order(self) -> list[int]:
        """A topological order that keeps producers and consumers close.

        A node runs as soon as its inputs have, short side branches first. When none is ready,
        the first result still missing asks for its inputs, the deepest first.
        """
        depth, height = [0] * len(self), [0] * len(self)
        for node, inputs in enumerate(self.inputs):
            depth[node] = 1 + max((depth[source] for source in inputs), default=0)
        for node in reversed(range(len(self))):
            height[node] = 1 + max((height[user] for user in self.outputs[node]), default=0)
        waiting = [len(inputs) for inputs in self.inputs]
        order: dict[int, None] = {}
        pending = [node for node in reversed(range(len(self))) if not self.outputs[node]]
        while pending:
            if (node := pending.pop()) in order:
                continue
            if waiting[node]:
                pending += sorted(self.inputs[node], key=lambda source: (depth[source], -source))
                continue
            order[node] = None
            for user in self.outputs[node]:
                waiting[user] -= 1
            ready = [user for user in reversed(self.outputs[node]) if not waiting[user]]
            pending += sorted(ready, key=height.__getitem__, reverse=True)
        return list(order)


def singles(nodes: Iterable[int]) -> list[Group]:
    return [(node,) for node in nodes]


def union(groups: Iterable[Group]) -> Group:
    return tuple(sorted(chain.from_iterable(groups)))


def rank(prices: Prices, groups: Sequence[Group]) -> Rank:
    total = 0
    for group in groups:
        if (cost := prices.cost(group)) is None:
            return inf, len(groups)
        total += cost
    return total, len(groups)


def lowest_rank(prices: Prices, groups: Sequence[Group]) -> Rank:
    return sum(map(prices.floor, groups)), len(groups)


def beats(prices: Prices, groups: Sequence[Group], target: Rank) -> bool:
    """Whether the groups rank below `target`. It asks for no more costs than it takes to tell."""
    bound, count = lowest_rank(prices, groups)
    for group in groups:
        if (bound, count) >= target or (cost := prices.cost(group)) is None:
            return False
        bound += cost - prices.floor(group)
    return (bound, count) < target


class Contraction:
    """The prices of a smaller graph, whose nodes are *atoms*: groups that stay together."""

    def __init__(self, atoms: Sequence[Group], outer: Prices) -> None:
        self.atoms = atoms
        self.cost = cache(lambda group: outer.cost(self.expand(group)))
        self.floor = cache(lambda group: outer.floor(self.expand(group)))
        self.kind = cache(lambda group: outer.kind(self.expand(group)))
        self.effort = outer.effort

    def expand(self, group: Group) -> Group:
        return union(map(self.atoms.__getitem__, group))
