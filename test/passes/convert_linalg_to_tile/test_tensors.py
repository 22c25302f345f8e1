"""The `tensor` dialect, against NumPy."""

import numpy as np
import pytest
from support.linalg import check

X = np.arange(42, dtype=np.int32).reshape(6, 7)
TWO = np.array(2, np.int64)

# An index that the host knows, and the same one read from a tensor.
INDICES = pytest.mark.parametrize(
    "two",
    [
        "%c0 = arith.constant 0 : index\n%n = tensor.dim %a, %c0 : {A}\n"
        "%c4 = arith.constant 4 : index\n%i = arith.subi %n, %c4 : index\n",
        "%n = tensor.extract %b[] : {B}\n%i = arith.index_cast %n : i64 to index\n",
    ],
    ids=["host", "device"],
)
DYNAMIC = ["tensor<?x7xi32>", TWO]


@INDICES
@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("[%i, 1] [1, 3] [1, 1]", X[2, 1:4]),
        ("[%i, 0] [2, 3] [3, 2]", X[2::3, :6:2]),
        ("[1, 6] [2, 1] [%i, 1]", X[1:5:2, 6]),
    ],
)
def test_extract_slice(two, block, expected):
    check([X, TWO], f"{two}%r = tensor.extract_slice %a{block} : {{A}} to {{R}}", expected, DYNAMIC)


@INDICES
@pytest.mark.parametrize("stride", [1, 2])
def test_insert_slice_and_insert(two, stride):
    expected = X.copy()
    expected[2, 1 : 1 + 3 * stride : stride] = [-1, -2, -3]
    expected[2, 2] = 9
    body = f"""{two}%row = arith.constant dense<[-1, -2, -3]> : tensor<3xi32>
      %s = tensor.insert_slice %row into %a[%i, 1] [1, 3] [1, {stride}] : tensor<3xi32> into {{A}}
      %nine = arith.constant 9 : i32
      %t = tensor.insert %nine into %s[%i, %i] : {{A}}
      %r = tensor.cast %t : {{A}} to {{R}}"""
    check([X, TWO], body, expected, DYNAMIC)


@INDICES
@pytest.mark.parametrize("fill", ["%seven", "%column"])
def test_pad(two, fill):
    body = f"""{two}%r = tensor.pad %a low[%i, 0] high[1, 2] {{
    ^bb0(%y: index, %x: index):
      %seven = arith.constant 7 : i32
      %column = arith.index_cast %x : index to i32
      tensor.yield {fill} : i32
    }} : {{A}} to {{R}}"""
    expected = np.full((9, 9), 7 if fill == "%seven" else np.arange(9), np.int32)
    expected[2:8, :7] = X
    check([X, TWO], body, expected, DYNAMIC)


@INDICES
def test_reshape_to_a_computed_shape(two):
    body = f"""{two}%rest = arith.constant 21 : index
      %shape = tensor.from_elements %i, %rest : tensor<2xindex>
      %s = tensor.reshape %a(%shape) : ({{A}}, tensor<2xindex>) -> tensor<?x?xi32>
      %r = tensor.cast %s : tensor<?x?xi32> to {{R}}"""
    check([X, TWO], body, X.reshape(2, 21), DYNAMIC)


def test_generate_reads_at_affine_positions_with_no_gather():
    body = """%r = tensor.generate {
    ^bb0(%i: index):
      %five = arith.constant 5 : index
      %two = arith.constant 2 : index
      %row = arith.subi %five, %i : index
      %column = arith.divsi %i, %two : index
      %e = tensor.extract %a[%row, %column] : {A}
      tensor.yield %e : i32
    } : {R}"""
    assert "tile.gather" not in check([X], body, X[5 - np.arange(6), np.arange(6) // 2])


def test_rank_zero_and_empty_tensors():
    body = """%one = tensor.expand_shape %b [] output_shape [1] : {B} into tensor<1xi64>
      %none = tensor.empty() : tensor<0xi64>
      %r = tensor.concat dim(0) %none, %one, %one
        : (tensor<0xi64>, tensor<1xi64>, tensor<1xi64>) -> {R}"""
    check([X, TWO], body, np.int64([2, 2]))
