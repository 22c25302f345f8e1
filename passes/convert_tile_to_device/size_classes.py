"""The classes of a dynamic size for which a kernel gets versions of its own.

A matmul that is planned for 512 rows works on twelve at a time, and for one token it throws eleven
away. So its host program has

    if rows <= 4:
        device.launch(matmul_1, ...)
    elif rows <= 16:
        device.launch(matmul_2, ...)
    else:
        device.launch(matmul_0, ...)

The versions have the same ops and buffers, and each is right at every size. Only their `tile.sizes`
differ, and so the templates and tiles that are chosen for them.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace

from fusec.analysis.expr import Expr, Var, as_expr, product
from fusec.dialects.tile import SizeRange
from fusec.templates.cost import TYPICAL_SIZE, typical
from fusec.templates.template import Template

_THIN = {"cpu": (1, 4, 16, 128), "cuda": (16, 128)}
"""Rows of a matmul. The first bounds are for shorter tiles, and the last is for more of them."""
_SMALL_SQUARE = (16,)
"""Rows of a matmul whose columns shrink with them, so that few take next to no time."""
_SHORT = {"cpu": (8, 16), "cuda": (32,)}
"""Lengths of a row: those that fit in one or two vectors, or one warp."""
_MANY_ROWS = 64
"""Fewer short rows take less time than their launch."""
_MOST_VARIABLES = 2
"""A batch and a length. The pixels of a batch of images are never few."""


@dataclass(frozen=True)
class SizeClass:
    bound: int | None
    """Its largest size. The last class has all that are left."""
    ranges: Sequence[SizeRange]
    """What to plan its version for."""


def size_classes(nest: Template, parameters: Sequence[Var]) -> tuple[Expr, list[SizeClass]]:
    """The size that decides between a kernel's versions, and its classes from the smallest up.

    The kernel as it was planned takes the largest sizes, unless it was planned for small ones.
    """
    size, bounds = _deciding(nest)
    variables = [variable for variable in parameters if variable in size.variables]
    if not (bounds and 0 < len(variables) <= _MOST_VARIABLES):
        return size, []
    if typical(size) >= 8 * TYPICAL_SIZE and nest.kind in ("matmul", "staged"):
        bounds = (*bounds, TYPICAL_SIZE)

    def ranges(values: dict[Var, int], *, are_limits: bool) -> list[SizeRange]:
        own = {v: range_of(v) for v in parameters}
        for v, n in values.items():
            own[v] = replace(own[v], hint=n, max=n if are_limits else own[v].max)
        return list(own.values())

    classes, most = list[SizeClass](), size.largest
    for bound in bounds:
        if most is not None and most <= bound:
            break
        if values := _largest_within(size, variables, bound):
            classes.append(SizeClass(bound, ranges(values, are_limits=True)))
    if typical(size) < min(2 * bounds[-1], most or TYPICAL_SIZE):
        values = _largest_within(size, variables, TYPICAL_SIZE)
        classes.append(SizeClass(None, ranges(values, are_limits=False)))
    return size, classes


def range_of(variable: Var) -> SizeRange:
    least, most, hint = variable.expected
    return SizeRange(min=least, max=most, hint=hint)


def _deciding(nest: Template) -> tuple[Expr, Sequence[int]]:
    estimator, kind = nest.estimator, nest.device.kind
    match nest.kind:
        case "matmul" | "staged":
            m, n = (nest.group.extents[name] for name in "mn")
            return m, _SMALL_SQUARE if m.variables <= n.variables else _THIN[kind]
        case "reduction":
            run = estimator.run("r" if nest.version.name.startswith("column") else "c")
        case "pointwise":
            run = estimator.run("i")
        case _:
            return as_expr(0), ()
    # A hint is no limit: a program that was traced with two rows may be given a million.
    most_rows = (product(nest.group.extents.values()) // run).largest if run != 0 else 0
    return run, _SHORT[kind] if most_rows is None or most_rows >= _MANY_ROWS else ()


def _largest_within(size: Expr, variables: Sequence[Var], bound: int) -> dict[Var, int]:
    """Values in the variables' ranges that bring the size up to the bound, the last one first.

    There are none if it is always above the bound.
    """
    values = {variable: max(variable.expected.least, 1) for variable in variables}

    def size_with(changed: dict[Var, int]) -> int:
        return typical(size.substitute({v: as_expr(n) for v, n in (values | changed).items()}))

    if size_with({}) > bound:
        return {}
    for variable in reversed(variables):
        # A size may be a fraction of its variable, as the patches of an image are.
        last = values[variable] + bound * TYPICAL_SIZE
        options = range(values[variable], min(variable.expected.most or last, last) + 1)
        count = bisect_right(options, bound, key=lambda n: size_with({variable: n}))
        values[variable] += max(count - 1, 0)
    return values
