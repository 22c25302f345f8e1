"""Chooses the order in which the axes of convolutions' results are kept, and packs weights.

    %c = tile.matmul %w, %windows : tensor<64x27xf32>, tensor<27x900xf32> -> tensor<64x900xf32>
    %y = tile.tanh %c : tensor<64x900xf32>

becomes, in outline,

    %panels = tile.copy <%w, as panels of 32 channels> : tensor<2x27x32xf32>
    %c = tile.matmul <%windows, transposed>, <%panels, as a matrix> -> tensor<900x64xf32>
    %t = tile.tanh %c : tensor<900x64xf32>
    %y = tile.transpose %t permutation = [1, 0] : tensor<900x64xf32> -> tensor<64x900xf32>
"""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass

from fusec.dead_code import erase_dead
from fusec.dialects import tile
from fusec.passes.tile_choose_layouts.followers import follow_elementwise, follow_reduction
from fusec.passes.tile_choose_layouts.matmuls import lay_out_matmul
from fusec.passes.tile_choose_layouts.orders import Layouts
from fusec.passes.tile_simplify.folder import Folder
from fusec.passes.tile_simplify.views import simplify_view
from fusec.templates.devices import device_of


@dataclass(frozen=True)
class TileChooseLayouts(ModulePass):
    """Computes convolutions with their channels last, and packs weights for their kernels.

    The ops after a convolution keep the order that they find, so a network is transposed only where
    it ends. Weights are packed by a `tile.copy`, which runs once if they are frozen. An op with
    attributes is left alone. See [convolution](convolution.md).
    """

    name = "tile-choose-layouts"

    device: str | None = None
    """`cuda` or `cpu`. By default the module's, or else `cuda`."""
    arch: str | None = None
    """Such as `sm_90` or `avx2`. By default the module's, or else `sm_80` or the host's."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        device, original = device_of(op, self.device, self.arch), set(op.walk())

        def choose(inner: Operation, _: Folder) -> SSAValue | None:
            match inner:
                case tile.MatmulOp() if inner in original:
                    return lay_out_matmul(inner, layouts)
                case tile.ElementwiseOp() if inner in original:
                    return follow_elementwise(inner, layouts)
                case tile.ReduceOp() if inner in original:
                    return follow_reduction(inner, layouts)
            return None

        layouts = Layouts(op, Folder((simplify_view, choose)), device)
        if layouts.frozen or any(isinstance(inner, tile.ReindexOp) for inner in original):
            layouts.folder.run(op)
            for block in layouts.folder.blocks:
                erase_dead(block.ops)
