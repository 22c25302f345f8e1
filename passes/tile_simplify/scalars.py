"""Sizes, host arithmetic, and the crossings between host scalars and tensors."""

from xdsl.dialects import arith
from xdsl.dialects.builtin import i1
from xdsl.ir import Operation, SSAValue

from fusec.analysis.expr import Expr, Var
from fusec.dialects import tile
from fusec.dialects.types import INDEX, dtype_of, shape_of
from fusec.dtypes import I1, I64, DType
from fusec.passes.tile_simplify.constants import host_constant, splat_of
from fusec.passes.tile_simplify.folder import Folder, number_of

_HOST_TYPES = {I64: INDEX, I1: i1}
"""The element types that a host scalar holds exactly, and the other way round."""

_BITWISE = {"and": arith.AndIOp, "or": arith.OrIOp, "xor": arith.XOrIOp}
_HOST_OPS: dict[DType, dict[str, type[arith.SignlessIntegerBinaryOperation]]] = {
    I1: {**_BITWISE},
    I64: {
        **_BITWISE,
        "add": arith.AddiOp,
        "sub": arith.SubiOp,
        "mul": arith.MuliOp,
        "div": arith.DivSIOp,
        "rem": arith.RemSIOp,
        "max": arith.MaxSIOp,
        "min": arith.MinSIOp,
    },
}


def simplify_scalar(op: Operation, folder: Folder) -> SSAValue | None:
    match op:
        case tile.DimOp():
            return folder.index(folder.shapes.index(op.result))
        case tile.ToScalarOp() if isinstance(inner := op.source.owner, tile.FromScalarOp):
            return inner.source if _HOST_TYPES.get(dtype_of(op.source)) == op.result.type else None
        case tile.FromScalarOp() if isinstance(outer := op.source.owner, tile.ToScalarOp):
            return outer.source
        case tile.ElementwiseOp() if shape_of(op.result) == ():
            return _move_to_host(op, folder)
        case arith.CmpiOp() if op.lhs.type == INDEX:
            truth = _decide(op, folder.shapes.index(op.lhs), folder.shapes.index(op.rhs))
            return None if truth is None else host_constant(truth, i1, folder)
        case arith.SelectOp():
            if (taken := number_of(op.cond)) or op.lhs is op.rhs:
                return op.lhs
            return None if taken is None else op.rhs
        case arith.AndIOp() | arith.OrIOp() if op.result.type == i1:
            for x, other in ((op.lhs, op.rhs), (op.rhs, op.lhs)):
                if (known := number_of(other)) is not None:
                    return x if known == isinstance(op, arith.AndIOp) else other
            return op.lhs if op.lhs is op.rhs else None
    if op.operands and op.results[0].type == INDEX:
        size = folder.shapes.index(op.results[0])
        if size.value is not None or isinstance(size.atom, Var):
            return folder.index(size)
    return None


def _decide(op: arith.CmpiOp, a: Expr, b: Expr) -> bool | None:
    predicate = arith.CMPI_COMPARISON_OPERATIONS[op.predicate.value.data]
    if predicate.startswith("u") and not (a.is_nonnegative and b.is_nonnegative):
        return None
    # A parameter that is no size may be near the ends of the range, where sums wrap.
    if a != b and not all(variable.nonnegative for variable in a.variables | b.variables):
        return None
    relation = predicate[-2:]
    if relation in ("eq", "ne"):
        if a == b or (a - b - 1).is_nonnegative or (b - a - 1).is_nonnegative:
            return (a == b) == (relation == "eq")
        return None
    slack = {"ge": a - b, "gt": a - b - 1, "le": b - a, "lt": b - a - 1}[relation]
    return True if slack.is_nonnegative else False if (-slack - 1).is_nonnegative else None


def _move_to_host(op: tile.ElementwiseOp, folder: Folder) -> SSAValue | None:
    """Arithmetic on sizes needs no kernel, and no transfer back."""
    operands = []
    for operand in op.operands:
        if (type_ := _HOST_TYPES.get(dtype_of(operand))) is None:
            return None
        if isinstance(operand.owner, tile.FromScalarOp) and operand.owner.source.type == type_:
            operands.append(operand.owner.source)
        elif value := splat_of(operand):
            operands.append(host_constant(value.elements[0], type_, folder))
        else:
            return None
    dtype = dtype_of(op.result)
    match op:
        case tile.ArithmeticOp() if kind := _HOST_OPS[dtype].get(op.scalar.name):
            scalar = folder.emit(kind(operands[0], operands[1]))
        case tile.CompareOp() if operands[0].type == INDEX:
            signed = "" if op.predicate.data in ("eq", "ne") else "s"
            scalar = folder.emit(arith.CmpiOp(operands[0], operands[1], signed + op.predicate.data))
        case tile.SelectOp():
            scalar = folder.emit(arith.SelectOp(*operands))
        case tile.CastOp():
            scalar = operands[0]
        case _:
            return None
    return folder.emit(tile.FromScalarOp(scalar, dtype))
