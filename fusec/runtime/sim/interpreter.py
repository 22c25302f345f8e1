"""Runs a kernel's Python for all threads of a wave at once, as a GPU runs a warp.

Where threads disagree at a branch, both arms run, each under a mask of the threads that take it.
A mask is `True` for all threads, `False` for none, or an array.
"""

import ast
import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np

from fusec.primitives.sim.memory import Pointer
from fusec.primitives.sim.values import (
    PRIMITIVES,
    Boolean,
    Fault,
    describe,
    integer,
    is_boolean,
    is_integer,
)
from fusec.primitives.sim.wave import Wave
from fusec.runtime.sim.source import KernelSource
from fusec.runtime.source import ARITHMETIC

OPERATORS: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
    # The simulator's numbers are integers and booleans, which these two would not give.
    **{kind: does for kind, does in ARITHMETIC.items() if kind not in (ast.Div, ast.Pow)},
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


@dataclass
class _Loop:
    continued: Boolean = False


class Interpreter:
    def __init__(self, source: KernelSource, wave: Wave, arguments: dict[str, Any]) -> None:
        self._source, self._wave = source, wave
        self._primitives = PRIMITIVES | {name: getattr(wave, name) for name in Wave.PRIMITIVES}
        self._variables: dict[str, tuple[Any, Boolean]] = {
            name: (value, True) for name, value in arguments.items()
        }
        """Each one's value, and the threads that have assigned it."""
        self._returned: Boolean = False
        self._loops: list[_Loop] = []

    def run(self) -> None:
        # Inactive threads compute too, on whatever they hold.
        with np.errstate(all="ignore"):
            self._block(self._source.body, True)

    def _block(self, statements: list[ast.stmt], active: Boolean) -> Boolean:
        """Runs the statements, and gives the threads that reach their end."""
        for statement in statements:
            if active is False:
                break
            self._wave.active = active
            try:
                active = self._statement(statement, active)
            except Fault as fault:
                thread = None if fault.thread is None else self._wave.name_thread(fault.thread)
                raise self._source.error(str(fault), statement, thread) from None
        return active

    def _statement(self, node: ast.stmt, active: Boolean) -> Boolean:
        match node:
            case ast.Assign(targets=targets, value=value):
                result = self._value(value)
                for target in targets:
                    self._assign(target, result)
            case ast.Expr(value=value):
                self._value(value)
            case ast.AugAssign(target=target, op=op, value=value):
                self._assign(target, self._operate(op, self._value(target), self._value(value)))
            case ast.If(test=test, body=body, orelse=orelse):
                taken, rest = _split(active, self._truth(test))
                first, second = self._block(body, taken), self._block(orelse, rest)
                return active if first is taken and second is rest else _union(first, second)
            case ast.While(test=test, body=body, orelse=[]):
                return self._loop(body, active, lambda alive: _narrow(alive, self._truth(test)))
            case ast.For(iter=ast.Call(func=ast.Name(id="range"), args=bounds), orelse=[]):
                return self._loop(node.body, active, self._counter(node.target, bounds))
            case ast.Return(value=None):
                self._returned = _union(self._returned, active)
                return False
            case ast.Continue():
                self._loops[-1].continued = _union(self._loops[-1].continued, active)
                return False
            case ast.Break():
                return False
            case ast.Pass():
                pass
            case _:
                raise Fault("a kernel cannot have this statement")
        return active

    def _loop(
        self, body: list[ast.stmt], active: Boolean, enter: Callable[[Boolean], Boolean]
    ) -> Boolean:
        """`enter` starts a trip, and says which of the threads given to it make that trip."""
        self._loops.append(loop := _Loop())
        alive = active
        while alive is not False:
            self._wave.active, loop.continued = alive, False
            alive = _union(self._block(body, enter(alive)), loop.continued)
        self._loops.pop()
        return _narrow(active, _invert(self._returned))

    def _counter(self, target: ast.expr, nodes: list[ast.expr]) -> Callable[[Boolean], Boolean]:
        bounds = [integer(self._value(node)) for node in nodes]
        position, stop, step = [0, *bounds, 1] if len(bounds) == 1 else [*bounds, 1][:3]
        self._wave.forbid(step == 0, "the step of a range is 0")

        def enter(alive: Boolean) -> Boolean:
            nonlocal position
            ahead = ((position < stop) & (step > 0)) | ((position > stop) & (step < 0))
            self._wave.active = inside = _narrow(alive, ahead)
            if inside is not False:
                self._assign(target, position)
                position = position + step
            return inside

        return enter

    def _assign(self, target: ast.expr, value: Any) -> None:
        match target:
            case ast.Name(id=name):
                if isinstance(value, Pointer) and value.name == "shared memory":
                    value = replace(value, name=name)
                assigned = self._wave.active
                if name in self._variables:
                    old, before = self._variables[name]
                    _check_alike(value, old, f"{name} changes")
                    if assigned is not True and assigned is not before:
                        value, assigned = _merge(assigned, value, old), _union(assigned, before)
                self._variables[name] = (value, assigned)
            case ast.Tuple(elts=targets) if isinstance(value, tuple) and len(value) == len(targets):
                for part in zip(targets, value, strict=True):
                    self._assign(*part)
            case _:
                raise Fault("a kernel assigns only to variables")

    def _value(self, node: ast.expr) -> Any:
        match node:
            case ast.Name(id=name):
                value, assigned = self._variables.get(name, (None, False))
                if assigned is not True and assigned is not self._wave.active:
                    self._wave.forbid(_invert(assigned), f"{name} is read before it is assigned")
                return value
            case ast.Constant(value=constant):
                return constant
            case ast.Call(func=ast.Attribute(value=ast.Name(id="p"), attr=name), args=arguments):
                return self._primitives[name](*map(self._value, arguments))
            case ast.BinOp(left=left, op=op, right=right):
                return self._operate(op, self._value(left), self._value(right))
            case ast.Compare(left=left, ops=ops, comparators=rest):
                terms = [self._value(term) for term in (left, *rest)]
                return reduce(operator.and_, map(self._operate, ops, terms, terms[1:]))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                value = self._value(operand)
                return -value if isinstance(value, float) else -integer(value)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return _invert(self._truth(operand))
            case ast.UnaryOp(op=ast.Invert(), operand=operand):
                if is_boolean(value := self._value(operand)):
                    raise Fault("Python and Numba disagree about ~ on a boolean: write not")
                return ~integer(value)
            case ast.BoolOp(op=op, values=terms):
                return self._short_circuit(terms, isinstance(op, ast.And))
            case ast.IfExp(test=test, body=body, orelse=orelse):
                return self._choose(
                    self._truth(test), lambda: self._value(body), lambda: self._value(orelse)
                )
            case ast.Call(func=ast.Name(id="min" | "max" as name), args=[_, _, *_] as arguments):
                terms = [integer(self._value(argument)) for argument in arguments]
                extreme = reduce(np.minimum if name == "min" else np.maximum, terms)
                return extreme if np.ndim(extreme) else int(extreme)
            case ast.Attribute(value=ast.Name(id="p"), attr="inf" | "nan" as name):
                return self._primitives[name]
            case ast.Tuple(elts=parts):
                return tuple(map(self._value, parts))
        raise Fault(f"a kernel cannot have the expression {ast.unparse(node)}")

    def _operate(self, op: ast.AST, left: Any, right: Any) -> Any:
        if type(op) not in OPERATORS:
            raise Fault(f"a kernel cannot use the operator {type(op).__name__}")
        bitwise = isinstance(op, ast.BitAnd | ast.BitOr | ast.BitXor)
        if not (bitwise and is_integer(left) and is_integer(right)):
            left, right = integer(left), integer(right)
        if isinstance(op, ast.FloorDiv | ast.Mod):
            self._wave.forbid(right == 0, "division by zero")
        return OPERATORS[type(op)](left, right)

    def _truth(self, node: ast.expr) -> Boolean:
        value: Boolean = self._value(node)
        return value if is_boolean(value) else integer(value) != 0

    def _short_circuit(self, terms: list[ast.expr], conjunction: bool) -> Any:
        first = self._value(terms[0])
        if len(terms) == 1:
            return first
        goes_on = integer(first) != 0 if conjunction else integer(first) == 0
        return self._choose(
            goes_on, lambda: self._short_circuit(terms[1:], conjunction), lambda: first
        )

    def _choose(self, condition: Boolean, yes: Callable[[], Any], no: Callable[[], Any]) -> Any:
        active = self._wave.active
        taken, rest = _split(active, condition)
        if taken is False or rest is False:
            return no() if taken is False else yes()
        self._wave.active = taken
        first = yes()
        self._wave.active = rest
        second = no()
        self._wave.active = active
        _check_alike(second, first, "a choice changes")
        return _merge(taken, first, second)


def _invert(mask: Boolean) -> Boolean:
    return not mask if isinstance(mask, bool) else ~mask


def _narrow(mask: Boolean, condition: Boolean) -> Boolean:
    """The threads of `mask` where the condition holds: the same object, if that is all of them."""
    if isinstance(condition, bool):
        return mask if condition else False
    both = condition & mask
    if not both.any():
        return False
    return mask if (both == mask).all() else both


def _split(mask: Boolean, condition: Boolean) -> tuple[Boolean, Boolean]:
    return _narrow(mask, condition), _narrow(mask, _invert(condition))


def _union(a: Boolean, b: Boolean) -> Boolean:
    if a is False or b is False:
        return b if a is False else a
    return True if a is True or b is True else _narrow(True, a | b)


def _check_alike(new: Any, old: Any, subject: str) -> None:
    if is_integer(new) and is_integer(old):
        return
    if isinstance(new, np.ndarray) and isinstance(old, np.ndarray):
        alike = (new.ndim, len(new), new.dtype) == (old.ndim, len(old), old.dtype)
    else:
        alike = type(new) is type(old)
    if not alike:
        raise Fault(f"{subject} from {describe(old)} to {describe(new)}")


def _merge(mask: Boolean, new: Any, old: Any) -> Any:
    """`new` in the threads of the mask, and `old` in the rest."""
    if isinstance(new, Pointer) and new.buffer is old.buffer:
        return new.at(np.where(mask, new.offset, old.offset))
    if isinstance(new, tuple):
        return tuple(_merge(mask, *pair) for pair in zip(new, old, strict=True))
    if not isinstance(new, int | np.ndarray):
        raise Fault(f"threads disagree about {describe(new)}, which the simulator cannot follow")
    return np.where(mask, new, old)
