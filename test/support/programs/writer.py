"""Writes the text of a program op by op, and makes its inputs."""

import math
import random
from dataclasses import dataclass

import numpy as np

from fusec.dtypes import DTYPES, F32, I1, DType
from fusec.scalar_ops import COMBINERS, SCALAR_OPS, convert

SMALL = (0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 8, 12)
# One either side of each vector, warp and block width.
AWKWARD = [n + d for n in (16, 32, 64, 128, 256, 1024) for d in (-1, 0, 0, 1)] + [24, 97, 4099]
MOST_ELEMENTS = 40_000
SPECIAL = (math.nan, math.inf, -math.inf, 0.0, -0.0, 1e-40, -1e-45, 6e-8, 3e38, 65504.0)


@dataclass(frozen=True)
class Dynamic:
    name: str
    size: int

    def __index__(self):
        return self.size


@dataclass(frozen=True)
class Value:
    name: str
    dims: tuple
    dtype: DType

    @property
    def type(self):
        return tensor(self.dims, self.dtype)

    @property
    def shape(self):
        return tuple(map(int, self.dims))


def tensor(dims, dtype):
    return f"tensor<{''.join(f'{n}x' if isinstance(n, int) else '?x' for n in dims)}{dtype}>"


def count(dims):
    return math.prod(map(int, dims))


def sizes(dims):
    names = [n.name for n in dims if isinstance(n, Dynamic)]
    return f" sizes({', '.join(names)})" if names else ""


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.numbers = np.random.default_rng(seed)
        self.arguments, self.inputs, self.prologue, self.lines = [], [], [], []
        self.names, self.depth = 0, 0
        self.dynamic = self.random.random() < 0.3
        # Few types a program, or nothing would ever fuse for want of a partner.
        self.dtypes = [F32, *self.random.sample(list(DTYPES.values()), 2)]

    def chance(self, p):
        return self.random.random() < p

    def name(self):
        self.names += 1
        return f"%v{self.names}"

    def scalar(self, text):
        self.lines.append(f"{(name := self.name())} = {text}")
        return name

    def op(self, text, dims, dtype, operands=""):
        dims = tuple(dims)
        return Value(self.scalar(f"tile.{text} : {operands}{tensor(dims, dtype)}"), dims, dtype)

    def view(self, text, source, dims, dtype=None):
        return self.op(text, dims, dtype or source.dtype, f"{source.type} -> ")

    def index(self, n):
        return n.name if isinstance(n, Dynamic) else self.scalar(f"arith.constant {n} : index")

    def combine(self, op, a, b):
        size = int(a) + int(b) if op == "addi" else int(a) * int(b)
        if isinstance(a, int) and isinstance(b, int):
            return size
        return Dynamic(self.scalar(f"arith.{op} {self.index(a)}, {self.index(b)} : index"), size)

    def dims(self):
        while True:
            rank = self.random.choice((0, 1, 1, 2, 2, 2, 2, 3, 3, 4))
            dims = [
                self.random.choice(AWKWARD if self.chance(0.45) else SMALL) for _ in range(rank)
            ]
            if self.chance(0.08):
                dims = [self.random.choice(AWKWARD), self.random.choice((2, 4, 8, 16))]
            # Reducing an empty axis gives a tensor as large as the others span.
            if count(n for n in dims if int(n)) <= MOST_ELEMENTS:
                return [
                    Dynamic(self.name(), n) if self.dynamic and self.chance(0.5) else n
                    for n in dims
                ]

    def data(self, shape, dtype):
        if dtype.is_float:
            x = self.numbers.normal(0, 3, shape)
            special = self.numbers.random(shape) < self.random.choice((0, 0, 0.002, 0.1))
            return convert(np.where(special, self.numbers.choice(SPECIAL, shape), x), dtype)
        wild = self.numbers.integers(-(2**63), 2**63, shape) >> self.numbers.integers(0, 64, shape)
        tame = self.numbers.integers(-2, 9, shape)
        return convert(np.asarray(wild if self.chance(0.3) else tame), dtype)

    def argument(self, dims, dtype):
        value = Value(self.name(), tuple(dims), dtype)
        defined = "\n".join(self.prologue + self.lines)
        for axis, n in enumerate(dims):
            if isinstance(n, Dynamic) and f"{n.name} =" not in defined:
                self.prologue.append(
                    f"{n.name} = tile.dim {value.name} axis = {axis} : {value.type}"
                )
        self.arguments.append(value)
        self.inputs.append(self.data(value.shape, dtype))
        return value

    def declared(self, argument):
        """Its `tile.sizes`, if it gets any. Only the multiples have to be true."""

        def entry(size):
            fields = {
                "max": self.random.choice((0, 1, 3, 40, 5000)),
                "multiple": self.random.choice([k for k in (1, 2, 3, 8, 16) if size % k == 0][-2:]),
                "hint": self.random.choice((1, 2, 7, 100, 100_000)),
            }
            given = (f"{name} = {n}" for name, n in fields.items() if self.chance(0.5))
            return f"#tile.size<{', '.join(given)}>"

        entries = [entry(n.size) for n in argument.dims if isinstance(n, Dynamic)]
        return f" {{tile.sizes = [{', '.join(entries)}]}}" if entries and self.chance(0.6) else ""

    def broadcast(self, x, axes, dims):
        return self.view(f"broadcast {x.name} dims = {list(axes)}{sizes(dims)}", x, dims)

    def splat(self, number, like):
        literal = str(bool(number)).lower() if like.dtype is I1 else number
        return self.broadcast(self.op(f"constant {literal}", (), like.dtype), [], like.dims)

    def apply(self, name, *operands):
        text = f"{name} {', '.join(value.name for value in operands)}"
        return self.op(text, operands[-1].dims, operands[-1].dtype)

    def cast(self, x, dtype):
        return x if x.dtype is dtype else self.view(f"cast {x.name}", x, x.dims, dtype)

    def partner(self, dims, dtype):
        """Some value of that shape: an earlier one, an input, a broadcast or a transpose."""
        dims, kind = tuple(dims), self.random.random()
        if (same := [value for value in self.values if value.dims == dims]) and kind < 0.5:
            return self.cast(self.random.choice(same), dtype)
        if dims and kind < 0.6 and dtype is not I1:
            return self.op(
                f"iota axis = {self.random.randrange(len(dims))}{sizes(dims)}", dims, dtype
            )
        if kind < 0.8:
            axes = [axis for axis in range(len(dims)) if self.chance(0.5)]
            return self.broadcast(self.argument([dims[axis] for axis in axes], dtype), axes, dims)
        if kind < 0.9:
            return self.transposed(self.argument(dims[::-1], dtype), list(range(len(dims)))[::-1])
        return self.argument(dims, dtype)

    def transposed(self, x, order):
        return self.view(f"transpose {x.name} permutation = {order}", x, [x.dims[i] for i in order])

    def tamed(self, x, combiner="add"):
        """Whole numbers, small enough that they combine exactly. A NaN stays."""
        if not x.dtype.is_float or combiner not in ("add", "mul"):
            return x
        limit = 1 if combiner == "mul" else 4
        clamped = self.apply(
            "max", self.apply("min", x, self.splat(limit, x)), self.splat(-limit, x)
        )
        return self.apply("roundeven", clamped)

    def axes(self, x):
        axes = [axis for axis in range(len(x.dims)) if self.chance(0.4)]
        return axes or [len(x.dims) - 1]

    def combiner(self, x):
        legal = [name for name in COMBINERS if x.dtype.kind in SCALAR_OPS[name].kinds]
        return "add" if "add" in legal and self.chance(0.4) else self.random.choice(legal)
