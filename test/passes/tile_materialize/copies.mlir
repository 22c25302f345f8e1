// RUN: fusec-opt %s -p tile-materialize | filecheck %s
// RUN: fusec-opt %s -p tile-materialize,tile-materialize | filecheck %s

// CHECK-LABEL: func @copy_goes_under_the_reshape
// CHECK-NEXT:    %t = tile.transpose %x
// CHECK-NEXT:    %[[COPY:.+]] = tile.copy %t
// CHECK-NEXT:    %[[FLAT:.+]] = tile.reshape %[[COPY]]
// CHECK-NEXT:    %cut = tile.barrier %[[COPY]]
// CHECK-NEXT:    return %[[FLAT]], %cut
func.func @copy_goes_under_the_reshape(%x: tensor<4x6xf32>) -> (tensor<24xf32>, tensor<6x4xf32>) {
  %t = tile.transpose %x permutation = [1, 0] : tensor<4x6xf32> -> tensor<6x4xf32>
  %flat = tile.reshape %t : tensor<6x4xf32> -> tensor<24xf32>
  %cut = tile.barrier %t : tensor<6x4xf32>
  return %flat, %cut : tensor<24xf32>, tensor<6x4xf32>
}

// CHECK-LABEL: func @already_in_memory
// CHECK-NOT:     tile.copy
// CHECK:         return %x, %flat, %c
func.func @already_in_memory(%x: tensor<4x6xf32>) -> (tensor<4x6xf32>, tensor<24xf32>, tensor<2xi32>) {
  %t = tile.transpose %x permutation = [1, 0] : tensor<4x6xf32> -> tensor<6x4xf32>
  %e = tile.exp %t : tensor<6x4xf32>
  %flat = tile.reshape %e : tensor<6x4xf32> -> tensor<24xf32>
  %c = tile.constant [1, 2] : tensor<2xi32>
  return %x, %flat, %c : tensor<4x6xf32>, tensor<24xf32>, tensor<2xi32>
}

// CHECK-LABEL: func @loops
// CHECK:         %[[START:.+]] = tile.copy %start
// CHECK:         scf.for {{.*}} iter_args(%carried = %[[START]])
// CHECK:           %[[NEXT:.+]] = tile.copy %flipped
// CHECK-NEXT:      scf.yield %[[NEXT]]
func.func @loops(%n: index) -> tensor<4xf32> {
  %one = arith.constant 1 : index
  %start = tile.iota axis = 0 : tensor<4xf32>
  %end = scf.for %i = %one to %n step %one iter_args(%carried = %start) -> (tensor<4xf32>) {
    %flipped = tile.slice %carried offsets = [3] strides = [-1] : tensor<4xf32> -> tensor<4xf32>
    scf.yield %flipped : tensor<4xf32>
  }
  return %end : tensor<4xf32>
}

// CHECK-LABEL: func @sizes_wait_for_no_kernel
// CHECK:         %n = tile.dim %x axis = 1
func.func @sizes_wait_for_no_kernel(%x: tensor<4x?xf32>) -> (tensor<?xf32>, index) {
  %sum = tile.reduce add %x axes = [0] : tensor<4x?xf32> -> tensor<?xf32>
  %n = tile.dim %sum axis = 0 : tensor<?xf32>
  return %sum, %n : tensor<?xf32>, index
}
