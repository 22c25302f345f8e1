"""Brings a matmul's operands into shared memory, a few slabs ahead of their use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import prod

from xdsl.ir import SSAValue

from fusec.analysis.expr import ZERO, Expr, as_expr, position
from fusec.templates.access import aligned_width, dividing
from fusec.templates.block.lanes import WIDEST, TilePoint
from fusec.templates.block.products import Axis
from fusec.templates.block.tiles import Place, SharedTile, TileShape, shifted
from fusec.templates.code import Code, Values
from fusec.templates.cost import Estimator
from fusec.templates.formula import Choose, Load, Node, operation, reachable
from fusec.templates.lanes import lane
from fusec.templates.point import Frame, Point

Finish = Callable[[], None]
"""Emits what is left of a fetch once the loads have been issued."""

_PREFETCHED_BYTES = 64
"""What a thread may hold in registers for one operand while it multiplies."""
_PREFETCHED_LANES = 32
_ACCESS = 8
"""Instructions for one access, with its address and its mask."""
_SCATTERED = 32
"""What an element costs where a warp's threads read different lines, which are served in turn."""


def axis_of(estimator: Estimator, operand: Node, name: str, extent: int, depth: str) -> Axis:
    """That much of a product's axis, with the way that its operand is best read."""
    return Axis(name, extent, estimator.runs_along(operand, depth, name))


class Operand:
    """A formula that is evaluated a tile at a time.

    What lies ready in memory is copied asynchronously. Anything else is loaded into registers, and
    computed and stored once the arithmetic that hides those loads is done.
    """

    def __init__(
        self, estimator: Estimator, node: Node, shape: TileShape, depth: str, threads: int
    ) -> None:
        self.node, self.shape, self.depth, self.threads = node, shape, depth, threads
        self.loads = [each for each in reachable([node]) if isinstance(each, Load)]
        variable = estimator.group.variable(shape.along)
        sizes = [load.dtype.size for load in self.loads if variable in load.variables]
        widest = WIDEST // max([shape.dtype.size, *sizes])
        self.width = dividing(dividing(widest, as_expr(shape.length)), estimator.run(shape.along))
        self._ragged = not estimator.group.extents[depth].is_multiple_of(shape.extent(depth))
        self.copied = self._as_copy(estimator)
        """The load that the operand is. It is 0 where its guards fail."""
        computed = estimator.staging_work(node, shape.along) + self._access_work(estimator)
        self.work = shape.lines * shape.length * (_ACCESS / self.width if self.copied else computed)
        """Instructions for a tile."""
        extents = {shape.across: shape.lines, shape.along: shape.length}
        self.fetched = sum(
            load.dtype.size * prod(extents.get(variable.name, 1) for variable in load.variables)
            for load in self.loads
        )
        """Bytes that a tile loads."""

    def _access_work(self, estimator: Estimator) -> float:
        """Instructions to move one element through registers. The worst of its loads decides."""
        if estimator.strided(self.node, self.shape.along):
            return _SCATTERED
        variable = estimator.group.variable(self.shape.along)
        offsets = [load.offset for load in self.loads if variable in load.offset.variables]
        widths = [aligned_width(offset, variable, self.width) for offset in offsets]
        return _ACCESS / min(widths, default=self.width)

    def _as_copy(self, estimator: Estimator) -> Load | None:
        node, width = _uncopied(self.node), self.width
        if isinstance(node, Choose) and node.is_masked_load:
            node = node.operands[0]
        if not isinstance(node, Load) or node.operands or node.dtype is not self.shape.dtype:
            return None
        variable = estimator.group.variable(self.shape.along)
        first = position("vector", estimator.group.extents[self.shape.along] // width) * width
        split = {variable: first + lane(width)}
        tests = [guard.substitute(split) // width for guard in node.guards]
        uniform = all(test.variables.isdisjoint(lane(width).variables) for test in tests)
        is_aligned = aligned_width(node.offset, variable, width) == width
        return node if uniform and is_aligned and width * node.dtype.size >= 4 else None

    def fetch(
        self,
        frame: Frame,
        corner: Place,
        target: SharedTile,
        wanted: Sequence[Expr] = (),
    ) -> Finish:
        """Starts on the tile at `corner`. No memory is read unless all that is `wanted` holds."""
        code, shape, width = frame.code, self.shape, self.width
        corner = {name: corner[name] for name in ("b", shape.across, shape.along) if name in corner}

        def point_at(place: Place, lanes: int) -> Point:
            point = TilePoint(frame, shifted(place, corner), lanes)
            # If the depth is whole slabs, those that are wanted lie within it.
            point.limits[self.depth] = (
                *wanted,
                *(point.bounds(self.depth) if self._ragged else ()),
            )
            return point

        def store(point: Point, place: Place) -> None:
            target.write(code, place, self._value(point), point.lanes)

        def visit(start: Place) -> None:
            if self.copied:
                self._copy(point_at(start, 1), target.pointer, target.offset(start))
            else:
                place = shape.with_lanes(start, width)
                store(point_at(place, width), place)

        if not (lanes := self._prefetched_lanes()):
            shape.sweep(frame, self.threads, width, visit)
            return lambda: None
        number = lane(lanes) // width * self.threads + frame.thread
        start = shape.vector(number, width, 0, shape.length)
        place = shifted(start, {shape.along: lane(lanes) % width})
        point = point_at(place, lanes)
        for load in self.loads:
            if not load.stages:
                point.value(load)
        return lambda: store(point, place)

    def _prefetched_lanes(self) -> int:
        """A thread's elements of the tile, if it can hold all that they load at once, or else 0."""
        lanes, rest = divmod(self.shape.lines * self.shape.length, self.threads)
        size = lanes * sum(max(load.dtype.size, 4 // self.width) for load in self.loads)
        whole = (
            not rest and lanes.bit_count() == 1 and self.shape.length <= self.threads * self.width
        )
        fits = self.width <= lanes <= _PREFETCHED_LANES and size <= _PREFETCHED_BYTES
        return lanes if whole and fits and not self.copied else 0

    def _copy(self, point: Point, target: SSAValue, at: Expr) -> None:
        assert self.copied is not None
        load, code = self.copied, point.code
        tests = [*map(point.index, load.guards), *point.bounds(*point.limits)]
        mask = code.holds([e for e in tests if not e.is_nonnegative])
        source, offset = point.frame.buffers[load.source], point.index(load.offset)
        code.do("copy_async", source, offset, target, at, mask, literal=self.width)

    def _value(self, point: Point) -> SSAValue:
        """The formula, and 0 past the end of the depth, where it would be added to the sums."""
        code, group, dtype = point.code, point.frame.group, self.shape.dtype
        value = code.cast(point.value(self.node), dtype)
        masked = (
            isinstance(self.node, Load) and group.variable(self.depth) in self.node.offset.variables
        )
        if self._ragged and not masked and (valid := point.valid(self.depth)) is not None:
            return code.apply("select", valid, value, code.constant(0, dtype))
        return value


def _uncopied(node: Node) -> Node:
    while operation(node) == "copy":
        node = node.operands[0]
    return node


@dataclass(frozen=True)
class Pipeline:
    """A loop over slabs that fetches some while it works on another. Each has one of `buffers`."""

    code: Code
    buffers: int
    asynchronous: bool
    """Whether any fetch makes an asynchronous copy."""

    def run(
        self,
        steps: Expr,
        fetch: Callable[[Expr, Expr, Sequence[Expr]], Sequence[Finish]],
        work: Callable[[Expr, Expr, Values], Values],
        carried: Values,
    ) -> Values:
        """Both callbacks take a step and its buffer, and `fetch` also the step's conditions.

        Afterwards no copy is in flight, and the buffers may be used for something else.
        """
        code, ahead = self.code, self.buffers - 1

        def start(step: Expr) -> Finish:
            return self.start(fetch(step, step % self.buffers, [steps - 1 - step]))

        if ahead:
            with code.loop("slab", ahead) as first:
                start(first.index)()
        with code.loop("slab", steps, carried) as loop:
            if ahead:
                # The barrier also frees the buffer of the step before.
                self.settle(ahead - 1)
                finish = start(loop.index + ahead)
                loop.carried = work(loop.index, loop.index % self.buffers, loop.carried)
                finish()
            else:
                start(loop.index)()
                self.settle(0)
                loop.carried = work(loop.index, ZERO, loop.carried)
                code.do("barrier")
        if ahead:
            self.settle(0)
        return loop.carried

    def settle(self, pending: int) -> None:
        """Makes all but the latest `pending` fetches visible to the block."""
        if self.asynchronous:
            self.code.do("wait_copies", literal=pending)
        self.code.do("barrier")

    def start(self, fetches: Sequence[Finish]) -> Finish:
        """Makes one fetch of those that have just been started."""
        if self.asynchronous and fetches:
            self.code.do("commit_copies")

        def finish() -> None:
            for each in fetches:
                each()

        return finish
