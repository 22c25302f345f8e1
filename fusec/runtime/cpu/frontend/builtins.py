"""The names that a kernel may use without assigning them: `p`, and a few of Python's builtins."""

import ast
import inspect
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial, reduce
from typing import Any

from fusec.dtypes import DTYPES, F64, I1, I64
from fusec.primitives.cpu.module import PRIMITIVES
from fusec.primitives.llvm.casts import cast
from fusec.primitives.llvm.common import Integer
from fusec.primitives.llvm.values import Native, Pointer, Vec
from fusec.runtime.cpu.frontend.numbers import Numbers, describe, is_number
from fusec.runtime.cpu.frontend.refusal import NotCompilable

_EXPECTED: dict[object, str] = {
    Pointer: "a pointer",
    Integer: "an integer",
    int: "a literal integer",
    str: "a literal string",
}


@dataclass(frozen=True)
class Module:
    members: Mapping[str, object]
    """A function among them takes the `Numbers` of the kernel, and then its own arguments."""


@dataclass(frozen=True)
class Range:
    """What a `for` loop walks."""

    length: Vec
    item: Callable[[Vec], object]


def _primitive(name: str, numbers: Numbers, *arguments: object) -> object:
    parameters, required = _signature(name)
    if parameters and parameters[-1].kind is parameters[-1].VAR_POSITIONAL:
        parameters = parameters * len(arguments)
    if not required <= len(arguments) <= len(parameters):
        expected = ", ".join(parameter.name for parameter in parameters)
        raise NotCompilable(f"p.{name} takes the positional arguments ({expected})")
    operands = [_operand(numbers, name, *pair) for pair in zip(parameters, arguments, strict=False)]
    try:
        return PRIMITIVES[name](numbers.target, *operands)
    except (TypeError, ValueError, LookupError) as error:
        raise NotCompilable(f"p.{name}: {error}") from error


@cache
def _signature(name: str) -> tuple[list[inspect.Parameter], int]:
    """A primitive's parameters after its target, and how many of them have no default."""
    _, *parameters = inspect.signature(PRIMITIVES[name]).parameters.values()
    return parameters, sum(each.default is each.empty for each in parameters)


def _operand(numbers: Numbers, name: str, parameter: inspect.Parameter, x: object) -> object:
    """A literal integer stays an `int`, and any other number becomes one lane."""
    operand = numbers.vector(x) if is_number(x) and type(x) is not int else x
    if x is None or not isinstance(operand, parameter.annotation):
        expected = _EXPECTED.get(parameter.annotation, "a vector")
    elif parameter.name == "mask" and getattr(operand, "dtype", None) is not I1:
        expected = "a boolean or a vector of i1"
    elif parameter.name == "dtype" and operand not in DTYPES:
        expected = "the name of an element type"
    elif parameter.name == "lanes" and isinstance(operand, int) and operand < 1:
        expected = "positive"
    else:
        return operand
    raise NotCompilable(f"the {parameter.name} of p.{name} must be {expected}, not {describe(x)}")


def _range(numbers: Numbers, *bounds: object) -> Range:
    if not 1 <= len(bounds) <= 3:
        raise NotCompilable("range takes one to three arguments")
    start, stop, step = (0, *bounds, 1) if len(bounds) == 1 else (*bounds, 1)[:3]
    low, high, size = map(numbers.integer, (start, stop, step))
    if not (isinstance(step, int) and step > 0):
        falls = size < 0
        low, high, size = falls.select(high, low), falls.select(low, high), abs(size)
    is_empty = (high <= low) | size.eq(0)
    length = (high - low - 1).binary("udiv", size.eq(0).select(1, size)) + 1

    def item(k: Vec) -> object:
        return numbers.binary(ast.Add(), start, numbers.binary(ast.Mult(), Native(k), step))

    return Range(is_empty.select(0, length), item)


def as_range(numbers: Numbers, x: object) -> Range:
    if isinstance(x, Range):
        return x
    if not isinstance(x, tuple) or not x:
        raise NotCompilable(f"expected a range or a tuple, not {describe(x)}")
    are_numbers = all(map(is_number, x))
    if not are_numbers and (len(set(map(describe, x))) > 1 or not isinstance(x[0], Vec)):
        raise NotCompilable(
            "only a tuple of numbers, or of vectors of one type, takes a variable index"
        )
    first, *rest = numbers.promoted(*x) if are_numbers else x

    def item(k: Vec) -> object:
        chosen = first
        for n, other in enumerate(rest, 1):
            chosen = k.eq(n).select(other, chosen)
        return Native(chosen) if are_numbers else chosen

    return Range(numbers.integer(len(x)), item)


def _enumerate(numbers: Numbers, x: object) -> Range:
    inner = as_range(numbers, x)
    return Range(inner.length, lambda k: (Native(k), inner.item(k)))


def _length(numbers: Numbers, x: object) -> object:
    return len(x) if isinstance(x, tuple) else Native(as_range(numbers, x).length)


def _extreme(pick: Callable[[Vec, Vec], Vec], numbers: Numbers, a: object, *rest: object) -> Native:
    return Native(reduce(pick, numbers.promoted(a, *rest)))


def _round(numbers: Numbers, x: object) -> Native:
    return Native(cast(numbers.target.intrinsic("rint", cast(numbers.vector(x), F64)), I64))


_P = {name: partial(_primitive, name) for name in PRIMITIVES} | {"inf": math.inf, "nan": math.nan}

BUILTINS: dict[str, Any] = {
    "p": Module(_P),
    "range": _range,
    "min": partial(_extreme, Vec.at_most),
    "max": partial(_extreme, Vec.at_least),
    # No emitted kernel has the rest, but one written by hand may.
    "abs": lambda numbers, x: Native(abs(*numbers.promoted(x))),
    "bool": lambda numbers, x: Native(numbers.truth(x)),
    "divmod": lambda numbers, *x: tuple(
        numbers.binary(op, *x) for op in (ast.FloorDiv(), ast.Mod())
    ),
    "enumerate": _enumerate,
    "float": lambda numbers, x: Native(cast(numbers.vector(x), F64)),
    "int": lambda numbers, x: Native(cast(numbers.vector(x), I64)),
    "len": _length,
    "round": _round,
}
