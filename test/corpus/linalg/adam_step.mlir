#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> ()>
#map2 = affine_map<() -> ()>
module {
  func.func @main(%arg0: tensor<7x9xf32>, %arg1: tensor<7x9xf32>, %arg2: tensor<7x9xf32>, %arg3: tensor<7x9xf32>, %arg4: tensor<f32>) -> (tensor<7x9xf32>, tensor<7x9xf32>, tensor<7x9xf32>) {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 1.000000e+00 : f32
    %cst_1 = arith.constant dense<-0.899999976> : tensor<f32>
    %cst_2 = arith.constant dense<1.000000e-01> : tensor<f32>
    %cst_3 = arith.constant -1.000000e-01 : f64
    %cst_4 = arith.constant 9.000000e-01 : f64
    %cst_5 = arith.constant 0.98999999999999999 : f64
    %cst_6 = arith.constant 1.000000e-08 : f64
    %cst_7 = arith.constant 1.000000e-03 : f64
    %cst_8 = arith.constant 0.99899999999999999 : f64
    %cst_9 = arith.constant 5.000000e-01 : f64
    %cst_10 = arith.constant 9.9999999999999995E-7 : f64
    %cst_11 = arith.constant 2.000000e+00 : f32
    %cst_12 = arith.constant 5.000000e-01 : f32
    %cst_13 = arith.constant dense<1> : tensor<i64>
    %0 = tensor.empty() : tensor<f32>
    %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<f32>) -> tensor<f32>
    %2 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["reduction", "reduction"]} ins(%arg1 : tensor<7x9xf32>) outs(%1 : tensor<f32>) {
    ^bb0(%in: f32, %out: f32):
      %33 = math.absf %in : f32
      %34 = math.powf %33, %cst_11 : f32
      %35 = arith.addf %34, %out : f32
      linalg.yield %35 : f32
    } -> tensor<f32>
    %3 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = []} ins(%2 : tensor<f32>) outs(%0 : tensor<f32>) {
    ^bb0(%in: f32, %out: f32):
      %33 = math.powf %in, %cst_12 : f32
      linalg.yield %33 : f32
    } -> tensor<f32>
    %4 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = []} ins(%3 : tensor<f32>) outs(%0 : tensor<f32>) {
    ^bb0(%in: f32, %out: f32):
      %33 = arith.truncf %cst_10 : f64 to f32
      %34 = arith.addf %in, %33 : f32
      linalg.yield %34 : f32
    } -> tensor<f32>
    %5 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = []} ins(%4 : tensor<f32>) outs(%0 : tensor<f32>) {
    ^bb0(%in: f32, %out: f32):
      %33 = arith.cmpf one, %in, %cst : f32
      cf.assert %33, "unimplemented: tensor with zero element"
      %34 = arith.divf %cst_0, %in : f32
      linalg.yield %34 : f32
    } -> tensor<f32>
    %6 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = []} ins(%5 : tensor<f32>) outs(%0 : tensor<f32>) {
    ^bb0(%in: f32, %out: f32):
      %33 = arith.cmpf ugt, %in, %cst_0 : f32
      %34 = arith.select %33, %cst_0, %in : f32
      linalg.yield %34 : f32
    } -> tensor<f32>
    %7 = tensor.empty() : tensor<7x9xf32>
    %8 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%arg1, %6 : tensor<7x9xf32>, tensor<f32>) outs(%7 : tensor<7x9xf32>) {
    ^bb0(%in: f32, %in_14: f32, %out: f32):
      %33 = arith.mulf %in, %in_14 : f32
      linalg.yield %33 : f32
    } -> tensor<7x9xf32>
    %9 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = []} ins(%cst_2 : tensor<f32>) outs(%0 : tensor<f32>) {
    ^bb0(%in: f32, %out: f32):
      %33 = math.absf %in : f32
      linalg.yield %33 : f32
    } -> tensor<f32>
    %10 = tensor.empty() : tensor<i1>
    %11 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = []} ins(%9 : tensor<f32>) outs(%10 : tensor<i1>) {
    ^bb0(%in: f32, %out: i1):
      %33 = arith.extf %in : f32 to f64
      %34 = arith.cmpf oge, %33, %cst_9 : f64
      linalg.yield %34 : i1
    } -> tensor<i1>
    %12 = linalg.generic {indexing_maps = [#map2, #map2, #map2, #map2], iterator_types = []} ins(%11, %cst_1, %cst_2 : tensor<i1>, tensor<f32>, tensor<f32>) outs(%0 : tensor<f32>) {
    ^bb0(%in: i1, %in_14: f32, %in_15: f32, %out: f32):
      %33 = arith.select %in, %in_14, %in_15 : f32
      linalg.yield %33 : f32
    } -> tensor<f32>
    %13 = linalg.generic {indexing_maps = [#map1, #map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%11, %8, %arg2 : tensor<i1>, tensor<7x9xf32>, tensor<7x9xf32>) outs(%7 : tensor<7x9xf32>) {
    ^bb0(%in: i1, %in_14: f32, %in_15: f32, %out: f32):
      %33 = arith.select %in, %in_14, %in_15 : f32
      linalg.yield %33 : f32
    } -> tensor<7x9xf32>
    %14 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%8, %arg2 : tensor<7x9xf32>, tensor<7x9xf32>) outs(%7 : tensor<7x9xf32>) {
    ^bb0(%in: f32, %in_14: f32, %out: f32):
      %33 = arith.subf %in, %in_14 : f32
      linalg.yield %33 : f32
    } -> tensor<7x9xf32>
    %15 = linalg.generic {indexing_maps = [#map1, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%12, %14 : tensor<f32>, tensor<7x9xf32>) outs(%7 : tensor<7x9xf32>) {
    ^bb0(%in: f32, %in_14: f32, %out: f32):
      %33 = arith.mulf %in, %in_14 : f32
      linalg.yield %33 : f32
    } -> tensor<7x9xf32>
    %16 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%15, %13 : tensor<7x9xf32>, tensor<7x9xf32>) outs(%7 : tensor<7x9xf32>) {
    ^bb0(%in: f32, %in_14: f32, %out: f32):
      %33 = arith.addf %in, %in_14 : f32
      linalg.yield %33 : f32
    } -> tensor<7x9xf32>
    %17 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg3 : tensor<7x9xf32>) outs(%7 : tensor<7x9xf32>) {
    ^bb0(%in: f32, %out: f32):
      %33 = arith.truncf %cst_8 : f64 to f32
      %34 = arith.mulf %in, %33 : f32
      linalg.yield %34 : f32
    } -> tensor<7x9xf32>
    %18 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%8 : tensor<7x9xf32>) outs(%7 : tensor<7x9xf32>) {
    ^bb0(%in: f32, %out: f32):
      %33 = arith.truncf %cst_7 : f64 to f32
      %34 = arith.mulf %in, %33 : f32
      linalg.yield %34 : f32
    } -> tensor<7x9xf32>
    %19 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%18, %8 : tensor<7x9xf32>, tensor<7x9xf32>) outs(%7 : tensor<7x9xf32>) {
    ^bb0(%in: f32, %in_14: f32, %out: f32):
      %33 = arith.mulf %in, %in_14 : f32
      linalg.yield %33 : f32
    } -> tensor<7x9xf32>
    %20 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%17, %19 : tensor<7x9xf32>, tensor<7x9xf32>) outs(%7 : tensor<7x9xf32>) {
    ^bb0(%in: f32, %in_14: f32, %out: f32):
      %33 = arith.addf %in, %in_14 : f32
      linalg.yield %33 : f32
    } -> tensor<7x9xf32>
    %21 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = []} ins(%arg4 : tensor<f32>) outs(%0 : tensor<f32>) {
    ^bb0(%in: f32, %out: f32):
      %33 = arith.truncf %cst_8 : f64 to f32
      %34 = math.powf %33, %in : f32
      linalg.yield %34 : f32
    } -> tensor<f32>
    %22 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = []} ins(%cst_13, %21 : tensor<i64>, tensor<f32>) outs(%0 : tensor<f32>) {
    ^bb0(%in: i64, %in_14: f32, %out: f32):
      %33 = arith.sitofp %in : i64 to f32
      %34 = arith.subf %33, %in_14 : f32
      linalg.yield %34 : f32
    } -> tensor<f32>
    %23 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%20, %22 : tensor<7x9xf32>, tensor<f32>) outs(%7 : tensor<7x9xf32>) {
    ^bb0(%in: f32, %in_14: f32, %out: f32):
      %33 = arith.divf %in, %in_14 : f32
      linalg.yield %33 : f32
    } -> tensor<7x9xf32>
    %24 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%23 : tensor<7x9xf32>) outs(%7 : tensor<7x9xf32>) {
    ^bb0(%in: f32, %out: f32):
      %33 = math.sqrt %in : f32
      linalg.yield %33 : f32
    } -> tensor<7x9xf32>
    %25 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%24 : tensor<7x9xf32>) outs(%7 : tensor<7x9xf32>) {
    ^bb0(%in: f32, %out: f32):
      %33 = arith.truncf %cst_6 : f64 to f32
      %34 = arith.addf %in, %33 : f32
      linalg.yield %34 : f32
    } -> tensor<7x9xf32>
    %26 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<7x9xf32>) outs(%7 : tensor<7x9xf32>) {
    ^bb0(%in: f32, %out: f32):
      %33 = arith.truncf %cst_5 : f64 to f32
      %34 = arith.mulf %in, %33 : f32
      linalg.yield %34 : f32
    } -> tensor<7x9xf32>
    %27 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = []} ins(%arg4 : tensor<f32>) outs(%0 : tensor<f32>) {
    ^bb0(%in: f32, %out: f32):
      %33 = arith.truncf %cst_4 : f64 to f32
      %34 = math.powf %33, %in : f32
      linalg.yield %34 : f32
    } -> tensor<f32>
    %28 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = []} ins(%cst_13, %27 : tensor<i64>, tensor<f32>) outs(%0 : tensor<f32>) {
    ^bb0(%in: i64, %in_14: f32, %out: f32):
      %33 = arith.sitofp %in : i64 to f32
      %34 = arith.subf %33, %in_14 : f32
      linalg.yield %34 : f32
    } -> tensor<f32>
    %29 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%16, %28 : tensor<7x9xf32>, tensor<f32>) outs(%7 : tensor<7x9xf32>) {
    ^bb0(%in: f32, %in_14: f32, %out: f32):
      %33 = arith.divf %in, %in_14 : f32
      linalg.yield %33 : f32
    } -> tensor<7x9xf32>
    %30 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%29 : tensor<7x9xf32>) outs(%7 : tensor<7x9xf32>) {
    ^bb0(%in: f32, %out: f32):
      %33 = arith.truncf %cst_3 : f64 to f32
      %34 = arith.mulf %in, %33 : f32
      linalg.yield %34 : f32
    } -> tensor<7x9xf32>
    %31 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%30, %25 : tensor<7x9xf32>, tensor<7x9xf32>) outs(%7 : tensor<7x9xf32>) {
    ^bb0(%in: f32, %in_14: f32, %out: f32):
      %33 = arith.divf %in, %in_14 : f32
      linalg.yield %33 : f32
    } -> tensor<7x9xf32>
    %32 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%26, %31 : tensor<7x9xf32>, tensor<7x9xf32>) outs(%7 : tensor<7x9xf32>) {
    ^bb0(%in: f32, %in_14: f32, %out: f32):
      %33 = arith.addf %in, %in_14 : f32
      linalg.yield %33 : f32
    } -> tensor<7x9xf32>
    return %32, %16, %20 : tensor<7x9xf32>, tensor<7x9xf32>, tensor<7x9xf32>
  }
}
