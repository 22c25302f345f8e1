#map = affine_map<(d0, d1, d2, d3, d4, d5) -> (d4, d5)>
#map1 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3)>
module {
  func.func @main(%arg0: tensor<2x2x6x6xf32>) -> tensor<2x2x3x3xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %c5 = arith.constant 5 : index
    %c2 = arith.constant 2 : index
    %0 = tensor.empty() : tensor<2x2x3x3xf32>
    %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32>
    %2 = tensor.empty() : tensor<2x2xf32>
    %3 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%2 : tensor<2x2xf32>) outs(%1 : tensor<2x2x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %4 = linalg.index 0 : index
      %5 = linalg.index 1 : index
      %6 = linalg.index 2 : index
      %7 = linalg.index 3 : index
      %8 = linalg.index 4 : index
      %9 = linalg.index 5 : index
      %10 = arith.muli %6, %c2 : index
      %11 = arith.addi %10, %8 : index
      %12 = arith.muli %7, %c2 : index
      %13 = arith.addi %12, %9 : index
      %14 = arith.cmpi sle, %11, %c5 : index
      %15 = arith.minsi %11, %c5 : index
      %16 = arith.cmpi sle, %13, %c5 : index
      %17 = arith.minsi %13, %c5 : index
      %extracted = tensor.extract %arg0[%4, %5, %15, %17] : tensor<2x2x6x6xf32>
      %18 = arith.andi %14, %16 : i1
      %19 = arith.select %18, %extracted, %cst : f32
      %20 = arith.addf %out, %19 : f32
      linalg.yield %20 : f32
    } -> tensor<2x2x3x3xf32>
    return %3 : tensor<2x2x3x3xf32>
  }
}
