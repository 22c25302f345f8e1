"""`measure=true`, with a clock that each launch moves on by what the test says it takes."""

import pytest

import fusec
from fusec.dialects import tile
from fusec.parsing import make_context, parse
from fusec.passes.tile_select_versions import TileSelectVersions, timing
from fusec.runtime.device import Device

VERSIONS = """[
  {id = 0, name = "flat", loop_depth = 1, tail = false, postupdate = false},
  {id = 1, name = "rows", loop_depth = 2, tail = false, postupdate = false}]"""
PROGRAM = """
func.func @main(%x: TYPE) -> TYPE {
  %y = tile.segment(%x) : (TYPE) -> TYPE {
  ^bb0(%a: TYPE):
    %NAME = tile.exp %a {candidates = VERSIONS} : TYPE
    tile.yield %NAME : TYPE
  }
  return %y : TYPE
}""".replace("VERSIONS", VERSIONS)


class Clock:
    now, fast = 0.0, None


@pytest.fixture
def clock(monkeypatch, tmp_path):
    clock = Clock()

    def launch(self, kernel, *_):
        clock.now += 1 if kernel.function.__name__.startswith(clock.fast) else 2

    monkeypatch.setenv("FUSEC_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(Device, "launch", launch)
    monkeypatch.setattr(timing, "perf_counter", lambda: clock.now)
    return clock


def select(shape="8x64", name="e", device="cpu", measure=True):
    context = make_context()
    text = PROGRAM.replace("TYPE", f"tensor<{shape}xf32>").replace("NAME", name)
    module = parse(text, "test.mlir", context)
    TileSelectVersions(device=device, measure=measure).apply(context, module)
    (op,) = filter(tile.is_compute, module.walk())
    (version,) = tile.read_candidates(op)
    return version.name


@pytest.mark.parametrize("fast", ["flat", "rows"])
def test_the_fastest_version_wins(clock, fast):
    clock.fast = fast
    assert select() == fast


def test_the_winner_is_cached_for_equal_segments_only(clock):
    clock.fast = "rows"
    select()
    clock.fast, before = "flat", clock.now
    assert (select(name="renamed"), clock.now) == ("rows", before)
    assert select(shape="16x64") == "flat"


@pytest.mark.parametrize("fast", ["flat", "rows"])
def test_the_pipeline_times_versions_that_the_model_would_drop(clock, fast):
    clock.fast, type_ = fast, "tensor<8x64xf32>"
    text = f"""func.func @main(%x: {type_}) -> {type_} {{
      %e = tile.exp %x : {type_}
      %y = tile.neg %e : {type_}
      return %y : {type_}
    }}"""
    assert f"def {fast}_0(" in fusec.compile(text, "cpu", measure=True).source


def test_dynamic_sizes_are_left_to_the_model(clock):
    assert select(shape="?x64") == select(shape="?x64", measure=False)
    assert clock.now == 0


def test_cuda_needs_a_gpu(monkeypatch):
    monkeypatch.setattr(timing.cuda, "gpu_arch", lambda: None)
    with pytest.raises(fusec.Error, match=r"test.mlir:.*error: measure=true needs a GPU"):
        select(device="cuda")
