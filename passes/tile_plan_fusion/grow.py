"""A first plan, from runs of consecutive nodes. Runs of a topological order make no cycle."""

from collections.abc import Callable, Sequence
from itertools import groupby
from math import inf

from fusec.passes.tile_plan_fusion.graph import Graph, Group, Prices, beats, rank, singles

_LONG = 64
"""A run this long was probably ended by the limit on a group's size, as the next will be."""
_PATIENCE = 2
"""Doublings that may fail in a row. A longer run can be legal, or cheap, when a shorter is not."""


def longest(limit: int, extends: Callable[[int, int], bool], last: int, patience: int = 1) -> int:
    """How far a run of one node gets, where `extends(a, b)` says if `a` nodes may become `b`.

    Doubling and then bisecting asks about a few times as many nodes as the run has, where adding
    them one by one would ask about their square. If the `last` run was long, it starts from there.
    """
    guess = min(last, limit)
    good = probe = guess if last >= _LONG and extends(1, guess) else 1
    failed: list[int] = []
    while probe < limit and len(failed) < patience:
        probe = min(2 * probe, limit)
        if extends(good, probe):
            good, failed = probe, []
        else:
            failed.append(probe)
    bad = failed[0] if failed else good
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if extends(good, middle) else (good, middle)
    return good


def grow(graph: Graph, prices: Prices, length: int) -> list[Group]:
    """Cuts the nodes into the longest runs that pay. Each connected part of a run is a group.

    `length` is a guess at the first run's.
    """
    plan: list[Group] = []
    for fusible, stretch in groupby(range(len(graph)), graph.fusible.__getitem__):
        nodes = list(stretch)
        while fusible and nodes:
            length = _first_run(graph, prices, nodes, length)
            plan += graph.components(nodes[:length])
            del nodes[:length]
        plan += singles(nodes)
    return plan


def _first_run(graph: Graph, prices: Prices, nodes: Sequence[int], last: int) -> int:
    def extends(old: int, new: int) -> bool:
        """Whether one run is legal, and no worse than the old one with the rest after it."""
        joined = rank(prices, graph.components(nodes[:new]))
        if joined[0] == inf:
            return False
        kept, rest = graph.components(nodes[:old]), nodes[old:new]
        return not any(
            beats(prices, [*kept, *groups], joined)
            for groups in (graph.components(rest), singles(rest))
        )

    return longest(len(nodes), extends, last, _PATIENCE)
