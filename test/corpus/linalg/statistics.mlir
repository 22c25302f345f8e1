#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0) -> (d0)>
#map3 = affine_map<(d0, d1, d2) -> (d0, 0, d2)>
#map4 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map5 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map6 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map7 = affine_map<(d0, d1) -> (0, d1)>
#map8 = affine_map<(d0, d1) -> (d0, 0)>
#map9 = affine_map<(d0, d1) -> ()>
#map10 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @main(%arg0: tensor<9x5xf32>, %arg1: tensor<3xi64>) -> (tensor<5xf32>, tensor<5x5xf32>, tensor<9x9xf32>, tensor<9xf32>, tensor<9x3xf32>, tensor<9xf32>, tensor<4x9xf32>, tensor<5x5xf32>) {
    %c2_i64 = arith.constant 2 : i64
    %c1_i64 = arith.constant 1 : i64
    %c0_i64 = arith.constant 0 : i64
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 0.000000e+00 : f64
    %cst_1 = arith.constant 0x7F800000 : f32
    %cst_2 = arith.constant 0xFF800000 : f32
    %cst_3 = arith.constant 4.000000e+00 : f64
    %cst_4 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_5 = arith.constant 9.000000e+00 : f32
    %cst_6 = arith.constant 8.000000e+00 : f32
    %cst_7 = arith.constant 5.000000e+00 : f64
    %0 = tensor.empty() : tensor<5xf32>
    %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<5xf32>) -> tensor<5xf32>
    %2 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction", "parallel"]} ins(%arg0 : tensor<9x5xf32>) outs(%1 : tensor<5xf32>) {
    ^bb0(%in: f32, %out: f32):
      %58 = arith.addf %in, %out : f32
      linalg.yield %58 : f32
    } -> tensor<5xf32>
    %3 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%2 : tensor<5xf32>) outs(%0 : tensor<5xf32>) {
    ^bb0(%in: f32, %out: f32):
      %58 = arith.divf %in, %cst_5 : f32
      linalg.yield %58 : f32
    } -> tensor<5xf32>
    %4 = tensor.empty() : tensor<9x5xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %3 : tensor<9x5xf32>, tensor<5xf32>) outs(%4 : tensor<9x5xf32>) {
    ^bb0(%in: f32, %in_20: f32, %out: f32):
      %58 = arith.subf %in, %in_20 : f32
      linalg.yield %58 : f32
    } -> tensor<9x5xf32>
    %expanded = tensor.expand_shape %5 [[0], [1, 2]] output_shape [9, 5, 1] : tensor<9x5xf32> into tensor<9x5x1xf32>
    %6 = tensor.empty() : tensor<5x9x1xf32>
    %transposed = linalg.transpose ins(%expanded : tensor<9x5x1xf32>) outs(%6 : tensor<5x9x1xf32>) permutation = [1, 0, 2] 
    %collapsed = tensor.collapse_shape %transposed [[0], [1, 2]] : tensor<5x9x1xf32> into tensor<5x9xf32>
    %expanded_8 = tensor.expand_shape %collapsed [[0, 1], [2]] output_shape [1, 5, 9] : tensor<5x9xf32> into tensor<1x5x9xf32>
    %expanded_9 = tensor.expand_shape %5 [[0, 1], [2]] output_shape [1, 9, 5] : tensor<9x5xf32> into tensor<1x9x5xf32>
    %7 = tensor.empty() : tensor<1x5x5xf32>
    %8 = linalg.fill ins(%cst : f32) outs(%7 : tensor<1x5x5xf32>) -> tensor<1x5x5xf32>
    %9 = linalg.batch_matmul ins(%expanded_8, %expanded_9 : tensor<1x5x9xf32>, tensor<1x9x5xf32>) outs(%8 : tensor<1x5x5xf32>) -> tensor<1x5x5xf32>
    %collapsed_10 = tensor.collapse_shape %9 [[0, 1], [2]] : tensor<1x5x5xf32> into tensor<5x5xf32>
    %expanded_11 = tensor.expand_shape %collapsed_10 [[0], [1, 2]] output_shape [5, 1, 5] : tensor<5x5xf32> into tensor<5x1x5xf32>
    %10 = tensor.empty() : tensor<5x5x1xf32>
    %transposed_12 = linalg.transpose ins(%expanded_11 : tensor<5x1x5xf32>) outs(%10 : tensor<5x5x1xf32>) permutation = [0, 2, 1] 
    %collapsed_13 = tensor.collapse_shape %transposed_12 [[0], [1, 2]] : tensor<5x5x1xf32> into tensor<5x5xf32>
    %11 = tensor.empty() : tensor<5x5xf32>
    %12 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%collapsed_13 : tensor<5x5xf32>) outs(%11 : tensor<5x5xf32>) {
    ^bb0(%in: f32, %out: f32):
      %58 = arith.divf %in, %cst_6 : f32
      linalg.yield %58 : f32
    } -> tensor<5x5xf32>
    %expanded_14 = tensor.expand_shape %arg0 [[0], [1, 2]] output_shape [9, 1, 5] : tensor<9x5xf32> into tensor<9x1x5xf32>
    %13 = tensor.empty() : tensor<9x9x5xf32>
    %14 = linalg.generic {indexing_maps = [#map3, #map4, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_14, %arg0 : tensor<9x1x5xf32>, tensor<9x5xf32>) outs(%13 : tensor<9x9x5xf32>) {
    ^bb0(%in: f32, %in_20: f32, %out: f32):
      %58 = arith.subf %in, %in_20 : f32
      linalg.yield %58 : f32
    } -> tensor<9x9x5xf32>
    %15 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%14 : tensor<9x9x5xf32>) outs(%13 : tensor<9x9x5xf32>) {
    ^bb0(%in: f32, %out: f32):
      %58 = math.fpowi %in, %c2_i64 : f32, i64
      linalg.yield %58 : f32
    } -> tensor<9x9x5xf32>
    %16 = tensor.empty() : tensor<9x9xf32>
    %17 = linalg.fill ins(%cst : f32) outs(%16 : tensor<9x9xf32>) -> tensor<9x9xf32>
    %18 = linalg.generic {indexing_maps = [#map5, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%15 : tensor<9x9x5xf32>) outs(%17 : tensor<9x9xf32>) {
    ^bb0(%in: f32, %out: f32):
      %58 = arith.addf %in, %out : f32
      linalg.yield %58 : f32
    } -> tensor<9x9xf32>
    %19 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%18 : tensor<9x9xf32>) outs(%16 : tensor<9x9xf32>) {
    ^bb0(%in: f32, %out: f32):
      %58 = math.sqrt %in : f32
      linalg.yield %58 : f32
    } -> tensor<9x9xf32>
    %20 = linalg.generic {indexing_maps = [#map2], iterator_types = ["parallel"]} outs(%0 : tensor<5xf32>) {
    ^bb0(%out: f32):
      %58 = linalg.index 0 : index
      %extracted = tensor.extract %12[%58, %58] : tensor<5x5xf32>
      linalg.yield %extracted : f32
    } -> tensor<5xf32>
    %21 = tensor.empty() : tensor<5xi64>
    %22 = linalg.generic {indexing_maps = [#map2], iterator_types = ["parallel"]} outs(%21 : tensor<5xi64>) {
    ^bb0(%out: i64):
      %58 = linalg.index 0 : index
      %59 = arith.index_cast %58 : index to i64
      linalg.yield %59 : i64
    } -> tensor<5xi64>
    %expanded_15 = tensor.expand_shape %22 [[0, 1]] output_shape [1, 5] : tensor<5xi64> into tensor<1x5xi64>
    %expanded_16 = tensor.expand_shape %22 [[0, 1]] output_shape [5, 1] : tensor<5xi64> into tensor<5x1xi64>
    %23 = tensor.empty() : tensor<5x5xi64>
    %24 = linalg.generic {indexing_maps = [#map7, #map8, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_15, %expanded_16 : tensor<1x5xi64>, tensor<5x1xi64>) outs(%23 : tensor<5x5xi64>) {
    ^bb0(%in: i64, %in_20: i64, %out: i64):
      %58 = arith.subi %in, %in_20 : i64
      linalg.yield %58 : i64
    } -> tensor<5x5xi64>
    %25 = tensor.empty() : tensor<5x5xi1>
    %26 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%24 : tensor<5x5xi64>) outs(%25 : tensor<5x5xi1>) {
    ^bb0(%in: i64, %out: i1):
      %58 = arith.cmpi sge, %in, %c1_i64 : i64
      linalg.yield %58 : i1
    } -> tensor<5x5xi1>
    %27 = linalg.generic {indexing_maps = [#map, #map, #map9, #map], iterator_types = ["parallel", "parallel"]} ins(%26, %12, %cst_4 : tensor<5x5xi1>, tensor<5x5xf32>, tensor<f32>) outs(%11 : tensor<5x5xf32>) {
    ^bb0(%in: i1, %in_20: f32, %in_21: f32, %out: f32):
      %58 = arith.select %in, %in_20, %in_21 : f32
      linalg.yield %58 : f32
    } -> tensor<5x5xf32>
    %28 = tensor.empty() : tensor<9x5xf64>
    %29 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<9x5xf32>) outs(%28 : tensor<9x5xf64>) {
    ^bb0(%in: f32, %out: f64):
      %58 = arith.extf %in : f32 to f64
      linalg.yield %58 : f64
    } -> tensor<9x5xf64>
    %30 = tensor.empty() : tensor<9x1xf64>
    %31 = linalg.fill ins(%cst_0 : f64) outs(%30 : tensor<9x1xf64>) -> tensor<9x1xf64>
    %32 = linalg.generic {indexing_maps = [#map, #map8], iterator_types = ["parallel", "reduction"]} ins(%29 : tensor<9x5xf64>) outs(%31 : tensor<9x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %58 = arith.addf %in, %out : f64
      linalg.yield %58 : f64
    } -> tensor<9x1xf64>
    %33 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%32 : tensor<9x1xf64>) outs(%30 : tensor<9x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %58 = arith.divf %in, %cst_7 : f64
      linalg.yield %58 : f64
    } -> tensor<9x1xf64>
    %34 = linalg.generic {indexing_maps = [#map, #map8, #map], iterator_types = ["parallel", "parallel"]} ins(%29, %33 : tensor<9x5xf64>, tensor<9x1xf64>) outs(%28 : tensor<9x5xf64>) {
    ^bb0(%in: f64, %in_20: f64, %out: f64):
      %58 = arith.subf %in, %in_20 : f64
      linalg.yield %58 : f64
    } -> tensor<9x5xf64>
    %35 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%34, %34 : tensor<9x5xf64>, tensor<9x5xf64>) outs(%28 : tensor<9x5xf64>) {
    ^bb0(%in: f64, %in_20: f64, %out: f64):
      %58 = arith.mulf %in, %in_20 : f64
      linalg.yield %58 : f64
    } -> tensor<9x5xf64>
    %36 = tensor.empty() : tensor<9xf64>
    %37 = linalg.fill ins(%cst_0 : f64) outs(%36 : tensor<9xf64>) -> tensor<9xf64>
    %38 = linalg.generic {indexing_maps = [#map, #map10], iterator_types = ["parallel", "reduction"]} ins(%35 : tensor<9x5xf64>) outs(%37 : tensor<9xf64>) {
    ^bb0(%in: f64, %out: f64):
      %58 = arith.addf %in, %out : f64
      linalg.yield %58 : f64
    } -> tensor<9xf64>
    %39 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%38 : tensor<9xf64>) outs(%36 : tensor<9xf64>) {
    ^bb0(%in: f64, %out: f64):
      %58 = arith.divf %in, %cst_3 : f64
      linalg.yield %58 : f64
    } -> tensor<9xf64>
    %40 = tensor.empty() : tensor<9xf32>
    %41 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%39 : tensor<9xf64>) outs(%40 : tensor<9xf32>) {
    ^bb0(%in: f64, %out: f32):
      %58 = arith.truncf %in : f64 to f32
      linalg.yield %58 : f32
    } -> tensor<9xf32>
    %42 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%41 : tensor<9xf32>) outs(%40 : tensor<9xf32>) {
    ^bb0(%in: f32, %out: f32):
      %58 = math.sqrt %in : f32
      linalg.yield %58 : f32
    } -> tensor<9xf32>
    %43 = tensor.empty() : tensor<9x3xf32>
    %44 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%arg1 : tensor<3xi64>) outs(%43 : tensor<9x3xf32>) {
    ^bb0(%in: i64, %out: f32):
      %58 = arith.index_cast %in : i64 to index
      %59 = linalg.index 0 : index
      %extracted = tensor.extract %arg0[%59, %58] : tensor<9x5xf32>
      linalg.yield %extracted : f32
    } -> tensor<9x3xf32>
    %extracted_slice = tensor.extract_slice %arg0[0, 0] [1, 5] [1, 1] : tensor<9x5xf32> to tensor<1x5xf32>
    %collapsed_17 = tensor.collapse_shape %extracted_slice [[0, 1]] : tensor<1x5xf32> into tensor<5xf32>
    %45 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %collapsed_17 : tensor<9x5xf32>, tensor<5xf32>) outs(%4 : tensor<9x5xf32>) {
    ^bb0(%in: f32, %in_20: f32, %out: f32):
      %58 = arith.mulf %in, %in_20 : f32
      linalg.yield %58 : f32
    } -> tensor<9x5xf32>
    %46 = linalg.fill ins(%cst : f32) outs(%40 : tensor<9xf32>) -> tensor<9xf32>
    %47 = linalg.generic {indexing_maps = [#map, #map10], iterator_types = ["parallel", "reduction"]} ins(%45 : tensor<9x5xf32>) outs(%46 : tensor<9xf32>) {
    ^bb0(%in: f32, %out: f32):
      %58 = arith.addf %in, %out : f32
      linalg.yield %58 : f32
    } -> tensor<9xf32>
    %48 = tensor.empty() : tensor<9xi64>
    %49 = linalg.fill ins(%c0_i64 : i64) outs(%48 : tensor<9xi64>) -> tensor<9xi64>
    %50 = linalg.fill ins(%cst_1 : f32) outs(%40 : tensor<9xf32>) -> tensor<9xf32>
    %51:2 = linalg.generic {indexing_maps = [#map, #map10, #map10], iterator_types = ["parallel", "reduction"]} ins(%arg0 : tensor<9x5xf32>) outs(%50, %49 : tensor<9xf32>, tensor<9xi64>) {
    ^bb0(%in: f32, %out: f32, %out_20: i64):
      %58 = linalg.index 1 : index
      %59 = arith.index_cast %58 : index to i64
      %60 = arith.minimumf %in, %out : f32
      %61 = arith.cmpf olt, %in, %out : f32
      %62 = arith.select %61, %59, %out_20 : i64
      linalg.yield %60, %62 : f32, i64
    } -> (tensor<9xf32>, tensor<9xi64>)
    %52 = linalg.fill ins(%cst_2 : f32) outs(%40 : tensor<9xf32>) -> tensor<9xf32>
    %53:2 = linalg.generic {indexing_maps = [#map, #map10, #map10], iterator_types = ["parallel", "reduction"]} ins(%arg0 : tensor<9x5xf32>) outs(%52, %49 : tensor<9xf32>, tensor<9xi64>) {
    ^bb0(%in: f32, %out: f32, %out_20: i64):
      %58 = linalg.index 1 : index
      %59 = arith.index_cast %58 : index to i64
      %60 = arith.maximumf %in, %out : f32
      %61 = arith.cmpf ogt, %in, %out : f32
      %62 = arith.select %61, %59, %out_20 : i64
      linalg.yield %60, %62 : f32, i64
    } -> (tensor<9xf32>, tensor<9xi64>)
    %concat = tensor.concat dim(0) %51#0, %53#0 : (tensor<9xf32>, tensor<9xf32>) -> tensor<18xf32>
    %54 = tensor.empty() : tensor<2x2x9xf32>
    %expanded_18 = tensor.expand_shape %concat [[0, 1]] output_shape [2, 9] : tensor<18xf32> into tensor<2x9xf32>
    %55 = linalg.generic {indexing_maps = [#map4, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_18 : tensor<2x9xf32>) outs(%54 : tensor<2x2x9xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<2x2x9xf32>
    %collapsed_19 = tensor.collapse_shape %55 [[0, 1], [2]] : tensor<2x2x9xf32> into tensor<4x9xf32>
    %56 = linalg.generic {indexing_maps = [#map1, #map8, #map], iterator_types = ["parallel", "parallel"]} ins(%22, %expanded_16 : tensor<5xi64>, tensor<5x1xi64>) outs(%25 : tensor<5x5xi1>) {
    ^bb0(%in: i64, %in_20: i64, %out: i1):
      %58 = arith.cmpi eq, %in, %in_20 : i64
      linalg.yield %58 : i1
    } -> tensor<5x5xi1>
    %57 = linalg.generic {indexing_maps = [#map, #map7, #map9, #map], iterator_types = ["parallel", "parallel"]} ins(%56, %extracted_slice, %cst_4 : tensor<5x5xi1>, tensor<1x5xf32>, tensor<f32>) outs(%11 : tensor<5x5xf32>) {
    ^bb0(%in: i1, %in_20: f32, %in_21: f32, %out: f32):
      %58 = arith.select %in, %in_20, %in_21 : f32
      linalg.yield %58 : f32
    } -> tensor<5x5xf32>
    return %20, %27, %19, %42, %44, %47, %collapsed_19, %57 : tensor<5xf32>, tensor<5x5xf32>, tensor<9x9xf32>, tensor<9xf32>, tensor<9x3xf32>, tensor<9xf32>, tensor<4x9xf32>, tensor<5x5xf32>
  }
}
