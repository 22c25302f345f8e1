// RUN: fusec-opt %s --split-input-file --verify-diagnostics

func.func @f(%x: tensor<4xf32>, %y: tensor<5xf32>) {
  // expected-error @+1 {{the operands have other types: (tensor<4xf32>, tensor<5xf32>)}}
  %0 = stablehlo.add %x, %y : tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{expected 2 operands, but there are 1}}
  %0 = stablehlo.add %x : tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{the element types differ}}
  %0 = stablehlo.sine %x : (tensor<4xf32>) -> tensor<4xf16>
  return
}

// -----

func.func @f(%x: tensor<*xf32>) {
  // expected-error @+1 {{ranked}}
  %0 = stablehlo.sine %x : tensor<*xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{expected one of EQ, NE, GE, GT, LE, LT}}
  %0 = stablehlo.compare LESS, %x, %x : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{'permutation' is missing}}
  %0 = "stablehlo.transpose"(%x) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{axis 2 is out of range for rank 2}}
  %0 = stablehlo.transpose %x, dims = [2, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @f(%x: tensor<3xf32>) {
  // expected-error @+1 {{cannot broadcast a size of 3 to one of 2}}
  %0 = stablehlo.broadcast_in_dim %x, dims = [0] : (tensor<3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%x: tensor<3xf32>) {
  // expected-error @+1 {{the slice is out of bounds}}
  %0 = stablehlo.slice %x [1:4] : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{the contracted sizes differ: [3] and [2]}}
  %0 = stablehlo.dot_general %x, %x, contracting_dims = [1] x [0]
    : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%x: tensor<1x4x2xf32>, %w: tensor<1x3x2xf32>) {
  // expected-error @+1 {{the kernel takes 3 features, not 2}}
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {}
    : (tensor<1x4x2xf32>, tensor<1x3x2xf32>) -> tensor<1x4x2xf32>
  return
}

// -----

func.func @f(%x: tensor<1x4x2xf32>, %w: tensor<1x2x2xf32>) {
  // expected-error @+1 {{expected each of b, f, 0 once}}
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, b, f]x[0, i, o]->[b, 0, f], window = {}
    : (tensor<1x4x2xf32>, tensor<1x2x2xf32>) -> tensor<1x4x2xf32>
  return
}

// -----

func.func @f(%x: tensor<4x6xf32>, %i: tensor<2x1xi32>) {
  // expected-error @+1 {{each axis needs a role}}
  %0 = "stablehlo.gather"(%x, %i) <{slice_sizes = array<i64: 1, 6>, dimension_numbers =
    #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>}>
    : (tensor<4x6xf32>, tensor<2x1xi32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>, %v: tensor<f32>) {
  // expected-error @+1 {{the region must take 2 values}}
  %0 = "stablehlo.reduce"(%x, %v) <{dimensions = array<i64: 0>}> ({
  ^bb0(%a: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%n: tensor<i32>) {
  // expected-error @+1 {{the region must return (tensor<i1>)}}
  %0 = stablehlo.while(%i = %n) : tensor<i32> cond {
    stablehlo.return %i : tensor<i32>
  } do {
    stablehlo.return %i : tensor<i32>
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{%y is used before it is defined}}
  %0 = stablehlo.negate %y : tensor<4xf32>
  return
}
