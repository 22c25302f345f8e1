"""The sweep that applies the rules.

It visits each op once, in program order, so a rule sees operands that are already simplified.
What a rule emits is simplified on the spot, and nothing is ever revisited.
"""

from collections import ChainMap
from collections.abc import Callable, Hashable, Sequence

from xdsl.dialects import arith, cf, func, scf
from xdsl.dialects.builtin import IntegerAttr, ModuleOp
from xdsl.ir import Block, Operation, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter
from xdsl.traits import IsolatedFromAbove

from fusec.analysis.dependences import is_host_arithmetic
from fusec.analysis.expr import Expr
from fusec.analysis.shapes import Shapes
from fusec.dialects import tile
from fusec.dialects.types import INDEX, shape_of
from fusec.passes.common.rewriting import can_spell, computation_of, spell
from fusec.passes.tile_simplify.loops import drop_invariants

Rule = Callable[[Operation, "Folder"], SSAValue | None]
"""Gives a simpler value for an op's result, if it knows one. One of another type is passed over."""

_DEEPEST = 12
"""Rules inside rules. Otherwise each slice of a chain of concats would sink through all of it."""


class OutOfScope(Exception):
    """A rule asked for a size that cannot be computed at this point of the program."""


def number_of(value: SSAValue) -> int | None:
    """The value of a constant host scalar."""
    match value.owner:
        case arith.ConstantOp(value=IntegerAttr(value=number)):
            return number.data if value.type == INDEX else bool(number.data)
    return None


def is_pinned(op: Operation | Block) -> bool:
    """Whether the author has said how the op should run, so that it must stay as it is."""
    return isinstance(op, tile.ComputeOp) and (bool(op.attributes) or op.name == "tile.copy")


class Folder:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self.shapes = Shapes()
        self.blocks: list[Block] = []
        """Those simplified so far, each after the blocks inside it."""
        self._rules = rules
        self._values = ChainMap[Hashable, SSAValue]()
        """What is in scope, by what it computes."""
        self._indices = ChainMap[Expr, SSAValue]()
        self._at: Operation
        self._depth = 0

    def run(self, op: Operation) -> None:
        """Simplifies the regions of a module, a function or control flow. Others are not ours."""
        if not isinstance(op, (ModuleOp, func.FuncOp, scf.ForOp, scf.WhileOp, scf.IfOp)):
            return
        outer = self._values, self._indices
        for block in (block for region in op.regions for block in region.blocks):
            if op.has_trait(IsolatedFromAbove):
                self._values, self._indices = ChainMap(), ChainMap()
            else:
                self._values, self._indices = outer[0].new_child(), outer[1].new_child()
            current = block.first_op
            while current is not None:
                current = self._visit(current)
            self.blocks.append(block)
        self._values, self._indices = outer

    def emit(self, op: Operation) -> SSAValue:
        """Adds an op in front of the one being simplified, and gives its simplest form."""
        return self._simplify(self._insert(op), self._rules)

    def index(self, size: Expr) -> SSAValue:
        if not can_spell(size, self.shapes, self._at):
            raise OutOfScope
        value = spell(
            size, self.shapes, lambda op: self._simplify(self._insert(op), ()), self._indices
        )
        return self._indices.setdefault(size, value)

    def size(self, size: Expr) -> tile.Size:
        return self.index(size) if size.value is None else size.value

    def sizes(self, value: SSAValue) -> list[tile.Size]:
        """The sizes for a view to have the type and the shape of `value`."""
        pairs = zip(shape_of(value), self.shapes.shape(value), strict=True)
        return [self.index(size) if static is None else static for static, size in pairs]

    def same_shape(self, *values: SSAValue) -> bool:
        """Whether it is proven. If not, an op that needs it stays, to be checked at the call."""
        return len({self.shapes.shape(value) for value in values}) == 1

    def _visit(self, op: Operation) -> Operation | None:
        """Simplifies `op`, and gives the op to visit next."""
        self._at, following = op, op.next_op
        match op:
            case cf.AssertOp():
                if number_of(op.arg) or ("asserted", op.arg) in self._values:
                    Rewriter.erase_op(op)
                else:
                    self._values["asserted", op.arg] = op.arg
            case scf.IfOp() if (taken := number_of(op.cond)) is not None:
                arm = op.true_region if taken else op.false_region
                return _replace_with_block(op, arm.first_block) or following
            case scf.ForOp() if _never_runs(op):
                Rewriter.replace_op(op, [], op.iter_args)
            case _ if isinstance(op, _OURS) or is_host_arithmetic(op):
                if (value := self._simplify(op, self._rules)) is not op.results[0]:
                    # An argument keeps its name, or its lack of one.
                    name = value.name_hint
                    Rewriter.replace_op(op, [], [value])
                    if isinstance(value.owner, Block):
                        value.name_hint = name
            case tile.RoutineOp():
                key = computation_of(op, op.operands)
                first = self._values.setdefault(key, op.results[0]).owner
                if isinstance(first, Operation) and first is not op:
                    Rewriter.replace_op(op, [], first.results)
            case scf.ForOp() | scf.WhileOp():
                self.run(drop_invariants(op))
            case _:
                self.run(op)
        return following

    def _insert(self, op: Operation) -> Operation:
        op.location = self._at.location
        Rewriter.insert_op(op, InsertPoint.before(self._at))
        return op

    def _simplify(self, op: Operation, rules: Sequence[Rule]) -> SSAValue:
        key = computation_of(op, op.operands)
        if (known := self._values.get(key)) is None:
            known = self._values[key] = self._apply(op, () if is_pinned(op) else rules)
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
            return self._indices.setdefault(self.shapes.index(result), result)
        return result


_OURS = (tile.TensorOp, tile.DimOp, tile.ToScalarOp)


def _never_runs(loop: scf.ForOp) -> bool:
    start, stop = number_of(loop.lb), number_of(loop.ub)
    return start is not None and stop is not None and start >= stop


def _replace_with_block(op: Operation, block: Block | None) -> Operation | None:
    """Puts the ops of `block` in the place of `op`, and gives the first of them."""
    block = Block([scf.YieldOp()]) if block is None else block
    *body, end = block.ops
    for inner in body:
        block.detach_op(inner)
    Rewriter.replace_op(op, body, list(end.operands))
    return body[0] if body else None
