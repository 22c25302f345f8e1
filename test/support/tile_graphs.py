"""Seeded random tile programs, for checking that passes keep what a program computes."""

import math
import random

import numpy as np
from xdsl.dialects import func
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Block, Region

from fusec import dtypes
from fusec.dialects import tile
from fusec.dialects.types import dtype_of, shape_of, tensor_type
from fusec.reference import evaluate
from fusec.scalar_ops import SCALAR_OPS

BATCH = 5
"""What each dynamic size is at run time."""

FLOATS = [0.0, -0.0, 1.0, -1.0, 2.0, 0.5, 3.0, 2049.0, 1e-40, math.inf, -math.inf, math.nan]
INTEGERS = [0, 1, 2, 3, 127]
TYPES = [
    dtypes.F32,
    dtypes.F32,
    dtypes.F16,
    dtypes.F64,
    dtypes.I8,
    dtypes.I64,
    dtypes.UI32,
    dtypes.I1,
]
NAMES = ["add", "sub", "mul", "div", "max", "min", "maxnum", "neg", "exp", "and", "or", "not"]


def random_program(seed, length=25, dynamic=False):
    """A module with a function @main, and arguments for it."""
    return _Generator(seed, dynamic).program(length)


def assert_computes(module, arguments, expected):
    """The module verifies, defines values before their uses, and gives exactly these results."""
    module.verify()
    for actual, wanted in zip(evaluate(module, "main", arguments), expected, strict=True):
        np.testing.assert_array_equal(actual, wanted, strict=True)
        if wanted.dtype.kind == "f":
            np.testing.assert_array_equal(*(np.signbit(x) & (x == 0) for x in (actual, wanted)))


class _Generator:
    def __init__(self, seed, dynamic):
        self.random = random.Random(seed)
        rows = None if dynamic else 4
        shapes = [(rows, 6), (rows, 6), (6,), (rows, 1)]
        self.block = Block(arg_types=[tensor_type(shape, dtypes.F32) for shape in shapes])
        self.values = list(self.block.args)

    def program(self, length):
        makers = [self.arithmetic] * 5 + [self.select, self.cast, self.reduce, self.reduce]
        makers += [self.broadcast, self.reshape, self.transpose, self.slice, self.concat]
        makers += [self.pad, self.gather, self.matmul, self.barrier, self.constant_like]
        for _ in range(length):
            x = self.random.choice(self.values[-3:] if self.random.random() < 0.6 else self.values)
            made = self.random.choice(makers)(x)
            if made is not None and len(shape_of(made)) <= 4 and _count(made) <= 2000:
                self.values.append(made)
        results = self.values[-2:] + self.random.choices(self.values, k=3)
        self.block.add_op(func.ReturnOp(*results))
        signature = (self.block.arg_types, [result.type for result in results])
        module = ModuleOp([func.FuncOp("main", signature, Region(self.block))])
        return module, [self.array(_run_shape(x), dtypes.F32) for x in self.block.args]

    def add(self, op):
        self.block.add_op(op)
        return op.results[0]

    def array(self, shape, dtype):
        pool = FLOATS + [self.random.uniform(-2, 2) for _ in range(60)]
        elements = self.random.choices(pool if dtype.is_float else INTEGERS, k=math.prod(shape))
        return np.array(elements).astype(dtype.numpy).reshape(shape)

    def sizes(self, x):
        return [self.add(tile.DimOp(x, i)) if n is None else n for i, n in enumerate(shape_of(x))]

    def splat(self, number, dtype, sizes):
        constant = tile.ConstantOp(tile.Literal.of(np.array(number).astype(dtype.numpy)), ())
        return self.add(tile.BroadcastOp(self.add(constant), [], sizes))

    def constant_like(self, x):
        dtype = dtype_of(x)
        if None not in shape_of(x) and self.random.random() < 0.3:
            value = tile.Literal.of(self.array(shape_of(x), dtype))
            return self.add(tile.ConstantOp(value, shape_of(x)))
        number = self.random.choice(FLOATS if dtype.is_float else INTEGERS)
        return self.splat(number, dtype, self.sizes(x))

    def like(self, x):
        """A value of the type of `x`: an earlier one, a broadcast of one, or a constant."""
        shape, options = shape_of(x), []
        for y in self.values:
            if dtype_of(y) is dtype_of(x) and (rank := len(shape_of(y))) <= len(shape):
                for dims in (range(rank), range(len(shape) - rank, len(shape))):
                    if all(n in (1, shape[i]) for i, n in zip(dims, shape_of(y), strict=True)):
                        options.append((y, list(dims)))
        if not options or self.random.random() < 0.3:
            return self.constant_like(x)
        y, dims = self.random.choice(options)
        return y if y.type == x.type else self.add(tile.BroadcastOp(y, dims, self.sizes(x)))

    def arithmetic(self, x):
        name = self.random.choice([n for n in NAMES if dtype_of(x).kind in SCALAR_OPS[n].kinds])
        operands = [x, self.like(x)] if SCALAR_OPS[name].arity == 2 else [x]
        self.random.shuffle(operands)
        return self.add(tile.ARITHMETIC[name](*operands))

    def select(self, x):
        mask = self.add(tile.CompareOp(self.random.choice(["lt", "ne"]), x, self.like(x)))
        return self.add(tile.SelectOp(mask, self.like(x), self.like(x)))

    def cast(self, x):
        there = self.add(tile.CastOp(x, self.random.choice(TYPES)))
        return self.add(
            tile.CastOp(there, self.random.choice([dtype_of(x), dtypes.F32, dtypes.I8]))
        )

    def reduce(self, x):
        if not (rank := len(shape_of(x))):
            return None
        combiner = "max" if dtype_of(x) is dtypes.I1 else self.random.choice(["add", "max"])
        return self.add(tile.ReduceOp(combiner, x, [self.random.choice([0, rank - 1, rank - 1])]))

    def broadcast(self, x):
        sizes = [self.random.choice([1, 3]) if n == 1 else n for n in self.sizes(x)]
        sizes.append(self.random.choice([1, 2, 6]))
        order = self.random.sample(range(len(sizes)), len(sizes))
        dims = [order.index(axis) for axis in range(len(sizes) - 1)]
        return self.add(tile.BroadcastOp(x, dims, [sizes[axis] for axis in order]))

    def reshape(self, x):
        sizes = [n for n in self.sizes(x) if n != 1]
        if len(sizes) > 1 and None not in shape_of(x) and self.random.random() < 0.5:
            sizes[-2:] = [sizes[-2] * sizes[-1]]
        else:
            sizes.insert(self.random.randint(0, len(sizes)), 1)
        return self.add(tile.ReshapeOp(x, sizes))

    def transpose(self, x):
        rank = len(shape_of(x))
        return self.add(tile.TransposeOp(x, self.random.sample(range(rank), rank)))

    def slice(self, x):
        offsets, sizes, strides = [], [], []
        for n in self.sizes(x):
            first, stride = 0, 1
            if isinstance(n, int) and self.random.random() < 0.6:
                first, stride = self.random.randrange(n), self.random.choice([1, 1, 2, -1])
                n = self.random.randint(1, len(range(first, n if stride > 0 else -1, stride)))
            offsets.append(first)
            sizes.append(n)
            strides.append(stride)
        return self.add(tile.SliceOp(x, offsets, sizes, strides))

    def concat(self, x):
        axes = [axis for axis, n in enumerate(shape_of(x)) if n is not None]
        return (
            self.add(tile.ConcatOp([x, self.like(x)], self.random.choice(axes))) if axes else None
        )

    def pad(self, x):
        low = [0 if n is None else self.random.choice([0, 0, 1]) for n in shape_of(x)]
        return self.add(tile.PadOp(x, self.splat(1, dtype_of(x), []), low, [0] * len(low)))

    def gather(self, x):
        if not (sizes := self.sizes(x)):
            return None
        indices, dtype = [], self.random.choice([dtypes.I64, dtypes.I8])
        for axis in range(len(sizes)):
            index = self.add(tile.IotaOp(self.random.choice([axis, axis, 0]), sizes, dtype))
            if name := self.random.choice([None, None, "sub", "mul", "add"]):
                number = self.splat(self.random.choice([0, 1, 3, 5, 100]), dtype, sizes)
                index = self.add(tile.ARITHMETIC[name](number, index))
            indices.append(index)
        return self.add(tile.GatherOp(x, indices))

    def matmul(self, x):
        shape = shape_of(x)
        if len(shape) != 2 or shape[1] is None or dtype_of(x) is not dtypes.F32:
            return None
        weights = tile.Literal.of(np.eye(shape[1], 6, 1, np.float32))
        return self.add(tile.MatmulOp(x, self.add(tile.ConstantOp(weights, (shape[1], 6)))))

    def barrier(self, x):
        return self.add(tile.BarrierOp(x)) if self.random.random() < 0.3 else None


def _run_shape(value):
    return [BATCH if size is None else size for size in shape_of(value)]


def _count(value):
    return math.prod(_run_shape(value))
