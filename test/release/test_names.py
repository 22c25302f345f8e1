"""The names that releases have made public. Add to these lists, and never take from them."""

import dataclasses
import inspect
import os
import subprocess
import sys
from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest
from click.testing import CliRunner

import fusec
from fusec.cli import opt, run
from fusec.parsing import make_context, parse
from fusec.universe import UNIVERSE

NAMES = {
    "fusec": "compile load Program Stats Error __version__ plan_fusion FusionPlan FusionGroup "
    "CostModel Segmentation Edge",
    "fusec.parsing": "make_context decode parse verify Printer",
    "fusec.runtime": "open_device indices",
    "fusec.runtime.cpu": "get_threads set_threads",
    "fusec.runtime.cpu.compiler": "compile_assembly",
    "fusec.dialects.tile": "Elementwise Candidate",
    "fusec.passes.tile_segment": "Segmentation Edge",
    "fusec.passes.device_buffer_reuse.interface": "BufferOp Allocator Alloc Free View Access "
    "Opaque Transfer Escape",
}
MEMBERS = {
    "Program": "__call__ warm_up save device source stats",
    "Stats": "launches kernels scratch_bytes peak_live_bytes unshared_bytes moved_bytes exact",
    "FusionGroup": "id members launch launches cost tag versions selected rejected",
    "CostModel": "price floors spell templates",
    "Segmentation": "segments edges producer_edges consumer_edges members why_not_merge merge "
    "split inline",
    "Edge": "producer consumer value operand",
}
PARAMETERS = {
    "fusec:compile": "source device entry arch",
    "fusec:load": "path device",
    "fusec:plan_fusion": "root strategy cost_model device arch",
    "fusec:Segmentation": "function cost_model",
    "fusec.parsing:make_context": "allow_unregistered",
    "fusec.parsing:decode": "data name",
    "fusec.parsing:parse": "text name context",
    "fusec.parsing:verify": "module",
    "fusec.runtime:open_device": "kind arch version",
}
# Each pass's class under `fusec.passes`, and its options in order with their defaults.
PLACED = {"device": None, "arch": None}
PASSES = {
    "convert-linalg-to-tile": ("convert_linalg_to_tile:ConvertLinalgToTile", {}),
    "convert-stablehlo-to-tile": ("convert_stablehlo_to_tile:ConvertStablehloToTile", {}),
    "tile-simplify": ("tile_simplify:TileSimplify", {"entry": None}),
    "tile-materialize": ("tile_materialize:TileMaterialize", {}),
    "tile-attach-candidates": (
        "tile_attach_candidates:TileAttachCandidates",
        {**PLACED, "cost_model": None},
    ),
    "tile-plan-fusion": (
        "tile_plan_fusion:TilePlanFusion",
        {"strategy": "search", "cost_model": None, **PLACED, "narrow": True},
    ),
    "tile-segment": (
        "tile_segment:TileSegment",
        {"merge_siblings": True, "cost_model": None, **PLACED},
    ),
    "tile-select-versions": (
        "tile_select_versions:TileSelectVersions",
        {"cost_model": None, **PLACED, "measure": False},
    ),
    "convert-tile-to-device": ("convert_tile_to_device:ConvertTileToDevice", {"cost_model": None}),
    "device-buffer-reuse": (
        "device_buffer_reuse:DeviceBufferReuse",
        {"mode": "color", "consider_dataflow_branching": False, "search": False}
        | {"capacity": None, "alignment": 256},
    ),
    "lower-kernels": ("lower_kernels:LowerKernels", {"cost_model": None}),
    "fusec-pipeline": (
        "pipeline:FusecPipeline",
        {**PLACED, "entry": None, "strategy": "search", "cost_model": None}
        | {"reuse": "arena", "measure": False},
    ),
    "convert-tile-to-linalg": ("convert_tile_to_linalg:ConvertTileToLinalg", {}),
}
FLAGS = {
    opt.main: "-p --passes -t --target -o --output-file -f --frontend --explain --stats "
    "--split-input-file --verify-diagnostics --allow-unregistered-dialect --disable-verify "
    "--print-op-generic --print-debuginfo --print-no-properties --syntax-highlight "
    "--print-ir-before --print-ir-after --print-ir-before-all --print-ir-after-all --time-passes "
    "--reproducer --list-passes --show-dialects -v --version",
    run.main: "-i --inputs -o --output -d --device --check --tolerance --entry --arch -O --option "
    "--size --seed --profile -v --version",
}
OTHER_SPELLINGS = (
    "--pass-pipeline=tile-simplify --parsing-diagnostics --print-between-passes --mlir-timing "
    "--mlir-pass-pipeline-crash-reproducer=crash.mlir --mlir-print-op-generic "
    "--mlir-print-debuginfo --mlir-print-ir-before=tile-simplify "
    "--mlir-print-ir-after=tile-simplify --mlir-print-ir-before-all --mlir-print-ir-after-all "
    "--mlir-disable-threading --mlir-print-local-scope --mlir-print-ir-module-scope --verify-each"
)
OPTIONS = {
    "strategy": ("search", "chain"),
    "cost_model": ("time", "structural"),
    "reuse": ("arena", "color", "none"),
    "arch": ("sm_80", "sm_86", "sm_87", "sm_89", "sm_90", "sm_100", "sm_120"),
}
SOURCE = """
func.func @main(%x: tensor<8xf32>) -> tensor<8xf32> {
  %square = tile.mul %x, %x : tensor<8xf32>
  %y = tile.add %square, %x : tensor<8xf32>
  return %y : tensor<8xf32>
}"""
X = np.arange(8, dtype=np.float32)


def find(path):
    module, name = path.split(":")
    return getattr(import_module(module), name)


@pytest.mark.parametrize("module", NAMES)
def test_names_import(module):
    exec(f"from {module} import {', '.join(NAMES[module].split())}", names := {})
    assert names.keys() >= set(NAMES[module].split())


@pytest.mark.parametrize("name", MEMBERS)
def test_classes_keep_their_members(name):
    class_ = getattr(fusec, name)
    found = {*dir(class_), *getattr(class_, "__dataclass_fields__", ())}
    assert found >= set(MEMBERS[name].split())


@pytest.mark.parametrize("path", PARAMETERS)
def test_functions_keep_their_parameters(path):
    wanted = PARAMETERS[path].split()
    assert list(inspect.signature(find(path)).parameters)[: len(wanted)] == wanted


@pytest.mark.parametrize("name", PASSES)
def test_passes_keep_their_classes_and_options(name):
    path, options = PASSES[name]
    class_ = find(f"fusec.passes.{path}")
    assert UNIVERSE.all_passes[name]() is class_
    found = [(field.name, field.default) for field in dataclasses.fields(class_)]
    assert found[: len(options)] == list(options.items())


def test_dialects_targets_and_the_front_end_keep_their_names():
    assert UNIVERSE.all_dialects.keys() >= {"tile", "device", "kernel"}
    assert UNIVERSE.all_targets.keys() >= {"numba", "ptx", "program", "dot", "html"}
    assert UNIVERSE.all_frontends.keys() >= {"fusec"}


@pytest.mark.parametrize("tool", FLAGS, ids=lambda tool: tool.name)
def test_tools_keep_their_flags(tool):
    assert {flag for each in tool.params for flag in each.opts} >= set(FLAGS[tool].split())


@pytest.mark.parametrize("flag", OTHER_SPELLINGS.split())
def test_other_tools_spellings_are_taken(flag):
    result = CliRunner().invoke(opt.main, [flag], input=SOURCE)
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(("name", "value"), [(n, v) for n in OPTIONS for v in OPTIONS[n]])
def test_options_keep_their_values(name, value):
    program = fusec.compile(SOURCE, "cuda-sim", **{name: value})
    np.testing.assert_array_equal(program(X), X * X + X)


@pytest.mark.parametrize("arch", ["generic", "avx2", "avx512"])
def test_cpu_architectures_keep_their_names(arch):
    np.testing.assert_array_equal(fusec.compile(SOURCE, arch=arch)(X), X * X + X)


@pytest.mark.parametrize("name", ["FUSEC_CACHE_SIZE", "FUSEC_COMPILE_WORKERS", "FUSEC_DEBUG"])
def test_a_setting_is_still_read(name, monkeypatch, tmp_path):
    monkeypatch.setenv("FUSEC_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv(name, "nonsense")
    # No other test has this kernel, so it must be built.
    source = SOURCE.replace("8x", "8317x")
    with pytest.raises(fusec.Error, match=name):
        fusec.compile(source, "cpu").warm_up()


def test_the_cache_and_the_threads_follow_their_settings(tmp_path):
    """FUSEC_CUDA_SIM is tested with the emitted modules."""
    script = f"import fusec.runtime.cpu as cpu, fusec; fusec.compile({SOURCE!r}, 'cuda-sim')"
    settings = {"FUSEC_CACHE_DIR": str(tmp_path), "FUSEC_NUM_THREADS": "5"}
    command = [sys.executable, "-c", f"{script}; print(cpu.get_threads())"]
    assert subprocess.check_output(command, env=os.environ | settings, text=True) == "5\n"
    assert any(path.is_file() for path in tmp_path.rglob("*"))


class SlowLaunches(fusec.CostModel):
    """As in docs/extending.md."""

    name = "slow-launches"

    def price(self, members, options, dataflow):
        return [replace(o, cost=o.cost + 20_000_000 * o.launches) for o in options]


class NoFusion(fusec.CostModel):
    """Uses the rest of what that page says of options: their choices, and leaving them out."""

    name = "no-fusion"

    def price(self, members, options, dataflow):
        for option in options if len(members) == 1 else ():
            free = tuple(tuple(replace(c, penalty=0) for c in own) for own in option.choices)
            yield replace(option, cost=7, choices=free)


def test_a_cost_model_of_the_users_own_plans():
    module = parse(SOURCE, "model.mlir", make_context())
    usual, plan = fusec.plan_fusion(module), fusec.plan_fusion(module, cost_model=SlowLaunches())
    (group,) = plan.groups
    assert plan.cost == group.cost == usual.cost + 20_000_000
    assert plan.cost_model.spell(group.cost) == f"cost {group.cost}"
    assert (plan.fusion_count, plan.launches_saved, list(plan.boundaries())) == (1, 1, [])
    assert plan.group_of(group.members[0]) is group
    assert "slow-launches" in str(module)

    apart = fusec.plan_fusion(module, cost_model=NoFusion())
    (boundary,) = apart.boundaries()
    assert (boundary.producer, boundary.consumer) == group.members
    assert boundary.reason
    assert apart.cost == 14


@pytest.mark.parametrize(("model", "launches"), [(SlowLaunches(), 1), (NoFusion(), 2)])
def test_a_cost_model_of_the_users_own_compiles(model, launches, device):
    program = fusec.compile(SOURCE, device, cost_model=model)
    assert program.stats.launches == launches
    np.testing.assert_array_equal(program(X), X * X + X)
