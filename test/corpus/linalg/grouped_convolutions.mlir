#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> ()>
module {
  func.func @main(%arg0: tensor<2x4x9x9xf32>) -> tensor<2x4x3x6xf32> {
    %c6_i64 = arith.constant 6 : i64
    %c0_i64 = arith.constant 0 : i64
    %c2_i64 = arith.constant 2 : i64
    %c1_i64 = arith.constant 1 : i64
    %cst = arith.constant 0.000000e+00 : f32
    %c11_i64 = arith.constant 11 : i64
    %c5_i64 = arith.constant 5 : i64
    %c12_i64 = arith.constant 12 : i64
    %cst_0 = arith.constant dense<6.000000e+00> : tensor<f32>
    %cst_1 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_2 = arith.constant dense_resource<torch_tensor_4_torch.float32> : tensor<4xf32>
    %cst_3 = arith.constant dense_resource<torch_tensor_4_6_1_1_torch.float32> : tensor<4x6x1x1xf32>
    %cst_4 = arith.constant dense_resource<torch_tensor_6_torch.float32_1> : tensor<6xf32>
    %cst_5 = arith.constant dense_resource<torch_tensor_6_1_3_3_torch.float32> : tensor<6x1x3x3xf32>
    %cst_6 = arith.constant dense_resource<torch_tensor_6_2_3_2_torch.float32> : tensor<6x2x3x2xf32>
    %cst_7 = arith.constant dense_resource<torch_tensor_6_torch.float32> : tensor<6xf32>
    %cst_8 = arith.constant 3.000000e+00 : f32
    %cst_9 = arith.constant 6.000000e+00 : f32
    %padded = tensor.pad %arg0 low[0, 0, 2, 2] high[0, 0, 2, 2] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<2x4x9x9xf32> to tensor<2x4x13x13xf32>
    %0 = tensor.empty() : tensor<2x6x9x11xf32>
    %broadcasted = linalg.broadcast ins(%cst_7 : tensor<6xf32>) outs(%0 : tensor<2x6x9x11xf32>) dimensions = [0, 2, 3] 
    %expanded = tensor.expand_shape %padded [[0], [1, 2], [3], [4]] output_shape [2, 2, 2, 13, 13] : tensor<2x4x13x13xf32> into tensor<2x2x2x13x13xf32>
    %expanded_10 = tensor.expand_shape %cst_6 [[0, 1], [2], [3], [4]] output_shape [2, 3, 2, 3, 2] : tensor<6x2x3x2xf32> into tensor<2x3x2x3x2xf32>
    %expanded_11 = tensor.expand_shape %broadcasted [[0], [1, 2], [3], [4]] output_shape [2, 2, 3, 9, 11] : tensor<2x6x9x11xf32> into tensor<2x2x3x9x11xf32>
    %1 = linalg.conv_2d_ngchw_gfchw {dilations = dense<2> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%expanded, %expanded_10 : tensor<2x2x2x13x13xf32>, tensor<2x3x2x3x2xf32>) outs(%expanded_11 : tensor<2x2x3x9x11xf32>) -> tensor<2x2x3x9x11xf32>
    %collapsed = tensor.collapse_shape %1 [[0], [1, 2], [3], [4]] : tensor<2x2x3x9x11xf32> into tensor<2x6x9x11xf32>
    %2 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%collapsed : tensor<2x6x9x11xf32>) outs(%0 : tensor<2x6x9x11xf32>) {
    ^bb0(%in: f32, %out: f32):
      %18 = arith.addf %in, %cst_8 : f32
      linalg.yield %18 : f32
    } -> tensor<2x6x9x11xf32>
    %3 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%2 : tensor<2x6x9x11xf32>) outs(%0 : tensor<2x6x9x11xf32>) {
    ^bb0(%in: f32, %out: f32):
      %18 = arith.cmpf ult, %in, %cst : f32
      %19 = arith.select %18, %cst, %in : f32
      linalg.yield %19 : f32
    } -> tensor<2x6x9x11xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%3 : tensor<2x6x9x11xf32>) outs(%0 : tensor<2x6x9x11xf32>) {
    ^bb0(%in: f32, %out: f32):
      %18 = arith.cmpf ugt, %in, %cst_9 : f32
      %19 = arith.select %18, %cst_9, %in : f32
      linalg.yield %19 : f32
    } -> tensor<2x6x9x11xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%collapsed, %4 : tensor<2x6x9x11xf32>, tensor<2x6x9x11xf32>) outs(%0 : tensor<2x6x9x11xf32>) {
    ^bb0(%in: f32, %in_17: f32, %out: f32):
      %18 = arith.mulf %in, %in_17 : f32
      linalg.yield %18 : f32
    } -> tensor<2x6x9x11xf32>
    %6 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%5 : tensor<2x6x9x11xf32>) outs(%0 : tensor<2x6x9x11xf32>) {
    ^bb0(%in: f32, %out: f32):
      %18 = arith.divf %in, %cst_9 : f32
      linalg.yield %18 : f32
    } -> tensor<2x6x9x11xf32>
    %padded_12 = tensor.pad %6 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<2x6x9x11xf32> to tensor<2x6x11x13xf32>
    %7 = tensor.empty() : tensor<2x6x5x11xf32>
    %broadcasted_13 = linalg.broadcast ins(%cst_4 : tensor<6xf32>) outs(%7 : tensor<2x6x5x11xf32>) dimensions = [0, 2, 3] 
    %collapsed_14 = tensor.collapse_shape %cst_5 [[0, 1], [2], [3]] : tensor<6x1x3x3xf32> into tensor<6x3x3xf32>
    %8 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%padded_12, %collapsed_14 : tensor<2x6x11x13xf32>, tensor<6x3x3xf32>) outs(%broadcasted_13 : tensor<2x6x5x11xf32>) -> tensor<2x6x5x11xf32>
    %9 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%8, %cst_1 : tensor<2x6x5x11xf32>, tensor<f32>) outs(%7 : tensor<2x6x5x11xf32>) {
    ^bb0(%in: f32, %in_17: f32, %out: f32):
      %18 = arith.cmpf ogt, %in, %in_17 : f32
      %19 = arith.select %18, %in, %in_17 : f32
      linalg.yield %19 : f32
    } -> tensor<2x6x5x11xf32>
    %10 = linalg.generic {indexing_maps = [#map1, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_0, %9 : tensor<f32>, tensor<2x6x5x11xf32>) outs(%7 : tensor<2x6x5x11xf32>) {
    ^bb0(%in: f32, %in_17: f32, %out: f32):
      %18 = arith.cmpf olt, %in, %in_17 : f32
      %19 = arith.select %18, %in, %in_17 : f32
      linalg.yield %19 : f32
    } -> tensor<2x6x5x11xf32>
    %11 = tensor.empty() : tensor<2x4x5x11xf32>
    %broadcasted_15 = linalg.broadcast ins(%cst_2 : tensor<4xf32>) outs(%11 : tensor<2x4x5x11xf32>) dimensions = [0, 2, 3] 
    %12 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%10, %cst_3 : tensor<2x6x5x11xf32>, tensor<4x6x1x1xf32>) outs(%broadcasted_15 : tensor<2x4x5x11xf32>) -> tensor<2x4x5x11xf32>
    %padded_16 = tensor.pad %12 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<2x4x5x11xf32> to tensor<2x4x7x13xf32>
    %13 = tensor.empty() : tensor<2x4x3x6xf32>
    %14 = linalg.fill ins(%cst : f32) outs(%13 : tensor<2x4x3x6xf32>) -> tensor<2x4x3x6xf32>
    %15 = tensor.empty() : tensor<3x3xf32>
    %16 = linalg.pooling_nchw_sum {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_16, %15 : tensor<2x4x7x13xf32>, tensor<3x3xf32>) outs(%14 : tensor<2x4x3x6xf32>) -> tensor<2x4x3x6xf32>
    %17 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%16 : tensor<2x4x3x6xf32>) outs(%13 : tensor<2x4x3x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %18 = linalg.index 2 : index
      %19 = arith.index_cast %18 : index to i64
      %20 = arith.muli %19, %c2_i64 : i64
      %21 = arith.subi %20, %c1_i64 : i64
      %22 = arith.addi %20, %c2_i64 : i64
      %23 = arith.minsi %22, %c6_i64 : i64
      %24 = arith.minsi %23, %c5_i64 : i64
      %25 = arith.subi %c1_i64, %20 : i64
      %26 = arith.maxsi %25, %c0_i64 : i64
      %27 = arith.subi %24, %21 : i64
      %28 = arith.subi %27, %26 : i64
      %29 = arith.maxsi %28, %c0_i64 : i64
      %30 = linalg.index 3 : index
      %31 = arith.index_cast %30 : index to i64
      %32 = arith.muli %31, %c2_i64 : i64
      %33 = arith.subi %32, %c1_i64 : i64
      %34 = arith.addi %32, %c2_i64 : i64
      %35 = arith.minsi %34, %c12_i64 : i64
      %36 = arith.minsi %35, %c11_i64 : i64
      %37 = arith.subi %c1_i64, %32 : i64
      %38 = arith.maxsi %37, %c0_i64 : i64
      %39 = arith.subi %36, %33 : i64
      %40 = arith.subi %39, %38 : i64
      %41 = arith.maxsi %40, %c0_i64 : i64
      %42 = arith.muli %29, %41 : i64
      %43 = arith.sitofp %42 : i64 to f32
      %44 = arith.divf %in, %43 : f32
      linalg.yield %44 : f32
    } -> tensor<2x4x3x6xf32>
    return %17 : tensor<2x4x3x6xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_4_torch.float32: "0x04000000E60296BE1655A7BEFA9362BDAD40493C",
      torch_tensor_4_6_1_1_torch.float32: "0x0400000006DC113E577F8B3ED6DBE33EC33EA93EC32EEA3EE656683C1328B7BE00E11ABEE6D0B03E6D77EE3C612709BE750E6BBEBE61B7BE959096BEB0C846BC6B3C8E3EB2BE8C3EC2CAACBE08DC873E62F387BE00C7DCBAAD5690BD0050453AB227C0BC",
      torch_tensor_6_torch.float32_1: "0x040000002E3116BE08BC833CB36B873E2A78CA3C615C083D7C33063D",
      torch_tensor_6_1_3_3_torch.float32: "0x040000000CEBD93DE7DA53BEF2E365BE1C119C3E8DB89B3E49FF94BEAC3EB03D00AAEE39DD78153D6407F0BD9010183EA0E829BE852AFB3D29ED763E0D7B873E18A9103E22109EBEBCC80CBE3EBF783E4CF0213E4C7F44BEF47122BE2C00B33E4829943EC02A5EBDDC4CA6BCDB1695BE94F9A73C8C407EBE320749BE783F6A3B0D34633DD6C22EBD5D7D5C3EDB5622BEC5CABB3E985F8F3ECB8B87BEF54696BD30D3D63D2EADDA3DDCA12E3E0AFC273E4F74AD3DF21BFEBD3270523E0FB499BE6ECB05BE407790BC9A3FE8BD16739FBD0E1082BE5001603C6B18AC3D",
      torch_tensor_6_2_3_2_torch.float32: "0x04000000F0D2CD3CBF0F653E8A2D6EBE27CD29BE58038DBC152BDB3D6227B73DC00F983E8CE9A9BC80D0213E6D2C30BD6117EEBC10433EBE80F239BE2E5282BDDCB84D3DFE9F4C3E67DC723E1533F9BD24C56DBD8241123EEBF28E3E10504FBDAC12963E44D2303DCB05EB3D8A5F8D3E2ABD5CBE73FC2ABEFC484FBDACB8BBBDA80CA23E32EA2ABE66FCABBDA42A19BE56A540BE0A0F20BE4813873EAF5F193EB24E663ED55D413D46A864BDA473EF3DEC515ABE2DC622BE9AA0DEBD9821743EC8D3543E4984A0BD4B443C3D1635483EE41D9F3E03DD513EB254463DB6B8753EE36790BDFA8EF93D848830BE8B0C46BEED4798BDD87B143ECE8B1B3E6F140DBEFAEB043EBA09563EC07A603DB6C1893D5A8D253ED9F3843E6855973EAEA219BE40A5BABD",
      torch_tensor_6_torch.float32: "0x04000000D9AC113E2D979B3EC7ABA23E3A38AF3E3418BB3D03C54DBE"
    }
  }
#-}
