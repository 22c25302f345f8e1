"""A function's syntax tree."""

import ast
import linecache
import operator
from collections.abc import Callable
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any

ARITHMETIC: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.Pow: operator.pow,
}
"""What each of Python's arithmetic operators does, by its node in the tree."""


def source_lines(function: FunctionType) -> list[str]:
    """From its first decorator on. There are none for a function that `exec` made from a string."""
    code = function.__code__
    lines = linecache.getlines(code.co_filename)
    first, last = code.co_firstlineno - 1, max(end or 0 for _, end, _, _ in code.co_positions())
    # Lines that can never run have no position. `inspect` would find them, but by slow tokenising.
    while last < len(lines) and _indentation(lines[last]) > _indentation(lines[first]):
        last += 1
    return lines[first:last]


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())


def remember_lines(code: CodeType, lines: list[str]) -> None:
    """Makes `source_lines` find these, in a process that does not have the file."""
    padded = ["\n"] * (code.co_firstlineno - 1) + lines
    linecache.cache[code.co_filename] = (0, None, padded, code.co_filename)


def definition(function: FunctionType) -> ast.FunctionDef | None:
    """Its `def`, with the file's line numbers, unless the source is gone or has been edited."""
    code, text = function.__code__, "".join(source_lines(function))
    before = code.co_firstlineno - 1
    if text[:1].isspace() and before > 0:
        # An indented definition parses only inside a block.
        text, before = "if True:\n" + text, before - 1
    text = "\n" * before + text
    with suppress(SyntaxError, ValueError):
        match (module := ast.parse(text)).body:
            case [ast.FunctionDef() as node] | [ast.If(body=[ast.FunctionDef() as node])]:
                # Python 3.11 calls a function of `indices` in another way if that name is imported.
                module.body += ast.parse("import indices").body
                again = compile(module, code.co_filename, "exec", dont_inherit=True)
                if _meaning(code) in (_meaning(x) for x in again.co_consts if type(x) is CodeType):
                    return node
    return None


def _meaning(code: CodeType) -> str:
    return repr((code.co_code, code.co_consts, code.co_names, code.co_varnames))
