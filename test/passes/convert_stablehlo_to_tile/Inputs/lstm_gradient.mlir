module @jit__lambda attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<5x3x6xf32>, %arg1: tensor<12x24xf32>, %arg2: tensor<24xf32>) -> (tensor<12x24xf32> {jax.result_info = "result[0]"}, tensor<24xf32> {jax.result_info = "result[1]"}) {
    %0 = stablehlo.slice %arg0 [0:1, 0:3, 0:6] : (tensor<5x3x6xf32>) -> tensor<1x3x6xf32>
    %1 = stablehlo.reshape %0 : (tensor<1x3x6xf32>) -> tensor<3x6xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<3x6xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<3x6xf32>
    %4 = stablehlo.broadcast_in_dim %arg2, dims = [1] : (tensor<24xf32>) -> tensor<1x24xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %5 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<5x3x6xf32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %6 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<5x3x12xf32>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<5x3x6xf32>
    %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %8 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<5x3x6xf32>
    %cst_5 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %9 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<5x3x6xf32>
    %cst_6 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %10 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<5x3x6xf32>
    %cst_7 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %11 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<5x3x6xf32>
    %cst_8 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %12 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<5x3x6xf32>
    %cst_9 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %13 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<5x3x6xf32>
    %cst_10 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %14 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<5x3x6xf32>
    %cst_11 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %15 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<5x3x6xf32>
    %cst_12 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %16 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<5x3x6xf32>
    %cst_13 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %17 = stablehlo.broadcast_in_dim %cst_13, dims = [] : (tensor<f32>) -> tensor<5x3x6xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %18:19 = stablehlo.while(%iterArg = %arg0, %iterArg_23 = %arg1, %iterArg_24 = %4, %iterArg_25 = %c, %iterArg_26 = %2, %iterArg_27 = %2, %iterArg_28 = %5, %iterArg_29 = %6, %iterArg_30 = %7, %iterArg_31 = %8, %iterArg_32 = %9, %iterArg_33 = %10, %iterArg_34 = %11, %iterArg_35 = %12, %iterArg_36 = %13, %iterArg_37 = %14, %iterArg_38 = %15, %iterArg_39 = %16, %iterArg_40 = %17) : tensor<5x3x6xf32>, tensor<12x24xf32>, tensor<1x24xf32>, tensor<i32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x12xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>
    cond {
      %c_41 = stablehlo.constant dense<5> : tensor<i32>
      %28 = stablehlo.compare LT, %iterArg_25, %c_41, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %28 : tensor<i1>
    } do {
      %28 = func.call @dynamic_index_in_dim(%iterArg, %iterArg_25) : (tensor<5x3x6xf32>, tensor<i32>) -> tensor<3x6xf32>
      %29:15 = func.call @closed_call(%iterArg_23, %iterArg_24, %iterArg_26, %iterArg_27, %28) : (tensor<12x24xf32>, tensor<1x24xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>) -> (tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x12xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>)
      %30 = func.call @dynamic_update_index_in_dim(%iterArg_28, %29#2, %iterArg_25) : (tensor<5x3x6xf32>, tensor<3x6xf32>, tensor<i32>) -> tensor<5x3x6xf32>
      %31 = func.call @dynamic_update_index_in_dim_0(%iterArg_29, %29#3, %iterArg_25) : (tensor<5x3x12xf32>, tensor<3x12xf32>, tensor<i32>) -> tensor<5x3x12xf32>
      %32 = func.call @dynamic_update_index_in_dim(%iterArg_30, %29#4, %iterArg_25) : (tensor<5x3x6xf32>, tensor<3x6xf32>, tensor<i32>) -> tensor<5x3x6xf32>
      %33 = func.call @dynamic_update_index_in_dim(%iterArg_31, %29#5, %iterArg_25) : (tensor<5x3x6xf32>, tensor<3x6xf32>, tensor<i32>) -> tensor<5x3x6xf32>
      %34 = func.call @dynamic_update_index_in_dim(%iterArg_32, %29#6, %iterArg_25) : (tensor<5x3x6xf32>, tensor<3x6xf32>, tensor<i32>) -> tensor<5x3x6xf32>
      %35 = func.call @dynamic_update_index_in_dim(%iterArg_33, %29#7, %iterArg_25) : (tensor<5x3x6xf32>, tensor<3x6xf32>, tensor<i32>) -> tensor<5x3x6xf32>
      %36 = func.call @dynamic_update_index_in_dim(%iterArg_34, %29#8, %iterArg_25) : (tensor<5x3x6xf32>, tensor<3x6xf32>, tensor<i32>) -> tensor<5x3x6xf32>
      %37 = func.call @dynamic_update_index_in_dim(%iterArg_35, %29#9, %iterArg_25) : (tensor<5x3x6xf32>, tensor<3x6xf32>, tensor<i32>) -> tensor<5x3x6xf32>
      %38 = func.call @dynamic_update_index_in_dim(%iterArg_36, %29#10, %iterArg_25) : (tensor<5x3x6xf32>, tensor<3x6xf32>, tensor<i32>) -> tensor<5x3x6xf32>
      %39 = func.call @dynamic_update_index_in_dim(%iterArg_37, %29#11, %iterArg_25) : (tensor<5x3x6xf32>, tensor<3x6xf32>, tensor<i32>) -> tensor<5x3x6xf32>
      %40 = func.call @dynamic_update_index_in_dim(%iterArg_38, %29#12, %iterArg_25) : (tensor<5x3x6xf32>, tensor<3x6xf32>, tensor<i32>) -> tensor<5x3x6xf32>
      %41 = func.call @dynamic_update_index_in_dim(%iterArg_39, %29#13, %iterArg_25) : (tensor<5x3x6xf32>, tensor<3x6xf32>, tensor<i32>) -> tensor<5x3x6xf32>
      %42 = func.call @dynamic_update_index_in_dim(%iterArg_40, %29#14, %iterArg_25) : (tensor<5x3x6xf32>, tensor<3x6xf32>, tensor<i32>) -> tensor<5x3x6xf32>
      %c_41 = stablehlo.constant dense<1> : tensor<i32>
      %43 = stablehlo.add %iterArg_25, %c_41 : tensor<i32>
      stablehlo.return %iterArg, %iterArg_23, %iterArg_24, %43, %29#0, %29#1, %30, %31, %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42 : tensor<5x3x6xf32>, tensor<12x24xf32>, tensor<1x24xf32>, tensor<i32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x12xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>
    }
    %cst_14 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %19 = stablehlo.reduce(%18#6 init: %cst_14) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<5x3x6xf32>, tensor<f32>) -> tensor<f32>
    %cst_15 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %20 = stablehlo.broadcast_in_dim %cst_15, dims = [] : (tensor<f32>) -> tensor<3x6xf32>
    %cst_16 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %21 = stablehlo.broadcast_in_dim %cst_16, dims = [] : (tensor<f32>) -> tensor<3x6xf32>
    %cst_17 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %22 = stablehlo.broadcast_in_dim %cst_17, dims = [] : (tensor<f32>) -> tensor<5x3x6xf32>
    %cst_18 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %23 = stablehlo.broadcast_in_dim %cst_18, dims = [] : (tensor<f32>) -> tensor<3x6xf32>
    %cst_19 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %24 = stablehlo.broadcast_in_dim %cst_19, dims = [] : (tensor<f32>) -> tensor<3x6xf32>
    %cst_20 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %25 = stablehlo.broadcast_in_dim %cst_20, dims = [] : (tensor<f32>) -> tensor<12x24xf32>
    %cst_21 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %26 = stablehlo.broadcast_in_dim %cst_21, dims = [] : (tensor<f32>) -> tensor<24xf32>
    %c_22 = stablehlo.constant dense<0> : tensor<i32>
    %27:20 = stablehlo.while(%iterArg = %22, %iterArg_23 = %18#7, %iterArg_24 = %18#8, %iterArg_25 = %18#9, %iterArg_26 = %18#10, %iterArg_27 = %18#11, %iterArg_28 = %18#12, %iterArg_29 = %18#13, %iterArg_30 = %18#14, %iterArg_31 = %18#15, %iterArg_32 = %18#16, %iterArg_33 = %18#17, %iterArg_34 = %18#18, %iterArg_35 = %3, %iterArg_36 = %arg1, %iterArg_37 = %c_22, %iterArg_38 = %25, %iterArg_39 = %26, %iterArg_40 = %23, %iterArg_41 = %24) : tensor<5x3x6xf32>, tensor<5x3x12xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<3x6xf32>, tensor<12x24xf32>, tensor<i32>, tensor<12x24xf32>, tensor<24xf32>, tensor<3x6xf32>, tensor<3x6xf32>
    cond {
      %c_42 = stablehlo.constant dense<5> : tensor<i32>
      %28 = stablehlo.compare LT, %iterArg_37, %c_42, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %28 : tensor<i1>
    } do {
      %c_42 = stablehlo.constant dense<5> : tensor<i32>
      %28 = stablehlo.subtract %c_42, %iterArg_37 : tensor<i32>
      %c_43 = stablehlo.constant dense<1> : tensor<i32>
      %29 = stablehlo.subtract %28, %c_43 : tensor<i32>
      %30 = func.call @dynamic_index_in_dim(%iterArg, %29) : (tensor<5x3x6xf32>, tensor<i32>) -> tensor<3x6xf32>
      %31 = func.call @dynamic_index_in_dim_1(%iterArg_23, %29) : (tensor<5x3x12xf32>, tensor<i32>) -> tensor<3x12xf32>
      %32 = func.call @dynamic_index_in_dim(%iterArg_24, %29) : (tensor<5x3x6xf32>, tensor<i32>) -> tensor<3x6xf32>
      %33 = func.call @dynamic_index_in_dim(%iterArg_25, %29) : (tensor<5x3x6xf32>, tensor<i32>) -> tensor<3x6xf32>
      %34 = func.call @dynamic_index_in_dim(%iterArg_26, %29) : (tensor<5x3x6xf32>, tensor<i32>) -> tensor<3x6xf32>
      %35 = func.call @dynamic_index_in_dim(%iterArg_27, %29) : (tensor<5x3x6xf32>, tensor<i32>) -> tensor<3x6xf32>
      %36 = func.call @dynamic_index_in_dim(%iterArg_28, %29) : (tensor<5x3x6xf32>, tensor<i32>) -> tensor<3x6xf32>
      %37 = func.call @dynamic_index_in_dim(%iterArg_29, %29) : (tensor<5x3x6xf32>, tensor<i32>) -> tensor<3x6xf32>
      %38 = func.call @dynamic_index_in_dim(%iterArg_30, %29) : (tensor<5x3x6xf32>, tensor<i32>) -> tensor<3x6xf32>
      %39 = func.call @dynamic_index_in_dim(%iterArg_31, %29) : (tensor<5x3x6xf32>, tensor<i32>) -> tensor<3x6xf32>
      %40 = func.call @dynamic_index_in_dim(%iterArg_32, %29) : (tensor<5x3x6xf32>, tensor<i32>) -> tensor<3x6xf32>
      %41 = func.call @dynamic_index_in_dim(%iterArg_33, %29) : (tensor<5x3x6xf32>, tensor<i32>) -> tensor<3x6xf32>
      %42 = func.call @dynamic_index_in_dim(%iterArg_34, %29) : (tensor<5x3x6xf32>, tensor<i32>) -> tensor<3x6xf32>
      %43:4 = func.call @closed_call_2(%iterArg_35, %iterArg_36, %iterArg_38, %iterArg_39, %iterArg_40, %iterArg_41, %30, %31, %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42) : (tensor<3x6xf32>, tensor<12x24xf32>, tensor<12x24xf32>, tensor<24xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x12xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>) -> (tensor<12x24xf32>, tensor<24xf32>, tensor<3x6xf32>, tensor<3x6xf32>)
      %c_44 = stablehlo.constant dense<1> : tensor<i32>
      %44 = stablehlo.add %iterArg_37, %c_44 : tensor<i32>
      stablehlo.return %iterArg, %iterArg_23, %iterArg_24, %iterArg_25, %iterArg_26, %iterArg_27, %iterArg_28, %iterArg_29, %iterArg_30, %iterArg_31, %iterArg_32, %iterArg_33, %iterArg_34, %iterArg_35, %iterArg_36, %44, %43#0, %43#1, %43#2, %43#3 : tensor<5x3x6xf32>, tensor<5x3x12xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<5x3x6xf32>, tensor<3x6xf32>, tensor<12x24xf32>, tensor<i32>, tensor<12x24xf32>, tensor<24xf32>, tensor<3x6xf32>, tensor<3x6xf32>
    }
    return %27#16, %27#17 : tensor<12x24xf32>, tensor<24xf32>
  }
  func.func private @dynamic_index_in_dim(%arg0: tensor<5x3x6xf32>, %arg1: tensor<i32>) -> tensor<3x6xf32> {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.dynamic_slice %arg0, %arg1, %c, %c_0, sizes = [1, 3, 6] : (tensor<5x3x6xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x3x6xf32>
    %1 = stablehlo.reshape %0 : (tensor<1x3x6xf32>) -> tensor<3x6xf32>
    return %1 : tensor<3x6xf32>
  }
  func.func private @closed_call(%arg0: tensor<12x24xf32>, %arg1: tensor<1x24xf32>, %arg2: tensor<3x6xf32>, %arg3: tensor<3x6xf32>, %arg4: tensor<3x6xf32>) -> (tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x12xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>) {
    %0 = stablehlo.concatenate %arg4, %arg2, dim = 1 : (tensor<3x6xf32>, tensor<3x6xf32>) -> tensor<3x12xf32>
    %1 = stablehlo.dot_general %0, %arg0, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<3x12xf32>, tensor<12x24xf32>) -> tensor<3x24xf32>
    %2 = stablehlo.broadcast_in_dim %arg1, dims = [0, 1] : (tensor<1x24xf32>) -> tensor<3x24xf32>
    %3 = stablehlo.add %1, %2 : tensor<3x24xf32>
    %4 = stablehlo.slice %3 [0:3, 0:6] : (tensor<3x24xf32>) -> tensor<3x6xf32>
    %5 = stablehlo.slice %3 [0:3, 6:12] : (tensor<3x24xf32>) -> tensor<3x6xf32>
    %6 = stablehlo.slice %3 [0:3, 12:18] : (tensor<3x24xf32>) -> tensor<3x6xf32>
    %7 = stablehlo.slice %3 [0:3, 18:24] : (tensor<3x24xf32>) -> tensor<3x6xf32>
    %8 = stablehlo.negate %5 : tensor<3x6xf32>
    %9 = stablehlo.exponential %8 : tensor<3x6xf32>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %10 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<3x6xf32>
    %11 = stablehlo.add %10, %9 : tensor<3x6xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %12 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<3x6xf32>
    %13 = stablehlo.divide %12, %11 : tensor<3x6xf32>
    %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %14 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<3x6xf32>
    %15 = stablehlo.subtract %14, %13 : tensor<3x6xf32>
    %16 = stablehlo.multiply %13, %15 : tensor<3x6xf32>
    %17 = stablehlo.multiply %13, %arg3 : tensor<3x6xf32>
    %18 = stablehlo.negate %4 : tensor<3x6xf32>
    %19 = stablehlo.exponential %18 : tensor<3x6xf32>
    %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %20 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<3x6xf32>
    %21 = stablehlo.add %20, %19 : tensor<3x6xf32>
    %cst_3 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %22 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<3x6xf32>
    %23 = stablehlo.divide %22, %21 : tensor<3x6xf32>
    %cst_4 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %24 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<3x6xf32>
    %25 = stablehlo.subtract %24, %23 : tensor<3x6xf32>
    %26 = stablehlo.multiply %23, %25 : tensor<3x6xf32>
    %27 = stablehlo.tanh %6 : tensor<3x6xf32>
    %cst_5 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %28 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<3x6xf32>
    %29 = stablehlo.subtract %28, %27 : tensor<3x6xf32>
    %30 = stablehlo.multiply %23, %27 : tensor<3x6xf32>
    %31 = stablehlo.add %17, %30 : tensor<3x6xf32>
    %32 = stablehlo.negate %7 : tensor<3x6xf32>
    %33 = stablehlo.exponential %32 : tensor<3x6xf32>
    %cst_6 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %34 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<3x6xf32>
    %35 = stablehlo.add %34, %33 : tensor<3x6xf32>
    %cst_7 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %36 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<3x6xf32>
    %37 = stablehlo.divide %36, %35 : tensor<3x6xf32>
    %cst_8 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %38 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<3x6xf32>
    %39 = stablehlo.subtract %38, %37 : tensor<3x6xf32>
    %40 = stablehlo.multiply %37, %39 : tensor<3x6xf32>
    %41 = stablehlo.tanh %31 : tensor<3x6xf32>
    %cst_9 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %42 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<3x6xf32>
    %43 = stablehlo.subtract %42, %41 : tensor<3x6xf32>
    %44 = stablehlo.multiply %37, %41 : tensor<3x6xf32>
    return %44, %31, %44, %0, %16, %arg3, %13, %26, %27, %29, %23, %40, %41, %43, %37 : tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x12xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>
  }
  func.func private @dynamic_update_index_in_dim(%arg0: tensor<5x3x6xf32>, %arg1: tensor<3x6xf32>, %arg2: tensor<i32>) -> tensor<5x3x6xf32> {
    %0 = stablehlo.broadcast_in_dim %arg1, dims = [1, 2] : (tensor<3x6xf32>) -> tensor<1x3x6xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %1 = stablehlo.dynamic_update_slice %arg0, %0, %arg2, %c, %c_0 : (tensor<5x3x6xf32>, tensor<1x3x6xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<5x3x6xf32>
    return %1 : tensor<5x3x6xf32>
  }
  func.func private @dynamic_update_index_in_dim_0(%arg0: tensor<5x3x12xf32>, %arg1: tensor<3x12xf32>, %arg2: tensor<i32>) -> tensor<5x3x12xf32> {
    %0 = stablehlo.broadcast_in_dim %arg1, dims = [1, 2] : (tensor<3x12xf32>) -> tensor<1x3x12xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %1 = stablehlo.dynamic_update_slice %arg0, %0, %arg2, %c, %c_0 : (tensor<5x3x12xf32>, tensor<1x3x12xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<5x3x12xf32>
    return %1 : tensor<5x3x12xf32>
  }
  func.func private @dynamic_index_in_dim_1(%arg0: tensor<5x3x12xf32>, %arg1: tensor<i32>) -> tensor<3x12xf32> {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.dynamic_slice %arg0, %arg1, %c, %c_0, sizes = [1, 3, 12] : (tensor<5x3x12xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x3x12xf32>
    %1 = stablehlo.reshape %0 : (tensor<1x3x12xf32>) -> tensor<3x12xf32>
    return %1 : tensor<3x12xf32>
  }
  func.func private @closed_call_2(%arg0: tensor<3x6xf32>, %arg1: tensor<12x24xf32>, %arg2: tensor<12x24xf32>, %arg3: tensor<24xf32>, %arg4: tensor<3x6xf32>, %arg5: tensor<3x6xf32>, %arg6: tensor<3x6xf32>, %arg7: tensor<3x12xf32>, %arg8: tensor<3x6xf32>, %arg9: tensor<3x6xf32>, %arg10: tensor<3x6xf32>, %arg11: tensor<3x6xf32>, %arg12: tensor<3x6xf32>, %arg13: tensor<3x6xf32>, %arg14: tensor<3x6xf32>, %arg15: tensor<3x6xf32>, %arg16: tensor<3x6xf32>, %arg17: tensor<3x6xf32>, %arg18: tensor<3x6xf32>) -> (tensor<12x24xf32>, tensor<24xf32>, tensor<3x6xf32>, tensor<3x6xf32>) {
    %0 = stablehlo.add %arg4, %arg6 : tensor<3x6xf32>
    %1 = stablehlo.multiply %arg18, %0 : tensor<3x6xf32>
    %2 = stablehlo.multiply %0, %arg16 : tensor<3x6xf32>
    %3 = stablehlo.multiply %1, %arg17 : tensor<3x6xf32>
    %4 = stablehlo.add %arg5, %3 : tensor<3x6xf32>
    %5 = stablehlo.multiply %3, %arg16 : tensor<3x6xf32>
    %6 = stablehlo.add %4, %5 : tensor<3x6xf32>
    %7 = stablehlo.multiply %2, %arg15 : tensor<3x6xf32>
    %8 = stablehlo.multiply %arg14, %6 : tensor<3x6xf32>
    %9 = stablehlo.multiply %6, %arg12 : tensor<3x6xf32>
    %10 = stablehlo.multiply %8, %arg13 : tensor<3x6xf32>
    %11 = stablehlo.multiply %10, %arg12 : tensor<3x6xf32>
    %12 = stablehlo.add %10, %11 : tensor<3x6xf32>
    %13 = stablehlo.multiply %9, %arg11 : tensor<3x6xf32>
    %14 = stablehlo.multiply %arg10, %6 : tensor<3x6xf32>
    %15 = stablehlo.multiply %6, %arg9 : tensor<3x6xf32>
    %16 = stablehlo.multiply %15, %arg8 : tensor<3x6xf32>
    %17 = stablehlo.concatenate %13, %16, %12, %7, dim = 1 : (tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>, tensor<3x6xf32>) -> tensor<3x24xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %18 = stablehlo.reduce(%17 init: %cst) applies stablehlo.add across dimensions = [0] : (tensor<3x24xf32>, tensor<f32>) -> tensor<24xf32>
    %19 = stablehlo.reshape %18 : (tensor<24xf32>) -> tensor<1x24xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %20 = stablehlo.reduce(%19 init: %cst_0) applies stablehlo.add across dimensions = [0] : (tensor<1x24xf32>, tensor<f32>) -> tensor<24xf32>
    %21 = stablehlo.add %arg3, %20 : tensor<24xf32>
    %22 = stablehlo.dot_general %17, %arg7, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<3x24xf32>, tensor<3x12xf32>) -> tensor<24x12xf32>
    %23 = stablehlo.transpose %22, dims = [1, 0] : (tensor<24x12xf32>) -> tensor<12x24xf32>
    %24 = stablehlo.add %arg2, %23 : tensor<12x24xf32>
    %25 = stablehlo.dot_general %17, %arg1, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<3x24xf32>, tensor<12x24xf32>) -> tensor<3x12xf32>
    %26 = stablehlo.slice %25 [0:3, 0:6] : (tensor<3x12xf32>) -> tensor<3x6xf32>
    %27 = stablehlo.slice %25 [0:3, 6:12] : (tensor<3x12xf32>) -> tensor<3x6xf32>
    return %24, %21, %27, %14 : tensor<12x24xf32>, tensor<24xf32>, tensor<3x6xf32>, tensor<3x6xf32>
  }
}
