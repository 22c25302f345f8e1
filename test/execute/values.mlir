// RUN: fusec-run %s --device cpu | filecheck %s
// RUN: fusec-run %s --device cuda-sim | filecheck %s
// RUN: fusec-run %s --device reference | filecheck %s
// RUN: fusec-opt %s -p fusec-pipeline | fusec-run - --device cuda-sim | filecheck %s
// RUN: %if gpu %{ fusec-run %s --device cuda | filecheck %s %}

func.func @main() -> (tensor<2x3xf32>, tensor<3xf32>, tensor<2xi32>, tensor<2x3xf32>, tensor<2x2xf32>, tensor<8xf32>, tensor<3xf32>) {
  %listed = tile.constant [[1.0, 5.0, 3.0], [4.0, -2.0, 6.0]] : tensor<2x3xf32>
  // The barrier keeps these from being folded at compile time.
  %x = tile.barrier %listed : tensor<2x3xf32>
  %square = tile.mul %x, %x : tensor<2x3xf32>
  %sums = tile.reduce add %x axes = [0] : tensor<2x3xf32> -> tensor<3xf32>
  %best = tile.argmax %x axis = 1 : tensor<2x3xf32> -> tensor<2xi32>
  %running = tile.scan add %x axis = 1 : tensor<2x3xf32> -> tensor<2x3xf32>
  %t = tile.transpose %x permutation = [1, 0] : tensor<2x3xf32> -> tensor<3x2xf32>
  %gram = tile.matmul %x, %t : tensor<2x3xf32>, tensor<3x2xf32> -> tensor<2x2xf32>
  %flat = tile.reshape %t : tensor<3x2xf32> -> tensor<6xf32>
  %back = tile.slice %flat offsets = [5] strides = [-2] : tensor<6xf32> -> tensor<3xf32>
  %low = tile.constant -inf : tensor<f32>
  %padded = tile.pad %back, %low low = [1] high = [1] : tensor<3xf32>, tensor<f32> -> tensor<5xf32>
  %joined = tile.concat %padded, %sums axis = 0 : tensor<5xf32>, tensor<3xf32> -> tensor<8xf32>
  %at = tile.constant [-7, 2, 99] : tensor<3xi32>
  %picked = tile.gather %flat[%at] : tensor<6xf32>[tensor<3xi32>] -> tensor<3xf32>
  return %square, %sums, %best, %running, %gram, %joined, %picked
    : tensor<2x3xf32>, tensor<3xf32>, tensor<2xi32>, tensor<2x3xf32>, tensor<2x2xf32>, tensor<8xf32>, tensor<3xf32>
}

// CHECK:      out0: tensor<2x3xf32>
// CHECK-NEXT: {{\[}}[1.0, 25.0, 9.0],
// CHECK-NEXT:  [16.0, 4.0, 36.0]]
// CHECK:      [5.0, 3.0, 9.0]
// CHECK:      [1, 2]
// CHECK:      [1.0, 6.0, 9.0],
// CHECK-NEXT: [4.0, 2.0, 8.0]]
// CHECK:      [35.0, 12.0],
// CHECK-NEXT: [12.0, 56.0]]
// CHECK:      [-inf, 6.0, -2.0, 4.0, -inf, 5.0, 3.0, 9.0]
// CHECK:      [1.0, 5.0, 6.0]
