"""A syntax tree for a function that has no source, as when `exec` made it from a string.

Each instruction that computes becomes an assignment to a temporary, and each jump a `Goto`. Only
`for` loops get their structure back. It knows the instructions of Python 3.11 to 3.14.
"""

import ast
import dis
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from types import CodeType
from typing import Any, TypeVar

from fusec.runtime.cpu.frontend.refusal import NotCompilable

Node = TypeVar("Node", bound=ast.AST)

_IGNORED = {
    *("RESUME", "NOP", "PRECALL", "PUSH_NULL", "TO_BOOL", "NOT_TAKEN"),
    *("GET_ITER", "END_FOR"),
}
_UNARY = {
    "UNARY_NEGATIVE": ast.USub,
    "UNARY_POSITIVE": ast.UAdd,
    "INTRINSIC_UNARY_POSITIVE": ast.UAdd,
    "UNARY_NOT": ast.Not,
    "UNARY_INVERT": ast.Invert,
}


class Labelled(ast.stmt):
    """Statements that a `Goto` can go to."""

    _fields = ("label", "body")
    label: int
    body: list[ast.stmt]


class Goto(ast.stmt):
    _fields = ("label",)
    label: int


def recovered(code: CodeType) -> list[ast.stmt]:
    return _Reader(code).body


def _instructions(code: CodeType) -> Iterator[tuple[int, bool, dis.Instruction]]:
    """Each with its offset and whether it is a jump's target, which are those of its prefix."""
    first = None
    for instruction in dis.get_instructions(code):
        first = first or instruction
        if instruction.opname != "EXTENDED_ARG":
            yield first.offset, first.is_jump_target, instruction
            first = None


class _Reader:
    def __init__(self, code: CodeType) -> None:
        self.body = self._suite = list[ast.stmt]()
        self._place = {"lineno": code.co_firstlineno, "col_offset": 0}
        self._temporaries = count()
        self._stack: list[ast.expr] = []
        self._is_reached = True
        self._edges = defaultdict[int, list[tuple[list[ast.stmt], list[ast.expr]]]](list)
        """For each label, the statements that end in a jump to it, and the stack there."""
        self._loops: list[tuple[range, list[ast.stmt]]] = [(range(len(code.co_code)), self.body)]
        """The offsets and the body of the function, and of each `for` loop that is open."""
        follows_branch = False
        for offset, is_target, instruction in _instructions(code):
            name = instruction.opname
            if (place := instruction.positions) and place.lineno:
                self._place = {"lineno": place.lineno, "col_offset": place.col_offset or 0}
            if follows_branch or (is_target and name != "FOR_ITER"):
                self._arrive(offset)
            follows_branch = "_IF_" in name
            try:
                if self._is_reached and name not in _IGNORED:
                    self._read(instruction, offset)
            except IndexError:
                raise self._refusal() from None

    def _node(self, kind: type[Node], *fields: object) -> Node:
        return kind(*fields, **self._place)

    def _refusal(self) -> NotCompilable:
        return NotCompilable("a kernel cannot have this statement").at(self._node(ast.Pass))

    def _set(self, name: str, value: ast.expr) -> ast.stmt:
        return self._node(ast.Assign, [self._node(ast.Name, name, ast.Store())], value)

    def _temporary(self) -> ast.Name:
        return self._node(ast.Name, f"${next(self._temporaries)}", ast.Load())

    def _push(self, kind: type[ast.expr], *fields: object) -> None:
        """Evaluates an expression now, as a later instruction may change what it reads."""
        self._stack.append(name := self._temporary())
        self._suite.append(self._set(name.id, self._node(kind, *fields)))

    def _pop(self, number: int) -> list[ast.expr]:
        return [self._stack.pop() for _ in range(number)][::-1]

    def _goto(self, label: int, suite: list[ast.stmt]) -> None:
        self._edges[label].append((suite, list(self._stack)))
        suite.append(self._node(Goto, label))

    def _arrive(self, label: int) -> None:
        if self._is_reached:
            self._goto(label, self._suite)
        if label == self._loops[-1][0].stop:
            # A jump to the loop's `FOR_ITER` goes to the end of its body, and so to the next trip.
            offsets, body = self._loops.pop()
            body.append(self._node(Labelled, offsets.start, []))
        edges = self._edges[label]
        self._is_reached, self._stack, self._suite = bool(edges), [], []
        for values in zip(*(stack for _, stack in edges), strict=True):
            if all(value is values[0] for value in values):
                self._stack.append(values[0])
                continue
            self._stack.append(merged := self._temporary())
            for (suite, _), value in zip(edges, values, strict=True):
                suite.insert(-1, self._set(merged.id, value))
        self._loops[-1][1].append(self._node(Labelled, label, self._suite))

    def _read(self, instruction: dis.Instruction, offset: int) -> None:
        name, stack = instruction.opname, self._stack
        value: Any = instruction.argval
        if "_FAST" in name and "CLEAR" not in name and "DELETE" not in name:
            verbs = [word for word in name.split("_") if word in ("LOAD", "STORE")]
            for verb, variable in zip(verbs, value if len(verbs) > 1 else [value], strict=True):
                if verb == "LOAD":
                    self._push(ast.Name, variable, ast.Load())
                else:
                    self._suite.append(self._set(variable, stack.pop()))
        elif name == "FOR_ITER":
            self._open_loop(range(offset, value))
        elif "JUMP" in name and "NONE" not in name:
            self._jump(name, value)
        elif name in ("RETURN_VALUE", "RETURN_CONST"):
            result = stack.pop() if name == "RETURN_VALUE" else self._node(ast.Constant, value)
            self._suite.append(self._node(ast.Return, result))
            self._is_reached = False
        elif unary := _UNARY.get(instruction.argrepr if "INTRINSIC" in name else name):
            self._push(ast.UnaryOp, unary(), stack.pop())
        else:
            self._compute(name, value, instruction.argrepr)

    def _compute(self, name: str, value: Any, spelling: str) -> None:
        stack = self._stack
        match name:
            case "LOAD_CONST" | "LOAD_SMALL_INT":
                stack.append(self._node(ast.Constant, value))
            case "LOAD_GLOBAL":
                stack.append(self._node(ast.Name, value, ast.Load()))
            case "LOAD_ATTR" | "LOAD_METHOD":
                stack.append(self._node(ast.Attribute, stack.pop(), value, ast.Load()))
            case "CALL":
                function, *arguments = self._pop(value + 1)
                self._push(ast.Call, function, arguments, [])
            case "BINARY_SUBSCR" | "BINARY_OP" if spelling in ("", "[]"):
                self._push(ast.Subscript, *self._pop(2), ast.Load())
            case "BINARY_OP":
                left, right = self._pop(2)
                self._push(ast.BinOp, left, _parsed(spelling.removesuffix("=")).op, right)
            case "COMPARE_OP":
                left, right = self._pop(2)
                self._push(ast.Compare, left, _parsed(value).ops, [right])
            case "BUILD_TUPLE":
                self._push(ast.Tuple, self._pop(value), ast.Load())
            case "UNPACK_SEQUENCE":
                names = [self._temporary() for _ in range(value)]
                targets = [self._node(ast.Name, each.id, ast.Store()) for each in names]
                target = self._node(ast.Tuple, targets, ast.Store())
                self._suite.append(self._node(ast.Assign, [target], stack.pop()))
                stack += reversed(names)
            case "STORE_SUBSCR":
                element = self._node(ast.Subscript, *self._pop(2), ast.Store())
                self._suite.append(self._node(ast.Assign, [element], stack.pop()))
            case "POP_TOP" | "POP_ITER":
                del stack[-1:]  # If there is nothing, it pops a loop's iterator, which is not kept.
            case "COPY":
                stack.append(stack[-value])
            case "SWAP":
                stack[-1], stack[-value] = stack[-value], stack[-1]
            case _:
                raise self._refusal()

    def _open_loop(self, offsets: range) -> None:
        item, body = self._temporary(), list[ast.stmt]()
        target = self._node(ast.Name, item.id, ast.Store())
        self._suite.append(self._node(ast.For, target, self._stack.pop(), body, []))
        self._goto(offsets.stop, self._suite)
        self._loops.append((offsets, body))
        self._suite = body
        self._stack.append(item)

    def _jump(self, name: str, label: int) -> None:
        suite = self._suite
        if "_IF_" in name:
            test = self._stack[-1] if name.endswith("_OR_POP") else self._stack.pop()
            test = test if "_TRUE" in name else self._node(ast.UnaryOp, ast.Not(), test)
            self._suite.append(self._node(ast.If, test, suite := [], []))
        else:
            self._is_reached = False
        self._goto(label, suite)
        if name.endswith("_OR_POP"):
            self._stack.pop()


def _parsed(operator: str) -> Any:
    return ast.parse(f"a {operator} b", mode="eval").body
