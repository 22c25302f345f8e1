"""How far each function of a module has come through the pipeline."""

from enum import IntEnum

from xdsl.dialects import func
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation

from fusec.diagnostics import error_at
from fusec.dialects import device, kernel, tile
from fusec.dialects.types import is_tensor
from fusec.passes.common.calls import erase_unreferenced
from fusec.passes.common.foreign import foreign_ops


class Progress(IntEnum):
    UNPLANNED = 0
    PLANNED = 1
    """It has a group id or a segment."""
    OUTLINED = 2


def progress_of(top: Operation) -> Progress:
    ops = list(top.walk())
    if any(op.name.startswith(("device.", "kernel.")) for op in ops):
        return Progress.OUTLINED
    if any(isinstance(op, tile.SegmentOp) or tile.GROUP_ID in op.attributes for op in ops):
        return Progress.PLANNED
    return Progress.UNPLANNED


def progress_in(module: ModuleOp) -> set[Progress]:
    """That of each function. Declarations and other projects' code need no stage, and have none."""
    found = {top: progress_of(top) for top in module.ops if top.regions and top.regions[0].blocks}
    if max(found.values(), default=Progress.UNPLANNED) is Progress.UNPLANNED:
        return {Progress.UNPLANNED}
    foreign = foreign_ops(module)
    return {
        progress
        for top, progress in found.items()
        if progress is not Progress.UNPLANNED or (top not in foreign and _has_tensors(top))
    }


def _has_tensors(top: Operation) -> bool:
    return any(is_tensor(value) for op in top.walk() for value in (*op.operands, *op.results))


def keep_entry(module: ModuleOp, entry: str) -> None:
    """Drops the functions and the kernels that `entry` does not need."""
    ours = (func.FuncOp, device.KernelOp, device.RoutineOp, kernel.FuncOp)
    symbols: dict[str, Operation] = {
        op.sym_name.data: op for op in module.ops if isinstance(op, ours)
    }
    if not isinstance(symbols.pop(entry, None), func.FuncOp):
        raise error_at(module, f"the module has no function @{entry}")
    erase_unreferenced(module.body.block, symbols)
