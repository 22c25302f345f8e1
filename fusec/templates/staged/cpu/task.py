"""The loops of one task: its rows, through every stage, a tile and a strip at a time."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from xdsl.ir import SSAValue

from fusec.analysis.expr import ZERO, Expr, as_expr
from fusec.analysis.positions import delinearize
from fusec.dialects.types import buffer_type
from fusec.dtypes import DType
from fusec.templates.access import fitting
from fusec.templates.code import Values, vector
from fusec.templates.formula import Node, Stage
from fusec.templates.indices import named
from fusec.templates.lanes import lane
from fusec.templates.matmul.operands import InPlace
from fusec.templates.matmul.panels import Block, Place, Span, share
from fusec.templates.point import Frame, Point, Tile
from fusec.templates.reduction.accumulate import across_lanes
from fusec.templates.reduction.passes import Passes
from fusec.templates.reduction.rules import rule_of
from fusec.templates.staged.base import RowStates
from fusec.templates.sweep import Blocks, Body

if TYPE_CHECKING:
    from fusec.templates.staged.cpu.nest import CpuStaged


def padded_bytes(dtype: DType, count: int) -> int:
    return -(-count * dtype.size // 64) * 64


@dataclass(frozen=True)
class _Strip:
    """A few rows of one tile."""

    number: Expr
    top: Expr
    tile: Expr
    steps: tuple[Expr, Expr]
    """From where and to where the columns count, in vectors of the passes."""


class Task:
    def __init__(self, nest: "CpuStaged", frame: Frame) -> None:
        self.nest, self.plan, self.frame, self.code = nest, nest.plan, frame, frame.code
        self.extents, self.across = nest.group.extents, partial(across_lanes, frame.code)
        shape = self.extents["b"], nest.blocks, as_expr(nest.column_parts)
        batch, self.down, self.part = delinearize(frame.block, shape)
        if nest.check and nest.check.band.trailing:
            # The last rows have the most to do, and should not be left to the end.
            self.down = nest.blocks - 1 - self.down
        self.outer, self.first = Point(frame, {"b": batch}), nest.strips.start(self.down)
        self.top = self.first * nest.height
        self.areas: dict[tuple[str, Hashable], SSAValue] = {}
        offset = 0
        for key, (dtype, count) in nest.areas.items():
            pointer = self.code.pure("local", buffer_type(None, dtype), frame.workspace, offset)
            self.areas[key], offset = (
                named(pointer, key[0] if count else None),
                offset + padded_bytes(dtype, count),
            )

    def emit(self) -> None:
        nest, code = self.nest, self.code
        if nest.is_one_pass:
            self._pack(ZERO)
            with nest.strips.loop(code, "strip", self.down) as strip:
                self.top = strip.index * nest.height
                with self._started(self.top + nest.height):
                    self._strip(strip.index, ZERO)
            return
        with self._started(nest.strips.stop(code, self.down) * nest.height):
            start, stop = self._live_steps(self.top, nest.rows, nest.columns)
            if nest.column_parts > 1:
                each = nest.tiles.ceildiv(nest.column_parts)
                start, stop = self.part * each, code.minimum(self.part * each + each, nest.tiles)
            with code.loop("tile", stop, start=start, extent=nest.tiles) as tile:
                self._pack(tile.index)
                with nest.strips.loop(code, "strip", self.down) as strip:
                    self._strip(strip.index, tile.index)

    @contextmanager
    def _started(self, bottom: Expr) -> Iterator[None]:
        """Starts the rows from `top` to there, and afterwards finishes them."""
        code, count = self.code, self.extents["m"]
        bottom = code.minimum(bottom, count)
        with code.loop("m", bottom, start=self.top, extent=count) as row:
            self._start(row.index)
        yield
        with code.loop("m", bottom, start=self.top, extent=count) as row:
            self._finish(row.index)

    def _live_steps(self, top: Expr, rows: int, step: int) -> tuple[Expr, Expr]:
        """From where and to where the columns count for so many rows, in steps of that size."""
        if self.nest.check is None:
            return ZERO, self.extents[self.nest.widest].ceildiv(step)
        last = self.code.minimum(top + rows - 1, self.extents["m"] - 1)
        start, stop = self.nest.live_columns(self.outer, top, last)
        return start // step, stop.ceildiv(step)

    def _slot(self, kind: str, key: Hashable, m: Expr) -> Tile:
        return Tile(self.areas[kind, key], lambda _: m - self.top, ())

    def _state(self, stage: Stage, m: Expr) -> list[Tile]:
        count = len(rule_of(stage, self.nest.group).dtypes)
        return [self._slot("state", (stage, number), m) for number in range(count)]

    def _row(self, m: Expr) -> tuple[Point, dict[Stage, Values]]:
        """A row, with its earlier results at hand, and its running states."""
        row = self.outer.moved({"m": m}, 1)
        for stage in self.plan.earlier:
            self.frame.results[stage] = self._slot("result", stage, m).read(row)
        states = {s: tuple(t.read(row) for t in self._state(s, m)) for s in self.plan.running}
        return row, states

    def _keep_states(self, row: Point, m: Expr, states: dict[Stage, Values]) -> None:
        for stage, state in states.items():
            for slot, value in zip(self._state(stage, m), state, strict=True):
                slot.write(row, value)

    def _whole(self, axis: str) -> Blocks:
        extent, run = self.extents[axis], self.nest.estimator.run(axis)
        width = fitting(self.nest.device.vector_bytes // 2, run)
        return Blocks(axis, extent, run, width, tail=not run.is_multiple_of(width))

    def _sums_at(self, stage: Stage, m: Expr) -> Expr:
        panels = self.nest.panels[stage]
        return (m - self.top) * panels.count * panels.width

    def _start(self, m: Expr) -> None:
        """Runs the reductions along `k`, packs the row, and empties its states."""
        nest, plan, code = self.nest, self.plan, self.code
        row, blocks = self.outer.moved({"m": m}, 1), self._whole("k")
        terms = self.extents["k"].ceildiv(blocks.width)
        plan.before.emit(row, blocks.sweep, self.across, lanes=blocks.width, terms=terms)
        for stage in plan.earlier:
            self._slot("result", stage, m).write(row, row.value(stage.result))
        for node, panels in nest.left.items():
            start = (m - self.top) * panels.pitch
            self._whole(panels.k).sweep(row, partial(self._pack_vector, node, start), ())
        if plan.stores("k"):
            with code.when([-self.part]):
                blocks.sweep(row, self._store_along_k, ())
        empty = {stage: rule_of(stage, nest.group).empty(code) for stage in plan.running}
        self._keep_states(row, m, empty)
        for stage in plan.second:
            panels = nest.panels[stage]
            with code.loop("panel", panels.count) as panel:
                at = self._sums_at(stage, m) + panel.index * panels.width
                zero = code.constant(0, panels.dtype, panels.width)
                code.do("store", self.areas["sums", stage], at, zero)

    def _store_along_k(self, point: Point, carried: Values) -> Values:
        point.store_all(self.plan.stores("k"))
        return carried

    def _pack_vector(self, node: Node, start: Expr, point: Point, carried: Values) -> Values:
        k = self.nest.left[node].k
        offset = start + point.index(self.nest.group.at(k))
        Tile(self.areas["rows", node], lambda _: offset, (k,)).write(point, point.value(node))
        return carried

    def _block(self, stage: Stage, tile: Expr) -> Block:
        """The part of a matmul's other operand that a tile needs."""
        down, across = (ZERO, tile) if stage in self.plan.first else (tile, ZERO)
        return Block(down, across, self.areas["panels", stage], self.areas["lines", stage])

    def _pack(self, tile: Expr) -> None:
        for stage, panels in self.nest.panels.items():
            panels.pack(self.outer, self._block(stage, tile))

    def _strip(self, number: Expr, tile: Expr) -> None:
        nest, code, each = self.nest, self.code, self.nest.columns // self.nest.step
        top = number * nest.height
        start, stop = self._live_steps(top, nest.height, nest.step)
        steps = code.maximum(start, tile * each), code.minimum(tile * each + each, stop)
        strip = _Strip(number, top, tile, steps)
        with code.when([steps[1] - steps[0] - 1] if nest.check else []):
            for stage in self.plan.first:
                self._first(stage, strip)
            with share(code, "m", number, nest.height, self.extents["m"]) as row:
                self._passes(row.index, strip)
            for stage in self.plan.second:
                self._second(stage, strip)

    def _rows_of(self, stage: Stage, top: Expr) -> list[Place]:
        nest, node = self.nest, self.plan.left[stage]
        if node not in nest.left:
            return nest.panels[stage].rows_in_place(self.outer, top, nest.height)
        buffer, pitch = self.areas["rows", node], nest.left[node].pitch
        start = (top - self.top) * pitch + nest.group.at(stage.walks)
        return [(buffer, start + row * pitch) for row in range(nest.height)]

    def _first(self, stage: Stage, strip: _Strip) -> None:
        """Leaves a strip of a first matmul's result."""
        nest, code, panels = self.nest, self.code, self.nest.panels[stage]
        rows, count = self._rows_of(stage, strip.top), self.extents[panels.n].ceildiv(panels.width)
        start, stop = (step * (nest.step // panels.width) for step in strip.steps)
        with code.loop("panel", code.minimum(stop, count), start=start, extent=count) as loop:
            panel = loop.index - strip.tile * panels.count
            for row, total in enumerate(self._multiply(stage, strip, rows, loop.index)):
                at = panel * panels.width + row * nest.pitch
                code.do("store", self.areas["strip", stage], at, total)

    def _multiply(
        self, stage: Stage, strip: _Strip, rows: list[Place], panel: Expr, span: Span | None = None
    ) -> Values:
        """A strip times a panel, while the weights of the next tile are fetched."""
        nest, panels = self.nest, self.nest.panels[stage]
        block, turns = (
            self._block(stage, strip.tile),
            (strip.number - self.first, nest.strips.fewest),
        )
        is_first = stage in self.plan.first
        distance = panels.count * self.extents[panels.k] if is_first else as_expr(panels.depth)
        hook = partial(panels.prefetch_block, block, panel, *turns, distance)
        is_packed = isinstance(panels, InPlace) and panels.is_packed
        # Of the matmuls that end at the same stores, one asks for them.
        is_last = stage is [s for s in nest.panels if s.columns == panels.n][-1]
        stores = self.plan.stores(panels.n) if is_last and (is_first or nest.is_one_pass) else ()
        ahead = panels.epilogue_prefetcher(stores, self.outer, strip.top, panel)
        return panels.multiply(
            self.outer, rows, block, panel, span, hook if is_packed else None, ahead
        )

    def _in_strip(self, buffer: SSAValue, axis: str, start: Expr) -> Tile:
        """The padding of a strip is there to be touched, so no access is masked."""
        return Tile(buffer, lambda point: start + point.position(axis), ())

    def _passes(self, m: Expr, strip: _Strip) -> None:
        nest, plan = self.nest, self.plan
        row, before = self._row(m)
        states, corner = RowStates(plan, row, before), -strip.tile * nest.columns
        start = corner + (m - strip.top) * nest.pitch
        for stage in plan.first:
            self.frame.results[stage] = self._in_strip(
                self.areas["strip", stage], stage.columns, start
            )

        def feed(passes: Passes, point: Point, number: int) -> None:
            for stage in plan.second if number == len(passes) - 1 else ():
                target = self._in_strip(self.areas["strip", stage], "n", start)
                target.write(point, point.value(stage.operands[0]))

        for axis, passes in plan.along.items():
            passes.emit(
                row,
                partial(self._sweep, axis, strip),
                self.across,
                lanes=nest.step,
                terms=as_expr(nest.columns // nest.step),
                kept={
                    x: self._in_strip(self.areas["kept", x], axis, corner) for x in passes.costly
                },
                hook=feed,
                merge=states.merge,
            )
        self._keep_states(row, m, states.after)
        for stage in plan.second:
            if (factor := states.rescaling(stage)) is not None:
                self.code.do("store", self.areas["scale", stage], m - strip.top, factor)

    def _sweep(self, axis: str, strip: _Strip, row: Point, body: Body, carried: Values) -> Values:
        code, width, count = self.code, self.nest.step, self.extents[axis]
        (start, stop), full = strip.steps, count // width
        if full != 0:
            with code.loop(
                "j", code.minimum(stop, full), carried, start=start, extent=full
            ) as loop:
                point = row.moved({axis: loop.index * width + lane(width)}, width)
                loop.carried = body(point, loop.carried)
            carried = loop.carried
        if not count.is_multiple_of(width):
            ends = code.maximum(start, full), code.minimum(stop, count.ceildiv(width))
            with code.loop("j", ends[1], carried, start=ends[0], extent=full + 1) as loop:
                column = loop.index * width + lane(width)
                point = row.moved({axis: column}, width, {axis: (count - 1 - column,)})
                loop.carried = body(point, loop.carried)
            carried = loop.carried
        return carried

    def _second(self, stage: Stage, strip: _Strip) -> None:
        """Adds a strip times the tile's panels to a second matmul's sums."""
        nest, code, panels = self.nest, self.code, self.nest.panels[stage]
        start = nest.group.at("n") - strip.tile * nest.columns
        rows = [(self.areas["strip", stage], start + i * nest.pitch) for i in range(nest.height)]
        sums = self.areas["sums", stage]
        first, last = (step * nest.step for step in strip.steps)
        span = first, code.minimum(last, self.extents["n"])
        with code.loop("panel", panels.count) as panel:
            totals = self._multiply(stage, strip, rows, panel.index, span)
            for row, total in enumerate(totals):
                at = self._sums_at(stage, strip.top + row) + panel.index * panels.width
                so_far = code.get("load", total.type, sums, at)
                if stage in self.plan.stream.pivots:
                    scale = code.get("load", vector(panels.dtype), self.areas["scale", stage], row)
                    code.do("store", sums, at, code.multiply_add(so_far, scale, total))
                else:
                    code.do("store", sums, at, code.apply("add", so_far, total))

    def _finish(self, m: Expr) -> None:
        nest, plan = self.nest, self.plan
        row, states = self._row(m)
        nest.finish_row(row, self.part, states)
        if not nest.is_split:
            row.store_all(plan.stores(None), only=[-self.part])

        def store(point: Point, carried: Values) -> Values:
            column = point.index(nest.group.at("p"))
            sums = [(self.areas["sums", s], self._sums_at(s, m) + column) for s in plan.second]
            totals = [point.read(*place, point.bounds("p")) for place in sums]
            nest.finish_vector(point, self.part, totals)
            return carried

        if plan.second:
            self._whole("p").sweep(row, store, ())
