// RUN: fusec-opt %s -p tile-materialize | filecheck %s
// RUN: fusec-opt %s -p tile-materialize,tile-materialize | filecheck %s

// The narrow %e crosses to the second kernel, and the costly tile.exp runs once.
// CHECK-LABEL: func @widening_cast
// CHECK-NEXT:    %e = tile.exp
// CHECK-NEXT:    %[[A:.+]] = tile.cast %e
// CHECK-NEXT:    tile.reduce add %[[A]] axes = [1]
// CHECK-NEXT:    %[[B:.+]] = tile.cast %e
// CHECK-NEXT:    tile.reduce add %[[B]] axes = [0]
func.func @widening_cast(%x: tensor<8x8xf16>) -> (tensor<8xf32>, tensor<8xf32>) {
  %e = tile.exp %x : tensor<8x8xf16>
  %wide = tile.cast %e : tensor<8x8xf16> -> tensor<8x8xf32>
  %rows = tile.reduce add %wide axes = [1] : tensor<8x8xf32> -> tensor<8xf32>
  %columns = tile.reduce add %wide axes = [0] : tensor<8x8xf32> -> tensor<8xf32>
  return %rows, %columns : tensor<8xf32>, tensor<8xf32>
}

// CHECK-LABEL: func @mask
// CHECK:         %[[FIRST:.+]] = tile.compare
// CHECK-NEXT:    %a = tile.select %[[FIRST]]
// CHECK-NEXT:    tile.barrier
// CHECK-NEXT:    %[[SECOND:.+]] = tile.compare
// CHECK-NEXT:    %b = tile.select %[[SECOND]]
func.func @mask(%x: tensor<8x8xf32>, %y: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %i = tile.iota axis = 0 : tensor<8x8xi32>
  %j = tile.iota axis = 1 : tensor<8x8xi32>
  %mask = tile.compare ge %i, %j : tensor<8x8xi32>
  %a = tile.select %mask, %x, %y : tensor<8x8xf32>
  %cut = tile.barrier %a : tensor<8x8xf32>
  %b = tile.select %mask, %y, %cut : tensor<8x8xf32>
  return %b : tensor<8x8xf32>
}

// CHECK-LABEL: func @one_destination
// CHECK-NEXT:    tile.cast
// CHECK-NOT:     tile.cast
func.func @one_destination(%x: tensor<8xf16>) -> (tensor<8xf32>, tensor<8xf32>) {
  %wide = tile.cast %x : tensor<8xf16> -> tensor<8xf32>
  %a = tile.exp %wide : tensor<8xf32>
  %b = tile.log %wide : tensor<8xf32>
  return %a, %b : tensor<8xf32>, tensor<8xf32>
}

// Two inputs weigh more than their sum, a narrowing cast more than its result.
// CHECK-LABEL: func @cheaper_to_store
// CHECK-NEXT:    tile.add
// CHECK-NEXT:    tile.cast
// CHECK-NEXT:    tile.neg {{.*}} {fusible = false}
// CHECK-NEXT:    tile.reduce
// CHECK-NEXT:    tile.reduce
// CHECK-NEXT:    tile.reduce
// CHECK-NEXT:    return
func.func @cheaper_to_store(%x: tensor<8xf32>, %y: tensor<8xf32>)
    -> (tensor<8xf32>, tensor<8xf16>, tensor<8xf32>, tensor<f32>, tensor<f16>, tensor<f32>) {
  %sum = tile.add %x, %y : tensor<8xf32>
  %narrow = tile.cast %x : tensor<8xf32> -> tensor<8xf16>
  %marked = tile.neg %x {fusible = false} : tensor<8xf32>
  %a = tile.reduce max %sum axes = [0] : tensor<8xf32> -> tensor<f32>
  %b = tile.reduce max %narrow axes = [0] : tensor<8xf16> -> tensor<f16>
  %c = tile.reduce max %marked axes = [0] : tensor<8xf32> -> tensor<f32>
  return %sum, %narrow, %marked, %a, %b, %c
      : tensor<8xf32>, tensor<8xf16>, tensor<8xf32>, tensor<f32>, tensor<f16>, tensor<f32>
}
