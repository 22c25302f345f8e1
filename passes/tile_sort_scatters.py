"""On a GPU, sorts the indices of a long scatter, so that no thread has to read them all.

    %r = tile.scatter %u into %x[%i] axes = [0] combiner = "add" : ...

becomes, in outline,

    %order = tile.argsort %i axis = 0
    %sums = tile.running_fold %sorted_i, %sorted_u axis = 0 component = 1 by <add within a run>
    %r = tile.scatter %sums into %x[%last_of_run] axes = [0] unique combiner = <add>
"""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.passes import ModulePass
from xdsl.rewriter import Rewriter

from fusec.analysis.expr import product
from fusec.analysis.shapes import Shapes
from fusec.dialects import tile
from fusec.dialects.tile.sorting import LONGEST_SORT
from fusec.dialects.types import shape_of
from fusec.passes.common.rewriting import program_blocks
from fusec.passes.importing import Builder
from fusec.passes.importing.sorted_scatter import scatter_by_sorting
from fusec.templates.cost import typical
from fusec.templates.devices import DeviceSpec, device_of

_FEW_STEPS = 512
"""A thread reads this many indices in about the time that the launches of a sort take."""
_BUSY_SHARE = 4
"""One thread in this many hides the latency of memory well enough."""


@dataclass(frozen=True)
class TileSortScatters(ModulePass):
    """Turns a scatter of many windows that may overlap into a sort, a scan and a `unique` scatter.

    It leaves alone a scatter on a CPU, one whose other axes fill the GPU, one with attributes, and
    one whose combiner is a function, which must be applied in order.
    """

    name = "tile-sort-scatters"

    device: str | None = None
    """`cuda` or `cpu`. By default the module's, or else `cuda`."""
    arch: str | None = None
    """Such as `sm_90` or `avx2`. By default the module's, or else `sm_80` or the host's."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        spec, b = device_of(op, self.device, self.arch), Builder()
        for scatter in [each for block in program_blocks(op) for each in block.ops]:
            if isinstance(scatter, tile.ScatterOp) and _should_sort(scatter, spec, b.host.shapes):
                b.anchor, b.location = scatter, scatter.location
                starts = dict(zip(scatter.axes.get_values(), scatter.indices, strict=True))
                name = scatter.combiner.data if isinstance(scatter.combiner, StringAttr) else None
                result = scatter_by_sorting(b, scatter.destination, scatter.part, starts, name)
                Rewriter.replace_op(scatter, [], [result])


def _should_sort(op: tile.ScatterOp, spec: DeviceSpec, shapes: Shapes) -> bool:
    is_plain = not isinstance(op.combiner, tile.FunctionAttr) and not op.attributes
    if not (spec.is_gpu and op.may_repeat and is_plain):
        return False
    if 0 in (*shape_of(op.part), *shape_of(op.result)):
        return False
    in_order = {op.counting_axis, *(axis + 1 for axis in op.axes.get_values())}
    shape = shapes.shape(op.part)
    steps = product(shape[axis] for axis in in_order).value
    threads = typical(product(n for axis, n in enumerate(shape) if axis not in in_order))
    is_long = steps is None or _FEW_STEPS < steps <= LONGEST_SORT
    return is_long and threads * _BUSY_SHARE < spec.parallelism
