"""`flat` takes all elements as one run. `rows` nests a run inside a loop over rows.

`flat` wastes no lanes on short rows. `rows` needs no division to read a broadcast operand.
"""

from collections.abc import Iterator

from xdsl.ir import Operation

from fusec.analysis.expr import ONE, ZERO, Expr, as_expr, product
from fusec.analysis.sizes import Sizes
from fusec.dialects.tile import Candidate, written_part
from fusec.templates.access import dividing, power_of_two_above, widest_access
from fusec.templates.code import Values
from fusec.templates.cost import typical
from fusec.templates.devices import DeviceSpec
from fusec.templates.lanes import lane
from fusec.templates.nest import Launch, Refusal
from fusec.templates.parameters import THREADS, WIDTH
from fusec.templates.point import PAGE, Digits, Frame, Point
from fusec.templates.sweep import Blocks, task_grain, walk
from fusec.templates.template import CPU_VECTORS, Template, tails

_BLOCK = 256
_STEPS_A_ROW = 4
"""Vectors that a GPU thread takes of one row."""
_FAR_BYTES = 4 << 20
"""A tensor that a CPU is likely to read from memory."""


class _Linear(Template):
    names = ("flat", "rows")
    kind = "pointwise"

    @classmethod
    def candidates(cls, op: Operation, sizes: Sizes, device: DeviceSpec) -> Iterator[Candidate]:
        part = written_part(op.results[0])
        shape = [size for size in sizes.shape(part) if size != 1]
        # The most elements that one step of a block or a task can take.
        step = 8 * _BLOCK if device.is_gpu else device.vector_bytes // 4 * CPU_VECTORS
        yield Candidate(0, "flat", 1, tail=not sizes.count(part).is_multiple_of(step))
        if len(shape) > 1:
            for tail in tails(shape[-1], 128 if device.is_gpu else step):
                yield Candidate(0, "rows", 2, tail=tail, postupdate=True)

    @property
    def run(self) -> Expr:
        """The elements of the innermost loop."""
        whole, linear = self.group.extents["i"], self.estimator.run("i")
        if self.version.loop_depth <= 1:
            return whole
        if linear != whole:
            return linear
        # Nothing wraps around, so the rows are simply those of a result.
        shapes = (self.group.sizes.shape(written_part(value)) for value in self.group.outputs)
        last = (n for shape in shapes if product(shape) == whole for n in shape[::-1] if n != 1)
        return next(last, whole) if whole != 0 else whole

    def price(self, linear: Expr, width: int, threads: Expr, row_work: int) -> int:
        """`linear` is the run over which addresses are taken to be evenly spaced."""
        estimator = self.estimator
        moved, work = estimator.along("i", linear)
        work += estimator.spills(estimator.live_words, width)
        work *= estimator.idle_lanes(self.run, width, widest_access(self.group, "i"))
        rows = estimator.points / max(typical(self.run), 1)
        return estimator.time(moved, work * estimator.points + rows * row_work, typical(threads))


class CpuLinear(_Linear):
    device_kinds = ("cpu",)
    parameters = (WIDTH,)

    def fit(self) -> None:
        extent, version = self.group.extents["i"], self.version
        width = self.choose_width("i", self.run, vectors=CPU_VECTORS)
        grain = task_grain(extent)
        self.blocks = Blocks("i", extent, self.run, width, version.tail, grain, version.postupdate)
        self.launch = Launch(self.blocks.count)
        self.cost = self.price(self.run, width, self.launch.grid, 64)

    def emit(self, frame: Frame) -> None:
        count = self.group.sizes.count
        far = [x for x in self.group.loads if typical(count(x.source)) * x.dtype.size >= _FAR_BYTES]

        def body(point: Point, carried: Values) -> Values:
            for load in far if not point.bounds("i") else ():
                point.prefetch([load], as_expr(PAGE // load.dtype.size))
            self.store_results(point)
            return carried

        self.blocks.sweep(Point(frame, {}), body, (), frame.block)


class GpuLinear(_Linear):
    """A team of threads takes a strip of a run. Where runs are short, a block has several teams."""

    device_kinds = ("cuda",)
    parameters = (WIDTH, THREADS)

    def fit(self) -> None:
        version, run = self.version, self.run
        self.rows = self.group.extents["i"] // run
        # One division serves a whole vector, so even `flat` keeps its vectors inside rows.
        self.aligned_run = run if version.loop_depth > 1 else self.estimator.run("i")
        # Only the very last vector may be masked: later rows would be misaligned.
        self.width = self.choose_width(
            "i", self.aligned_run, masked=self.aligned_run == run and self.rows == 1
        )
        vectors = run.ceildiv(self.width)
        self.steps = _STEPS_A_ROW if version.loop_depth > 1 else 2 if version.postupdate else 1
        self.team = self._choose_team(vectors)
        self.teams = 1 if self.rows == 1 else max(1, 128 // self.team)
        self.strips = vectors.ceildiv(self.team * self.steps)
        self.version = self.version.having(threads=self.team)
        self.launch = Launch(self.rows.ceildiv(self.teams) * self.strips, self.team * self.teams)
        self.cost = self._price_launch()

    def _choose_team(self, vectors: Expr) -> int:
        """The threads that share a run of so many vectors."""
        team = self.version.threads or min(_BLOCK, power_of_two_above(typical(vectors)))
        if team > 1024 or team & team - 1:
            raise Refusal("threads must be a power of two, up to 1024")
        return team if self.version.tail else dividing(team, vectors)

    def _price_launch(self) -> int:
        busy = self.launch.grid * self.launch.threads
        cost = self.price(self.aligned_run, self.width, busy, 8 * self.team)
        # A warp that is partly idle, or spread over rows, asks for less than whole lines.
        return cost + cost * max(0, 32 - self.team) // (32 if self.teams == 1 else 256)

    def emit(self, frame: Frame) -> None:
        code, width, run = frame.code, self.width, self.run
        row, member = ZERO, frame.thread
        if self.rows != 1:
            member = frame.thread % self.team
            row = code.named_index(
                "row", frame.block // self.strips * self.teams + frame.thread // self.team
            )
        strip = frame.block if self.rows == 1 else frame.block % self.strips

        def place(step: Expr, masked: bool) -> Point:
            inner = (step * self.team + member) * width + lane(width)
            limits = {"i": (run - 1 - inner,)} if masked else {}
            return Point(frame, {"i": self._digits(row, inner)}, width, limits)

        def body(point: Point, carried: Values) -> Values:
            self.store_results(point)
            return carried

        steps = run // (width * self.team), run.ceildiv(width * self.team)
        window = None if self.strips == ONE else (strip, self.steps)
        with code.when([self.rows - 1 - row]):
            walk(
                place,
                steps,
                window,
                body,
                (),
                tail=self.version.tail,
                postupdate=self.version.postupdate,
            )

    def widened(self, factor: int) -> Candidate | None:
        return self.version.having(width=self.width * factor)

    def _digits(self, row: Expr, inner: Expr) -> Digits:
        run = self.aligned_run
        at = (row, inner) if self.run == run else (inner // run, inner % run)
        return Digits(at, (self.group.extents["i"] // run, run))
