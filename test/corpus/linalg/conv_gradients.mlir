#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> ()>
#map2 = affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3, d4)>
#map3 = affine_map<(d0, d1, d2, d3, d4) -> (d1, d2, d3, d4)>
module {
  func.func @main(%arg0: tensor<4x3x3x3xf32>, %arg1: tensor<2x3x6x6xf32>) -> (tensor<4x3x3x3xf32>, tensor<2x3x6x6xf32>) {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_1 = arith.constant dense<1.000000e+00> : tensor<2x4x3x3xf32>
    %c2 = arith.constant 2 : index
    %padded = tensor.pad %arg1 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg2: index, %arg3: index, %arg4: index, %arg5: index):
      tensor.yield %cst : f32
    } : tensor<2x3x6x6xf32> to tensor<2x3x8x8xf32>
    %0 = tensor.empty() : tensor<2x4x3x3xf32>
    %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<2x4x3x3xf32>) -> tensor<2x4x3x3xf32>
    %2 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded, %arg0 : tensor<2x3x8x8xf32>, tensor<4x3x3x3xf32>) outs(%1 : tensor<2x4x3x3xf32>) -> tensor<2x4x3x3xf32>
    %3 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%2 : tensor<2x4x3x3xf32>) outs(%0 : tensor<2x4x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %23 = arith.cmpf ugt, %in, %cst : f32
      %24 = arith.select %23, %in, %cst : f32
      linalg.yield %24 : f32
    } -> tensor<2x4x3x3xf32>
    %4 = tensor.empty() : tensor<2x4x3x3xi1>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%3 : tensor<2x4x3x3xf32>) outs(%4 : tensor<2x4x3x3xi1>) {
    ^bb0(%in: f32, %out: i1):
      %23 = arith.cmpf ole, %in, %cst : f32
      linalg.yield %23 : i1
    } -> tensor<2x4x3x3xi1>
    %6 = linalg.generic {indexing_maps = [#map, #map1, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%5, %cst_0, %cst_1 : tensor<2x4x3x3xi1>, tensor<f32>, tensor<2x4x3x3xf32>) outs(%0 : tensor<2x4x3x3xf32>) {
    ^bb0(%in: i1, %in_8: f32, %in_9: f32, %out: f32):
      %23 = arith.select %in, %in_8, %in_9 : f32
      linalg.yield %23 : f32
    } -> tensor<2x4x3x3xf32>
    %7 = tensor.empty() : tensor<3x4x3x3xf32>
    %8 = linalg.fill ins(%cst : f32) outs(%7 : tensor<3x4x3x3xf32>) -> tensor<3x4x3x3xf32>
    %9 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%8 : tensor<3x4x3x3xf32>) {
    ^bb0(%out: f32):
      %23 = linalg.index 0 : index
      %24 = linalg.index 1 : index
      %25 = linalg.index 2 : index
      %26 = linalg.index 3 : index
      %27 = arith.subi %c2, %25 : index
      %28 = arith.subi %c2, %26 : index
      %extracted = tensor.extract %arg0[%24, %23, %27, %28] : tensor<4x3x3x3xf32>
      linalg.yield %extracted : f32
    } -> tensor<3x4x3x3xf32>
    %10 = tensor.empty() : tensor<2x4x8x8xf32>
    %11 = linalg.fill ins(%cst : f32) outs(%10 : tensor<2x4x8x8xf32>) -> tensor<2x4x8x8xf32>
    %inserted_slice = tensor.insert_slice %6 into %11[0, 0, 1, 1] [2, 4, 3, 3] [1, 1, 2, 2] : tensor<2x4x3x3xf32> into tensor<2x4x8x8xf32>
    %12 = tensor.empty() : tensor<2x3x6x6xf32>
    %13 = linalg.fill ins(%cst : f32) outs(%12 : tensor<2x3x6x6xf32>) -> tensor<2x3x6x6xf32>
    %14 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%inserted_slice, %9 : tensor<2x4x8x8xf32>, tensor<3x4x3x3xf32>) outs(%13 : tensor<2x3x6x6xf32>) -> tensor<2x3x6x6xf32>
    %15 = tensor.empty() : tensor<3x2x6x6xf32>
    %transposed = linalg.transpose ins(%arg1 : tensor<2x3x6x6xf32>) outs(%15 : tensor<3x2x6x6xf32>) permutation = [1, 0, 2, 3] 
    %padded_2 = tensor.pad %transposed low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg2: index, %arg3: index, %arg4: index, %arg5: index):
      tensor.yield %cst : f32
    } : tensor<3x2x6x6xf32> to tensor<3x2x8x8xf32>
    %16 = tensor.empty() : tensor<3x8x4x4xf32>
    %expanded = tensor.expand_shape %padded_2 [[0], [1, 2], [3], [4]] output_shape [3, 2, 1, 8, 8] : tensor<3x2x8x8xf32> into tensor<3x2x1x8x8xf32>
    %expanded_3 = tensor.expand_shape %6 [[0], [1], [2, 3], [4]] output_shape [2, 4, 1, 3, 3] : tensor<2x4x3x3xf32> into tensor<2x4x1x3x3xf32>
    %expanded_4 = tensor.expand_shape %16 [[0], [1, 2], [3], [4]] output_shape [3, 2, 4, 4, 4] : tensor<3x8x4x4xf32> into tensor<3x2x4x4x4xf32>
    %17 = linalg.fill ins(%cst : f32) outs(%expanded_4 : tensor<3x2x4x4x4xf32>) -> tensor<3x2x4x4x4xf32>
    %18 = linalg.conv_2d_ngchw_gfchw {dilations = dense<2> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%expanded, %expanded_3 : tensor<3x2x1x8x8xf32>, tensor<2x4x1x3x3xf32>) outs(%17 : tensor<3x2x4x4x4xf32>) -> tensor<3x2x4x4x4xf32>
    %collapsed = tensor.collapse_shape %18 [[0], [1, 2], [3], [4]] : tensor<3x2x4x4x4xf32> into tensor<3x8x4x4xf32>
    %extracted_slice = tensor.extract_slice %collapsed[0, 0, 0, 0] [3, 8, 3, 4] [1, 1, 1, 1] : tensor<3x8x4x4xf32> to tensor<3x8x3x4xf32>
    %extracted_slice_5 = tensor.extract_slice %extracted_slice[0, 0, 0, 0] [3, 8, 3, 3] [1, 1, 1, 1] : tensor<3x8x3x4xf32> to tensor<3x8x3x3xf32>
    %expanded_6 = tensor.expand_shape %extracted_slice_5 [[0], [1, 2], [3], [4]] output_shape [3, 2, 4, 3, 3] : tensor<3x8x3x3xf32> into tensor<3x2x4x3x3xf32>
    %19 = tensor.empty() : tensor<2x4x3x3x3xf32>
    %transposed_7 = linalg.transpose ins(%expanded_6 : tensor<3x2x4x3x3xf32>) outs(%19 : tensor<2x4x3x3x3xf32>) permutation = [1, 2, 0, 3, 4] 
    %20 = tensor.empty() : tensor<4x3x3x3xf32>
    %21 = linalg.fill ins(%cst : f32) outs(%20 : tensor<4x3x3x3xf32>) -> tensor<4x3x3x3xf32>
    %22 = linalg.generic {indexing_maps = [#map2, #map3], iterator_types = ["reduction", "parallel", "parallel", "parallel", "parallel"]} ins(%transposed_7 : tensor<2x4x3x3x3xf32>) outs(%21 : tensor<4x3x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %23 = arith.addf %in, %out : f32
      linalg.yield %23 : f32
    } -> tensor<4x3x3x3xf32>
    return %22, %14 : tensor<4x3x3x3xf32>, tensor<2x3x6x6xf32>
  }
}
