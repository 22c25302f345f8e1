"""The interpreter against values worked out by hand."""

import tracemalloc
from math import inf, nan

import numpy as np
import pytest

from fusec import Error
from fusec.dialects.types import tensor_type
from fusec.dtypes import BY_NUMPY
from fusec.parsing import parse, verify
from fusec.reference import evaluate


def f32(values):
    return np.array(values, np.float32)


def i32(values):
    return np.array(values, np.int32)


def run(signature, body, *arguments):
    module = parse(f"func.func @main{signature} {{\n{body}\n}}", "test.mlir")
    verify(module)
    return evaluate(module, "main", arguments)


M = i32([[1, 2, 3], [4, 5, 6]])


@pytest.mark.parametrize(
    ("op", "x", "expected"),
    [
        ("iota axis = 0 : R", M, i32([[0, 0], [1, 1]])),
        ("broadcast %x dims = [2, 0] : X -> R", M, i32([[[1, 4]], [[2, 5]], [[3, 6]]])),
        ("reshape %x : X -> R", M, i32([[1, 2], [3, 4], [5, 6]])),
        ("transpose %x permutation = [1, 0] : X -> R", M, i32([[1, 4], [2, 5], [3, 6]])),
        ("slice %x offsets = [1, 2] strides = [0, -2] : X -> R", M, i32([[6, 4], [6, 4]])),
        ("concat %x, %x axis = 1 : X, X -> R", i32([[1], [2]]), i32([[1, 1], [2, 2]])),
        ("gather %x[%x] : X[X] -> R", i32([-5, 2, 7]), i32([-5, 7, 7])),
        ("reindex %x affine_map<(i, k) -> (i, i + k)> : X -> R", M, i32([[1, 2], [5, 6]])),
        ("reduce mul %x axes = [0] : X -> R", M, i32([4, 10, 18])),
        ("reduce add %x axes = [0] : X -> R", f32([2**24, 1, 1, -(2**24)]), f32(2)),
        ("reduce add %x axes = [0] : X -> R", i32([2**31 - 1, 1]), i32(-(2**31))),
        ("reduce max %x axes = [1] : X -> R", f32([[1, nan, 2], [1, 3, 2]]), f32([nan, 3])),
        ("reduce maxnum %x axes = [0] : X -> R", f32([nan, 1, nan]), f32(1)),
        ("reduce min %x axes = [1] : X -> R", f32([[], []]), f32([inf, inf])),
        ("scan add %x axis = 1 : X -> R", M, i32([[1, 3, 6], [4, 9, 15]])),
        ("argmax %x axis = 1 : X -> R", f32([[1, 3, 3], [9, nan, nan]]), i32([1, 1])),
        ("argmin %x axis = 1 : X -> R", f32([[], []]), i32([0, 0])),
        ("matmul %x, %x : X, X -> R", np.int8([[100, 1], [0, 2]]), i32([[10000, 102], [0, 4]])),
        ("cast %x : X -> R", f32([nan, 1e20, -1.9]), i32([0, 2**31 - 1, -1])),
        ("bitcast %x : X -> R", f32([1]), i32([0x3F800000])),
    ],
)
def test_op(op, x, expected):
    source, result = (str(tensor_type(a.shape, BY_NUMPY[a.dtype])) for a in (x, expected))
    op = op.replace("X", source).replace("R", result)
    (actual,) = run(f"(%x: {source}) -> {result}", f"%y = tile.{op} return %y : {result}", x)
    np.testing.assert_array_equal(actual, expected, strict=True)


def test_pad():
    body = """%v = tile.constant 9 : tensor<i32>
      %y = tile.pad %x, %v low = [1] high = [2] interior = [1]
        : tensor<2xi32>, tensor<i32> -> tensor<6xi32>
      return %y : tensor<6xi32>"""
    (padded,) = run("(%x: tensor<2xi32>) -> tensor<6xi32>", body, i32([1, 2]))
    assert padded.tolist() == [9, 1, 9, 2, 9, 9]


@pytest.mark.parametrize(
    ("op", "a", "b", "expected"),
    [
        ("divsi", -7, 2, -3),
        ("floordivsi", -7, 2, -4),
        ("ceildivsi", 7, 2, 4),
        ("remsi", -7, 2, -1),
        ("divui", -2, 2, 2**63 - 1),
        ("divsi", 7, 0, -1),
        ("remui", 7, 0, 7),
        ("addi", 2**63 - 1, 1, -(2**63)),
    ],
)
def test_index_arithmetic(op, a, b, expected):
    body = f"%c = arith.{op} %a, %b : index return %c : index"
    assert run("(%a: index, %b: index) -> index", body, a, b) == (expected,)


def test_control_flow_counts_the_steps_of_a_collatz_sequence():
    body = """%zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %two = arith.constant 2 : index
      %end, %steps = scf.while (%a = %n, %k = %zero) : (index, index) -> (index, index) {
        %go = arith.cmpi ne, %a, %one : index
        scf.condition(%go) %a, %k : index, index
      } do {
      ^bb0(%b: index, %j: index):
        %rest = arith.remsi %b, %two : index
        %odd = arith.cmpi ugt, %rest, %zero : index
        %next = scf.if %odd -> (index) {
          %three = arith.addi %one, %two : index
          %up = scf.for %i = %zero to %three step %one iter_args(%sum = %one) -> (index) {
            %more = arith.addi %sum, %b : index
            scf.yield %more : index
          }
          scf.yield %up : index
        } else {
          %down = arith.divsi %b, %two : index
          scf.yield %down : index
        }
        %count = arith.addi %j, %one : index
        scf.yield %next, %count : index, index
      }
      return %steps : index"""
    assert run("(%n: index) -> index", body, 27) == (111,)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("%z = tile.add %x, %y : T", r"tile.add: the operands' sizes differ: \[2\] and \[1\]"),
        ("%z = tile.slice %x offsets = [1] sizes(%n) : T -> T", "the slice is out of bounds"),
        ("%z = tile.broadcast %y dims = [0] sizes(%n) : T -> T", "a size differs"),
        ("%z = tile.reshape %y sizes(%n) : T -> T", "the number of elements changes"),
        ("%z = tile.cast %x : T -> tensor<3xf16>", r"a result of shape \[2\] is no tensor<3xf16>"),
        ('cf.assert %p, "the message"', "the message"),
        ("func.call @main(%x, %y, %n, %p) : (T, T, index, i1) -> ()", "recursion"),
        ("%z = arith.addf %x, %x : T", "arith.addf: the reference interpreter cannot run this op"),
    ],
)
def test_faults_are_located(line, message):
    signature = "(%x: tensor<?xf32>, %y: tensor<?xf32>, %n: index, %p: i1)"
    body = line.replace("T", "tensor<?xf32>") + "\nreturn"
    with pytest.raises(Error, match=rf"test.mlir:2:\d+: error: .*{message}"):
        run(signature, body, f32([1, 2]), f32([1]), 2, False)


def test_arguments_must_fit():
    with pytest.raises(Error, match=r"expected tensor<2xf32>, not float32 of shape \[1\]"):
        run("(%x: tensor<2xf32>)", "return", f32([1]))
    with pytest.raises(Error, match="@main takes 1 arguments, but 0 are given"):
        run("(%x: tensor<2xf32>)", "return")


def test_results_share_no_memory():
    x, types = f32([1, 2]), "tensor<2xf32>, tensor<2xf32>"
    a, b = run(f"(%x: tensor<2xf32>) -> ({types})", f"return %x, %x : {types}", x)
    a += 1
    assert (x.tolist(), b.tolist()) == ([1, 2], [1, 2])


def test_dead_values_are_dropped():
    x, type_ = np.ones(1 << 18, np.float32), "tensor<?xf32>"
    body = "".join(f"%x{n + 1} = tile.neg %x{n} : {type_}\n" for n in range(50))
    module = parse(f"func.func @main(%x0: {type_}) {{ {body} return }}", "chain.mlir")
    tracemalloc.start()
    try:
        evaluate(module, "main", [x])
        assert tracemalloc.get_traced_memory()[1] < 5 * x.nbytes
    finally:
        tracemalloc.stop()
