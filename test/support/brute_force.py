"""Fusion planning by trying everything. It shares no code with the planner."""

import itertools
from functools import cache
from graphlib import CycleError, TopologicalSorter

from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.dialects.types import is_tensor
from fusec.templates.catalogue import Catalogue
from fusec.templates.nest import Refusal


def is_connected(group, links):
    inside, reached = set(group), {group[0]}
    links = [link for link in links if inside.issuperset(link)]
    while joining := [link for link in links if (link[0] in reached) != (link[1] in reached)]:
        reached.update(*joining)
    return reached == inside


def is_acyclic(groups, edges):
    owner = {node: number for number, group in enumerate(groups) for node in group}
    sorter = TopologicalSorter()
    for source, target in edges:
        if owner[source] != owner[target]:
            sorter.add(owner[target], owner[source])
    try:
        sorter.prepare()
    except CycleError:
        return False
    return True


def best_partition(size, links, edges, price):
    """The best of all legal partitions of `range(size)`, or `None` if there is none."""

    @cache
    def legal(group):
        if not is_connected(group, links):
            return False
        rest = [(node,) for node in range(size) if node not in group]
        return is_acyclic([group, *rest], edges) and price(group) is not None

    @cache
    def first_groups(left):
        first, *others = left
        linked = [node for node in others if node in reachable[first]]
        subsets = (s for n in range(len(linked) + 1) for s in itertools.combinations(linked, n))
        return [(first, *subset) for subset in subsets if legal((first, *subset))]

    def partitions(left):
        if not left:
            yield []
            return
        for group in first_groups(left):
            for rest in partitions(tuple(node for node in left if node not in group)):
                yield [group, *rest]

    def rank(groups):
        return sum(map(price, groups)), len(groups), [(*group, size) for group in groups]

    reachable = {node: {node} for node in range(size)}
    for a, b in links:
        joined = reachable[a] | reachable[b]
        reachable.update(dict.fromkeys(joined, joined))
    ranked = sorted(partitions(tuple(range(size))), key=rank)
    return next((groups for groups in ranked if is_acyclic(groups, edges)), None)


def options_in(block, device):
    """The catalogue's options for each tuple of the block's ops, and none where it refuses."""
    catalogue = Catalogue(device, Sizes(block))

    @cache
    def options(members):
        try:
            return catalogue.options(members)
        except Refusal:
            return []

    return options


def best_plan(block, options, model):
    """Each group of the best plan, as its members, its cost and each member's tied versions.

    The block may hold compute ops, views, barriers and host transfers.
    """
    ops = [op for op in block.ops if isinstance(op, (tile.ComputeOp, tile.BarrierOp))]
    number = {op.result: n for n, op in enumerate(ops)}
    edges = [(number[v], n) for n, op in enumerate(ops) for v in _stored(op) if v in number]
    transfers, passed = {}, 0
    for op in block.ops:
        passed += isinstance(op, tile.ToScalarOp)
        transfers[op] = passed

    def can_share(a, b):
        fusible = all(isinstance(op, tile.ComputeOp) and tile.is_fusible(op) for op in (a, b))
        return fusible and transfers[a] == transfers[b]

    @cache
    def outcome(group):
        members = tuple(ops[n] for n in group)
        if isinstance(members[0], tile.BarrierOp):
            return 0, None
        return _best_versions(members, options, model)

    links = [(a, b) for a, b in edges if can_share(ops[a], ops[b])]
    groups = best_partition(len(ops), links, edges, lambda group: outcome(group)[0])
    return groups and [
        (tuple(ops[n] for n in group), *outcome(group)) for group in groups if outcome(group)[1]
    ]


def assignment_costs(members, options, model):
    """The cost of each legal way to give every member a version."""
    costs = {}
    base = _score_of_dataflow(members)
    for option in options(members):
        for choices in itertools.product(*option.choices):
            if any(choice.leads for choice in choices):
                versions = tuple(choice.candidate for choice in choices)
                if model == "time":
                    cost = option.cost + sum(choice.penalty for choice in choices)
                else:
                    cost = -(base + _score_of_versions(versions)) if len(members) > 1 else 0
                costs[versions] = min(cost, costs.get(versions, cost))
    return costs


def _best_versions(members, options, model):
    if not (costs := assignment_costs(members, options, model)):
        return None, None
    lowest = min(costs.values())
    best = [versions for versions, cost in costs.items() if cost == lowest]
    return lowest, tuple(
        tuple(c for c in tile.read_candidates(op) if any(versions[n] == c for versions in best))
        for n, op in enumerate(members)
    )


def _score_of_dataflow(members):
    score = 4 * (len(members) - 1)
    score += 4 * sum(a.result in _stored(b) for a, b in itertools.combinations(members, 2))
    touched = {value for op in members for value in (*op.operands, op.result)}
    outside = {value for op in members for value in _stored(op) if value.owner not in members}
    return score - max(0, len(touched) - 10) - max(0, len(outside) + len(members) - 12)


def _score_of_versions(versions):
    depths = {version.loop_depth for version in versions}
    score = 3 * (depths == {1}) - 2 * (len(depths) - 1)
    return score - sum(v.tail for v in versions) - 2 * sum(v.postupdate for v in versions)


def _stored(op):
    """The tensors that the op reads, through views."""
    found = set()
    for operand in filter(is_tensor, op.operands):
        found |= _stored(operand.owner) if isinstance(operand.owner, tile.ViewOp) else {operand}
    return found
