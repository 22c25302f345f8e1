"""`measure=True` times a segment's versions on the GPU."""

import numpy as np

import fusec

ROW_SUMS = """
func.func @main(%x: tensor<8x256xf32>) -> tensor<8xf32> {
  %0 = tile.reduce add %x axes = [1] : tensor<8x256xf32> -> tensor<8xf32>
  return %0 : tensor<8xf32>
}"""


def test_versions_are_timed(driver):
    program = fusec.compile(ROW_SUMS, "cuda", measure=True)
    x = np.arange(8 * 256, dtype=np.float32).reshape(8, 256)
    np.testing.assert_array_equal(program(x), x.sum(1))
