"""The symbolic shape of each tensor, and the symbolic value of each `index`."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from xdsl.dialects import arith, scf
from xdsl.dialects.builtin import IntegerAttr
from xdsl.ir import BlockArgument, Operation, OpResult, SSAValue

from fusec.analysis.expr import Expected, Expr, Var, as_expr, total
from fusec.dialects import tile
from fusec.dialects.types import INDEX, is_tensor, shape_of

Extents = tuple[Expr, ...]


class Origin(NamedTuple):
    """What a parameter stands for: an axis of a tensor, or an `index` value."""

    value: SSAValue
    axis: int | None


class Shapes:
    """Derives sizes from their definitions alone, on demand, so it can follow IR being built.

    A size that cannot be derived is a parameter of its own. `Sizes` adds the equalities that a
    program needs in order to be valid.
    """

    def __init__(self, natural: Collection[SSAValue] = ()) -> None:
        self._natural = natural
        """Index values that are known not to be negative."""
        self.origins: dict[Var, Origin] = {}
        """Every parameter so far, oldest first."""
        self._known: dict[SSAValue, Extents] = {}

    def shape(self, value: SSAValue) -> Extents:
        pending = [value]
        while pending:
            if pending[-1] in self._known:
                pending.pop()
            elif missing := [v for v in _dependencies(pending[-1]) if v not in self._known]:
                pending += missing
            else:
                self._known[pending[-1]] = self._derive(pending[-1])
        return self._known[value]

    def index(self, size: tile.Size) -> Expr:
        return as_expr(size) if isinstance(size, int) else self.shape(size)[0]

    def computed_shape(self, op: Operation) -> Extents | None:
        """The shape that an op's operands give its result, whatever its type says."""
        match op:
            case tile.SizedOp():
                return tuple(map(self.index, op.result_sizes()))
            case tile.TransposeOp():
                return tuple(self.shape(op.source)[i] for i in op.permutation.get_values())
            case tile.ConcatOp():
                axis, first = op.axis.value.data, self.shape(op.sources[0])
                joined = total(self.shape(source)[axis] for source in op.sources)
                return (*first[:axis], joined, *first[axis + 1 :])
            case tile.PadOp():
                return tuple(
                    n + low + high + (0 if n == 0 else (n - 1) * gap)
                    for n, (low, high, gap) in zip(self.shape(op.source), op.amounts(), strict=True)
                )
            case tile.GatherOp():
                return self.shape(op.indices[0])
            case tile.ReduceOp() | tile.ArgReduceOp() | tile.FoldOp():
                axes = op.walked_axes()
                return tuple(n for i, n in enumerate(self.shape(op.source)) if i not in axes)
            case tile.ArgsortOp() if op.wanted is not None:
                axis, shape = op.axis.value.data, self.shape(op.source)
                return (*shape[:axis], as_expr(op.wanted), *shape[axis + 1 :])
            case tile.MatmulOp():
                return (*self.shape(op.lhs)[:-1], self.shape(op.rhs)[-1])
        if op.operands and (isinstance(op, tile.BarrierOp) or tile.is_compute(op)):
            return self.shape(op.operands[0])
        return None

    def _derive(self, value: SSAValue) -> Extents:
        if is_tensor(value) and None not in shape_of(value):
            return tuple(as_expr(size or 0) for size in shape_of(value))
        if is_tensor(value) and isinstance(value.owner, scf.IfOp):
            return self._either(value, value.owner)
        if (same := same_shape_as(value)) is not None and _follows(value, same):
            derived: Extents | None = self._known[same]
        elif not isinstance(value, OpResult) or not _dependencies(value):
            derived = None
        elif isinstance(value.op, tile.RoutineOp):
            derived = tuple(map(self.index, value.op.result_sizes(value.index)))
        elif is_tensor(value):
            derived = self.computed_shape(value.op)
        else:
            derived = None if (e := self._arithmetic(value.op)) is None else (e,)
        if not is_tensor(value):
            match value.owner:
                case arith.ConstantOp(value=IntegerAttr(value=number)):
                    return (as_expr(number.data if value.type == INDEX else number.data & 1),)
            return derived or (self._parameter(value, None),)
        static = shape_of(value)
        if derived is not None and len(derived) != len(static):
            derived = None
        return tuple(
            as_expr(n) if n is not None else derived[i] if derived else self._parameter(value, i)
            for i, n in enumerate(static)
        )

    def _either(self, value: SSAValue, op: scf.IfOp) -> Extents:
        """The size that the arms give each axis, or a parameter if they give different ones."""
        shape = []
        for axis, sizes in enumerate(zip(*map(self.shape, arms_of(value)), strict=True)):
            outside = {size for size in sizes if self._precedes(size, op)}
            shape.append(outside.pop() if len(outside) == 1 else self._parameter(value, axis))
        return tuple(shape)

    def _precedes(self, size: Expr, op: Operation) -> bool:
        """Whether the size is known outside the regions of `op`."""
        return not any(op.is_ancestor(self.origins[v].value.owner) for v in size.variables)

    def _parameter(self, value: SSAValue, axis: int | None) -> Expr:
        declared = tile.declared_sizes(value) if isinstance(value, BlockArgument) else {}
        own = declared.get(axis, tile.SizeRange())
        variable = Var(
            f"s{len(self.origins)}",
            signed=axis is None and value not in self._natural,
            expected=Expected(own.least, own.max, own.hint),
        )
        self.origins[variable] = Origin(value, axis)
        return variable.expr

    def _arithmetic(self, op: Operation) -> Expr | None:
        if isinstance(op, tile.DimOp):
            return self.shape(op.source)[op.axis.value.data]
        a, b = map(self.index, op.operands)
        match op:
            case arith.AddiOp():
                return a + b
            case arith.SubiOp():
                return a - b
            case arith.MuliOp():
                return a * b
            case arith.MaxSIOp() | arith.MinSIOp():
                for high, low in ((a, b), (b, a)):
                    if (high - low).is_nonnegative:
                        return high if isinstance(op, arith.MaxSIOp) else low
                return None
        if b == 0 or not b.is_nonnegative:
            return None
        match op:
            case arith.FloorDivSIOp():
                return a // b
            case arith.CeilDivSIOp():
                return a.ceildiv(b)
            case _ if (
                b.value is not None and a.is_multiple_of(b.value) and op.name == "arith.divsi"
            ):
                return a // b
            case _ if not a.is_nonnegative:
                return None
            case arith.DivSIOp() | arith.DivUIOp():
                return a // b
        return a % b


_ARITHMETIC = (
    *(arith.AddiOp, arith.SubiOp, arith.MuliOp, arith.MaxSIOp, arith.MinSIOp),
    *(arith.DivSIOp, arith.DivUIOp, arith.FloorDivSIOp, arith.CeilDivSIOp),
    *(arith.RemSIOp, arith.RemUIOp),
)


def same_shape_as(value: SSAValue) -> SSAValue | None:
    """The value whose shape a region's argument or result has. Loops keep their shapes."""
    if isinstance(value, BlockArgument):
        op, number = value.block.parent_op(), value.index
    else:
        assert isinstance(value, OpResult)
        op, number = value.op, value.index
    inward = isinstance(value, BlockArgument)
    match op:
        case tile.SegmentOp():
            return op.inputs[number] if inward else _yielded(op)[number]
        case scf.ForOp():
            return op.iter_args[number - inward] if number >= inward else None
        case scf.IfOp():
            return _yielded(op)[number]
        case scf.WhileOp():
            if value.owner is op.before_region.block:
                return op.arguments[number]
            return _yielded(op)[number + 1]
    return None


def arms_of(result: SSAValue) -> list[SSAValue]:
    """What each arm of an `scf.if` yields for one of its results."""
    assert isinstance(result, OpResult)
    return [_yielded(result.op, arm)[result.index] for arm in (0, 1)]


def _yielded(op: Operation, region: int = 0) -> Sequence[SSAValue]:
    end = op.regions[region].block.last_op
    assert end is not None
    return end.operands


def _follows(value: SSAValue, source: SSAValue) -> bool:
    """A loop keeps a tensor's shape but changes an index; a segment passes both on."""
    return is_tensor(source) or isinstance(value.owner.parent_op(), tile.SegmentOp)


def _dependencies(value: SSAValue) -> Sequence[SSAValue]:
    if is_tensor(value) and None not in shape_of(value):
        return ()
    if is_tensor(value) and isinstance(value.owner, scf.IfOp):
        return arms_of(value)
    if (same := same_shape_as(value)) is not None:
        return [same] if _follows(value, same) else ()
    op = value.owner
    if isinstance(op, Operation) and (
        isinstance(op, (tile.TensorOp, tile.DimOp, tile.RoutineOp))
        or (isinstance(op, _ARITHMETIC) and value.type == INDEX)
        or tile.is_compute(op)
    ):
        return [v for v in op.operands if is_tensor(v) or v.type == INDEX]
    return ()
