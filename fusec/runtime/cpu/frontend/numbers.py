"""Python's operators on a kernel's integers, booleans and floats.

A number is a `Native`, or Python's own while it is a literal. Integers are computed in 64 bits.
Nothing can be raised, so a division by zero gives 0.
"""

import ast

from fusec.dtypes import F64, I1, I64, DType
from fusec.primitives.llvm.casts import cast
from fusec.primitives.llvm.target import Target
from fusec.primitives.llvm.values import Native, Pointer, Vec
from fusec.runtime.cpu.frontend.refusal import NotCompilable
from fusec.runtime.source import ARITHMETIC

_OVERFLOWING: dict[type[ast.AST], str] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}
_PREDICATES: dict[type[ast.AST], str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_LARGEST_FOLDED_POWER = 1024


def is_number(x: object) -> bool:
    return isinstance(x, Native | int | float)


def describe(x: object) -> str:
    match x:
        case Vec():
            return f"a vector of {x.lanes} {x.dtype}"
        case Pointer():
            return f"a pointer to {x.dtype}"
        case Native(Vec(dtype=dtype)):
            return "a boolean" if dtype is I1 else "a float" if dtype.is_float else "an integer"
        case tuple():
            return f"a tuple of {len(x)}"
        case int() | float() | str() | None:
            return repr(x)
    return "a function" if callable(x) else f"a {type(x).__name__.lower()}"


class Numbers:
    def __init__(self, target: Target, wraps: bool) -> None:
        """Unless sums and products wrap, LLVM may assume that none overflows."""
        self.target, self._flags = target, () if wraps else ("nsw",)

    def vector(self, x: object) -> Vec:
        """A number as one lane."""
        if isinstance(x, Native):
            return x.vector
        if isinstance(x, int | float):
            return self.target.constant(x, {bool: I1, int: I64, float: F64}[type(x)])
        raise NotCompilable(f"expected an integer or a boolean, not {describe(x)}")

    def integer(self, x: object) -> Vec:
        if (vector := self.vector(x)).dtype.is_float:
            raise NotCompilable(f"expected an integer, not {describe(x)}")
        return cast(vector, I64)

    def truth(self, x: object) -> Vec:
        return cast(self.vector(x), I1)

    def promoted(self, *operands: object) -> list[Vec]:
        vectors = [self.vector(x) for x in operands]
        dtype = F64 if any(x.dtype.is_float for x in vectors) else I64
        return [cast(x, dtype) for x in vectors]

    def unary(self, op: ast.unaryop, x: object) -> object:
        match op:
            case ast.USub() if isinstance(x, int | float):
                return -x
            case ast.USub():
                (vector,) = self.promoted(x)
                return Native(-vector)
            case ast.UAdd():
                return x if isinstance(x, int | float) else Native(*self.promoted(x))
            case ast.Invert() if self.vector(x).dtype is not I1:
                return ~x if isinstance(x, int) else Native(~self.integer(x))
        return Native(~self.truth(x))

    def binary(self, op: ast.operator, left: object, right: object) -> object:
        kind = type(op)
        if (folded := _folded(kind, left, right)) is not None:
            return folded
        if kind not in ARITHMETIC or kind is ast.Pow:
            raise NotCompilable(f"a kernel cannot use the operator {kind.__name__}")
        a, b = self.vector(left), self.vector(right)
        if kind in (ast.BitAnd, ast.BitOr, ast.BitXor) and a.dtype is b.dtype is I1:
            return Native(ARITHMETIC[kind](a, b))
        has_float = a.dtype.is_float or b.dtype.is_float
        if kind is ast.Div or (has_float and kind in _OVERFLOWING):
            return Native(ARITHMETIC[kind](cast(a, F64), cast(b, F64)))
        a, b = self.integer(left), self.integer(right)
        if kind in _OVERFLOWING:
            instruction = getattr(a.builder, _OVERFLOWING[kind])
            return Native(a.holding(instruction(a.value, b.value, flags=self._flags)))
        if kind in (ast.FloorDiv, ast.Mod):
            return Native(floored_division(a, b)[kind is ast.Mod])
        return Native(ARITHMETIC[kind](a, b))

    def compare(self, op: ast.cmpop, left: object, right: object) -> Native:
        if type(op) not in _PREDICATES:
            raise NotCompilable(f"a kernel cannot use the operator {type(op).__name__}")
        a, b = self.promoted(left, right)
        return Native(a.compare(_PREDICATES[type(op)], b))


def _folded(kind: type[ast.AST], a: object, b: object) -> object:
    """The result of literals, which may stand where a literal must, as in `p.load(x, 0, 2 * 4)`."""
    if not (isinstance(a, int | float) and isinstance(b, int | float)) or kind not in ARITHMETIC:
        return None
    if kind in (ast.Pow, ast.LShift) and b > _LARGEST_FOLDED_POWER:
        return None
    try:
        result = ARITHMETIC[kind](a, b)
    except (ArithmeticError, TypeError, ValueError):
        return None
    return result if is_number(result) else None


def floored_division(a: Vec, b: Vec) -> tuple[Vec, Vec]:
    """The quotient and the remainder, as Python's `divmod` has them."""
    harmless = (b.eq(0) | b.eq(-1)).select(1, b)
    quotient, remainder = a.binary("sdiv", harmless), a.binary("srem", harmless)
    is_over = remainder.ne(0) & ((remainder ^ b) < 0)
    quotient = b.eq(-1).select(-a, is_over.select(quotient - 1, quotient))
    return b.eq(0).select(0, quotient), is_over.select(remainder + b, remainder)


def common_type(a: DType, b: DType) -> DType:
    """What a variable that takes numbers of both types holds."""
    return a if a is b else F64 if a.is_float or b.is_float else I64
