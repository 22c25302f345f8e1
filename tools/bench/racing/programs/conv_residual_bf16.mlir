#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
module {
  func.func @main(%arg0: tensor<64x28x28x128xbf16>, %arg1: tensor<128x3x3x128xbf16>, %arg2: tensor<128xbf16>, %arg3: tensor<128x3x3x128xbf16>, %arg4: tensor<128xbf16>) -> tensor<64x28x28x128xbf16> {
    %cst = arith.constant 0.000000e+00 : bf16
    %0 = tensor.empty() : tensor<64x128x28x28xbf16>
    %transposed = linalg.transpose ins(%arg0 : tensor<64x28x28x128xbf16>) outs(%0 : tensor<64x128x28x28xbf16>) permutation = [0, 3, 1, 2] 
    %1 = tensor.empty() : tensor<128x128x3x3xbf16>
    %transposed_0 = linalg.transpose ins(%arg1 : tensor<128x3x3x128xbf16>) outs(%1 : tensor<128x128x3x3xbf16>) permutation = [0, 3, 1, 2] 
    %transposed_1 = linalg.transpose ins(%arg3 : tensor<128x3x3x128xbf16>) outs(%1 : tensor<128x128x3x3xbf16>) permutation = [0, 3, 1, 2] 
    %padded = tensor.pad %transposed low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg5: index, %arg6: index, %arg7: index, %arg8: index):
      tensor.yield %cst : bf16
    } : tensor<64x128x28x28xbf16> to tensor<64x128x30x30xbf16>
    %2 = tensor.empty() : tensor<64x128x28x28xf32>
    %3 = tensor.empty() : tensor<128xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg2 : tensor<128xbf16>) outs(%3 : tensor<128xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %14 = arith.extf %in : bf16 to f32
      linalg.yield %14 : f32
    } -> tensor<128xf32>
    %broadcasted = linalg.broadcast ins(%4 : tensor<128xf32>) outs(%2 : tensor<64x128x28x28xf32>) dimensions = [0, 2, 3] 
    %5 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded, %transposed_0 : tensor<64x128x30x30xbf16>, tensor<128x128x3x3xbf16>) outs(%broadcasted : tensor<64x128x28x28xf32>) -> tensor<64x128x28x28xf32>
    %6 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%5 : tensor<64x128x28x28xf32>) outs(%0 : tensor<64x128x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %14 = arith.truncf %in : f32 to bf16
      linalg.yield %14 : bf16
    } -> tensor<64x128x28x28xbf16>
    %7 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%6 : tensor<64x128x28x28xbf16>) outs(%0 : tensor<64x128x28x28xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %14 = arith.cmpf ugt, %in, %cst : bf16
      %15 = arith.select %14, %in, %cst : bf16
      linalg.yield %15 : bf16
    } -> tensor<64x128x28x28xbf16>
    %padded_2 = tensor.pad %7 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg5: index, %arg6: index, %arg7: index, %arg8: index):
      tensor.yield %cst : bf16
    } : tensor<64x128x28x28xbf16> to tensor<64x128x30x30xbf16>
    %8 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg4 : tensor<128xbf16>) outs(%3 : tensor<128xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %14 = arith.extf %in : bf16 to f32
      linalg.yield %14 : f32
    } -> tensor<128xf32>
    %broadcasted_3 = linalg.broadcast ins(%8 : tensor<128xf32>) outs(%2 : tensor<64x128x28x28xf32>) dimensions = [0, 2, 3] 
    %9 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_2, %transposed_1 : tensor<64x128x30x30xbf16>, tensor<128x128x3x3xbf16>) outs(%broadcasted_3 : tensor<64x128x28x28xf32>) -> tensor<64x128x28x28xf32>
    %10 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%9 : tensor<64x128x28x28xf32>) outs(%0 : tensor<64x128x28x28xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %14 = arith.truncf %in : f32 to bf16
      linalg.yield %14 : bf16
    } -> tensor<64x128x28x28xbf16>
    %11 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%10, %transposed : tensor<64x128x28x28xbf16>, tensor<64x128x28x28xbf16>) outs(%0 : tensor<64x128x28x28xbf16>) {
    ^bb0(%in: bf16, %in_5: bf16, %out: bf16):
      %14 = arith.addf %in, %in_5 : bf16
      linalg.yield %14 : bf16
    } -> tensor<64x128x28x28xbf16>
    %12 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%11 : tensor<64x128x28x28xbf16>) outs(%0 : tensor<64x128x28x28xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %14 = arith.cmpf ugt, %in, %cst : bf16
      %15 = arith.select %14, %in, %cst : bf16
      linalg.yield %15 : bf16
    } -> tensor<64x128x28x28xbf16>
    %13 = tensor.empty() : tensor<64x28x28x128xbf16>
    %transposed_4 = linalg.transpose ins(%12 : tensor<64x128x28x28xbf16>) outs(%13 : tensor<64x28x28x128xbf16>) permutation = [0, 2, 3, 1] 
    return %transposed_4 : tensor<64x28x28x128xbf16>
  }
}
