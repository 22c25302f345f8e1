module @jit_fn attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<12xi32>, %arg1: tensor<12xi32>, %arg2: tensor<12xui32>) -> (tensor<7x12xi32> {jax.result_info = "result[0]"}, tensor<4x12xi32> {jax.result_info = "result[1]"}, tensor<5x12xui32> {jax.result_info = "result[2]"}, tensor<12xi8> {jax.result_info = "result[3]"}, tensor<12xui8> {jax.result_info = "result[4]"}, tensor<3x12xi1> {jax.result_info = "result[5]"}, tensor<i32> {jax.result_info = "result[6]"}) {
    %c = stablehlo.constant dense<40> : tensor<i32>
    %0 = call @remainder(%arg1, %c) : (tensor<12xi32>, tensor<i32>) -> tensor<12xi32>
    %1 = call @floor_divide(%arg0, %arg1) : (tensor<12xi32>, tensor<12xi32>) -> tensor<12xi32>
    %2 = call @remainder_1(%arg0, %arg1) : (tensor<12xi32>, tensor<12xi32>) -> tensor<12xi32>
    %3 = stablehlo.divide %arg0, %arg1 : tensor<12xi32>
    %4 = stablehlo.remainder %arg0, %arg1 : tensor<12xi32>
    %5 = stablehlo.sign %arg0 : tensor<12xi32>
    %6 = stablehlo.multiply %arg0, %arg0 : tensor<12xi32>
    %7 = stablehlo.multiply %6, %arg0 : tensor<12xi32>
    %8 = stablehlo.not %arg0 : tensor<12xi32>
    %9 = stablehlo.xor %8, %arg1 : tensor<12xi32>
    %10 = stablehlo.broadcast_in_dim %1, dims = [1] : (tensor<12xi32>) -> tensor<1x12xi32>
    %11 = stablehlo.broadcast_in_dim %2, dims = [1] : (tensor<12xi32>) -> tensor<1x12xi32>
    %12 = stablehlo.broadcast_in_dim %3, dims = [1] : (tensor<12xi32>) -> tensor<1x12xi32>
    %13 = stablehlo.broadcast_in_dim %4, dims = [1] : (tensor<12xi32>) -> tensor<1x12xi32>
    %14 = stablehlo.broadcast_in_dim %5, dims = [1] : (tensor<12xi32>) -> tensor<1x12xi32>
    %15 = stablehlo.broadcast_in_dim %7, dims = [1] : (tensor<12xi32>) -> tensor<1x12xi32>
    %16 = stablehlo.broadcast_in_dim %9, dims = [1] : (tensor<12xi32>) -> tensor<1x12xi32>
    %17 = stablehlo.concatenate %10, %11, %12, %13, %14, %15, %16, dim = 0 : (tensor<1x12xi32>, tensor<1x12xi32>, tensor<1x12xi32>, tensor<1x12xi32>, tensor<1x12xi32>, tensor<1x12xi32>, tensor<1x12xi32>) -> tensor<7x12xi32>
    %18 = stablehlo.shift_left %arg0, %0 : tensor<12xi32>
    %19 = stablehlo.shift_right_arithmetic %arg0, %0 : tensor<12xi32>
    %20 = stablehlo.shift_right_logical %arg0, %0 : tensor<12xi32>
    %21 = stablehlo.count_leading_zeros %arg0 : tensor<12xi32>
    %22 = stablehlo.broadcast_in_dim %18, dims = [1] : (tensor<12xi32>) -> tensor<1x12xi32>
    %23 = stablehlo.broadcast_in_dim %19, dims = [1] : (tensor<12xi32>) -> tensor<1x12xi32>
    %24 = stablehlo.broadcast_in_dim %20, dims = [1] : (tensor<12xi32>) -> tensor<1x12xi32>
    %25 = stablehlo.broadcast_in_dim %21, dims = [1] : (tensor<12xi32>) -> tensor<1x12xi32>
    %26 = stablehlo.concatenate %22, %23, %24, %25, dim = 0 : (tensor<1x12xi32>, tensor<1x12xi32>, tensor<1x12xi32>, tensor<1x12xi32>) -> tensor<4x12xi32>
    %27 = stablehlo.multiply %arg2, %arg2 : tensor<12xui32>
    %c_0 = stablehlo.constant dense<7> : tensor<ui32>
    %28 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<ui32>) -> tensor<12xui32>
    %29 = stablehlo.add %27, %28 : tensor<12xui32>
    %c_1 = stablehlo.constant dense<3> : tensor<ui32>
    %30 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<ui32>) -> tensor<12xui32>
    %31 = stablehlo.shift_right_logical %arg2, %30 : tensor<12xui32>
    %c_2 = stablehlo.constant dense<5> : tensor<i32>
    %32 = call @remainder_2(%arg2, %c_2) : (tensor<12xui32>, tensor<i32>) -> tensor<12xui32>
    %33 = stablehlo.shift_right_arithmetic %arg2, %32 : tensor<12xui32>
    %34 = stablehlo.negate %arg2 : tensor<12xui32>
    %c_3 = stablehlo.constant dense<3> : tensor<i32>
    %35 = call @floor_divide_4(%arg2, %c_3) : (tensor<12xui32>, tensor<i32>) -> tensor<12xui32>
    %36 = stablehlo.broadcast_in_dim %29, dims = [1] : (tensor<12xui32>) -> tensor<1x12xui32>
    %37 = stablehlo.broadcast_in_dim %31, dims = [1] : (tensor<12xui32>) -> tensor<1x12xui32>
    %38 = stablehlo.broadcast_in_dim %33, dims = [1] : (tensor<12xui32>) -> tensor<1x12xui32>
    %39 = stablehlo.broadcast_in_dim %34, dims = [1] : (tensor<12xui32>) -> tensor<1x12xui32>
    %40 = stablehlo.broadcast_in_dim %35, dims = [1] : (tensor<12xui32>) -> tensor<1x12xui32>
    %41 = stablehlo.concatenate %36, %37, %38, %39, %40, dim = 0 : (tensor<1x12xui32>, tensor<1x12xui32>, tensor<1x12xui32>, tensor<1x12xui32>, tensor<1x12xui32>) -> tensor<5x12xui32>
    %42 = stablehlo.popcnt %arg2 : tensor<12xui32>
    %43 = stablehlo.convert %42 : (tensor<12xui32>) -> tensor<12xi8>
    %c_4 = stablehlo.constant dense<77> : tensor<i8>
    %44 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<i8>) -> tensor<12xi8>
    %45 = stablehlo.multiply %43, %44 : tensor<12xi8>
    %c_5 = stablehlo.constant dense<-5> : tensor<i32>
    %46 = call @clip(%arg0, %c_5, %arg1) : (tensor<12xi32>, tensor<i32>, tensor<12xi32>) -> tensor<12xi32>
    %47 = stablehlo.convert %46 : (tensor<12xi32>) -> tensor<12xui8>
    %c_6 = stablehlo.constant dense<0> : tensor<i32>
    %48 = stablehlo.broadcast_in_dim %c_6, dims = [] : (tensor<i32>) -> tensor<12xi32>
    %49 = stablehlo.compare GT, %arg0, %48, SIGNED : (tensor<12xi32>, tensor<12xi32>) -> tensor<12xi1>
    %c_7 = stablehlo.constant dense<0> : tensor<i32>
    %50 = stablehlo.broadcast_in_dim %c_7, dims = [] : (tensor<i32>) -> tensor<12xi32>
    %51 = stablehlo.compare GT, %arg1, %50, SIGNED : (tensor<12xi32>, tensor<12xi32>) -> tensor<12xi1>
    %52 = stablehlo.or %49, %51 : tensor<12xi1>
    %c_8 = stablehlo.constant dense<0> : tensor<i32>
    %53 = stablehlo.broadcast_in_dim %c_8, dims = [] : (tensor<i32>) -> tensor<12xi32>
    %54 = stablehlo.compare GT, %arg0, %53, SIGNED : (tensor<12xi32>, tensor<12xi32>) -> tensor<12xi1>
    %c_9 = stablehlo.constant dense<0> : tensor<i32>
    %55 = stablehlo.broadcast_in_dim %c_9, dims = [] : (tensor<i32>) -> tensor<12xi32>
    %56 = stablehlo.compare GT, %arg1, %55, SIGNED : (tensor<12xi32>, tensor<12xi32>) -> tensor<12xi1>
    %57 = stablehlo.and %54, %56 : tensor<12xi1>
    %c_10 = stablehlo.constant dense<0> : tensor<i32>
    %58 = stablehlo.broadcast_in_dim %c_10, dims = [] : (tensor<i32>) -> tensor<12xi32>
    %59 = stablehlo.compare GT, %arg0, %58, SIGNED : (tensor<12xi32>, tensor<12xi32>) -> tensor<12xi1>
    %c_11 = stablehlo.constant dense<0> : tensor<i32>
    %60 = stablehlo.broadcast_in_dim %c_11, dims = [] : (tensor<i32>) -> tensor<12xi32>
    %61 = stablehlo.compare GT, %arg1, %60, SIGNED : (tensor<12xi32>, tensor<12xi32>) -> tensor<12xi1>
    %62 = stablehlo.compare GT, %59, %61, UNSIGNED : (tensor<12xi1>, tensor<12xi1>) -> tensor<12xi1>
    %63 = stablehlo.broadcast_in_dim %52, dims = [1] : (tensor<12xi1>) -> tensor<1x12xi1>
    %64 = stablehlo.broadcast_in_dim %57, dims = [1] : (tensor<12xi1>) -> tensor<1x12xi1>
    %65 = stablehlo.broadcast_in_dim %62, dims = [1] : (tensor<12xi1>) -> tensor<1x12xi1>
    %66 = stablehlo.concatenate %63, %64, %65, dim = 0 : (tensor<1x12xi1>, tensor<1x12xi1>, tensor<1x12xi1>) -> tensor<3x12xi1>
    %67 = stablehlo.convert %arg0 : (tensor<12xi32>) -> tensor<12xi8>
    %68 = stablehlo.convert %arg1 : (tensor<12xi32>) -> tensor<12xi8>
    %69 = stablehlo.dot_general %67, %68, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<12xi8>, tensor<12xi8>) -> tensor<i32>
    return %17, %26, %41, %45, %47, %66, %69 : tensor<7x12xi32>, tensor<4x12xi32>, tensor<5x12xui32>, tensor<12xi8>, tensor<12xui8>, tensor<3x12xi1>, tensor<i32>
  }
  func.func private @remainder(%arg0: tensor<12xi32>, %arg1: tensor<i32>) -> tensor<12xi32> {
    %0 = stablehlo.convert %arg1 : tensor<i32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1 = stablehlo.compare EQ, %0, %c, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %c_0 = stablehlo.constant dense<1> : tensor<i32>
    %2 = call @_where(%1, %c_0, %0) : (tensor<i1>, tensor<i32>, tensor<i32>) -> tensor<i32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<i32>) -> tensor<12xi32>
    %4 = stablehlo.remainder %arg0, %3 : tensor<12xi32>
    %c_1 = stablehlo.constant dense<0> : tensor<i32>
    %5 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<12xi32>
    %6 = stablehlo.compare NE, %4, %5, SIGNED : (tensor<12xi32>, tensor<12xi32>) -> tensor<12xi1>
    %c_2 = stablehlo.constant dense<0> : tensor<i32>
    %7 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<12xi32>
    %8 = stablehlo.compare LT, %4, %7, SIGNED : (tensor<12xi32>, tensor<12xi32>) -> tensor<12xi1>
    %c_3 = stablehlo.constant dense<0> : tensor<i32>
    %9 = stablehlo.compare LT, %2, %c_3, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %10 = stablehlo.broadcast_in_dim %9, dims = [] : (tensor<i1>) -> tensor<12xi1>
    %11 = stablehlo.compare NE, %8, %10, UNSIGNED : (tensor<12xi1>, tensor<12xi1>) -> tensor<12xi1>
    %12 = stablehlo.and %11, %6 : tensor<12xi1>
    %13 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<i32>) -> tensor<12xi32>
    %14 = stablehlo.add %4, %13 : tensor<12xi32>
    %15 = stablehlo.select %12, %14, %4 : tensor<12xi1>, tensor<12xi32>
    return %15 : tensor<12xi32>
  }
  func.func private @_where(%arg0: tensor<i1>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<i32> {
    %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<i1>, tensor<i32>
    return %0 : tensor<i32>
  }
  func.func private @floor_divide(%arg0: tensor<12xi32>, %arg1: tensor<12xi32>) -> tensor<12xi32> {
    %0 = stablehlo.divide %arg0, %arg1 : tensor<12xi32>
    %1 = stablehlo.sign %arg0 : tensor<12xi32>
    %2 = stablehlo.sign %arg1 : tensor<12xi32>
    %3 = stablehlo.compare NE, %1, %2, SIGNED : (tensor<12xi32>, tensor<12xi32>) -> tensor<12xi1>
    %4 = stablehlo.remainder %arg0, %arg1 : tensor<12xi32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %5 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<12xi32>
    %6 = stablehlo.compare NE, %4, %5, SIGNED : (tensor<12xi32>, tensor<12xi32>) -> tensor<12xi1>
    %7 = stablehlo.and %3, %6 : tensor<12xi1>
    %c_0 = stablehlo.constant dense<1> : tensor<i32>
    %8 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<12xi32>
    %9 = stablehlo.subtract %0, %8 : tensor<12xi32>
    %10 = call @_where_0(%7, %9, %0) : (tensor<12xi1>, tensor<12xi32>, tensor<12xi32>) -> tensor<12xi32>
    return %10 : tensor<12xi32>
  }
  func.func private @_where_0(%arg0: tensor<12xi1>, %arg1: tensor<12xi32>, %arg2: tensor<12xi32>) -> tensor<12xi32> {
    %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<12xi1>, tensor<12xi32>
    return %0 : tensor<12xi32>
  }
  func.func private @remainder_1(%arg0: tensor<12xi32>, %arg1: tensor<12xi32>) -> tensor<12xi32> {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<12xi32>
    %1 = stablehlo.compare EQ, %arg1, %0, SIGNED : (tensor<12xi32>, tensor<12xi32>) -> tensor<12xi1>
    %c_0 = stablehlo.constant dense<1> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<12xi32>
    %3 = call @_where_0(%1, %2, %arg1) : (tensor<12xi1>, tensor<12xi32>, tensor<12xi32>) -> tensor<12xi32>
    %4 = stablehlo.remainder %arg0, %3 : tensor<12xi32>
    %c_1 = stablehlo.constant dense<0> : tensor<i32>
    %5 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<12xi32>
    %6 = stablehlo.compare NE, %4, %5, SIGNED : (tensor<12xi32>, tensor<12xi32>) -> tensor<12xi1>
    %c_2 = stablehlo.constant dense<0> : tensor<i32>
    %7 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<12xi32>
    %8 = stablehlo.compare LT, %4, %7, SIGNED : (tensor<12xi32>, tensor<12xi32>) -> tensor<12xi1>
    %c_3 = stablehlo.constant dense<0> : tensor<i32>
    %9 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<i32>) -> tensor<12xi32>
    %10 = stablehlo.compare LT, %3, %9, SIGNED : (tensor<12xi32>, tensor<12xi32>) -> tensor<12xi1>
    %11 = stablehlo.compare NE, %8, %10, UNSIGNED : (tensor<12xi1>, tensor<12xi1>) -> tensor<12xi1>
    %12 = stablehlo.and %11, %6 : tensor<12xi1>
    %13 = stablehlo.add %4, %3 : tensor<12xi32>
    %14 = stablehlo.select %12, %13, %4 : tensor<12xi1>, tensor<12xi32>
    return %14 : tensor<12xi32>
  }
  func.func private @remainder_2(%arg0: tensor<12xui32>, %arg1: tensor<i32>) -> tensor<12xui32> {
    %0 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<ui32>
    %c = stablehlo.constant dense<0> : tensor<ui32>
    %1 = stablehlo.compare EQ, %0, %c, UNSIGNED : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
    %c_0 = stablehlo.constant dense<1> : tensor<ui32>
    %2 = call @_where_3(%1, %c_0, %0) : (tensor<i1>, tensor<ui32>, tensor<ui32>) -> tensor<ui32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<ui32>) -> tensor<12xui32>
    %4 = stablehlo.remainder %arg0, %3 : tensor<12xui32>
    %c_1 = stablehlo.constant dense<0> : tensor<ui32>
    %5 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<ui32>) -> tensor<12xui32>
    %6 = stablehlo.compare NE, %4, %5, UNSIGNED : (tensor<12xui32>, tensor<12xui32>) -> tensor<12xi1>
    %c_2 = stablehlo.constant dense<0> : tensor<ui32>
    %7 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<ui32>) -> tensor<12xui32>
    %8 = stablehlo.compare LT, %4, %7, UNSIGNED : (tensor<12xui32>, tensor<12xui32>) -> tensor<12xi1>
    %c_3 = stablehlo.constant dense<0> : tensor<ui32>
    %9 = stablehlo.compare LT, %2, %c_3, UNSIGNED : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
    %10 = stablehlo.broadcast_in_dim %9, dims = [] : (tensor<i1>) -> tensor<12xi1>
    %11 = stablehlo.compare NE, %8, %10, UNSIGNED : (tensor<12xi1>, tensor<12xi1>) -> tensor<12xi1>
    %12 = stablehlo.and %11, %6 : tensor<12xi1>
    %13 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<ui32>) -> tensor<12xui32>
    %14 = stablehlo.add %4, %13 : tensor<12xui32>
    %15 = stablehlo.select %12, %14, %4 : tensor<12xi1>, tensor<12xui32>
    return %15 : tensor<12xui32>
  }
  func.func private @_where_3(%arg0: tensor<i1>, %arg1: tensor<ui32>, %arg2: tensor<ui32>) -> tensor<ui32> {
    %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<i1>, tensor<ui32>
    return %0 : tensor<ui32>
  }
  func.func private @floor_divide_4(%arg0: tensor<12xui32>, %arg1: tensor<i32>) -> tensor<12xui32> {
    %0 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<ui32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<ui32>) -> tensor<12xui32>
    %2 = stablehlo.divide %arg0, %1 : tensor<12xui32>
    return %2 : tensor<12xui32>
  }
  func.func private @clip(%arg0: tensor<12xi32>, %arg1: tensor<i32>, %arg2: tensor<12xi32>) -> tensor<12xi32> {
    %0 = stablehlo.convert %arg1 : tensor<i32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<i32>) -> tensor<12xi32>
    %2 = stablehlo.maximum %1, %arg0 : tensor<12xi32>
    %3 = stablehlo.minimum %arg2, %2 : tensor<12xi32>
    return %3 : tensor<12xi32>
  }
}
