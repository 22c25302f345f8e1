"""Programs that read nothing from a tensor which is only found to be empty at the call."""

import numpy as np
import pytest
from support.linalg import function, generic

import fusec

LAST = "(%x: i64, %old: i64): linalg.yield %x : i64"
LAST_POSITIVE = """(%x: i64, %old: i64):
  %zero = arith.constant 0 : i64
  %is = arith.cmpi sgt, %x, %zero : i64
  %new = arith.select %is, %x, %old : i64
  linalg.yield %new : i64"""
LOOKUP = """(%i: i64, %old: i64):
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : {A}
  %at = arith.index_cast %i : i64 to index
  %inside = arith.cmpi ult, %at, %n : index
  %new = scf.if %inside -> (i64) {
    %found = tensor.extract %a[%at] : {A}
    scf.yield %found : i64
  } else {
    scf.yield %old : i64
  }
  linalg.yield %new : i64"""
SCATTER = """%r = "stablehlo.scatter"(%a, %b, %c) ({
^bb0(%old: tensor<i64>, %new: tensor<i64>):
  %sum = stablehlo.add %old, %new : tensor<i64>
  stablehlo.return KEPT : tensor<i64>
}) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1],
  scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : ({A}, {B}, {C}) -> {R}"""


@pytest.mark.parametrize(("body", "found"), [(LAST, [-2, 0]), (LAST_POSITIVE, [1, 8])])
def test_the_last_of_no_trips_is_the_init(device, body, found):
    text = generic("i, j -> i, j; i", "a", "b", body)
    x, init = np.int64([[1, -2], [-3, 0]]), np.int64([7, 8])
    program = fusec.compile(function(["tensor<2x?xi64>", init], text, init), device)
    assert program(x, init).tolist() == found
    assert program(x[:, :0], init).tolist() == [7, 8]


@pytest.mark.parametrize(("size", "expected"), [(0, [7, 8]), (1, [7, 10]), (2, [11, 10])])
@pytest.mark.parametrize("dynamic", [False, True])
def test_a_lookup_that_is_not_taken(device, size, expected, dynamic):
    table, at, init = np.arange(10, 10 + size), np.int64([1, 0]), np.int64([7, 8])
    types = ["tensor<?xi64>" if dynamic else table, at, init]
    text = function(types, generic("i -> i; i", "b", "c", LOOKUP), init)
    assert fusec.compile(text, device)(table, at, init).tolist() == expected


@pytest.mark.parametrize("kept", ["%new", "%sum"])
def test_a_scatter_of_no_updates(device, kept):
    target, types = np.arange(5), ["tensor<5xi64>", "tensor<?x1xi64>", "tensor<?x?xi64>"]
    program = fusec.compile(function(types, SCATTER.replace("KEPT", kept), target), device)
    for count, window in [(0, 0), (0, 2), (2, 0), (2, 2)]:
        starts, updates = np.int64([[3], [0]])[:count], np.int64([[10, 20], [30, 40]])
        updates, expected = updates[:count, :window], target.copy()
        for [start], update in zip(starts, updates, strict=True):
            covered = expected[start : start + window]
            covered[:] = update if kept == "%new" else covered + update
        assert program(target, starts, updates).tolist() == expected.tolist()
