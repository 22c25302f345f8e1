module @jit_fn attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<13x6xf32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> (tensor<6x6xf32> {jax.result_info = "result[0]"}, tensor<6xi32> {jax.result_info = "result[1]"}) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<6x6xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<6xi32>
    %2:5 = stablehlo.while(%iterArg = %arg0, %iterArg_0 = %arg2, %iterArg_1 = %arg1, %iterArg_2 = %0, %iterArg_3 = %1) : tensor<13x6xf32>, tensor<i32>, tensor<i32>, tensor<6x6xf32>, tensor<6xi32>
    cond {
      %c_4 = stablehlo.constant dense<6> : tensor<i32>
      %3 = stablehlo.compare LT, %iterArg_0, %c_4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %c_5 = stablehlo.constant dense<0> : tensor<i32>
      %4 = stablehlo.compare NE, %iterArg_1, %c_5, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %5 = stablehlo.and %3, %4 : tensor<i1>
      stablehlo.return %5 : tensor<i1>
    } do {
      %c_4 = stablehlo.constant dense<0> : tensor<i32>
      %3 = stablehlo.compare LT, %iterArg_1, %c_4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %c_5 = stablehlo.constant dense<13> : tensor<i32>
      %4 = stablehlo.add %iterArg_1, %c_5 : tensor<i32>
      %5 = stablehlo.select %3, %4, %iterArg_1 : tensor<i1>, tensor<i32>
      %c_6 = stablehlo.constant dense<0> : tensor<i32>
      %c_7 = stablehlo.constant dense<0> : tensor<i32>
      %6 = stablehlo.compare LT, %c_6, %c_7, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %c_8 = stablehlo.constant dense<0> : tensor<i32>
      %c_9 = stablehlo.constant dense<6> : tensor<i32>
      %7 = stablehlo.add %c_8, %c_9 : tensor<i32>
      %c_10 = stablehlo.constant dense<0> : tensor<i32>
      %8 = stablehlo.select %6, %7, %c_10 : tensor<i1>, tensor<i32>
      %9 = stablehlo.dynamic_slice %iterArg, %5, %8, sizes = [1, 6] : (tensor<13x6xf32>, tensor<i32>, tensor<i32>) -> tensor<1x6xf32>
      %10 = stablehlo.reshape %9 : (tensor<1x6xf32>) -> tensor<6xf32>
      %11 = stablehlo.broadcast_in_dim %10, dims = [1] : (tensor<6xf32>) -> tensor<1x6xf32>
      %c_11 = stablehlo.constant dense<0> : tensor<i32>
      %12 = stablehlo.compare LT, %iterArg_0, %c_11, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %c_12 = stablehlo.constant dense<6> : tensor<i32>
      %13 = stablehlo.add %iterArg_0, %c_12 : tensor<i32>
      %14 = stablehlo.select %12, %13, %iterArg_0 : tensor<i1>, tensor<i32>
      %c_13 = stablehlo.constant dense<0> : tensor<i32>
      %15 = stablehlo.dynamic_update_slice %iterArg_2, %11, %14, %c_13 : (tensor<6x6xf32>, tensor<1x6xf32>, tensor<i32>, tensor<i32>) -> tensor<6x6xf32>
      %16 = stablehlo.iota dim = 0 : tensor<6xi32>
      %17 = stablehlo.broadcast_in_dim %iterArg_0, dims = [] : (tensor<i32>) -> tensor<6xi32>
      %18 = stablehlo.compare LE, %16, %17, SIGNED : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi1>
      %c_14 = stablehlo.constant dense<0> : tensor<i32>
      %19 = stablehlo.compare LT, %iterArg_1, %c_14, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %c_15 = stablehlo.constant dense<13> : tensor<i32>
      %20 = stablehlo.add %iterArg_1, %c_15 : tensor<i32>
      %21 = stablehlo.select %19, %20, %iterArg_1 : tensor<i1>, tensor<i32>
      %c_16 = stablehlo.constant dense<0> : tensor<i32>
      %c_17 = stablehlo.constant dense<0> : tensor<i32>
      %22 = stablehlo.compare LT, %c_16, %c_17, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %c_18 = stablehlo.constant dense<0> : tensor<i32>
      %c_19 = stablehlo.constant dense<6> : tensor<i32>
      %23 = stablehlo.add %c_18, %c_19 : tensor<i32>
      %c_20 = stablehlo.constant dense<0> : tensor<i32>
      %24 = stablehlo.select %22, %23, %c_20 : tensor<i1>, tensor<i32>
      %25 = stablehlo.dynamic_slice %iterArg, %21, %24, sizes = [1, 6] : (tensor<13x6xf32>, tensor<i32>, tensor<i32>) -> tensor<1x6xf32>
      %26 = stablehlo.reshape %25 : (tensor<1x6xf32>) -> tensor<6xf32>
      %27 = stablehlo.dot_general %15, %26, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<6x6xf32>, tensor<6xf32>) -> tensor<6xf32>
      %cst_21 = stablehlo.constant dense<0xFF800000> : tensor<f32>
      %28 = func.call @_where(%18, %27, %cst_21) : (tensor<6xi1>, tensor<6xf32>, tensor<f32>) -> tensor<6xf32>
      %29 = stablehlo.reverse %iterArg, dims = [0] : tensor<13x6xf32>
      %cst_22 = stablehlo.constant dense<0xFF800000> : tensor<f32>
      %30 = stablehlo.reduce(%28 init: %cst_22) applies stablehlo.maximum across dimensions = [0] : (tensor<6xf32>, tensor<f32>) -> tensor<f32>
      %cst_23 = stablehlo.constant dense<0xFF800000> : tensor<f32>
      %31 = stablehlo.maximum %cst_23, %30 : tensor<f32>
      %32 = stablehlo.broadcast_in_dim %31, dims = [] : (tensor<f32>) -> tensor<1xf32>
      %33 = stablehlo.broadcast_in_dim %32, dims = [0] : (tensor<1xf32>) -> tensor<6xf32>
      %34 = stablehlo.subtract %28, %33 : tensor<6xf32>
      %35 = stablehlo.exponential %34 : tensor<6xf32>
      %cst_24 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %36 = stablehlo.reduce(%35 init: %cst_24) applies stablehlo.add across dimensions = [0] : (tensor<6xf32>, tensor<f32>) -> tensor<f32>
      %37 = stablehlo.broadcast_in_dim %36, dims = [] : (tensor<f32>) -> tensor<1xf32>
      %38 = stablehlo.broadcast_in_dim %37, dims = [0] : (tensor<1xf32>) -> tensor<6xf32>
      %39 = stablehlo.divide %35, %38 : tensor<6xf32>
      %40 = stablehlo.dot_general %39, %15, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<6xf32>, tensor<6x6xf32>) -> tensor<6xf32>
      %41 = stablehlo.dot_general %29, %40, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<13x6xf32>, tensor<6xf32>) -> tensor<13xf32>
      %42 = func.call @argmax(%41) : (tensor<13xf32>) -> tensor<i32>
      %c_25 = stablehlo.constant dense<1> : tensor<i32>
      %43 = stablehlo.add %iterArg_0, %c_25 : tensor<i32>
      %c_26 = stablehlo.constant dense<0> : tensor<i32>
      %44 = stablehlo.compare LT, %iterArg_0, %c_26, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %c_27 = stablehlo.constant dense<6> : tensor<i32>
      %45 = stablehlo.add %iterArg_0, %c_27 : tensor<i32>
      %46 = stablehlo.select %44, %45, %iterArg_0 : tensor<i1>, tensor<i32>
      %47 = stablehlo.broadcast_in_dim %46, dims = [] : (tensor<i32>) -> tensor<1xi32>
      %48 = "stablehlo.scatter"(%iterArg_3, %47, %42) <{indices_are_sorted = true, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>, unique_indices = true}> ({
      ^bb0(%arg3: tensor<i32>, %arg4: tensor<i32>):
        stablehlo.return %arg4 : tensor<i32>
      }) : (tensor<6xi32>, tensor<1xi32>, tensor<i32>) -> tensor<6xi32>
      stablehlo.return %iterArg, %43, %42, %15, %48 : tensor<13x6xf32>, tensor<i32>, tensor<i32>, tensor<6x6xf32>, tensor<6xi32>
    }
    return %2#3, %2#4 : tensor<6x6xf32>, tensor<6xi32>
  }
  func.func private @_where(%arg0: tensor<6xi1>, %arg1: tensor<6xf32>, %arg2: tensor<f32>) -> tensor<6xf32> {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<6xf32>
    %2 = stablehlo.select %arg0, %arg1, %1 : tensor<6xi1>, tensor<6xf32>
    return %2 : tensor<6xf32>
  }
  func.func private @argmax(%arg0: tensor<13xf32>) -> tensor<i32> {
    %0 = stablehlo.iota dim = 0 : tensor<13xi32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1:2 = stablehlo.reduce(%arg0 init: %cst), (%0 init: %c) across dimensions = [0] : (tensor<13xf32>, tensor<13xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
     reducer(%arg1: tensor<f32>, %arg3: tensor<f32>) (%arg2: tensor<i32>, %arg4: tensor<i32>)  {
      %2 = stablehlo.compare GT, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %3 = stablehlo.compare NE, %arg1, %arg1, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %4 = stablehlo.or %2, %3 : tensor<i1>
      %5 = stablehlo.compare EQ, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %6 = stablehlo.compare LT, %arg2, %arg4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %7 = stablehlo.and %5, %6 : tensor<i1>
      %8 = stablehlo.or %4, %7 : tensor<i1>
      %9 = stablehlo.select %4, %arg1, %arg3 : tensor<i1>, tensor<f32>
      %10 = stablehlo.select %8, %arg2, %arg4 : tensor<i1>, tensor<i32>
      stablehlo.return %9, %10 : tensor<f32>, tensor<i32>
    }
    return %1#1 : tensor<i32>
  }
}
