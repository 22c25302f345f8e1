"""The types of a host function's variables, and which of its statements can be native code."""

import ast
from collections.abc import Mapping, Sequence

from fusec.dtypes import DTYPES
from fusec.runtime import indices
from fusec.runtime.backend import Kernel
from fusec.runtime.device import Buffer

NUMBERS = ("index", "i1")
_BITWISE = (ast.BitAnd, ast.BitOr, ast.BitXor)
_ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, *_BITWISE)
_PREDICATES = ("uge", "ugt", "ule", "ult")


def device_call(node: ast.AST) -> str | None:
    match node:
        case ast.Call(func=ast.Attribute(value=ast.Name(id="device"), attr=name)):
            return name
    return None


class Types:
    """A type is `index`, `i1`, a buffer such as `f32*`, an argument such as `f32[]`, or `kernel`.

    Anything else has the type `""`.
    """

    def __init__(self, function: ast.FunctionDef, module: Mapping[str, object]) -> None:
        self._module, self._variables = module, {each.arg: "" for each in function.args.args}
        self._assigned = set[str]()
        self._infer(function.body)

    def __getitem__(self, name: str) -> str:
        if name in self._variables:
            return self._variables[name]
        value = self._module.get(name)
        if isinstance(value, Buffer):
            return f"{value.dtype}*"
        return "kernel" if isinstance(value, Kernel) else ""

    def _infer(self, statements: Sequence[ast.stmt]) -> None:
        for node in statements:
            match node:
                case ast.Assign(targets=[target], value=value):
                    self._bind(target, value)
                case ast.For(target=ast.Name(id=name)):
                    self._variables[name] = "index"
            self._infer([*getattr(node, "body", ()), *getattr(node, "orelse", ())])

    def _bind(self, target: ast.expr, value: ast.expr) -> None:
        match target, value:
            case ast.Tuple(elts=targets), ast.Tuple(elts=values):
                for pair in zip(targets, values, strict=False):
                    self._bind(*pair)
            case ast.Name(id=name), _:
                type_ = self.of(value) or self._made_by(value)
                earlier = self._variables[name] if name in self._assigned else type_
                self._variables[name] = _joined(earlier, type_)
                self._assigned.add(name)

    def _made_by(self, node: ast.expr) -> str:
        """The type of a host call that only Python can make."""
        match device_call(node), getattr(node, "args", None):
            case "scalar", [_, _, ast.Constant(value=str(type_))]:
                return type_
            case "argument", [_, _, ast.Constant(value=str(dtype)), _]:
                return f"{dtype}[]"
            case "to_device", [ast.Name(id=name)]:
                return self[name].removesuffix("[]") + "*"
            case "allocate" | "scratch", [_, ast.Constant(value=str(dtype))]:
                return f"{dtype}*"
            case "packed", _:
                return "*"
        return ""

    def of(self, node: ast.expr) -> str:
        """The type of an expression that native code can evaluate."""
        match node:
            case ast.Name(id=name):
                return "" if self[name].endswith("[]") else self[name]
            case ast.Constant(value=int(number)):
                return "i1" if isinstance(number, bool) else "index"
            case ast.Subscript(ast.Attribute(ast.Name(id=name), "shape"), ast.Constant()):
                return "index" if self[name].endswith("[]") else ""
            case ast.BinOp(left, op, right) if isinstance(op, _ARITHMETIC):
                type_ = _joined(self.of(left), self.of(right))
                if type_ not in NUMBERS:
                    return ""
                return type_ if isinstance(op, _BITWISE) else "index"
            case ast.UnaryOp(ast.Not() | ast.USub() as op, operand) if self._are_numbers(operand):
                return "i1" if isinstance(op, ast.Not) else "index"
            case ast.Compare(left, _, terms) if self._are_numbers(left, *terms):
                return "i1"
            case ast.IfExp(test, yes, no) if self._are_numbers(test):
                return _joined(self.of(yes), self.of(no))
            case ast.Call(ast.Name(id="min" | "max"), terms, []) if self._are_numbers(*terms):
                return "index"
            case ast.Call(ast.Attribute(ast.Name(id="indices"), name), terms, []):
                if name in indices.__all__ and self._are_numbers(*terms):
                    return "i1" if name in _PREDICATES else "index"
            case ast.Call(args=arguments, keywords=[]):
                return self._of_host_call(device_call(node), arguments)
        return ""

    def _of_host_call(self, name: str | None, arguments: Sequence[ast.expr]) -> str:
        match name, arguments:
            case "view", [buffer, offset, count, ast.Constant(value=str(dtype))]:
                if self._are_buffers(buffer) and self._are_numbers(offset, count):
                    return f"{dtype}*" * (dtype in DTYPES)
            case "scratch", [count, ast.Constant(value=str(dtype))] if self._are_numbers(count):
                return f"{dtype}*" * (dtype in DTYPES)
            case "read", [buffer] if self._are_buffers(buffer):
                if (element := DTYPES.get(self.of(buffer)[:-1])) and not element.is_float:
                    return "i1" if element.name == "i1" else "index"
        return ""

    def _are_numbers(self, *nodes: ast.expr) -> bool:
        return all(self.of(node) in NUMBERS for node in nodes)

    def _are_buffers(self, *nodes: ast.expr) -> bool:
        return all(self.of(node).endswith("*") for node in nodes)

    def is_native(self, node: ast.stmt) -> bool:
        match node:
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                return all(self.of(each) for each in (*targets, *values))
            case ast.Assign(targets=[ast.Name() as target], value=value):
                return bool(self.of(target) and self.of(value))
            case ast.Expr(value=ast.Call(args=arguments, keywords=[]) as call):
                return self._is_native_call(device_call(call), arguments)
            case ast.If(test=test) | ast.While(test=test):
                head = [test]
            case ast.For(ast.Name(), ast.Call(ast.Name(id="range"), bounds, [])):
                head = bounds
            case _:
                return isinstance(node, ast.Break | ast.Continue | ast.Pass)
        return self._are_numbers(*head) and all(
            map(self._is_native_suite, (node.body, node.orelse))
        )

    def _is_native_suite(self, suite: Sequence[ast.stmt]) -> bool:
        """It must give back the scratch that it takes, as the next trip gets the same memory."""
        taken, released = set[str](), set[str]()
        for node in suite:
            match node:
                case ast.Assign([ast.Name(id=name)], value) if device_call(value) == "scratch":
                    taken.add(name)
                case ast.Expr(ast.Call(args=[ast.Name(id=name)]) as call):
                    released.update([name] if device_call(call) == "release" else [])
        return taken == released and all(map(self.is_native, suite))

    def _is_native_call(self, name: str | None, arguments: Sequence[ast.expr]) -> bool:
        match name, arguments:
            case "launch", [ast.Name(id=symbol), grid, ast.Tuple(elts=passed), *workspace]:
                kernel = self._module.get(symbol)
                if not isinstance(kernel, Kernel) or len(passed) != len(kernel.parameters):
                    return False
                return self._are_numbers(grid, *workspace) and all(
                    self._are_numbers(each) if parameter == "index" else self._are_buffers(each)
                    for parameter, each in zip(kernel.parameters, passed, strict=True)
                )
            case "copy", [source, target]:
                return self._are_buffers(source, target)
            case "check", [flag, ast.Constant(value=str())]:
                return self.of(flag) == "i1*"
            case ("fail", [ast.Constant(value=str())]) | ("release", [ast.Name()]):
                return True
        return False


def _joined(a: str, b: str) -> str:
    """The type of a variable that takes values of both types."""
    return a if a == b else "index" if a in NUMBERS and b in NUMBERS else ""
