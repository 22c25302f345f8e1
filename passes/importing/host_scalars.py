"""Arithmetic on host scalars, folded wherever the symbolic shapes decide it."""

import operator
from collections.abc import Callable, Iterable

from xdsl.dialects import arith
from xdsl.dialects.builtin import IntegerAttr, i1
from xdsl.ir import Block, Operation, SSAValue

from fusec.analysis.expr import Division, Expr, Var
from fusec.analysis.shapes import Shapes
from fusec.dialects.tile import Size
from fusec.dialects.types import INDEX

Scalar = int | SSAValue
"""A number or an `index` value; a `bool` or an `i1` value."""

_MODEST = 2**24
"""A larger factor is more likely a hash's than a size's, and is meant to overflow."""


class Host:
    """Builds `arith` ops on `index` and `i1`."""

    def __init__(self, emit: Callable[[Operation], SSAValue]) -> None:
        self.shapes = Shapes()
        self._emit = emit
        self._raised: dict[Var, Expr] = {}
        """A parameter with a known least value, as that value plus something nonnegative."""
        self._from_sizes: set[Var] = set()

    def value(self, a: Scalar) -> SSAValue:
        if not isinstance(a, int):
            return a
        return self._emit(arith.ConstantOp(IntegerAttr(int(a), i1 if type(a) is bool else INDEX)))

    def number(self, a: Size) -> int | None:
        return self.shapes.index(a).value

    def equal(self, a: Size, b: Size) -> bool:
        """Whether `a == b` is proven."""
        return self.shapes.index(a) == self.shapes.index(b)

    def at_least(self, a: Size, b: Size, margin: int = 0) -> bool:
        """Whether `a >= b + margin` is proven."""
        return self._is_nonnegative(self.shapes.index(a) - self.shapes.index(b) - margin)

    def assume(self, condition: Scalar) -> None:
        """Lets later proofs use a condition that the program has asserted."""
        op = None if isinstance(condition, int) else condition.owner
        if not (isinstance(op, arith.CmpiOp) and _tests(op, "sge")):
            return
        if (bound := self.number(op.rhs)) is not None:
            self._raise(op.lhs, bound)

    def is_size(self, a: Scalar) -> bool:
        """Whether `a` is computed from the sizes of tensors and modest numbers alone."""
        e = self.shapes.index(a)
        return all(abs(k) <= _MODEST for _, k in e.terms) and all(
            variable.nonnegative or variable in self._from_sizes for variable in e.variables
        )

    def add(self, a: Size, b: Size) -> Size:
        return b if a == 0 else a if b == 0 else self._binary(arith.AddiOp, operator.add, a, b)

    def sub(self, a: Size, b: Size) -> Size:
        if self.equal(a, b):
            return 0
        return a if b == 0 else self._binary(arith.SubiOp, operator.sub, a, b)

    def mul(self, a: Size, b: Size) -> Size:
        if a == 0 or b == 0:
            return 0
        return b if a == 1 else a if b == 1 else self._binary(arith.MuliOp, operator.mul, a, b)

    def product(self, factors: Iterable[Size]) -> Size:
        result: Size = 1
        for factor in factors:
            result = self.mul(result, factor)
        return result

    def floordiv(self, a: Size, b: Size) -> Size:
        """`b` must be positive."""
        return a if b == 1 else self._binary(arith.FloorDivSIOp, operator.floordiv, a, b)

    def div(self, a: Size, b: Size) -> Size:
        """Rounds toward zero. `b` must be positive."""
        if self.at_least(a, 0):
            return self.floordiv(a, b)
        return self._binary(arith.DivSIOp, lambda x, y: -(-x // y), a, b)

    def rem(self, a: Size, b: Size) -> Size:
        """Has the sign of `a`. `b` must be positive."""
        result = self._binary(arith.RemSIOp, lambda x, y: x % y if x >= 0 else -(-x % y), a, b)
        return self._nonnegative_if(self.at_least(a, 0), result)

    def max(self, a: Size, b: Size) -> Size:
        if self.at_least(a, b):
            return a
        result = b if self.at_least(b, a) else self._binary(arith.MaxSIOp, max, a, b)
        return self._nonnegative_if(self.at_least(a, 0) or self.at_least(b, 0), result)

    def min(self, a: Size, b: Size) -> Size:
        if self.at_least(b, a):
            return a
        result = b if self.at_least(a, b) else self._binary(arith.MinSIOp, min, a, b)
        return self._nonnegative_if(self.at_least(a, 0) and self.at_least(b, 0), result)

    def compare(self, predicate: str, a: Size, b: Size) -> Scalar:
        """By one of `tile.compare`'s predicates."""
        if predicate in ("eq", "ne"):
            if self.equal(a, b) or self.at_least(a, b, 1) or self.at_least(b, a, 1):
                return self.equal(a, b) == (predicate == "eq")
        else:
            high, low = (a, b) if predicate in ("gt", "ge") else (b, a)
            margin = int(predicate in ("gt", "lt"))
            if self.at_least(high, low, margin):
                return True
            if self.at_least(low, high, 1 - margin):
                return False
            predicate = "s" + predicate
        return self._build(arith.CmpiOp(self.value(a), self.value(b), predicate))

    def select(self, condition: Scalar, a: Scalar, b: Scalar) -> Scalar:
        if isinstance(condition, int):
            return a if condition else b
        return a if a == b else self._build(arith.SelectOp(condition, self.value(a), self.value(b)))

    def and_(self, a: Scalar, b: Scalar) -> Scalar:
        if a is False or b is False or self._contradict(a, b):
            return False
        if a is True or b is True:
            return b if a is True else a
        return self._binary(arith.AndIOp, operator.and_, a, b)

    def or_(self, a: Scalar, b: Scalar) -> Scalar:
        if a is True or b is True:
            return True
        return b if a == 0 else a if b == 0 else self._binary(arith.OrIOp, operator.or_, a, b)

    def xor(self, a: Scalar, b: Scalar) -> Scalar:
        return b if a == 0 else a if b == 0 else self._binary(arith.XOrIOp, operator.xor, a, b)

    def _binary(
        self,
        op: Callable[[SSAValue, SSAValue], Operation],
        fold: Callable[[int, int], int],
        a: Scalar,
        b: Scalar,
    ) -> Scalar:
        if isinstance(a, int) and isinstance(b, int):
            return fold(a, b)
        return self._build(op(self.value(a), self.value(b)))

    def _build(self, op: Operation) -> SSAValue:
        result = self._emit(op)
        if all(map(self.is_size, op.operands)):
            self._from_sizes |= self.shapes.index(result).variables
        return result

    def _raise(self, a: Size, bound: int) -> None:
        e = self.shapes.index(a)
        offset = dict(e.terms).get((), 0)
        atom, bound = (e - offset).atom, bound - offset
        if isinstance(atom, Division) and not atom.is_remainder and (by := atom.divisor.value):
            atom, bound = atom.dividend.atom, bound * by
        if isinstance(atom, Var) and not self._is_nonnegative(atom.expr - bound):
            self._raised[atom] = Var(atom.name).expr + bound

    def _is_nonnegative(self, e: Expr) -> bool:
        return e.substitute(self._raised).is_nonnegative

    def _nonnegative_if(self, proven: bool, a: Size) -> Size:
        if proven:
            self._raise(a, 0)
        return a

    def _contradict(self, a: Scalar, b: Scalar) -> bool:
        """Whether these are `min(n, 1) != 1` and `n % d != 0`, for a size `n`.

        Exporters write a floor division as a truncating one, corrected where both hold.
        """
        sign, remainder = self._unequal_to(a, 1), self._unequal_to(b, 0)
        return (
            isinstance(sign, arith.MinSIOp)
            and isinstance(remainder, arith.RemSIOp)
            and self.number(sign.rhs) == 1
            and self.equal(sign.lhs, remainder.lhs)
            and self.at_least(sign.lhs, 0)
        )

    def _unequal_to(self, test: Scalar, number: int) -> Operation | Block | None:
        if isinstance(test, int) or not isinstance(op := test.owner, arith.CmpiOp):
            return None
        return op.lhs.owner if _tests(op, "ne") and self.number(op.rhs) == number else None


def _tests(op: arith.CmpiOp, predicate: str) -> bool:
    return arith.CMPI_COMPARISON_OPERATIONS[op.predicate.value.data] == predicate
