"""Steps that write an op's scalar body."""

import math

from compare.judging.cases import MOST_FACTORS, MOST_TERMS, Match
from compare.judging.linalg.bodies import FLOATS, INTEGERS, NUMBERS, TYPES, Body
from compare.judging.linalg.steps import (
    block_arguments,
    end_region,
    indexing_maps,
    listed,
    made_static,
    operands,
    result_like,
    step,
)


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

    name, (scalars, arguments) = p.name(), block_arguments(p, [*ins, *outs])
    kinds = listed('"reduction"' if i in reduced else '"parallel"' for i in range(count))
    maps = indexing_maps(count, [*accesses, *[[f"d{i}" for i in kept]] * len(outs)])
    header = f"linalg.generic {{{maps}, iterator_types = [{kinds}]}} {operands(ins, outs)}"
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
    end_region(p, values, f"}} -> ({listed(x.type for x in outs)})")
    for number in p.subset(range(len(outs)), 1) if p.chance(0.3) else range(len(outs)):
        p.show(outs[number]._replace(name=f"{name}#{number}", tame=False))


@step(2)
def reduce(p):
    x = p.pick(rank=1, most=MOST_TERMS)
    axes = p.subset(range(x.rank), 1)
    init = p.like([n for i, n in enumerate(x.shape) if i not in axes], x.element, True)
    x, init = made_static(p, x), made_static(p, init)
    y, ((element, acc), arguments) = result_like(p, init), block_arguments(p, [x, init])
    p.lines.append(
        f"{y} = linalg.reduce {operands([x], [init])} dimensions = {axes} ({arguments}) {{"
    )
    end_region(p, [Body(p, [element]).update(acc, math.prod(x.shape) <= MOST_FACTORS)])
    p.show(y)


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
    y, (scalars, arguments) = result_like(p, init), block_arguments(p, [*ins, init])
    maps = indexing_maps(1, [["d0"]] * len(scalars))
    header = f'linalg.generic {{{maps}, iterator_types = ["parallel"]}} {operands(ins, [init])}'
    p.lines += [f"{y} = {header} {{", f"^bb0({arguments}):"]
    end_region(p, [p.body.op(name, *scalars[:-1])], f"}} -> {y.type}")
    p.show(y, match)
