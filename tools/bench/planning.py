"""Times tile-plan-fusion on large programs with four versions an op.

    python tools/bench planning [--ops 1000 10000] [--cost-model time] [--only chain fan]

The target is 10,000 ops in under 10 s, and in at most 13 times as long as 1,000. Ops are drawn at
random, so that only the transformer repeats itself. Times are process CPU time.
"""

import argparse
import gc
import platform
import random
import time
from dataclasses import replace

from xdsl.context import Context
from xdsl.dialects import func
from xdsl.dialects.builtin import ArrayAttr, ModuleOp
from xdsl.ir import Block, Region

from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.dialects.types import shape_of, tensor_type
from fusec.dtypes import F32
from fusec.passes.tile_plan_fusion import TilePlanFusion
from fusec.templates.catalogue import Catalogue
from fusec.templates.devices import device_of

ROWS, WIDTH = 512, 768
VERSIONS = 4


class Program:
    def __init__(self):
        self.block, self.random, self.count = Block(), random.Random(0), 0

    def argument(self, *shape):
        return self.block.insert_arg(tensor_type(shape, F32), len(self.block.args))

    def add(self, op):
        self.block.add_op(op)
        self.count += tile.is_compute(op)
        return op.results[0]

    def apply(self, name, *operands):
        return self.add(tile.ARITHMETIC[name](*operands))

    def unary(self, x):
        return self.apply(self.random.choice(["exp", "neg", "tanh", "abs", "sqrt"]), x)

    def binary(self, x, y):
        return self.apply(self.random.choice(["add", "sub", "mul", "max"]), x, y)

    def spread(self, x, axis, like):
        return self.add(tile.BroadcastOp(x, [axis], shape_of(like)))

    def weight(self, name, x):
        return self.apply(name, x, self.spread(self.argument(shape_of(x)[1]), 1, x))

    def per_row(self, combiner, x):
        return self.add(tile.ReduceOp(combiner, x, [1]))

    def module(self):
        results = [op.results[0] for op in self.block.ops if not op.results[0].uses]
        self.block.add_op(func.ReturnOp(*results))
        signature = self.block.arg_types, [result.type for result in results]
        module = ModuleOp([func.FuncOp("main", signature, Region(self.block))])
        catalogue = Catalogue(device_of(module), Sizes(self.block))
        for op in filter(tile.is_compute, self.block.ops):
            offered = catalogue.candidates(op)
            narrower = [replace(offered[0], width=width) for width in (1, 2, 4)]
            versions = [*offered, *narrower][:VERSIONS]
            numbered = (tile.CandidateAttr(replace(c, id=n)) for n, c in enumerate(versions))
            op.attributes[tile.CANDIDATES] = ArrayAttr(numbered)
        return module


def chain(p, x, ops):
    while p.count < ops:
        x = p.unary(x)


def fan(p, x, ops):
    """One value that every other op reads."""
    hub = p.unary(x)
    while p.count < ops:
        p.unary(hub)


def fan_and_sum(p, x, ops):
    """A fan whose branches are then combined in a tree."""
    hub = p.unary(x)
    branches = [p.unary(hub) for _ in range(ops // 2)]
    for left in range(0, 2 * len(branches) - 2, 2):
        branches.append(p.binary(branches[left], branches[left + 1]))


def diamonds(p, x, ops):
    while p.count < ops:
        x = p.binary(p.unary(x), p.unary(x))


def transformer(p, x, ops):
    def mean(x):
        return p.apply("div", p.per_row("add", x), p.argument(ROWS))

    def norm(x):
        centred = p.apply("sub", x, p.spread(mean(x), 0, x))
        variance = p.apply("add", mean(p.apply("mul", centred, centred)), p.argument(ROWS))
        scaled = p.apply("mul", centred, p.spread(p.apply("rsqrt", variance), 0, x))
        return p.weight("add", p.weight("mul", scaled))

    def dense(x, width):
        return p.weight("add", p.add(tile.MatmulOp(x, p.argument(shape_of(x)[1], width))))

    def softmax(x):
        e = p.apply("exp", p.apply("sub", x, p.spread(p.per_row("max", x), 0, x)))
        return p.apply("div", e, p.spread(p.per_row("add", e), 0, e))

    def gelu(x):
        inner = p.apply("add", x, p.weight("mul", p.apply("mul", p.apply("mul", x, x), x)))
        gate = p.weight("add", p.apply("tanh", p.weight("mul", inner)))
        return p.apply("mul", p.weight("mul", x), gate)

    while p.count < ops:
        normed = norm(x)
        q, k, v = (dense(normed, WIDTH) for _ in range(3))
        scores = p.weight("mul", p.add(tile.MatmulOp(q, p.add(tile.TransposeOp(k, [1, 0])))))
        x = p.apply("add", x, dense(p.add(tile.MatmulOp(softmax(scores), v)), WIDTH))
        x = p.apply("add", x, dense(gelu(dense(norm(x), 4 * WIDTH)), WIDTH))


WORKLOADS = {build.__name__: build for build in (chain, fan, fan_and_sum, diamonds, transformer)}


def build(name, ops):
    program = Program()
    WORKLOADS[name](program, program.argument(ROWS, WIDTH), ops)
    return program.module()


def seconds(name, ops, planner):
    module = build(name, ops)
    gc.collect()
    start = time.process_time()
    planner.apply(Context(), module)
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--ops", type=int, nargs=2, default=[1000, 10_000])
    parser.add_argument("--cost-model", choices=["time", "structural"], default="time")
    parser.add_argument("--only", nargs="+", choices=list(WORKLOADS), default=list(WORKLOADS))
    arguments = parser.parse_args()
    planner, (few, many) = TilePlanFusion(cost_model=arguments.cost_model), arguments.ops
    print(f"Python {platform.python_version()} on {platform.machine()}, {arguments.cost_model}\n")
    print(f"| program | {few:,} ops | {many:,} ops | ratio |\n| --- | --- | --- | --- |")
    met = True
    for name in arguments.only:
        seconds(name, 100, planner)  # Fills the caches that both sizes would share.
        small, large = seconds(name, few, planner), seconds(name, many, planner)
        print(f"| {name} | {small:.2f} s | {large:.2f} s | {large / small:.1f} |", flush=True)
        met &= large < many / 1000 and large / small <= 1.3 * many / few
    return 0 if met else 1
