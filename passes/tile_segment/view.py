"""A function's segments and the edges between them, for inspecting and editing from Python."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Block, Operation, OpResult, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from fusec.analysis.sizes import Sizes
from fusec.costs.models import CostModel, cost_model_of
from fusec.costs.pricing import Pricer
from fusec.costs.versions import Best
from fusec.diagnostics import error_at
from fusec.dialects import tile
from fusec.errors import Error
from fusec.passes.tile_segment.grouping import Grouping
from fusec.passes.tile_segment.outline import outline
from fusec.passes.tile_segment.plan import Members
from fusec.passes.tile_segment.versions import Replanner
from fusec.templates.devices import device_of
from fusec.templates.nest import Refusal

_ALIASES = (tile.ReshapeOp, tile.BarrierOp)
"""Ops between segments whose result is their source's buffer."""


@dataclass(frozen=True)
class Edge:
    """One result of a segment, read as one operand of another."""

    producer: tile.SegmentOp
    consumer: tile.SegmentOp
    value: OpResult
    operand: int


class Segmentation:
    """It keeps no graph: every answer is read from the IR, so none can go stale.

    An edit that would make a cycle, or a kernel that no template can run, raises `fusec.Error` and
    leaves the IR as it was. One that succeeds replaces the segments it is given, plans their
    versions afresh and orders their block again.
    """

    def __init__(self, function: Operation, cost_model: str | CostModel | None = None) -> None:
        module = function.get_toplevel_object()
        if not isinstance(module, ModuleOp):
            raise Error("the function must be in a module")
        self.function = function
        self._device, self._model = device_of(module), cost_model_of(module, cost_model)

    @property
    def segments(self) -> list[tile.SegmentOp]:
        """In program order, those inside loops and branches too."""
        return [op for op in self.function.walk() if isinstance(op, tile.SegmentOp)]

    @property
    def edges(self) -> list[Edge]:
        return [edge for segment in self.segments for edge in self.producer_edges(segment)]

    def members(self, segment: tile.SegmentOp) -> Members:
        """The segment's compute ops."""
        return tuple(filter(tile.is_compute, segment.body.ops))

    def producer_edges(self, segment: tile.SegmentOp) -> list[Edge]:
        """The edges into the segment, by operand."""
        edges = []
        for number, value in enumerate(segment.inputs):
            while isinstance(value.owner, _ALIASES):
                value = value.owner.source
            if isinstance(value, OpResult) and isinstance(value.op, tile.SegmentOp):
                edges.append(Edge(value.op, segment, value, number))
        return edges

    def consumer_edges(self, segment: tile.SegmentOp) -> list[Edge]:
        """The edges out of the segment, by result."""
        edges = []
        for result in segment.results:
            pending = list(result.uses)
            while pending:
                if isinstance(user := (use := pending.pop()).operation, _ALIASES):
                    pending += user.result.uses
                elif isinstance(user, tile.SegmentOp):
                    edges.append(Edge(segment, user, result, use.index))
        return edges

    def why_not_merge(self, a: tile.SegmentOp, b: tile.SegmentOp) -> str | None:
        """The reason that `merge` would refuse, if it would. It changes and clones no IR."""
        try:
            with self._regrouping([a, b], [(*self.members(a), *self.members(b))]):
                return None
        except Refusal as refusal:
            return str(refusal)

    def merge(self, a: tile.SegmentOp, b: tile.SegmentOp) -> tile.SegmentOp:
        (merged,) = self._edit("merge", [a, b], [(*self.members(a), *self.members(b))])
        return merged

    def split(
        self, segment: tile.SegmentOp, ops: Collection[Operation]
    ) -> tuple[tile.SegmentOp, tile.SegmentOp]:
        """The segment of `ops`, which are some of its members, and the segment of the others."""
        members = self.members(segment)
        if not ops or not set(ops) < set(members):
            raise error_at(segment, "cannot split: give some of the segment's members, but not all")
        parts = [[op for op in members if (op in ops) == side] for side in (True, False)]
        first, second = self._edit("split", [segment], parts)
        return first, second

    def inline(self, segment: tile.SegmentOp) -> Members:
        """Puts the segment's ops in its place, each to be a kernel alone, and gives its members."""
        members = self.members(segment)
        self._edit("inline", [segment], [[op] for op in members], outlines=False)
        return members

    def _edit(
        self,
        verb: str,
        segments: Sequence[tile.SegmentOp],
        parts: Sequence[Sequence[Operation]],
        outlines: bool = True,
    ) -> list[tile.SegmentOp]:
        try:
            with self._regrouping(segments, parts) as trial:
                trial.undo.pop_all()
        except Refusal as refusal:
            raise error_at(segments[0], f"cannot {verb}: {refusal}") from None
        for segment in segments:
            segment.erase()
        for members, best in trial.groups.items():
            trial.replanner.record(members, best)
        made = outline(list(trial.groups) if outlines else [], trial.sizes)
        return [made[members] for members in trial.groups if members in made]

    @contextmanager
    def _regrouping(
        self, segments: Sequence[tile.SegmentOp], parts: Sequence[Sequence[Operation]]
    ) -> Iterator["_Trial"]:
        """Opens the segments and checks that `parts` can each be a kernel, or raises `Refusal`."""
        block = segments[0].parent
        if block is None or not all(map(self.function.is_ancestor, segments)):
            raise Refusal("a segment is not in the function")
        if len(set(segments)) < len(segments):
            raise Refusal("they are one segment")
        if any(segment.parent is not block for segment in segments):
            raise Refusal("they are in different blocks")
        before = [self.members(segment) for segment in segments]
        with ExitStack() as undo:
            for segment in segments:
                _open(segment, undo)
            pricer = Pricer(self._device, Sizes.of(block), self._model)
            grouping, replanner = Grouping(pricer), Replanner(pricer)
            for members in filter(None, before):
                replanner.release(members)
            groups = {}
            for members in map(grouping.sort, filter(None, parts)):
                grouping.check_place(members)
                groups[members] = replanner.best(members)
                grouping.join(members)
            yield _Trial(groups, replanner, pricer.sizes, undo)


@dataclass(frozen=True)
class _Trial:
    groups: dict[Members, Best]
    replanner: Replanner
    sizes: Sizes
    undo: ExitStack
    """What closes the segments again."""


def _open(segment: tile.SegmentOp, undo: ExitStack) -> None:
    """Moves the segment's ops into its place, and tells `undo` how to reverse each step."""
    body, place = segment.body.block, InsertPoint.after(segment)
    *ops, end = body.ops

    def assign(user: Operation, number: int, value: SSAValue) -> None:
        undo.callback(user.operands.__setitem__, number, user.operands[number])
        user.operands[number] = value

    yielded = list(end.operands)
    for old, new in zip((*body.args, *segment.results), (*segment.inputs, *yielded), strict=True):
        for use in list(old.uses):
            assign(use.operation, use.index, new)
    for user in (segment, end):
        undo.callback(setattr, user, "operands", tuple(user.operands))
        user.operands = ()
    undo.callback(_move, ops, place.block, InsertPoint.before(end))
    _move(ops, body, place)
    undo.callback(Rewriter.insert_op, segment, place)
    place.block.detach_op(segment)


def _move(ops: Sequence[Operation], source: Block, place: InsertPoint) -> None:
    for op in ops:
        source.detach_op(op)
    Rewriter.insert_op(ops, place)
