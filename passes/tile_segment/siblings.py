"""Merges independent groups, where one launch is cheaper than two.

Each group gets a level above those of its producers. Groups that can share a level are then
independent, and merging them closes no cycle, so no path is ever searched for. Levels also keep
a merge local: the casts of every layer's weights are independent, but are not wanted at one time.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from math import inf
from typing import NamedTuple

from xdsl.ir import Operation

from fusec.costs.versions import Best
from fusec.dialects import tile
from fusec.passes.tile_segment.grouping import Grouping
from fusec.passes.tile_segment.plan import Members
from fusec.passes.tile_segment.versions import Replanner
from fusec.templates.catalogue import MAX_MEMBERS
from fusec.templates.nest import Refusal

_TRIES = 4
"""Partners priced for each group, which keeps the whole linear."""
_WIDE = 16
"""This many like groups merge by halves. One at a time, pricing them takes quadratic time."""
_MOST_INPUTS = 12
"""A group with more, such as a wide concat, is slow to compile and gains little by a partner."""
_PATIENCE = 2
"""Levels that a group may wait for a partner while it keeps other groups' results alive."""
_WORTHWHILE = 1 / 16
"""The least share of its cost that a merge must save if it makes more temporaries live at once."""


@dataclass(eq=False)
class _Node:
    members: Members
    stretch: int
    producers: list["_Node"]
    consumers: list["_Node"] = field(default_factory=list)
    level: int = 0
    deadline: float = inf
    """The last level that it can run at."""
    is_linked: bool = False
    """Whether it reads or writes a temporary."""
    best: Best | None = None
    is_merged: bool = False


class _Offer(NamedTuple):
    """What merging with a partner saves, and the group that it makes."""

    saving: int
    partner: _Node
    members: Members
    best: Best


def merge_siblings(grouping: Grouping) -> list[Members]:
    nodes = _graph(grouping)
    _assign_levels(nodes)
    merger = _Merger(grouping)
    willing = [node for node in nodes if _is_willing(node.members, grouping)]
    for fan in _fans([node for node in willing if not _has_matmul(node.members)]):
        merger.fold(fan)
    for node in sorted(filter(_is_alive, willing), key=lambda node: (node.stretch, node.level)):
        merger.add(node)
    for node in nodes:
        if node.is_merged and node.members and node.best:
            merger.replanner.record(node.members, node.best)
    return [node.members for node in nodes if node.members]


def _is_willing(members: Members, grouping: Grouping) -> bool:
    sources = {value for op in members for value in grouping.pricer.dataflow.sources(op)}
    inputs = [value for value in sources if value.owner not in members]
    return all(map(tile.is_free, members)) and len(inputs) <= _MOST_INPUTS


def _has_matmul(members: Members) -> bool:
    return any(isinstance(op, tile.MatmulOp) for op in members)


def _fans(nodes: list[_Node]) -> Iterator[list[_Node]]:
    """Many groups of the same ops on one level, as many at a time as a kernel holds."""
    alike = defaultdict[Hashable, list[_Node]](list)
    for node in nodes:
        ops = tuple((op.name, *op.result_types) for op in node.members)
        alike[node.stretch, node.level, ops].append(node)
    for fan in alike.values():
        if len(fan) >= _WIDE:
            most = MAX_MEMBERS // len(fan[0].members)
            yield from (fan[start : start + most] for start in range(0, len(fan), most))


def _graph(grouping: Grouping) -> list[_Node]:
    """The groups, producers first, with the edges inside each stretch, through barriers too."""
    stretch, nodes = grouping.dependences.stretch, list[_Node]()
    behind: dict[Operation, list[_Node]] = {}
    for members in grouping.nodes():
        here = stretch[members[0]]
        before = (p for op in members for p in grouping.dependences.predecessors[op])
        found = (node for p in before if stretch[p] == here for node in behind.get(p, ()))
        producers = list(dict.fromkeys(found))
        if tile.is_compute(members[0]):
            nodes.append(_Node(members, here, producers))
            for producer in producers:
                producer.consumers.append(nodes[-1])
            producers = nodes[-1:]
        behind.update(dict.fromkeys(members, producers))
    return nodes


def _assign_levels(nodes: list[_Node]) -> None:
    """As early as can be, except that what serves only one later group runs just before it."""
    self_contained = set[_Node]()
    for node in nodes:
        node.level = max((producer.level + 1 for producer in node.producers), default=0)
        if all(p in self_contained and len(p.consumers) == 1 for p in node.producers):
            self_contained.add(node)
    for node in reversed(nodes):
        node.is_linked = bool(node.producers or node.consumers)
        if node.consumers:
            node.deadline = latest = min(consumer.level for consumer in node.consumers) - 1
            node.level = latest if node in self_contained else node.level
        if node.producers:
            node.deadline = min(node.deadline, node.level + _PATIENCE)


class _Merger:
    """Takes groups level by level. Each absorbs the waiting ones that it gains by."""

    def __init__(self, grouping: Grouping) -> None:
        self._grouping, self.replanner = grouping, Replanner(grouping.pricer)
        self._waiting = defaultdict[Hashable, deque[_Node]](lambda: deque(maxlen=_TRIES))

    def fold(self, fan: list[_Node]) -> _Node | None:
        """Merges each half, and then the halves. Gives the whole, if all of that pays."""
        if len(fan) == 1:
            return fan[0]
        first, second = self.fold(fan[: len(fan) // 2]), self.fold(fan[len(fan) // 2 :])
        if first and second and (offer := self._offer(second, first)):
            _accept(second, offer)
            return second
        return None

    def add(self, node: _Node) -> None:
        keys = [(node.stretch, key) for key in dict.fromkeys(self._likenesses(node.members))]
        while offers := self._offers(node, keys):
            _accept(node, max(offers, key=lambda offer: offer.saving))
        for key in dict.fromkeys((node.stretch, key) for key in self._likenesses(node.members)):
            self._waiting[key] = deque(filter(_is_alive, self._waiting[key]), _TRIES)
            self._waiting[key].append(node)

    def _likenesses(self, members: Members) -> Iterator[Hashable]:
        """What a good partner has in common with them, best first: an input, a domain, nothing."""
        pricer = self._grouping.pricer
        inputs = [
            v for op in members for v in pricer.dataflow.sources(op) if v.owner not in members
        ]
        if _has_matmul(members):
            # Matmuls gain only by an operand in common, and only from each other.
            yield from ((tile.MatmulOp, value) for value in inputs)
            return
        yield from inputs
        walks = next((op for op in members if isinstance(op, tile.AxesOp)), None)
        if walks is not None:
            yield pricer.sizes.shape(walks.source), walks.walked_axes()
        yield pricer.sizes.count(walks.source if walks else members[-1].results[0])
        yield None

    def _offers(self, node: _Node, keys: list[tuple[int, Hashable]]) -> list[_Offer]:
        room = MAX_MEMBERS - len(node.members)
        partners = dict.fromkeys(
            other
            for key in keys
            for other in reversed(self._waiting.get(key, deque()))
            if 0 < len(other.members) <= room and other.deadline >= node.level
        )
        return [offer for other in islice(partners, _TRIES) if (offer := self._offer(node, other))]

    def _offer(self, node: _Node, other: _Node) -> _Offer | None:
        members = self._grouping.sort((*node.members, *other.members))
        try:
            costs = self._cost(node), self._cost(other)
            best = self.replanner.best(members)
        except Refusal:
            return None
        least = _WORTHWHILE * abs(min(costs)) if node.is_linked and other.is_linked else 0
        saving = sum(costs) - best.cost
        return _Offer(saving, other, members, best) if saving > least else None

    def _cost(self, node: _Node) -> int:
        if node.best is None:
            self.replanner.release(node.members)
            node.best = self.replanner.best(node.members)
        return node.best.cost


def _accept(node: _Node, offer: _Offer) -> None:
    _, other, node.members, node.best = offer
    node.deadline, node.is_merged = min(node.deadline, other.deadline), True
    node.is_linked |= other.is_linked
    other.members = ()


def _is_alive(node: _Node) -> bool:
    return bool(node.members)
