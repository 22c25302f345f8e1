"""Small pieces of IR surgery that the `tile` passes share."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from xdsl.ir import Block, Operation, SSAValue

from fusec.analysis.expr import Atom, Expr, Var, as_expr
from fusec.analysis.shapes import Shapes
from fusec.dialects import tile
from fusec.expr_builder import ExprBuilder


def program_blocks(root: Operation) -> list[Block]:
    """The blocks under `root`, each before those inside it. Segments and kernels stay closed."""
    blocks, ops = list[Block](), [root]
    for op in ops:
        for block in (block for region in op.regions for block in region.blocks):
            if not isinstance(block.last_op, tile.YieldOp):
                blocks.append(block)
                ops += (inner for inner in block.ops if inner.regions)
    return blocks


def is_outlined(op: Operation) -> bool:
    """Whether the op is in a segment or a kernel, which no rewrite may change."""
    return op.parent is not None and isinstance(op.parent.last_op, tile.YieldOp)


def computation_of(op: Operation, operands: Iterable[Hashable]) -> Hashable:
    """Equal for pure ops that give the same results, once `operands` stand for their operands."""
    details = (*sorted(op.properties.items()), *sorted(op.attributes.items()))
    return (op.name, *op.result_types, *operands, *details, *op.regions)


def can_build(size: Expr, shapes: Shapes, at: Operation) -> bool:
    """Whether the values that `size` derives from are in scope at `at`."""
    owners = (shapes.origins[variable].value.owner for variable in size.variables)
    blocks = (owner if isinstance(owner, Block) else owner.parent for owner in owners)
    return all(block is not None and block.is_ancestor(at) for block in blocks)


@dataclass
class SizeBuilder(ExprBuilder):
    """Emits the arithmetic for sizes among tile ops.

    Its only `tile.dim` ops are on tensors that have no rule for their shape, such as arguments.
    """

    # The program divides by the same size already, and nothing here is hoisted.
    guards_division = False

    shapes: Shapes
    emit: Callable[[Operation], SSAValue]
    known: Mapping[Expr, SSAValue]

    def index(self, e: Expr | int) -> SSAValue:
        return self.known.get(as_expr(e)) or super().index(e)

    def _atom(self, atom: Atom) -> SSAValue:
        return self.known.get(atom.expr) or super()._atom(atom)

    def _variable(self, variable: Var) -> SSAValue:
        value, axis = self.shapes.origins[variable]
        return value if axis is None else self.emit(tile.DimOp(value, axis))

    def _build(
        self, key: Hashable, operands: Sequence[SSAValue], make: Callable[[], Operation]
    ) -> SSAValue:
        return self.emit(make())
