"""The parts of a group that share no value.

A kernel runs them one after another, so it needs the registers of its largest part and not of all.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field

from xdsl.ir import Operation
from xdsl.utils.disjoint_set import DisjointSet

from fusec.templates.formula import Load, Node, Result, reachable
from fusec.templates.group import Group, Store


@dataclass
class Strand:
    anchors: list[Operation] = field(default_factory=list)
    stores: list[Store] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)


def strands_of(group: Group) -> list[Strand]:
    if group.across or group.kind not in ("pointwise", "reduction") or len(group.stores) == 1:
        return [Strand(group.anchors, group.stores, group.nodes)]
    sources = dict.fromkeys(load.source for load in group.loads)
    parts = DisjointSet[Hashable]([*group.nodes, *group.anchors, *sources])
    for node in group.nodes:
        # What is the same everywhere, such as a constant, costs nothing to share.
        links: list[Hashable] = [x for x in node.operands if x.variables or x.anchors]
        links += [node.source] if isinstance(node, Load) and node.variables else []
        links += [node.op] if isinstance(node, Result) else []
        for link in links:
            parts.union(node, link)
    strands: dict[Hashable, Strand] = {}
    for op in group.anchors:
        parts.union(op, group.operands[op][0])
    for op in group.anchors:
        strands.setdefault(parts.find(op), Strand()).anchors.append(op)
    for store in group.stores:
        strands.setdefault(parts.find(store.node), Strand()).stores.append(store)
    for strand in strands.values():
        combined = [group.operands[op][0] for op in strand.anchors]
        strand.nodes = reachable([*combined, *(store.node for store in strand.stores)])
    return list(strands.values())
