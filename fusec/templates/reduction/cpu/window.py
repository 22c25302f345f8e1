"""`window` runs pooling and depthwise convolution: short reductions over sliding windows.

Vectors lie along the innermost axis of the result, which is the channels if those come last. A few
neighbours along the next axis are computed together, with the taps unrolled, so that they share
the loads of their weights and of the inputs that their windows have in common.
"""

from collections.abc import Iterator
from itertools import pairwise

from fusec.analysis.expr import ZERO, Expr, product
from fusec.analysis.positions import delinearize
from fusec.templates.access import fitting, stride, widest_access
from fusec.templates.cost import instructions, typical
from fusec.templates.formula import Load, Node, reachable
from fusec.templates.lanes import lane
from fusec.templates.matmul.panels import even_share, share
from fusec.templates.nest import Launch
from fusec.templates.point import Digits, Frame, Point
from fusec.templates.reduction.cpu.base import CpuReduction
from fusec.templates.reduction.windows import Window
from fusec.templates.sweep import task_grain

_UNROLLED = 11
"""The most taps in one trip of the innermost loop."""
_SHARED = 0.5
"""The part of the work on a window's inputs that its neighbours leave to do."""


class CpuWindow(Window, CpuReduction):
    parameters = ()

    def fit(self) -> None:
        self.find_digits()
        group = self.group
        guards = (guard for load in group.loads for guard in load.guards)
        self.branches = {stride(e, group.variable("r"), self.run) for e in guards} == {ZERO}
        """Whether padding takes whole vectors, and so branches rather than masks."""
        # Loads under many branches would all come before any arithmetic, and be spilled.
        fewest = len(self.taps) - 1 if self.branches else 0
        counts = range(fewest, len(self.taps) + 1)
        self.looped = next(n for n in counts if typical(product(self.taps[n:])) <= _UNROLLED)
        element = max(widest_access(group, "r"), 4)
        self.width = fitting(self.device.vector_bytes // element, self.run)
        self.together = even_share(
            self.line, max(min(8, self.device.registers // 2 // len(group.stages)), 1)
        )
        self.blocks = product(self.outer) * self.line.ceildiv(self.together)
        points = max(typical(self.run * self.columns) * self.together, 1)
        self.each = max(2 * task_grain(self.rows * self.columns) // points, 1)
        self.launch = Launch(self.blocks.ceildiv(self.each))

        terms = reachable(node for stage in group.stages for node in stage.operands)
        work = typical(self.columns) * (len(group.stages) + _SHARED * self._work(terms))
        work += self._work(reachable(store.node for store in group.stores))
        work += sum(self._access_work(store.offset) for store in group.stores)
        work *= typical(self.rows) * self.estimator.idle_lanes(self.run, self.width, element)
        self.cost = self.estimator.time(self.estimator.traffic, work, typical(self.launch.grid))

    def _work(self, nodes: list[Node]) -> float:
        loads = sum(self._access_work(node.offset) for node in nodes if isinstance(node, Load))
        return loads + sum(map(instructions, nodes))

    def _access_work(self, offset: Expr) -> int:
        is_even = stride(offset, self.group.variable("r"), self.run) in (0, 1)
        return 1 if is_even else self.device.vector_bytes // 2

    def emit(self, frame: Frame) -> None:
        with share(frame.code, "block", frame.block, self.each, self.blocks) as block:
            *outer, step = delinearize(block.index, (*self.outer, self.line.ceildiv(self.together)))
            self._step(frame, outer, step)

    def _step(self, frame: Frame, outer: list[Expr], step: Expr) -> None:
        code, together = frame.code, self.together
        if self.line.value is None:
            with code.when([self.line // together - 1 - step]):
                self._sweep(frame, outer, [step * together + i for i in range(together)])
            with (
                code.when([step - self.line // together]),
                code.loop("last", self.line, start=step * together) as last,
            ):
                self._sweep(frame, outer, [last.index])
            return
        for start, stop in self._stretches(self.line.value):
            with code.when([step - start, stop - 1 - step]):
                first = (
                    code.bind("step", stop - start, code.index(step - start)) + start
                ) * together
                count = min(together, self.line.value - start * together)
                self._sweep(frame, outer, [first + i for i in range(count)])

    def _stretches(self, length: int) -> Iterator[tuple[int, int]]:
        """The steps along a line. Those at its ends go apart, so that none tests for padding."""
        steps = -(-length // self.together)
        ends = (1, steps - 1) if self.branches else (length // self.together,)
        return pairwise(sorted({0, *ends, steps}))

    def _sweep(self, frame: Frame, outer: list[Expr], neighbours: list[Expr]) -> None:
        run, width, extents = self.run, self.width, (*self.outer, self.line, self.run)
        for start, stop in ((ZERO, run // width), (run // width, run.ceildiv(width))):
            if start != stop:
                with frame.code.loop("j", stop, start=start) as j:
                    inner = j.index * width + lane(width)
                    limits = {"r": (run - 1 - inner,) * (stop != run // width)}
                    places = (Digits((*outer, each, inner), extents) for each in neighbours)
                    self.reduce(frame, [Point(frame, {"r": r}, width, limits) for r in places])
