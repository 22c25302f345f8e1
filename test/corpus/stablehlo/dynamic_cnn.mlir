module @jit_classify attributes {jax.uses_shape_polymorphism = true, mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<?x10x10x3xf32>, %arg1: tensor<3x3x3x4xf32>, %arg2: tensor<3x3x4x6xf32>, %arg3: tensor<6x5xf32>) -> (tensor<?x5xf32> {jax.result_info = "result"}) {
    %c = stablehlo.constant dense<1> : tensor<i32>
    %0 = stablehlo.get_dimension_size %arg0, dim = 0 : (tensor<?x10x10x3xf32>) -> tensor<i32>
    %1 = stablehlo.compare GE, %0, %c, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.custom_call @shape_assertion(%1, %0) {api_version = 2 : i32, error_message = "Input shapes do not match the polymorphic shapes specification. Expected value >= 1 for dimension variable 'batch'. Using the following polymorphic shapes specifications: args[0].shape = (batch, 10, 10, 3). Obtained dimension variables: 'batch' = {0} from specification 'batch' for dimension args[0].shape[0] (= {0}), . Please see https://docs.jax.dev/en/latest/export/shape_poly.html#shape-assertion-errors for more details.", has_side_effect = true} : (tensor<i1>, tensor<i32>) -> ()
    %2 = call @_wrapped_jax_export_main(%0, %arg0, %arg1, %arg2, %arg3) : (tensor<i32>, tensor<?x10x10x3xf32>, tensor<3x3x3x4xf32>, tensor<3x3x4x6xf32>, tensor<6x5xf32>) -> tensor<?x5xf32>
    return %2 : tensor<?x5xf32>
  }
  func.func private @_wrapped_jax_export_main(%arg0: tensor<i32> {jax.global_constant = "batch"}, %arg1: tensor<?x10x10x3xf32>, %arg2: tensor<3x3x3x4xf32>, %arg3: tensor<3x3x4x6xf32>, %arg4: tensor<6x5xf32>) -> (tensor<?x5xf32> {jax.result_info = "result"}) {
    %c = stablehlo.constant dense<6> : tensor<1xi32>
    %c_0 = stablehlo.constant dense<2> : tensor<1xi32>
    %cst = stablehlo.constant dense<4.000000e+00> : tensor<f32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %cst_2 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = stablehlo.convolution(%arg1, %arg2) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<?x10x10x3xf32>, tensor<3x3x3x4xf32>) -> tensor<?x10x10x4xf32>
    %1 = call @relu(%arg0, %0) : (tensor<i32>, tensor<?x10x10x4xf32>) -> tensor<?x10x10x4xf32>
    %2 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<f32>
    %3 = "stablehlo.reduce_window"(%1, %2) <{padding = dense<[[0, 0], [0, 1], [0, 1], [0, 0]]> : tensor<4x2xi64>, window_dimensions = array<i64: 1, 3, 3, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
      %18 = stablehlo.maximum %arg5, %arg6 : tensor<f32>
      stablehlo.return %18 : tensor<f32>
    }) : (tensor<?x10x10x4xf32>, tensor<f32>) -> tensor<?x5x5x4xf32>
    %4 = stablehlo.convolution(%3, %arg3) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [2, 2], pad = [[1, 1], [1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<?x5x5x4xf32>, tensor<3x3x4x6xf32>) -> tensor<?x3x3x6xf32>
    %5 = call @relu_0(%arg0, %4) : (tensor<i32>, tensor<?x3x3x6xf32>) -> tensor<?x3x3x6xf32>
    %6 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<f32>
    %7 = "stablehlo.reduce_window"(%5, %6) <{padding = dense<[[0, 0], [0, 1], [0, 1], [0, 0]]> : tensor<4x2xi64>, window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
      %18 = stablehlo.add %arg5, %arg6 : tensor<f32>
      stablehlo.return %18 : tensor<f32>
    }) : (tensor<?x3x3x6xf32>, tensor<f32>) -> tensor<?x2x2x6xf32>
    %8 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %9 = stablehlo.concatenate %8, %c_0, %c_0, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %10 = stablehlo.dynamic_broadcast_in_dim %cst, %9, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x2x2x6xf32>
    %11 = stablehlo.divide %7, %10 : tensor<?x2x2x6xf32>
    %12 = stablehlo.reduce(%11 init: %cst_1) applies stablehlo.add across dimensions = [1, 2] : (tensor<?x2x2x6xf32>, tensor<f32>) -> tensor<?x6xf32>
    %13 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %14 = stablehlo.concatenate %13, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %15 = stablehlo.dynamic_broadcast_in_dim %cst, %14, dims = [] : (tensor<f32>, tensor<2xi32>) -> tensor<?x6xf32>
    %16 = stablehlo.divide %12, %15 : tensor<?x6xf32>
    %17 = stablehlo.dot_general %16, %arg4, contracting_dims = [1] x [0] : (tensor<?x6xf32>, tensor<6x5xf32>) -> tensor<?x5xf32>
    return %17 : tensor<?x5xf32>
  }
  func.func private @relu(%arg0: tensor<i32> {jax.global_constant = "batch"}, %arg1: tensor<?x10x10x4xf32>) -> tensor<?x10x10x4xf32> {
    %c = stablehlo.constant dense<4> : tensor<1xi32>
    %c_0 = stablehlo.constant dense<10> : tensor<1xi32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %1 = stablehlo.concatenate %0, %c_0, %c_0, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %2 = stablehlo.dynamic_broadcast_in_dim %cst, %1, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x10x10x4xf32>
    %3 = stablehlo.maximum %arg1, %2 : tensor<?x10x10x4xf32>
    return %3 : tensor<?x10x10x4xf32>
  }
  func.func private @relu_0(%arg0: tensor<i32> {jax.global_constant = "batch"}, %arg1: tensor<?x3x3x6xf32>) -> tensor<?x3x3x6xf32> {
    %c = stablehlo.constant dense<6> : tensor<1xi32>
    %c_0 = stablehlo.constant dense<3> : tensor<1xi32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %1 = stablehlo.concatenate %0, %c_0, %c_0, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %2 = stablehlo.dynamic_broadcast_in_dim %cst, %1, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x3x3x6xf32>
    %3 = stablehlo.maximum %arg1, %2 : tensor<?x3x3x6xf32>
    return %3 : tensor<?x3x3x6xf32>
  }
}
