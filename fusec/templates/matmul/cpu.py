"""Matmul on a CPU: blocked for the caches and the registers.

A task takes one tile of the result. For each block of `k` it prepares the panels of the right
operand. Then it runs a few rows of the left operand along each panel, with their sums in registers.
Those rows are packed, unless they are as quick to read where they lie. A convolution is such a
matmul, whose rows are windows: its depth is walked with a loop for each digit.
"""

import math
from collections.abc import Iterator
from functools import partial

from xdsl.ir import Operation, SSAValue

from fusec.analysis.expr import ONE, ZERO, Expr, as_expr, product
from fusec.analysis.positions import delinearize
from fusec.analysis.sizes import Sizes
from fusec.dialects.tile import Candidate
from fusec.dialects.types import buffer_type
from fusec.templates.access import digits_of, indices_of, slope
from fusec.templates.code import vector
from fusec.templates.cost import typical
from fusec.templates.devices import DeviceSpec
from fusec.templates.formula import Load, reachable
from fusec.templates.indices import named
from fusec.templates.lanes import lane
from fusec.templates.matmul.base import Matmul
from fusec.templates.matmul.operands import Dots, InPlace, panels_for
from fusec.templates.matmul.panels import (
    PANELS_BYTES,
    THIN,
    Block,
    even_share,
    panel_vectors,
    share,
    strip_height,
)
from fusec.templates.matmul.shares import Shares, busy_threads, ways_to_share
from fusec.templates.nest import Launch
from fusec.templates.point import Digits, Frame, Point

_DEEPEST = 1024
"""The longest block of `k`: six rows of it fit in the first-level cache."""
_STREAMS = 16
"""Long rows of an operand that the hardware's prefetcher can follow at once."""
_WAYS, _WAY_BYTES = 8, 4096
"""Of the first-level cache."""
_TURNING = 8
"""Instructions to transpose an element."""
_FEW_ROWS = 96
"""Twice the rows that take as long to multiply as their weights take to come from memory."""
_LEAST_ROWS = 16
"""With fewer, a further task only adds to the wait for large weights."""
_TILES = ((1024, 64), (256, 128), (96, 256), (64, 64))
_THIN_TILES = ((8, 1024), (8, 256), (8, 64))


class CpuMatmul(Matmul):
    device_kinds = ("cpu",)

    @classmethod
    def candidates(cls, op: Operation, sizes: Sizes, device: DeviceSpec) -> Iterator[Candidate]:
        *_, m, n = sizes.shape(op.results[0])
        tail = not n.is_multiple_of(device.vector_bytes // 2)
        tiles = [
            (min(rows, m.value or rows), min(columns, n.value or columns))
            for rows, columns in (_THIN_TILES if typical(m) <= _THIN_TILES[0][0] else _TILES)
        ]
        for rows, columns in dict.fromkeys(tiles):
            yield Candidate(0, "matmul", 3, tail=tail, tile_m=rows, tile_n=columns)

    def fit(self) -> None:
        b, m, n = (self.group.extents[name] for name in "bmn")
        vectors = 2 if typical(m) <= THIN else panel_vectors(self.device, self.dtype, m, n)
        self.panels = panels = panels_for(self.estimator, self.group.stages[0], vectors)
        self.check_edges(min(panels.width, 2 * panels.lanes))
        tile_m, tile_n = self.version.tile_m or _TILES[1][0], self.version.tile_n or _TILES[1][1]
        self.version = self.version.having(tile_m=tile_m, tile_n=tile_n)
        self.turns = self._should_turn()
        self.run = self.stored_run("m") if self.turns else m
        """Tiles are cut from runs of so many rows."""
        self.height = strip_height(self.run, panels.tallest)
        panels.count = even_share(n.ceildiv(panels.width), -(-tile_n // panels.width))
        if THIN < typical(b * m) <= _FEW_ROWS:
            # Tasks that shared so few rows would each wait for the same weights.
            most = typical(n.ceildiv(panels.width)) // self.device.parallelism
            panels.count = min(panels.count, max(most, 1))
        self.columns = panels.count * panels.width
        self.packs_bands = self._should_pack_bands()
        self._fit_depth(max(self.columns, tile_m * self.packs_bands))
        self.packs_rows = not self.packs_bands and self._should_pack_rows()
        self.cost, self.strips = self._share_strips(-(-tile_m // self.height))
        self.rows = self.strips.most * self.height
        self.tiles = (b, m // self.run, self.strips.parts, n.ceildiv(self.columns))

        self.holds_tile = self.turns or self.blocks != 1
        """Whether the sums of all the task's rows are kept, and not only those of a strip."""
        summed = self.rows + panels.lanes * self.turns if self.holds_tile else self.height
        counts = [
            panels.packed_elements,
            max(panels.spare_elements, self.height * panels.pitch * self.packs_rows),
            (self.rows + 2 * panels.lanes) * panels.pitch * self.packs_bands,
            summed * self.columns,
            (self.rows + panels.lanes) * panels.lanes * self.turns,
        ]
        self.areas = [-(-count * self.dtype.size // 64) * 64 for count in counts]
        self.launch = Launch(product(self.tiles), workspace=as_expr(sum(self.areas)))

    def _should_turn(self) -> bool:
        """Whether the epilogue runs along the rows, as when a convolution stores channels first."""
        is_long = typical(self.stored_run("m")) >= self.panels.lanes
        return is_long and self.epilogue_work("m") + _TURNING < self.epilogue_work()

    def _fit_depth(self, breadth: int) -> None:
        """A block of either operand is up to so many elements across."""
        panels, k = self.panels, self.group.extents["k"]
        deepest = min(_DEEPEST, max(PANELS_BYTES // (breadth * self.dtype.size), 64))
        if isinstance(panels, Dots):
            deepest = 4 * _DEEPEST
        elif isinstance(panels, InPlace) and panels.is_even() and not panels.is_packed:
            deepest = _STREAMS if panels.count > 2 else _DEEPEST
        panels.digits, unit = (), panels.lanes
        digits = digits_of(indices_of(self.operands), self.group.variable("k"))
        for first in reversed(range(1, len(digits))):
            size = product(digits[first:]).value
            # A whole run matters more than small panels do, so it may be as long as any block.
            most = deepest if panels.digits else _DEEPEST
            if size and (typical(k) <= deepest or math.lcm(size, panels.granule) <= most):
                panels.digits, unit = digits[first:], math.lcm(size, panels.granule)
        if panels.digits and (deepest - k).is_nonnegative:
            unit = panels.lanes
        panels.depth = even_share(k.ceildiv(unit), max(deepest // unit, 1)) * unit
        self.blocks = (
            ONE if k == 0 else k.ceildiv(panels.depth) if k.value else k // panels.depth + 1
        )

    def _should_pack_bands(self) -> bool:
        """Whether the left operand is transposed, as in the gradient of a linear layer's weights.

        Read in place, a strip would use a few bytes of each of many lines that lie far apart.
        """
        estimator, lhs = self.estimator, self.operands[0]
        if estimator.extents["m"] <= 4 * self.panels.lanes or self.panels.is_ready(lhs):
            return False
        run = estimator.run("m")
        is_even = run == self.run or run.is_multiple_of(self.panels.lanes)
        is_across = estimator.strided(lhs, "k") > estimator.strided(lhs, "m") == 0
        return (
            is_across and is_even and not self.turns and estimator.extents["n"] > self.panels.width
        )

    def _should_pack_rows(self) -> bool:
        lhs, panels, m = self.operands[0], self.panels, self.group.variable("m")
        if not (isinstance(lhs, Load) and panels.is_plain(lhs)):
            return True
        if panels.is_ready(lhs):
            pitch = slope(lhs.offset, m)
            collide = pitch is not None and (pitch * self.dtype.size).is_multiple_of(_WAY_BYTES)
            return collide and self.height > _WAYS and not isinstance(panels, Dots)
        # Rows that would be packed by gathers are worth that only for many panels.
        return isinstance(panels, Dots) or not (panels.digits or panels.count <= 2)

    def _share_strips(self, most: int) -> tuple[int, Shares]:
        """The cheapest way to give each task at most so many strips, after its cost."""
        estimator, panels, extents = self.estimator, self.panels, self.group.extents
        batches, rows, depth = (estimator.extents[name] for name in "bmk")
        runs, across = (
            typical(extents["m"] // self.run),
            typical(extents["n"].ceildiv(self.columns)),
        )
        columns = typical(extents["n"].ceildiv(panels.width)) * panels.width
        epilogue = self.epilogue_work("m") + _TURNING if self.turns else self.epilogue_work()
        epilogue += 4 * (typical(self.blocks) - 1)
        work = rows * columns * (depth * panels.multiply_work(self.height) + epilogue)
        if self.packs_rows:
            work += rows * depth * across * panels.row_packing_work(self.operands[0])
        if self.packs_bands:
            work += rows * depth * across * (estimator.staging_work(self.operands[0], "m") + 6)
        work += rows * depth * (across - 1)
        packing = columns * depth * panels.packing_work

        def price(strips: Shares) -> int:
            down = runs * typical(strips.parts)
            threads = busy_threads(batches * down * across, self.device)
            return estimator.time(estimator.traffic, batches * (work + down * packing), threads)

        fewest, *more = ways_to_share(self.run.ceildiv(self.height), most)
        more = [x for x in more if x.fewest * self.height >= _LEAST_ROWS or not panels.is_large]
        best = min([fewest, *more], key=price)
        return price(best), best

    def emit(self, frame: Frame) -> None:
        code, panels, height = frame.code, self.panels, self.height
        batch, run, down, across = delinearize(frame.block, self.tiles)
        type_ = buffer_type(None, self.dtype)
        packed, spare, bands, sums, turned = (
            named(
                code.pure("local", type_, frame.workspace, sum(self.areas[:number])),
                name if self.areas[number] else None,
            )
            for number, name in enumerate(("panels", "rows", "bands", "sums", "turned"))
        )
        outer, first = Point(frame, {"b": batch}), self.strips.start(down)

        def sum_at(row: Expr, panel: Expr) -> Expr:
            held = row - (first if self.holds_tile else strip.index) * height
            return held * self.columns + (panel - across * panels.count) * panels.width

        with code.loop("block", self.blocks) as loop:
            panels.pack(outer, block := Block(loop.index, across, packed, spare))
            if self.packs_bands:
                self._pack_bands(outer, block, down, bands)
            with self.strips.loop(code, "strip", down) as strip:
                top = run * self.run + strip.index * height
                if self.packs_rows:
                    left = panels.copy_lines(outer, self.operands[0], "m", top, height, block)
                elif self.packs_bands:
                    places = (self._in_bands(top + row, down, block) for row in range(height))
                    left = [(bands, place) for place in places]
                else:
                    left = panels.rows_in_place(outer, top, height)
                with panels.each_panel(code, across) as panel:
                    turns = strip.index - first, self.strips.fewest
                    distance = self._to_next_block(block)
                    hook = partial(panels.prefetch_block, block, panel.index, *turns, distance)
                    stores = self.group.stores if not self.holds_tile else ()
                    ahead = panels.epilogue_prefetcher(stores, outer, top, panel.index)
                    totals = panels.multiply(outer, left, block, panel.index, None, hook, ahead)
                    for row, total in enumerate(totals):
                        at = sum_at(strip.index * height + row, panel.index)
                        if self.blocks != 1:
                            later = code.holds([block.down - 1])
                            so_far = code.get("load", total.type, sums, at, later)
                            total = code.apply("add", so_far, total)
                        code.do("store", sums, at, total)
                if not self.turns:
                    with (
                        code.when([block.down + 1 - self.blocks]),
                        share(code, "m", strip.index, height, self.run) as line,
                        panels.each_panel(code, across) as panel,
                    ):
                        at = sum_at(line.index, panel.index)
                        total = code.get("load", vector(self.dtype, panels.width), sums, at)
                        self.finish(
                            panels.along_panel(outer, {"m": line.index}, panel.index), total
                        )
        if self.turns:
            self._finish_turned(outer, (run, down, across), sums, turned)

    def _in_bands(self, m: Expr, down: Expr, block: Block) -> Expr:
        """Where a row is packed, in terms of the group's variable for the depth."""
        panels, lanes = self.panels, self.panels.lanes
        band = m // lanes - self.strips.start(down) * self.height // lanes
        k = self.group.at("k") - block.down * panels.depth
        return (band * (panels.depth + 1) + k) * lanes + m % lanes

    def _pack_bands(self, outer: Point, block: Block, down: Expr, bands: SSAValue) -> None:
        """Copies a block of the left operand, in bands of a vector's rows that cover the task's."""
        code, lhs, lanes, height = outer.code, self.operands[0], self.panels.lanes, self.height
        first = self.strips.start(down) * height // lanes
        last = (self.strips.stop(code, down) * height).ceildiv(lanes)
        extent = (self.strips.count * height).ceildiv(lanes)
        with (
            self.panels.steps(code, block.down, ONE) as step,
            code.loop("band", last, start=first, extent=extent) as band,
        ):
            m = band.index * lanes + lane(lanes)
            point = outer.moved({"m": m, "k": step.index}, lanes, {"m": (self.run - 1 - m,)})
            point.moved({"k": step.index + 2}, lanes).prefetch(reachable([lhs]))
            at = point.index(self._in_bands(band.index * lanes, down, block)) + lane(lanes)
            point.write(bands, at, code.cast(point.value(lhs), self.dtype))

    def _to_next_block(self, block: Block) -> Expr:
        """Lines of packed weights. After the last block comes the next task's first."""
        panels, is_last = self.panels, (block.down + 1) // self.blocks
        skipped = self.group.extents["k"] * panels.count - self.blocks * panels.depth
        return panels.depth + is_last * skipped

    def _finish_turned(
        self, outer: Point, tile: tuple[Expr, Expr, Expr], sums: SSAValue, turned: SSAValue
    ) -> None:
        """Transposes the sums, a vector of columns at a time, and finishes along the rows."""
        code, lanes, (run, down, across) = outer.code, self.panels.lanes, tile
        m, n = self.group.extents["m"], self.group.extents["n"]
        top, pitch = self.strips.start(down) * self.height, -(-self.rows // lanes) * lanes
        rows = code.minimum(self.strips.stop(code, down) * self.height, self.run) - top
        with share(code, "band", across, self.columns // lanes, n.ceildiv(lanes)) as band:
            with code.loop("square", rows.ceildiv(lanes)) as square:
                corner = (square.index * lanes - across) * self.columns + band.index * lanes
                target = turned, square.index * lanes, pitch
                code.do("transpose", sums, corner, self.columns, *target, literal=lanes)
            with share(code, "n", band.index, lanes, n) as column:
                line = (column.index - band.index * lanes) * pitch
                for masked in (False, True):
                    steps = (
                        (rows // lanes, rows.ceildiv(lanes)) if masked else (ZERO, rows // lanes)
                    )
                    with code.loop("j", steps[1], start=steps[0]) as step:
                        row = step.index * lanes + lane(lanes)
                        at = Digits((run, top + row), (m // self.run, self.run))
                        limits = {"m": (rows - 1 - row,) * masked}
                        point = outer.moved({"m": at, "n": column.index}, lanes, limits)
                        self.finish(point, point.read(turned, line + row))
