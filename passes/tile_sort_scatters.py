"""On a GPU, sorts the indices of a long scatter, so that no thread has to read them all.

    %r = tile.scatter %u into %x[%i] axes = [0] combiner = "add" : ...

becomes, in outline,

    %order = tile.argsort %i axis = 0
    %sums = tile.running_fold %sorted_i, %sorted_u axis = 0 component = 1 by <add within a run>
    %r = tile.scatter %sums into %x[%last_of_run] axes = [0] unique combiner = <add>
"""

from dataclasses import dataclass, field

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.passes import ModulePass
from xdsl.pattern_rewriter import (
    PatternRewriter,
    PatternRewriteWalker,
    RewritePattern,
    op_type_rewrite_pattern,
)

from fusec.analysis.expr import product
from fusec.analysis.shapes import Shapes
from fusec.dialects import tile
from fusec.dialects.tile.sorting import LONGEST_SORT
from fusec.dialects.types import shape_of
from fusec.passes.common.rewriting import is_outlined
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
        if (spec := device_of(op, self.device, self.arch)).is_gpu:
            PatternRewriteWalker(SortScatter(spec), apply_recursively=False).rewrite_module(op)


@dataclass(frozen=True)
class SortScatter(RewritePattern):
    spec: DeviceSpec
    builder: Builder = field(default_factory=Builder)

    @op_type_rewrite_pattern
    def match_and_rewrite(self, op: tile.ScatterOp, rewriter: PatternRewriter) -> None:
        b = self.builder
        if is_outlined(op) or not _should_sort(op, self.spec, b.host.shapes):
            return
        b.anchor, b.location = op, op.location
        starts = dict(zip(op.axes.get_values(), op.indices, strict=True))
        name = op.combiner.data if isinstance(op.combiner, StringAttr) else None
        rewriter.replace(op, [], [scatter_by_sorting(b, op.destination, op.part, starts, name)])


def _should_sort(op: tile.ScatterOp, spec: DeviceSpec, shapes: Shapes) -> bool:
    is_plain = not isinstance(op.combiner, tile.FunctionAttr) and not op.attributes
    if not (op.may_repeat and is_plain):
        return False
    if 0 in (*shape_of(op.part), *shape_of(op.result)):
        return False
    in_order = {op.counting_axis, *(axis + 1 for axis in op.axes.get_values())}
    shape = shapes.shape(op.part)
    steps = product(shape[axis] for axis in in_order).value
    threads = typical(product(n for axis, n in enumerate(shape) if axis not in in_order))
    is_long = steps is None or _FEW_STEPS < steps <= LONGEST_SORT
    return is_long and threads * _BUSY_SHARE < spec.parallelism
