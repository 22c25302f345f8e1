module @jit_fn attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<3x4x5xf32>) -> (tensor<4xf32> {jax.result_info = "result[0]"}, tensor<3x5xf32> {jax.result_info = "result[1]"}, tensor<2x4x5xi1> {jax.result_info = "result[2]"}, tensor<4x3x5xi32> {jax.result_info = "result[3]"}, tensor<3x3x4x5xf32> {jax.result_info = "result[4]"}, tensor<3x5xf32> {jax.result_info = "result[5][0]"}, tensor<3x5xf32> {jax.result_info = "result[5][1]"}, tensor<3x4x5xf32> {jax.result_info = "result[6]"}, tensor<3x2x9xf32> {jax.result_info = "result[7]"}, tensor<3x4x5xf32> {jax.result_info = "result[8]"}) {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<3x4x5xf32>
    %1 = stablehlo.compare GT, %arg0, %0, FLOAT : (tensor<3x4x5xf32>, tensor<3x4x5xf32>) -> tensor<3x4x5xi1>
    %2 = call @round(%arg0) : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32>
    %cst_0 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %3 = call @_where(%1, %cst_0, %2) : (tensor<3x4x5xi1>, tensor<f32>, tensor<3x4x5xf32>) -> tensor<3x4x5xf32>
    %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %4 = stablehlo.reduce(%arg0 init: %cst_1) applies stablehlo.multiply across dimensions = [0, 2] : (tensor<3x4x5xf32>, tensor<f32>) -> tensor<4xf32>
    %cst_2 = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %5 = stablehlo.reduce(%arg0 init: %cst_2) applies stablehlo.minimum across dimensions = [1] : (tensor<3x4x5xf32>, tensor<f32>) -> tensor<3x5xf32>
    %cst_3 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %6 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<3x5xf32>
    %7 = stablehlo.minimum %6, %5 : tensor<3x5xf32>
    %cst_4 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %8 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<3x4x5xf32>
    %9 = stablehlo.compare GT, %arg0, %8, FLOAT : (tensor<3x4x5xf32>, tensor<3x4x5xf32>) -> tensor<3x4x5xi1>
    %c = stablehlo.constant dense<false> : tensor<i1>
    %10 = stablehlo.reduce(%9 init: %c) applies stablehlo.or across dimensions = [0] : (tensor<3x4x5xi1>, tensor<i1>) -> tensor<4x5xi1>
    %cst_5 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
    %11 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<3x4x5xf32>
    %12 = stablehlo.compare GT, %arg0, %11, FLOAT : (tensor<3x4x5xf32>, tensor<3x4x5xf32>) -> tensor<3x4x5xi1>
    %c_6 = stablehlo.constant dense<true> : tensor<i1>
    %13 = stablehlo.reduce(%12 init: %c_6) applies stablehlo.and across dimensions = [0] : (tensor<3x4x5xi1>, tensor<i1>) -> tensor<4x5xi1>
    %14 = stablehlo.broadcast_in_dim %10, dims = [1, 2] : (tensor<4x5xi1>) -> tensor<1x4x5xi1>
    %15 = stablehlo.broadcast_in_dim %13, dims = [1, 2] : (tensor<4x5xi1>) -> tensor<1x4x5xi1>
    %16 = stablehlo.concatenate %14, %15, dim = 0 : (tensor<1x4x5xi1>, tensor<1x4x5xi1>) -> tensor<2x4x5xi1>
    %17 = call @argmax(%3) : (tensor<3x4x5xf32>) -> tensor<3x5xi32>
    %18 = call @argmin(%3) : (tensor<3x4x5xf32>) -> tensor<3x5xi32>
    %19 = call @_nanargmax(%3) : (tensor<3x4x5xf32>) -> tensor<3x5xi32>
    %cst_7 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %20 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<3x4x5xf32>
    %21 = stablehlo.compare GT, %arg0, %20, FLOAT : (tensor<3x4x5xf32>, tensor<3x4x5xf32>) -> tensor<3x4x5xi1>
    %22 = call @argmax_1(%21) : (tensor<3x4x5xi1>) -> tensor<3x5xi32>
    %23 = stablehlo.broadcast_in_dim %17, dims = [1, 2] : (tensor<3x5xi32>) -> tensor<1x3x5xi32>
    %24 = stablehlo.broadcast_in_dim %18, dims = [1, 2] : (tensor<3x5xi32>) -> tensor<1x3x5xi32>
    %25 = stablehlo.broadcast_in_dim %19, dims = [1, 2] : (tensor<3x5xi32>) -> tensor<1x3x5xi32>
    %26 = stablehlo.broadcast_in_dim %22, dims = [1, 2] : (tensor<3x5xi32>) -> tensor<1x3x5xi32>
    %27 = stablehlo.concatenate %23, %24, %25, %26, dim = 0 : (tensor<1x3x5xi32>, tensor<1x3x5xi32>, tensor<1x3x5xi32>, tensor<1x3x5xi32>) -> tensor<4x3x5xi32>
    %28 = call @cumprod(%arg0) : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32>
    %29 = call @cummax(%arg0) : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32>
    %30 = call @cumsum(%arg0) : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32>
    %31 = stablehlo.broadcast_in_dim %28, dims = [1, 2, 3] : (tensor<3x4x5xf32>) -> tensor<1x3x4x5xf32>
    %32 = stablehlo.broadcast_in_dim %29, dims = [1, 2, 3] : (tensor<3x4x5xf32>) -> tensor<1x3x4x5xf32>
    %33 = stablehlo.broadcast_in_dim %30, dims = [1, 2, 3] : (tensor<3x4x5xf32>) -> tensor<1x3x4x5xf32>
    %34 = stablehlo.concatenate %31, %32, %33, dim = 0 : (tensor<1x3x4x5xf32>, tensor<1x3x4x5xf32>, tensor<1x3x4x5xf32>) -> tensor<3x3x4x5xf32>
    %cst_8 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %cst_9 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %35:2 = stablehlo.reduce(%arg0 init: %cst_8), (%arg0 init: %cst_9) across dimensions = [1] : (tensor<3x4x5xf32>, tensor<3x4x5xf32>, tensor<f32>, tensor<f32>) -> (tensor<3x5xf32>, tensor<3x5xf32>)
     reducer(%arg1: tensor<f32>, %arg3: tensor<f32>) (%arg2: tensor<f32>, %arg4: tensor<f32>)  {
      %60 = stablehlo.add %arg1, %arg3 : tensor<f32>
      %61 = stablehlo.maximum %arg2, %arg4 : tensor<f32>
      stablehlo.return %60, %61 : tensor<f32>, tensor<f32>
    }
    %36 = stablehlo.slice %arg0 [0:3, 0:4, 0:4:2] : (tensor<3x4x5xf32>) -> tensor<3x4x2xf32>
    %37 = stablehlo.slice %arg0 [0:3, 0:4, 1:5:2] : (tensor<3x4x5xf32>) -> tensor<3x4x2xf32>
    %38 = stablehlo.add %36, %37 : tensor<3x4x2xf32>
    %39 = stablehlo.slice %38 [0:3, 0:4, 0:1:2] : (tensor<3x4x2xf32>) -> tensor<3x4x1xf32>
    %40 = stablehlo.slice %38 [0:3, 0:4, 1:2:2] : (tensor<3x4x2xf32>) -> tensor<3x4x1xf32>
    %41 = stablehlo.add %39, %40 : tensor<3x4x1xf32>
    %42 = stablehlo.slice %41 [0:3, 0:4, 0:0] : (tensor<3x4x1xf32>) -> tensor<3x4x0xf32>
    %43 = stablehlo.slice %38 [0:3, 0:4, 2:2:2] : (tensor<3x4x2xf32>) -> tensor<3x4x0xf32>
    %44 = stablehlo.add %42, %43 : tensor<3x4x0xf32>
    %45 = stablehlo.slice %38 [0:3, 0:4, 0:1] : (tensor<3x4x2xf32>) -> tensor<3x4x1xf32>
    %46 = stablehlo.concatenate %45, %44, dim = 2 : (tensor<3x4x1xf32>, tensor<3x4x0xf32>) -> tensor<3x4x1xf32>
    %cst_10 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %47 = stablehlo.pad %46, %cst_10, low = [0, 0, 0], high = [0, 0, 1], interior = [0, 0, 1] : (tensor<3x4x1xf32>, tensor<f32>) -> tensor<3x4x2xf32>
    %cst_11 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %48 = stablehlo.pad %41, %cst_11, low = [0, 0, 1], high = [0, 0, 0], interior = [0, 0, 1] : (tensor<3x4x1xf32>, tensor<f32>) -> tensor<3x4x2xf32>
    %49 = stablehlo.add %47, %48 : tensor<3x4x2xf32>
    %50 = stablehlo.slice %arg0 [0:3, 0:4, 2:5:2] : (tensor<3x4x5xf32>) -> tensor<3x4x2xf32>
    %51 = stablehlo.add %49, %50 : tensor<3x4x2xf32>
    %52 = stablehlo.slice %arg0 [0:3, 0:4, 0:1] : (tensor<3x4x5xf32>) -> tensor<3x4x1xf32>
    %53 = stablehlo.concatenate %52, %51, dim = 2 : (tensor<3x4x1xf32>, tensor<3x4x2xf32>) -> tensor<3x4x3xf32>
    %cst_12 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %54 = stablehlo.pad %53, %cst_12, low = [0, 0, 0], high = [0, 0, 0], interior = [0, 0, 1] : (tensor<3x4x3xf32>, tensor<f32>) -> tensor<3x4x5xf32>
    %cst_13 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %55 = stablehlo.pad %49, %cst_13, low = [0, 0, 1], high = [0, 0, 1], interior = [0, 0, 1] : (tensor<3x4x2xf32>, tensor<f32>) -> tensor<3x4x5xf32>
    %56 = stablehlo.add %54, %55 : tensor<3x4x5xf32>
    %cst_14 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %57 = stablehlo.broadcast_in_dim %cst_14, dims = [] : (tensor<f32>) -> tensor<f32>
    %58 = "stablehlo.reduce_window"(%arg0, %57) <{base_dilations = array<i64: 1, 1, 2>, padding = dense<[[1, 1], [0, 0], [0, 1]]> : tensor<3x2xi64>, window_dilations = array<i64: 2, 1, 1>, window_dimensions = array<i64: 2, 1, 2>, window_strides = array<i64: 1, 2, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %60 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %60 : tensor<f32>
    }) : (tensor<3x4x5xf32>, tensor<f32>) -> tensor<3x2x9xf32>
    %59 = call @cumlogsumexp(%arg0) : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32>
    return %4, %7, %16, %27, %34, %35#0, %35#1, %56, %58, %59 : tensor<4xf32>, tensor<3x5xf32>, tensor<2x4x5xi1>, tensor<4x3x5xi32>, tensor<3x3x4x5xf32>, tensor<3x5xf32>, tensor<3x5xf32>, tensor<3x4x5xf32>, tensor<3x2x9xf32>, tensor<3x4x5xf32>
  }
  func.func private @round(%arg0: tensor<3x4x5xf32>) -> tensor<3x4x5xf32> {
    %0 = stablehlo.round_nearest_even %arg0 : tensor<3x4x5xf32>
    return %0 : tensor<3x4x5xf32>
  }
  func.func private @_where(%arg0: tensor<3x4x5xi1>, %arg1: tensor<f32>, %arg2: tensor<3x4x5xf32>) -> tensor<3x4x5xf32> {
    %0 = stablehlo.convert %arg1 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<3x4x5xf32>
    %2 = stablehlo.select %arg0, %1, %arg2 : tensor<3x4x5xi1>, tensor<3x4x5xf32>
    return %2 : tensor<3x4x5xf32>
  }
  func.func private @argmax(%arg0: tensor<3x4x5xf32>) -> tensor<3x5xi32> {
    %0 = stablehlo.iota dim = 1 : tensor<3x4x5xi32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1:2 = stablehlo.reduce(%arg0 init: %cst), (%0 init: %c) across dimensions = [1] : (tensor<3x4x5xf32>, tensor<3x4x5xi32>, tensor<f32>, tensor<i32>) -> (tensor<3x5xf32>, tensor<3x5xi32>)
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
    return %1#1 : tensor<3x5xi32>
  }
  func.func private @argmin(%arg0: tensor<3x4x5xf32>) -> tensor<3x5xi32> {
    %0 = stablehlo.iota dim = 1 : tensor<3x4x5xi32>
    %cst = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1:2 = stablehlo.reduce(%arg0 init: %cst), (%0 init: %c) across dimensions = [1] : (tensor<3x4x5xf32>, tensor<3x4x5xi32>, tensor<f32>, tensor<i32>) -> (tensor<3x5xf32>, tensor<3x5xi32>)
     reducer(%arg1: tensor<f32>, %arg3: tensor<f32>) (%arg2: tensor<i32>, %arg4: tensor<i32>)  {
      %2 = stablehlo.compare LT, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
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
    return %1#1 : tensor<3x5xi32>
  }
  func.func private @_nanargmax(%arg0: tensor<3x4x5xf32>) -> tensor<3x5xi32> {
    %0 = stablehlo.compare NE, %arg0, %arg0, FLOAT : (tensor<3x4x5xf32>, tensor<3x4x5xf32>) -> tensor<3x4x5xi1>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %1 = call @_where(%0, %cst, %arg0) : (tensor<3x4x5xi1>, tensor<f32>, tensor<3x4x5xf32>) -> tensor<3x4x5xf32>
    %2 = call @argmax(%1) : (tensor<3x4x5xf32>) -> tensor<3x5xi32>
    %c = stablehlo.constant dense<true> : tensor<i1>
    %3 = stablehlo.reduce(%0 init: %c) applies stablehlo.and across dimensions = [1] : (tensor<3x4x5xi1>, tensor<i1>) -> tensor<3x5xi1>
    %c_0 = stablehlo.constant dense<-1> : tensor<i32>
    %4 = call @_where_0(%3, %c_0, %2) : (tensor<3x5xi1>, tensor<i32>, tensor<3x5xi32>) -> tensor<3x5xi32>
    return %4 : tensor<3x5xi32>
  }
  func.func private @_where_0(%arg0: tensor<3x5xi1>, %arg1: tensor<i32>, %arg2: tensor<3x5xi32>) -> tensor<3x5xi32> {
    %0 = stablehlo.convert %arg1 : tensor<i32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<i32>) -> tensor<3x5xi32>
    %2 = stablehlo.select %arg0, %1, %arg2 : tensor<3x5xi1>, tensor<3x5xi32>
    return %2 : tensor<3x5xi32>
  }
  func.func private @argmax_1(%arg0: tensor<3x4x5xi1>) -> tensor<3x5xi32> {
    %0 = stablehlo.iota dim = 1 : tensor<3x4x5xi32>
    %c = stablehlo.constant dense<false> : tensor<i1>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %1:2 = stablehlo.reduce(%arg0 init: %c), (%0 init: %c_0) across dimensions = [1] : (tensor<3x4x5xi1>, tensor<3x4x5xi32>, tensor<i1>, tensor<i32>) -> (tensor<3x5xi1>, tensor<3x5xi32>)
     reducer(%arg1: tensor<i1>, %arg3: tensor<i1>) (%arg2: tensor<i32>, %arg4: tensor<i32>)  {
      %2 = stablehlo.compare GT, %arg1, %arg3, UNSIGNED : (tensor<i1>, tensor<i1>) -> tensor<i1>
      %3 = stablehlo.compare NE, %arg1, %arg1, UNSIGNED : (tensor<i1>, tensor<i1>) -> tensor<i1>
      %4 = stablehlo.or %2, %3 : tensor<i1>
      %5 = stablehlo.compare EQ, %arg1, %arg3, UNSIGNED : (tensor<i1>, tensor<i1>) -> tensor<i1>
      %6 = stablehlo.compare LT, %arg2, %arg4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %7 = stablehlo.and %5, %6 : tensor<i1>
      %8 = stablehlo.or %4, %7 : tensor<i1>
      %9 = stablehlo.select %4, %arg1, %arg3 : tensor<i1>, tensor<i1>
      %10 = stablehlo.select %8, %arg2, %arg4 : tensor<i1>, tensor<i32>
      stablehlo.return %9, %10 : tensor<i1>, tensor<i32>
    }
    return %1#1 : tensor<3x5xi32>
  }
  func.func private @cumprod(%arg0: tensor<3x4x5xf32>) -> tensor<3x4x5xf32> {
    %0 = call @cumprod_2(%arg0) : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32>
    return %0 : tensor<3x4x5xf32>
  }
  func.func private @cumprod_2(%arg0: tensor<3x4x5xf32>) -> tensor<3x4x5xf32> {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %0 = "stablehlo.reduce_window"(%arg0, %cst) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<[[0, 0], [0, 0], [4, 0]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 1, 1, 5>, window_strides = array<i64: 1, 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %1 = stablehlo.multiply %arg1, %arg2 : tensor<f32>
      stablehlo.return %1 : tensor<f32>
    }) : (tensor<3x4x5xf32>, tensor<f32>) -> tensor<3x4x5xf32>
    return %0 : tensor<3x4x5xf32>
  }
  func.func private @cummax(%arg0: tensor<3x4x5xf32>) -> tensor<3x4x5xf32> {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<[[2, 0], [0, 0], [0, 0]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 3, 1, 1>, window_strides = array<i64: 1, 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %2 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<3x4x5xf32>, tensor<f32>) -> tensor<3x4x5xf32>
    return %1 : tensor<3x4x5xf32>
  }
  func.func private @cumsum(%arg0: tensor<3x4x5xf32>) -> tensor<3x4x5xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<[[0, 0], [0, 3], [0, 0]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 1, 4, 1>, window_strides = array<i64: 1, 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %2 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<3x4x5xf32>, tensor<f32>) -> tensor<3x4x5xf32>
    return %1 : tensor<3x4x5xf32>
  }
  func.func private @cumlogsumexp(%arg0: tensor<3x4x5xf32>) -> tensor<3x4x5xf32> {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = "stablehlo.reduce_window"(%arg0, %cst) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<[[0, 0], [3, 0], [0, 0]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 1, 4, 1>, window_strides = array<i64: 1, 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %1 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      %2 = stablehlo.subtract %arg1, %arg2 : tensor<f32>
      %3 = stablehlo.compare NE, %2, %2, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %4 = stablehlo.add %arg1, %arg2 : tensor<f32>
      %5 = stablehlo.abs %2 : tensor<f32>
      %6 = stablehlo.negate %5 : tensor<f32>
      %7 = stablehlo.exponential %6 : tensor<f32>
      %8 = stablehlo.log_plus_one %7 : tensor<f32>
      %9 = stablehlo.add %1, %8 : tensor<f32>
      %10 = stablehlo.select %3, %4, %9 : tensor<i1>, tensor<f32>
      stablehlo.return %10 : tensor<f32>
    }) : (tensor<3x4x5xf32>, tensor<f32>) -> tensor<3x4x5xf32>
    return %0 : tensor<3x4x5xf32>
  }
}
