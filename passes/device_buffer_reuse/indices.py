"""Writes `index` arithmetic, folding constants and never computing one value twice."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import TypeVar

from xdsl.dialects import arith
from xdsl.dialects.builtin import IntegerAttr
from xdsl.ir import Operation, SSAValue

from fusec.dialects.types import INDEX
from fusec.integers import round_up

Index = int | SSAValue
_Op = TypeVar("_Op", bound=Operation)


class IndexBuilder:
    """Inserts before one op, and gives what it inserts that op's location."""

    def __init__(self, before: Operation) -> None:
        self.anchor = before
        self._known: dict[object, SSAValue] = {}

    def insert(self, op: _Op) -> _Op:
        assert self.anchor.parent is not None
        op.location = self.anchor.location
        self.anchor.parent.insert_op_before(op, self.anchor)
        return op

    def value(self, x: Index) -> SSAValue:
        if not isinstance(x, int):
            return x
        if x not in self._known:
            value = {"value": IntegerAttr(x, INDEX)}
            constant = arith.ConstantOp.create(result_types=[INDEX], properties=value)
            self._known[x] = self.insert(constant).results[0]
            self._known[x].name_hint = f"c{x}"
        return self._known[x]

    def add(self, a: Index, b: Index) -> Index:
        if isinstance(a, int) and isinstance(b, int):
            return a + b
        return b if a == 0 else a if b == 0 else self._apply(arith.AddiOp, a, b)

    def product(self, factors: Iterable[Index]) -> Index:
        return self._reduce(arith.MuliOp, int.__mul__, factors, neutral=1)

    def maximum(self, terms: Iterable[Index]) -> Index:
        """The largest of some values that are not negative."""
        return self._reduce(arith.MaxSIOp, max, dict.fromkeys(terms), neutral=0)

    def at_least_zero(self, x: Index) -> Index:
        return max(x, 0) if isinstance(x, int) else self._apply(arith.MaxSIOp, x, 0)

    def round_up(self, x: Index, multiple: int) -> Index:
        if isinstance(x, int):
            return round_up(x, multiple)
        return self.product([self._apply(arith.CeilDivSIOp, x, multiple), multiple])

    def _reduce(
        self,
        kind: Callable[[SSAValue, SSAValue], Operation],
        fold: Callable[[int, int], int],
        terms: Iterable[Index],
        neutral: int,
    ) -> Index:
        terms = list(terms)
        constant = reduce(fold, (x for x in terms if isinstance(x, int)), neutral)
        rest: list[Index] = [x for x in terms if not isinstance(x, int)]
        if not rest:
            return constant
        if constant != neutral:
            rest.append(constant)
        return reduce(lambda a, b: self._apply(kind, a, b), rest)

    def _apply(
        self, kind: Callable[[SSAValue, SSAValue], Operation], a: Index, b: Index
    ) -> SSAValue:
        if (kind, a, b) not in self._known:
            self._known[kind, a, b] = self.insert(kind(self.value(a), self.value(b))).results[0]
        return self._known[kind, a, b]
