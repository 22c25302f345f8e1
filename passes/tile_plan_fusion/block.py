"""One block of IR as a planning problem."""

from collections.abc import Sequence
from typing import Literal

from xdsl.ir import Operation

from fusec.analysis.dependences import Dependences
from fusec.costs.pricing import Pricer
from fusec.dialects import tile
from fusec.passes.common.annotations import segment_groups
from fusec.passes.common.pins import Members, check_pin, pinned_groups
from fusec.passes.tile_plan_fusion.atoms import atoms_around
from fusec.passes.tile_plan_fusion.chain import chain
from fusec.passes.tile_plan_fusion.graph import Contraction, Graph, Group, Prices
from fusec.passes.tile_plan_fusion.search import search

Strategy = Literal["search", "chain"]

_CANNOT_RUN = 1 << 80
"""The price of an op whose versions run only in company: more than any plan that can run."""


class BlockPlan:
    """The groups of one block, and the graph that they were found in.

    Its nodes are the compute ops, and the other ops on paths between them, in program order. No
    edge crosses a fence, so no group does.
    """

    def __init__(self, pricer: Pricer, strategy: Strategy) -> None:
        self.pricer, self.strategy = pricer, strategy
        self.dependences = dependences = Dependences(pricer.sizes.block)
        stretch = dependences.stretch
        self._compute = {op for op in stretch if tile.is_compute(op)}
        inputs: dict[Operation, list[Operation]] = {}
        for op, predecessors in dependences.predecessors.items():
            before = [p for p in predecessors if p in inputs and stretch[p] == stretch[op]]
            if before or op in self._compute:
                inputs[op] = before
        kept = set(self._compute)
        for op in reversed(inputs):
            kept.update(inputs[op] if op in kept else ())
        self.ops = [op for op in inputs if op in kept]
        self.nodes = {op: node for node, op in enumerate(self.ops)}
        self.graph = Graph(
            [[self.nodes[p] for p in inputs[op]] for op in self.ops],
            [op in self._compute and tile.is_free(op) for op in self.ops],
        )
        self._costs: dict[Group, int | None] = {}
        self.partition = sorted(self._plan_around(pinned_groups(pricer.sizes.block)))
        """The groups of nodes, by first node."""

    def _plan_around(self, pins: Sequence[Members]) -> list[Group]:
        """A pin is one node that fuses with nothing, so that no group makes a cycle with it."""
        if not pins:
            return self._plan(self.graph, self, self.ops)
        for members in pins:
            check_pin(members, self.dependences, self.pricer)
        inner = Contraction(atoms_around(pins, self.graph, self.nodes), self)
        firsts = [self.ops[atom[0]] for atom in inner.atoms]
        return list(map(inner.expand, self._plan(self.graph.contract(inner.atoms), inner, firsts)))

    def _plan(self, graph: Graph, prices: Prices, ops: Sequence[Operation]) -> list[Group]:
        plan = chain(graph, prices, lambda a, b: not self.chain_rule(ops[a], ops[b]))
        return search(graph, prices, plan) if self.strategy == "search" else plan

    @property
    def groups(self) -> list[tuple[Operation, ...]]:
        """The groups of compute ops, and then those that the block's segments already make."""
        groups = [tuple(self.ops[node] for node in group) for group in self.partition]
        planned = [members for members in groups if members[0] in self._compute]
        return [*planned, *segment_groups(self.pricer.sizes.block)]

    def chain_rule(self, producer: Operation, consumer: Operation) -> str | None:
        """Why a chain that ends in `producer` cannot go on to `consumer`, if it cannot."""
        if len(self.graph.inputs[self.nodes[consumer]]) > 1:
            return "the producer does not dominate the consumer, which reads another result too"
        value, bases = producer.results[0], self.pricer.dataflow.bases
        if len({operand for operand in consumer.operands if value in bases(operand)}) > 1:
            return "more than one value passes between them, so a chain ends here"
        theirs, ours = (self.pricer.sizes.count(op.results[0]) for op in (producer, consumer))
        if ours != theirs and (ours == 0 or theirs % ours != 0):
            return "the consumer's launch size does not divide the producer's, so a chain ends here"
        return None

    def cost(self, group: Group) -> int | None:
        if group not in self._costs:
            members = [self.ops[node] for node in group]
            cost = self.pricer.cost(members) if members[0] in self._compute else 0
            self._costs[group] = _CANNOT_RUN if cost is None and len(group) == 1 else cost
        return self._costs[group]

    def floor(self, group: Group) -> int:
        members = [self.ops[node] for node in group]
        return self.pricer.floor(members) if members[0] in self._compute else 0

    def kind(self, group: Group) -> int:
        members = [self.ops[node] for node in group]
        return self.pricer.kind(members) if self.graph.fusible[group[0]] else -1

    def effort(self) -> int:
        return self.pricer.effort
