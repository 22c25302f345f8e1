"""The rewrite pattern that applies the rules, and shares equal ops.

xDSL's walker visits each op once, in program order, so a rule sees operands that are already
simplified. What a rule emits is simplified on the spot, as by MLIR's `createOrFold`, so nothing is
ever revisited.
"""

from collections import ChainMap
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, get_type_hints

from xdsl.dialects import cf, func, scf
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Block, Operation, SSAValue
from xdsl.pattern_rewriter import (
    GreedyRewritePatternApplier,
    PatternRewriter,
    PatternRewriteWalker,
    RewritePattern,
)
from xdsl.rewriter import InsertPoint, Rewriter
from xdsl.traits import IsolatedFromAbove
from xdsl.transforms.canonicalization_patterns.scf import IfPropagateConstantCondition

from fusec.analysis.dependences import is_host_arithmetic
from fusec.analysis.expr import Expr
from fusec.analysis.shapes import Shapes
from fusec.dialects import tile
from fusec.dialects.types import INDEX, constant_of, shape_of
from fusec.passes.common.rewriting import SizeBuilder, can_build, computation_of
from fusec.passes.tile_simplify.control import DropEmptyLoop, DropLoopInvariants

Rule = Callable[[Any, "Folder"], SSAValue | None]
"""Gives a simpler value for an op's result, if it knows one. One of another type is passed over.

As with `op_type_rewrite_pattern`, the type of its first parameter says which ops it is tried on.
"""

_FOLDED = (tile.TensorOp, tile.DimOp, tile.ToScalarOp)
_OPENED = (ModuleOp, func.FuncOp, scf.ForOp, scf.WhileOp, scf.IfOp)
_CONTROL_FLOW = GreedyRewritePatternApplier(
    [IfPropagateConstantCondition(), DropEmptyLoop(), DropLoopInvariants()], dce_enabled=False
)
_DEEPEST = 12
"""Rules inside rules. Otherwise each slice of a chain of concats would sink through all of it."""


class OutOfScope(Exception):
    """A rule asked for a size that cannot be computed at this point of the program."""


def number_of(value: SSAValue) -> int | None:
    """The value of a constant host scalar."""
    number = constant_of(value)
    return number if number is None or value.type == INDEX else bool(number)


def is_pinned(op: Operation | Block) -> bool:
    """Whether the author has said how the op should run, so that it must stay as it is."""
    return isinstance(op, tile.ComputeOp) and (bool(op.attributes) or op.name == "tile.copy")


@dataclass(frozen=True)
class _Scope:
    """The values that a block can use so far."""

    values: ChainMap[Hashable, SSAValue] = field(default_factory=ChainMap)
    """By what they compute."""
    indices: ChainMap[Expr, SSAValue] = field(default_factory=ChainMap)


class Folder(RewritePattern):
    def __init__(self, rules: Sequence[Rule]) -> None:
        self.shapes = Shapes()
        self._rules = [(_matched_type(rule), rule) for rule in rules]
        self._rules_by_type: dict[type[Operation], list[Rule]] = {}
        self._scopes: dict[Block, _Scope | None] = {}
        self._scope: _Scope
        self._at: Operation
        self._depth = 0

    @property
    def blocks(self) -> list[Block]:
        """Those simplified so far, each after the blocks inside it."""
        return [block for block in reversed(self._scopes) if self._scopes[block]]

    def run(self, module: ModuleOp) -> None:
        PatternRewriteWalker(self, apply_recursively=False).rewrite_module(module)

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter) -> None:
        if (scope := self._scope_of(op)) is None:
            return
        self._at, self._scope = op, scope
        if isinstance(op, _FOLDED) or is_host_arithmetic(op):
            self._fold(op, rewriter)
        elif isinstance(op, tile.RoutineOp):
            self._share_call(op, rewriter)
        elif isinstance(op, cf.AssertOp):
            self._drop_if_known(op, rewriter)
        elif op.regions:
            _CONTROL_FLOW.match_and_rewrite(op, rewriter)

    def emit(self, op: Operation) -> SSAValue:
        """Adds an op in front of the one being simplified, and gives its simplest form."""
        return self._simplify(self._insert(op), self._rules_for(op))

    def index(self, size: Expr) -> SSAValue:
        if not can_build(size, self.shapes, self._at):
            raise OutOfScope
        known = self._scope.indices
        builder = SizeBuilder(self.shapes, lambda op: self._simplify(self._insert(op), ()), known)
        return known.setdefault(size, builder.index(size))

    def size(self, size: Expr) -> tile.Size:
        return self.index(size) if size.value is None else size.value

    def sizes(self, value: SSAValue) -> list[tile.Size]:
        """The sizes for a view to have the type and the shape of `value`."""
        pairs = zip(shape_of(value), self.shapes.shape(value), strict=True)
        return [self.index(size) if static is None else static for static, size in pairs]

    def same_shape(self, *values: SSAValue) -> bool:
        """Whether it is proven. If not, an op that needs it stays, to be checked at the call."""
        return len({self.shapes.shape(value) for value in values}) == 1

    def _scope_of(self, op: Operation) -> _Scope | None:
        """None in the region of a segment, a kernel or another project's op."""
        assert op.parent is not None
        if op.parent not in self._scopes:
            self._scopes[op.parent] = self._open(op.parent_op())
        return self._scopes[op.parent]

    def _open(self, holder: Operation | None) -> _Scope | None:
        if not isinstance(holder, _OPENED):
            return None
        # The walk starts inside the module, so nothing around that has been seen.
        outer = self._scopes.get(holder.parent, _Scope()) if holder.parent else _Scope()
        if outer is None:
            return None
        if holder.has_trait(IsolatedFromAbove):
            return _Scope()
        return _Scope(outer.values.new_child(), outer.indices.new_child())

    def _fold(self, op: Operation, rewriter: PatternRewriter) -> None:
        if (value := self._simplify(op, self._rules_for(op))) is not op.results[0]:
            # An argument keeps its name, or its lack of one.
            name = value.name_hint
            rewriter.replace(op, [], [value])
            if isinstance(value.owner, Block):
                value.name_hint = name

    def _share_call(self, op: tile.RoutineOp, rewriter: PatternRewriter) -> None:
        first = self._scope.values.setdefault(computation_of(op, op.operands), op.results[0]).owner
        if isinstance(first, Operation) and first is not op:
            rewriter.replace(op, [], first.results)

    def _drop_if_known(self, op: cf.AssertOp, rewriter: PatternRewriter) -> None:
        if number_of(op.arg) or ("asserted", op.arg) in self._scope.values:
            rewriter.erase(op)
        else:
            self._scope.values["asserted", op.arg] = op.arg

    def _rules_for(self, op: Operation) -> list[Rule]:
        if type(op) not in self._rules_by_type:
            matching = [rule for matched, rule in self._rules if isinstance(op, matched)]
            self._rules_by_type[type(op)] = matching
        return self._rules_by_type[type(op)]

    def _insert(self, op: Operation) -> Operation:
        op.location = self._at.location
        Rewriter.insert_op(op, InsertPoint.before(self._at))
        return op

    def _simplify(self, op: Operation, rules: Sequence[Rule]) -> SSAValue:
        key = computation_of(op, op.operands)
        if (known := self._scope.values.get(key)) is None:
            known = self._scope.values[key] = self._apply(op, () if is_pinned(op) else rules)
        return known

    def _apply(self, op: Operation, rules: Sequence[Rule]) -> SSAValue:
        result: SSAValue = op.results[0]
        outer, self._at = self._at, op
        self._depth += 1
        for rule in rules if self._depth <= _DEEPEST else ():
            try:
                simpler = rule(op, self)
            except OutOfScope:
                continue
            if simpler is not None and simpler.type == result.type:
                result = simpler
                break
        self._at, self._depth = outer, self._depth - 1
        if result.type == INDEX:
            return self._scope.indices.setdefault(self.shapes.index(result), result)
        return result


def _matched_type(rule: Rule) -> Any:
    return next(iter(get_type_hints(rule).values()))
