"""The gradient of pooling: each window chooses an element, and its source is scattered there."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import product

from xdsl.ir import Region, SSAValue

from fusec.dialects.stablehlo import HloOp
from fusec.dialects.types import dtype_of, shape_of
from fusec.dtypes import I1, I32
from fusec.integers import ceildiv
from fusec.passes import importing
from fusec.passes.convert_stablehlo_to_tile.bodies import apply_body, promote
from fusec.passes.convert_stablehlo_to_tile.reductions import static_windows
from fusec.passes.convert_stablehlo_to_tile.rules import Rules
from fusec.passes.importing import Importer, Places, Window, arrange, scatter
from fusec.passes.importing.builder import position_dtype

RULES = Rules()

_MOST_PHASES = 4
"""Windows that overlap a little go in phases, within each of which none do: 3 by 3 at stride 2."""


@RULES("select_and_scatter")
def _select_and_scatter(b: Importer, op: HloOp) -> Sequence[SSAValue]:
    """Each of the three operands has two parts if it is complex."""
    (select, combine), parts = op.regions, len(op.results)
    xs, sources, inits = (op.operands[n * parts : (n + 1) * parts] for n in range(3))
    promoted = promote(b, combine, [*inits, *sources])
    x, inits, sources = xs[0], promoted[:parts], promoted[parts:]
    windows = {axis: w for axis, w in enumerate(static_windows(op)) if w != Window(1)}
    results, counts = [b.broadcast(init, [], b.sizes(x)) for init in inits], b.sizes(sources[0])
    starts = _positions(b, _choose(b, select, xs, windows), x, windows)
    rank, counting = len(counts), min(windows, default=0)
    along = [None if axis in windows else axis for axis in range(rank)]
    periods = [
        ceildiv(_length(windows[a]), windows[a].stride) if a in windows else 1 for a in range(rank)
    ]
    is_unique = math.prod(periods) <= _MOST_PHASES
    periods = periods if is_unique else [1] * rank
    for phase in product(*map(range, periods)):
        steps = zip(counts, phase, periods, strict=True)
        sizes = [b.host.floordiv(b.host.add(n, k - 1 - first), k) for n, first, k in steps]
        updates, indices = (
            [
                arrange(b, b.slice(each, phase, sizes, periods), along, rank, counting)
                for each in group
            ]
            for group in (sources, starts)
        )
        places = Places(dict(zip(windows, indices, strict=True)), is_unique)
        results = [*scatter(b, results, updates, places, partial(apply_body, b, combine))]
    return results


def _length(window: Window) -> int:
    assert isinstance(window.size, int)
    return window.size


def _choose(
    b: Importer, select: Region, xs: Sequence[SSAValue], windows: dict[int, Window]
) -> SSAValue:
    """The chosen place in each window, in row-major order, or -1 if it holds only padding."""
    x, parts = xs[0], len(xs)
    rank, zero, none = len(shape_of(x)), b.constant(0, dtype_of(x)), b.constant(-1, I32)
    values = [importing.sliding_windows(b, part, windows, zero) for part in xs]
    real = b.constant(True, I1, b.sizes(x))
    exists = importing.sliding_windows(b, real, windows, b.constant(False, I1))
    lengths, inside = list(map(_length, windows.values())), range(rank, rank + len(windows))
    numbers = b.reshape(b.iota(0, [math.prod(lengths)], I32), lengths)

    def step(given: Sequence[SSAValue]) -> Sequence[SSAValue]:
        (*best, chosen), (*value, place, is_real) = given[: parts + 1], given[parts + 1 :]
        stays = b.apply("and", b.compare("ge", chosen, 0), apply_body(b, select, best + value)[0])
        takes = b.apply("and", is_real, b.apply("not", stays))
        return [
            b.select(takes, *pair) for pair in zip([*value, place], [*best, chosen], strict=True)
        ]

    state, starts = [*map(dtype_of, xs), I32], [*[zero] * parts, none]
    function, captures = importing.trace_function(b, [*state, *state, I1], step)
    terms = [*values, b.broadcast(numbers, inside, b.sizes(exists)), exists]
    return importing.fold(b, function, terms, inside, starts, captures, in_order=True)[-1]


def _positions(
    b: Importer, chosen: SSAValue, x: SSAValue, windows: dict[int, Window]
) -> list[SSAValue]:
    """For each axis that has windows, the position in `x` of each one's choice, or -1."""
    positions, rest, counts = list[SSAValue](), chosen, b.sizes(chosen)
    for axis, window in reversed(windows.items()):
        assert isinstance(window.low, int)
        dtype = position_dtype(b.host.add(b.size(x, axis), abs(window.low) + _length(window)))
        first = b.apply(
            "sub", b.apply("mul", b.iota(axis, counts, dtype), window.stride), window.low
        )
        within = b.cast(b.apply("rem", rest, _length(window)), dtype)
        positions.append(b.select(b.compare("ge", chosen, 0), b.apply("add", first, within), -1))
        rest = b.apply("div", rest, _length(window))
    return positions[::-1]
