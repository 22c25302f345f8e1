// Stock xDSL misreads the infinities that it prints in a `dense` attribute. Here it parses, runs
// and prints every stage of a masked softmax, which must still give the same values.

// RUN: xdsl-opt %s -p tile-simplify -o %t.simple.mlir
// RUN: xdsl-opt %t.simple.mlir -p tile-materialize -o %t.materialized.mlir
// RUN: xdsl-opt %t.materialized.mlir -p tile-attach-candidates -o %t.attached.mlir
// RUN: xdsl-opt %t.attached.mlir -p tile-plan-fusion --print-op-generic -o %t.planned.mlir
// RUN: xdsl-opt %t.planned.mlir -p tile-segment -o %t.segmented.mlir
// RUN: xdsl-opt %t.segmented.mlir -p tile-select-versions -o %t.selected.mlir
// RUN: xdsl-opt %t.selected.mlir -p convert-tile-to-device -o %t.device.mlir
// RUN: xdsl-opt %t.device.mlir -p 'device-buffer-reuse{mode=arena}' -o %t.reused.mlir
// RUN: xdsl-opt %t.reused.mlir -p lower-kernels -o %t.kernels.mlir
// RUN: xdsl-opt %t.kernels.mlir -o %t.lowered.mlir
// RUN: fusec-run %t.lowered.mlir --device cuda-sim | filecheck %s

// RUN: xdsl-opt %t.selected.mlir -p convert-tile-to-linalg -o %t.upstream.mlir
// RUN: xdsl-opt %t.upstream.mlir -o %t.linalg.mlir
// RUN: fusec-run %t.linalg.mlir --device cuda-sim | filecheck %s

// The mask is both one value for a whole tensor and an element of a list. The last row has no
// other value, so it is NaN only if they are truly infinite.
func.func @main() -> (tensor<3x3xf32>, tensor<3x3xf32>) {
  %listed = tile.constant [[0.0, 0.0, 5.0], [-inf, 1.0, 1.0], [-inf, -inf, -inf]] : tensor<3x3xf32>
  %scores = tile.barrier %listed : tensor<3x3xf32>
  %row = tile.iota axis = 0 : tensor<3x3xi32>
  %column = tile.iota axis = 1 : tensor<3x3xi32>
  %distance = tile.sub %column, %row : tensor<3x3xi32>
  %one = tile.constant 1 : tensor<3x3xi32>
  %seen = tile.compare le %distance, %one : tensor<3x3xi32>
  %hidden = tile.constant -inf : tensor<3x3xf32>
  %masked = tile.select %seen, %scores, %hidden : tensor<3x3xf32>
  %max = tile.reduce max %masked axes = [1] : tensor<3x3xf32> -> tensor<3xf32>
  %maxes = tile.broadcast %max dims = [0] : tensor<3xf32> -> tensor<3x3xf32>
  %shifted = tile.sub %masked, %maxes : tensor<3x3xf32>
  %powers = tile.exp %shifted : tensor<3x3xf32>
  %sum = tile.reduce add %powers axes = [1] : tensor<3x3xf32> -> tensor<3xf32>
  %sums = tile.broadcast %sum dims = [0] : tensor<3xf32> -> tensor<3x3xf32>
  %softmax = tile.div %powers, %sums : tensor<3x3xf32>
  return %masked, %softmax : tensor<3x3xf32>, tensor<3x3xf32>
}

// CHECK:      out0: tensor<3x3xf32>
// CHECK-NEXT: 0.0, 0.0, -inf],
// CHECK-NEXT: [-inf, 1.0, 1.0],
// CHECK-NEXT: [-inf, -inf, -inf]]
// CHECK:      out1: tensor<3x3xf32>
// CHECK-NEXT: 0.5, 0.5, 0.0],
// CHECK-NEXT: [0.0, 0.5, 0.5],
// CHECK-NEXT: [nan, nan, nan]]
