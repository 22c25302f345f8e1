"""The tiles of several stages on a CPU, their place in the workspace, and their cost."""

from collections.abc import Hashable
from typing import NamedTuple

from fusec.analysis.expr import as_expr
from fusec.dialects.types import dtype_of
from fusec.dtypes import DType
from fusec.templates.access import dividing, fitting
from fusec.templates.cost import typical
from fusec.templates.formula import Load, reachable
from fusec.templates.matmul.operands import panels_for
from fusec.templates.matmul.panels import (
    PANELS_BYTES,
    THIN,
    even_share,
    panel_vectors,
    strip_height,
)
from fusec.templates.matmul.shares import Shares, busy_threads, ways_to_share
from fusec.templates.nest import Launch, Refusal
from fusec.templates.point import Frame
from fusec.templates.reduction.rules import rule_of
from fusec.templates.staged.base import Staged
from fusec.templates.staged.cpu.task import Task, padded_bytes
from fusec.templates.template import CPU_VECTORS

_ROWS_BYTES = 1 << 20
"""What a task keeps of its rows. They pass by once a tile, so the last-level cache will do."""
_MOST_BYTES = 4 << 20
"""Of panels for a whole row, which then come from the last-level cache."""
_IN_CACHE = 0.5
"""Passes over a strip issue two instructions at a time, as a matmul does."""
_CACHE_BYTES = 3 << 18
"""What stays in a second-level cache of 1 MiB."""
_REFETCHING = 1.5
"""Instructions for each byte of a task's rows in each tile, if they do not stay there."""
_WIDEST_TILE = 512
_HEIGHTS = (768, 384, 192, 96, 48, 24)


class _Work(NamedTuple):
    """Instructions, whatever the rows of a task."""

    row: float
    """For one row to pass through all the tiles."""
    row_ends: float
    """For one row, before its first tile and after its last."""
    packing: float
    """For a task to pack all the tiles."""
    row_bytes: int
    """What a task reads of each row in every tile."""


class CpuStaged(Staged):
    device_kinds = ("cpu",)

    def fit_tiles(self) -> tuple[Launch, int, int]:
        plan, extents = self.plan, self.group.extents
        stages, vectors = (*plan.first, *plan.second), self._vectors()
        self.panels = {stage: panels_for(self.estimator, stage, vectors) for stage in stages}
        self.height = strip_height(extents["m"], min(each.tallest for each in self.panels.values()))
        self.left = {
            node: self.panels[stage]
            for stage, node in plan.left.items()
            if not self.panels[stage].is_ready(node)
        }
        """The operands with the rows that are packed, once for all tiles."""
        self._fit_columns()
        heights = [self.version.tile_m] if self.version.tile_m else _HEIGHTS
        depth = sum(each.depth * each.dtype.size for each in self.left.values())
        depth += sum(typical(extents["p"]) * stage.dtype.arithmetic.size for stage in plan.second)
        roomy = [rows for rows in heights if rows * depth <= _ROWS_BYTES] or heights[-1:]
        strips, work = extents["m"].ceildiv(self.height), self._work()
        # Heights that come to the same tasks are priced once, and the least stands for them.
        ways = {x: rows for rows in roomy for x in ways_to_share(strips, -(-rows // self.height))}
        costs = {way: self._price(way, work) for way in ways}
        self.strips = min(costs, key=costs.__getitem__)
        self.rows, self.blocks = self.strips.most * self.height, self.strips.parts
        self.column_parts = self._column_parts(typical(self.blocks))
        self.grid = extents["b"] * self.blocks * self.column_parts
        cost, rows = costs[self.strips], ways[self.strips]
        self.version = self.version.having(tile_m=rows, tile_n=self.version.tile_n or self.columns)
        self.areas = self._areas()
        size = sum(padded_bytes(dtype, count) for dtype, count in self.areas.values())
        return Launch(self.grid, workspace=as_expr(size)), self.column_parts, cost

    def _vectors(self) -> int:
        """The stages share their strips, so their panels are wide only if all can be."""
        extents, plan = self.group.extents, self.plan
        if typical(extents["m"]) <= THIN:
            # A strip of few rows needs more vectors to hide the latency of its sums.
            return CPU_VECTORS if typical(extents["m"]) <= 2 else 2
        return min(
            panel_vectors(self.device, stage.dtype, extents["m"], extents[stage.columns])
            for stage in (*plan.first, *plan.second)
        )

    def _fit_columns(self) -> None:
        """Settles the columns of a tile, and the lanes of the passes over it."""
        plan, extents, first = self.plan, self.group.extents, self.plan.first
        self.widest = max(plan.along, key=lambda axis: typical(extents[axis]))
        count, run = extents[self.widest], self.estimator.run("n")
        if not all((count - extents[axis]).is_nonnegative for axis in plan.along):
            raise Refusal("it is not known which of the matmuls is the widest")
        least = max(
            *(self.panels[s].width for s in first), *(p.lanes for p in self.panels.values())
        )
        most = fitting(CPU_VECTORS * self.device.vector_bytes // 4, count)
        self.step = max(least, most if run == extents["n"] else dividing(most, run))
        lines = [(stage, stage.walks if stage in first else "p") for stage in self.panels]
        self.column_bytes = sum(typical(extents[a]) * s.dtype.arithmetic.size for s, a in lines)
        wanted = self.version.tile_n or min(PANELS_BYTES // self.column_bytes, _WIDEST_TILE)
        if plan.whole_row:
            if typical(count) * self.column_bytes > _MOST_BYTES:
                raise Refusal(f"{plan.whole_row}, and the row is too long to hold")
            if (self.version.tile_n or typical(count)) < typical(count):
                raise Refusal(f"{plan.whole_row}, so a tile must hold it")
            wanted = typical(count) + self.step - 1
        self.columns = even_share(count.ceildiv(self.step), max(wanted // self.step, 1)) * self.step
        self.tiles = count.ceildiv(self.columns)
        for stage, panels in self.panels.items():
            if stage in first:
                panels.count = self.columns // panels.width
                panels.depth = typical(extents[stage.walks].ceildiv(panels.lanes)) * panels.lanes
            else:
                panels.count, panels.depth = (
                    typical(extents["p"].ceildiv(panels.width)),
                    self.columns,
                )

    def _column_parts(self, blocks: int) -> int:
        if self.plan.stream.stages and not self.is_split:
            return 1
        tasks, wanted = max(self.estimator.extents["b"] * blocks, 1), 2 * self.device.parallelism
        most = self.tiles.value or wanted
        parts = min(-(-wanted // tasks), most)
        return -(-most // even_share(as_expr(most), -(-most // parts)))

    def _price(self, strips: Shares, work: _Work) -> int:
        estimator, blocks, tiles = self.estimator, typical(strips.parts), typical(self.tiles)
        batches, rows = estimator.extents["b"], strips.most * self.height
        parts = self._column_parts(blocks)
        each_row = work.row + work.row_ends * parts
        # The next tile's panels arrive while these are in use.
        if rows * work.row_bytes + 2 * self.columns * self.column_bytes > _CACHE_BYTES:
            each_row += work.row_bytes * (tiles - 1) * _REFETCHING
        packing = blocks * work.packing * self.live_share(rows, self.columns)
        total = estimator.extents["m"] * each_row + packing
        threads = busy_threads(batches * blocks * min(parts, tiles), self.device)
        return estimator.time(estimator.traffic, batches * total, threads)

    def _work(self) -> _Work:
        plan, extents = self.plan, self.group.extents
        tiles, lanes = typical(self.tiles), self.device.vector_bytes // 4
        padded = {a: typical(extents[a].ceildiv(self.step)) * self.step for a in plan.along}
        each_row = sum(padded[axis] * self._point_work(axis) for axis in plan.along)
        each_row += tiles * lanes * (16 * len(plan.running) + 32 * bool(plan.stream.pivots))
        packing = 0.0
        # Panels that have left the second-level cache feed the micro-kernel more slowly.
        slower = 1.25 if self.columns * self.column_bytes > 2 * PANELS_BYTES else 1
        for stage, panels in self.panels.items():
            if stage in plan.first:
                count, sums = padded[stage.columns] * panels.depth, padded[stage.columns]
            else:
                width = panels.count * panels.width
                count, sums = typical(extents["n"]) * width, 2 * tiles * width
            each_row += count * panels.multiply_work(self.height) * slower + 2 * sums
            packing += count * panels.packing_work
        once = self.row_work() + sum(
            each.depth * each.row_packing_work(node) for node, each in self.left.items()
        )
        kept = {plan.left[stage]: (stage, stage.walks) for stage in plan.first}
        lines = [*kept.values(), *((stage, "p") for stage in plan.second)]
        row_bytes = sum(typical(extents[a]) * s.dtype.arithmetic.size for s, a in lines)
        return _Work(each_row * self.live_share(self.height, self.step), once, packing, row_bytes)

    def _point_work(self, axis: str) -> float:
        """Instructions at each point of the passes, with those lost in waiting for memory."""
        group, passes = self.group, self.plan.along[axis]
        if not self.plan.stream.stages:
            return self.pass_work(axis)  # An epilogue, priced as that of any matmul.
        nodes = reachable(root for level in passes.roots for root in level)
        touched = [(n.source, n.offset) for n in nodes if isinstance(n, Load) and not n.operands]
        touched += [(store.value, store.offset) for store in passes.stores]
        both = {group.variable("m"), group.variable(axis)}
        size = sum(
            dtype_of(value).size
            for value, offset in touched
            if both <= offset.variables
            and typical(group.sizes.count(value)) * dtype_of(value).size > _ROWS_BYTES
        )
        waiting = size * self.device.throughput / self.device.bandwidth
        return self.pass_work(axis) * _IN_CACHE + waiting

    @property
    def is_one_pass(self) -> bool:
        """With one tile, a strip goes from its start to its end, and a task keeps no others."""
        return self.tiles == 1

    def _areas(self) -> dict[tuple[str, Hashable], tuple[DType, int]]:
        """What lies in the workspace."""
        plan, areas = self.plan, dict[tuple[str, Hashable], tuple[DType, int]]()
        rows = self.height if self.is_one_pass else self.rows
        for stage, each in self.panels.items():
            areas["panels", stage] = each.dtype, each.packed_elements
            areas["lines", stage] = each.dtype, each.spare_elements
            areas["strip", stage] = each.dtype, self.height * self.pitch
            if stage in plan.second:
                areas["sums", stage] = each.dtype, rows * each.count * each.width
                areas["scale", stage] = each.dtype, self.height
        for node, each in self.left.items():
            areas["rows", node] = each.dtype, rows * each.pitch
        for stage in plan.earlier:
            areas["result", stage] = stage.dtype, rows
        for stage in plan.running:
            for number, dtype in enumerate(rule_of(stage, self.group).dtypes):
                areas["state", (stage, number)] = dtype, rows
        for passes in plan.along.values():
            areas |= {("kept", node): (node.dtype, self.columns) for node in passes.costly}
        return areas

    @property
    def pitch(self) -> int:
        """Of the strip that a stage leaves for the next."""
        return self.columns + 16

    def emit_tiles(self, frame: Frame) -> None:
        Task(self, frame).emit()
