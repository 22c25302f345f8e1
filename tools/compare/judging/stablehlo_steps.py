"""Each step adds an op or a few to a `stablehlo.Program`. All draws come before the tracing."""

import math
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from compare.judging.cases import MOST_FACTORS, MOST_TERMS, Match, is_float

FLOATS = [*map(np.dtype, ["f4", "f4", "f8", "f2", jnp.bfloat16])]
SIGNED = [*map(np.dtype, ["i4", "i4", "i1", "i2", "i8"])]
INTEGERS = [*SIGNED, *map(np.dtype, ["u1", "u2", "u4", "u8"])]
BOOL = np.dtype(bool)
NUMBERS = FLOATS * 2 + INTEGERS
DTYPES = [*NUMBERS, BOOL, BOOL]

STEPS = []


def step(weight):
    return lambda function: STEPS.extend([function] * weight) or function


def _indices(p, shape, extent, dtype=None):
    """Mostly in range, and else a little or far outside."""
    dtype = dtype or p.choice(INTEGERS)
    info = np.iinfo(dtype)
    outside = [max(-1, info.min), max(-3, info.min), min(extent + 1, info.max), info.min, info.max]
    return p.given(p.among([*range(min(extent, 127))] * 3 + outside, shape, dtype))


@step(5)
def view(p):
    x = p.pick(rank=1)
    axis, axes, order = p.randrange(x.rank), p.subset(range(x.rank)), p.shuffled(range(x.rank))
    cuts = tuple(
        slice(
            p.choice([None, p.randrange(n)]), p.choice([None, n - 1]), p.choice([1, 2, 3, -1, -2])
        )
        for n in x.shape
    )
    shift, sizes = p.randint(-3, 3), p.shuffled(x.shape)
    mode = p.choice(["edge", "reflect", "symmetric", "wrap"])
    widths = [(p.randint(0, 2), p.randint(0, 2)) if i == axis else (0, 0) for i in range(x.rank)]
    views = [
        lambda x: x.transpose(order),
        lambda x: lax.rev(x, axes),
        lambda x: x[cuts],
        lambda x: x.reshape(-1),
        lambda x: lax.reshape(x, sizes, order),
        lambda x: jnp.roll(x, shift, axis),
        lambda x: jnp.repeat(x, 2, axis),
        lambda x: jnp.stack([x, lax.rev(x, axes)], axis),
        lambda x: jnp.pad(x, widths, mode),
        lambda x: jnp.broadcast_to(
            jnp.expand_dims(x, axis), (2, *x.shape[:axis], 2, *x.shape[axis:])
        ),
        lambda x: lax.optimization_barrier(x),
    ]
    if x.rank > 1:
        views += [lambda x: jnp.diagonal(x, shift // 2, *order[:2]), lambda x: jnp.tril(x, shift)]
    p.apply(p.choice(views), x, tame=x.tame)


@step(1)
def concatenate(p):
    x = p.pick(rank=1)
    axis = p.randrange(x.rank)
    shapes = [(*x.shape[:axis], p.randint(0, 3), *x.shape[axis + 1 :]) for _ in range(2)]
    parts = p.shuffled([x, *(p.like(shape, x.dtype) for shape in shapes)])
    p.apply(lambda *parts: lax.concatenate(parts, axis), *parts)


@step(2)
def pad(p):
    x, amounts = p.pick(rank=1, most=60), []
    for n in x.shape:
        low, gap = p.randint(-2, 2), p.choice([0, 0, 1, 2])
        amounts.append((low, max(p.randint(-2, 2), -(low + n + (n - 1) * gap)), gap))
    p.apply(lambda x, fill: lax.pad(x, fill, amounts), x, p.like((), x.dtype))


@step(3)
def dynamic_slice(p):
    x, dtype = p.pick(rank=1), p.choice(INTEGERS)
    # XLA merges a slice of a slice, and then clamps only once.
    x = p.apply(lax.optimization_barrier, x, tame=x.tame, shown=False)
    sizes = [p.randint(1, n) for n in x.shape]
    starts, wrap = (
        [_indices(p, (), n, dtype) for n in x.shape],
        p.chance(0.5) and max(x.shape) < 128,
    )
    if p.chance(0.5):
        p.apply(
            lambda x, *at: lax.dynamic_slice(x, at, sizes, allow_negative_indices=wrap), x, *starts
        )
    else:
        update = partial(lax.dynamic_update_slice, allow_negative_indices=wrap)
        p.apply(lambda x, y, *at: update(x, y, at), x, p.like(sizes, x.dtype), *starts)


def _windowed(p, x):
    """Dimension numbers that a gather and a scatter share, and indices to go with them."""
    roles = p.choices(["window", "window", "dropped", "batching"], k=x.rank)
    roles[p.randrange(x.rank)] = p.choice(["window", "dropped"])
    kept, dropped, batching = (
        tuple(i for i, r in enumerate(roles) if r == role)
        for role in ("window", "dropped", "batching")
    )
    mapped = tuple(p.shuffled(p.subset(kept + dropped, 1)))
    sizes = [p.randint(1, n) if i in kept else 1 for i, n in enumerate(x.shape)]
    batch = p.shuffled([*batching, *[None] * p.randint(0, 2)])
    counts = [p.randint(1, 4) if axis is None else x.shape[axis] for axis in batch]
    window = tuple(sorted(p.sample(range(len(batch) + len(kept)), len(kept))))
    indices = _indices(p, (*counts, len(mapped)), min(x.shape[axis] for axis in mapped))
    shape = list(counts)
    for at, axis in zip(window, kept, strict=True):
        shape.insert(at, sizes[axis])
    numbers = (window, dropped, mapped, batching, tuple(map(batch.index, batching)))
    return numbers, indices, sizes, shape


@step(3)
def gather(p):
    x = p.pick(rank=1, most=100)
    numbers, indices, sizes, _ = _windowed(p, x)
    # XLA clamps, so even a broken promise has one meaning.
    mode = p.choice(["clip", "fill", "promise_in_bounds"])
    numbers = lax.GatherDimensionNumbers(*numbers)
    p.apply(lambda x, at: lax.gather(x, at, numbers, sizes, mode=mode), x, indices)


@step(3)
def scatter(p):
    x = p.pick(NUMBERS, rank=1, tame=True, most=100)
    numbers, indices, _, shape = _windowed(p, x)
    # Which of two overwrites wins is not specified, nor what a window half outside does.
    kinds = [lax.scatter_add, lax.scatter_sub, lax.scatter_min, lax.scatter_max]
    count = math.prod(indices.shape[:-1])
    kinds += [lax.scatter_mul] * (count <= MOST_FACTORS) + [lax.scatter] * 9 * (count == 1)
    function, numbers = p.choice(kinds), lax.ScatterDimensionNumbers(*numbers)
    is_point = all(shape[axis] == 1 for axis in numbers.update_window_dims)
    mode = "drop" if is_point else "clip"
    updates = p.like(shape, x.dtype, tame=True)
    p.apply(lambda x, at, y: function(x, at, y, numbers, mode=mode), x, indices, updates)


@step(3)
def index(p):
    x = p.pick(rank=1, tame=True, most=100)
    axis = p.randrange(x.rank)
    n, before = x.shape[axis], (slice(None),) * axis
    mode, count = p.choice(["clip", "fill", "wrap"]), p.randint(1, n)
    match p.randrange(4):
        case 0:
            at = _indices(p, p.shape(p.randint(0, 2)), n, p.choice(SIGNED))
            p.apply(lambda x, at: jnp.take(x, at, axis, mode=mode), x, at)
        case 1:
            at = _indices(p, (*x.shape[:axis], 2, *x.shape[axis + 1 :]), n, p.choice(SIGNED))
            p.apply(lambda x, at: jnp.take_along_axis(x, at, axis), x, at)
        case 2:
            at = p.given(np.array(p.sample(range(n + 2), count), "i4"))
            y = p.like((*x.shape[:axis], count, *x.shape[axis + 1 :]), x.dtype)
            p.apply(lambda x, at, y: x.at[(*before, at)].set(y), x, at, y)
        case 3:
            cut = (*before, p.choice([count - 1, slice(count - 1, None), slice(None, count, 2)]))
            method = p.choice(["set", "max", "min", *["add", "multiply"] * (x.dtype != BOOL)])
            p.apply(lambda x, y: getattr(x.at[cut], method)(y), x, p.like((), x.dtype, True))


def _wider(p, dtype):
    """A type for the sums of products."""
    if dtype == BOOL:
        return None
    family = FLOATS if is_float(dtype) else [t for t in INTEGERS if t.kind == dtype.kind]
    return p.choice([None, None, *(t for t in family if t.itemsize > dtype.itemsize)])


@step(3)
def dot(p):
    x = p.pick(tame=True, most=MOST_TERMS)
    axes = p.shuffled(range(x.rank))
    cut, end = sorted(p.choices(range(x.rank + 1), k=2)) if p.chance(0.5) else (0, 1)
    batch, summed = axes[:cut], axes[cut:end]
    others = p.shuffled([*batch, *summed, *[None] * p.randint(0, 2)])
    y = p.like([p.randint(1, 4) if i is None else x.shape[i] for i in others], x.dtype, True)
    numbers = [(side, [others.index(i) for i in side]) for side in (summed, batch)]
    if p.chance(0.5):
        x, y, numbers = y, x, [pair[::-1] for pair in numbers]
    dtype = _wider(p, x.dtype)
    p.apply(lambda x, y: lax.dot_general(x, y, numbers, preferred_element_type=dtype), x, y)


@step(3)
def convolution(p):
    count, dtype = p.choice([0, 1, 1, 2, 2]), p.choice(NUMBERS)
    features, batches = p.choice([(1, 1), (1, 1), (2, 1), (3, 1), (1, 2)])
    inner, outer = p.randint(1, 3), p.randint(1, 3) * features * batches
    image = [p.randint(1, 2) * batches, inner * features, *(p.randint(2, 6) for _ in range(count))]
    kernel = [outer, inner, *(p.randint(1, 3) for _ in range(count))]
    numbers = lax.ConvDimensionNumbers(*(tuple(p.shuffled(range(count + 2))) for _ in range(3)))
    image, kernel = (
        [sizes[spec.index(i)] for i in range(count + 2)]
        for sizes, spec in zip((image, kernel), numbers, strict=False)
    )
    strides, spreads, dilations = (p.choices([1, 1, 2, 3], k=count) for _ in range(3))
    padding = [(p.randint(-1, 3), p.randint(0, 3)) for _ in range(count)]
    options = (strides, padding, spreads, dilations, numbers, features, batches)
    convolve = partial(lax.conv_general_dilated, preferred_element_type=_wider(p, dtype))
    # Whether a hole or the padding meets an infinity, and makes a NaN, differs among XLA's paths.
    finite = range(0 if dtype.kind == "u" else -2, 3)
    x, weights = (p.given(p.among(finite, shape, dtype)) for shape in (image, kernel))
    p.apply(lambda x, weights: convolve(x, weights, *options), x, weights)


@step(5)
def reduce(p):
    x = p.pick(rank=1, tame=True, most=MOST_TERMS)
    axes, axis = tuple(p.subset(range(x.rank))), p.randrange(x.rank)
    dtype, reverse, k = p.choice(INTEGERS), p.chance(0.5), p.randint(0, x.shape[-1])
    functions = [partial(f, axis=axes) for f in (jnp.sum, jnp.max, jnp.min, jnp.any, jnp.all)]
    functions += [partial(f, axis=axis) for f in (jnp.nanargmax, jnp.nanmin, jnp.count_nonzero)]
    functions += [lambda x, f=f: f(x, axis, dtype) for f in (lax.argmax, lax.argmin)]
    functions += [jnp.argmax]
    if x.dtype != BOOL:
        scans = [lax.cumsum, lax.cummax, lax.cummin] + [lax.cumprod] * (
            x.shape[axis] <= MOST_FACTORS
        )
        functions += [partial(f, axis=axis, reverse=reverse) for f in scans]
        functions += [partial(lax.associative_scan, lax.add, reverse=reverse, axis=axis)]
        # A total order sees the sign of a zero or a NaN.
        functions += [lambda x: lax.top_k(jnp.where((x == 0) | (x != x), 0, x), k)]
    if not is_float(x.dtype):
        bitwise = (lax.reduce_and, lax.reduce_or, lax.reduce_xor)
        functions += [partial(f, axes=axes) for f in bitwise]
    if not is_float(x.dtype) or math.prod(x.shape) <= MOST_FACTORS:
        functions += [partial(jnp.prod, axis=axes)]
    p.apply(p.choice(functions), x)


@step(2)
def reduce_by_region(p):
    """XLA may use the init any number of times, so it is neutral or the combiner is idempotent."""
    x = p.pick(INTEGERS, rank=1)
    axes, zero = p.subset(range(x.rank), 1), x.dtype.type(0)
    if math.prod(x.shape[axis] for axis in axes) == 1:
        return  # Here XLA does not use it at all.

    def greater(a, b):
        wins = (a[0] > b[0]) | ((a[0] == b[0]) & (a[1] > b[1]))
        return jnp.where(wins, a[0], b[0]), jnp.where(wins, a[1], b[1])

    combiner = p.choice([lax.max, lax.min, lax.bitwise_or, lax.bitwise_and])
    functions = [
        lambda x, y, init: lax.reduce(x, init, combiner, axes),
        lambda x, y, init: lax.reduce(x, zero, lambda a, b: a + b + a * b, axes),
        lambda x, y, init: lax.reduce((x, y), (init, init), greater, axes),
        lambda x, y, init: lax.reduce(
            (x, y), (zero, init), lambda a, b: (a[0] + b[0], combiner(b[1], a[1])), axes
        ),
    ]
    p.apply(p.choice(functions), x, p.like(x.shape, x.dtype), p.like((), x.dtype))


@step(3)
def pool(p):
    x = p.pick(NUMBERS, rank=1, tame=True, most=MOST_TERMS)
    window = [p.randint(1, min(n, 3)) for n in x.shape]
    strides, spreads, dilations = (p.choices([1, 1, 1, 2], k=x.rank) for _ in range(3))
    padding = [(p.randint(0, n - 1), p.randint(0, n - 1)) for n in window]
    info = None if is_float(x.dtype) else np.iinfo(x.dtype)
    low, high = (info.min, info.max) if info else (-np.inf, np.inf)
    combiner, init = p.choice([(lax.add, 0), (lax.max, low), (lax.min, high)])
    pooled = partial(lax.reduce_window, init_value=x.dtype.type(init), computation=combiner)
    pooled = partial(pooled, window_dimensions=window, window_strides=strides, padding=padding)
    if info or p.chance(0.5):
        p.apply(partial(pooled, base_dilation=spreads, window_dilation=dilations), x)
        return
    shape = jax.eval_shape(pooled, jax.ShapeDtypeStruct(x.shape, x.dtype)).shape
    # With a NaN, what is selected depends on the order of a window.
    p.apply(
        lambda x, g: jax.vjp(pooled, jnp.where(x == x, x, 0))[1](g), x, p.like(shape, x.dtype, True)
    )


_ARITHMETIC = [jnp.add, jnp.multiply, jnp.maximum, jnp.minimum, jnp.fmax]
_TESTS = [lax.eq, lax.ne, lax.lt, lax.le, lax.gt, lax.ge]
_OF_INTEGERS = [
    *(lax.div, lax.rem, jnp.floor_divide, jnp.mod, lax.bitwise_and, lax.bitwise_or),
    *(lax.bitwise_xor, lax.shift_left, lax.shift_right_arithmetic, lax.shift_right_logical),
    *(lambda x, y: lax.population_count(x), lambda x, y: ~x),
    # XLA folds this wrongly for a negative constant.
    lambda x, y: lax.clz(lax.optimization_barrier(x)),
]
_OF_NUMBERS = [
    *(lax.sub, lambda x, y: -x, lambda x, y: jnp.abs(x), lambda x, y: lax.sign(x)),
    *(lambda x, y: x**3, lambda x, y: lax.square(x), lambda x, y: lax.clamp(y, x, y * y)),
]


def _binary(p, dtype):
    """A function of two tensors, with a result like them."""
    numbers = _OF_NUMBERS if dtype != BOOL else [lax.bitwise_xor]
    test = p.choice(_TESTS)
    choose = [lambda x, y: jnp.where(test(x, y), x, y)] * 3
    return p.choice(_ARITHMETIC + numbers + choose + _OF_INTEGERS * (dtype in INTEGERS))


@step(4)
def elementwise(p):
    x = p.pick(tame=True)
    function = p.choice(_TESTS) if p.chance(0.2) else _binary(p, x.dtype)
    p.apply(function, x, p.like(x.shape, x.dtype, True))


@step(3)
def on_the_host(p):
    """A chain on a few integers that come from constants and sizes, as shapes do."""
    source, dtype, shape = p.pick(rank=1), p.choice(INTEGERS), p.choice([(), (), (3,), (2, 2)])
    links = []
    for to in p.choices([dtype, dtype, dtype, *INTEGERS, BOOL], k=p.randint(2, 5)):
        links.append((to, _binary(p, to), p.whole(shape, to, False), p.chance(0.5)))

    def chain(source):
        x, every = jnp.full(shape, jnp.asarray(source.shape[0]).astype(dtype)), []
        for to, function, y, flipped in links:
            x, y = x.astype(to), jnp.asarray(y)
            every.append(x := function(y, x) if flipped else function(x, y))
        return every

    p.apply(chain, source)


@step(2)
def cast(p):
    x, to = p.pick(), p.choice(DTYPES)
    # XLA rounds twice on the way to a half type.
    through = np.dtype("f4") if is_float(to) and to.itemsize == 2 and x.dtype.itemsize > 2 else to
    p.apply(lambda x: lax.convert_element_type(lax.optimization_barrier(x.astype(through)), to), x)


@step(1)
def bitcast(p):
    x, to = p.pick(INTEGERS), p.choice(INTEGERS)
    if to.itemsize > x.dtype.itemsize:
        x = p.like((*p.shape(), to.itemsize // x.dtype.itemsize), x.dtype)
    p.apply(lambda x: lax.bitcast_convert_type(x, to), x)


@step(1)
def iota(p):
    x, dtype = p.pick(rank=1, most=100), p.choice(NUMBERS)
    axis = p.randrange(x.rank)
    p.apply(lambda x: lax.broadcasted_iota(dtype, x.shape, axis), x)


def _update(p, dtype):
    """A function for the body of a loop, which keeps floats tame."""
    function = _binary(p, dtype)
    return (lambda x, y: lax.rem(function(x, y), dtype.type(3))) if is_float(dtype) else function


@step(3)
def loop(p):
    x = p.pick(NUMBERS, rank=1, tame=True, most=60)
    y, update, counter = p.like(x.shape, x.dtype, True), _update(p, x.dtype), p.choice(INTEGERS)
    info, stride, is_up = np.iinfo(counter), p.randint(1, 3), p.chance(0.6)
    base = p.choice([0, 0, info.min, info.max - 7, max(info.min, -3)])
    start, bound = (p.given(np.array(base + p.randint(0, 7), counter)) for _ in range(2))
    test = p.choice([lax.lt, lax.le, lax.ne] if is_up else [lax.gt, lax.ge, lax.ne])
    is_flipped, reverse, unroll = p.chance(0.3), p.chance(0.5), p.randint(1, 3)
    # A counter that wraps may never fail its test, so such a loop also counts its trips.
    ends = test is not lax.ne and base in (0, -3) and (is_up or info.min < 0)
    ends |= stride == 1 and test in (lax.lt, lax.gt)

    def holds(state, bound):
        i, trips, *_ = state
        mirrored = {lax.lt: lax.gt, lax.le: lax.ge, lax.gt: lax.lt, lax.ge: lax.le}.get(test, test)
        passes = mirrored(bound, i) if is_flipped else test(i, bound)
        return passes if ends else passes & (trips < 6)

    def trip(state):
        i, trips, x, y = state
        row = update(lax.dynamic_index_in_dim(x, i), lax.dynamic_index_in_dim(y, trips))
        moved = (lax.add if is_up else lax.sub)(i, counter.type(stride))
        return moved, trips + 1, y, lax.dynamic_update_slice_in_dim(x, row, i, 0)

    def scan(x, y, *_):
        return lax.scan(lambda c, row: (update(c, row), c), y[0], x, reverse=reverse, unroll=unroll)

    def repeat(x, y, start, bound):
        return lax.while_loop(partial(holds, bound=bound), trip, (start, np.int32(0), x, y))

    def count(x, y, start, bound):
        return lax.fori_loop(start, bound, lambda i, x: update(x, jnp.roll(y, i % 3, 0)), x)

    p.apply(p.choice([scan, repeat, repeat, count]), x, y, start, bound)


@step(2)
def branch(p):
    x = p.pick(tame=True)
    arms = [_binary(p, x.dtype) for _ in range(p.randint(2, 5))]
    functions = [
        lambda i, x, y: lax.switch(i, arms, x, y),
        lambda i, x, y: lax.cond(i > 1, *arms[:2], x, y),
        lambda i, x, y: lax.cond(jnp.all(x >= y), partial(lax.switch, i, arms[1:]), arms[0], x, y),
        lambda i, x, y: lax.select_n(jnp.clip(i, 0, len(arms) - 1), *(arm(x, y) for arm in arms)),
    ]
    p.apply(p.choice(functions), _indices(p, (), len(arms)), x, p.like(x.shape, x.dtype, True))


_EXACT = [
    *(lax.floor, lax.ceil, lax.round, jnp.rint, jnp.trunc, lax.sign, lax.neg, lax.abs),
    *(lax.is_finite, jnp.isinf, jnp.isposinf, jnp.isneginf, jnp.isnan),
]
_ELEMENTARY = [
    *(lax.exp, lax.exp2, lax.expm1, lax.log, lax.log1p, lax.logistic, lax.sqrt, lax.rsqrt),
    *(lax.cbrt, lax.sin, lax.cos, lax.tan, lax.sinh, lax.cosh, lax.tanh, lax.asin, lax.acos),
    *(lax.atan, lax.asinh, lax.acosh, lax.atanh, lax.erf, lax.erfc, lax.erf_inv, lax.lgamma),
    *(lax.digamma, lambda x: x**-2, lambda x: x**0.5, lambda x: x**2.0),
]


@step(4)
def of_reals(p):
    dtype, shape = p.choice(FLOATS), (p.randint(8, 24),)
    x, y = (p.given(p.reals(shape, dtype)) for _ in range(2))
    bits, to = (p.randint(3, 8), p.randint(0, 12)), p.choice([*INTEGERS, BOOL, FLOATS[0]])
    match p.randrange(5):
        case 0:
            p.apply(p.choice(_EXACT), x, match=Match.BITS)
        case 1:
            functions = [lambda x: lax.reduce_precision(x, *bits), lambda x: x.astype(to)]
            p.apply(p.choice(functions), x, match=Match.BITS)
        case 2:
            functions = [lax.add, lax.sub, lax.mul, lax.rem, jnp.copysign, lax.nextafter]
            p.apply(p.choice(functions), x, y, match=Match.BITS)
        case 3:
            p.apply(p.choice([lax.div, lax.pow, lax.atan2]), x, y, match=Match.CLOSE)
        case 4:
            # XLA's formulas round at every step in a half type.
            x = p.given(p.reals(shape, p.choice(FLOATS[:3])))
            p.apply(p.choice(_ELEMENTARY), x, match=Match.CLOSE)
