#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (0, d1, 0, 0)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, 0)>
#map3 = affine_map<(d0, d1, d2, d3) -> ()>
#map4 = affine_map<(d0) -> (d0)>
#map5 = affine_map<(d0) -> ()>
#map6 = affine_map<(d0, d1, d2, d3) -> (d0, 0, 0, 0)>
#map7 = affine_map<(d0, d1, d2, d3) -> (0, 0, 0)>
#map8 = affine_map<(d0, d1, d2, d3) -> (d2, 0)>
#map9 = affine_map<(d0, d1, d2, d3) -> (d3)>
#map10 = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @main(%arg0: tensor<2x3x4x4xf32>) -> tensor<2x1x9x11xf32> {
    %c31_i64 = arith.constant 31 : i64
    %c-1_i64 = arith.constant -1 : i64
    %c14_i64 = arith.constant 14 : i64
    %c0_i64 = arith.constant 0 : i64
    %c1_i64 = arith.constant 1 : i64
    %c2_i64 = arith.constant 2 : i64
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 0.000000e+00 : f64
    %cst_1 = arith.constant 1.000000e+00 : f32
    %c32_i64 = arith.constant 32 : i64
    %cst_2 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_3 = arith.constant 2.9090909090909092 : f64
    %cst_4 = arith.constant 3.5555555555555554 : f64
    %cst_5 = arith.constant 1.000000e-02 : f64
    %cst_6 = arith.constant 1.000000e-05 : f64
    %cst_7 = arith.constant dense_resource<torch_tensor_3_4_3_3_torch.float32> : tensor<3x4x3x3xf32>
    %cst_8 = arith.constant dense_resource<torch_tensor_4_torch.float32> : tensor<4xf32>
    %c2 = arith.constant 2 : index
    %cst_9 = arith.constant 4.900000e+01 : f64
    %cst_10 = arith.constant 4.900000e+01 : f32
    %cst_11 = arith.constant 2.000000e+00 : f32
    %cst_12 = arith.constant 5.000000e-01 : f32
    %c0 = arith.constant 0 : index
    %cst_13 = arith.constant 1.500000e+01 : f32
    %c16_i64 = arith.constant 16 : i64
    %cst_14 = arith.constant dense<13> : tensor<i64>
    %0 = tensor.empty() : tensor<4x3x3x3xf32>
    %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<4x3x3x3xf32>) -> tensor<4x3x3x3xf32>
    %2 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%1 : tensor<4x3x3x3xf32>) {
    ^bb0(%out: f32):
      %93 = linalg.index 0 : index
      %94 = linalg.index 1 : index
      %95 = linalg.index 2 : index
      %96 = linalg.index 3 : index
      %97 = arith.subi %c2, %95 : index
      %98 = arith.subi %c2, %96 : index
      %extracted = tensor.extract %cst_7[%94, %93, %97, %98] : tensor<3x4x3x3xf32>
      linalg.yield %extracted : f32
    } -> tensor<4x3x3x3xf32>
    %3 = tensor.empty() : tensor<2x3x9x9xf32>
    %4 = linalg.fill ins(%cst : f32) outs(%3 : tensor<2x3x9x9xf32>) -> tensor<2x3x9x9xf32>
    %inserted_slice = tensor.insert_slice %arg0 into %4[0, 0, 1, 1] [2, 3, 4, 4] [1, 1, 2, 2] : tensor<2x3x4x4xf32> into tensor<2x3x9x9xf32>
    %5 = tensor.empty() : tensor<2x4x7x7xf32>
    %broadcasted = linalg.broadcast ins(%cst_8 : tensor<4xf32>) outs(%5 : tensor<2x4x7x7xf32>) dimensions = [0, 2, 3] 
    %6 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%inserted_slice, %2 : tensor<2x3x9x9xf32>, tensor<4x3x3x3xf32>) outs(%broadcasted : tensor<2x4x7x7xf32>) -> tensor<2x4x7x7xf32>
    %collapsed = tensor.collapse_shape %6 [[0, 1], [2], [3]] : tensor<2x4x7x7xf32> into tensor<8x7x7xf32>
    %expanded = tensor.expand_shape %collapsed [[0, 1], [2], [3]] output_shape [1, 8, 7, 7] : tensor<8x7x7xf32> into tensor<1x8x7x7xf32>
    %7 = tensor.empty() : tensor<1x8x7x7xf64>
    %8 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded : tensor<1x8x7x7xf32>) outs(%7 : tensor<1x8x7x7xf64>) {
    ^bb0(%in: f32, %out: f64):
      %93 = arith.extf %in : f32 to f64
      linalg.yield %93 : f64
    } -> tensor<1x8x7x7xf64>
    %9 = tensor.empty() : tensor<1x8x1x1xf64>
    %10 = linalg.fill ins(%cst_0 : f64) outs(%9 : tensor<1x8x1x1xf64>) -> tensor<1x8x1x1xf64>
    %11 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction", "parallel", "reduction", "reduction"]} ins(%8 : tensor<1x8x7x7xf64>) outs(%10 : tensor<1x8x1x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %93 = arith.addf %in, %out : f64
      linalg.yield %93 : f64
    } -> tensor<1x8x1x1xf64>
    %12 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%11 : tensor<1x8x1x1xf64>) outs(%9 : tensor<1x8x1x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %93 = arith.divf %in, %cst_9 : f64
      linalg.yield %93 : f64
    } -> tensor<1x8x1x1xf64>
    %13 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%8, %12 : tensor<1x8x7x7xf64>, tensor<1x8x1x1xf64>) outs(%7 : tensor<1x8x7x7xf64>) {
    ^bb0(%in: f64, %in_24: f64, %out: f64):
      %93 = arith.subf %in, %in_24 : f64
      linalg.yield %93 : f64
    } -> tensor<1x8x7x7xf64>
    %14 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%13, %13 : tensor<1x8x7x7xf64>, tensor<1x8x7x7xf64>) outs(%7 : tensor<1x8x7x7xf64>) {
    ^bb0(%in: f64, %in_24: f64, %out: f64):
      %93 = arith.mulf %in, %in_24 : f64
      linalg.yield %93 : f64
    } -> tensor<1x8x7x7xf64>
    %15 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction", "parallel", "reduction", "reduction"]} ins(%14 : tensor<1x8x7x7xf64>) outs(%10 : tensor<1x8x1x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %93 = arith.addf %in, %out : f64
      linalg.yield %93 : f64
    } -> tensor<1x8x1x1xf64>
    %16 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%15 : tensor<1x8x1x1xf64>) outs(%9 : tensor<1x8x1x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %93 = arith.divf %in, %cst_9 : f64
      linalg.yield %93 : f64
    } -> tensor<1x8x1x1xf64>
    %17 = tensor.empty() : tensor<1x8x1x1xf32>
    %18 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%16 : tensor<1x8x1x1xf64>) outs(%17 : tensor<1x8x1x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %93 = arith.truncf %in : f64 to f32
      linalg.yield %93 : f32
    } -> tensor<1x8x1x1xf32>
    %19 = linalg.fill ins(%cst : f32) outs(%17 : tensor<1x8x1x1xf32>) -> tensor<1x8x1x1xf32>
    %20 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction", "parallel", "reduction", "reduction"]} ins(%expanded : tensor<1x8x7x7xf32>) outs(%19 : tensor<1x8x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %93 = arith.addf %in, %out : f32
      linalg.yield %93 : f32
    } -> tensor<1x8x1x1xf32>
    %21 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%20 : tensor<1x8x1x1xf32>) outs(%17 : tensor<1x8x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %93 = arith.divf %in, %cst_10 : f32
      linalg.yield %93 : f32
    } -> tensor<1x8x1x1xf32>
    %22 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%18 : tensor<1x8x1x1xf32>) outs(%17 : tensor<1x8x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %93 = arith.truncf %cst_6 : f64 to f32
      %94 = arith.addf %in, %93 : f32
      linalg.yield %94 : f32
    } -> tensor<1x8x1x1xf32>
    %23 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%22 : tensor<1x8x1x1xf32>) outs(%17 : tensor<1x8x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %93 = math.rsqrt %in : f32
      linalg.yield %93 : f32
    } -> tensor<1x8x1x1xf32>
    %24 = tensor.empty() : tensor<1x8x7x7xf32>
    %25 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded, %21 : tensor<1x8x7x7xf32>, tensor<1x8x1x1xf32>) outs(%24 : tensor<1x8x7x7xf32>) {
    ^bb0(%in: f32, %in_24: f32, %out: f32):
      %93 = arith.subf %in, %in_24 : f32
      linalg.yield %93 : f32
    } -> tensor<1x8x7x7xf32>
    %26 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%25, %23 : tensor<1x8x7x7xf32>, tensor<1x8x1x1xf32>) outs(%24 : tensor<1x8x7x7xf32>) {
    ^bb0(%in: f32, %in_24: f32, %out: f32):
      %93 = arith.mulf %in, %in_24 : f32
      linalg.yield %93 : f32
    } -> tensor<1x8x7x7xf32>
    %collapsed_15 = tensor.collapse_shape %26 [[0, 1], [2], [3]] : tensor<1x8x7x7xf32> into tensor<8x7x7xf32>
    %expanded_16 = tensor.expand_shape %collapsed_15 [[0, 1], [2], [3]] output_shape [2, 4, 7, 7] : tensor<8x7x7xf32> into tensor<2x4x7x7xf32>
    %27 = linalg.generic {indexing_maps = [#map3, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_2, %expanded_16 : tensor<f32>, tensor<2x4x7x7xf32>) outs(%5 : tensor<2x4x7x7xf32>) {
    ^bb0(%in: f32, %in_24: f32, %out: f32):
      %93 = arith.cmpf ogt, %in, %in_24 : f32
      %94 = arith.select %93, %in, %in_24 : f32
      linalg.yield %94 : f32
    } -> tensor<2x4x7x7xf32>
    %28 = linalg.generic {indexing_maps = [#map3, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_2, %expanded_16 : tensor<f32>, tensor<2x4x7x7xf32>) outs(%5 : tensor<2x4x7x7xf32>) {
    ^bb0(%in: f32, %in_24: f32, %out: f32):
      %93 = arith.cmpf olt, %in, %in_24 : f32
      %94 = arith.select %93, %in, %in_24 : f32
      linalg.yield %94 : f32
    } -> tensor<2x4x7x7xf32>
    %29 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%28 : tensor<2x4x7x7xf32>) outs(%5 : tensor<2x4x7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %93 = arith.truncf %cst_5 : f64 to f32
      %94 = arith.mulf %in, %93 : f32
      linalg.yield %94 : f32
    } -> tensor<2x4x7x7xf32>
    %30 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%27, %29 : tensor<2x4x7x7xf32>, tensor<2x4x7x7xf32>) outs(%5 : tensor<2x4x7x7xf32>) {
    ^bb0(%in: f32, %in_24: f32, %out: f32):
      %93 = arith.addf %in, %in_24 : f32
      linalg.yield %93 : f32
    } -> tensor<2x4x7x7xf32>
    %expanded_17 = tensor.expand_shape %30 [[0], [1, 2, 3], [4], [5]] output_shape [2, 1, 2, 2, 7, 7] : tensor<2x4x7x7xf32> into tensor<2x1x2x2x7x7xf32>
    %31 = tensor.empty() : tensor<2x1x7x2x7x2xf32>
    %transposed = linalg.transpose ins(%expanded_17 : tensor<2x1x2x2x7x7xf32>) outs(%31 : tensor<2x1x7x2x7x2xf32>) permutation = [0, 1, 4, 2, 5, 3] 
    %collapsed_18 = tensor.collapse_shape %transposed [[0], [1], [2, 3], [4, 5]] : tensor<2x1x7x2x7x2xf32> into tensor<2x1x14x14xf32>
    %32 = tensor.empty() : tensor<16xi64>
    %33 = linalg.generic {indexing_maps = [#map4], iterator_types = ["parallel"]} outs(%32 : tensor<16xi64>) {
    ^bb0(%out: i64):
      %93 = linalg.index 0 : index
      %94 = arith.index_cast %93 : index to i64
      %95 = arith.addi %94, %c-1_i64 : i64
      linalg.yield %95 : i64
    } -> tensor<16xi64>
    %34 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel"]} ins(%33 : tensor<16xi64>) outs(%32 : tensor<16xi64>) {
    ^bb0(%in: i64, %out: i64):
      %93 = math.absi %in : i64
      linalg.yield %93 : i64
    } -> tensor<16xi64>
    %35 = linalg.generic {indexing_maps = [#map5, #map4, #map4], iterator_types = ["parallel"]} ins(%cst_14, %34 : tensor<i64>, tensor<16xi64>) outs(%32 : tensor<16xi64>) {
    ^bb0(%in: i64, %in_24: i64, %out: i64):
      %93 = arith.subi %in, %in_24 : i64
      linalg.yield %93 : i64
    } -> tensor<16xi64>
    %36 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel"]} ins(%35 : tensor<16xi64>) outs(%32 : tensor<16xi64>) {
    ^bb0(%in: i64, %out: i64):
      %93 = math.absi %in : i64
      linalg.yield %93 : i64
    } -> tensor<16xi64>
    %37 = linalg.generic {indexing_maps = [#map5, #map4, #map4], iterator_types = ["parallel"]} ins(%cst_14, %36 : tensor<i64>, tensor<16xi64>) outs(%32 : tensor<16xi64>) {
    ^bb0(%in: i64, %in_24: i64, %out: i64):
      %93 = arith.subi %in, %in_24 : i64
      linalg.yield %93 : i64
    } -> tensor<16xi64>
    %38 = tensor.empty() : tensor<14xi64>
    %39 = linalg.generic {indexing_maps = [#map4], iterator_types = ["parallel"]} outs(%38 : tensor<14xi64>) {
    ^bb0(%out: i64):
      %93 = linalg.index 0 : index
      %94 = arith.index_cast %93 : index to i64
      linalg.yield %94 : i64
    } -> tensor<14xi64>
    %expanded_19 = tensor.expand_shape %37 [[0, 1]] output_shape [16, 1] : tensor<16xi64> into tensor<16x1xi64>
    %40 = tensor.empty() : tensor<1xi64>
    %41 = linalg.generic {indexing_maps = [#map4], iterator_types = ["parallel"]} outs(%40 : tensor<1xi64>) {
    ^bb0(%out: i64):
      linalg.yield %c0_i64 : i64
    } -> tensor<1xi64>
    %expanded_20 = tensor.expand_shape %41 [[0, 1, 2]] output_shape [1, 1, 1] : tensor<1xi64> into tensor<1x1x1xi64>
    %42 = tensor.empty() : tensor<2xi64>
    %43 = linalg.generic {indexing_maps = [#map4], iterator_types = ["parallel"]} outs(%42 : tensor<2xi64>) {
    ^bb0(%out: i64):
      %93 = linalg.index 0 : index
      %94 = arith.index_cast %93 : index to i64
      linalg.yield %94 : i64
    } -> tensor<2xi64>
    %expanded_21 = tensor.expand_shape %43 [[0, 1, 2, 3]] output_shape [2, 1, 1, 1] : tensor<2xi64> into tensor<2x1x1x1xi64>
    %44 = tensor.empty() : tensor<2x1x16x14xf32>
    %45 = linalg.generic {indexing_maps = [#map6, #map7, #map8, #map9, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_21, %expanded_20, %expanded_19, %39 : tensor<2x1x1x1xi64>, tensor<1x1x1xi64>, tensor<16x1xi64>, tensor<14xi64>) outs(%44 : tensor<2x1x16x14xf32>) {
    ^bb0(%in: i64, %in_24: i64, %in_25: i64, %in_26: i64, %out: f32):
      %93 = arith.cmpi slt, %in, %c0_i64 : i64
      %94 = arith.addi %in, %c2_i64 : i64
      %95 = arith.select %93, %94, %in : i64
      %96 = arith.index_cast %95 : i64 to index
      %97 = arith.cmpi slt, %in_24, %c0_i64 : i64
      %98 = arith.addi %in_24, %c1_i64 : i64
      %99 = arith.select %97, %98, %in_24 : i64
      %100 = arith.index_cast %99 : i64 to index
      %101 = arith.cmpi slt, %in_25, %c0_i64 : i64
      %102 = arith.addi %in_25, %c14_i64 : i64
      %103 = arith.select %101, %102, %in_25 : i64
      %104 = arith.index_cast %103 : i64 to index
      %105 = arith.cmpi slt, %in_26, %c0_i64 : i64
      %106 = arith.addi %in_26, %c14_i64 : i64
      %107 = arith.select %105, %106, %in_26 : i64
      %108 = arith.index_cast %107 : i64 to index
      %extracted = tensor.extract %collapsed_18[%96, %100, %104, %108] : tensor<2x1x14x14xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x1x16x14xf32>
    %46 = linalg.generic {indexing_maps = [#map4], iterator_types = ["parallel"]} outs(%32 : tensor<16xi64>) {
    ^bb0(%out: i64):
      %93 = linalg.index 0 : index
      %94 = arith.index_cast %93 : index to i64
      linalg.yield %94 : i64
    } -> tensor<16xi64>
    %expanded_22 = tensor.expand_shape %46 [[0, 1]] output_shape [16, 1] : tensor<16xi64> into tensor<16x1xi64>
    %47 = tensor.empty() : tensor<2x1x16x16xf32>
    %48 = linalg.generic {indexing_maps = [#map6, #map7, #map8, #map9, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_21, %expanded_20, %expanded_22, %37 : tensor<2x1x1x1xi64>, tensor<1x1x1xi64>, tensor<16x1xi64>, tensor<16xi64>) outs(%47 : tensor<2x1x16x16xf32>) {
    ^bb0(%in: i64, %in_24: i64, %in_25: i64, %in_26: i64, %out: f32):
      %93 = arith.cmpi slt, %in, %c0_i64 : i64
      %94 = arith.addi %in, %c2_i64 : i64
      %95 = arith.select %93, %94, %in : i64
      %96 = arith.index_cast %95 : i64 to index
      %97 = arith.cmpi slt, %in_24, %c0_i64 : i64
      %98 = arith.addi %in_24, %c1_i64 : i64
      %99 = arith.select %97, %98, %in_24 : i64
      %100 = arith.index_cast %99 : i64 to index
      %101 = arith.cmpi slt, %in_25, %c0_i64 : i64
      %102 = arith.addi %in_25, %c16_i64 : i64
      %103 = arith.select %101, %102, %in_25 : i64
      %104 = arith.index_cast %103 : i64 to index
      %105 = arith.cmpi slt, %in_26, %c0_i64 : i64
      %106 = arith.addi %in_26, %c14_i64 : i64
      %107 = arith.select %105, %106, %in_26 : i64
      %108 = arith.index_cast %107 : i64 to index
      %extracted = tensor.extract %45[%96, %100, %104, %108] : tensor<2x1x16x14xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x1x16x16xf32>
    %49 = tensor.empty() : tensor<2x1x32x32xf32>
    %50 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%49 : tensor<2x1x32x32xf32>) {
    ^bb0(%out: f32):
      %93 = linalg.index 0 : index
      %94 = linalg.index 2 : index
      %95 = linalg.index 3 : index
      %96 = arith.index_cast %94 : index to i64
      %97 = arith.sitofp %96 : i64 to f32
      %98 = arith.divf %97, %cst_11 : f32
      %99 = math.floor %98 : f32
      %100 = arith.maximumf %99, %cst : f32
      %101 = arith.minimumf %100, %cst_13 : f32
      %102 = arith.fptosi %101 : f32 to i64
      %103 = arith.index_cast %102 : i64 to index
      %104 = arith.index_cast %95 : index to i64
      %105 = arith.sitofp %104 : i64 to f32
      %106 = arith.divf %105, %cst_11 : f32
      %107 = math.floor %106 : f32
      %108 = arith.maximumf %107, %cst : f32
      %109 = arith.minimumf %108, %cst_13 : f32
      %110 = arith.fptosi %109 : f32 to i64
      %111 = arith.index_cast %110 : i64 to index
      %extracted = tensor.extract %48[%93, %c0, %103, %111] : tensor<2x1x16x16xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x1x32x32xf32>
    %51 = tensor.empty() : tensor<9xi64>
    %52 = linalg.generic {indexing_maps = [#map4], iterator_types = ["parallel"]} outs(%51 : tensor<9xi64>) {
    ^bb0(%out: i64):
      %93 = linalg.index 0 : index
      %94 = arith.index_cast %93 : index to i64
      linalg.yield %94 : i64
    } -> tensor<9xi64>
    %53 = tensor.empty() : tensor<9xf32>
    %54 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel"]} ins(%52 : tensor<9xi64>) outs(%53 : tensor<9xf32>) {
    ^bb0(%in: i64, %out: f32):
      %93 = arith.sitofp %in : i64 to f32
      linalg.yield %93 : f32
    } -> tensor<9xf32>
    %55 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel"]} ins(%54 : tensor<9xf32>) outs(%53 : tensor<9xf32>) {
    ^bb0(%in: f32, %out: f32):
      %93 = arith.addf %in, %cst_12 : f32
      linalg.yield %93 : f32
    } -> tensor<9xf32>
    %56 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel"]} ins(%55 : tensor<9xf32>) outs(%53 : tensor<9xf32>) {
    ^bb0(%in: f32, %out: f32):
      %93 = arith.truncf %cst_4 : f64 to f32
      %94 = arith.mulf %in, %93 : f32
      linalg.yield %94 : f32
    } -> tensor<9xf32>
    %57 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel"]} ins(%56 : tensor<9xf32>) outs(%53 : tensor<9xf32>) {
    ^bb0(%in: f32, %out: f32):
      %93 = arith.subf %in, %cst_12 : f32
      linalg.yield %93 : f32
    } -> tensor<9xf32>
    %58 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel"]} ins(%57 : tensor<9xf32>) outs(%53 : tensor<9xf32>) {
    ^bb0(%in: f32, %out: f32):
      %93 = arith.cmpf ult, %in, %cst : f32
      %94 = arith.select %93, %cst, %in : f32
      linalg.yield %94 : f32
    } -> tensor<9xf32>
    %expanded_23 = tensor.expand_shape %58 [[0, 1]] output_shape [9, 1] : tensor<9xf32> into tensor<9x1xf32>
    %59 = tensor.empty() : tensor<9x1xi64>
    %60 = linalg.generic {indexing_maps = [#map10, #map10], iterator_types = ["parallel", "parallel"]} ins(%expanded_23 : tensor<9x1xf32>) outs(%59 : tensor<9x1xi64>) {
    ^bb0(%in: f32, %out: i64):
      %93 = arith.fptosi %in : f32 to i64
      linalg.yield %93 : i64
    } -> tensor<9x1xi64>
    %61 = linalg.generic {indexing_maps = [#map10, #map10], iterator_types = ["parallel", "parallel"]} ins(%60 : tensor<9x1xi64>) outs(%59 : tensor<9x1xi64>) {
    ^bb0(%in: i64, %out: i64):
      %93 = arith.addi %in, %c1_i64 : i64
      linalg.yield %93 : i64
    } -> tensor<9x1xi64>
    %62 = linalg.generic {indexing_maps = [#map10, #map10], iterator_types = ["parallel", "parallel"]} ins(%61 : tensor<9x1xi64>) outs(%59 : tensor<9x1xi64>) {
    ^bb0(%in: i64, %out: i64):
      %93 = arith.minsi %in, %c31_i64 : i64
      linalg.yield %93 : i64
    } -> tensor<9x1xi64>
    %63 = tensor.empty() : tensor<11xi64>
    %64 = linalg.generic {indexing_maps = [#map4], iterator_types = ["parallel"]} outs(%63 : tensor<11xi64>) {
    ^bb0(%out: i64):
      %93 = linalg.index 0 : index
      %94 = arith.index_cast %93 : index to i64
      linalg.yield %94 : i64
    } -> tensor<11xi64>
    %65 = tensor.empty() : tensor<11xf32>
    %66 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel"]} ins(%64 : tensor<11xi64>) outs(%65 : tensor<11xf32>) {
    ^bb0(%in: i64, %out: f32):
      %93 = arith.sitofp %in : i64 to f32
      linalg.yield %93 : f32
    } -> tensor<11xf32>
    %67 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel"]} ins(%66 : tensor<11xf32>) outs(%65 : tensor<11xf32>) {
    ^bb0(%in: f32, %out: f32):
      %93 = arith.addf %in, %cst_12 : f32
      linalg.yield %93 : f32
    } -> tensor<11xf32>
    %68 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel"]} ins(%67 : tensor<11xf32>) outs(%65 : tensor<11xf32>) {
    ^bb0(%in: f32, %out: f32):
      %93 = arith.truncf %cst_3 : f64 to f32
      %94 = arith.mulf %in, %93 : f32
      linalg.yield %94 : f32
    } -> tensor<11xf32>
    %69 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel"]} ins(%68 : tensor<11xf32>) outs(%65 : tensor<11xf32>) {
    ^bb0(%in: f32, %out: f32):
      %93 = arith.subf %in, %cst_12 : f32
      linalg.yield %93 : f32
    } -> tensor<11xf32>
    %70 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel"]} ins(%69 : tensor<11xf32>) outs(%65 : tensor<11xf32>) {
    ^bb0(%in: f32, %out: f32):
      %93 = arith.cmpf ult, %in, %cst : f32
      %94 = arith.select %93, %cst, %in : f32
      linalg.yield %94 : f32
    } -> tensor<11xf32>
    %71 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel"]} ins(%70 : tensor<11xf32>) outs(%63 : tensor<11xi64>) {
    ^bb0(%in: f32, %out: i64):
      %93 = arith.fptosi %in : f32 to i64
      linalg.yield %93 : i64
    } -> tensor<11xi64>
    %72 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel"]} ins(%71 : tensor<11xi64>) outs(%63 : tensor<11xi64>) {
    ^bb0(%in: i64, %out: i64):
      %93 = arith.addi %in, %c1_i64 : i64
      linalg.yield %93 : i64
    } -> tensor<11xi64>
    %73 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel"]} ins(%72 : tensor<11xi64>) outs(%63 : tensor<11xi64>) {
    ^bb0(%in: i64, %out: i64):
      %93 = arith.minsi %in, %c31_i64 : i64
      linalg.yield %93 : i64
    } -> tensor<11xi64>
    %74 = tensor.empty() : tensor<2x1x9x11xf32>
    %75 = linalg.generic {indexing_maps = [#map6, #map7, #map8, #map9, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_21, %expanded_20, %60, %71 : tensor<2x1x1x1xi64>, tensor<1x1x1xi64>, tensor<9x1xi64>, tensor<11xi64>) outs(%74 : tensor<2x1x9x11xf32>) {
    ^bb0(%in: i64, %in_24: i64, %in_25: i64, %in_26: i64, %out: f32):
      %93 = arith.cmpi slt, %in, %c0_i64 : i64
      %94 = arith.addi %in, %c2_i64 : i64
      %95 = arith.select %93, %94, %in : i64
      %96 = arith.index_cast %95 : i64 to index
      %97 = arith.cmpi slt, %in_24, %c0_i64 : i64
      %98 = arith.addi %in_24, %c1_i64 : i64
      %99 = arith.select %97, %98, %in_24 : i64
      %100 = arith.index_cast %99 : i64 to index
      %101 = arith.cmpi slt, %in_25, %c0_i64 : i64
      %102 = arith.addi %in_25, %c32_i64 : i64
      %103 = arith.select %101, %102, %in_25 : i64
      %104 = arith.index_cast %103 : i64 to index
      %105 = arith.cmpi slt, %in_26, %c0_i64 : i64
      %106 = arith.addi %in_26, %c32_i64 : i64
      %107 = arith.select %105, %106, %in_26 : i64
      %108 = arith.index_cast %107 : i64 to index
      %extracted = tensor.extract %50[%96, %100, %104, %108] : tensor<2x1x32x32xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x1x9x11xf32>
    %76 = linalg.generic {indexing_maps = [#map6, #map7, #map8, #map9, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_21, %expanded_20, %60, %73 : tensor<2x1x1x1xi64>, tensor<1x1x1xi64>, tensor<9x1xi64>, tensor<11xi64>) outs(%74 : tensor<2x1x9x11xf32>) {
    ^bb0(%in: i64, %in_24: i64, %in_25: i64, %in_26: i64, %out: f32):
      %93 = arith.cmpi slt, %in, %c0_i64 : i64
      %94 = arith.addi %in, %c2_i64 : i64
      %95 = arith.select %93, %94, %in : i64
      %96 = arith.index_cast %95 : i64 to index
      %97 = arith.cmpi slt, %in_24, %c0_i64 : i64
      %98 = arith.addi %in_24, %c1_i64 : i64
      %99 = arith.select %97, %98, %in_24 : i64
      %100 = arith.index_cast %99 : i64 to index
      %101 = arith.cmpi slt, %in_25, %c0_i64 : i64
      %102 = arith.addi %in_25, %c32_i64 : i64
      %103 = arith.select %101, %102, %in_25 : i64
      %104 = arith.index_cast %103 : i64 to index
      %105 = arith.cmpi slt, %in_26, %c0_i64 : i64
      %106 = arith.addi %in_26, %c32_i64 : i64
      %107 = arith.select %105, %106, %in_26 : i64
      %108 = arith.index_cast %107 : i64 to index
      %extracted = tensor.extract %50[%96, %100, %104, %108] : tensor<2x1x32x32xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x1x9x11xf32>
    %77 = linalg.generic {indexing_maps = [#map6, #map7, #map8, #map9, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_21, %expanded_20, %62, %71 : tensor<2x1x1x1xi64>, tensor<1x1x1xi64>, tensor<9x1xi64>, tensor<11xi64>) outs(%74 : tensor<2x1x9x11xf32>) {
    ^bb0(%in: i64, %in_24: i64, %in_25: i64, %in_26: i64, %out: f32):
      %93 = arith.cmpi slt, %in, %c0_i64 : i64
      %94 = arith.addi %in, %c2_i64 : i64
      %95 = arith.select %93, %94, %in : i64
      %96 = arith.index_cast %95 : i64 to index
      %97 = arith.cmpi slt, %in_24, %c0_i64 : i64
      %98 = arith.addi %in_24, %c1_i64 : i64
      %99 = arith.select %97, %98, %in_24 : i64
      %100 = arith.index_cast %99 : i64 to index
      %101 = arith.cmpi slt, %in_25, %c0_i64 : i64
      %102 = arith.addi %in_25, %c32_i64 : i64
      %103 = arith.select %101, %102, %in_25 : i64
      %104 = arith.index_cast %103 : i64 to index
      %105 = arith.cmpi slt, %in_26, %c0_i64 : i64
      %106 = arith.addi %in_26, %c32_i64 : i64
      %107 = arith.select %105, %106, %in_26 : i64
      %108 = arith.index_cast %107 : i64 to index
      %extracted = tensor.extract %50[%96, %100, %104, %108] : tensor<2x1x32x32xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x1x9x11xf32>
    %78 = linalg.generic {indexing_maps = [#map6, #map7, #map8, #map9, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_21, %expanded_20, %62, %73 : tensor<2x1x1x1xi64>, tensor<1x1x1xi64>, tensor<9x1xi64>, tensor<11xi64>) outs(%74 : tensor<2x1x9x11xf32>) {
    ^bb0(%in: i64, %in_24: i64, %in_25: i64, %in_26: i64, %out: f32):
      %93 = arith.cmpi slt, %in, %c0_i64 : i64
      %94 = arith.addi %in, %c2_i64 : i64
      %95 = arith.select %93, %94, %in : i64
      %96 = arith.index_cast %95 : i64 to index
      %97 = arith.cmpi slt, %in_24, %c0_i64 : i64
      %98 = arith.addi %in_24, %c1_i64 : i64
      %99 = arith.select %97, %98, %in_24 : i64
      %100 = arith.index_cast %99 : i64 to index
      %101 = arith.cmpi slt, %in_25, %c0_i64 : i64
      %102 = arith.addi %in_25, %c32_i64 : i64
      %103 = arith.select %101, %102, %in_25 : i64
      %104 = arith.index_cast %103 : i64 to index
      %105 = arith.cmpi slt, %in_26, %c0_i64 : i64
      %106 = arith.addi %in_26, %c32_i64 : i64
      %107 = arith.select %105, %106, %in_26 : i64
      %108 = arith.index_cast %107 : i64 to index
      %extracted = tensor.extract %50[%96, %100, %104, %108] : tensor<2x1x32x32xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x1x9x11xf32>
    %79 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel"]} ins(%70, %71 : tensor<11xf32>, tensor<11xi64>) outs(%65 : tensor<11xf32>) {
    ^bb0(%in: f32, %in_24: i64, %out: f32):
      %93 = arith.sitofp %in_24 : i64 to f32
      %94 = arith.subf %in, %93 : f32
      linalg.yield %94 : f32
    } -> tensor<11xf32>
    %80 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel"]} ins(%79 : tensor<11xf32>) outs(%65 : tensor<11xf32>) {
    ^bb0(%in: f32, %out: f32):
      %93 = arith.cmpf ult, %in, %cst : f32
      %94 = arith.select %93, %cst, %in : f32
      %95 = arith.cmpf ugt, %94, %cst_1 : f32
      %96 = arith.select %95, %cst_1, %94 : f32
      linalg.yield %96 : f32
    } -> tensor<11xf32>
    %81 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%76, %75 : tensor<2x1x9x11xf32>, tensor<2x1x9x11xf32>) outs(%74 : tensor<2x1x9x11xf32>) {
    ^bb0(%in: f32, %in_24: f32, %out: f32):
      %93 = arith.subf %in, %in_24 : f32
      linalg.yield %93 : f32
    } -> tensor<2x1x9x11xf32>
    %82 = linalg.generic {indexing_maps = [#map, #map9, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%81, %80 : tensor<2x1x9x11xf32>, tensor<11xf32>) outs(%74 : tensor<2x1x9x11xf32>) {
    ^bb0(%in: f32, %in_24: f32, %out: f32):
      %93 = arith.mulf %in, %in_24 : f32
      linalg.yield %93 : f32
    } -> tensor<2x1x9x11xf32>
    %83 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%75, %82 : tensor<2x1x9x11xf32>, tensor<2x1x9x11xf32>) outs(%74 : tensor<2x1x9x11xf32>) {
    ^bb0(%in: f32, %in_24: f32, %out: f32):
      %93 = arith.addf %in, %in_24 : f32
      linalg.yield %93 : f32
    } -> tensor<2x1x9x11xf32>
    %84 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%78, %77 : tensor<2x1x9x11xf32>, tensor<2x1x9x11xf32>) outs(%74 : tensor<2x1x9x11xf32>) {
    ^bb0(%in: f32, %in_24: f32, %out: f32):
      %93 = arith.subf %in, %in_24 : f32
      linalg.yield %93 : f32
    } -> tensor<2x1x9x11xf32>
    %85 = linalg.generic {indexing_maps = [#map, #map9, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%84, %80 : tensor<2x1x9x11xf32>, tensor<11xf32>) outs(%74 : tensor<2x1x9x11xf32>) {
    ^bb0(%in: f32, %in_24: f32, %out: f32):
      %93 = arith.mulf %in, %in_24 : f32
      linalg.yield %93 : f32
    } -> tensor<2x1x9x11xf32>
    %86 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%77, %85 : tensor<2x1x9x11xf32>, tensor<2x1x9x11xf32>) outs(%74 : tensor<2x1x9x11xf32>) {
    ^bb0(%in: f32, %in_24: f32, %out: f32):
      %93 = arith.addf %in, %in_24 : f32
      linalg.yield %93 : f32
    } -> tensor<2x1x9x11xf32>
    %87 = tensor.empty() : tensor<9x1xf32>
    %88 = linalg.generic {indexing_maps = [#map10, #map10, #map10], iterator_types = ["parallel", "parallel"]} ins(%expanded_23, %60 : tensor<9x1xf32>, tensor<9x1xi64>) outs(%87 : tensor<9x1xf32>) {
    ^bb0(%in: f32, %in_24: i64, %out: f32):
      %93 = arith.sitofp %in_24 : i64 to f32
      %94 = arith.subf %in, %93 : f32
      linalg.yield %94 : f32
    } -> tensor<9x1xf32>
    %89 = linalg.generic {indexing_maps = [#map10, #map10], iterator_types = ["parallel", "parallel"]} ins(%88 : tensor<9x1xf32>) outs(%87 : tensor<9x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %93 = arith.cmpf ult, %in, %cst : f32
      %94 = arith.select %93, %cst, %in : f32
      %95 = arith.cmpf ugt, %94, %cst_1 : f32
      %96 = arith.select %95, %cst_1, %94 : f32
      linalg.yield %96 : f32
    } -> tensor<9x1xf32>
    %90 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%86, %83 : tensor<2x1x9x11xf32>, tensor<2x1x9x11xf32>) outs(%74 : tensor<2x1x9x11xf32>) {
    ^bb0(%in: f32, %in_24: f32, %out: f32):
      %93 = arith.subf %in, %in_24 : f32
      linalg.yield %93 : f32
    } -> tensor<2x1x9x11xf32>
    %91 = linalg.generic {indexing_maps = [#map, #map8, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%90, %89 : tensor<2x1x9x11xf32>, tensor<9x1xf32>) outs(%74 : tensor<2x1x9x11xf32>) {
    ^bb0(%in: f32, %in_24: f32, %out: f32):
      %93 = arith.mulf %in, %in_24 : f32
      linalg.yield %93 : f32
    } -> tensor<2x1x9x11xf32>
    %92 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%83, %91 : tensor<2x1x9x11xf32>, tensor<2x1x9x11xf32>) outs(%74 : tensor<2x1x9x11xf32>) {
    ^bb0(%in: f32, %in_24: f32, %out: f32):
      %93 = arith.addf %in, %in_24 : f32
      linalg.yield %93 : f32
    } -> tensor<2x1x9x11xf32>
    return %92 : tensor<2x1x9x11xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_3_4_3_3_torch.float32: "0x04000000D21E963CDC353D3E50B758BD1827EBBD0835DABC368DC63D9D275D3DC3A9463E3296603DD8DAC63D90E0CABC3D85273DAEF520BE255AB8BDCEC1FFBCDD53023DA684C93D4D47DF3D32C996BD6CCB42BC03AB9F3DC04A3E3ED0E9523D04A62D3E29EAC83C17AF813DB618583E872295BDA0BFF7BB3008223DEE22053D0AF4423E5DD5D2BD808B4EBD6EB004BD7CF1D9BD65BF93BD6AAB1E3EC2E09E3D9168B53D5B29473D788303BC9082D73D8C871DBEAAB820BD51B299BD4E0E143E5B81023E296809BDEFF40B3D94D0E43D49A8303E7AD8DD3D01D6953DED5E0E3EF803F0BCCDAD133DF825A9BDC07BB0BC026467BDE4A72E3EAE600A3EA033C0BD5A27073EA8FB0A3E20B1D93B3051C53DAC7A453D5692223E7C5A4C3E5E072FBD90AC3C3B25E00E3E00B0523E30673B3E71053F3E83E32B3DC7EE8ABD7C1AD73D244DA4BC09F80FBE9C1E4D3E1DE0103EC53A13BEF03C553D90C91F3DE0AAECBBBA53E0BC39F8ED3DDC0D87BCA61F963D58B7CC3D42A50F3ECCD9163E931E08BE349882BC45EE1A3EDCCEBA3D86A1A4BD28C764BDAE2D5A3ECB811A3E0499BCBCFC746C3CF86C17BE0560AA3CEAE90FBDFDFDF3BD",
      torch_tensor_4_torch.float32: "0x04000000BC7A183D93F2FE3D00964AB95EEB193E"
    }
  }
#-}
