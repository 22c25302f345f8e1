"""Steps that add ops of the tensor dialect."""

import math
from itertools import pairwise

from compare.judging.linalg.bodies import NUMBERS, TYPES, Body, Scalar
from compare.judging.linalg.steps import (
    end_region,
    listed,
    made_static,
    result_like,
    step,
)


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
        p.define(result_like(p, x), text)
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
    end_region(p, [Body(p, at if varies else []).value(y.element)], f"}} : {types}", "tensor")
    p.show(y)


@step(2)
def loop(p):
    """An `scf.for` that carries a tensor and a scalar, and changes one element a trip."""
    x, type = p.pick(NUMBERS, rank=1), p.choice(TYPES)
    limits = (p.randint(0, 1), p.randint(0, x.shape[0]), p.randint(1, 2), *[0] * x.rank)
    low, high, stride, _, *zeros = (p.index(n, True) for n in limits)
    start, name, state = p.body.leaf(type), p.name(), result_like(p, x)
    i, carried = Scalar(p.name(), "index"), Scalar(p.name(), type)
    carries = f"iter_args({state} = {x}, {carried} = {start}) -> ({x.type}, {type})"
    p.lines.append(f"{name}:2 = scf.for {i} = {low} to {high} step {stride} {carries} {{")
    place = f"{state}[{listed([i, *zeros])}] : {x.type}"
    body = Body(p, [i, carried, p.body.emit(f"tensor.extract {place}", x.element)])
    changed = body.emit(f"tensor.insert {body.value(x.element)} into {place}", x.type)
    end_region(p, [changed, body.value(type)], name="scf")
    p.show(x._replace(name=f"{name}#0", tame=False))
    y = p.tensor([1], type, dynamic=[False])
    p.define(y, f"tensor.from_elements {name}#1 : {y.type}")


@step(1)
def concat(p):
    x = made_static(p, p.pick(rank=1))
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
    p.define(result_like(p, x), f"tensor.insert {value} into {x}[{at[1]}] : {x.type}")
