"""Finds the columns that a mask made of indices rules out, so that their tiles can be skipped.

A comparison of indices holds, or fails, on one side of a line through the rows and columns. There
the formula is evaluated on intervals. If no stage's state can change, the columns are dead.

A zero weight times an infinity is still NaN, so the proof may assume that operands are finite, or
bounded. One linear pass checks that, and where it fails nothing is skipped.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from typing import NamedTuple

from fusec.analysis.expr import ONE, ZERO, Atom, Division, Expr, Var, as_expr
from fusec.scalar_ops import identity
from fusec.templates.access import separate, slope
from fusec.templates.code import Code
from fusec.templates.cost import typical
from fusec.templates.formula import Constant, Node, Position, Stage, operation, reachable
from fusec.templates.group import Group
from fusec.templates.indices import fits_32_bits
from fusec.templates.point import Point
from fusec.templates.staged.intervals import (
    Interval,
    anything,
    exactly,
    interval_of,
    largest,
    within,
)
from fusec.templates.staged.streaming import Stream

_BOUNDS = (None, 2.0**40, 2.0**20, 2.0**10, 2.0**7, 2.0**5, 2.0**4)
"""What a first matmul's operands may be assumed to stay within, the safest bet first."""
_UNDERFLOW = 1100
"""The exponential of less than its negative is 0, in either base and in every type."""
_MOST_LINES = 8

_Region = tuple[Expr, ...]
"""Where each of these is at least 0."""


class _Witness(NamedTuple):
    value: Interval
    column: Expr


@dataclass(frozen=True)
class Band:
    """The columns that count: those after every `leading` region, and before every `trailing`."""

    group: Group
    leading: Sequence[_Region]
    trailing: Sequence[_Region]
    assumed: Mapping[tuple[Stage, int], float]
    """The most that each element of a matmul's numbered operand may be in size."""

    def columns(self, outer: Point, first: Expr, last: Expr, unsafe: Expr) -> tuple[Expr, Expr]:
        """From where and to where some row counts, of `first` to `last`. `unsafe` is 0 or 1."""
        code, count = outer.code, self.group.extents["n"]

        def edges(region: _Region) -> list[Expr]:
            return [code.clamp(outer.index(self._edge(e, first, last)), count) for e in region]

        start = _greatest(code, [reduce(code.minimum, edges(r)) for r in self.leading] or [ZERO])
        stop = reduce(code.minimum, [_greatest(code, edges(r)) for r in self.trailing] or [count])
        if unsafe == 0:
            return start, stop
        start = code.clamp(start - unsafe * count, count) if self.leading else start
        return start, code.clamp(stop + unsafe * count, count) if self.trailing else stop

    def share(self, rows_each: int, columns_each: int) -> float:
        """Roughly what part of the tiles of that size is left."""
        rows, count = (max(typical(self.group.extents[name]), 1) for name in "mn")
        left, samples = 0, 8
        for sample in range(samples):
            first = (2 * sample + 1) * rows // (2 * samples) // rows_each * rows_each
            block = as_expr(first), as_expr(min(first + rows_each, rows) - 1)
            start = max([0, *(min(self._typical(each, *block)) for each in self.leading)])
            stop = min([count, *(max(self._typical(each, *block)) for each in self.trailing)])
            left += min(max(stop - start, 0) + columns_each, count)
        return left / (samples * count)

    def _typical(self, region: _Region, first: Expr, last: Expr) -> list[int]:
        return [typical(self._edge(e, first, last)) for e in region]

    def _edge(self, e: Expr, first: Expr, last: Expr) -> Expr:
        """The column at which `e >= 0` starts, or stops, to hold for all those rows."""
        n, step = self.group.variable("n"), _step(e, self.group)
        least = _extreme(separate(e, [n])[0], self.group.variable("m"), (first, last))
        assert least is not None
        return (-least).ceildiv(step) if step > 0 else least // -step + 1


def _greatest(code: Code, values: Sequence[Expr]) -> Expr:
    return reduce(code.maximum, values)


def _step(e: Expr, group: Group) -> int:
    """How much `e` grows from one column to the next, or 0 if that is no one number."""
    step = slope(e, group.variable("n"))
    return 0 if step is None else step.value or 0


def _extreme(e: Expr, variable: Var, ends: tuple[Expr, Expr]) -> Expr | None:
    """A bound from below as the variable goes between its `ends`, or from above if they swap."""
    result, moving = separate(e, [variable])
    for atoms, k in moving.terms:
        bound = _extreme_atom(atoms[0], variable, ends if k > 0 else (ends[1], ends[0]))
        if len(atoms) > 1 or bound is None:
            return None
        result += bound * k
    return result


def _extreme_atom(atom: Atom, variable: Var, ends: tuple[Expr, Expr]) -> Expr | None:
    if not isinstance(atom, Division):
        return ends[0]
    near, far = (_extreme(atom.dividend, variable, e) for e in (ends, (ends[1], ends[0])))
    if near is None or far is None or variable in atom.divisor.variables:
        return None
    return near - far // atom.divisor * atom.divisor if atom.is_remainder else near // atom.divisor


def band_of(group: Group, stream: Stream) -> Band | None:
    """`None` if no columns can be skipped."""
    prover = _Prover(group, stream)
    # The boldest assumption proves the most. The safest that proves as much is taken.
    if not (prover.lines and (most := list(prover.dead_regions(_BOUNDS[-1])))):
        return None
    for bound in _BOUNDS:
        if len(dead := list(prover.dead_regions(bound))) >= len(most):
            break
    leading = [region for region in dead if _step(region[0], group) < 0]
    trailing = [region for region in dead if region not in leading]
    return Band(group, leading, trailing, prover.assumptions(bound))


class _Prover:
    def __init__(self, group: Group, stream: Stream) -> None:
        self.group, self.stream = group, stream
        stored = [store.node for store in group.stores if store.along == "n"]
        self.nodes = [] if stored else reachable(stage.operands[0] for stage in stream.stages)
        self.tests = {node: test for node in self.nodes if (test := _index_test(node))}
        """For each comparison of indices, conditions that each make it fail, and make it hold."""
        m, every = group.variable("m"), (e for test in self.tests.values() for s in test for e in s)
        self.lines = [
            e
            for e in dict.fromkeys(every)
            if _step(e, group) and _extreme(e, m, (ZERO, ONE)) is not None
        ][:_MOST_LINES]
        self.bounded = [
            stage
            for stage in group.stages
            if stage.is_matmul and stage.walks != "n" and stage.dtype.is_float and not stage.inputs
        ]

    def assumptions(self, bound: float | None) -> dict[tuple[Stage, int], float]:
        later = [s for s in self.stream.stages if s.is_matmul and s.dtype.is_float]
        assumed = {(stage, 1): largest(stage.operands[1].dtype) for stage in later}
        if bound is not None:
            assumed |= {(stage, side): bound for stage in self.bounded for side in (0, 1)}
        return assumed

    def dead_regions(self, bound: float | None) -> Iterator[_Region]:
        """Beyond one line, or else beyond two on the same side, as after a prefix."""
        witness = self._witness(bound)
        left = []
        for e in self.lines:
            if self._is_dead((e,), bound, witness):
                yield (e,)
            else:
                left.append(e)
        for a, b in combinations(left, 2):
            same_side = _step(a, self.group) * _step(b, self.group) > 0
            if same_side and self._is_dead((a, b), bound, witness):
                yield (a, b)

    def _evaluate(self, holds: Mapping[Node, bool], bound: float | None) -> dict[Node, Interval]:
        known = {node: exactly(value) for node, value in holds.items()}
        for stage in self.bounded if bound else ():
            size = typical(self.group.extents[stage.walks]) * (bound or 0) ** 2
            known[stage.result] = within(size, stage.dtype)
        return known

    def _witness(self, bound: float | None) -> dict[Node, _Witness]:
        """Each stage's best term at a column that every row has, such as the diagonal."""
        group, n = self.group, self.group.variable("n")
        rows, count, m = group.extents["m"], group.extents["n"], group.at("m")
        found: dict[Node, _Witness] = {}
        for column in (m + count - rows, m, ZERO):
            # Where the row is empty, there is nothing to skip.
            if column == 0 or column.is_within(count):
                holds = {
                    node: bool(value)
                    for node, test in self.tests.items()
                    for value, sides in enumerate(test)
                    if any(e.substitute({n: column}).is_nonnegative for e in sides)
                }
                known = self._evaluate(holds, bound)
                for node in self.nodes:
                    known[node] = known.get(node) or interval_of(node, known)
                for stage in self.stream.stages:
                    value = known[term := stage.operands[0]]
                    if term not in found or _outdoes(stage, value, found[term].value):
                        found[term] = _Witness(value, column)
        return found

    def _is_dead(
        self, region: _Region, bound: float | None, witnesses: Mapping[Node, _Witness]
    ) -> bool:
        n, seen = self.group.variable("n"), dict[Node, Interval]()
        for term, (value, column) in witnesses.items():
            # A column that would be skipped itself vouches for nothing.
            is_outside = any((-1 - e.substitute({n: column})).is_nonnegative for e in region)
            seen[term] = value if is_outside else anything(term.dtype)
        holds = {
            node: bool(value)
            for node, test in self.tests.items()
            for value, sides in enumerate(test)
            if any((e - given).is_nonnegative for e in sides for given in region)
        }
        known = self._evaluate(holds, bound)
        for node in self.nodes:
            if node in self.stream.weights and self._vanishes(node, known, seen):
                known[node] = exactly(0)
            known[node] = known.get(node) or interval_of(node, known)
        return all(
            _is_idle(s, known[s.operands[0]], seen[s.operands[0]]) for s in self.stream.stages
        )

    def _vanishes(
        self, weight: Node, known: Mapping[Node, Interval], seen: Mapping[Node, Interval]
    ) -> bool:
        pivot, x = self.stream.weights[weight]
        value, other = known[x], seen[pivot.stage.operands[0]]
        if value.is_exactly(identity(pivot.stage.combiner, x.dtype)):
            return True
        gap = other.low - value.high if pivot.slope > 0 else value.low - other.high
        return not (value.may_be_nan or other.may_be_nan) and gap * abs(pivot.slope) > _UNDERFLOW


def _outdoes(stage: Stage, a: Interval, b: Interval) -> bool:
    """Whether the worst of `a` is better than the worst of `b`, for a stage that seeks extremes."""
    is_better = a.high < b.high if _seeks_least(stage) else a.low > b.low
    return is_better and not a.may_be_nan


def _seeks_least(stage: Stage) -> bool:
    return stage.combiner in ("min", "argmin", "and")


def _is_idle(stage: Stage, term: Interval, seen: Interval) -> bool:
    """Whether such terms change nothing, in a row that also has a term within `seen`."""
    dtype, combiner = stage.operands[0].dtype, stage.combiner
    if term.is_exactly(identity(combiner.removeprefix("arg"), dtype)):
        return True
    if dtype.kind == "bool" and combiner in ("and", "or"):
        return seen.is_exactly(combiner == "or")
    if combiner not in ("max", "min", "argmax", "argmin") or term.may_be_nan or seen.may_be_nan:
        return False
    return term.low > seen.high + 1 if _seeks_least(stage) else term.high < seen.low - 1


def _index_test(node: Node) -> tuple[list[Expr], list[Expr]] | None:
    if (name := operation(node)) not in ("lt", "le", "gt", "ge", "eq", "ne"):
        return None
    low, high = node.operands[::-1] if name in ("gt", "ge") else node.operands
    if operation(high) == "abs" and name not in ("eq", "ne"):
        # `a < |x|` is the negation of `|x| <= a`.
        test = _at_most(high, low, 1 if name in ("le", "ge") else 0)
        return test and (test[1], test[0])
    if name not in ("eq", "ne"):
        return _at_most(low, high, 1 if name in ("lt", "gt") else 0)
    if (a := _index(low)) is None or (b := _index(high)) is None:
        return None
    differ = [a - b - 1, b - a - 1]
    return (differ, []) if name == "eq" else ([], differ)


def _at_most(low: Node, high: Node, margin: int) -> tuple[list[Expr], list[Expr]] | None:
    """The test `low + margin <= high`."""
    is_size = operation(low) == "abs"
    if (a := _index(low.operands[0] if is_size else low)) is None or (b := _index(high)) is None:
        return None
    room = b - margin
    return ([a - room - 1, -a - room - 1], []) if is_size else ([a - room - 1], [room - a])


def _index(node: Node) -> Expr | None:
    """An integer that is made of positions and sizes alone, and does not wrap."""
    if node.dtype.kind != "signed" or node.dtype.size < 4:
        return None
    parts = [part for operand in node.operands if (part := _index(operand)) is not None]
    match operation(node), parts:
        case _ if len(parts) < len(node.operands):
            return None
        case "add", [a, b]:
            index = a + b
        case "sub", [a, b]:
            index = a - b
        case "mul", [a, b]:
            index = a * b
        case "neg", [a]:
            index = -a
        case "cast" | "copy", [a]:
            index = a
        case _ if isinstance(node, Constant):
            index = as_expr(int(node.value.elements[0]))
        case _ if isinstance(node, Position):
            index = node.index
        case _:
            return None
    # A dynamic size is taken to fit the type that the program counts it in.
    sizes = {v: as_expr(typical(v.expr)) for v in index.variables if v.extent is None}
    bounds = [bound.substitute(sizes) for bound in (index.lower, index.upper) if bound is not None]
    return index if len(bounds) == 2 and all(map(_fits, bounds)) else None


def _fits(bound: Expr) -> bool:
    return fits_32_bits(bound) or bound.value is None
