"""Who reads whose elements, looking through views."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from xdsl.ir import Operation, SSAValue

from fusec.dialects import tile
from fusec.dialects.types import is_tensor

_T = TypeVar("_T")


class Dataflow:
    """Answers are remembered, so make a new one after changing the IR."""

    def __init__(self) -> None:
        self._bases: dict[SSAValue, tuple[SSAValue, ...]] = {}
        self._readers: dict[SSAValue, tuple[Operation, ...]] = {}

    def bases(self, value: SSAValue) -> tuple[SSAValue, ...]:
        """The stored or computed tensors that `value` is, or is a view of."""

        def step(v: SSAValue) -> tuple[list[SSAValue], list[SSAValue]]:
            if isinstance(v.owner, tile.ViewOp):
                return [], [operand for operand in v.owner.operands if is_tensor(operand)]
            return [v], []

        return _closure(value, self._bases, step)

    def sources(self, op: Operation) -> tuple[SSAValue, ...]:
        """The stored or computed tensors that `op` reads, each once."""
        tensors = (operand for operand in op.operands if is_tensor(operand))
        return tuple(dict.fromkeys(base for tensor in tensors for base in self.bases(tensor)))

    def readers(self, value: SSAValue) -> tuple[Operation, ...]:
        """The ops other than views that read elements of `value`, each once."""

        def step(v: SSAValue) -> tuple[list[Operation], list[SSAValue]]:
            users = [use.operation for use in v.uses]
            return (
                [op for op in users if not isinstance(op, (tile.ViewOp, tile.DimOp))],
                [op.result for op in users if isinstance(op, tile.ViewOp)],
            )

        return _closure(value, self._readers, step)

    def dependents(self, values: Iterable[SSAValue], ops: Iterable[Operation]) -> set[SSAValue]:
        """The values, and what the ops, which come in order, compute from them."""
        found = set(values)
        for op in ops:
            if not found.isdisjoint(self.sources(op)):
                found.add(op.results[0])
        return found


def _closure(
    start: SSAValue,
    known: dict[SSAValue, tuple[_T, ...]],
    step: Callable[[SSAValue], tuple[Iterable[_T], list[SSAValue]]],
) -> tuple[_T, ...]:
    """What `step` finds at `start` and at every value that it leads on to."""
    pending = [] if start in known else [start]
    while pending:
        found, further = step(pending[-1])
        if missing := [value for value in further if value not in known]:
            pending += missing
        else:
            reached = [item for value in further for item in known[value]]
            known[pending.pop()] = tuple(dict.fromkeys([*found, *reached]))
    return known[start]
