#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d2)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map4 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map5 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>
#map6 = affine_map<(d0, d1, d2, d3) -> ()>
#map7 = affine_map<()[s0] -> (s0 * 2)>
#map8 = affine_map<(d0, d1) -> (d0, d1)>
#map9 = affine_map<(d0, d1) -> (d1)>
#map10 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
module {
  func.func @main(%arg0: tensor<2x?x8xf32>) -> tensor<2x?x8xf32> {
    %c2_i64 = arith.constant 2 : i64
    %c0_i64 = arith.constant 0 : i64
    %c1_i64 = arith.constant 1 : i64
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %cst = arith.constant 0.000000e+00 : f32
    %c4_i64 = arith.constant 4 : i64
    %cst_0 = arith.constant 0xFF800000 : f32
    %true = arith.constant true
    %cst_1 = arith.constant 0.000000e+00 : f64
    %cst_2 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_3 = arith.constant dense_resource<torch_tensor_8_torch.float32_5> : tensor<8xf32>
    %cst_4 = arith.constant dense_resource<torch_tensor_8_torch.float32_4> : tensor<8xf32>
    %cst_5 = arith.constant dense_resource<torch_tensor_8_torch.float32_3> : tensor<8xf32>
    %cst_6 = arith.constant dense_resource<torch_tensor_8_16_torch.float32> : tensor<8x16xf32>
    %cst_7 = arith.constant dense_resource<torch_tensor_16_torch.float32> : tensor<16xf32>
    %cst_8 = arith.constant dense_resource<torch_tensor_16_8_torch.float32> : tensor<16x8xf32>
    %cst_9 = arith.constant dense_resource<torch_tensor_8_torch.float32_2> : tensor<8xf32>
    %cst_10 = arith.constant dense_resource<torch_tensor_8_torch.float32_1> : tensor<8xf32>
    %cst_11 = arith.constant 1.000000e-05 : f64
    %cst_12 = arith.constant dense_resource<torch_tensor_8_torch.float32> : tensor<8xf32>
    %cst_13 = arith.constant dense_resource<torch_tensor_8_8_torch.float32> : tensor<8x8xf32>
    %cst_14 = arith.constant 0xFFF0000000000000 : f64
    %cst_15 = arith.constant 0.70710678118654757 : f64
    %cst_16 = arith.constant dense_resource<torch_tensor_24_torch.float32> : tensor<24xf32>
    %cst_17 = arith.constant dense_resource<torch_tensor_24_8_torch.float32> : tensor<24x8xf32>
    %cst_18 = arith.constant 8.000000e+00 : f64
    %cst_19 = arith.constant 8.000000e+00 : f32
    %dim = tensor.dim %arg0, %c1 : tensor<2x?x8xf32>
    %0 = arith.index_cast %dim : index to i64
    %1 = tensor.empty(%dim) : tensor<?x2x8xf32>
    %transposed = linalg.transpose ins(%arg0 : tensor<2x?x8xf32>) outs(%1 : tensor<?x2x8xf32>) permutation = [1, 0, 2] 
    %2 = tensor.empty() : tensor<8x24xf32>
    %transposed_20 = linalg.transpose ins(%cst_17 : tensor<24x8xf32>) outs(%2 : tensor<8x24xf32>) permutation = [1, 0] 
    %3 = arith.cmpi sge, %0, %c0_i64 : i64
    cf.assert %3, "unimplemented: dynamic negative broadcast sizes"
    %4 = tensor.empty(%dim) : tensor<?x2x8xf32>
    %5 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel", "parallel"]} outs(%4 : tensor<?x2x8xf32>) {
    ^bb0(%out: f32):
      %135 = linalg.index 0 : index
      %136 = linalg.index 1 : index
      %137 = linalg.index 2 : index
      %138 = arith.cmpi eq, %dim, %c1 : index
      %139 = arith.select %138, %c0, %135 : index
      %extracted = tensor.extract %transposed[%139, %136, %137] : tensor<?x2x8xf32>
      linalg.yield %extracted : f32
    } -> tensor<?x2x8xf32>
    cf.assert %3, "negative values not allowed in new dimensions"
    %6 = tensor.empty(%dim) : tensor<?x8x24xf32>
    %7 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%transposed_20 : tensor<8x24xf32>) outs(%6 : tensor<?x8x24xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<?x8x24xf32>
    %8 = tensor.empty(%dim) : tensor<?x2x24xf32>
    %9 = linalg.fill ins(%cst : f32) outs(%8 : tensor<?x2x24xf32>) -> tensor<?x2x24xf32>
    %10 = linalg.batch_matmul ins(%5, %7 : tensor<?x2x8xf32>, tensor<?x8x24xf32>) outs(%9 : tensor<?x2x24xf32>) -> tensor<?x2x24xf32>
    %11 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%10, %cst_16 : tensor<?x2x24xf32>, tensor<24xf32>) outs(%8 : tensor<?x2x24xf32>) {
    ^bb0(%in: f32, %in_55: f32, %out: f32):
      %135 = arith.addf %in, %in_55 : f32
      linalg.yield %135 : f32
    } -> tensor<?x2x24xf32>
    %expanded = tensor.expand_shape %11 [[0, 1], [2], [3, 4]] output_shape [1, %dim, 2, 3, 8] : tensor<?x2x24xf32> into tensor<1x?x2x3x8xf32>
    %12 = tensor.empty(%dim) : tensor<3x?x2x1x8xf32>
    %transposed_21 = linalg.transpose ins(%expanded : tensor<1x?x2x3x8xf32>) outs(%12 : tensor<3x?x2x1x8xf32>) permutation = [3, 1, 2, 0, 4] 
    %collapsed = tensor.collapse_shape %transposed_21 [[0], [1], [2, 3], [4]] : tensor<3x?x2x1x8xf32> into tensor<3x?x2x8xf32>
    %extracted_slice = tensor.extract_slice %collapsed[0, 0, 0, 0] [1, %dim, 2, 8] [1, 1, 1, 1] : tensor<3x?x2x8xf32> to tensor<1x?x2x8xf32>
    %extracted_slice_22 = tensor.extract_slice %collapsed[1, 0, 0, 0] [1, %dim, 2, 8] [1, 1, 1, 1] : tensor<3x?x2x8xf32> to tensor<1x?x2x8xf32>
    %extracted_slice_23 = tensor.extract_slice %collapsed[2, 0, 0, 0] [1, %dim, 2, 8] [1, 1, 1, 1] : tensor<3x?x2x8xf32> to tensor<1x?x2x8xf32>
    %collapsed_24 = tensor.collapse_shape %extracted_slice [[0, 1], [2, 3]] : tensor<1x?x2x8xf32> into tensor<?x16xf32>
    %expanded_25 = tensor.expand_shape %collapsed_24 [[0], [1, 2]] output_shape [%dim, 4, 4] : tensor<?x16xf32> into tensor<?x4x4xf32>
    %13 = tensor.empty(%dim) : tensor<4x?x4xf32>
    %transposed_26 = linalg.transpose ins(%expanded_25 : tensor<?x4x4xf32>) outs(%13 : tensor<4x?x4xf32>) permutation = [1, 0, 2] 
    %collapsed_27 = tensor.collapse_shape %extracted_slice_22 [[0, 1], [2, 3]] : tensor<1x?x2x8xf32> into tensor<?x16xf32>
    %expanded_28 = tensor.expand_shape %collapsed_27 [[0], [1, 2]] output_shape [%dim, 4, 4] : tensor<?x16xf32> into tensor<?x4x4xf32>
    %transposed_29 = linalg.transpose ins(%expanded_28 : tensor<?x4x4xf32>) outs(%13 : tensor<4x?x4xf32>) permutation = [1, 0, 2] 
    %collapsed_30 = tensor.collapse_shape %extracted_slice_23 [[0, 1], [2, 3]] : tensor<1x?x2x8xf32> into tensor<?x16xf32>
    %expanded_31 = tensor.expand_shape %collapsed_30 [[0], [1, 2]] output_shape [%dim, 4, 4] : tensor<?x16xf32> into tensor<?x4x4xf32>
    %transposed_32 = linalg.transpose ins(%expanded_31 : tensor<?x4x4xf32>) outs(%13 : tensor<4x?x4xf32>) permutation = [1, 0, 2] 
    %expanded_33 = tensor.expand_shape %transposed_26 [[0, 1], [2], [3]] output_shape [2, 2, %dim, 4] : tensor<4x?x4xf32> into tensor<2x2x?x4xf32>
    %expanded_34 = tensor.expand_shape %transposed_29 [[0, 1], [2], [3]] output_shape [2, 2, %dim, 4] : tensor<4x?x4xf32> into tensor<2x2x?x4xf32>
    %expanded_35 = tensor.expand_shape %transposed_32 [[0, 1], [2], [3]] output_shape [2, 2, %dim, 4] : tensor<4x?x4xf32> into tensor<2x2x?x4xf32>
    %14 = tensor.empty(%dim) : tensor<2x2x?x4xf32>
    %15 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_33 : tensor<2x2x?x4xf32>) outs(%14 : tensor<2x2x?x4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %135 = arith.truncf %cst_15 : f64 to f32
      %136 = arith.mulf %in, %135 : f32
      linalg.yield %136 : f32
    } -> tensor<2x2x?x4xf32>
    %16 = tensor.empty(%dim) : tensor<2x2x4x?xf32>
    %transposed_36 = linalg.transpose ins(%expanded_34 : tensor<2x2x?x4xf32>) outs(%16 : tensor<2x2x4x?xf32>) permutation = [0, 1, 3, 2] 
    %17 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_36 : tensor<2x2x4x?xf32>) outs(%16 : tensor<2x2x4x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %135 = arith.truncf %cst_15 : f64 to f32
      %136 = arith.mulf %in, %135 : f32
      linalg.yield %136 : f32
    } -> tensor<2x2x4x?xf32>
    cf.assert %3, "unimplemented: dynamic negative broadcast sizes"
    %18 = linalg.generic {indexing_maps = [#map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%14 : tensor<2x2x?x4xf32>) {
    ^bb0(%out: f32):
      %135 = linalg.index 0 : index
      %136 = linalg.index 1 : index
      %137 = linalg.index 2 : index
      %138 = linalg.index 3 : index
      %139 = arith.cmpi eq, %dim, %c1 : index
      %140 = arith.select %139, %c0, %137 : index
      %extracted = tensor.extract %15[%135, %136, %140, %138] : tensor<2x2x?x4xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x2x?x4xf32>
    %collapsed_37 = tensor.collapse_shape %18 [[0, 1], [2], [3]] : tensor<2x2x?x4xf32> into tensor<4x?x4xf32>
    cf.assert %3, "unimplemented: dynamic negative broadcast sizes"
    %19 = linalg.generic {indexing_maps = [#map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%16 : tensor<2x2x4x?xf32>) {
    ^bb0(%out: f32):
      %135 = linalg.index 0 : index
      %136 = linalg.index 1 : index
      %137 = linalg.index 2 : index
      %138 = linalg.index 3 : index
      %139 = arith.cmpi eq, %dim, %c1 : index
      %140 = arith.select %139, %c0, %138 : index
      %extracted = tensor.extract %17[%135, %136, %137, %140] : tensor<2x2x4x?xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x2x4x?xf32>
    %collapsed_38 = tensor.collapse_shape %19 [[0, 1], [2], [3]] : tensor<2x2x4x?xf32> into tensor<4x4x?xf32>
    %20 = tensor.empty(%dim, %dim) : tensor<4x?x?xf32>
    %21 = linalg.fill ins(%cst : f32) outs(%20 : tensor<4x?x?xf32>) -> tensor<4x?x?xf32>
    %22 = linalg.batch_matmul ins(%collapsed_37, %collapsed_38 : tensor<4x?x4xf32>, tensor<4x4x?xf32>) outs(%21 : tensor<4x?x?xf32>) -> tensor<4x?x?xf32>
    %23 = arith.muli %0, %c4_i64 : i64
    %24 = arith.cmpi slt, %0, %c0_i64 : i64
    %25 = arith.select %24, %c4_i64, %23 : i64
    %26 = arith.extui %24 : i1 to i64
    %27 = arith.muli %25, %0 : i64
    %28 = arith.addi %26, %c1_i64 : i64
    %29 = arith.select %24, %c4_i64, %27 : i64
    %30 = arith.select %24, %28, %26 : i64
    %31 = arith.cmpi sle, %30, %c1_i64 : i64
    cf.assert %31, "must have at most one inferred (negative) dimension"
    %32 = arith.muli %23, %0 : i64
    %33 = arith.divsi %32, %29 : i64
    %34 = arith.select %24, %33, %0 : i64
    %from_elements = tensor.from_elements %c2_i64, %c2_i64, %34, %34 : tensor<4xi64>
    %reshape = tensor.reshape %22(%from_elements) : (tensor<4x?x?xf32>, tensor<4xi64>) -> tensor<2x2x?x?xf32>
    %35 = arith.index_cast %34 : i64 to index
    %36 = tensor.empty(%35) : tensor<2x2x?xi64>
    %37 = linalg.fill ins(%c0_i64 : i64) outs(%36 : tensor<2x2x?xi64>) -> tensor<2x2x?xi64>
    %38 = tensor.empty(%35) : tensor<2x2x?xf32>
    %39 = linalg.fill ins(%cst_0 : f32) outs(%38 : tensor<2x2x?xf32>) -> tensor<2x2x?xf32>
    %40:2 = linalg.generic {indexing_maps = [#map3, #map4, #map4], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%reshape : tensor<2x2x?x?xf32>) outs(%39, %37 : tensor<2x2x?xf32>, tensor<2x2x?xi64>) {
    ^bb0(%in: f32, %out: f32, %out_55: i64):
      %135 = linalg.index 3 : index
      %136 = arith.index_cast %135 : index to i64
      %137 = arith.maximumf %in, %out : f32
      %138 = arith.cmpf ogt, %in, %out : f32
      %139 = arith.select %138, %136, %out_55 : i64
      linalg.yield %137, %139 : f32, i64
    } -> (tensor<2x2x?xf32>, tensor<2x2x?xi64>)
    %expanded_39 = tensor.expand_shape %40#0 [[0], [1], [2, 3]] output_shape [2, 2, %35, 1] : tensor<2x2x?xf32> into tensor<2x2x?x1xf32>
    %41 = tensor.empty(%35, %35) : tensor<2x2x?x?xf32>
    %42 = linalg.generic {indexing_maps = [#map3, #map5, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%reshape, %expanded_39 : tensor<2x2x?x?xf32>, tensor<2x2x?x1xf32>) outs(%41 : tensor<2x2x?x?xf32>) {
    ^bb0(%in: f32, %in_55: f32, %out: f32):
      %135 = arith.subf %in, %in_55 : f32
      linalg.yield %135 : f32
    } -> tensor<2x2x?x?xf32>
    %43 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%42 : tensor<2x2x?x?xf32>) outs(%41 : tensor<2x2x?x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %135 = math.exp %in : f32
      linalg.yield %135 : f32
    } -> tensor<2x2x?x?xf32>
    %44 = tensor.empty(%35) : tensor<2x2x?x1xf32>
    %45 = linalg.fill ins(%cst : f32) outs(%44 : tensor<2x2x?x1xf32>) -> tensor<2x2x?x1xf32>
    %46 = linalg.generic {indexing_maps = [#map3, #map5], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%43 : tensor<2x2x?x?xf32>) outs(%45 : tensor<2x2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %135 = arith.addf %in, %out : f32
      linalg.yield %135 : f32
    } -> tensor<2x2x?x1xf32>
    %47 = linalg.generic {indexing_maps = [#map3, #map5, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%43, %46 : tensor<2x2x?x?xf32>, tensor<2x2x?x1xf32>) outs(%41 : tensor<2x2x?x?xf32>) {
    ^bb0(%in: f32, %in_55: f32, %out: f32):
      %135 = arith.divf %in, %in_55 : f32
      linalg.yield %135 : f32
    } -> tensor<2x2x?x?xf32>
    %48 = tensor.empty(%35, %35) : tensor<2x2x?x?xi1>
    %49 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%reshape : tensor<2x2x?x?xf32>) outs(%48 : tensor<2x2x?x?xi1>) {
    ^bb0(%in: f32, %out: i1):
      %135 = arith.extf %in : f32 to f64
      %136 = arith.cmpf oeq, %135, %cst_14 : f64
      linalg.yield %136 : i1
    } -> tensor<2x2x?x?xi1>
    %50 = tensor.empty(%35) : tensor<2x2x?x1xi1>
    %51 = linalg.fill ins(%true : i1) outs(%50 : tensor<2x2x?x1xi1>) -> tensor<2x2x?x1xi1>
    %52 = linalg.generic {indexing_maps = [#map3, #map5], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%49 : tensor<2x2x?x?xi1>) outs(%51 : tensor<2x2x?x1xi1>) {
    ^bb0(%in: i1, %out: i1):
      %135 = arith.andi %in, %out : i1
      linalg.yield %135 : i1
    } -> tensor<2x2x?x1xi1>
    %53 = arith.cmpi sge, %34, %c0_i64 : i64
    cf.assert %53, "negative values not allowed in new dimensions"
    %54 = arith.index_cast %34 : i64 to index
    cf.assert %53, "negative values not allowed in new dimensions"
    %55 = tensor.empty(%54, %54) : tensor<2x2x?x?xf32>
    %56 = linalg.generic {indexing_maps = [#map6, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_2 : tensor<f32>) outs(%55 : tensor<2x2x?x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<2x2x?x?xf32>
    %57 = arith.cmpi eq, %35, %54 : index
    cf.assert %57, "mismatched size for broadcast"
    %58 = arith.cmpi eq, %54, %35 : index
    cf.assert %58, "mismatched size for broadcast"
    %59 = tensor.empty(%35, %54) : tensor<2x2x?x?xf32>
    %60 = linalg.generic {indexing_maps = [#map5, #map3, #map3, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%52, %56, %47 : tensor<2x2x?x1xi1>, tensor<2x2x?x?xf32>, tensor<2x2x?x?xf32>) outs(%59 : tensor<2x2x?x?xf32>) {
    ^bb0(%in: i1, %in_55: f32, %in_56: f32, %out: f32):
      %135 = arith.select %in, %in_55, %in_56 : f32
      linalg.yield %135 : f32
    } -> tensor<2x2x?x?xf32>
    cf.assert %3, "unimplemented: dynamic negative broadcast sizes"
    cf.assert %3, "unimplemented: dynamic negative broadcast sizes"
    %61 = tensor.empty(%dim, %dim) : tensor<2x2x?x?xf32>
    %62 = linalg.generic {indexing_maps = [#map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%61 : tensor<2x2x?x?xf32>) {
    ^bb0(%out: f32):
      %135 = linalg.index 0 : index
      %136 = linalg.index 1 : index
      %137 = linalg.index 2 : index
      %138 = linalg.index 3 : index
      %139 = arith.cmpi eq, %35, %c1 : index
      %140 = arith.select %139, %c0, %137 : index
      %141 = arith.cmpi eq, %54, %c1 : index
      %142 = arith.select %141, %c0, %138 : index
      %extracted = tensor.extract %60[%135, %136, %140, %142] : tensor<2x2x?x?xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x2x?x?xf32>
    cf.assert %31, "must have at most one inferred (negative) dimension"
    %from_elements_40 = tensor.from_elements %c4_i64, %34, %34 : tensor<3xi64>
    %reshape_41 = tensor.reshape %62(%from_elements_40) : (tensor<2x2x?x?xf32>, tensor<3xi64>) -> tensor<4x?x?xf32>
    cf.assert %3, "unimplemented: dynamic negative broadcast sizes"
    %63 = linalg.generic {indexing_maps = [#map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%14 : tensor<2x2x?x4xf32>) {
    ^bb0(%out: f32):
      %135 = linalg.index 0 : index
      %136 = linalg.index 1 : index
      %137 = linalg.index 2 : index
      %138 = linalg.index 3 : index
      %139 = arith.cmpi eq, %dim, %c1 : index
      %140 = arith.select %139, %c0, %137 : index
      %extracted = tensor.extract %expanded_35[%135, %136, %140, %138] : tensor<2x2x?x4xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x2x?x4xf32>
    %collapsed_42 = tensor.collapse_shape %63 [[0, 1], [2], [3]] : tensor<2x2x?x4xf32> into tensor<4x?x4xf32>
    %64 = arith.cmpi eq, %34, %0 : i64
    cf.assert %64, "mismatching contracting dimension"
    %65 = tensor.empty(%35) : tensor<4x?x4xf32>
    %66 = linalg.fill ins(%cst : f32) outs(%65 : tensor<4x?x4xf32>) -> tensor<4x?x4xf32>
    %67 = linalg.batch_matmul ins(%reshape_41, %collapsed_42 : tensor<4x?x?xf32>, tensor<4x?x4xf32>) outs(%66 : tensor<4x?x4xf32>) -> tensor<4x?x4xf32>
    %expanded_43 = tensor.expand_shape %67 [[0, 1], [2], [3]] output_shape [2, 2, %35, 4] : tensor<4x?x4xf32> into tensor<2x2x?x4xf32>
    %68 = tensor.empty(%35) : tensor<?x2x2x4xf32>
    %transposed_44 = linalg.transpose ins(%expanded_43 : tensor<2x2x?x4xf32>) outs(%68 : tensor<?x2x2x4xf32>) permutation = [2, 0, 1, 3] 
    %collapsed_45 = tensor.collapse_shape %transposed_44 [[0, 1], [2, 3]] : tensor<?x2x2x4xf32> into tensor<?x8xf32>
    %69 = tensor.empty() : tensor<8x8xf32>
    %transposed_46 = linalg.transpose ins(%cst_13 : tensor<8x8xf32>) outs(%69 : tensor<8x8xf32>) permutation = [1, 0] 
    %70 = affine.apply #map7()[%35]
    %71 = tensor.empty(%70) : tensor<?x8xf32>
    %72 = linalg.fill ins(%cst : f32) outs(%71 : tensor<?x8xf32>) -> tensor<?x8xf32>
    %73 = linalg.matmul ins(%collapsed_45, %transposed_46 : tensor<?x8xf32>, tensor<8x8xf32>) outs(%72 : tensor<?x8xf32>) -> tensor<?x8xf32>
    %74 = linalg.generic {indexing_maps = [#map8, #map9, #map8], iterator_types = ["parallel", "parallel"]} ins(%73, %cst_12 : tensor<?x8xf32>, tensor<8xf32>) outs(%71 : tensor<?x8xf32>) {
    ^bb0(%in: f32, %in_55: f32, %out: f32):
      %135 = arith.addf %in, %in_55 : f32
      linalg.yield %135 : f32
    } -> tensor<?x8xf32>
    %75 = arith.divsi %70, %c2 : index
    %expanded_47 = tensor.expand_shape %74 [[0, 1], [2]] output_shape [%75, 2, 8] : tensor<?x8xf32> into tensor<?x2x8xf32>
    %76 = tensor.empty(%75) : tensor<2x?x8xf32>
    %transposed_48 = linalg.transpose ins(%expanded_47 : tensor<?x2x8xf32>) outs(%76 : tensor<2x?x8xf32>) permutation = [1, 0, 2] 
    %77 = arith.cmpi eq, %dim, %75 : index
    cf.assert %77, "mismatched size for broadcast"
    %78 = tensor.empty(%dim) : tensor<2x?x8xf32>
    %79 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0, %transposed_48 : tensor<2x?x8xf32>, tensor<2x?x8xf32>) outs(%78 : tensor<2x?x8xf32>) {
    ^bb0(%in: f32, %in_55: f32, %out: f32):
      %135 = arith.addf %in, %in_55 : f32
      linalg.yield %135 : f32
    } -> tensor<2x?x8xf32>
    %80 = tensor.empty(%dim) : tensor<2x?x8xf64>
    %81 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%79 : tensor<2x?x8xf32>) outs(%80 : tensor<2x?x8xf64>) {
    ^bb0(%in: f32, %out: f64):
      %135 = arith.extf %in : f32 to f64
      linalg.yield %135 : f64
    } -> tensor<2x?x8xf64>
    %82 = tensor.empty(%dim) : tensor<2x?x1xf64>
    %83 = linalg.fill ins(%cst_1 : f64) outs(%82 : tensor<2x?x1xf64>) -> tensor<2x?x1xf64>
    %84 = linalg.generic {indexing_maps = [#map, #map10], iterator_types = ["parallel", "parallel", "reduction"]} ins(%81 : tensor<2x?x8xf64>) outs(%83 : tensor<2x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %135 = arith.addf %in, %out : f64
      linalg.yield %135 : f64
    } -> tensor<2x?x1xf64>
    %85 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%84 : tensor<2x?x1xf64>) outs(%82 : tensor<2x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %135 = arith.divf %in, %cst_18 : f64
      linalg.yield %135 : f64
    } -> tensor<2x?x1xf64>
    %86 = linalg.generic {indexing_maps = [#map, #map10, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%81, %85 : tensor<2x?x8xf64>, tensor<2x?x1xf64>) outs(%80 : tensor<2x?x8xf64>) {
    ^bb0(%in: f64, %in_55: f64, %out: f64):
      %135 = arith.subf %in, %in_55 : f64
      linalg.yield %135 : f64
    } -> tensor<2x?x8xf64>
    %87 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%86, %86 : tensor<2x?x8xf64>, tensor<2x?x8xf64>) outs(%80 : tensor<2x?x8xf64>) {
    ^bb0(%in: f64, %in_55: f64, %out: f64):
      %135 = arith.mulf %in, %in_55 : f64
      linalg.yield %135 : f64
    } -> tensor<2x?x8xf64>
    %88 = linalg.generic {indexing_maps = [#map, #map10], iterator_types = ["parallel", "parallel", "reduction"]} ins(%87 : tensor<2x?x8xf64>) outs(%83 : tensor<2x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %135 = arith.addf %in, %out : f64
      linalg.yield %135 : f64
    } -> tensor<2x?x1xf64>
    %89 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%88 : tensor<2x?x1xf64>) outs(%82 : tensor<2x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %135 = arith.divf %in, %cst_18 : f64
      linalg.yield %135 : f64
    } -> tensor<2x?x1xf64>
    %90 = tensor.empty(%dim) : tensor<2x?x1xf32>
    %91 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%89 : tensor<2x?x1xf64>) outs(%90 : tensor<2x?x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %135 = arith.truncf %in : f64 to f32
      linalg.yield %135 : f32
    } -> tensor<2x?x1xf32>
    %92 = linalg.fill ins(%cst : f32) outs(%90 : tensor<2x?x1xf32>) -> tensor<2x?x1xf32>
    %93 = linalg.generic {indexing_maps = [#map, #map10], iterator_types = ["parallel", "parallel", "reduction"]} ins(%79 : tensor<2x?x8xf32>) outs(%92 : tensor<2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %135 = arith.addf %in, %out : f32
      linalg.yield %135 : f32
    } -> tensor<2x?x1xf32>
    %94 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%93 : tensor<2x?x1xf32>) outs(%90 : tensor<2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %135 = arith.divf %in, %cst_19 : f32
      linalg.yield %135 : f32
    } -> tensor<2x?x1xf32>
    %95 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%91 : tensor<2x?x1xf32>) outs(%90 : tensor<2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %135 = arith.truncf %cst_11 : f64 to f32
      %136 = arith.addf %in, %135 : f32
      linalg.yield %136 : f32
    } -> tensor<2x?x1xf32>
    %96 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%95 : tensor<2x?x1xf32>) outs(%90 : tensor<2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %135 = math.rsqrt %in : f32
      linalg.yield %135 : f32
    } -> tensor<2x?x1xf32>
    %97 = linalg.generic {indexing_maps = [#map, #map10, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%79, %94 : tensor<2x?x8xf32>, tensor<2x?x1xf32>) outs(%78 : tensor<2x?x8xf32>) {
    ^bb0(%in: f32, %in_55: f32, %out: f32):
      %135 = arith.subf %in, %in_55 : f32
      linalg.yield %135 : f32
    } -> tensor<2x?x8xf32>
    %98 = linalg.generic {indexing_maps = [#map, #map10, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%97, %96 : tensor<2x?x8xf32>, tensor<2x?x1xf32>) outs(%78 : tensor<2x?x8xf32>) {
    ^bb0(%in: f32, %in_55: f32, %out: f32):
      %135 = arith.mulf %in, %in_55 : f32
      linalg.yield %135 : f32
    } -> tensor<2x?x8xf32>
    %99 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%98, %cst_10 : tensor<2x?x8xf32>, tensor<8xf32>) outs(%78 : tensor<2x?x8xf32>) {
    ^bb0(%in: f32, %in_55: f32, %out: f32):
      %135 = arith.mulf %in, %in_55 : f32
      linalg.yield %135 : f32
    } -> tensor<2x?x8xf32>
    %100 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%99, %cst_9 : tensor<2x?x8xf32>, tensor<8xf32>) outs(%78 : tensor<2x?x8xf32>) {
    ^bb0(%in: f32, %in_55: f32, %out: f32):
      %135 = arith.addf %in, %in_55 : f32
      linalg.yield %135 : f32
    } -> tensor<2x?x8xf32>
    %collapsed_49 = tensor.collapse_shape %100 [[0, 1], [2]] : tensor<2x?x8xf32> into tensor<?x8xf32>
    %101 = tensor.empty() : tensor<8x16xf32>
    %transposed_50 = linalg.transpose ins(%cst_8 : tensor<16x8xf32>) outs(%101 : tensor<8x16xf32>) permutation = [1, 0] 
    %102 = affine.apply #map7()[%dim]
    %103 = tensor.empty(%102) : tensor<?x16xf32>
    %104 = linalg.fill ins(%cst : f32) outs(%103 : tensor<?x16xf32>) -> tensor<?x16xf32>
    %105 = linalg.matmul ins(%collapsed_49, %transposed_50 : tensor<?x8xf32>, tensor<8x16xf32>) outs(%104 : tensor<?x16xf32>) -> tensor<?x16xf32>
    %106 = linalg.generic {indexing_maps = [#map8, #map9, #map8], iterator_types = ["parallel", "parallel"]} ins(%105, %cst_7 : tensor<?x16xf32>, tensor<16xf32>) outs(%103 : tensor<?x16xf32>) {
    ^bb0(%in: f32, %in_55: f32, %out: f32):
      %135 = arith.addf %in, %in_55 : f32
      linalg.yield %135 : f32
    } -> tensor<?x16xf32>
    %107 = arith.divsi %102, %c2 : index
    %expanded_51 = tensor.expand_shape %106 [[0, 1], [2]] output_shape [2, %107, 16] : tensor<?x16xf32> into tensor<2x?x16xf32>
    %108 = tensor.empty(%107) : tensor<2x?x16xf32>
    %109 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_51 : tensor<2x?x16xf32>) outs(%108 : tensor<2x?x16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %135 = arith.cmpf ugt, %in, %cst : f32
      %136 = arith.select %135, %in, %cst : f32
      linalg.yield %136 : f32
    } -> tensor<2x?x16xf32>
    %collapsed_52 = tensor.collapse_shape %109 [[0, 1], [2]] : tensor<2x?x16xf32> into tensor<?x16xf32>
    %110 = tensor.empty() : tensor<16x8xf32>
    %transposed_53 = linalg.transpose ins(%cst_6 : tensor<8x16xf32>) outs(%110 : tensor<16x8xf32>) permutation = [1, 0] 
    %111 = affine.apply #map7()[%107]
    %112 = tensor.empty(%111) : tensor<?x8xf32>
    %113 = linalg.fill ins(%cst : f32) outs(%112 : tensor<?x8xf32>) -> tensor<?x8xf32>
    %114 = linalg.matmul ins(%collapsed_52, %transposed_53 : tensor<?x16xf32>, tensor<16x8xf32>) outs(%113 : tensor<?x8xf32>) -> tensor<?x8xf32>
    %115 = linalg.generic {indexing_maps = [#map8, #map9, #map8], iterator_types = ["parallel", "parallel"]} ins(%114, %cst_5 : tensor<?x8xf32>, tensor<8xf32>) outs(%112 : tensor<?x8xf32>) {
    ^bb0(%in: f32, %in_55: f32, %out: f32):
      %135 = arith.addf %in, %in_55 : f32
      linalg.yield %135 : f32
    } -> tensor<?x8xf32>
    %116 = arith.divsi %111, %c2 : index
    %expanded_54 = tensor.expand_shape %115 [[0, 1], [2]] output_shape [2, %116, 8] : tensor<?x8xf32> into tensor<2x?x8xf32>
    %117 = arith.cmpi eq, %dim, %116 : index
    cf.assert %117, "mismatched size for broadcast"
    %118 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%100, %expanded_54 : tensor<2x?x8xf32>, tensor<2x?x8xf32>) outs(%78 : tensor<2x?x8xf32>) {
    ^bb0(%in: f32, %in_55: f32, %out: f32):
      %135 = arith.addf %in, %in_55 : f32
      linalg.yield %135 : f32
    } -> tensor<2x?x8xf32>
    %119 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%118 : tensor<2x?x8xf32>) outs(%80 : tensor<2x?x8xf64>) {
    ^bb0(%in: f32, %out: f64):
      %135 = arith.extf %in : f32 to f64
      linalg.yield %135 : f64
    } -> tensor<2x?x8xf64>
    %120 = linalg.generic {indexing_maps = [#map, #map10], iterator_types = ["parallel", "parallel", "reduction"]} ins(%119 : tensor<2x?x8xf64>) outs(%83 : tensor<2x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %135 = arith.addf %in, %out : f64
      linalg.yield %135 : f64
    } -> tensor<2x?x1xf64>
    %121 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%120 : tensor<2x?x1xf64>) outs(%82 : tensor<2x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %135 = arith.divf %in, %cst_18 : f64
      linalg.yield %135 : f64
    } -> tensor<2x?x1xf64>
    %122 = linalg.generic {indexing_maps = [#map, #map10, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%119, %121 : tensor<2x?x8xf64>, tensor<2x?x1xf64>) outs(%80 : tensor<2x?x8xf64>) {
    ^bb0(%in: f64, %in_55: f64, %out: f64):
      %135 = arith.subf %in, %in_55 : f64
      linalg.yield %135 : f64
    } -> tensor<2x?x8xf64>
    %123 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%122, %122 : tensor<2x?x8xf64>, tensor<2x?x8xf64>) outs(%80 : tensor<2x?x8xf64>) {
    ^bb0(%in: f64, %in_55: f64, %out: f64):
      %135 = arith.mulf %in, %in_55 : f64
      linalg.yield %135 : f64
    } -> tensor<2x?x8xf64>
    %124 = linalg.generic {indexing_maps = [#map, #map10], iterator_types = ["parallel", "parallel", "reduction"]} ins(%123 : tensor<2x?x8xf64>) outs(%83 : tensor<2x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %135 = arith.addf %in, %out : f64
      linalg.yield %135 : f64
    } -> tensor<2x?x1xf64>
    %125 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%124 : tensor<2x?x1xf64>) outs(%82 : tensor<2x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %135 = arith.divf %in, %cst_18 : f64
      linalg.yield %135 : f64
    } -> tensor<2x?x1xf64>
    %126 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%125 : tensor<2x?x1xf64>) outs(%90 : tensor<2x?x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %135 = arith.truncf %in : f64 to f32
      linalg.yield %135 : f32
    } -> tensor<2x?x1xf32>
    %127 = linalg.generic {indexing_maps = [#map, #map10], iterator_types = ["parallel", "parallel", "reduction"]} ins(%118 : tensor<2x?x8xf32>) outs(%92 : tensor<2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %135 = arith.addf %in, %out : f32
      linalg.yield %135 : f32
    } -> tensor<2x?x1xf32>
    %128 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%127 : tensor<2x?x1xf32>) outs(%90 : tensor<2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %135 = arith.divf %in, %cst_19 : f32
      linalg.yield %135 : f32
    } -> tensor<2x?x1xf32>
    %129 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%126 : tensor<2x?x1xf32>) outs(%90 : tensor<2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %135 = arith.truncf %cst_11 : f64 to f32
      %136 = arith.addf %in, %135 : f32
      linalg.yield %136 : f32
    } -> tensor<2x?x1xf32>
    %130 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%129 : tensor<2x?x1xf32>) outs(%90 : tensor<2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %135 = math.rsqrt %in : f32
      linalg.yield %135 : f32
    } -> tensor<2x?x1xf32>
    %131 = linalg.generic {indexing_maps = [#map, #map10, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%118, %128 : tensor<2x?x8xf32>, tensor<2x?x1xf32>) outs(%78 : tensor<2x?x8xf32>) {
    ^bb0(%in: f32, %in_55: f32, %out: f32):
      %135 = arith.subf %in, %in_55 : f32
      linalg.yield %135 : f32
    } -> tensor<2x?x8xf32>
    %132 = linalg.generic {indexing_maps = [#map, #map10, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%131, %130 : tensor<2x?x8xf32>, tensor<2x?x1xf32>) outs(%78 : tensor<2x?x8xf32>) {
    ^bb0(%in: f32, %in_55: f32, %out: f32):
      %135 = arith.mulf %in, %in_55 : f32
      linalg.yield %135 : f32
    } -> tensor<2x?x8xf32>
    %133 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%132, %cst_4 : tensor<2x?x8xf32>, tensor<8xf32>) outs(%78 : tensor<2x?x8xf32>) {
    ^bb0(%in: f32, %in_55: f32, %out: f32):
      %135 = arith.mulf %in, %in_55 : f32
      linalg.yield %135 : f32
    } -> tensor<2x?x8xf32>
    %134 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%133, %cst_3 : tensor<2x?x8xf32>, tensor<8xf32>) outs(%78 : tensor<2x?x8xf32>) {
    ^bb0(%in: f32, %in_55: f32, %out: f32):
      %135 = arith.addf %in, %in_55 : f32
      linalg.yield %135 : f32
    } -> tensor<2x?x8xf32>
    return %134 : tensor<2x?x8xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_8_torch.float32_5: "0x04000000B3D8393D0FD64D3DAA7EB43D67864D39D5373E3D66B2933D4D0AB83C2D77C93C",
      torch_tensor_8_torch.float32_4: "0x0400000058EA883F5779813FC48C813FC00C8A3FBA98873F833A8C3F77B0843F074F833F",
      torch_tensor_8_torch.float32_3: "0x04000000BB0643BDEB28B9BD988FA1BD23EA5F3D3DD085BDED5AD93DB31EFBBC2D76F4BD",
      torch_tensor_8_16_torch.float32: "0x04000000783F7FBCEC43703E6C3211BE8E391B3D75B47D3EE0433A3C2FF7ECBD50F378BD788C30BC2073FBBCF3AD143D56CE8D3EE7D33E3DD1D699BD8E78893DD0E9553E05C83B3E723B47BEE647203D463F08BED0AF41BDA2EFFD3DDB6802BE8884083E3111843E847CE03CB078EFBDD609A6BD4C2CC03DB18FE4BD11C80E3EDFB957BE97644FBEAE9453BE78E7FD3BC3D7673EA12225BE96B6643EC1465BBD66D01A3E6052D63DF95F37BE04E2693E76C24B3EFA68A73E108C143E1A7D13BEECBD8F3E1B7C753D6F7BF83DE39637BE40A5D5BAC68659BEC8B952BC1FE7123E755A0EBE48C1003ECA5E2C3E658CA83D2088DDBD1A643ABE3D1120BD5DF8F13D2492A73E29CD253E7B4A8A3DD584FF3D874865BECAD90EBED448323EE86469BD26BC433E74D732BE44DD2CBD594E29BE8C29223EBA84663DA1C78E3E49A1243EDD393C3E9BF4CA3D80ED01BC0EB01A3D4E5A873D88DB153E4D3FA8BDC0B28F3E4C08913D3CB338BE875EF0BD24DB873E2D1C6D3EC4DB25BEADC2863EA4C93F3E16AC453EFDA5923E868AEEBDE81F363E4B1BD23D77FC92BD8D8BF93D44F19A3CF299563E003429B90388A3BDD651063EC247083EA06855BDACFADB3D18D15D3E0AFDAA3C46E9FB3D3A9F2ABD49D1F43D48F2C9BD98BBEFBDA4C83BBD0915853E2CE1ECBCDA5C4E3D72A1EFBD2220993E8D08943EAE7812BE0C9126BE6BF6CCBD2B80AF3D",
      torch_tensor_16_torch.float32: "0x04000000DC793DBE9CED0CBE10C334BE0BE3733EFAD5803E7871843C0281EFBDF9EE953ED0FE923E9335E43D0FE4CFBD6C81C53EFE557A3ED9483EBECF73B83E2C46A53E",
      torch_tensor_16_8_torch.float32: "0x0400000076A73B3E2481B1BD84B2B9BD44E0323E0DAEB13E7721013E6C6809BE4D31D3BD562D96BE2EE0223ED41115BEAA3E7CBE457CC33E887944BE5BAA003D34B4403E202E823DC56336BE55956FBEA89CBB3E3413B13D7E2BA23E1C703FBD8C8FE23D6E26F6BC56DA383CFA8007BEFAF1FB3D61B5443E01C6BC3D60E89EBCF9612FBE7AFBAF3ED53070BE7369433E3FEAB9BD2F8A02BE80BBFE3D710602BEE0E3F93D15368E3DFEFC56BEAEECDB3DEE1A553EF6BC693E62935D3D46FC89BE40ACF9BBA06C1C3E7F1600BEEC5D173EE42DAA3E01F9D7BD868BA43D4F5B653E0C981B3D22A3AD3D070F103EB4FE82BE0066FA3DD9AD9D3ECFBACE3E1C0E723E04A3F63D97E32E3EE72C00BE4ABD67BE24C574BEE49BE33E48AAA53E4A7918BE6238633E5F4CB43E183FCB3EFD03A43E8E579C3ED43116BD630BCFBDCB4FBB3E9E06883EF2671EBE0186C23EA78C873EB99A853ED79D5CBEB5CEEB3D669A54BD8687AA3ED063303C00030D3E9882883D14A26C3ECA521CBD0366353E1D3D36BE61FAB93D70FA1ABE07F390BE4EE93CBE99448F3E6CC9453E50BED43EC258C13E6EBF70BEC1D321BE9AB149BD3FDC12BE0F427E3EDD1053BE1BFA1EBE0E739FBEA94711BE3E6BA43ECAC2A93E89EA823E7F3B8D3EF879C43ECCB47CBD2459333E3AC6B03E141C013E9A18BA3E6DCE863E3024973EA06189BD97F2443E78ABDB3DFFD703BD",
      torch_tensor_8_torch.float32_2: "0x04000000B8D32B3DCD93953B4719883C723A5A3DCDDE3A3BB303303DC31E913CCD4C7B3C",
      torch_tensor_8_torch.float32_1: "0x040000001EEC833FA089883FE579803FC02E803F4536873F17CA813F08CB803F26EF833F",
      torch_tensor_8_torch.float32: "0x040000005FE22E3DA2172A3D15874B3DB7DDFE3C6DCD7C3D5784543D714FA73DEF58233D",
      torch_tensor_8_8_torch.float32: "0x04000000ED7E613D0A0D8A3EC37792BE8BF428BE23A58BBDEDD2E03DF4FD033D9F56BF3E86B0A1BC0F09043E50AE25BDC0A381BD7C4D85BE70EB21BE879284BD16C0FF3C6752753E02156E3E38200FBE2E971BBEBB14093EC3A3BF3E08A78FBC2689A23E34070EBD3510883D0A06B63EC043A7BE680E2EBE1634FBBC97EEB3BD9344BE3E8AE206BEA8B0CBBD4F7A5CBEA3789ABE09E540BE1C75A33EA8804C3E5C9D593EC608BA3DC84B1CBEAA44193E3B61A1BE5C4052BE8CD5B2BDAA44A53E0FD0693EFA7BC8BD18BD303DC85E813E6FB6C43E22C1503E2503813DE331973E50D00BBE86F9C43D36F63ABEEE174BBEAF2FE1BDB4DB843EBC25353E986E07BE04EE113E",
      torch_tensor_24_torch.float32: "0x040000005753323D800B5C3C3F62843D0DBC6C3CA728293CB846593D5296B73D4AD8123DA798963DFE64BE3D6351AA3D63BDC23C9059363D405A0C3D6776203C77E24C3D0973B33D71ACBC3D72E85F3D97507B3D7A46E83C24B2B33D7729EF3CF3237A3C",
      torch_tensor_24_8_torch.float32: "0x04000000287F683E5E57E63E3238C93ED068DE3E5320F13D34118EBE2CA72D3DD7A389BE6CCA9BBE5762CE3EEF14C73E8DC3C5BE96D0F63DC6B90BBDF0462C3C125315BE75DD2B3E23A871BE5A4B443E5E99963E6FBEA73EC2A2843E5587C7BE07A175BEC55B9C3E21BD293EF7447BBE40812EBE8E66E23E91009E3EF6F111BE9C2F90BC6C2FC2BE8A0988BB62DC82BE4EFB70BE9E15433CB1C2963D48D430BE9391A33E92815EBEABD6D53E10B5B63ED8A297BE607D93BCAFEADD3D7C75D83D816FDE3D6CF0323E4021FB3D4E840EBE9AAA8D3EB037D1BE763224BE50B234BCC51FEDBD021C13BE8BC5A5BE39AA9CBD1F77423ED7D481BE7436A23BD5B7C53EF58890BC6C39193DA882073CFE03083E17A0923E7179003FCC199B3E062BF53E1BA97E3D4EA6A0BE62C217BE2057C63E42D55C3D80E140BEBB2670BE5CD2AFBE047FBABE994255BDBFBE813E06E8A73ED771C0BE1B8F8C3E5D7E95BE882D26BCD892E6BD9C2290BC74D5F8BCF2CCA3BE5810ACBE61341ABDE23B113C72CC3CBEA86B703E721ABDBE6EF8E43CA4BDE43E8612FCBD4633D13E565F823E3F5DBDBE36EDBA3E39C922BD1C0E1FBE8DCFD83E3204A4BE2CCA0D3ECCBC99BD236CA23E14E3173E7A44883E66EF7E3EC1BD9FBD5CEBBDBCDE84A3BE302D8C3E6173DC3E68749D3EA81080BEE23FEE3D133486BE402219BE22F15EBE0DF2733E724783BE8A96083DC470733DA5CFB03E1FF283BE06E455BE75E555BE06C3B33EA34092BD48ADCD3E0C36803E9983923D8E6F293DDBCF1CBDA9AD013E20B870BC4FE01F3DE1B6823DD92187BE0FE325BE1BE8D63E1E1DAABE6040513DFA94063F28D1573ED3E47E3C048F94BE07E4683E02DC7CBE007486BDF210F3BDE05A573B0C15243CE44AD63E1631943DBB68DD3ED682A43EDC8139BEF1A3613ED07065BEF63A0FBE964C1D3E1D06193E6070A83E842526BDF38F1C3D30048D3EC4DDB5BEAA49CB3EBFE187BEAEABC53D5E7A78BD53883EBE44049F3DA74DC23EB88A84BDF6FC23BE0FCE19BE97A5B2BE0BCE603E49B92BBE9A0F4CBE7FD357BE75669B3EA3397A3EA48DD93E"
    }
  }
#-}
