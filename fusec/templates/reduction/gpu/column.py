"""Reductions on a GPU whose kept axes are the contiguous ones.

`column` lays threads across the rows and down them. `column_split` also cuts the walk into parts.
"""

from collections.abc import Iterator
from functools import partial

from xdsl.ir import Operation

from fusec.analysis.expr import ZERO, as_expr, product
from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.dialects.tile import Candidate
from fusec.templates.access import dividing, power_of_two_above
from fusec.templates.cost import typical
from fusec.templates.devices import STATIC_SHARED_BYTES, DeviceSpec
from fusec.templates.layouts.rows import innermost_run, split_axes
from fusec.templates.nest import Launch, Refusal
from fusec.templates.point import Frame, Point
from fusec.templates.reduction.base import SPLITTABLE, WORTH_SPLITTING
from fusec.templates.reduction.gpu.base import BLOCK, IN_FLIGHT, SECOND_LEVEL, GpuReduction
from fusec.templates.reduction.ordered import join_threads
from fusec.templates.reduction.rules import rule_of, sharing
from fusec.templates.sweep import Team
from fusec.templates.threads import Threads


class GpuColumn(GpuReduction):
    names = ("column", "column_split")

    @classmethod
    def candidates(cls, op: Operation, sizes: Sizes, device: DeviceSpec) -> Iterator[Candidate]:
        assert isinstance(op, tile.AxesOp)
        rows, columns = map(product, split_axes(op, sizes))
        is_walked, run = innermost_run(op, sizes)
        if is_walked:
            return
        # A block is `threads` deep. The rest of it lies across the rows, a sector wide or more.
        wide = power_of_two_above(-(-typical(rows) // dividing(4, run)))
        widths = [32, 8]
        are_few = wide // 8 < device.multiprocessors
        is_cached = 4 * typical(rows * columns) <= SECOND_LEVEL // 4
        if are_few and is_cached and typical(columns) >= BLOCK:
            # One sector across makes more blocks. A cache serves that well, and memory does not.
            widths.append(8 // dividing(4, run))
        for across in dict.fromkeys(min(wide, width) for width in widths):
            threads = min(BLOCK // across, power_of_two_above(typical(columns)))
            tail = not columns.is_multiple_of(threads)
            yield Candidate(0, "column", 2, tail=tail, threads=threads)
            long = typical(columns) >= 16 * threads and typical(rows * columns) >= WORTH_SPLITTING
            if isinstance(op, SPLITTABLE) and long and across == min(wide, 32):
                yield Candidate(0, "column_split", 3, tail=tail, threads=threads)
        if isinstance(op, tile.FoldOp):
            # With a row to each thread, a state of any size needs no shared memory.
            yield Candidate(0, "column", 2, threads=1)
            if typical(rows * columns) >= WORTH_SPLITTING:
                yield Candidate(0, "column_split", 3, threads=1)

    def fit(self) -> None:
        self.expect(3 if self.is_split else 2)
        self.check_reductions()
        run = self.estimator.run("r")
        width = self.choose_width("r", run, masked=False)
        deep = self.version.threads or (8 if self.version.tail else dividing(8, self.columns))
        if deep.bit_count() > 1:
            raise Refusal("threads must be a power of two, up to 1024")
        self.team = self.team_along(self.columns, 1, deep)
        wide = min(max(BLOCK // deep, 1), 32) if deep > 1 else BLOCK // 2
        self.rows_team = Team("r", self.rows, run, width, wide, tail=True)
        if self._shared_bytes > STATIC_SHARED_BYTES:
            raise Refusal("the sums of its warps do not fit in shared memory")
        if self.is_split:
            self.team = self.split(self.team, self.rows_team.steps * wide * deep)
        self.launch = Launch(self.rows_team.steps * self.parts, wide * deep)
        self.cost = self.price(
            "r",
            run,
            width,
            typical(self.launch.grid) * self.launch.threads,
            block=self.launch.threads,
            in_flight=min(self.team.steps_each or typical(self.team.steps), IN_FLIGHT),
            row_work=deep * 4,
            rereads=1,
            step=width * wide if run == self.rows else 0,
        )

    @property
    def _shared_bytes(self) -> int:
        """Each warp leaves a state of each stage there, for every row of the block."""
        wide, width = self.rows_team.threads, self.rows_team.width
        warps = self.team.threads * wide // 32 if self.team.threads > 1 else 0
        states = (rule_of(stage, self.group).dtypes for stage in sharing(self.group.stages))
        # A fold may join its threads at every step, and so again in the tail.
        warps *= 1 + (self.has_folds and self.version.tail)
        return warps * wide * width * sum(dtype.size for state in states for dtype in state)

    def widened(self, factor: int) -> Candidate | None:
        if (1 + factor) * self._shared_bytes > STATIC_SHARED_BYTES:
            return None
        return self.version.having(width=self.rows_team.width * factor, steps=self.team.steps_each)

    def emit(self, frame: Frame) -> None:
        wide, deep = self.rows_team.threads, self.team.threads
        strips, member = self.rows_team.steps, frame.thread // wide
        part, strip = (
            (frame.block // strips, frame.block % strips) if self.is_split else (ZERO, frame.block)
        )
        self.emit_row(
            self.rows_team.place(Point(frame, {}), frame.thread % wide, strip, True),
            partial(self.team.sweep, member, part),
            Threads(frame, deep, wide).combine if deep > 1 else lambda _, value: value,
            join=partial(join_threads, Threads(frame, deep, wide)),
            lanes=self.rows_team.width,
            terms=as_expr(self.team.steps_each or self.team.steps),
            leader=[-member],
            store_row=partial(self.store_parts, part) if self.is_split else None,
        )
