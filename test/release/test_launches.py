"""Outlined IR from a fusec whose templates cut their work otherwise."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import fusec

MATMUL = """
builtin.module attributes {tile.device = #tile.device<cpu, avx2>} {
  device.kernel @k version = #tile.candidate<id = 0, name = "matmul", loop_depth = 3, tail = true,
                                             postupdate = false, tile_m = 12, tile_n = 16> {
  ^bb0(%n: index, %flat: tensor<?xf32>):
    %x = tile.reshape %flat sizes(%n) : tensor<?xf32> -> tensor<?x40xf32>
    %t = tile.transpose %x permutation = [1, 0] : tensor<?x40xf32> -> tensor<40x?xf32>
    %z = tile.matmul %x, %t : tensor<?x40xf32>, tensor<40x?xf32> -> tensor<?x?xf32>
    tile.yield %z : tensor<?x?xf32>
  }
  func.func @main(%x: tensor<?x40xf32>) -> tensor<?x?xf32> {
    %one = arith.constant 1 : index
    %n = tile.dim %x axis = 0 : tensor<?x40xf32>
    %count = arith.muli %n, %n : index
    %in = device.to_device %x : tensor<?x40xf32> -> memref<?xf32>
    %out = device.alloc(%count) : memref<?xf32>
    device.launch @k grid(%one) sizes(%n) ins(%in : memref<?xf32>) outs(%out : memref<?xf32>)
    %y = device.to_host %out sizes(%n, %n) : memref<?xf32> -> tensor<?x?xf32>
    func.return %y : tensor<?x?xf32>
  }
}
"""
SPLIT = """
builtin.module attributes {tile.device = #tile.device<cpu, avx2>} {
  device.kernel @k version = #tile.candidate<id = 0, name = "column_split", loop_depth = 3,
                                             tail = false, postupdate = false> {
  ^bb0(%x: tensor<8192x1024xf32>):
    %sums = tile.reduce add %x axes = [0] : tensor<8192x1024xf32> -> tensor<1024xf32>
    tile.yield %sums : tensor<1024xf32>
  }
  func.func @main(%x: tensor<8192x1024xf32>) -> tensor<3x1024xf32> {
    %parts = arith.constant 3 : index
    %in = device.to_device %x : tensor<8192x1024xf32> -> memref<8388608xf32>
    %out = device.alloc() : memref<3072xf32>
    device.launch @k grid(%parts) ins(%in : memref<8388608xf32>) outs(%out : memref<3072xf32>)
    %y = device.to_host %out : memref<3072xf32> -> tensor<3x1024xf32>
    func.return %y : tensor<3x1024xf32>
  }
}
"""


@pytest.mark.parametrize("rows", [0, 5, 70])
def test_a_launch_gets_the_grid_and_the_workspace_that_its_kernel_needs(rows):
    x = np.cos(np.arange(rows * 40, dtype="f4")).reshape(rows, 40)
    assert_allclose(fusec.compile(MATMUL, "cpu")(x), x @ x.T, atol=1e-5)


def test_room_for_another_number_of_partial_results_is_refused():
    with pytest.raises(fusec.Error, match=r":13:5: error: @k writes 16384 partial .* not 3072"):
        fusec.compile(SPLIT, "cpu")
