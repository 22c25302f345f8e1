#map = affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3, d4)>
#map1 = affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1, d2 * 2 + d5, d3 * 2 + d6, d4 * 2 + d7)>
#map2 = affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d5, d6, d7)>
#map3 = affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1, d2, d3, d4)>
module {
  func.func @main(%arg0: tensor<1x2x5x5x5xf32>) -> tensor<1x3x3x3x3xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 0xFF800000 : f32
    %cst_1 = arith.constant 2.000000e+01 : f64
    %cst_2 = arith.constant dense_resource<torch_tensor_3_2_2_2_2_torch.float32> : tensor<3x2x2x2x2xf32>
    %cst_3 = arith.constant dense_resource<torch_tensor_3_torch.float32> : tensor<3xf32>
    %padded = tensor.pad %arg0 low[0, 0, 1, 1, 1] high[0, 0, 1, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index):
      tensor.yield %cst : f32
    } : tensor<1x2x5x5x5xf32> to tensor<1x2x7x7x7xf32>
    %0 = tensor.empty() : tensor<1x3x6x6x6xf32>
    %broadcasted = linalg.broadcast ins(%cst_3 : tensor<3xf32>) outs(%0 : tensor<1x3x6x6x6xf32>) dimensions = [0, 2, 3, 4] 
    %1 = linalg.conv_3d_ncdhw_fcdhw {dilations = dense<1> : vector<3xi64>, strides = dense<1> : vector<3xi64>} ins(%padded, %cst_2 : tensor<1x2x7x7x7xf32>, tensor<3x2x2x2x2xf32>) outs(%broadcasted : tensor<1x3x6x6x6xf32>) -> tensor<1x3x6x6x6xf32>
    %2 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]} ins(%1 : tensor<1x3x6x6x6xf32>) outs(%0 : tensor<1x3x6x6x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %11 = math.exp %in : f32
      linalg.yield %11 : f32
    } -> tensor<1x3x6x6x6xf32>
    %3 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]} ins(%2 : tensor<1x3x6x6x6xf32>) outs(%0 : tensor<1x3x6x6x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %11 = math.log1p %in : f32
      linalg.yield %11 : f32
    } -> tensor<1x3x6x6x6xf32>
    %4 = tensor.empty() : tensor<1x3x6x6x6xi1>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]} ins(%1 : tensor<1x3x6x6x6xf32>) outs(%4 : tensor<1x3x6x6x6xi1>) {
    ^bb0(%in: f32, %out: i1):
      %11 = arith.extf %in : f32 to f64
      %12 = arith.cmpf ogt, %11, %cst_1 : f64
      linalg.yield %12 : i1
    } -> tensor<1x3x6x6x6xi1>
    %6 = linalg.generic {indexing_maps = [#map, #map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]} ins(%5, %1, %3 : tensor<1x3x6x6x6xi1>, tensor<1x3x6x6x6xf32>, tensor<1x3x6x6x6xf32>) outs(%0 : tensor<1x3x6x6x6xf32>) {
    ^bb0(%in: i1, %in_4: f32, %in_5: f32, %out: f32):
      %11 = arith.select %in, %in_4, %in_5 : f32
      linalg.yield %11 : f32
    } -> tensor<1x3x6x6x6xf32>
    %7 = tensor.empty() : tensor<1x3x3x3x3xf32>
    %8 = linalg.fill ins(%cst_0 : f32) outs(%7 : tensor<1x3x3x3x3xf32>) -> tensor<1x3x3x3x3xf32>
    %9 = tensor.empty() : tensor<2x2x2xf32>
    %10 = linalg.generic {indexing_maps = [#map1, #map2, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%6, %9 : tensor<1x3x6x6x6xf32>, tensor<2x2x2xf32>) outs(%8 : tensor<1x3x3x3x3xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %11 = arith.maximumf %in, %out : f32
      linalg.yield %11 : f32
    } -> tensor<1x3x3x3x3xf32>
    return %10 : tensor<1x3x3x3x3xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_3_2_2_2_2_torch.float32: "0x04000000B15DC83D95D9503E329518BE34BECDBDA7179BBD9C63013E74D4CD3B96B15A3E9813023B811B0E3E106EB2BBF097EBBCBEE631BE4579B4BD702A73BD5D8D7A3DE344243EB2916C3EC86192BD0578C7BD36D7FA3D62F38D3E5EBF233D45A98F3E76745C3DB6F4B03DB27A6E3ED79235BE22FE0DBE304E75BD204546BB46A89B3EB3CE25BE7E3F64BDF14608BE32FC44BE7459F3BD2379913E201B073EB00B423E841CB53DD2932DBDA24FE33D13806EBE80FD26BECED75CBDB46F5F3EA25B213E",
      torch_tensor_3_torch.float32: "0x0400000025A2B7BD3042B43D516D793E"
    }
  }
#-}
