"""What the reduction templates share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from math import sqrt
from typing import Any, ClassVar
from weakref import WeakKeyDictionary

from fusec.analysis.expr import ZERO, Expr, product
from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.dialects.types import buffer_type
from fusec.templates.access import widest_access
from fusec.templates.cost import typical
from fusec.templates.formula import Node, Stage
from fusec.templates.group import Kind
from fusec.templates.indices import named
from fusec.templates.layouts.base import Store
from fusec.templates.layouts.rows import innermost_run, split_axes
from fusec.templates.nest import Refusal
from fusec.templates.point import Frame, Point, Tile
from fusec.templates.reduction.passes import Passes
from fusec.templates.template import Template

WORTH_SPLITTING = 1 << 14
"""The fewest elements that a second launch could pay off for."""
SPLITTABLE = (tile.ReduceOp, tile.FoldOp)
"""Ops whose partial results an op of the same kind merges."""


_layouts: WeakKeyDictionary[Sizes, set[tuple[bool, Expr, Expr]]] = WeakKeyDictionary()


def _layout(op: tile.AxesOp, sizes: Sizes) -> tuple[bool, Expr, Expr]:
    kept, walked = map(product, split_axes(op, sizes))
    return innermost_run(op, sizes)[0], kept, walked


def is_crossed(op: tile.AxesOp, sizes: Sizes) -> bool:
    """Whether another reduction of the block walks what this one keeps, and keeps what it walks."""
    if sizes not in _layouts:
        others = (other for other in sizes.block.walk() if isinstance(other, tile.ReduceOp))
        _layouts[sizes] = {_layout(other, sizes) for other in others}
    is_walked, kept, walked = _layout(op, sizes)
    return 1 not in (kept, walked) and (not is_walked, walked, kept) in _layouts[sizes]


def _padded_bytes(node: Node, count: Expr) -> Expr:
    return (count * node.dtype.size).ceildiv(64) * 64


class Reduction(Template):
    kind: ClassVar[Kind] = "reduction"

    @cached_property
    def subgraphs(self) -> list[Passes]:
        return [
            Passes(self.group, "c", subgraph.stages, subgraph.stores)
            for subgraph in self.estimator.subgraphs
        ]

    @cached_property
    def across(self) -> list[Stage]:
        """The stages that walk the rows."""
        return self.group.walking("r")

    @property
    def has_folds(self) -> bool:
        return any(isinstance(stage.op, tile.FoldOp) for stage in self.group.stages)

    @property
    def most_passes(self) -> int:
        return max(map(len, self.subgraphs))

    def emit_row(self, *arguments: Any, **options: Any) -> None:
        """`Passes.emit`, for each subgraph in turn."""
        for passes in self.subgraphs:
            passes.emit(*arguments, **options)

    @property
    def rows(self) -> Expr:
        return self.group.extents["r"]

    @property
    def columns(self) -> Expr:
        return self.group.extents["c"]

    @property
    def is_split(self) -> bool:
        return self.version.name.endswith("_split")

    def check_reductions(self) -> None:
        """Refuses what this version cannot finish, and defers what a second kernel must."""
        group, name = self.group, self.version.name
        if self.across and name != "row_column":
            raise Refusal("reductions along and across the rows need the template 'row_column'")
        self.deferred = self.across
        if self.is_split:
            if self.most_passes > 1 or not all(
                isinstance(stage.op, SPLITTABLE) for stage in group.stages
            ):
                raise Refusal(f"'{name}' cannot use a reduction's result along the row")
            if any(store.node.stages and store.guards for store in group.stores):
                raise Refusal(f"'{name}' stores one result a row")
            self.deferred = group.stages
        if self.deferred and not self._can_be_cut:
            raise Refusal(f"'{name}' cannot defer a reduction whose result a view leaves out")

    @property
    def _can_be_cut(self) -> bool:
        """Whether each result that comes of a deferred reduction also reads one."""
        group, results = self.group, (stage.op.results[0] for stage in self.deferred)
        late = group.dataflow.dependents(results, group.members)
        stores = (store for store in group.stores if store.value in late)
        return not any(store.node.stages.isdisjoint(self.deferred) for store in stores)

    def store_parts(self, part: Expr, row: Point, stores: Sequence[Store]) -> None:
        """Stores a split row's partial results, and with the first part all other results."""
        for store in stores:
            if store.node.stages:
                row.store_all([replace(store, offset=store.offset + part * self.rows)])
            else:
                row.store_all([store], only=[-part])

    @property
    def _costly(self) -> list[Node]:
        return [node for passes in self.subgraphs for node in passes.costly]

    def kept_bytes(self, count: Expr) -> Expr:
        return sum((_padded_bytes(node, count) for node in self._costly), ZERO)

    def kept_tiles(
        self, frame: Frame, place: Callable[[Point], Expr], count: Expr, axes: tuple[str, ...] = ()
    ) -> dict[Node, Tile]:
        """Room in the workspace for `count` of each value that a later pass takes up again."""
        tiles, offset = {}, ZERO
        for node in self._costly:
            type_ = buffer_type(None, node.dtype)
            buffer = named(frame.code.pure("local", type_, frame.workspace, offset), "kept")
            tiles[node] = Tile(buffer, place, axes)
            offset += _padded_bytes(node, count)
        return tiles

    def _issuing(self, threads: float, block: int) -> float:
        """The share of a GPU's arithmetic that so many threads get, in blocks of `block`.

        A multiprocessor is taken to issue at the square root of its occupancy.
        """
        device = self.device
        active = min(1, threads / block / device.multiprocessors)
        return active * sqrt(min(1, threads / device.resident_threads / active))

    def price(
        self,
        along: str,
        run: Expr,
        width: int,
        threads: float,
        *,
        row_work: float,
        block: int = 256,
        in_flight: int = 1,
        rereads: float = 0,
        step: int = 0,
    ) -> int:
        """The nest's time, with vectors lying `along` a variable, `step` elements at a time.

        `row_work` is the instructions to finish one reduction of one row, and `rereads` the share
        of the input that a later pass fetches again. On a GPU the threads are in blocks of `block`,
        and each has `in_flight` loads at once.
        """
        estimator, group = self.estimator, self.group
        moved, work = estimator.along(along, run)
        work += estimator.spills(estimator.live_words, width)
        if rereads or not self.device.is_gpu:
            work += (self.most_passes - 1) * len(group.loads)
        work *= estimator.idle_lanes(run, width, widest_access(group, along), step)
        rows, parts = estimator.extents["r"], typical(self.parts)
        finishing = rows * (parts if self.is_split else 1) * row_work * len(group.stages)
        moved *= 1 + rereads * (self.most_passes - 1) / 2
        kept = estimator.extents["c" if self.across else "r"]
        moved += 2 * parts * kept * 4 * len(self.deferred)
        work = work * estimator.points + finishing + rows * estimator.outer_work(along)
        launches, busy = 1 + bool(self.deferred) + len(self.preludes), threads * in_flight
        if not self.deferred and self.columns.value is None and self.rows.value is not None:
            # A few rows of unknown length may be very long, and then only a split fills the device.
            launches += 2 * (busy < self.device.parallelism)
        if self.device.is_gpu and threads:
            # Loads in flight stand in for more threads, but only other warps hide arithmetic.
            work *= min(1, busy / self.device.parallelism) / self._issuing(threads, block)
        time = estimator.time(moved, work, busy, launches)
        # Written for a lone reduction, `row_column` runs, but it is not what it is for.
        return 2 * time if self.version.name == "row_column" and not self.across else time
