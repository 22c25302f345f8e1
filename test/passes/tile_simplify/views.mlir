// RUN: fusec-opt %s -p tile-simplify | filecheck %s

// CHECK-LABEL: func @round_trips
// CHECK-NEXT:    return %x
func.func @round_trips(%x: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %a = tile.reshape %x : tensor<4x6xf32> -> tensor<24xf32>
  %b = tile.reshape %a : tensor<24xf32> -> tensor<4x6xf32>
  %c = tile.transpose %b permutation = [1, 0] : tensor<4x6xf32> -> tensor<6x4xf32>
  %d = tile.transpose %c permutation = [1, 0] : tensor<6x4xf32> -> tensor<4x6xf32>
  %e = tile.slice %d offsets = [0, 5] strides = [1, -1] : tensor<4x6xf32> -> tensor<4x6xf32>
  %f = tile.slice %e offsets = [0, 5] strides = [1, -1] : tensor<4x6xf32> -> tensor<4x6xf32>
  %g = tile.concat %c, %c axis = 0 : tensor<6x4xf32>, tensor<6x4xf32> -> tensor<12x4xf32>
  %h = tile.concat %e, %f axis = 0 : tensor<4x6xf32>, tensor<4x6xf32> -> tensor<8x6xf32>
  %i = tile.slice %h offsets = [4, 0] : tensor<8x6xf32> -> tensor<4x6xf32>
  return %i : tensor<4x6xf32>
}

// CHECK-LABEL: func @one_broadcast
// CHECK-NEXT:    %d = tile.broadcast %v dims = [2] : tensor<4xf32> -> tensor<2x6x4xf32>
func.func @one_broadcast(%v: tensor<4xf32>) -> tensor<2x6x4xf32> {
  %a = tile.reshape %v : tensor<4xf32> -> tensor<4x1xf32>
  %b = tile.broadcast %a dims = [0, 1] : tensor<4x1xf32> -> tensor<4x6xf32>
  %c = tile.transpose %b permutation = [1, 0] : tensor<4x6xf32> -> tensor<6x4xf32>
  %d = tile.broadcast %c dims = [1, 2] : tensor<6x4xf32> -> tensor<2x6x4xf32>
  return %d : tensor<2x6x4xf32>
}

// CHECK-LABEL: func @unit_axes_make_a_reshape
// CHECK-NEXT:    %b = tile.reshape %x : tensor<1x4xf32> -> tensor<4x1x1xf32>
func.func @unit_axes_make_a_reshape(%x: tensor<1x4xf32>) -> tensor<4x1x1xf32> {
  %a = tile.transpose %x permutation = [1, 0] : tensor<1x4xf32> -> tensor<4x1xf32>
  %b = tile.broadcast %a dims = [0, 1] : tensor<4x1xf32> -> tensor<4x1x1xf32>
  return %b : tensor<4x1x1xf32>
}

// CHECK-LABEL: func @computes_before_broadcasting
// CHECK-NEXT:    %[[ROWS:.+]] = tile.broadcast %v dims = [0]
// CHECK:         %[[SMALL:.+]] = tile.add %v, %{{.+}} : tensor<4xf32>
// CHECK-NEXT:    %alike = tile.broadcast %[[SMALL]] dims = [0]
// CHECK-NEXT:    %outer = tile.mul %[[ROWS]], %columns : tensor<4x4xf32>
func.func @computes_before_broadcasting(%v: tensor<4xf32>) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  %rows = tile.broadcast %v dims = [0] : tensor<4xf32> -> tensor<4x4xf32>
  %columns = tile.broadcast %v dims = [1] : tensor<4xf32> -> tensor<4x4xf32>
  %two = tile.constant 2.0 : tensor<4x4xf32>
  %alike = tile.add %rows, %two : tensor<4x4xf32>
  %outer = tile.mul %rows, %columns : tensor<4x4xf32>
  return %alike, %outer : tensor<4x4xf32>, tensor<4x4xf32>
}

// CHECK-LABEL: func @gathers
// CHECK:         %flipped = tile.slice %x offsets = [3] strides = [-1]
// CHECK-NEXT:    %odd = tile.slice %x offsets = [1] strides = [2]
// CHECK:         %clamped = tile.gather %x
func.func @gathers(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<2xf32>, tensor<4xf32>) {
  %i = tile.iota axis = 0 : tensor<4xi32>
  %three = tile.constant 3 : tensor<4xi32>
  %back = tile.sub %three, %i : tensor<4xi32>
  %flipped = tile.gather %x[%back] : tensor<4xf32>[tensor<4xi32>] -> tensor<4xf32>
  %range = tile.constant [1, 3] : tensor<2xi64>
  %odd = tile.gather %x[%range] : tensor<4xf32>[tensor<2xi64>] -> tensor<2xf32>
  %beyond = tile.add %three, %i : tensor<4xi32>
  %clamped = tile.gather %x[%beyond] : tensor<4xf32>[tensor<4xi32>] -> tensor<4xf32>
  return %flipped, %odd, %clamped : tensor<4xf32>, tensor<2xf32>, tensor<4xf32>
}

// CHECK-LABEL: func @gather_of_every_element
// CHECK:         %flat = tile.reshape %x
// CHECK-NEXT:    %turned = tile.gather %x
func.func @gather_of_every_element(%x: tensor<2x2xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %i = tile.constant [0, 0, 1, 1] : tensor<4xi64>
  %j = tile.constant [0, 1, 0, 1] : tensor<4xi64>
  %flat = tile.gather %x[%i, %j] : tensor<2x2xf32>[tensor<4xi64>, tensor<4xi64>] -> tensor<4xf32>
  %turned = tile.gather %x[%j, %i] : tensor<2x2xf32>[tensor<4xi64>, tensor<4xi64>] -> tensor<4xf32>
  return %flat, %turned : tensor<4xf32>, tensor<4xf32>
}

// These views also check sizes that are known only at the call.
// CHECK-LABEL: func @unproven_views_stay
// CHECK-NEXT:    %a = tile.broadcast %x
// CHECK-NEXT:    %b = tile.slice %a
func.func @unproven_views_stay(%x: tensor<?xf32>, %n: index, %first: index) -> tensor<?xf32> {
  %a = tile.broadcast %x dims = [0] sizes(%n) : tensor<?xf32> -> tensor<?xf32>
  %b = tile.slice %a offsets = [%first] sizes(%n) : tensor<?xf32> -> tensor<?xf32>
  return %b : tensor<?xf32>
}
