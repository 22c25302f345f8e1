"""Numbers the ops of a block, and of its loops and branches, in an order that every run follows."""

import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple

from xdsl.dialects import scf
from xdsl.dialects.builtin import IndexType
from xdsl.ir import Block, Operation, SSAValue

from fusec.dialects.types import constant_of
from fusec.integers import ceildiv
from fusec.passes.device_buffer_reuse.interface import Role
from fusec.passes.device_buffer_reuse.roles import role_of
from fusec.stats import TYPICAL_SIZE

LOOPS = frozenset({"scf.for", "scf.while", "affine.for"})
BRANCHES = frozenset({"scf.if", "scf.index_switch", "affine.if"})


class Span(NamedTuple):
    """The instants from `start` up to, but not including, `end`."""

    start: int
    end: int


class Timeline:
    """One block with the loops and branches in it.

    Any other region may run in parallel, later or elsewhere, and has a timeline of its own.
    """

    def __init__(self, root: Block) -> None:
        self.root = root
        self.spans: dict[Operation | Block, Span] = {}
        self.roles: dict[Operation, Role] = {}
        """Every op, in program order."""
        self._number(root, 0)

    def _number(self, block: Block, start: int) -> int:
        now = start + 1
        for op in block.ops:
            self.roles[op] = role_of(op)
            end = now + 1
            for inner in inner_blocks(op):
                end = self._number(inner, end)
            self.spans[op] = Span(now, end)
            now = end
        self.spans[block] = Span(start, now)
        return now + 1

    def enclosing(self, op: Operation) -> Iterator[tuple[Block, Operation]]:
        """Each block around `op` below the root, innermost first, with the op that holds it."""
        while (block := op.parent) is not self.root:
            holder = op.parent_op()
            assert block is not None and holder is not None
            yield block, holder
            op = holder


def inner_blocks(op: Operation) -> list[Block]:
    """The blocks of `op` that are on the same timeline as it is."""
    if not op.regions or not (op.name in LOOPS or op.name in BRANCHES):
        return []
    blocks = [list(region.blocks) for region in op.regions]
    return [] if any(len(some) > 1 for some in blocks) else [b for some in blocks for b in some]


def timelines(op: Operation) -> Iterator[Timeline]:
    """Every timeline under `op`, outermost first. Each may be rewritten before the next is read."""
    pending = [op]
    while pending:
        for region in pending.pop().regions:
            for block in region.blocks:
                timeline = Timeline(block)
                pending += [
                    o for o in reversed(timeline.roles) if o.regions and not inner_blocks(o)
                ]
                yield timeline


def trip_count(op: Operation) -> int | None:
    if isinstance(op, scf.ForOp):
        first, end, step = map(constant_of, (op.lb, op.ub, op.step))
        if first is not None and end is not None and step:
            return max(ceildiv(end - first, step), 0)
    return None


ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "arith.addi": operator.add,
    "arith.subi": operator.sub,
    "arith.muli": operator.mul,
    "arith.maxsi": max,
    "arith.minsi": min,
}
DIVISIONS: dict[str, Callable[[int, int], int]] = {
    **dict.fromkeys(("arith.divsi", "arith.divui", "arith.floordivsi"), operator.floordiv),
    **dict.fromkeys(("arith.ceildivsi", "arith.ceildivui"), ceildiv),
    **dict.fromkeys(("arith.remsi", "arith.remui"), operator.mod),
}


class Estimates:
    """What `index` values come to when every one that is not computed here is `TYPICAL_SIZE`."""

    def __init__(self, timeline: Timeline) -> None:
        self._values: dict[SSAValue, int] = {}
        for op in timeline.roles:
            fold = ARITHMETIC.get(op.name) or DIVISIONS.get(op.name)
            if fold and isinstance(op.results[0].type, IndexType):
                a, b = map(self.of, op.operands)
                if (b or op.name in ARITHMETIC) and abs(result := fold(a, b)) < 2**63:
                    self._values[op.results[0]] = result

    def of(self, x: int | SSAValue) -> int:
        if isinstance(x, int):
            return x
        constant = constant_of(x)
        return self._values.get(x, TYPICAL_SIZE) if constant is None else constant
