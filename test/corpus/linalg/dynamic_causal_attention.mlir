#map = affine_map<(d0, d1, d2) -> (d0, d1)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map2 = affine_map<()[s0] -> (s0 * 2)>
#map3 = affine_map<(d0) -> (d0)>
#map4 = affine_map<(d0, d1) -> (d0, 0)>
#map5 = affine_map<(d0, d1) -> (d1)>
#map6 = affine_map<(d0, d1) -> (d0, d1)>
#map7 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map8 = affine_map<(d0, d1, d2, d3) -> (d2, d3)>
#map9 = affine_map<(d0, d1) -> ()>
#map10 = affine_map<(d0, d1) -> (0, d1)>
#map11 = affine_map<(d0, d1, d2, d3) -> ()>
#map12 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map13 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>
#map14 = affine_map<(d0, d1, d2) -> (d0, d2)>
module {
  func.func @main(%arg0: tensor<2x?xi64>, %arg1: tensor<19x12xf32>, %arg2: tensor<36x12xf32>) -> (tensor<2x12xf32>, tensor<2x12xf32>, tensor<2x?x12xf32>) {
    %c2_i64 = arith.constant 2 : i64
    %c0_i64 = arith.constant 0 : i64
    %c-1_i64 = arith.constant -1 : i64
    %c1_i64 = arith.constant 1 : i64
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c19 = arith.constant 19 : index
    %cst = arith.constant 0.000000e+00 : f32
    %c-1 = arith.constant -1 : index
    %c3_i64 = arith.constant 3 : i64
    %c6_i64 = arith.constant 6 : i64
    %true = arith.constant true
    %cst_0 = arith.constant 0xFF800000 : f32
    %cst_1 = arith.constant dense<0xFF800000> : tensor<f32>
    %cst_2 = arith.constant dense<true> : tensor<i1>
    %cst_3 = arith.constant 4.000000e+00 : f32
    %cst_4 = arith.constant 1.000000e+04 : f32
    %cst_5 = arith.constant 2.000000e+00 : f32
    %dim = tensor.dim %arg0, %c1 : tensor<2x?xi64>
    %0 = arith.index_cast %dim : index to i64
    %1 = tensor.empty(%dim) : tensor<2x?x12xf32>
    %2 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<2x?xi64>) outs(%1 : tensor<2x?x12xf32>) {
    ^bb0(%in: i64, %out: f32):
      %120 = arith.index_cast %in : i64 to index
      %121 = linalg.index 2 : index
      %122 = arith.cmpi slt, %120, %c19 : index
      cf.assert %122, "index must be smaller than dim size"
      %123 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %123, "index must be larger or equal to 0"
      %extracted = tensor.extract %arg1[%120, %121] : tensor<19x12xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x?x12xf32>
    %3 = tensor.empty() : tensor<12x36xf32>
    %transposed = linalg.transpose ins(%arg2 : tensor<36x12xf32>) outs(%3 : tensor<12x36xf32>) permutation = [1, 0] 
    %collapsed = tensor.collapse_shape %2 [[0, 1], [2]] : tensor<2x?x12xf32> into tensor<?x12xf32>
    %4 = affine.apply #map2()[%dim]
    %5 = tensor.empty(%4) : tensor<?x36xf32>
    %6 = linalg.fill ins(%cst : f32) outs(%5 : tensor<?x36xf32>) -> tensor<?x36xf32>
    %7 = linalg.matmul ins(%collapsed, %transposed : tensor<?x12xf32>, tensor<12x36xf32>) outs(%6 : tensor<?x36xf32>) -> tensor<?x36xf32>
    %8 = arith.divsi %4, %c2 : index
    %expanded = tensor.expand_shape %7 [[0, 1], [2]] output_shape [2, %8, 36] : tensor<?x36xf32> into tensor<2x?x36xf32>
    %extracted_slice = tensor.extract_slice %expanded[0, 0, 0] [2, %8, 12] [1, 1, 1] : tensor<2x?x36xf32> to tensor<2x?x12xf32>
    %extracted_slice_6 = tensor.extract_slice %expanded[0, 0, 12] [2, %8, 12] [1, 1, 1] : tensor<2x?x36xf32> to tensor<2x?x12xf32>
    %extracted_slice_7 = tensor.extract_slice %expanded[0, 0, 24] [2, %8, 12] [1, 1, 1] : tensor<2x?x36xf32> to tensor<2x?x12xf32>
    %expanded_8 = tensor.expand_shape %extracted_slice [[0], [1], [2, 3]] output_shape [2, %8, 3, 4] : tensor<2x?x12xf32> into tensor<2x?x3x4xf32>
    %9 = tensor.empty(%8) : tensor<2x3x?x4xf32>
    %transposed_9 = linalg.transpose ins(%expanded_8 : tensor<2x?x3x4xf32>) outs(%9 : tensor<2x3x?x4xf32>) permutation = [0, 2, 1, 3] 
    %expanded_10 = tensor.expand_shape %extracted_slice_6 [[0], [1], [2, 3]] output_shape [2, %8, 3, 4] : tensor<2x?x12xf32> into tensor<2x?x3x4xf32>
    %transposed_11 = linalg.transpose ins(%expanded_10 : tensor<2x?x3x4xf32>) outs(%9 : tensor<2x3x?x4xf32>) permutation = [0, 2, 1, 3] 
    %expanded_12 = tensor.expand_shape %extracted_slice_7 [[0], [1], [2, 3]] output_shape [2, %8, 3, 4] : tensor<2x?x12xf32> into tensor<2x?x3x4xf32>
    %transposed_13 = linalg.transpose ins(%expanded_12 : tensor<2x?x3x4xf32>) outs(%9 : tensor<2x3x?x4xf32>) permutation = [0, 2, 1, 3] 
    %10 = tensor.empty(%dim) : tensor<?xi64>
    %11 = linalg.generic {indexing_maps = [#map3], iterator_types = ["parallel"]} outs(%10 : tensor<?xi64>) {
    ^bb0(%out: i64):
      %120 = linalg.index 0 : index
      %121 = arith.index_cast %120 : index to i64
      linalg.yield %121 : i64
    } -> tensor<?xi64>
    %12 = tensor.empty() : tensor<2xi64>
    %13 = linalg.generic {indexing_maps = [#map3], iterator_types = ["parallel"]} outs(%12 : tensor<2xi64>) {
    ^bb0(%out: i64):
      %120 = linalg.index 0 : index
      %121 = arith.index_cast %120 : index to i64
      %122 = arith.muli %121, %c2_i64 : i64
      linalg.yield %122 : i64
    } -> tensor<2xi64>
    %14 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel"]} ins(%13 : tensor<2xi64>) outs(%12 : tensor<2xi64>) {
    ^bb0(%in: i64, %out: i64):
      %120 = arith.sitofp %in : i64 to f32
      %121 = arith.negf %120 : f32
      %122 = arith.fptosi %121 : f32 to i64
      linalg.yield %122 : i64
    } -> tensor<2xi64>
    %15 = tensor.empty() : tensor<2xf32>
    %16 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel"]} ins(%14 : tensor<2xi64>) outs(%15 : tensor<2xf32>) {
    ^bb0(%in: i64, %out: f32):
      %120 = arith.sitofp %in : i64 to f32
      %121 = arith.divf %120, %cst_3 : f32
      linalg.yield %121 : f32
    } -> tensor<2xf32>
    %17 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel"]} ins(%16 : tensor<2xf32>) outs(%15 : tensor<2xf32>) {
    ^bb0(%in: f32, %out: f32):
      %120 = math.powf %cst_4, %in : f32
      linalg.yield %120 : f32
    } -> tensor<2xf32>
    %expanded_14 = tensor.expand_shape %11 [[0, 1]] output_shape [%dim, 1] : tensor<?xi64> into tensor<?x1xi64>
    %18 = tensor.empty(%dim) : tensor<?x2xf32>
    %19 = linalg.generic {indexing_maps = [#map4, #map5, #map6], iterator_types = ["parallel", "parallel"]} ins(%expanded_14, %17 : tensor<?x1xi64>, tensor<2xf32>) outs(%18 : tensor<?x2xf32>) {
    ^bb0(%in: i64, %in_39: f32, %out: f32):
      %120 = arith.sitofp %in : i64 to f32
      %121 = arith.mulf %120, %in_39 : f32
      linalg.yield %121 : f32
    } -> tensor<?x2xf32>
    %concat = tensor.concat dim(1) %19, %19 : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x4xf32>
    %dim_15 = tensor.dim %19, %c0 : tensor<?x2xf32>
    %20 = tensor.empty(%dim_15) : tensor<?x4xf32>
    %21 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel"]} ins(%concat : tensor<?x4xf32>) outs(%20 : tensor<?x4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %120 = math.cos %in : f32
      linalg.yield %120 : f32
    } -> tensor<?x4xf32>
    %22 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel"]} ins(%concat : tensor<?x4xf32>) outs(%20 : tensor<?x4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %120 = math.sin %in : f32
      linalg.yield %120 : f32
    } -> tensor<?x4xf32>
    %23 = arith.cmpi eq, %8, %dim_15 : index
    cf.assert %23, "mismatched size for broadcast"
    %24 = linalg.generic {indexing_maps = [#map7, #map8, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_9, %21 : tensor<2x3x?x4xf32>, tensor<?x4xf32>) outs(%9 : tensor<2x3x?x4xf32>) {
    ^bb0(%in: f32, %in_39: f32, %out: f32):
      %120 = arith.mulf %in, %in_39 : f32
      linalg.yield %120 : f32
    } -> tensor<2x3x?x4xf32>
    %extracted_slice_16 = tensor.extract_slice %transposed_9[0, 0, 0, 2] [2, 3, %8, 2] [1, 1, 1, 1] : tensor<2x3x?x4xf32> to tensor<2x3x?x2xf32>
    %25 = tensor.empty(%8) : tensor<2x3x?x2xf32>
    %26 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%extracted_slice_16 : tensor<2x3x?x2xf32>) outs(%25 : tensor<2x3x?x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      %120 = arith.negf %in : f32
      linalg.yield %120 : f32
    } -> tensor<2x3x?x2xf32>
    %extracted_slice_17 = tensor.extract_slice %transposed_9[0, 0, 0, 0] [2, 3, %8, 2] [1, 1, 1, 1] : tensor<2x3x?x4xf32> to tensor<2x3x?x2xf32>
    %concat_18 = tensor.concat dim(3) %26, %extracted_slice_17 : (tensor<2x3x?x2xf32>, tensor<2x3x?x2xf32>) -> tensor<2x3x?x4xf32>
    %dim_19 = tensor.dim %26, %c2 : tensor<2x3x?x2xf32>
    %27 = arith.cmpi eq, %dim_19, %dim_15 : index
    cf.assert %27, "mismatched size for broadcast"
    %28 = tensor.empty(%dim_19) : tensor<2x3x?x4xf32>
    %29 = linalg.generic {indexing_maps = [#map7, #map8, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%concat_18, %22 : tensor<2x3x?x4xf32>, tensor<?x4xf32>) outs(%28 : tensor<2x3x?x4xf32>) {
    ^bb0(%in: f32, %in_39: f32, %out: f32):
      %120 = arith.mulf %in, %in_39 : f32
      linalg.yield %120 : f32
    } -> tensor<2x3x?x4xf32>
    %30 = arith.cmpi eq, %8, %dim_19 : index
    cf.assert %30, "mismatched size for broadcast"
    %31 = linalg.generic {indexing_maps = [#map7, #map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%24, %29 : tensor<2x3x?x4xf32>, tensor<2x3x?x4xf32>) outs(%9 : tensor<2x3x?x4xf32>) {
    ^bb0(%in: f32, %in_39: f32, %out: f32):
      %120 = arith.addf %in, %in_39 : f32
      linalg.yield %120 : f32
    } -> tensor<2x3x?x4xf32>
    cf.assert %23, "mismatched size for broadcast"
    %32 = linalg.generic {indexing_maps = [#map7, #map8, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_11, %21 : tensor<2x3x?x4xf32>, tensor<?x4xf32>) outs(%9 : tensor<2x3x?x4xf32>) {
    ^bb0(%in: f32, %in_39: f32, %out: f32):
      %120 = arith.mulf %in, %in_39 : f32
      linalg.yield %120 : f32
    } -> tensor<2x3x?x4xf32>
    %extracted_slice_20 = tensor.extract_slice %transposed_11[0, 0, 0, 2] [2, 3, %8, 2] [1, 1, 1, 1] : tensor<2x3x?x4xf32> to tensor<2x3x?x2xf32>
    %33 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%extracted_slice_20 : tensor<2x3x?x2xf32>) outs(%25 : tensor<2x3x?x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      %120 = arith.negf %in : f32
      linalg.yield %120 : f32
    } -> tensor<2x3x?x2xf32>
    %extracted_slice_21 = tensor.extract_slice %transposed_11[0, 0, 0, 0] [2, 3, %8, 2] [1, 1, 1, 1] : tensor<2x3x?x4xf32> to tensor<2x3x?x2xf32>
    %concat_22 = tensor.concat dim(3) %33, %extracted_slice_21 : (tensor<2x3x?x2xf32>, tensor<2x3x?x2xf32>) -> tensor<2x3x?x4xf32>
    %dim_23 = tensor.dim %33, %c2 : tensor<2x3x?x2xf32>
    %34 = arith.cmpi eq, %dim_23, %dim_15 : index
    cf.assert %34, "mismatched size for broadcast"
    %35 = tensor.empty(%dim_23) : tensor<2x3x?x4xf32>
    %36 = linalg.generic {indexing_maps = [#map7, #map8, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%concat_22, %22 : tensor<2x3x?x4xf32>, tensor<?x4xf32>) outs(%35 : tensor<2x3x?x4xf32>) {
    ^bb0(%in: f32, %in_39: f32, %out: f32):
      %120 = arith.mulf %in, %in_39 : f32
      linalg.yield %120 : f32
    } -> tensor<2x3x?x4xf32>
    %37 = arith.cmpi eq, %8, %dim_23 : index
    cf.assert %37, "mismatched size for broadcast"
    %38 = linalg.generic {indexing_maps = [#map7, #map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%32, %36 : tensor<2x3x?x4xf32>, tensor<2x3x?x4xf32>) outs(%9 : tensor<2x3x?x4xf32>) {
    ^bb0(%in: f32, %in_39: f32, %out: f32):
      %120 = arith.addf %in, %in_39 : f32
      linalg.yield %120 : f32
    } -> tensor<2x3x?x4xf32>
    %39 = arith.cmpi sge, %0, %c0_i64 : i64
    cf.assert %39, "negative values not allowed in new dimensions"
    cf.assert %39, "negative values not allowed in new dimensions"
    %40 = tensor.empty(%dim, %dim) : tensor<?x?xi1>
    %41 = linalg.generic {indexing_maps = [#map9, #map6], iterator_types = ["parallel", "parallel"]} ins(%cst_2 : tensor<i1>) outs(%40 : tensor<?x?xi1>) {
    ^bb0(%in: i1, %out: i1):
      linalg.yield %in : i1
    } -> tensor<?x?xi1>
    %expanded_24 = tensor.expand_shape %11 [[0, 1]] output_shape [1, %dim] : tensor<?xi64> into tensor<1x?xi64>
    %42 = tensor.empty(%dim, %dim) : tensor<?x?xi64>
    %43 = linalg.generic {indexing_maps = [#map10, #map4, #map6], iterator_types = ["parallel", "parallel"]} ins(%expanded_24, %expanded_14 : tensor<1x?xi64>, tensor<?x1xi64>) outs(%42 : tensor<?x?xi64>) {
    ^bb0(%in: i64, %in_39: i64, %out: i64):
      %120 = arith.subi %in, %in_39 : i64
      linalg.yield %120 : i64
    } -> tensor<?x?xi64>
    %44 = tensor.empty(%dim, %dim) : tensor<?x?xi1>
    %45 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel"]} ins(%43 : tensor<?x?xi64>) outs(%44 : tensor<?x?xi1>) {
    ^bb0(%in: i64, %out: i1):
      %120 = arith.cmpi sle, %in, %c0_i64 : i64
      linalg.yield %120 : i1
    } -> tensor<?x?xi1>
    cf.assert %true, "mismatched size for broadcast"
    cf.assert %true, "mismatched size for broadcast"
    %46 = linalg.generic {indexing_maps = [#map6, #map6, #map6], iterator_types = ["parallel", "parallel"]} ins(%45, %41 : tensor<?x?xi1>, tensor<?x?xi1>) outs(%44 : tensor<?x?xi1>) {
    ^bb0(%in: i1, %in_39: i1, %out: i1):
      %120 = arith.andi %in, %in_39 : i1
      linalg.yield %120 : i1
    } -> tensor<?x?xi1>
    %47 = tensor.empty(%8) : tensor<2x3x4x?xf32>
    %transposed_25 = linalg.transpose ins(%38 : tensor<2x3x?x4xf32>) outs(%47 : tensor<2x3x4x?xf32>) permutation = [0, 1, 3, 2] 
    %48 = arith.cmpi sge, %0, %c0_i64 : i64
    cf.assert %48, "unimplemented: dynamic negative broadcast sizes"
    %49 = tensor.empty(%dim) : tensor<2x3x?x4xf32>
    %50 = linalg.generic {indexing_maps = [#map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%49 : tensor<2x3x?x4xf32>) {
    ^bb0(%out: f32):
      %120 = linalg.index 0 : index
      %121 = linalg.index 1 : index
      %122 = linalg.index 2 : index
      %123 = linalg.index 3 : index
      %124 = arith.cmpi eq, %8, %c1 : index
      %125 = arith.select %124, %c0, %122 : index
      %extracted = tensor.extract %31[%120, %121, %125, %123] : tensor<2x3x?x4xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x3x?x4xf32>
    %collapsed_26 = tensor.collapse_shape %50 [[0, 1], [2], [3]] : tensor<2x3x?x4xf32> into tensor<6x?x4xf32>
    cf.assert %48, "unimplemented: dynamic negative broadcast sizes"
    %51 = tensor.empty(%dim) : tensor<2x3x4x?xf32>
    %52 = linalg.generic {indexing_maps = [#map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%51 : tensor<2x3x4x?xf32>) {
    ^bb0(%out: f32):
      %120 = linalg.index 0 : index
      %121 = linalg.index 1 : index
      %122 = linalg.index 2 : index
      %123 = linalg.index 3 : index
      %124 = arith.cmpi eq, %8, %c1 : index
      %125 = arith.select %124, %c0, %123 : index
      %extracted = tensor.extract %transposed_25[%120, %121, %122, %125] : tensor<2x3x4x?xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x3x4x?xf32>
    %collapsed_27 = tensor.collapse_shape %52 [[0, 1], [2], [3]] : tensor<2x3x4x?xf32> into tensor<6x4x?xf32>
    %53 = tensor.empty(%dim, %dim) : tensor<6x?x?xf32>
    %54 = linalg.fill ins(%cst : f32) outs(%53 : tensor<6x?x?xf32>) -> tensor<6x?x?xf32>
    %55 = linalg.batch_matmul ins(%collapsed_26, %collapsed_27 : tensor<6x?x4xf32>, tensor<6x4x?xf32>) outs(%54 : tensor<6x?x?xf32>) -> tensor<6x?x?xf32>
    %56 = arith.muli %0, %c6_i64 : i64
    %57 = arith.cmpi slt, %0, %c0_i64 : i64
    %58 = arith.select %57, %c6_i64, %56 : i64
    %59 = arith.extui %57 : i1 to i64
    %60 = arith.muli %58, %0 : i64
    %61 = arith.addi %59, %c1_i64 : i64
    %62 = arith.select %57, %c6_i64, %60 : i64
    %63 = arith.select %57, %61, %59 : i64
    %64 = arith.cmpi sle, %63, %c1_i64 : i64
    cf.assert %64, "must have at most one inferred (negative) dimension"
    %65 = arith.muli %56, %0 : i64
    %66 = arith.divsi %65, %62 : i64
    %67 = arith.select %57, %66, %0 : i64
    %from_elements = tensor.from_elements %c2_i64, %c3_i64, %67, %67 : tensor<4xi64>
    %reshape = tensor.reshape %55(%from_elements) : (tensor<6x?x?xf32>, tensor<4xi64>) -> tensor<2x3x?x?xf32>
    %68 = arith.index_cast %67 : i64 to index
    %69 = tensor.empty(%68, %68) : tensor<2x3x?x?xf32>
    %70 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%reshape : tensor<2x3x?x?xf32>) outs(%69 : tensor<2x3x?x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %120 = arith.divf %in, %cst_5 : f32
      linalg.yield %120 : f32
    } -> tensor<2x3x?x?xf32>
    %71 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel"]} ins(%46 : tensor<?x?xi1>) outs(%44 : tensor<?x?xi1>) {
    ^bb0(%in: i1, %out: i1):
      %120 = arith.xori %in, %true : i1
      linalg.yield %120 : i1
    } -> tensor<?x?xi1>
    %72 = arith.cmpi eq, %dim, %68 : index
    cf.assert %72, "mismatched size for broadcast"
    cf.assert %72, "mismatched size for broadcast"
    %73 = tensor.empty(%dim, %dim) : tensor<2x3x?x?xf32>
    %74 = linalg.generic {indexing_maps = [#map8, #map11, #map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%71, %cst_1, %70 : tensor<?x?xi1>, tensor<f32>, tensor<2x3x?x?xf32>) outs(%73 : tensor<2x3x?x?xf32>) {
    ^bb0(%in: i1, %in_39: f32, %in_40: f32, %out: f32):
      %120 = arith.select %in, %in_39, %in_40 : f32
      linalg.yield %120 : f32
    } -> tensor<2x3x?x?xf32>
    %75 = tensor.empty(%dim) : tensor<2x3x?xi64>
    %76 = linalg.fill ins(%c0_i64 : i64) outs(%75 : tensor<2x3x?xi64>) -> tensor<2x3x?xi64>
    %77 = tensor.empty(%dim) : tensor<2x3x?xf32>
    %78 = linalg.fill ins(%cst_0 : f32) outs(%77 : tensor<2x3x?xf32>) -> tensor<2x3x?xf32>
    %79:2 = linalg.generic {indexing_maps = [#map7, #map12, #map12], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%74 : tensor<2x3x?x?xf32>) outs(%78, %76 : tensor<2x3x?xf32>, tensor<2x3x?xi64>) {
    ^bb0(%in: f32, %out: f32, %out_39: i64):
      %120 = linalg.index 3 : index
      %121 = arith.index_cast %120 : index to i64
      %122 = arith.maximumf %in, %out : f32
      %123 = arith.cmpf ogt, %in, %out : f32
      %124 = arith.select %123, %121, %out_39 : i64
      linalg.yield %122, %124 : f32, i64
    } -> (tensor<2x3x?xf32>, tensor<2x3x?xi64>)
    %expanded_28 = tensor.expand_shape %79#0 [[0], [1], [2, 3]] output_shape [2, 3, %dim, 1] : tensor<2x3x?xf32> into tensor<2x3x?x1xf32>
    %80 = linalg.generic {indexing_maps = [#map7, #map13, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%74, %expanded_28 : tensor<2x3x?x?xf32>, tensor<2x3x?x1xf32>) outs(%73 : tensor<2x3x?x?xf32>) {
    ^bb0(%in: f32, %in_39: f32, %out: f32):
      %120 = arith.subf %in, %in_39 : f32
      linalg.yield %120 : f32
    } -> tensor<2x3x?x?xf32>
    %81 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%80 : tensor<2x3x?x?xf32>) outs(%73 : tensor<2x3x?x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %120 = math.exp %in : f32
      linalg.yield %120 : f32
    } -> tensor<2x3x?x?xf32>
    %82 = tensor.empty(%dim) : tensor<2x3x?x1xf32>
    %83 = linalg.fill ins(%cst : f32) outs(%82 : tensor<2x3x?x1xf32>) -> tensor<2x3x?x1xf32>
    %84 = linalg.generic {indexing_maps = [#map7, #map13], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%81 : tensor<2x3x?x?xf32>) outs(%83 : tensor<2x3x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %120 = arith.addf %in, %out : f32
      linalg.yield %120 : f32
    } -> tensor<2x3x?x1xf32>
    %85 = linalg.generic {indexing_maps = [#map7, #map13, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%81, %84 : tensor<2x3x?x?xf32>, tensor<2x3x?x1xf32>) outs(%73 : tensor<2x3x?x?xf32>) {
    ^bb0(%in: f32, %in_39: f32, %out: f32):
      %120 = arith.divf %in, %in_39 : f32
      linalg.yield %120 : f32
    } -> tensor<2x3x?x?xf32>
    cf.assert %48, "unimplemented: dynamic negative broadcast sizes"
    cf.assert %48, "unimplemented: dynamic negative broadcast sizes"
    %86 = tensor.empty(%dim, %dim) : tensor<2x3x?x?xf32>
    %87 = linalg.generic {indexing_maps = [#map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%86 : tensor<2x3x?x?xf32>) {
    ^bb0(%out: f32):
      %120 = linalg.index 0 : index
      %121 = linalg.index 1 : index
      %122 = linalg.index 2 : index
      %123 = linalg.index 3 : index
      %124 = arith.cmpi eq, %dim, %c1 : index
      %125 = arith.select %124, %c0, %122 : index
      %126 = arith.select %124, %c0, %123 : index
      %extracted = tensor.extract %85[%120, %121, %125, %126] : tensor<2x3x?x?xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x3x?x?xf32>
    cf.assert %64, "must have at most one inferred (negative) dimension"
    %from_elements_29 = tensor.from_elements %c6_i64, %67, %67 : tensor<3xi64>
    %reshape_30 = tensor.reshape %87(%from_elements_29) : (tensor<2x3x?x?xf32>, tensor<3xi64>) -> tensor<6x?x?xf32>
    cf.assert %48, "unimplemented: dynamic negative broadcast sizes"
    %88 = linalg.generic {indexing_maps = [#map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%49 : tensor<2x3x?x4xf32>) {
    ^bb0(%out: f32):
      %120 = linalg.index 0 : index
      %121 = linalg.index 1 : index
      %122 = linalg.index 2 : index
      %123 = linalg.index 3 : index
      %124 = arith.cmpi eq, %8, %c1 : index
      %125 = arith.select %124, %c0, %122 : index
      %extracted = tensor.extract %transposed_13[%120, %121, %125, %123] : tensor<2x3x?x4xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x3x?x4xf32>
    %collapsed_31 = tensor.collapse_shape %88 [[0, 1], [2], [3]] : tensor<2x3x?x4xf32> into tensor<6x?x4xf32>
    %89 = arith.cmpi eq, %67, %0 : i64
    cf.assert %89, "mismatching contracting dimension"
    %90 = tensor.empty(%68) : tensor<6x?x4xf32>
    %91 = linalg.fill ins(%cst : f32) outs(%90 : tensor<6x?x4xf32>) -> tensor<6x?x4xf32>
    %92 = linalg.batch_matmul ins(%reshape_30, %collapsed_31 : tensor<6x?x?xf32>, tensor<6x?x4xf32>) outs(%91 : tensor<6x?x4xf32>) -> tensor<6x?x4xf32>
    %expanded_32 = tensor.expand_shape %92 [[0, 1], [2], [3]] output_shape [2, 3, %68, 4] : tensor<6x?x4xf32> into tensor<2x3x?x4xf32>
    %93 = tensor.empty(%68) : tensor<2x?x3x4xf32>
    %transposed_33 = linalg.transpose ins(%expanded_32 : tensor<2x3x?x4xf32>) outs(%93 : tensor<2x?x3x4xf32>) permutation = [0, 2, 1, 3] 
    %collapsed_34 = tensor.collapse_shape %transposed_33 [[0], [1], [2, 3]] : tensor<2x?x3x4xf32> into tensor<2x?x12xf32>
    %94 = arith.addi %67, %c-1_i64 : i64
    %95 = arith.addi %94, %67 : i64
    %96 = arith.cmpi sge, %94, %c0_i64 : i64
    %97 = arith.select %96, %94, %95 : i64
    %98 = arith.maxsi %97, %c0_i64 : i64
    %99 = arith.minsi %98, %67 : i64
    %100 = arith.index_cast %99 : i64 to index
    %extracted_slice_35 = tensor.extract_slice %collapsed_34[0, %100, 0] [2, 1, 12] [1, 1, 1] : tensor<2x?x12xf32> to tensor<2x1x12xf32>
    %collapsed_36 = tensor.collapse_shape %extracted_slice_35 [[0, 1], [2]] : tensor<2x1x12xf32> into tensor<2x12xf32>
    %101 = tensor.empty() : tensor<2x12xf32>
    %102 = linalg.fill ins(%cst : f32) outs(%101 : tensor<2x12xf32>) -> tensor<2x12xf32>
    %103 = linalg.generic {indexing_maps = [#map1, #map14], iterator_types = ["parallel", "reduction", "parallel"]} ins(%collapsed_34 : tensor<2x?x12xf32>) outs(%102 : tensor<2x12xf32>) {
    ^bb0(%in: f32, %out: f32):
      %120 = arith.addf %in, %out : f32
      linalg.yield %120 : f32
    } -> tensor<2x12xf32>
    %104 = linalg.generic {indexing_maps = [#map6, #map6], iterator_types = ["parallel", "parallel"]} ins(%103 : tensor<2x12xf32>) outs(%101 : tensor<2x12xf32>) {
    ^bb0(%in: f32, %out: f32):
      %120 = arith.sitofp %67 : i64 to f32
      %121 = arith.divf %in, %120 : f32
      linalg.yield %121 : f32
    } -> tensor<2x12xf32>
    %105 = arith.minsi %67, %c1_i64 : i64
    %106 = arith.index_cast %105 : i64 to index
    %107 = arith.subi %68, %106 : index
    %108 = arith.maxsi %107, %c0 : index
    %extracted_slice_37 = tensor.extract_slice %collapsed_34[0, %106, 0] [2, %108, 12] [1, 1, 1] : tensor<2x?x12xf32> to tensor<2x?x12xf32>
    %109 = arith.minsi %67, %c0_i64 : i64
    %110 = arith.index_cast %109 : i64 to index
    %111 = arith.addi %68, %c-1 : index
    %112 = arith.cmpi slt, %111, %c0 : index
    %113 = arith.select %112, %c-1, %111 : index
    %114 = arith.minsi %113, %68 : index
    %115 = arith.subi %114, %110 : index
    %116 = arith.maxsi %115, %c0 : index
    %extracted_slice_38 = tensor.extract_slice %collapsed_34[0, %110, 0] [2, %116, 12] [1, 1, 1] : tensor<2x?x12xf32> to tensor<2x?x12xf32>
    %117 = arith.cmpi eq, %108, %116 : index
    cf.assert %117, "mismatched size for broadcast"
    %118 = tensor.empty(%108) : tensor<2x?x12xf32>
    %119 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice_37, %extracted_slice_38 : tensor<2x?x12xf32>, tensor<2x?x12xf32>) outs(%118 : tensor<2x?x12xf32>) {
    ^bb0(%in: f32, %in_39: f32, %out: f32):
      %120 = arith.subf %in, %in_39 : f32
      linalg.yield %120 : f32
    } -> tensor<2x?x12xf32>
    return %collapsed_36, %104, %119 : tensor<2x12xf32>, tensor<2x12xf32>, tensor<2x?x12xf32>
  }
}
