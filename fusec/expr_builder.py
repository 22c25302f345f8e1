"""The one way from a symbolic expression to `arith` ops."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from xdsl.dialects import arith
from xdsl.dialects.builtin import IntegerAttr
from xdsl.ir import Attribute, Operation, SSAValue

from fusec.analysis.expr import Atom, Division, Expr, Var, as_expr
from fusec.analysis.memo import remembered
from fusec.dialects.types import INDEX


@remembered
def _integer(value: int, type_: Any) -> Attribute:
    return IntegerAttr((value + 2**63) % 2**64 - 2**63, type_)


class ExprBuilder(ABC):
    """A subclass says where the ops go, and which values the variables are."""

    index_type: Attribute = INDEX
    guards_division = True
    """A dynamic divisor may be 0 where its loop is empty, and the division may be hoisted."""

    @abstractmethod
    def _build(
        self, key: Hashable, operands: Sequence[SSAValue], make: Callable[[], Operation]
    ) -> SSAValue:
        """The result of `make()`, or of an earlier op with the same key and operands."""

    @abstractmethod
    def _variable(self, variable: Var) -> SSAValue: ...

    def _loop_depth(self, value: SSAValue) -> int:
        return 0

    def index(self, e: Expr | int) -> SSAValue:
        e = as_expr(e)
        terms = [(self._product(atoms, abs(k)), k > 0) for atoms, k in reversed(e.terms) if atoms]
        # The terms that change least often come first, so that their sum leaves the inner loops.
        terms.sort(key=lambda term: self._loop_depth(term[0]))
        constant = e.terms[0][1] if e.terms and not e.terms[0][0] else 0
        starts_positive = bool(terms) and terms[0][1]
        result = terms.pop(0)[0] if starts_positive else self._number(constant)
        if starts_positive and constant:
            terms.append((self._number(abs(constant)), constant > 0))
        for value, is_positive in terms:
            result = self._arith(arith.AddiOp if is_positive else arith.SubiOp, result, value)
        return result

    def _number(self, value: int) -> SSAValue:
        def make() -> Operation:
            properties = {"value": _integer(value, self.index_type)}
            return arith.ConstantOp.create(result_types=[self.index_type], properties=properties)

        return self._build(value, (), make)

    def _arith(self, op: Any, a: SSAValue, b: SSAValue) -> SSAValue:
        # `create` takes a third of the time of xDSL's constructors.
        return self._build(op, (a, b), lambda: op.create(operands=(a, b), result_types=[a.type]))

    def _product(self, atoms: Sequence[Atom], k: int) -> SSAValue:
        result, *factors = map(self._atom, atoms)
        if k != 1:
            factors.append(self._number(k))
        for factor in factors:
            result = self._arith(arith.MuliOp, result, factor)
        return result

    def _atom(self, atom: Atom) -> SSAValue:
        if isinstance(atom, Var):
            return self._variable(atom)
        assert isinstance(atom, Division)
        a, d = self.index(atom.dividend), self.index(atom.divisor)
        if atom.divisor.value is None and self.guards_division:
            d = self._arith(arith.MaxSIOp, d, self._number(1))
        if atom.dividend.is_nonnegative:
            return self._arith(arith.RemUIOp if atom.is_remainder else arith.DivUIOp, a, d)
        quotient = self._arith(arith.FloorDivSIOp, a, d)
        if atom.is_remainder:
            return self._arith(arith.SubiOp, a, self._arith(arith.MuliOp, quotient, d))
        return quotient
