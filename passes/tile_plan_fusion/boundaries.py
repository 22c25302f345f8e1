"""Why producers and consumers were left apart."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter

from xdsl.ir import Operation

from fusec.analysis.dataflow import Dataflow
from fusec.costs.models import weigh
from fusec.diagnostics import position_of
from fusec.dialects import tile
from fusec.passes.tile_plan_fusion.block import BlockPlan
from fusec.passes.tile_plan_fusion.graph import Group, union
from fusec.templates.nest import Refusal


@dataclass(frozen=True)
class Boundary:
    """A producer and a consumer of its result that run in different kernels."""

    producer: Operation
    consumer: Operation
    reason: str
    """It completes "not fused: ..."."""


def boundaries(block: BlockPlan) -> Iterator[Boundary]:
    """The boundaries whose consumers are in the block."""
    owner = {node: group for group in block.partition for node in group}
    inputs = {
        group: sorted({owner[i] for node in group for i in block.graph.inputs[node]} - {group})
        for group in block.partition
    }
    rank = {group: n for n, group in enumerate(TopologicalSorter(inputs).static_order())}

    def detour(early: Group, late: Group) -> Group | None:
        """A third group on a path between the two."""
        pending, seen = [group for group in inputs[late] if group != early], set[Group]()
        while pending:
            if rank[group := pending.pop()] > rank[early] and group not in seen:
                if early in inputs[group]:
                    return group
                seen.add(group)
                pending += inputs[group]
        return None

    @cache
    def between_groups(early: Group, late: Group) -> str:
        if (third := detour(early, late)) is not None:
            return f"their kernel would both feed and wait for {_name(block.ops[third[0]])}"
        return _priced_reason(block, early, late)

    for consumer in filter(tile.is_compute, block.ops):
        for producer, barrier in _producers(consumer, block.pricer.dataflow).items():
            late = owner[block.nodes[consumer]]
            if producer in block.nodes and owner[block.nodes[producer]] is late:
                continue
            reason = _forced_reason(block, producer, consumer, barrier)
            reason = reason or between_groups(owner[block.nodes[producer]], late)
            yield Boundary(producer, consumer, reason)


def _producers(consumer: Operation, dataflow: Dataflow) -> dict[Operation, Operation | None]:
    """The compute ops that it reads, each with the barrier in between if there is one."""
    found: dict[Operation, Operation | None] = {}
    readers, seen = [consumer], set[Operation]()
    for reader in readers:
        for source in dataflow.sources(reader):
            if isinstance(op := source.owner, tile.BarrierOp) and op not in seen:
                readers.append(op)
                seen.add(op)
            elif isinstance(op, Operation) and tile.is_compute(op):
                found[op] = None if reader is consumer else reader
    return found


def _forced_reason(
    block: BlockPlan, producer: Operation, consumer: Operation, barrier: Operation | None
) -> str | None:
    if barrier is not None:
        return f"{_name(barrier)} lies between them"
    if producer.parent is not consumer.parent:
        return "they are in different blocks"
    for role, op in (("producer", producer), ("consumer", consumer)):
        if not tile.is_fusible(op):
            return f"the {role} is marked fusible = false"
        if (pin := tile.pin_of(op)) is not None:
            return f"the {role} is pinned to '{pin}'"
    if (fence := block.dependences.fence_among([producer, consumer])) is not None:
        return f"no kernel can move across {_name(fence)}"
    return block.chain_rule(producer, consumer) if block.strategy == "chain" else None


def _priced_reason(block: BlockPlan, early: Group, late: Group) -> str:
    pricer = block.pricer
    try:
        joined = pricer.best([block.ops[node] for node in union([early, late])]).cost
    except Refusal as refusal:
        return str(refusal)
    if block.strategy == "chain":
        return "a chain goes on to one consumer only"
    costs = [pricer.cost([block.ops[node] for node in group]) for group in (early, late)]
    apart = sum(cost or 0 for cost in costs)
    if None in costs or joined <= apart:
        return "the search ran out of steps"
    return f"one kernel would be worse than two: {weigh(pricer.model, joined, apart)}"


def _name(op: Operation) -> str:
    name = getattr(op, "op_name", None)  # An unregistered op keeps its own name there.
    position = position_of(op)
    return (name.data if name else op.name) + (f" at {position}" if position else "")
