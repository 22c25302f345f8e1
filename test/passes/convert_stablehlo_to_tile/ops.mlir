// RUN: fusec-opt %s -p convert-stablehlo-to-tile | filecheck %s

// An initial value that is the identity adds no op. Any other is combined afterwards.
// CHECK-LABEL: @reduce
// CHECK-NEXT: %[[SUM:.*]] = tile.reduce add %x axes = [1]
// CHECK-NEXT: %zero = tile.constant 0.0
// CHECK-NEXT: %[[MAX:.*]] = tile.reduce max %x axes = [1]
// CHECK-NEXT: %[[INIT:.*]] = tile.broadcast %zero
// CHECK-NEXT: tile.max %[[INIT]], %[[MAX]]
func.func @reduce(%x: tensor<4x8xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %init = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%x init: %init) applies stablehlo.add across dimensions = [1]
    : (tensor<4x8xf32>, tensor<f32>) -> tensor<4xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%x init: %zero) applies stablehlo.maximum across dimensions = [1]
    : (tensor<4x8xf32>, tensor<f32>) -> tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @argmax
// CHECK-NEXT: tile.argmax %x axis = 0 : tensor<8xf32> -> tensor<i32>
// CHECK-NEXT: return
func.func @argmax(%x: tensor<8xf32>) -> tensor<i32> {
  %k = stablehlo.iota dim = 0 : tensor<8xi32>
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %r:2 = stablehlo.reduce(%x init: %low), (%k init: %zero) across dimensions = [0]
    : (tensor<8xf32>, tensor<8xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
    reducer(%a: tensor<f32>, %b: tensor<f32>) (%i: tensor<i32>, %j: tensor<i32>) {
    %0 = stablehlo.compare GT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %1 = stablehlo.compare NE, %a, %a : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %2 = stablehlo.or %0, %1 : tensor<i1>
    %3 = stablehlo.compare EQ, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %4 = stablehlo.compare LT, %i, %j : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %5 = stablehlo.and %3, %4 : tensor<i1>
    %6 = stablehlo.or %2, %5 : tensor<i1>
    %7 = stablehlo.select %2, %a, %b : tensor<i1>, tensor<f32>
    %8 = stablehlo.select %6, %i, %j : tensor<i1>, tensor<i32>
    stablehlo.return %7, %8 : tensor<f32>, tensor<i32>
  }
  return %r#1 : tensor<i32>
}

// CHECK-LABEL: @cumsum
// CHECK-NEXT: tile.scan add %x axis = 0
// CHECK-NEXT: return
func.func @cumsum(%x: tensor<8xf32>) -> tensor<8xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%x, %zero)
    <{window_dimensions = array<i64: 8>, padding = dense<[[7, 0]]> : tensor<1x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  }) : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// Leading axes are folded into the rows.
// CHECK-LABEL: @linear
// CHECK-NEXT: %[[ROWS:.*]] = tile.reshape %x : tensor<2x4x8xf16> -> tensor<8x8xf16>
// CHECK-NEXT: %[[PRODUCT:.*]] = tile.matmul %[[ROWS]], %w : {{.*}} -> tensor<8x3xf32>
// CHECK-NEXT: tile.reshape %[[PRODUCT]] : tensor<8x3xf32> -> tensor<2x4x3xf32>
func.func @linear(%x: tensor<2x4x8xf16>, %w: tensor<8x3xf16>) -> tensor<2x4x3xf32> {
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [2] x [0]
    : (tensor<2x4x8xf16>, tensor<8x3xf16>) -> tensor<2x4x3xf32>
  return %0 : tensor<2x4x3xf32>
}

// An axis that is just a position gets a bare iota, so its loads stay contiguous.
// CHECK-LABEL: @embedding
// CHECK: %[[ROW:.*]] = tile.broadcast %ids dims = [0]
// CHECK-NEXT: %[[COLUMN:.*]] = tile.iota axis = 1
// CHECK-NEXT: tile.gather %table[%[[ROW]], %[[COLUMN]]]
func.func @embedding(%table: tensor<9x6xf32>, %ids: tensor<4xi32>) -> tensor<4x6xf32> {
  %0 = "stablehlo.gather"(%table, %ids) <{slice_sizes = array<i64: 1, 6>, dimension_numbers =
    #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}>
    : (tensor<9x6xf32>, tensor<4xi32>) -> tensor<4x6xf32>
  return %0 : tensor<4x6xf32>
}

// CHECK-LABEL: @annotations
// CHECK-NEXT: %[[ERF:.*]] = tile.erf %x
// CHECK-NEXT: %[[CUT:.*]] = tile.barrier %[[ERF]]
// CHECK-NEXT: %[[TWICE:.*]] = tile.add %[[CUT]], %[[CUT]]
// CHECK-NEXT: return %[[TWICE]]
// CHECK-NOT: @twice
func.func @annotations(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.custom_call @mhlo.erf(%x) {mhlo.attributes = {}} : (tensor<4xf32>) -> tensor<4xf32>
  %1 = stablehlo.custom_call @Sharding(%0) {mhlo.sharding = "{replicated}"} : (tensor<4xf32>) -> tensor<4xf32>
  %2 = stablehlo.optimization_barrier %1 : tensor<4xf32>
  %3 = stablehlo.composite "example.twice" %2 {decomposition = @twice} : (tensor<4xf32>) -> tensor<4xf32>
  return %3 : tensor<4xf32>
}

func.func private @twice(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.add %x, %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// Ops of other dialects stay.
// CHECK-LABEL: @mixed
// CHECK-NEXT: %e = math.exp %x
// CHECK-NEXT: %n = tile.neg %e
func.func @mixed(%x: tensor<4xf32>) -> tensor<4xf32> {
  %e = math.exp %x : tensor<4xf32>
  %n = stablehlo.negate %e : tensor<4xf32>
  return %n : tensor<4xf32>
}
