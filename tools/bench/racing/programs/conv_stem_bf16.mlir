#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
module {
  func.func @main(%arg0: tensor<64x3x224x224xbf16>, %arg1: tensor<64x3x7x7xbf16>, %arg2: tensor<64xbf16>) -> tensor<64x64x56x56xbf16> {
    %cst = arith.constant 0.000000e+00 : bf16
    %cst_0 = arith.constant 0xFF80 : bf16
    %padded = tensor.pad %arg0 low[0, 0, 3, 3] high[0, 0, 3, 3] {
    ^bb0(%arg3: index, %arg4: index, %arg5: index, %arg6: index):
      tensor.yield %cst : bf16
    } : tensor<64x3x224x224xbf16> to tensor<64x3x230x230xbf16>
    %0 = tensor.empty() : tensor<64x64x112x112xf32>
    %1 = tensor.empty() : tensor<64xf32>
    %2 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg2 : tensor<64xbf16>) outs(%1 : tensor<64xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %11 = arith.extf %in : bf16 to f32
      linalg.yield %11 : f32
    } -> tensor<64xf32>
    %broadcasted = linalg.broadcast ins(%2 : tensor<64xf32>) outs(%0 : tensor<64x64x112x112xf32>) dimensions = [0, 2, 3] 
    %3 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded, %arg1 : tensor<64x3x230x230xbf16>, tensor<64x3x7x7xbf16>) outs(%broadcasted : tensor<64x64x112x112xf32>) -> tensor<64x64x112x112xf32>
    %4 = tensor.empty() : tensor<64x64x112x112xbf16>
    %5 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%3 : tensor<64x64x112x112xf32>) outs(%4 : tensor<64x64x112x112xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %11 = arith.truncf %in : f32 to bf16
      linalg.yield %11 : bf16
    } -> tensor<64x64x112x112xbf16>
    %6 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%5 : tensor<64x64x112x112xbf16>) outs(%4 : tensor<64x64x112x112xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %11 = arith.cmpf ugt, %in, %cst : bf16
      %12 = arith.select %11, %in, %cst : bf16
      linalg.yield %12 : bf16
    } -> tensor<64x64x112x112xbf16>
    %padded_1 = tensor.pad %6 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg3: index, %arg4: index, %arg5: index, %arg6: index):
      tensor.yield %cst_0 : bf16
    } : tensor<64x64x112x112xbf16> to tensor<64x64x114x114xbf16>
    %7 = tensor.empty() : tensor<64x64x56x56xbf16>
    %8 = linalg.fill ins(%cst_0 : bf16) outs(%7 : tensor<64x64x56x56xbf16>) -> tensor<64x64x56x56xbf16>
    %9 = tensor.empty() : tensor<3x3xbf16>
    %10 = linalg.pooling_nchw_max {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_1, %9 : tensor<64x64x114x114xbf16>, tensor<3x3xbf16>) outs(%8 : tensor<64x64x56x56xbf16>) -> tensor<64x64x56x56xbf16>
    return %10 : tensor<64x64x56x56xbf16>
  }
}
