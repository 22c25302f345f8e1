#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
module {
  func.func @main(%arg0: tensor<64x56x56x32xbf16>, %arg1: tensor<192x1x1x32xbf16>, %arg2: tensor<192x3x3x1xbf16>, %arg3: tensor<32x1x1x192xbf16>) -> tensor<64x56x56x32xbf16> {
    %cst = arith.constant 0.000000e+00 : bf16
    %cst_0 = arith.constant 0.000000e+00 : f32
    %0 = tensor.empty() : tensor<64x32x56x56xbf16>
    %transposed = linalg.transpose ins(%arg0 : tensor<64x56x56x32xbf16>) outs(%0 : tensor<64x32x56x56xbf16>) permutation = [0, 3, 1, 2] 
    %1 = tensor.empty() : tensor<192x32x1x1xbf16>
    %transposed_1 = linalg.transpose ins(%arg1 : tensor<192x1x1x32xbf16>) outs(%1 : tensor<192x32x1x1xbf16>) permutation = [0, 3, 1, 2] 
    %2 = tensor.empty() : tensor<192x1x3x3xbf16>
    %transposed_2 = linalg.transpose ins(%arg2 : tensor<192x3x3x1xbf16>) outs(%2 : tensor<192x1x3x3xbf16>) permutation = [0, 3, 1, 2] 
    %3 = tensor.empty() : tensor<32x192x1x1xbf16>
    %transposed_3 = linalg.transpose ins(%arg3 : tensor<32x1x1x192xbf16>) outs(%3 : tensor<32x192x1x1xbf16>) permutation = [0, 3, 1, 2] 
    %4 = tensor.empty() : tensor<64x192x56x56xf32>
    %5 = linalg.fill ins(%cst_0 : f32) outs(%4 : tensor<64x192x56x56xf32>) -> tensor<64x192x56x56xf32>
    %6 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%transposed, %transposed_1 : tensor<64x32x56x56xbf16>, tensor<192x32x1x1xbf16>) outs(%5 : tensor<64x192x56x56xf32>) -> tensor<64x192x56x56xf32>
    %7 = tensor.empty() : tensor<64x192x56x56xbf16>
    %8 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%6 : tensor<64x192x56x56xf32>) outs(%7 : tensor<64x192x56x56xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %19 = arith.truncf %in : f32 to bf16
      linalg.yield %19 : bf16
    } -> tensor<64x192x56x56xbf16>
    %9 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%8 : tensor<64x192x56x56xbf16>) outs(%7 : tensor<64x192x56x56xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %19 = arith.cmpf ugt, %in, %cst : bf16
      %20 = arith.select %19, %in, %cst : bf16
      linalg.yield %20 : bf16
    } -> tensor<64x192x56x56xbf16>
    %padded = tensor.pad %9 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg4: index, %arg5: index, %arg6: index, %arg7: index):
      tensor.yield %cst : bf16
    } : tensor<64x192x56x56xbf16> to tensor<64x192x58x58xbf16>
    %collapsed = tensor.collapse_shape %transposed_2 [[0, 1], [2], [3]] : tensor<192x1x3x3xbf16> into tensor<192x3x3xbf16>
    %10 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded, %collapsed : tensor<64x192x58x58xbf16>, tensor<192x3x3xbf16>) outs(%5 : tensor<64x192x56x56xf32>) -> tensor<64x192x56x56xf32>
    %11 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%10 : tensor<64x192x56x56xf32>) outs(%7 : tensor<64x192x56x56xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %19 = arith.truncf %in : f32 to bf16
      linalg.yield %19 : bf16
    } -> tensor<64x192x56x56xbf16>
    %12 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%11 : tensor<64x192x56x56xbf16>) outs(%7 : tensor<64x192x56x56xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %19 = arith.cmpf ugt, %in, %cst : bf16
      %20 = arith.select %19, %in, %cst : bf16
      linalg.yield %20 : bf16
    } -> tensor<64x192x56x56xbf16>
    %13 = tensor.empty() : tensor<64x32x56x56xf32>
    %14 = linalg.fill ins(%cst_0 : f32) outs(%13 : tensor<64x32x56x56xf32>) -> tensor<64x32x56x56xf32>
    %15 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%12, %transposed_3 : tensor<64x192x56x56xbf16>, tensor<32x192x1x1xbf16>) outs(%14 : tensor<64x32x56x56xf32>) -> tensor<64x32x56x56xf32>
    %16 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%15 : tensor<64x32x56x56xf32>) outs(%0 : tensor<64x32x56x56xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %19 = arith.truncf %in : f32 to bf16
      linalg.yield %19 : bf16
    } -> tensor<64x32x56x56xbf16>
    %17 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%16, %transposed : tensor<64x32x56x56xbf16>, tensor<64x32x56x56xbf16>) outs(%0 : tensor<64x32x56x56xbf16>) {
    ^bb0(%in: bf16, %in_5: bf16, %out: bf16):
      %19 = arith.addf %in, %in_5 : bf16
      linalg.yield %19 : bf16
    } -> tensor<64x32x56x56xbf16>
    %18 = tensor.empty() : tensor<64x56x56x32xbf16>
    %transposed_4 = linalg.transpose ins(%17 : tensor<64x32x56x56xbf16>) outs(%18 : tensor<64x56x56x32xbf16>) permutation = [0, 2, 3, 1] 
    return %transposed_4 : tensor<64x56x56x32xbf16>
  }
}
