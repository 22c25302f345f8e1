#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d1, 0, 0)>
#map3 = affine_map<(d0, d1, d2, d3) -> ()>
#map4 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, 0)>
#map5 = affine_map<(d0, d1) -> (d0, d1)>
#map6 = affine_map<(d0, d1) -> (d1)>
#map7 = affine_map<(d0, d1) -> (d0)>
#map8 = affine_map<(d0, d1) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<2x3x15x15xf32>) -> tensor<2x5xf32> {
    %c0_i64 = arith.constant 0 : i64
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 1.000000e+00 : f32
    %cst_1 = arith.constant 0xFF800000 : f32
    %cst_2 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_3 = arith.constant dense_resource<torch_tensor_5_torch.float32> : tensor<5xf32>
    %cst_4 = arith.constant dense_resource<torch_tensor_5_4_torch.float32> : tensor<5x4xf32>
    %cst_5 = arith.constant dense_resource<torch_tensor_4_torch.float32> : tensor<4xf32>
    %cst_6 = arith.constant dense_resource<torch_tensor_4_6_2_2_torch.float32> : tensor<4x6x2x2xf32>
    %cst_7 = arith.constant dense_resource<torch_tensor_6_torch.float32_4> : tensor<6xf32>
    %cst_8 = arith.constant dense_resource<torch_tensor_6_torch.float32_3> : tensor<6xf32>
    %cst_9 = arith.constant 1.000000e-05 : f64
    %cst_10 = arith.constant dense_resource<torch_tensor_6_torch.float32_2> : tensor<6xf32>
    %cst_11 = arith.constant dense_resource<torch_tensor_6_torch.float32_1> : tensor<6xf32>
    %cst_12 = arith.constant dense_resource<torch_tensor_6_3_3_3_torch.float32> : tensor<6x3x3x3xf32>
    %cst_13 = arith.constant dense_resource<torch_tensor_6_torch.float32> : tensor<6xf32>
    %cst_14 = arith.constant 9.000000e+00 : f32
    %padded = tensor.pad %arg0 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<2x3x15x15xf32> to tensor<2x3x17x17xf32>
    %0 = tensor.empty() : tensor<2x6x8x8xf32>
    %broadcasted = linalg.broadcast ins(%cst_13 : tensor<6xf32>) outs(%0 : tensor<2x6x8x8xf32>) dimensions = [0, 2, 3] 
    %1 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded, %cst_12 : tensor<2x3x17x17xf32>, tensor<6x3x3x3xf32>) outs(%broadcasted : tensor<2x6x8x8xf32>) -> tensor<2x6x8x8xf32>
    %2 = tensor.empty() : tensor<6xf32>
    %3 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_10 : tensor<6xf32>) outs(%2 : tensor<6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %43 = arith.truncf %cst_9 : f64 to f32
      %44 = arith.addf %in, %43 : f32
      linalg.yield %44 : f32
    } -> tensor<6xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%3 : tensor<6xf32>) outs(%2 : tensor<6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %43 = math.sqrt %in : f32
      linalg.yield %43 : f32
    } -> tensor<6xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%4 : tensor<6xf32>) outs(%2 : tensor<6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %43 = arith.cmpf one, %in, %cst : f32
      cf.assert %43, "unimplemented: tensor with zero element"
      %44 = arith.divf %cst_0, %in : f32
      linalg.yield %44 : f32
    } -> tensor<6xf32>
    %expanded = tensor.expand_shape %cst_11 [[0, 1, 2]] output_shape [6, 1, 1] : tensor<6xf32> into tensor<6x1x1xf32>
    %expanded_15 = tensor.expand_shape %5 [[0, 1, 2]] output_shape [6, 1, 1] : tensor<6xf32> into tensor<6x1x1xf32>
    %6 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1, %expanded : tensor<2x6x8x8xf32>, tensor<6x1x1xf32>) outs(%0 : tensor<2x6x8x8xf32>) {
    ^bb0(%in: f32, %in_21: f32, %out: f32):
      %43 = arith.subf %in, %in_21 : f32
      linalg.yield %43 : f32
    } -> tensor<2x6x8x8xf32>
    %7 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%6, %expanded_15 : tensor<2x6x8x8xf32>, tensor<6x1x1xf32>) outs(%0 : tensor<2x6x8x8xf32>) {
    ^bb0(%in: f32, %in_21: f32, %out: f32):
      %43 = arith.mulf %in, %in_21 : f32
      linalg.yield %43 : f32
    } -> tensor<2x6x8x8xf32>
    %expanded_16 = tensor.expand_shape %cst_8 [[0, 1, 2]] output_shape [6, 1, 1] : tensor<6xf32> into tensor<6x1x1xf32>
    %8 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%7, %expanded_16 : tensor<2x6x8x8xf32>, tensor<6x1x1xf32>) outs(%0 : tensor<2x6x8x8xf32>) {
    ^bb0(%in: f32, %in_21: f32, %out: f32):
      %43 = arith.mulf %in, %in_21 : f32
      linalg.yield %43 : f32
    } -> tensor<2x6x8x8xf32>
    %expanded_17 = tensor.expand_shape %cst_7 [[0, 1, 2]] output_shape [6, 1, 1] : tensor<6xf32> into tensor<6x1x1xf32>
    %9 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%8, %expanded_17 : tensor<2x6x8x8xf32>, tensor<6x1x1xf32>) outs(%0 : tensor<2x6x8x8xf32>) {
    ^bb0(%in: f32, %in_21: f32, %out: f32):
      %43 = arith.addf %in, %in_21 : f32
      linalg.yield %43 : f32
    } -> tensor<2x6x8x8xf32>
    %10 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%9 : tensor<2x6x8x8xf32>) outs(%0 : tensor<2x6x8x8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %43 = arith.cmpf ugt, %in, %cst : f32
      %44 = arith.select %43, %in, %cst : f32
      linalg.yield %44 : f32
    } -> tensor<2x6x8x8xf32>
    %padded_18 = tensor.pad %10 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst_1 : f32
    } : tensor<2x6x8x8xf32> to tensor<2x6x10x10xf32>
    %11 = tensor.empty() : tensor<2x6x4x4xf32>
    %12 = linalg.fill ins(%cst_1 : f32) outs(%11 : tensor<2x6x4x4xf32>) -> tensor<2x6x4x4xf32>
    %13 = tensor.empty() : tensor<3x3xf32>
    %14 = linalg.pooling_nchw_max {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_18, %13 : tensor<2x6x10x10xf32>, tensor<3x3xf32>) outs(%12 : tensor<2x6x4x4xf32>) -> tensor<2x6x4x4xf32>
    %15 = tensor.empty() : tensor<2x4x3x3xf32>
    %broadcasted_19 = linalg.broadcast ins(%cst_5 : tensor<4xf32>) outs(%15 : tensor<2x4x3x3xf32>) dimensions = [0, 2, 3] 
    %16 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%14, %cst_6 : tensor<2x6x4x4xf32>, tensor<4x6x2x2xf32>) outs(%broadcasted_19 : tensor<2x4x3x3xf32>) -> tensor<2x4x3x3xf32>
    %17 = linalg.generic {indexing_maps = [#map3, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_2, %16 : tensor<f32>, tensor<2x4x3x3xf32>) outs(%15 : tensor<2x4x3x3xf32>) {
    ^bb0(%in: f32, %in_21: f32, %out: f32):
      %43 = arith.cmpf ogt, %in, %in_21 : f32
      %44 = arith.select %43, %in, %in_21 : f32
      linalg.yield %44 : f32
    } -> tensor<2x4x3x3xf32>
    %18 = linalg.generic {indexing_maps = [#map3, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_2, %16 : tensor<f32>, tensor<2x4x3x3xf32>) outs(%15 : tensor<2x4x3x3xf32>) {
    ^bb0(%in: f32, %in_21: f32, %out: f32):
      %43 = arith.cmpf olt, %in, %in_21 : f32
      %44 = arith.select %43, %in, %in_21 : f32
      linalg.yield %44 : f32
    } -> tensor<2x4x3x3xf32>
    %19 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%18 : tensor<2x4x3x3xf32>) outs(%15 : tensor<2x4x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %43 = math.exp %in : f32
      linalg.yield %43 : f32
    } -> tensor<2x4x3x3xf32>
    %20 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%19 : tensor<2x4x3x3xf32>) outs(%15 : tensor<2x4x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %43 = arith.subf %in, %cst_0 : f32
      linalg.yield %43 : f32
    } -> tensor<2x4x3x3xf32>
    %21 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%17, %20 : tensor<2x4x3x3xf32>, tensor<2x4x3x3xf32>) outs(%15 : tensor<2x4x3x3xf32>) {
    ^bb0(%in: f32, %in_21: f32, %out: f32):
      %43 = arith.addf %in, %in_21 : f32
      linalg.yield %43 : f32
    } -> tensor<2x4x3x3xf32>
    %22 = tensor.empty() : tensor<2x4x1x1xf32>
    %23 = linalg.fill ins(%cst : f32) outs(%22 : tensor<2x4x1x1xf32>) -> tensor<2x4x1x1xf32>
    %24 = linalg.generic {indexing_maps = [#map1, #map4], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%21 : tensor<2x4x3x3xf32>) outs(%23 : tensor<2x4x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %43 = arith.addf %in, %out : f32
      linalg.yield %43 : f32
    } -> tensor<2x4x1x1xf32>
    %25 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%24 : tensor<2x4x1x1xf32>) outs(%22 : tensor<2x4x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %43 = arith.divf %in, %cst_14 : f32
      linalg.yield %43 : f32
    } -> tensor<2x4x1x1xf32>
    %collapsed = tensor.collapse_shape %25 [[0], [1, 2, 3]] : tensor<2x4x1x1xf32> into tensor<2x4xf32>
    %26 = tensor.empty() : tensor<4x5xf32>
    %transposed = linalg.transpose ins(%cst_4 : tensor<5x4xf32>) outs(%26 : tensor<4x5xf32>) permutation = [1, 0] 
    %27 = tensor.empty() : tensor<2x5xf32>
    %28 = linalg.fill ins(%cst : f32) outs(%27 : tensor<2x5xf32>) -> tensor<2x5xf32>
    %29 = linalg.matmul ins(%collapsed, %transposed : tensor<2x4xf32>, tensor<4x5xf32>) outs(%28 : tensor<2x5xf32>) -> tensor<2x5xf32>
    %30 = linalg.generic {indexing_maps = [#map5, #map6, #map5], iterator_types = ["parallel", "parallel"]} ins(%29, %cst_3 : tensor<2x5xf32>, tensor<5xf32>) outs(%27 : tensor<2x5xf32>) {
    ^bb0(%in: f32, %in_21: f32, %out: f32):
      %43 = arith.addf %in, %in_21 : f32
      linalg.yield %43 : f32
    } -> tensor<2x5xf32>
    %31 = tensor.empty() : tensor<2xi64>
    %32 = linalg.fill ins(%c0_i64 : i64) outs(%31 : tensor<2xi64>) -> tensor<2xi64>
    %33 = tensor.empty() : tensor<2xf32>
    %34 = linalg.fill ins(%cst_1 : f32) outs(%33 : tensor<2xf32>) -> tensor<2xf32>
    %35:2 = linalg.generic {indexing_maps = [#map5, #map7, #map7], iterator_types = ["parallel", "reduction"]} ins(%30 : tensor<2x5xf32>) outs(%34, %32 : tensor<2xf32>, tensor<2xi64>) {
    ^bb0(%in: f32, %out: f32, %out_21: i64):
      %43 = linalg.index 1 : index
      %44 = arith.index_cast %43 : index to i64
      %45 = arith.maximumf %in, %out : f32
      %46 = arith.cmpf ogt, %in, %out : f32
      %47 = arith.select %46, %44, %out_21 : i64
      linalg.yield %45, %47 : f32, i64
    } -> (tensor<2xf32>, tensor<2xi64>)
    %expanded_20 = tensor.expand_shape %35#0 [[0, 1]] output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
    %36 = linalg.generic {indexing_maps = [#map5, #map8, #map5], iterator_types = ["parallel", "parallel"]} ins(%30, %expanded_20 : tensor<2x5xf32>, tensor<2x1xf32>) outs(%27 : tensor<2x5xf32>) {
    ^bb0(%in: f32, %in_21: f32, %out: f32):
      %43 = arith.subf %in, %in_21 : f32
      linalg.yield %43 : f32
    } -> tensor<2x5xf32>
    %37 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel"]} ins(%36 : tensor<2x5xf32>) outs(%27 : tensor<2x5xf32>) {
    ^bb0(%in: f32, %out: f32):
      %43 = math.exp %in : f32
      linalg.yield %43 : f32
    } -> tensor<2x5xf32>
    %38 = tensor.empty() : tensor<2x1xf32>
    %39 = linalg.fill ins(%cst : f32) outs(%38 : tensor<2x1xf32>) -> tensor<2x1xf32>
    %40 = linalg.generic {indexing_maps = [#map5, #map8], iterator_types = ["parallel", "reduction"]} ins(%37 : tensor<2x5xf32>) outs(%39 : tensor<2x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %43 = arith.addf %in, %out : f32
      linalg.yield %43 : f32
    } -> tensor<2x1xf32>
    %41 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel"]} ins(%40 : tensor<2x1xf32>) outs(%38 : tensor<2x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %43 = math.log %in : f32
      linalg.yield %43 : f32
    } -> tensor<2x1xf32>
    %42 = linalg.generic {indexing_maps = [#map5, #map8, #map5], iterator_types = ["parallel", "parallel"]} ins(%36, %41 : tensor<2x5xf32>, tensor<2x1xf32>) outs(%27 : tensor<2x5xf32>) {
    ^bb0(%in: f32, %in_21: f32, %out: f32):
      %43 = arith.subf %in, %in_21 : f32
      linalg.yield %43 : f32
    } -> tensor<2x5xf32>
    return %42 : tensor<2x5xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_5_torch.float32: "0x04000000FF83B2BD3E055D3D5E288EBE4924473E3299503E",
      torch_tensor_5_4_torch.float32: "0x04000000FC1CDF3E09C2483E569B2BBE61C214BE8F90C4BE1C271A3ECEA28CBEB2C6E1BECDFD083F295581BE585C743CDB95193ED1D8E53DBCCF74BE96379EBEAD0ED03E4882E63D8B60DC3EC7EA8FBD4403343E",
      torch_tensor_4_torch.float32: "0x04000000D43EA93DF11782BD78D3B33B5226DA3D",
      torch_tensor_4_6_2_2_torch.float32: "0x04000000140FC3BD4A8F893DD2AC833E5DA601BD5E1E603E3488E73D75A102BE26D4503E22A50CBC80965C3A71C7543E099D20BE4DB5373D86F5523D344A773E147D783D7DBF3B3E80AD163E7EEEF93C99554A3D76A514BE2CA0343ECF1C6E3EED16333E58369EBD7A2A373D30FC80BDA3239CBD445FB3BDAD85073E1CCC5CBDA8FFAC3CD509813D069D573E4ACCDFBD196E99BD7B0AA5BDA772573E181A74BDCE66453E6797C93D3771F93DBA770F3DD4D71B3C0F7A523D21555A3D4179C73DAD051D3D26CE19BE6454C2BDDDBC5B3EAD7B03BE18662B3B199C6F3E5261083EB4EEF23C6831EDBD25010F3E4FFCF4BDC0CE8CBA005AB93C34E765BC87745F3D13B94C3EFE12FF3D06D83D3E86FA013E0CF7F3BCA61BE13D987BADBD863B27BD1EC9CB3D9490D93DB18C703E24405ABC23C0D73A6695003E136628BE9815643E77C71ABE79B7CC3D4848883B2A2988BDD4E3ED3D56C7793EC116063D281E2DBDDE8B26BD56F13DBE0ABE0D3E30F5D9BB54F2D2BD5566E9BD125E403E22BC533ED60D453E",
      torch_tensor_6_torch.float32_4: "0x04000000208B873CE00E383CA59D0D3D6D59933D3168CB3D7148A13D",
      torch_tensor_6_torch.float32_3: "0x0400000041E8833FDBC7873FFE5F813FAA70883FE8D5893FA54A873F",
      torch_tensor_6_torch.float32_2: "0x04000000A17A893FCDE1813FE23A833FDE20813F62BD893F74BF853F",
      torch_tensor_6_torch.float32_1: "0x04000000D5BC353D9A4D8A3D6736783A5A0AEF3B3F2E963DAA98B13C",
      torch_tensor_6_3_3_3_torch.float32: "0x0400000071AC423DBF66113ECC8E0EBEC2B169BD0E447BBD6B0AFA3D53A2F03C61C0363EF4A22B3D5D80993DE0275C3B6824B43CBE152FBEB8948DBD10A903BC8A889D3D9A53F53D06F2FE3D6C96B4BD14AC86BCB631D03D37476A3E3FF6323D4FEF2B3E8E869F3C9872BA3D76A7693E23ADFEBD40F084BD5CC41BBDF2BFACBC0976803E3031F3BC88CA16BC1A3D9FBD6CE9DABD5C7DB1BDD32B323E3237BE3DA0CA453E7921BC3D4673AABD3425D13D7346BCBD680F20BD7007B4BBA434573EF2011B3E4EAB58BD0441AC3DD0ED4D3E384D583E5C712F3EE21ECD3D323E533EE4D9C1BD4939CD3D2613EFBD648535BD15436FBD1A4D203E2C8C0B3E4A002FBD6AACBA3D5659383EB2F616BC8B938C3D94E1783D75E4F53DD54E473EF2FA70BDB0CCD53BCAAF303EAC7F7F3E85F7303E04253E3E084BA43D2B6B19BE91C3D13D0497DDBD92701DBE91D4303E85F92B3EB18ACEBD9D01023E549C5A3D4E36693DE088D03B4DBFE33D68FC2BBD340F293E19CC273E9E75733E1A71173E0809E0BD7B1DBDBDA82A2E3EF6A8C43DF883E5BDAF46B6BDFEDC4F3E5497103E00B3B5B97200183DCB5A0EBEAB3B903CE28666BD1C2388BD0697303D5E76623D84658C3CF4123D3E4B2FD7BD2F828B3E9821613E92A505BECA7AF73C0602F83C8BDB8F3DE5690D3EA4A6023EEF5BD63CF14578BD878D023E50B713BE13D172BD4FE0443DE93628BDB46A45BD3C65D7BD2252073DAA71ED3D5FF4F7BDC865FF3C12391A3EFC84113C7E3F963DA0360ABB213BDC3D2CF65B3E1B3B713EC1390E3EA8F45B3EF882403DA6DC24BE405086BCFEE60A3E0E4C343AB800C1BDD667DCBDF798C5BD659623BEC922573DE7CA0A3E3DBD2C3E508608BE88EBFF3DBE2F72BD746C143D087EB13CFD6E1C3DFE4EAABC",
      torch_tensor_6_torch.float32: "0x0400000073D1A5BDFA68E8BD1192323D3B1E4B3C213354BDBF53963D"
    }
  }
#-}
