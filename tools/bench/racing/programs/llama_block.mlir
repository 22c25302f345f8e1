#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map2 = affine_map<(d0, d1, d2) -> (d2)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map4 = affine_map<(d0, d1, d2, d3) -> (d2, d3)>
#map5 = affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d3, d4)>
#map6 = affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3, d4)>
#map7 = affine_map<(d0) -> (d0)>
#map8 = affine_map<(d0, d1) -> (0, d1)>
#map9 = affine_map<(d0, d1) -> (d0, 0)>
#map10 = affine_map<(d0, d1) -> (d0, d1)>
#map11 = affine_map<(d0, d1, d2, d3) -> ()>
#map12 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map13 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>
module {
  func.func @main(%arg0: tensor<1x512x1024xf32>, %arg1: tensor<512x64xf32>, %arg2: tensor<512x64xf32>, %arg3: tensor<1024xf32>, %arg4: tensor<1024x1024xf32>, %arg5: tensor<256x1024xf32>, %arg6: tensor<256x1024xf32>, %arg7: tensor<1024x1024xf32>, %arg8: tensor<1024xf32>, %arg9: tensor<2816x1024xf32>, %arg10: tensor<2816x1024xf32>, %arg11: tensor<1024x2816xf32>) -> tensor<1x512x1024xf32> {
    %c2_i64 = arith.constant 2 : i64
    %c0_i64 = arith.constant 0 : i64
    %cst = arith.constant 0.000000e+00 : f32
    %true = arith.constant true
    %cst_0 = arith.constant 0xFF800000 : f32
    %cst_1 = arith.constant 1.000000e+00 : f32
    %cst_2 = arith.constant dense<0xFF800000> : tensor<f32>
    %cst_3 = arith.constant dense<true> : tensor<512x512xi1>
    %cst_4 = arith.constant 9.9999999999999995E-7 : f64
    %cst_5 = arith.constant 1.024000e+03 : f32
    %cst_6 = arith.constant 8.000000e+00 : f32
    %0 = tensor.empty() : tensor<1x512x1024xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x512x1024xf32>) outs(%0 : tensor<1x512x1024xf32>) {
    ^bb0(%in: f32, %out: f32):
      %85 = math.fpowi %in, %c2_i64 : f32, i64
      linalg.yield %85 : f32
    } -> tensor<1x512x1024xf32>
    %2 = tensor.empty() : tensor<1x512x1xf32>
    %3 = linalg.fill ins(%cst : f32) outs(%2 : tensor<1x512x1xf32>) -> tensor<1x512x1xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%1 : tensor<1x512x1024xf32>) outs(%3 : tensor<1x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %85 = arith.addf %in, %out : f32
      linalg.yield %85 : f32
    } -> tensor<1x512x1xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%4 : tensor<1x512x1xf32>) outs(%2 : tensor<1x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %85 = arith.divf %in, %cst_5 : f32
      linalg.yield %85 : f32
    } -> tensor<1x512x1xf32>
    %6 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%5 : tensor<1x512x1xf32>) outs(%2 : tensor<1x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %85 = arith.truncf %cst_4 : f64 to f32
      %86 = arith.addf %in, %85 : f32
      linalg.yield %86 : f32
    } -> tensor<1x512x1xf32>
    %7 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%6 : tensor<1x512x1xf32>) outs(%2 : tensor<1x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %85 = math.rsqrt %in : f32
      linalg.yield %85 : f32
    } -> tensor<1x512x1xf32>
    %8 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0, %7 : tensor<1x512x1024xf32>, tensor<1x512x1xf32>) outs(%0 : tensor<1x512x1024xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %85 = arith.mulf %in, %in_41 : f32
      linalg.yield %85 : f32
    } -> tensor<1x512x1024xf32>
    %9 = linalg.generic {indexing_maps = [#map2, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg3, %8 : tensor<1024xf32>, tensor<1x512x1024xf32>) outs(%0 : tensor<1x512x1024xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %85 = arith.mulf %in, %in_41 : f32
      linalg.yield %85 : f32
    } -> tensor<1x512x1024xf32>
    %10 = tensor.empty() : tensor<1024x1024xf32>
    %transposed = linalg.transpose ins(%arg4 : tensor<1024x1024xf32>) outs(%10 : tensor<1024x1024xf32>) permutation = [1, 0] 
    %collapsed = tensor.collapse_shape %9 [[0, 1], [2]] : tensor<1x512x1024xf32> into tensor<512x1024xf32>
    %11 = tensor.empty() : tensor<512x1024xf32>
    %12 = linalg.fill ins(%cst : f32) outs(%11 : tensor<512x1024xf32>) -> tensor<512x1024xf32>
    %13 = linalg.matmul ins(%collapsed, %transposed : tensor<512x1024xf32>, tensor<1024x1024xf32>) outs(%12 : tensor<512x1024xf32>) -> tensor<512x1024xf32>
    %expanded = tensor.expand_shape %13 [[0, 1], [2, 3]] output_shape [1, 512, 16, 64] : tensor<512x1024xf32> into tensor<1x512x16x64xf32>
    %14 = tensor.empty() : tensor<1x16x512x64xf32>
    %transposed_7 = linalg.transpose ins(%expanded : tensor<1x512x16x64xf32>) outs(%14 : tensor<1x16x512x64xf32>) permutation = [0, 2, 1, 3] 
    %15 = linalg.generic {indexing_maps = [#map3, #map4, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_7, %arg1 : tensor<1x16x512x64xf32>, tensor<512x64xf32>) outs(%14 : tensor<1x16x512x64xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %85 = arith.mulf %in, %in_41 : f32
      linalg.yield %85 : f32
    } -> tensor<1x16x512x64xf32>
    %extracted_slice = tensor.extract_slice %transposed_7[0, 0, 0, 32] [1, 16, 512, 32] [1, 1, 1, 1] : tensor<1x16x512x64xf32> to tensor<1x16x512x32xf32>
    %16 = tensor.empty() : tensor<1x16x512x32xf32>
    %17 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%extracted_slice : tensor<1x16x512x32xf32>) outs(%16 : tensor<1x16x512x32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %85 = arith.negf %in : f32
      linalg.yield %85 : f32
    } -> tensor<1x16x512x32xf32>
    %extracted_slice_8 = tensor.extract_slice %transposed_7[0, 0, 0, 0] [1, 16, 512, 32] [1, 1, 1, 1] : tensor<1x16x512x64xf32> to tensor<1x16x512x32xf32>
    %concat = tensor.concat dim(3) %17, %extracted_slice_8 : (tensor<1x16x512x32xf32>, tensor<1x16x512x32xf32>) -> tensor<1x16x512x64xf32>
    %18 = linalg.generic {indexing_maps = [#map3, #map4, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%concat, %arg2 : tensor<1x16x512x64xf32>, tensor<512x64xf32>) outs(%14 : tensor<1x16x512x64xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %85 = arith.mulf %in, %in_41 : f32
      linalg.yield %85 : f32
    } -> tensor<1x16x512x64xf32>
    %19 = linalg.generic {indexing_maps = [#map3, #map3, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%15, %18 : tensor<1x16x512x64xf32>, tensor<1x16x512x64xf32>) outs(%14 : tensor<1x16x512x64xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %85 = arith.addf %in, %in_41 : f32
      linalg.yield %85 : f32
    } -> tensor<1x16x512x64xf32>
    %20 = tensor.empty() : tensor<1024x256xf32>
    %transposed_9 = linalg.transpose ins(%arg5 : tensor<256x1024xf32>) outs(%20 : tensor<1024x256xf32>) permutation = [1, 0] 
    %21 = tensor.empty() : tensor<512x256xf32>
    %22 = linalg.fill ins(%cst : f32) outs(%21 : tensor<512x256xf32>) -> tensor<512x256xf32>
    %23 = linalg.matmul ins(%collapsed, %transposed_9 : tensor<512x1024xf32>, tensor<1024x256xf32>) outs(%22 : tensor<512x256xf32>) -> tensor<512x256xf32>
    %expanded_10 = tensor.expand_shape %23 [[0, 1], [2, 3]] output_shape [1, 512, 4, 64] : tensor<512x256xf32> into tensor<1x512x4x64xf32>
    %24 = tensor.empty() : tensor<1x4x512x64xf32>
    %transposed_11 = linalg.transpose ins(%expanded_10 : tensor<1x512x4x64xf32>) outs(%24 : tensor<1x4x512x64xf32>) permutation = [0, 2, 1, 3] 
    %25 = linalg.generic {indexing_maps = [#map3, #map4, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_11, %arg1 : tensor<1x4x512x64xf32>, tensor<512x64xf32>) outs(%24 : tensor<1x4x512x64xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %85 = arith.mulf %in, %in_41 : f32
      linalg.yield %85 : f32
    } -> tensor<1x4x512x64xf32>
    %extracted_slice_12 = tensor.extract_slice %transposed_11[0, 0, 0, 32] [1, 4, 512, 32] [1, 1, 1, 1] : tensor<1x4x512x64xf32> to tensor<1x4x512x32xf32>
    %26 = tensor.empty() : tensor<1x4x512x32xf32>
    %27 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%extracted_slice_12 : tensor<1x4x512x32xf32>) outs(%26 : tensor<1x4x512x32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %85 = arith.negf %in : f32
      linalg.yield %85 : f32
    } -> tensor<1x4x512x32xf32>
    %extracted_slice_13 = tensor.extract_slice %transposed_11[0, 0, 0, 0] [1, 4, 512, 32] [1, 1, 1, 1] : tensor<1x4x512x64xf32> to tensor<1x4x512x32xf32>
    %concat_14 = tensor.concat dim(3) %27, %extracted_slice_13 : (tensor<1x4x512x32xf32>, tensor<1x4x512x32xf32>) -> tensor<1x4x512x64xf32>
    %28 = linalg.generic {indexing_maps = [#map3, #map4, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%concat_14, %arg2 : tensor<1x4x512x64xf32>, tensor<512x64xf32>) outs(%24 : tensor<1x4x512x64xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %85 = arith.mulf %in, %in_41 : f32
      linalg.yield %85 : f32
    } -> tensor<1x4x512x64xf32>
    %29 = linalg.generic {indexing_maps = [#map3, #map3, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%25, %28 : tensor<1x4x512x64xf32>, tensor<1x4x512x64xf32>) outs(%24 : tensor<1x4x512x64xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %85 = arith.addf %in, %in_41 : f32
      linalg.yield %85 : f32
    } -> tensor<1x4x512x64xf32>
    %transposed_15 = linalg.transpose ins(%arg6 : tensor<256x1024xf32>) outs(%20 : tensor<1024x256xf32>) permutation = [1, 0] 
    %30 = linalg.matmul ins(%collapsed, %transposed_15 : tensor<512x1024xf32>, tensor<1024x256xf32>) outs(%22 : tensor<512x256xf32>) -> tensor<512x256xf32>
    %expanded_16 = tensor.expand_shape %30 [[0, 1], [2, 3]] output_shape [1, 512, 4, 64] : tensor<512x256xf32> into tensor<1x512x4x64xf32>
    %transposed_17 = linalg.transpose ins(%expanded_16 : tensor<1x512x4x64xf32>) outs(%24 : tensor<1x4x512x64xf32>) permutation = [0, 2, 1, 3] 
    %31 = tensor.empty() : tensor<1x4x4x512x64xf32>
    %32 = linalg.generic {indexing_maps = [#map5, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]} ins(%29 : tensor<1x4x512x64xf32>) outs(%31 : tensor<1x4x4x512x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<1x4x4x512x64xf32>
    %collapsed_18 = tensor.collapse_shape %32 [[0], [1, 2], [3], [4]] : tensor<1x4x4x512x64xf32> into tensor<1x16x512x64xf32>
    %33 = linalg.generic {indexing_maps = [#map5, #map6], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]} ins(%transposed_17 : tensor<1x4x512x64xf32>) outs(%31 : tensor<1x4x4x512x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<1x4x4x512x64xf32>
    %34 = tensor.empty() : tensor<512xi64>
    %35 = linalg.generic {indexing_maps = [#map7], iterator_types = ["parallel"]} outs(%34 : tensor<512xi64>) {
    ^bb0(%out: i64):
      %85 = linalg.index 0 : index
      %86 = arith.index_cast %85 : index to i64
      linalg.yield %86 : i64
    } -> tensor<512xi64>
    %expanded_19 = tensor.expand_shape %35 [[0, 1]] output_shape [1, 512] : tensor<512xi64> into tensor<1x512xi64>
    %expanded_20 = tensor.expand_shape %35 [[0, 1]] output_shape [512, 1] : tensor<512xi64> into tensor<512x1xi64>
    %36 = tensor.empty() : tensor<512x512xi64>
    %37 = linalg.generic {indexing_maps = [#map8, #map9, #map10], iterator_types = ["parallel", "parallel"]} ins(%expanded_19, %expanded_20 : tensor<1x512xi64>, tensor<512x1xi64>) outs(%36 : tensor<512x512xi64>) {
    ^bb0(%in: i64, %in_41: i64, %out: i64):
      %85 = arith.subi %in, %in_41 : i64
      linalg.yield %85 : i64
    } -> tensor<512x512xi64>
    %38 = tensor.empty() : tensor<512x512xi1>
    %39 = linalg.generic {indexing_maps = [#map10, #map10], iterator_types = ["parallel", "parallel"]} ins(%37 : tensor<512x512xi64>) outs(%38 : tensor<512x512xi1>) {
    ^bb0(%in: i64, %out: i1):
      %85 = arith.cmpi sle, %in, %c0_i64 : i64
      linalg.yield %85 : i1
    } -> tensor<512x512xi1>
    %40 = linalg.generic {indexing_maps = [#map10, #map10, #map10], iterator_types = ["parallel", "parallel"]} ins(%39, %cst_3 : tensor<512x512xi1>, tensor<512x512xi1>) outs(%38 : tensor<512x512xi1>) {
    ^bb0(%in: i1, %in_41: i1, %out: i1):
      %85 = arith.andi %in, %in_41 : i1
      linalg.yield %85 : i1
    } -> tensor<512x512xi1>
    %41 = tensor.empty() : tensor<1x16x64x512xf32>
    %transposed_21 = linalg.transpose ins(%collapsed_18 : tensor<1x16x512x64xf32>) outs(%41 : tensor<1x16x64x512xf32>) permutation = [0, 1, 3, 2] 
    %collapsed_22 = tensor.collapse_shape %19 [[0, 1], [2], [3]] : tensor<1x16x512x64xf32> into tensor<16x512x64xf32>
    %collapsed_23 = tensor.collapse_shape %transposed_21 [[0, 1], [2], [3]] : tensor<1x16x64x512xf32> into tensor<16x64x512xf32>
    %42 = tensor.empty() : tensor<16x512x512xf32>
    %43 = linalg.fill ins(%cst : f32) outs(%42 : tensor<16x512x512xf32>) -> tensor<16x512x512xf32>
    %44 = linalg.batch_matmul ins(%collapsed_22, %collapsed_23 : tensor<16x512x64xf32>, tensor<16x64x512xf32>) outs(%43 : tensor<16x512x512xf32>) -> tensor<16x512x512xf32>
    %expanded_24 = tensor.expand_shape %44 [[0, 1], [2], [3]] output_shape [1, 16, 512, 512] : tensor<16x512x512xf32> into tensor<1x16x512x512xf32>
    %45 = tensor.empty() : tensor<1x16x512x512xf32>
    %46 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_24 : tensor<1x16x512x512xf32>) outs(%45 : tensor<1x16x512x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %85 = arith.divf %in, %cst_6 : f32
      linalg.yield %85 : f32
    } -> tensor<1x16x512x512xf32>
    %47 = linalg.generic {indexing_maps = [#map10, #map10], iterator_types = ["parallel", "parallel"]} ins(%40 : tensor<512x512xi1>) outs(%38 : tensor<512x512xi1>) {
    ^bb0(%in: i1, %out: i1):
      %85 = arith.xori %in, %true : i1
      linalg.yield %85 : i1
    } -> tensor<512x512xi1>
    %48 = linalg.generic {indexing_maps = [#map4, #map11, #map3, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%47, %cst_2, %46 : tensor<512x512xi1>, tensor<f32>, tensor<1x16x512x512xf32>) outs(%45 : tensor<1x16x512x512xf32>) {
    ^bb0(%in: i1, %in_41: f32, %in_42: f32, %out: f32):
      %85 = arith.select %in, %in_41, %in_42 : f32
      linalg.yield %85 : f32
    } -> tensor<1x16x512x512xf32>
    %49 = tensor.empty() : tensor<1x16x512xi64>
    %50 = linalg.fill ins(%c0_i64 : i64) outs(%49 : tensor<1x16x512xi64>) -> tensor<1x16x512xi64>
    %51 = tensor.empty() : tensor<1x16x512xf32>
    %52 = linalg.fill ins(%cst_0 : f32) outs(%51 : tensor<1x16x512xf32>) -> tensor<1x16x512xf32>
    %53:2 = linalg.generic {indexing_maps = [#map3, #map12, #map12], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%48 : tensor<1x16x512x512xf32>) outs(%52, %50 : tensor<1x16x512xf32>, tensor<1x16x512xi64>) {
    ^bb0(%in: f32, %out: f32, %out_41: i64):
      %85 = linalg.index 3 : index
      %86 = arith.index_cast %85 : index to i64
      %87 = arith.maximumf %in, %out : f32
      %88 = arith.cmpf ogt, %in, %out : f32
      %89 = arith.select %88, %86, %out_41 : i64
      linalg.yield %87, %89 : f32, i64
    } -> (tensor<1x16x512xf32>, tensor<1x16x512xi64>)
    %expanded_25 = tensor.expand_shape %53#0 [[0], [1], [2, 3]] output_shape [1, 16, 512, 1] : tensor<1x16x512xf32> into tensor<1x16x512x1xf32>
    %54 = linalg.generic {indexing_maps = [#map3, #map13, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%48, %expanded_25 : tensor<1x16x512x512xf32>, tensor<1x16x512x1xf32>) outs(%45 : tensor<1x16x512x512xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %85 = arith.subf %in, %in_41 : f32
      linalg.yield %85 : f32
    } -> tensor<1x16x512x512xf32>
    %55 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%54 : tensor<1x16x512x512xf32>) outs(%45 : tensor<1x16x512x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %85 = math.exp %in : f32
      linalg.yield %85 : f32
    } -> tensor<1x16x512x512xf32>
    %56 = tensor.empty() : tensor<1x16x512x1xf32>
    %57 = linalg.fill ins(%cst : f32) outs(%56 : tensor<1x16x512x1xf32>) -> tensor<1x16x512x1xf32>
    %58 = linalg.generic {indexing_maps = [#map3, #map13], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%55 : tensor<1x16x512x512xf32>) outs(%57 : tensor<1x16x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %85 = arith.addf %in, %out : f32
      linalg.yield %85 : f32
    } -> tensor<1x16x512x1xf32>
    %59 = linalg.generic {indexing_maps = [#map3, #map13, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%55, %58 : tensor<1x16x512x512xf32>, tensor<1x16x512x1xf32>) outs(%45 : tensor<1x16x512x512xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %85 = arith.divf %in, %in_41 : f32
      linalg.yield %85 : f32
    } -> tensor<1x16x512x512xf32>
    %collapsed_26 = tensor.collapse_shape %59 [[0, 1], [2], [3]] : tensor<1x16x512x512xf32> into tensor<16x512x512xf32>
    %collapsed_27 = tensor.collapse_shape %33 [[0, 1, 2], [3], [4]] : tensor<1x4x4x512x64xf32> into tensor<16x512x64xf32>
    %60 = tensor.empty() : tensor<16x512x64xf32>
    %61 = linalg.fill ins(%cst : f32) outs(%60 : tensor<16x512x64xf32>) -> tensor<16x512x64xf32>
    %62 = linalg.batch_matmul ins(%collapsed_26, %collapsed_27 : tensor<16x512x512xf32>, tensor<16x512x64xf32>) outs(%61 : tensor<16x512x64xf32>) -> tensor<16x512x64xf32>
    %expanded_28 = tensor.expand_shape %62 [[0, 1], [2], [3]] output_shape [1, 16, 512, 64] : tensor<16x512x64xf32> into tensor<1x16x512x64xf32>
    %63 = tensor.empty() : tensor<1x512x16x64xf32>
    %transposed_29 = linalg.transpose ins(%expanded_28 : tensor<1x16x512x64xf32>) outs(%63 : tensor<1x512x16x64xf32>) permutation = [0, 2, 1, 3] 
    %transposed_30 = linalg.transpose ins(%arg7 : tensor<1024x1024xf32>) outs(%10 : tensor<1024x1024xf32>) permutation = [1, 0] 
    %collapsed_31 = tensor.collapse_shape %transposed_29 [[0, 1], [2, 3]] : tensor<1x512x16x64xf32> into tensor<512x1024xf32>
    %64 = linalg.matmul ins(%collapsed_31, %transposed_30 : tensor<512x1024xf32>, tensor<1024x1024xf32>) outs(%12 : tensor<512x1024xf32>) -> tensor<512x1024xf32>
    %expanded_32 = tensor.expand_shape %64 [[0, 1], [2]] output_shape [1, 512, 1024] : tensor<512x1024xf32> into tensor<1x512x1024xf32>
    %65 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0, %expanded_32 : tensor<1x512x1024xf32>, tensor<1x512x1024xf32>) outs(%0 : tensor<1x512x1024xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %85 = arith.addf %in, %in_41 : f32
      linalg.yield %85 : f32
    } -> tensor<1x512x1024xf32>
    %66 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%65 : tensor<1x512x1024xf32>) outs(%0 : tensor<1x512x1024xf32>) {
    ^bb0(%in: f32, %out: f32):
      %85 = math.fpowi %in, %c2_i64 : f32, i64
      linalg.yield %85 : f32
    } -> tensor<1x512x1024xf32>
    %67 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%66 : tensor<1x512x1024xf32>) outs(%3 : tensor<1x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %85 = arith.addf %in, %out : f32
      linalg.yield %85 : f32
    } -> tensor<1x512x1xf32>
    %68 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%67 : tensor<1x512x1xf32>) outs(%2 : tensor<1x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %85 = arith.divf %in, %cst_5 : f32
      linalg.yield %85 : f32
    } -> tensor<1x512x1xf32>
    %69 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%68 : tensor<1x512x1xf32>) outs(%2 : tensor<1x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %85 = arith.truncf %cst_4 : f64 to f32
      %86 = arith.addf %in, %85 : f32
      linalg.yield %86 : f32
    } -> tensor<1x512x1xf32>
    %70 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%69 : tensor<1x512x1xf32>) outs(%2 : tensor<1x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %85 = math.rsqrt %in : f32
      linalg.yield %85 : f32
    } -> tensor<1x512x1xf32>
    %71 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%65, %70 : tensor<1x512x1024xf32>, tensor<1x512x1xf32>) outs(%0 : tensor<1x512x1024xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %85 = arith.mulf %in, %in_41 : f32
      linalg.yield %85 : f32
    } -> tensor<1x512x1024xf32>
    %72 = linalg.generic {indexing_maps = [#map2, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg8, %71 : tensor<1024xf32>, tensor<1x512x1024xf32>) outs(%0 : tensor<1x512x1024xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %85 = arith.mulf %in, %in_41 : f32
      linalg.yield %85 : f32
    } -> tensor<1x512x1024xf32>
    %73 = tensor.empty() : tensor<1024x2816xf32>
    %transposed_33 = linalg.transpose ins(%arg9 : tensor<2816x1024xf32>) outs(%73 : tensor<1024x2816xf32>) permutation = [1, 0] 
    %collapsed_34 = tensor.collapse_shape %72 [[0, 1], [2]] : tensor<1x512x1024xf32> into tensor<512x1024xf32>
    %74 = tensor.empty() : tensor<512x2816xf32>
    %75 = linalg.fill ins(%cst : f32) outs(%74 : tensor<512x2816xf32>) -> tensor<512x2816xf32>
    %76 = linalg.matmul ins(%collapsed_34, %transposed_33 : tensor<512x1024xf32>, tensor<1024x2816xf32>) outs(%75 : tensor<512x2816xf32>) -> tensor<512x2816xf32>
    %expanded_35 = tensor.expand_shape %76 [[0, 1], [2]] output_shape [1, 512, 2816] : tensor<512x2816xf32> into tensor<1x512x2816xf32>
    %77 = tensor.empty() : tensor<1x512x2816xf32>
    %78 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_35 : tensor<1x512x2816xf32>) outs(%77 : tensor<1x512x2816xf32>) {
    ^bb0(%in: f32, %out: f32):
      %85 = arith.negf %in : f32
      %86 = math.exp %85 : f32
      %87 = arith.addf %86, %cst_1 : f32
      %88 = arith.divf %cst_1, %87 : f32
      linalg.yield %88 : f32
    } -> tensor<1x512x2816xf32>
    %79 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_35, %78 : tensor<1x512x2816xf32>, tensor<1x512x2816xf32>) outs(%77 : tensor<1x512x2816xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %85 = arith.mulf %in, %in_41 : f32
      linalg.yield %85 : f32
    } -> tensor<1x512x2816xf32>
    %transposed_36 = linalg.transpose ins(%arg10 : tensor<2816x1024xf32>) outs(%73 : tensor<1024x2816xf32>) permutation = [1, 0] 
    %80 = linalg.matmul ins(%collapsed_34, %transposed_36 : tensor<512x1024xf32>, tensor<1024x2816xf32>) outs(%75 : tensor<512x2816xf32>) -> tensor<512x2816xf32>
    %expanded_37 = tensor.expand_shape %80 [[0, 1], [2]] output_shape [1, 512, 2816] : tensor<512x2816xf32> into tensor<1x512x2816xf32>
    %81 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%79, %expanded_37 : tensor<1x512x2816xf32>, tensor<1x512x2816xf32>) outs(%77 : tensor<1x512x2816xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %85 = arith.mulf %in, %in_41 : f32
      linalg.yield %85 : f32
    } -> tensor<1x512x2816xf32>
    %82 = tensor.empty() : tensor<2816x1024xf32>
    %transposed_38 = linalg.transpose ins(%arg11 : tensor<1024x2816xf32>) outs(%82 : tensor<2816x1024xf32>) permutation = [1, 0] 
    %collapsed_39 = tensor.collapse_shape %81 [[0, 1], [2]] : tensor<1x512x2816xf32> into tensor<512x2816xf32>
    %83 = linalg.matmul ins(%collapsed_39, %transposed_38 : tensor<512x2816xf32>, tensor<2816x1024xf32>) outs(%12 : tensor<512x1024xf32>) -> tensor<512x1024xf32>
    %expanded_40 = tensor.expand_shape %83 [[0, 1], [2]] output_shape [1, 512, 1024] : tensor<512x1024xf32> into tensor<1x512x1024xf32>
    %84 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%65, %expanded_40 : tensor<1x512x1024xf32>, tensor<1x512x1024xf32>) outs(%0 : tensor<1x512x1024xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %85 = arith.addf %in, %in_41 : f32
      linalg.yield %85 : f32
    } -> tensor<1x512x1024xf32>
    return %84 : tensor<1x512x1024xf32>
  }
}
