"""Writes other dialects' elementwise ops as the tile ops that their formulas stand for."""

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation, SSAValue

from fusec.dialects import tile
from fusec.passes.importing.driver import Importer
from fusec.passes.importing.functions import call_function


def expand_formulas(module: ModuleOp) -> None:
    if any(map(tile.has_formula, module.walk())):
        Importer(_expand).run(module)


def _expand(b: Importer, op: Operation) -> list[SSAValue] | None:
    return call_function(b, tile.formula_of(op), op.operands) if tile.has_formula(op) else None
