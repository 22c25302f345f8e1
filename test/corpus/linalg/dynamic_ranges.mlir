#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
#map2 = affine_map<(d0, d1) -> (d1)>
#map3 = affine_map<(d0, d1) -> (d0, 0)>
#map4 = affine_map<(d0, d1) -> (d0)>
#map5 = affine_map<()[s0] -> (s0 * 2)>
#map6 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map7 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
module {
  func.func @main(%arg0: tensor<3x?xf32>) -> (tensor<3x?xf32>, tensor<3x?xf32>, tensor<3xf32>, tensor<3x?xf32>, tensor<3xi64>, tensor<3x?xf32>) {
    %cst = arith.constant 0.000000e+00 : f32
    %c1 = arith.constant 1 : index
    %cst_0 = arith.constant 1.000000e+00 : f64
    %c2_i64 = arith.constant 2 : i64
    %c0_i64 = arith.constant 0 : i64
    %c0 = arith.constant 0 : index
    %cst_1 = arith.constant 0.000000e+00 : f64
    %cst_2 = arith.constant 0xFF800000 : f32
    %c2 = arith.constant 2 : index
    %cst_3 = arith.constant 1.000000e+00 : f32
    %dim = tensor.dim %arg0, %c1 : tensor<3x?xf32>
    %0 = arith.index_cast %dim : index to i64
    %1 = arith.minsi %0, %c0_i64 : i64
    %2 = arith.index_cast %1 : i64 to index
    %3 = arith.subi %dim, %2 : index
    %4 = arith.addi %3, %c1 : index
    %5 = arith.floordivsi %4, %c2 : index
    %6 = arith.maxsi %5, %c0 : index
    %extracted_slice = tensor.extract_slice %arg0[0, %2] [3, %6] [1, 2] : tensor<3x?xf32> to tensor<3x?xf32>
    %7 = arith.ceildivsi %0, %c2_i64 : i64
    %8 = arith.index_cast %7 : i64 to index
    %9 = tensor.empty(%8) : tensor<?xi64>
    %10 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%9 : tensor<?xi64>) {
    ^bb0(%out: i64):
      %49 = linalg.index 0 : index
      %50 = arith.index_cast %49 : index to i64
      %51 = arith.muli %50, %c2_i64 : i64
      linalg.yield %51 : i64
    } -> tensor<?xi64>
    %11 = arith.cmpi eq, %6, %8 : index
    cf.assert %11, "mismatched size for broadcast"
    %12 = tensor.empty(%6) : tensor<3x?xf32>
    %13 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel"]} ins(%extracted_slice, %10 : tensor<3x?xf32>, tensor<?xi64>) outs(%12 : tensor<3x?xf32>) {
    ^bb0(%in: f32, %in_10: i64, %out: f32):
      %49 = arith.sitofp %in_10 : i64 to f32
      %50 = arith.mulf %in, %49 : f32
      linalg.yield %50 : f32
    } -> tensor<3x?xf32>
    %14 = arith.subi %dim, %c1 : index
    %15 = tensor.empty(%dim) : tensor<3x?xf32>
    %16 = linalg.fill ins(%cst : f32) outs(%15 : tensor<3x?xf32>) -> tensor<3x?xf32>
    %17 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<3x?xf32>) outs(%16 : tensor<3x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %49 = linalg.index 0 : index
      %50 = linalg.index 1 : index
      %51 = arith.subi %14, %50 : index
      %extracted = tensor.extract %arg0[%49, %51] : tensor<3x?xf32>
      linalg.yield %extracted : f32
    } -> tensor<3x?xf32>
    %dim_4 = tensor.dim %17, %c1 : tensor<3x?xf32>
    %18 = tensor.empty(%dim_4) : tensor<3x?xf32>
    %19 = linalg.fill ins(%cst : f32) outs(%18 : tensor<3x?xf32>) -> tensor<3x?xf32>
    %20 = tensor.empty() : tensor<3xf32>
    %21 = linalg.fill ins(%cst : f32) outs(%20 : tensor<3xf32>) -> tensor<3xf32>
    %22:2 = tm_tensor.scan dimension(1) inclusive(true) ins(%17 : tensor<3x?xf32>) outs(%19, %21 : tensor<3x?xf32>, tensor<3xf32>) {
    ^bb0(%arg1: f32, %arg2: f32):
      %49 = arith.addf %arg1, %arg2 : f32
      tm_tensor.yield %49 : f32
    } -> tensor<3x?xf32>, tensor<3xf32>
    %dim_5 = tensor.dim %22#0, %c1 : tensor<3x?xf32>
    %23 = tensor.empty(%dim_5) : tensor<3x?xf32>
    %24 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%22#0 : tensor<3x?xf32>) outs(%23 : tensor<3x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %49 = arith.sitofp %0 : i64 to f32
      %50 = arith.divf %in, %49 : f32
      linalg.yield %50 : f32
    } -> tensor<3x?xf32>
    %25 = tensor.empty(%dim) : tensor<3x?xf64>
    %26 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<3x?xf32>) outs(%25 : tensor<3x?xf64>) {
    ^bb0(%in: f32, %out: f64):
      %49 = arith.extf %in : f32 to f64
      linalg.yield %49 : f64
    } -> tensor<3x?xf64>
    %27 = tensor.empty() : tensor<3x1xf64>
    %28 = linalg.fill ins(%cst_1 : f64) outs(%27 : tensor<3x1xf64>) -> tensor<3x1xf64>
    %29 = linalg.generic {indexing_maps = [#map1, #map3], iterator_types = ["parallel", "reduction"]} ins(%26 : tensor<3x?xf64>) outs(%28 : tensor<3x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %49 = arith.addf %in, %out : f64
      linalg.yield %49 : f64
    } -> tensor<3x1xf64>
    %30 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%29 : tensor<3x1xf64>) outs(%27 : tensor<3x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %49 = arith.sitofp %0 : i64 to f64
      %50 = arith.divf %in, %49 : f64
      linalg.yield %50 : f64
    } -> tensor<3x1xf64>
    %31 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel"]} ins(%26, %30 : tensor<3x?xf64>, tensor<3x1xf64>) outs(%25 : tensor<3x?xf64>) {
    ^bb0(%in: f64, %in_10: f64, %out: f64):
      %49 = arith.subf %in, %in_10 : f64
      linalg.yield %49 : f64
    } -> tensor<3x?xf64>
    %32 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%31, %31 : tensor<3x?xf64>, tensor<3x?xf64>) outs(%25 : tensor<3x?xf64>) {
    ^bb0(%in: f64, %in_10: f64, %out: f64):
      %49 = arith.mulf %in, %in_10 : f64
      linalg.yield %49 : f64
    } -> tensor<3x?xf64>
    %33 = tensor.empty() : tensor<3xf64>
    %34 = linalg.fill ins(%cst_1 : f64) outs(%33 : tensor<3xf64>) -> tensor<3xf64>
    %35 = linalg.generic {indexing_maps = [#map1, #map4], iterator_types = ["parallel", "reduction"]} ins(%32 : tensor<3x?xf64>) outs(%34 : tensor<3xf64>) {
    ^bb0(%in: f64, %out: f64):
      %49 = arith.addf %in, %out : f64
      linalg.yield %49 : f64
    } -> tensor<3xf64>
    %36 = arith.sitofp %0 : i64 to f64
    %37 = arith.addf %36, %cst_0 : f64
    %38 = arith.cmpf uge, %37, %cst_0 : f64
    cf.assert %38, "correction value should be less than or equal to productDimSize + 1"
    %39 = arith.subf %36, %cst_0 : f64
    %40 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%35 : tensor<3xf64>) outs(%33 : tensor<3xf64>) {
    ^bb0(%in: f64, %out: f64):
      %49 = arith.divf %in, %39 : f64
      linalg.yield %49 : f64
    } -> tensor<3xf64>
    %41 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%40 : tensor<3xf64>) outs(%20 : tensor<3xf32>) {
    ^bb0(%in: f64, %out: f32):
      %49 = arith.truncf %in : f64 to f32
      linalg.yield %49 : f32
    } -> tensor<3xf32>
    %concat = tensor.concat dim(1) %arg0, %arg0 : (tensor<3x?xf32>, tensor<3x?xf32>) -> tensor<3x?xf32>
    %42 = affine.apply #map5()[%dim]
    %extracted_slice_6 = tensor.extract_slice %concat[2, 0] [1, %42] [1, 1] : tensor<3x?xf32> to tensor<1x?xf32>
    %cast = tensor.cast %extracted_slice_6 : tensor<1x?xf32> to tensor<?x?xf32>
    %extracted_slice_7 = tensor.extract_slice %concat[0, 0] [2, %42] [1, 1] : tensor<3x?xf32> to tensor<2x?xf32>
    %cast_8 = tensor.cast %extracted_slice_7 : tensor<2x?xf32> to tensor<?x?xf32>
    %concat_9 = tensor.concat dim(0) %cast, %cast_8 : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<3x?xf32>
    %padded = tensor.pad %arg0 low[0, 2] high[0, 1] {
    ^bb0(%arg1: index, %arg2: index):
      tensor.yield %cst_3 : f32
    } : tensor<3x?xf32> to tensor<3x?xf32>
    %43 = tensor.empty() : tensor<3xi64>
    %44 = linalg.fill ins(%c0_i64 : i64) outs(%43 : tensor<3xi64>) -> tensor<3xi64>
    %45 = linalg.fill ins(%cst_2 : f32) outs(%20 : tensor<3xf32>) -> tensor<3xf32>
    %46:2 = linalg.generic {indexing_maps = [#map1, #map4, #map4], iterator_types = ["parallel", "reduction"]} ins(%padded : tensor<3x?xf32>) outs(%45, %44 : tensor<3xf32>, tensor<3xi64>) {
    ^bb0(%in: f32, %out: f32, %out_10: i64):
      %49 = linalg.index 1 : index
      %50 = arith.index_cast %49 : index to i64
      %51 = arith.maximumf %in, %out : f32
      %52 = arith.cmpf ogt, %in, %out : f32
      %53 = arith.select %52, %50, %out_10 : i64
      linalg.yield %51, %53 : f32, i64
    } -> (tensor<3xf32>, tensor<3xi64>)
    %47 = tensor.empty(%dim) : tensor<3x?x2xf32>
    %48 = linalg.generic {indexing_maps = [#map6, #map7], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<3x?xf32>) outs(%47 : tensor<3x?x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<3x?x2xf32>
    %collapsed = tensor.collapse_shape %48 [[0], [1, 2]] : tensor<3x?x2xf32> into tensor<3x?xf32>
    return %13, %24, %41, %concat_9, %46#1, %collapsed : tensor<3x?xf32>, tensor<3x?xf32>, tensor<3xf32>, tensor<3x?xf32>, tensor<3xi64>, tensor<3x?xf32>
  }
}
