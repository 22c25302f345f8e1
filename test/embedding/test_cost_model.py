"""A `CostModel` object, and its templates, through the whole pipeline."""

import runpy
from pathlib import Path

import numpy as np
import pytest

import fusec
from fusec.parsing import make_context, parse
from fusec.passes.convert_tile_to_device import ConvertTileToDevice

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "custom_cost_model.py"
SOURCE = """
func.func @main(%x: tensor<?x7xf32>) -> (tensor<?x7xf32>, tensor<?xf32>) {
  %n = tile.neg %x : tensor<?x7xf32>
  %cut = tile.barrier %n : tensor<?x7xf32>
  %s = tile.reduce add %cut axes = [1] : tensor<?x7xf32> -> tensor<?xf32>
  return %cut, %s : tensor<?x7xf32>, tensor<?xf32>
}
"""


@pytest.fixture(scope="module")
def model():
    return runpy.run_path(str(EXAMPLE))["FewestLaunches"]()


def test_its_template_runs_beside_fusecs(model):
    program = fusec.compile(SOURCE, "cuda-sim", cost_model=model)
    assert "# one_each" in program.source and "# row" in program.source
    x = np.arange(210, dtype=np.float32).reshape(30, 7)
    assert [y.tolist() for y in program(x)] == [(-x).tolist(), (-x).sum(1).tolist()]


def test_it_neither_reads_nor_fills_the_cache_of_programs(model, monkeypatch):
    assert "one_each" not in fusec.compile(SOURCE, "cuda-sim").source
    assert "one_each" in fusec.compile(SOURCE, "cuda-sim", cost_model=model).source
    monkeypatch.setattr(model, "templates", None)
    assert "one_each" not in fusec.compile(SOURCE, "cuda-sim", cost_model=model).source


def test_ops_outside_segments_are_planned_with_it(model):
    module = parse(SOURCE, "example.mlir")
    ConvertTileToDevice(cost_model=model).apply(make_context(), module)
    assert "@one_each" in str(module)


def test_another_kind_of_object_is_refused():
    with pytest.raises(fusec.Error, match=r"'cost_model' must be time\|structural"):
        fusec.compile(SOURCE, "cuda-sim", cost_model=object())
