// RUN: fusec-opt %s -p tile-simplify | filecheck %s

// CHECK-LABEL: func @exact_identities
// CHECK-NEXT:    return %x
func.func @exact_identities(%x: tensor<4xf32>) -> tensor<4xf32> {
  %one = tile.constant 1.0 : tensor<4xf32>
  %zero = tile.constant 0.0 : tensor<4xf32>
  %minus_zero = tile.constant -0.0 : tensor<4xf32>
  %lowest = tile.constant -inf : tensor<4xf32>
  %nan = tile.constant nan : tensor<4xf32>
  %a = tile.mul %one, %x : tensor<4xf32>
  %b = tile.div %a, %one : tensor<4xf32>
  %c = tile.add %b, %minus_zero : tensor<4xf32>
  %d = tile.sub %c, %zero : tensor<4xf32>
  %e = tile.max %lowest, %d : tensor<4xf32>
  %f = tile.maxnum %e, %nan : tensor<4xf32>
  %g = tile.neg %f : tensor<4xf32>
  %h = tile.neg %g : tensor<4xf32>
  return %h : tensor<4xf32>
}

// -0.0 + 0.0 is +0.0, inf * 0 is NaN, and maxnum(NaN, -inf) is -inf.
// CHECK-LABEL: func @near_identities
// CHECK:         tile.add
// CHECK-NEXT:    tile.mul
// CHECK-NEXT:    tile.maxnum
// CHECK-NEXT:    tile.sub
func.func @near_identities(%x: tensor<4xf32>) -> tensor<4xf32> {
  %zero = tile.constant 0.0 : tensor<4xf32>
  %lowest = tile.constant -inf : tensor<4xf32>
  %a = tile.add %x, %zero : tensor<4xf32>
  %b = tile.mul %a, %zero : tensor<4xf32>
  %c = tile.maxnum %b, %lowest : tensor<4xf32>
  %d = tile.sub %c, %c : tensor<4xf32>
  return %d : tensor<4xf32>
}

// CHECK-LABEL: func @integers
// CHECK:         return %x, %zero
func.func @integers(%x: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %zero = tile.constant 0 : tensor<4xi32>
  %ones = tile.constant -1 : tensor<4xi32>
  %a = tile.add %x, %zero : tensor<4xi32>
  %b = tile.and %a, %ones : tensor<4xi32>
  %c = tile.mul %b, %zero : tensor<4xi32>
  return %b, %c : tensor<4xi32>, tensor<4xi32>
}

// CHECK-LABEL: func @cheaper_ops
// CHECK:         %a = tile.mul %x, %x
// CHECK-NEXT:    %[[QUARTER:.+]] = tile.constant 0.25
// CHECK-NEXT:    %b = tile.mul %a, %[[QUARTER]]
// CHECK-NEXT:    %c = tile.div %b, %three
func.func @cheaper_ops(%x: tensor<4xf32>) -> tensor<4xf32> {
  %two = tile.constant 2.0 : tensor<4xf32>
  %three = tile.constant 3.0 : tensor<4xf32>
  %four = tile.constant 4.0 : tensor<4xf32>
  %a = tile.pow %x, %two : tensor<4xf32>
  %b = tile.div %a, %four : tensor<4xf32>
  %c = tile.div %b, %three : tensor<4xf32>
  return %c : tensor<4xf32>
}

// CHECK-LABEL: func @cast_pairs
// CHECK-NEXT:    %narrow = tile.cast %x
// CHECK-NEXT:    %rounded = tile.cast %narrow
// CHECK-NEXT:    %float = tile.cast %n
// CHECK-NEXT:    %saturated = tile.cast %float
// CHECK-NEXT:    return %x, %rounded, %saturated
func.func @cast_pairs(%x: tensor<4xf32>, %n: tensor<4xi16>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xi8>) {
  %wide = tile.cast %x : tensor<4xf32> -> tensor<4xf64>
  %same = tile.cast %wide : tensor<4xf64> -> tensor<4xf32>
  %narrow = tile.cast %x : tensor<4xf32> -> tensor<4xf16>
  %rounded = tile.cast %narrow : tensor<4xf16> -> tensor<4xf32>
  %float = tile.cast %n : tensor<4xi16> -> tensor<4xf32>
  %saturated = tile.cast %float : tensor<4xf32> -> tensor<4xi8>
  return %same, %rounded, %saturated : tensor<4xf32>, tensor<4xf32>, tensor<4xi8>
}

// CHECK-LABEL: func @constants
// CHECK-NEXT:    %sum = tile.constant 0.30004883 : tensor<1000000xf16>
// CHECK-NEXT:    %t = tile.constant [1, 3, 2, 4]
// CHECK-NEXT:    %bytes = tile.constant [5, 6]
// CHECK-NEXT:    %grown = tile.cast %bytes
func.func @constants() -> (tensor<1000000xf16>, tensor<2x2xi32>, tensor<2xi64>) {
  %a = tile.constant 0.125 : tensor<1000000xf16>
  %b = tile.constant 0.175 : tensor<1000000xf16>
  %sum = tile.add %a, %b : tensor<1000000xf16>
  %m = tile.constant [1, 2, 3, 4] : tensor<2x2xi32>
  %t = tile.transpose %m permutation = [1, 0] : tensor<2x2xi32> -> tensor<2x2xi32>
  %bytes = tile.constant [5, 6] : tensor<2xi8>
  %grown = tile.cast %bytes : tensor<2xi8> -> tensor<2xi64>
  return %sum, %t, %grown : tensor<1000000xf16>, tensor<2x2xi32>, tensor<2xi64>
}

// CHECK-LABEL: func @shares_and_drops
// CHECK-NEXT:    %a = tile.exp %x
// CHECK-NEXT:    return %a, %a
func.func @shares_and_drops(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %a = tile.exp %x : tensor<4xf32>
  %b = tile.exp %x : tensor<4xf32>
  %dead = tile.log %x : tensor<4xf32>
  %yes = tile.constant true : tensor<4xi1>
  %c = tile.select %yes, %b, %dead : tensor<4xf32>
  return %a, %c : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func @keeps_what_the_author_marked
// CHECK:         %a = tile.mul %x, %one {fusible = false}
// CHECK-NEXT:    %b = tile.exp %a {fusible = false}
// CHECK-NEXT:    %c = tile.exp %a :
func.func @keeps_what_the_author_marked(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %one = tile.constant 1.0 : tensor<4xf32>
  %a = tile.mul %x, %one {fusible = false} : tensor<4xf32>
  %b = tile.exp %a {fusible = false} : tensor<4xf32>
  %c = tile.exp %a : tensor<4xf32>
  return %b, %c : tensor<4xf32>, tensor<4xf32>
}

// A sum starts from +0.0, even over one element.
// CHECK-LABEL: func @unit_reductions
// CHECK-NEXT:    %max = tile.reshape %x
// CHECK-NEXT:    %[[ZERO:.+]] = tile.constant 0.0
// CHECK-NEXT:    %sum = tile.add %max, %[[ZERO]]
// CHECK-NEXT:    %where = tile.constant 0
func.func @unit_reductions(%x: tensor<4x1xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xi32>) {
  %max = tile.reduce max %x axes = [1] : tensor<4x1xf32> -> tensor<4xf32>
  %sum = tile.reduce add %x axes = [1] : tensor<4x1xf32> -> tensor<4xf32>
  %where = tile.argmax %x axis = 1 : tensor<4x1xf32> -> tensor<4xi32>
  return %max, %sum, %where : tensor<4xf32>, tensor<4xf32>, tensor<4xi32>
}

// CHECK-LABEL: func @matrix_times_vector
// CHECK-NOT:     tile.matmul
// CHECK:         tile.mul {{.*}} : tensor<1x8x16xf32>
// CHECK-NEXT:    %[[SUM:.+]] = tile.reduce add {{.*}} axes = [2]
// CHECK-NEXT:    %y = tile.cast %[[SUM]] : tensor<1x8xf32> -> tensor<1x8xf16>
func.func @matrix_times_vector(%v: tensor<1x16xf16>, %w: tensor<8x16xf16>) -> tensor<1x8xf16> {
  %t = tile.transpose %w permutation = [1, 0] : tensor<8x16xf16> -> tensor<16x8xf16>
  %y = tile.matmul %v, %t : tensor<1x16xf16>, tensor<16x8xf16> -> tensor<1x8xf16>
  return %y : tensor<1x8xf16>
}
