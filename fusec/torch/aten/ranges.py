"""What PyTorch's shape environment knows of a graph's dynamic sizes, as `tile.sizes` has it."""

import math
from collections.abc import Sequence
from typing import Any

import sympy
import torch

from fusec.dialects.tile import LARGEST_SIZE, SizeRange
from fusec.templates.access import power_of_two_above
from fusec.templates.cost import TYPICAL_SIZE

Hints = dict[sympy.Symbol, int]


def ranges_of(examples: Sequence[Any]) -> list[list[SizeRange]]:
    """For each argument of a graph, one for each dynamic axis, or for the integer that it is."""
    sizes = [_symbolic(getattr(each, "shape", [each])) for each in examples]
    shapes = [each.shape for each in examples if _symbolic(getattr(each, "shape", []))]
    hints = _hints([size for own in sizes for size in own], shapes)
    return [[_range(size, hints) for size in own] for own in sizes]


def _symbolic(sizes: Sequence[Any]) -> list[torch.SymInt]:
    return [n for n in sizes if isinstance(n, torch.SymInt) and not n.node.expr.is_Integer]


def _hints(sizes: Sequence[torch.SymInt], shapes: Sequence[torch.Size]) -> Hints:
    """The example's sizes, doubled until an argument has as many rows as a typical one.

    A plan for many rows costs little at few, as those have their own versions, but a plan for few
    may be poor at many. Powers of two let similar examples find one program in the cache.
    """
    if not sizes:
        return {}
    traced = sizes[0].node.shape_env
    symbols = {symbol for size in sizes for symbol in size.node.expr.free_symbols}
    known = {s: int(n) for s, n in traced.backed_var_to_val.items() if s in symbols and n > 0}
    most = {s: _finite(traced.bound_sympy(s).upper) or LARGEST_SIZE for s in known}
    for doublings in range(TYPICAL_SIZE.bit_length()):
        hints = {s: min(power_of_two_above(n) << doublings, most[s]) for s, n in known.items()}
        if not shapes or any(_rows(shape, hints) >= TYPICAL_SIZE for shape in shapes):
            break
    return hints


def _rows(shape: torch.Size, hints: Hints) -> int:
    """All its elements but for a last axis that is static, which is most often the features."""
    counted = shape if _symbolic(shape[-1:]) else shape[:-1]
    return math.prod(n if isinstance(n, int) else _hint(n, hints) or TYPICAL_SIZE for n in counted)


def _hint(size: torch.SymInt, hints: Hints) -> int | None:
    return _finite(sympy.sympify(size.node.expr.xreplace(hints)))


def _range(size: torch.SymInt, hints: Hints) -> SizeRange:
    traced, expression = size.node.shape_env, size.node.expr
    bounds = traced.bound_sympy(expression)
    # Tracing takes every size to be at least 2, but an exported program is called with 1 too.
    is_given = all(traced.bound_sympy(symbol).lower > 2 for symbol in expression.free_symbols)
    least = (is_given and _finite(bounds.lower)) or 0
    factor, _ = expression.as_content_primitive()
    divisors = [_finite(m.args[1]) for m in traced.divisible if m.args[0] == expression]
    multiple = math.lcm(*(n or 1 for n in (_finite(factor), *divisors)))
    return SizeRange(least, _finite(bounds.upper), multiple, _hint(size, hints))


def _finite(number: Any) -> int | None:
    """PyTorch's stand-ins for infinity are close to the largest index."""
    return int(number) if number.is_Integer and 0 < number < LARGEST_SIZE // 2 else None
