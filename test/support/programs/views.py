"""Steps that make a view. Each gives a new value, or None where it does not apply."""

from support.programs.writer import MOST_ELEMENTS, SMALL, Dynamic, count, sizes

from fusec.dtypes import DTYPES, I1, I32


def widen(w, x):
    axis, n = w.random.randint(0, len(x.dims)), w.random.choice((*SMALL, 32, 33))
    if count(x.dims) * n > MOST_ELEMENTS or len(x.dims) > 4:
        return None
    axes = [i + (i >= axis) for i in range(len(x.dims))]
    return w.broadcast(x, axes, (*x.dims[:axis], n, *x.dims[axis:]))


def reshape(w, x):
    dims = [1, *x.dims] if not x.dims or w.chance(0.2) else list(x.dims)
    for _ in range(w.random.randint(1, 2)):
        axis = w.random.randrange(len(dims))
        if axis and w.chance(0.6):
            dims[axis - 1 : axis + 1] = [w.combine("muli", dims[axis - 1], dims[axis])]
        elif isinstance(n := dims[axis], int) and n and len(dims) < 5:
            factor = w.random.choice([k for k in range(1, n + 1) if n % k == 0])
            dims[axis : axis + 1] = [factor, n // factor]
    return w.view(f"reshape {x.name}{sizes(dims)}", x, dims)


def transpose(w, x):
    return w.transposed(x, w.random.sample(range(len(x.dims)), len(x.dims)))


def part(w, x):
    offsets, strides, dims = [], [], []
    for n in x.dims:
        first, stride, size = 0, 1, n
        if int(n) and w.chance(0.6):
            first, stride = (
                w.random.randrange(int(n)),
                w.random.choice((1, 1, 1, 2, -1, -3)),
            )
            room = len(range(first, int(n) if stride > 0 else -1, stride))
            size = w.random.choice((room, room, w.random.randint(0, room)))
            if isinstance(n, Dynamic) and stride == 1 and size == room:
                size = w.combine("addi", n, -first)
        offsets.append(w.index(first) if w.chance(0.1) else str(first))
        strides.append(stride)
        dims.append(size)
    text = f"slice {x.name} offsets = [{', '.join(offsets)}] strides = {strides}{sizes(dims)}"
    return w.view(text, x, dims)


def concat(w, x):
    axis, pieces = w.axes(x)[0], [x]
    for _ in range(w.random.choice((1, 1, 2))):
        n = w.random.choice((x.dims[axis], x.dims[axis], *SMALL[:6]))
        pieces.append(w.partner((*x.dims[:axis], n, *x.dims[axis + 1 :]), x.dtype))
    w.random.shuffle(pieces)
    dims = list(pieces[0].dims)
    for piece in pieces[1:]:
        dims[axis] = w.combine("addi", dims[axis], piece.dims[axis])
    names, types = (", ".join(getattr(p, field) for p in pieces) for field in ("name", "type"))
    return (
        w.op(f"concat {names} axis = {axis}", dims, x.dtype, f"{types} -> ")
        if count(dims) < 2 * MOST_ELEMENTS
        else None
    )


def unread(w, x):
    """Joins `x` to another value and cuts it off again. Only a kernel's indices show that."""
    axis, other = w.axes(x)[0], w.partner(x.dims, x.dtype)
    dims = [w.combine("addi", n, n) if i == axis else n for i, n in enumerate(x.dims)]
    text = f"concat {other.name}, {x.name} axis = {axis}"
    both = w.op(text, dims, x.dtype, f"{other.type}, {x.type} -> ")
    both = w.apply("max", both, w.partner(dims, x.dtype))
    corner = f"offsets = {[0] * len(dims)} strides = {[1] * len(dims)}"
    return w.view(f"slice {both.name} {corner}{sizes(x.dims)}", both, x.dims)


def pad(w, x):
    low, high = ([w.random.choice((0, 0, 1, 4)) for _ in x.dims] for _ in range(2))
    gaps = [int(isinstance(n, int) and w.chance(0.15)) for n in x.dims]
    added = [
        a + b + gap * max(int(n) - 1, 0)
        for n, a, b, gap in zip(x.dims, low, high, gaps, strict=True)
    ]
    dims = [w.combine("addi", n, more) for n, more in zip(x.dims, added, strict=True)]
    value = w.partner((), x.dtype)
    text = f"pad {x.name}, {value.name} low = {low} high = {high} interior = {gaps}"
    return (
        w.op(text, dims, x.dtype, f"{x.type}, {value.type} -> ")
        if count(dims) < 2 * MOST_ELEMENTS
        else None
    )


def gather(w, x):
    if 0 in x.shape:
        return None
    dims = x.dims[: w.random.randint(0, len(x.dims))] if w.chance(0.6) else w.dims()
    integers = [t for t in DTYPES.values() if t.is_integer]
    w.argument(dims, I1)
    indices = [
        w.op(f"iota axis = {axis}{sizes(dims)}", dims, I32)
        if axis < len(dims) and w.chance(0.5)
        else w.partner(dims, w.random.choice(integers))
        for axis in range(len(x.dims))
    ]
    names, types = (", ".join(getattr(i, field) for i in indices) for field in ("name", "type"))
    return w.op(f"gather {x.name}[{names}]", dims, x.dtype, f"{x.type}[{types}] -> ")


def windows(w, x):
    n, window, stride = x.dims[-1], w.random.randint(1, 3), w.random.randint(1, 3)
    if not isinstance(n, int) or n < window or len(x.dims) > 3:
        return None
    outer = "".join(f"d{axis}, " for axis in range(len(x.dims) - 1))
    dims = (*x.dims[:-1], (n - window) // stride + 1, window)
    text = f"reindex {x.name} affine_map<({outer}i, k) -> ({outer}i * {stride} + k)>{sizes(dims)}"
    return w.view(text, x, dims)
