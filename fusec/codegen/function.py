"""Prints the integer arithmetic and control flow that kernels and host functions share."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from xdsl.dialects import arith, scf
from xdsl.dialects.builtin import i1
from xdsl.ir import Block, Operation, SSAValue

from fusec.codegen.names import Names
from fusec.diagnostics import error_at
from fusec.dialects.types import INDEX, constant_of

# Python's precedences, loosest first.
CHOICE, COMPARISON, OR, XOR, AND, SHIFT, SUM, PRODUCT, ATOM = range(9)

_OPERATORS = {
    "arith.addi": ("+", SUM),
    "arith.subi": ("-", SUM),
    "arith.muli": ("*", PRODUCT),
    "arith.andi": ("&", AND),
    "arith.ori": ("|", OR),
    "arith.xori": ("^", XOR),
}
_PREDICATES = ("==", "!=", "<", "<=", ">", ">=")
_LONGEST_INLINED = 56
_MOST_LOOPS, _MOST_LEVELS = 20, 96
"""How deep Python lets loops nest, and indentation go, less a few levels for a body's own."""


class Text(NamedTuple):
    code: str
    precedence: int = ATOM

    def within(self, precedence: int) -> str:
        return self.code if self.precedence >= precedence else f"({self.code})"


def _require_shallow(op: Operation) -> None:
    nest = [op]
    while isinstance(outer := nest[-1].parent_op(), (scf.ForOp, scf.WhileOp, scf.IfOp)):
        nest.append(outer)
    if sum(not isinstance(level, scf.IfOp) for level in nest) > _MOST_LOOPS:
        raise error_at(op, f"loops can be nested at most {_MOST_LOOPS} deep")
    if len(nest) > _MOST_LEVELS:
        raise error_at(op, f"loops and branches can be nested at most {_MOST_LEVELS} deep")


class FunctionPrinter:
    """A pure value with no name and one use is printed where it is used."""

    def __init__(self, names: Names) -> None:
        self.names, self.lines = names, list[str]()
        self._texts: dict[SSAValue, Text] = {}
        self._indent = 1

    def print_op(self, op: Operation) -> None:
        """Prints an op that is neither arithmetic nor control flow."""
        raise error_at(op, f"cannot emit '{op.name}'; run fusec-pipeline first")

    def print_arithmetic(self, op: Operation) -> Text:
        """Spells an `arith` op that is not one of Python's operators."""
        raise error_at(op, f"cannot emit '{op.name}'")

    def narrowed(self, value: SSAValue, text: Text) -> Text:
        """The text to keep in a variable of the value's type."""
        return text

    def line(self, text: str) -> None:
        self.lines.append("    " * self._indent + text)

    def text(self, value: SSAValue) -> Text:
        return self._texts[value]

    def code(self, value: SSAValue) -> str:
        return self._texts[value].code

    def name(self, value: SSAValue, hint: str = "t") -> str:
        self._texts[value] = Text(self.names.fresh(value.name_hint or hint))
        return self.code(value)

    def define(self, value: SSAValue, text: Text, *, pure: bool = True, hint: str = "t") -> None:
        user = value.get_user_of_unique_use()
        if (
            pure
            and value.name_hint is None
            and len(text.code) <= _LONGEST_INLINED
            and user is not None
            and user.parent is value.owner.parent
            and not isinstance(user, scf.ForOp)
        ):
            self._texts[value] = text
        else:
            self.line(f"{self.name(value, hint)} = {self.narrowed(value, text).code}")

    def infix(self, a: SSAValue, symbol: str, b: Text, precedence: int) -> Text:
        # Comparisons would chain, and shifts and masks read better with brackets.
        left, right = (precedence, precedence + 1) if precedence >= SUM else (ATOM, ATOM)
        if precedence == COMPARISON:
            left = right = SUM
        return Text(f"{self.text(a).within(left)} {symbol} {b.within(right)}", precedence)

    def print_ops(self, block: Block) -> None:
        for op in block.ops:
            if op.regions:
                _require_shallow(op)
            match op:
                case scf.YieldOp() | scf.ConditionOp():
                    pass
                case scf.ForOp():
                    self._for(op)
                case scf.WhileOp():
                    self._while(op)
                case scf.IfOp():
                    self._if(op)
                case arith.ConstantOp() if (number := constant_of(op.result)) is not None:
                    code = str(bool(number) if op.result.type == i1 else number)
                    self._texts[op.result] = Text(code, ATOM if number >= 0 else SUM)
                case _ if op.name.startswith("arith."):
                    hint = "ok" if op.results[0].type == i1 else "i"
                    self.define(op.results[0], self._arithmetic(op), hint=hint)
                case _:
                    self.print_op(op)

    def _arithmetic(self, op: Operation) -> Text:
        if op.name in _OPERATORS:
            symbol, precedence = _OPERATORS[op.name]
            if op.results[0].type == i1 and precedence >= SUM:
                symbol, precedence = _OPERATORS["arith.andi" if symbol == "*" else "arith.xori"]
            return self.infix(op.operands[0], symbol, self.text(op.operands[1]), precedence)
        match op:
            case arith.CmpiOp() if op.predicate.value.data < len(_PREDICATES) and (
                op.lhs.type != i1 or op.predicate.value.data < 2
            ):
                return self.infix(
                    op.lhs, _PREDICATES[op.predicate.value.data], self.text(op.rhs), COMPARISON
                )
            case arith.SelectOp():
                condition, a, b = (self.text(value).within(COMPARISON) for value in op.operands)
                return Text(f"{a} if {condition} else {b}", CHOICE)
            case arith.MinSIOp() | arith.MaxSIOp() if op.result.type != i1:
                return Text(f"{op.name[6:9]}({self.code(op.lhs)}, {self.code(op.rhs)})")
        return self.print_arithmetic(op)

    def _assign(self, names: Sequence[str], values: Sequence[SSAValue]) -> None:
        pairs = [
            (n, self.narrowed(v, self.text(v)).code)
            for n, v in zip(names, values, strict=True)
            if n != self.code(v)
        ]
        # One at a time, unless a later value reads an earlier variable.
        tangled = any(
            re.search(rf"\b{name}\b", later)
            for n, (name, _) in enumerate(pairs)
            for _, later in pairs[n + 1 :]
        )
        for group in [pairs] if tangled else [[pair] for pair in pairs]:
            self.line(" = ".join(", ".join(side) for side in zip(*group, strict=True)))

    def share(self, values: Sequence[SSAValue], names: Sequence[str]) -> None:
        self._texts.update(zip(values, map(Text, names), strict=True))

    def _suite(
        self, header: str, block: Block, names: Sequence[str], last: str | None = None
    ) -> None:
        self.line(header)
        self._indent += 1
        length = len(self.lines)
        self.print_ops(block)
        assert block.last_op is not None
        self._assign(names, block.last_op.operands)
        if last or len(self.lines) == length:
            self.line(last or "pass")
        self._indent -= 1

    def _for(self, op: scf.ForOp) -> None:
        counter, *carried = op.body.block.args
        index, names = self.name(counter, "i"), [self.name(value) for value in carried]
        self._assign(names, op.iter_args)
        self.share(op.results, names)
        start, stop, step = (self.code(value) for value in (op.lb, op.ub, op.step))
        if counter.type != INDEX:
            # Numba's `range` counts in 64 bits.
            self._assign([index], [op.lb])
            advance = self.narrowed(counter, Text(f"{index} + {step}", SUM)).code
            self._suite(f"while {index} < {stop}:", op.body.block, names, f"{index} = {advance}")
        else:
            bounds = (
                [start, stop, step] if step != "1" else [start, stop] if start != "0" else [stop]
            )
            self._suite(f"for {index} in range({', '.join(bounds)}):", op.body.block, names)

    def _while(self, op: scf.WhileOp) -> None:
        before, after = op.before_region.block, op.after_region.block
        names = [self.name(value) for value in before.args]
        self._assign(names, op.arguments)
        self.line("while True:")
        self._indent += 1
        self.print_ops(before)
        assert before.last_op is not None and after.last_op is not None
        condition, *passed = before.last_op.operands
        results = [self.name(value) for value in op.results]
        self._assign(results, passed)
        self.share(after.args, results)
        self.line(f"if not {self.text(condition).within(COMPARISON)}:")
        self.line("    break")
        self.print_ops(after)
        self._assign(names, after.last_op.operands)
        self._indent -= 1

    def _if(self, op: scf.IfOp) -> None:
        names = [self.name(value) for value in op.results]
        self._suite(f"if {self.code(op.cond)}:", op.true_region.block, names)
        if not op.false_region.blocks:
            return
        start = len(self.lines)
        self._suite("else:", op.false_region.block, names)
        inner = [line.removeprefix("    " * (self._indent + 1)) for line in self.lines[start + 1 :]]
        if inner[0].startswith("if ") and all(
            x.startswith((" ", "elif ", "else:")) for x in inner[1:]
        ):
            # An arm that is one more branch reads better as `elif`.
            del self.lines[start:]
            for line in (f"el{inner[0]}", *inner[1:]):
                self.line(line)
