// RUN: fusec-opt %s --allow-unregistered-dialect --split-input-file -p convert-tile-to-linalg | filecheck %s

// A segment becomes a private function, under a name that is free.

func.func private @main_kernel_0()

func.func @main(%x: tensor<?xf16>) -> tensor<f16> {
  %y = tile.segment(%x) : (tensor<?xf16>) -> tensor<f16> {
  ^bb0(%a: tensor<?xf16>):
    %sum = tile.reduce add %a axes = [0] : tensor<?xf16> -> tensor<f16>
    tile.yield %sum : tensor<f16>
  }
  %cut = tile.barrier %y : tensor<f16>
  return %cut : tensor<f16>
}

// CHECK-LABEL: func.func @main(
// CHECK-NEXT:    %y = func.call @main_kernel_1(%x) : (tensor<?xf16>) -> tensor<f16>
// CHECK-NEXT:    func.return %y
// CHECK:       func.func private @main_kernel_1(%a: tensor<?xf16>) -> tensor<f16> {
// CHECK:         iterator_types = ["reduction"]} ins(%a : tensor<?xf16>) outs(%{{.*}} : tensor<f32>)
// CHECK:         arith.truncf

// -----

// No divisor can trap, and the sign moves from the types to the ops.

func.func @divide(%x: tensor<4xui8>, %y: tensor<4xui8>) -> tensor<4xui8> {
  %q = tile.div %x, %y : tensor<4xui8>
  return %q : tensor<4xui8>
}

// CHECK-LABEL: func.func @divide(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8>
// CHECK:         ^bb0(%[[X:.*]]: i8, %[[Y:.*]]: i8, %{{.*}}: i8):
// CHECK:           %[[IS_ZERO:.*]] = arith.cmpi eq, %[[Y]],
// CHECK-NEXT:      %[[ONE:.*]] = arith.constant 1 : i8
// CHECK-NEXT:      %[[SAFE:.*]] = arith.select %[[IS_ZERO]], %[[ONE]], %[[Y]]
// CHECK-NEXT:      arith.divui %[[X]], %[[SAFE]]

// -----

// Another dialect's op keeps its types.

func.func @foreign(%x: tensor<4xui8>) -> tensor<4xui8> {
  %y = "other.op"(%x) : (tensor<4xui8>) -> tensor<4xui8>
  %cut = tile.barrier %y : tensor<4xui8>
  return %cut : tensor<4xui8>
}

// CHECK-LABEL: func.func @foreign(%x: tensor<4xi8>) -> tensor<4xi8>
// CHECK-NEXT:    %[[IN:.*]] = tensor.bitcast %x : tensor<4xi8> to tensor<4xui8>
// CHECK-NEXT:    %y = "other.op"(%[[IN]]) : (tensor<4xui8>) -> tensor<4xui8>
// CHECK-NEXT:    %[[OUT:.*]] = tensor.bitcast %y : tensor<4xui8> to tensor<4xi8>
// CHECK-NEXT:    func.return %[[OUT]]

// -----

// A module with no tile op does not change.

func.func private @untouched(tensor<4xui8>)

// CHECK: func.func private @untouched(tensor<4xui8>)

// -----

// Other parsers do not know what fusec has declared of the sizes.

func.func @sized(%x: tensor<?xf32> {other.mark, tile.sizes = [#tile.size<max = 8>]}) attributes {tile.size_classes} {
  return
}

// CHECK: func.func @sized(%x: tensor<?xf32> {other.mark}) {
