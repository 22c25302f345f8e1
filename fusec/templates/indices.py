"""Builds `arith` ops for symbolic indices, each once, in the outermost scope that it can be in."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from xdsl.dialects import arith
from xdsl.dialects.builtin import i32
from xdsl.ir import Block, Operation, SSAValue

from fusec.analysis.expr import Expr, Var, as_expr
from fusec.dialects.types import INDEX
from fusec.expr_builder import ExprBuilder

_LIMIT_32 = 2**31 - 2**20
"""With room for a loop's last step past its end."""


class TooWide(Exception):
    """An index is not proven to fit in 32 bits."""


def fits_32_bits(e: Expr) -> bool:
    bounds = [None if bound is None else bound.value for bound in (e.lower, e.upper)]
    return all(bound is not None and abs(bound) < _LIMIT_32 for bound in bounds)


def named(value: SSAValue, name: str | None) -> SSAValue:
    value.name_hint = value.name_hint or name
    return value


@dataclass
class _Scope:
    block: Block
    is_guard: bool = False
    built: dict[Hashable, SSAValue] = field(default_factory=dict)


class Indices(ExprBuilder):
    def __init__(self, block: Block, *, narrow: bool = False) -> None:
        self.narrow = narrow
        self.index_type = i32 if narrow else INDEX
        self._scopes = [_Scope(block)]
        self._depth: dict[SSAValue, int] = {}
        self._variables: dict[Var, SSAValue] = {}

    def _build(
        self,
        key: Hashable,
        operands: Sequence[SSAValue],
        make: Callable[[], Operation],
        floor: int = 0,
    ) -> SSAValue:
        key = (key, *operands)
        for scope in self._scopes:
            if key in scope.built:
                return scope.built[key]
        depth = max([floor, *(self._depth.get(operand, 0) for operand in operands)])
        self._scopes[depth].block.add_op(op := make())
        self._scopes[depth].built[key], self._depth[op.results[0]] = op.results[0], depth
        return op.results[0]

    @contextmanager
    def inside(self, block: Block, *, is_guard: bool = False) -> Iterator[None]:
        self._scopes.append(_Scope(block, is_guard))
        self.place(*block.args)
        yield
        self._scopes.pop()

    @contextmanager
    def apart(self) -> Iterator[None]:
        """A stretch of the innermost block that no load leaves, and nothing later reuses."""
        self._scopes.append(_Scope(self._scopes[-1].block, is_guard=True))
        yield
        self._scopes.pop()

    def place(self, *values: SSAValue) -> None:
        """Says that values made elsewhere exist from the innermost scope on."""
        self._depth.update(dict.fromkeys(values, len(self._scopes) - 1))

    @contextmanager
    def confining(self, values: Sequence[SSAValue]) -> Iterator[None]:
        """Meanwhile, what is computed from the values stays in the innermost scope."""
        variables = (value for value in values if not isinstance(value.owner, arith.ConstantOp))
        before = {value: self._depth.get(value, 0) for value in variables}
        self.place(*before)
        yield
        self._depth.update(before)

    def bind(self, name: str, extent: Expr | int | None, value: SSAValue) -> Expr:
        """A variable for an index value, which is in `[0, extent)`."""
        variable = Var(
            f"{name}.{len(self._variables)}", None if extent is None else as_expr(extent)
        )
        self.define(variable, named(value, name))
        return as_expr(0) if extent == 1 else variable.expr

    def define(self, variable: Var, value: SSAValue) -> None:
        self._variables[variable] = value

    def defines(self, e: Expr) -> bool:
        return all(variable in self._variables for variable in e.variables)

    def named_index(self, name: str, e: Expr) -> Expr:
        """`e`, under a name in the source if it takes computing."""
        if e.value is None:
            named(self.index(e), name)
        return e

    def minimum(self, a: Expr | int, b: Expr | int) -> Expr:
        """The lesser of two values that are not negative wherever it is used."""
        a, b = as_expr(a), as_expr(b)
        for low, high in ((a, b), (b, a)):
            if (high - low).is_nonnegative:
                return low
        bound = None if b.upper is None else b.upper + 1
        return self.bind("end", bound, self._arith(arith.MinSIOp, self.index(a), self.index(b)))

    def maximum(self, a: Expr, b: Expr) -> Expr:
        """The greater of two values that are not negative."""
        for low, high in ((a, b), (b, a)):
            if (high - low).is_nonnegative:
                return high
        bound = None if a.upper is None or b.upper is None else a.upper + b.upper + 1
        return self.bind("start", bound, self._arith(arith.MaxSIOp, self.index(a), self.index(b)))

    def clamp(self, e: Expr, most: Expr) -> Expr:
        """The nearest value to `e` from 0 to `most`."""
        capped = self._arith(arith.MinSIOp, self.index(e), self.index(most))
        return self.bind("edge", most + 1, self._arith(arith.MaxSIOp, capped, self._number(0)))

    def clamped(self, e: Expr, low: int, high: int) -> SSAValue:
        capped = self._arith(arith.MinSIOp, self.index(e), self._number(high))
        return self._arith(arith.MaxSIOp, capped, self._number(low))

    def index(self, e: Expr | int) -> SSAValue:
        e = as_expr(e)
        if self.narrow and not fits_32_bits(e):
            raise TooWide
        return super().index(e)

    def _variable(self, variable: Var) -> SSAValue:
        return self._variables[variable]

    def _loop_depth(self, value: SSAValue) -> int:
        return self._depth.get(value, 0)

    def holds(self, conditions: Sequence[Expr]) -> SSAValue | None:
        """Whether each expression is at least 0, or `None` if there are none."""
        result = None
        for e in conditions:
            above = Expr({atoms: k for atoms, k in e.terms if k > 0})
            test = self._less_equal(self.index(above - e), self.index(above))
            result = test if result is None else self._arith(arith.AndIOp, result, test)
        return result

    def _less_equal(self, a: SSAValue, b: SSAValue) -> SSAValue:
        return self._build("sle", (a, b), lambda: arith.CmpiOp(a, b, "sle"))
