"""Moves each loop that can be native code out of a host function, into the text of a kernel.

The kernel's parameters are `_results`, the addresses of three functions and of each kernel, each
buffer with its bytes, and each number. No name in emitted code starts with `_`.
"""

import ast
import textwrap
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from fusec.runtime.cpu.host_loops.types import NUMBERS, Types, device_call


@dataclass(frozen=True)
class Loop:
    text: str
    """A `def`, from just after its name."""
    parameters: tuple[str, ...]
    results: list[str]
    """The types of the variables that it leaves in `_results[1:]`."""
    messages: list[str]
    """A failure leaves its message's number, counted from 1, in `_results[0]`."""
    scratch: list[str]
    """The element type at each place where it takes scratch."""


def outline(function: ast.FunctionDef, types: Types, declare: Callable[[Loop], str]) -> None:
    """Puts a call in place of each loop. `declare` gives the name to call it by."""
    reads = _names(function, ast.Load)

    def visit(suite: list[ast.stmt], bound: set[str]) -> None:
        for position, node in enumerate(suite):
            assigned = _names(node, ast.Store)
            if isinstance(node, ast.For | ast.While) and types.is_native(node):
                read = _names(node, ast.Load)
                results = [x for x in assigned if x in bound or reads[x] > read[x]]
                # A view that is made in native code has no `Buffer` for Python to go on with.
                if all(types[name] in NUMBERS for name in results):
                    inputs = [x for x in read | assigned if x in bound or x not in assigned]
                    suite[position] = _call(node, inputs, results, types, declare)
            if suite[position] is node:
                counter = _names(node.target, ast.Store) if isinstance(node, ast.For) else ()
                for inner in ("body", "orelse"):
                    if statements := getattr(node, inner, None):
                        visit(statements, {*bound, *counter})
            bound.update(assigned)

    visit(function.body, {each.arg for each in function.args.args})


def _names(root: ast.AST, context: type[ast.expr_context]) -> Counter[str]:
    names = (node for node in ast.walk(root) if type(node) is ast.Name)
    return Counter(node.id for node in names if type(node.ctx) is context)


def _call(
    loop: ast.stmt,
    inputs: list[str],
    results: list[str],
    types: Types,
    declare: Callable[[Loop], str],
) -> ast.stmt:
    rewriter = _Rewriter(types)
    body = ast.unparse(rewriter.visit(loop))
    kernels = [name for name in inputs if types[name] == "kernel"]
    buffers = [name for name in inputs if types[name].endswith("*")]
    numbers = {name: name for name in inputs if types[name] in NUMBERS} | rewriter.sizes
    parameters = {"_results": "i64*"}
    parameters |= dict.fromkeys(["_launcher", "_python", "_reserve", *kernels], "index")
    for name in buffers:
        parameters |= {name: "ui8*", f"_bytes_{name}": "index"}
    parameters |= dict.fromkeys(numbers, "index")
    lines = [
        *(f"{name} = {name}, _bytes_{name}" for name in buffers),
        *(f"{name} = {name} != 0" for name in numbers if types[name] == "i1"),
        body,
        *(f"_results[{n}] = {name}" for n, name in enumerate(results, 1)),
    ]
    text = f"({', '.join(parameters)}, _task, _workspace):\n"
    text += textwrap.indent("\n".join(lines), "    ")
    result_types = [types[name] for name in results]
    signature = tuple(parameters.values())
    callee = declare(Loop(text, signature, result_types, rewriter.messages, rewriter.scratch))
    passed = ", ".join(f"[{', '.join(group)}]" for group in (kernels, buffers, numbers.values()))
    (call,) = ast.parse(f"[{', '.join(results)}] = {callee}(device, {passed})").body
    for node in ast.walk(call):
        ast.copy_location(node, loop)
    return call


class _Rewriter(ast.NodeTransformer):
    """Gives a loop's host calls the arguments that frontend/host_calls.py takes."""

    def __init__(self, types: Types) -> None:
        self._types, self.messages, self.scratch = types, list[str](), list[str]()
        self.sizes: dict[str, str] = {}
        """The parameter for each size of an argument, and the Python that finds it."""

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        size = ast.unparse(node)
        name = "_" + size.replace(".", "_").replace("[", "_").removesuffix("]")
        self.sizes[name] = size
        return ast.Name(name, ast.Load())

    def visit_Call(self, node: ast.Call) -> ast.AST:
        extra: object = None
        match device_call(node):
            case "view":
                extra = self._number(f"{ast.unparse(node)} lies outside its buffer")
            case "copy":
                extra = self._number(f"{ast.unparse(node)} has buffers of different lengths")
            case "check" | "fail":
                extra = self._number(ast.literal_eval(node.args.pop()))
            case "scratch":
                extra = len(self.scratch)
                self.scratch.append(ast.literal_eval(node.args[1]))
            case "read":
                extra = self._types.of(node.args[0]).removesuffix("*")
        node.args += [ast.Constant(extra)] if isinstance(extra, int | str) else []
        return self.generic_visit(node)

    def _number(self, message: str) -> int:
        self.messages.append(message)
        return len(self.messages)
