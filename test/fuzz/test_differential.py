"""A quick, seeded slice of what tools/fuzz programs runs at length."""

import numpy as np
import pytest
from support import differential, staged


@pytest.mark.parametrize("seed", range(40))
def test_generated_programs_match_the_reference(seed, device):
    case = differential.generate(seed + 1000 * (device == "cpu"), device)
    assert differential.mismatch(case) is None, case.text


@pytest.mark.parametrize("seed", range(6))
def test_generated_loops_match_the_reference(seed, device):
    case = differential.generate(seed + 1000 * (device == "cpu"), device, looping=True)
    assert differential.mismatch(case) is None, case.text


@pytest.mark.parametrize("seed", range(8))
def test_generated_stages_match_the_reference(seed, device):
    problem, text = staged.mismatch(seed + 1000 * (device == "cpu"), device)
    assert problem is None, text


def test_a_fault_is_found_and_shrunk(monkeypatch):
    from fusec.templates.code import Code

    apply = Code.apply
    monkeypatch.setattr(
        Code, "apply", lambda code, name, *x: apply(code, name.replace("sub", "add"), *x)
    )
    text = """func.func @main(%x: tensor<5xf32>, %y: tensor<5xf32>) -> tensor<5xf32> {
      %0 = tile.abs %x : tensor<5xf32>
      %1 = tile.sub %0, %y : tensor<5xf32>
      %2 = tile.neg %1 : tensor<5xf32>
      return %2 : tensor<5xf32>
    }"""
    case = differential.Case(text, (np.ones(5, np.float32),) * 2, "cuda-sim", {})
    assert differential.mismatch(case) == "result 0 at [0] is -2.0, not -0.0"
    small = differential.shrink(case).text
    assert "tile.sub" in small and "tile.abs" not in small and "tile.neg" not in small
