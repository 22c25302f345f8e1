"""Describes a function of segments: its graph, its versions and its boundaries.

The reasons are asked of the catalogue afresh, so they hold for the segments as they are, whether
the planner made them, siblings were merged, or an author wrote them.
"""

from collections.abc import Hashable
from functools import cache
from math import inf

from xdsl.dialects import func
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Block, Operation, OpResult, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter
from xdsl.traits import IsTerminator

from fusec.analysis.dataflow import Dataflow
from fusec.analysis.sizes import blocks_with_sizes
from fusec.costs.models import cost_model_of, weigh
from fusec.costs.pricing import Pricer
from fusec.costs.versions import Best
from fusec.dialects import tile
from fusec.dialects.types import is_tensor
from fusec.passes.device_buffer_reuse.measure import measure
from fusec.passes.tile_segment.grouping import Grouping
from fusec.passes.tile_segment.plan import Members
from fusec.reports.graph import Nodes, has_one_value, label_of
from fusec.reports.model import Boundary, Function, Kernel, Versions
from fusec.reports.trail import Trail, segments_of
from fusec.templates.catalogue import describe
from fusec.templates.devices import device_of
from fusec.templates.nest import Refusal


def describe_plan(op: func.FuncOp, trail: Trail) -> Function:
    """Takes the function's segments apart, so give it a clone."""
    module = op.parent_op()
    assert isinstance(module, ModuleOp)
    stored = [_stored(segment) for segment in segments_of(op)]
    groups = [_inline(segment) for segment in segments_of(op)]
    function = Function(op.sym_name.data, unfused=measure(op))
    numbers = _draw(op, function)

    spec, model = device_of(module), cost_model_of(module, None)
    judges = {s.block: _Judge(Pricer(spec, s, model), trail) for s in blocks_with_sizes(op)}
    judge_of = {members: judges[_block_of(members)] for members in groups}
    group_of = {member: members for members in groups for member in members}
    for number, members in enumerate(groups):
        function.kernels.append(judge_of[members].kernel(members, [numbers[m] for m in members]))
        function.kernels[-1].results = [function.nodes[numbers[m]].name for m in stored[number]]
        judge_of[members].grouping.join(members)
        for member in members:
            function.nodes[numbers[member]].kernel = number

    @cache
    def why(early: Members, late: Members) -> str:
        if judge_of[early] is not judge_of[late]:
            return "they are in different blocks"
        return judge_of[late].why_apart(early, late)

    for consumer, late in group_of.items():
        for producer, is_cut in _producers(consumer, judge_of[late].pricer.dataflow).items():
            if (early := group_of.get(producer, late)) is not late:
                reason = "a tile.barrier lies between them" if is_cut else why(early, late)
                function.boundaries.append(Boundary(numbers[producer], numbers[consumer], reason))
    return function


def _block_of(members: Members) -> Block:
    assert members[0].parent is not None
    return members[0].parent


def _stored(segment: tile.SegmentOp) -> list[Operation]:
    end = segment.body.block.last_op
    assert end is not None
    return [value.op for value in end.operands if isinstance(value, OpResult)]


def _inline(segment: tile.SegmentOp) -> Members:
    body = segment.body.block
    members, end = tuple(filter(tile.is_compute, body.ops)), body.last_op
    assert end is not None
    Rewriter.inline_block(body, InsertPoint.before(segment), segment.inputs)
    Rewriter.replace_op(segment, [], list(end.operands))
    Rewriter.erase_op(end)
    return members


def _draw(op: func.FuncOp, function: Function) -> dict[Operation, int]:
    """Adds a node for each op that touches elements, and for each tensor that a loop carries."""
    nodes = Nodes(function.nodes)
    numbers: dict[Operation, int] = {}
    makers: dict[SSAValue, int] = {x: nodes.add("argument", x, op) for x in op.args if is_tensor(x)}

    for inner in op.body.walk():
        arguments = [x for region in inner.regions for block in region.blocks for x in block.args]
        made = [*inner.results, *arguments]
        if isinstance(inner, func.ReturnOp):
            for number, value in enumerate(inner.operands):
                nodes.connect(result := nodes.add("result", value, inner), [value], makers)
                function.nodes[result].name = f"#{number}"
        elif inner.has_trait(IsTerminator, value_if_unregistered=False):
            if (parent := inner.parent_op()) in numbers:
                nodes.connect(numbers[parent], inner.operands, makers)
        elif not isinstance(inner, (tile.ViewOp, tile.DimOp)) and (
            inner.regions or any(map(is_tensor, (*inner.operands, *made)))
        ):
            numbers[inner] = number = nodes.add_op(inner, makers)
            makers.update(dict.fromkeys(made, number))
            for value in () if has_one_value(inner) else filter(is_tensor, made):
                makers[value] = nodes.add(f"from {label_of(inner)}", value, inner)
                function.nodes[-1].reads.append(number)
    return numbers


def _producers(consumer: Operation, dataflow: Dataflow) -> dict[Operation, bool]:
    """The ops whose results it reads, and whether through a barrier."""
    found: dict[Operation, bool] = {}
    readers = [consumer]
    for reader in readers:
        for op in (source.owner for source in dataflow.sources(reader)):
            if isinstance(op, Operation) and op not in found:
                found[op] = reader is not consumer
                readers += [op] if isinstance(op, tile.BarrierOp) else []
    return found


class _Judge:
    """Prices one block's kernels against what they might have been."""

    def __init__(self, pricer: Pricer, trail: Trail) -> None:
        self.pricer, self.grouping, self._trail = pricer, Grouping(pricer), trail
        self._solved: dict[Hashable, Best | str] = {}

    def kernel(self, members: Members, nodes: list[int]) -> Kernel:
        taken, spell = self.pricer.best(members), self.pricer.model.spell
        possible = self._solve(members)
        costs = taken.costs if isinstance(possible, str) else possible.costs

        def why(cost: float) -> str:
            if cost == inf:
                return "no loop nest for this kernel can host it"
            figures = weigh(self.pricer.model, int(cost), taken.cost)
            if cost == taken.cost:
                return f"{figures}, which goes to the version listed first"
            return figures if cost > taken.cost else f"the op's candidates rule it out: {figures}"

        alike: dict[tuple[str, tuple[tuple[str, str], ...]], list[int]] = {}
        for node, chosen, own in zip(nodes, taken.selected, costs, strict=True):
            others = [v for v in own if v.unnumbered() != chosen.unnumbered()]
            rejected = tuple(
                (describe(v), why(own[v])) for v in sorted(others, key=own.__getitem__)
            )
            alike.setdefault((describe(chosen), rejected), []).append(node)
        nest, versions = taken.option.version, [Versions(ops, *key) for key, ops in alike.items()]
        return Kernel(nodes, nest.name, describe(nest), taken.cost, spell(taken.cost), versions)

    def why_apart(self, early: Members, late: Members) -> str:
        members = self.grouping.sort([*early, *late])
        try:
            self.grouping.check_place(members)
        except Refusal as refusal:
            return str(refusal)
        if isinstance(joined := self._solve(members), str):
            return joined
        apart = self.pricer.best(early).cost + self.pricer.best(late).cost
        figures = weigh(self.pricer.model, joined.cost, apart)
        if joined.cost > apart:
            return f"one kernel would be worse than two: {figures}"
        return f"the plan leaves them apart, though one kernel would be no worse: {figures}"

    def _versions(self, op: Operation) -> tuple[tile.Candidate, ...]:
        """What the op had to choose from. In IR that came planned, the catalogue tells."""
        own = tile.read_candidates(op)
        listed = self._trail.candidates(op) or own
        offered = self.pricer.catalogue.candidates(op)
        if listed is own and set(own) <= set(offered):
            return offered
        return tuple(dict.fromkeys(v for v in (*listed, *own) if v != tile.NEUTRAL))

    def _solve(self, members: Members) -> Best | str:
        """The ops as one kernel with all their versions, or why they cannot be one."""
        pricer, versions = self.pricer, [self._versions(op) for op in members]
        if (key := (pricer.kind(members), *versions)) not in self._solved:
            try:
                self._solved[key] = pricer.best_among(members, versions)
            except Refusal as refusal:
                self._solved[key] = str(refusal)
        return self._solved[key]
