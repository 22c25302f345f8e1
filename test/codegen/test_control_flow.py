"""Host programs at the edges of what loops, branches and launches allow."""

import numpy as np
import pytest

import fusec
from fusec import parsing
from fusec.passes.pipeline import FusecPipeline

LOOP = """func.func @main(%x: tensor<2xf32>, %start: index, %step: index) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %r = scf.for %i = %start to %c0 step %step iter_args(%a = %x) -> tensor<2xf32> {
    %b = arith.addf %a, %a : tensor<2xf32>
    scf.yield %b : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}"""


def test_a_step_must_be_positive():
    program, x = fusec.compile(LOOP, "cuda-sim"), np.float32([1, 2])
    assert list(program(x, -3, 2)) == [4, 8]
    for step in (0, -1):
        with pytest.raises(fusec.Error, match=r"3:8: error: scf\.for: the step must be positive"):
            program(x, 3, step)


@pytest.mark.parametrize("device", ["cuda-sim", "reference"])
def test_the_arms_of_a_branch_may_differ_in_size(device):
    text = """func.func @main(%x: T, %y: T) -> (T, T) {
      %c0 = arith.constant 0 : index
      %n = tensor.dim %x, %c0 : T
      %m = tensor.dim %y, %c0 : T
      %same = arith.cmpi eq, %n, %m : index
      %r:2 = scf.if %same -> (T, T) {
        %sum = arith.addf %y, %x : T
        scf.yield %sum, %x : T, T
      } else {
        %both = tensor.concat dim(0) %x, %y : (T, T) -> T
        scf.yield %both, %y : T, T
      }
      %e = arith.negf %r#0 : T
      return %e, %r#1 : T, T
    }"""
    program = fusec.compile(text.replace("T", "tensor<?xf32>"), device)
    for x, y, expected in (
        ([1, 2], [3, 4], [[-4, -6], [1, 2]]),
        ([1, 2], [3], [[-1, -2, -3], [3]]),
        ([1], [], [[-1], []]),
    ):
        assert list(map(list, program(np.float32(x), np.float32(y)))) == expected


@pytest.mark.parametrize("device", ["cuda-sim", "reference"])
def test_a_while_loop(device):
    text = """func.func @main(%n: index) -> index {
      %c1 = arith.constant 1 : index
      %r = scf.while (%a = %c1) : (index) -> index {
        %go = arith.cmpi slt, %a, %n : index
        scf.condition(%go) %a : index
      } do {
      ^bb0(%b: index):
        %c = arith.addi %b, %b : index
        scf.yield %c : index
      }
      return %r : index
    }"""
    assert fusec.compile(text, device)(9) == 16


def test_an_outer_index_is_a_size_only_inside_a_region():
    text = """func.func @main(%x: tensor<4xf32>, %n: index, %use: i1) -> tensor<f32> {
      %r = scf.if %use -> tensor<f32> {
        %head = tile.slice %x offsets = [0] sizes(%n) : tensor<4xf32> -> tensor<?xf32>
        %sum = tile.reduce add %head axes = [0] : tensor<?xf32> -> tensor<f32>
        scf.yield %sum : tensor<f32>
      } else {
        %none = tile.constant -1.0 : tensor<f32>
        scf.yield %none : tensor<f32>
      }
      return %r : tensor<f32>
    }"""
    program, x = fusec.compile(text, "cuda-sim"), np.float32([1, 2, 3, 4])
    assert [program(x, 3, True), program(x, -5, False)] == [6, -1]
    with pytest.raises(fusec.Error, match="a size is negative"):
        program(x, -5, True)


def test_a_switch_and_an_inline_region():
    text = """func.func @main(%x: f32, %k: index) -> f32 {
      %r = scf.index_switch %k -> f32
      case 2 { scf.yield %x : f32 }
      case -1 {
        %twice = scf.execute_region -> f32 {
          %sum = arith.addf %x, %x : f32
          scf.yield %sum : f32
        }
        scf.yield %twice : f32
      }
      default {
        %minus = arith.negf %x : f32
        scf.yield %minus : f32
      }
      return %r : f32
    }"""
    program = fusec.compile(text, "cuda-sim")
    assert [program(np.float32(3), k) for k in (2, -1, 0)] == [3, 6, -3]


def nested(depth):
    opening = "%r{0} = scf.for %i{0} = %c0 to %n step %n iter_args(%a{1} = %a{0}) -> index {{\n"
    return (
        "func.func @main(%a0: index, %n: index) -> index {\n%c0 = arith.constant 0 : index\n"
        + "".join(opening.format(level, level + 1) for level in range(depth))
        + f"%r{depth} = arith.addi %a{depth}, %n : index\n"
        + "".join(f"scf.yield %r{level} : index }}\n" for level in range(depth, 0, -1))
        + "return %r0 : index }"
    )


def test_loops_nest_as_deep_as_python_allows():
    assert fusec.compile(nested(20), "cuda-sim")(3, 4) == 7
    with pytest.raises(fusec.Error, match="23:8: error: loops can be nested at most 20 deep"):
        fusec.compile(nested(21), "cuda-sim")


def test_a_launch_must_fit_its_kernel():
    module = parsing.parse(LOOP, "loop.mlir")
    FusecPipeline().apply(parsing.make_context(), module)
    launch = next(op for op in module.walk() if op.name == "device.launch")
    wrong = type(launch)(launch.kernel.string_value(), launch.grid, [], launch.outputs)
    launch.parent.insert_op_before(wrong, launch)
    with pytest.raises(fusec.Error, match=r"takes \(f32\*, f32\*\), but is given \(f32\*\)"):
        fusec.compile(module, "cuda-sim")
