"""Reductions along rows on a GPU.

In `row`, a team of threads holds a row in registers: part of a warp, a warp, or a block.
`row_stream` reads a longer row again in each pass. `row_split` cuts the walk into parts so that a
few long rows still fill the device, and `row_column` also sums across the rows as it goes.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from xdsl.ir import Operation, SSAValue

from fusec.analysis.expr import ONE, ZERO, Expr, product
from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.dialects.tile import Candidate
from fusec.templates.access import dividing, power_of_two_above, power_of_two_below
from fusec.templates.code import Values
from fusec.templates.cost import typical, words
from fusec.templates.devices import DeviceSpec
from fusec.templates.layouts.rows import innermost_run, split_axes
from fusec.templates.nest import Launch, Refusal
from fusec.templates.parameters import THREADS, WIDTH, Parameter
from fusec.templates.point import Frame, Point
from fusec.templates.reduction.accumulate import LONGEST_SUM, accumulator, across_lanes
from fusec.templates.reduction.base import SPLITTABLE, WORTH_SPLITTING, is_crossed
from fusec.templates.reduction.gpu.base import BLOCK, IN_FLIGHT, SECOND_LEVEL, STEPS, GpuReduction
from fusec.templates.reduction.ordered import join_lanes, join_threads
from fusec.templates.reduction.passes import Passes
from fusec.templates.reduction.rules import Rule
from fusec.templates.threads import Threads

_MOST_STEPS = 16
"""Unrolled vectors a thread. Compile time grows with them."""
_MOST_FOLD_STEPS = 2
"""Each step of a fold has a copy of its function for every level of the team."""
_ROWS_EACH = 16
"""Rows that `row_column` sums before it stores. With fewer, its partial sums add much traffic."""
_REGISTER_FILE = 1 << 16
_LATENCY = 1_000_000
"""Picoseconds for a block to load, reduce and store once, with nothing to overlap them."""
_SPARE_REGISTERS = 16
"""For addresses, constants and the inside of a math function."""
_MARGIN = 8
"""Registers by which an estimate may fall short with no spill."""


def _team_sizes(
    columns: Expr, run: Expr, steps: tuple[int, ...], most: int = _MOST_STEPS
) -> list[int]:
    """Teams that hold a row in about so many f32 vectors a thread."""
    vectors = -(-typical(columns) // dividing(4, run))
    # Fewer than eight threads side by side would read less than a sector.
    least = min(power_of_two_above(vectors), 8)
    sizes = [min(max(power_of_two_above(-(-vectors // n)), least), 1024) for n in steps]
    return [size for size in dict.fromkeys(sizes) if vectors <= size * most]


def _vector_each(columns: Expr, run: Expr) -> list[int]:
    """The team with a thread for each f32 vector of a row, if that is about a warp or more."""
    vectors = typical(columns) // dividing(4, run)
    teams = (size for size in (32, 64, 128, 192, 256, 384, 512, 768, 1024) if size >= vectors > 16)
    return list(islice(teams, 1))


class GpuRow(GpuReduction):
    names = ("row", "row_stream", "row_split", "row_column")
    parameters = (
        WIDTH,
        THREADS,
        STEPS,
        Parameter("rows", "Rows that one team of threads takes in `row_column`."),
    )

    @classmethod
    def candidates(cls, op: Operation, sizes: Sizes, device: DeviceSpec) -> Iterator[Candidate]:
        assert isinstance(op, tile.AxesOp)
        rows, columns = map(product, split_axes(op, sizes))
        is_walked, run = innermost_run(op, sizes)

        def version(name: str, depth: int, threads: int) -> Candidate:
            tail = not columns.is_multiple_of(dividing(8, run) * threads)
            return Candidate(0, name, depth, tail=tail, threads=threads)

        if is_walked:
            most = _MOST_FOLD_STEPS if isinstance(op, tile.FoldOp) else _MOST_STEPS
            teams = _team_sizes(columns, run, (2, 8), most)
            if teams and typical(rows) * teams[0] < device.resident_threads:
                teams += _vector_each(columns, run)
            for threads in teams if columns.value is not None else ():
                yield version("row", 2, threads)
            vectors = typical(columns) // dividing(4, run)
            yield version("row_stream", 2, min(max(power_of_two_below(vectors // 4), 32), 512))
        if isinstance(op, SPLITTABLE):
            if is_walked and (columns.value or WORTH_SPLITTING) >= WORTH_SPLITTING:
                yield version("row_split", 3, BLOCK)
            along, down = (columns, rows) if is_walked else (rows, columns)
            if isinstance(op, tile.ReduceOp) and is_crossed(op, sizes) and along.value is not None:
                yield from cls._crossed(along, down, run, device)

    @staticmethod
    def _crossed(along: Expr, down: Expr, run: Expr, device: DeviceSpec) -> Iterator[Candidate]:
        """The versions of `row_column` for `down` rows of `along` elements."""
        for size in _team_sizes(along, run, (2,)) + _vector_each(along, run):
            version = Candidate(0, "row_column", 3, tail=True, threads=(threads := min(size, 512)))
            filling = -(-typical(down) * threads // device.parallelism)
            if filling < _ROWS_EACH and down.value and typical(along * down) >= WORTH_SPLITTING:
                yield version.having(rows=_ROWS_EACH)
                yield version.having(rows=max(filling, _ROWS_EACH // 4))
            else:
                yield version

    def fit(self) -> None:
        name, run = self.version.name, self.estimator.run("c")
        self.expect(2 if name in ("row", "row_stream") else 3)
        self.check_reductions()
        width = self.choose_width("c", run, masked=False)
        threads = self.version.threads or self._default_threads(width)
        self.team = self.team_along(run, width, threads)
        if self.has_folds and self.is_split and threads < 32:
            raise Refusal("a part of a fold needs a whole warp")
        self.in_registers = name == "row" or bool(self.across)
        self.teams = 1 if threads > 32 else 128 // threads
        block, registers = threads * self.teams, 0
        if self.in_registers:
            steps = self.team.steps.value
            if steps is None or steps > _MOST_STEPS:
                raise Refusal(
                    f"'{name}' needs a static row of at most {_MOST_STEPS} vectors a thread"
                )
            if self.has_folds and steps > _MOST_FOLD_STEPS:
                raise Refusal(f"'{name}' unrolls a fold for {_MOST_FOLD_STEPS} vectors a thread")
            held = max(sum(map(words, passes.handed_on)) for passes in self.subgraphs)
            held += sum(words(stage.operands[0]) for stage in self.across)
            registers = self.count_registers(steps * width * held, width, block)
        self.rows_each = 1
        if self.is_split:
            self.team = self.split(self.team, self.rows * threads)
        elif self.across:
            filling = typical(self.rows) * threads // self.device.parallelism
            self.rows_each = min(self.version.get("rows", max(filling, _ROWS_EACH)), LONGEST_SUM)
            self.parts = self.rows.ceildiv(self.rows_each)
        self.jobs = self.parts if self.across else self.rows * self.parts
        self.launch = Launch(self.jobs.ceildiv(self.teams), block)
        resident = min(typical(self.rows), self.device.parallelism // threads)
        cached = resident * self.estimator.traffic // max(typical(self.rows), 1) <= SECOND_LEVEL
        self.cost = self.price(
            "c",
            run,
            width,
            typical(self.jobs) * threads,
            block=self.launch.threads,
            in_flight=min(typical(self.team.steps), 4 if self.in_registers else IN_FLIGHT),
            row_work=self.team_work(threads),
            rereads=0 if self.in_registers else 0.5 if cached else 1,
            step=width * threads if run == self.columns else 0,
        )
        self.cost += self.second_wave(registers) if registers else 0

    def count_registers(self, held: int, width: int, block: int) -> int:
        """About those of a thread that holds so many words between passes."""
        needed = held + self.estimator.live_words * width // 2 + _SPARE_REGISTERS
        limit = min(self.device.registers + 64, _REGISTER_FILE // block)
        if held and needed + _MARGIN > limit:
            raise Refusal(f"a row does not fit in the registers of {self.version.threads} threads")
        # Combining and dividing in f64 take that margin too.
        return needed + _MARGIN * any(stage.dtype.size == 8 for stage in self.group.stages)

    def second_wave(self, registers: int) -> int:
        """Picoseconds that blocks add if they must wait for all the others, and then run alone.

        Over more waves the blocks fall out of step, and hide each other's waits.
        """
        device, allotted = self.device, -(-registers // 8) * 8
        each = min(_REGISTER_FILE // allotted, device.resident_threads // device.multiprocessors)
        resident = each // self.launch.threads * device.multiprocessors
        return _LATENCY if resident < typical(self.launch.grid) < 1.5 * resident else 0

    def widened(self, factor: int) -> Candidate | None:
        # A part of a row stays as many elements.
        steps = self.team.steps_each and max(self.team.steps_each // factor, 1)
        return self.version.having(width=self.team.width * factor, steps=steps)

    def _default_threads(self, width: int) -> int:
        threads = min(power_of_two_above(typical(self.columns) // width // 2), 1024)
        return threads if self.version.tail else dividing(threads, self.columns // width)

    def emit(self, frame: Frame) -> None:
        code, team = frame.code, self.team
        member = frame.thread % team.threads
        job = code.named_index("row", frame.block * self.teams + frame.thread // team.threads)
        threads = Threads(frame, team.threads, repeated=self.rows_each > 1)

        def across(combiner: str, value: SSAValue) -> SSAValue:
            return threads.combine(combiner, across_lanes(code, combiner, value))

        def join(rule: Rule, state: Values) -> Values:
            return join_threads(threads, rule, join_lanes(code, rule, state))

        def place(row: Expr) -> Point:
            return Point(frame, {"r": row}, 1, {"r": (self.rows - 1 - row,)})

        terms = ONE if self.is_split else team.steps
        emit = partial(
            self.emit_row, across=across, join=join, lanes=team.width, terms=terms, leader=[-member]
        )
        if self.is_split:
            part = job % self.parts
            sweep = partial(team.sweep, member, part)
            emit(place(job // self.parts), sweep, store_row=partial(self.store_parts, part))
        elif not self.across:
            emit(
                place(job),
                partial(team.unrolled, member)
                if self.in_registers
                else partial(team.sweep, member, ZERO),
            )
        else:
            totals = [accumulator(stage, frame, ONE) for stage in self.across]
            starts = [total.start(team.width)[0] for total in totals] * typical(team.steps)
            with code.loop("turn", self.rows_each, starts) as loop:
                before, after = iter(loop.carried), list[SSAValue]()

                def add(passes: Passes, point: Point, number: int) -> None:
                    for total in totals if number == len(passes) - 1 else ():
                        after.extend(total.step((next(before),), point, "r"))

                emit(
                    place(job * self.rows_each + loop.index),
                    partial(team.unrolled, member),
                    hook=add,
                )
                loop.carried = tuple(after)

            def store(point: Point, sums: Values) -> Values:
                offset = job * self.columns + point.index(self.group.at("c"))
                for stage, value in zip(self.across, sums, strict=False):
                    point.write(
                        frame.buffers[stage.op.results[0]],
                        offset,
                        value,
                        [*point.bounds("c"), self.parts - 1 - job],
                    )
                return sums[len(totals) :]

            team.unrolled(member, Point(frame, {}), store, loop.carried)
