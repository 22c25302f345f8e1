"""Outlines segments as kernels, and writes the host program that launches them.

    %y = tile.segment(%x) : (tensor<64xf32>) -> tensor<64xf32> { ... }
    return %y : tensor<64xf32>

becomes

    %in = device.to_device %x : tensor<64xf32> -> memref<64xf32>
    %out = device.alloc() : memref<64xf32>
    device.launch @flat_0 grid(%c1) ins(%in : memref<64xf32>) outs(%out : memref<64xf32>)
    %y = device.to_host %out : memref<64xf32> -> tensor<64xf32>
    return %y : tensor<64xf32>
"""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects import func
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation
from xdsl.passes import ModulePass
from xdsl.rewriter import InsertPoint, Rewriter

from fusec.analysis.dataflow import Dataflow
from fusec.costs.models import CostModel, templates_of
from fusec.dialects import tile
from fusec.errors import SourceError
from fusec.passes.common.calls import inline_calls
from fusec.passes.common.foreign import foreign_ops
from fusec.passes.convert_tile_to_device.host_program import convert_function
from fusec.passes.convert_tile_to_device.outline import Outliner
from fusec.passes.convert_tile_to_device.support import is_converted, is_stored, unsupported
from fusec.passes.tile_segment import TileSegment
from fusec.templates.devices import device_of


@dataclass(frozen=True)
class ConvertTileToDevice(ModulePass):
    """Outlines each distinct segment as one or more kernels, and builds the host program.

    Four or more segments that differ only in offsets and scalar constants share a kernel, if it is
    priced no higher. So do those of an `init` function that differ only in sizes. The rest of each
    function becomes allocations, copies, launches and frees, with checks of the sizes that could
    not be proven.
    """

    name = "convert-tile-to-device"

    cost_model: CostModel | None = None
    """A `CostModel` object. Pass it if it has `templates` and no plugin registers it."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        inline_calls(op)
        foreign = foreign_ops(op)
        functions = [
            f
            for f in op.ops
            if isinstance(f, func.FuncOp)
            and f.body.blocks
            and not (f in foreign or is_converted(f))
        ]
        if faults := [fault for function in functions for fault in unsupported(function)]:
            raise SourceError(faults)
        spec = device_of(op)
        if loose := [inner for function in functions for inner in _without_kernel(function)]:
            for splat in filter(lambda inner: isinstance(inner, tile.ConstantOp), loose):
                _fill(splat)
            TileSegment(cost_model=self.cost_model).apply(ctx, op)
        outliner = Outliner(op, spec, templates_of(op, self.cost_model))
        for function in functions:
            convert_function(function, outliner)


def _without_kernel(function: func.FuncOp) -> list[Operation]:
    """The ops outside segments whose results only a kernel can put in a buffer."""
    dataflow = Dataflow()
    return [
        op
        for op in function.walk()
        if not isinstance(op.parent_op(), tile.SegmentOp)
        and (
            tile.is_compute(op)
            or (isinstance(op, tile.ViewOp) and not is_stored(op) and dataflow.readers(op.result))
        )
    ]


def _fill(splat: Operation) -> None:
    copy = tile.ARITHMETIC["copy"](splat.results[0])
    copy.location = splat.location
    splat.results[0].replace_uses_with_if(copy.result, lambda use: use.operation is not copy)
    Rewriter.insert_op(copy, InsertPoint.after(splat))
