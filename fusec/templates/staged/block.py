"""What one GPU block does with several stages.

The scores of a tile never leave the registers. Each right operand has one buffer, and is fetched
while the other's matmul runs: the second's during the first, and the next tile's first after that.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from xdsl.ir import SSAValue

from fusec.analysis.expr import ZERO, Expr
from fusec.analysis.positions import delinearize
from fusec.dtypes import DType
from fusec.templates.access import dividing, widest_access
from fusec.templates.block.lanes import WIDEST, TilePoint
from fusec.templates.block.matmuls import regrouped
from fusec.templates.block.rows import PanelPoint, across, first_column, rows_of, spread
from fusec.templates.block.staging import Finish, Operand, Pipeline
from fusec.templates.block.tensor import TensorProduct
from fusec.templates.block.tiles import Place, SharedMemory, SharedTile
from fusec.templates.code import Values
from fusec.templates.formula import Stage
from fusec.templates.lanes import lane
from fusec.templates.point import Frame, Point, Tile
from fusec.templates.reduction.accumulate import across_lanes
from fusec.templates.reduction.rules import rule_of
from fusec.templates.staged.base import RowStates, Staged
from fusec.templates.staged.tiling import Second, Tiling
from fusec.templates.sweep import Body
from fusec.templates.threads import Threads

_TEAM = 8
"""Threads that share a row before the matmuls. Together they load one line of the cache."""

States = dict[Stage, Values]


class StagedBlock:
    def __init__(
        self, nest: Staged, tiling: Tiling, frame: Frame, tiles: Expr, parts: Expr
    ) -> None:
        """The `tiles` along the widest axis are shared out among `parts` blocks."""
        self.nest, self.plan, self.tiling = nest, nest.plan, tiling
        self.frame, self.code, self.extents = frame, frame.code, nest.group.extents
        self.tiles, self.parts = tiles, parts
        blocks = self.extents["m"].ceildiv(tiling.rows)
        batch, down, self.part = delinearize(frame.block, (self.extents["b"], blocks, parts))
        if nest.check and nest.check.band.trailing:
            # The last rows have the most to do, and should not be left to the end.
            down = blocks - 1 - down
        self.corner = {"b": batch, "m": down * tiling.rows}
        self.memory = SharedMemory(self.code)
        self.earlier = {s: self._by_row("earlier", s.dtype) for s in self.plan.earlier}
        self.states = {
            stage: [self._by_row("state", dtype) for dtype in rule_of(stage, nest.group).dtypes]
            for stage in self.plan.running
        }
        self.lasting = self.memory.top
        """The shared memory that is in use from start to end."""
        self.staged: dict[Operand, SharedTile] = {}

    def _by_row(self, name: str, dtype: DType) -> Tile:
        array = self.memory.array(name, self.tiling.rows, dtype)
        return Tile(array, lambda point: point.position("m") - self.corner["m"], ())

    def _row(self, number: Expr) -> Point:
        return TilePoint(self.frame, {**self.corner, "m": self.corner["m"] + number})

    def emit(self) -> None:
        self._before()
        start, stop = self._live_tiles()
        if self.tiling.streams:
            self._finish(*self._stream(start, stop))
            return
        self._finish_rows()
        with self.code.loop("tile", stop, start=start, extent=self.tiles) as tile:
            for axis in self.plan.along:
                self._store_tile(axis, tile.index * self.tiling.columns, stop - start == 1)

    def _live_tiles(self) -> tuple[Expr, Expr]:
        code, columns, top = self.code, self.tiling.columns, self.corner["m"]
        if self.nest.check is not None:
            last = code.minimum(top + self.tiling.rows - 1, self.extents["m"] - 1)
            outer = Point(self.frame, {"b": self.corner["b"]})
            start, stop = self.nest.live_columns(outer, top, last)
            return start // columns, stop.ceildiv(columns)
        if self.parts == self.tiles:
            return self.part, self.part + 1
        each = self.tiles.ceildiv(self.parts)
        return self.part * each, code.minimum(self.part * each + each, self.tiles)

    # Before the matmuls

    def _before(self) -> None:
        """Runs the reductions along `k`, and leaves their results in shared memory."""
        plan, frame, code, depth = self.plan, self.frame, self.code, self.extents["k"]
        if not plan.earlier and not plan.stores("k"):
            return
        widest = WIDEST // max(widest_access(self.nest.group, "k"), 2)
        width, teams = dividing(widest, self.nest.estimator.run("k")), self.tiling.threads // _TEAM
        steps = depth.ceildiv(_TEAM * width)

        def sweep(row: Point, body: Body, carried: Values) -> Values:
            with code.loop("j", steps, carried) as loop:
                k = (loop.index * _TEAM + frame.thread % _TEAM) * width + lane(width)
                loop.carried = body(
                    row.moved({"k": k}, width, {"k": (depth - 1 - k,)}), loop.carried
                )
            return loop.carried

        def combine(combiner: str, value: SSAValue) -> SSAValue:
            return Threads(frame, _TEAM).combine(combiner, across_lanes(code, combiner, value))

        def store(point: Point, carried: Values) -> Values:
            point.store_all(plan.stores("k"))
            return carried

        with code.loop("row", self.tiling.rows // teams) as loop:
            row = self._row(loop.index * teams + frame.thread // _TEAM)
            plan.before.emit(row, sweep, combine, lanes=width, terms=steps)
            with code.when([-(frame.thread % _TEAM)]):
                for stage, tile in self.earlier.items():
                    tile.write(row, row.value(stage.result))
            if plan.stores("k"):
                with code.when([-self.part]):
                    sweep(row, store, ())
        frame.results.update(self.earlier)
        code.do("barrier")

    # The first matmuls

    def _first(self, axis: str, corner: Place) -> dict[Stage, Values]:
        """One tile of each matmul that has those columns."""
        found: dict[Stage, Values] = {}
        for stages, matmuls in self.tiling.first.items():
            if stages[0].columns != axis:
                continue
            if self.tiling.is_resident:
                sums = matmuls.multiply(self.frame, self.staged, matmuls.zeros(self.frame))
            else:
                sums = matmuls.sum(self.frame, replace(self.memory), corner, matmuls.slabs)
            found |= {
                stage: self._scaled(stage, own) for stage, own in zip(stages, sums, strict=True)
            }
        return found

    def _scaled(self, stage: Stage, sums: Values) -> Values:
        if (scale := self.tiling.scale(stage)) == 1:
            return sums
        factor = self.code.constant(scale, stage.dtype.arithmetic)
        return tuple(self.code.apply("mul", each, factor) for each in sums)

    def _store_tile(self, axis: str, first: Expr, is_only: bool) -> None:
        """With nothing to wait for along the rows, results are stored as by a lone matmul."""
        corner = {**self.corner, axis: first}

        def finish(point: Point, totals: Sequence[SSAValue]) -> None:
            self.frame.results.update(zip(sums, totals, strict=True))
            point.store_all(self.plan.stores(axis))

        with self.code.when([self.extents[axis] - 1 - first]):
            sums = self._first(axis, corner)
            held = [(self.tiling.factors[stage].product, own) for stage, own in sums.items()]
            self.tiling.epilogues[axis].emit(self.frame, replace(self.memory), corner, held, finish)
            if not is_only or len(self.plan.along) > 1:
                self.code.do("barrier")

    # Along the rows

    def _stream(self, start: Expr, stop: Expr) -> tuple[States, list[Values]]:
        """The rows' last states, and the sums of the second matmuls."""
        tiling, code = self.tiling, self.code
        resident = list(tiling.first.values()) if tiling.is_resident else []
        left = list(dict.fromkeys(each for matmuls in resident for each in matmuls.left))
        right = list(dict.fromkeys(each for matmuls in resident for each in matmuls.right))
        later = [each.right for each in tiling.second]
        for name, operands in (("lhs", left), ("rhs", right), ("values", later)):
            self.staged |= {each: self.memory.tiles(name, each.shape) for each in operands}
        handed = {
            each: self.memory.tiles("weights", each.product.slab(each.product.rows, tiling.columns))
            for each in tiling.second
            if not each.in_registers
        }
        copies = Pipeline(code, 1, any(each.copied for each in self.staged))

        def fetch(operands: Iterable[Operand], tile: Expr, *wanted: Expr) -> Finish:
            corner = {**self.corner, "n": tile * tiling.columns}
            return copies.start(
                [each.fetch(self.frame, corner, self.staged[each], wanted) for each in operands]
            )

        fetch(left, ZERO)()
        fetch(right, start, stop - 1 - start)()
        empty = [rule_of(stage, self.nest.group).empty(code) for stage in self.plan.running]
        carried = [tuple(code.splat(x, tiling.leading.height) for x in state) for state in empty]
        carried += [each.product.zeros(code) for each in tiling.second]
        with code.loop("tile", stop, sum(carried, ()), start=start, extent=self.tiles) as loop:
            states, sums = self._unpack(regrouped(loop.carried, carried))
            corner = {**self.corner, "n": loop.index * tiling.columns}
            copies.settle(0)
            finish = fetch(later, loop.index)
            scores = self._first("n", corner)
            finish()
            copies.settle(0)
            finish = fetch(right, loop.index + 1, stop - 2 - loop.index)
            merged, points = self._passes(corner, scores, states)
            sums = [
                self._second(each, points, merged, own, handed.get(each))
                for each, own in zip(tiling.second, sums, strict=True)
            ]
            finish()
            loop.carried = sum([*(merged.after[stage] for stage in states), *sums], ())
        copies.settle(0)
        return self._unpack(regrouped(loop.carried, carried))

    def _unpack(self, carried: list[Values]) -> tuple[States, list[Values]]:
        return dict(zip(self.plan.running, carried, strict=False)), carried[len(self.states) :]

    def _passes(
        self, corner: Place, scores: dict[Stage, Values], states: States
    ) -> tuple[RowStates, list[Point]]:
        """Takes the tile into the rows' states. Also gives a point for each panel."""
        code, product = self.code, self.tiling.leading
        panels, row = product.panels, rows_of(self.frame, product, corner)
        merged = RowStates(self.plan, row, states)
        points: list[Point] = [PanelPoint(self.frame, product, panel, corner) for panel in panels]
        for stage, sums in scores.items():
            for point, value in zip(points, sums, strict=True):
                point.known[stage.result] = code.cast(value, stage.dtype)

        def sweep(row: Point, body: Body, carried: Values) -> Values:
            for point in points:
                carried = body(point, carried)
            return carried

        def merge(stage: Stage, state: Values) -> Values:
            return merged.merge(stage, tuple(first_column(code, panels[0], x) for x in state))

        combine, terms = partial(across, self.frame, product), ZERO + len(panels)
        self.plan.along["n"].emit(
            row, sweep, combine, lanes=panels[0].lanes, terms=terms, merge=merge
        )
        return merged, points

    def _second(
        self,
        second: Second,
        points: Sequence[Point],
        merged: RowStates,
        sums: Values,
        handed: SharedTile | None,
    ) -> Values:
        """Adds the tile's terms, times its slab of the right operand, to a matmul's sums."""
        code, product, leading = self.code, second.product, self.tiling.leading
        if (factor := merged.rescaling(second.stage)) is not None:
            factors = [spread(code, panel, factor) for panel in product.panels]
            sums = tuple(code.apply("mul", *pair) for pair in zip(sums, factors, strict=True))
        terms = []
        for node in second.terms:
            values = []
            for point in points:
                value = code.cast(point.value(node), product.operand)
                if (valid := point.valid("n")) is not None:
                    value = code.apply("select", valid, value, code.constant(0, product.operand))
                values.append(code.splat(value, point.lanes))
            terms.append(tuple(values))
        if handed is None:
            assert isinstance(product, TensorProduct)
            return product.multiply_panels(
                self.frame, leading, terms, self.staged[second.right], sums
            )
        leading.store(self.frame, handed, terms[0])
        code.do("barrier")
        return product.multiply(self.frame, handed, self.staged[second.right], sums)

    # After the last tile

    def _finish(self, states: States, sums: Sequence[Values]) -> None:
        tiling, frame = self.tiling, self.frame
        row = rows_of(frame, tiling.leading, self.corner)
        with self.code.when([-(frame.thread % tiling.grid[1])]):
            for stage, state in states.items():
                for tile, value in zip(self.states[stage], state, strict=True):
                    tile.write(row, value)

        def finish(point: Point, totals: Sequence[SSAValue]) -> None:
            if not self.nest.is_split:
                self.nest.finish_row(point, self.part, self._states_at(point))
            self.nest.finish_vector(point, self.part, totals)

        if tiling.second:
            pairs = zip(tiling.second, sums, strict=True)
            held = [(each.product, self._scaled(each.stage, own)) for each, own in pairs]
            memory, corner = SharedMemory(self.code, self.lasting), {**self.corner, "p": ZERO}
            tiling.epilogues["p"].emit(frame, memory, corner, held, finish)
        else:
            self.code.do("barrier")
        self._finish_rows()

    def _states_at(self, point: Point) -> States:
        return {s: tuple(tile.read(point) for tile in tiles) for s, tiles in self.states.items()}

    def _finish_rows(self) -> None:
        """Stores what a row has one of. A block has a thread for each of its rows."""
        stores = self.plan.stores(None)
        if not (stores or self.nest.is_split):
            return
        with self.code.when([self.tiling.rows - 1 - self.frame.thread]):
            row = self._row(self.frame.thread)
            self.nest.finish_row(row, self.part, self._states_at(row))
            if not self.nest.is_split:
                row.store_all(stores, only=[-self.part])
