"""Tells another project's part of a module from a tensor program."""

from collections import defaultdict

from xdsl.dialects import cf, func
from xdsl.dialects.builtin import MemRefType, ModuleOp, TensorType, UnrankedTensorType
from xdsl.ir import Attribute, Operation

_SCALAR_DIALECTS = (
    "builtin.module",
    "func.",
    "arith.",
    "math.",
    "scf.",
    "affine.",
    "index.",
    "ml_program.",
)
_OWN_DIALECTS = ("tile.", "device.", "kernel.")


def foreign_ops(module: ModuleOp) -> set[Operation]:
    """The top-level ops that conversions leave alone.

    They touch no tensor, and hold more than arithmetic on scalars. Functions that call one another
    are judged together, since their signatures must keep matching.
    """
    functions = {op.sym_name.data: op for op in module.ops if isinstance(op, func.FuncOp)}
    linked: defaultdict[Operation, list[Operation]] = defaultdict(list)
    ours: set[Operation] = set()
    theirs: set[Operation] = set()
    for top in module.ops:
        for op in top.walk():
            types = _types(op)
            if op.name.startswith(_OWN_DIALECTS) or any(
                isinstance(type_, TensorType | UnrankedTensorType) for type_ in types
            ):
                ours.add(top)
            elif not _is_scalar(op) or any(isinstance(type_, MemRefType) for type_ in types):
                theirs.add(top)
            if isinstance(op, func.CallOp) and op.callee.root_reference.data in functions:
                callee = functions[op.callee.root_reference.data]
                linked[top].append(callee)
                linked[callee].append(top)
    return _reached(theirs, linked) - _reached(ours, linked) if theirs else theirs


def _types(op: Operation) -> tuple[Attribute, ...]:
    if isinstance(op, func.FuncOp):
        return (*op.function_type.inputs, *op.function_type.outputs)
    return (*op.operand_types, *op.result_types)


def _is_scalar(op: Operation) -> bool:
    if isinstance(op, func.FuncOp):
        return not op.is_declaration
    return op.name.startswith(_SCALAR_DIALECTS) or isinstance(op, cf.AssertOp)


def _reached(roots: set[Operation], linked: dict[Operation, list[Operation]]) -> set[Operation]:
    reached, pending = set(roots), list(roots)
    while pending:
        new = set(linked.get(pending.pop(), ())) - reached
        reached |= new
        pending += new
    return reached
