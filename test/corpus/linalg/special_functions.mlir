#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
module {
  func.func @main(%arg0: tensor<33xf32>, %arg1: tensor<33xf32>) -> (tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xi1>, tensor<33xf16>, tensor<5xf32>) {
    %c-2_i64 = arith.constant -2 : i64
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant dense<3.40282347E+38> : tensor<f32>
    %cst_1 = arith.constant dense<-3.40282347E+38> : tensor<f32>
    %cst_2 = arith.constant dense<-1.000000e+00> : tensor<f32>
    %cst_3 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_4 = arith.constant dense<1.000000e+00> : tensor<f32>
    %cst_5 = arith.constant 0x7FF0000000000000 : f64
    %cst_6 = arith.constant 0xFFF0000000000000 : f64
    %cst_7 = arith.constant 5.000000e-01 : f32
    %cst_8 = arith.constant 2.000000e+01 : f32
    %c2_i64 = arith.constant 2 : i64
    %cst_9 = arith.constant 2.500000e-01 : f32
    %cst_10 = arith.constant dense<1> : tensor<i64>
    %cst_11 = arith.constant dense<4> : tensor<i64>
    %0 = tensor.empty() : tensor<33xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%arg0, %arg1 : tensor<33xf32>, tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %in_12: f32, %out: f32):
      %62 = math.atan2 %in, %in_12 : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %2 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %out: f32):
      %62 = math.expm1 %in : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %3 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %out: f32):
      %62 = math.absf %in : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%3 : tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %out: f32):
      %62 = math.log1p %in : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %out: f32):
      %62 = math.sinh %in : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %6 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %out: f32):
      %62 = math.roundeven %in : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %7 = tensor.empty() : tensor<33xi1>
    %8 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<33xf32>) outs(%7 : tensor<33xi1>) {
    ^bb0(%in: f32, %out: i1):
      %62 = arith.cmpf ogt, %in, %cst : f32
      linalg.yield %62 : i1
    } -> tensor<33xi1>
    %9 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<33xf32>) outs(%7 : tensor<33xi1>) {
    ^bb0(%in: f32, %out: i1):
      %62 = arith.cmpf olt, %in, %cst : f32
      linalg.yield %62 : i1
    } -> tensor<33xi1>
    %10 = linalg.generic {indexing_maps = [#map, #map1, #map1, #map], iterator_types = ["parallel"]} ins(%8, %cst_4, %cst_3 : tensor<33xi1>, tensor<f32>, tensor<f32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: i1, %in_12: f32, %in_13: f32, %out: f32):
      %62 = arith.select %in, %in_12, %in_13 : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %11 = linalg.generic {indexing_maps = [#map, #map1, #map, #map], iterator_types = ["parallel"]} ins(%9, %cst_2, %10 : tensor<33xi1>, tensor<f32>, tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: i1, %in_12: f32, %in_13: f32, %out: f32):
      %62 = arith.select %in, %in_12, %in_13 : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %12 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%3 : tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %out: f32):
      %62 = math.powf %in, %cst_7 : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %13 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %out: f32):
      %62 = math.fpowi %in, %c-2_i64 : f32, i64
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %14 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%arg0, %arg1 : tensor<33xf32>, tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %in_12: f32, %out: f32):
      %62 = arith.divf %in, %in_12 : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %15 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%14 : tensor<33xf32>) outs(%7 : tensor<33xi1>) {
    ^bb0(%in: f32, %out: i1):
      %62 = arith.cmpf ogt, %in, %cst : f32
      linalg.yield %62 : i1
    } -> tensor<33xi1>
    %16 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%14 : tensor<33xf32>) outs(%7 : tensor<33xi1>) {
    ^bb0(%in: f32, %out: i1):
      %62 = arith.cmpf olt, %in, %cst : f32
      linalg.yield %62 : i1
    } -> tensor<33xi1>
    %17 = linalg.generic {indexing_maps = [#map, #map1, #map1, #map], iterator_types = ["parallel"]} ins(%15, %cst_4, %cst_3 : tensor<33xi1>, tensor<f32>, tensor<f32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: i1, %in_12: f32, %in_13: f32, %out: f32):
      %62 = arith.select %in, %in_12, %in_13 : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %18 = linalg.generic {indexing_maps = [#map, #map1, #map, #map], iterator_types = ["parallel"]} ins(%16, %cst_2, %17 : tensor<33xi1>, tensor<f32>, tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: i1, %in_12: f32, %in_13: f32, %out: f32):
      %62 = arith.select %in, %in_12, %in_13 : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %19 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%14 : tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %out: f32):
      %62 = math.absf %in : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %20 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%19 : tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %out: f32):
      %62 = math.floor %in : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %21 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%18, %20 : tensor<33xf32>, tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %in_12: f32, %out: f32):
      %62 = arith.mulf %in, %in_12 : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %22 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%21, %arg1 : tensor<33xf32>, tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %in_12: f32, %out: f32):
      %62 = arith.mulf %in, %in_12 : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %23 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%arg0, %22 : tensor<33xf32>, tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %in_12: f32, %out: f32):
      %62 = arith.subf %in, %in_12 : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %24 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%arg0, %arg1 : tensor<33xf32>, tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %in_12: f32, %out: f32):
      %62 = arith.remf %in, %in_12 : f32
      %63 = arith.cmpf one, %62, %cst : f32
      %64 = arith.cmpf olt, %in_12, %cst : f32
      %65 = arith.cmpf olt, %62, %cst : f32
      %66 = arith.xori %64, %65 : i1
      %67 = arith.andi %63, %66 : i1
      %68 = arith.addf %62, %in_12 : f32
      %69 = arith.select %67, %68, %62 : f32
      linalg.yield %69 : f32
    } -> tensor<33xf32>
    %25 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %out: f32):
      %62 = math.exp %in : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %26 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%25 : tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %out: f32):
      %62 = math.log1p %in : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %27 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<33xf32>) outs(%7 : tensor<33xi1>) {
    ^bb0(%in: f32, %out: i1):
      %62 = arith.cmpf ogt, %in, %cst_8 : f32
      linalg.yield %62 : i1
    } -> tensor<33xi1>
    %28 = linalg.generic {indexing_maps = [#map, #map, #map, #map], iterator_types = ["parallel"]} ins(%27, %arg0, %26 : tensor<33xi1>, tensor<33xf32>, tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: i1, %in_12: f32, %in_13: f32, %out: f32):
      %62 = arith.select %in, %in_12, %in_13 : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %29 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%28 : tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %out: f32):
      %62 = math.tanh %in : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %30 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%arg0, %29 : tensor<33xf32>, tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %in_12: f32, %out: f32):
      %62 = arith.mulf %in, %in_12 : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %31 = linalg.generic {indexing_maps = [#map1, #map, #map], iterator_types = ["parallel"]} ins(%cst_3, %arg0 : tensor<f32>, tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %in_12: f32, %out: f32):
      %62 = arith.cmpf olt, %in, %in_12 : f32
      %63 = arith.select %62, %in, %in_12 : f32
      linalg.yield %63 : f32
    } -> tensor<33xf32>
    %32 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%3 : tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %out: f32):
      %62 = arith.negf %in : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %33 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%32 : tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %out: f32):
      %62 = math.exp %in : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %34 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%33 : tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %out: f32):
      %62 = math.log1p %in : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %35 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%31, %34 : tensor<33xf32>, tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %in_12: f32, %out: f32):
      %62 = arith.subf %in, %in_12 : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %36 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: f32, %out: f32):
      %62 = math.log %in : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %37 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%36, %36 : tensor<33xf32>, tensor<33xf32>) outs(%7 : tensor<33xi1>) {
    ^bb0(%in: f32, %in_12: f32, %out: i1):
      %62 = arith.cmpf une, %in, %in_12 : f32
      linalg.yield %62 : i1
    } -> tensor<33xi1>
    %38 = linalg.generic {indexing_maps = [#map, #map1, #map, #map], iterator_types = ["parallel"]} ins(%37, %cst_3, %36 : tensor<33xi1>, tensor<f32>, tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: i1, %in_12: f32, %in_13: f32, %out: f32):
      %62 = arith.select %in, %in_12, %in_13 : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %39 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%36 : tensor<33xf32>) outs(%7 : tensor<33xi1>) {
    ^bb0(%in: f32, %out: i1):
      %62 = arith.extf %in : f32 to f64
      %63 = arith.cmpf oeq, %62, %cst_6 : f64
      linalg.yield %63 : i1
    } -> tensor<33xi1>
    %40 = linalg.generic {indexing_maps = [#map, #map1, #map, #map], iterator_types = ["parallel"]} ins(%39, %cst_1, %38 : tensor<33xi1>, tensor<f32>, tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: i1, %in_12: f32, %in_13: f32, %out: f32):
      %62 = arith.select %in, %in_12, %in_13 : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %41 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%36 : tensor<33xf32>) outs(%7 : tensor<33xi1>) {
    ^bb0(%in: f32, %out: i1):
      %62 = arith.extf %in : f32 to f64
      %63 = arith.cmpf oeq, %62, %cst_5 : f64
      linalg.yield %63 : i1
    } -> tensor<33xi1>
    %42 = linalg.generic {indexing_maps = [#map, #map1, #map, #map], iterator_types = ["parallel"]} ins(%41, %cst_0, %40 : tensor<33xi1>, tensor<f32>, tensor<33xf32>) outs(%0 : tensor<33xf32>) {
    ^bb0(%in: i1, %in_12: f32, %in_13: f32, %out: f32):
      %62 = arith.select %in, %in_12, %in_13 : f32
      linalg.yield %62 : f32
    } -> tensor<33xf32>
    %43 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%3 : tensor<33xf32>) outs(%7 : tensor<33xi1>) {
    ^bb0(%in: f32, %out: i1):
      %62 = arith.extf %in : f32 to f64
      %63 = arith.cmpf oeq, %62, %cst_5 : f64
      linalg.yield %63 : i1
    } -> tensor<33xi1>
    %44 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%arg0, %arg0 : tensor<33xf32>, tensor<33xf32>) outs(%7 : tensor<33xi1>) {
    ^bb0(%in: f32, %in_12: f32, %out: i1):
      %62 = arith.cmpf une, %in, %in_12 : f32
      linalg.yield %62 : i1
    } -> tensor<33xi1>
    %45 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%43, %44 : tensor<33xi1>, tensor<33xi1>) outs(%7 : tensor<33xi1>) {
    ^bb0(%in: i1, %in_12: i1, %out: i1):
      %62 = arith.ori %in, %in_12 : i1
      linalg.yield %62 : i1
    } -> tensor<33xi1>
    %46 = tensor.empty() : tensor<33xf16>
    %47 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<33xf32>) outs(%46 : tensor<33xf16>) {
    ^bb0(%in: f32, %out: f16):
      %62 = arith.truncf %in : f32 to f16
      linalg.yield %62 : f16
    } -> tensor<33xf16>
    %48 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%47 : tensor<33xf16>) outs(%46 : tensor<33xf16>) {
    ^bb0(%in: f16, %out: f16):
      %62 = math.tanh %in : f16
      linalg.yield %62 : f16
    } -> tensor<33xf16>
    %49 = tensor.empty() : tensor<5xi64>
    %50 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%49 : tensor<5xi64>) {
    ^bb0(%out: i64):
      %62 = linalg.index 0 : index
      %63 = arith.index_cast %62 : index to i64
      linalg.yield %63 : i64
    } -> tensor<5xi64>
    %51 = tensor.empty() : tensor<5xi1>
    %52 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%50 : tensor<5xi64>) outs(%51 : tensor<5xi1>) {
    ^bb0(%in: i64, %out: i1):
      %62 = arith.cmpi sle, %in, %c2_i64 : i64
      linalg.yield %62 : i1
    } -> tensor<5xi1>
    %53 = tensor.empty() : tensor<5xf32>
    %54 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%50 : tensor<5xi64>) outs(%53 : tensor<5xf32>) {
    ^bb0(%in: i64, %out: f32):
      %62 = arith.sitofp %in : i64 to f32
      linalg.yield %62 : f32
    } -> tensor<5xf32>
    %55 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%54 : tensor<5xf32>) outs(%53 : tensor<5xf32>) {
    ^bb0(%in: f32, %out: f32):
      %62 = arith.mulf %in, %cst_9 : f32
      linalg.yield %62 : f32
    } -> tensor<5xf32>
    %56 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%55 : tensor<5xf32>) outs(%53 : tensor<5xf32>) {
    ^bb0(%in: f32, %out: f32):
      %62 = arith.addf %in, %cst : f32
      linalg.yield %62 : f32
    } -> tensor<5xf32>
    %57 = linalg.generic {indexing_maps = [#map1, #map, #map], iterator_types = ["parallel"]} ins(%cst_11, %50 : tensor<i64>, tensor<5xi64>) outs(%49 : tensor<5xi64>) {
    ^bb0(%in: i64, %in_12: i64, %out: i64):
      %62 = arith.subi %in, %in_12 : i64
      linalg.yield %62 : i64
    } -> tensor<5xi64>
    %58 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%57 : tensor<5xi64>) outs(%53 : tensor<5xf32>) {
    ^bb0(%in: i64, %out: f32):
      %62 = arith.sitofp %in : i64 to f32
      linalg.yield %62 : f32
    } -> tensor<5xf32>
    %59 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%58 : tensor<5xf32>) outs(%53 : tensor<5xf32>) {
    ^bb0(%in: f32, %out: f32):
      %62 = arith.mulf %in, %cst_9 : f32
      linalg.yield %62 : f32
    } -> tensor<5xf32>
    %60 = linalg.generic {indexing_maps = [#map1, #map, #map], iterator_types = ["parallel"]} ins(%cst_10, %59 : tensor<i64>, tensor<5xf32>) outs(%53 : tensor<5xf32>) {
    ^bb0(%in: i64, %in_12: f32, %out: f32):
      %62 = arith.sitofp %in : i64 to f32
      %63 = arith.subf %62, %in_12 : f32
      linalg.yield %63 : f32
    } -> tensor<5xf32>
    %61 = linalg.generic {indexing_maps = [#map, #map, #map, #map], iterator_types = ["parallel"]} ins(%52, %56, %60 : tensor<5xi1>, tensor<5xf32>, tensor<5xf32>) outs(%53 : tensor<5xf32>) {
    ^bb0(%in: i1, %in_12: f32, %in_13: f32, %out: f32):
      %62 = arith.select %in, %in_12, %in_13 : f32
      linalg.yield %62 : f32
    } -> tensor<5xf32>
    return %1, %2, %4, %5, %6, %11, %12, %13, %23, %24, %30, %35, %42, %45, %48, %61 : tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xf32>, tensor<33xi1>, tensor<33xf16>, tensor<5xf32>
  }
}
