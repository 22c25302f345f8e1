"""The units that the search starts from: a pin is never split, so it is one node."""

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush

from xdsl.ir import Operation

from fusec.dialects import tile
from fusec.passes.common.pins import Members, cannot_run
from fusec.passes.tile_plan_fusion.graph import Graph, Group


def atoms_around(
    pins: Sequence[Members], graph: Graph, nodes: Mapping[Operation, int]
) -> list[Group]:
    """Each pin's nodes, and each other node alone: producers first, and else in program order."""
    pinned = {tuple(nodes[op] for op in members): members for members in pins}
    owner: dict[int, Group] = {node: (node,) for node in range(len(graph))}
    owner |= {node: atom for atom in pinned for node in atom}
    sorter = TopologicalSorter[Group]()
    for node, atom in owner.items():
        sorter.add(atom, *(owner[i] for i in graph.inputs[node] if owner[i] != atom))
    try:
        sorter.prepare()
    except CycleError as cycle:
        first, second, *_ = (pinned[atom] for atom in sorted(pinned.keys() & cycle.args[1]))
        reason = f"it would both feed and wait for the pin '{tile.pin_of(second[0])}'"
        raise cannot_run(first, reason, second[0]) from None
    atoms: list[Group] = []
    ready: list[Group] = []
    while sorter.is_active():
        for atom in sorter.get_ready():
            heappush(ready, atom)
        atoms.append(heappop(ready))
        sorter.done(atoms[-1])
    return atoms
