"""`row_spread`: on a GPU, a few long rows, each spread over many blocks.

Blocks cannot wait for each other, so each level of reductions is a launch. A block takes one part
of a row and stores its state. In every later launch it first merges the states of its whole row.
A softmax takes three launches: the maxima, the sums, the quotients.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial, reduce

from xdsl.ir import Operation, SSAValue

from fusec.analysis.expr import ONE, Expr, as_expr, product
from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.dialects.tile import Candidate
from fusec.templates.code import Values
from fusec.templates.cost import typical
from fusec.templates.devices import DeviceSpec
from fusec.templates.formula import Stage
from fusec.templates.layouts.rows import innermost_run, split_axes
from fusec.templates.nest import Launch, Refusal
from fusec.templates.parameters import THREADS, WIDTH, Parameter
from fusec.templates.point import Frame, Point
from fusec.templates.reduction.accumulate import accumulator, across_lanes
from fusec.templates.reduction.base import WORTH_SPLITTING
from fusec.templates.reduction.gpu.base import BLOCK, IN_FLIGHT, SECOND_LEVEL, GpuReduction
from fusec.templates.reduction.passes import Passes
from fusec.templates.reduction.rules import rule_of
from fusec.templates.template import Prelude
from fusec.templates.threads import Threads

_LEAST_STEPS = 4
"""Vectors a thread. With fewer, merging the states takes longer than the part does."""
_MOST_PARTS = 1024
"""Every block reads the state of each."""
_MERGEABLE = (tile.ReduceOp, tile.ArgReduceOp)


class GpuSpread(GpuReduction):
    names = ("row_spread",)
    parameters = (WIDTH, THREADS, Parameter("blocks", "The most blocks that share a row."))

    @classmethod
    def candidates(cls, op: Operation, sizes: Sizes, device: DeviceSpec) -> Iterator[Candidate]:
        if isinstance(op, _MERGEABLE) and innermost_run(op, sizes)[0]:
            rows, columns = map(product, split_axes(op, sizes))
            are_few = typical(rows) * BLOCK < device.parallelism
            if are_few and (columns.value or 0) >= WORTH_SPLITTING:
                yield Candidate(0, "row_spread", 3, tail=True, threads=BLOCK)

    def fit(self) -> None:
        self.expect(3)
        self.check_reductions()
        if not all(isinstance(stage.op, _MERGEABLE) for stage in self.group.stages):
            raise Refusal("'row_spread' runs only plain reductions, argmax and argmin")
        run, threads = self.estimator.run("c"), self.version.threads or BLOCK
        width = self.choose_width("c", run, masked=False)
        team = self.team_along(run, width, threads)
        if threads < 32 or not (steps := team.steps.value):
            raise Refusal("'row_spread' needs whole warps, and a static row that is not empty")
        filling = self.device.resident_threads // max(typical(self.rows) * threads, 1)
        blocks = self.version.get(
            "blocks", max(min(filling, steps // _LEAST_STEPS, _MOST_PARTS), 1)
        )
        if blocks > _MOST_PARTS:
            raise Refusal(f"at most {_MOST_PARTS} blocks can share a row")
        self.version = self.version.having(blocks=blocks)
        self.steps_each = as_expr(steps).ceildiv(blocks)
        self.team = replace(team, steps_each=self.steps_each.value)
        self.parts = self.team.parts
        spread = Launch(self.rows * self.parts, threads)
        depth = max(passes.depth for passes in self.subgraphs)
        self.preludes = [self._prelude(level, spread) for level in range(depth)]
        self.launch = spread if self._stores_rows else Launch(self.rows, threads)
        self.cost = self.price(
            "c",
            run,
            width,
            typical(spread.grid) * threads,
            block=threads,
            in_flight=min(typical(self.steps_each), IN_FLIGHT),
            row_work=2 * typical(self.parts) * self.team_work(threads),
            rereads=0.5 if self.estimator.traffic <= 2 * SECOND_LEVEL else 1,
        )
        if self.most_passes == 1 and all(
            isinstance(s.op, tile.ReduceOp) for s in self.group.stages
        ):
            # It runs a lone plain reduction, but that is what `row_split` is for.
            self.cost *= 2

    @property
    def _stores_rows(self) -> bool:
        """Whether the last launch walks the rows. If not, it needs only a block for each."""
        return any(passes.stores for passes in self.subgraphs)

    @property
    def most_passes(self) -> int:
        return len(self.preludes) + self._stores_rows

    def _level(self, level: int) -> list[list[Stage]]:
        """The stages of each subgraph that has that level."""
        return [passes.reductions[level] for passes in self.subgraphs if level < passes.depth]

    def _buffers(self, stage: Stage) -> list[str]:
        """The name of the scratch buffer for each value of the stage's state."""
        name = f"{stage.combiner}_{self.group.stages.index(stage)}"
        return [f"{name}_{n}" for n in range(len(rule_of(stage, self.group).dtypes))]

    def _prelude(self, level: int, launch: Launch) -> Prelude:
        writes = {}
        for stage in [stage for stages in self._level(level) for stage in stages]:
            dtypes = rule_of(stage, self.group).dtypes
            for name, dtype in zip(self._buffers(stage), dtypes, strict=True):
                writes[name] = (dtype, launch.grid)
        return Prelude(f"level_{level}", launch, writes, partial(self._reduce, level))

    def _reduce(self, level: int, frame: Frame) -> None:
        def store(stage: Stage, state: Values) -> Values:
            for name, value in zip(self._buffers(stage), state, strict=True):
                Point(frame, {}).write(frame.scratch[name], frame.block, value, [-frame.thread])
            return state

        row, part = self._begin(frame, level, self.parts)
        for stages in self._level(level):
            self._walk(Passes(self.group, "c", stages, []), row, part, merge=store)

    def emit(self, frame: Frame) -> None:
        row, part = self._begin(frame, len(self.preludes), self.parts if self._stores_rows else ONE)
        for subgraph in self.estimator.subgraphs:
            self._walk(Passes(self.group, "c", [], subgraph.stores), row, part)

    def _begin(self, frame: Frame, level: int, parts: Expr) -> tuple[Point, Expr]:
        """The block's row and its part of that, with the results of the levels before."""
        row = frame.code.named_index("row", frame.block // parts)
        for earlier in range(level):
            for stage in [stage for stages in self._level(earlier) for stage in stages]:
                frame.results[stage] = self._merged(frame, stage, row)
        return Point(frame, {"r": row}), frame.code.named_index("part", frame.block % parts)

    def _merged(self, frame: Frame, stage: Stage, row: Expr) -> SSAValue:
        """Each thread merges every so many of the row's states, and then the block merges those."""
        code, rule, states = frame.code, rule_of(stage, self.group), []
        for first in range(0, typical(self.parts), self.team.threads):
            part = frame.thread + first
            inside = Point(frame, {}, 1, {"c": (self.parts - 1 - part,)})
            state = [
                inside.read(frame.scratch[name], row * self.parts + part, inside.bounds("c"))
                for name in self._buffers(stage)
            ]
            if (valid := inside.valid("c")) is not None:
                pairs = zip(state, rule.empty(code), strict=True)
                state = [code.apply("select", valid, value, nothing) for value, nothing in pairs]
            states.append(tuple(state))
        total = accumulator(stage, frame, ONE)
        return total.finish(reduce(partial(rule.merge, code), states), partial(self._across, frame))

    def _across(self, frame: Frame, combiner: str, value: SSAValue) -> SSAValue:
        threads = Threads(frame, self.team.threads)
        return threads.combine(combiner, across_lanes(frame.code, combiner, value))

    def _walk(
        self,
        passes: Passes,
        row: Point,
        part: Expr,
        merge: Callable[[Stage, Values], Values] | None = None,
    ) -> None:
        frame = row.frame
        passes.emit(
            row,
            partial(self.team.sweep, frame.thread, part),
            partial(self._across, frame),
            lanes=self.team.width,
            terms=self.steps_each,
            leader=[-frame.thread, -part],
            merge=merge,
        )
