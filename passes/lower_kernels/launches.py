"""Makes each launch agree with its kernel's nest.

Stored IR has the grids of the fusec that outlined it, whose templates may have cut their work into
other tasks. Launched with such a grid, a kernel would leave part of its results unwritten.
"""

from collections.abc import Sequence

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Block, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from fusec.analysis.expr import Expr, Var
from fusec.analysis.shapes import Shapes
from fusec.dead_code import erase_dead
from fusec.diagnostics import error_at
from fusec.dialects import device
from fusec.dialects.types import shape_of
from fusec.templates import kernels
from fusec.templates.indices import Indices
from fusec.templates.kernels import Callees
from fusec.templates.template import Template


def refit_launches(module: ModuleOp, callees: Callees) -> None:
    launches = [op for op in module.walk() if isinstance(op, device.LaunchOp) and callees.knows(op)]
    shapes = Shapes()
    for launch in launches:
        _refit(launch, *callees(launch), shapes)
    if any(launch.parent is None for launch in launches):
        erase_dead(op for op in module.walk() if op.dialect_name() == "arith")


def _refit(launch: device.LaunchOp, op: device.KernelOp, nest: Template, shapes: Shapes) -> None:
    parameters = kernels.size_parameters(op, nest)
    if len(parameters) != len(launch.sizes):
        return  # Printing the module reports that.
    sizes = dict(zip(parameters, launch.sizes, strict=True))
    given = {variable: shapes.index(size) for variable, size in sizes.items()}
    _require_same_parts(launch, op, nest)

    def fitted(stored: SSAValue | None, wanted: Expr) -> SSAValue | None:
        is_same = stored is not None and shapes.index(stored) == wanted.substitute(given)
        return stored if is_same else _computed(wanted, sizes, launch)

    own, aligned = kernels.launch_of(op, nest), kernels.aligned_of(op, nest)
    grid = fitted(launch.grid, aligned.grid if aligned else own.grid)
    workspace = launch.workspace if own.workspace == 0 else fitted(launch.workspace, own.workspace)
    assert grid is not None
    if (grid, workspace) != (launch.grid, launch.workspace):
        _relaunch(launch, grid, workspace)


def _computed(e: Expr, sizes: dict[Var, SSAValue], before: device.LaunchOp) -> SSAValue:
    indices = Indices(block := Block())
    for variable, size in sizes.items():
        indices.define(variable, size)
    value = indices.index(e)
    Rewriter.inline_block(block, InsertPoint.before(before))
    return value


def _relaunch(old: device.LaunchOp, grid: SSAValue, workspace: SSAValue | None) -> None:
    updates: Sequence[int] = old.updates.get_values() if old.updates else ()
    name, inplace = old.kernel.root_reference.data, old.inplace_pairs()
    new = device.LaunchOp(
        name, grid, old.inputs, old.outputs, old.sizes, workspace, inplace, updates
    )
    new.location, new.attributes = old.location, old.attributes
    Rewriter.replace_op(old, new)


def _require_same_parts(launch: device.LaunchOp, op: device.KernelOp, nest: Template) -> None:
    """Another kernel was made to merge so many partial results, so their number cannot change."""
    partial = {stage.op for stage in nest.deferred}
    for buffer, value in zip(launch.outputs, kernels.results_of(op), strict=False):
        if value.owner in partial:
            (length,), wanted = shape_of(buffer), (nest.group.sizes.count(value) * nest.parts).value
            if None not in (length, wanted) and length != wanted:
                message = f"{launch.kernel} writes {wanted} partial results, and not {length}"
                raise error_at(launch, message)
