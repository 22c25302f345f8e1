#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
module {
  func.func @main(%arg0: tensor<?x2x?xf32>) -> tensor<?x3x?xf32> {
    %c1_i64 = arith.constant 1 : i64
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %cst = arith.constant 0.000000e+00 : f32
    %c2_i64 = arith.constant 2 : i64
    %cst_0 = arith.constant 1.000000e+00 : f32
    %cst_1 = arith.constant 5.000000e-01 : f32
    %cst_2 = arith.constant dense_resource<torch_tensor_6_torch.float32> : tensor<6xf32>
    %cst_3 = arith.constant dense_resource<torch_tensor_6_4_3_torch.float32> : tensor<6x4x3xf32>
    %cst_4 = arith.constant dense_resource<torch_tensor_4_2_3_torch.float32> : tensor<4x2x3xf32>
    %cst_5 = arith.constant dense_resource<torch_tensor_4_torch.float32> : tensor<4xf32>
    %cst_6 = arith.constant 1.41421354 : f32
    %c3_i64 = arith.constant 3 : i64
    %dim = tensor.dim %arg0, %c0 : tensor<?x2x?xf32>
    %dim_7 = tensor.dim %arg0, %c2 : tensor<?x2x?xf32>
    %padded = tensor.pad %arg0 low[0, 0, 1] high[0, 0, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index):
      tensor.yield %cst : f32
    } : tensor<?x2x?xf32> to tensor<?x2x?xf32>
    %0 = tensor.empty(%dim, %dim_7) : tensor<?x4x?xf32>
    %broadcasted = linalg.broadcast ins(%cst_5 : tensor<4xf32>) outs(%0 : tensor<?x4x?xf32>) dimensions = [0, 2] 
    %1 = linalg.conv_1d_ncw_fcw {dilations = dense<1> : vector<1xi64>, strides = dense<1> : vector<1xi64>} ins(%padded, %cst_4 : tensor<?x2x?xf32>, tensor<4x2x3xf32>) outs(%broadcasted : tensor<?x4x?xf32>) -> tensor<?x4x?xf32>
    %2 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%1 : tensor<?x4x?xf32>) outs(%0 : tensor<?x4x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %13 = arith.divf %in, %cst_6 : f32
      %14 = math.erf %13 : f32
      %15 = arith.addf %14, %cst_0 : f32
      %16 = arith.mulf %15, %cst_1 : f32
      %17 = arith.mulf %in, %16 : f32
      linalg.yield %17 : f32
    } -> tensor<?x4x?xf32>
    %3 = arith.index_cast %dim_7 : index to i64
    %4 = arith.subi %3, %c3_i64 : i64
    %5 = arith.floordivsi %4, %c2_i64 : i64
    %6 = arith.addi %5, %c1_i64 : i64
    %7 = arith.index_cast %6 : i64 to index
    %8 = tensor.empty(%dim, %7) : tensor<?x6x?xf32>
    %broadcasted_8 = linalg.broadcast ins(%cst_2 : tensor<6xf32>) outs(%8 : tensor<?x6x?xf32>) dimensions = [0, 2] 
    %9 = linalg.conv_1d_ncw_fcw {dilations = dense<1> : vector<1xi64>, strides = dense<2> : vector<1xi64>} ins(%2, %cst_3 : tensor<?x4x?xf32>, tensor<6x4x3xf32>) outs(%broadcasted_8 : tensor<?x6x?xf32>) -> tensor<?x6x?xf32>
    %extracted_slice = tensor.extract_slice %9[0, 0, 0] [%dim, 3, %7] [1, 1, 1] : tensor<?x6x?xf32> to tensor<?x3x?xf32>
    %extracted_slice_9 = tensor.extract_slice %9[0, 3, 0] [%dim, 3, %7] [1, 1, 1] : tensor<?x6x?xf32> to tensor<?x3x?xf32>
    %10 = tensor.empty(%dim, %7) : tensor<?x3x?xf32>
    %11 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice_9 : tensor<?x3x?xf32>) outs(%10 : tensor<?x3x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %13 = arith.negf %in : f32
      %14 = math.exp %13 : f32
      %15 = arith.addf %14, %cst_0 : f32
      %16 = arith.divf %cst_0, %15 : f32
      linalg.yield %16 : f32
    } -> tensor<?x3x?xf32>
    %12 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice, %11 : tensor<?x3x?xf32>, tensor<?x3x?xf32>) outs(%10 : tensor<?x3x?xf32>) {
    ^bb0(%in: f32, %in_10: f32, %out: f32):
      %13 = arith.mulf %in, %in_10 : f32
      linalg.yield %13 : f32
    } -> tensor<?x3x?xf32>
    return %12 : tensor<?x3x?xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_6_torch.float32: "0x0400000027719B3EE3C8923E68B46CBD92B985BCB7C566BEDC0F0F3D",
      torch_tensor_6_4_3_torch.float32: "0x04000000E07BC4BDEA32E7BCAE697ABD9F17973ECA0A02BEA64851BD94A4D5BDBC2241BEC77D91BD70CC963E0D1C093EB4322A3E9937CB3D9E5DC9BD8B86973DEB0484BE014F52BED56710BE7652633ECE987C3E06DF50BD10850DBCD218883E9680983E0CB21D3E56BF8C3D3E896F3E98E704BEC05B713DE0305EBEB9B021BEF3AEC9BD94B1213EF15D3D3E00FC29BE6C0C093E8B40813EA4D1DFBBD270D93D263C0A3E20613C3E21B7B73ED08136BEAEF89FBD3A51503E5CBF7E3E10F79C3E6AA7963E8897123E318F3FBE86FDCD3D704CE7BDDE996CBE6F89973E9CC5693E20EE57BE2C2E133E6ABD113DA33D06BD70A9A3BD91C8003E5A1218BE2ABB013EB42F5A3EA34D683EC29C203E14376FBEC11AD7BD9818203E6DD79B3D142051BEEA5AA6BD",
      torch_tensor_4_2_3_torch.float32: "0x040000007D37183CFCF66B3E95D893BEE6C478BEC1C702BEE0AE413EDA283C3C988FD63EC1C0443DD549ED3D8BC3AFBD1E4EE5BCD95AAABE708555BE6E12CABD71818B3D887C3F3EDD21A33E82A98CBEB03021BE84393E3E40B3BA3E5BFB52BD3C08A13E",
      torch_tensor_4_torch.float32: "0x04000000BE95D8BC50C2D43D1D30C63E4C9EA9BE"
    }
  }
#-}
