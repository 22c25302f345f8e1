// Sizes, offsets and counters stay on the host. Only a decision on data is transferred.
// RUN: fusec-opt %s -p convert-stablehlo-to-tile | filecheck %s

// CHECK-LABEL: @sizes_pass_through_calls
// CHECK-NEXT: %[[N:.*]] = tile.dim %x axis = 0
// CHECK-NEXT: %[[FOUR:.*]] = arith.constant 4 : index
// CHECK-NEXT: %[[ALL:.*]] = arith.muli %[[N]], %[[FOUR]]
// CHECK-NEXT: tile.reshape %x sizes(%[[ALL]])
func.func @sizes_pass_through_calls(%x: tensor<?x4xf32>) -> tensor<?xf32> {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x4xf32>) -> tensor<i32>
  %0 = func.call @flatten(%n, %x) : (tensor<i32>, tensor<?x4xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

func.func private @flatten(%n: tensor<i32>, %x: tensor<?x4xf32>) -> tensor<?xf32> {
  %four = stablehlo.constant dense<4> : tensor<i32>
  %all = stablehlo.multiply %n, %four : tensor<i32>
  %shape = stablehlo.reshape %all : (tensor<i32>) -> tensor<1xi32>
  %0 = stablehlo.dynamic_reshape %x, %shape : (tensor<?x4xf32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @size_from_data
// CHECK: %[[N:.*]] = tile.to_scalar
// CHECK-NEXT: tile.iota axis = 0 sizes(%[[N]])
func.func @size_from_data(%shape: tensor<1xi32>) -> tensor<?xf32> {
  %0 = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// The loop carries neither its counter nor what it only reads.
// CHECK-LABEL: @counted
// CHECK-NOT: to_scalar
// CHECK: scf.for %[[I:.*]] = {{.*}} iter_args(%sum = %init) -> (tensor<1xf32>)
// CHECK: %[[LOW:.*]] = arith.maxsi %[[I]]
// CHECK: %[[AT:.*]] = arith.minsi %[[LOW]]
// CHECK-NEXT: tile.slice %x offsets = [%[[AT]]]
func.func @counted(%x: tensor<8xf32>, %init: tensor<1xf32>) -> tensor<1xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %r:3 = stablehlo.while(%xs = %x, %i = %zero, %sum = %init) : tensor<8xf32>, tensor<i32>, tensor<1xf32>
  cond {
    %n = stablehlo.constant dense<8> : tensor<i32>
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %one = stablehlo.constant dense<1> : tensor<i32>
    %row = stablehlo.dynamic_slice %xs, %i, sizes = [1] : (tensor<8xf32>, tensor<i32>) -> tensor<1xf32>
    %more = stablehlo.add %sum, %row : tensor<1xf32>
    %next = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %xs, %next, %more : tensor<8xf32>, tensor<i32>, tensor<1xf32>
  }
  return %r#2 : tensor<1xf32>
}

// CHECK-LABEL: @until
// CHECK-NEXT: scf.while
// CHECK: %[[GO:.*]] = tile.to_scalar
// CHECK-NEXT: scf.condition(%[[GO]])
func.func @until(%start: tensor<f32>, %limit: tensor<f32>) -> tensor<f32> {
  %r = stablehlo.while(%x = %start) : tensor<f32> cond {
    %go = stablehlo.compare LT, %x, %limit : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.exponential %x : tensor<f32>
    stablehlo.return %next : tensor<f32>
  }
  return %r : tensor<f32>
}

// CHECK-LABEL: @branch
// CHECK-NEXT: %[[P:.*]] = tile.to_scalar %p
// CHECK-NEXT: scf.if %[[P]]
// CHECK-NEXT: tile.sin %x
// CHECK: else
// CHECK-NEXT: scf.yield %x
func.func @branch(%p: tensor<i1>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %r = "stablehlo.if"(%p) ({
    %0 = stablehlo.sine %x : tensor<4xf32>
    stablehlo.return %0 : tensor<4xf32>
  }, {
    stablehlo.return %x : tensor<4xf32>
  }) : (tensor<i1>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// A slice at an offset that only the device knows is a gather, and waits for no transfer.
// CHECK-LABEL: @offset_from_data
// CHECK-NOT: to_scalar
// CHECK: tile.gather %x
func.func @offset_from_data(%x: tensor<8xf32>, %i: tensor<i32>) -> tensor<2xf32> {
  %0 = stablehlo.dynamic_slice %x, %i, sizes = [2] : (tensor<8xf32>, tensor<i32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @assertion_on_data
// CHECK-NEXT: tile.sin
// CHECK-NEXT: %[[OK:.*]] = tile.to_scalar %ok
// CHECK-NEXT: cf.assert %[[OK]], "not ok"
func.func @assertion_on_data(%ok: tensor<i1>, %x: tensor<4xf32>) -> tensor<4xf32> {
  stablehlo.custom_call @shape_assertion(%ok) {error_message = "not ok"} : (tensor<i1>) -> ()
  %0 = stablehlo.sine %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}
