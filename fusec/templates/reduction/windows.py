"""What the `window` templates share: short reductions over sliding windows, several at once."""

from collections.abc import Iterator
from itertools import product as combinations

from xdsl.ir import Operation, SSAValue

from fusec.analysis.expr import ONE, Expr, as_expr, product
from fusec.analysis.positions import Coordinates
from fusec.analysis.sizes import Sizes
from fusec.dialects import tile
from fusec.dialects.tile import Candidate
from fusec.templates.access import digits_of, indices_of
from fusec.templates.code import Values
from fusec.templates.cost import typical
from fusec.templates.devices import DeviceSpec
from fusec.templates.layouts.rows import split_axes
from fusec.templates.nest import Refusal
from fusec.templates.point import Digits, Frame, Point
from fusec.templates.reduction.accumulate import LONGEST_SUM, accumulator
from fusec.templates.reduction.base import Reduction
from fusec.templates.sweep import nested

_DEEPEST = 8
"""Ops between a reduction and its windows."""


def _reads_windows(value: SSAValue, depth: int = _DEEPEST) -> bool:
    op = value.owner
    if not depth or not isinstance(op, (tile.ViewOp, tile.ElementwiseOp)):
        return False
    is_through = isinstance(op, tile.ViewOp) or op.name in ("tile.mul", "tile.cast")
    below = (_reads_windows(x, depth - 1) for x in op.operands[:2])
    return isinstance(op, tile.ReindexOp) or (is_through and any(below))


class Window(Reduction):
    """The results have the digits `outer`, `line` and `run`, and a window has those in `taps`.

    Vectors lie along the run. Neighbours along the line are computed together, and share loads.
    """

    names = ("window",)

    looped: int
    """How many digits of the taps have loops. The others are unrolled."""
    width: int

    @classmethod
    def candidates(cls, op: Operation, sizes: Sizes, device: DeviceSpec) -> Iterator[Candidate]:
        assert isinstance(op, tile.AxesOp)
        taps = product(split_axes(op, sizes)[1]).value
        if taps and taps <= LONGEST_SUM and _reads_windows(op.source):
            yield Candidate(0, "window", 3, tail=True)

    def find_digits(self) -> None:
        """Refuses a group that is not short reductions with the ops after them."""
        self.expect(3)
        self.check_reductions()
        group = self.group
        if self.most_passes > 1 or self.has_folds or not all(s.per_row for s in group.stores):
            raise Refusal("'window' stores only what it has reduced")
        if not self.columns.value or self.columns.value > LONGEST_SUM or not self.version.tail:
            raise Refusal("'window' needs a tail, and windows of a small and static size")
        indices = indices_of(group.nodes) + [store.offset for store in group.stores]
        *outer, self.line, self.run = (ONE, *digits_of(indices, group.variable("r")))
        self.outer: tuple[Expr, ...] = tuple(outer)
        self.taps = digits_of(indices, group.variable("c"))

    def reduce(self, frame: Frame, points: list[Point]) -> None:
        """Computes and stores the results at some points."""
        totals = [accumulator(stage, frame, self.columns) for stage in self.group.stages]
        sums = [(point, total) for point in points for total in totals]
        unrolled = [range(typical(extent)) for extent in self.taps[self.looped :]]

        def states_in(values: Values) -> list[Values]:
            flat = iter(values)
            return [tuple(next(flat) for _ in range(total.size)) for _, total in sums]

        def add(at: Coordinates, values: Values) -> Values:
            states = states_in(values)
            for number, (point, total) in enumerate(sums):
                for tap in combinations(*unrolled):
                    c = Digits((*at, *map(as_expr, tap)), self.taps)
                    states[number] = total.step(states[number], point.moved({"c": c}, self.width))
            return sum(states, ())

        starts = sum((total.start(self.width) for _, total in sums), ())
        states = iter(states_in(nested(frame.code, "tap", self.taps[: self.looped], add, starts)))
        for point in points:
            for total in totals:
                frame.results[total.stage] = total.finish(next(states), lambda _, value: value)
            point.store_all(self.group.stores)
