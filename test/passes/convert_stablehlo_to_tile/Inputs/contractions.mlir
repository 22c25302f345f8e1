module @jit_fn attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<2x3x5xf32>, %arg1: tensor<2x5x4xf32>, %arg2: tensor<5xf32>) -> (tensor<4x2x3xf32> {jax.result_info = "result[0]"}, tensor<3x4xf32> {jax.result_info = "result[1]"}, tensor<2x3x2x4xf32> {jax.result_info = "result[2]"}, tensor<5x5xf32> {jax.result_info = "result[3]"}, tensor<2x3xf32> {jax.result_info = "result[4]"}, tensor<f32> {jax.result_info = "result[5]"}, tensor<2x3x4xi1> {jax.result_info = "result[6]"}, tensor<2x3x4xf32> {jax.result_info = "result[7]"}, tensor<2x3x4xf32> {jax.result_info = "result[8]"}, tensor<3x4xf32> {jax.result_info = "result[9]"}, tensor<7xf32> {jax.result_info = "result[10]"}, tensor<1x1x2x3x3xf32> {jax.result_info = "result[11]"}) {
    %0 = stablehlo.dot_general %arg1, %arg0, batching_dims = [0] x [0], contracting_dims = [1] x [2], precision = [DEFAULT, DEFAULT] : (tensor<2x5x4xf32>, tensor<2x3x5xf32>) -> tensor<2x4x3xf32>
    %1 = stablehlo.transpose %0, dims = [1, 0, 2] : (tensor<2x4x3xf32>) -> tensor<4x2x3xf32>
    %2 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [0, 2] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<2x3x5xf32>, tensor<2x5x4xf32>) -> tensor<3x4xf32>
    %3 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<2x3x5xf32>, tensor<2x5x4xf32>) -> tensor<2x3x2x4xf32>
    %4 = stablehlo.dot_general %arg2, %arg2, contracting_dims = [] x [], precision = [DEFAULT, DEFAULT] : (tensor<5xf32>, tensor<5xf32>) -> tensor<5x5xf32>
    %5 = stablehlo.dot_general %arg0, %arg2, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x3x5xf32>, tensor<5xf32>) -> tensor<2x3xf32>
    %6 = stablehlo.dot_general %arg2, %arg2, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<5xf32>, tensor<5xf32>) -> tensor<f32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x3x5xf32>
    %8 = stablehlo.compare GT, %arg0, %7, FLOAT : (tensor<2x3x5xf32>, tensor<2x3x5xf32>) -> tensor<2x3x5xi1>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %9 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x5x4xf32>
    %10 = stablehlo.compare GT, %arg1, %9, FLOAT : (tensor<2x5x4xf32>, tensor<2x5x4xf32>) -> tensor<2x5x4xi1>
    %11 = stablehlo.dot_general %8, %10, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<2x3x5xi1>, tensor<2x5x4xi1>) -> tensor<2x3x4xi1>
    %12 = stablehlo.convert %arg0 : (tensor<2x3x5xf32>) -> tensor<2x3x5xbf16>
    %13 = stablehlo.convert %arg1 : (tensor<2x5x4xf32>) -> tensor<2x5x4xbf16>
    %14 = stablehlo.dot_general %12, %13, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<2x3x5xbf16>, tensor<2x5x4xbf16>) -> tensor<2x3x4xf32>
    %15 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [HIGHEST, HIGHEST] : (tensor<2x3x5xf32>, tensor<2x5x4xf32>) -> tensor<2x3x4xf32>
    %16 = stablehlo.slice %arg0 [0:1, 0:3, 0:5] : (tensor<2x3x5xf32>) -> tensor<1x3x5xf32>
    %17 = stablehlo.reshape %16 : (tensor<1x3x5xf32>) -> tensor<3x5xf32>
    %18 = stablehlo.slice %arg1 [0:1, 0:5, 0:4] : (tensor<2x5x4xf32>) -> tensor<1x5x4xf32>
    %19 = stablehlo.reshape %18 : (tensor<1x5x4xf32>) -> tensor<5x4xf32>
    %20 = stablehlo.dot_general %17, %19, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = f32, rhs_precision_type = f32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<3x5xf32>, tensor<5x4xf32>) -> tensor<3x4xf32>
    %21 = stablehlo.slice %arg2 [0:3] : (tensor<5xf32>) -> tensor<3xf32>
    %22 = call @convolve(%arg2, %21) : (tensor<5xf32>, tensor<3xf32>) -> tensor<7xf32>
    %23 = stablehlo.broadcast_in_dim %arg0, dims = [2, 3, 4] : (tensor<2x3x5xf32>) -> tensor<1x1x2x3x5xf32>
    %24 = stablehlo.slice %arg1 [0:2, 0:2, 0:2] : (tensor<2x5x4xf32>) -> tensor<2x2x2xf32>
    %25 = stablehlo.broadcast_in_dim %24, dims = [2, 3, 4] : (tensor<2x2x2xf32>) -> tensor<1x1x2x2x2xf32>
    %26 = stablehlo.convolution(%23, %25) dim_numbers = [b, f, 0, 1, 2]x[o, i, 0, 1, 2]->[b, f, 0, 1, 2], window = {stride = [1, 1, 2], pad = [[0, 1], [0, 1], [0, 1]], lhs_dilate = [1, 1, 1], rhs_dilate = [1, 1, 1], reverse = [false, false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<1x1x2x3x5xf32>, tensor<1x1x2x2x2xf32>) -> tensor<1x1x2x3x3xf32>
    return %1, %2, %3, %4, %5, %6, %11, %14, %15, %20, %22, %26 : tensor<4x2x3xf32>, tensor<3x4xf32>, tensor<2x3x2x4xf32>, tensor<5x5xf32>, tensor<2x3xf32>, tensor<f32>, tensor<2x3x4xi1>, tensor<2x3x4xf32>, tensor<2x3x4xf32>, tensor<3x4xf32>, tensor<7xf32>, tensor<1x1x2x3x3xf32>
  }
  func.func private @convolve(%arg0: tensor<5xf32>, %arg1: tensor<3xf32>) -> tensor<7xf32> {
    %0 = call @_conv(%arg0, %arg1) : (tensor<5xf32>, tensor<3xf32>) -> tensor<7xf32>
    return %0 : tensor<7xf32>
  }
  func.func private @_conv(%arg0: tensor<5xf32>, %arg1: tensor<3xf32>) -> tensor<7xf32> {
    %0 = call @_flip(%arg1) : (tensor<3xf32>) -> tensor<3xf32>
    %1 = stablehlo.broadcast_in_dim %arg0, dims = [2] : (tensor<5xf32>) -> tensor<1x1x5xf32>
    %2 = stablehlo.broadcast_in_dim %0, dims = [2] : (tensor<3xf32>) -> tensor<1x1x3xf32>
    %3 = stablehlo.convolution(%1, %2) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], pad = [[2, 2]], lhs_dilate = [1], rhs_dilate = [1], reverse = [false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<1x1x5xf32>, tensor<1x1x3xf32>) -> tensor<1x1x7xf32>
    %4 = stablehlo.reshape %3 : (tensor<1x1x7xf32>) -> tensor<7xf32>
    return %4 : tensor<7xf32>
  }
  func.func private @_flip(%arg0: tensor<3xf32>) -> tensor<3xf32> {
    %0 = stablehlo.reverse %arg0, dims = [0] : tensor<3xf32>
    return %0 : tensor<3xf32>
  }
}
