"""Traces what a group computes at one point of its loop nest, with every view folded into a load.

Tracing starts from an element of a result and asks for the elements that it needs. An elementwise
member is evaluated wherever it is asked for, so one mechanism fuses through any stack of views. A
stage, which is a reduction, a scan or a matmul, has its result only where the nest is.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import permutations
from weakref import WeakKeyDictionary

import numpy as np
from xdsl.ir import Operation, SSAValue

from fusec.analysis.aliases import storage_of
from fusec.analysis.expr import ZERO, Expr, Var, as_expr, total
from fusec.analysis.positions import Coordinates, apply_map, linearize, reshape
from fusec.analysis.sizes import Sizes
from fusec.dialects import device, tile
from fusec.dialects.types import dtype_of, shape_of
from fusec.dtypes import DType
from fusec.templates.formula import (
    Apply,
    Choose,
    Constant,
    Guards,
    Load,
    Node,
    Position,
    Stage,
    constant,
    derived,
    operation,
)
from fusec.templates.nest import Refusal
from fusec.trampoline import Recursive, run

TOO_LONG = "it would recompute its values at too many positions"

_LONGEST_INDEX = 2000
"""Characters. Each reshape after a transpose can double an index."""
_MAX_GUARDS = 48
"""Each may become a nested `if`, and Python's parser stops at 100."""

_Moves = dict[tuple[Operation, Coordinates], tuple[Coordinates, int]]
_moves: WeakKeyDictionary[Sizes, _Moves] = WeakKeyDictionary()
"""Where views lead, and the length of that position. A block's groups ask much the same."""


class Tracer:
    def __init__(self, members: Collection[Operation], sizes: Sizes, budget: int) -> None:
        self.members, self.sizes = members, sizes
        self.held: dict[Operation, tuple[Stage, Coordinates]] = {}
        """Each op's stage, and the element of its result that the nest holds."""
        self.elsewhere: Callable[[Stage, Coordinates], Node | None] = lambda stage, at: None
        """Another element of a stage's result, where the layout has a way to get it."""
        self.indices: dict[Var, Node] = {}
        """The data behind each variable that a gather brings in. It is clamped to the extent."""
        self._overwritten = {
            storage_of(op.destination) for op in members if isinstance(op, tile.WriteOp)
        }
        """No lane may read these needlessly, as another thread may be writing there."""
        self._budget = budget
        # A kernel spells its sizes anew, and must not refuse what was planned just under the limit.
        is_outlined = isinstance(sizes.block.parent_op(), device.KernelOp)
        self._longest = _LONGEST_INDEX * (8 if is_outlined else 1)
        self._traced: dict[tuple[SSAValue, Coordinates, Guards], Node] = {}
        self._moves = _moves.setdefault(sizes, {})
        self._loads: dict[tuple[SSAValue, Expr, Guards], Node] = {}

    def trace(self, value: SSAValue, at: Coordinates, guards: Guards = ()) -> Node:
        return run(self._trace(value, at, guards))

    def position_of(self, node: Node, value: SSAValue) -> Coordinates | None:
        """Which element of `value` the node is, if it was traced as one."""
        found = (at for (v, at, _), each in self._traced.items() if each is node and v is value)
        return next(found, None)

    def _trace(self, value: SSAValue, at: Coordinates, guards: Guards) -> Recursive[Node]:
        key = (value, at, guards)
        if (node := self._traced.get(key)) is not None:
            return node
        if len(self._traced) > self._budget or len(guards) > _MAX_GUARDS:
            raise Refusal(TOO_LONG)
        op = value.owner
        if isinstance(op, tile.ViewOp):
            node = yield from self._view(op, at, guards)
        elif not isinstance(op, Operation) or op not in self.members:
            node = self._load(value, at, guards)
        elif isinstance(op, (tile.AxesOp, tile.MatmulOp)):
            node = self._result(op, at)
        elif isinstance(op, tile.WriteOp):
            raise Refusal(f"the result of {op.name} is complete only once its kernel has run")
        else:
            operands = []
            for operand in op.operands:
                known = self._traced.get((operand, at, guards))
                operands.append(known or (yield self._trace(operand, at, guards)))
            if tile.has_formula(op):
                (node,) = tile.formula_of(op).run(operands, node_for)
            else:
                node = Apply(dtype_of(value), tuple(operands), *self.needs((), operands), op)
        self._traced[key] = node
        return node

    def _result(self, op: Operation, at: Coordinates) -> Node:
        if op in self.held:
            (stage, held), shape = self.held[op], self.sizes.shape(op.results[0])
            # Nothing reads an empty result, whatever position is asked for.
            if 0 in shape or linearize(held, shape) == linearize(at, shape):
                return stage.result
            if (node := self.elsewhere(stage, at)) is not None:
                return node
        raise Refusal(f"the result of {op.name} is read where the loop nest does not hold it")

    def _gathered(self, indices: Iterable[Expr]) -> tuple[Node, ...]:
        if not self.indices:
            return ()
        variables = sorted({variable for index in indices for variable in index.variables})
        return tuple(self.indices[variable] for variable in variables if variable in self.indices)

    def needs(
        self, indices: Sequence[Expr], operands: Sequence[Node]
    ) -> tuple[frozenset[Var], frozenset[Stage]]:
        variables = frozenset(
            variable
            for index in indices
            for variable in index.variables
            if variable.extent is not None and variable not in self.indices
        )
        stages: frozenset[Stage] = frozenset()
        for operand in operands:
            variables |= operand.variables
            stages |= operand.stages
        return variables, stages

    def _load(self, source: SSAValue, at: Coordinates, guards: Guards) -> Node:
        dtype, shape = dtype_of(source), self.sizes.shape(source)
        if 0 in shape:
            return constant(tile.Literal(dtype, bytes(dtype.size)))
        offset = linearize(at, shape)
        # A guard on other loop variables cannot make this address bad, and would pin it in a loop.
        guards = tuple(
            guard
            for guard in guards
            if source in self._overwritten
            or not guard.variables.isdisjoint(offset.variables)
            or all(variable.extent is None for variable in guard.variables)
        )
        if (node := self._loads.get((source, offset, guards))) is None:
            operands = self._gathered([offset, *guards])
            needs = self.needs([offset, *guards], operands)
            node = self._loads[source, offset, guards] = Load(
                dtype, operands, *needs, source, offset, guards
            )
        return node

    def position(self, index: Expr, dtype: DType) -> Node:
        operands = self._gathered([index])
        return Position(dtype, operands, *self.needs([index], operands), index)

    def _view(self, op: tile.ViewOp, at: Coordinates, guards: Guards) -> Recursive[Node]:
        match op:
            case tile.ConstantOp(value=value) if value.data.is_splat:
                return constant(value.data)
            case tile.ConstantOp():
                return self._load(op.result, at, guards)
            case tile.IotaOp():
                return self.position(at[op.axis.value.data], dtype_of(op.result))
            case tile.FromScalarOp():
                return self.position(self.sizes.index(op.source), dtype_of(op.result))
            case tile.ConcatOp():
                pieces = [s for s in op.sources if self.sizes.count(s) != 0] or op.sources[:1]
                return (yield self._concat(pieces, op.axis.value.data, at, guards))
            case tile.PadOp():
                return (yield self._pad(op, at, guards))
            case tile.GatherOp():
                return (yield self._gather(op, at, guards))
        if (moved := self._moves.get((op, at))) is None:
            source = source_position(op, at, self.sizes)
            moved = self._moves[op, at] = source, sum(x.length for x in source)
        at, length = moved
        if len(self.members) > 1 and length > self._longest:
            raise Refusal("its views would make an index too long to compute")
        return (yield self._trace(op.operands[0], at, guards))

    def choose(self, conditions: Guards, a: Node, b: Node) -> Node:
        operands = (a, b, *self._gathered(conditions))
        return Choose(a.dtype, operands, *self.needs(conditions, operands), conditions)

    def _concat(
        self, pieces: Sequence[SSAValue], axis: int, at: Coordinates, guards: Guards
    ) -> Recursive[Node]:
        if len(pieces) == 1:
            return (yield self._trace(pieces[0], at, guards))
        left, right = pieces[: len(pieces) // 2], pieces[len(pieces) // 2 :]
        beyond = at[axis] - total(self.sizes.shape(piece)[axis] for piece in left)
        before, moved = -1 - beyond, (*at[:axis], beyond, *at[axis + 1 :])
        if before.is_nonnegative:
            return (yield self._concat(left, axis, at, guards))
        if beyond.is_nonnegative:
            return (yield self._concat(right, axis, moved, guards))
        a = yield self._concat(left, axis, at, (*guards, before))
        b = yield self._concat(right, axis, moved, (*guards, beyond))
        return self.choose((before,), a, b)

    def _pad(self, op: tile.PadOp, at: Coordinates, guards: Guards) -> Recursive[Node]:
        inside, tests = [], []
        for x, size, (low, high, gap) in zip(
            at, self.sizes.shape(op.source), op.amounts(), strict=True
        ):
            inside.append((x - low) // (gap + 1))
            if low > 0:
                tests.append(x - low)
            if high > 0:
                tests.append(size - 1 - inside[-1])
            tests.append(-((x - low) % (gap + 1)))
        conditions = tuple(test for test in tests if not test.is_nonnegative)
        padding = yield self._trace(op.value, (), guards)
        if self.sizes.count(op.source) == 0 or any((-1 - c).is_nonnegative for c in conditions):
            return padding
        element = yield self._trace(op.source, tuple(inside), guards + conditions)
        return self.choose(conditions, element, padding) if conditions else element

    def clamped(self, node: Node, extent: Expr) -> Expr:
        """Data as a position, clamped to `[0, extent)`."""
        if extent == 1:
            return ZERO
        if (known := known_index(node, extent)) is not None:
            return known
        if (window := _window(node, extent)) is not None:
            start, starts, within = window
            return self.clamped(start, starts) + within
        same = (v for v, data in self.indices.items() if data is node and v.extent == extent)
        variable = next(same, None) or Var(f"g{len(self.indices)}", extent)
        self.indices[variable] = node
        return variable.expr

    def _gather(self, op: tile.GatherOp, at: Coordinates, guards: Guards) -> Recursive[Node]:
        picked, inner = [], guards
        for index, extent in zip(op.indices, self.sizes.shape(op.source), strict=True):
            picked.append(self.clamped((yield self._trace(index, at, guards)), extent))
            if extent.value is None:
                # An empty source has nothing to clamp to, and the load may be hoisted.
                inner = (*inner, extent - 1)
        return (yield self._trace(op.source, tuple(picked), inner))


def node_for(step: tile.Step, *operands: Node) -> Node:
    if step.name == "copy":
        return operands[0]
    return constant(step.value) if step.value else derived(step.name, *operands, dtype=step.dtype)


def known_index(node: Node, extent: Expr) -> Expr | None:
    """The node's value, if it is known to be a position that needs no clamping."""
    if isinstance(node, Constant):
        index = as_expr(int(np.asarray(node.value.elements[0])))
    elif isinstance(node, Position):
        index = node.index
    else:
        return None
    fits = node.dtype.size >= 4 if extent.value is None else extent.value <= node.dtype.highest
    return index if fits and index.is_within(extent) else None


def _window(node: Node, extent: Expr) -> tuple[Node, Expr, Expr] | None:
    """For `max(min(start, last), 0) + position`, where that stays in the axis, as a dynamic slice's
    does: the start, the number of places that it has, and the position. Lanes then stay adjacent.
    """
    for clamp, within in _sides(node, "add", extent):
        for capped, zero in _sides(clamp, "max", extent):
            for start, last in _sides(capped, "min", extent):
                if zero == 0 and (last + within).is_within(extent):
                    return start, last + 1, within
    return None


def _sides(node: Node, name: str, extent: Expr) -> Iterator[tuple[Node, Expr]]:
    """If the node is that op, and one operand is a known position: the other, and the position."""
    if operation(node) == name:
        for data, other in permutations(node.operands):
            if (index := known_index(other, extent)) is not None:
                yield data, index


def source_position(op: tile.ViewOp, at: Coordinates, sizes: Sizes) -> Coordinates:
    """The element of its one source that an unconditional view shows at `at`."""
    match op:
        case tile.BroadcastOp():
            axes = zip(shape_of(op.source), op.dims.get_values(), strict=True)
            return tuple(ZERO if size == 1 else at[axis] for size, axis in axes)
        case tile.ReshapeOp():
            return reshape(at, sizes.shape(op.result), sizes.shape(op.source))
        case tile.TransposeOp():
            order = op.permutation.get_values()
            return tuple(at[order.index(axis)] for axis in range(len(at)))
        case tile.SliceOp():
            rows = zip(at, op.get_offsets(), op.get_strides(), strict=True)
            return tuple(sizes.index(offset) + x * stride for x, offset, stride in rows)
    assert isinstance(op, tile.ReindexOp), op.name
    return apply_map(op.map.data, at)
