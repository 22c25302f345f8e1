module @jit_fn attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<12xf32>, %arg1: tensor<12xf32>) -> (tensor<4x12xf32> {jax.result_info = "result[0]"}, tensor<5x12xf32> {jax.result_info = "result[1]"}, tensor<5x12xf32> {jax.result_info = "result[2]"}, tensor<5x12xf32> {jax.result_info = "result[3]"}, tensor<4x12xf32> {jax.result_info = "result[4]"}, tensor<3x12xi1> {jax.result_info = "result[5]"}, tensor<12xf32> {jax.result_info = "result[6]"}) {
    %0 = stablehlo.tanh %arg0 : tensor<12xf32>
    %1 = chlo.asin %0 : tensor<12xf32> -> tensor<12xf32>
    %2 = chlo.acos %0 : tensor<12xf32> -> tensor<12xf32>
    %3 = chlo.atanh %0 : tensor<12xf32> -> tensor<12xf32>
    %4 = chlo.erf_inv %0 : tensor<12xf32> -> tensor<12xf32>
    %5 = stablehlo.broadcast_in_dim %1, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %6 = stablehlo.broadcast_in_dim %2, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %7 = stablehlo.broadcast_in_dim %3, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %8 = stablehlo.broadcast_in_dim %4, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %9 = stablehlo.concatenate %5, %6, %7, %8, dim = 0 : (tensor<1x12xf32>, tensor<1x12xf32>, tensor<1x12xf32>, tensor<1x12xf32>) -> tensor<4x12xf32>
    %10 = chlo.atan %arg0 : tensor<12xf32> -> tensor<12xf32>
    %11 = chlo.asinh %arg0 : tensor<12xf32> -> tensor<12xf32>
    %12 = chlo.sinh %arg0 : tensor<12xf32> -> tensor<12xf32>
    %13 = chlo.cosh %arg0 : tensor<12xf32> -> tensor<12xf32>
    %14 = stablehlo.tan %arg0 : tensor<12xf32>
    %15 = stablehlo.broadcast_in_dim %10, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %16 = stablehlo.broadcast_in_dim %11, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %17 = stablehlo.broadcast_in_dim %12, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %18 = stablehlo.broadcast_in_dim %13, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %19 = stablehlo.broadcast_in_dim %14, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %20 = stablehlo.concatenate %15, %16, %17, %18, %19, dim = 0 : (tensor<1x12xf32>, tensor<1x12xf32>, tensor<1x12xf32>, tensor<1x12xf32>, tensor<1x12xf32>) -> tensor<5x12xf32>
    %21 = stablehlo.cbrt %arg0 : tensor<12xf32>
    %22 = stablehlo.exponential_minus_one %arg0 : tensor<12xf32>
    %cst = stablehlo.constant dense<0.693147182> : tensor<f32>
    %23 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %24 = stablehlo.multiply %23, %arg0 : tensor<12xf32>
    %25 = stablehlo.exponential %24 : tensor<12xf32>
    %26 = chlo.erfc %arg0 : tensor<12xf32> -> tensor<12xf32>
    %27 = chlo.square %arg0 : tensor<12xf32> -> tensor<12xf32>
    %28 = stablehlo.broadcast_in_dim %21, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %29 = stablehlo.broadcast_in_dim %22, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %30 = stablehlo.broadcast_in_dim %25, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %31 = stablehlo.broadcast_in_dim %26, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %32 = stablehlo.broadcast_in_dim %27, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %33 = stablehlo.concatenate %28, %29, %30, %31, %32, dim = 0 : (tensor<1x12xf32>, tensor<1x12xf32>, tensor<1x12xf32>, tensor<1x12xf32>, tensor<1x12xf32>) -> tensor<5x12xf32>
    %cst_0 = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %34 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %35 = stablehlo.multiply %34, %arg0 : tensor<12xf32>
    %36 = call @round(%35) : (tensor<12xf32>) -> tensor<12xf32>
    %cst_1 = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %37 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %38 = stablehlo.multiply %37, %arg0 : tensor<12xf32>
    %39 = stablehlo.round_nearest_afz %38 : tensor<12xf32>
    %cst_2 = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %40 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %41 = stablehlo.multiply %40, %arg0 : tensor<12xf32>
    %42 = stablehlo.floor %41 : tensor<12xf32>
    %cst_3 = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %43 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %44 = stablehlo.multiply %43, %arg0 : tensor<12xf32>
    %45 = stablehlo.ceil %44 : tensor<12xf32>
    %cst_4 = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %46 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %47 = stablehlo.multiply %46, %arg0 : tensor<12xf32>
    %48 = stablehlo.sign %47 : tensor<12xf32>
    %49 = stablehlo.broadcast_in_dim %36, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %50 = stablehlo.broadcast_in_dim %39, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %51 = stablehlo.broadcast_in_dim %42, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %52 = stablehlo.broadcast_in_dim %45, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %53 = stablehlo.broadcast_in_dim %48, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %54 = stablehlo.concatenate %49, %50, %51, %52, %53, dim = 0 : (tensor<1x12xf32>, tensor<1x12xf32>, tensor<1x12xf32>, tensor<1x12xf32>, tensor<1x12xf32>) -> tensor<5x12xf32>
    %55 = stablehlo.atan2 %arg0, %arg1 : tensor<12xf32>
    %56 = call @fmod(%arg0, %arg1) : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xf32>
    %57 = call @hypot(%arg0, %arg1) : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xf32>
    %58 = call @copysign(%arg0, %arg1) : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xf32>
    %59 = stablehlo.broadcast_in_dim %55, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %60 = stablehlo.broadcast_in_dim %56, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %61 = stablehlo.broadcast_in_dim %57, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %62 = stablehlo.broadcast_in_dim %58, dims = [1] : (tensor<12xf32>) -> tensor<1x12xf32>
    %63 = stablehlo.concatenate %59, %60, %61, %62, dim = 0 : (tensor<1x12xf32>, tensor<1x12xf32>, tensor<1x12xf32>, tensor<1x12xf32>) -> tensor<4x12xf32>
    %64 = call @round(%arg0) : (tensor<12xf32>) -> tensor<12xf32>
    %cst_5 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %65 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %66 = stablehlo.divide %65, %64 : tensor<12xf32>
    %67 = call @isinf(%66) : (tensor<12xf32>) -> tensor<12xi1>
    %68 = call @round(%arg0) : (tensor<12xf32>) -> tensor<12xf32>
    %cst_6 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %69 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %70 = stablehlo.divide %69, %68 : tensor<12xf32>
    %71 = stablehlo.is_finite %70 : (tensor<12xf32>) -> tensor<12xi1>
    %72 = call @round(%arg0) : (tensor<12xf32>) -> tensor<12xf32>
    %cst_7 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %73 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %74 = stablehlo.divide %73, %72 : tensor<12xf32>
    %75 = call @signbit(%74) : (tensor<12xf32>) -> tensor<12xi1>
    %76 = stablehlo.broadcast_in_dim %67, dims = [1] : (tensor<12xi1>) -> tensor<1x12xi1>
    %77 = stablehlo.broadcast_in_dim %71, dims = [1] : (tensor<12xi1>) -> tensor<1x12xi1>
    %78 = stablehlo.broadcast_in_dim %75, dims = [1] : (tensor<12xi1>) -> tensor<1x12xi1>
    %79 = stablehlo.concatenate %76, %77, %78, dim = 0 : (tensor<1x12xi1>, tensor<1x12xi1>, tensor<1x12xi1>) -> tensor<3x12xi1>
    %cst_8 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %80 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %81 = stablehlo.multiply %80, %arg0 : tensor<12xf32>
    %82 = call @arccosh(%81) : (tensor<12xf32>) -> tensor<12xf32>
    %83 = call @nan_to_num(%82) : (tensor<12xf32>) -> tensor<12xf32>
    return %9, %20, %33, %54, %63, %79, %83 : tensor<4x12xf32>, tensor<5x12xf32>, tensor<5x12xf32>, tensor<5x12xf32>, tensor<4x12xf32>, tensor<3x12xi1>, tensor<12xf32>
  }
  func.func private @round(%arg0: tensor<12xf32>) -> tensor<12xf32> {
    %0 = stablehlo.round_nearest_even %arg0 : tensor<12xf32>
    return %0 : tensor<12xf32>
  }
  func.func private @fmod(%arg0: tensor<12xf32>, %arg1: tensor<12xf32>) -> tensor<12xf32> {
    %0 = stablehlo.remainder %arg0, %arg1 : tensor<12xf32>
    return %0 : tensor<12xf32>
  }
  func.func private @hypot(%arg0: tensor<12xf32>, %arg1: tensor<12xf32>) -> tensor<12xf32> {
    %0 = stablehlo.abs %arg0 : tensor<12xf32>
    %1 = stablehlo.abs %arg1 : tensor<12xf32>
    %cst = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %3 = stablehlo.compare EQ, %0, %2, FLOAT : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xi1>
    %cst_0 = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %5 = stablehlo.compare EQ, %1, %4, FLOAT : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xi1>
    %6 = stablehlo.or %3, %5 : tensor<12xi1>
    %7 = stablehlo.maximum %0, %1 : tensor<12xf32>
    %8 = stablehlo.minimum %0, %1 : tensor<12xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %9 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %10 = stablehlo.compare EQ, %7, %9, FLOAT : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xi1>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %11 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %12 = stablehlo.compare EQ, %7, %11, FLOAT : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xi1>
    %cst_3 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %13 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %14 = call @_where(%12, %13, %7) : (tensor<12xi1>, tensor<12xf32>, tensor<12xf32>) -> tensor<12xf32>
    %15 = stablehlo.divide %8, %14 : tensor<12xf32>
    %16 = chlo.square %15 : tensor<12xf32> -> tensor<12xf32>
    %cst_4 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %17 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %18 = stablehlo.add %17, %16 : tensor<12xf32>
    %19 = stablehlo.sqrt %18 : tensor<12xf32>
    %20 = stablehlo.multiply %7, %19 : tensor<12xf32>
    %21 = call @_where(%10, %7, %20) : (tensor<12xi1>, tensor<12xf32>, tensor<12xf32>) -> tensor<12xf32>
    %cst_5 = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %22 = call @_where_0(%6, %cst_5, %21) : (tensor<12xi1>, tensor<f32>, tensor<12xf32>) -> tensor<12xf32>
    return %22 : tensor<12xf32>
  }
  func.func private @_where(%arg0: tensor<12xi1>, %arg1: tensor<12xf32>, %arg2: tensor<12xf32>) -> tensor<12xf32> {
    %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<12xi1>, tensor<12xf32>
    return %0 : tensor<12xf32>
  }
  func.func private @_where_0(%arg0: tensor<12xi1>, %arg1: tensor<f32>, %arg2: tensor<12xf32>) -> tensor<12xf32> {
    %0 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %1 = stablehlo.select %arg0, %0, %arg2 : tensor<12xi1>, tensor<12xf32>
    return %1 : tensor<12xf32>
  }
  func.func private @copysign(%arg0: tensor<12xf32>, %arg1: tensor<12xf32>) -> tensor<12xf32> {
    %0 = call @signbit(%arg1) : (tensor<12xf32>) -> tensor<12xi1>
    %1 = stablehlo.abs %arg0 : tensor<12xf32>
    %2 = stablehlo.negate %1 : tensor<12xf32>
    %3 = stablehlo.abs %arg0 : tensor<12xf32>
    %4 = call @_where(%0, %2, %3) : (tensor<12xi1>, tensor<12xf32>, tensor<12xf32>) -> tensor<12xf32>
    return %4 : tensor<12xf32>
  }
  func.func private @signbit(%arg0: tensor<12xf32>) -> tensor<12xi1> {
    %0 = stablehlo.bitcast_convert %arg0 : (tensor<12xf32>) -> tensor<12xi32>
    %c = stablehlo.constant dense<31> : tensor<i32>
    %1 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<12xi32>
    %2 = stablehlo.shift_right_arithmetic %0, %1 : tensor<12xi32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %3 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<12xi32>
    %4 = stablehlo.compare NE, %2, %3, SIGNED : (tensor<12xi32>, tensor<12xi32>) -> tensor<12xi1>
    %5 = stablehlo.convert %4 : tensor<12xi1>
    return %5 : tensor<12xi1>
  }
  func.func private @isinf(%arg0: tensor<12xf32>) -> tensor<12xi1> {
    %0 = stablehlo.abs %arg0 : tensor<12xf32>
    %cst = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %2 = stablehlo.compare EQ, %0, %1, FLOAT : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xi1>
    return %2 : tensor<12xi1>
  }
  func.func private @arccosh(%arg0: tensor<12xf32>) -> tensor<12xf32> {
    %0 = chlo.acosh %arg0 : tensor<12xf32> -> tensor<12xf32>
    return %0 : tensor<12xf32>
  }
  func.func private @nan_to_num(%arg0: tensor<12xf32>) -> tensor<12xf32> {
    %0 = stablehlo.compare NE, %arg0, %arg0, FLOAT : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xi1>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = call @_where_0(%0, %cst, %arg0) : (tensor<12xi1>, tensor<f32>, tensor<12xf32>) -> tensor<12xf32>
    %cst_0 = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %3 = stablehlo.compare EQ, %1, %2, FLOAT : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xi1>
    %cst_1 = stablehlo.constant dense<3.40282347E+38> : tensor<f32>
    %4 = call @_where_0(%3, %cst_1, %1) : (tensor<12xi1>, tensor<f32>, tensor<12xf32>) -> tensor<12xf32>
    %cst_2 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %5 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %6 = stablehlo.compare EQ, %4, %5, FLOAT : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xi1>
    %cst_3 = stablehlo.constant dense<-3.40282347E+38> : tensor<f32>
    %7 = call @_where_0(%6, %cst_3, %4) : (tensor<12xi1>, tensor<f32>, tensor<12xf32>) -> tensor<12xf32>
    return %7 : tensor<12xf32>
  }
}
