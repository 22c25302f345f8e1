"""Scans.

`scan` walks each row in order, with rows side by side in the lanes and threads. `scan_row` takes a
tile of one row at a time, and scans it across the lanes and threads. The `_split` forms cut long
rows into parts: a first launch reduces each, and then each starts from the totals before it.
"""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterator
from functools import cached_property, partial

from xdsl.ir import Operation, SSAValue

from fusec.analysis.expr import ONE, ZERO, Expr, product
from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.dialects.tile import Candidate
from fusec.templates.access import power_of_two_above
from fusec.templates.code import Values
from fusec.templates.cost import instructions, typical
from fusec.templates.devices import DeviceSpec
from fusec.templates.formula import Bundle, reachable
from fusec.templates.lanes import lane
from fusec.templates.layouts.rows import innermost_run, split_axes
from fusec.templates.nest import Launch, Refusal
from fusec.templates.parameters import THREADS, WIDTH
from fusec.templates.point import Frame, Point
from fusec.templates.reduction import ordered
from fusec.templates.reduction.accumulate import Accumulator, accumulator, across_lanes
from fusec.templates.reduction.base import WORTH_SPLITTING
from fusec.templates.reduction.rules import Rule, rule_of, sharing
from fusec.templates.sweep import Blocks, Team, task_grain, walk
from fusec.templates.template import Prelude, Template
from fusec.templates.threads import Threads

_BLOCK = 64
_TILE_THREADS = 256
_CPU_PARTS, _GPU_PARTS = 64, 1024
"""The most parts of a row. Each reads the totals of all those before it."""

Step = Callable[[Accumulator, Values, Point], Values]
"""Takes a point into one accumulator's state."""


def _is_worth_splitting(op: tile.AxesOp, sizes: Sizes, least: int) -> bool:
    rows, columns = map(product, split_axes(op, sizes))
    is_long = columns.value is None or (
        columns.value >= least and typical(rows * columns) >= WORTH_SPLITTING
    )
    return is_long and not (isinstance(op, tile.FoldingOp) and op.in_order)


class _Scan(Template):
    kind = "scan"

    chunk: Expr
    """The length of a part."""

    @property
    def rows(self) -> Expr:
        return self.group.extents["r"]

    @property
    def columns(self) -> Expr:
        return self.group.extents["c"]

    @property
    def is_split(self) -> bool:
        return self.version.name.endswith("_split")

    @cached_property
    def leaders(self) -> list[Rule]:
        """A rule for each state. The components of one fold share theirs."""
        return [rule_of(stage, self.group) for stage in sharing(self.group.stages)]

    def cut(self, least: int, most: int, rows: Expr = ONE) -> None:
        """Settles the parts: about `most` for so many rows, of a multiple of `least` elements."""
        if self.version.name != "scan" and any(rule.in_order for rule in self.leaders):
            raise Refusal("a fold that runs in order needs the template 'scan'")
        self.chunk, self.pieces = self.columns, ONE
        if self.is_split:
            if any(stage.inputs for stage in self.group.stages):
                raise Refusal(f"'{self.version.name}' cannot scan the result of another scan")
            self.chunk = (rows * self.columns // (least * most) + 1) * least
            self.pieces = self.columns.ceildiv(self.chunk)

    def price(self, moved: float, work: float, threads: int, first: Launch) -> None:
        """`work` is the instructions at each point, for one pass. `first` finds the totals."""
        estimator, launches = self.estimator, 1
        if self.is_split:
            slots = self.rows * self.pieces
            totals = {
                _slot(number, component): (dtype, slots)
                for number, rule in enumerate(self.leaders)
                for component, dtype in enumerate(rule.dtypes)
            }
            self.preludes = [Prelude("totals", first, totals, partial(self.run, True))]
        if self.is_split and typical(first.grid):
            terms = reachable(rule.stage.operands[0] for rule in self.leaders)
            moved, work, launches = 1.5 * moved, work + sum(map(instructions, terms)) + 2, 2
        elif not self.is_split and self.columns.value is None:
            # Rows of unknown length may be few and long, and then only a split fills the device.
            launches += 2 * (self.rows.value is None or threads < self.device.parallelism)
        self.cost = estimator.time(moved, work * estimator.points, threads, launches)

    def emit(self, frame: Frame) -> None:
        self.run(False, frame)

    @abstractmethod
    def run(self, only_totals: bool, frame: Frame) -> None: ...

    def each(self, totals: list[Accumulator], step: Step, point: Point, states: Values) -> Values:
        new: Values = ()
        for total in totals:
            new += step(total, states[len(new) : len(new) + total.size], point)
        return new

    def publish(self, total: Accumulator, state: Values, frame: Frame) -> None:
        """Gives each stage that shares the accumulator its result, from the state of their rule."""
        for stage in sharing(self.group.stages)[total.stage]:
            frame.results[stage] = rule_of(stage, self.group).result(frame.code, state)

    def slots(self, total: Accumulator, frame: Frame) -> list[SSAValue]:
        number, count = self.leaders.index(total.rule), len(total.rule.dtypes)
        return [frame.scratch[_slot(number, component)] for component in range(count)]


def _slot(number: int, component: int) -> str:
    return f"totals{number}_{component}"


class Scan(_Scan):
    names = ("scan", "scan_split")
    parameters = (WIDTH,)

    @classmethod
    def candidates(cls, op: Operation, sizes: Sizes, device: DeviceSpec) -> Iterator[Candidate]:
        assert isinstance(op, tile.AxesOp)
        is_walked, run = innermost_run(op, sizes)
        if is_walked:
            rows = product(split_axes(op, sizes)[0])
            tail = device.is_gpu and not rows.is_multiple_of(_BLOCK)
            yield Candidate(0, "scan", 2, tail=tail, width=1)
            if isinstance(op, tile.FoldingOp) and rows != 1 and not device.is_gpu:
                yield Candidate(0, "scan", 2, tail=True)
            return
        yield Candidate(0, "scan", 2, tail=(tail := not run.is_multiple_of(8 * _BLOCK)))
        if _is_worth_splitting(op, sizes, 256):
            yield Candidate(0, "scan_split", 3, tail=tail)

    def fit(self) -> None:
        self.expect(3 if self.is_split else 2)
        rows, run, on_gpu = self.rows, self.estimator.run("r"), self.device.is_gpu
        width = self.choose_width("r", run, vectors=1 if on_gpu else 2, masked=not on_gpu)
        if on_gpu:
            # A thread reads half of the totals on average, which must not outweigh its own part.
            self.cut(32, min(math.isqrt(self.columns.value or _GPU_PARTS << 8) + 1, _GPU_PARTS))
            self.team = Team("r", rows, run, width, 1 if self.is_split else _BLOCK, tail=True)
            jobs = self.team.steps * self.pieces
            self.launch = Launch(jobs.ceildiv(_BLOCK) if self.is_split else jobs, _BLOCK)
        else:
            self.cut(128, _CPU_PARTS)
            each = task_grain(rows * self.columns) // max(typical(self.chunk), 1)
            grain = max(each // width, 1) * width
            self.blocks = Blocks("r", rows, run, width, self.version.tail, grain)
            self.launch = Launch(self.blocks.count * self.pieces)
        along = ("c", self.columns) if width == 1 and not on_gpu else ("r", run)
        moved, work = self.estimator.along(*along)
        work *= self.estimator.idle_lanes(run, width, 4)
        threads = self.rows // width * self.pieces if on_gpu else self.launch.grid
        self.price(moved, work, typical(threads), self.launch)

    def run(self, only_totals: bool, frame: Frame) -> None:
        walk_, outer = partial(self._walk, only_totals), Point(frame, {})
        if not self.device.is_gpu:
            count = self.blocks.count
            part, block = (frame.block // count, frame.block % count)
            if not self.is_split:
                part, block = ZERO, frame.block
            self.blocks.sweep(outer, partial(walk_, part), (), block)
        elif self.is_split:
            job, count = frame.block * _BLOCK + frame.thread, self.team.steps
            with frame.code.when([count * self.pieces - 1 - job]):
                walk_(job // count, self.team.place(outer, ZERO, job % count, False), ())
        else:
            walk_(ZERO, self.team.place(outer, frame.thread, frame.block, True), ())

    def _walk(self, only_totals: bool, part: Expr, rows: Point, carried: Values) -> Values:
        frame, code, row = rows.frame, rows.code, rows.index(self.group.at("r"))
        totals = [accumulator(rule.stage, frame, self.columns) for rule in self.leaders]
        states = sum((total.start(rows.lanes) for total in totals), ())

        def resume(other: Expr, total: Accumulator, state: Values, point: Point) -> Values:
            offset, slots = other * self.rows + row, self.slots(total, frame)
            theirs = tuple(point.read(slot, offset, point.bounds("r")) for slot in slots)
            return total.absorb(state, theirs, point)

        def advance(total: Accumulator, state: Values, point: Point) -> Values:
            state = total.step(state, point)
            self.publish(total, total.merged(state), frame)
            return state

        def save(total: Accumulator, state: Values, point: Point) -> Values:
            for slot, value in zip(self.slots(total, frame), total.merged(state), strict=True):
                point.write(slot, part * self.rows + row, value, point.bounds("r"))
            return state

        first, end = ZERO, self.columns
        if self.is_split:
            first = part * self.chunk
            end = code.minimum(first + self.chunk, self.columns)
        if self.is_split and not only_totals:
            with code.loop("part", part, states, extent=self.pieces) as loop:
                loop.carried = self.each(totals, partial(resume, loop.index), rows, loop.carried)
            states = loop.carried
        with code.loop("c", end, states, start=first, extent=self.columns) as loop:
            point = rows.moved({"c": loop.index}, rows.lanes)
            loop.carried = self.each(totals, advance, point, loop.carried)
            point.store_all([] if only_totals else self.group.stores)
        if only_totals:
            self.each(totals, save, rows, loop.carried)
        return carried


class RowScan(_Scan):
    names = ("scan_row", "scan_row_split")
    parameters = (WIDTH, THREADS)

    @classmethod
    def candidates(cls, op: Operation, sizes: Sizes, device: DeviceSpec) -> Iterator[Candidate]:
        assert isinstance(op, tile.AxesOp)
        rows = product(split_axes(op, sizes)[0])
        is_walked, run = innermost_run(op, sizes)
        if (is_walked or typical(run) < 8) and not (isinstance(op, tile.FoldingOp) and op.in_order):
            yield Candidate(0, "scan_row", 2, tail=True)
            is_few = rows.value is None or rows.value < (1024 if device.is_gpu else 64)
            if is_few and _is_worth_splitting(op, sizes, WORTH_SPLITTING):
                yield Candidate(0, "scan_row_split", 3, tail=True)

    def fit(self) -> None:
        self.expect(3 if self.is_split else 2)
        if not self.version.tail:
            raise Refusal(f"the template '{self.version.name}' has a tail")
        bundles = [n for n in self.group.nodes if isinstance(n, Bundle)]
        merging = sum(map(instructions, bundles)) + 3 * len(self.leaders)
        # A function is a long chain of steps, and only several vectors keep a CPU busy.
        vectors = 4 if bundles and not self.device.is_gpu else 1
        self.width = width = self.choose_width("c", self.columns, vectors=vectors)
        if self.device.is_gpu:
            self._fit_gpu()
        else:
            if self.version.threads:
                raise Refusal("a CPU has no threads to share a row")
            self.threads, grain = 1, ZERO + task_grain(self.rows * self.columns)
            self.teams = grain // (self.columns + 1) + 1
            self.cut(1 << 13, _CPU_PARTS, self.rows)
        self.launch = self._launch(self.pieces)
        moved, work = self.estimator.along("c", self.estimator.run("c"))
        work += merging * (width.bit_length() + 2 * self.threads.bit_length() / width)
        work *= self.estimator.idle_lanes(self.columns, width, 4, width * self.threads)
        threads = typical(self.launch.grid) * max(self.launch.threads, 1)
        self.price(moved, work, threads, self._launch(self._whole_parts))

    @property
    def _whole_parts(self) -> Expr:
        """Those that need a total. A short last one has no part after it."""
        return self.columns // self.chunk if self.is_split else ZERO

    def _launch(self, parts: Expr) -> Launch:
        block = self.threads * typical(self.teams) if self.device.is_gpu else 0
        return Launch((self.rows * parts).ceildiv(self.teams), block)

    def _fit_gpu(self) -> None:
        enough = min(power_of_two_above(-(-typical(self.columns) // self.width)), _TILE_THREADS)
        self.threads = threads = self.version.threads or max(enough, 64 * self.is_split)
        if threads > 1024 or threads.bit_count() > 1 or (self.is_split and threads < 64):
            raise Refusal("threads must be a power of two up to 1024, and 64 or more for parts")
        self.version = self.version.having(threads=threads)
        teams = 1 if threads > 32 else 128 // threads
        self.cut(2 * threads * self.width, _GPU_PARTS, self.rows)
        self.teams = ZERO + teams

    def run(self, only_totals: bool, frame: Frame) -> None:
        emit, parts = (
            (self._totals, self._whole_parts) if only_totals else (self._scan, self.pieces)
        )
        code, first, jobs = frame.code, frame.block * self.teams, self.rows * parts
        if jobs == 0:
            return

        def take(job: Expr, masked: bool) -> None:
            row, part = job // parts, job % parts
            limits = {"r": (self.rows - 1 - row,)} if masked else {}
            emit(Point(frame, {"r": row}, 1, limits), part)

        if self.device.is_gpu:
            take(first + frame.thread // self.threads, self.teams != 1)
            return
        end = first + 1 if self.teams == 1 else code.minimum(first + self.teams, jobs)
        with code.loop("row", end, start=first, extent=jobs) as loop:
            take(loop.index, False)

    def _position(self, frame: Frame, step: Expr) -> Expr:
        return (step * self.threads + frame.thread % self.threads) * self.width + lane(self.width)

    def _sweep(
        self, row: Point, part: Expr, body: Callable[[Point, Values], Values], states: Values
    ) -> Values:
        def place(step: Expr, masked: bool) -> Point:
            c = self._position(row.frame, step)
            return row.moved({"c": c}, self.width, {"c": (self.columns - 1 - c,)} if masked else {})

        span = self.width * self.threads
        steps = self.columns // span, self.columns.ceildiv(span)
        window = (part, self.chunk // span) if self.is_split else None
        return walk(place, steps, window, body, states, tail=steps[0] != steps[1])

    def _join(self, frame: Frame, rule: Rule, state: Values) -> Values:
        state = ordered.join_lanes(frame.code, rule, state)
        return ordered.join_threads(Threads(frame, self.threads), rule, state)

    def _totals(self, row: Point, part: Expr) -> None:
        frame, code = row.frame, row.code
        join = partial(self._join, frame)
        totals = [
            accumulator(rule.stage, frame, self.columns, one_row=True, join=join)
            for rule in self.leaders
        ]

        def across(combiner: str, value: SSAValue) -> SSAValue:
            value = across_lanes(code, combiner, value)
            return Threads(frame, self.threads).combine(combiner, value)

        def save(total: Accumulator, state: Values, point: Point) -> Values:
            offset = point.index(self.group.at("r")) * self.pieces + part
            folded = total.merged(state, across)
            for slot, value in zip(self.slots(total, frame), folded, strict=True):
                point.write(slot, offset, value, [-frame.thread])
            return state

        step = partial(self.each, totals, lambda total, state, point: total.step(state, point))
        states = sum((total.start(self.width) for total in totals), ())
        self.each(totals, save, row, self._sweep(row, part, step, states))

    def _scan(self, row: Point, part: Expr) -> None:
        frame, code, span = row.frame, row.code, self.width * self.threads
        carries = [accumulator(rule.stage, frame, self.columns) for rule in self.leaders]
        states = sum((carry.start(1) for carry in carries), ())

        def resume(other: Expr, carry: Accumulator, state: Values, point: Point) -> Values:
            offset = point.index(self.group.at("r")) * self.pieces + other
            slots, limit = self.slots(carry, frame), point.bounds("c")
            theirs = tuple(code.splat(point.read(x, offset, limit), self.width) for x in slots)
            if (valid := point.valid("c")) is not None:
                theirs = ordered.choose(code, valid, theirs, carry.rule.empty(code))
            return carry.absorb(state, self._join(frame, carry.rule, theirs), row)

        def advance(carry: Accumulator, state: Values, point: Point) -> Values:
            rule = carry.rule
            own = ordered.scan_lanes(code, rule, rule.term(point))
            tile_total, before = ordered.pick(code, own, [self.width - 1]), carry.merged(state)
            if self.threads > 1:
                team = Threads(frame, self.threads)
                earlier, tile_total = ordered.scan_threads(team, rule, tile_total)
                before = rule.merge(code, before, earlier)
            self.publish(carry, rule.merge(code, before, own), frame)
            return carry.absorb(state, tile_total, row)

        def body(point: Point, carried: Values) -> Values:
            carried = self.each(carries, advance, point, carried)
            point.store_all(self.group.stores, streaming=self.streaming)
            return carried

        if self.is_split:
            with code.loop("parts", part.ceildiv(span), states) as loop:
                other = self._position(frame, loop.index)
                point = row.moved({}, self.width, {"c": (part - 1 - other,)})
                loop.carried = self.each(carries, partial(resume, other), point, loop.carried)
            states = loop.carried
        self._sweep(row, part, body, states)
