"""The dialects that other tools must lower before fusec can compile a program."""

from xdsl.dialects.builtin import UnregisteredOp
from xdsl.ir import Operation

from fusec.diagnostics import error_at

_TOSA_PASSES = "tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith,tosa-to-tensor,tosa-to-scf"

ADVICE = {
    "tosa": "fusec does not compile TOSA; turn it into linalg first, with mlir-opt"
    f" --pass-pipeline='builtin.module(func.func({_TOSA_PASSES}))'",
}
"""The one error that a program with any op of the dialect gets."""


def refuse_unlowered(root: Operation) -> None:
    for op in root.walk():
        name = op.op_name.data if isinstance(op, UnregisteredOp) else op.name
        if advice := ADVICE.get(name.partition(".")[0]):
            raise error_at(op, advice)
