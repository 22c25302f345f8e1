"""Runs a whole loop as one kernel, where its launches cost more than their parallelism saves.

    scf.for %i = ... {                      device.fuse threads = 64 {
      device.launch @step ...         ->      scf.for %i = ... { device.launch @step ... }
    }                                         device.yield
                                            }

`choice` prices the two ways, `lanes` finds the loops that can keep their grid, and `region` builds
the op. `ranges` first folds what the counters' bounds decide. `lower-kernels` writes the kernel.
"""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects import scf
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation
from xdsl.passes import ModulePass

from fusec.costs.models import CostModel, templates_of
from fusec.diagnostics import diagnose, is_explaining, report
from fusec.passes.device_fuse_loops.choice import LOOPS, Chooser, Plan
from fusec.passes.device_fuse_loops.ranges import fold_by_ranges
from fusec.passes.device_fuse_loops.region import fuse
from fusec.passes.device_swap_buffers import plain_hosts
from fusec.templates.devices import device_of
from fusec.templates.kernels import Callees
from fusec.templates.nest import Refusal


@dataclass(frozen=True)
class DeviceFuseLoops(ModulePass):
    """Wraps each loop that is cheaper as one kernel in a `device.fuse`.

    That is a loop small enough for one block or task, or one whose elements never depend on each
    other. Where dynamic sizes decide, the host program has both forms and picks one as it runs.
    """

    name = "device-fuse-loops"

    cost_model: CostModel | None = None
    """A `CostModel` object. Pass it if it has `templates` and no plugin registers it."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        for host in plain_hosts(op):
            if any(isinstance(inner, LOOPS) for inner in host.walk()):
                fold_by_ranges(host)
                callees = Callees(op, device_of(op), templates_of(op, self.cost_model))
                _fuse_within(host, Chooser(callees))


def _fuse_within(op: Operation, chooser: Chooser) -> None:
    for inner in [x for region in op.regions for block in region.blocks for x in block.ops]:
        if isinstance(inner, LOOPS):
            plan = chooser.plan(inner)
            if is_explaining():
                report(diagnose("remark", inner, f"this loop {_describe(plan)}"))
            if isinstance(plan, Plan):
                fuse(inner, plan, chooser.spec)
            if not isinstance(plan, Plan) or plan.is_conditional:
                _fuse_within(inner, chooser)
        elif isinstance(inner, scf.IfOp):
            _fuse_within(inner, chooser)


def _describe(plan: Plan | Refusal) -> str:
    if isinstance(plan, Refusal):
        return f"is not one kernel: {plan}"
    if plan.blocks:
        return "is one kernel over the whole grid, as its elements are independent"
    where = f"a block of {plan.threads} threads" if plan.threads else "one task"
    return f"is one kernel in {where}{', where its sizes are small' * bool(plan.limits)}"
