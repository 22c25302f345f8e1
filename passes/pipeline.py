"""The whole compiler, as one list of passes."""

from dataclasses import dataclass
from typing import Literal

from xdsl.context import Context
from xdsl.dialects.builtin import BoolAttr, ModuleOp, UnitAttr
from xdsl.passes import ModulePass

from fusec.costs.models import CostModel
from fusec.dialects import tile
from fusec.passes.common.progress import Progress, keep_entry, progress_in, progress_of
from fusec.passes.convert_linalg_to_tile import ConvertLinalgToTile
from fusec.passes.convert_stablehlo_to_tile import ConvertStablehloToTile
from fusec.passes.convert_tile_to_device import ConvertTileToDevice
from fusec.passes.device_buffer_reuse import DeviceBufferReuse
from fusec.passes.device_fuse_loops import DeviceFuseLoops
from fusec.passes.device_swap_buffers import DeviceSwapBuffers
from fusec.passes.lower_kernels import LowerKernels
from fusec.passes.tile_attach_candidates import TileAttachCandidates
from fusec.passes.tile_choose_layouts import TileChooseLayouts
from fusec.passes.tile_declare_sizes import TileDeclareSizes
from fusec.passes.tile_donate import TileDonate, has_donations
from fusec.passes.tile_expand_ffts import TileExpandFfts
from fusec.passes.tile_freeze import TileFreeze, has_frozen
from fusec.passes.tile_materialize import TileMaterialize
from fusec.passes.tile_outline_init import TileOutlineInit
from fusec.passes.tile_plan_fusion import TilePlanFusion
from fusec.passes.tile_segment import TileSegment
from fusec.passes.tile_select_versions import TileSelectVersions
from fusec.passes.tile_simplify import TileSimplify
from fusec.passes.tile_sort_scatters import TileSortScatters
from fusec.templates.devices import device_of, offer_templates


@dataclass(frozen=True)
class FusecPipeline(ModulePass):
    """Runs every stage, from exporter output to loop-level kernels.

    A function that is already planned, segmented or outlined skips the stages that it has had.
    """

    name = "fusec-pipeline"

    device: str | None = None
    """`cuda` or `cpu`. By default the module's, or else `cuda`."""
    arch: str | None = None
    """Such as `sm_90` or `avx2`. By default the module's, or else `sm_80` or this machine's."""
    entry: str | None = None
    """The one function to keep. By default every public one is."""
    strategy: Literal["search", "chain"] = "search"
    """As for `tile-plan-fusion`."""
    cost_model: Literal["time", "structural"] | str | CostModel | None = None
    """As for `tile-plan-fusion`. A `CostModel` object and its templates go to every stage."""
    reuse: Literal["arena", "color", "none"] = "arena"
    """The `mode` of `device-buffer-reuse`, or `none` to leave it out."""
    measure: bool = False
    """As for `tile-select-versions`, which then chooses among all the versions."""
    tf32: bool = False
    """Lets a GPU round the operands of f32 matmuls to TF32. The module keeps it as `tile.tf32`."""
    libraries: bool | None = None
    """Whether NumPy, cuFFT or cuBLAS may replace generated code. By default only on a CPU."""
    templates: str | tuple[str, ...] = ()
    """As for `tile-attach-candidates`."""
    donate: tuple[int, ...] | None = None
    """The positions of the arguments that may be overwritten. By default those that are marked."""
    freeze: tuple[int, ...] | None = None
    """The positions of the arguments that are the same in every call. By default those marked."""

    def stages(self, module: ModuleOp) -> list[ModulePass]:
        """The passes that the module still needs. Records the device, and may drop functions."""
        if self.tf32:
            module.attributes[tile.TF32] = UnitAttr()
        if self.libraries is not None:
            module.attributes[tile.LIBRARIES] = BoolAttr.from_bool(self.libraries)
        offer_templates(module, self.templates)
        device_of(module, self.device, self.arch)
        custom = self.cost_model if isinstance(self.cost_model, CostModel) else None
        donating: list[ModulePass] = []
        if self.donate or (self.donate is not None and has_donations(module)):
            donating.append(TileDonate(self.donate, self.entry))
        freezing: list[ModulePass] = []
        if self.freeze or (self.freeze is not None and has_frozen(module)):
            freezing.append(TileFreeze(self.freeze, self.entry))
        planning: list[ModulePass] = [
            ConvertLinalgToTile(),
            ConvertStablehloToTile(),
            *donating,
            *freezing,
            TileExpandFfts(),
            TileSortScatters(),
            TileSimplify(entry=self.entry),
            TileDeclareSizes(),
            TileChooseLayouts(),
            TileOutlineInit(),
            TileMaterialize(),
            TileAttachCandidates(cost_model=self.cost_model),
            TilePlanFusion(
                strategy=self.strategy, cost_model=self.cost_model, narrow=not self.measure
            ),
        ]
        segmenting: list[ModulePass] = [
            TileAttachCandidates(cost_model=self.cost_model),
            TileSegment(cost_model=self.cost_model),
            TileSelectVersions(cost_model=self.cost_model, measure=self.measure),
            ConvertTileToDevice(cost_model=custom),
        ]
        lowering: list[ModulePass] = [
            DeviceFuseLoops(cost_model=custom),
            DeviceSwapBuffers(),
            *([] if self.reuse == "none" else [DeviceBufferReuse(mode=self.reuse)]),
            LowerKernels(cost_model=custom),
        ]
        progress = progress_in(module)
        if self.entry is not None and progress != {Progress.UNPLANNED}:
            keep_entry(module, self.entry)
            progress = progress_in(module)
        if Progress.UNPLANNED not in progress:
            left = segmenting + lowering if Progress.PLANNED in progress else lowering
            return donating + freezing + left
        if Progress.PLANNED in progress:
            planning.insert(0, _SegmentPlanned(cost_model=self.cost_model))
        return planning + segmenting[1:] + lowering

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        for stage in self.stages(op):
            stage.apply(ctx, op)


@dataclass(frozen=True)
class _SegmentPlanned(TileSegment):
    """Segments only the functions that are planned. The planner then leaves them as they are."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        block, tops = op.body.block, list(op.ops)
        for top in tops:
            if progress_of(top) is not Progress.PLANNED:
                block.detach_op(top)
        try:
            TileAttachCandidates(cost_model=self.cost_model).apply(ctx, op)
            super().apply(ctx, op)
        finally:
            block.add_ops([top if top.parent is None else block.detach_op(top) for top in tops])
