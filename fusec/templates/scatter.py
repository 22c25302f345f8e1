"""`scatter`: each task or thread owns a part of the result, and writes the windows there in order.

Nothing is shared, so any combiner runs with no atomics, and gives what one thread would. Owners
first divide the axes that no index moves along. Where those are too few, `parts` owners each take
a range of the first indexed axis, and all of them read every index.
"""

from collections.abc import Callable, Iterator
from functools import partial

from xdsl.ir import Operation

from fusec.analysis.expr import ONE, Expr, as_expr, product
from fusec.analysis.positions import delinearize
from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.dialects.tile import Candidate
from fusec.dtypes import I64
from fusec.integers import ceildiv
from fusec.templates.access import widest_access
from fusec.templates.code import Values
from fusec.templates.cost import function_instructions, typical
from fusec.templates.devices import DeviceSpec
from fusec.templates.formula import Guards
from fusec.templates.lanes import lane
from fusec.templates.layouts.windows import split_updates
from fusec.templates.nest import Launch, Refusal
from fusec.templates.parameters import WIDTH, Parameter
from fusec.templates.point import Frame, Point
from fusec.templates.sweep import Blocks, Body
from fusec.templates.template import CPU_VECTORS, Template

PARTS = Parameter("parts", "Parts that the first indexed axis is cut into, each with one writer.")

_MANY_WINDOWS = 1 << 14
"""What a dynamic count of windows is taken to be when the owners are counted."""
_TASK_POINTS = 1 << 15
"""Elements that pay for handing out a CPU task."""
_LEAST_STRIP = 512
"""Elements of a row for one CPU task. Shorter strips would share cache lines at their ends."""
_BYTES_A_PART = 64
"""Bytes of a window that pay for one more owner reading its index."""
_BLOCK = 128
_GPU_STEP_SECONDS = 3e-8
"""A thread's wait for one index. It is an estimate from a cached load's latency."""


class _Scatter(Template):
    names = ("scatter",)
    kind = "scatter"
    parameters = (WIDTH, PARTS)

    @classmethod
    def candidates(cls, op: Operation, sizes: Sizes, device: DeviceSpec) -> Iterator[Candidate]:
        assert isinstance(op, tile.ScatterOp)
        window = product(split_updates(op, sizes)["i"])
        yield Candidate(0, "scatter", 3, tail=window != 1)

    def _describe(self) -> None:
        self.expect(3)
        (self.store,), group = self.group.stores, self.group
        op, landing = self.store.value.owner, self.store.landing
        assert isinstance(op, tile.ScatterOp) and landing is not None
        self.op, self.landing = op, landing
        self.outer, self.count, self.window = (group.extents[name] for name in "osi")
        self.rows = group.sizes.shape(op.result)[op.counting_axis]
        shape = group.sizes.shape(op.part)
        self.is_separable = all(shape[axis + 1] == 1 for axis in op.axes.get_values())
        """Whether different positions along `i` never meet, even in different windows."""

    def _moves(self, e: Expr) -> bool:
        """Whether it varies within a window."""
        return self.group.variable("i") in self.group.tracer.position(e, I64).variables

    def _choose_parts(self, wanted: int) -> None:
        most = wanted if self.rows.value is None else min(wanted, self.rows.value)
        self.owners = self.version.get("parts") or max(most, 1)
        if self.owners > self.device.parallelism:
            raise Refusal(f"'parts' is at most {self.device.parallelism}")
        self.version = self.version.having(parts=self.owners)

    def _work(self, run: Expr) -> tuple[float, float]:
        """The bytes moved, and the instructions at each point."""
        moved, work = self.estimator.along("i", run)
        _, _, written = self.estimator.accesses[-1]
        return moved + written, work + function_instructions(self.op.function)

    def _walk(self, outer: Point, part: Expr, sweep: Callable[[Point, Body], object]) -> None:
        """Takes the windows in order. `sweep` visits an owner's positions in one."""
        conditions = self.landing.conditions
        if self.owners > 1:
            each, row = self.rows.ceildiv(self.owners), self.landing.at[self.op.counting_axis]
            conditions += (row - part * each, (part + 1) * each - 1 - row)
        varying = tuple(filter(self._moves, conditions))
        fixed = [e for e in conditions if e not in varying]
        with outer.code.loop("s", self.count) as loop:
            point = outer.moved({"s": loop.index}, 1)
            with outer.code.when(point.located(fixed)):
                sweep(point, partial(self._combine, varying))

    def _combine(self, conditions: Guards, point: Point, carried: Values) -> Values:
        op, buffer = self.op, point.frame.buffers[self.store.value]
        updates = [point.value(node) for node in self.store.node.operands[: len(op.updates)]]
        first, *mask = point.located([self.store.offset, *conditions])
        mask += point.bounds("i")
        offsets = [first + field for field in range(op.fields)]
        olds = [point.read(buffer, offset, mask) for offset in offsets]
        news = point.code.call(op.function, [*olds, *updates])
        for offset, new in zip(offsets, news, strict=True):
            point.write(buffer, offset, new, mask)
        return carried


class CpuScatter(_Scatter):
    device_kinds = ("cpu",)

    def fit(self) -> None:
        self._describe()
        estimator, run = self.estimator, self.estimator.run("i")
        width = self.choose_width("i", run, vectors=CPU_VECTORS)
        self.each = as_expr(_TASK_POINTS) // (self.count * self.window + 1) + 1
        """Positions along `o` for one task."""
        window, outer = typical(self.window), max(typical(self.outer), 1)
        points = outer * (self.count.value or _MANY_WINDOWS) * window
        wanted = ceildiv(min(points // _TASK_POINTS, self.device.parallelism), outer)
        grain = None
        if wanted > 1 and self.is_separable and window >= _LEAST_STRIP * wanted:
            grain, wanted = window // wanted, 1
        self.blocks = Blocks("i", self.window, run, width, not run.is_multiple_of(width), grain)
        element = widest_access(self.group, "i")
        is_divisible = not self._moves(self.landing.at[self.op.counting_axis])
        self._choose_parts(min(wanted, window * element // _BYTES_A_PART) if is_divisible else 1)
        self.tasks = self.outer.ceildiv(self.each), self.blocks.count, as_expr(self.owners)
        self.launch = Launch(product(self.tasks))
        moved, work = self._work(run)
        work *= estimator.idle_lanes(run, width, element) * estimator.points
        # What finds a window runs on one lane, and for every owner.
        finding = (estimator.outer_work("i") + 4) * self.device.vector_bytes // 4
        work += finding * outer * typical(self.count) * self.owners
        self.cost = estimator.time(moved, work, typical(self.launch.grid))

    def emit(self, frame: Frame) -> None:
        block, strip, part = delinearize(frame.block, self.tasks)
        start = block * self.each
        stop = frame.code.minimum(start + self.each, self.outer)
        with frame.code.loop("o", stop, start=start, extent=self.outer) as loop:
            self._walk(
                Point(frame, {"o": loop.index}),
                part,
                lambda point, body: self.blocks.sweep(point, body, (), strip),
            )


class GpuScatter(_Scatter):
    device_kinds = ("cuda",)

    def fit(self) -> None:
        self._describe()
        self.run = self.estimator.run("i")
        self.width = self.choose_width("i", self.run if self.is_separable else ONE, masked=False)
        self.columns = self.window // self.width if self.is_separable else ONE
        threads = max(typical(self.outer * self.columns), 1)
        windows = self.count.value or _MANY_WINDOWS
        self._choose_parts(min(self.device.parallelism // threads, windows))
        self.threads = self.outer, as_expr(self.owners), self.columns
        self.launch = Launch(product(self.threads).ceildiv(_BLOCK), _BLOCK)
        moved, work = self._work(self.run)
        steps = typical(self.count * (1 if self.is_separable else self.window))
        self.cost = self.estimator.time(moved, work * self.estimator.points, threads * self.owners)
        self.cost += round(1e12 * steps * _GPU_STEP_SECONDS)

    def emit(self, frame: Frame) -> None:
        code, count = frame.code, product(self.threads)
        thread = frame.block * _BLOCK + frame.thread
        outer, part, column = delinearize(thread, self.threads)

        def sweep(point: Point, body: Body) -> None:
            if self.is_separable:
                body(point.moved({"i": column * self.width + lane(self.width)}, self.width), ())
                return
            with code.loop("i", self.window) as loop:
                body(point.moved({"i": loop.index}, 1), ())

        with code.when([count - 1 - thread]):
            self._walk(Point(frame, {"o": outer}), part, sweep)
