#loc1 = loc("tools/export_torch.py":33:0)
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0) -> (d0)>
#map2 = affine_map<(d0, d1, d2) -> (0, 0, 0)>
#map3 = affine_map<(d0, d1, d2) -> (d1, 0)>
#map4 = affine_map<(d0, d1, d2) -> (d2)>
#map5 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
module {
  func.func @main(%arg0: tensor<9x9xf32> loc("tools/export_torch.py":33:0)) -> (tensor<9x9xf32>, tensor<1x11x12xf32>) {
    %c11_i64 = arith.constant 11 : i64 loc(#loc)
    %c8_i64 = arith.constant 8 : i64 loc(#loc1)
    %c9_i64 = arith.constant 9 : i64 loc(#loc)
    %c-1_i64 = arith.constant -1 : i64 loc(#loc1)
    %c0_i64 = arith.constant 0 : i64 loc(#loc)
    %c-2_i64 = arith.constant -2 : i64 loc(#loc1)
    %c1_i64 = arith.constant 1 : i64 loc(#loc)
    %cst = arith.constant 0.000000e+00 : f32 loc(#loc)
    %cst_0 = arith.constant 2.500000e-01 : f32 loc(#loc)
    %cst_1 = arith.constant 2.000000e+00 : f32 loc(#loc)
    %c8 = arith.constant 8 : index loc(#loc1)
    %extracted_slice = tensor.extract_slice %arg0[0, 0] [7, 9] [1, 1] : tensor<9x9xf32> to tensor<7x9xf32> loc(#loc1)
    %extracted_slice_2 = tensor.extract_slice %extracted_slice[0, 1] [7, 7] [1, 1] : tensor<7x9xf32> to tensor<7x7xf32> loc(#loc1)
    %extracted_slice_3 = tensor.extract_slice %arg0[2, 0] [7, 9] [1, 1] : tensor<9x9xf32> to tensor<7x9xf32> loc(#loc1)
    %extracted_slice_4 = tensor.extract_slice %extracted_slice_3[0, 1] [7, 7] [1, 1] : tensor<7x9xf32> to tensor<7x7xf32> loc(#loc1)
    %0 = tensor.empty() : tensor<7x7xf32> loc(#loc1)
    %1 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%extracted_slice_2, %extracted_slice_4 : tensor<7x7xf32>, tensor<7x7xf32>) outs(%0 : tensor<7x7xf32>) {
    ^bb0(%in: f32 loc("tools/export_torch.py":33:0), %in_19: f32 loc("tools/export_torch.py":33:0), %out: f32 loc("tools/export_torch.py":33:0)):
      %26 = arith.addf %in, %in_19 : f32 loc(#loc1)
      linalg.yield %26 : f32 loc(#loc1)
    } -> tensor<7x7xf32> loc(#loc1)
    %extracted_slice_5 = tensor.extract_slice %arg0[1, 0] [7, 9] [1, 1] : tensor<9x9xf32> to tensor<7x9xf32> loc(#loc1)
    %extracted_slice_6 = tensor.extract_slice %extracted_slice_5[0, 0] [7, 7] [1, 1] : tensor<7x9xf32> to tensor<7x7xf32> loc(#loc1)
    %2 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%1, %extracted_slice_6 : tensor<7x7xf32>, tensor<7x7xf32>) outs(%0 : tensor<7x7xf32>) {
    ^bb0(%in: f32 loc("tools/export_torch.py":33:0), %in_19: f32 loc("tools/export_torch.py":33:0), %out: f32 loc("tools/export_torch.py":33:0)):
      %26 = arith.addf %in, %in_19 : f32 loc(#loc1)
      linalg.yield %26 : f32 loc(#loc1)
    } -> tensor<7x7xf32> loc(#loc1)
    %extracted_slice_7 = tensor.extract_slice %extracted_slice_5[0, 2] [7, 7] [1, 1] : tensor<7x9xf32> to tensor<7x7xf32> loc(#loc1)
    %3 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%2, %extracted_slice_7 : tensor<7x7xf32>, tensor<7x7xf32>) outs(%0 : tensor<7x7xf32>) {
    ^bb0(%in: f32 loc("tools/export_torch.py":33:0), %in_19: f32 loc("tools/export_torch.py":33:0), %out: f32 loc("tools/export_torch.py":33:0)):
      %26 = arith.addf %in, %in_19 : f32 loc(#loc1)
      linalg.yield %26 : f32 loc(#loc1)
    } -> tensor<7x7xf32> loc(#loc1)
    %4 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%3 : tensor<7x7xf32>) outs(%0 : tensor<7x7xf32>) {
    ^bb0(%in: f32 loc("tools/export_torch.py":33:0), %out: f32 loc("tools/export_torch.py":33:0)):
      %26 = arith.mulf %in, %cst_0 : f32 loc(#loc1)
      linalg.yield %26 : f32 loc(#loc1)
    } -> tensor<7x7xf32> loc(#loc1)
    %inserted_slice = tensor.insert_slice %4 into %extracted_slice_5[0, 1] [7, 7] [1, 1] : tensor<7x7xf32> into tensor<7x9xf32> loc(#loc1)
    %inserted_slice_8 = tensor.insert_slice %inserted_slice into %arg0[1, 0] [7, 9] [1, 1] : tensor<7x9xf32> into tensor<9x9xf32> loc(#loc1)
    %extracted_slice_9 = tensor.extract_slice %inserted_slice_8[0, 0] [5, 9] [2, 1] : tensor<9x9xf32> to tensor<5x9xf32> loc(#loc1)
    %extracted_slice_10 = tensor.extract_slice %extracted_slice_9[0, 0] [5, 3] [1, 3] : tensor<5x9xf32> to tensor<5x3xf32> loc(#loc1)
    %5 = tensor.empty() : tensor<5x3xf32> loc(#loc1)
    %6 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%extracted_slice_10 : tensor<5x3xf32>) outs(%5 : tensor<5x3xf32>) {
    ^bb0(%in: f32 loc("tools/export_torch.py":33:0), %out: f32 loc("tools/export_torch.py":33:0)):
      %26 = arith.mulf %in, %cst_1 : f32 loc(#loc1)
      linalg.yield %26 : f32 loc(#loc1)
    } -> tensor<5x3xf32> loc(#loc1)
    %inserted_slice_11 = tensor.insert_slice %6 into %extracted_slice_9[0, 0] [5, 3] [1, 3] : tensor<5x3xf32> into tensor<5x9xf32> loc(#loc1)
    %inserted_slice_12 = tensor.insert_slice %inserted_slice_11 into %inserted_slice_8[0, 0] [5, 9] [2, 1] : tensor<5x9xf32> into tensor<9x9xf32> loc(#loc1)
    %extracted_slice_13 = tensor.extract_slice %inserted_slice_12[7, 0] [2, 9] [1, 1] : tensor<9x9xf32> to tensor<2x9xf32> loc(#loc1)
    %cast = tensor.cast %extracted_slice_13 : tensor<2x9xf32> to tensor<?x9xf32> loc(#loc1)
    %extracted_slice_14 = tensor.extract_slice %inserted_slice_12[0, 0] [7, 9] [1, 1] : tensor<9x9xf32> to tensor<7x9xf32> loc(#loc1)
    %cast_15 = tensor.cast %extracted_slice_14 : tensor<7x9xf32> to tensor<?x9xf32> loc(#loc1)
    %concat = tensor.concat dim(0) %cast, %cast_15 : (tensor<?x9xf32>, tensor<?x9xf32>) -> tensor<9x9xf32> loc(#loc1)
    %7 = tensor.empty() : tensor<9x9xf32> loc(#loc1)
    %8 = linalg.fill ins(%cst : f32) outs(%7 : tensor<9x9xf32>) -> tensor<9x9xf32> loc(#loc1)
    %9 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%inserted_slice_12 : tensor<9x9xf32>) outs(%8 : tensor<9x9xf32>) {
    ^bb0(%in: f32 loc("tools/export_torch.py":33:0), %out: f32 loc("tools/export_torch.py":33:0)):
      %26 = linalg.index 0 : index loc(#loc1)
      %27 = linalg.index 1 : index loc(#loc1)
      %28 = arith.subi %c8, %27 : index loc(#loc1)
      %extracted = tensor.extract %inserted_slice_12[%26, %28] : tensor<9x9xf32> loc(#loc1)
      linalg.yield %extracted : f32 loc(#loc1)
    } -> tensor<9x9xf32> loc(#loc1)
    %10 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%concat, %9 : tensor<9x9xf32>, tensor<9x9xf32>) outs(%7 : tensor<9x9xf32>) {
    ^bb0(%in: f32 loc("tools/export_torch.py":33:0), %in_19: f32 loc("tools/export_torch.py":33:0), %out: f32 loc("tools/export_torch.py":33:0)):
      %26 = arith.subf %in, %in_19 : f32 loc(#loc1)
      linalg.yield %26 : f32 loc(#loc1)
    } -> tensor<9x9xf32> loc(#loc1)
    %expanded = tensor.expand_shape %inserted_slice_12 [[0, 1], [2]] output_shape [1, 9, 9] : tensor<9x9xf32> into tensor<1x9x9xf32> loc(#loc1)
    %11 = tensor.empty() : tensor<11xi64> loc(#loc1)
    %12 = linalg.generic {indexing_maps = [#map1], iterator_types = ["parallel"]} outs(%11 : tensor<11xi64>) {
    ^bb0(%out: i64 loc("tools/export_torch.py":33:0)):
      %26 = linalg.index 0 : index loc(#loc1)
      %27 = arith.index_cast %26 : index to i64 loc(#loc1)
      %28 = arith.addi %27, %c-2_i64 : i64 loc(#loc1)
      linalg.yield %28 : i64 loc(#loc1)
    } -> tensor<11xi64> loc(#loc1)
    %13 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%12 : tensor<11xi64>) outs(%11 : tensor<11xi64>) {
    ^bb0(%in: i64 loc("tools/export_torch.py":33:0), %out: i64 loc("tools/export_torch.py":33:0)):
      %26 = arith.maxsi %in, %c0_i64 : i64 loc(#loc1)
      %27 = arith.minsi %26, %c8_i64 : i64 loc(#loc1)
      linalg.yield %27 : i64 loc(#loc1)
    } -> tensor<11xi64> loc(#loc1)
    %14 = tensor.empty() : tensor<9xi64> loc(#loc1)
    %15 = linalg.generic {indexing_maps = [#map1], iterator_types = ["parallel"]} outs(%14 : tensor<9xi64>) {
    ^bb0(%out: i64 loc("tools/export_torch.py":33:0)):
      %26 = linalg.index 0 : index loc(#loc1)
      %27 = arith.index_cast %26 : index to i64 loc(#loc1)
      linalg.yield %27 : i64 loc(#loc1)
    } -> tensor<9xi64> loc(#loc1)
    %expanded_16 = tensor.expand_shape %13 [[0, 1]] output_shape [11, 1] : tensor<11xi64> into tensor<11x1xi64> loc(#loc1)
    %16 = tensor.empty() : tensor<1xi64> loc(#loc1)
    %17 = linalg.generic {indexing_maps = [#map1], iterator_types = ["parallel"]} outs(%16 : tensor<1xi64>) {
    ^bb0(%out: i64 loc("tools/export_torch.py":33:0)):
      linalg.yield %c0_i64 : i64 loc(#loc1)
    } -> tensor<1xi64> loc(#loc1)
    %expanded_17 = tensor.expand_shape %17 [[0, 1, 2]] output_shape [1, 1, 1] : tensor<1xi64> into tensor<1x1x1xi64> loc(#loc1)
    %18 = tensor.empty() : tensor<1x11x9xf32> loc(#loc1)
    %19 = linalg.generic {indexing_maps = [#map2, #map3, #map4, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_17, %expanded_16, %15 : tensor<1x1x1xi64>, tensor<11x1xi64>, tensor<9xi64>) outs(%18 : tensor<1x11x9xf32>) {
    ^bb0(%in: i64 loc("tools/export_torch.py":33:0), %in_19: i64 loc("tools/export_torch.py":33:0), %in_20: i64 loc("tools/export_torch.py":33:0), %out: f32 loc("tools/export_torch.py":33:0)):
      %26 = arith.cmpi slt, %in, %c0_i64 : i64 loc(#loc1)
      %27 = arith.addi %in, %c1_i64 : i64 loc(#loc1)
      %28 = arith.select %26, %27, %in : i64 loc(#loc1)
      %29 = arith.index_cast %28 : i64 to index loc(#loc1)
      %30 = arith.cmpi slt, %in_19, %c0_i64 : i64 loc(#loc1)
      %31 = arith.addi %in_19, %c9_i64 : i64 loc(#loc1)
      %32 = arith.select %30, %31, %in_19 : i64 loc(#loc1)
      %33 = arith.index_cast %32 : i64 to index loc(#loc1)
      %34 = arith.cmpi slt, %in_20, %c0_i64 : i64 loc(#loc1)
      %35 = arith.addi %in_20, %c9_i64 : i64 loc(#loc1)
      %36 = arith.select %34, %35, %in_20 : i64 loc(#loc1)
      %37 = arith.index_cast %36 : i64 to index loc(#loc1)
      %extracted = tensor.extract %expanded[%29, %33, %37] : tensor<1x9x9xf32> loc(#loc1)
      linalg.yield %extracted : f32 loc(#loc1)
    } -> tensor<1x11x9xf32> loc(#loc1)
    %20 = tensor.empty() : tensor<12xi64> loc(#loc1)
    %21 = linalg.generic {indexing_maps = [#map1], iterator_types = ["parallel"]} outs(%20 : tensor<12xi64>) {
    ^bb0(%out: i64 loc("tools/export_torch.py":33:0)):
      %26 = linalg.index 0 : index loc(#loc1)
      %27 = arith.index_cast %26 : index to i64 loc(#loc1)
      %28 = arith.addi %27, %c-1_i64 : i64 loc(#loc1)
      linalg.yield %28 : i64 loc(#loc1)
    } -> tensor<12xi64> loc(#loc1)
    %22 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%21 : tensor<12xi64>) outs(%20 : tensor<12xi64>) {
    ^bb0(%in: i64 loc("tools/export_torch.py":33:0), %out: i64 loc("tools/export_torch.py":33:0)):
      %26 = arith.maxsi %in, %c0_i64 : i64 loc(#loc1)
      %27 = arith.minsi %26, %c8_i64 : i64 loc(#loc1)
      linalg.yield %27 : i64 loc(#loc1)
    } -> tensor<12xi64> loc(#loc1)
    %23 = linalg.generic {indexing_maps = [#map1], iterator_types = ["parallel"]} outs(%11 : tensor<11xi64>) {
    ^bb0(%out: i64 loc("tools/export_torch.py":33:0)):
      %26 = linalg.index 0 : index loc(#loc1)
      %27 = arith.index_cast %26 : index to i64 loc(#loc1)
      linalg.yield %27 : i64 loc(#loc1)
    } -> tensor<11xi64> loc(#loc1)
    %expanded_18 = tensor.expand_shape %23 [[0, 1]] output_shape [11, 1] : tensor<11xi64> into tensor<11x1xi64> loc(#loc1)
    %24 = tensor.empty() : tensor<1x11x12xf32> loc(#loc1)
    %25 = linalg.generic {indexing_maps = [#map2, #map3, #map4, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_17, %expanded_18, %22 : tensor<1x1x1xi64>, tensor<11x1xi64>, tensor<12xi64>) outs(%24 : tensor<1x11x12xf32>) {
    ^bb0(%in: i64 loc("tools/export_torch.py":33:0), %in_19: i64 loc("tools/export_torch.py":33:0), %in_20: i64 loc("tools/export_torch.py":33:0), %out: f32 loc("tools/export_torch.py":33:0)):
      %26 = arith.cmpi slt, %in, %c0_i64 : i64 loc(#loc1)
      %27 = arith.addi %in, %c1_i64 : i64 loc(#loc1)
      %28 = arith.select %26, %27, %in : i64 loc(#loc1)
      %29 = arith.index_cast %28 : i64 to index loc(#loc1)
      %30 = arith.cmpi slt, %in_19, %c0_i64 : i64 loc(#loc1)
      %31 = arith.addi %in_19, %c11_i64 : i64 loc(#loc1)
      %32 = arith.select %30, %31, %in_19 : i64 loc(#loc1)
      %33 = arith.index_cast %32 : i64 to index loc(#loc1)
      %34 = arith.cmpi slt, %in_20, %c0_i64 : i64 loc(#loc1)
      %35 = arith.addi %in_20, %c9_i64 : i64 loc(#loc1)
      %36 = arith.select %34, %35, %in_20 : i64 loc(#loc1)
      %37 = arith.index_cast %36 : i64 to index loc(#loc1)
      %extracted = tensor.extract %19[%29, %33, %37] : tensor<1x11x9xf32> loc(#loc1)
      linalg.yield %extracted : f32 loc(#loc1)
    } -> tensor<1x11x12xf32> loc(#loc1)
    return %10, %25 : tensor<9x9xf32>, tensor<1x11x12xf32> loc(#loc1)
  } loc(#loc1)
} loc(#loc)
#loc = loc(unknown)
