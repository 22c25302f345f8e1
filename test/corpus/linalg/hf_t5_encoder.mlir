#map = affine_map<(d0, d1, d2) -> (d0, d1)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map2 = affine_map<(d0, d1) -> (d0, d1)>
#map3 = affine_map<(d0) -> (d0)>
#map4 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map5 = affine_map<(d0, d1, d2, d3) -> ()>
#map6 = affine_map<(d0, d1, d2, d3) -> (d0, 0, 0, 0)>
#map7 = affine_map<(d0, d1, d2, d3) -> (0, 0, 0, d3)>
#map8 = affine_map<(d0, d1, d2, d3) -> (0, d1, d2, 0)>
#map9 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, d3)>
#map10 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map11 = affine_map<(d0, d1, d2) -> (d2)>
#map12 = affine_map<(d0, d1) -> (0, d1)>
#map13 = affine_map<(d0, d1) -> (d0, 0)>
#map14 = affine_map<(d0, d1, d2, d3) -> (0, d1, d2, d3)>
#map15 = affine_map<(d0, d1, d2, d3) -> (d0, 0, d2, d3)>
#map16 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map17 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>
module {
  func.func @main(%arg0: tensor<2x7xi64>, %arg1: tensor<2x7xi64>, %arg2: tensor<31x16xf32>, %arg3: tensor<8x16xf32>, %arg4: tensor<8x16xf32>, %arg5: tensor<8x16xf32>, %arg6: tensor<16x8xf32>, %arg7: tensor<32x2xf32>, %arg8: tensor<16xf32>, %arg9: tensor<16x16xf32>, %arg10: tensor<16x16xf32>, %arg11: tensor<16xf32>, %arg12: tensor<16xf32>) -> tensor<2x7x16xf32> {
    %c8_i64 = arith.constant 8 : i64
    %c16_i64 = arith.constant 16 : i64
    %c7_i64 = arith.constant 7 : i64
    %c2_i64 = arith.constant 2 : i64
    %c0_i64 = arith.constant 0 : i64
    %c31 = arith.constant 31 : index
    %cst = arith.constant 0.000000e+00 : f32
    %c32 = arith.constant 32 : index
    %cst_0 = arith.constant 0xFF800000 : f32
    %cst_1 = arith.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_2 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_3 = arith.constant dense<true> : tensor<i1>
    %cst_4 = arith.constant 2.7725887222397811 : f64
    %cst_5 = arith.constant 9.9999999999999995E-7 : f64
    %cst_6 = arith.constant 1.600000e+01 : f32
    %cst_7 = arith.constant 8.000000e+00 : f32
    %cst_8 = arith.constant dense<15> : tensor<7x7xi64>
    %0 = tensor.empty() : tensor<2x7x16xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<2x7xi64>) outs(%0 : tensor<2x7x16xf32>) {
    ^bb0(%in: i64, %out: f32):
      %101 = arith.index_cast %in : i64 to index
      %102 = linalg.index 2 : index
      %103 = arith.cmpi slt, %101, %c31 : index
      cf.assert %103, "index must be smaller than dim size"
      %104 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %104, "index must be larger or equal to 0"
      %extracted = tensor.extract %arg2[%101, %102] : tensor<31x16xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x7x16xf32>
    %2 = tensor.empty() : tensor<2x7xi1>
    %3 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%arg1 : tensor<2x7xi64>) outs(%2 : tensor<2x7xi1>) {
    ^bb0(%in: i64, %out: i1):
      %101 = arith.cmpi ne, %in, %c0_i64 : i64
      linalg.yield %101 : i1
    } -> tensor<2x7xi1>
    %4 = tensor.empty() : tensor<2xi64>
    %5 = linalg.generic {indexing_maps = [#map3], iterator_types = ["parallel"]} outs(%4 : tensor<2xi64>) {
    ^bb0(%out: i64):
      %101 = linalg.index 0 : index
      %102 = arith.index_cast %101 : index to i64
      linalg.yield %102 : i64
    } -> tensor<2xi64>
    %6 = tensor.empty() : tensor<7xi64>
    %7 = linalg.generic {indexing_maps = [#map3], iterator_types = ["parallel"]} outs(%6 : tensor<7xi64>) {
    ^bb0(%out: i64):
      %101 = linalg.index 0 : index
      %102 = arith.index_cast %101 : index to i64
      linalg.yield %102 : i64
    } -> tensor<7xi64>
    %expanded = tensor.expand_shape %5 [[0, 1, 2, 3]] output_shape [2, 1, 1, 1] : tensor<2xi64> into tensor<2x1x1x1xi64>
    %expanded_9 = tensor.expand_shape %7 [[0, 1, 2, 3]] output_shape [1, 1, 7, 1] : tensor<7xi64> into tensor<1x1x7x1xi64>
    %expanded_10 = tensor.expand_shape %7 [[0, 1, 2, 3]] output_shape [1, 1, 1, 7] : tensor<7xi64> into tensor<1x1x1x7xi64>
    %8 = tensor.empty() : tensor<1x1x7x1xi1>
    %9 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_9 : tensor<1x1x7x1xi64>) outs(%8 : tensor<1x1x7x1xi1>) {
    ^bb0(%in: i64, %out: i1):
      %101 = arith.cmpi sge, %in, %c0_i64 : i64
      linalg.yield %101 : i1
    } -> tensor<1x1x7x1xi1>
    %10 = linalg.generic {indexing_maps = [#map5, #map4, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_3, %9 : tensor<i1>, tensor<1x1x7x1xi1>) outs(%8 : tensor<1x1x7x1xi1>) {
    ^bb0(%in: i1, %in_40: i1, %out: i1):
      %101 = arith.andi %in, %in_40 : i1
      linalg.yield %101 : i1
    } -> tensor<1x1x7x1xi1>
    %11 = tensor.empty() : tensor<2x1x1x7xi1>
    %12 = linalg.generic {indexing_maps = [#map6, #map7, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded, %expanded_10 : tensor<2x1x1x1xi64>, tensor<1x1x1x7xi64>) outs(%11 : tensor<2x1x1x7xi1>) {
    ^bb0(%in: i64, %in_40: i64, %out: i1):
      %101 = arith.cmpi slt, %in, %c0_i64 : i64
      %102 = arith.addi %in, %c2_i64 : i64
      %103 = arith.select %101, %102, %in : i64
      %104 = arith.index_cast %103 : i64 to index
      %105 = arith.cmpi slt, %in_40, %c0_i64 : i64
      %106 = arith.addi %in_40, %c7_i64 : i64
      %107 = arith.select %105, %106, %in_40 : i64
      %108 = arith.index_cast %107 : i64 to index
      %extracted = tensor.extract %3[%104, %108] : tensor<2x7xi1>
      linalg.yield %extracted : i1
    } -> tensor<2x1x1x7xi1>
    %13 = tensor.empty() : tensor<2x1x7x7xi1>
    %14 = linalg.generic {indexing_maps = [#map8, #map9, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%10, %12 : tensor<1x1x7x1xi1>, tensor<2x1x1x7xi1>) outs(%13 : tensor<2x1x7x7xi1>) {
    ^bb0(%in: i1, %in_40: i1, %out: i1):
      %101 = arith.andi %in, %in_40 : i1
      linalg.yield %101 : i1
    } -> tensor<2x1x7x7xi1>
    %15 = tensor.empty() : tensor<2x1x7x7xf32>
    %16 = linalg.generic {indexing_maps = [#map4, #map5, #map5, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%14, %cst_2, %cst_1 : tensor<2x1x7x7xi1>, tensor<f32>, tensor<f32>) outs(%15 : tensor<2x1x7x7xf32>) {
    ^bb0(%in: i1, %in_40: f32, %in_41: f32, %out: f32):
      %101 = arith.select %in, %in_40, %in_41 : f32
      linalg.yield %101 : f32
    } -> tensor<2x1x7x7xf32>
    %17 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%1 : tensor<2x7x16xf32>) outs(%0 : tensor<2x7x16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = math.fpowi %in, %c2_i64 : f32, i64
      linalg.yield %101 : f32
    } -> tensor<2x7x16xf32>
    %18 = tensor.empty() : tensor<2x7x1xf32>
    %19 = linalg.fill ins(%cst : f32) outs(%18 : tensor<2x7x1xf32>) -> tensor<2x7x1xf32>
    %20 = linalg.generic {indexing_maps = [#map1, #map10], iterator_types = ["parallel", "parallel", "reduction"]} ins(%17 : tensor<2x7x16xf32>) outs(%19 : tensor<2x7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = arith.addf %in, %out : f32
      linalg.yield %101 : f32
    } -> tensor<2x7x1xf32>
    %21 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%20 : tensor<2x7x1xf32>) outs(%18 : tensor<2x7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = arith.divf %in, %cst_6 : f32
      linalg.yield %101 : f32
    } -> tensor<2x7x1xf32>
    %22 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%21 : tensor<2x7x1xf32>) outs(%18 : tensor<2x7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = arith.truncf %cst_5 : f64 to f32
      %102 = arith.addf %in, %101 : f32
      linalg.yield %102 : f32
    } -> tensor<2x7x1xf32>
    %23 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%22 : tensor<2x7x1xf32>) outs(%18 : tensor<2x7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = math.rsqrt %in : f32
      linalg.yield %101 : f32
    } -> tensor<2x7x1xf32>
    %24 = linalg.generic {indexing_maps = [#map1, #map10, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%1, %23 : tensor<2x7x16xf32>, tensor<2x7x1xf32>) outs(%0 : tensor<2x7x16xf32>) {
    ^bb0(%in: f32, %in_40: f32, %out: f32):
      %101 = arith.mulf %in, %in_40 : f32
      linalg.yield %101 : f32
    } -> tensor<2x7x16xf32>
    %25 = linalg.generic {indexing_maps = [#map11, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg8, %24 : tensor<16xf32>, tensor<2x7x16xf32>) outs(%0 : tensor<2x7x16xf32>) {
    ^bb0(%in: f32, %in_40: f32, %out: f32):
      %101 = arith.mulf %in, %in_40 : f32
      linalg.yield %101 : f32
    } -> tensor<2x7x16xf32>
    %26 = tensor.empty() : tensor<16x8xf32>
    %transposed = linalg.transpose ins(%arg3 : tensor<8x16xf32>) outs(%26 : tensor<16x8xf32>) permutation = [1, 0] 
    %collapsed = tensor.collapse_shape %25 [[0, 1], [2]] : tensor<2x7x16xf32> into tensor<14x16xf32>
    %27 = tensor.empty() : tensor<14x8xf32>
    %28 = linalg.fill ins(%cst : f32) outs(%27 : tensor<14x8xf32>) -> tensor<14x8xf32>
    %29 = linalg.matmul ins(%collapsed, %transposed : tensor<14x16xf32>, tensor<16x8xf32>) outs(%28 : tensor<14x8xf32>) -> tensor<14x8xf32>
    %expanded_11 = tensor.expand_shape %29 [[0, 1], [2, 3]] output_shape [2, 7, 2, 4] : tensor<14x8xf32> into tensor<2x7x2x4xf32>
    %30 = tensor.empty() : tensor<2x2x7x4xf32>
    %transposed_12 = linalg.transpose ins(%expanded_11 : tensor<2x7x2x4xf32>) outs(%30 : tensor<2x2x7x4xf32>) permutation = [0, 2, 1, 3] 
    %transposed_13 = linalg.transpose ins(%arg4 : tensor<8x16xf32>) outs(%26 : tensor<16x8xf32>) permutation = [1, 0] 
    %31 = linalg.matmul ins(%collapsed, %transposed_13 : tensor<14x16xf32>, tensor<16x8xf32>) outs(%28 : tensor<14x8xf32>) -> tensor<14x8xf32>
    %expanded_14 = tensor.expand_shape %31 [[0, 1], [2, 3]] output_shape [2, 7, 2, 4] : tensor<14x8xf32> into tensor<2x7x2x4xf32>
    %transposed_15 = linalg.transpose ins(%arg5 : tensor<8x16xf32>) outs(%26 : tensor<16x8xf32>) permutation = [1, 0] 
    %32 = linalg.matmul ins(%collapsed, %transposed_15 : tensor<14x16xf32>, tensor<16x8xf32>) outs(%28 : tensor<14x8xf32>) -> tensor<14x8xf32>
    %expanded_16 = tensor.expand_shape %32 [[0, 1], [2, 3]] output_shape [2, 7, 2, 4] : tensor<14x8xf32> into tensor<2x7x2x4xf32>
    %transposed_17 = linalg.transpose ins(%expanded_16 : tensor<2x7x2x4xf32>) outs(%30 : tensor<2x2x7x4xf32>) permutation = [0, 2, 1, 3] 
    %expanded_18 = tensor.expand_shape %7 [[0, 1]] output_shape [7, 1] : tensor<7xi64> into tensor<7x1xi64>
    %expanded_19 = tensor.expand_shape %7 [[0, 1]] output_shape [1, 7] : tensor<7xi64> into tensor<1x7xi64>
    %33 = tensor.empty() : tensor<7x7xi64>
    %34 = linalg.generic {indexing_maps = [#map12, #map13, #map2], iterator_types = ["parallel", "parallel"]} ins(%expanded_19, %expanded_18 : tensor<1x7xi64>, tensor<7x1xi64>) outs(%33 : tensor<7x7xi64>) {
    ^bb0(%in: i64, %in_40: i64, %out: i64):
      %101 = arith.subi %in, %in_40 : i64
      linalg.yield %101 : i64
    } -> tensor<7x7xi64>
    %35 = tensor.empty() : tensor<7x7xi1>
    %36 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%34 : tensor<7x7xi64>) outs(%35 : tensor<7x7xi1>) {
    ^bb0(%in: i64, %out: i1):
      %101 = arith.cmpi sgt, %in, %c0_i64 : i64
      linalg.yield %101 : i1
    } -> tensor<7x7xi1>
    %37 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%36 : tensor<7x7xi1>) outs(%33 : tensor<7x7xi64>) {
    ^bb0(%in: i1, %out: i64):
      %101 = arith.extui %in : i1 to i64
      linalg.yield %101 : i64
    } -> tensor<7x7xi64>
    %38 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%37 : tensor<7x7xi64>) outs(%33 : tensor<7x7xi64>) {
    ^bb0(%in: i64, %out: i64):
      %101 = arith.muli %in, %c16_i64 : i64
      linalg.yield %101 : i64
    } -> tensor<7x7xi64>
    %39 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%34 : tensor<7x7xi64>) outs(%33 : tensor<7x7xi64>) {
    ^bb0(%in: i64, %out: i64):
      %101 = math.absi %in : i64
      linalg.yield %101 : i64
    } -> tensor<7x7xi64>
    %40 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%39 : tensor<7x7xi64>) outs(%35 : tensor<7x7xi1>) {
    ^bb0(%in: i64, %out: i1):
      %101 = arith.cmpi slt, %in, %c8_i64 : i64
      linalg.yield %101 : i1
    } -> tensor<7x7xi1>
    %41 = tensor.empty() : tensor<7x7xf32>
    %42 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%39 : tensor<7x7xi64>) outs(%41 : tensor<7x7xf32>) {
    ^bb0(%in: i64, %out: f32):
      %101 = arith.sitofp %in : i64 to f32
      linalg.yield %101 : f32
    } -> tensor<7x7xf32>
    %43 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%42 : tensor<7x7xf32>) outs(%41 : tensor<7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = arith.divf %in, %cst_7 : f32
      linalg.yield %101 : f32
    } -> tensor<7x7xf32>
    %44 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%43 : tensor<7x7xf32>) outs(%41 : tensor<7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = math.log %in : f32
      linalg.yield %101 : f32
    } -> tensor<7x7xf32>
    %45 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%44 : tensor<7x7xf32>) outs(%41 : tensor<7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = arith.truncf %cst_4 : f64 to f32
      %102 = arith.divf %in, %101 : f32
      linalg.yield %102 : f32
    } -> tensor<7x7xf32>
    %46 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%45 : tensor<7x7xf32>) outs(%41 : tensor<7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = arith.mulf %in, %cst_7 : f32
      linalg.yield %101 : f32
    } -> tensor<7x7xf32>
    %47 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%46 : tensor<7x7xf32>) outs(%33 : tensor<7x7xi64>) {
    ^bb0(%in: f32, %out: i64):
      %101 = arith.fptosi %in : f32 to i64
      linalg.yield %101 : i64
    } -> tensor<7x7xi64>
    %48 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%47 : tensor<7x7xi64>) outs(%33 : tensor<7x7xi64>) {
    ^bb0(%in: i64, %out: i64):
      %101 = arith.addi %in, %c8_i64 : i64
      linalg.yield %101 : i64
    } -> tensor<7x7xi64>
    %49 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%48, %cst_8 : tensor<7x7xi64>, tensor<7x7xi64>) outs(%33 : tensor<7x7xi64>) {
    ^bb0(%in: i64, %in_40: i64, %out: i64):
      %101 = arith.minsi %in, %in_40 : i64
      linalg.yield %101 : i64
    } -> tensor<7x7xi64>
    %50 = linalg.generic {indexing_maps = [#map2, #map2, #map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%40, %39, %49 : tensor<7x7xi1>, tensor<7x7xi64>, tensor<7x7xi64>) outs(%33 : tensor<7x7xi64>) {
    ^bb0(%in: i1, %in_40: i64, %in_41: i64, %out: i64):
      %101 = arith.select %in, %in_40, %in_41 : i64
      linalg.yield %101 : i64
    } -> tensor<7x7xi64>
    %51 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%38, %50 : tensor<7x7xi64>, tensor<7x7xi64>) outs(%33 : tensor<7x7xi64>) {
    ^bb0(%in: i64, %in_40: i64, %out: i64):
      %101 = arith.addi %in, %in_40 : i64
      linalg.yield %101 : i64
    } -> tensor<7x7xi64>
    %52 = tensor.empty() : tensor<7x7x2xf32>
    %53 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%51 : tensor<7x7xi64>) outs(%52 : tensor<7x7x2xf32>) {
    ^bb0(%in: i64, %out: f32):
      %101 = arith.index_cast %in : i64 to index
      %102 = linalg.index 2 : index
      %103 = arith.cmpi slt, %101, %c32 : index
      cf.assert %103, "index must be smaller than dim size"
      %104 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %104, "index must be larger or equal to 0"
      %extracted = tensor.extract %arg7[%101, %102] : tensor<32x2xf32>
      linalg.yield %extracted : f32
    } -> tensor<7x7x2xf32>
    %54 = tensor.empty() : tensor<2x7x7xf32>
    %transposed_20 = linalg.transpose ins(%53 : tensor<7x7x2xf32>) outs(%54 : tensor<2x7x7xf32>) permutation = [2, 0, 1] 
    %expanded_21 = tensor.expand_shape %transposed_20 [[0, 1], [2], [3]] output_shape [1, 2, 7, 7] : tensor<2x7x7xf32> into tensor<1x2x7x7xf32>
    %55 = tensor.empty() : tensor<2x2x4x7xf32>
    %transposed_22 = linalg.transpose ins(%expanded_14 : tensor<2x7x2x4xf32>) outs(%55 : tensor<2x2x4x7xf32>) permutation = [0, 2, 3, 1] 
    %collapsed_23 = tensor.collapse_shape %transposed_12 [[0, 1], [2], [3]] : tensor<2x2x7x4xf32> into tensor<4x7x4xf32>
    %collapsed_24 = tensor.collapse_shape %transposed_22 [[0, 1], [2], [3]] : tensor<2x2x4x7xf32> into tensor<4x4x7xf32>
    %56 = tensor.empty() : tensor<4x7x7xf32>
    %57 = linalg.fill ins(%cst : f32) outs(%56 : tensor<4x7x7xf32>) -> tensor<4x7x7xf32>
    %58 = linalg.batch_matmul ins(%collapsed_23, %collapsed_24 : tensor<4x7x4xf32>, tensor<4x4x7xf32>) outs(%57 : tensor<4x7x7xf32>) -> tensor<4x7x7xf32>
    %expanded_25 = tensor.expand_shape %58 [[0, 1], [2], [3]] output_shape [2, 2, 7, 7] : tensor<4x7x7xf32> into tensor<2x2x7x7xf32>
    %59 = tensor.empty() : tensor<2x2x7x7xf32>
    %60 = linalg.generic {indexing_maps = [#map4, #map14, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_25, %expanded_21 : tensor<2x2x7x7xf32>, tensor<1x2x7x7xf32>) outs(%59 : tensor<2x2x7x7xf32>) {
    ^bb0(%in: f32, %in_40: f32, %out: f32):
      %101 = arith.addf %in, %in_40 : f32
      linalg.yield %101 : f32
    } -> tensor<2x2x7x7xf32>
    %61 = linalg.generic {indexing_maps = [#map4, #map15, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%60, %16 : tensor<2x2x7x7xf32>, tensor<2x1x7x7xf32>) outs(%59 : tensor<2x2x7x7xf32>) {
    ^bb0(%in: f32, %in_40: f32, %out: f32):
      %101 = arith.addf %in, %in_40 : f32
      linalg.yield %101 : f32
    } -> tensor<2x2x7x7xf32>
    %62 = tensor.empty() : tensor<2x2x7xi64>
    %63 = linalg.fill ins(%c0_i64 : i64) outs(%62 : tensor<2x2x7xi64>) -> tensor<2x2x7xi64>
    %64 = tensor.empty() : tensor<2x2x7xf32>
    %65 = linalg.fill ins(%cst_0 : f32) outs(%64 : tensor<2x2x7xf32>) -> tensor<2x2x7xf32>
    %66:2 = linalg.generic {indexing_maps = [#map4, #map16, #map16], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%61 : tensor<2x2x7x7xf32>) outs(%65, %63 : tensor<2x2x7xf32>, tensor<2x2x7xi64>) {
    ^bb0(%in: f32, %out: f32, %out_40: i64):
      %101 = linalg.index 3 : index
      %102 = arith.index_cast %101 : index to i64
      %103 = arith.maximumf %in, %out : f32
      %104 = arith.cmpf ogt, %in, %out : f32
      %105 = arith.select %104, %102, %out_40 : i64
      linalg.yield %103, %105 : f32, i64
    } -> (tensor<2x2x7xf32>, tensor<2x2x7xi64>)
    %expanded_26 = tensor.expand_shape %66#0 [[0], [1], [2, 3]] output_shape [2, 2, 7, 1] : tensor<2x2x7xf32> into tensor<2x2x7x1xf32>
    %67 = linalg.generic {indexing_maps = [#map4, #map17, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%61, %expanded_26 : tensor<2x2x7x7xf32>, tensor<2x2x7x1xf32>) outs(%59 : tensor<2x2x7x7xf32>) {
    ^bb0(%in: f32, %in_40: f32, %out: f32):
      %101 = arith.subf %in, %in_40 : f32
      linalg.yield %101 : f32
    } -> tensor<2x2x7x7xf32>
    %68 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%67 : tensor<2x2x7x7xf32>) outs(%59 : tensor<2x2x7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = math.exp %in : f32
      linalg.yield %101 : f32
    } -> tensor<2x2x7x7xf32>
    %69 = tensor.empty() : tensor<2x2x7x1xf32>
    %70 = linalg.fill ins(%cst : f32) outs(%69 : tensor<2x2x7x1xf32>) -> tensor<2x2x7x1xf32>
    %71 = linalg.generic {indexing_maps = [#map4, #map17], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%68 : tensor<2x2x7x7xf32>) outs(%70 : tensor<2x2x7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = arith.addf %in, %out : f32
      linalg.yield %101 : f32
    } -> tensor<2x2x7x1xf32>
    %72 = linalg.generic {indexing_maps = [#map4, #map17, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%68, %71 : tensor<2x2x7x7xf32>, tensor<2x2x7x1xf32>) outs(%59 : tensor<2x2x7x7xf32>) {
    ^bb0(%in: f32, %in_40: f32, %out: f32):
      %101 = arith.divf %in, %in_40 : f32
      linalg.yield %101 : f32
    } -> tensor<2x2x7x7xf32>
    %collapsed_27 = tensor.collapse_shape %72 [[0, 1], [2], [3]] : tensor<2x2x7x7xf32> into tensor<4x7x7xf32>
    %collapsed_28 = tensor.collapse_shape %transposed_17 [[0, 1], [2], [3]] : tensor<2x2x7x4xf32> into tensor<4x7x4xf32>
    %73 = tensor.empty() : tensor<4x7x4xf32>
    %74 = linalg.fill ins(%cst : f32) outs(%73 : tensor<4x7x4xf32>) -> tensor<4x7x4xf32>
    %75 = linalg.batch_matmul ins(%collapsed_27, %collapsed_28 : tensor<4x7x7xf32>, tensor<4x7x4xf32>) outs(%74 : tensor<4x7x4xf32>) -> tensor<4x7x4xf32>
    %expanded_29 = tensor.expand_shape %75 [[0, 1], [2], [3]] output_shape [2, 2, 7, 4] : tensor<4x7x4xf32> into tensor<2x2x7x4xf32>
    %76 = tensor.empty() : tensor<2x7x2x4xf32>
    %transposed_30 = linalg.transpose ins(%expanded_29 : tensor<2x2x7x4xf32>) outs(%76 : tensor<2x7x2x4xf32>) permutation = [0, 2, 1, 3] 
    %77 = tensor.empty() : tensor<8x16xf32>
    %transposed_31 = linalg.transpose ins(%arg6 : tensor<16x8xf32>) outs(%77 : tensor<8x16xf32>) permutation = [1, 0] 
    %collapsed_32 = tensor.collapse_shape %transposed_30 [[0, 1], [2, 3]] : tensor<2x7x2x4xf32> into tensor<14x8xf32>
    %78 = tensor.empty() : tensor<14x16xf32>
    %79 = linalg.fill ins(%cst : f32) outs(%78 : tensor<14x16xf32>) -> tensor<14x16xf32>
    %80 = linalg.matmul ins(%collapsed_32, %transposed_31 : tensor<14x8xf32>, tensor<8x16xf32>) outs(%79 : tensor<14x16xf32>) -> tensor<14x16xf32>
    %expanded_33 = tensor.expand_shape %80 [[0, 1], [2]] output_shape [2, 7, 16] : tensor<14x16xf32> into tensor<2x7x16xf32>
    %81 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%1, %expanded_33 : tensor<2x7x16xf32>, tensor<2x7x16xf32>) outs(%0 : tensor<2x7x16xf32>) {
    ^bb0(%in: f32, %in_40: f32, %out: f32):
      %101 = arith.addf %in, %in_40 : f32
      linalg.yield %101 : f32
    } -> tensor<2x7x16xf32>
    %82 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%81 : tensor<2x7x16xf32>) outs(%0 : tensor<2x7x16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = math.fpowi %in, %c2_i64 : f32, i64
      linalg.yield %101 : f32
    } -> tensor<2x7x16xf32>
    %83 = linalg.generic {indexing_maps = [#map1, #map10], iterator_types = ["parallel", "parallel", "reduction"]} ins(%82 : tensor<2x7x16xf32>) outs(%19 : tensor<2x7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = arith.addf %in, %out : f32
      linalg.yield %101 : f32
    } -> tensor<2x7x1xf32>
    %84 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%83 : tensor<2x7x1xf32>) outs(%18 : tensor<2x7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = arith.divf %in, %cst_6 : f32
      linalg.yield %101 : f32
    } -> tensor<2x7x1xf32>
    %85 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%84 : tensor<2x7x1xf32>) outs(%18 : tensor<2x7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = arith.truncf %cst_5 : f64 to f32
      %102 = arith.addf %in, %101 : f32
      linalg.yield %102 : f32
    } -> tensor<2x7x1xf32>
    %86 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%85 : tensor<2x7x1xf32>) outs(%18 : tensor<2x7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = math.rsqrt %in : f32
      linalg.yield %101 : f32
    } -> tensor<2x7x1xf32>
    %87 = linalg.generic {indexing_maps = [#map1, #map10, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%81, %86 : tensor<2x7x16xf32>, tensor<2x7x1xf32>) outs(%0 : tensor<2x7x16xf32>) {
    ^bb0(%in: f32, %in_40: f32, %out: f32):
      %101 = arith.mulf %in, %in_40 : f32
      linalg.yield %101 : f32
    } -> tensor<2x7x16xf32>
    %88 = linalg.generic {indexing_maps = [#map11, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg11, %87 : tensor<16xf32>, tensor<2x7x16xf32>) outs(%0 : tensor<2x7x16xf32>) {
    ^bb0(%in: f32, %in_40: f32, %out: f32):
      %101 = arith.mulf %in, %in_40 : f32
      linalg.yield %101 : f32
    } -> tensor<2x7x16xf32>
    %89 = tensor.empty() : tensor<16x16xf32>
    %transposed_34 = linalg.transpose ins(%arg9 : tensor<16x16xf32>) outs(%89 : tensor<16x16xf32>) permutation = [1, 0] 
    %collapsed_35 = tensor.collapse_shape %88 [[0, 1], [2]] : tensor<2x7x16xf32> into tensor<14x16xf32>
    %90 = linalg.matmul ins(%collapsed_35, %transposed_34 : tensor<14x16xf32>, tensor<16x16xf32>) outs(%79 : tensor<14x16xf32>) -> tensor<14x16xf32>
    %expanded_36 = tensor.expand_shape %90 [[0, 1], [2]] output_shape [2, 7, 16] : tensor<14x16xf32> into tensor<2x7x16xf32>
    %91 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_36 : tensor<2x7x16xf32>) outs(%0 : tensor<2x7x16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = arith.cmpf ugt, %in, %cst : f32
      %102 = arith.select %101, %in, %cst : f32
      linalg.yield %102 : f32
    } -> tensor<2x7x16xf32>
    %transposed_37 = linalg.transpose ins(%arg10 : tensor<16x16xf32>) outs(%89 : tensor<16x16xf32>) permutation = [1, 0] 
    %collapsed_38 = tensor.collapse_shape %91 [[0, 1], [2]] : tensor<2x7x16xf32> into tensor<14x16xf32>
    %92 = linalg.matmul ins(%collapsed_38, %transposed_37 : tensor<14x16xf32>, tensor<16x16xf32>) outs(%79 : tensor<14x16xf32>) -> tensor<14x16xf32>
    %expanded_39 = tensor.expand_shape %92 [[0, 1], [2]] output_shape [2, 7, 16] : tensor<14x16xf32> into tensor<2x7x16xf32>
    %93 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%81, %expanded_39 : tensor<2x7x16xf32>, tensor<2x7x16xf32>) outs(%0 : tensor<2x7x16xf32>) {
    ^bb0(%in: f32, %in_40: f32, %out: f32):
      %101 = arith.addf %in, %in_40 : f32
      linalg.yield %101 : f32
    } -> tensor<2x7x16xf32>
    %94 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%93 : tensor<2x7x16xf32>) outs(%0 : tensor<2x7x16xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = math.fpowi %in, %c2_i64 : f32, i64
      linalg.yield %101 : f32
    } -> tensor<2x7x16xf32>
    %95 = linalg.generic {indexing_maps = [#map1, #map10], iterator_types = ["parallel", "parallel", "reduction"]} ins(%94 : tensor<2x7x16xf32>) outs(%19 : tensor<2x7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = arith.addf %in, %out : f32
      linalg.yield %101 : f32
    } -> tensor<2x7x1xf32>
    %96 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%95 : tensor<2x7x1xf32>) outs(%18 : tensor<2x7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = arith.divf %in, %cst_6 : f32
      linalg.yield %101 : f32
    } -> tensor<2x7x1xf32>
    %97 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%96 : tensor<2x7x1xf32>) outs(%18 : tensor<2x7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = arith.truncf %cst_5 : f64 to f32
      %102 = arith.addf %in, %101 : f32
      linalg.yield %102 : f32
    } -> tensor<2x7x1xf32>
    %98 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%97 : tensor<2x7x1xf32>) outs(%18 : tensor<2x7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %101 = math.rsqrt %in : f32
      linalg.yield %101 : f32
    } -> tensor<2x7x1xf32>
    %99 = linalg.generic {indexing_maps = [#map1, #map10, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%93, %98 : tensor<2x7x16xf32>, tensor<2x7x1xf32>) outs(%0 : tensor<2x7x16xf32>) {
    ^bb0(%in: f32, %in_40: f32, %out: f32):
      %101 = arith.mulf %in, %in_40 : f32
      linalg.yield %101 : f32
    } -> tensor<2x7x16xf32>
    %100 = linalg.generic {indexing_maps = [#map11, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg12, %99 : tensor<16xf32>, tensor<2x7x16xf32>) outs(%0 : tensor<2x7x16xf32>) {
    ^bb0(%in: f32, %in_40: f32, %out: f32):
      %101 = arith.mulf %in, %in_40 : f32
      linalg.yield %101 : f32
    } -> tensor<2x7x16xf32>
    return %100 : tensor<2x7x16xf32>
  }
}
