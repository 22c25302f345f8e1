"""Small pieces of IR surgery that the `tile` passes share."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import reduce

from xdsl.dialects import arith
from xdsl.dialects.builtin import IntegerAttr
from xdsl.ir import Block, Operation, SSAValue

from fusec.analysis.expr import Atom, Division, Expr, Var
from fusec.analysis.shapes import Shapes
from fusec.dialects import tile
from fusec.dialects.types import INDEX


def program_blocks(root: Operation) -> list[Block]:
    """The blocks under `root`, each before those inside it. Segments and kernels stay closed."""
    blocks, ops = list[Block](), [root]
    for op in ops:
        for block in (block for region in op.regions for block in region.blocks):
            if not isinstance(block.last_op, tile.YieldOp):
                blocks.append(block)
                ops += (inner for inner in block.ops if inner.regions)
    return blocks


def computation_of(op: Operation, operands: Iterable[Hashable]) -> Hashable:
    """Equal for pure ops that give the same results, once `operands` stand for their operands."""
    details = (*sorted(op.properties.items()), *sorted(op.attributes.items()))
    return (op.name, *op.result_types, *operands, *details, *op.regions)


def can_spell(size: Expr, shapes: Shapes, at: Operation) -> bool:
    """Whether the values that `size` derives from are in scope at `at`."""
    owners = (shapes.origins[variable].value.owner for variable in size.variables)
    blocks = (owner if isinstance(owner, Block) else owner.parent for owner in owners)
    return all(block is not None and block.is_ancestor(at) for block in blocks)


def spell(
    size: Expr,
    shapes: Shapes,
    emit: Callable[[Operation], SSAValue],
    known: Mapping[Expr, SSAValue],
) -> SSAValue:
    """Emits the arithmetic for `size`. Its only `tile.dim` ops are on tensors that have no rule
    for their shape, such as arguments.
    """

    def expression(e: Expr) -> SSAValue:
        if e in known:
            return known[e]
        if e.value is not None:
            return number(e.value)
        terms = [term(atoms, k) for atoms, k in reversed(e.terms)]
        return reduce(lambda a, b: emit(arith.AddiOp(a, b)), terms)

    def number(value: int) -> SSAValue:
        return emit(arith.ConstantOp(IntegerAttr((value + 2**63) % 2**64 - 2**63, INDEX)))

    def term(atoms: tuple[Atom, ...], k: int) -> SSAValue:
        factors = [*map(factor, atoms), *([number(k)] if k != 1 or not atoms else [])]
        return reduce(lambda a, b: emit(arith.MuliOp(a, b)), factors)

    def factor(atom: Atom) -> SSAValue:
        if atom.expr in known:
            return known[atom.expr]
        if isinstance(atom, Var):
            value, axis = shapes.origins[atom]
            return value if axis is None else emit(tile.DimOp(value, axis))
        assert isinstance(atom, Division)
        a, b = expression(atom.dividend), expression(atom.divisor)
        quotient = emit(arith.FloorDivSIOp(a, b))
        return (
            emit(arith.SubiOp(a, emit(arith.MuliOp(quotient, b))))
            if atom.is_remainder
            else quotient
        )

    return expression(size)
