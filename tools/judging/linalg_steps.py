"""Each step adds an op to a `linalg.Program`."""

import math
from itertools import pairwise
from typing import NamedTuple

from judging.cases import MOST_FACTORS, MOST_TERMS, Match
from judging.linalg_bodies import FLOATS, INTEGERS, NUMBERS, TYPES, Body, Scalar, width

STEPS = []


def step(weight):
    return lambda function: STEPS.extend([function] * weight) or function


class Tensor(NamedTuple):
    name: str
    shape: tuple
    element: str
    tame: bool
    dynamic: tuple

    def __str__(self):
        return self.name

    @property
    def rank(self):
        return len(self.shape)

    @property
    def type(self):
        sizes = ["?" if hidden else n for n, hidden in zip(self.shape, self.dynamic, strict=True)]
        return f"tensor<{'x'.join(map(str, [*sizes, self.element]))}>"


def listed(items):
    return ", ".join(map(str, items))


def _operands(ins, outs):
    groups = [(word, xs) for word, xs in (("ins", ins), ("outs", outs)) if xs]
    return " ".join(f"{word}({listed(xs)} : {listed(x.type for x in xs)})" for word, xs in groups)


def _maps(count, accesses):
    loops = listed(f"d{i}" for i in range(count))
    maps = listed(f"affine_map<({loops}) -> ({listed(access)})>" for access in accesses)
    return f"indexing_maps = [{maps}]"


def _result(p, init):
    return init._replace(name=p.name(), tame=False)


def _scalars(p, tensors):
    scalars = [Scalar(p.name(), x.element, x.tame) for x in tensors]
    return scalars, listed(f"{x}: {x.type}" for x in scalars)


def _end(p, values, closing="}", name="linalg"):
    p.lines += [f"{name}.yield {listed(values)} : {listed(x.type for x in values)}", closing]


def _position(p, extents):
    """An affine expression of the loops, and the least size of an axis that holds it."""
    (i, n), (j, m) = p.choices([(i, max(n, 1)) for i, n in enumerate(extents)], k=2)
    k, c = p.randint(2, 3), p.randint(0, 2)
    return p.choice(
        [
            (f"{c}", c + 1),
            (f"d{i} * {k} + {c}", (n - 1) * k + c + 1),
            (f"{n - 1 + c} - d{i}", n + c),
            (f"d{i} * {k - 1} + d{j} * {c + 1}", (n - 1) * (k - 1) + (m - 1) * (c + 1) + 1),
            (f"d{i} floordiv {k}", (n - 1) // k + 1),
            (f"(d{i} + d{j}) mod {k}", k),
            (f"d{i} ceildiv {k}", n),
        ]
    )


def _read(p, extents):
    """An input of a generic op, and its access."""
    plain = [(f"d{i}", n) for i, n in enumerate(extents)]
    axes = p.shuffled(p.subset(plain))
    if extents and 0 not in extents and p.chance(0.35):
        axes = [*axes[:2], p.choice([_position(p, extents)] * 4 + plain)]
    axes = p.shuffled(axes)
    x = p.like([n for _, n in axes], p.choice(TYPES), p.chance(0.7))
    return x, [position for position, _ in axes]


def _indices(p, body, count):
    """Makes known some of the loops' counters, and an element found through them."""
    counters = [body.emit(f"linalg.index {i} : index", "index") for i in range(count)]
    body.known += p.subset(counters, 1)
    return counters


def _lookup(p, body, counters, extents):
    """`tensor.extract` at positions that are affine in the loops, or data."""
    at, shape = [], []
    for _ in range(p.randint(1, 2)):
        (i, n), k = p.choice(list(zip(counters, extents, strict=True))), p.randint(1, 3)
        n, step, kind = max(n, 1), body.constant(k, "index"), p.randrange(6)
        if kind == 0:
            data = body.cast("index_castui", body.value(p.choice(INTEGERS), 1), "index")
            position, n = body.op("minui", data, step), k + 1
        elif kind == 1:
            position = body.op("subi", body.constant(n - 1, "index"), i)
        elif kind == 2:
            expression, n = _position(p, extents)
            loops = listed(f"d{i}" for i in range(len(extents)))
            text = f"affine.apply affine_map<({loops}) -> ({expression})>({listed(counters)})"
            position = body.emit(text, "index")
        else:
            names = ["addi", "muli", "divsi", "divui", "remsi", "remui", "floordivsi", "maxsi"]
            position, n = body.op(p.choice(names), i, step), n * k + 1
        at.append(position)
        shape.append(n)
    x = p.given(shape, p.choice(NUMBERS), True)
    body.known += [body.emit(f"tensor.extract {x}[{listed(at)}] : {x.type}", x.element, True)] * 2


@step(14)
def generic(p):
    first = p.pick(most=MOST_TERMS)
    order, extents = p.shuffled(range(first.rank)), [0] * first.rank
    for loop, n in zip(order, first.shape, strict=True):
        extents[loop] = n
    reads = [(first, [f"d{i}" for i in order])]
    if math.prod(extents) * 3 <= MOST_TERMS and p.chance(0.4):
        extents.append(p.choice([0, 1, 2, 2, 3, 3, 3]))
        reads.append((p.like(extents[-1:], first.element, True), [f"d{first.rank}"]))
    reads += [_read(p, extents) for _ in range(p.randint(0, 2))]
    count = len(extents)
    reduced = p.subset(range(count)) if p.chance(0.75) else []
    kept = p.shuffled(i for i in range(count) if i not in reduced)
    types = [p.choice([first.element, p.choice(TYPES)]) for _ in range(p.choice([1, 1, 2]))]
    if searches := reduced and p.chance(0.25):
        types = [first.element, p.choice(INTEGERS)]
    outs = [p.like([extents[i] for i in kept], type, True) for type in types]
    ins, accesses = zip(*reads, strict=True)

    name, (scalars, arguments) = p.name(), _scalars(p, [*ins, *outs])
    kinds = listed('"reduction"' if i in reduced else '"parallel"' for i in range(count))
    maps = _maps(count, [*accesses, *[[f"d{i}" for i in kept]] * len(outs)])
    header = f"linalg.generic {{{maps}, iterator_types = [{kinds}]}} {_operands(ins, outs)}"
    p.lines += [f"{name}:{len(outs)} = {header} {{", f"^bb0({arguments}):"]
    body, accumulators = Body(p, scalars[: len(ins)] if reduced else scalars), scalars[len(ins) :]
    if count and (searches or p.chance(0.4)):
        counters = _indices(p, body, count)
        if p.chance(0.4):
            _lookup(p, body, counters, extents)
    if searches:
        values = body.search(*accumulators)
    elif reduced:
        is_short = math.prod(extents[i] for i in reduced) <= MOST_FACTORS
        values = [body.update(acc, is_short) for acc in accumulators]
    else:
        values = [body.value(type, 3) for type in types]
    _end(p, values, f"}} -> ({listed(x.type for x in outs)})")
    for number in p.subset(range(len(outs)), 1) if p.chance(0.3) else range(len(outs)):
        p.show(outs[number]._replace(name=f"{name}#{number}", tame=False))


@step(2)
def reduce(p):
    x = p.pick(rank=1, most=MOST_TERMS)
    axes = p.subset(range(x.rank), 1)
    init = p.like([n for i, n in enumerate(x.shape) if i not in axes], x.element, True)
    x, init = _static(p, x), _static(p, init)
    y, ((element, acc), arguments) = _result(p, init), _scalars(p, [x, init])
    p.lines.append(
        f"{y} = linalg.reduce {_operands([x], [init])} dimensions = {axes} ({arguments}) {{"
    )
    _end(p, [Body(p, [element]).update(acc, math.prod(x.shape) <= MOST_FACTORS)])
    p.show(y)


def _named(p, name, ins, init, attributes="", match=Match.VALUE):
    text = f"linalg.{name} {attributes} {_operands(ins, [init])} -> {init.type}"
    p.define(_result(p, init), text, match)


def _types(p, among=TYPES):
    """An input's type and an accumulator's."""
    type = p.choice(among)
    family = FLOATS if type in FLOATS else INTEGERS
    return type, p.choice([type, type, type, *(t for t in family if width(t) > width(type))])


_PRODUCTS = {
    "dot": "k k ",
    "matvec": "ik k i",
    "vecmat": "k kj j",
    "matmul": "ik kj ij",
    "batch_matmul": "bik bkj bij",
    "batch_matvec": "bik bk bi",
    "batch_vecmat": "bk bkj bj",
    "batch_reduce_matmul": "bik bkj ij",
    "mmt4d": "ikxz jkyz ijxy",
    "batch_mmt4d": "bikxz bjkyz bijxy",
    "quantized_matmul": "ik kj ij",
    "quantized_batch_matmul": "bik bkj bij",
    "contract": "bikz bkjz bij",
}


def _zero_points(p, name):
    count = 2 * (name.startswith("quantized") or name.endswith("_q"))
    return [p.body.constant(p.randint(-9, 9), "i32") for _ in range(count)]


@step(3)
def product(p):
    name = p.choice([*_PRODUCTS, "matmul", "matmul", "contract", "contract"])
    layout, points, attributes = _PRODUCTS[name].split(" "), _zero_points(p, name), ""
    narrow, wide = ("i8", "i32") if points else _types(p)
    if name == "contract" or (name == "matmul" and p.chance(0.6)):
        loops = "bijkz" if name == "contract" else "ijk"
        layout = [
            p.shuffled(axes) if i < 2 or name == "contract" else axes
            for i, axes in enumerate(layout)
        ]
        attributes = _maps(len(loops), [[f"d{loops.index(a)}" for a in axes] for axes in layout])
    if name in ("matmul", "contract") and narrow in INTEGERS and p.chance(0.5):
        attributes += " {cast = #linalg.type_fn<cast_unsigned>}"
    sizes = {letter: p.randint(1, 4) for letter in "bijkxyz"}
    x, y, init = (
        p.like([sizes[a] for a in axes], type, True)
        for axes, type in zip(layout, (narrow, narrow, wide), strict=True)
    )
    _named(p, name, [x, y, *points], init, attributes)


_WINDOWS = {
    # The layouts of the image and the kernel are in the name. This is the result's.
    "conv_1d_ncw_fcw": "nfw",
    "conv_1d_nwc_wcf": "nwf",
    "conv_2d_nchw_fchw": "nfhw",
    "conv_2d_nchw_fchw_q": "nfhw",
    "conv_2d_nhwc_fhwc": "nhwf",
    "conv_2d_nhwc_fhwc_q": "nhwf",
    "conv_2d_nhwc_hwcf": "nhwf",
    "conv_2d_nhwc_hwcf_q": "nhwf",
    "conv_2d_ngchw_fgchw": "ngfhw",
    "conv_2d_ngchw_gfchw": "ngfhw",
    "conv_2d_ngchw_gfchw_q": "ngfhw",
    "conv_2d_nhwgc_gfhwc": "nhwgf",
    "conv_3d_ncdhw_fcdhw": "nfdhw",
    "conv_3d_ndhwc_dhwcf": "ndhwf",
    "depthwise_conv_1d_ncw_cw": "ncw",
    "depthwise_conv_1d_nwc_wc": "nwc",
    "depthwise_conv_1d_nwc_wcm": "nwcm",
    "depthwise_conv_2d_nchw_chw": "nchw",
    "depthwise_conv_2d_nhwc_hwc": "nhwc",
    "depthwise_conv_2d_nhwc_hwc_q": "nhwc",
    "depthwise_conv_2d_nhwc_hwcm": "nhwcm",
    "depthwise_conv_3d_ncdhw_cdhw": "ncdhw",
    "depthwise_conv_3d_ndhwc_dhwc": "ndhwc",
    "depthwise_conv_3d_ndhwc_dhwcm": "ndhwcm",
}
_POOLINGS = [
    *(f"{axes}_{kind}" for axes in ("ncw", "nchw") for kind in ("sum", "max")),
    *(f"{axes}_{kind}" for axes in ("nwc", "nhwc", "ndhwc") for kind in ("sum", "max", "min")),
    *(f"{axes}_{kind}_unsigned" for axes in ("nwc", "nhwc") for kind in ("max", "min")),
]


@step(3)
def window(p):
    if p.chance(0.35):
        name = "pooling_" + p.choice(_POOLINGS)
        image = out = name.split("_")[1]
        kernel = [a for a in image if a in "dhw"]
    else:
        name, out = p.choice(list(_WINDOWS.items()))
        image, kernel = name.removesuffix("_q").split("_")[-2:]
    points, sliding = _zero_points(p, name), [a for a in image if a in "dhw"]
    narrow, wide = ("i8", "i32") if points else _types(p, INTEGERS if "unsigned" in name else TYPES)
    sizes = {letter: p.randint(1, 3 if letter != "c" else 2) for letter in "ngcfmdhw"}
    taps, strides, dilations = ({a: p.randint(1, n) for a in sliding} for n in (3, 2, 2))
    spans = {a: (sizes[a] - 1) * strides[a] + (taps[a] - 1) * dilations[a] + 1 for a in sliding}
    x, w, init = (
        p.like([(sizes | own)[a] for a in axes], type, True)
        for axes, own, type in ((image, spans, narrow), (kernel, taps, narrow), (out, {}, wide))
    )
    steps = listed(
        f"{word} = dense<{list(values.values())}> : tensor<{len(sliding)}xi64>"
        for word, values in (("strides", strides), ("dilations", dilations))
    )
    _named(p, name, [x, w, *points], init, f"{{{steps}}}")


@step(2)
def arrange(p):
    x = p.pick(rank=1, most=60)
    if p.chance(0.5):
        order = p.shuffled(range(x.rank))
        name, shape, how = "transpose", [x.shape[i] for i in order], f"permutation = {order}"
    else:
        at, shape = p.randint(0, x.rank), list(x.shape)
        shape.insert(at, p.randint(1, 3))
        name, how = "broadcast", f"dimensions = [{at}]"
    init = p.given(shape, x.element)
    if name == "transpose" or any(x.dynamic + init.dynamic):
        # These two verifiers want a size hidden on both sides or on neither.
        x, init = _static(p, x), _static(p, init)
    p.define(_result(p, init), f"linalg.{name} {_operands([x], [init])} {how}")


def _static(p, x):
    y = p.tensor(x.shape, x.element, x.tame, [False] * x.rank)
    p.lines.append(f"{y} = tensor.cast {x} : {x.type} to {y.type}")
    return y


@step(2)
def pointwise(p):
    x = p.tamed(p.pick(NUMBERS))
    y, init = p.like(x.shape, x.element, True), p.like(x.shape, x.element)
    match p.randrange(4):
        case 0:
            _named(p, "fill", [p.body.value(x.element, 1)], init)
        case 1:
            casts = ["", "{cast = #linalg.type_fn<cast_unsigned>}"]
            x, init = (
                p.like(x.shape, p.choice(INTEGERS)),
                p.like(x.shape, p.choice(INTEGERS + FLOATS[:4])),
            )
            _named(p, "copy", [x], init, p.choice(casts))
        case _:
            kinds = ["add", "sub", "mul", "max_signed", "min_signed"]
            kind = p.choice(kinds + ["max_unsigned", "min_unsigned"] * (x.element in INTEGERS))
            loops, axes = [f"d{i}" for i in range(x.rank)], p.shuffled(p.subset(range(x.rank)))
            y = p.like([x.shape[i] for i in axes], x.element, True)
            maps = _maps(x.rank, [loops, [loops[i] for i in axes], loops])
            _named(p, "elementwise", [x, y], init, f"<{kind}> {maps}")


@step(4)
def slice_(p):
    x = p.pick(rank=1)
    is_read, strides = p.chance(0.5), p.choices([1, 1, 1, 2, 3], k=x.rank)
    offsets = [p.randrange(n) // p.randint(1, 2) for n in x.shape]
    sizes = [
        p.randint(1, (n - 1 - i) // k + 1)
        for n, i, k in zip(x.shape, offsets, strides, strict=True)
    ]
    part = p.tensor(sizes, x.element, x.tame) if is_read else p.like(sizes, x.element)
    block = (
        [p.index(n, p.chance(0.25)) for n in offsets],
        [*map(p.index, sizes, part.dynamic)],
        strides,
    )
    where = " ".join(f"[{listed(row)}]" for row in block)
    if not is_read:
        text = f"tensor.insert_slice {part} into {x}{where} : {part.type} into {x.type}"
        p.define(_result(p, x), text)
        return
    kept = [i for i, n in enumerate(sizes) if n > 1 or part.dynamic[i] or p.chance(0.5)]
    part = p.tensor([sizes[i] for i in kept], x.element, x.tame, [part.dynamic[i] for i in kept])
    p.define(part, f"tensor.extract_slice {x}{where} : {x.type} to {part.type}")


@step(2)
def pad(p):
    x = p.pick(rank=1, most=60)
    low, high = (p.choices(range(3), k=x.rank) for _ in range(2))
    hidden = [is_hidden or p.chance(0.15) for is_hidden in x.dynamic]
    y = p.tensor([*map(sum, zip(low, x.shape, high, strict=True))], x.element, dynamic=hidden)
    header = f"tensor.pad {x} low[{listed(map(p.index, low, hidden))}] high[{listed(high)}]"
    _generated(p, y, header, f"{x.type} to {y.type}", p.chance(0.3))


@step(1)
def generate(p):
    y = p.tensor(p.shape(p.randint(1, 3)), p.choice(TYPES))
    sizes = [p.index(n, True) for n, hidden in zip(y.shape, y.dynamic, strict=True) if hidden]
    _generated(p, y, f"tensor.generate {listed(sizes)}", y.type, True)


def _generated(p, y, header, types, varies):
    at = [Scalar(p.name(), "index") for _ in y.shape]
    p.lines += [f"{y} = {header} {{", f"^bb0({listed(f'{i}: index' for i in at)}):"]
    _end(p, [Body(p, at if varies else []).value(y.element)], f"}} : {types}", "tensor")
    p.show(y)


@step(2)
def loop(p):
    """An `scf.for` that carries a tensor and a scalar, and changes one element a trip."""
    x, type = p.pick(NUMBERS, rank=1), p.choice(TYPES)
    limits = (p.randint(0, 1), p.randint(0, x.shape[0]), p.randint(1, 2), *[0] * x.rank)
    low, high, stride, _, *zeros = (p.index(n, True) for n in limits)
    start, name, state = p.body.leaf(type), p.name(), _result(p, x)
    i, carried = Scalar(p.name(), "index"), Scalar(p.name(), type)
    carries = f"iter_args({state} = {x}, {carried} = {start}) -> ({x.type}, {type})"
    p.lines.append(f"{name}:2 = scf.for {i} = {low} to {high} step {stride} {carries} {{")
    place = f"{state}[{listed([i, *zeros])}] : {x.type}"
    body = Body(p, [i, carried, p.body.emit(f"tensor.extract {place}", x.element)])
    changed = body.emit(f"tensor.insert {body.value(x.element)} into {place}", x.type)
    _end(p, [changed, body.value(type)], name="scf")
    p.show(x._replace(name=f"{name}#0", tame=False))
    y = p.tensor([1], type, dynamic=[False])
    p.define(y, f"tensor.from_elements {name}#1 : {y.type}")


@step(1)
def concat(p):
    x = _static(p, p.pick(rank=1))
    axis, shape = p.randrange(x.rank), list(x.shape)
    shape[axis] = p.randint(1, 3)
    parts = p.shuffled([x, *(p.like(shape, x.element) for _ in range(p.randint(1, 2)))])
    shape[axis] = sum(part.shape[axis] for part in parts)
    y, types = p.tensor(shape, x.element), listed(part.type for part in parts)
    p.define(y, f"tensor.concat dim({axis}) {listed(parts)} : ({types}) -> {y.type}")


@step(2)
def reshape(p):
    x = p.pick(rank=1)
    cuts = [0, *p.subset(range(1, x.rank)), x.rank]
    groups = [list(range(i, j)) for i, j in pairwise(cuts)]
    shape = [math.prod(x.shape[i] for i in group) for group in groups]
    y = p.tensor(shape, x.element, x.tame, [any(x.dynamic[i] for i in group) for group in groups])
    p.define(y, f"tensor.collapse_shape {x} {groups} : {x.type} into {y.type}")
    axis = p.randrange(y.rank)
    factor = p.choice([k for k in range(1, shape[axis] + 1) if shape[axis] % k == 0])
    shape[axis : axis + 1], hidden = [shape[axis] // factor, factor], list(y.dynamic)
    hidden.insert(axis + p.randint(0, 1), False)
    groups = [[i, i + 1] if i == axis else [i + (i > axis)] for i in range(y.rank)]
    z, sizes = p.tensor(shape, x.element, x.tame, hidden), listed(map(p.index, shape, hidden))
    p.define(z, f"tensor.expand_shape {y} {groups} output_shape [{sizes}] : {y.type} into {z.type}")


@step(2)
def elements(p):
    """Scalar code outside any linalg op, part of which the importer leaves to the host."""
    x = p.pick(NUMBERS, rank=1)
    at = [listed(p.index(p.randrange(n), True) for n in x.shape) for _ in range(2)]
    axis = p.body.constant(p.randrange(x.rank), "index")
    size = p.body.emit(f"tensor.dim {x}, {axis} : {x.type}", "index")
    element = p.body.emit(f"tensor.extract {x}[{at[0]}] : {x.type}", x.element, x.tame)
    value = Body(p, [size, element]).value(x.element)
    p.define(_result(p, x), f"tensor.insert {value} into {x}[{at[1]}] : {x.type}")


_EXACT = ["ceil", "floor", "round", "roundeven", "trunc", "absf", "copysign"]
_ELEMENTARY = [
    *("acos", "acosh", "asin", "asinh", "atan", "atanh", "cbrt", "cos", "cosh", "erf", "erfc"),
    *("exp", "exp2", "expm1", "log", "log10", "log1p", "log2", "rsqrt", "sin", "sinh", "sqrt"),
    *("tan", "tanh", "atan2", "powf"),
]


@step(2)
def of_reals(p):
    match = p.choice([Match.BITS, Match.CLOSE])
    type, shape = p.choice(FLOATS) if match is Match.BITS else "f32", [p.randint(8, 24)]
    exact = [*(f"math.{n}" for n in _EXACT), "addf", "subf", "mulf", "maximumf", "minimumf"]
    name = p.choice(exact if match is Match.BITS else [*(f"math.{n}" for n in _ELEMENTARY), "divf"])
    is_binary = "." not in name or name[5:] in ("copysign", "atan2", "powf")
    ins, init = [p.real(shape, type) for _ in range(1 + is_binary)], p.given(shape, type)
    y, (scalars, arguments) = _result(p, init), _scalars(p, [*ins, init])
    maps = _maps(1, [["d0"]] * len(scalars))
    header = f'linalg.generic {{{maps}, iterator_types = ["parallel"]}} {_operands(ins, [init])}'
    p.lines += [f"{y} = {header} {{", f"^bb0({arguments}):"]
    _end(p, [p.body.op(name, *scalars[:-1])], f"}} -> {y.type}")
    p.show(y, match)
