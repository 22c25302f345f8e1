"""The emitted file, as a user imports it."""

import ast
import runpy

import numpy as np
import pytest

import fusec

HOSTILE = r"""
func.func @"import os; p\n#"(
    %p: tensor<?xf32>, %device: index, %for.in$: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %range = arith.cmpi sgt, %device, %c0 : index
  cf.assert %range, "\"); raise SystemExit(\"\n{0} '''"
  %min = tile.min %p, %for.in$ : tensor<?xf32> loc("\"\"\"\nraise SystemExit":1:1)
  return %min : tensor<?xf32>
}"""


def test_names_and_messages_stay_text(device):
    program = fusec.compile(HOSTILE, device)
    assert not any(isinstance(node, ast.Raise) for node in ast.walk(ast.parse(program.source)))
    x, y = np.float32([1, 5]), np.float32([3, 2])
    assert list(program(x, 1, y)) == [1, 2]
    with pytest.raises(fusec.Error) as error:
        program(x, 0, y)
    assert str(error.value).endswith("\"); raise SystemExit(\"\n{0} '''")


def test_it_runs_from_a_file(tmp_path):
    text = """func.func @main(%x: tensor<3xf32>) -> tensor<3xf32> {
      %w = tile.constant [1.0, -inf, 0x7FC00001] : tensor<3xf32>
      %y = tile.mul %x, %w : tensor<3xf32>
      return %y : tensor<3xf32>
    }"""
    (tmp_path / "m.py").write_text(fusec.compile(text, "cpu").source)
    main = runpy.run_path(str(tmp_path / "m.py"))["main"]
    np.testing.assert_array_equal(main(np.float32([2, 2, 2])), [2, -np.inf, np.nan])


@pytest.mark.parametrize(("a", "b"), [(7, 2), (-7, 2), (7, -2), (-7, -2), (5, 0), (-(2**63), -1)])
def test_host_arithmetic_matches_the_reference(a, b):
    ops = "divsi divui remsi remui floordivsi ceildivsi maxsi minsi andi ori xori"
    lines = [f"%{op} = arith.{op} %a, %b : index" for op in ops.split()]
    tests = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
    lines += [f"%{test} = arith.cmpi {test}, %a, %b : index" for test in tests]
    names = ", ".join(f"%{name}" for name in [*ops.split(), *tests])
    types = ", ".join(["index"] * len(ops.split()) + ["i1"] * len(tests))
    body = "\n".join([*lines, f"return {names} : {types}"])
    text = f"func.func @main(%a: index, %b: index) -> ({types}) {{\n{body}\n}}"
    assert fusec.compile(text, "cpu")(a, b) == fusec.compile(text, "reference")(a, b)
