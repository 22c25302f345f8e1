#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0, 0)>
#map2 = affine_map<(d0, d1) -> (d1)>
module {
  func.func @main(%arg0: tensor<8192x1024xf32>, %arg1: tensor<8192x1024xf32>, %arg2: tensor<8192x1xf32>, %arg3: tensor<8192x1xf32>, %arg4: tensor<1024xf32>) -> (tensor<8192x1024xf32>, tensor<1024xf32>, tensor<1024xf32>) {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 1.024000e+03 : f32
    %0 = tensor.empty() : tensor<8192x1024xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%arg1, %arg2 : tensor<8192x1024xf32>, tensor<8192x1xf32>) outs(%0 : tensor<8192x1024xf32>) {
    ^bb0(%in: f32, %in_1: f32, %out: f32):
      %20 = arith.subf %in, %in_1 : f32
      linalg.yield %20 : f32
    } -> tensor<8192x1024xf32>
    %2 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%1, %arg3 : tensor<8192x1024xf32>, tensor<8192x1xf32>) outs(%0 : tensor<8192x1024xf32>) {
    ^bb0(%in: f32, %in_1: f32, %out: f32):
      %20 = arith.mulf %in, %in_1 : f32
      linalg.yield %20 : f32
    } -> tensor<8192x1024xf32>
    %3 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg4 : tensor<8192x1024xf32>, tensor<1024xf32>) outs(%0 : tensor<8192x1024xf32>) {
    ^bb0(%in: f32, %in_1: f32, %out: f32):
      %20 = arith.mulf %in, %in_1 : f32
      linalg.yield %20 : f32
    } -> tensor<8192x1024xf32>
    %4 = tensor.empty() : tensor<8192x1xf32>
    %5 = linalg.fill ins(%cst : f32) outs(%4 : tensor<8192x1xf32>) -> tensor<8192x1xf32>
    %6 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%3 : tensor<8192x1024xf32>) outs(%5 : tensor<8192x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %20 = arith.addf %in, %out : f32
      linalg.yield %20 : f32
    } -> tensor<8192x1xf32>
    %7 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%6 : tensor<8192x1xf32>) outs(%4 : tensor<8192x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %20 = arith.divf %in, %cst_0 : f32
      linalg.yield %20 : f32
    } -> tensor<8192x1xf32>
    %8 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%3, %7 : tensor<8192x1024xf32>, tensor<8192x1xf32>) outs(%0 : tensor<8192x1024xf32>) {
    ^bb0(%in: f32, %in_1: f32, %out: f32):
      %20 = arith.subf %in, %in_1 : f32
      linalg.yield %20 : f32
    } -> tensor<8192x1024xf32>
    %9 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%3, %2 : tensor<8192x1024xf32>, tensor<8192x1024xf32>) outs(%0 : tensor<8192x1024xf32>) {
    ^bb0(%in: f32, %in_1: f32, %out: f32):
      %20 = arith.mulf %in, %in_1 : f32
      linalg.yield %20 : f32
    } -> tensor<8192x1024xf32>
    %10 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%9 : tensor<8192x1024xf32>) outs(%5 : tensor<8192x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %20 = arith.addf %in, %out : f32
      linalg.yield %20 : f32
    } -> tensor<8192x1xf32>
    %11 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%10 : tensor<8192x1xf32>) outs(%4 : tensor<8192x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %20 = arith.divf %in, %cst_0 : f32
      linalg.yield %20 : f32
    } -> tensor<8192x1xf32>
    %12 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%2, %11 : tensor<8192x1024xf32>, tensor<8192x1xf32>) outs(%0 : tensor<8192x1024xf32>) {
    ^bb0(%in: f32, %in_1: f32, %out: f32):
      %20 = arith.mulf %in, %in_1 : f32
      linalg.yield %20 : f32
    } -> tensor<8192x1024xf32>
    %13 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%8, %12 : tensor<8192x1024xf32>, tensor<8192x1024xf32>) outs(%0 : tensor<8192x1024xf32>) {
    ^bb0(%in: f32, %in_1: f32, %out: f32):
      %20 = arith.subf %in, %in_1 : f32
      linalg.yield %20 : f32
    } -> tensor<8192x1024xf32>
    %14 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%13, %arg3 : tensor<8192x1024xf32>, tensor<8192x1xf32>) outs(%0 : tensor<8192x1024xf32>) {
    ^bb0(%in: f32, %in_1: f32, %out: f32):
      %20 = arith.mulf %in, %in_1 : f32
      linalg.yield %20 : f32
    } -> tensor<8192x1024xf32>
    %15 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %2 : tensor<8192x1024xf32>, tensor<8192x1024xf32>) outs(%0 : tensor<8192x1024xf32>) {
    ^bb0(%in: f32, %in_1: f32, %out: f32):
      %20 = arith.mulf %in, %in_1 : f32
      linalg.yield %20 : f32
    } -> tensor<8192x1024xf32>
    %16 = tensor.empty() : tensor<1024xf32>
    %17 = linalg.fill ins(%cst : f32) outs(%16 : tensor<1024xf32>) -> tensor<1024xf32>
    %18 = linalg.generic {indexing_maps = [#map, #map2], iterator_types = ["reduction", "parallel"]} ins(%15 : tensor<8192x1024xf32>) outs(%17 : tensor<1024xf32>) {
    ^bb0(%in: f32, %out: f32):
      %20 = arith.addf %in, %out : f32
      linalg.yield %20 : f32
    } -> tensor<1024xf32>
    %19 = linalg.generic {indexing_maps = [#map, #map2], iterator_types = ["reduction", "parallel"]} ins(%arg0 : tensor<8192x1024xf32>) outs(%17 : tensor<1024xf32>) {
    ^bb0(%in: f32, %out: f32):
      %20 = arith.addf %in, %out : f32
      linalg.yield %20 : f32
    } -> tensor<1024xf32>
    return %14, %18, %19 : tensor<8192x1024xf32>, tensor<1024xf32>, tensor<1024xf32>
  }
}
