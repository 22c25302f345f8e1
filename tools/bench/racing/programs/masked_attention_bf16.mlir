#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map2 = affine_map<(d0, d1) -> (d0, d1)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d2, d3)>
#map4 = affine_map<(d0, d1, d2, d3) -> ()>
#map5 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map6 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>
module {
  func.func @main(%arg0: tensor<1x12x512x64xbf16>, %arg1: tensor<1x12x512x64xbf16>, %arg2: tensor<1x12x512x64xbf16>, %arg3: tensor<512x512xi1>) -> tensor<1x12x512x64xbf16> {
    %cst = arith.constant 0.000000e+00 : f32
    %true = arith.constant true
    %c0_i64 = arith.constant 0 : i64
    %cst_0 = arith.constant 0xFF800000 : f32
    %cst_1 = arith.constant dense<0xFF80> : tensor<bf16>
    %cst_2 = arith.constant 8.000000e+00 : bf16
    %0 = tensor.empty() : tensor<1x12x64x512xbf16>
    %transposed = linalg.transpose ins(%arg1 : tensor<1x12x512x64xbf16>) outs(%0 : tensor<1x12x64x512xbf16>) permutation = [0, 1, 3, 2] 
    %collapsed = tensor.collapse_shape %arg0 [[0, 1], [2], [3]] : tensor<1x12x512x64xbf16> into tensor<12x512x64xbf16>
    %collapsed_3 = tensor.collapse_shape %transposed [[0, 1], [2], [3]] : tensor<1x12x64x512xbf16> into tensor<12x64x512xbf16>
    %1 = tensor.empty() : tensor<12x512x512xf32>
    %2 = linalg.fill ins(%cst : f32) outs(%1 : tensor<12x512x512xf32>) -> tensor<12x512x512xf32>
    %3 = linalg.batch_matmul ins(%collapsed, %collapsed_3 : tensor<12x512x64xbf16>, tensor<12x64x512xbf16>) outs(%2 : tensor<12x512x512xf32>) -> tensor<12x512x512xf32>
    %4 = tensor.empty() : tensor<12x512x512xbf16>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%3 : tensor<12x512x512xf32>) outs(%4 : tensor<12x512x512xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %30 = arith.truncf %in : f32 to bf16
      linalg.yield %30 : bf16
    } -> tensor<12x512x512xbf16>
    %expanded = tensor.expand_shape %5 [[0, 1], [2], [3]] output_shape [1, 12, 512, 512] : tensor<12x512x512xbf16> into tensor<1x12x512x512xbf16>
    %6 = tensor.empty() : tensor<1x12x512x512xbf16>
    %7 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded : tensor<1x12x512x512xbf16>) outs(%6 : tensor<1x12x512x512xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %30 = arith.divf %in, %cst_2 : bf16
      linalg.yield %30 : bf16
    } -> tensor<1x12x512x512xbf16>
    %8 = tensor.empty() : tensor<512x512xi1>
    %9 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%arg3 : tensor<512x512xi1>) outs(%8 : tensor<512x512xi1>) {
    ^bb0(%in: i1, %out: i1):
      %30 = arith.xori %in, %true : i1
      linalg.yield %30 : i1
    } -> tensor<512x512xi1>
    %10 = linalg.generic {indexing_maps = [#map3, #map4, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%9, %cst_1, %7 : tensor<512x512xi1>, tensor<bf16>, tensor<1x12x512x512xbf16>) outs(%6 : tensor<1x12x512x512xbf16>) {
    ^bb0(%in: i1, %in_8: bf16, %in_9: bf16, %out: bf16):
      %30 = arith.select %in, %in_8, %in_9 : bf16
      linalg.yield %30 : bf16
    } -> tensor<1x12x512x512xbf16>
    %11 = tensor.empty() : tensor<1x12x512x512xf32>
    %12 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%10 : tensor<1x12x512x512xbf16>) outs(%11 : tensor<1x12x512x512xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %30 = arith.extf %in : bf16 to f32
      linalg.yield %30 : f32
    } -> tensor<1x12x512x512xf32>
    %13 = tensor.empty() : tensor<1x12x512xi64>
    %14 = linalg.fill ins(%c0_i64 : i64) outs(%13 : tensor<1x12x512xi64>) -> tensor<1x12x512xi64>
    %15 = tensor.empty() : tensor<1x12x512xf32>
    %16 = linalg.fill ins(%cst_0 : f32) outs(%15 : tensor<1x12x512xf32>) -> tensor<1x12x512xf32>
    %17:2 = linalg.generic {indexing_maps = [#map1, #map5, #map5], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%12 : tensor<1x12x512x512xf32>) outs(%16, %14 : tensor<1x12x512xf32>, tensor<1x12x512xi64>) {
    ^bb0(%in: f32, %out: f32, %out_8: i64):
      %30 = linalg.index 3 : index
      %31 = arith.index_cast %30 : index to i64
      %32 = arith.maximumf %in, %out : f32
      %33 = arith.cmpf ogt, %in, %out : f32
      %34 = arith.select %33, %31, %out_8 : i64
      linalg.yield %32, %34 : f32, i64
    } -> (tensor<1x12x512xf32>, tensor<1x12x512xi64>)
    %expanded_4 = tensor.expand_shape %17#0 [[0], [1], [2, 3]] output_shape [1, 12, 512, 1] : tensor<1x12x512xf32> into tensor<1x12x512x1xf32>
    %18 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%12, %expanded_4 : tensor<1x12x512x512xf32>, tensor<1x12x512x1xf32>) outs(%11 : tensor<1x12x512x512xf32>) {
    ^bb0(%in: f32, %in_8: f32, %out: f32):
      %30 = arith.subf %in, %in_8 : f32
      linalg.yield %30 : f32
    } -> tensor<1x12x512x512xf32>
    %19 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%18 : tensor<1x12x512x512xf32>) outs(%11 : tensor<1x12x512x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %30 = math.exp %in : f32
      linalg.yield %30 : f32
    } -> tensor<1x12x512x512xf32>
    %20 = tensor.empty() : tensor<1x12x512x1xf32>
    %21 = linalg.fill ins(%cst : f32) outs(%20 : tensor<1x12x512x1xf32>) -> tensor<1x12x512x1xf32>
    %22 = linalg.generic {indexing_maps = [#map1, #map6], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%19 : tensor<1x12x512x512xf32>) outs(%21 : tensor<1x12x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %30 = arith.addf %in, %out : f32
      linalg.yield %30 : f32
    } -> tensor<1x12x512x1xf32>
    %23 = linalg.generic {indexing_maps = [#map1, #map6, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%19, %22 : tensor<1x12x512x512xf32>, tensor<1x12x512x1xf32>) outs(%11 : tensor<1x12x512x512xf32>) {
    ^bb0(%in: f32, %in_8: f32, %out: f32):
      %30 = arith.divf %in, %in_8 : f32
      linalg.yield %30 : f32
    } -> tensor<1x12x512x512xf32>
    %24 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%23 : tensor<1x12x512x512xf32>) outs(%6 : tensor<1x12x512x512xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %30 = arith.truncf %in : f32 to bf16
      linalg.yield %30 : bf16
    } -> tensor<1x12x512x512xbf16>
    %collapsed_5 = tensor.collapse_shape %24 [[0, 1], [2], [3]] : tensor<1x12x512x512xbf16> into tensor<12x512x512xbf16>
    %collapsed_6 = tensor.collapse_shape %arg2 [[0, 1], [2], [3]] : tensor<1x12x512x64xbf16> into tensor<12x512x64xbf16>
    %25 = tensor.empty() : tensor<12x512x64xf32>
    %26 = linalg.fill ins(%cst : f32) outs(%25 : tensor<12x512x64xf32>) -> tensor<12x512x64xf32>
    %27 = linalg.batch_matmul ins(%collapsed_5, %collapsed_6 : tensor<12x512x512xbf16>, tensor<12x512x64xbf16>) outs(%26 : tensor<12x512x64xf32>) -> tensor<12x512x64xf32>
    %28 = tensor.empty() : tensor<12x512x64xbf16>
    %29 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%27 : tensor<12x512x64xf32>) outs(%28 : tensor<12x512x64xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %30 = arith.truncf %in : f32 to bf16
      linalg.yield %30 : bf16
    } -> tensor<12x512x64xbf16>
    %expanded_7 = tensor.expand_shape %29 [[0, 1], [2], [3]] output_shape [1, 12, 512, 64] : tensor<12x512x64xbf16> into tensor<1x12x512x64xbf16>
    return %expanded_7 : tensor<1x12x512x64xbf16>
  }
}
