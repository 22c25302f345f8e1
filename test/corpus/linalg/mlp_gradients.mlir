#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> ()>
#map3 = affine_map<(d0, d1) -> (0, d1)>
module {
  func.func @main(%arg0: tensor<6x5xf32>, %arg1: tensor<6xf32>, %arg2: tensor<3x6xf32>, %arg3: tensor<7x5xf32>, %arg4: tensor<7x3xf32>) -> (tensor<6x5xf32>, tensor<6xf32>, tensor<3x6xf32>) {
    %c1_i64 = arith.constant 1 : i64
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 1.000000e+00 : f32
    %cst_1 = arith.constant 5.000000e-01 : f32
    %cst_2 = arith.constant dense<1.000000e+00> : tensor<7x3xf32>
    %cst_3 = arith.constant 0.3989422804014327 : f64
    %cst_4 = arith.constant 0.70710678118654757 : f64
    %cst_5 = arith.constant 1.41421354 : f32
    %cst_6 = arith.constant 2.100000e+01 : f32
    %cst_7 = arith.constant 2.000000e+00 : f32
    %cst_8 = arith.constant -5.000000e-01 : f32
    %cst_9 = arith.constant dense<1> : tensor<i64>
    %0 = tensor.empty() : tensor<5x6xf32>
    %transposed = linalg.transpose ins(%arg0 : tensor<6x5xf32>) outs(%0 : tensor<5x6xf32>) permutation = [1, 0] 
    %1 = tensor.empty() : tensor<7x6xf32>
    %2 = linalg.fill ins(%cst : f32) outs(%1 : tensor<7x6xf32>) -> tensor<7x6xf32>
    %3 = linalg.matmul ins(%arg3, %transposed : tensor<7x5xf32>, tensor<5x6xf32>) outs(%2 : tensor<7x6xf32>) -> tensor<7x6xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%3, %arg1 : tensor<7x6xf32>, tensor<6xf32>) outs(%1 : tensor<7x6xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %46 = arith.addf %in, %in_13 : f32
      linalg.yield %46 : f32
    } -> tensor<7x6xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%4 : tensor<7x6xf32>) outs(%1 : tensor<7x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %46 = arith.divf %in, %cst_5 : f32
      %47 = math.erf %46 : f32
      %48 = arith.addf %47, %cst_0 : f32
      %49 = arith.mulf %48, %cst_1 : f32
      %50 = arith.mulf %in, %49 : f32
      linalg.yield %50 : f32
    } -> tensor<7x6xf32>
    %6 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%5 : tensor<7x6xf32>) outs(%1 : tensor<7x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %46 = math.tanh %in : f32
      linalg.yield %46 : f32
    } -> tensor<7x6xf32>
    %7 = tensor.empty() : tensor<6x3xf32>
    %transposed_10 = linalg.transpose ins(%arg2 : tensor<3x6xf32>) outs(%7 : tensor<6x3xf32>) permutation = [1, 0] 
    %8 = tensor.empty() : tensor<7x3xf32>
    %9 = linalg.fill ins(%cst : f32) outs(%8 : tensor<7x3xf32>) -> tensor<7x3xf32>
    %10 = linalg.matmul ins(%6, %transposed_10 : tensor<7x6xf32>, tensor<6x3xf32>) outs(%9 : tensor<7x3xf32>) -> tensor<7x3xf32>
    %11 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%10 : tensor<7x3xf32>) outs(%8 : tensor<7x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %46 = arith.negf %in : f32
      %47 = math.exp %46 : f32
      %48 = arith.addf %47, %cst_0 : f32
      %49 = arith.divf %cst_0, %48 : f32
      linalg.yield %49 : f32
    } -> tensor<7x3xf32>
    %12 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%11, %arg4 : tensor<7x3xf32>, tensor<7x3xf32>) outs(%8 : tensor<7x3xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %46 = arith.subf %in, %in_13 : f32
      linalg.yield %46 : f32
    } -> tensor<7x3xf32>
    %13 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_2 : tensor<7x3xf32>) outs(%8 : tensor<7x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %46 = arith.divf %in, %cst_6 : f32
      linalg.yield %46 : f32
    } -> tensor<7x3xf32>
    %14 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%12 : tensor<7x3xf32>) outs(%8 : tensor<7x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %46 = math.fpowi %in, %c1_i64 : f32, i64
      linalg.yield %46 : f32
    } -> tensor<7x3xf32>
    %15 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%14 : tensor<7x3xf32>) outs(%8 : tensor<7x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %46 = arith.mulf %in, %cst_7 : f32
      linalg.yield %46 : f32
    } -> tensor<7x3xf32>
    %16 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%13, %15 : tensor<7x3xf32>, tensor<7x3xf32>) outs(%8 : tensor<7x3xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %46 = arith.mulf %in, %in_13 : f32
      linalg.yield %46 : f32
    } -> tensor<7x3xf32>
    %17 = linalg.generic {indexing_maps = [#map2, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_9, %11 : tensor<i64>, tensor<7x3xf32>) outs(%8 : tensor<7x3xf32>) {
    ^bb0(%in: i64, %in_13: f32, %out: f32):
      %46 = arith.sitofp %in : i64 to f32
      %47 = arith.subf %46, %in_13 : f32
      linalg.yield %47 : f32
    } -> tensor<7x3xf32>
    %18 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%11, %17 : tensor<7x3xf32>, tensor<7x3xf32>) outs(%8 : tensor<7x3xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %46 = arith.mulf %in, %in_13 : f32
      linalg.yield %46 : f32
    } -> tensor<7x3xf32>
    %19 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%16, %18 : tensor<7x3xf32>, tensor<7x3xf32>) outs(%8 : tensor<7x3xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %46 = arith.mulf %in, %in_13 : f32
      linalg.yield %46 : f32
    } -> tensor<7x3xf32>
    %20 = tensor.empty() : tensor<3x7xf32>
    %transposed_11 = linalg.transpose ins(%19 : tensor<7x3xf32>) outs(%20 : tensor<3x7xf32>) permutation = [1, 0] 
    %21 = tensor.empty() : tensor<3x6xf32>
    %22 = linalg.fill ins(%cst : f32) outs(%21 : tensor<3x6xf32>) -> tensor<3x6xf32>
    %23 = linalg.matmul ins(%transposed_11, %6 : tensor<3x7xf32>, tensor<7x6xf32>) outs(%22 : tensor<3x6xf32>) -> tensor<3x6xf32>
    %24 = linalg.matmul ins(%19, %arg2 : tensor<7x3xf32>, tensor<3x6xf32>) outs(%2 : tensor<7x6xf32>) -> tensor<7x6xf32>
    %25 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%6, %6 : tensor<7x6xf32>, tensor<7x6xf32>) outs(%1 : tensor<7x6xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %46 = arith.mulf %in, %in_13 : f32
      linalg.yield %46 : f32
    } -> tensor<7x6xf32>
    %26 = linalg.generic {indexing_maps = [#map2, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%cst_9, %25 : tensor<i64>, tensor<7x6xf32>) outs(%1 : tensor<7x6xf32>) {
    ^bb0(%in: i64, %in_13: f32, %out: f32):
      %46 = arith.sitofp %in : i64 to f32
      %47 = arith.subf %46, %in_13 : f32
      linalg.yield %47 : f32
    } -> tensor<7x6xf32>
    %27 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%24, %26 : tensor<7x6xf32>, tensor<7x6xf32>) outs(%1 : tensor<7x6xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %46 = arith.mulf %in, %in_13 : f32
      linalg.yield %46 : f32
    } -> tensor<7x6xf32>
    %28 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%4 : tensor<7x6xf32>) outs(%1 : tensor<7x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %46 = arith.truncf %cst_4 : f64 to f32
      %47 = arith.mulf %in, %46 : f32
      linalg.yield %47 : f32
    } -> tensor<7x6xf32>
    %29 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%28 : tensor<7x6xf32>) outs(%1 : tensor<7x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %46 = math.erf %in : f32
      linalg.yield %46 : f32
    } -> tensor<7x6xf32>
    %30 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%29 : tensor<7x6xf32>) outs(%1 : tensor<7x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %46 = arith.addf %in, %cst_0 : f32
      linalg.yield %46 : f32
    } -> tensor<7x6xf32>
    %31 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%30 : tensor<7x6xf32>) outs(%1 : tensor<7x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %46 = arith.mulf %in, %cst_1 : f32
      linalg.yield %46 : f32
    } -> tensor<7x6xf32>
    %32 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%4, %4 : tensor<7x6xf32>, tensor<7x6xf32>) outs(%1 : tensor<7x6xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %46 = arith.mulf %in, %in_13 : f32
      linalg.yield %46 : f32
    } -> tensor<7x6xf32>
    %33 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%32 : tensor<7x6xf32>) outs(%1 : tensor<7x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %46 = arith.mulf %in, %cst_8 : f32
      linalg.yield %46 : f32
    } -> tensor<7x6xf32>
    %34 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%33 : tensor<7x6xf32>) outs(%1 : tensor<7x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %46 = math.exp %in : f32
      linalg.yield %46 : f32
    } -> tensor<7x6xf32>
    %35 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%34 : tensor<7x6xf32>) outs(%1 : tensor<7x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %46 = arith.truncf %cst_3 : f64 to f32
      %47 = arith.mulf %in, %46 : f32
      linalg.yield %47 : f32
    } -> tensor<7x6xf32>
    %36 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%4, %35 : tensor<7x6xf32>, tensor<7x6xf32>) outs(%1 : tensor<7x6xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %46 = arith.mulf %in, %in_13 : f32
      linalg.yield %46 : f32
    } -> tensor<7x6xf32>
    %37 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%31, %36 : tensor<7x6xf32>, tensor<7x6xf32>) outs(%1 : tensor<7x6xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %46 = arith.addf %in, %in_13 : f32
      linalg.yield %46 : f32
    } -> tensor<7x6xf32>
    %38 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%27, %37 : tensor<7x6xf32>, tensor<7x6xf32>) outs(%1 : tensor<7x6xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %46 = arith.mulf %in, %in_13 : f32
      linalg.yield %46 : f32
    } -> tensor<7x6xf32>
    %39 = tensor.empty() : tensor<6x7xf32>
    %transposed_12 = linalg.transpose ins(%38 : tensor<7x6xf32>) outs(%39 : tensor<6x7xf32>) permutation = [1, 0] 
    %40 = tensor.empty() : tensor<6x5xf32>
    %41 = linalg.fill ins(%cst : f32) outs(%40 : tensor<6x5xf32>) -> tensor<6x5xf32>
    %42 = linalg.matmul ins(%transposed_12, %arg3 : tensor<6x7xf32>, tensor<7x5xf32>) outs(%41 : tensor<6x5xf32>) -> tensor<6x5xf32>
    %43 = tensor.empty() : tensor<1x6xf32>
    %44 = linalg.fill ins(%cst : f32) outs(%43 : tensor<1x6xf32>) -> tensor<1x6xf32>
    %45 = linalg.generic {indexing_maps = [#map, #map3], iterator_types = ["reduction", "parallel"]} ins(%38 : tensor<7x6xf32>) outs(%44 : tensor<1x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %46 = arith.addf %in, %out : f32
      linalg.yield %46 : f32
    } -> tensor<1x6xf32>
    %collapsed = tensor.collapse_shape %45 [[0, 1]] : tensor<1x6xf32> into tensor<6xf32>
    return %42, %collapsed, %23 : tensor<6x5xf32>, tensor<6xf32>, tensor<3x6xf32>
  }
}
