#map = affine_map<(d0, d1, d2) -> (d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d2)>
#map3 = affine_map<(d0, d1) -> (d0, d1)>
#map4 = affine_map<(d0, d1) -> (d1)>
module {
  func.func @main(%arg0: tensor<2x3x5xf32>) -> (tensor<2x3x6xf32>, tensor<1x2x6xf32>) {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 1.000000e+00 : f32
    %cst_1 = arith.constant dense<0.000000e+00> : tensor<2x6xf32>
    %cst_2 = arith.constant dense<0.000000e+00> : tensor<1x2x6xf32>
    %cst_3 = arith.constant dense_resource<torch_tensor_18_torch.float32_1> : tensor<18xf32>
    %cst_4 = arith.constant dense_resource<torch_tensor_18_6_torch.float32> : tensor<18x6xf32>
    %cst_5 = arith.constant dense_resource<torch_tensor_18_torch.float32> : tensor<18xf32>
    %cst_6 = arith.constant dense_resource<torch_tensor_18_5_torch.float32> : tensor<18x5xf32>
    %0 = tensor.empty() : tensor<3x2x5xf32>
    %transposed = linalg.transpose ins(%arg0 : tensor<2x3x5xf32>) outs(%0 : tensor<3x2x5xf32>) permutation = [1, 0, 2] 
    %1 = tensor.empty() : tensor<5x18xf32>
    %transposed_7 = linalg.transpose ins(%cst_6 : tensor<18x5xf32>) outs(%1 : tensor<5x18xf32>) permutation = [1, 0] 
    %2 = tensor.empty() : tensor<3x5x18xf32>
    %3 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%transposed_7 : tensor<5x18xf32>) outs(%2 : tensor<3x5x18xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<3x5x18xf32>
    %4 = tensor.empty() : tensor<3x2x18xf32>
    %5 = linalg.fill ins(%cst : f32) outs(%4 : tensor<3x2x18xf32>) -> tensor<3x2x18xf32>
    %6 = linalg.batch_matmul ins(%transposed, %3 : tensor<3x2x5xf32>, tensor<3x5x18xf32>) outs(%5 : tensor<3x2x18xf32>) -> tensor<3x2x18xf32>
    %7 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%6, %cst_5 : tensor<3x2x18xf32>, tensor<18xf32>) outs(%4 : tensor<3x2x18xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.addf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<3x2x18xf32>
    %extracted_slice = tensor.extract_slice %7[0, 0, 0] [1, 2, 18] [1, 1, 1] : tensor<3x2x18xf32> to tensor<1x2x18xf32>
    %extracted_slice_8 = tensor.extract_slice %7[1, 0, 0] [1, 2, 18] [1, 1, 1] : tensor<3x2x18xf32> to tensor<1x2x18xf32>
    %extracted_slice_9 = tensor.extract_slice %7[2, 0, 0] [1, 2, 18] [1, 1, 1] : tensor<3x2x18xf32> to tensor<1x2x18xf32>
    %collapsed = tensor.collapse_shape %extracted_slice [[0, 1], [2]] : tensor<1x2x18xf32> into tensor<2x18xf32>
    %collapsed_10 = tensor.collapse_shape %extracted_slice_8 [[0, 1], [2]] : tensor<1x2x18xf32> into tensor<2x18xf32>
    %collapsed_11 = tensor.collapse_shape %extracted_slice_9 [[0, 1], [2]] : tensor<1x2x18xf32> into tensor<2x18xf32>
    %extracted_slice_12 = tensor.extract_slice %collapsed[0, 0] [2, 6] [1, 1] : tensor<2x18xf32> to tensor<2x6xf32>
    %extracted_slice_13 = tensor.extract_slice %collapsed[0, 6] [2, 6] [1, 1] : tensor<2x18xf32> to tensor<2x6xf32>
    %extracted_slice_14 = tensor.extract_slice %collapsed[0, 12] [2, 6] [1, 1] : tensor<2x18xf32> to tensor<2x6xf32>
    %8 = tensor.empty() : tensor<6x18xf32>
    %transposed_15 = linalg.transpose ins(%cst_4 : tensor<18x6xf32>) outs(%8 : tensor<6x18xf32>) permutation = [1, 0] 
    %9 = tensor.empty() : tensor<2x18xf32>
    %10 = linalg.fill ins(%cst : f32) outs(%9 : tensor<2x18xf32>) -> tensor<2x18xf32>
    %11 = linalg.matmul ins(%cst_1, %transposed_15 : tensor<2x6xf32>, tensor<6x18xf32>) outs(%10 : tensor<2x18xf32>) -> tensor<2x18xf32>
    %12 = linalg.generic {indexing_maps = [#map3, #map4, #map3], iterator_types = ["parallel", "parallel"]} ins(%11, %cst_3 : tensor<2x18xf32>, tensor<18xf32>) outs(%9 : tensor<2x18xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.addf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<2x18xf32>
    %expanded = tensor.expand_shape %12 [[0, 1], [2]] output_shape [1, 2, 18] : tensor<2x18xf32> into tensor<1x2x18xf32>
    %extracted_slice_16 = tensor.extract_slice %expanded[0, 0, 0] [1, 2, 6] [1, 1, 1] : tensor<1x2x18xf32> to tensor<1x2x6xf32>
    %extracted_slice_17 = tensor.extract_slice %expanded[0, 0, 6] [1, 2, 6] [1, 1, 1] : tensor<1x2x18xf32> to tensor<1x2x6xf32>
    %extracted_slice_18 = tensor.extract_slice %expanded[0, 0, 12] [1, 2, 6] [1, 1, 1] : tensor<1x2x18xf32> to tensor<1x2x6xf32>
    %13 = tensor.empty() : tensor<1x2x6xf32>
    %14 = linalg.generic {indexing_maps = [#map1, #map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice_16, %extracted_slice_12 : tensor<1x2x6xf32>, tensor<2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.addf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %15 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%14 : tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %49 = arith.negf %in : f32
      %50 = math.exp %49 : f32
      %51 = arith.addf %50, %cst_0 : f32
      %52 = arith.divf %cst_0, %51 : f32
      linalg.yield %52 : f32
    } -> tensor<1x2x6xf32>
    %16 = linalg.generic {indexing_maps = [#map1, #map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice_17, %extracted_slice_13 : tensor<1x2x6xf32>, tensor<2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.addf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %17 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%16 : tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %49 = arith.negf %in : f32
      %50 = math.exp %49 : f32
      %51 = arith.addf %50, %cst_0 : f32
      %52 = arith.divf %cst_0, %51 : f32
      linalg.yield %52 : f32
    } -> tensor<1x2x6xf32>
    %18 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice_18, %15 : tensor<1x2x6xf32>, tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.mulf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %19 = linalg.generic {indexing_maps = [#map, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice_14, %18 : tensor<2x6xf32>, tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.addf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %20 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%19 : tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %49 = math.tanh %in : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %21 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%cst_2, %20 : tensor<1x2x6xf32>, tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.subf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %22 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%21, %17 : tensor<1x2x6xf32>, tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.mulf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %23 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%22, %20 : tensor<1x2x6xf32>, tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.addf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %extracted_slice_19 = tensor.extract_slice %collapsed_10[0, 0] [2, 6] [1, 1] : tensor<2x18xf32> to tensor<2x6xf32>
    %extracted_slice_20 = tensor.extract_slice %collapsed_10[0, 6] [2, 6] [1, 1] : tensor<2x18xf32> to tensor<2x6xf32>
    %extracted_slice_21 = tensor.extract_slice %collapsed_10[0, 12] [2, 6] [1, 1] : tensor<2x18xf32> to tensor<2x6xf32>
    %collapsed_22 = tensor.collapse_shape %23 [[0, 1], [2]] : tensor<1x2x6xf32> into tensor<2x6xf32>
    %24 = linalg.matmul ins(%collapsed_22, %transposed_15 : tensor<2x6xf32>, tensor<6x18xf32>) outs(%10 : tensor<2x18xf32>) -> tensor<2x18xf32>
    %25 = linalg.generic {indexing_maps = [#map3, #map4, #map3], iterator_types = ["parallel", "parallel"]} ins(%24, %cst_3 : tensor<2x18xf32>, tensor<18xf32>) outs(%9 : tensor<2x18xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.addf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<2x18xf32>
    %expanded_23 = tensor.expand_shape %25 [[0, 1], [2]] output_shape [1, 2, 18] : tensor<2x18xf32> into tensor<1x2x18xf32>
    %extracted_slice_24 = tensor.extract_slice %expanded_23[0, 0, 0] [1, 2, 6] [1, 1, 1] : tensor<1x2x18xf32> to tensor<1x2x6xf32>
    %extracted_slice_25 = tensor.extract_slice %expanded_23[0, 0, 6] [1, 2, 6] [1, 1, 1] : tensor<1x2x18xf32> to tensor<1x2x6xf32>
    %extracted_slice_26 = tensor.extract_slice %expanded_23[0, 0, 12] [1, 2, 6] [1, 1, 1] : tensor<1x2x18xf32> to tensor<1x2x6xf32>
    %26 = linalg.generic {indexing_maps = [#map1, #map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice_24, %extracted_slice_19 : tensor<1x2x6xf32>, tensor<2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.addf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %27 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%26 : tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %49 = arith.negf %in : f32
      %50 = math.exp %49 : f32
      %51 = arith.addf %50, %cst_0 : f32
      %52 = arith.divf %cst_0, %51 : f32
      linalg.yield %52 : f32
    } -> tensor<1x2x6xf32>
    %28 = linalg.generic {indexing_maps = [#map1, #map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice_25, %extracted_slice_20 : tensor<1x2x6xf32>, tensor<2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.addf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %29 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%28 : tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %49 = arith.negf %in : f32
      %50 = math.exp %49 : f32
      %51 = arith.addf %50, %cst_0 : f32
      %52 = arith.divf %cst_0, %51 : f32
      linalg.yield %52 : f32
    } -> tensor<1x2x6xf32>
    %30 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice_26, %27 : tensor<1x2x6xf32>, tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.mulf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %31 = linalg.generic {indexing_maps = [#map, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice_21, %30 : tensor<2x6xf32>, tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.addf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %32 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%31 : tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %49 = math.tanh %in : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %33 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%23, %32 : tensor<1x2x6xf32>, tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.subf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %34 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%33, %29 : tensor<1x2x6xf32>, tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.mulf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %35 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%34, %32 : tensor<1x2x6xf32>, tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.addf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %extracted_slice_27 = tensor.extract_slice %collapsed_11[0, 0] [2, 6] [1, 1] : tensor<2x18xf32> to tensor<2x6xf32>
    %extracted_slice_28 = tensor.extract_slice %collapsed_11[0, 6] [2, 6] [1, 1] : tensor<2x18xf32> to tensor<2x6xf32>
    %extracted_slice_29 = tensor.extract_slice %collapsed_11[0, 12] [2, 6] [1, 1] : tensor<2x18xf32> to tensor<2x6xf32>
    %collapsed_30 = tensor.collapse_shape %35 [[0, 1], [2]] : tensor<1x2x6xf32> into tensor<2x6xf32>
    %36 = linalg.matmul ins(%collapsed_30, %transposed_15 : tensor<2x6xf32>, tensor<6x18xf32>) outs(%10 : tensor<2x18xf32>) -> tensor<2x18xf32>
    %37 = linalg.generic {indexing_maps = [#map3, #map4, #map3], iterator_types = ["parallel", "parallel"]} ins(%36, %cst_3 : tensor<2x18xf32>, tensor<18xf32>) outs(%9 : tensor<2x18xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.addf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<2x18xf32>
    %expanded_31 = tensor.expand_shape %37 [[0, 1], [2]] output_shape [1, 2, 18] : tensor<2x18xf32> into tensor<1x2x18xf32>
    %extracted_slice_32 = tensor.extract_slice %expanded_31[0, 0, 0] [1, 2, 6] [1, 1, 1] : tensor<1x2x18xf32> to tensor<1x2x6xf32>
    %extracted_slice_33 = tensor.extract_slice %expanded_31[0, 0, 6] [1, 2, 6] [1, 1, 1] : tensor<1x2x18xf32> to tensor<1x2x6xf32>
    %extracted_slice_34 = tensor.extract_slice %expanded_31[0, 0, 12] [1, 2, 6] [1, 1, 1] : tensor<1x2x18xf32> to tensor<1x2x6xf32>
    %38 = linalg.generic {indexing_maps = [#map1, #map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice_32, %extracted_slice_27 : tensor<1x2x6xf32>, tensor<2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.addf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %39 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%38 : tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %49 = arith.negf %in : f32
      %50 = math.exp %49 : f32
      %51 = arith.addf %50, %cst_0 : f32
      %52 = arith.divf %cst_0, %51 : f32
      linalg.yield %52 : f32
    } -> tensor<1x2x6xf32>
    %40 = linalg.generic {indexing_maps = [#map1, #map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice_33, %extracted_slice_28 : tensor<1x2x6xf32>, tensor<2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.addf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %41 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%40 : tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %49 = arith.negf %in : f32
      %50 = math.exp %49 : f32
      %51 = arith.addf %50, %cst_0 : f32
      %52 = arith.divf %cst_0, %51 : f32
      linalg.yield %52 : f32
    } -> tensor<1x2x6xf32>
    %42 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice_34, %39 : tensor<1x2x6xf32>, tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.mulf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %43 = linalg.generic {indexing_maps = [#map, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%extracted_slice_29, %42 : tensor<2x6xf32>, tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.addf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %44 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%43 : tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %out: f32):
      %49 = math.tanh %in : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %45 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%35, %44 : tensor<1x2x6xf32>, tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.subf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %46 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%45, %41 : tensor<1x2x6xf32>, tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.mulf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %47 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%46, %44 : tensor<1x2x6xf32>, tensor<1x2x6xf32>) outs(%13 : tensor<1x2x6xf32>) {
    ^bb0(%in: f32, %in_36: f32, %out: f32):
      %49 = arith.addf %in, %in_36 : f32
      linalg.yield %49 : f32
    } -> tensor<1x2x6xf32>
    %concat = tensor.concat dim(0) %23, %35, %47 : (tensor<1x2x6xf32>, tensor<1x2x6xf32>, tensor<1x2x6xf32>) -> tensor<3x2x6xf32>
    %48 = tensor.empty() : tensor<2x3x6xf32>
    %transposed_35 = linalg.transpose ins(%concat : tensor<3x2x6xf32>) outs(%48 : tensor<2x3x6xf32>) permutation = [1, 0, 2] 
    return %transposed_35, %47 : tensor<2x3x6xf32>, tensor<1x2x6xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_18_torch.float32_1: "0x04000000BC7FA3BE761C5BBEE0C8A83ECDA1A9BE8025F0BC16C6CE3E8803173EEA603D3C3B24B5BE44174F3E16E294BE3856EDBDE8420CBE27A177BDA453923B6367AC3EEEC0503D7438BB3E",
      torch_tensor_18_6_torch.float32: "0x040000008C40193ECD68533E3BA2953EE94F1C3EA8E0CEBEB89787BE9EBC503ECCFEAE3D3C0EA3BE1DB870BE6CA3C43EF1D78C3E584736BE886ED2BD731DC7BEDD72F0BB20689DBE3D3BA1BE0346B8BC00127B3DDE332BBE2D0F783EC3657EBE4DA9BD3E583E8F3E0144B0BE1F17D0BD21E8963C3FF9733DB54CC63D9D0D243E0D54C83C0FFA4BBE9DD0453E5581C8BE60C777BE864CD1BDCCA24BBE1D3F12BEE451ABBE7CD9B1BD5DB8B23DE22B88BE85A1ABBC1FA1953EABE62BBD19E5393CF04110BDA535A93DB8E7843E12FFC53ECBBD843E0B73C63ED1DEF1BC1DC5BBBEAC2F46BE2F538E3E45702DBBD3C94FBE482DA0BE5F9DC3BED06AB0BE1D97A9BD5342653E5303623EAD96C9BE8762823E0590A3BE31C2B0BD9E8129BE500BA1BD2229A4BD2091BBBE7E7AB4BED2D482BD0000AD3B6EE83DBE4A7A1D3E0E22BCBECAB3E1BCAAD1B73E89842ABEA0BFBC3EA465173E9DA2BCBE963F843EFEF540BD649E3ABE6325A73E1DE9A8BE076F333D360DAFBD1D44953E0264E93D9BDF483E04A3133E210FC9BDB7D5AFBD8840ACBE1384623EB5F5A53ED1048F3EBD7093BE9628953CF85893BEBB2066BE0D9973BE80DD0E3E",
      torch_tensor_18_torch.float32: "0x04000000891E79BEFCED11BCFEB08C3CBBBD863E39019EBE377F8FBE4FBE72BE624D923EE34516BE044FB03E2F2B173EFCBD533D212A47BBB247A5BD8ECD513DD3EABEBDF1FD3BBBF35B553D",
      torch_tensor_18_5_torch.float32: "0x04000000414F48BB1C42603E1509ACBE0AD499BE290321BE5134E03D748604BC74BBA53E7F6514BD973DDD3D97ADFCBDCB58A4BDA0B0C7BEAA6E8ABE0D542CBE5BC6773CB644253E58D67A3E93B48DBE2A0B36BE70D7173EFF91AD3E6811ACBD1B6A9C3EA3C386BDD5F0303DF643BD3E92E7C1BE879683BE69ABD3BD54F422BE9D98B43E0B7C87BEC07040BE320892BE4EC3C3BED00774BE06ADB33E388A3A3E959D4A3EBAE2AF3C4F5356BE3D748D3DEE29C3BE770897BEF08357BE71E1833E021C753EC56639BE815871BCD8AE853EFCCBCF3E45EA253E77E6613DAC258C3E892576BE04CD9B3D8A0EA2BEFCDE90BEB1F457BE98273D3E251F283E79A177BEE996FC3DE67E653E0D0F53BDED627F3C01BAC13D4DAC813EE9B3C83E0214A1BE893319BEDC4B243E9D2FAD3EBAE4B53ED76EB83E0365A63D4DC3B5BE17D4193D18C482BECBCCC2BE2AB7B93ECBEE9E3EA581D0BE407E9C3D21D98CBD9E9689BD125D3FBE24C3203E3B9C77BE"
    }
  }
#-}
