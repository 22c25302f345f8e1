"""Instantiates each kernel's template as loop-level IR.

    device.kernel @flat_0 version = #tile.candidate<..., name = "flat", width = 4, threads = 256> {
    ^bb0(%x: tensor<1024xf32>):
      %e = tile.exp %x : tensor<1024xf32>
      tile.yield %e : tensor<1024xf32>
    }

becomes

    kernel.func @flat_0 threads = 256 summary = "flat(width=4, threads=256): exp" {
    ^bb0(%x: memref<?xf32>, %out: memref<?xf32>):
      ...
      %v = kernel.load_aligned %x, %i : (memref<?xf32>, i32) -> vector<4xf32>
      %e = kernel.exp %v : (vector<4xf32>) -> vector<4xf32>
      kernel.store_aligned %out, %i, %e : (memref<?xf32>, i32, vector<4xf32>) -> ()
    }
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import count

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.passes import ModulePass
from xdsl.rewriter import InsertPoint, Rewriter

from fusec.costs.models import CostModel, templates_of
from fusec.diagnostics import error_at
from fusec.dialects import device, kernel, tile
from fusec.dialects.tile.base import ints
from fusec.passes.lower_kernels.fused import lower_fused
from fusec.passes.lower_kernels.launches import refit_launches
from fusec.passes.lower_kernels.read_only import claim_read_only
from fusec.templates.devices import device_of
from fusec.templates.kernels import Callees, lower, size_parameters
from fusec.templates.template import Template

Watcher = Callable[[kernel.FuncOp], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching_kernels(watcher: Watcher | None) -> Iterator[None]:
    """Shows it each outlined kernel as soon as that is lowered."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@dataclass(frozen=True)
class LowerKernels(ModulePass):
    """Turns each `device.kernel` into a `kernel.func` of loops, vectors and primitives.

    Each `device.fuse` becomes one as well, which holds the code of its launches. On a GPU it marks
    the inputs that no launch writes over as `read_only`. A launch whose grid or workspace is not
    the one that its kernel needs, as in IR from an earlier release, is given the right one.
    """

    name = "lower-kernels"

    cost_model: CostModel | None = None
    """A `CostModel` object. Pass it if it has `templates` and no plugin registers it."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        callees = Callees(op, device_of(op), templates_of(op, self.cost_model))
        for outlined in callees.kernels.values():
            _require_given_sizes(outlined, callees.nest(outlined))
        refit_launches(op, callees)
        inlined = _launches(op).keys()
        lowered = _lower_loops(op, callees)
        launches = _launches(op)
        for name, outlined in callees.kernels.items():
            if name in inlined and name not in launches:
                Rewriter.erase_op(outlined)
            else:
                lowered.append(lower(outlined, callees.nest(outlined)))
                Rewriter.replace_op(outlined, lowered[-1])
                if watcher := _watcher.get():
                    watcher(lowered[-1])
        for function in lowered if callees.spec.is_gpu else ():
            if inputs := claim_read_only(launches.get(function.sym_name.data, ())):
                function.read_only = ints(inputs)


def _launches(module: ModuleOp) -> dict[str, list[device.LaunchOp]]:
    found: dict[str, list[device.LaunchOp]] = {}
    for op in module.walk():
        if isinstance(op, device.LaunchOp):
            found.setdefault(op.kernel.root_reference.data, []).append(op)
    return found


def _lower_loops(module: ModuleOp, callees: Callees) -> list[kernel.FuncOp]:
    """Each gets a number after those of the outlined kernels."""
    taken = {top.get_attr_or_prop("sym_name") for top in module.ops}
    names = (f"loop_{n}" for n in count(len(callees.kernels)))
    lowered = []
    for top in list(module.ops):
        for op in [inner for inner in top.walk() if isinstance(inner, device.FuseOp)]:
            name = next(name for name in names if StringAttr(name) not in taken)
            lowered.append(lower_fused(op, name, callees))
            Rewriter.insert_op(lowered[-1], InsertPoint.before(top))
    return lowered


def _require_given_sizes(outlined: device.KernelOp, nest: Template) -> None:
    """A buffer does not carry its length, so only a reshape can take one of unknown size."""
    given = {variable.name for variable in size_parameters(outlined, nest)}
    for op in outlined.body.ops:
        if isinstance(op, tile.ViewOp) or tile.is_compute(op):
            values = (*(() if isinstance(op, tile.ReshapeOp) else op.operands), *op.results)
            sizes = (size for value in values for size in nest.group.sizes.shape(value))
            if any(variable.name not in given for size in sizes for variable in size.variables):
                raise error_at(op, "a size here does not follow from the kernel's size arguments")
