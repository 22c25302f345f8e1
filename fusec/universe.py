"""What fusec adds to xDSL's tools. Each entry imports its module only when it is used."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from xdsl.universe import Universe


def _lazy(**entries: str) -> dict[str, Callable[[], Any]]:
    def loader(path: str) -> Callable[[], Any]:
        module, name = path.split(":")
        return lambda: getattr(import_module(f"fusec.{module}"), name)

    return {name.replace("_", "-"): loader(path) for name, path in entries.items()}


DIALECTS = _lazy(
    tile="dialects.tile:Tile",
    device="dialects.device:Device",
    kernel="dialects.kernel:Kernel",
)

PASSES = _lazy(
    convert_linalg_to_tile="passes.convert_linalg_to_tile:ConvertLinalgToTile",
    convert_stablehlo_to_tile="passes.convert_stablehlo_to_tile:ConvertStablehloToTile",
    tile_donate="passes.tile_donate:TileDonate",
    tile_freeze="passes.tile_freeze:TileFreeze",
    tile_expand_ffts="passes.tile_expand_ffts:TileExpandFfts",
    tile_sort_scatters="passes.tile_sort_scatters:TileSortScatters",
    tile_simplify="passes.tile_simplify:TileSimplify",
    tile_declare_sizes="passes.tile_declare_sizes:TileDeclareSizes",
    tile_choose_layouts="passes.tile_choose_layouts:TileChooseLayouts",
    tile_outline_init="passes.tile_outline_init:TileOutlineInit",
    tile_materialize="passes.tile_materialize:TileMaterialize",
    tile_attach_candidates="passes.tile_attach_candidates:TileAttachCandidates",
    tile_plan_fusion="passes.tile_plan_fusion:TilePlanFusion",
    tile_segment="passes.tile_segment:TileSegment",
    tile_select_versions="passes.tile_select_versions:TileSelectVersions",
    convert_tile_to_device="passes.convert_tile_to_device:ConvertTileToDevice",
    device_fuse_loops="passes.device_fuse_loops:DeviceFuseLoops",
    device_swap_buffers="passes.device_swap_buffers:DeviceSwapBuffers",
    device_buffer_reuse="passes.device_buffer_reuse:DeviceBufferReuse",
    lower_kernels="passes.lower_kernels:LowerKernels",
    fusec_pipeline="passes.pipeline:FusecPipeline",
    convert_tile_to_linalg="passes.convert_tile_to_linalg:ConvertTileToLinalg",
)

MLIR_PASSES = _lazy(inline="passes.symbols:Inline", symbol_dce="passes.symbols:SymbolDCE")
"""Passes with MLIR's names, which only `fusec-opt` has."""

TARGETS = _lazy(
    numba="targets.source:NumbaTarget",
    ptx="targets.source:PtxTarget",
    program="targets.program:ProgramTarget",
    dot="reports.dot:DotTarget",
    html="reports.html:HtmlTarget",
)

FRONTENDS = _lazy(fusec="parsing.frontend:FusecFrontend")

UNIVERSE = Universe(
    all_dialects=DIALECTS, all_passes=PASSES, all_targets=TARGETS, all_frontends=FRONTENDS
)
