// The pass works on xDSL's own linalg ops, in xDSL's own driver.
// RUN: xdsl-opt %s -p convert-linalg-to-tile | filecheck %s

// CHECK-LABEL: @main
// CHECK:         %w = tile.constant [1.0, 2.0, 3.0, 4.0] : tensor<2x2xf32>
// CHECK:         %t = tile.transpose %w permutation = [1, 0]
// CHECK:         %product = tile.matmul %x, %t
// CHECK-NEXT:    %e = tile.exp %product
// CHECK-NEXT:    [[SUM:%.+]] = tile.reduce add %e axes = [1]
// CHECK-NEXT:    %sum = tile.add [[SUM]], %init
// CHECK-NEXT:    tile.broadcast %sum dims = [0]
func.func @main(%x: tensor<2x2xf32>, %init: tensor<2xf32>) -> tensor<2x2xf32> {
  %w = arith.constant dense_resource<w> : tensor<2x2xf32>
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<2x2xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  %t = linalg.transpose ins(%w : tensor<2x2xf32>) outs(%empty : tensor<2x2xf32>) permutation = [1, 0]
  %product = linalg.matmul ins(%x, %t : tensor<2x2xf32>, tensor<2x2xf32>)
      outs(%zeros : tensor<2x2xf32>) -> tensor<2x2xf32>
  %e = linalg.exp ins(%product : tensor<2x2xf32>) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  %sum = linalg.reduce ins(%e : tensor<2x2xf32>) outs(%init : tensor<2xf32>) dimensions = [1]
  (%a: f32, %b: f32) {
    %s = arith.addf %a, %b : f32
    linalg.yield %s : f32
  }
  %wide = linalg.broadcast ins(%sum : tensor<2xf32>) outs(%empty : tensor<2x2xf32>) dimensions = [1]
  return %wide : tensor<2x2xf32>
}

{-#
  dialect_resources: { builtin: { w: "0x040000000000803F000000400000404000008040" } }
#-}
