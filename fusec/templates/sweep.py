"""Loops that take vectors along one variable of the space."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from xdsl.ir import SSAValue

from fusec.analysis.expr import ONE, ZERO, Expr, Var, as_expr
from fusec.analysis.positions import Coordinates
from fusec.templates.access import slope
from fusec.templates.code import Code, Values
from fusec.templates.indices import named
from fusec.templates.lanes import lane
from fusec.templates.point import Digits, Point

Body = Callable[[Point, Values], Values]
"""Emits one vector's work, and passes the loop-carried values on."""
Sweep = Callable[[Point, Body, Values], Values]


def task_grain(points: Expr) -> int:
    """Points for one CPU task: enough to pay for handing it out, and few enough to balance."""
    return 1 << 15 if points.value is None else min(max(points.value >> 6, 1 << 13), 1 << 17)


def walk(
    place: Callable[[Expr, bool], Point],
    steps: tuple[Expr, Expr],
    window: tuple[Expr, Expr | int] | None,
    body: Body,
    carried: Values,
    *,
    tail: bool,
    postupdate: bool = False,
) -> Values:
    """A loop over the full steps, and with `tail` one over the last, partial step.

    `steps` counts the full ones and all of them. `window` keeps to a numbered run of so many steps.
    `place` gives the point at a step, and whether it is masked.
    """
    (full, every), code = steps, place(ZERO, False).code
    start, middle, stop = ZERO, full, every
    if window is not None:
        start = window[0] * window[1]
        if window[1] == 1 and not (postupdate or carried):
            # A lone step needs no loop: it is a full one, or it is the last.
            arms = [(full - 1 - start, False)] if full != 0 else []
            if tail:
                arms.append((start - full, True))
            for condition, masked in arms:
                with code.when([condition]):
                    body(place(start, masked), carried)
            return carried
        middle, stop = (code.minimum(start + window[1], end) for end in steps)
    if full != 0:
        bumped = _pointers(place, full) if postupdate else []
        first = [
            named(
                code.pure("advance", buffer.type, buffer, offset(start)), f"{buffer.name_hint}_at"
            )
            for buffer, offset, _ in bumped
        ]
        with code.loop("j", middle, (*carried, *first), start=start, extent=full) as loop:
            point, pointers = place(loop.index, False), loop.carried[len(carried) :]
            for pointer, (buffer, offset, _) in zip(pointers, bumped, strict=True):
                point.pointers[buffer, offset(loop.index)] = pointer
            state = body(point, loop.carried[: len(carried)])
            moved = [
                code.pure("advance", p.type, p, step)
                for p, (_, _, step) in zip(pointers, bumped, strict=True)
            ]
            loop.carried = (*state, *moved)
        carried = loop.carried[: len(carried)]
    if tail:
        with code.loop("j", stop, carried, start=middle, extent=full + 1) as loop:
            loop.carried = body(place(loop.index, True), loop.carried)
        carried = loop.carried
    return carried


def _pointers(
    place: Callable[[Expr, bool], Point], steps: Expr
) -> list[tuple[SSAValue, Callable[[Expr], Expr], Expr]]:
    """For each access that moves evenly: its buffer, its offset at a step, and its stride."""
    step = Var("step", steps)
    point = place(step.expr, False)
    group = point.frame.group
    return [
        (buffer, partial(_at_step, offset, step), stride)
        for buffer, offset in dict.fromkeys(point.accesses(group.nodes, group.stores))
        if (stride := slope(offset, step)) is not None and stride != 0
    ]


def _at_step(offset: Expr, step: Var, value: Expr) -> Expr:
    return offset.substitute({step: value})


def nested(
    code: Code,
    name: str,
    extents: Sequence[Expr],
    body: Callable[[Coordinates, Values], Values],
    carried: Values = (),
    at: Coordinates = (),
) -> Values:
    """A loop for each of `extents`, the first outermost. Their indices are added to `at`."""
    if not extents:
        return body(at, carried)
    with code.loop(name, extents[0], carried) as loop:
        loop.carried = nested(code, name, extents[1:], body, loop.carried, (*at, loop.index))
    return loop.carried


@dataclass(frozen=True)
class Blocks:
    """On a CPU: a variable cut into runs, runs into vectors, and all into blocks of about `grain`.

    A block is several short runs, or a strip of a long one. With no grain there is one block.
    """

    name: str
    extent: Expr
    run: Expr
    width: int
    tail: bool
    grain: int | None = None
    postupdate: bool = False

    @property
    def _runs(self) -> Expr:
        return self.extent // self.run

    @property
    def _strip(self) -> int | None:
        """Vectors in a strip, if runs are cut into strips."""
        if self.grain is None or (self.grain - self.run).is_nonnegative:
            return None
        return max(self.grain // self.width, 1)

    @property
    def _strips(self) -> Expr:
        return ONE if self._strip is None else self.run.ceildiv(self._strip * self.width)

    @property
    def _runs_each(self) -> Expr:
        if self.grain is None or self._runs == 1:
            return self._runs
        return as_expr(self.grain) // (self.run + 1) + 1

    @property
    def count(self) -> Expr:
        return ONE if self.grain is None else self._runs.ceildiv(self._runs_each) * self._strips

    def sweep(self, outer: Point, body: Body, carried: Values, block: Expr = ZERO) -> Values:
        code, run, width = outer.code, self.run, self.width
        start, stop = ZERO, self._runs
        if self._runs_each != self._runs:
            start = block // self._strips * self._runs_each
            stop = (
                start + 1 if self._runs_each == 1 else code.minimum(start + self._runs_each, stop)
            )
        strip = block if self._runs == 1 else block % self._strips
        window = None if self._strip is None else (strip, self._strip)
        with code.loop("row", stop, carried, start=start, extent=self._runs) as loop:

            def place(step: Expr, masked: bool) -> Point:
                inner = step * width + lane(width)
                limits = {self.name: (run - 1 - inner,)} if masked else {}
                return outer.moved(
                    {self.name: Digits((loop.index, inner), (self._runs, run))}, width, limits
                )

            steps = run // width, run.ceildiv(width)
            loop.carried = walk(
                place, steps, window, body, loop.carried, tail=self.tail, postupdate=self.postupdate
            )
        return loop.carried


@dataclass(frozen=True)
class Team:
    """On a GPU: `threads` threads that take turns at the vectors along a variable.

    The width divides the run. With `steps_each`, the variable is cut into parts of so many turns.
    """

    name: str
    extent: Expr
    run: Expr
    width: int
    threads: int
    tail: bool
    steps_each: int | None = None
    postupdate: bool = False

    @property
    def steps(self) -> Expr:
        return self.extent.ceildiv(self.width * self.threads)

    @property
    def parts(self) -> Expr:
        if self.steps_each is None:
            return ONE
        return self.extent.ceildiv(self.width * self.threads * self.steps_each)

    def place(self, outer: Point, member: Expr, step: Expr, masked: bool) -> Point:
        number, each = step * self.threads + member, self.run // self.width
        run, inner = (ZERO, number) if self.run == self.extent else (number // each, number % each)
        at = Digits(
            (run, inner * self.width + lane(self.width)), (self.extent // self.run, self.run)
        )
        limits = {self.name: (self.extent // self.width - 1 - number,)} if masked else {}
        return outer.moved({self.name: at}, max(self.width, outer.lanes), limits)

    def sweep(self, member: Expr, part: Expr, outer: Point, body: Body, carried: Values) -> Values:
        steps = self.extent // (self.width * self.threads), self.steps
        window = None if self.steps_each is None else (part, self.steps_each)
        place = partial(self.place, outer, member)
        return walk(place, steps, window, body, carried, tail=self.tail, postupdate=self.postupdate)

    def unrolled(self, member: Expr, outer: Point, body: Body, carried: Values) -> Values:
        """With no loop, so that what one pass computes is still in registers for the next."""
        assert self.steps.value is not None
        for step in range(self.steps.value):
            carried = body(self.place(outer, member, as_expr(step), True), carried)
        return carried
