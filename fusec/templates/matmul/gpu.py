"""Matmul on a GPU, with plain multiply-adds or on tensor cores.

A block takes one tile of the result. It brings slabs of both operands into shared memory, ahead of
their use, and sums their products in registers. Where the tiles are too few to fill the GPU, `k` is
cut into parts: a first launch writes each part's sums, and a second adds them in order and runs
the epilogue.
"""

from abc import abstractmethod
from collections.abc import Iterator
from typing import ClassVar

from xdsl.ir import Operation

from fusec.analysis.expr import Expr, as_expr, product
from fusec.analysis.positions import delinearize, linearize
from fusec.analysis.sizes import Sizes
from fusec.dialects.tile import Candidate
from fusec.dialects.types import dtype_of
from fusec.templates.access import dividing, fitting
from fusec.templates.block.cost import busy, moved, stand_ins
from fusec.templates.block.epilogue import Epilogue
from fusec.templates.block.lanes import TilePoint
from fusec.templates.block.matmuls import Factors, Matmuls
from fusec.templates.block.products import Axis, PlainProduct, Product
from fusec.templates.block.staging import axis_of
from fusec.templates.block.tensor import TensorProduct, grid_of, has_tensor_cores
from fusec.templates.block.tiles import Place, SharedMemory, shifted
from fusec.templates.code import Values
from fusec.templates.cost import typical
from fusec.templates.devices import DeviceSpec
from fusec.templates.lanes import lane
from fusec.templates.matmul.base import Matmul
from fusec.templates.nest import Launch, Refusal
from fusec.templates.parameters import TILE_M, TILE_N, Parameter
from fusec.templates.point import Frame, Point
from fusec.templates.template import Prelude

PARTS = Parameter("parts", "Parts that the depth is cut into, for a second launch to merge.")

_SHORTEST_PART = 256
"""Along `k`. A shorter part would spend as long on its partial sums as on its products."""
_MOST_PARTS = 256
_MERGING_THREADS = 128


class _GpuMatmul(Matmul):
    device_kinds = ("cuda",)
    parameters = (TILE_M, TILE_N, PARTS)

    grids: ClassVar[dict[tuple[int, int], tuple[int, int]]]
    """The threads down and across each size of tile. The last size suits any matmul."""
    on_tensor_cores: ClassVar[bool]

    @classmethod
    def candidates(cls, op: Operation, sizes: Sizes, device: DeviceSpec) -> Iterator[Candidate]:
        wanted = has_tensor_cores(dtype_of(op.operands[0]), dtype_of(op.results[0]), device)
        if wanted != cls.on_tensor_cores:
            return
        *batch, m, n = sizes.shape(op.results[0])
        longest = typical(sizes.shape(op.operands[0])[-1]) // _SHORTEST_PART
        narrowest = min(columns for _, columns in cls.grids)
        for (rows, columns), (down, across) in cls.grids.items():
            filled = 2 * typical(m) > rows and (2 * typical(n) > columns or columns == narrowest)
            if not filled and (rows, columns) != list(cls.grids)[-1]:
                continue
            tail = not n.is_multiple_of(columns)
            version = Candidate(0, cls.names[0], 3, tail=tail, tile_m=rows, tile_n=columns)
            blocks = typical(product([*batch, m.ceildiv(rows), n.ceildiv(columns)]))
            room = device.parallelism // max(blocks * stand_ins(down * across, wanted), 1)
            if (parts := min(room, longest, _MOST_PARTS)) > 1:
                yield from (version.having(parts=1), version.having(parts=parts))
            else:
                yield version

    @abstractmethod
    def make_product(self, rows: Axis, columns: Axis, grid: tuple[int, int]) -> Product: ...

    @abstractmethod
    def slab_depth(self) -> int: ...

    def fit(self) -> None:
        estimator, version = self.estimator, self.version
        b, m, n, k = (self.group.extents[name] for name in "bmnk")
        tile = rows, columns = version.tile_m or 32, version.tile_n or 32
        if tile not in self.grids:
            raise Refusal(f"a tile is one of {', '.join(f'{a} by {b}' for a, b in self.grids)}")
        self.check_edges(columns)
        self.version = version.having(tile_m=rows, tile_n=columns)
        self.splits = version.get(PARTS.name, 1)
        if self.splits > _MOST_PARTS:
            raise Refusal(f"the depth is cut into at most {_MOST_PARTS} parts")
        axes = [
            axis_of(estimator, node, name, extent, "k")
            for node, name, extent in zip(self.operands, "mn", tile, strict=True)
        ]
        self.product = self.make_product(axes[0], axes[1], self.grids[tile])
        self.matmuls = Matmuls(
            estimator, [Factors(self.product, *self.operands)], self.slab_depth()
        )
        threads = self.product.threads
        self.epilogue = Epilogue(estimator, self.product, self.group.stores)
        self.tiles = (as_expr(self.splits), b, m.ceildiv(rows), n.ceildiv(columns))
        self.launch = Launch(product(self.tiles), threads)

        blocks = typical(self.launch.grid)
        slabs = blocks * typical(k) / (self.matmuls.depth * self.splits)
        traffic = moved(estimator, slabs * sum(each.fetched for each in self.matmuls.operands))
        work = slabs * self.matmuls.work()
        each = stand_ins(threads, self.on_tensor_cores)
        at_work = busy(self.device, blocks, each, 2 * self.matmuls.bytes)
        if self.splits == 1:
            work += blocks * rows * columns * self.epilogue.work
            self.cost = estimator.time(traffic, work, at_work)
            return
        points = b * m * n
        writes = {"partials": (self.dtype, points * self.splits)}
        self.preludes = [Prelude("parts", self.launch, writes, self._emit_parts)]
        self.width = dividing(self.epilogue.width, estimator.run("n"))
        self.launch = Launch(points.ceildiv(self.width * _MERGING_THREADS), _MERGING_THREADS)
        partials, merging = typical(points) * self.splits * self.dtype.size, typical(points)
        self.cost = estimator.time(traffic + partials, work, at_work)
        self.cost += estimator.time(
            partials, merging * (self.splits + self.epilogue_work()), merging
        )

    def emit(self, frame: Frame) -> None:
        if self.preludes:
            self._emit_merge(frame)
            return
        _, corner, sums = self._sum_tile(frame)
        self.epilogue.emit(
            frame,
            SharedMemory(frame.code),
            corner,
            [(self.product, sums)],
            lambda point, totals: self.finish(point, totals[0]),
        )

    def _sum_tile(self, frame: Frame) -> tuple[Expr, Place, Values]:
        """The block's part of the depth, the corner of its tile, and its sums."""
        code, total = frame.code, self.matmuls.slabs
        part, batch, down, across = delinearize(frame.block, self.tiles)
        rows, columns = self.product.rows.extent, self.product.columns.extent
        corner = {"b": batch, "m": down * rows, "n": across * columns}
        each = total.ceildiv(self.splits)
        # The last parts may be short, or empty.
        slabs = code.minimum(total - part * each, each)
        (sums,) = self.matmuls.sum(frame, SharedMemory(code), corner, slabs, part * each)
        return part, corner, sums

    def _partial_offset(self, part: Expr, at: Place) -> Expr:
        extents = (as_expr(self.splits), *(self.group.extents[name] for name in "bmn"))
        return linearize((part, *(at[name] for name in "bmn")), extents)

    def _emit_parts(self, frame: Frame) -> None:
        part, corner, sums = self._sum_tile(frame)
        for panel, value in zip(self.product.panels, sums, strict=True):
            at = shifted(self.product.place(frame.thread, panel), corner)
            point = TilePoint(frame, at, panel.lanes)
            offset = self._partial_offset(part, at)
            point.write(frame.scratch["partials"], offset, value, point.bounds("m", "n"))

    def _emit_merge(self, frame: Frame) -> None:
        code, width = frame.code, self.width
        b, m, n = (self.group.extents[name] for name in "bmn")
        number = frame.block * _MERGING_THREADS + frame.thread
        with code.when([b * m * (n // width) - 1 - number]):
            batch, row, vector = delinearize(number, (b, m, n // width))
            at = {"b": batch, "m": row, "n": vector * width + lane(width)}
            point = Point(frame, at, width)
            with code.loop("part", self.splits, [code.constant(0, self.dtype, width)]) as loop:
                offset = self._partial_offset(loop.index, at)
                partial = point.read(frame.scratch["partials"], offset)
                loop.carried = (code.apply("add", loop.carried[0], partial),)
            self.finish(point, loop.carried[0])


class GpuMatmul(_GpuMatmul):
    grids = {(128, 64): (16, 16), (64, 64): (16, 16), (32, 32): (8, 8)}
    on_tensor_cores = False

    def make_product(self, rows: Axis, columns: Axis, grid: tuple[int, int]) -> Product:
        return PlainProduct(rows, columns, "k", self.dtype, self.dtype, grid)

    def slab_depth(self) -> int:
        return 16


class TensorMatmul(_GpuMatmul):
    names = ("mma",)
    grids = {
        (128, 128): grid_of(2, 2),
        (128, 64): grid_of(2, 2),
        (128, 32): grid_of(4, 1),
        (64, 64): grid_of(2, 2),
        (16, 128): grid_of(1, 4),
        (32, 32): grid_of(2, 2),
    }
    on_tensor_cores = True

    def make_product(self, rows: Axis, columns: Axis, grid: tuple[int, int]) -> Product:
        operand = self.operands[0].dtype
        if not has_tensor_cores(operand, self.dtype, self.device):
            raise Refusal("tensor cores sum f16 or bf16 in f32, and f32 only with the option tf32")
        return TensorProduct(rows, columns, "k", operand, self.dtype, grid)

    def slab_depth(self) -> int:
        # The largest tile takes short slabs, so that four of them leave room for a second block.
        steps = 2 if self.product.rows.extent > 64 else 4
        return max(fitting(steps * self.product.step, self.group.extents["k"]), self.product.step)
