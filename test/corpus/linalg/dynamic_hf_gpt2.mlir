#map = affine_map<(d0, d1, d2) -> (d0, d1)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map2 = affine_map<(d0) -> (d0)>
#map3 = affine_map<(d0, d1, d2) -> (0, d1, d2)>
#map4 = affine_map<(d0, d1) -> (d0, d1)>
#map5 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, d3)>
#map6 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>
#map7 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map8 = affine_map<(d0, d1, d2, d3) -> ()>
#map9 = affine_map<(d0, d1, d2, d3) -> (d0, 0, 0, 0)>
#map10 = affine_map<(d0, d1, d2, d3) -> (0, 0, 0, d3)>
#map11 = affine_map<(d0, d1, d2, d3) -> (0, d1, d2, d3)>
#map12 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map13 = affine_map<(d0, d1, d2) -> (d2)>
#map14 = affine_map<()[s0] -> (s0 * 2)>
#map15 = affine_map<(d0, d1) -> (d1)>
#map16 = affine_map<(d0, d1, d2, d3) -> (d0, 0, d2, d3)>
#map17 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
module {
  func.func @main(%arg0: tensor<2x?xi64>, %arg1: tensor<2x?xi64>, %arg2: tensor<31x16xf32>, %arg3: tensor<14x16xf32>, %arg4: tensor<16xf32>, %arg5: tensor<16xf32>, %arg6: tensor<16x48xf32>, %arg7: tensor<48xf32>, %arg8: tensor<16x16xf32>, %arg9: tensor<16xf32>, %arg10: tensor<16xf32>, %arg11: tensor<16xf32>, %arg12: tensor<16x64xf32>, %arg13: tensor<64xf32>, %arg14: tensor<64x16xf32>, %arg15: tensor<16xf32>, %arg16: tensor<16xf32>, %arg17: tensor<16xf32>) -> tensor<2x?x16xf32> {
    %c16_i64 = arith.constant 16 : i64
    %c3_i64 = arith.constant 3 : i64
    %c2_i64 = arith.constant 2 : i64
    %c0_i64 = arith.constant 0 : i64
    %c1_i64 = arith.constant 1 : i64
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c31 = arith.constant 31 : index
    %c14 = arith.constant 14 : index
    %c3 = arith.constant 3 : index
    %cst = arith.constant 0.000000e+00 : f64
    %cst_0 = arith.constant 0.000000e+00 : f32
    %c4_i64 = arith.constant 4 : i64
    %c8_i64 = arith.constant 8 : i64
    %cst_1 = arith.constant 0xFF800000 : f32
    %cst_2 = arith.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_3 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_4 = arith.constant dense<true> : tensor<i1>
    %cst_5 = arith.constant 0.79788456080286541 : f64
    %cst_6 = arith.constant 4.471500e-02 : f64
    %cst_7 = arith.constant 1.000000e-05 : f64
    %cst_8 = arith.constant 1.600000e+01 : f64
    %cst_9 = arith.constant 1.600000e+01 : f32
    %c32_i64 = arith.constant 32 : i64
    %cst_10 = arith.constant 5.000000e-01 : f32
    %cst_11 = arith.constant 1.000000e+00 : f32
    %dim = tensor.dim %arg0, %c1 : tensor<2x?xi64>
    %0 = arith.index_cast %dim : index to i64
    %1 = arith.cmpi slt, %0, %c0_i64 : i64
    %2 = arith.select %1, %c1_i64, %0 : i64
    %3 = arith.select %1, %c2_i64, %c1_i64 : i64
    %4 = arith.cmpi sle, %3, %c1_i64 : i64
    cf.assert %4, "must have at most one inferred (negative) dimension"
    %5 = arith.muli %0, %c2_i64 : i64
    %6 = arith.divsi %5, %2 : i64
    %7 = arith.select %1, %6, %0 : i64
    %from_elements = tensor.from_elements %6, %7 : tensor<2xi64>
    %reshape = tensor.reshape %arg0(%from_elements) : (tensor<2x?xi64>, tensor<2xi64>) -> tensor<2x?xi64>
    %8 = arith.index_cast %7 : i64 to index
    %9 = tensor.empty(%8) : tensor<2x?x16xf32>
    %10 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%reshape : tensor<2x?xi64>) outs(%9 : tensor<2x?x16xf32>) {
    ^bb0(%in: i64, %out: f32):
      %189 = arith.index_cast %in : i64 to index
      %190 = linalg.index 2 : index
      %191 = arith.cmpi slt, %189, %c31 : index
      cf.assert %191, "index must be smaller than dim size"
      %192 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %192, "index must be larger or equal to 0"
      %extracted = tensor.extract %arg2[%189, %190] : tensor<31x16xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x?x16xf32>
    %11 = tensor.empty(%dim) : tensor<?xi64>
    %12 = linalg.generic {indexing_maps = [#map2], iterator_types = ["parallel"]} outs(%11 : tensor<?xi64>) {
    ^bb0(%out: i64):
      %189 = linalg.index 0 : index
      %190 = arith.index_cast %189 : index to i64
      linalg.yield %190 : i64
    } -> tensor<?xi64>
    %expanded = tensor.expand_shape %12 [[0, 1]] output_shape [1, %dim] : tensor<?xi64> into tensor<1x?xi64>
    %13 = tensor.empty(%dim) : tensor<1x?x16xf32>
    %14 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded : tensor<1x?xi64>) outs(%13 : tensor<1x?x16xf32>) {
    ^bb0(%in: i64, %out: f32):
      %189 = arith.index_cast %in : i64 to index
      %190 = linalg.index 2 : index
      %191 = arith.cmpi slt, %189, %c14 : index
      cf.assert %191, "index must be smaller than dim size"
      %192 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %192, "index must be larger or equal to 0"
      %extracted = tensor.extract %arg3[%189, %190] : tensor<14x16xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x?x16xf32>
    %15 = arith.cmpi eq, %8, %dim : index
    cf.assert %15, "mismatched size for broadcast"
    %16 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%10, %14 : tensor<2x?x16xf32>, tensor<1x?x16xf32>) outs(%9 : tensor<2x?x16xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.addf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x16xf32>
    %dim_12 = tensor.dim %arg1, %c1 : tensor<2x?xi64>
    %17 = tensor.empty(%dim_12) : tensor<2x?xi1>
    %18 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel"]} ins(%arg1 : tensor<2x?xi64>) outs(%17 : tensor<2x?xi1>) {
    ^bb0(%in: i64, %out: i1):
      %189 = arith.cmpi ne, %in, %c0_i64 : i64
      linalg.yield %189 : i1
    } -> tensor<2x?xi1>
    %19 = tensor.empty() : tensor<2xi64>
    %20 = linalg.generic {indexing_maps = [#map2], iterator_types = ["parallel"]} outs(%19 : tensor<2xi64>) {
    ^bb0(%out: i64):
      %189 = linalg.index 0 : index
      %190 = arith.index_cast %189 : index to i64
      linalg.yield %190 : i64
    } -> tensor<2xi64>
    %expanded_13 = tensor.expand_shape %20 [[0, 1, 2, 3]] output_shape [2, 1, 1, 1] : tensor<2xi64> into tensor<2x1x1x1xi64>
    %expanded_14 = tensor.expand_shape %12 [[0, 1, 2, 3]] output_shape [1, 1, %dim, 1] : tensor<?xi64> into tensor<1x1x?x1xi64>
    %expanded_15 = tensor.expand_shape %12 [[0, 1, 2, 3]] output_shape [1, 1, 1, %dim] : tensor<?xi64> into tensor<1x1x1x?xi64>
    %21 = tensor.empty(%dim, %dim) : tensor<1x1x?x?xi1>
    %22 = linalg.generic {indexing_maps = [#map5, #map6, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_15, %expanded_14 : tensor<1x1x1x?xi64>, tensor<1x1x?x1xi64>) outs(%21 : tensor<1x1x?x?xi1>) {
    ^bb0(%in: i64, %in_44: i64, %out: i1):
      %189 = arith.cmpi sle, %in, %in_44 : i64
      linalg.yield %189 : i1
    } -> tensor<1x1x?x?xi1>
    %23 = linalg.generic {indexing_maps = [#map8, #map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%cst_4, %22 : tensor<i1>, tensor<1x1x?x?xi1>) outs(%21 : tensor<1x1x?x?xi1>) {
    ^bb0(%in: i1, %in_44: i1, %out: i1):
      %189 = arith.andi %in, %in_44 : i1
      linalg.yield %189 : i1
    } -> tensor<1x1x?x?xi1>
    %dim_16 = tensor.dim %expanded_15, %c3 : tensor<1x1x1x?xi64>
    %24 = tensor.empty(%dim_16) : tensor<2x1x1x?xi1>
    %25 = linalg.generic {indexing_maps = [#map9, #map10, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_13, %expanded_15 : tensor<2x1x1x1xi64>, tensor<1x1x1x?xi64>) outs(%24 : tensor<2x1x1x?xi1>) {
    ^bb0(%in: i64, %in_44: i64, %out: i1):
      %189 = arith.cmpi slt, %in, %c0_i64 : i64
      %190 = arith.addi %in, %c2_i64 : i64
      %191 = arith.select %189, %190, %in : i64
      %192 = arith.index_cast %191 : i64 to index
      %193 = arith.cmpi slt, %in_44, %c0_i64 : i64
      %194 = arith.index_cast %dim_12 : index to i64
      %195 = arith.addi %in_44, %194 : i64
      %196 = arith.select %193, %195, %in_44 : i64
      %197 = arith.index_cast %196 : i64 to index
      %extracted = tensor.extract %18[%192, %197] : tensor<2x?xi1>
      linalg.yield %extracted : i1
    } -> tensor<2x1x1x?xi1>
    %26 = arith.cmpi eq, %dim, %dim_16 : index
    cf.assert %26, "mismatched size for broadcast"
    %27 = tensor.empty(%dim, %dim) : tensor<2x1x?x?xi1>
    %28 = linalg.generic {indexing_maps = [#map11, #map5, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%23, %25 : tensor<1x1x?x?xi1>, tensor<2x1x1x?xi1>) outs(%27 : tensor<2x1x?x?xi1>) {
    ^bb0(%in: i1, %in_44: i1, %out: i1):
      %189 = arith.andi %in, %in_44 : i1
      linalg.yield %189 : i1
    } -> tensor<2x1x?x?xi1>
    %29 = arith.cmpi sge, %0, %c0_i64 : i64
    cf.assert %29, "unimplemented: dynamic negative broadcast sizes"
    cf.assert %29, "unimplemented: dynamic negative broadcast sizes"
    %30 = tensor.empty(%dim, %dim) : tensor<2x1x?x?xi1>
    %31 = linalg.generic {indexing_maps = [#map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%30 : tensor<2x1x?x?xi1>) {
    ^bb0(%out: i1):
      %189 = linalg.index 0 : index
      %190 = linalg.index 2 : index
      %191 = linalg.index 3 : index
      %192 = arith.cmpi eq, %dim, %c1 : index
      %193 = arith.select %192, %c0, %190 : index
      %194 = arith.select %192, %c0, %191 : index
      %extracted = tensor.extract %28[%189, %c0, %193, %194] : tensor<2x1x?x?xi1>
      linalg.yield %extracted : i1
    } -> tensor<2x1x?x?xi1>
    %32 = tensor.empty(%dim, %dim) : tensor<2x1x?x?xf32>
    %33 = linalg.generic {indexing_maps = [#map7, #map8, #map8, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%31, %cst_3, %cst_2 : tensor<2x1x?x?xi1>, tensor<f32>, tensor<f32>) outs(%32 : tensor<2x1x?x?xf32>) {
    ^bb0(%in: i1, %in_44: f32, %in_45: f32, %out: f32):
      %189 = arith.select %in, %in_44, %in_45 : f32
      linalg.yield %189 : f32
    } -> tensor<2x1x?x?xf32>
    %34 = tensor.empty(%8) : tensor<2x?x16xf64>
    %35 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%16 : tensor<2x?x16xf32>) outs(%34 : tensor<2x?x16xf64>) {
    ^bb0(%in: f32, %out: f64):
      %189 = arith.extf %in : f32 to f64
      linalg.yield %189 : f64
    } -> tensor<2x?x16xf64>
    %36 = tensor.empty(%8) : tensor<2x?x1xf64>
    %37 = linalg.fill ins(%cst : f64) outs(%36 : tensor<2x?x1xf64>) -> tensor<2x?x1xf64>
    %38 = linalg.generic {indexing_maps = [#map1, #map12], iterator_types = ["parallel", "parallel", "reduction"]} ins(%35 : tensor<2x?x16xf64>) outs(%37 : tensor<2x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %189 = arith.addf %in, %out : f64
      linalg.yield %189 : f64
    } -> tensor<2x?x1xf64>
    %39 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%38 : tensor<2x?x1xf64>) outs(%36 : tensor<2x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %189 = arith.divf %in, %cst_8 : f64
      linalg.yield %189 : f64
    } -> tensor<2x?x1xf64>
    %40 = linalg.generic {indexing_maps = [#map1, #map12, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%35, %39 : tensor<2x?x16xf64>, tensor<2x?x1xf64>) outs(%34 : tensor<2x?x16xf64>) {
    ^bb0(%in: f64, %in_44: f64, %out: f64):
      %189 = arith.subf %in, %in_44 : f64
      linalg.yield %189 : f64
    } -> tensor<2x?x16xf64>
    %41 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%40, %40 : tensor<2x?x16xf64>, tensor<2x?x16xf64>) outs(%34 : tensor<2x?x16xf64>) {
    ^bb0(%in: f64, %in_44: f64, %out: f64):
      %189 = arith.mulf %in, %in_44 : f64
      linalg.yield %189 : f64
    } -> tensor<2x?x16xf64>
    %42 = linalg.generic {indexing_maps = [#map1, #map12], iterator_types = ["parallel", "parallel", "reduction"]} ins(%41 : tensor<2x?x16xf64>) outs(%37 : tensor<2x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %189 = arith.addf %in, %out : f64
      linalg.yield %189 : f64
    } -> tensor<2x?x1xf64>
    %43 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%42 : tensor<2x?x1xf64>) outs(%36 : tensor<2x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %189 = arith.divf %in, %cst_8 : f64
      linalg.yield %189 : f64
    } -> tensor<2x?x1xf64>
    %44 = tensor.empty(%8) : tensor<2x?x1xf32>
    %45 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%43 : tensor<2x?x1xf64>) outs(%44 : tensor<2x?x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %189 = arith.truncf %in : f64 to f32
      linalg.yield %189 : f32
    } -> tensor<2x?x1xf32>
    %46 = linalg.fill ins(%cst_0 : f32) outs(%44 : tensor<2x?x1xf32>) -> tensor<2x?x1xf32>
    %47 = linalg.generic {indexing_maps = [#map1, #map12], iterator_types = ["parallel", "parallel", "reduction"]} ins(%16 : tensor<2x?x16xf32>) outs(%46 : tensor<2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = arith.addf %in, %out : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x1xf32>
    %48 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%47 : tensor<2x?x1xf32>) outs(%44 : tensor<2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = arith.divf %in, %cst_9 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x1xf32>
    %49 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%45 : tensor<2x?x1xf32>) outs(%44 : tensor<2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = arith.truncf %cst_7 : f64 to f32
      %190 = arith.addf %in, %189 : f32
      linalg.yield %190 : f32
    } -> tensor<2x?x1xf32>
    %50 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%49 : tensor<2x?x1xf32>) outs(%44 : tensor<2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = math.rsqrt %in : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x1xf32>
    %51 = linalg.generic {indexing_maps = [#map1, #map12, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%16, %48 : tensor<2x?x16xf32>, tensor<2x?x1xf32>) outs(%9 : tensor<2x?x16xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.subf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x16xf32>
    %52 = linalg.generic {indexing_maps = [#map1, #map12, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%51, %50 : tensor<2x?x16xf32>, tensor<2x?x1xf32>) outs(%9 : tensor<2x?x16xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.mulf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x16xf32>
    %53 = linalg.generic {indexing_maps = [#map1, #map13, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%52, %arg4 : tensor<2x?x16xf32>, tensor<16xf32>) outs(%9 : tensor<2x?x16xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.mulf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x16xf32>
    %54 = linalg.generic {indexing_maps = [#map1, #map13, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%53, %arg5 : tensor<2x?x16xf32>, tensor<16xf32>) outs(%9 : tensor<2x?x16xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.addf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x16xf32>
    %collapsed = tensor.collapse_shape %54 [[0, 1], [2]] : tensor<2x?x16xf32> into tensor<?x16xf32>
    %55 = arith.index_cast %7 : i64 to index
    %56 = affine.apply #map14()[%55]
    %57 = tensor.empty(%56) : tensor<?x48xf32>
    %58 = linalg.fill ins(%cst_0 : f32) outs(%57 : tensor<?x48xf32>) -> tensor<?x48xf32>
    %59 = linalg.matmul ins(%collapsed, %arg6 : tensor<?x16xf32>, tensor<16x48xf32>) outs(%58 : tensor<?x48xf32>) -> tensor<?x48xf32>
    %60 = linalg.generic {indexing_maps = [#map4, #map15, #map4], iterator_types = ["parallel", "parallel"]} ins(%59, %arg7 : tensor<?x48xf32>, tensor<48xf32>) outs(%57 : tensor<?x48xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.addf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<?x48xf32>
    %61 = arith.divsi %56, %c2 : index
    %expanded_17 = tensor.expand_shape %60 [[0, 1], [2]] output_shape [2, %61, 48] : tensor<?x48xf32> into tensor<2x?x48xf32>
    %extracted_slice = tensor.extract_slice %expanded_17[0, 0, 0] [2, %61, 16] [1, 1, 1] : tensor<2x?x48xf32> to tensor<2x?x16xf32>
    %extracted_slice_18 = tensor.extract_slice %expanded_17[0, 0, 16] [2, %61, 16] [1, 1, 1] : tensor<2x?x48xf32> to tensor<2x?x16xf32>
    %extracted_slice_19 = tensor.extract_slice %expanded_17[0, 0, 32] [2, %61, 16] [1, 1, 1] : tensor<2x?x48xf32> to tensor<2x?x16xf32>
    %62 = arith.muli %0, %c2_i64 : i64
    %63 = arith.select %1, %c2_i64, %62 : i64
    %64 = arith.extui %1 : i1 to i64
    %65 = arith.addi %64, %c1_i64 : i64
    %66 = arith.muli %63, %c4_i64 : i64
    %67 = arith.cmpi sle, %65, %c1_i64 : i64
    cf.assert %67, "must have at most one inferred (negative) dimension"
    %68 = arith.index_cast %61 : index to i64
    %69 = arith.muli %68, %c32_i64 : i64
    %70 = arith.divsi %69, %66 : i64
    %71 = arith.select %1, %70, %0 : i64
    %from_elements_20 = tensor.from_elements %c2_i64, %71, %70, %c4_i64 : tensor<4xi64>
    %reshape_21 = tensor.reshape %extracted_slice_18(%from_elements_20) : (tensor<2x?x16xf32>, tensor<4xi64>) -> tensor<2x?x4x4xf32>
    %72 = arith.index_cast %71 : i64 to index
    cf.assert %67, "must have at most one inferred (negative) dimension"
    %reshape_22 = tensor.reshape %extracted_slice_19(%from_elements_20) : (tensor<2x?x16xf32>, tensor<4xi64>) -> tensor<2x?x4x4xf32>
    %73 = tensor.empty(%72) : tensor<2x4x?x4xf32>
    %transposed = linalg.transpose ins(%reshape_22 : tensor<2x?x4x4xf32>) outs(%73 : tensor<2x4x?x4xf32>) permutation = [0, 2, 1, 3] 
    cf.assert %67, "must have at most one inferred (negative) dimension"
    %reshape_23 = tensor.reshape %extracted_slice(%from_elements_20) : (tensor<2x?x16xf32>, tensor<4xi64>) -> tensor<2x?x4x4xf32>
    %transposed_24 = linalg.transpose ins(%reshape_23 : tensor<2x?x4x4xf32>) outs(%73 : tensor<2x4x?x4xf32>) permutation = [0, 2, 1, 3] 
    %74 = tensor.empty(%72) : tensor<2x4x4x?xf32>
    %transposed_25 = linalg.transpose ins(%reshape_21 : tensor<2x?x4x4xf32>) outs(%74 : tensor<2x4x4x?xf32>) permutation = [0, 2, 3, 1] 
    cf.assert %29, "unimplemented: dynamic negative broadcast sizes"
    %75 = tensor.empty(%dim) : tensor<2x4x?x4xf32>
    %76 = linalg.generic {indexing_maps = [#map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%75 : tensor<2x4x?x4xf32>) {
    ^bb0(%out: f32):
      %189 = linalg.index 0 : index
      %190 = linalg.index 1 : index
      %191 = linalg.index 2 : index
      %192 = linalg.index 3 : index
      %193 = arith.cmpi eq, %72, %c1 : index
      %194 = arith.select %193, %c0, %191 : index
      %extracted = tensor.extract %transposed_24[%189, %190, %194, %192] : tensor<2x4x?x4xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x4x?x4xf32>
    %collapsed_26 = tensor.collapse_shape %76 [[0, 1], [2], [3]] : tensor<2x4x?x4xf32> into tensor<8x?x4xf32>
    cf.assert %29, "unimplemented: dynamic negative broadcast sizes"
    %77 = tensor.empty(%dim) : tensor<2x4x4x?xf32>
    %78 = linalg.generic {indexing_maps = [#map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%77 : tensor<2x4x4x?xf32>) {
    ^bb0(%out: f32):
      %189 = linalg.index 0 : index
      %190 = linalg.index 1 : index
      %191 = linalg.index 2 : index
      %192 = linalg.index 3 : index
      %193 = arith.cmpi eq, %72, %c1 : index
      %194 = arith.select %193, %c0, %192 : index
      %extracted = tensor.extract %transposed_25[%189, %190, %191, %194] : tensor<2x4x4x?xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x4x4x?xf32>
    %collapsed_27 = tensor.collapse_shape %78 [[0, 1], [2], [3]] : tensor<2x4x4x?xf32> into tensor<8x4x?xf32>
    %79 = tensor.empty(%dim, %dim) : tensor<8x?x?xf32>
    %80 = linalg.fill ins(%cst_0 : f32) outs(%79 : tensor<8x?x?xf32>) -> tensor<8x?x?xf32>
    %81 = linalg.batch_matmul ins(%collapsed_26, %collapsed_27 : tensor<8x?x4xf32>, tensor<8x4x?xf32>) outs(%80 : tensor<8x?x?xf32>) -> tensor<8x?x?xf32>
    %82 = arith.muli %0, %c8_i64 : i64
    %83 = arith.select %1, %c8_i64, %82 : i64
    %84 = arith.muli %83, %0 : i64
    %85 = arith.select %1, %c8_i64, %84 : i64
    %86 = arith.select %1, %65, %64 : i64
    %87 = arith.cmpi sle, %86, %c1_i64 : i64
    cf.assert %87, "must have at most one inferred (negative) dimension"
    %88 = arith.muli %82, %0 : i64
    %89 = arith.divsi %88, %85 : i64
    %90 = arith.select %1, %89, %0 : i64
    %from_elements_28 = tensor.from_elements %c2_i64, %c4_i64, %90, %90 : tensor<4xi64>
    %reshape_29 = tensor.reshape %81(%from_elements_28) : (tensor<8x?x?xf32>, tensor<4xi64>) -> tensor<2x4x?x?xf32>
    %91 = arith.index_cast %90 : i64 to index
    %92 = tensor.empty(%91, %91) : tensor<2x4x?x?xf32>
    %93 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%reshape_29 : tensor<2x4x?x?xf32>) outs(%92 : tensor<2x4x?x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = arith.mulf %in, %cst_10 : f32
      linalg.yield %189 : f32
    } -> tensor<2x4x?x?xf32>
    %94 = arith.cmpi eq, %91, %dim : index
    cf.assert %94, "mismatched size for broadcast"
    cf.assert %94, "mismatched size for broadcast"
    %95 = linalg.generic {indexing_maps = [#map7, #map16, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%93, %33 : tensor<2x4x?x?xf32>, tensor<2x1x?x?xf32>) outs(%92 : tensor<2x4x?x?xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.addf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<2x4x?x?xf32>
    %96 = tensor.empty(%91) : tensor<2x4x?xi64>
    %97 = linalg.fill ins(%c0_i64 : i64) outs(%96 : tensor<2x4x?xi64>) -> tensor<2x4x?xi64>
    %98 = tensor.empty(%91) : tensor<2x4x?xf32>
    %99 = linalg.fill ins(%cst_1 : f32) outs(%98 : tensor<2x4x?xf32>) -> tensor<2x4x?xf32>
    %100:2 = linalg.generic {indexing_maps = [#map7, #map17, #map17], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%95 : tensor<2x4x?x?xf32>) outs(%99, %97 : tensor<2x4x?xf32>, tensor<2x4x?xi64>) {
    ^bb0(%in: f32, %out: f32, %out_44: i64):
      %189 = linalg.index 3 : index
      %190 = arith.index_cast %189 : index to i64
      %191 = arith.maximumf %in, %out : f32
      %192 = arith.cmpf ogt, %in, %out : f32
      %193 = arith.select %192, %190, %out_44 : i64
      linalg.yield %191, %193 : f32, i64
    } -> (tensor<2x4x?xf32>, tensor<2x4x?xi64>)
    %expanded_30 = tensor.expand_shape %100#0 [[0], [1], [2, 3]] output_shape [2, 4, %91, 1] : tensor<2x4x?xf32> into tensor<2x4x?x1xf32>
    %101 = linalg.generic {indexing_maps = [#map7, #map6, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%95, %expanded_30 : tensor<2x4x?x?xf32>, tensor<2x4x?x1xf32>) outs(%92 : tensor<2x4x?x?xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.subf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<2x4x?x?xf32>
    %102 = linalg.generic {indexing_maps = [#map7, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%101 : tensor<2x4x?x?xf32>) outs(%92 : tensor<2x4x?x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = math.exp %in : f32
      linalg.yield %189 : f32
    } -> tensor<2x4x?x?xf32>
    %103 = tensor.empty(%91) : tensor<2x4x?x1xf32>
    %104 = linalg.fill ins(%cst_0 : f32) outs(%103 : tensor<2x4x?x1xf32>) -> tensor<2x4x?x1xf32>
    %105 = linalg.generic {indexing_maps = [#map7, #map6], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%102 : tensor<2x4x?x?xf32>) outs(%104 : tensor<2x4x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = arith.addf %in, %out : f32
      linalg.yield %189 : f32
    } -> tensor<2x4x?x1xf32>
    %106 = linalg.generic {indexing_maps = [#map7, #map6, #map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%102, %105 : tensor<2x4x?x?xf32>, tensor<2x4x?x1xf32>) outs(%92 : tensor<2x4x?x?xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.divf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<2x4x?x?xf32>
    cf.assert %29, "unimplemented: dynamic negative broadcast sizes"
    cf.assert %29, "unimplemented: dynamic negative broadcast sizes"
    %107 = tensor.empty(%dim, %dim) : tensor<2x4x?x?xf32>
    %108 = linalg.generic {indexing_maps = [#map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%107 : tensor<2x4x?x?xf32>) {
    ^bb0(%out: f32):
      %189 = linalg.index 0 : index
      %190 = linalg.index 1 : index
      %191 = linalg.index 2 : index
      %192 = linalg.index 3 : index
      %193 = arith.cmpi eq, %91, %c1 : index
      %194 = arith.select %193, %c0, %191 : index
      %195 = arith.select %193, %c0, %192 : index
      %extracted = tensor.extract %106[%189, %190, %194, %195] : tensor<2x4x?x?xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x4x?x?xf32>
    cf.assert %87, "must have at most one inferred (negative) dimension"
    %from_elements_31 = tensor.from_elements %c8_i64, %90, %90 : tensor<3xi64>
    %reshape_32 = tensor.reshape %108(%from_elements_31) : (tensor<2x4x?x?xf32>, tensor<3xi64>) -> tensor<8x?x?xf32>
    cf.assert %29, "unimplemented: dynamic negative broadcast sizes"
    %109 = linalg.generic {indexing_maps = [#map7], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%75 : tensor<2x4x?x4xf32>) {
    ^bb0(%out: f32):
      %189 = linalg.index 0 : index
      %190 = linalg.index 1 : index
      %191 = linalg.index 2 : index
      %192 = linalg.index 3 : index
      %193 = arith.cmpi eq, %72, %c1 : index
      %194 = arith.select %193, %c0, %191 : index
      %extracted = tensor.extract %transposed[%189, %190, %194, %192] : tensor<2x4x?x4xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x4x?x4xf32>
    %collapsed_33 = tensor.collapse_shape %109 [[0, 1], [2], [3]] : tensor<2x4x?x4xf32> into tensor<8x?x4xf32>
    %110 = arith.cmpi eq, %90, %0 : i64
    cf.assert %110, "mismatching contracting dimension"
    %111 = tensor.empty(%91) : tensor<8x?x4xf32>
    %112 = linalg.fill ins(%cst_0 : f32) outs(%111 : tensor<8x?x4xf32>) -> tensor<8x?x4xf32>
    %113 = linalg.batch_matmul ins(%reshape_32, %collapsed_33 : tensor<8x?x?xf32>, tensor<8x?x4xf32>) outs(%112 : tensor<8x?x4xf32>) -> tensor<8x?x4xf32>
    %expanded_34 = tensor.expand_shape %113 [[0, 1], [2], [3]] output_shape [2, 4, %91, 4] : tensor<8x?x4xf32> into tensor<2x4x?x4xf32>
    %114 = tensor.empty(%91) : tensor<2x?x4x4xf32>
    %transposed_35 = linalg.transpose ins(%expanded_34 : tensor<2x4x?x4xf32>) outs(%114 : tensor<2x?x4x4xf32>) permutation = [0, 2, 1, 3] 
    %collapsed_36 = tensor.collapse_shape %transposed_35 [[0, 1], [2, 3]] : tensor<2x?x4x4xf32> into tensor<?x16xf32>
    %115 = affine.apply #map14()[%91]
    %116 = tensor.empty(%115) : tensor<?x16xf32>
    %117 = linalg.fill ins(%cst_0 : f32) outs(%116 : tensor<?x16xf32>) -> tensor<?x16xf32>
    %118 = linalg.matmul ins(%collapsed_36, %arg8 : tensor<?x16xf32>, tensor<16x16xf32>) outs(%117 : tensor<?x16xf32>) -> tensor<?x16xf32>
    %119 = linalg.generic {indexing_maps = [#map4, #map15, #map4], iterator_types = ["parallel", "parallel"]} ins(%118, %arg9 : tensor<?x16xf32>, tensor<16xf32>) outs(%116 : tensor<?x16xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.addf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<?x16xf32>
    %120 = arith.divsi %115, %c2 : index
    %expanded_37 = tensor.expand_shape %119 [[0, 1], [2]] output_shape [2, %120, 16] : tensor<?x16xf32> into tensor<2x?x16xf32>
    %121 = arith.cmpi eq, %120, %8 : index
    cf.assert %121, "mismatched size for broadcast"
    %122 = tensor.empty(%120) : tensor<2x?x16xf32>
    %123 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_37, %16 : tensor<2x?x16xf32>, tensor<2x?x16xf32>) outs(%122 : tensor<2x?x16xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.addf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x16xf32>
    %124 = tensor.empty(%120) : tensor<2x?x16xf64>
    %125 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%123 : tensor<2x?x16xf32>) outs(%124 : tensor<2x?x16xf64>) {
    ^bb0(%in: f32, %out: f64):
      %189 = arith.extf %in : f32 to f64
      linalg.yield %189 : f64
    } -> tensor<2x?x16xf64>
    %126 = tensor.empty(%120) : tensor<2x?x1xf64>
    %127 = linalg.fill ins(%cst : f64) outs(%126 : tensor<2x?x1xf64>) -> tensor<2x?x1xf64>
    %128 = linalg.generic {indexing_maps = [#map1, #map12], iterator_types = ["parallel", "parallel", "reduction"]} ins(%125 : tensor<2x?x16xf64>) outs(%127 : tensor<2x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %189 = arith.addf %in, %out : f64
      linalg.yield %189 : f64
    } -> tensor<2x?x1xf64>
    %129 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%128 : tensor<2x?x1xf64>) outs(%126 : tensor<2x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %189 = arith.divf %in, %cst_8 : f64
      linalg.yield %189 : f64
    } -> tensor<2x?x1xf64>
    %130 = linalg.generic {indexing_maps = [#map1, #map12, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%125, %129 : tensor<2x?x16xf64>, tensor<2x?x1xf64>) outs(%124 : tensor<2x?x16xf64>) {
    ^bb0(%in: f64, %in_44: f64, %out: f64):
      %189 = arith.subf %in, %in_44 : f64
      linalg.yield %189 : f64
    } -> tensor<2x?x16xf64>
    %131 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%130, %130 : tensor<2x?x16xf64>, tensor<2x?x16xf64>) outs(%124 : tensor<2x?x16xf64>) {
    ^bb0(%in: f64, %in_44: f64, %out: f64):
      %189 = arith.mulf %in, %in_44 : f64
      linalg.yield %189 : f64
    } -> tensor<2x?x16xf64>
    %132 = linalg.generic {indexing_maps = [#map1, #map12], iterator_types = ["parallel", "parallel", "reduction"]} ins(%131 : tensor<2x?x16xf64>) outs(%127 : tensor<2x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %189 = arith.addf %in, %out : f64
      linalg.yield %189 : f64
    } -> tensor<2x?x1xf64>
    %133 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%132 : tensor<2x?x1xf64>) outs(%126 : tensor<2x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %189 = arith.divf %in, %cst_8 : f64
      linalg.yield %189 : f64
    } -> tensor<2x?x1xf64>
    %134 = tensor.empty(%120) : tensor<2x?x1xf32>
    %135 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%133 : tensor<2x?x1xf64>) outs(%134 : tensor<2x?x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %189 = arith.truncf %in : f64 to f32
      linalg.yield %189 : f32
    } -> tensor<2x?x1xf32>
    %136 = linalg.fill ins(%cst_0 : f32) outs(%134 : tensor<2x?x1xf32>) -> tensor<2x?x1xf32>
    %137 = linalg.generic {indexing_maps = [#map1, #map12], iterator_types = ["parallel", "parallel", "reduction"]} ins(%123 : tensor<2x?x16xf32>) outs(%136 : tensor<2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = arith.addf %in, %out : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x1xf32>
    %138 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%137 : tensor<2x?x1xf32>) outs(%134 : tensor<2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = arith.divf %in, %cst_9 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x1xf32>
    %139 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%135 : tensor<2x?x1xf32>) outs(%134 : tensor<2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = arith.truncf %cst_7 : f64 to f32
      %190 = arith.addf %in, %189 : f32
      linalg.yield %190 : f32
    } -> tensor<2x?x1xf32>
    %140 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%139 : tensor<2x?x1xf32>) outs(%134 : tensor<2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = math.rsqrt %in : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x1xf32>
    %141 = linalg.generic {indexing_maps = [#map1, #map12, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%123, %138 : tensor<2x?x16xf32>, tensor<2x?x1xf32>) outs(%122 : tensor<2x?x16xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.subf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x16xf32>
    %142 = linalg.generic {indexing_maps = [#map1, #map12, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%141, %140 : tensor<2x?x16xf32>, tensor<2x?x1xf32>) outs(%122 : tensor<2x?x16xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.mulf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x16xf32>
    %143 = linalg.generic {indexing_maps = [#map1, #map13, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%142, %arg10 : tensor<2x?x16xf32>, tensor<16xf32>) outs(%122 : tensor<2x?x16xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.mulf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x16xf32>
    %144 = linalg.generic {indexing_maps = [#map1, #map13, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%143, %arg11 : tensor<2x?x16xf32>, tensor<16xf32>) outs(%122 : tensor<2x?x16xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.addf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x16xf32>
    %collapsed_38 = tensor.collapse_shape %144 [[0, 1], [2]] : tensor<2x?x16xf32> into tensor<?x16xf32>
    %145 = affine.apply #map14()[%120]
    %146 = tensor.empty(%145) : tensor<?x64xf32>
    %147 = linalg.fill ins(%cst_0 : f32) outs(%146 : tensor<?x64xf32>) -> tensor<?x64xf32>
    %148 = linalg.matmul ins(%collapsed_38, %arg12 : tensor<?x16xf32>, tensor<16x64xf32>) outs(%147 : tensor<?x64xf32>) -> tensor<?x64xf32>
    %149 = linalg.generic {indexing_maps = [#map4, #map15, #map4], iterator_types = ["parallel", "parallel"]} ins(%148, %arg13 : tensor<?x64xf32>, tensor<64xf32>) outs(%146 : tensor<?x64xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.addf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<?x64xf32>
    %150 = arith.divsi %145, %c2 : index
    %expanded_39 = tensor.expand_shape %149 [[0, 1], [2]] output_shape [2, %150, 64] : tensor<?x64xf32> into tensor<2x?x64xf32>
    %151 = tensor.empty(%150) : tensor<2x?x64xf32>
    %152 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_39 : tensor<2x?x64xf32>) outs(%151 : tensor<2x?x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = arith.mulf %in, %cst_10 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x64xf32>
    %153 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_39 : tensor<2x?x64xf32>) outs(%151 : tensor<2x?x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = math.fpowi %in, %c3_i64 : f32, i64
      linalg.yield %189 : f32
    } -> tensor<2x?x64xf32>
    %154 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%153 : tensor<2x?x64xf32>) outs(%151 : tensor<2x?x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = arith.truncf %cst_6 : f64 to f32
      %190 = arith.mulf %in, %189 : f32
      linalg.yield %190 : f32
    } -> tensor<2x?x64xf32>
    %155 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_39, %154 : tensor<2x?x64xf32>, tensor<2x?x64xf32>) outs(%151 : tensor<2x?x64xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.addf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x64xf32>
    %156 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%155 : tensor<2x?x64xf32>) outs(%151 : tensor<2x?x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = arith.truncf %cst_5 : f64 to f32
      %190 = arith.mulf %in, %189 : f32
      linalg.yield %190 : f32
    } -> tensor<2x?x64xf32>
    %157 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%156 : tensor<2x?x64xf32>) outs(%151 : tensor<2x?x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = math.tanh %in : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x64xf32>
    %158 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%157 : tensor<2x?x64xf32>) outs(%151 : tensor<2x?x64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = arith.addf %in, %cst_11 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x64xf32>
    %159 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%152, %158 : tensor<2x?x64xf32>, tensor<2x?x64xf32>) outs(%151 : tensor<2x?x64xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.mulf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x64xf32>
    %collapsed_40 = tensor.collapse_shape %159 [[0, 1], [2]] : tensor<2x?x64xf32> into tensor<?x64xf32>
    %160 = affine.apply #map14()[%150]
    %161 = tensor.empty(%160) : tensor<?x16xf32>
    %162 = linalg.fill ins(%cst_0 : f32) outs(%161 : tensor<?x16xf32>) -> tensor<?x16xf32>
    %163 = linalg.matmul ins(%collapsed_40, %arg14 : tensor<?x64xf32>, tensor<64x16xf32>) outs(%162 : tensor<?x16xf32>) -> tensor<?x16xf32>
    %164 = linalg.generic {indexing_maps = [#map4, #map15, #map4], iterator_types = ["parallel", "parallel"]} ins(%163, %arg15 : tensor<?x16xf32>, tensor<16xf32>) outs(%161 : tensor<?x16xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.addf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<?x16xf32>
    %165 = arith.divsi %160, %c2 : index
    %expanded_41 = tensor.expand_shape %164 [[0, 1], [2]] output_shape [2, %165, 16] : tensor<?x16xf32> into tensor<2x?x16xf32>
    %166 = arith.cmpi eq, %120, %165 : index
    cf.assert %166, "mismatched size for broadcast"
    %167 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%123, %expanded_41 : tensor<2x?x16xf32>, tensor<2x?x16xf32>) outs(%122 : tensor<2x?x16xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.addf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x16xf32>
    %168 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%167 : tensor<2x?x16xf32>) outs(%124 : tensor<2x?x16xf64>) {
    ^bb0(%in: f32, %out: f64):
      %189 = arith.extf %in : f32 to f64
      linalg.yield %189 : f64
    } -> tensor<2x?x16xf64>
    %169 = linalg.generic {indexing_maps = [#map1, #map12], iterator_types = ["parallel", "parallel", "reduction"]} ins(%168 : tensor<2x?x16xf64>) outs(%127 : tensor<2x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %189 = arith.addf %in, %out : f64
      linalg.yield %189 : f64
    } -> tensor<2x?x1xf64>
    %170 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%169 : tensor<2x?x1xf64>) outs(%126 : tensor<2x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %189 = arith.divf %in, %cst_8 : f64
      linalg.yield %189 : f64
    } -> tensor<2x?x1xf64>
    %171 = linalg.generic {indexing_maps = [#map1, #map12, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%168, %170 : tensor<2x?x16xf64>, tensor<2x?x1xf64>) outs(%124 : tensor<2x?x16xf64>) {
    ^bb0(%in: f64, %in_44: f64, %out: f64):
      %189 = arith.subf %in, %in_44 : f64
      linalg.yield %189 : f64
    } -> tensor<2x?x16xf64>
    %172 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%171, %171 : tensor<2x?x16xf64>, tensor<2x?x16xf64>) outs(%124 : tensor<2x?x16xf64>) {
    ^bb0(%in: f64, %in_44: f64, %out: f64):
      %189 = arith.mulf %in, %in_44 : f64
      linalg.yield %189 : f64
    } -> tensor<2x?x16xf64>
    %173 = linalg.generic {indexing_maps = [#map1, #map12], iterator_types = ["parallel", "parallel", "reduction"]} ins(%172 : tensor<2x?x16xf64>) outs(%127 : tensor<2x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %189 = arith.addf %in, %out : f64
      linalg.yield %189 : f64
    } -> tensor<2x?x1xf64>
    %174 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%173 : tensor<2x?x1xf64>) outs(%126 : tensor<2x?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %189 = arith.divf %in, %cst_8 : f64
      linalg.yield %189 : f64
    } -> tensor<2x?x1xf64>
    %175 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%174 : tensor<2x?x1xf64>) outs(%134 : tensor<2x?x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %189 = arith.truncf %in : f64 to f32
      linalg.yield %189 : f32
    } -> tensor<2x?x1xf32>
    %176 = linalg.generic {indexing_maps = [#map1, #map12], iterator_types = ["parallel", "parallel", "reduction"]} ins(%167 : tensor<2x?x16xf32>) outs(%136 : tensor<2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = arith.addf %in, %out : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x1xf32>
    %177 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%176 : tensor<2x?x1xf32>) outs(%134 : tensor<2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = arith.divf %in, %cst_9 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x1xf32>
    %178 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%175 : tensor<2x?x1xf32>) outs(%134 : tensor<2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = arith.truncf %cst_7 : f64 to f32
      %190 = arith.addf %in, %189 : f32
      linalg.yield %190 : f32
    } -> tensor<2x?x1xf32>
    %179 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%178 : tensor<2x?x1xf32>) outs(%134 : tensor<2x?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %189 = math.rsqrt %in : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x1xf32>
    %180 = linalg.generic {indexing_maps = [#map1, #map12, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%167, %177 : tensor<2x?x16xf32>, tensor<2x?x1xf32>) outs(%122 : tensor<2x?x16xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.subf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x16xf32>
    %181 = linalg.generic {indexing_maps = [#map1, #map12, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%180, %179 : tensor<2x?x16xf32>, tensor<2x?x1xf32>) outs(%122 : tensor<2x?x16xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.mulf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x16xf32>
    %182 = linalg.generic {indexing_maps = [#map1, #map13, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%181, %arg16 : tensor<2x?x16xf32>, tensor<16xf32>) outs(%122 : tensor<2x?x16xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.mulf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x16xf32>
    %183 = linalg.generic {indexing_maps = [#map1, #map13, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%182, %arg17 : tensor<2x?x16xf32>, tensor<16xf32>) outs(%122 : tensor<2x?x16xf32>) {
    ^bb0(%in: f32, %in_44: f32, %out: f32):
      %189 = arith.addf %in, %in_44 : f32
      linalg.yield %189 : f32
    } -> tensor<2x?x16xf32>
    %184 = arith.muli %2, %c16_i64 : i64
    cf.assert %4, "must have at most one inferred (negative) dimension"
    %185 = arith.index_cast %120 : index to i64
    %186 = arith.muli %185, %c32_i64 : i64
    %187 = arith.divsi %186, %184 : i64
    %188 = arith.select %1, %187, %0 : i64
    %from_elements_42 = tensor.from_elements %187, %188, %c16_i64 : tensor<3xi64>
    %reshape_43 = tensor.reshape %183(%from_elements_42) : (tensor<2x?x16xf32>, tensor<3xi64>) -> tensor<2x?x16xf32>
    return %reshape_43 : tensor<2x?x16xf32>
  }
}
