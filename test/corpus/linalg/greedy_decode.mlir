#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d2)>
#map3 = affine_map<(d0, d1, d2) -> (0, d1, 0)>
#map4 = affine_map<(d0, d1) -> (d0, d1)>
#map5 = affine_map<(d0, d1) -> (d0)>
#map6 = affine_map<(d0, d1) -> (d0, 0)>
#map7 = affine_map<(d0, d1) -> (d1)>
#map8 = affine_map<(d0) -> ()>
module {
  func.func @main(%arg0: tensor<3x4x6xf32>, %arg1: tensor<3x6xf32>, %arg2: tensor<3x17xf32>) -> (tensor<3x4x6xf32>, tensor<3xf32>, tensor<3xi64>, tensor<17xi64>, tensor<i64>, tensor<3x17xi64>) {
    %c0_i64 = arith.constant 0 : i64
    %c2_i64 = arith.constant 2 : i64
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 0xFF800000 : f32
    %cst_1 = arith.constant 0x7F800000 : f32
    %0 = tensor.empty() : tensor<4xi64>
    %1 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%0 : tensor<4xi64>) {
    ^bb0(%out: i64):
      %36 = linalg.index 0 : index
      %37 = arith.index_cast %36 : index to i64
      linalg.yield %37 : i64
    } -> tensor<4xi64>
    %expanded = tensor.expand_shape %1 [[0, 1, 2]] output_shape [1, 4, 1] : tensor<4xi64> into tensor<1x4x1xi64>
    %2 = tensor.empty() : tensor<1x4x1xi1>
    %3 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded : tensor<1x4x1xi64>) outs(%2 : tensor<1x4x1xi1>) {
    ^bb0(%in: i64, %out: i1):
      %36 = arith.cmpi eq, %in, %c2_i64 : i64
      linalg.yield %36 : i1
    } -> tensor<1x4x1xi1>
    %4 = tensor.empty() : tensor<3x4x6xf32>
    %5 = linalg.generic {indexing_maps = [#map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg1 : tensor<3x6xf32>) outs(%4 : tensor<3x4x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<3x4x6xf32>
    %6 = linalg.generic {indexing_maps = [#map3, #map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%3, %5, %arg0 : tensor<1x4x1xi1>, tensor<3x4x6xf32>, tensor<3x4x6xf32>) outs(%4 : tensor<3x4x6xf32>) {
    ^bb0(%in: i1, %in_4: f32, %in_5: f32, %out: f32):
      %36 = arith.select %in, %in_4, %in_5 : f32
      linalg.yield %36 : f32
    } -> tensor<3x4x6xf32>
    %7 = tensor.empty() : tensor<3xi64>
    %8 = linalg.fill ins(%c0_i64 : i64) outs(%7 : tensor<3xi64>) -> tensor<3xi64>
    %9 = tensor.empty() : tensor<3xf32>
    %10 = linalg.fill ins(%cst_0 : f32) outs(%9 : tensor<3xf32>) -> tensor<3xf32>
    %11:2 = linalg.generic {indexing_maps = [#map4, #map5, #map5], iterator_types = ["parallel", "reduction"]} ins(%arg2 : tensor<3x17xf32>) outs(%10, %8 : tensor<3xf32>, tensor<3xi64>) {
    ^bb0(%in: f32, %out: f32, %out_4: i64):
      %36 = linalg.index 1 : index
      %37 = arith.index_cast %36 : index to i64
      %38 = arith.maximumf %in, %out : f32
      %39 = arith.cmpf ogt, %in, %out : f32
      %40 = arith.select %39, %37, %out_4 : i64
      linalg.yield %38, %40 : f32, i64
    } -> (tensor<3xf32>, tensor<3xi64>)
    %expanded_2 = tensor.expand_shape %11#0 [[0, 1]] output_shape [3, 1] : tensor<3xf32> into tensor<3x1xf32>
    %12 = tensor.empty() : tensor<3x17xf32>
    %13 = linalg.generic {indexing_maps = [#map4, #map6, #map4], iterator_types = ["parallel", "parallel"]} ins(%arg2, %expanded_2 : tensor<3x17xf32>, tensor<3x1xf32>) outs(%12 : tensor<3x17xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %36 = arith.subf %in, %in_4 : f32
      linalg.yield %36 : f32
    } -> tensor<3x17xf32>
    %14 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%13 : tensor<3x17xf32>) outs(%12 : tensor<3x17xf32>) {
    ^bb0(%in: f32, %out: f32):
      %36 = math.exp %in : f32
      linalg.yield %36 : f32
    } -> tensor<3x17xf32>
    %15 = tensor.empty() : tensor<3x1xf32>
    %16 = linalg.fill ins(%cst : f32) outs(%15 : tensor<3x1xf32>) -> tensor<3x1xf32>
    %17 = linalg.generic {indexing_maps = [#map4, #map6], iterator_types = ["parallel", "reduction"]} ins(%14 : tensor<3x17xf32>) outs(%16 : tensor<3x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %36 = arith.addf %in, %out : f32
      linalg.yield %36 : f32
    } -> tensor<3x1xf32>
    %18 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%17 : tensor<3x1xf32>) outs(%15 : tensor<3x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %36 = math.log %in : f32
      linalg.yield %36 : f32
    } -> tensor<3x1xf32>
    %19 = linalg.generic {indexing_maps = [#map4, #map6, #map4], iterator_types = ["parallel", "parallel"]} ins(%13, %18 : tensor<3x17xf32>, tensor<3x1xf32>) outs(%12 : tensor<3x17xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %36 = arith.subf %in, %in_4 : f32
      linalg.yield %36 : f32
    } -> tensor<3x17xf32>
    %20:2 = linalg.generic {indexing_maps = [#map4, #map5, #map5], iterator_types = ["parallel", "reduction"]} ins(%19 : tensor<3x17xf32>) outs(%10, %8 : tensor<3xf32>, tensor<3xi64>) {
    ^bb0(%in: f32, %out: f32, %out_4: i64):
      %36 = linalg.index 1 : index
      %37 = arith.index_cast %36 : index to i64
      %38 = arith.maximumf %in, %out : f32
      %39 = arith.cmpf ogt, %in, %out : f32
      %40 = arith.select %39, %37, %out_4 : i64
      linalg.yield %38, %40 : f32, i64
    } -> (tensor<3xf32>, tensor<3xi64>)
    %21 = tensor.empty() : tensor<17xi64>
    %22 = linalg.fill ins(%c0_i64 : i64) outs(%21 : tensor<17xi64>) -> tensor<17xi64>
    %23 = tensor.empty() : tensor<17xf32>
    %24 = linalg.fill ins(%cst_1 : f32) outs(%23 : tensor<17xf32>) -> tensor<17xf32>
    %25:2 = linalg.generic {indexing_maps = [#map4, #map7, #map7], iterator_types = ["reduction", "parallel"]} ins(%arg2 : tensor<3x17xf32>) outs(%24, %22 : tensor<17xf32>, tensor<17xi64>) {
    ^bb0(%in: f32, %out: f32, %out_4: i64):
      %36 = linalg.index 0 : index
      %37 = arith.index_cast %36 : index to i64
      %38 = arith.minimumf %in, %out : f32
      %39 = arith.cmpf olt, %in, %out : f32
      %40 = arith.select %39, %37, %out_4 : i64
      linalg.yield %38, %40 : f32, i64
    } -> (tensor<17xf32>, tensor<17xi64>)
    %collapsed = tensor.collapse_shape %arg2 [[0, 1]] : tensor<3x17xf32> into tensor<51xf32>
    %26 = tensor.empty() : tensor<i64>
    %27 = linalg.fill ins(%c0_i64 : i64) outs(%26 : tensor<i64>) -> tensor<i64>
    %28 = tensor.empty() : tensor<f32>
    %29 = linalg.fill ins(%cst_0 : f32) outs(%28 : tensor<f32>) -> tensor<f32>
    %30:2 = linalg.generic {indexing_maps = [#map, #map8, #map8], iterator_types = ["reduction"]} ins(%collapsed : tensor<51xf32>) outs(%29, %27 : tensor<f32>, tensor<i64>) {
    ^bb0(%in: f32, %out: f32, %out_4: i64):
      %36 = linalg.index 0 : index
      %37 = arith.index_cast %36 : index to i64
      %38 = arith.maximumf %in, %out : f32
      %39 = arith.cmpf ogt, %in, %out : f32
      %40 = arith.select %39, %37, %out_4 : i64
      linalg.yield %38, %40 : f32, i64
    } -> (tensor<f32>, tensor<i64>)
    %31 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%21 : tensor<17xi64>) {
    ^bb0(%out: i64):
      %36 = linalg.index 0 : index
      %37 = arith.index_cast %36 : index to i64
      linalg.yield %37 : i64
    } -> tensor<17xi64>
    %expanded_3 = tensor.expand_shape %20#1 [[0, 1]] output_shape [3, 1] : tensor<3xi64> into tensor<3x1xi64>
    %32 = tensor.empty() : tensor<3x17xi1>
    %33 = linalg.generic {indexing_maps = [#map6, #map7, #map4], iterator_types = ["parallel", "parallel"]} ins(%expanded_3, %31 : tensor<3x1xi64>, tensor<17xi64>) outs(%32 : tensor<3x17xi1>) {
    ^bb0(%in: i64, %in_4: i64, %out: i1):
      %36 = arith.cmpi eq, %in, %in_4 : i64
      linalg.yield %36 : i1
    } -> tensor<3x17xi1>
    %34 = tensor.empty() : tensor<3x17xi64>
    %35 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%33 : tensor<3x17xi1>) outs(%34 : tensor<3x17xi64>) {
    ^bb0(%in: i1, %out: i64):
      %36 = arith.extui %in : i1 to i64
      linalg.yield %36 : i64
    } -> tensor<3x17xi64>
    return %6, %20#0, %20#1, %25#1, %30#1, %35 : tensor<3x4x6xf32>, tensor<3xf32>, tensor<3xi64>, tensor<17xi64>, tensor<i64>, tensor<3x17xi64>
  }
}
