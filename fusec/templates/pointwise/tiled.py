"""`tiled`: square tiles, for a group that reads some operands transposed.

Such an operand is read along its own rows into a staging tile, in shared memory or the task's
workspace, and read back across them. So every access to main memory is contiguous.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ClassVar

from xdsl.ir import Operation, SSAValue

from fusec.analysis.expr import ONE, Division, Expr, Var, as_expr, position, product
from fusec.analysis.positions import Coordinates, delinearize, linearize
from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.dialects.tile import Candidate
from fusec.dialects.types import buffer_type
from fusec.templates.access import dividing, slope, widest_access
from fusec.templates.cost import typical
from fusec.templates.devices import STATIC_SHARED_BYTES, DeviceSpec
from fusec.templates.formula import Guards, Load
from fusec.templates.indices import named
from fusec.templates.lanes import lane
from fusec.templates.nest import Launch, Refusal
from fusec.templates.parameters import WIDTH
from fusec.templates.point import Digits, Frame, Point
from fusec.templates.template import CPU_VECTORS, Template

_THREADS = 256
_MOST_STAGED = 4
_WIDE_SIDES = (128, 256)
_STAGED_BYTES = 1 << 18
"""What a CPU task's tiles may take of its second-level cache."""
_AHEAD = 1024
"""Elements of a CPU's tile that are on their way from memory."""

_Place = Callable[..., Point]
"""The point at a row and a column, given whatever must be at least 0 for a lane to count."""


def _reads_transposed(value: SSAValue) -> bool:
    while isinstance(view := value.owner, tile.ViewOp) and view.operands:
        if isinstance(view, tile.TransposeOp):
            order = view.permutation.get_values()
            if order and order[-1] != len(order) - 1:
                return True
        value = view.operands[0]
    return False


class _Tiled(Template):
    names = ("tiled",)
    kind = "pointwise"
    parameters = (WIDTH,)
    least_side: ClassVar[int]

    @classmethod
    def candidates(cls, op: Operation, sizes: Sizes, device: DeviceSpec) -> Iterator[Candidate]:
        if any(map(_reads_transposed, op.operands)):
            yield Candidate(0, "tiled", 3, tail=True)

    def fit(self) -> None:
        self.expect(3)
        self.columns = self.estimator.run("i")
        loads = [load for load in self.group.loads if not (load.guards or load.operands)]
        shape = self._choose_shape(loads)
        self.batches, self.rows, self.between, _ = shape
        self.staged = self._running_down(loads, shape)[:_MOST_STAGED]

        element = max(widest_access(self.group, "i"), 4)
        self.square = self.device.vector_bytes // element
        self.side, self.width = self._choose_sizes(element)
        divides = self.rows.is_multiple_of(self.side) and self.columns.is_multiple_of(self.side)
        if not (divides or self.version.tail):
            raise Refusal(f"tiles of {self.side} do not divide {self.rows} by {self.columns}")
        self.version = self.version.having(width=self.width)
        self.launch = self._lay_out(element)
        self.cost = self._price()

    def _choose_shape(self, loads: list[Load]) -> Coordinates:
        """Batches, rows, axes between and columns, as the first transposed load has them."""
        plain = (ONE, self.group.extents["i"] // self.columns, ONE, self.columns)
        return next((shape for load in loads for shape in self._shapes(load)), plain)

    def _running_down(self, loads: list[Load], shape: Coordinates) -> list[Load]:
        """The loads that are contiguous from row to row, and so are turned in a tile."""
        at = tuple(map(position, ("batch", "row", "between", "column"), shape))
        spread, row = {self.group.variable("i"): linearize(at, shape)}, Var("row", self.rows)
        return [load for load in loads if slope(load.offset.substitute(spread), row) == 1]

    def _price(self) -> int:
        estimator = self.estimator
        if not self.staged:
            moved, work = estimator.along("i", self.columns)
        else:
            moved, work = estimator.traffic, estimator.inner_work("i") + 8 * len(self.staged)
        work += estimator.spills(estimator.live_words, self.width)
        work *= typical(self.grid(self.least_side)) * self.least_side**2
        threads = typical(self.launch.grid) * max(self.launch.threads, 1)
        return estimator.time(moved, work, threads)

    @abstractmethod
    def _choose_sizes(self, element: int) -> tuple[int, int]:
        """The side of a tile and the lanes of a vector, for elements of so many bytes."""

    @abstractmethod
    def _lay_out(self, element: int) -> Launch: ...

    @abstractmethod
    def _emit_tile(self, frame: Frame, place: _Place, down: Expr, across: Expr) -> None: ...

    def grid(self, side: int) -> Expr:
        return self.batches * self.between * self.rows.ceildiv(side) * self.columns.ceildiv(side)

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
        tiles = self.rows.ceildiv(self.side), self.columns.ceildiv(self.side)
        batch, between, down, across = delinearize(
            frame.block, (self.batches, self.between, *tiles)
        )

        def place(row: Expr, column: Expr, *limits: Expr) -> Point:
            at = Digits(
                (batch, row, between, column), (self.batches, self.rows, self.between, self.columns)
            )
            return Point(frame, {"i": at}, self.width, {"i": limits})

        self._emit_tile(frame, place, down, across)

    def _store(self, point: Point, tiles: list[SSAValue], offset: Expr) -> None:
        for load, staging in zip(self.staged, tiles, strict=True):
            point.known[load] = point.read(staging, offset)
        self.store_results(point)


class GpuTiled(_Tiled):
    device_kinds = ("cuda",)
    least_side = 32

    def _choose_sizes(self, element: int) -> tuple[int, int]:
        return self.least_side, min(dividing(self.square, n) for n in (self.rows, self.columns))

    def _lay_out(self, element: int) -> Launch:
        self.pitch = self.side + 1  # It spreads a column over the banks of shared memory.
        return Launch(self.grid(self.side), _THREADS)

    def widened(self, factor: int) -> Candidate | None:
        # Each nest has its own tiles.
        shared = 2 * self.side * self.pitch * sum(load.dtype.size for load in self.staged)
        return (
            self.version.having(width=self.width * factor)
            if shared <= STATIC_SHARED_BYTES
            else None
        )

    def _emit_tile(self, frame: Frame, place: _Place, down: Expr, across: Expr) -> None:
        def inside(y: Expr, x: Expr) -> Point:
            row, column = down * self.side + y, across * self.side + x
            return place(row, column, self.rows - 1 - row, self.columns - 1 - column)

        tiles = []
        for load in self.staged:
            tiles.append(frame.code.shared(self.side * self.pitch, load.dtype))
            with self._cover(frame) as (x, y):
                point = inside(y, x)
                point.write(tiles[-1], x * self.pitch + y, point.value(load))
        frame.code.do("barrier")
        with self._cover(frame) as (y, x):
            self._store(inside(y, x), tiles, x * self.pitch + y)

    @contextmanager
    def _cover(self, frame: Frame) -> Iterator[tuple[Expr, Expr]]:
        """Visits a tile, giving a line of it and each lane's place along that line."""
        each = self.side // self.width
        with frame.code.loop("j", self.side * each // _THREADS) as step:
            number = step.index * _THREADS + frame.thread
            yield number // each, number % each * self.width + lane(self.width)


class CpuTiled(_Tiled):
    device_kinds = ("cpu",)
    least_side = 64

    def _choose_sizes(self, element: int) -> tuple[int, int]:
        """Memory serves long runs best, so the largest side that fits and leaves no core idle."""

        def suits(side: int) -> bool:
            is_whole = self.rows.is_multiple_of(side) and self.columns.is_multiple_of(side)
            return (
                side**2 * element * len(self.staged) <= _STAGED_BYTES
                and typical(self.grid(side)) >= 2 * self.device.parallelism
                and (self.version.tail or is_whole)
            )

        side = max(filter(suits, _WIDE_SIDES), default=self.least_side)
        return side, self.square * CPU_VECTORS

    def _lay_out(self, element: int) -> Launch:
        self.pitch = self.side + self.square  # It spreads a column over the sets of a cache.
        self.area = self.side * self.pitch * element
        band = self.square * self.pitch * element
        return Launch(self.grid(self.side), workspace=as_expr(self.area * len(self.staged) + band))

    def _emit_tile(self, frame: Frame, place: _Place, down: Expr, across: Expr) -> None:
        tiles = [self._turn(frame, place, down, across, n) for n in range(len(self.staged))]
        direct = [load for load in self.group.loads if load not in self.staged]
        top, left = down * self.side, across * self.side
        with self._lines(frame, top, self.side, self.rows) as row:
            for column, limits in self._vectors(frame, across, self.columns):
                # The hardware cannot foresee the next lines, which lie a row apart.
                place(row + _AHEAD // self.side, column).prefetch(direct)
                offset = (row - top) * self.pitch + column - left
                self._store(place(row, column, *limits), tiles, offset)

    def _turn(self, frame: Frame, place: _Place, down: Expr, across: Expr, number: int) -> SSAValue:
        """Reads an operand's tile a band of its own rows at a time, and turns each square of it."""
        code, load, pitch, square = frame.code, self.staged[number], self.pitch, self.square
        type_ = buffer_type(None, load.dtype)
        turned, lines = (
            named(code.pure("local", type_, frame.workspace, slot * self.area), name)
            for slot, name in ((number, "tile"), (len(self.staged), "lines"))
        )
        top, left, each = down * self.side, across * self.side, self.side // square
        with self._lines(frame, across * each, each, self.columns.ceildiv(square)) as band:
            with self._lines(frame, band * square, square, self.columns) as column:
                for row, limits in self._vectors(frame, down, self.rows):
                    place(row, column + max(square, _AHEAD // self.side)).prefetch([load])
                    point, offset = place(row, column, *limits), (column - band * square) * pitch
                    point.write(lines, offset + row - top, point.value(load))
            with self._lines(frame, down * each, each, self.rows.ceildiv(square)) as step:
                y = step * square - top
                target = y * pitch + band * square - left
                code.do("transpose", lines, y, pitch, turned, target, pitch, literal=square)
        return turned

    @contextmanager
    def _lines(self, frame: Frame, first: Expr, count: int, extent: Expr) -> Iterator[Expr]:
        """A loop over so many positions, or those of them that are below the extent."""
        stop = frame.code.minimum(first + count, extent)
        with frame.code.loop("line", stop, start=first, extent=extent) as loop:
            yield loop.index

    def _vectors(self, frame: Frame, tile: Expr, extent: Expr) -> Iterator[tuple[Expr, Guards]]:
        """Yields inside a loop over a line's full vectors, and again for a last, masked one."""
        width, each = self.width, self.side // self.width
        full = extent // width
        if full != 0:
            with self._lines(frame, tile * each, each, full) as step:
                yield step * width + lane(width), ()
        if not extent.is_multiple_of(width):
            with frame.code.when([(tile + 1) * each - 1 - full, extent - 1 - full * width]):
                last = full * width + lane(width)
                yield last, (extent - 1 - last,)
