"""Inserts `tile.copy` where a view cannot stay an index expression."""

from collections.abc import Sequence
from itertools import accumulate
from operator import mul

from xdsl.ir import Operation, OpResult, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from fusec.analysis.aliases import is_owned, storage_of
from fusec.analysis.dataflow import Dataflow
from fusec.dead_code import erase_dead
from fusec.dialects import tile
from fusec.dialects.types import is_tensor, shape_of
from fusec.passes.common.rewriting import program_blocks

MAX_DEPTH = 24
"""Views under one load. Its index is built by recursion, and grows with each."""
MAX_PATHS = 64
"""Loads that one read of a concat may turn into."""
MAX_NESTED_PATHS = 16
"""The same for concats of concats, which multiply them. Storing a part is soon cheaper."""


def needs_memory(op: Operation) -> bool:
    """Whether the op takes its tensors as buffers, rather than through a kernel's loads."""
    return not (isinstance(op, (tile.ViewOp, tile.DimOp)) or tile.is_compute(op))


def _weight(op: tile.ViewOp) -> int:
    """A view that divides an index into several copies it into each, and counts for more."""
    if isinstance(op, tile.ReshapeOp):
        before, after = ([n for n in shape_of(v) if n != 1] for v in (op.source, op.result))
        return 1 if before == after or _only_splits(before, after) else 4
    return 4 if isinstance(op, tile.ReindexOp) else 1


def _only_splits(before: Sequence[int | None], after: Sequence[int | None]) -> bool:
    """Whether each axis of a reshape's source becomes whole axes, so that no index is divided."""
    if None in (*before, *after):
        return False
    return set(accumulate(filter(None, before), mul)) <= set(accumulate(filter(None, after), mul))


def insert_copies(root: Operation) -> None:
    copier = _Copier()
    for block in program_blocks(root):
        for op in block.ops:
            if isinstance(op, tile.ViewOp):
                copier.limit(op)
            elif isinstance(op, tile.WriteOp):
                copier.prepare(op)
            elif needs_memory(op):
                op.operands = [copier.stored(operand) for operand in op.operands]
    copier.erase_unused()


class _Copier:
    def __init__(self) -> None:
        self._copies: dict[SSAValue, SSAValue] = {}
        self._cuts: dict[SSAValue, SSAValue] = {}
        self._depth: dict[SSAValue, int] = {}
        self._forks: dict[SSAValue, SSAValue] = {}
        """For a view of one tensor, the first value under it that is no such view."""
        self._paths: dict[SSAValue, int] = {}

    def stored(self, value: SSAValue) -> SSAValue:
        """`value` as a buffer. The copy goes under any reshape, which then costs nothing."""
        view = value.owner
        if not isinstance(view, tile.ViewOp) or isinstance(view, tile.ConstantOp):
            return value
        if not isinstance(view, tile.ReshapeOp):
            return self._copy(value)
        if (source := self.stored(view.source)) is view.source:
            return value
        if value not in self._copies:
            self._copies[value] = _after(view, view.clone({view.source: source}))
        return self._copies[value]

    def prepare(self, op: tile.WriteOp) -> None:
        """Gives a write a buffer for its destination, and other operands that are not part of it.

        The planner joins such a copy to the write again if the two cannot get in each other's way.
        """
        maker = storage_of(op.destination).owner
        is_splat = isinstance(maker, tile.ConstantOp) and maker.value.data.is_splat
        op.operands[0] = self._copy(op.destination) if is_splat else self.stored(op.destination)
        dataflow, destination = Dataflow(), storage_of(op.destination)
        for number, operand in enumerate(op.operands[1:], 1):
            is_view = isinstance(operand.owner, tile.ViewOp)
            if is_view and is_owned(destination) and destination in dataflow.bases(operand):
                op.operands[number] = self._copy(operand)

    def erase_unused(self) -> None:
        erase_dead(value.owner for value in self._copies if isinstance(value.owner, tile.ReshapeOp))

    def limit(self, op: tile.ViewOp) -> None:
        """Copies operands of `op` until it is within both limits."""
        if isinstance(op, tile.ConcatOp):
            self._shorten(op)
        for number, operand in enumerate(op.operands):
            if self._depth.get(operand, 0) >= MAX_DEPTH:
                op.operands[number] = self._cut(operand)
        tensors = [number for number, operand in enumerate(op.operands) if is_tensor(operand)]
        most = MAX_NESTED_PATHS if isinstance(op, tile.ConcatOp) else MAX_PATHS
        while True:
            forks = [self._forks.get(op.operands[n], op.operands[n]) for n in tensors]
            paths = [self._paths.get(fork, 1) for fork in forks]
            if sum(paths) <= most or max(paths) == 1:
                break
            widest = paths.index(max(paths))
            if forks.count(forks[widest]) > 1:
                self._cut_for_all(forks[widest])
            else:
                op.operands[tensors[widest]] = self._cut(op.operands[tensors[widest]])
        below = max((self._depth.get(v, 0) for v in op.operands), default=0)
        self._depth[op.result] = below + _weight(op)
        if len(forks) == 1:
            self._forks[op.result] = forks[0]
        else:
            self._paths[op.result] = max(sum(paths), 1)

    def _cut_for_all(self, fork: SSAValue) -> None:
        """One copy serves every view of a concat, such as the three that a reflecting pad joins."""
        cut, copy = self._cut(fork), self._copy(fork).owner
        fork.replace_uses_with_if(cut, lambda use: use.operation is not copy)
        self._paths[fork] = 1

    def _shorten(self, op: tile.ConcatOp) -> None:
        """Makes a tree of a concat that has too many operands."""
        while len(op.sources) > MAX_PATHS:
            sources, parts = list(op.sources), []
            for start in range(0, len(sources), MAX_NESTED_PATHS):
                part = tile.ConcatOp(sources[start : start + MAX_NESTED_PATHS], op.axis.value.data)
                part.location = op.location
                Rewriter.insert_op(part, InsertPoint.before(op))
                self.limit(part)
                parts.append(part.result)
            op.operands = parts

    def _cut(self, value: SSAValue) -> SSAValue:
        """A copy behind a barrier, so that the planner does not try to look through it again."""
        if value not in self._cuts:
            copy = self._copy(value)
            assert isinstance(copy, OpResult)
            self._cuts[value] = _after(copy.op, tile.BarrierOp(copy))
        return self._cuts[value]

    def _copy(self, value: SSAValue) -> SSAValue:
        if value not in self._copies:
            self._copies[value] = copy_of(value)
        return self._copies[value]


def copy_of(view: SSAValue) -> SSAValue:
    assert isinstance(view, OpResult)
    return _after(view.op, tile.ARITHMETIC["copy"](view))


def _after(view: Operation, op: Operation) -> SSAValue:
    """Right after the view, the op is in scope for all its readers and can join its producer."""
    op.location, op.results[0].name_hint = view.location, view.results[0].name_hint
    Rewriter.insert_op(op, InsertPoint.after(view))
    return op.results[0]
