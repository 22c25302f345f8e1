"""The CPU's matmul as a part that any stage can use: panels, and a register block.

A panel is two or four vectors' width of the operand with the columns. The micro-kernel runs a strip
of a few rows along one panel, with their sums in registers. `operands.py` finds the panels.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from typing import NamedTuple

from xdsl.ir import SSAValue

from fusec.analysis.expr import ONE, ZERO, Expr, as_expr, product
from fusec.analysis.positions import Coordinates
from fusec.dialects.types import dtype_of
from fusec.dtypes import DType
from fusec.templates.access import digits_of, indices_of, slope, stride
from fusec.templates.code import Code, Loop, Values, vector
from fusec.templates.cost import Estimator, typical
from fusec.templates.devices import DeviceSpec
from fusec.templates.formula import Load, Node, Stage, reachable
from fusec.templates.indices import named
from fusec.templates.lanes import lane
from fusec.templates.layouts.base import Store
from fusec.templates.point import CACHE_LINE, Digits, Point
from fusec.templates.sweep import nested

Place = tuple[SSAValue, Expr]
"""A row's buffer, and its offset in terms of the group's variable for the depth."""
Span = tuple[Expr, Expr]
"""From where and to where along the depth."""

PANELS_BYTES = 1 << 18
"""What a block of panels may take of the second-level cache."""
_FETCHING = 6
"""Instructions that the micro-kernel waits for an element that comes from beyond that cache."""
_STARTING_A_RUN = 12
"""Vector instructions, for its address and its masks."""
_TALLEST = 12
"""Rows in a strip. Each that is read in place takes an address register."""
_SHORTEST = 5
"""With fewer rows, a strip has too few sums to hide the latency of its multiply-adds."""
WIDE = 4
"""Vectors in a panel where there are 32 registers. Six rows of them take 10 loads for their 24
multiply-adds, where twelve rows of two vectors take 14."""
_WORTH_PADDING = 1.03
"""The extra arithmetic that a wide panel makes up for, as measured on a Skylake Xeon."""
_NEAR_BYTES = 1 << 14
"""Panels that stay in the first-level cache."""
_SHALLOW = 640
"""The depth from which waiting for the epilogue's memory is under a twentieth of the time."""
AHEAD = 256
"""Elements by which the micro-kernel asks for a panel before it reads it."""
LINES_AHEAD = 8
"""Lines by which packing asks for an operand. The hardware does not foresee short, strided ones."""
THIN = 8
"""With no more rows than this, a matmul waits for memory and not for arithmetic."""


class Block(NamedTuple):
    """A numbered block of the operand with the columns, and the room that its `Panels` ask for."""

    down: Expr
    across: Expr
    packed: SSAValue
    spare: SSAValue


class Panels(ABC):
    """Set `count` and `depth` before emitting. A block is that many panels, that deep."""

    count: int
    depth: int
    digits: Coordinates = ()
    """The innermost digits of the depth, if they have loops of their own. No block parts them."""

    def __init__(self, estimator: Estimator, stage: Stage, vectors: int = 2) -> None:
        self.estimator, self.group, self.stage = estimator, estimator.group, stage
        self.dtype, self.k, self.n = stage.dtype.arithmetic, stage.walks, stage.columns
        self.node, self.lanes = stage.operands[1], lanes_for(estimator.device, self.dtype)
        self.width = panel_width(self.lanes, self.extent(self.n), vectors)

    def extent(self, name: str) -> Expr:
        return self.group.extents[name]

    @cached_property
    def loads(self) -> list[Load]:
        """Those of the operand that move along the depth."""
        k = self.group.variable(self.k)
        return [x for x in reachable([self.node]) if isinstance(x, Load) and k in x.variables]

    @property
    def pitch(self) -> int:
        """Of packed lines. A power of two apart, they would fall in the same sets of the cache."""
        return self.depth + 16

    @property
    def tallest(self) -> int:
        return tallest_strip(self.estimator.device, self.width // self.lanes)

    def multiply_work(self, height: int) -> float:
        """Instructions for each multiply-add, in strips of that height."""
        return max(self.dtype.size // 4, 1) / 2

    @property
    def packing_work(self) -> float:
        """Instructions that a task spends on each element of its blocks, before it multiplies."""
        return _FETCHING if self.is_large else 1

    @property
    def is_large(self) -> bool:
        """Whether the operand outgrows the second-level cache, so that each task fetches it."""
        count = self.estimator.extents[self.k] * self.estimator.extents[self.n]
        return count * self.dtype.size > 2 * PANELS_BYTES

    def row_packing_work(self, node: Node) -> float:
        """Instructions to pack an element of the operand with the rows. Short runs cost more."""
        run = typical(digits_of(indices_of([node]), self.group.variable(self.k))[-1])
        return self.estimator.staging_work(node, self.k) + _STARTING_A_RUN * self.lanes / max(
            run, 1
        )

    @property
    def packed_elements(self) -> int:
        return 0

    @property
    def spare_elements(self) -> int:
        return 0

    @property
    def granule(self) -> int:
        """What the depth of a block must be a multiple of."""
        return 1

    def pack(self, outer: Point, block: Block) -> None:  # noqa: B027 - most read the operand in place
        """Prepares a block for `multiply`."""

    @abstractmethod
    def line(self, point: Point, block: Block, panel: Expr) -> SSAValue:
        """A panel's vector at a point of the depth."""

    def prefetch_line(self, point: Point, block: Block, panel: Expr) -> None:  # noqa: B027
        """Asks for a line a little further on, if the lines follow each other in memory."""

    def prefetch_block(  # noqa: B027 - most are packed, and so in the cache
        self, block: Block, panel: Expr, turn: Expr, turns: int, distance: Expr, point: Point
    ) -> None:
        """A hook that asks for the block `distance` lines on, of which each strip takes a turn."""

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
        """The micro-kernel: a strip of rows times a numbered panel, over a block or part of it.

        `hook` adds work to each step, and `row_hook` some for each row, spread over the steps.
        """
        code, k = outer.code, self.group.variable(self.k)
        is_even = self.is_even() and all(slope(offset, k) is not None for _, offset in rows)
        digits = () if is_even else self.digits
        # The hardware brings lines to the first-level cache too late, which costs a tenth.
        is_far = self.count * self.width * self.depth * self.dtype.size > _NEAR_BYTES

        def step(at: Coordinates, totals: Values) -> Values:
            point = outer.moved({self.k: self.position(at, digits)}, 1)
            if hook is not None:
                hook(point)
            if is_far and self.estimator.extents["m"] > THIN:
                self.prefetch_line(point, block, panel)
            b = named(code.splat(self.line(point, block, panel), self.width), "b")
            column = [code.get("load", vector(self.dtype), x, point.index(e)) for x, e in rows]
            return tuple(
                code.multiply_add(named(a, "a"), b, total)
                for a, total in zip(column, totals, strict=True)
            )

        def walk(span: Span | None, totals: Values) -> Values:
            with self.steps(code, block.down, product(digits), totals, span) as loop:
                loop.carried = nested(code, "tap", digits, step, loop.carried, (loop.index,))
            return loop.carried

        zeros = (code.constant(0, self.dtype, self.width),) * len(rows)
        if row_hook is None or digits:
            return walk(span, zeros)
        start, stop = span or self._span(code, block.down, ONE)
        each = -(-min(self.extent(self.k).value or self.depth, self.depth) // len(rows))
        with code.loop("row", len(rows), zeros) as row:
            row_hook(row.index)
            first = start + row.index * each
            row.carried = walk((first, code.minimum(first + each, stop)), row.carried)
        return row.carried

    def epilogue_prefetcher(
        self, stores: Sequence[Store], outer: Point, top: Expr, panel: Expr
    ) -> Callable[[Expr], None] | None:
        """A `row_hook` that asks for the large tensors which a strip's epilogue reads and writes.

        After a short depth, the epilogue would wait for memory as long as the multiplying took.
        """
        m, n = self.group.variable("m"), self.group.variable(self.n)

        def is_far(value: SSAValue, offset: Expr) -> bool:
            size = typical(self.group.sizes.count(value)) * dtype_of(value).size
            is_along = stride(offset, n, self.estimator.run(self.n)) == 1
            return size > PANELS_BYTES and m in offset.variables and is_along

        nodes = reachable(store.node for store in stores)
        loads = [x for x in nodes if isinstance(x, Load) and is_far(x.source, x.offset)]
        written = [store for store in stores if is_far(store.value, store.offset)]

        def prefetch(row: Expr) -> None:
            point = outer.moved({"m": top + row, self.n: panel * self.width}, 1)
            for buffer, offset in point.accesses(loads, written):
                for column in range(0, self.width, CACHE_LINE // dtype_of(buffer).size):
                    outer.code.do("prefetch", buffer, offset + column)

        return prefetch if (loads or written) and self.depth <= _SHALLOW else None

    def is_even(self) -> bool:
        """Whether the lines of a panel are evenly spaced."""
        return True

    def position(self, at: Coordinates, digits: Coordinates) -> Digits:
        return Digits(at, (self.extent(self.k) // product(digits), *digits))

    def steps(
        self,
        code: Code,
        down: Expr,
        unit: Expr,
        carried: Sequence[SSAValue] = (),
        span: Span | None = None,
    ) -> AbstractContextManager[Loop]:
        """A loop along the depth of a numbered block, `unit` at a time."""
        start, stop = span or self._span(code, down, unit)
        return code.loop("k", stop, carried, start=start, extent=self.extent(self.k).ceildiv(unit))

    def _span(self, code: Code, down: Expr, unit: Expr) -> Span:
        count, each = self.extent(self.k).ceildiv(unit), as_expr(self.depth) // unit
        if (self.depth - self.extent(self.k)).is_nonnegative:
            return ZERO, count
        return down * each, code.minimum(down * each + each, count)

    def each_panel(self, code: Code, across: Expr) -> AbstractContextManager[Loop]:
        return share(code, "panel", across, self.count, self.extent(self.n).ceildiv(self.width))

    def along_panel(self, outer: Point, at: dict[str, Expr], panel: Expr) -> Point:
        column = panel * self.width + lane(self.width)
        limits = {self.n: (self.extent(self.n) - 1 - column,)}
        return outer.moved({**at, self.n: column}, self.width, limits)

    # The operand with the rows

    def is_plain(self, node: Node) -> bool:
        """Whether the micro-kernel could take an operand's elements straight from memory."""
        is_load = isinstance(node, Load) and not (node.guards or node.operands)
        return is_load and node.dtype is self.dtype

    def is_ready(self, node: Node) -> bool:
        """Whether an operand's lines along the depth are in memory as packing would write them."""
        k = self.group.variable(self.k)
        return isinstance(node, Load) and self.is_plain(node) and slope(node.offset, k) == 1

    def rows_in_place(self, outer: Point, top: Expr, height: int) -> list[Place]:
        """The rows of a strip. One that passes the last row reads that one again."""
        rows = (outer.code.minimum(top + row, self.extent("m") - 1) for row in range(height))
        return [outer.moved({"m": m}, 1).accesses(self.stage.operands[:1])[0] for m in rows]

    def copy_lines(
        self, outer: Point, node: Node, name: str, first: Expr, count: int, block: Block
    ) -> list[Place]:
        """Evaluates `count` lines of an operand along a block's depth, into its spare room."""
        code, lanes, start = outer.code, self.lanes, -block.down * self.depth

        def copy(line: Expr, k: Digits, last: Expr) -> None:
            limits = {name: (self.extent(name) - 1 - first - line,), self.k: (last - 1 - k[0][-1],)}
            point = outer.moved({name: first + line, self.k: k}, lanes, limits)
            if name == self.n:
                point.moved({name: first + line + LINES_AHEAD}, lanes).prefetch(self.loads)
            offset = start + line * self.pitch + point.position(self.k)
            point.write(block.spare, offset, code.cast(point.value(node), self.dtype))

        def run(at: Coordinates, carried: Values) -> Values:
            # A last vector that passes the end of its run is overwritten by the next run.
            last, full = self.digits[-1], self.digits[-1] // lanes
            for begin, end in ((ZERO, full), (full, last.ceildiv(lanes))):
                if begin != end:
                    with code.loop("j", end, start=begin) as j:
                        k = self.position((*at, j.index * lanes + lane(lanes)), self.digits)
                        copy(line.index, k, last)
            return carried

        with code.loop("line", count) as line:
            if self.digits:
                with self.steps(code, block.down, product(self.digits)) as step:
                    nested(code, "tap", self.digits[:-1], run, (), (step.index,))
            else:
                with self.steps(code, block.down, as_expr(lanes)) as step:
                    k = self.position((step.index * lanes + lane(lanes),), ())
                    copy(line.index, k, self.extent(self.k))
        start += self.group.at(self.k)
        return [(block.spare, start + number * self.pitch) for number in range(count)]


def lanes_for(device: DeviceSpec, dtype: DType) -> int:
    return device.vector_bytes // max(dtype.arithmetic.size, 4)


def panel_width(lanes: int, columns: Expr, vectors: int = 2) -> int:
    width = vectors * lanes
    while width > lanes and (width // 2 - columns).is_nonnegative:
        width //= 2
    return width


def tallest_strip(device: DeviceSpec, vectors: int = 2) -> int:
    """As many rows of so many vectors as leave registers for the operands."""
    return min((device.registers - vectors - 2) // vectors, _TALLEST)


def strip_height(rows: Expr, tallest: int) -> int:
    """The tallest strips, unless shorter ones pad the rows so much less as to make up for it."""
    tall, short = even_share(rows, tallest), even_share(rows, tallest - 1)
    if not rows.value or short < _SHORTEST:
        return tall
    in_tall, in_short = (rows.value + -rows.value % height for height in (tall, short))
    return short if _WORTH_PADDING * in_short < in_tall else tall


def panel_vectors(device: DeviceSpec, dtype: DType, rows: Expr, columns: Expr) -> int:
    """Wide panels, if there are registers for them and they add little padding."""

    def padded(vectors: int) -> int:
        height = strip_height(rows, tallest_strip(device, vectors))
        width = vectors * lanes_for(device, dtype)
        return -(-typical(rows) // height) * height * -(-typical(columns) // width) * width

    is_roomy = tallest_strip(device, WIDE) > WIDE
    return WIDE if is_roomy and padded(WIDE) <= _WORTH_PADDING * padded(2) else 2


def even_share(count: Expr, most: int) -> int:
    """A share of at most `most` that cuts `count` into equal parts, or nearly."""
    if not (largest := count.largest):
        return most
    parts = -(-largest // most)
    return -(-largest // parts)


def share(
    code: Code, name: str, number: Expr, each: int, count: Expr
) -> AbstractContextManager[Loop]:
    """A loop over one numbered share of `count` steps."""
    stop = code.minimum(number * each + each, count)
    return code.loop(name, stop, start=number * each, extent=count)
