"""The ways in which a CPU's matmul gets at the operand with the columns.

Many rows pay for packing it into panels that stay in the second-level cache. It is read where it
lies if it was packed beforehand, or if there are too few rows to pay.
"""

from collections.abc import Callable, Sequence
from functools import cached_property

from xdsl.ir import SSAValue

from fusec.analysis.expr import Expr, Var, as_expr, position
from fusec.templates.access import fitting, slope
from fusec.templates.code import Values, vector
from fusec.templates.cost import Estimator, instructions
from fusec.templates.formula import Load, Stage, reachable
from fusec.templates.lanes import lane
from fusec.templates.matmul.panels import (
    AHEAD,
    LINES_AHEAD,
    THIN,
    WIDE,
    Block,
    Panels,
    Place,
    Span,
    share,
)
from fusec.templates.point import CACHE_LINE, Point

_FEW_STRIPS = 4
"""Up to here, widening an operand again for each strip costs less than storing it wide."""


def panels_for(estimator: Estimator, stage: Stage, vectors: int) -> Panels:
    """They are so many vectors wide, unless the operand was packed to another width."""
    rows, contiguous = estimator.extents["m"], list[InPlace]()
    for each in dict.fromkeys((vectors, 2, WIDE)):
        direct = InPlace(estimator, stage, each)
        if direct.is_contiguous and direct.tallest >= min(rows, WIDE):
            is_cheap = not direct.formula_work or rows <= _FEW_STRIPS * direct.tallest
            if direct.is_packed and (is_cheap or rows <= THIN):
                return direct
            contiguous.append(direct)
    if contiguous and rows <= THIN:
        return contiguous[0]
    if not estimator.runs_along(stage.operands[1], stage.walks, stage.columns):
        return Packed(estimator, stage, vectors)
    dots, k = Dots(estimator, stage, vectors), stage.walks
    is_long = estimator.extents[k] >= 8 * dots.lanes * rows
    is_whole = k != "n" and estimator.run(k) == dots.extent(k)
    if rows <= THIN and is_long and is_whole and not estimator.strided(dots.node, k):
        return dots
    return Turned(estimator, stage, vectors)


class Packed(Panels):
    """Each task copies its blocks into panels, reading along the columns."""

    @property
    def packing_work(self) -> float:
        return self.estimator.staging_work(self.node, self.n) + 6

    @property
    def packed_elements(self) -> int:
        return self.count * self.width * self.depth

    def offset(self, block: Block, panel: Expr, k: Expr) -> Expr:
        number = panel - block.across * self.count
        return ((number - block.down) * self.depth + k) * self.width

    def pack(self, outer: Point, block: Block) -> None:
        code = outer.code
        with (
            share(code, "k", block.down, self.depth, self.extent(self.k)) as line,
            self.each_panel(code, block.across) as panel,
        ):
            point = self.along_panel(outer, {self.k: line.index}, panel.index)
            point.moved({self.k: line.index + LINES_AHEAD}, self.width).prefetch(self.loads)
            offset = self.offset(block, panel.index, line.index) + lane(self.width)
            point.write(block.packed, offset, code.cast(point.value(self.node), self.dtype))

    def line(self, point: Point, block: Block, panel: Expr) -> SSAValue:
        offset = self.offset(block, panel, point.position(self.k))
        return point.code.get("load", vector(self.dtype, self.width), block.packed, offset)

    def prefetch_line(self, point: Point, block: Block, panel: Expr) -> None:
        ahead = self.offset(block, panel, point.position(self.k)) + AHEAD
        for column in range(0, self.width, CACHE_LINE // self.dtype.size):
            point.code.do("prefetch", block.packed, ahead + column)


class Turned(Packed):
    """The same for an operand that runs along the depth, which is transposed a square at a time."""

    @property
    def packing_work(self) -> float:
        return self.estimator.staging_work(self.node, self.k) + 6

    @property
    def spare_elements(self) -> int:
        return self.width * self.pitch

    @property
    def granule(self) -> int:
        return self.lanes

    def pack(self, outer: Point, block: Block) -> None:
        code, lanes, whole = outer.code, self.lanes, self._whole_squares()
        with self.each_panel(code, block.across) as panel:
            left = panel.index * self.width
            if whole is None:
                lines, at = self.copy_lines(outer, self.node, self.n, left, self.width, block)[0]
            else:
                lines, at = outer.moved({self.n: left}, 1).accesses([self.node])[0]
            pitch = as_expr(self.pitch) if whole is None else whole
            with (
                code.loop("half", self.width // lanes) as half,
                self.steps(code, block.down, as_expr(lanes)) as step,
            ):
                top, column = step.index * lanes, half.index * lanes
                source = lines, outer.moved({self.k: top}, 1).index(at) + column * pitch, pitch
                target = block.packed, self.offset(block, panel.index, top) + column, self.width
                code.do("transpose", *source, *target, literal=lanes)

    def _whole_squares(self) -> Expr | None:
        """The pitch of the operand, if its squares can be turned straight from memory."""
        node = self.node
        if not (self.is_ready(node) and self.extent(self.n).is_multiple_of(self.width)):
            return None
        assert isinstance(node, Load)
        pitch = slope(node.offset, self.group.variable(self.n))
        is_even = pitch is not None and all(v.extent is None for v in pitch.variables)
        return pitch if is_even and self.extent(self.k).is_multiple_of(self.lanes) else None


class _Unpacked(Panels):
    """The micro-kernel evaluates the operand's formula, so narrow weights widen in registers."""

    @cached_property
    def formula_work(self) -> int:
        k, nodes = self.group.variable(self.k), reachable([self.node])
        work = sum(instructions(node) for node in nodes if k in node.variables)
        return max(work - 1, 0) + (self.node.dtype is not self.dtype)

    def multiply_work(self, height: int) -> float:
        return super().multiply_work(height) + self.formula_work / 2 / height

    def line(self, point: Point, block: Block, panel: Expr) -> SSAValue:
        point = self.along_panel(point, {}, panel)
        whole = Point(point.frame, point.at, point.lanes)
        for load in self.loads:
            # Weights are packed in whole panels, so the last one needs no mask.
            count = self.group.sizes.count(load.source)
            if not (load.guards or load.operands) and point.index(load.offset).is_within(count):
                point.known[load] = whole.value(load)
        return point.code.cast(point.value(self.node), self.dtype)


class InPlace(_Unpacked):
    """A panel's vectors are loaded from where they lie."""

    def _slopes(self, variable: Var) -> list[Expr | None]:
        panel = position("panel", self.extent(self.n).ceildiv(self.width))
        column = {self.group.variable(self.n): panel * self.width + lane(self.width)}
        return [slope(load.offset.substitute(column), variable) for load in self.loads]

    @property
    def is_contiguous(self) -> bool:
        steps = self._slopes(Var("lane", as_expr(self.width)))
        return 1 in steps and all(step in (0, 1) for step in steps)

    @cached_property
    def is_packed(self) -> bool:
        """Whether the lines of a panel follow each other in memory."""
        steps = self._slopes(self.group.variable(self.k))
        is_masked = any(load.guards or load.operands for load in self.loads)
        return self.width in steps and not is_masked

    def is_even(self) -> bool:
        return None not in self._slopes(self.group.variable(self.k))

    def prefetch_line(self, point: Point, block: Block, panel: Expr) -> None:
        if self.is_packed:
            self.along_panel(point, {}, panel).prefetch(self.loads, as_expr(AHEAD))

    def prefetch_block(
        self, block: Block, panel: Expr, turn: Expr, turns: int, distance: Expr, point: Point
    ) -> None:
        """Otherwise the first strip would wait for all of a block of large weights."""
        if not (self.is_large and self.is_even()):
            return
        k, top = point.position(self.k), block.down * self.depth
        if not self.is_packed:
            self.along_panel(point, {self.k: k + self.depth}, panel).prefetch(self.loads)
            return
        step = -(-self.width // turns)
        corner = point.moved({self.k: top, self.n: panel * self.width + lane(step)}, step)
        corner.prefetch(self.loads, distance * self.width + (turn * self.depth + k - top) * step)


class Dots(_Unpacked):
    """Each sum is a dot product, with vectors along the depth, as the operand lies."""

    @property
    def packed_elements(self) -> int:
        return self.tallest * self.width

    @property
    def granule(self) -> int:
        return self.lanes

    def multiply(
        self,
        outer: Point,
        rows: Sequence[Place],
        block: Block,
        panel: Expr,
        span: Span | None = None,
        hook: Callable[[Point], None] | None = None,
        row_hook: Callable[[Expr], None] | None = None,
    ) -> Values:
        code, room = outer.code, (self.estimator.device.registers - 1) // (len(rows) + 1)
        together = min(1 << room.bit_length() - 1, 4, fitting(self.lanes, self.extent(self.n)))
        count = code.minimum(self.extent(self.n) - panel * self.width, self.width)
        with code.loop("column", count.ceildiv(together)) as loop:
            first, last = loop.index * together, self.extent(self.n) - 1
            columns = [code.minimum(panel * self.width + first + i, last) for i in range(together)]
            for number, total in enumerate(self._dots(outer, rows, columns, block.down)):
                column, row = divmod(number, len(rows))
                total = code.pure("reduce", vector(self.dtype), total, literal="add")
                code.do("store", block.packed, row * self.width + first + column, total)
        type_ = vector(self.dtype, self.width)
        return tuple(
            code.get("load", type_, block.packed, i * self.width) for i in range(len(rows))
        )

    def _dots(self, outer: Point, rows: Sequence[Place], columns: list[Expr], down: Expr) -> Values:
        code, lanes, depth = outer.code, self.lanes, self.extent(self.k)

        def add(step: Expr, totals: Values, masked: bool) -> Values:
            k = step * lanes + lane(lanes)
            point = outer.moved({self.k: k}, lanes, {self.k: (depth - 1 - k,) * masked})
            left = [point.read(x, point.index(e), point.bounds(self.k)) for x, e in rows]
            right = [point.moved({self.n: n}, lanes).value(self.node) for n in columns]
            right = [code.cast(b, self.dtype) for b in right]
            if (valid := point.valid(self.k)) is not None:
                right = [code.apply("select", valid, b, zero) for b in right]
            pairs = [(a, b) for b in right for a in left]
            return tuple(
                code.multiply_add(*x, total) for x, total in zip(pairs, totals, strict=True)
            )

        zero, each, full = code.constant(0, self.dtype, lanes), self.depth // lanes, depth // lanes
        totals: Values = (zero,) * (len(rows) * len(columns))
        start, middle = down * each, code.minimum(down * each + each, full)
        with code.loop("k", middle, totals, start=start, extent=full) as loop:
            loop.carried = add(loop.index, loop.carried, masked=False)
        if not depth.is_multiple_of(lanes):
            stop = code.minimum(down * each + each, depth.ceildiv(lanes))
            with code.loop("k", stop, loop.carried, start=middle, extent=full + 1) as loop:
                loop.carried = add(loop.index, loop.carried, masked=True)
        return loop.carried
