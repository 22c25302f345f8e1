"""PyTorch's symbolic numbers. An integer or a truth is on the host, and a float is a tensor."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import sympy
import torch
from xdsl.dialects import cf
from xdsl.ir import SSAValue

from fusec.dialects.tile import Size
from fusec.dtypes import F64, I64
from fusec.passes.importing import Builder, Unsupported
from fusec.passes.importing.host_scalars import Scalar
from fusec.scalar_ops import SCALAR_OPS
from fusec.torch.aten.tensors import Tensor, full

SYMBOLIC = (torch.SymInt, torch.SymBool, torch.SymFloat)

_RELATIONS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_ROUNDINGS = {
    **dict.fromkeys(("TruncToInt", "TruncToFloat"), "trunc"),
    **dict.fromkeys(("FloorToInt", "floor"), "floor"),
    **dict.fromkeys(("CeilToInt", "ceiling"), "ceil"),
    "RoundToInt": "roundeven",
}
_ON_FLOATS = {
    **{name: name.lower() for name in ("Add", "Mul", "Max", "Min", "Pow", "Abs")},
    **dict.fromkeys(("FloatTrueDiv", "IntTrueDiv"), "div"),
    **{f"OpaqueUnaryFn_{name}": name for name, op in SCALAR_OPS.items() if op.arity == 1},
    "FloatPow": "pow",
    **_ROUNDINGS,
}


class Symbols:
    """Computes each SymPy expression once, so that equal sizes are the same value."""

    def __init__(self, b: Builder, missing: Callable[[Any], Scalar | Tensor]) -> None:
        self._b, self._missing = b, missing
        self._known: dict[Any, Any] = {}

    def value(self, number: Any) -> Any:
        """A Python number stays as it is."""
        if not isinstance(number, SYMBOLIC):
            return number
        compute = self._float if isinstance(number, torch.SymFloat) else self._scalar
        return compute(number.node.expr)

    def sizes(self, sizes: Any) -> list[Size]:
        return [self.value(size) for size in sizes]

    def unknown_in(self, number: Any) -> set[Any]:
        """The symbols that must have values before the number can."""
        if not isinstance(number, SYMBOLIC) or number.node.expr in self._known:
            return set()
        return set(number.node.expr.free_symbols) - self._known.keys()

    def define(self, symbol: Any, value: Scalar) -> None:
        self._known[symbol] = value

    def bind(self, number: Any, value: Any) -> None:
        """Learns that a symbolic number has this value, and from that its symbol's if it can."""
        if not self.unknown_in(number):
            return
        e, host = number.node.expr, self._b.host
        self._known[e] = value
        if not isinstance(number, torch.SymInt):
            return
        if e.is_nonnegative:
            self.require(host.compare("ge", value, 0), "a size is negative")
        if len(unknown := e.free_symbols - self._known.keys()) == 1:
            offset, term = e.as_independent(*unknown, as_Add=True)
            factor, rest = term.as_independent(*unknown, as_Add=False)
            if rest in unknown and factor.is_positive:
                shifted = host.sub(value, self._scalar(offset))
                self._known[rest] = host.floordiv(shifted, self._scalar(factor))

    def require(self, condition: Scalar, message: str) -> None:
        if condition is not True:
            self._b.insert(cf.AssertOp(self._b.host.value(condition), message))
            self._b.host.assume(condition)

    def _scalar(self, e: Any) -> Any:
        if e not in self._known:
            self._known[e] = self._compute(e)
        return self._known[e]

    def _compute(self, e: Any) -> Scalar | Tensor:
        b, host, name = self._b, self._b.host, type(e).__name__
        if e.is_Integer or e in (sympy.true, sympy.false):
            return int(e) if e.is_Integer else bool(e)
        if e.is_Symbol:
            return self._missing(e)
        if name in _ROUNDINGS:
            return b.scalar(self._float(e).to(I64).value)
        if e.is_Relational and not all(side.is_integer for side in e.args):
            lhs, rhs = map(self._float, e.args)
            return b.scalar(lhs.test(_RELATIONS[e.rel_op], rhs).value)
        if name == "Piecewise":
            *cases, (last, _) = e.args
            result: Scalar = self._scalar(last)
            for value, condition in reversed(cases):
                result = host.select(self._scalar(condition), self._scalar(value), result)
            return result
        if e.is_Add or e.is_Mul:
            above, below = e.as_numer_denom()
            if below != 1:
                return host.floordiv(self._scalar(above), self._scalar(below))
        return self._arithmetic(e, name, [self._scalar(operand) for operand in e.args])

    def _arithmetic(self, e: Any, name: str, x: list[Scalar]) -> Scalar:
        host = self._b.host
        folds: dict[str, Callable[[Scalar, Scalar], Scalar]] = {
            "Add": host.add,
            "Mul": host.mul,
            "Max": host.max,
            "Min": host.min,
            "And": host.and_,
            "Or": host.or_,
            "FloorDiv": host.floordiv,
            "CleanDiv": host.floordiv,
            "BitwiseFn_bitwise_and": host.and_,
            "BitwiseFn_bitwise_or": host.or_,
            "BitwiseFn_bitwise_xor": host.xor,
        }
        if name in folds:
            return reduce(folds[name], x)
        if e.is_Relational:
            return host.compare(_RELATIONS[e.rel_op], *x)
        match name, x:
            case "Identity", [a]:
                return a
            case "Not", [a]:
                return host.xor(a, True)
            case "Abs", [a]:
                return host.max(a, host.sub(0, a))
            case "Where", [condition, a, b]:
                return host.select(condition, a, b)
            case "Mod" | "PythonMod", [a, b]:
                if host.at_least(a, 0) and host.at_least(b, 0):
                    return host.rem(a, b)
                return host.sub(a, host.mul(host.floordiv(a, b), b))
            case "Pow" | "PowByNatural", [a, int(exponent)] if exponent >= 0:
                return host.product([a] * exponent)
            case "Pow" | "PowByNatural", [a, SSAValue() as exponent]:
                return self._b.scalar(full(self._b, a, I64).apply("pow", exponent).value)
        raise Unsupported(f"the size {e} cannot be computed")

    def _float(self, e: Any) -> Tensor:
        b, name = self._b, type(e).__name__
        if e.is_Number:
            return full(b, float(e), F64)
        if e in self._known or e.is_Symbol or (e.is_integer and name not in _ROUNDINGS):
            return full(b, self._scalar(e), F64)
        first, *others = map(self._float, e.args)
        if name in ("ToFloat", "Identity"):
            return first
        if name not in _ON_FLOATS:
            raise Unsupported(f"the number {e} cannot be computed")
        step = _ON_FLOATS[name]
        return reduce(lambda x, y: x.apply(step, y), others, first) if others else first.apply(step)
