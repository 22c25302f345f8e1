"""Statements and expressions, as instructions at a builder's position."""

import ast
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from fusec.dtypes import DType
from fusec.primitives.llvm.common import load, scalar, store
from fusec.primitives.llvm.values import Native, Pointer, Vec
from fusec.runtime.cpu.frontend.builtins import Module, as_range
from fusec.runtime.cpu.frontend.bytecode import Goto, Labelled
from fusec.runtime.cpu.frontend.numbers import Numbers, describe
from fusec.runtime.cpu.frontend.refusal import NotCompilable
from fusec.runtime.cpu.frontend.variables import Variables, crossing


class _Loop(NamedTuple):
    """The blocks that `continue` and `break` go to."""

    next: Any
    after: Any


class Lowering:
    """One function's body. Its caller makes the LLVM function, and its first block."""

    def __init__(
        self,
        numbers: Numbers,
        builtins: Mapping[str, object],
        arguments: Mapping[str, object],
        body: Sequence[ast.stmt],
        wider: dict[object, DType],
    ) -> None:
        self._numbers, self._builtins, self._body = numbers, builtins, body
        self._builder = numbers.target.builder
        self._variables = Variables(numbers, crossing(arguments, body), wider)
        for name, value in arguments.items():
            self._variables.assign(name, value)
        self._loops: list[_Loop] = []
        self._labels: dict[int, Any] = {}
        self._depth = 0

    def run(self) -> None:
        self._statements(self._body)
        self._builder.ret_void()

    # Blocks.

    def _block(self) -> Any:
        return self._builder.append_basic_block()

    def _label(self, label: int) -> Any:
        if label not in self._labels:
            self._labels[label] = self._block()
        return self._labels[label]

    def _jump(self, to: Any, then: Any = None) -> None:
        """Goes on in the block `then`, or else in one that nothing reaches."""
        self._builder.branch(to)
        self._builder.position_at_end(self._block() if then is None else then)

    def _branch(self, test: Vec, yes: Callable[[], None], no: Callable[[], None]) -> None:
        first, second, after = self._block(), self._block(), self._block()
        self._builder.cbranch(test.value, first, second)
        self._builder.position_at_end(first)
        yes()
        self._jump(after, second)
        no()
        self._jump(after, after)

    # Statements.

    def _suite(self, statements: Sequence[ast.stmt]) -> None:
        self._depth += 1
        self._statements(statements)
        self._depth -= 1

    def _statements(self, statements: Sequence[ast.stmt]) -> None:
        for statement in statements:
            try:
                self._statement(statement)
            except NotCompilable as refusal:
                raise refusal.at(statement) from refusal.__cause__

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Assign(targets=targets, value=value):
                result = self._value(value)
                for target in targets:
                    self._assign(target, result, afresh=not self._depth)
            case ast.Expr(value=value):
                self._value(value)
            case ast.AugAssign(target=target, op=op, value=value):
                result = self._numbers.binary(op, self._value(target), self._value(value))
                self._assign(target, result)
            case ast.AnnAssign(target=target, value=value):
                if value:
                    self._assign(target, self._value(value))
            case ast.If(test=test, body=body, orelse=orelse):
                truth = self._truth(test)
                self._branch(truth, lambda: self._suite(body), lambda: self._suite(orelse))
            case ast.While(test=test):
                self._loop(node, lambda: self._truth(test), lambda: None)
            case ast.For():
                self._for(node)
            case ast.Continue():
                self._jump(self._loops[-1].next)
            case ast.Break():
                self._jump(self._loops[-1].after)
            case ast.Return(value=value):
                if value and (result := self._value(value)) is not None:
                    raise NotCompilable(f"a kernel cannot return {describe(result)}")
                self._builder.ret_void()
                self._builder.position_at_end(self._block())
            case Goto(label=label):
                self._jump(self._label(label))
            case Labelled(label=label, body=body):
                self._jump(self._label(label), self._label(label))
                self._suite(body)
            case ast.Pass():
                pass
            case _:
                raise NotCompilable("a kernel cannot have this statement")

    def _loop(
        self, node: ast.While | ast.For, test: Callable[[], Vec], enter: Callable[[], None]
    ) -> None:
        head, body, done, after = (self._block() for _ in range(4))
        self._jump(head, head)
        self._builder.cbranch(test().value, body, done)
        self._builder.position_at_end(body)
        self._loops.append(_Loop(head, after))
        enter()
        self._suite(node.body)
        self._loops.pop()
        self._jump(head, done)
        self._suite(node.orelse)
        self._jump(after, after)

    def _for(self, node: ast.For) -> None:
        numbers, variables = self._numbers, self._variables
        walked, trip = as_range(numbers, self._value(node.iter)), variables.temporary()
        variables.assign(trip, 0)

        def enter() -> None:
            self._assign(node.target, walked.item(numbers.integer(variables[trip])))
            variables.assign(trip, numbers.binary(ast.Add(), variables[trip], 1))

        self._loop(node, lambda: numbers.integer(variables[trip]).ne(walked.length), enter)

    def _assign(self, target: ast.expr, value: object, *, afresh: bool = False) -> None:
        match target:
            case ast.Name(id=name):
                self._variables.assign(name, value, afresh=afresh)
            case ast.Tuple(elts=targets) | ast.List(elts=targets):
                if not isinstance(value, tuple) or len(value) != len(targets):
                    raise NotCompilable(
                        f"cannot unpack {describe(value)} into {len(targets)} variables"
                    )
                for each, part in zip(targets, value, strict=True):
                    self._assign(each, part, afresh=afresh)
            case ast.Subscript() if isinstance(pointer := self._value(target.value), Pointer):
                element = scalar(pointer.target, self._numbers.vector(value), pointer.dtype.name)
                offset = self._numbers.integer(self._value(target.slice))
                store(pointer.target, pointer, offset, element)
            case _:
                raise NotCompilable("a kernel assigns only to variables")

    # Expressions.

    def _truth(self, node: ast.expr) -> Vec:
        return self._numbers.truth(self._value(node))

    def _value(self, node: ast.expr) -> object:
        try:
            return self._expression(node)
        except NotCompilable as refusal:
            raise refusal.at(node) from refusal.__cause__

    def _expression(self, node: ast.expr) -> object:
        numbers = self._numbers
        match node:
            case ast.Name(id=name):
                if name in self._variables:
                    return self._variables[name]
                if name in self._builtins:
                    return self._builtins[name]
                raise NotCompilable(
                    f"{name} is not assigned before this, and is no builtin of a kernel"
                )
            case ast.Constant(value=constant):
                return constant
            case ast.Attribute(attr=name) if isinstance(module := self._value(node.value), Module):
                if name not in module.members:
                    raise NotCompilable(f"the CPU has no primitive {ast.unparse(node)}")
                return module.members[name]
            case ast.Call(func=function, args=arguments, keywords=[]):
                return self._call(self._value(function), [self._value(x) for x in arguments])
            case ast.Call():
                raise NotCompilable("a kernel's calls take only positional arguments")
            case ast.BinOp(left=left, op=op, right=right):
                return numbers.binary(op, self._value(left), self._value(right))
            case ast.UnaryOp(op=unary, operand=operand):
                return numbers.unary(unary, self._value(operand))
            case ast.Compare(left=left, ops=ops, comparators=terms):
                return self._compare(self._value(left), ops, terms)
            case ast.BoolOp(op=connective, values=terms):
                return self._short_circuit(terms, isinstance(connective, ast.And))
            case ast.IfExp(test=test, body=yes, orelse=no):
                truth = self._truth(test)
                return self._choose(truth, lambda: self._value(yes), lambda: self._value(no))
            case ast.Tuple(elts=parts):
                return tuple(map(self._value, parts))
            case ast.Subscript(value=whole, slice=index):
                return self._item(self._value(whole), self._value(index))
            case ast.NamedExpr(target=target, value=value):
                self._assign(target, result := self._value(value))
                return result
        raise NotCompilable(f"a kernel cannot have the expression {ast.unparse(node)}")

    def _call(self, function: object, arguments: list[object]) -> object:
        if not callable(function):
            raise NotCompilable(f"cannot call {describe(function)}")
        try:
            return function(self._numbers, *arguments)
        except TypeError as error:
            raise NotCompilable(f"this function cannot take {len(arguments)} arguments") from error

    def _item(self, whole: object, index: object) -> object:
        if isinstance(whole, tuple) and isinstance(index, int):
            if not -len(whole) <= index < len(whole):
                raise NotCompilable(f"{describe(whole)} has no item {index}")
            return whole[index]
        position = self._numbers.integer(index)
        if isinstance(whole, Pointer):
            return Native(load(whole.target, whole, position, 1))
        items = as_range(self._numbers, whole)
        return items.item((position < 0).select(position + items.length, position))

    def _compare(self, left: object, ops: Sequence[ast.cmpop], terms: Sequence[ast.expr]) -> object:
        right = self._value(terms[0])
        holds = self._numbers.compare(ops[0], left, right)
        if len(ops) == 1:
            return holds
        return self._choose(
            holds.vector, lambda: self._compare(right, ops[1:], terms[1:]), lambda: False
        )

    def _short_circuit(self, terms: Sequence[ast.expr], is_conjunction: bool) -> object:
        first = self._value(terms[0])
        if len(terms) == 1:
            return first
        truth = self._numbers.truth(first)
        return self._choose(
            truth if is_conjunction else ~truth,
            lambda: self._short_circuit(terms[1:], is_conjunction),
            lambda: first,
        )

    def _choose(self, test: Vec, yes: Callable[[], object], no: Callable[[], object]) -> object:
        """Evaluates only the arm that is chosen, as the other may load from where it must not."""
        variables, result = self._variables, self._variables.temporary()
        self._branch(
            test, lambda: variables.assign(result, yes()), lambda: variables.assign(result, no())
        )
        return variables[result]
