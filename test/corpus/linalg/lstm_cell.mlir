#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
module {
  func.func @main(%arg0: tensor<3x5xf32>, %arg1: tensor<3x6xf32>, %arg2: tensor<3x6xf32>) -> (tensor<3x6xf32>, tensor<3x6xf32>) {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 1.000000e+00 : f32
    %cst_1 = arith.constant dense_resource<torch_tensor_24_torch.float32_1> : tensor<24xf32>
    %cst_2 = arith.constant dense_resource<torch_tensor_24_5_torch.float32> : tensor<24x5xf32>
    %cst_3 = arith.constant dense_resource<torch_tensor_24_torch.float32> : tensor<24xf32>
    %cst_4 = arith.constant dense_resource<torch_tensor_24_6_torch.float32> : tensor<24x6xf32>
    %0 = tensor.empty() : tensor<6x24xf32>
    %transposed = linalg.transpose ins(%cst_4 : tensor<24x6xf32>) outs(%0 : tensor<6x24xf32>) permutation = [1, 0] 
    %1 = tensor.empty() : tensor<3x24xf32>
    %2 = linalg.fill ins(%cst : f32) outs(%1 : tensor<3x24xf32>) -> tensor<3x24xf32>
    %3 = linalg.matmul ins(%arg1, %transposed : tensor<3x6xf32>, tensor<6x24xf32>) outs(%2 : tensor<3x24xf32>) -> tensor<3x24xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%3, %cst_3 : tensor<3x24xf32>, tensor<24xf32>) outs(%1 : tensor<3x24xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %19 = arith.addf %in, %in_9 : f32
      linalg.yield %19 : f32
    } -> tensor<3x24xf32>
    %5 = tensor.empty() : tensor<5x24xf32>
    %transposed_5 = linalg.transpose ins(%cst_2 : tensor<24x5xf32>) outs(%5 : tensor<5x24xf32>) permutation = [1, 0] 
    %6 = linalg.matmul ins(%arg0, %transposed_5 : tensor<3x5xf32>, tensor<5x24xf32>) outs(%2 : tensor<3x24xf32>) -> tensor<3x24xf32>
    %7 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%6, %cst_1 : tensor<3x24xf32>, tensor<24xf32>) outs(%1 : tensor<3x24xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %19 = arith.addf %in, %in_9 : f32
      linalg.yield %19 : f32
    } -> tensor<3x24xf32>
    %8 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%4, %7 : tensor<3x24xf32>, tensor<3x24xf32>) outs(%1 : tensor<3x24xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %19 = arith.addf %in, %in_9 : f32
      linalg.yield %19 : f32
    } -> tensor<3x24xf32>
    %extracted_slice = tensor.extract_slice %8[0, 0] [3, 6] [1, 1] : tensor<3x24xf32> to tensor<3x6xf32>
    %extracted_slice_6 = tensor.extract_slice %8[0, 6] [3, 6] [1, 1] : tensor<3x24xf32> to tensor<3x6xf32>
    %extracted_slice_7 = tensor.extract_slice %8[0, 12] [3, 6] [1, 1] : tensor<3x24xf32> to tensor<3x6xf32>
    %extracted_slice_8 = tensor.extract_slice %8[0, 18] [3, 6] [1, 1] : tensor<3x24xf32> to tensor<3x6xf32>
    %9 = tensor.empty() : tensor<3x6xf32>
    %10 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%extracted_slice : tensor<3x6xf32>) outs(%9 : tensor<3x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %19 = arith.negf %in : f32
      %20 = math.exp %19 : f32
      %21 = arith.addf %20, %cst_0 : f32
      %22 = arith.divf %cst_0, %21 : f32
      linalg.yield %22 : f32
    } -> tensor<3x6xf32>
    %11 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%extracted_slice_6 : tensor<3x6xf32>) outs(%9 : tensor<3x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %19 = arith.negf %in : f32
      %20 = math.exp %19 : f32
      %21 = arith.addf %20, %cst_0 : f32
      %22 = arith.divf %cst_0, %21 : f32
      linalg.yield %22 : f32
    } -> tensor<3x6xf32>
    %12 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%extracted_slice_7 : tensor<3x6xf32>) outs(%9 : tensor<3x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %19 = math.tanh %in : f32
      linalg.yield %19 : f32
    } -> tensor<3x6xf32>
    %13 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%extracted_slice_8 : tensor<3x6xf32>) outs(%9 : tensor<3x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %19 = arith.negf %in : f32
      %20 = math.exp %19 : f32
      %21 = arith.addf %20, %cst_0 : f32
      %22 = arith.divf %cst_0, %21 : f32
      linalg.yield %22 : f32
    } -> tensor<3x6xf32>
    %14 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%11, %arg2 : tensor<3x6xf32>, tensor<3x6xf32>) outs(%9 : tensor<3x6xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %19 = arith.mulf %in, %in_9 : f32
      linalg.yield %19 : f32
    } -> tensor<3x6xf32>
    %15 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%10, %12 : tensor<3x6xf32>, tensor<3x6xf32>) outs(%9 : tensor<3x6xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %19 = arith.mulf %in, %in_9 : f32
      linalg.yield %19 : f32
    } -> tensor<3x6xf32>
    %16 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%14, %15 : tensor<3x6xf32>, tensor<3x6xf32>) outs(%9 : tensor<3x6xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %19 = arith.addf %in, %in_9 : f32
      linalg.yield %19 : f32
    } -> tensor<3x6xf32>
    %17 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%16 : tensor<3x6xf32>) outs(%9 : tensor<3x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %19 = math.tanh %in : f32
      linalg.yield %19 : f32
    } -> tensor<3x6xf32>
    %18 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%13, %17 : tensor<3x6xf32>, tensor<3x6xf32>) outs(%9 : tensor<3x6xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %19 = arith.mulf %in, %in_9 : f32
      linalg.yield %19 : f32
    } -> tensor<3x6xf32>
    return %18, %16 : tensor<3x6xf32>, tensor<3x6xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_24_torch.float32_1: "0x0400000092A2173E519C0BBEFFA4E9BDBC01F73D03D3AB3EB853E33DF1CB45BE9C8344BEF99FC5BED9A2B43DAA996ABE275CBABE9749B73EF1BD87BEF93A3EBDFD88EF3D9117553CD9A58CBE3BF5A8BED19BA63EF225883D2569AD3E66250CBE8D46F63D",
      torch_tensor_24_5_torch.float32: "0x04000000414F48BB1C42603E1509ACBE0AD499BE290321BE5134E03D748604BC74BBA53E7F6514BD973DDD3D97ADFCBDCB58A4BDA0B0C7BEAA6E8ABE0D542CBE5BC6773CB644253E58D67A3E93B48DBE2A0B36BE70D7173EFF91AD3E6811ACBD1B6A9C3EA3C386BDD5F0303DF643BD3E92E7C1BE879683BE69ABD3BD54F422BE9D98B43E0B7C87BEC07040BE320892BE4EC3C3BED00774BE06ADB33E388A3A3E959D4A3EBAE2AF3C4F5356BE3D748D3DEE29C3BE770897BEF08357BE71E1833E021C753EC56639BE815871BCD8AE853EFCCBCF3E45EA253E77E6613DAC258C3E892576BE04CD9B3D8A0EA2BEFCDE90BEB1F457BE98273D3E251F283E79A177BEE996FC3DE67E653E0D0F53BDED627F3C01BAC13D4DAC813EE9B3C83E0214A1BE893319BEDC4B243E9D2FAD3EBAE4B53ED76EB83E0365A63D4DC3B5BE17D4193D18C482BECBCCC2BE2AB7B93ECBEE9E3EA581D0BE407E9C3D21D98CBD9E9689BD125D3FBE24C3203E3B9C77BE8C40193ECD68533E3BA2953EE94F1C3EA8E0CEBEB89787BE9EBC503ECCFEAE3D3C0EA3BE1DB870BE6CA3C43EF1D78C3E584736BE886ED2BD731DC7BEDD72F0BB20689DBE3D3BA1BE0346B8BC00127B3DDE332BBE2D0F783EC3657EBE4DA9BD3E583E8F3E0144B0BE1F17D0BD21E8963C3FF9733DB54CC63D",
      torch_tensor_24_torch.float32: "0x04000000C831BFBD5CBA94BCD19B7EBE36620D3E072C043EAAFA09BCFD09BCBD1CD980BE828C903E139A9BBE56422B3ECD910CBEA7B149BE2C33963D352859BEC8A3C03D4C31A43D8E329BBE4C358B3DE00E323EC579253E127E52BDC65AABBE16E380BD",
      torch_tensor_24_6_torch.float32: "0x040000009D0D243E0D54C83C0FFA4BBE9DD0453E5581C8BE60C777BE864CD1BDCCA24BBE1D3F12BEE451ABBE7CD9B1BD5DB8B23DE22B88BE85A1ABBC1FA1953EABE62BBD19E5393CF04110BDA535A93DB8E7843E12FFC53ECBBD843E0B73C63ED1DEF1BC1DC5BBBEAC2F46BE2F538E3E45702DBBD3C94FBE482DA0BE5F9DC3BED06AB0BE1D97A9BD5342653E5303623EAD96C9BE8762823E0590A3BE31C2B0BD9E8129BE500BA1BD2229A4BD2091BBBE7E7AB4BED2D482BD0000AD3B6EE83DBE4A7A1D3E0E22BCBECAB3E1BCAAD1B73E89842ABEA0BFBC3EA465173E9DA2BCBE963F843EFEF540BD649E3ABE6325A73E1DE9A8BE076F333D360DAFBD1D44953E0264E93D9BDF483E04A3133E210FC9BDB7D5AFBD8840ACBE1384623EB5F5A53ED1048F3EBD7093BE9628953CF85893BEBB2066BE0D9973BE80DD0E3E891E79BEFCED11BCFEB08C3CBBBD863E39019EBE377F8FBE4FBE72BE624D923EE34516BE044FB03E2F2B173EFCBD533D212A47BBB247A5BD8ECD513DD3EABEBDF1FD3BBBF35B553DBC7FA3BE761C5BBEE0C8A83ECDA1A9BE8025F0BC16C6CE3E8803173EEA603D3C3B24B5BE44174F3E16E294BE3856EDBDE8420CBE27A177BDA453923B6367AC3EEEC0503D7438BB3E5FB97F3EB82584BED67E3B3EF4C193BEB32D31BEEEE9F53D1B090A3EA5D09C3E639306BEEF522B3A5638573E0725CABEA31E973E8ED8ACBE0960B83B56268EBD752C5CBEB2035D3D5BD8AC3EFB67F4BD0D3178BE189C1ABE452CCFBE1CB43C3EBFC548BE547D8BBE49D670BEB55B703EE4625D3E096EA03E"
    }
  }
#-}
