"""A cost model of your own, and a template that it plans with."""

from dataclasses import replace

import numpy as np

import fusec
from fusec.dialects.tile import Candidate
from fusec.templates.catalogue import TEMPLATES
from fusec.templates.nest import Launch
from fusec.templates.point import Point
from fusec.templates.template import Template

SOURCE = """
func.func @main(%x: tensor<1000xf32>) -> tensor<1000xf32> {
  %square = tile.mul %x, %x : tensor<1000xf32>
  %y = tile.add %square, %x : tensor<1000xf32>
  return %y : tensor<1000xf32>
}
"""


class OneEach(Template):
    """The simplest CUDA kernel: each thread computes one element."""

    names = ("one_each",)
    kind = "pointwise"
    device_kinds = ("cuda",)
    threads = 128

    @classmethod
    def candidates(cls, op, sizes, device):
        yield Candidate(0, "one_each", loop_depth=1, tail=True)

    def fit(self):
        self.version = replace(self.version, width=1)
        self.count = self.group.extents["i"]
        self.launch = Launch(self.count.ceildiv(self.threads), self.threads)
        self.cost = 0  # An estimate in picoseconds, which the model below does not read.

    def emit(self, frame):
        i = frame.block * self.threads + frame.thread
        with frame.code.when([self.count - 1 - i]):  # Where this is not negative.
            Point(frame, {"i": i}).store_all(self.group.stores)


class FewestLaunches(fusec.CostModel):
    """Counts launches, and prefers `one_each` wherever it can run a group."""

    name = "fewest-launches"
    templates = (*TEMPLATES, OneEach)

    def price(self, members, options, dataflow):
        for option in options:
            free = tuple(tuple(replace(c, penalty=0) for c in own) for own in option.choices)
            cost = 10 * option.launches + (option.version.name != "one_each")
            yield replace(option, cost=cost, choices=free)


program = fusec.compile(SOURCE, "cuda-sim", cost_model=FewestLaunches())
print(next(part for part in program.source.split("\n\n\n") if part.startswith("@device.kernel")))
print(program(np.arange(1000, dtype=np.float32))[[1, 2, 999]].tolist())
