"""The parts of a group that share no value.

A kernel runs them one after another, so it needs the registers of its largest part and not of all.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field

from xdsl.utils.disjoint_set import DisjointSet

from fusec.templates.formula import Load, Node, Result, Stage, reachable
from fusec.templates.group import Group
from fusec.templates.layouts.base import Store


@dataclass
class Subgraph:
    stages: list[Stage] = field(default_factory=list)
    stores: list[Store] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)


def subgraphs_of(group: Group) -> list[Subgraph]:
    if group.walking("r") or group.kind not in ("pointwise", "reduction") or len(group.stores) == 1:
        return [Subgraph(group.stages, group.stores, group.nodes)]
    if any(map(group.old_reads, group.writes)):
        return [Subgraph(group.stages, group.stores, group.nodes)]
    sources = dict.fromkeys(load.source for load in group.loads)
    parts = DisjointSet[Hashable]([*group.nodes, *group.stages, *sources])
    for node in group.nodes:
        # What is the same everywhere, such as a constant, costs nothing to share.
        links: list[Hashable] = [x for x in node.operands if x.variables or x.stages]
        links += [node.source] if isinstance(node, Load) and node.variables else []
        links += [node.stage] if isinstance(node, Result) else []
        for link in links:
            parts.union(node, link)
    subgraphs: dict[Hashable, Subgraph] = {}
    for stage in group.stages:
        parts.union(stage, stage.operands[0])
    for stage in group.stages:
        subgraphs.setdefault(parts.find(stage), Subgraph()).stages.append(stage)
    for store in group.stores:
        subgraphs.setdefault(parts.find(store.node), Subgraph()).stores.append(store)
    for subgraph in subgraphs.values():
        combined = [stage.operands[0] for stage in subgraph.stages]
        subgraph.nodes = reachable([*combined, *(store.node for store in subgraph.stores)])
    return list(subgraphs.values())
