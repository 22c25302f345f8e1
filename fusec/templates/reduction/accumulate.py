"""The running state of a reduction, and how the states of its lanes become one."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from math import inf

from xdsl.ir import Operation, SSAValue

from fusec.analysis.expr import Expr
from fusec.dialects import tile
from fusec.dialects.types import dtype_of
from fusec.dtypes import F32, F64, I16, I32, I64, UI16, UI32
from fusec.scalar_ops import identity
from fusec.templates.code import Code, Values, lanes_of, vector
from fusec.templates.cost import typical
from fusec.templates.formula import Apply, Node
from fusec.templates.group import Group
from fusec.templates.indices import fits_32_bits
from fusec.templates.point import Frame, Point

Across = Callable[[str, SSAValue], SSAValue]
"""Combines a value over all the lanes and threads that share a row."""

LONGEST_SUM = 4096
"""Terms that one f32 accumulator takes before its rounding errors begin to show."""
_WORTH_FINALISTS = 16
"""Terms from which `_Extremum` makes up for its longer finish."""


class Accumulator:
    def __init__(self, op: Operation, combiner: str, group: Group, code: Code) -> None:
        self.op, self.combiner, self.group, self.code = op, combiner, group, code
        self.element = group.operands[op][0]
        self.dtype = self.element.dtype.arithmetic

    def start(self, lanes: int) -> Values:
        return (self.code.constant(identity(self.combiner, self.dtype), self.dtype, lanes),)

    def step(self, state: Values, point: Point, walked: str = "c") -> Values:
        """Takes in the point's elements. Lanes past the end of `walked` count for nothing."""
        x = self.code.cast(point.value(self.element), self.dtype)
        if (valid := point.valid(walked)) is not None:
            nothing = self.code.constant(identity(self.combiner, self.dtype), self.dtype)
            x = self.code.apply("select", valid, x, nothing)
        return self._take(state, x, point)

    def finish(self, state: Values, across: Across) -> SSAValue:
        return self.code.cast(across(self.combiner, state[0]), dtype_of(self.op.results[0]))

    def _take(self, state: Values, x: SSAValue, point: Point) -> Values:
        return (self.code.apply(self.combiner, state[0], x),)


class _SumOfProducts(Accumulator):
    """Contracts the multiply, whose rounded value nothing else sees."""

    def step(self, state: Values, point: Point, walked: str = "c") -> Values:
        a, b = map(point.value, self.element.operands)
        total, valid = self.code.apply("fma", a, b, state[0]), point.valid(walked)
        return (total if valid is None else self.code.apply("select", valid, total, state[0]),)


class _CompensatedSum(Accumulator):
    """Kahan's sum, for a GPU, where f64 may be thirty times as slow."""

    def start(self, lanes: int) -> Values:
        return super().start(lanes) * 2

    def _take(self, state: Values, x: SSAValue, point: Point) -> Values:
        apply, (total, excess) = self.code.apply, state
        term = apply("sub", x, excess)
        new = apply("add", total, term)
        excess = apply("sub", apply("sub", new, total), term)
        finite = apply("lt", apply("abs", excess), self.code.constant(inf, F32))
        return new, apply("select", finite, excess, self.code.constant(0, F32))


class _WideSum(Accumulator):
    """A CPU's long sum along one row. It adds lanes in fours first, to convert fewer to f64."""

    def start(self, lanes: int) -> Values:
        self.lanes = lanes
        return (self.code.constant(0, F64, max(lanes // 4, 1)),)

    def _take(self, state: Values, x: SSAValue, point: Point) -> Values:
        code, few = self.code, vector(F32, lanes_of(state[0]))
        folded = code.pure("fold", few, code.splat(x, self.lanes), literal="add")
        return (code.apply("add", state[0], code.cast(folded, F64)),)


class _Extremum(Accumulator):
    """An f32 maximum or minimum in three integer instructions a vector, where a CPU needs five.

    The winner, be it a NaN of either sign or a zero, has the bits that are greatest or least as a
    signed integer, or greatest as an unsigned one. So three finalists are kept. Widening keeps
    the order, so halves are compared as they are, twice as many at a time.
    """

    def __init__(self, op: Operation, combiner: str, group: Group, code: Code) -> None:
        super().__init__(op, combiner, group, code)
        self.element = _unwidened(self.element)
        self.dtype = self.element.dtype
        signed, unsigned = (I32, UI32) if self.dtype is F32 else (I16, UI16)
        self._orders = (("max", signed), ("min", signed), ("max", unsigned))

    def start(self, lanes: int) -> Values:
        (nothing,) = super().start(lanes)
        return tuple(self.code.bitcast(nothing, dtype) for _, dtype in self._orders)

    def _take(self, state: Values, x: SSAValue, point: Point) -> Values:
        return tuple(
            self.code.apply(pick, best, self.code.bitcast(x, dtype))
            for best, (pick, dtype) in zip(state, self._orders, strict=True)
        )

    def finish(self, state: Values, across: Across) -> SSAValue:
        code = self.code
        finalists = (code.cast(code.bitcast(bits, self.dtype), F32) for bits in state)
        return super().finish((reduce(partial(code.apply, self.combiner), finalists),), across)


class _Search(Accumulator):
    """The best element so far and its position."""

    def start(self, lanes: int) -> Values:
        self.position = I32 if fits_32_bits(self.group.extents["c"] + 1024) else I64
        return (*super().start(lanes), self.code.constant(0, self.position, lanes))

    def _take(self, state: Values, x: SSAValue, point: Point) -> Values:
        apply, (best, where) = self.code.apply, state
        # Put this way round, a NaN beats every number and loses to an earlier NaN.
        no_better = apply("le" if self.combiner == "max" else "ge", x, best)
        keep = apply("or", no_better, apply("ne", best, best))
        here = point.lanes_index(point.index(self.group.at("c")), self.position)
        return apply("select", keep, best, x), apply("select", keep, where, here)

    def finish(self, state: Values, across: Across) -> SSAValue:
        apply, (best, where) = self.code.apply, state
        wins = apply("or", apply("eq", best, across(self.combiner, best)), apply("ne", best, best))
        never = self.code.constant(self.position.highest, self.position)
        first = across("min", apply("select", wins, where, never))
        return self.code.cast(first, dtype_of(self.op.results[0]))


def accumulator(op: Operation, frame: Frame, terms: Expr, *, one_row: bool = False) -> Accumulator:
    """An accumulator that stays accurate over `terms` steps, perhaps with all lanes in one row."""
    group, code = frame.group, frame.code
    if isinstance(op, tile.ArgReduceOp):
        return _Search(op, "max" if isinstance(op, tile.ArgmaxOp) else "min", group, code)
    assert isinstance(op, (tile.ReduceOp, tile.ScanOp))
    plain = Accumulator(op, op.combiner.data, group, code)
    if (plain.combiner, plain.dtype) == ("add", F32) and not (LONGEST_SUM - terms).is_nonnegative:
        if frame.workspace is None:
            return _CompensatedSum(op, "add", group, code)
        if one_row:
            return _WideSum(op, "add", group, code)
        plain.dtype = F64
    elif isinstance(op, tile.ReduceOp):
        if plain.combiner == "add" and _is_lone_product(op, group):
            return _SumOfProducts(op, "add", group, code)
        is_long_on_cpu = frame.workspace is not None and typical(terms) >= _WORTH_FINALISTS
        if plain.combiner in ("max", "min") and plain.dtype is F32 and is_long_on_cpu:
            return _Extremum(op, plain.combiner, group, code)
    return plain


def _is_lone_product(op: tile.ReduceOp, group: Group) -> bool:
    element = group.operands[op][0]
    return (
        isinstance(element, Apply)
        and element.op.name == "tile.mul"
        and element.dtype in (F32, F64)
        and element.op is op.source.owner
        and op.source.has_one_use()
    )


def wider_sums(ops: Sequence[Operation], group: Group) -> dict[Operation, Operation]:
    """For each f32 sum whose terms another of the ops sums in f64, that other op."""
    terms = {
        op: group.operands[op][0]
        for op in ops
        if isinstance(op, tile.ReduceOp) and op.combiner.data == "add"
    }
    wide = {_unwidened(node): op for op, node in terms.items() if node.dtype is F64}
    return {
        op: wide[_unwidened(node)]
        for op, node in terms.items()
        if node.dtype is F32 and _unwidened(node) in wide
    }


def _unwidened(node: Node) -> Node:
    """A float before the casts that only widen it."""
    while isinstance(node, Apply) and isinstance(node.op, tile.CastOp):
        (source,) = node.operands
        if not (source.dtype.is_float and source.dtype.size < node.dtype.size):
            break
        node = source
    return node


def across_lanes(code: Code, combiner: str, value: SSAValue) -> SSAValue:
    if lanes_of(value) == 1:
        return value
    return code.pure("reduce", vector(dtype_of(value)), value, literal=combiner)
