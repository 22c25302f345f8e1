module @jit__lambda attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<2x5x5x4xf32>, %arg1: tensor<3x3x1x4xf32>, %arg2: tensor<1x1x2x6xf32>, %arg3: tensor<3x3x6x2xf32>) -> (tensor<2x5x5x4xf32> {jax.result_info = "result[0]"}, tensor<3x3x1x4xf32> {jax.result_info = "result[1]"}, tensor<1x1x2x6xf32> {jax.result_info = "result[2]"}, tensor<3x3x6x2xf32> {jax.result_info = "result[3]"}) {
    %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[2, 2], [2, 2]], lhs_dilate = [1, 1], rhs_dilate = [2, 2], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 4 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<2x5x5x4xf32>, tensor<3x3x1x4xf32>) -> tensor<2x5x5x4xf32>
    %1:4 = call @hard_silu(%0) : (tensor<2x5x5x4xf32>) -> (tensor<2x5x5x4xf32>, tensor<2x5x5x4xi1>, tensor<2x5x5x4xf32>, tensor<2x5x5x4xf32>)
    %2 = stablehlo.convolution(%1#0, %arg2) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[0, 0], [0, 0]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<2x5x5x4xf32>, tensor<1x1x2x6xf32>) -> tensor<2x5x5x6xf32>
    %3 = stablehlo.convolution(%2, %arg3) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[2, 1], [2, 1]], lhs_dilate = [2, 2], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<2x5x5x6xf32>, tensor<3x3x6x2xf32>) -> tensor<2x10x10x2xf32>
    %4:3 = call @_resize(%3) : (tensor<2x10x10x2xf32>) -> (tensor<2x7x7x2xf32>, tensor<10x7xf32>, tensor<10x7xf32>)
    %c = stablehlo.constant dense<0> : tensor<i32>
    %5:5 = call @_var(%4#0, %c) : (tensor<2x7x7x2xf32>, tensor<i32>) -> (tensor<f32>, tensor<2x7x7x2xf32>, tensor<f32>, tensor<i1>, tensor<f32>)
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %6 = call @_var_2(%5#1, %5#2, %5#3, %5#4, %cst) : (tensor<2x7x7x2xf32>, tensor<f32>, tensor<i1>, tensor<f32>, tensor<f32>) -> tensor<2x7x7x2xf32>
    %7 = call @_resize_4(%4#1, %4#2, %6) : (tensor<10x7xf32>, tensor<10x7xf32>, tensor<2x7x7x2xf32>) -> tensor<2x10x10x2xf32>
    %8 = stablehlo.convolution(%2, %7) dim_numbers = [f, 0, 1, b]x[i, 0, 1, o]->[0, 1, b, f], window = {stride = [1, 1], pad = [[2, 1], [2, 1]], lhs_dilate = [2, 2], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<2x5x5x6xf32>, tensor<2x10x10x2xf32>) -> tensor<3x3x6x2xf32>
    %9 = stablehlo.reverse %arg3, dims = [0, 1] : tensor<3x3x6x2xf32>
    %10 = stablehlo.convolution(%7, %9) dim_numbers = [b, 0, 1, f]x[0, 1, o, i]->[b, 0, 1, f], window = {stride = [2, 2], pad = [[0, 1], [0, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<2x10x10x2xf32>, tensor<3x3x6x2xf32>) -> tensor<2x5x5x6xf32>
    %11 = stablehlo.convolution(%1#0, %10) dim_numbers = [f, 0, 1, b]x[i, 0, 1, o]->[0, 1, b, f], window = {stride = [1, 1], pad = [[0, 0], [0, 0]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 2 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<2x5x5x4xf32>, tensor<2x5x5x6xf32>) -> tensor<1x1x2x6xf32>
    %12 = stablehlo.reshape %arg2 : (tensor<1x1x2x6xf32>) -> tensor<1x1x2x2x3xf32>
    %13 = stablehlo.transpose %12, dims = [0, 1, 3, 2, 4] : (tensor<1x1x2x2x3xf32>) -> tensor<1x1x2x2x3xf32>
    %14 = stablehlo.reshape %13 : (tensor<1x1x2x2x3xf32>) -> tensor<1x1x4x3xf32>
    %15 = stablehlo.reverse %14, dims = [0, 1] : tensor<1x1x4x3xf32>
    %16 = stablehlo.convolution(%10, %15) dim_numbers = [b, 0, 1, f]x[0, 1, o, i]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[0, 0], [0, 0]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<2x5x5x6xf32>, tensor<1x1x4x3xf32>) -> tensor<2x5x5x4xf32>
    %17 = call @hard_silu_5(%1#1, %1#2, %1#3, %0, %16) : (tensor<2x5x5x4xi1>, tensor<2x5x5x4xf32>, tensor<2x5x5x4xf32>, tensor<2x5x5x4xf32>, tensor<2x5x5x4xf32>) -> tensor<2x5x5x4xf32>
    %18 = stablehlo.convolution(%arg0, %17) dim_numbers = [f, 0, 1, b]x[i, 0, 1, o]->[0, 1, b, f], window = {stride = [2, 2], pad = [[2, 2], [2, 2]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 4 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<2x5x5x4xf32>, tensor<2x5x5x4xf32>) -> tensor<3x3x1x4xf32>
    %19 = stablehlo.reshape %arg1 : (tensor<3x3x1x4xf32>) -> tensor<3x3x1x4x1xf32>
    %20 = stablehlo.transpose %19, dims = [0, 1, 3, 2, 4] : (tensor<3x3x1x4x1xf32>) -> tensor<3x3x4x1x1xf32>
    %21 = stablehlo.reshape %20 : (tensor<3x3x4x1x1xf32>) -> tensor<3x3x4x1xf32>
    %22 = stablehlo.reverse %21, dims = [0, 1] : tensor<3x3x4x1xf32>
    %23 = stablehlo.convolution(%17, %22) dim_numbers = [b, 0, 1, f]x[0, 1, o, i]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[2, 2], [2, 2]], lhs_dilate = [1, 1], rhs_dilate = [2, 2], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 4 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<2x5x5x4xf32>, tensor<3x3x4x1xf32>) -> tensor<2x5x5x4xf32>
    return %23, %18, %11, %8 : tensor<2x5x5x4xf32>, tensor<3x3x1x4xf32>, tensor<1x1x2x6xf32>, tensor<3x3x6x2xf32>
  }
  func.func private @hard_silu(%arg0: tensor<2x5x5x4xf32>) -> (tensor<2x5x5x4xf32>, tensor<2x5x5x4xi1>, tensor<2x5x5x4xf32>, tensor<2x5x5x4xf32>) {
    %0:3 = call @hard_sigmoid(%arg0) : (tensor<2x5x5x4xf32>) -> (tensor<2x5x5x4xf32>, tensor<2x5x5x4xi1>, tensor<2x5x5x4xf32>)
    %1 = stablehlo.multiply %arg0, %0#0 : tensor<2x5x5x4xf32>
    return %1, %0#1, %0#2, %0#0 : tensor<2x5x5x4xf32>, tensor<2x5x5x4xi1>, tensor<2x5x5x4xf32>, tensor<2x5x5x4xf32>
  }
  func.func private @hard_sigmoid(%arg0: tensor<2x5x5x4xf32>) -> (tensor<2x5x5x4xf32>, tensor<2x5x5x4xi1>, tensor<2x5x5x4xf32>) {
    %cst = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x5x5x4xf32>
    %1 = stablehlo.add %arg0, %0 : tensor<2x5x5x4xf32>
    %2 = call @relu6(%1) : (tensor<2x5x5x4xf32>) -> tensor<2x5x5x4xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x5x5x4xf32>
    %4 = stablehlo.compare GT, %1, %3, FLOAT : (tensor<2x5x5x4xf32>, tensor<2x5x5x4xf32>) -> tensor<2x5x5x4xi1>
    %cst_1 = stablehlo.constant dense<6.000000e+00> : tensor<f32>
    %5 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<2x5x5x4xf32>
    %6 = stablehlo.compare LT, %1, %5, FLOAT : (tensor<2x5x5x4xf32>, tensor<2x5x5x4xf32>) -> tensor<2x5x5x4xi1>
    %7 = stablehlo.and %4, %6 : tensor<2x5x5x4xi1>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %8 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<2x5x5x4xf32>
    %cst_3 = stablehlo.constant dense<6.000000e+00> : tensor<f32>
    %9 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<2x5x5x4xf32>
    %10 = stablehlo.divide %2, %9 : tensor<2x5x5x4xf32>
    return %10, %7, %8 : tensor<2x5x5x4xf32>, tensor<2x5x5x4xi1>, tensor<2x5x5x4xf32>
  }
  func.func private @relu6(%arg0: tensor<2x5x5x4xf32>) -> tensor<2x5x5x4xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x5x5x4xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<2x5x5x4xf32>
    %cst_0 = stablehlo.constant dense<6.000000e+00> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x5x5x4xf32>
    %3 = stablehlo.minimum %1, %2 : tensor<2x5x5x4xf32>
    return %3 : tensor<2x5x5x4xf32>
  }
  func.func private @_resize(%arg0: tensor<2x10x10x2xf32>) -> (tensor<2x7x7x2xf32>, tensor<10x7xf32>, tensor<10x7xf32>) {
    %cst = stablehlo.constant dense<1.42857146> : tensor<f32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %0 = stablehlo.maximum %cst, %cst_0 : tensor<f32>
    %1 = stablehlo.iota dim = 0 : tensor<7xf32>
    %cst_1 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<7xf32>
    %3 = stablehlo.add %1, %2 : tensor<7xf32>
    %cst_2 = stablehlo.constant dense<1.42857146> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<7xf32>
    %5 = stablehlo.multiply %3, %4 : tensor<7xf32>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %6 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<7xf32>
    %7 = stablehlo.subtract %5, %6 : tensor<7xf32>
    %cst_4 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %8 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<7xf32>
    %9 = stablehlo.subtract %7, %8 : tensor<7xf32>
    %10 = stablehlo.iota dim = 0 : tensor<10xf32>
    %11 = stablehlo.broadcast_in_dim %9, dims = [1] : (tensor<7xf32>) -> tensor<1x7xf32>
    %12 = stablehlo.broadcast_in_dim %10, dims = [0] : (tensor<10xf32>) -> tensor<10x1xf32>
    %13 = stablehlo.broadcast_in_dim %11, dims = [0, 1] : (tensor<1x7xf32>) -> tensor<10x7xf32>
    %14 = stablehlo.broadcast_in_dim %12, dims = [0, 1] : (tensor<10x1xf32>) -> tensor<10x7xf32>
    %15 = stablehlo.subtract %13, %14 : tensor<10x7xf32>
    %16 = stablehlo.abs %15 : tensor<10x7xf32>
    %17 = stablehlo.convert %0 : tensor<f32>
    %18 = stablehlo.broadcast_in_dim %17, dims = [] : (tensor<f32>) -> tensor<10x7xf32>
    %19 = stablehlo.divide %16, %18 : tensor<10x7xf32>
    %20 = stablehlo.abs %19 : tensor<10x7xf32>
    %cst_5 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %21 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<10x7xf32>
    %22 = stablehlo.subtract %21, %20 : tensor<10x7xf32>
    %cst_6 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %23 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<10x7xf32>
    %24 = stablehlo.maximum %23, %22 : tensor<10x7xf32>
    %cst_7 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %25 = stablehlo.reduce(%24 init: %cst_7) applies stablehlo.add across dimensions = [0] : (tensor<10x7xf32>, tensor<f32>) -> tensor<7xf32>
    %26 = stablehlo.broadcast_in_dim %25, dims = [1] : (tensor<7xf32>) -> tensor<1x7xf32>
    %27 = stablehlo.abs %26 : tensor<1x7xf32>
    %cst_8 = stablehlo.constant dense<1.1920929E-4> : tensor<f32>
    %28 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<1x7xf32>
    %29 = stablehlo.compare GT, %27, %28, FLOAT : (tensor<1x7xf32>, tensor<1x7xf32>) -> tensor<1x7xi1>
    %cst_9 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %30 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<1x7xf32>
    %31 = stablehlo.compare NE, %26, %30, FLOAT : (tensor<1x7xf32>, tensor<1x7xf32>) -> tensor<1x7xi1>
    %c = stablehlo.constant dense<1> : tensor<i32>
    %32 = call @_where(%31, %26, %c) : (tensor<1x7xi1>, tensor<1x7xf32>, tensor<i32>) -> tensor<1x7xf32>
    %33 = stablehlo.broadcast_in_dim %32, dims = [0, 1] : (tensor<1x7xf32>) -> tensor<10x7xf32>
    %34 = stablehlo.divide %24, %33 : tensor<10x7xf32>
    %c_10 = stablehlo.constant dense<0> : tensor<i32>
    %35 = call @_where_0(%29, %34, %c_10) : (tensor<1x7xi1>, tensor<10x7xf32>, tensor<i32>) -> tensor<10x7xf32>
    %cst_11 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %36 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<7xf32>
    %37 = stablehlo.compare GE, %9, %36, FLOAT : (tensor<7xf32>, tensor<7xf32>) -> tensor<7xi1>
    %cst_12 = stablehlo.constant dense<9.500000e+00> : tensor<f32>
    %38 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<7xf32>
    %39 = stablehlo.compare LE, %9, %38, FLOAT : (tensor<7xf32>, tensor<7xf32>) -> tensor<7xi1>
    %40 = stablehlo.and %37, %39 : tensor<7xi1>
    %41 = stablehlo.broadcast_in_dim %40, dims = [1] : (tensor<7xi1>) -> tensor<1x7xi1>
    %c_13 = stablehlo.constant dense<0> : tensor<i32>
    %42 = call @_where_0(%41, %35, %c_13) : (tensor<1x7xi1>, tensor<10x7xf32>, tensor<i32>) -> tensor<10x7xf32>
    %cst_14 = stablehlo.constant dense<1.42857146> : tensor<f32>
    %cst_15 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %43 = stablehlo.maximum %cst_14, %cst_15 : tensor<f32>
    %44 = stablehlo.iota dim = 0 : tensor<7xf32>
    %cst_16 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %45 = stablehlo.broadcast_in_dim %cst_16, dims = [] : (tensor<f32>) -> tensor<7xf32>
    %46 = stablehlo.add %44, %45 : tensor<7xf32>
    %cst_17 = stablehlo.constant dense<1.42857146> : tensor<f32>
    %47 = stablehlo.broadcast_in_dim %cst_17, dims = [] : (tensor<f32>) -> tensor<7xf32>
    %48 = stablehlo.multiply %46, %47 : tensor<7xf32>
    %cst_18 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %49 = stablehlo.broadcast_in_dim %cst_18, dims = [] : (tensor<f32>) -> tensor<7xf32>
    %50 = stablehlo.subtract %48, %49 : tensor<7xf32>
    %cst_19 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %51 = stablehlo.broadcast_in_dim %cst_19, dims = [] : (tensor<f32>) -> tensor<7xf32>
    %52 = stablehlo.subtract %50, %51 : tensor<7xf32>
    %53 = stablehlo.iota dim = 0 : tensor<10xf32>
    %54 = stablehlo.broadcast_in_dim %52, dims = [1] : (tensor<7xf32>) -> tensor<1x7xf32>
    %55 = stablehlo.broadcast_in_dim %53, dims = [0] : (tensor<10xf32>) -> tensor<10x1xf32>
    %56 = stablehlo.broadcast_in_dim %54, dims = [0, 1] : (tensor<1x7xf32>) -> tensor<10x7xf32>
    %57 = stablehlo.broadcast_in_dim %55, dims = [0, 1] : (tensor<10x1xf32>) -> tensor<10x7xf32>
    %58 = stablehlo.subtract %56, %57 : tensor<10x7xf32>
    %59 = stablehlo.abs %58 : tensor<10x7xf32>
    %60 = stablehlo.convert %43 : tensor<f32>
    %61 = stablehlo.broadcast_in_dim %60, dims = [] : (tensor<f32>) -> tensor<10x7xf32>
    %62 = stablehlo.divide %59, %61 : tensor<10x7xf32>
    %63 = stablehlo.abs %62 : tensor<10x7xf32>
    %cst_20 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %64 = stablehlo.broadcast_in_dim %cst_20, dims = [] : (tensor<f32>) -> tensor<10x7xf32>
    %65 = stablehlo.subtract %64, %63 : tensor<10x7xf32>
    %cst_21 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %66 = stablehlo.broadcast_in_dim %cst_21, dims = [] : (tensor<f32>) -> tensor<10x7xf32>
    %67 = stablehlo.maximum %66, %65 : tensor<10x7xf32>
    %cst_22 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %68 = stablehlo.reduce(%67 init: %cst_22) applies stablehlo.add across dimensions = [0] : (tensor<10x7xf32>, tensor<f32>) -> tensor<7xf32>
    %69 = stablehlo.broadcast_in_dim %68, dims = [1] : (tensor<7xf32>) -> tensor<1x7xf32>
    %70 = stablehlo.abs %69 : tensor<1x7xf32>
    %cst_23 = stablehlo.constant dense<1.1920929E-4> : tensor<f32>
    %71 = stablehlo.broadcast_in_dim %cst_23, dims = [] : (tensor<f32>) -> tensor<1x7xf32>
    %72 = stablehlo.compare GT, %70, %71, FLOAT : (tensor<1x7xf32>, tensor<1x7xf32>) -> tensor<1x7xi1>
    %cst_24 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %73 = stablehlo.broadcast_in_dim %cst_24, dims = [] : (tensor<f32>) -> tensor<1x7xf32>
    %74 = stablehlo.compare NE, %69, %73, FLOAT : (tensor<1x7xf32>, tensor<1x7xf32>) -> tensor<1x7xi1>
    %c_25 = stablehlo.constant dense<1> : tensor<i32>
    %75 = call @_where(%74, %69, %c_25) : (tensor<1x7xi1>, tensor<1x7xf32>, tensor<i32>) -> tensor<1x7xf32>
    %76 = stablehlo.broadcast_in_dim %75, dims = [0, 1] : (tensor<1x7xf32>) -> tensor<10x7xf32>
    %77 = stablehlo.divide %67, %76 : tensor<10x7xf32>
    %c_26 = stablehlo.constant dense<0> : tensor<i32>
    %78 = call @_where_0(%72, %77, %c_26) : (tensor<1x7xi1>, tensor<10x7xf32>, tensor<i32>) -> tensor<10x7xf32>
    %cst_27 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %79 = stablehlo.broadcast_in_dim %cst_27, dims = [] : (tensor<f32>) -> tensor<7xf32>
    %80 = stablehlo.compare GE, %52, %79, FLOAT : (tensor<7xf32>, tensor<7xf32>) -> tensor<7xi1>
    %cst_28 = stablehlo.constant dense<9.500000e+00> : tensor<f32>
    %81 = stablehlo.broadcast_in_dim %cst_28, dims = [] : (tensor<f32>) -> tensor<7xf32>
    %82 = stablehlo.compare LE, %52, %81, FLOAT : (tensor<7xf32>, tensor<7xf32>) -> tensor<7xi1>
    %83 = stablehlo.and %80, %82 : tensor<7xi1>
    %84 = stablehlo.broadcast_in_dim %83, dims = [1] : (tensor<7xi1>) -> tensor<1x7xi1>
    %c_29 = stablehlo.constant dense<0> : tensor<i32>
    %85 = call @_where_0(%84, %78, %c_29) : (tensor<1x7xi1>, tensor<10x7xf32>, tensor<i32>) -> tensor<10x7xf32>
    %86 = stablehlo.dot_general %42, %arg0, contracting_dims = [0] x [1], precision = [HIGHEST, HIGHEST] : (tensor<10x7xf32>, tensor<2x10x10x2xf32>) -> tensor<7x2x10x2xf32>
    %87 = stablehlo.dot_general %86, %85, contracting_dims = [2] x [0], precision = [HIGHEST, HIGHEST] : (tensor<7x2x10x2xf32>, tensor<10x7xf32>) -> tensor<7x2x2x7xf32>
    %88 = stablehlo.transpose %87, dims = [1, 0, 3, 2] : (tensor<7x2x2x7xf32>) -> tensor<2x7x7x2xf32>
    return %88, %42, %85 : tensor<2x7x7x2xf32>, tensor<10x7xf32>, tensor<10x7xf32>
  }
  func.func private @_where(%arg0: tensor<1x7xi1>, %arg1: tensor<1x7xf32>, %arg2: tensor<i32>) -> tensor<1x7xf32> {
    %0 = stablehlo.convert %arg2 : (tensor<i32>) -> tensor<f32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<1x7xf32>
    %2 = stablehlo.select %arg0, %arg1, %1 : tensor<1x7xi1>, tensor<1x7xf32>
    return %2 : tensor<1x7xf32>
  }
  func.func private @_where_0(%arg0: tensor<1x7xi1>, %arg1: tensor<10x7xf32>, %arg2: tensor<i32>) -> tensor<10x7xf32> {
    %0 = stablehlo.convert %arg2 : (tensor<i32>) -> tensor<f32>
    %1 = stablehlo.broadcast_in_dim %arg0, dims = [0, 1] : (tensor<1x7xi1>) -> tensor<10x7xi1>
    %2 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<10x7xf32>
    %3 = stablehlo.select %1, %arg1, %2 : tensor<10x7xi1>, tensor<10x7xf32>
    return %3 : tensor<10x7xf32>
  }
  func.func private @_var(%arg0: tensor<2x7x7x2xf32>, %arg1: tensor<i32>) -> (tensor<f32>, tensor<2x7x7x2xf32>, tensor<f32>, tensor<i1>, tensor<f32>) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [0, 1, 2, 3] : (tensor<2x7x7x2xf32>, tensor<f32>) -> tensor<f32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<1x1x1x1xf32>
    %cst_0 = stablehlo.constant dense<1.960000e+02> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<1x1x1x1xf32>
    %3 = stablehlo.divide %1, %2 : tensor<1x1x1x1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1, 2, 3] : (tensor<1x1x1x1xf32>) -> tensor<2x7x7x2xf32>
    %5 = stablehlo.subtract %arg0, %4 : tensor<2x7x7x2xf32>
    %6 = chlo.square %5 : tensor<2x7x7x2xf32> -> tensor<2x7x7x2xf32>
    %cst_1 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %7 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<2x7x7x2xf32>
    %8 = stablehlo.multiply %7, %5 : tensor<2x7x7x2xf32>
    %9 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<f32>
    %cst_2 = stablehlo.constant dense<1.960000e+02> : tensor<f32>
    %10 = stablehlo.subtract %cst_2, %9 : tensor<f32>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %11 = stablehlo.reduce(%6 init: %cst_3) applies stablehlo.add across dimensions = [0, 1, 2, 3] : (tensor<2x7x7x2xf32>, tensor<f32>) -> tensor<f32>
    %12 = stablehlo.divide %11, %10 : tensor<f32>
    %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %13 = stablehlo.compare GT, %10, %cst_4, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %cst_5 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %14:2 = call @_where_1(%13, %12, %cst_5) : (tensor<i1>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
    return %14#0, %8, %10, %13, %14#1 : tensor<f32>, tensor<2x7x7x2xf32>, tensor<f32>, tensor<i1>, tensor<f32>
  }
  func.func private @_where_1(%arg0: tensor<i1>, %arg1: tensor<f32>, %arg2: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.select %arg0, %arg1, %0 : tensor<i1>, tensor<f32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    return %1, %cst : tensor<f32>, tensor<f32>
  }
  func.func private @_var_2(%arg0: tensor<2x7x7x2xf32>, %arg1: tensor<f32>, %arg2: tensor<i1>, %arg3: tensor<f32>, %arg4: tensor<f32>) -> tensor<2x7x7x2xf32> {
    %0 = call @_where_3(%arg2, %arg3, %arg4) : (tensor<i1>, tensor<f32>, tensor<f32>) -> tensor<f32>
    %1 = stablehlo.divide %0, %arg1 : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<f32>) -> tensor<2x7x7x2xf32>
    %3 = stablehlo.multiply %2, %arg0 : tensor<2x7x7x2xf32>
    %4 = stablehlo.negate %3 : tensor<2x7x7x2xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %5 = stablehlo.reduce(%4 init: %cst) applies stablehlo.add across dimensions = [0, 1, 2, 3] : (tensor<2x7x7x2xf32>, tensor<f32>) -> tensor<f32>
    %6 = stablehlo.reshape %5 : (tensor<f32>) -> tensor<1x1x1x1xf32>
    %cst_0 = stablehlo.constant dense<1.960000e+02> : tensor<f32>
    %7 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<1x1x1x1xf32>
    %8 = stablehlo.divide %6, %7 : tensor<1x1x1x1xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %9 = stablehlo.reduce(%8 init: %cst_1) applies stablehlo.add across dimensions = [0, 1, 2, 3] : (tensor<1x1x1x1xf32>, tensor<f32>) -> tensor<f32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [] : (tensor<f32>) -> tensor<2x7x7x2xf32>
    %11 = stablehlo.add %3, %10 : tensor<2x7x7x2xf32>
    return %11 : tensor<2x7x7x2xf32>
  }
  func.func private @_where_3(%arg0: tensor<i1>, %arg1: tensor<f32>, %arg2: tensor<f32>) -> tensor<f32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.select %arg0, %arg2, %cst : tensor<i1>, tensor<f32>
    return %0 : tensor<f32>
  }
  func.func private @_resize_4(%arg0: tensor<10x7xf32>, %arg1: tensor<10x7xf32>, %arg2: tensor<2x7x7x2xf32>) -> tensor<2x10x10x2xf32> {
    %0 = stablehlo.transpose %arg2, dims = [1, 0, 3, 2] : (tensor<2x7x7x2xf32>) -> tensor<7x2x2x7xf32>
    %1 = stablehlo.dot_general %0, %arg1, contracting_dims = [3] x [1], precision = [HIGHEST, HIGHEST] : (tensor<7x2x2x7xf32>, tensor<10x7xf32>) -> tensor<7x2x2x10xf32>
    %2 = stablehlo.transpose %1, dims = [0, 1, 3, 2] : (tensor<7x2x2x10xf32>) -> tensor<7x2x10x2xf32>
    %3 = stablehlo.dot_general %2, %arg0, contracting_dims = [0] x [1], precision = [HIGHEST, HIGHEST] : (tensor<7x2x10x2xf32>, tensor<10x7xf32>) -> tensor<2x10x2x10xf32>
    %4 = stablehlo.transpose %3, dims = [0, 3, 1, 2] : (tensor<2x10x2x10xf32>) -> tensor<2x10x10x2xf32>
    return %4 : tensor<2x10x10x2xf32>
  }
  func.func private @hard_silu_5(%arg0: tensor<2x5x5x4xi1>, %arg1: tensor<2x5x5x4xf32>, %arg2: tensor<2x5x5x4xf32>, %arg3: tensor<2x5x5x4xf32>, %arg4: tensor<2x5x5x4xf32>) -> tensor<2x5x5x4xf32> {
    %0 = stablehlo.multiply %arg3, %arg4 : tensor<2x5x5x4xf32>
    %1 = stablehlo.multiply %arg4, %arg2 : tensor<2x5x5x4xf32>
    %2 = call @hard_sigmoid_6(%arg0, %arg1, %0) : (tensor<2x5x5x4xi1>, tensor<2x5x5x4xf32>, tensor<2x5x5x4xf32>) -> tensor<2x5x5x4xf32>
    %3 = stablehlo.add %1, %2 : tensor<2x5x5x4xf32>
    return %3 : tensor<2x5x5x4xf32>
  }
  func.func private @hard_sigmoid_6(%arg0: tensor<2x5x5x4xi1>, %arg1: tensor<2x5x5x4xf32>, %arg2: tensor<2x5x5x4xf32>) -> tensor<2x5x5x4xf32> {
    %cst = stablehlo.constant dense<6.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x5x5x4xf32>
    %1 = stablehlo.divide %arg2, %0 : tensor<2x5x5x4xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x5x5x4xf32>
    %3 = stablehlo.select %arg0, %1, %2 : tensor<2x5x5x4xi1>, tensor<2x5x5x4xf32>
    return %3 : tensor<2x5x5x4xf32>
  }
}
