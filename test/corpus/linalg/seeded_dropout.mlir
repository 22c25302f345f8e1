#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
#map2 = affine_map<(d0, d1) -> ()>
#map3 = affine_map<(d0) -> ()>
#map4 = affine_map<(d0, d1, d2) -> (d0, d2 + d1 * 2)>
#map5 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map6 = affine_map<(d0, d1) -> (d1)>
#map7 = affine_map<(d0, d1) -> (0, d1)>
#map8 = affine_map<(d0, d1) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<5x7xf32>, %arg1: tensor<i64>) -> (tensor<5x7xf32>, tensor<f32>, tensor<5x3x3xf32>, tensor<7xf32>, tensor<5x7xf32>, tensor<5x7xf32>) {
    %cst = arith.constant 1.000000e+00 : f32
    %c-1_i64 = arith.constant -1 : i64
    %c29_i64 = arith.constant 29 : i64
    %c2685821657736338717_i64 = arith.constant 2685821657736338717 : i64
    %c0_i64 = arith.constant 0 : i64
    %c1_i64 = arith.constant 1 : i64
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_2 = arith.constant 2.000000e+00 : f32
    %0 = tensor.empty() : tensor<35xi64>
    %1 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%0 : tensor<35xi64>) {
    ^bb0(%out: i64):
      %34 = linalg.index 0 : index
      %35 = arith.index_cast %34 : index to i64
      linalg.yield %35 : i64
    } -> tensor<35xi64>
    %expanded = tensor.expand_shape %1 [[0, 1]] output_shape [5, 7] : tensor<35xi64> into tensor<5x7xi64>
    %2 = tensor.empty() : tensor<5x7xi64>
    %3 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel"]} ins(%expanded, %arg1 : tensor<5x7xi64>, tensor<i64>) outs(%2 : tensor<5x7xi64>) {
    ^bb0(%in: i64, %in_5: i64, %out: i64):
      %34 = arith.addi %in, %in_5 : i64
      linalg.yield %34 : i64
    } -> tensor<5x7xi64>
    %4 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%3 : tensor<5x7xi64>) outs(%2 : tensor<5x7xi64>) {
    ^bb0(%in: i64, %out: i64):
      %34 = arith.muli %in, %c2685821657736338717_i64 : i64
      linalg.yield %34 : i64
    } -> tensor<5x7xi64>
    %5 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%4 : tensor<5x7xi64>) outs(%2 : tensor<5x7xi64>) {
    ^bb0(%in: i64, %out: i64):
      %34 = arith.shrsi %in, %c29_i64 : i64
      linalg.yield %34 : i64
    } -> tensor<5x7xi64>
    %6 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%4, %5 : tensor<5x7xi64>, tensor<5x7xi64>) outs(%2 : tensor<5x7xi64>) {
    ^bb0(%in: i64, %in_5: i64, %out: i64):
      %34 = arith.xori %in, %in_5 : i64
      linalg.yield %34 : i64
    } -> tensor<5x7xi64>
    %7 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%6 : tensor<5x7xi64>) outs(%2 : tensor<5x7xi64>) {
    ^bb0(%in: i64, %out: i64):
      %34 = arith.andi %in, %c1_i64 : i64
      linalg.yield %34 : i64
    } -> tensor<5x7xi64>
    %8 = tensor.empty() : tensor<5x7xi1>
    %9 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%7 : tensor<5x7xi64>) outs(%8 : tensor<5x7xi1>) {
    ^bb0(%in: i64, %out: i1):
      %34 = arith.cmpi eq, %in, %c0_i64 : i64
      linalg.yield %34 : i1
    } -> tensor<5x7xi1>
    %10 = tensor.empty() : tensor<5x7xf32>
    %11 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<5x7xf32>) outs(%10 : tensor<5x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %34 = arith.mulf %in, %cst_2 : f32
      linalg.yield %34 : f32
    } -> tensor<5x7xf32>
    %12 = linalg.generic {indexing_maps = [#map1, #map1, #map2, #map1], iterator_types = ["parallel", "parallel"]} ins(%9, %11, %cst_1 : tensor<5x7xi1>, tensor<5x7xf32>, tensor<f32>) outs(%10 : tensor<5x7xf32>) {
    ^bb0(%in: i1, %in_5: f32, %in_6: f32, %out: f32):
      %34 = arith.select %in, %in_5, %in_6 : f32
      linalg.yield %34 : f32
    } -> tensor<5x7xf32>
    %extracted_slice = tensor.extract_slice %12[0, 0] [5, 5] [1, 1] : tensor<5x7xf32> to tensor<5x5xf32>
    %13 = tensor.empty() : tensor<5xf32>
    %14 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%13 : tensor<5xf32>) {
    ^bb0(%out: f32):
      %34 = linalg.index 0 : index
      %extracted = tensor.extract %extracted_slice[%34, %34] : tensor<5x5xf32>
      linalg.yield %extracted : f32
    } -> tensor<5xf32>
    %15 = tensor.empty() : tensor<f32>
    %16 = linalg.fill ins(%cst_0 : f32) outs(%15 : tensor<f32>) -> tensor<f32>
    %17 = linalg.generic {indexing_maps = [#map, #map3], iterator_types = ["reduction"]} ins(%14 : tensor<5xf32>) outs(%16 : tensor<f32>) {
    ^bb0(%in: f32, %out: f32):
      %34 = arith.addf %in, %out : f32
      linalg.yield %34 : f32
    } -> tensor<f32>
    %18 = tensor.empty() : tensor<5x3x3xf32>
    %19 = linalg.generic {indexing_maps = [#map4, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%12 : tensor<5x7xf32>) outs(%18 : tensor<5x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<5x3x3xf32>
    %20 = tensor.empty() : tensor<7xf32>
    %21 = linalg.fill ins(%cst_0 : f32) outs(%20 : tensor<7xf32>) -> tensor<7xf32>
    %22 = linalg.generic {indexing_maps = [#map1, #map6], iterator_types = ["reduction", "parallel"]} ins(%12 : tensor<5x7xf32>) outs(%21 : tensor<7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %34 = math.absf %in : f32
      %35 = math.powf %34, %cst : f32
      %36 = arith.addf %35, %out : f32
      linalg.yield %36 : f32
    } -> tensor<7xf32>
    %23 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%22 : tensor<7xf32>) outs(%20 : tensor<7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %34 = math.powf %in, %cst : f32
      linalg.yield %34 : f32
    } -> tensor<7xf32>
    %24 = linalg.fill ins(%cst : f32) outs(%10 : tensor<5x7xf32>) -> tensor<5x7xf32>
    %25 = linalg.fill ins(%cst : f32) outs(%13 : tensor<5xf32>) -> tensor<5xf32>
    %26:2 = tm_tensor.scan dimension(1) inclusive(true) ins(%12 : tensor<5x7xf32>) outs(%24, %25 : tensor<5x7xf32>, tensor<5xf32>) {
    ^bb0(%arg2: f32, %arg3: f32):
      %34 = arith.mulf %arg2, %arg3 : f32
      tm_tensor.yield %34 : f32
    } -> tensor<5x7xf32>, tensor<5xf32>
    %27 = tensor.empty() : tensor<7xi64>
    %28 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%27 : tensor<7xi64>) {
    ^bb0(%out: i64):
      %34 = linalg.index 0 : index
      %35 = arith.index_cast %34 : index to i64
      linalg.yield %35 : i64
    } -> tensor<7xi64>
    %expanded_3 = tensor.expand_shape %28 [[0, 1]] output_shape [1, 7] : tensor<7xi64> into tensor<1x7xi64>
    %29 = tensor.empty() : tensor<5xi64>
    %30 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%29 : tensor<5xi64>) {
    ^bb0(%out: i64):
      %34 = linalg.index 0 : index
      %35 = arith.index_cast %34 : index to i64
      linalg.yield %35 : i64
    } -> tensor<5xi64>
    %expanded_4 = tensor.expand_shape %30 [[0, 1]] output_shape [5, 1] : tensor<5xi64> into tensor<5x1xi64>
    %31 = linalg.generic {indexing_maps = [#map7, #map8, #map1], iterator_types = ["parallel", "parallel"]} ins(%expanded_3, %expanded_4 : tensor<1x7xi64>, tensor<5x1xi64>) outs(%2 : tensor<5x7xi64>) {
    ^bb0(%in: i64, %in_5: i64, %out: i64):
      %34 = arith.subi %in, %in_5 : i64
      linalg.yield %34 : i64
    } -> tensor<5x7xi64>
    %32 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%31 : tensor<5x7xi64>) outs(%8 : tensor<5x7xi1>) {
    ^bb0(%in: i64, %out: i1):
      %34 = arith.cmpi sle, %in, %c-1_i64 : i64
      linalg.yield %34 : i1
    } -> tensor<5x7xi1>
    %33 = linalg.generic {indexing_maps = [#map1, #map1, #map2, #map1], iterator_types = ["parallel", "parallel"]} ins(%32, %12, %cst_1 : tensor<5x7xi1>, tensor<5x7xf32>, tensor<f32>) outs(%10 : tensor<5x7xf32>) {
    ^bb0(%in: i1, %in_5: f32, %in_6: f32, %out: f32):
      %34 = arith.select %in, %in_5, %in_6 : f32
      linalg.yield %34 : f32
    } -> tensor<5x7xf32>
    return %12, %17, %19, %23, %26#0, %33 : tensor<5x7xf32>, tensor<f32>, tensor<5x3x3xf32>, tensor<7xf32>, tensor<5x7xf32>, tensor<5x7xf32>
  }
}
