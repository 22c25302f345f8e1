"""Steps that compute. Each gives a new value, or None where it does not apply."""

from support.programs.writer import MOST_ELEMENTS, SMALL, Value, count

from fusec.dtypes import DTYPES, I1, I32
from fusec.scalar_ops import COMPARISONS, SCALAR_OPS


def elementwise(w, x):
    exact = [
        op
        for op in SCALAR_OPS.values()
        if not (op.libm and x.dtype.is_float) and op.name != "rsqrt"
    ]
    op = w.random.choice([op for op in exact if x.dtype.kind in op.kinds])
    operands = [x, w.partner(x.dims, x.dtype)][: op.arity]
    w.random.shuffle(operands)
    if op.name == "copysign":  # The sign of a NaN is anyone's.
        operands[1] = w.apply("maxnum", operands[1], w.splat("-inf", x))
    return w.apply(op.name, *operands)


def choose(w, x):
    y, predicate = w.partner(x.dims, x.dtype), w.random.choice(list(COMPARISONS))
    mask = Value(w.scalar(f"tile.compare {predicate} {x.name}, {y.name} : {x.type}"), x.dims, I1)
    return mask if w.chance(0.2) else w.apply("select", mask, w.partner(x.dims, x.dtype), x)


def retype(w, x):
    twins = [t for t in DTYPES.values() if t.size == x.dtype.size and t is not I1]
    if x.dtype.is_integer and w.chance(0.3):
        return w.view(f"bitcast {x.name}", x, x.dims, w.random.choice(twins))
    return w.cast(x, w.random.choice(w.dtypes))


def cut(w, x):
    return w.apply("barrier", x) if w.chance(0.5) else None


def reduce(w, x):
    axes, combiner = w.axes(x), w.combiner(x)
    kept = [axis for axis in range(len(x.dims)) if axis not in axes]
    source = w.tamed(x, combiner)
    total = w.view(
        f"reduce {combiner} {source.name} axes = {axes}", source, [x.dims[i] for i in kept]
    )
    if w.chance(0.4):
        return total
    w.values.append(total)
    name = "xor" if x.dtype is I1 else w.random.choice(("sub", "div", "div"))
    # What was summed is costly enough for a CPU to keep between passes.
    return w.apply(name, w.random.choice((x, source)), w.broadcast(total, kept, x.dims))


def search(w, x):
    axis, name = w.axes(x)[0], w.random.choice(("argmax", "argmin"))
    return w.view(f"{name} {x.name} axis = {axis}", x, x.dims[:axis] + x.dims[axis + 1 :], I32)


def scan(w, x):
    source = w.tamed(x, combiner := w.combiner(x))
    return w.view(f"scan {combiner} {source.name} axis = {w.axes(x)[0]}", source, x.dims)


def matmul(w, x):
    n = w.random.choice((*SMALL, 15, 16, 17, 33, 64, 130))
    if (
        len(x.dims) < 2
        or x.dtype is I1
        or max(count(x.dims[:-1]), count(x.dims[:-2]) * int(x.dims[-1])) * n > MOST_ELEMENTS
    ):
        return None
    a, b = w.tamed(x), w.tamed(w.partner((*x.dims[:-2], x.dims[-1], n), x.dtype))
    dtype = x.dtype.arithmetic if w.chance(0.5) else x.dtype
    product = w.op(
        f"matmul {a.name}, {b.name}", (*x.dims[:-1], n), dtype, f"{a.type}, {b.type} -> "
    )
    return w.apply("add", product, w.partner(product.dims, dtype)) if w.chance(0.5) else product
