"""The primitives are also right with no FMA, no F16C and no masked moves."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from fusec.primitives.cpu.machine import host


@pytest.mark.skipif(host().cpu == "generic", reason="the other tests already run so")
def test_on_a_generic_processor():
    chosen = "test_elementary or f32 or f16 or f64 or streaming or constant"
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", chosen]
    environment = os.environ | {"NUMBA_CPU_NAME": "generic"}
    environment.pop("NUMBA_CPU_FEATURES", None)
    result = subprocess.run(
        [*command, Path(__file__).parent], env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
