#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
#map2 = affine_map<(d0, d1) -> (d0, 0)>
#map3 = affine_map<(d0, d1) -> (d1)>
#map4 = affine_map<(d0, d1) -> (d0, d1)>
#map5 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, 0, 0, 0, 0, 0)>
#map6 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d1, 0, 0, 0, 0)>
#map7 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d2, d3, 0, 0)>
#map8 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d4, d5)>
#map9 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3, d4, d5)>
#map10 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d4)>
#map11 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map12 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3)>
module {
  func.func @main(%arg0: tensor<2x3x7x7xf32>) -> (tensor<2x3x3x2xf32>, tensor<2x3x2x3xf32>, tensor<2x3x2x3xi64>) {
    %c2_i64 = arith.constant 2 : i64
    %c7_i64 = arith.constant 7 : i64
    %c0_i64 = arith.constant 0 : i64
    %c3_i64 = arith.constant 3 : i64
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 0xFF800000 : f32
    %c-1_i64 = arith.constant -1 : i64
    %cst_1 = arith.constant 1.200000e+01 : f32
    %c7 = arith.constant 7 : index
    %cst_2 = arith.constant dense<2> : tensor<i64>
    %cst_3 = arith.constant dense<3> : tensor<i64>
    %0 = tensor.empty() : tensor<3xi64>
    %1 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%0 : tensor<3xi64>) {
    ^bb0(%out: i64):
      %28 = linalg.index 0 : index
      %29 = arith.index_cast %28 : index to i64
      linalg.yield %29 : i64
    } -> tensor<3xi64>
    %2 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%1 : tensor<3xi64>) outs(%0 : tensor<3xi64>) {
    ^bb0(%in: i64, %out: i64):
      %28 = arith.muli %in, %c7_i64 : i64
      linalg.yield %28 : i64
    } -> tensor<3xi64>
    %3 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel"]} ins(%2, %cst_3 : tensor<3xi64>, tensor<i64>) outs(%0 : tensor<3xi64>) {
    ^bb0(%in: i64, %in_8: i64, %out: i64):
      %28 = arith.divsi %in, %in_8 : i64
      linalg.yield %28 : i64
    } -> tensor<3xi64>
    %expanded = tensor.expand_shape %3 [[0, 1]] output_shape [3, 1] : tensor<3xi64> into tensor<3x1xi64>
    %4 = tensor.empty() : tensor<3x3xi64>
    %5 = linalg.generic {indexing_maps = [#map2, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%expanded, %1 : tensor<3x1xi64>, tensor<3xi64>) outs(%4 : tensor<3x3xi64>) {
    ^bb0(%in: i64, %in_8: i64, %out: i64):
      %28 = arith.addi %in, %in_8 : i64
      linalg.yield %28 : i64
    } -> tensor<3x3xi64>
    %6 = tensor.empty() : tensor<2xi64>
    %7 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%6 : tensor<2xi64>) {
    ^bb0(%out: i64):
      %28 = linalg.index 0 : index
      %29 = arith.index_cast %28 : index to i64
      linalg.yield %29 : i64
    } -> tensor<2xi64>
    %8 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%7 : tensor<2xi64>) outs(%6 : tensor<2xi64>) {
    ^bb0(%in: i64, %out: i64):
      %28 = arith.muli %in, %c7_i64 : i64
      linalg.yield %28 : i64
    } -> tensor<2xi64>
    %9 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel"]} ins(%8, %cst_2 : tensor<2xi64>, tensor<i64>) outs(%6 : tensor<2xi64>) {
    ^bb0(%in: i64, %in_8: i64, %out: i64):
      %28 = arith.divsi %in, %in_8 : i64
      linalg.yield %28 : i64
    } -> tensor<2xi64>
    %10 = tensor.empty() : tensor<4xi64>
    %11 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%10 : tensor<4xi64>) {
    ^bb0(%out: i64):
      %28 = linalg.index 0 : index
      %29 = arith.index_cast %28 : index to i64
      linalg.yield %29 : i64
    } -> tensor<4xi64>
    %expanded_4 = tensor.expand_shape %9 [[0, 1]] output_shape [2, 1] : tensor<2xi64> into tensor<2x1xi64>
    %12 = tensor.empty() : tensor<2x4xi64>
    %13 = linalg.generic {indexing_maps = [#map2, #map3, #map4], iterator_types = ["parallel", "parallel"]} ins(%expanded_4, %11 : tensor<2x1xi64>, tensor<4xi64>) outs(%12 : tensor<2x4xi64>) {
    ^bb0(%in: i64, %in_8: i64, %out: i64):
      %28 = arith.addi %in, %in_8 : i64
      linalg.yield %28 : i64
    } -> tensor<2x4xi64>
    %expanded_5 = tensor.expand_shape %5 [[0], [1, 2, 3]] output_shape [3, 3, 1, 1] : tensor<3x3xi64> into tensor<3x3x1x1xi64>
    %expanded_6 = tensor.expand_shape %1 [[0, 1, 2, 3, 4]] output_shape [3, 1, 1, 1, 1] : tensor<3xi64> into tensor<3x1x1x1x1xi64>
    %expanded_7 = tensor.expand_shape %7 [[0, 1, 2, 3, 4, 5]] output_shape [2, 1, 1, 1, 1, 1] : tensor<2xi64> into tensor<2x1x1x1x1x1xi64>
    %14 = tensor.empty() : tensor<2x3x3x3x2x4xf32>
    %15 = linalg.generic {indexing_maps = [#map5, #map6, #map7, #map8, #map9], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "parallel"]} ins(%expanded_7, %expanded_6, %expanded_5, %13 : tensor<2x1x1x1x1x1xi64>, tensor<3x1x1x1x1xi64>, tensor<3x3x1x1xi64>, tensor<2x4xi64>) outs(%14 : tensor<2x3x3x3x2x4xf32>) {
    ^bb0(%in: i64, %in_8: i64, %in_9: i64, %in_10: i64, %out: f32):
      %28 = arith.cmpi slt, %in, %c0_i64 : i64
      %29 = arith.addi %in, %c2_i64 : i64
      %30 = arith.select %28, %29, %in : i64
      %31 = arith.index_cast %30 : i64 to index
      %32 = arith.cmpi slt, %in_8, %c0_i64 : i64
      %33 = arith.addi %in_8, %c3_i64 : i64
      %34 = arith.select %32, %33, %in_8 : i64
      %35 = arith.index_cast %34 : i64 to index
      %36 = arith.cmpi slt, %in_9, %c0_i64 : i64
      %37 = arith.addi %in_9, %c7_i64 : i64
      %38 = arith.select %36, %37, %in_9 : i64
      %39 = arith.index_cast %38 : i64 to index
      %40 = arith.cmpi slt, %in_10, %c0_i64 : i64
      %41 = arith.addi %in_10, %c7_i64 : i64
      %42 = arith.select %40, %41, %in_10 : i64
      %43 = arith.index_cast %42 : i64 to index
      %extracted = tensor.extract %arg0[%31, %35, %39, %43] : tensor<2x3x7x7xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x3x3x3x2x4xf32>
    %16 = tensor.empty() : tensor<2x3x3x2xf32>
    %17 = linalg.fill ins(%cst : f32) outs(%16 : tensor<2x3x3x2xf32>) -> tensor<2x3x3x2xf32>
    %18 = linalg.generic {indexing_maps = [#map9, #map10], iterator_types = ["parallel", "parallel", "parallel", "reduction", "parallel", "reduction"]} ins(%15 : tensor<2x3x3x3x2x4xf32>) outs(%17 : tensor<2x3x3x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      %28 = arith.addf %in, %out : f32
      linalg.yield %28 : f32
    } -> tensor<2x3x3x2xf32>
    %19 = linalg.generic {indexing_maps = [#map11, #map11], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%18 : tensor<2x3x3x2xf32>) outs(%16 : tensor<2x3x3x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      %28 = arith.divf %in, %cst_1 : f32
      linalg.yield %28 : f32
    } -> tensor<2x3x3x2xf32>
    %20 = tensor.empty() : tensor<2x3x2x3xf32>
    %21 = linalg.fill ins(%cst_0 : f32) outs(%20 : tensor<2x3x2x3xf32>) -> tensor<2x3x2x3xf32>
    %22 = tensor.empty() : tensor<4x3xf32>
    %23 = linalg.pooling_nchw_max {dilations = dense<1> : vector<2xi64>, strides = dense<[3, 2]> : vector<2xi64>} ins(%arg0, %22 : tensor<2x3x7x7xf32>, tensor<4x3xf32>) outs(%21 : tensor<2x3x2x3xf32>) -> tensor<2x3x2x3xf32>
    %24 = tensor.empty() : tensor<2x3x2x3xi64>
    %25 = linalg.fill ins(%c-1_i64 : i64) outs(%24 : tensor<2x3x2x3xi64>) -> tensor<2x3x2x3xi64>
    %26 = tensor.empty() : tensor<4x3xi64>
    %27 = linalg.generic {indexing_maps = [#map12, #map8, #map12], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%23, %26 : tensor<2x3x2x3xf32>, tensor<4x3xi64>) outs(%25 : tensor<2x3x2x3xi64>) {
    ^bb0(%in: f32, %in_8: i64, %out: i64):
      %28 = linalg.index 0 : index
      %29 = linalg.index 1 : index
      %30 = linalg.index 2 : index
      %31 = linalg.index 4 : index
      %32 = arith.muli %30, %c3 : index
      %33 = arith.addi %32, %31 : index
      %34 = linalg.index 3 : index
      %35 = linalg.index 5 : index
      %36 = arith.muli %34, %c2 : index
      %37 = arith.addi %36, %35 : index
      %extracted = tensor.extract %arg0[%28, %29, %33, %37] : tensor<2x3x7x7xf32>
      %38 = arith.cmpf oeq, %extracted, %in : f32
      %39 = arith.muli %33, %c7 : index
      %40 = arith.addi %37, %39 : index
      %41 = arith.index_cast %40 : index to i64
      %42 = arith.select %38, %41, %out : i64
      %43 = arith.cmpi eq, %out, %c-1_i64 : i64
      %44 = arith.select %43, %42, %out : i64
      linalg.yield %44 : i64
    } -> tensor<2x3x2x3xi64>
    return %19, %23, %27 : tensor<2x3x3x2xf32>, tensor<2x3x2x3xf32>, tensor<2x3x2x3xi64>
  }
}
