#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
#map2 = affine_map<(d0, d1) -> (d1)>
#map3 = affine_map<(d0, d1) -> ()>
module {
  func.func @main(%arg0: tensor<5x9xi64>, %arg1: tensor<5x9xi32>, %arg2: tensor<5x9xi8>) -> (tensor<5x9xi64>, tensor<5x9xi64>, tensor<5x9xi64>, tensor<5x9xi64>, tensor<5xi64>, tensor<5x9xi64>, tensor<9xi1>, tensor<i1>, tensor<5x9xi8>, tensor<5x9xf32>, tensor<5xi64>, tensor<9xi64>) {
    %c0_i64 = arith.constant 0 : i64
    %c100_i64 = arith.constant 100 : i64
    %c9_i64 = arith.constant 9 : i64
    %c-5_i64 = arith.constant -5 : i64
    %c65535_i64 = arith.constant 65535 : i64
    %c31_i64 = arith.constant 31 : i64
    %c-9223372036854775808_i64 = arith.constant -9223372036854775808 : i64
    %false = arith.constant false
    %true = arith.constant true
    %c1_i64 = arith.constant 1 : i64
    %cst = arith.constant 2.550000e+02 : f32
    %0 = tensor.empty() : tensor<5x9xi64>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<5x9xi64>) outs(%0 : tensor<5x9xi64>) {
    ^bb0(%in: i64, %out: i64):
      %34 = arith.muli %in, %c31_i64 : i64
      linalg.yield %34 : i64
    } -> tensor<5x9xi64>
    %2 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%1, %arg1 : tensor<5x9xi64>, tensor<5x9xi32>) outs(%0 : tensor<5x9xi64>) {
    ^bb0(%in: i64, %in_0: i32, %out: i64):
      %34 = arith.extsi %in_0 : i32 to i64
      %35 = arith.xori %in, %34 : i64
      linalg.yield %35 : i64
    } -> tensor<5x9xi64>
    %3 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%2 : tensor<5x9xi64>) outs(%0 : tensor<5x9xi64>) {
    ^bb0(%in: i64, %out: i64):
      %34 = arith.andi %in, %c65535_i64 : i64
      linalg.yield %34 : i64
    } -> tensor<5x9xi64>
    %4 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg1 : tensor<5x9xi64>, tensor<5x9xi32>) outs(%0 : tensor<5x9xi64>) {
    ^bb0(%in: i64, %in_0: i32, %out: i64):
      %34 = arith.sitofp %in : i64 to f64
      %35 = arith.sitofp %in_0 : i32 to f64
      %36 = arith.divf %34, %35 : f64
      %37 = math.floor %36 : f64
      %38 = arith.fptosi %37 : f64 to i64
      linalg.yield %38 : i64
    } -> tensor<5x9xi64>
    %5 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg1 : tensor<5x9xi64>, tensor<5x9xi32>) outs(%0 : tensor<5x9xi64>) {
    ^bb0(%in: i64, %in_0: i32, %out: i64):
      %34 = arith.extsi %in_0 : i32 to i64
      %35 = arith.remsi %in, %34 : i64
      %36 = arith.cmpi ne, %35, %c0_i64 : i64
      %37 = arith.cmpi slt, %34, %c0_i64 : i64
      %38 = arith.cmpi slt, %35, %c0_i64 : i64
      %39 = arith.xori %37, %38 : i1
      %40 = arith.andi %36, %39 : i1
      %41 = arith.addi %35, %34 : i64
      %42 = arith.select %40, %41, %35 : i64
      linalg.yield %42 : i64
    } -> tensor<5x9xi64>
    %6 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg1 : tensor<5x9xi64>, tensor<5x9xi32>) outs(%0 : tensor<5x9xi64>) {
    ^bb0(%in: i64, %in_0: i32, %out: i64):
      %34 = arith.extsi %in_0 : i32 to i64
      %35 = arith.divsi %in, %34 : i64
      linalg.yield %35 : i64
    } -> tensor<5x9xi64>
    %7 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<5x9xi64>) outs(%0 : tensor<5x9xi64>) {
    ^bb0(%in: i64, %out: i64):
      %34 = math.absi %in : i64
      linalg.yield %34 : i64
    } -> tensor<5x9xi64>
    %8 = tensor.empty() : tensor<5xi64>
    %9 = linalg.fill ins(%c0_i64 : i64) outs(%8 : tensor<5xi64>) -> tensor<5xi64>
    %10 = linalg.fill ins(%c-9223372036854775808_i64 : i64) outs(%8 : tensor<5xi64>) -> tensor<5xi64>
    %11:2 = linalg.generic {indexing_maps = [#map, #map1, #map1], iterator_types = ["parallel", "reduction"]} ins(%7 : tensor<5x9xi64>) outs(%10, %9 : tensor<5xi64>, tensor<5xi64>) {
    ^bb0(%in: i64, %out: i64, %out_0: i64):
      %34 = linalg.index 1 : index
      %35 = arith.index_cast %34 : index to i64
      %36 = arith.maxsi %in, %out : i64
      %37 = arith.cmpi sgt, %in, %out : i64
      %38 = arith.select %37, %35, %out_0 : i64
      linalg.yield %36, %38 : i64, i64
    } -> (tensor<5xi64>, tensor<5xi64>)
    %12 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<5x9xi64>) outs(%0 : tensor<5x9xi64>) {
    ^bb0(%in: i64, %out: i64):
      %34 = arith.maxsi %in, %c-5_i64 : i64
      %35 = arith.minsi %34, %c9_i64 : i64
      linalg.yield %35 : i64
    } -> tensor<5x9xi64>
    %13 = linalg.fill ins(%c0_i64 : i64) outs(%0 : tensor<5x9xi64>) -> tensor<5x9xi64>
    %14:2 = tm_tensor.scan dimension(1) inclusive(true) ins(%12 : tensor<5x9xi64>) outs(%13, %9 : tensor<5x9xi64>, tensor<5xi64>) {
    ^bb0(%arg3: i64, %arg4: i64):
      %34 = arith.addi %arg3, %arg4 : i64
      tm_tensor.yield %34 : i64
    } -> tensor<5x9xi64>, tensor<5xi64>
    %15 = tensor.empty() : tensor<5x9xi1>
    %16 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg1 : tensor<5x9xi64>, tensor<5x9xi32>) outs(%15 : tensor<5x9xi1>) {
    ^bb0(%in: i64, %in_0: i32, %out: i1):
      %34 = arith.extsi %in_0 : i32 to i64
      %35 = arith.cmpi sgt, %in, %34 : i64
      linalg.yield %35 : i1
    } -> tensor<5x9xi1>
    %17 = tensor.empty() : tensor<9xi1>
    %18 = linalg.fill ins(%false : i1) outs(%17 : tensor<9xi1>) -> tensor<9xi1>
    %19 = linalg.generic {indexing_maps = [#map, #map2], iterator_types = ["reduction", "parallel"]} ins(%16 : tensor<5x9xi1>) outs(%18 : tensor<9xi1>) {
    ^bb0(%in: i1, %out: i1):
      %34 = arith.ori %in, %out : i1
      linalg.yield %34 : i1
    } -> tensor<9xi1>
    %20 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<5x9xi64>) outs(%15 : tensor<5x9xi1>) {
    ^bb0(%in: i64, %out: i1):
      %34 = arith.cmpi ne, %in, %c0_i64 : i64
      linalg.yield %34 : i1
    } -> tensor<5x9xi1>
    %21 = tensor.empty() : tensor<i1>
    %22 = linalg.fill ins(%true : i1) outs(%21 : tensor<i1>) -> tensor<i1>
    %23 = linalg.generic {indexing_maps = [#map, #map3], iterator_types = ["reduction", "reduction"]} ins(%20 : tensor<5x9xi1>) outs(%22 : tensor<i1>) {
    ^bb0(%in: i1, %out: i1):
      %34 = arith.andi %in, %out : i1
      linalg.yield %34 : i1
    } -> tensor<i1>
    %24 = tensor.empty() : tensor<5x9xi8>
    %25 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<5x9xi64>) outs(%24 : tensor<5x9xi8>) {
    ^bb0(%in: i64, %out: i8):
      %34 = arith.trunci %in : i64 to i8
      linalg.yield %34 : i8
    } -> tensor<5x9xi8>
    %26 = tensor.empty() : tensor<5x9xf32>
    %27 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg2 : tensor<5x9xi8>) outs(%26 : tensor<5x9xf32>) {
    ^bb0(%in: i8, %out: f32):
      %34 = arith.uitofp %in : i8 to f32
      linalg.yield %34 : f32
    } -> tensor<5x9xf32>
    %28 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%27 : tensor<5x9xf32>) outs(%26 : tensor<5x9xf32>) {
    ^bb0(%in: f32, %out: f32):
      %34 = arith.divf %in, %cst : f32
      linalg.yield %34 : f32
    } -> tensor<5x9xf32>
    %29 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg2 : tensor<5x9xi8>) outs(%15 : tensor<5x9xi1>) {
    ^bb0(%in: i8, %out: i1):
      %34 = arith.extsi %in : i8 to i64
      %35 = arith.cmpi ugt, %34, %c100_i64 : i64
      linalg.yield %35 : i1
    } -> tensor<5x9xi1>
    %30 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%29 : tensor<5x9xi1>) outs(%9 : tensor<5xi64>) {
    ^bb0(%in: i1, %out: i64):
      %34 = arith.extui %in : i1 to i64
      %35 = arith.addi %34, %out : i64
      linalg.yield %35 : i64
    } -> tensor<5xi64>
    %31 = tensor.empty() : tensor<9xi64>
    %32 = linalg.fill ins(%c1_i64 : i64) outs(%31 : tensor<9xi64>) -> tensor<9xi64>
    %33 = linalg.generic {indexing_maps = [#map, #map2], iterator_types = ["reduction", "parallel"]} ins(%arg1 : tensor<5x9xi32>) outs(%32 : tensor<9xi64>) {
    ^bb0(%in: i32, %out: i64):
      %34 = arith.extsi %in : i32 to i64
      %35 = arith.muli %34, %out : i64
      linalg.yield %35 : i64
    } -> tensor<9xi64>
    return %4, %5, %6, %3, %11#0, %14#0, %19, %23, %25, %28, %30, %33 : tensor<5x9xi64>, tensor<5x9xi64>, tensor<5x9xi64>, tensor<5x9xi64>, tensor<5xi64>, tensor<5x9xi64>, tensor<9xi1>, tensor<i1>, tensor<5x9xi8>, tensor<5x9xf32>, tensor<5xi64>, tensor<9xi64>
  }
}
