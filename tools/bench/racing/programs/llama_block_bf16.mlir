#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map2 = affine_map<(d0, d1, d2) -> (d2)>
#map3 = affine_map<(d0, d1) -> (d0, d1)>
#map4 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map5 = affine_map<(d0, d1, d2, d3) -> (d2, d3)>
#map6 = affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d3, d4)>
#map7 = affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3, d4)>
#map8 = affine_map<(d0) -> (d0)>
#map9 = affine_map<(d0, d1) -> (0, d1)>
#map10 = affine_map<(d0, d1) -> (d0, 0)>
#map11 = affine_map<(d0, d1, d2, d3) -> ()>
#map12 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map13 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>
module {
  func.func @main(%arg0: tensor<1x512x1024xbf16>, %arg1: tensor<512x64xbf16>, %arg2: tensor<512x64xbf16>, %arg3: tensor<1024xbf16>, %arg4: tensor<1024x1024xbf16>, %arg5: tensor<256x1024xbf16>, %arg6: tensor<256x1024xbf16>, %arg7: tensor<1024x1024xbf16>, %arg8: tensor<1024xbf16>, %arg9: tensor<2816x1024xbf16>, %arg10: tensor<2816x1024xbf16>, %arg11: tensor<1024x2816xbf16>) -> tensor<1x512x1024xbf16> {
    %c2_i64 = arith.constant 2 : i64
    %c0_i64 = arith.constant 0 : i64
    %cst = arith.constant 0.000000e+00 : f32
    %true = arith.constant true
    %cst_0 = arith.constant 0xFF800000 : f32
    %cst_1 = arith.constant 1.000000e+00 : f32
    %cst_2 = arith.constant dense<0xFF80> : tensor<bf16>
    %cst_3 = arith.constant dense<true> : tensor<512x512xi1>
    %cst_4 = arith.constant 9.9999999999999995E-7 : f64
    %cst_5 = arith.constant 1.024000e+03 : f32
    %cst_6 = arith.constant 8.000000e+00 : bf16
    %0 = tensor.empty() : tensor<1x512x1024xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x512x1024xbf16>) outs(%0 : tensor<1x512x1024xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %110 = arith.extf %in : bf16 to f32
      linalg.yield %110 : f32
    } -> tensor<1x512x1024xf32>
    %2 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%1 : tensor<1x512x1024xf32>) outs(%0 : tensor<1x512x1024xf32>) {
    ^bb0(%in: f32, %out: f32):
      %110 = math.fpowi %in, %c2_i64 : f32, i64
      linalg.yield %110 : f32
    } -> tensor<1x512x1024xf32>
    %3 = tensor.empty() : tensor<1x512x1xf32>
    %4 = linalg.fill ins(%cst : f32) outs(%3 : tensor<1x512x1xf32>) -> tensor<1x512x1xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%2 : tensor<1x512x1024xf32>) outs(%4 : tensor<1x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %110 = arith.addf %in, %out : f32
      linalg.yield %110 : f32
    } -> tensor<1x512x1xf32>
    %6 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%5 : tensor<1x512x1xf32>) outs(%3 : tensor<1x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %110 = arith.divf %in, %cst_5 : f32
      linalg.yield %110 : f32
    } -> tensor<1x512x1xf32>
    %7 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%6 : tensor<1x512x1xf32>) outs(%3 : tensor<1x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %110 = arith.truncf %cst_4 : f64 to f32
      %111 = arith.addf %in, %110 : f32
      linalg.yield %111 : f32
    } -> tensor<1x512x1xf32>
    %8 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%7 : tensor<1x512x1xf32>) outs(%3 : tensor<1x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %110 = math.rsqrt %in : f32
      linalg.yield %110 : f32
    } -> tensor<1x512x1xf32>
    %9 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%1, %8 : tensor<1x512x1024xf32>, tensor<1x512x1xf32>) outs(%0 : tensor<1x512x1024xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %110 = arith.mulf %in, %in_41 : f32
      linalg.yield %110 : f32
    } -> tensor<1x512x1024xf32>
    %10 = tensor.empty() : tensor<1x512x1024xbf16>
    %11 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%9 : tensor<1x512x1024xf32>) outs(%10 : tensor<1x512x1024xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %110 = arith.truncf %in : f32 to bf16
      linalg.yield %110 : bf16
    } -> tensor<1x512x1024xbf16>
    %12 = linalg.generic {indexing_maps = [#map2, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg3, %11 : tensor<1024xbf16>, tensor<1x512x1024xbf16>) outs(%10 : tensor<1x512x1024xbf16>) {
    ^bb0(%in: bf16, %in_41: bf16, %out: bf16):
      %110 = arith.mulf %in, %in_41 : bf16
      linalg.yield %110 : bf16
    } -> tensor<1x512x1024xbf16>
    %13 = tensor.empty() : tensor<1024x1024xbf16>
    %transposed = linalg.transpose ins(%arg4 : tensor<1024x1024xbf16>) outs(%13 : tensor<1024x1024xbf16>) permutation = [1, 0] 
    %collapsed = tensor.collapse_shape %12 [[0, 1], [2]] : tensor<1x512x1024xbf16> into tensor<512x1024xbf16>
    %14 = tensor.empty() : tensor<512x1024xf32>
    %15 = linalg.fill ins(%cst : f32) outs(%14 : tensor<512x1024xf32>) -> tensor<512x1024xf32>
    %16 = linalg.matmul ins(%collapsed, %transposed : tensor<512x1024xbf16>, tensor<1024x1024xbf16>) outs(%15 : tensor<512x1024xf32>) -> tensor<512x1024xf32>
    %17 = tensor.empty() : tensor<512x1024xbf16>
    %18 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%16 : tensor<512x1024xf32>) outs(%17 : tensor<512x1024xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %110 = arith.truncf %in : f32 to bf16
      linalg.yield %110 : bf16
    } -> tensor<512x1024xbf16>
    %expanded = tensor.expand_shape %18 [[0, 1], [2, 3]] output_shape [1, 512, 16, 64] : tensor<512x1024xbf16> into tensor<1x512x16x64xbf16>
    %19 = tensor.empty() : tensor<1x16x512x64xbf16>
    %transposed_7 = linalg.transpose ins(%expanded : tensor<1x512x16x64xbf16>) outs(%19 : tensor<1x16x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %20 = linalg.generic {indexing_maps = [#map4, #map5, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_7, %arg1 : tensor<1x16x512x64xbf16>, tensor<512x64xbf16>) outs(%19 : tensor<1x16x512x64xbf16>) {
    ^bb0(%in: bf16, %in_41: bf16, %out: bf16):
      %110 = arith.mulf %in, %in_41 : bf16
      linalg.yield %110 : bf16
    } -> tensor<1x16x512x64xbf16>
    %extracted_slice = tensor.extract_slice %transposed_7[0, 0, 0, 32] [1, 16, 512, 32] [1, 1, 1, 1] : tensor<1x16x512x64xbf16> to tensor<1x16x512x32xbf16>
    %21 = tensor.empty() : tensor<1x16x512x32xbf16>
    %22 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%extracted_slice : tensor<1x16x512x32xbf16>) outs(%21 : tensor<1x16x512x32xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %110 = arith.negf %in : bf16
      linalg.yield %110 : bf16
    } -> tensor<1x16x512x32xbf16>
    %extracted_slice_8 = tensor.extract_slice %transposed_7[0, 0, 0, 0] [1, 16, 512, 32] [1, 1, 1, 1] : tensor<1x16x512x64xbf16> to tensor<1x16x512x32xbf16>
    %concat = tensor.concat dim(3) %22, %extracted_slice_8 : (tensor<1x16x512x32xbf16>, tensor<1x16x512x32xbf16>) -> tensor<1x16x512x64xbf16>
    %23 = linalg.generic {indexing_maps = [#map4, #map5, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%concat, %arg2 : tensor<1x16x512x64xbf16>, tensor<512x64xbf16>) outs(%19 : tensor<1x16x512x64xbf16>) {
    ^bb0(%in: bf16, %in_41: bf16, %out: bf16):
      %110 = arith.mulf %in, %in_41 : bf16
      linalg.yield %110 : bf16
    } -> tensor<1x16x512x64xbf16>
    %24 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%20, %23 : tensor<1x16x512x64xbf16>, tensor<1x16x512x64xbf16>) outs(%19 : tensor<1x16x512x64xbf16>) {
    ^bb0(%in: bf16, %in_41: bf16, %out: bf16):
      %110 = arith.addf %in, %in_41 : bf16
      linalg.yield %110 : bf16
    } -> tensor<1x16x512x64xbf16>
    %25 = tensor.empty() : tensor<1024x256xbf16>
    %transposed_9 = linalg.transpose ins(%arg5 : tensor<256x1024xbf16>) outs(%25 : tensor<1024x256xbf16>) permutation = [1, 0] 
    %26 = tensor.empty() : tensor<512x256xf32>
    %27 = linalg.fill ins(%cst : f32) outs(%26 : tensor<512x256xf32>) -> tensor<512x256xf32>
    %28 = linalg.matmul ins(%collapsed, %transposed_9 : tensor<512x1024xbf16>, tensor<1024x256xbf16>) outs(%27 : tensor<512x256xf32>) -> tensor<512x256xf32>
    %29 = tensor.empty() : tensor<512x256xbf16>
    %30 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%28 : tensor<512x256xf32>) outs(%29 : tensor<512x256xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %110 = arith.truncf %in : f32 to bf16
      linalg.yield %110 : bf16
    } -> tensor<512x256xbf16>
    %expanded_10 = tensor.expand_shape %30 [[0, 1], [2, 3]] output_shape [1, 512, 4, 64] : tensor<512x256xbf16> into tensor<1x512x4x64xbf16>
    %31 = tensor.empty() : tensor<1x4x512x64xbf16>
    %transposed_11 = linalg.transpose ins(%expanded_10 : tensor<1x512x4x64xbf16>) outs(%31 : tensor<1x4x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %32 = linalg.generic {indexing_maps = [#map4, #map5, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_11, %arg1 : tensor<1x4x512x64xbf16>, tensor<512x64xbf16>) outs(%31 : tensor<1x4x512x64xbf16>) {
    ^bb0(%in: bf16, %in_41: bf16, %out: bf16):
      %110 = arith.mulf %in, %in_41 : bf16
      linalg.yield %110 : bf16
    } -> tensor<1x4x512x64xbf16>
    %extracted_slice_12 = tensor.extract_slice %transposed_11[0, 0, 0, 32] [1, 4, 512, 32] [1, 1, 1, 1] : tensor<1x4x512x64xbf16> to tensor<1x4x512x32xbf16>
    %33 = tensor.empty() : tensor<1x4x512x32xbf16>
    %34 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%extracted_slice_12 : tensor<1x4x512x32xbf16>) outs(%33 : tensor<1x4x512x32xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %110 = arith.negf %in : bf16
      linalg.yield %110 : bf16
    } -> tensor<1x4x512x32xbf16>
    %extracted_slice_13 = tensor.extract_slice %transposed_11[0, 0, 0, 0] [1, 4, 512, 32] [1, 1, 1, 1] : tensor<1x4x512x64xbf16> to tensor<1x4x512x32xbf16>
    %concat_14 = tensor.concat dim(3) %34, %extracted_slice_13 : (tensor<1x4x512x32xbf16>, tensor<1x4x512x32xbf16>) -> tensor<1x4x512x64xbf16>
    %35 = linalg.generic {indexing_maps = [#map4, #map5, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%concat_14, %arg2 : tensor<1x4x512x64xbf16>, tensor<512x64xbf16>) outs(%31 : tensor<1x4x512x64xbf16>) {
    ^bb0(%in: bf16, %in_41: bf16, %out: bf16):
      %110 = arith.mulf %in, %in_41 : bf16
      linalg.yield %110 : bf16
    } -> tensor<1x4x512x64xbf16>
    %36 = linalg.generic {indexing_maps = [#map4, #map4, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%32, %35 : tensor<1x4x512x64xbf16>, tensor<1x4x512x64xbf16>) outs(%31 : tensor<1x4x512x64xbf16>) {
    ^bb0(%in: bf16, %in_41: bf16, %out: bf16):
      %110 = arith.addf %in, %in_41 : bf16
      linalg.yield %110 : bf16
    } -> tensor<1x4x512x64xbf16>
    %transposed_15 = linalg.transpose ins(%arg6 : tensor<256x1024xbf16>) outs(%25 : tensor<1024x256xbf16>) permutation = [1, 0] 
    %37 = linalg.matmul ins(%collapsed, %transposed_15 : tensor<512x1024xbf16>, tensor<1024x256xbf16>) outs(%27 : tensor<512x256xf32>) -> tensor<512x256xf32>
    %38 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%37 : tensor<512x256xf32>) outs(%29 : tensor<512x256xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %110 = arith.truncf %in : f32 to bf16
      linalg.yield %110 : bf16
    } -> tensor<512x256xbf16>
    %expanded_16 = tensor.expand_shape %38 [[0, 1], [2, 3]] output_shape [1, 512, 4, 64] : tensor<512x256xbf16> into tensor<1x512x4x64xbf16>
    %transposed_17 = linalg.transpose ins(%expanded_16 : tensor<1x512x4x64xbf16>) outs(%31 : tensor<1x4x512x64xbf16>) permutation = [0, 2, 1, 3] 
    %39 = tensor.empty() : tensor<1x4x4x512x64xbf16>
    %40 = linalg.generic {indexing_maps = [#map6, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]} ins(%36 : tensor<1x4x512x64xbf16>) outs(%39 : tensor<1x4x4x512x64xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      linalg.yield %in : bf16
    } -> tensor<1x4x4x512x64xbf16>
    %collapsed_18 = tensor.collapse_shape %40 [[0], [1, 2], [3], [4]] : tensor<1x4x4x512x64xbf16> into tensor<1x16x512x64xbf16>
    %41 = linalg.generic {indexing_maps = [#map6, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]} ins(%transposed_17 : tensor<1x4x512x64xbf16>) outs(%39 : tensor<1x4x4x512x64xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      linalg.yield %in : bf16
    } -> tensor<1x4x4x512x64xbf16>
    %42 = tensor.empty() : tensor<512xi64>
    %43 = linalg.generic {indexing_maps = [#map8], iterator_types = ["parallel"]} outs(%42 : tensor<512xi64>) {
    ^bb0(%out: i64):
      %110 = linalg.index 0 : index
      %111 = arith.index_cast %110 : index to i64
      linalg.yield %111 : i64
    } -> tensor<512xi64>
    %expanded_19 = tensor.expand_shape %43 [[0, 1]] output_shape [1, 512] : tensor<512xi64> into tensor<1x512xi64>
    %expanded_20 = tensor.expand_shape %43 [[0, 1]] output_shape [512, 1] : tensor<512xi64> into tensor<512x1xi64>
    %44 = tensor.empty() : tensor<512x512xi64>
    %45 = linalg.generic {indexing_maps = [#map9, #map10, #map3], iterator_types = ["parallel", "parallel"]} ins(%expanded_19, %expanded_20 : tensor<1x512xi64>, tensor<512x1xi64>) outs(%44 : tensor<512x512xi64>) {
    ^bb0(%in: i64, %in_41: i64, %out: i64):
      %110 = arith.subi %in, %in_41 : i64
      linalg.yield %110 : i64
    } -> tensor<512x512xi64>
    %46 = tensor.empty() : tensor<512x512xi1>
    %47 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%45 : tensor<512x512xi64>) outs(%46 : tensor<512x512xi1>) {
    ^bb0(%in: i64, %out: i1):
      %110 = arith.cmpi sle, %in, %c0_i64 : i64
      linalg.yield %110 : i1
    } -> tensor<512x512xi1>
    %48 = linalg.generic {indexing_maps = [#map3, #map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%47, %cst_3 : tensor<512x512xi1>, tensor<512x512xi1>) outs(%46 : tensor<512x512xi1>) {
    ^bb0(%in: i1, %in_41: i1, %out: i1):
      %110 = arith.andi %in, %in_41 : i1
      linalg.yield %110 : i1
    } -> tensor<512x512xi1>
    %49 = tensor.empty() : tensor<1x16x64x512xbf16>
    %transposed_21 = linalg.transpose ins(%collapsed_18 : tensor<1x16x512x64xbf16>) outs(%49 : tensor<1x16x64x512xbf16>) permutation = [0, 1, 3, 2] 
    %collapsed_22 = tensor.collapse_shape %24 [[0, 1], [2], [3]] : tensor<1x16x512x64xbf16> into tensor<16x512x64xbf16>
    %collapsed_23 = tensor.collapse_shape %transposed_21 [[0, 1], [2], [3]] : tensor<1x16x64x512xbf16> into tensor<16x64x512xbf16>
    %50 = tensor.empty() : tensor<16x512x512xf32>
    %51 = linalg.fill ins(%cst : f32) outs(%50 : tensor<16x512x512xf32>) -> tensor<16x512x512xf32>
    %52 = linalg.batch_matmul ins(%collapsed_22, %collapsed_23 : tensor<16x512x64xbf16>, tensor<16x64x512xbf16>) outs(%51 : tensor<16x512x512xf32>) -> tensor<16x512x512xf32>
    %53 = tensor.empty() : tensor<16x512x512xbf16>
    %54 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%52 : tensor<16x512x512xf32>) outs(%53 : tensor<16x512x512xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %110 = arith.truncf %in : f32 to bf16
      linalg.yield %110 : bf16
    } -> tensor<16x512x512xbf16>
    %expanded_24 = tensor.expand_shape %54 [[0, 1], [2], [3]] output_shape [1, 16, 512, 512] : tensor<16x512x512xbf16> into tensor<1x16x512x512xbf16>
    %55 = tensor.empty() : tensor<1x16x512x512xbf16>
    %56 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_24 : tensor<1x16x512x512xbf16>) outs(%55 : tensor<1x16x512x512xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %110 = arith.divf %in, %cst_6 : bf16
      linalg.yield %110 : bf16
    } -> tensor<1x16x512x512xbf16>
    %57 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%48 : tensor<512x512xi1>) outs(%46 : tensor<512x512xi1>) {
    ^bb0(%in: i1, %out: i1):
      %110 = arith.xori %in, %true : i1
      linalg.yield %110 : i1
    } -> tensor<512x512xi1>
    %58 = linalg.generic {indexing_maps = [#map5, #map11, #map4, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%57, %cst_2, %56 : tensor<512x512xi1>, tensor<bf16>, tensor<1x16x512x512xbf16>) outs(%55 : tensor<1x16x512x512xbf16>) {
    ^bb0(%in: i1, %in_41: bf16, %in_42: bf16, %out: bf16):
      %110 = arith.select %in, %in_41, %in_42 : bf16
      linalg.yield %110 : bf16
    } -> tensor<1x16x512x512xbf16>
    %59 = tensor.empty() : tensor<1x16x512x512xf32>
    %60 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%58 : tensor<1x16x512x512xbf16>) outs(%59 : tensor<1x16x512x512xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %110 = arith.extf %in : bf16 to f32
      linalg.yield %110 : f32
    } -> tensor<1x16x512x512xf32>
    %61 = tensor.empty() : tensor<1x16x512xi64>
    %62 = linalg.fill ins(%c0_i64 : i64) outs(%61 : tensor<1x16x512xi64>) -> tensor<1x16x512xi64>
    %63 = tensor.empty() : tensor<1x16x512xf32>
    %64 = linalg.fill ins(%cst_0 : f32) outs(%63 : tensor<1x16x512xf32>) -> tensor<1x16x512xf32>
    %65:2 = linalg.generic {indexing_maps = [#map4, #map12, #map12], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%60 : tensor<1x16x512x512xf32>) outs(%64, %62 : tensor<1x16x512xf32>, tensor<1x16x512xi64>) {
    ^bb0(%in: f32, %out: f32, %out_41: i64):
      %110 = linalg.index 3 : index
      %111 = arith.index_cast %110 : index to i64
      %112 = arith.maximumf %in, %out : f32
      %113 = arith.cmpf ogt, %in, %out : f32
      %114 = arith.select %113, %111, %out_41 : i64
      linalg.yield %112, %114 : f32, i64
    } -> (tensor<1x16x512xf32>, tensor<1x16x512xi64>)
    %expanded_25 = tensor.expand_shape %65#0 [[0], [1], [2, 3]] output_shape [1, 16, 512, 1] : tensor<1x16x512xf32> into tensor<1x16x512x1xf32>
    %66 = linalg.generic {indexing_maps = [#map4, #map13, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%60, %expanded_25 : tensor<1x16x512x512xf32>, tensor<1x16x512x1xf32>) outs(%59 : tensor<1x16x512x512xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %110 = arith.subf %in, %in_41 : f32
      linalg.yield %110 : f32
    } -> tensor<1x16x512x512xf32>
    %67 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%66 : tensor<1x16x512x512xf32>) outs(%59 : tensor<1x16x512x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %110 = math.exp %in : f32
      linalg.yield %110 : f32
    } -> tensor<1x16x512x512xf32>
    %68 = tensor.empty() : tensor<1x16x512x1xf32>
    %69 = linalg.fill ins(%cst : f32) outs(%68 : tensor<1x16x512x1xf32>) -> tensor<1x16x512x1xf32>
    %70 = linalg.generic {indexing_maps = [#map4, #map13], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%67 : tensor<1x16x512x512xf32>) outs(%69 : tensor<1x16x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %110 = arith.addf %in, %out : f32
      linalg.yield %110 : f32
    } -> tensor<1x16x512x1xf32>
    %71 = linalg.generic {indexing_maps = [#map4, #map13, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%67, %70 : tensor<1x16x512x512xf32>, tensor<1x16x512x1xf32>) outs(%59 : tensor<1x16x512x512xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %110 = arith.divf %in, %in_41 : f32
      linalg.yield %110 : f32
    } -> tensor<1x16x512x512xf32>
    %72 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%71 : tensor<1x16x512x512xf32>) outs(%55 : tensor<1x16x512x512xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %110 = arith.truncf %in : f32 to bf16
      linalg.yield %110 : bf16
    } -> tensor<1x16x512x512xbf16>
    %collapsed_26 = tensor.collapse_shape %72 [[0, 1], [2], [3]] : tensor<1x16x512x512xbf16> into tensor<16x512x512xbf16>
    %collapsed_27 = tensor.collapse_shape %41 [[0, 1, 2], [3], [4]] : tensor<1x4x4x512x64xbf16> into tensor<16x512x64xbf16>
    %73 = tensor.empty() : tensor<16x512x64xf32>
    %74 = linalg.fill ins(%cst : f32) outs(%73 : tensor<16x512x64xf32>) -> tensor<16x512x64xf32>
    %75 = linalg.batch_matmul ins(%collapsed_26, %collapsed_27 : tensor<16x512x512xbf16>, tensor<16x512x64xbf16>) outs(%74 : tensor<16x512x64xf32>) -> tensor<16x512x64xf32>
    %76 = tensor.empty() : tensor<16x512x64xbf16>
    %77 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%75 : tensor<16x512x64xf32>) outs(%76 : tensor<16x512x64xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %110 = arith.truncf %in : f32 to bf16
      linalg.yield %110 : bf16
    } -> tensor<16x512x64xbf16>
    %expanded_28 = tensor.expand_shape %77 [[0, 1], [2], [3]] output_shape [1, 16, 512, 64] : tensor<16x512x64xbf16> into tensor<1x16x512x64xbf16>
    %78 = tensor.empty() : tensor<1x512x16x64xbf16>
    %transposed_29 = linalg.transpose ins(%expanded_28 : tensor<1x16x512x64xbf16>) outs(%78 : tensor<1x512x16x64xbf16>) permutation = [0, 2, 1, 3] 
    %transposed_30 = linalg.transpose ins(%arg7 : tensor<1024x1024xbf16>) outs(%13 : tensor<1024x1024xbf16>) permutation = [1, 0] 
    %collapsed_31 = tensor.collapse_shape %transposed_29 [[0, 1], [2, 3]] : tensor<1x512x16x64xbf16> into tensor<512x1024xbf16>
    %79 = linalg.matmul ins(%collapsed_31, %transposed_30 : tensor<512x1024xbf16>, tensor<1024x1024xbf16>) outs(%15 : tensor<512x1024xf32>) -> tensor<512x1024xf32>
    %80 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%79 : tensor<512x1024xf32>) outs(%17 : tensor<512x1024xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %110 = arith.truncf %in : f32 to bf16
      linalg.yield %110 : bf16
    } -> tensor<512x1024xbf16>
    %expanded_32 = tensor.expand_shape %80 [[0, 1], [2]] output_shape [1, 512, 1024] : tensor<512x1024xbf16> into tensor<1x512x1024xbf16>
    %81 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0, %expanded_32 : tensor<1x512x1024xbf16>, tensor<1x512x1024xbf16>) outs(%10 : tensor<1x512x1024xbf16>) {
    ^bb0(%in: bf16, %in_41: bf16, %out: bf16):
      %110 = arith.addf %in, %in_41 : bf16
      linalg.yield %110 : bf16
    } -> tensor<1x512x1024xbf16>
    %82 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%81 : tensor<1x512x1024xbf16>) outs(%0 : tensor<1x512x1024xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %110 = arith.extf %in : bf16 to f32
      linalg.yield %110 : f32
    } -> tensor<1x512x1024xf32>
    %83 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%82 : tensor<1x512x1024xf32>) outs(%0 : tensor<1x512x1024xf32>) {
    ^bb0(%in: f32, %out: f32):
      %110 = math.fpowi %in, %c2_i64 : f32, i64
      linalg.yield %110 : f32
    } -> tensor<1x512x1024xf32>
    %84 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "reduction"]} ins(%83 : tensor<1x512x1024xf32>) outs(%4 : tensor<1x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %110 = arith.addf %in, %out : f32
      linalg.yield %110 : f32
    } -> tensor<1x512x1xf32>
    %85 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%84 : tensor<1x512x1xf32>) outs(%3 : tensor<1x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %110 = arith.divf %in, %cst_5 : f32
      linalg.yield %110 : f32
    } -> tensor<1x512x1xf32>
    %86 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%85 : tensor<1x512x1xf32>) outs(%3 : tensor<1x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %110 = arith.truncf %cst_4 : f64 to f32
      %111 = arith.addf %in, %110 : f32
      linalg.yield %111 : f32
    } -> tensor<1x512x1xf32>
    %87 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%86 : tensor<1x512x1xf32>) outs(%3 : tensor<1x512x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %110 = math.rsqrt %in : f32
      linalg.yield %110 : f32
    } -> tensor<1x512x1xf32>
    %88 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%82, %87 : tensor<1x512x1024xf32>, tensor<1x512x1xf32>) outs(%0 : tensor<1x512x1024xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %110 = arith.mulf %in, %in_41 : f32
      linalg.yield %110 : f32
    } -> tensor<1x512x1024xf32>
    %89 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%88 : tensor<1x512x1024xf32>) outs(%10 : tensor<1x512x1024xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %110 = arith.truncf %in : f32 to bf16
      linalg.yield %110 : bf16
    } -> tensor<1x512x1024xbf16>
    %90 = linalg.generic {indexing_maps = [#map2, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg8, %89 : tensor<1024xbf16>, tensor<1x512x1024xbf16>) outs(%10 : tensor<1x512x1024xbf16>) {
    ^bb0(%in: bf16, %in_41: bf16, %out: bf16):
      %110 = arith.mulf %in, %in_41 : bf16
      linalg.yield %110 : bf16
    } -> tensor<1x512x1024xbf16>
    %91 = tensor.empty() : tensor<1024x2816xbf16>
    %transposed_33 = linalg.transpose ins(%arg9 : tensor<2816x1024xbf16>) outs(%91 : tensor<1024x2816xbf16>) permutation = [1, 0] 
    %collapsed_34 = tensor.collapse_shape %90 [[0, 1], [2]] : tensor<1x512x1024xbf16> into tensor<512x1024xbf16>
    %92 = tensor.empty() : tensor<512x2816xf32>
    %93 = linalg.fill ins(%cst : f32) outs(%92 : tensor<512x2816xf32>) -> tensor<512x2816xf32>
    %94 = linalg.matmul ins(%collapsed_34, %transposed_33 : tensor<512x1024xbf16>, tensor<1024x2816xbf16>) outs(%93 : tensor<512x2816xf32>) -> tensor<512x2816xf32>
    %95 = tensor.empty() : tensor<512x2816xbf16>
    %96 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%94 : tensor<512x2816xf32>) outs(%95 : tensor<512x2816xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %110 = arith.truncf %in : f32 to bf16
      linalg.yield %110 : bf16
    } -> tensor<512x2816xbf16>
    %expanded_35 = tensor.expand_shape %96 [[0, 1], [2]] output_shape [1, 512, 2816] : tensor<512x2816xbf16> into tensor<1x512x2816xbf16>
    %97 = tensor.empty() : tensor<1x512x2816xf32>
    %98 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_35 : tensor<1x512x2816xbf16>) outs(%97 : tensor<1x512x2816xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %110 = arith.extf %in : bf16 to f32
      linalg.yield %110 : f32
    } -> tensor<1x512x2816xf32>
    %99 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%98 : tensor<1x512x2816xf32>) outs(%97 : tensor<1x512x2816xf32>) {
    ^bb0(%in: f32, %out: f32):
      %110 = arith.negf %in : f32
      %111 = math.exp %110 : f32
      %112 = arith.addf %111, %cst_1 : f32
      %113 = arith.divf %cst_1, %112 : f32
      linalg.yield %113 : f32
    } -> tensor<1x512x2816xf32>
    %100 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%98, %99 : tensor<1x512x2816xf32>, tensor<1x512x2816xf32>) outs(%97 : tensor<1x512x2816xf32>) {
    ^bb0(%in: f32, %in_41: f32, %out: f32):
      %110 = arith.mulf %in, %in_41 : f32
      linalg.yield %110 : f32
    } -> tensor<1x512x2816xf32>
    %101 = tensor.empty() : tensor<1x512x2816xbf16>
    %102 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%100 : tensor<1x512x2816xf32>) outs(%101 : tensor<1x512x2816xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %110 = arith.truncf %in : f32 to bf16
      linalg.yield %110 : bf16
    } -> tensor<1x512x2816xbf16>
    %transposed_36 = linalg.transpose ins(%arg10 : tensor<2816x1024xbf16>) outs(%91 : tensor<1024x2816xbf16>) permutation = [1, 0] 
    %103 = linalg.matmul ins(%collapsed_34, %transposed_36 : tensor<512x1024xbf16>, tensor<1024x2816xbf16>) outs(%93 : tensor<512x2816xf32>) -> tensor<512x2816xf32>
    %104 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%103 : tensor<512x2816xf32>) outs(%95 : tensor<512x2816xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %110 = arith.truncf %in : f32 to bf16
      linalg.yield %110 : bf16
    } -> tensor<512x2816xbf16>
    %expanded_37 = tensor.expand_shape %104 [[0, 1], [2]] output_shape [1, 512, 2816] : tensor<512x2816xbf16> into tensor<1x512x2816xbf16>
    %105 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%102, %expanded_37 : tensor<1x512x2816xbf16>, tensor<1x512x2816xbf16>) outs(%101 : tensor<1x512x2816xbf16>) {
    ^bb0(%in: bf16, %in_41: bf16, %out: bf16):
      %110 = arith.mulf %in, %in_41 : bf16
      linalg.yield %110 : bf16
    } -> tensor<1x512x2816xbf16>
    %106 = tensor.empty() : tensor<2816x1024xbf16>
    %transposed_38 = linalg.transpose ins(%arg11 : tensor<1024x2816xbf16>) outs(%106 : tensor<2816x1024xbf16>) permutation = [1, 0] 
    %collapsed_39 = tensor.collapse_shape %105 [[0, 1], [2]] : tensor<1x512x2816xbf16> into tensor<512x2816xbf16>
    %107 = linalg.matmul ins(%collapsed_39, %transposed_38 : tensor<512x2816xbf16>, tensor<2816x1024xbf16>) outs(%15 : tensor<512x1024xf32>) -> tensor<512x1024xf32>
    %108 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel", "parallel"]} ins(%107 : tensor<512x1024xf32>) outs(%17 : tensor<512x1024xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %110 = arith.truncf %in : f32 to bf16
      linalg.yield %110 : bf16
    } -> tensor<512x1024xbf16>
    %expanded_40 = tensor.expand_shape %108 [[0, 1], [2]] output_shape [1, 512, 1024] : tensor<512x1024xbf16> into tensor<1x512x1024xbf16>
    %109 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%81, %expanded_40 : tensor<1x512x1024xbf16>, tensor<1x512x1024xbf16>) outs(%10 : tensor<1x512x1024xbf16>) {
    ^bb0(%in: bf16, %in_41: bf16, %out: bf16):
      %110 = arith.addf %in, %in_41 : bf16
      linalg.yield %110 : bf16
    } -> tensor<1x512x1024xbf16>
    return %109 : tensor<1x512x1024xbf16>
  }
}
