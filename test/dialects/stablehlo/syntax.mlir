// What JAX prints is read, and what fusec prints is read back, in custom and generic form.
// RUN: fusec-opt %s | fusec-opt --print-op-generic | fusec-opt | filecheck %s

// CHECK: "sdy.mesh"() <{sym_name = "mesh", mesh = #sdy.mesh<["x"=2]>}>
sdy.mesh @mesh = <["x"=2]>

// CHECK-LABEL: @elementwise
func.func @elementwise(%x: tensor<4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}) {
  // CHECK: stablehlo.constant dense<0xff800000> : tensor<4xf32>
  %c = stablehlo.constant dense<0xFF800000> : tensor<4xf32>
  // CHECK: stablehlo.add %x, %c {mhlo.note = "kept"} : tensor<4xf32>
  %sum = stablehlo.add %x, %c {mhlo.note = "kept"} : tensor<4xf32> loc("f.py":3:7 to :12)
  // CHECK: stablehlo.compare GT, %x, %c, FLOAT : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %m = stablehlo.compare GT, %x, %c, FLOAT : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  // CHECK: stablehlo.select %m, %x, %c : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>)
  %s = stablehlo.select %m, %x, %c : tensor<4xi1>, tensor<4xf32>
  // CHECK: chlo.erf %x : tensor<4xf32> -> tensor<4xf32>
  %e = chlo.erf %x : tensor<4xf32> -> tensor<4xf32>
  // CHECK: "stablehlo.reduce_precision"(%x) <{exponent_bits = 5 : i32, mantissa_bits = 10 : i32}>
  %r = stablehlo.reduce_precision %x, format = e5m10 : tensor<4xf32>
  // CHECK: "sdy.sharding_constraint"(%x) <{sharding = #sdy.sharding<@mesh, [{"x"}]>}>
  %y = sdy.sharding_constraint %x <@mesh, [{"x"}]> : tensor<4xf32>
  // CHECK: stablehlo.optimization_barrier %x, %m : tensor<4xf32>, tensor<4xi1>
  %b:2 = stablehlo.optimization_barrier %x, %m : tensor<4xf32>, tensor<4xi1>
  return
}

// CHECK-LABEL: @views
func.func @views(%x: tensor<4x6xf32>, %v: tensor<f32>, %i: tensor<2x1xi32>) {
  // CHECK: stablehlo.iota dim = 1 : tensor<2x3xi32>
  %0 = stablehlo.iota dim = 1 : tensor<2x3xi32>
  // CHECK: stablehlo.transpose %x, dims = [1, 0] : (tensor<4x6xf32>) -> tensor<6x4xf32>
  %1 = "stablehlo.transpose"(%x) {permutation = dense<[1, 0]> : tensor<2xi64>}
    : (tensor<4x6xf32>) -> tensor<6x4xf32>
  // CHECK: stablehlo.pad %x, %v, low = [1, -1], high = [0, 0], interior = [0, 1]
  %2 = stablehlo.pad %x, %v, low = [1, -1], high = [0, 0], interior = [0, 1]
    : (tensor<4x6xf32>, tensor<f32>) -> tensor<5x10xf32>
  // CHECK: start_indices = array<i64: 1, 0>, limit_indices = array<i64: 3, 6>, strides = array<i64: 1, 2>
  %3 = stablehlo.slice %x [1:3, 0:6:2] : (tensor<4x6xf32>) -> tensor<2x3xf32>
  // CHECK: #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>
  %4 = "stablehlo.gather"(%x, %i) <{slice_sizes = array<i64: 1, 6>, dimension_numbers =
    #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}>
    : (tensor<4x6xf32>, tensor<2x1xi32>) -> tensor<2x6xf32>
  return
}

// CHECK-LABEL: @contractions
func.func @contractions(%a: tensor<2x5x3xf32>, %w: tensor<2x3x4xf32>) {
  // CHECK: precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision HIGHEST>]
  // CHECK-SAME: #stablehlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>
  %0 = stablehlo.dot_general %a, %w, batching_dims = [0] x [0], contracting_dims = [2] x [1],
    precision = [DEFAULT, HIGHEST] : (tensor<2x5x3xf32>, tensor<2x3x4xf32>) -> tensor<2x5x4xf32>
  // CHECK: #stablehlo.conv<[b, 0, f]x[0, i, o]->[f, b, 0]>, window_strides = array<i64: 2>
  // CHECK-SAME: padding = dense<{{\[}}[1, 0]]> : tensor<1x2xi64>, window_reversal = array<i1: true>
  %1 = stablehlo.convolution(%a, %w) dim_numbers = [b, 0, f]x[0, i, o]->[f, b, 0],
    window = {stride = [2], pad = [[1, 0]], reverse = [true]} {feature_group_count = 1 : i64}
    : (tensor<2x5x3xf32>, tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  return
}

// CHECK-LABEL: @regions
func.func @regions(%x: tensor<4xf32>, %k: tensor<4xi32>, %v: tensor<f32>, %n: tensor<i32>) {
  // CHECK: "stablehlo.reduce"(%x, %v) <{dimensions = array<i64: 0>}>
  // CHECK-NEXT: (%[[A:.*]]: tensor<f32>, %[[B:.*]]: tensor<f32>):
  // CHECK-NEXT: stablehlo.maximum %[[A]], %[[B]] : tensor<f32>
  %0 = stablehlo.reduce(%x init: %v) applies stablehlo.maximum across dimensions = [0]
    : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  // The reducer lists its arguments in pairs, but the block takes them side by side.
  // CHECK: "stablehlo.reduce"(%x, %k, %v, %n)
  // CHECK-NEXT: (%a: tensor<f32>, %i: tensor<i32>, %b: tensor<f32>, %j: tensor<i32>):
  %1:2 = stablehlo.reduce(%x init: %v), (%k init: %n) across dimensions = [0]
    : (tensor<4xf32>, tensor<4xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
    reducer(%a: tensor<f32> loc(unknown), %b: tensor<f32>) (%i: tensor<i32>, %j: tensor<i32>) {
    stablehlo.return %a, %j : tensor<f32>, tensor<i32>
  }
  // CHECK: "stablehlo.while"(%n) ({
  %2 = stablehlo.while(%t = %n) : tensor<i32> cond {
    %go = stablehlo.compare LT, %t, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    stablehlo.return %t : tensor<i32>
  }
  return
}
