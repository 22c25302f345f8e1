"""Takes a clone of a module through the rest of the pipeline, and notes what each stage decides."""

from collections.abc import Iterable
from pathlib import PurePath

from xdsl.context import Context
from xdsl.dialects import func
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from fusec.codegen.kernel import print_kernel
from fusec.diagnostics import position_of
from fusec.dialects import kernel
from fusec.errors import SourceError
from fusec.passes.convert_tile_to_device import ConvertTileToDevice
from fusec.passes.device_buffer_reuse.measure import measure
from fusec.passes.lower_kernels import LowerKernels
from fusec.passes.pipeline import FusecPipeline
from fusec.passes.tile_plan_fusion import TilePlanFusion
from fusec.reports.launches import (
    describe_launches,
    describe_outlined,
    describe_unplanned,
    number_kernels,
)
from fusec.reports.model import Function, Kernel, Report
from fusec.reports.plan import describe_plan
from fusec.reports.trail import Trail
from fusec.templates.devices import device_of

_OUTLINED = (
    "This IR is already outlined into kernels. Rejected versions and the reasons for boundaries "
    "can be shown only for IR from before convert-tile-to-device."
)


def collect(ctx: Context, original: ModuleOp, *, lower: bool) -> Report:
    """Without `lower`, it stops at the plan: there are no launches, buffers or sources."""
    module, trail = original.clone(), Trail()
    stages, spec = FusecPipeline().stages(module), device_of(module)
    position = next(filter(None, map(position_of, module.walk())), None)
    report = Report(
        PurePath(position.file).name if position else "module", f"{spec.kind} {spec.name}"
    )

    if not any(isinstance(stage, ConvertTileToDevice) for stage in stages):
        report.functions = [describe_outlined(f, trail) for f in _functions(module)]
        report.notes.append(_OUTLINED)
        # Its buffers stay as they are, as for `-t numba`.
        stages = [LowerKernels()]
    else:
        while not isinstance(stages[0], ConvertTileToDevice):
            if isinstance(stages[0], TilePlanFusion):
                trail.note_candidates(module)
            stages.pop(0).apply(ctx, module)
        trail.number_kernels(module)
        report.functions = [describe_plan(f, trail) for f in _functions(module.clone())]
    # A plan that cannot be lowered keeps these numbers.
    for place, described in enumerate(k for function in report.functions for k in function.kernels):
        described.number = str(place)
    try:
        _lower(ctx, module, stages, trail, report, lower=lower)
    except SourceError as error:
        report.notes.append(f"Only the plan is shown, because it cannot be lowered.\n{error}")
    for function in report.functions:
        for described in function.kernels:
            described.family = _family(described, function)
    return report


def _family(described: Kernel, function: Function) -> str:
    """It goes by the ops, since a plugin's template may have any name."""
    words = {word for node in described.nodes for word in function.nodes[node].op.split()}
    if anchors := words & {"matmul", "scan"}:
        return min(anchors)
    if words.isdisjoint({"reduce", "argmax", "argmin", "fold"}):
        return "pointwise"
    return "column" if described.template.startswith("column") else "row"


def _functions(module: ModuleOp) -> list[func.FuncOp]:
    return [op for op in module.ops if isinstance(op, func.FuncOp) and op.body.blocks]


def _lower(
    ctx: Context,
    module: ModuleOp,
    stages: Iterable[ModulePass],
    trail: Trail,
    report: Report,
    *,
    lower: bool,
) -> None:
    for stage in stages:
        if isinstance(stage, LowerKernels):
            trail.note_loops(module)
        if lower or isinstance(stage, ConvertTileToDevice):
            stage.apply(ctx, module)
    described: dict[str, Function] = {function.name: function for function in report.functions}
    for host in _functions(module):
        function = described.setdefault(host.sym_name.data, Function(host.sym_name.data))
        if lower:
            function.stats = measure(host)
            describe_unplanned(host, function, trail)
            describe_launches(host, function, trail)
        number_kernels(host, function, trail)
    report.functions = list(described.values())
    for op in module.ops:
        if isinstance(op, kernel.FuncOp):
            report.sources[op.sym_name.data] = print_kernel(op, op.sym_name.data)
