"""Reductions over axes and over windows."""

import math
from collections.abc import Mapping, Sequence
from itertools import product

from xdsl.ir import Region, SSAValue

from fusec.dialects import tile
from fusec.dialects.stablehlo import HloOp
from fusec.dialects.tile import Size
from fusec.dialects.tile.base import require
from fusec.dialects.types import dtype_of, shape_of
from fusec.dtypes import I1, I32
from fusec.passes import importing
from fusec.passes.convert_stablehlo_to_tile.bits import total_order
from fusec.passes.convert_stablehlo_to_tile.bodies import (
    apply_body,
    combiner_of,
    promote,
    returned,
    spelled,
)
from fusec.passes.convert_stablehlo_to_tile.rules import Rules
from fusec.passes.importing import Importer, Unsupported, Window, splat_of
from fusec.scalar_ops import identity

RULES = Rules()

Values = Sequence[SSAValue]

_MOST_STEPS = 256
"""How far a top-k or a window is unrolled. Each step takes a handful of ops."""


def _arg_body(order: str) -> list[str]:
    better = f"or({order}(0, 2), NE(0, 0))"
    return [f"select({better}, 0, 2)", f"select(or({better}, and(EQ(0, 2), LT(1, 3))), 1, 3)"]


_ARG_REDUCTIONS = {"max": (_arg_body("GT"), tile.ArgmaxOp), "min": (_arg_body("LT"), tile.ArgminOp)}


def _is_identity(init: SSAValue, combiner: str) -> bool:
    return splat_of(init) == identity(combiner, dtype_of(init))


def _split(b: Importer, body: Region, operands: Values) -> tuple[Values, Values]:
    values = promote(b, body, operands)
    return values[: len(values) // 2], values[len(values) // 2 :]


@RULES("reduce")
def _reduce(b: Importer, op: HloOp) -> Values:
    body, axes = op.regions[0], op.integers("dimensions")
    inputs, inits = _split(b, body, op.operands)
    return _arg_reduce(b, body, inputs, inits, axes) or _combine(b, body, inputs, inits, axes)


def _arg_reduce(
    b: Importer, body: Region, inputs: Values, inits: Values, axes: Sequence[int]
) -> Values | None:
    """Recognises a reduction of values with their positions, where the first NaN or best wins."""
    if len(inputs) != 2 or len(axes) != 1 or splat_of(inits[1]) != 0:
        return None
    (x, positions), [axis] = inputs, axes
    if not isinstance(iota := positions.owner, tile.IotaOp) or iota.axis.value.data != axis:
        return None
    for combiner, (expected, find) in _ARG_REDUCTIONS.items():
        if _is_identity(inits[0], combiner) and list(map(spelled, returned(body))) == expected:
            return [b.reduce(combiner, x, axes), b.emit(find(x, axis, dtype_of(positions)))]
    return None


def _combine(
    b: Importer, body: Region, inputs: Values, inits: Values, axes: Sequence[int]
) -> Values:
    combiners = [combiner_of(body, number) for number in range(len(inputs))]
    if None in combiners:
        return _tree(b, body, inputs, inits, axes)
    results = []
    for combiner, x, init in zip(filter(None, combiners), inputs, inits, strict=True):
        result = b.reduce(combiner, x, axes)
        if not _is_identity(init, combiner):
            result = b.apply(combiner, b.broadcast(init, [], b.sizes(result)), result)
        results.append(result)
    return results


def _tree(b: Importer, body: Region, inputs: Values, inits: Values, axes: Sequence[int]) -> Values:
    """Any other body combines neighbours, halving their number each round and keeping order."""
    sizes = b.sizes(inputs[0])
    kept = [axis for axis in range(len(sizes)) if axis not in axes]
    count, outer = b.host.product(sizes[axis] for axis in axes), [sizes[axis] for axis in kept]
    if not isinstance(count, int):
        raise Unsupported("a body that is no plain combiner, argmax or argmin needs static sizes")
    starts = [b.broadcast(init, [], [*outer, 1]) for init in inits]
    rows = [b.reshape(b.transpose(x, [*kept, *sorted(axes)]), [*outer, count]) for x in inputs]
    done, last = [0] * len(outer), len(outer)
    while count > 1:
        pairs, odd = divmod(count, 2)
        strides = [*[1] * last, 2]
        halves = [
            b.slice(x, [*done, side], [*outer, pairs], strides) for side in (0, 1) for x in rows
        ]
        rows = [
            b.concat([combined, b.slice_axis(x, last, count - odd, odd)], last)
            for combined, x in zip(apply_body(b, body, halves), rows, strict=True)
        ]
        count = pairs + odd
    return [
        b.reshape(x, outer) for x in (apply_body(b, body, [*starts, *rows]) if count else starts)
    ]


def windows_of(
    sizes: Sequence[Size],
    strides: Sequence[int],
    dilations: Sequence[int],
    padding: Sequence[Size],
    spreads: Sequence[int],
) -> list[Window]:
    """`padding` has each axis's low and high amounts in turn."""
    rows = zip(sizes, strides, dilations, padding[::2], padding[1::2], spreads, strict=True)
    return [Window(*row) for row in rows]


def _static_windows(op: HloOp) -> list[Window]:
    rank = len(shape_of(op.operands[0]))
    names = ("window_dimensions", "window_strides", "window_dilations", "base_dilations")
    sizes, strides, dilations, spreads = (op.integers(name, rank, 1) for name in names)
    return windows_of(sizes, strides, dilations, op.integers("padding", 2 * rank, 0), spreads)


@RULES("reduce_window")
def _reduce_window(b: Importer, op: HloOp) -> Values:
    return reduce_windows(b, op.regions[0], op.operands, _static_windows(op))


def reduce_windows(b: Importer, body: Region, operands: Values, every: Sequence[Window]) -> Values:
    inputs, inits = _split(b, body, operands)
    windows = {axis: window for axis, window in enumerate(every) if window != Window(1)}
    combiner = combiner_of(body) if len(inputs) == 1 else None
    plain = combiner and _is_identity(inits[0], combiner)
    if combiner and plain and (scanned := _scan(b, combiner, inputs[0], windows)):
        return [scanned]
    views = [
        importing.sliding_windows(b, x, windows, i) for x, i in zip(inputs, inits, strict=True)
    ]
    return _combine(b, body, views, inits, range(len(every), len(every) + len(windows)))


def _scan(
    b: Importer, combiner: str, x: SSAValue, windows: Mapping[int, Window]
) -> SSAValue | None:
    """A cumulative sum arrives as a window as long as its axis, padded on one side."""
    if len(windows) != 1:
        return None
    [(axis, w)], host = windows.items(), b.host
    extent = b.size(x, axis)
    if (w.stride, w.dilation, w.spread) != (1, 1, 1) or not host.equal(w.size, extent):
        return None
    for flipped, padded, bare in (([], w.low, w.high), ([axis], w.high, w.low)):
        if host.equal(bare, 0) and host.equal(host.add(padded, 1), extent):
            scanned = b.emit(tile.ScanOp(combiner, importing.reverse(b, x, flipped), axis))
            return importing.reverse(b, scanned, flipped)
    return None


@RULES("select_and_scatter")
def _select_and_scatter(b: Importer, op: HloOp) -> SSAValue:
    """The gradient of pooling, unrolled over the places in a window."""
    (x, source, init), (select, scatter) = op.operands, op.regions
    windows, host = _static_windows(op), b.host
    lengths = op.integers("window_dimensions", len(windows), 1)
    require(math.prod(lengths) <= _MOST_STEPS, f"the window has over {_MOST_STEPS} elements")
    if (combiner := combiner_of(scatter)) is None:
        raise Unsupported("its scatter region is no plain combiner")
    sizes, counts, strides = b.sizes(x), b.sizes(source), [w.stride for w in windows]
    low, high = [w.low for w in windows], [w.high for w in windows]
    padded = importing.pad(b, x, init, low, high)
    real = importing.pad(b, b.constant(True, I1, sizes), b.constant(False, I1), low, high)
    places = list(product(*map(range, lengths)))

    best, chosen = b.broadcast(init, [], counts), b.constant(-1, I32, counts)
    for number, place in enumerate(places):
        value, exists = (b.slice(tensor, place, counts, strides) for tensor in (padded, real))
        stays = b.apply("and", b.compare("ge", chosen, 0), apply_body(b, select, [best, value])[0])
        takes = b.apply("and", exists, b.apply("not", stays))
        best, chosen = b.select(takes, value, best), b.select(takes, number, chosen)

    result, neutral = b.broadcast(init, [], sizes), identity(combiner, dtype_of(x))
    fill, gaps = b.constant(neutral, dtype_of(x)), [stride - 1 for stride in strides]
    spans = [host.add(host.mul(host.sub(n, 1), s), 1) for n, s in zip(counts, strides, strict=True)]
    for number, place in enumerate(places):
        before = [host.sub(at, margin) for at, margin in zip(place, low, strict=True)]
        after = [host.sub(n, host.add(i, j)) for n, i, j in zip(sizes, before, spans, strict=True)]
        share = b.select(b.compare("eq", chosen, number), source, neutral)
        result = b.apply(combiner, result, importing.pad(b, share, fill, before, after, gaps))
    return result


@RULES("chlo.top_k")
def _top_k(b: Importer, op: HloOp) -> Values:
    """Each step finds the greatest element that comes after the last one found."""
    x, k, dtype = op.operands[0], op.integer("k"), dtype_of(op.results[1])
    require(k <= _MOST_STEPS, f"k is over {_MOST_STEPS}")
    *outer, _ = sizes = b.sizes(x)
    if k == 0:
        return [b.constant(0, dtype_of(result), [*outer, 0]) for result in op.results]
    axis, keys = len(outer), total_order(b, x)
    positions, left, found = b.iota(axis, sizes, dtype), b.constant(True, I1, sizes), []

    def across(combiner: str, values: SSAValue) -> SSAValue:
        return b.broadcast(b.reduce(combiner, values, [axis]), range(axis), sizes)

    for _ in range(k):
        best = across("max", b.select(left, keys, dtype_of(keys).lowest))
        ties = b.apply("and", left, b.compare("eq", keys, best))
        first = across("min", b.select(ties, positions, dtype.highest))
        later = b.apply("and", b.compare("eq", keys, best), b.compare("gt", positions, first))
        left = b.apply("or", b.compare("lt", keys, best), later)
        found.append(b.slice_axis(first, axis, 0, 1))
    indices = b.concat(found, axis)
    rows = [b.iota(i, [*outer, k]) for i in range(axis)]
    return [b.emit(tile.GatherOp(x, [*rows, indices])), indices]


@RULES("map")
def _map(b: Importer, op: HloOp) -> Values:
    return apply_body(b, op.regions[0], op.operands)
