"""Several stages on a GPU: the choice of tiles, and their cost.

The matmuls run on tensor cores if they all can, and else with plain multiply-adds.
"""

from collections.abc import Iterator, Mapping

from fusec.analysis.expr import ONE, Expr, as_expr
from fusec.templates.access import fitting, power_of_two_above
from fusec.templates.block.cost import busy, moved, stand_ins
from fusec.templates.block.staging import Operand
from fusec.templates.cost import instructions, typical
from fusec.templates.formula import reachable
from fusec.templates.nest import Launch, Refusal
from fusec.templates.point import Frame
from fusec.templates.staged.base import Staged
from fusec.templates.staged.block import StagedBlock
from fusec.templates.staged.tiling import SMALLEST, Tiling, tensor_forms

_HEIGHTS = (128, 64, 32, 16)
_WIDTHS = (256, 128, 64, 32, 16)
_MOST_PARTS = 128


class GpuStaged(Staged):
    device_kinds = ("cuda",)

    def fit_tiles(self) -> tuple[Launch, int, int]:
        plan, extents = self.plan, self.group.extents
        self.widest = max(plan.along, key=lambda axis: typical(extents[axis]))
        if not all((extents[self.widest] - extents[axis]).is_nonnegative for axis in plan.along):
            raise Refusal("it is not known which of the matmuls is the widest")
        if plan.stream.stages and len({stage.dtype.arithmetic for stage in plan.first}) > 1:
            raise Refusal("matmuls that meet in registers must sum in one type")
        priced = [(self._price(tiling), tiling) for tiling in self._tilings()]
        if not priced:
            reason = f"{plan.whole_row}, and " if plan.whole_row else ""
            raise Refusal(reason + "no tile fits in a block's registers and shared memory")
        cost, self.tiling = min(priced, key=lambda pair: pair[0])
        self.version = self.version.having(tile_m=self.tiling.rows, tile_n=self.tiling.columns)
        parts = self.column_parts(self.tiling)
        grid = extents["b"] * extents["m"].ceildiv(self.tiling.rows) * parts
        return Launch(grid, self.tiling.threads), typical(parts), cost

    def _tilings(self) -> Iterator[Tiling]:
        """For each useful height, the widest tile that fits."""
        plan, version, extents = self.plan, self.version, self.group.extents
        if version.tile_m not in (None, *_HEIGHTS) or version.tile_n not in (None, *_WIDTHS):
            raise Refusal("a tile's sides are powers of two, from 16 by 16 to 128 by 256")
        forms = tensor_forms(self.estimator, plan)
        # Past 64 rows, a block with two products on tensor cores has a multiprocessor to itself.
        rows, columns = (128, 64) if not forms else (64, 64) if plan.second else (128, 128)
        tallest = max(fitting(rows, extents["m"]), SMALLEST)
        widest = max(fitting(columns, extents[self.widest]), SMALLEST)
        heights = [version.tile_m] if version.tile_m else [h for h in _HEIGHTS if h <= tallest]
        widths = [version.tile_n] if version.tile_n else [w for w in _WIDTHS if w <= widest]
        if plan.whole_row:
            whole = max(power_of_two_above(typical(extents["n"])), SMALLEST)
            widths = [w for w in _WIDTHS if w == (version.tile_n or whole) >= whole]
        for rows in heights:
            tilings = (Tiling(self.estimator, plan, forms, rows, columns) for columns in widths)
            if tiling := next((each for each in tilings if each.fits), None):
                yield tiling
                if extents["m"].value is None and rows <= 64:
                    # Lower tiles only help to fill the GPU, which more rows do anyway.
                    return

    def column_parts(self, tiling: Tiling) -> Expr:
        """How many blocks share the tiles of some rows."""
        plan, extents = self.plan, self.group.extents
        tiles = extents[self.widest].ceildiv(tiling.columns)
        if plan.stream.stages and not self.is_split:
            return ONE
        if not plan.stream.stages and not plan.earlier and (tiles - 1).is_nonnegative:
            return tiles
        # Each part repeats some work, so there are just enough to fill the GPU.
        blocks = max(typical(extents["b"] * extents["m"].ceildiv(tiling.rows)), 1)
        each = stand_ins(tiling.threads, tiling.on_tensor_cores)
        wanted = max(self.device.parallelism // (blocks * each), 1)
        if tiles.value is None:
            return as_expr(min(wanted, _MOST_PARTS))
        return tiles.ceildiv(tiles.ceildiv(min(wanted, _MOST_PARTS)))

    def _price(self, tiling: Tiling) -> int:
        extents = self.group.extents
        tiles = {axis: typical(extents[axis].ceildiv(tiling.columns)) for axis in self.plan.along}
        parts = min(typical(self.column_parts(tiling)), max(*tiles.values(), 1))
        live = self.live_share(tiling.rows, tiling.columns)
        fetches = self._fetches(tiling, {axis: n * live for axis, n in tiles.items()}, parts)
        work = sum(count * operand.work for operand, count in fetches)
        work += sum(count * live * self._tile_work(tiling, axis) for axis, count in tiles.items())
        work += parts * tiling.rows * self.row_work()
        blocks = typical(extents["b"] * extents["m"].ceildiv(tiling.rows))
        each = stand_ins(tiling.threads, tiling.on_tensor_cores)
        threads = busy(self.device, blocks * parts, each, tiling.bytes)
        fetched = blocks * sum(count * operand.fetched for operand, count in fetches)
        return self.estimator.time(moved(self.estimator, fetched), blocks * work, threads)

    def _fetches(
        self, tiling: Tiling, tiles: Mapping[str, float], parts: int
    ) -> list[tuple[Operand, float]]:
        """How often each operand is staged for one block of rows."""
        found = [(second.right, tiles["n"]) for second in tiling.second]
        for (stage, *_), matmuls in tiling.first.items():
            for operand in matmuls.operands:
                stays = tiling.is_resident and operand in matmuls.left
                count = parts if stays else tiles[stage.columns] * typical(matmuls.slabs)
                found.append((operand, count))
        return found

    def _tile_work(self, tiling: Tiling, axis: str) -> float:
        """Instructions for one tile, once its operands are staged."""
        plan, area = self.plan, tiling.rows * tiling.columns
        work = area * (self.pass_work(axis) if tiling.streams else tiling.epilogues[axis].work)
        for (stage, *_), matmuls in tiling.first.items():
            work += (stage.columns == axis) * typical(matmuls.slabs) * matmuls.multiplying_work()
        for second in tiling.second:
            splitting = set(reachable(second.terms)).difference(reachable(second.stage.operands))
            work += area * (sum(map(instructions, splitting)) + 2 * (not second.in_registers))
            work += len(second.terms) * tiling.columns * second.product.work(self.device)
            work += tiling.rows * tiling.p
        # Each thread of a row merges its states, and rescales by a pivot.
        merging = 8 * len(plan.running) + 16 * bool(plan.stream.pivots)
        return work + tiling.rows * tiling.grid[1] * merging

    def emit_tiles(self, frame: Frame) -> None:
        tiles = self.group.extents[self.widest].ceildiv(self.tiling.columns)
        StagedBlock(self, self.tiling, frame, tiles, self.column_parts(self.tiling)).emit()
