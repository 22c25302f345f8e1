"""Estimates of time, from bytes moved, arithmetic, launches and register pressure."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

from xdsl.ir import SSAValue

from fusec.analysis.expr import Expr
from fusec.dialects import tile
from fusec.dialects.types import dtype_of
from fusec.dtypes import DType
from fusec.scalar_ops import SCALAR_OPS
from fusec.templates.access import linear_run, stride
from fusec.templates.devices import DeviceSpec
from fusec.templates.formula import (
    Bundle,
    Choose,
    Constant,
    Load,
    Node,
    Placed,
    Result,
    operation,
    reachable,
)
from fusec.templates.group import Group
from fusec.templates.subgraphs import Subgraph, subgraphs_of

TYPICAL_SIZE = 512
"""What a dynamic size with no hint is taken to be."""
_EXPOSED = 0.25
"""The part of the shorter of memory time and arithmetic time that the longer does not hide."""
_SECTOR = 32
"""The bytes that a lone access costs."""


def typical(size: Expr) -> int:
    return max(size.estimate(TYPICAL_SIZE), 0)


def instructions(node: Node) -> int:
    """Roughly the f32 instructions that one element of the node takes."""
    if isinstance(node, (Constant, Placed, Result)):
        return 0
    if isinstance(node, Bundle):
        return len(node.operands) + (function_instructions(node.function) if node.function else 0)
    return 3 if isinstance(node, Choose) else _instructions(operation(node), node.dtype)


def function_instructions(function: tile.Function) -> int:
    return sum(_instructions(step.name, step.dtype) for step in function.steps if step.operands)


def _instructions(name: str | None, dtype: DType) -> int:
    wide = 2 if dtype.size == 8 else 1
    if (scalar := SCALAR_OPS.get(name or "")) is None:
        return wide
    is_slow = (scalar.libm and wide > 1) or (scalar.name == "div" and dtype.is_integer)
    rounding = 4 if dtype is not dtype.arithmetic and scalar.cost else 0
    return scalar.cost * wide * (4 if is_slow else 1) + rounding


def most_live(nodes: Sequence[Node], kept: Iterable[Node]) -> int:
    """The most 32-bit words that one lane holds at once, evaluating `nodes` in order."""
    last = {operand: step for step, node in enumerate(nodes) for operand in node.operands}
    last |= dict.fromkeys(kept, len(nodes))
    change = [0] * (len(nodes) + 1)
    for step, node in enumerate(nodes):
        if node.variables:
            change[step] += words(node)
            change[last.get(node, step)] -= words(node)
    live = peak = 0
    for delta in change:
        peak = max(peak, live := live + delta)
    return peak


def words(node: Node) -> int:
    return 2 if node.dtype.size == 8 else 1


class Estimator:
    """What the templates share in pricing one group on one device."""

    def __init__(self, group: Group, device: DeviceSpec) -> None:
        self.group, self.device = group, device
        self.extents = {name: typical(extent) for name, extent in group.extents.items()}
        self.points = math.prod(self.extents.values())
        self._runs: dict[str, Expr] = {}
        self._along: dict[tuple[str, Expr], tuple[float, float]] = {}

    def run(self, name: str) -> Expr:
        if name not in self._runs:
            self._runs[name] = linear_run(self.group, name)
        return self._runs[name]

    @cached_property
    def accesses(self) -> list[tuple[SSAValue, Expr, int]]:
        """The tensor, the offset and the bytes touched, for each load and store."""
        places = [(load.source, load.offset, load.variables) for load in self.group.loads]
        for store in self.group.stores:
            # A loaded position moves with the variables of its data.
            moving = store.node.variables if isinstance(store.node, Placed) else frozenset()
            places.append((store.value, store.offset, store.offset.variables | moving))
        left: dict[SSAValue, int] = {}
        result = []
        for value, offset, variables in places:
            # Whatever is read twice is taken to be in a cache the second time.
            unread = left.setdefault(value, typical(self.group.sizes.count(value)))
            count = min(unread, math.prod(self.extents.get(v.name, 1) for v in variables))
            left[value] -= count
            result.append((value, offset, count * dtype_of(value).size))
        return result

    @cached_property
    def traffic(self) -> int:
        return sum(size for _, _, size in self.accesses)

    @cached_property
    def live_words(self) -> int:
        """The most 32-bit words that a lane holds at once, running sums included."""
        return max(
            most_live(
                subgraph.nodes, [store.node for store in subgraph.stores if not store.per_row]
            )
            + len(subgraph.stages)
            for subgraph in self.subgraphs
        )

    @cached_property
    def subgraphs(self) -> list[Subgraph]:
        return subgraphs_of(self.group)

    def along(self, name: str, run: Expr) -> tuple[float, float]:
        """The bytes, and the instructions at each point, with vectors lying along a variable."""
        if (name, run) not in self._along:
            variable = self.group.variable(name)
            moved = float(self.traffic)
            work = self.inner_work(name)
            for value, offset, size in self.accesses:
                if (step := stride(offset, variable, run)) in (0, 1):
                    continue
                # A CPU moves such elements one at a time, and may divide to find each.
                work += (
                    4
                    if self.device.is_gpu
                    else self.device.vector_bytes // 2 * (1 + (step is None))
                )
                # Far apart, they also waste most of each sector.
                step, element = stride(offset, variable, self.run(name)), dtype_of(value).size
                apart = element if step is None else typical(step * step) ** 0.5 * element
                moved += size * max(min(apart, _SECTOR) / element - 1, 0) / 2
            self._along[name, run] = moved, work
        return self._along[name, run]

    def strided(self, node: Node, name: str) -> int:
        """How many of a value's loads are not contiguous along a variable."""
        variable, run = self.group.variable(name), self.run(name)
        loads = [load for load in reachable([node]) if isinstance(load, Load)]
        return sum(stride(load.offset, variable, run) not in (0, 1) for load in loads)

    def runs_along(self, node: Node, name: str, other: str) -> bool:
        """Whether a matmul's operand is better read along one of its axes than along the other."""
        return (
            self.strided(node, name) < self.strided(node, other) or self.group.extents[other] == 1
        )

    def staging_work(self, node: Node, name: str) -> int:
        """Instructions to stage one element of an operand, reading along a variable."""
        slow = 4 if self.device.is_gpu else self.device.vector_bytes // 2
        return 3 + sum(map(instructions, reachable([node]))) + slow * self.strided(node, name)

    def inner_work(self, name: str) -> int:
        """The instructions at each point that move with a variable."""
        variable, group = self.group.variable(name), self.group
        work = sum(instructions(node) for node in group.nodes if variable in node.variables)
        return work + len(group.stores) + 2 * len(group.stages)

    def outer_work(self, name: str) -> int:
        """The instructions that do not move with a variable, and run outside its loop."""
        variable = self.group.variable(name)
        return sum(
            instructions(n) for n in self.group.nodes if n.variables and variable not in n.variables
        )

    def idle_lanes(self, run: Expr, width: int, element: int, step: int = 0) -> float:
        """The factor by which narrow or partly filled vectors multiply the arithmetic."""
        length = max(typical(run), 1)
        step = step or width
        filled = -(-length // step) * step / length
        if self.device.is_gpu:
            return filled * (1 + 0.25 / width)
        return filled * max(1, self.device.vector_bytes / (width * max(element, 4)))

    def spills(self, words_a_lane: int, lanes: int) -> float:
        """The instructions at each point that go to values which do not fit in registers."""
        each = lanes if self.device.is_gpu else max(1, lanes * 4 // self.device.vector_bytes)
        excess = max(0, words_a_lane - self.device.registers / each)
        # A GPU spills to memory, and a CPU to its first-level cache.
        return excess * (256 if self.device.is_gpu else 1)

    def time(self, moved: float, work: float, threads: float, launches: int = 1) -> int:
        """Picoseconds for that many bytes and instructions, spread over that many threads."""
        device = self.device
        short, long = sorted((moved / device.bandwidth, work / device.throughput))
        used = min(1.0, max(threads, 1) / device.parallelism)
        return round(1e12 * (launches * device.launch_seconds + (long + _EXPOSED * short) / used))
