"""How a group's addresses move along one variable of its space."""

from collections.abc import Iterable, Sequence

from fusec.analysis.expr import ONE, ZERO, Expr, Var, as_expr, periods_of, position
from fusec.analysis.memo import remembered
from fusec.templates.formula import Choose, Load, Node, reachable
from fusec.templates.group import Group

_SHORTEST_RUN = 4
"""Below this, gathering full vectors beats loading nearly empty ones."""


def separate(e: Expr, variables: Iterable[Var]) -> tuple[Expr, Expr]:
    """The terms that are free of `variables`, and the rest."""
    among = frozenset(variables)
    free = Expr(
        {atoms: k for atoms, k in e.terms if all(among.isdisjoint(a.variables) for a in atoms)}
    )
    return free, e - free


@remembered
def slope(e: Expr, variable: Var) -> Expr | None:
    """How much `e` grows with each step of `variable`, if that is always the same."""
    moving = separate(e, [variable])[1]
    step = moving.substitute({variable: ONE})
    return step if moving == step * variable.expr else None


@remembered
def stride(offset: Expr, variable: Var, run: Expr) -> Expr | None:
    """The slope of `offset` within each run of `run` steps of `variable`."""
    if variable not in offset.variables or run == 1:
        return ZERO
    assert variable.extent is not None
    step = Var("step", run)
    return slope(
        offset.substitute({variable: position("run", variable.extent // run) * run + step.expr}),
        step,
    )


@remembered
def aligned_width(offset: Expr, variable: Var, width: int) -> int:
    """The widest vectors along a variable, up to `width`, that are each one aligned access."""
    assert variable.extent is not None
    width = dividing(width, variable.extent)
    while width > 1:
        lane = Var("lane", as_expr(width))
        first = position("vector", variable.extent // width) * width
        start = offset.substitute({variable: first + lane.expr}) - lane.expr
        if start.is_multiple_of(width) and lane not in start.variables:
            break
        width //= 2
    return width


def linear_run(group: Group, name: str) -> Expr:
    """The longest run of a variable over which no address wraps around: the innermost loop."""
    indices = [load.offset for load in group.loads] + [store.offset for store in group.stores]
    indices += [c for node in group.nodes if isinstance(node, Choose) for c in node.conditions]
    return linear_run_of(indices, group.variable(name))


def linear_run_of(indices: Iterable[Expr], variable: Var) -> Expr:
    run = variable.extent
    assert run is not None
    for period in dict.fromkeys(p for e in dict.fromkeys(indices) for p in periods_of(e, variable)):
        if run % period == 0 and (period.value is None or period.value >= _SHORTEST_RUN):
            run = period
    return run


def indices_of(nodes: Iterable[Node]) -> list[Expr]:
    """The offsets and conditions that some values are computed from."""
    indices = []
    for node in reachable(nodes):
        if isinstance(node, Load):
            indices.append(node.offset)
        elif isinstance(node, Choose):
            indices += node.conditions
    return indices


def digits_of(indices: Sequence[Expr], variable: Var) -> tuple[Expr, ...]:
    """The extents, outermost first, of loops that walk a variable with no division in `indices`.

    The depth of a 3 by 3 convolution over 64 channels has the digits 3, 3 and 64.
    """
    extent = variable.extent
    assert extent is not None
    for period in dict.fromkeys(p for e in indices for p in periods_of(e, variable)):
        if extent not in (0, period) and period != 1 and extent % period == 0:
            high, low = Var(f"{variable.name}h", extent // period), Var(f"{variable.name}l", period)
            split = [e.substitute({variable: high.expr * period + low.expr}) for e in indices]
            return digits_of(split, high) + digits_of(split, low)
    return (extent,)


def widest_access(group: Group, name: str) -> int:
    """The bytes in the largest element that is read or written along a variable."""
    variable = group.variable(name)
    sizes = [load.dtype.size for load in group.loads if variable in load.offset.variables]
    sizes += [store.node.dtype.size for store in group.stores if variable in store.offset.variables]
    return max(sizes, default=4)


def power_of_two_below(n: int) -> int:
    return 1 << max(n, 1).bit_length() - 1


def power_of_two_above(n: int) -> int:
    return 1 << (max(n, 1) - 1).bit_length()


def dividing(width: int, extent: Expr) -> int:
    """The largest power of two up to `width` that divides `extent`."""
    while not extent.is_multiple_of(width):
        width //= 2
    return width


def fitting(width: int, extent: Expr) -> int:
    """`width`, or less if a narrower vector is expected to hold all of `extent`."""
    return width if extent.largest is None else min(width, power_of_two_above(extent.largest))
