#map = affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3)>
#map1 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d4, d5)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
module {
  func.func @main(%arg0: tensor<2x3x7x7xf32>) -> (tensor<2x3x3x3xf32>, tensor<2x3x3x3xi64>, tensor<2x3x3x3xf32>, tensor<2x3x3x3xf32>, tensor<3x7x3xf32>) {
    %cst = arith.constant 0xFF800000 : f32
    %c2 = arith.constant 2 : index
    %c-1_i64 = arith.constant -1 : i64
    %cst_0 = arith.constant 0.000000e+00 : f32
    %c7 = arith.constant 7 : index
    %cst_1 = arith.constant 4.000000e+00 : f32
    %0 = tensor.empty() : tensor<2x3x3x3xf32>
    %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
    %2 = tensor.empty() : tensor<2x2xf32>
    %3 = linalg.pooling_nchw_max {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%arg0, %2 : tensor<2x3x7x7xf32>, tensor<2x2xf32>) outs(%1 : tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
    %4 = tensor.empty() : tensor<2x3x3x3xi64>
    %5 = linalg.fill ins(%c-1_i64 : i64) outs(%4 : tensor<2x3x3x3xi64>) -> tensor<2x3x3x3xi64>
    %6 = tensor.empty() : tensor<2x2xi64>
    %7 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%3, %6 : tensor<2x3x3x3xf32>, tensor<2x2xi64>) outs(%5 : tensor<2x3x3x3xi64>) {
    ^bb0(%in: f32, %in_3: i64, %out: i64):
      %17 = linalg.index 0 : index
      %18 = linalg.index 1 : index
      %19 = linalg.index 2 : index
      %20 = linalg.index 4 : index
      %21 = arith.muli %19, %c2 : index
      %22 = arith.addi %21, %20 : index
      %23 = linalg.index 3 : index
      %24 = linalg.index 5 : index
      %25 = arith.muli %23, %c2 : index
      %26 = arith.addi %25, %24 : index
      %extracted = tensor.extract %arg0[%17, %18, %22, %26] : tensor<2x3x7x7xf32>
      %27 = arith.cmpf oeq, %extracted, %in : f32
      %28 = arith.muli %22, %c7 : index
      %29 = arith.addi %26, %28 : index
      %30 = arith.index_cast %29 : index to i64
      %31 = arith.select %27, %30, %out : i64
      %32 = arith.cmpi eq, %out, %c-1_i64 : i64
      %33 = arith.select %32, %31, %out : i64
      linalg.yield %33 : i64
    } -> tensor<2x3x3x3xi64>
    %padded = tensor.pad %arg0 low[0, 0, 0, 0] high[0, 0, 2, 2] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<2x3x7x7xf32> to tensor<2x3x9x9xf32>
    %8 = tensor.empty() : tensor<3x3xf32>
    %9 = linalg.pooling_nchw_max {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded, %8 : tensor<2x3x9x9xf32>, tensor<3x3xf32>) outs(%1 : tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
    %10 = linalg.fill ins(%cst_0 : f32) outs(%0 : tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
    %11 = linalg.pooling_nchw_sum {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%arg0, %2 : tensor<2x3x7x7xf32>, tensor<2x2xf32>) outs(%10 : tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
    %12 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%11 : tensor<2x3x3x3xf32>) outs(%0 : tensor<2x3x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %17 = arith.divf %in, %cst_1 : f32
      linalg.yield %17 : f32
    } -> tensor<2x3x3x3xf32>
    %extracted_slice = tensor.extract_slice %arg0[0, 0, 0, 0] [1, 3, 7, 7] [1, 1, 1, 1] : tensor<2x3x7x7xf32> to tensor<1x3x7x7xf32>
    %collapsed = tensor.collapse_shape %extracted_slice [[0, 1], [2], [3]] : tensor<1x3x7x7xf32> into tensor<3x7x7xf32>
    %expanded = tensor.expand_shape %collapsed [[0], [1], [2, 3]] output_shape [3, 7, 1, 7] : tensor<3x7x7xf32> into tensor<3x7x1x7xf32>
    %13 = tensor.empty() : tensor<3x7x1x3xf32>
    %14 = linalg.fill ins(%cst : f32) outs(%13 : tensor<3x7x1x3xf32>) -> tensor<3x7x1x3xf32>
    %15 = tensor.empty() : tensor<1x2xf32>
    %16 = linalg.pooling_nchw_max {dilations = dense<1> : vector<2xi64>, strides = dense<[1, 2]> : vector<2xi64>} ins(%expanded, %15 : tensor<3x7x1x7xf32>, tensor<1x2xf32>) outs(%14 : tensor<3x7x1x3xf32>) -> tensor<3x7x1x3xf32>
    %collapsed_2 = tensor.collapse_shape %16 [[0], [1, 2], [3]] : tensor<3x7x1x3xf32> into tensor<3x7x3xf32>
    return %3, %7, %9, %12, %collapsed_2 : tensor<2x3x3x3xf32>, tensor<2x3x3x3xi64>, tensor<2x3x3x3xf32>, tensor<2x3x3x3xf32>, tensor<3x7x3xf32>
  }
}
