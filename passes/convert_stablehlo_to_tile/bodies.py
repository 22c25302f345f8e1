"""The scalar regions of reductions, scatters and maps."""

from collections.abc import Sequence

from xdsl.ir import BlockArgument, Region, SSAValue

from fusec.dialects.stablehlo import HloOp, WordAttr
from fusec.dialects.types import dtype_of, find_dtype, is_tensor, shape_of, tensor_type
from fusec.passes.convert_stablehlo_to_tile import bits, elementwise, special
from fusec.passes.convert_stablehlo_to_tile.rules import apply_rule
from fusec.passes.importing import Importer, Unsupported
from fusec.scalar_ops import COMBINERS

_ELEMENTWISE = {*elementwise.RULES, *bits.RULES, *special.RULES}
_VIEWS = ("stablehlo.broadcast_in_dim", "stablehlo.reshape")


def returned(region: Region) -> Sequence[SSAValue]:
    assert region.block.last_op is not None
    return region.block.last_op.operands


def combiner_of(region: Region, number: int = 0) -> str | None:
    """The combiner that gives result `number` from that pair of arguments alone, if one does."""
    results, arguments = returned(region), region.block.args
    op = results[number].owner
    if isinstance(op, HloOp) and set(op.operands) == set(arguments[number :: len(results)]):
        name = elementwise.scalar_op(op) if find_dtype(results[number]) else None
        return name if name in COMBINERS else None
    return None


def spelled(value: SSAValue, depth: int = 6) -> str:
    """A short expression in a region, such as `select(GT(0, 1), 0, 1)`, for matching."""
    if isinstance(value, BlockArgument):
        return str(value.index)
    if not isinstance(op := value.owner, HloOp) or not depth:
        return "?"
    name = op.name.removeprefix("stablehlo.")
    if name == "compare" and getattr(op.find("compare_type"), "data", None) != "TOTALORDER":
        name = op.get("comparison_direction", WordAttr).data
    return f"{name}({', '.join(spelled(operand, depth - 1) for operand in op.operands[:3])})"


def promote(b: Importer, region: Region, values: Sequence[SSAValue]) -> list[SSAValue]:
    """The values in the element types of the region's arguments, which may be wider."""
    if not all(map(find_dtype, arguments := region.block.args)):
        raise Unsupported("its region takes an unsupported element type")
    return [b.cast(x, dtype_of(a)) for x, a in zip(values, arguments, strict=True)]


def apply_body(b: Importer, region: Region, arguments: Sequence[SSAValue]) -> list[SSAValue]:
    """Runs a region of scalars at every position of the arguments, which have one shape."""
    sizes, shape = b.sizes(arguments[0]), shape_of(arguments[0])
    values: dict[SSAValue, SSAValue] = dict(
        zip(region.block.args, promote(b, region, arguments), strict=True)
    )

    def lifted(value: SSAValue) -> SSAValue:
        return values.get(value) or b.broadcast(value, [], sizes)

    for op in list(region.block.ops)[:-1]:
        scalars = all(
            is_tensor(v) and find_dtype(v) and not shape_of(v) for v in (*op.operands, *op.results)
        )
        if not (isinstance(op, HloOp) and scalars):
            raise Unsupported(f"its region uses '{op.name}' on other than supported scalars")
        if op.name == "stablehlo.constant":
            value = b.broadcast(apply_rule(b, op)[0], [], sizes)
        elif op.name in _VIEWS:
            value = lifted(op.operands[0])
        elif op.name in _ELEMENTWISE:
            whole = op.create(
                operands=[lifted(operand) for operand in op.operands],
                result_types=[tensor_type(shape, dtype_of(op.results[0]))],
                properties=op.properties,
                attributes=op.attributes,
            )
            try:
                [value] = apply_rule(b, whole)
            finally:
                whole.erase()
        else:
            raise Unsupported(f"its region uses '{op.name}', which is not elementwise")
        values[op.results[0]] = value
    return [lifted(value) for value in returned(region)]
