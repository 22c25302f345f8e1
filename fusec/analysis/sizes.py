"""Which sizes are equal in a block, and what must be checked at run time for that to hold."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from math import lcm

from xdsl.dialects import arith, cf, scf
from xdsl.dialects.builtin import i1
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, Operation, SSAValue
from xdsl.traits import IsolatedFromAbove

from fusec.analysis.expr import ONE, ZERO, Expr, Var, position, product
from fusec.analysis.memo import remembered
from fusec.analysis.positions import apply_map
from fusec.analysis.shapes import Extents, Shapes
from fusec.dialects import tile
from fusec.dialects.tile.reductions import without
from fusec.dialects.tile.sorting import LONGEST_SORT
from fusec.dialects.types import INDEX, is_tensor, shape_of


@dataclass(frozen=True)
class Requirement:
    """`lhs == rhs`, or else `lhs >= rhs`, unless `count` is 0."""

    op: Operation
    message: str
    lhs: Expr
    rhs: Expr
    is_equality: bool
    count: Expr = ONE


class Sizes:
    """The shapes in one block, with equal sizes spelled alike.

    An op is valid only for some sizes: the operands of an add have one shape, for one. Whatever
    cannot be proven is assumed, and listed in `requirements` for the host program to check.
    """

    def __init__(
        self, block: Block, outer: "Sizes | None" = None, natural: Collection[SSAValue] = ()
    ) -> None:
        self.block = block
        self.shapes: Shapes = outer.shapes if outer else Shapes(natural)
        self.requirements: list[Requirement] = []
        self._equal: dict[Var, Expr] = dict(outer._equal) if outer else {}
        self._cache: dict[SSAValue, Extents] = {}
        self._checked: set[tuple[Expr, bool, Expr]] = set()
        self._define(block.args)
        for op in block.ops:
            for inner in op.body.ops if isinstance(op, tile.SegmentOp) else [op]:
                self._define(() if inner.regions else inner.results)
                for requirement in _requirements(inner, self.shapes):
                    self._assume(requirement)
            self._define(op.results)
        if isinstance(function := block.parent_op(), FuncOp):
            self._assume_multiples(function)

    @staticmethod
    def of(block: Block) -> "Sizes":
        """The sizes of `block`, with all that the blocks around it establish."""
        op = block.parent_op()
        if isinstance(op, tile.SegmentOp) and op.parent is not None:
            return Sizes.of(op.parent)
        if op is None or op.parent is None or op.has_trait(IsolatedFromAbove):
            return Sizes(block)
        return Sizes(block, Sizes.of(op.parent))

    def shape(self, value: SSAValue) -> Extents:
        if (shape := self._cache.get(value)) is None:
            shape = self._cache[value] = tuple(map(self.canonical, self.shapes.shape(value)))
        return shape

    def index(self, size: tile.Size) -> Expr:
        return self.canonical(self.shapes.index(size))

    def count(self, value: SSAValue) -> Expr:
        return _count(self.shape(value))

    def canonical(self, e: Expr) -> Expr:
        return e.substitute(self._equal)

    def assuming(self, values: Mapping[Var, Expr]) -> "Sizes":
        """These sizes, with expressions of new variables in place of some parameters."""
        result = copy(self)
        result._cache = {}
        for variable, value in values.items():
            result._replace(variable, value)
        return result

    def _define(self, values: Iterable[SSAValue]) -> None:
        # Parameters are numbered as they are first met, and that must be program order.
        for value in values:
            if value.type in (INDEX, i1) or (is_tensor(value) and None in shape_of(value)):
                self.shapes.shape(value)

    def _assume(self, r: Requirement) -> None:
        gap, count = self.canonical(r.lhs - r.rhs), self.canonical(r.count)
        proven = gap == 0 if r.is_equality else gap.is_nonnegative
        if proven or count == 0 or (gap, r.is_equality, count) in self._checked:
            return
        self._checked.add((gap, r.is_equality, count))
        lhs, rhs = self.canonical(r.lhs), self.canonical(r.rhs)
        self.requirements.append(Requirement(r.op, r.message, lhs, rhs, r.is_equality, count))
        if count != 1 or not gap.variables:
            return
        if r.is_equality:
            # The newest parameter goes, so that each size is known as early as it can be.
            newest = max(gap.variables, key=lambda variable: int(variable.name[1:]))
            for solved in (newest.expr - gap, newest.expr + gap):
                if newest not in solved.variables:
                    self._replace(newest, solved)
        elif isinstance(signed := gap.atom, Var):
            natural = signed.natural()
            self.shapes.origins[natural] = self.shapes.origins[signed]
            self._replace(signed, natural.expr)

    def _assume_multiples(self, function: FuncOp) -> None:
        """Spells a multiple of 8 as `n // 8 * 8`. It comes last, as that hides `n`."""
        multiples: dict[Expr, int] = {}
        for argument in self.block.args:
            for axis, declared in tile.declared_sizes(argument).items():
                size = self.canonical(self.shapes.shape(argument)[axis or 0])
                multiples[size] = lcm(multiples.get(size, 1), declared.multiple)
        for size, multiple in multiples.items():
            message = f"a size is not a multiple of {multiple}"
            self._assume(Requirement(function, message, size % multiple, ZERO, True))
        for size, multiple in multiples.items():
            if multiple > 1 and isinstance(size.atom, Var) and size.is_nonnegative:
                self._replace(size.atom, size // multiple * multiple)

    def _replace(self, variable: Var, value: Expr) -> None:
        change = {variable: value}
        self._equal = {old: new.substitute(change) for old, new in self._equal.items()} | change


_count = remembered(product)


def blocks_with_sizes(root: Operation) -> Iterator[Sizes]:
    """The sizes of each block under `root`, outermost first. Segments and kernels stay closed."""
    pending: list[tuple[Operation, Sizes | None]] = [(root, None)]
    while pending:
        op, outer = pending.pop()
        for block in [block for region in op.regions for block in region.blocks]:
            if isinstance(block.last_op, tile.YieldOp):
                continue
            sizes = Sizes(block, None if op.has_trait(IsolatedFromAbove) else outer)
            yield sizes
            pending += [(inner, sizes) for inner in reversed(block.ops) if inner.regions]


def _requirements(op: Operation, shapes: Shapes) -> Iterator[Requirement]:
    def equal(a: Iterable[Expr], b: Iterable[Expr], what: str) -> Iterator[Requirement]:
        for x, y in zip(a, b, strict=False):
            if x != y:
                yield Requirement(op, f"{op.name}: {what}", x, y, True)

    def within(
        low: Expr, high: Expr, extent: Expr, what: str, count: Expr | None = None
    ) -> Iterator[Requirement]:
        count = product(shapes.shape(op.results[0])) if count is None else count
        yield Requirement(op, f"{op.name}: {what}", low, ZERO, False, count)
        yield Requirement(op, f"{op.name}: {what}", extent, high + 1, False, count)

    differ = "the operands' sizes differ"
    if isinstance(op, tile.SizedOp):
        for given in map(shapes.index, op.size_operands()):
            yield Requirement(op, f"{op.name}: a size is negative", given, ZERO, False)
    match op:
        case cf.AssertOp() if isinstance(test := op.arg.owner, arith.CmpiOp):
            if test.predicate.value.data == 0 and test.lhs.type == INDEX:
                a, b = shapes.index(test.lhs), shapes.index(test.rhs)
                yield Requirement(op, op.msg.data, a, b, True)
        case scf.ForOp() if op.step.type == INDEX:
            step = shapes.index(op.step)
            yield Requirement(op, f"{op.name}: the step must be positive", step, ONE, False)
        case scf.YieldOp() if (parent := op.parent_op()) is not None:
            kept = parent.operands if isinstance(parent, scf.WhileOp) else parent.results
            for new, old in zip(op.operands, kept, strict=False):
                if is_tensor(new) and is_tensor(old):
                    what = "a tensor must have one shape on every path"
                    yield from equal(shapes.shape(new), shapes.shape(old), what)
        case tile.RoutineOp():
            for first, *others in ([shapes.shape(x)[n] for x, n in s] for s in op.axes().values()):
                yield from equal([first] * len(others), others, differ)
        case tile.SliceOp():
            rows = zip(op.get_offsets(), op.get_strides(), op.result_sizes(), strict=True)
            for (offset, stride, size), extent in zip(rows, shapes.shape(op.source), strict=True):
                first = shapes.index(offset)
                ends = (first, first + (shapes.index(size) - 1) * stride)
                low, high = ends if stride >= 0 else ends[::-1]
                yield from within(low, high, extent, "the slice is out of bounds")
        case tile.UpdateSliceOp():
            count, shapes_ = product(shapes.shape(op.update)), map(shapes.shape, op.operands[:2])
            steps = zip(op.get_offsets(), op.get_strides(), *shapes_, strict=True)
            for offset, stride, extent, n in steps:
                is_clamped = isinstance(offset, SSAValue) and is_tensor(offset)
                first = ZERO if is_clamped else shapes.index(offset)
                last = first + (n - 1) * stride
                yield from within(first, last, extent, "the update is out of bounds", count)
        case tile.ScatterOp():
            part, counting = shapes.shape(op.part), op.counting_axis
            window = (*part[:counting], *part[counting + 1 :])
            for axis, (n, extent) in enumerate(zip(window, shapes.shape(op.result), strict=False)):
                if axis not in op.axes.get_values():
                    yield from within(ZERO, n - 1, extent, "the window is out of bounds", ONE)
            for update in op.updates:
                yield from equal(shapes.shape(update), part, differ)
            for index in op.indices:
                for n, static, own in zip(part, shape_of(index), shapes.shape(index), strict=True):
                    if static != 1:
                        yield from equal([own], [n], differ)
        case tile.ReindexOp():
            at = [position(f"i{i}", n) for i, n in enumerate(shapes.shape(op.result))]
            for e, extent in zip(apply_map(op.map.data, at), shapes.shape(op.source), strict=True):
                assert e.lower is not None and e.upper is not None
                yield from within(e.lower, e.upper, extent, "the map reads out of bounds")
        case tile.GatherOp():
            for extent in shapes.shape(op.source):
                yield from within(ZERO, ZERO, extent, "the source is empty")
        case tile.PadOp():
            for extent, (_, _, gap) in zip(shapes.shape(op.source), op.amounts(), strict=True):
                if gap and extent != 0:
                    message = f"{op.name}: interior padding needs an element"
                    yield Requirement(op, message, extent, ONE, False)
    if not (isinstance(op, tile.TensorOp) or tile.is_compute(op)) or not any(
        is_tensor(value) and None in shape_of(value) for value in (*op.operands, *op.results)
    ):
        return
    result = shapes.shape(op.results[0])
    yield from equal(shapes.computed_shape(op) or (), result, "the result's size differs")
    match op:
        case tile.BroadcastOp():
            for axis, extent, static in zip(
                op.dims.get_values(), shapes.shape(op.source), shape_of(op.source), strict=True
            ):
                if static != 1:
                    yield from equal([extent], [result[axis]], "a size differs from the result's")
        case tile.ReshapeOp():
            counts = [product(shapes.shape(op.source))], [product(result)]
            yield from equal(*counts, "the number of elements changes")
        case tile.ConcatOp():
            axis = op.axis.value.data
            for shape in map(shapes.shape, op.sources):
                yield from equal((*shape[:axis], result[axis], *shape[axis + 1 :]), result, differ)
        case tile.MatmulOp():
            lhs, rhs = shapes.shape(op.lhs), shapes.shape(op.rhs)
            yield from equal((*lhs[:-2], lhs[-1]), rhs[:-1], differ)
        case tile.GatherOp():
            for index in op.indices:
                yield from equal(shapes.shape(index), result, differ)
        case tile.FoldingOp():
            walked = shapes.shape(op.source)
            for term in op.others:
                yield from equal(shapes.shape(term), walked, differ)
            for start in op.starts:
                yield from equal(shapes.shape(start), without(walked, op.walked_axes()), differ)
        case tile.ArgsortOp():
            for key in op.others:
                yield from equal(shapes.shape(key), shapes.shape(op.source), differ)
            length, message = shapes.shape(op.source)[op.axis.value.data], f"{op.name}: the axis is"
            yield Requirement(op, f"{message} too short", length, ZERO + (op.wanted or 0), False)
            yield Requirement(op, f"{message} too long", ZERO + LONGEST_SORT, length, False)
        case _ if op.has_trait(tile.Elementwise):
            for operand in op.operands:
                yield from equal(shapes.shape(operand), result, differ)
