// RUN: fusec-opt %s -p tile-simplify | filecheck %s

// No position is negative, so none is wrapped around.
// CHECK-LABEL: func @wrapped_positions
// CHECK-NEXT:    return %x
func.func @wrapped_positions(%x: tensor<8xf32>) -> tensor<8xf32> {
  %i = tile.iota axis = 0 : tensor<8xi64>
  %zero = tile.constant 0 : tensor<8xi64>
  %size = tile.constant 8 : tensor<8xi64>
  %negative = tile.compare lt %i, %zero : tensor<8xi64>
  %wrapped = tile.add %i, %size : tensor<8xi64>
  %at = tile.select %negative, %wrapped, %i : tensor<8xi64>
  %y = tile.gather %x[%at] : tensor<8xf32>[tensor<8xi64>] -> tensor<8xf32>
  return %y : tensor<8xf32>
}

// The last position is not below 7, and the sum passes the end of i64.
// CHECK-LABEL: func @open_comparisons
// CHECK:         %below = tile.compare lt
// CHECK:         %wraps = tile.compare ge
// CHECK:         %always = tile.constant true
func.func @open_comparisons() -> (tensor<8xi1>, tensor<8xi1>, tensor<8xi1>) {
  %i = tile.iota axis = 0 : tensor<8xi64>
  %last = tile.constant 7 : tensor<8xi64>
  %huge = tile.constant 9223372036854775805 : tensor<8xi64>
  %below = tile.compare lt %i, %last : tensor<8xi64>
  %sum = tile.add %i, %huge : tensor<8xi64>
  %wraps = tile.compare ge %sum, %i : tensor<8xi64>
  %always = tile.compare le %i, %last : tensor<8xi64>
  return %below, %wraps, %always : tensor<8xi1>, tensor<8xi1>, tensor<8xi1>
}

// Positions that rise by one are all in the first sequence, whichever is asked for.
// CHECK-LABEL: func @numbered_sequences
// CHECK:         %counted = tile.scan add
// CHECK-NOT:     tile.scan
// CHECK:         %asked = tile.constant 0 : tensor<3xi64>
func.func @numbered_sequences(%at: tensor<3xi64>) -> (tensor<7xi64>, tensor<3xi64>) {
  %i = tile.iota axis = 0 : tensor<8xi64>
  %next = tile.slice %i offsets = [1] : tensor<8xi64> -> tensor<7xi64>
  %this = tile.slice %i offsets = [0] : tensor<8xi64> -> tensor<7xi64>
  %step = tile.sub %next, %this : tensor<7xi64>
  %counted = tile.scan add %step axis = 0 : tensor<7xi64> -> tensor<7xi64>
  %one = tile.constant 1 : tensor<7xi64>
  %jump = tile.sub %step, %one : tensor<7xi64>
  %sequence = tile.scan add %jump axis = 0 : tensor<7xi64> -> tensor<7xi64>
  %asked = tile.gather %sequence[%at] : tensor<7xi64>[tensor<3xi64>] -> tensor<3xi64>
  return %counted, %asked : tensor<7xi64>, tensor<3xi64>
}
