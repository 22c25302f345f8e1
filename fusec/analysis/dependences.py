"""The order that a block's ops must keep, which decides what may share a kernel."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from xdsl.dialects import cf
from xdsl.dialects.builtin import i1
from xdsl.ir import Block, Operation
from xdsl.traits import is_side_effect_free

from fusec.analysis.aliases import Aliases, overwrites
from fusec.dialects import device, tile
from fusec.dialects.types import INDEX

_HOST_TRANSFERS = (tile.ToScalarOp, device.ToDeviceOp)
"""Pure ops that count as fences when grouping. The other transfers have effects."""


def is_host_arithmetic(op: Operation) -> bool:
    return (
        op.name.startswith("arith.")
        and len(op.results) == 1
        and all(value.type in (INDEX, i1) for value in (*op.results, *op.operands))
    )


def has_effects(op: Operation) -> bool:
    """Whether the op may do more than give results. xDSL leaves some of `arith` unmarked."""
    if isinstance(op, tile.TensorOp) or tile.is_compute(op) or op.name.startswith("arith."):
        return False
    return not is_side_effect_free(op)


def is_fence(op: Operation) -> bool:
    """Whether kernels must keep their side of the op: it has effects, or regions, or is a call.

    A barrier is no fence: it parts only what depends on it from what feeds it. Nor is an assert:
    no kernel goes out of bounds, so one may run before it.
    """
    if isinstance(op, (tile.SegmentOp, cf.AssertOp)):
        return False
    return bool(op.regions) or has_effects(op)


class Dependences:
    """The graph of one block's ops, with views looked through. Make a new one after changing it.

    Ops can run as one kernel only if they lie in one stretch, and no path leaves them and returns.
    """

    def __init__(self, block: Block) -> None:
        self.position: dict[Operation, int] = {}
        """Every op but the views, numbered in program order."""
        self.stretch: dict[Operation, int] = {}
        """For each of those, how many fences come before it."""
        self.fences: list[Operation] = []
        """`fences[n]` ends stretch `n`."""
        self.predecessors: dict[Operation, tuple[Operation, ...]] = {}
        """The ops whose results it uses, in its regions too: tensors, sizes or anything else.

        An op that overwrites a tensor also comes after that tensor's readers.
        """
        self.successors: dict[Operation, list[Operation]] = {}
        behind: dict[Operation | Block, tuple[Operation, ...]] = {}
        aliases, readers = Aliases(), defaultdict[Operation, list[Operation]](list)
        for writer, value in overwrites(block, aliases.can_overwrite):
            readers[writer] += aliases.readers_beside(writer, value)
        for op in block.ops:
            users = [op] if isinstance(op, tile.SegmentOp) else op.walk()
            owners = (operand.owner for user in users for operand in user.operands)
            awaited = (
                p for owner in (*owners, *readers.get(op, ())) for p in behind.get(owner, ())
            )
            before = tuple(dict.fromkeys(awaited))
            if isinstance(op, tile.ViewOp):
                behind[op] = before
                continue
            behind[op] = (op,)
            self.position[op], self.stretch[op] = len(self.position), len(self.fences)
            self.predecessors[op], self.successors[op] = before, []
            for predecessor in before:
                self.successors[predecessor].append(op)
            if is_fence(op) or isinstance(op, _HOST_TRANSFERS):
                self.fences.append(op)

    def fence_among(self, members: Iterable[Operation]) -> Operation | None:
        """The first fence that has some of the members on each side."""
        stretches = {self.stretch[op] for op in members}
        return self.fences[min(stretches)] if len(stretches) > 1 else None

    def detour(self, members: Sequence[Operation]) -> Operation | None:
        """An op outside the members that depends on one of them and that another depends on."""
        inside, last = set(members), max(self.position[op] for op in members)
        seen, pending = set(members), list(members)
        while pending:
            op = pending.pop()
            for successor in self.successors[op]:
                if successor in inside and op not in inside:
                    return op
                if successor not in seen and self.position[successor] < last:
                    seen.add(successor)
                    pending.append(successor)
        return None
