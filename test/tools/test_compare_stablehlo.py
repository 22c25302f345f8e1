"""The command on a folder, with programs that are laid out as those of StableHLO's `testdata`."""

import subprocess
import sys
from pathlib import Path

TOOL = Path(__file__).parents[2] / "tools/compare"

PROGRAM = """module @jit_main {{
  func.func public @main() -> ({result} {{jax.result_info = ""}}) {{
    %0:2 = call @inputs() : () -> (T, T)
    %1 = call @expected() : () -> T
    %2 = {op} : T
    {check}
  }}
  func.func private @inputs() -> (T, T) {{
    %cst = stablehlo.constant dense<[(1.0,2.0), (3.0,0.0)]> : T
    return %cst, %cst : T, T
  }}
  func.func private @expected() -> T {{
    %cst = stablehlo.constant dense<[(-3.0,4.0), (9.0,0.0)]> : T
    return %cst : T
  }}
}}
"""
ASSERTED = "stablehlo.custom_call @check.expect_close(%2, %1) : (T, T) -> ()\n    return %2 : T"
RETURNED = (
    "%3 = stablehlo.custom_call @check.eq(%2, %1) : (T, T) -> tensor<i1>\n"
    "    return %3 : tensor<i1>"
)


def test_it_tells_right_from_wrong_and_refused(tmp_path):
    programs = {
        "asserted": ("multiply", ASSERTED, "T"),
        "returned": ("multiply", RETURNED, "tensor<i1>"),
        "mistaken": ("add", ASSERTED, "T"),
        "undefined": ("remainder", ASSERTED, "T"),
        "unchecked": ("add", "return %2 : T", "T"),
    }
    for name, (op, check, result) in programs.items():
        text = PROGRAM.format(op=f"stablehlo.{op} %0#0, %0#1", check=check, result=result)
        (tmp_path / f"{name}.mlir").write_text(text.replace("T", "tensor<2xcomplex<f32>>"))
    done = subprocess.run(
        [sys.executable, TOOL, "stablehlo", tmp_path], capture_output=True, text=True
    )
    *lines, total = done.stdout.splitlines()
    assert (done.returncode, total) == (1, "2 right, 1 wrong, 1 refused, 1 unjudged"), done.stdout
    assert lines[0].startswith("wrong: mistaken")
