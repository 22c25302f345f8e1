module @jit_fn attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<4x5x6xf32>, %arg1: tensor<3xi32>, %arg2: tensor<3xi32>) -> (tensor<3x5x6xf32> {jax.result_info = "result[0]"}, tensor<4x3x2xf32> {jax.result_info = "result[1]"}, tensor<3x3x5xf32> {jax.result_info = "result[2]"}, tensor<4x5x3xf32> {jax.result_info = "result[3]"}, tensor<4x3x6xf32> {jax.result_info = "result[4]"}, tensor<3x2x2x3xf32> {jax.result_info = "result[5]"}, tensor<2x3x2xf32> {jax.result_info = "result[6]"}, tensor<4x5x6xf32> {jax.result_info = "result[7]"}, tensor<4x8x18xf32> {jax.result_info = "result[8]"}, tensor<6x2xf32> {jax.result_info = "result[9]"}, tensor<9x10xf32> {jax.result_info = "result[10]"}) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<3xi32>
    %1 = stablehlo.compare LT, %arg1, %0, SIGNED : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
    %c_0 = stablehlo.constant dense<4> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<3xi32>
    %3 = stablehlo.add %arg1, %2 : tensor<3xi32>
    %4 = stablehlo.select %1, %3, %arg1 : tensor<3xi1>, tensor<3xi32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0] : (tensor<3xi32>) -> tensor<3x1xi32>
    %6 = "stablehlo.gather"(%arg0, %5) <{dimension_numbers = #stablehlo.gather<offset_dims = [1, 2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 5, 6>}> : (tensor<4x5x6xf32>, tensor<3x1xi32>) -> tensor<3x5x6xf32>
    %c_1 = stablehlo.constant dense<0> : tensor<i32>
    %7 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<3xi32>
    %8 = stablehlo.compare LT, %arg1, %7, SIGNED : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
    %c_2 = stablehlo.constant dense<5> : tensor<i32>
    %9 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<3xi32>
    %10 = stablehlo.add %arg1, %9 : tensor<3xi32>
    %11 = stablehlo.select %8, %10, %arg1 : tensor<3xi1>, tensor<3xi32>
    %12 = stablehlo.broadcast_in_dim %11, dims = [0] : (tensor<3xi32>) -> tensor<3x1xi32>
    %c_3 = stablehlo.constant dense<1> : tensor<i32>
    %13 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<i32>) -> tensor<3x1xi32>
    %14 = stablehlo.concatenate %12, %13, dim = 1 : (tensor<3x1xi32>, tensor<3x1xi32>) -> tensor<3x2xi32>
    %15 = "stablehlo.gather"(%arg0, %14) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2], collapsed_slice_dims = [1], start_index_map = [1, 2], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 4, 1, 2>}> : (tensor<4x5x6xf32>, tensor<3x2xi32>) -> tensor<4x3x2xf32>
    %16 = stablehlo.broadcast_in_dim %arg1, dims = [0] : (tensor<3xi32>) -> tensor<3x1xi32>
    %c_4 = stablehlo.constant dense<0> : tensor<i32>
    %17 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<i32>) -> tensor<3x1xi32>
    %18 = stablehlo.compare LT, %16, %17, SIGNED : (tensor<3x1xi32>, tensor<3x1xi32>) -> tensor<3x1xi1>
    %c_5 = stablehlo.constant dense<4> : tensor<i32>
    %19 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<i32>) -> tensor<3x1xi32>
    %20 = stablehlo.add %16, %19 : tensor<3x1xi32>
    %21 = stablehlo.select %18, %20, %16 : tensor<3x1xi1>, tensor<3x1xi32>
    %c_6 = stablehlo.constant dense<0> : tensor<i32>
    %22 = stablehlo.broadcast_in_dim %c_6, dims = [] : (tensor<i32>) -> tensor<3xi32>
    %23 = stablehlo.compare LT, %arg2, %22, SIGNED : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
    %c_7 = stablehlo.constant dense<6> : tensor<i32>
    %24 = stablehlo.broadcast_in_dim %c_7, dims = [] : (tensor<i32>) -> tensor<3xi32>
    %25 = stablehlo.add %arg2, %24 : tensor<3xi32>
    %26 = stablehlo.select %23, %25, %arg2 : tensor<3xi1>, tensor<3xi32>
    %27 = stablehlo.broadcast_in_dim %21, dims = [0, 1] : (tensor<3x1xi32>) -> tensor<3x3xi32>
    %28 = stablehlo.broadcast_in_dim %26, dims = [1] : (tensor<3xi32>) -> tensor<3x3xi32>
    %29 = stablehlo.broadcast_in_dim %27, dims = [0, 1] : (tensor<3x3xi32>) -> tensor<3x3x1xi32>
    %30 = stablehlo.broadcast_in_dim %28, dims = [0, 1] : (tensor<3x3xi32>) -> tensor<3x3x1xi32>
    %31 = stablehlo.concatenate %29, %30, dim = 2 : (tensor<3x3x1xi32>, tensor<3x3x1xi32>) -> tensor<3x3x2xi32>
    %32 = "stablehlo.gather"(%arg0, %31) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0, 2], start_index_map = [0, 2], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 5, 1>}> : (tensor<4x5x6xf32>, tensor<3x3x2xi32>) -> tensor<3x3x5xf32>
    %c_8 = stablehlo.constant dense<3> : tensor<i32>
    %33 = stablehlo.broadcast_in_dim %c_8, dims = [] : (tensor<i32>) -> tensor<3xi32>
    %34 = stablehlo.multiply %arg1, %33 : tensor<3xi32>
    %35 = call @_take(%arg0, %34) : (tensor<4x5x6xf32>, tensor<3xi32>) -> tensor<4x5x3xf32>
    %36 = stablehlo.broadcast_in_dim %arg2, dims = [0] : (tensor<3xi32>) -> tensor<3x1xi32>
    %37 = stablehlo.broadcast_in_dim %36, dims = [1, 2] : (tensor<3x1xi32>) -> tensor<4x3x6xi32>
    %38 = call @take_along_axis(%arg0, %37) : (tensor<4x5x6xf32>, tensor<4x3x6xi32>) -> tensor<4x3x6xf32>
    %c_9 = stablehlo.constant dense<0> : tensor<i32>
    %39 = stablehlo.broadcast_in_dim %c_9, dims = [] : (tensor<i32>) -> tensor<3xi32>
    %40 = stablehlo.compare LT, %arg1, %39, SIGNED : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
    %c_10 = stablehlo.constant dense<4> : tensor<i32>
    %41 = stablehlo.broadcast_in_dim %c_10, dims = [] : (tensor<i32>) -> tensor<3xi32>
    %42 = stablehlo.add %arg1, %41 : tensor<3xi32>
    %43 = stablehlo.select %40, %42, %arg1 : tensor<3xi1>, tensor<3xi32>
    %c_11 = stablehlo.constant dense<0> : tensor<i32>
    %44 = stablehlo.broadcast_in_dim %c_11, dims = [] : (tensor<i32>) -> tensor<3xi32>
    %45 = stablehlo.compare LT, %arg1, %44, SIGNED : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
    %c_12 = stablehlo.constant dense<6> : tensor<i32>
    %46 = stablehlo.broadcast_in_dim %c_12, dims = [] : (tensor<i32>) -> tensor<3xi32>
    %47 = stablehlo.add %arg1, %46 : tensor<3xi32>
    %48 = stablehlo.select %45, %47, %arg1 : tensor<3xi1>, tensor<3xi32>
    %49 = stablehlo.broadcast_in_dim %43, dims = [0] : (tensor<3xi32>) -> tensor<3x1xi32>
    %c_13 = stablehlo.constant dense<1> : tensor<i32>
    %50 = stablehlo.broadcast_in_dim %c_13, dims = [] : (tensor<i32>) -> tensor<3x1xi32>
    %51 = stablehlo.broadcast_in_dim %48, dims = [0] : (tensor<3xi32>) -> tensor<3x1xi32>
    %52 = stablehlo.concatenate %49, %50, %51, dim = 1 : (tensor<3x1xi32>, tensor<3x1xi32>, tensor<3x1xi32>) -> tensor<3x3xi32>
    %53 = "stablehlo.gather"(%arg0, %52) <{dimension_numbers = #stablehlo.gather<offset_dims = [1, 2, 3], start_index_map = [0, 1, 2], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 2, 2, 3>}> : (tensor<4x5x6xf32>, tensor<3x3xi32>) -> tensor<3x2x2x3xf32>
    %54 = stablehlo.slice %arg1 [0:1] : (tensor<3xi32>) -> tensor<1xi32>
    %55 = stablehlo.reshape %54 : (tensor<1xi32>) -> tensor<i32>
    %56 = stablehlo.slice %arg2 [1:2] : (tensor<3xi32>) -> tensor<1xi32>
    %57 = stablehlo.reshape %56 : (tensor<1xi32>) -> tensor<i32>
    %c_14 = stablehlo.constant dense<0> : tensor<i32>
    %58 = stablehlo.compare LT, %55, %c_14, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %c_15 = stablehlo.constant dense<4> : tensor<i32>
    %59 = stablehlo.add %55, %c_15 : tensor<i32>
    %60 = stablehlo.select %58, %59, %55 : tensor<i1>, tensor<i32>
    %c_16 = stablehlo.constant dense<0> : tensor<i32>
    %61 = stablehlo.compare LT, %57, %c_16, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %c_17 = stablehlo.constant dense<6> : tensor<i32>
    %62 = stablehlo.add %57, %c_17 : tensor<i32>
    %63 = stablehlo.select %61, %62, %57 : tensor<i1>, tensor<i32>
    %c_18 = stablehlo.constant dense<9> : tensor<i32>
    %64 = stablehlo.dynamic_slice %arg0, %60, %c_18, %63, sizes = [2, 3, 2] : (tensor<4x5x6xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<2x3x2xf32>
    %65 = stablehlo.slice %arg0 [0:2, 0:3, 0:2] : (tensor<4x5x6xf32>) -> tensor<2x3x2xf32>
    %66 = stablehlo.negate %65 : tensor<2x3x2xf32>
    %67 = stablehlo.slice %arg1 [0:1] : (tensor<3xi32>) -> tensor<1xi32>
    %68 = stablehlo.reshape %67 : (tensor<1xi32>) -> tensor<i32>
    %69 = stablehlo.slice %arg2 [1:2] : (tensor<3xi32>) -> tensor<1xi32>
    %70 = stablehlo.reshape %69 : (tensor<1xi32>) -> tensor<i32>
    %c_19 = stablehlo.constant dense<0> : tensor<i32>
    %71 = stablehlo.compare LT, %68, %c_19, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %c_20 = stablehlo.constant dense<4> : tensor<i32>
    %72 = stablehlo.add %68, %c_20 : tensor<i32>
    %73 = stablehlo.select %71, %72, %68 : tensor<i1>, tensor<i32>
    %c_21 = stablehlo.constant dense<0> : tensor<i32>
    %74 = stablehlo.compare LT, %70, %c_21, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %c_22 = stablehlo.constant dense<6> : tensor<i32>
    %75 = stablehlo.add %70, %c_22 : tensor<i32>
    %76 = stablehlo.select %74, %75, %70 : tensor<i1>, tensor<i32>
    %c_23 = stablehlo.constant dense<9> : tensor<i32>
    %77 = stablehlo.dynamic_update_slice %arg0, %66, %73, %c_23, %76 : (tensor<4x5x6xf32>, tensor<2x3x2xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<4x5x6xf32>
    %cst = stablehlo.constant dense<1.500000e+00> : tensor<f32>
    %78 = stablehlo.pad %arg0, %cst, low = [1, -2, 0], high = [-1, 1, 2], interior = [0, 1, 2] : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<4x8x18xf32>
    %79 = stablehlo.slice %arg0 [0:4, 1:5:2, 0:6] : (tensor<4x5x6xf32>) -> tensor<4x2x6xf32>
    %80 = stablehlo.reverse %79, dims = [0] : tensor<4x2x6xf32>
    %81 = call @diagonal(%80) : (tensor<4x2x6xf32>) -> tensor<6x2xf32>
    %82 = stablehlo.slice %arg0 [0:1, 0:5, 0:6] : (tensor<4x5x6xf32>) -> tensor<1x5x6xf32>
    %83 = stablehlo.reshape %82 : (tensor<1x5x6xf32>) -> tensor<5x6xf32>
    %c_24 = stablehlo.constant dense<0> : tensor<i32>
    %84 = call @_pad(%83, %c_24) : (tensor<5x6xf32>, tensor<i32>) -> tensor<9x10xf32>
    return %6, %15, %32, %35, %38, %53, %64, %77, %78, %81, %84 : tensor<3x5x6xf32>, tensor<4x3x2xf32>, tensor<3x3x5xf32>, tensor<4x5x3xf32>, tensor<4x3x6xf32>, tensor<3x2x2x3xf32>, tensor<2x3x2xf32>, tensor<4x5x6xf32>, tensor<4x8x18xf32>, tensor<6x2xf32>, tensor<9x10xf32>
  }
  func.func private @_take(%arg0: tensor<4x5x6xf32>, %arg1: tensor<3xi32>) -> tensor<4x5x3xf32> {
    %0 = stablehlo.broadcast_in_dim %arg1, dims = [0] : (tensor<3xi32>) -> tensor<3x1xi32>
    %1 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 4, 5, 1>}> : (tensor<4x5x6xf32>, tensor<3x1xi32>) -> tensor<4x5x3xf32>
    return %1 : tensor<4x5x3xf32>
  }
  func.func private @take_along_axis(%arg0: tensor<4x5x6xf32>, %arg1: tensor<4x3x6xi32>) -> tensor<4x3x6xf32> {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<4x3x6xi32>
    %1 = stablehlo.compare LT, %arg1, %0, SIGNED : (tensor<4x3x6xi32>, tensor<4x3x6xi32>) -> tensor<4x3x6xi1>
    %c_0 = stablehlo.constant dense<5> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<4x3x6xi32>
    %3 = stablehlo.add %arg1, %2 : tensor<4x3x6xi32>
    %4 = stablehlo.select %1, %3, %arg1 : tensor<4x3x6xi1>, tensor<4x3x6xi32>
    %5 = stablehlo.reshape %4 : (tensor<4x3x6xi32>) -> tensor<4x3x6x1xi32>
    %c_1 = stablehlo.constant dense<4> : tensor<1xi32>
    %c_2 = stablehlo.constant dense<0> : tensor<i32>
    %6 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<4x3x6x1xi32>
    %7 = stablehlo.compare GE, %5, %6, SIGNED : (tensor<4x3x6x1xi32>, tensor<4x3x6x1xi32>) -> tensor<4x3x6x1xi1>
    %8 = stablehlo.broadcast_in_dim %c_1, dims = [3] : (tensor<1xi32>) -> tensor<1x1x1x1xi32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [0, 1, 2, 3] : (tensor<1x1x1x1xi32>) -> tensor<4x3x6x1xi32>
    %10 = stablehlo.compare LE, %5, %9, SIGNED : (tensor<4x3x6x1xi32>, tensor<4x3x6x1xi32>) -> tensor<4x3x6x1xi1>
    %11 = stablehlo.and %7, %10 : tensor<4x3x6x1xi1>
    %c_3 = stablehlo.constant dense<true> : tensor<i1>
    %12 = stablehlo.reduce(%11 init: %c_3) applies stablehlo.and across dimensions = [3] : (tensor<4x3x6x1xi1>, tensor<i1>) -> tensor<4x3x6xi1>
    %13 = "stablehlo.gather"(%arg0, %5) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0, 2], start_indices_batching_dims = [0, 2], start_index_map = [1], index_vector_dim = 3>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1, 1>}> : (tensor<4x5x6xf32>, tensor<4x3x6x1xi32>) -> tensor<4x3x6xf32>
    %cst = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %14 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x3x6xf32>
    %15 = stablehlo.select %12, %13, %14 : tensor<4x3x6xi1>, tensor<4x3x6xf32>
    return %15 : tensor<4x3x6xf32>
  }
  func.func private @diagonal(%arg0: tensor<4x2x6xf32>) -> tensor<6x2xf32> {
    %0 = stablehlo.transpose %arg0, dims = [2, 0, 1] : (tensor<4x2x6xf32>) -> tensor<6x4x2xf32>
    %1 = stablehlo.iota dim = 0 : tensor<2xi32>
    %2 = stablehlo.iota dim = 0 : tensor<2xi32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %3 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<2xi32>
    %4 = stablehlo.compare LT, %1, %3, SIGNED : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
    %c_0 = stablehlo.constant dense<4> : tensor<i32>
    %5 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<2xi32>
    %6 = stablehlo.add %1, %5 : tensor<2xi32>
    %7 = stablehlo.select %4, %6, %1 : tensor<2xi1>, tensor<2xi32>
    %c_1 = stablehlo.constant dense<0> : tensor<i32>
    %8 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<2xi32>
    %9 = stablehlo.compare LT, %2, %8, SIGNED : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
    %c_2 = stablehlo.constant dense<2> : tensor<i32>
    %10 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<2xi32>
    %11 = stablehlo.add %2, %10 : tensor<2xi32>
    %12 = stablehlo.select %9, %11, %2 : tensor<2xi1>, tensor<2xi32>
    %13 = stablehlo.broadcast_in_dim %7, dims = [0] : (tensor<2xi32>) -> tensor<2x1xi32>
    %14 = stablehlo.broadcast_in_dim %12, dims = [0] : (tensor<2xi32>) -> tensor<2x1xi32>
    %15 = stablehlo.concatenate %13, %14, dim = 1 : (tensor<2x1xi32>, tensor<2x1xi32>) -> tensor<2x2xi32>
    %16 = "stablehlo.gather"(%0, %15) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [1, 2], start_index_map = [1, 2], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 6, 1, 1>}> : (tensor<6x4x2xf32>, tensor<2x2xi32>) -> tensor<6x2xf32>
    return %16 : tensor<6x2xf32>
  }
  func.func private @_pad(%arg0: tensor<5x6xf32>, %arg1: tensor<i32>) -> tensor<9x10xf32> {
    %0 = stablehlo.slice %arg0 [0:1, 0:6] : (tensor<5x6xf32>) -> tensor<1x6xf32>
    %1 = stablehlo.slice %arg0 [1:3, 0:6] : (tensor<5x6xf32>) -> tensor<2x6xf32>
    %2 = call @_flip(%1) : (tensor<2x6xf32>) -> tensor<2x6xf32>
    %3 = stablehlo.concatenate %2, %arg0, dim = 0 : (tensor<2x6xf32>, tensor<5x6xf32>) -> tensor<7x6xf32>
    %4 = stablehlo.slice %3 [6:7, 0:6] : (tensor<7x6xf32>) -> tensor<1x6xf32>
    %5 = stablehlo.slice %3 [4:6, 0:6] : (tensor<7x6xf32>) -> tensor<2x6xf32>
    %6 = call @_flip(%5) : (tensor<2x6xf32>) -> tensor<2x6xf32>
    %7 = stablehlo.concatenate %3, %6, dim = 0 : (tensor<7x6xf32>, tensor<2x6xf32>) -> tensor<9x6xf32>
    %8 = stablehlo.slice %7 [0:9, 0:1] : (tensor<9x6xf32>) -> tensor<9x1xf32>
    %9 = stablehlo.slice %7 [0:9, 1:3] : (tensor<9x6xf32>) -> tensor<9x2xf32>
    %10 = call @_flip_0(%9) : (tensor<9x2xf32>) -> tensor<9x2xf32>
    %11 = stablehlo.concatenate %10, %7, dim = 1 : (tensor<9x2xf32>, tensor<9x6xf32>) -> tensor<9x8xf32>
    %12 = stablehlo.slice %11 [0:9, 7:8] : (tensor<9x8xf32>) -> tensor<9x1xf32>
    %13 = stablehlo.slice %11 [0:9, 5:7] : (tensor<9x8xf32>) -> tensor<9x2xf32>
    %14 = call @_flip_0(%13) : (tensor<9x2xf32>) -> tensor<9x2xf32>
    %15 = stablehlo.concatenate %11, %14, dim = 1 : (tensor<9x8xf32>, tensor<9x2xf32>) -> tensor<9x10xf32>
    return %15 : tensor<9x10xf32>
  }
  func.func private @_flip(%arg0: tensor<2x6xf32>) -> tensor<2x6xf32> {
    %0 = stablehlo.reverse %arg0, dims = [0] : tensor<2x6xf32>
    return %0 : tensor<2x6xf32>
  }
  func.func private @_flip_0(%arg0: tensor<9x2xf32>) -> tensor<9x2xf32> {
    %0 = stablehlo.reverse %arg0, dims = [1] : tensor<9x2xf32>
    return %0 : tensor<9x2xf32>
  }
}
