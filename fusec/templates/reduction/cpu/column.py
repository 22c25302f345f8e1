"""`column` takes vectors across rows, for a reduction whose kept axes are the contiguous ones."""

from collections.abc import Iterator
from functools import partial

from xdsl.ir import Operation

from fusec.analysis.expr import ONE, ZERO, Expr, product
from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.dialects.tile import Candidate
from fusec.templates.code import Values
from fusec.templates.cost import typical
from fusec.templates.devices import DeviceSpec
from fusec.templates.lanes import lane
from fusec.templates.layouts.rows import innermost_run, split_axes
from fusec.templates.nest import Launch
from fusec.templates.point import Frame, Point
from fusec.templates.reduction.accumulate import LONGEST_SUM
from fusec.templates.reduction.base import SPLITTABLE, WORTH_SPLITTING
from fusec.templates.reduction.cpu.base import CpuReduction
from fusec.templates.reduction.passes import Passes
from fusec.templates.sweep import Blocks, Body, task_grain
from fusec.templates.template import CPU_VECTORS, MAX_LANES, tails

_STRIP = 2048
"""Columns whose running sums stay in the first-level cache."""
_AHEAD = 8
"""Lines of a tall strip that are on their way from memory."""
_STREAMS = 4
"""Distant lines that a split reads together, as one stream gets only part of the memory's speed."""
_LIGHT = 8
"""The most instructions at a point for that to be worth the longer code."""


class CpuColumn(CpuReduction):
    names = ("column", "column_split")

    @classmethod
    def candidates(cls, op: Operation, sizes: Sizes, device: DeviceSpec) -> Iterator[Candidate]:
        assert isinstance(op, tile.AxesOp)
        rows, columns = map(product, split_axes(op, sizes))
        is_walked, run = innermost_run(op, sizes)
        if is_walked and (typical(columns) > 4 or rows == 1):
            return
        tail = tails(rows if is_walked else run, device.vector_bytes // 8 * CPU_VECTORS)[-1]
        yield Candidate(0, "column", 2, tail=tail)
        if (
            isinstance(op, SPLITTABLE)
            and typical(columns) >= 64
            and typical(rows * columns) >= WORTH_SPLITTING
        ):
            yield Candidate(0, "column_split", 3, tail=tail)

    def fit(self) -> None:
        self.expect(3 if self.is_split else 2)
        self.check_reductions()
        run, columns = self.estimator.run("r"), typical(self.columns)
        grain = task_grain(self.rows * self.columns)
        # A tall, thin strip defeats the hardware's prefetcher, and pays for each page it touches.
        self.is_thin = not self.is_split and typical(run) > 2 * MAX_LANES and columns > 64
        widest = MAX_LANES * 4 // self.device.vector_bytes
        width = self.choose_width("r", run, vectors=widest if self.is_thin else CPU_VECTORS)
        strip = _STRIP if self.is_split else max(grain // max(columns, 1) // width, 1) * width
        self.blocks = Blocks("r", self.rows, run, width, self.version.tail, strip)
        if self.is_split:
            self.chunk = min(
                max(4 * grain // min(max(typical(self.rows), 1), _STRIP), 64), LONGEST_SUM
            )
            self.parts = self.columns.ceildiv(self.chunk)
        workspace = self.kept_bytes(self.columns * width)
        self.launch = Launch(self.blocks.count * self.parts, workspace=workspace)
        self.cost = self.price(
            "r", run, width, typical(self.launch.grid), row_work=1, rereads=self.rereads(width)
        )
        if self.is_thin:
            self.cost += self.estimator.time(
                self.estimator.traffic, 0, typical(self.launch.grid), 0
            )

    def emit(self, frame: Frame) -> None:
        code, part, block, first, end = frame.code, ZERO, frame.block, ZERO, self.columns
        if self.is_split:
            count = self.blocks.count
            part, block = frame.block // count, ZERO if count == 1 else frame.block % count
            first = part * self.chunk
            end = code.minimum(first + self.chunk, self.columns)
        if self.is_split and not self.has_folds:
            self._emit_split(frame, part, block, first, end)
            return
        width, c = self.blocks.width, self.group.at("c")
        kept = self.kept_tiles(
            frame, lambda point: point.index(c) * width + lane(width), self.columns * width
        )

        def down(rows: Point, body: Body, carried: Values) -> Values:
            with code.loop("c", end, carried, start=first, extent=self.columns) as loop:
                loop.carried = body(rows.moved({"c": loop.index}, width), loop.carried)
            return loop.carried

        def look_ahead(passes: Passes, point: Point, number: int) -> None:
            if self.is_thin and (number < len(passes) - 1 or not passes.costly):
                self.prefetch(point, passes.roots[number], "c", _AHEAD)

        def strip(rows: Point, carried: Values) -> Values:
            self.emit_row(
                rows,
                down,
                lambda _, value: value,
                lanes=width,
                terms=ONE if self.is_split else self.columns,
                kept=kept,
                streaming=self.streaming,
                hook=look_ahead,
                store_row=partial(self.store_parts, part) if self.is_split else None,
            )
            return carried

        self.blocks.sweep(Point(frame, {}), strip, (), block)

    def _emit_split(self, frame: Frame, part: Expr, block: Expr, first: Expr, end: Expr) -> None:
        """Reads whole strips line by line, and keeps the running sums in memory."""

        def clear(point: Point, carried: Values) -> Values:
            self.running_sums(point, part, "r", start=True)
            rows = [store for store in self.group.stores if store.per_row and not store.node.stages]
            point.store_all(rows, only=[-part])
            return carried

        def add(lines: list[Expr], point: Point, carried: Values) -> Values:
            for at in (point.moved({"c": c}, point.lanes) for c in lines):
                if self.is_from_memory and not at.bounds("r"):
                    self.prefetch(at, [x for each in self.subgraphs for x in each.roots[0]], "c", 1)
                self.running_sums(at, part, "r", start=False)
                for passes in self.subgraphs:
                    at.store_all(passes.stores, streaming=self.streaming)
            return carried

        code, origin = frame.code, Point(frame, {})
        self.blocks.sweep(origin, clear, (), block)
        is_one_stream = typical(self.blocks.run) >= min(typical(self.rows), _STRIP)
        if self.is_from_memory and is_one_stream and self.estimator.inner_work("r") <= _LIGHT:
            each = code.named_index("lines", (end - first) // _STREAMS)
            with code.loop("c", first + each, start=first, extent=self.columns) as loop:
                lines = [loop.index + each * number for number in range(_STREAMS)]
                self.blocks.sweep(origin, partial(add, lines), (), block)
            first += each * _STREAMS
        if first != end:
            with code.loop("c", end, start=first, extent=self.columns) as loop:
                self.blocks.sweep(origin, partial(add, [loop.index]), (), block)
