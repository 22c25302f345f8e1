"""`tiled`: square tiles, for a group that reads some operands transposed.

Such an operand is read along its own rows into a staging tile, in shared memory or the task's
workspace, and read back across them. So every access to main memory is contiguous.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from xdsl.ir import Operation, SSAValue

from fusec.analysis.expr import ONE, Division, Expr, Var, as_expr, position, product
from fusec.analysis.positions import Coordinates, delinearize, linearize
from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.dialects.tile import Candidate
from fusec.dialects.types import buffer_type
from fusec.templates.access import dividing, slope, widest_access
from fusec.templates.cost import typical
from fusec.templates.devices import DeviceSpec
from fusec.templates.formula import Load
from fusec.templates.indices import named
from fusec.templates.lanes import lane
from fusec.templates.nest import Launch, Refusal
from fusec.templates.point import Digits, Frame, Point
from fusec.templates.template import CPU_VECTORS, Template

_THREADS = 256
_MOST_STAGED = 4


def _side(device: DeviceSpec) -> int:
    return 32 if device.is_gpu else 64


def _reads_transposed(value: SSAValue) -> bool:
    while isinstance(view := value.owner, tile.ViewOp) and view.operands:
        if isinstance(view, tile.TransposeOp):
            order = view.permutation.get_values()
            if order and order[-1] != len(order) - 1:
                return True
        value = view.operands[0]
    return False


class Tiled(Template):
    names = ("tiled",)
    kind = "pointwise"

    @classmethod
    def candidates(cls, op: Operation, sizes: Sizes, device: DeviceSpec) -> Iterator[Candidate]:
        if any(map(_reads_transposed, op.operands)):
            yield Candidate(0, "tiled", 3, tail=True)

    def fit(self) -> None:
        self.expect(3)
        group, device = self.group, self.device
        self.side, self.columns = _side(device), self.estimator.run("i")
        loads = [load for load in group.loads if not (load.guards or load.operands)]
        plain = (ONE, group.extents["i"] // self.columns, ONE, self.columns)
        shape = next((shape for load in loads for shape in self._shapes(load)), plain)
        self.batches, self.rows, self.between, _ = shape
        at = tuple(map(position, ("batch", "row", "between", "column"), shape))
        spread, row = {group.variable("i"): linearize(at, shape)}, Var("row", self.rows)
        self.staged = [x for x in loads if slope(x.offset.substitute(spread), row) == 1][
            :_MOST_STAGED
        ]
        sides = (self.rows, self.columns)
        if not (self.version.tail or all(n.is_multiple_of(self.side) for n in sides)):
            raise Refusal(f"tiles of {self.side} do not divide {self.rows} by {self.columns}")
        element = max(widest_access(group, "i"), 4)
        self.square = device.vector_bytes // element
        self.width = self.square * CPU_VECTORS
        if device.is_gpu:
            self.width = min(dividing(self.square, n) for n in sides)
        self.version = replace(self.version, width=self.width)
        self.tiles = tuple(n.ceildiv(self.side) for n in sides)
        grid = self.batches * self.between * self.tiles[0] * self.tiles[1]
        # The padding spreads a column over the banks of shared memory, or the sets of a cache.
        self.pitch = self.side + (1 if device.is_gpu else self.square)
        self.area = self.side * self.pitch * element
        workspace = 0 if device.is_gpu else self.area * (len(self.staged) + 1)
        self.launch = Launch(grid, _THREADS * device.is_gpu, as_expr(workspace))
        moved, work = self.estimator.along("i", self.columns)
        if self.staged:
            moved, work = (
                self.estimator.traffic,
                self.estimator.inner_work("i") + 8 * len(self.staged),
            )
        work += self.estimator.spills(self.estimator.live_words, self.width)
        threads = typical(grid) * max(self.launch.threads, 1)
        self.cost = self.estimator.time(moved, work * typical(grid) * self.side**2, threads)

    def _shapes(self, load: Load) -> Iterator[Coordinates]:
        """The space as batches, rows, axes between and columns, if the load runs down the rows."""
        i, extent = self.group.variable("i"), self.group.extents["i"]
        for atoms, k in load.offset.terms:
            if k == 1 and len(atoms) == 1 and isinstance(unit := atoms[0], Division):
                above = unit.dividend.atom if unit.is_remainder else unit
                if (
                    isinstance(above, Division)
                    and not above.is_remainder
                    and above.dividend.atom == i
                ):
                    rows = unit.divisor if unit.is_remainder else extent // above.divisor
                    batches = extent // (above.divisor * rows)
                    shape = batches, rows, above.divisor // self.columns, self.columns
                    if product(shape) == extent:
                        yield shape

    def emit(self, frame: Frame) -> None:
        side = self.side
        batch, between, down, across = delinearize(
            frame.block, (self.batches, self.between, *self.tiles)
        )

        def place(y: Expr, x: Expr) -> Point:
            row, column = down * side + y, across * side + x
            at = Digits(
                (batch, row, between, column), (self.batches, self.rows, self.between, self.columns)
            )
            return Point(
                frame,
                {"i": at},
                self.width,
                {"i": (self.rows - 1 - row, self.columns - 1 - column)},
            )

        tiles = [self._stage(frame, place, number) for number in range(len(self.staged))]
        if self.device.is_gpu:
            frame.code.do("barrier")
        with self._cover(frame) as (y, x):
            point = place(y, x)
            offset = x * self.pitch + y if self.device.is_gpu else y * self.pitch + x
            for load, staging in zip(self.staged, tiles, strict=True):
                point.known[load] = point.read(staging, offset)
            if not self.device.is_gpu:
                # The hardware cannot foresee the next tile, whose lines lie a row apart.
                place(y, x + side).prefetch(n for n in self.group.loads if n not in self.staged)
                place(x, y + side).prefetch(self.staged)
            self.store_results(point)

    def _stage(self, frame: Frame, place: Callable[[Expr, Expr], Point], number: int) -> SSAValue:
        """Reads an operand's tile along its own rows. A CPU then turns it, a square at a time."""
        code, load, pitch, width = frame.code, self.staged[number], self.pitch, self.square

        def local(slot: int) -> SSAValue:
            type_ = buffer_type(None, load.dtype)
            return named(code.pure("local", type_, frame.workspace, slot * self.area), "tile")

        lines = code.shared(self.side * pitch, load.dtype) if self.device.is_gpu else local(0)
        with self._cover(frame) as (x, y):
            point = place(y, x)
            point.write(lines, x * pitch + y, point.value(load))
        if self.device.is_gpu:
            return lines
        turned = local(number + 1)
        with code.loop("i", self.side // width) as i, code.loop("j", self.side // width) as j:
            source, target = (
                (i.index * pitch + j.index) * width,
                (j.index * pitch + i.index) * width,
            )
            code.do("transpose", lines, source, pitch, turned, target, pitch, literal=width)
        return turned

    @contextmanager
    def _cover(self, frame: Frame) -> Iterator[tuple[Expr, Expr]]:
        """Visits a tile, giving a line of it and each lane's place along that line."""
        code, each = frame.code, self.side // self.width
        if self.device.is_gpu:
            with code.loop("j", self.side * each // _THREADS) as step:
                number = step.index * _THREADS + frame.thread
                yield number // each, number % each * self.width + lane(self.width)
        else:
            with code.loop("line", self.side) as line, code.loop("j", each) as step:
                yield line.index, step.index * self.width + lane(self.width)
