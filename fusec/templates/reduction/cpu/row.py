"""`row` takes vectors along a row, and its later passes find the row in the cache.

A row is stored during a costly or a middle pass of the next, so that memory and arithmetic
overlap. `row_column` also sums across the rows as it goes.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from xdsl.ir import Operation

from fusec.analysis.expr import ONE, Expr, as_expr, product
from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.dialects.tile import Candidate
from fusec.templates.code import Values
from fusec.templates.cost import typical
from fusec.templates.devices import DeviceSpec
from fusec.templates.layouts.rows import innermost_run, split_axes
from fusec.templates.nest import Launch
from fusec.templates.point import PAGE, Frame, Point
from fusec.templates.reduction.accumulate import LONGEST_SUM, across_lanes
from fusec.templates.reduction.base import SPLITTABLE, WORTH_SPLITTING, is_crossed
from fusec.templates.reduction.cpu.base import CpuReduction
from fusec.templates.reduction.ordered import join_lanes
from fusec.templates.reduction.passes import Kept, Passes
from fusec.templates.sweep import Blocks, task_grain
from fusec.templates.template import CPU_VECTORS


class CpuRow(CpuReduction):
    names = ("row", "row_split", "row_column")

    @classmethod
    def candidates(cls, op: Operation, sizes: Sizes, device: DeviceSpec) -> Iterator[Candidate]:
        assert isinstance(op, tile.AxesOp)
        rows, columns = map(product, split_axes(op, sizes))
        is_walked, run = innermost_run(op, sizes)
        tail = not run.is_multiple_of(device.vector_bytes // 4 * CPU_VECTORS)
        # A short row may be a whole number of narrower vectors.
        tail &= run.value is None or run.value & run.value - 1 != 0
        if is_walked or typical(run) < 8:
            yield Candidate(0, "row", 2, tail=tail or not is_walked)
        if isinstance(op, SPLITTABLE):
            if (
                (is_walked or typical(run) < 8)
                and (columns.value or WORTH_SPLITTING) >= WORTH_SPLITTING
                and typical(rows) < 64
            ):
                yield Candidate(0, "row_split", 3, tail=tail or not is_walked)
            if isinstance(op, tile.ReduceOp) and is_crossed(op, sizes):
                yield Candidate(0, "row_column", 3, tail=tail)

    def fit(self) -> None:
        self.expect(2 if self.version.name == "row" else 3)
        self.check_reductions()
        run, columns = self.estimator.run("c"), self.columns
        grain = task_grain(self.rows * columns)
        width = self.choose_width("c", run, vectors=CPU_VECTORS)
        self.blocks = Blocks("c", columns, run, width, self.version.tail)
        self.rows_each = as_expr(grain) // (columns + 1) + 1
        if self.version.name == "row_column":
            # Enough rows that the partial results are a small part of the traffic.
            self.rows_each = as_expr(min(max(typical(self.rows) // 32, 64), LONGEST_SUM))
        grid = self.parts = self.rows.ceildiv(self.rows_each)
        self.terms = columns // run * run.ceildiv(width)
        if self.is_split:
            self.blocks = replace(self.blocks, grain=min(grain, LONGEST_SUM * width // 4))
            self.parts, self.terms = self.blocks.count, ONE
            grid = self.rows * self.parts
        self.kept_count = columns.ceildiv(width) * width if run == columns else columns
        self.launch = Launch(grid, workspace=self.kept_bytes(self.kept_count))
        lanes = self.device.vector_bytes // 4
        # In a short row, nothing hides the wait for one pass before the next can start.
        finishing = 16 * lanes * (self.most_passes if typical(columns) <= 2 * lanes else 1)
        self.cost = self.price(
            "c", run, width, typical(grid), row_work=finishing, rereads=self.rereads()
        )

    def emit(self, frame: Frame) -> None:
        code, task = frame.code, frame.block
        # A row of one run has room for its last vector. A load waits long for a masked store.
        masked = () if self.blocks.run == self.columns else ("c",)
        kept = self.kept_tiles(frame, lambda point: point.position("c"), self.kept_count, masked)
        emit = partial(
            self.emit_row,
            across=partial(across_lanes, code),
            join=partial(join_lanes, code),
            lanes=self.blocks.width,
            terms=self.terms,
            kept=kept,
            streaming=self.streaming,
            hook=partial(self._along_the_way, task),
        )
        if self.is_split:
            row, part = Point(frame, {"r": task // self.parts}), task % self.parts
            emit(
                row,
                partial(self.blocks.sweep, block=part),
                store_row=partial(self.store_parts, part),
            )
            return
        if self.across:

            def clear(point: Point, carried: Values) -> Values:
                self.running_sums(point, task, "c", start=True)
                return carried

            self.blocks.sweep(Point(frame, {}), clear, ())
        first = task * self.rows_each
        last = first + 1 if self.rows_each == 1 else code.minimum(first + self.rows_each, self.rows)
        passes, *others = self.subgraphs
        if others or self._overlapped(passes) is None or 1 in (self.rows_each, self.rows):
            with code.loop("row", last, start=first, extent=self.rows) as loop:
                emit(Point(frame, {"r": loop.index}), self.blocks.sweep)
        else:
            self._overlap_rows(frame, emit, kept, first, last)

    def _overlapped(self, passes: Passes) -> int | None:
        """The pass of the next row that can take in a last pass which only stores."""
        if passes.reductions[-1] or passes.fed:
            return None
        if passes.costly:
            # This is the first to overwrite what is kept.
            return min(map(passes.handed_on.__getitem__, passes.costly))
        # A middle pass touches only the cache, which leaves memory free for the stores.
        return 1 if len(passes) > 2 and self.streaming is not None else None

    def _overlap_rows(
        self, frame: Frame, emit: Callable[..., None], kept: Kept, first: Expr, last: Expr
    ) -> None:
        """Runs each row's last pass inside a pass over the next, and the last row's on its own."""
        code, (passes,) = frame.code, self.subgraphs

        def store(point: Point, row_values: Values) -> Values:
            point.known.update(zip(passes.row_values, row_values, strict=True))
            passes.fetch(point, len(passes) - 1, kept)
            point.store_all(passes.stores, streaming=self.streaming)
            return ()

        def store_previous(_: Passes, point: Point, number: int) -> None:
            self._along_the_way(frame.block, passes, point, number)
            if number == self._overlapped(passes):
                with code.when([loop.index - 1 - first]):
                    store(point.moved({"r": loop.index - 1}, point.lanes), loop.carried)

        unset = [code.constant(0, node.dtype) for node in passes.row_values]
        with code.loop("row", last, unset, start=first, extent=self.rows) as loop:
            row = Point(frame, {"r": loop.index})
            emit(row, self.blocks.sweep, hook=store_previous, stop=-1)
            loop.carried = tuple(map(row.value, passes.row_values))
        final = Point(frame, {"r": last - 1})
        self.blocks.sweep(final, lambda point, _: store(point, loop.carried), ())

    def _along_the_way(self, task: Expr, passes: Passes, point: Point, number: int) -> None:
        if self.across and number == len(passes) - 1:
            self.running_sums(point, task, "c", start=False)
        if point.bounds("c") or not (self.is_from_memory or self.streaming is not None):
            return
        if self.rereads() or self.is_split:
            if number < len(passes) - 1 or not passes.costly:
                self.prefetch(point, passes.roots[number], "c", PAGE // 4)
        elif number == 1 or (len(passes) == 1 and self.is_from_memory):
            # A second pass reads only from the cache, so memory can bring the next row meanwhile.
            self.prefetch(point, passes.roots[0], "r", 1)
