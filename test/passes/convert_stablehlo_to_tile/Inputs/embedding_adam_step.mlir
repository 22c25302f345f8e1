module @jit_fn attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<11x6xf32>, %arg1: tensor<11x6xf32>, %arg2: tensor<11x6xf32>, %arg3: tensor<i32>, %arg4: tensor<9xi32>, %arg5: tensor<9xi32>) -> (tensor<11x6xf32> {jax.result_info = "result[0]"}, tensor<11x6xf32> {jax.result_info = "result[1]"}, tensor<11x6xf32> {jax.result_info = "result[2]"}, tensor<f32> {jax.result_info = "result[3]"}) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<9xi32>
    %1 = stablehlo.compare LT, %arg4, %0, SIGNED : (tensor<9xi32>, tensor<9xi32>) -> tensor<9xi1>
    %c_0 = stablehlo.constant dense<11> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<9xi32>
    %3 = stablehlo.add %arg4, %2 : tensor<9xi32>
    %4 = stablehlo.select %1, %3, %arg4 : tensor<9xi1>, tensor<9xi32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0] : (tensor<9xi32>) -> tensor<9x1xi32>
    %6 = "stablehlo.gather"(%arg0, %5) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 6>}> : (tensor<11x6xf32>, tensor<9x1xi32>) -> tensor<9x6xf32>
    %7 = stablehlo.tanh %6 : tensor<9x6xf32>
    %8 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<11x6xf32>) -> tensor<6x11xf32>
    %9 = stablehlo.dot_general %7, %8, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<9x6xf32>, tensor<6x11xf32>) -> tensor<9x11xf32>
    %10 = stablehlo.broadcast_in_dim %arg5, dims = [0] : (tensor<9xi32>) -> tensor<9x1xi32>
    %11:2 = call @take_along_axis(%9, %10) : (tensor<9x11xf32>, tensor<9x1xi32>) -> (tensor<9x1xf32>, tensor<9x1x1xi32>)
    %12 = stablehlo.reshape %11#0 : (tensor<9x1xf32>) -> tensor<9xf32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %13 = stablehlo.reduce(%9 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<9x11xf32>, tensor<f32>) -> tensor<9xf32>
    %14 = stablehlo.reshape %13 : (tensor<9xf32>) -> tensor<9x1xf32>
    %15 = stablehlo.broadcast_in_dim %14, dims = [0, 1] : (tensor<9x1xf32>) -> tensor<9x11xf32>
    %16 = stablehlo.compare EQ, %9, %15, FLOAT : (tensor<9x11xf32>, tensor<9x11xf32>) -> tensor<9x11xi1>
    %17 = stablehlo.convert %16 : (tensor<9x11xi1>) -> tensor<9x11xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %18 = stablehlo.reduce(%17 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<9x11xf32>, tensor<f32>) -> tensor<9xf32>
    %cst_2 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %19 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<9xf32>
    %20 = stablehlo.maximum %19, %13 : tensor<9xf32>
    %21 = stablehlo.compare EQ, %13, %20, FLOAT : (tensor<9xf32>, tensor<9xf32>) -> tensor<9xi1>
    %cst_3 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %22 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<9xf32>
    %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %23 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<9xf32>
    %24 = stablehlo.select %21, %22, %23 : tensor<9xi1>, tensor<9xf32>
    %cst_5 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %25 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<9xf32>
    %26 = stablehlo.compare EQ, %25, %20, FLOAT : (tensor<9xf32>, tensor<9xf32>) -> tensor<9xi1>
    %cst_6 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %27 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<9xf32>
    %cst_7 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %28 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<9xf32>
    %29 = stablehlo.select %26, %27, %28 : tensor<9xi1>, tensor<9xf32>
    %30 = stablehlo.divide %24, %29 : tensor<9xf32>
    %31 = stablehlo.is_finite %20 : (tensor<9xf32>) -> tensor<9xi1>
    %cst_8 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %32 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<9xf32>
    %33 = stablehlo.select %31, %20, %32 : tensor<9xi1>, tensor<9xf32>
    %cst_9 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %34 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<9xf32>
    %35 = stablehlo.broadcast_in_dim %33, dims = [0] : (tensor<9xf32>) -> tensor<9x1xf32>
    %36 = stablehlo.broadcast_in_dim %35, dims = [0, 1] : (tensor<9x1xf32>) -> tensor<9x11xf32>
    %37 = stablehlo.subtract %9, %36 : tensor<9x11xf32>
    %38 = stablehlo.exponential %37 : tensor<9x11xf32>
    %cst_10 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %39 = stablehlo.reduce(%38 init: %cst_10) applies stablehlo.add across dimensions = [1] : (tensor<9x11xf32>, tensor<f32>) -> tensor<9xf32>
    %40 = stablehlo.sign %39 : tensor<9xf32>
    %41 = stablehlo.abs %39 : tensor<9xf32>
    %cst_11 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %42 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<9xf32>
    %43 = stablehlo.compare GE, %39, %42, FLOAT : (tensor<9xf32>, tensor<9xf32>) -> tensor<9xi1>
    %44 = stablehlo.log %41 : tensor<9xf32>
    %45 = stablehlo.add %44, %33 : tensor<9xf32>
    %46 = stablehlo.subtract %45, %12 : tensor<9xf32>
    %cst_12 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %47 = stablehlo.reduce(%46 init: %cst_12) applies stablehlo.add across dimensions = [0] : (tensor<9xf32>, tensor<f32>) -> tensor<f32>
    %cst_13 = stablehlo.constant dense<9.000000e+00> : tensor<f32>
    %48 = stablehlo.divide %47, %cst_13 : tensor<f32>
    %cst_14 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %cst_15 = stablehlo.constant dense<9.000000e+00> : tensor<f32>
    %49 = stablehlo.divide %cst_14, %cst_15 : tensor<f32>
    %50 = stablehlo.broadcast_in_dim %49, dims = [] : (tensor<f32>) -> tensor<9xf32>
    %51 = stablehlo.negate %50 : tensor<9xf32>
    %52 = stablehlo.divide %50, %41 : tensor<9xf32>
    %cst_16 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %53 = stablehlo.broadcast_in_dim %cst_16, dims = [] : (tensor<f32>) -> tensor<9xf32>
    %54 = stablehlo.select %43, %53, %52 : tensor<9xi1>, tensor<9xf32>
    %55 = stablehlo.select %43, %52, %53 : tensor<9xi1>, tensor<9xf32>
    %56 = stablehlo.negate %54 : tensor<9xf32>
    %57 = stablehlo.add %55, %56 : tensor<9xf32>
    %58 = stablehlo.broadcast_in_dim %57, dims = [0] : (tensor<9xf32>) -> tensor<9x11xf32>
    %59 = stablehlo.multiply %58, %38 : tensor<9x11xf32>
    %60 = stablehlo.broadcast_in_dim %51, dims = [0] : (tensor<9xf32>) -> tensor<9x1xf32>
    %61 = call @take_along_axis_0(%11#1, %60) : (tensor<9x1x1xi32>, tensor<9x1xf32>) -> tensor<9x11xf32>
    %62 = stablehlo.add %59, %61 : tensor<9x11xf32>
    %63:3 = stablehlo.optimization_barrier %arg0, %6, %62 : tensor<11x6xf32>, tensor<9x6xf32>, tensor<9x11xf32>
    %64 = stablehlo.tanh %63#1 : tensor<9x6xf32>
    %cst_17 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %65 = stablehlo.broadcast_in_dim %cst_17, dims = [] : (tensor<f32>) -> tensor<9x6xf32>
    %66 = stablehlo.subtract %65, %64 : tensor<9x6xf32>
    %67 = stablehlo.transpose %63#0, dims = [1, 0] : (tensor<11x6xf32>) -> tensor<6x11xf32>
    %68 = stablehlo.dot_general %63#2, %64, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<9x11xf32>, tensor<9x6xf32>) -> tensor<11x6xf32>
    %69 = stablehlo.transpose %68, dims = [1, 0] : (tensor<11x6xf32>) -> tensor<6x11xf32>
    %70 = stablehlo.dot_general %63#2, %67, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<9x11xf32>, tensor<6x11xf32>) -> tensor<9x6xf32>
    %71 = stablehlo.transpose %69, dims = [1, 0] : (tensor<6x11xf32>) -> tensor<11x6xf32>
    %72 = stablehlo.multiply %70, %66 : tensor<9x6xf32>
    %73 = stablehlo.multiply %72, %64 : tensor<9x6xf32>
    %74 = stablehlo.add %72, %73 : tensor<9x6xf32>
    %cst_18 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %75 = stablehlo.broadcast_in_dim %cst_18, dims = [] : (tensor<f32>) -> tensor<11x6xf32>
    %76 = "stablehlo.scatter"(%75, %5, %74) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg6: tensor<f32>, %arg7: tensor<f32>):
      %112 = stablehlo.add %arg6, %arg7 : tensor<f32>
      stablehlo.return %112 : tensor<f32>
    }) : (tensor<11x6xf32>, tensor<9x1xi32>, tensor<9x6xf32>) -> tensor<11x6xf32>
    %77 = stablehlo.add %71, %76 : tensor<11x6xf32>
    %78 = call @norm(%77) : (tensor<11x6xf32>) -> tensor<f32>
    %cst_19 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %79 = stablehlo.maximum %cst_19, %78 : tensor<f32>
    %80 = stablehlo.broadcast_in_dim %79, dims = [] : (tensor<f32>) -> tensor<11x6xf32>
    %81 = stablehlo.divide %77, %80 : tensor<11x6xf32>
    %cst_20 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %82 = stablehlo.broadcast_in_dim %cst_20, dims = [] : (tensor<f32>) -> tensor<11x6xf32>
    %83 = stablehlo.multiply %82, %arg1 : tensor<11x6xf32>
    %cst_21 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %84 = stablehlo.broadcast_in_dim %cst_21, dims = [] : (tensor<f32>) -> tensor<11x6xf32>
    %85 = stablehlo.multiply %84, %81 : tensor<11x6xf32>
    %86 = stablehlo.add %83, %85 : tensor<11x6xf32>
    %cst_22 = stablehlo.constant dense<9.990000e-01> : tensor<f32>
    %87 = stablehlo.broadcast_in_dim %cst_22, dims = [] : (tensor<f32>) -> tensor<11x6xf32>
    %88 = stablehlo.multiply %87, %arg2 : tensor<11x6xf32>
    %89 = stablehlo.multiply %81, %81 : tensor<11x6xf32>
    %cst_23 = stablehlo.constant dense<1.000000e-03> : tensor<f32>
    %90 = stablehlo.broadcast_in_dim %cst_23, dims = [] : (tensor<f32>) -> tensor<11x6xf32>
    %91 = stablehlo.multiply %90, %89 : tensor<11x6xf32>
    %92 = stablehlo.add %88, %91 : tensor<11x6xf32>
    %93 = stablehlo.convert %arg3 : (tensor<i32>) -> tensor<f32>
    %cst_24 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %94 = stablehlo.convert %arg3 : (tensor<i32>) -> tensor<f32>
    %95 = stablehlo.power %cst_24, %94 : tensor<f32>
    %cst_25 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %96 = stablehlo.subtract %cst_25, %95 : tensor<f32>
    %97 = stablehlo.broadcast_in_dim %96, dims = [] : (tensor<f32>) -> tensor<11x6xf32>
    %98 = stablehlo.divide %86, %97 : tensor<11x6xf32>
    %99 = stablehlo.convert %arg3 : (tensor<i32>) -> tensor<f32>
    %cst_26 = stablehlo.constant dense<9.990000e-01> : tensor<f32>
    %100 = stablehlo.convert %arg3 : (tensor<i32>) -> tensor<f32>
    %101 = stablehlo.power %cst_26, %100 : tensor<f32>
    %cst_27 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %102 = stablehlo.subtract %cst_27, %101 : tensor<f32>
    %103 = stablehlo.broadcast_in_dim %102, dims = [] : (tensor<f32>) -> tensor<11x6xf32>
    %104 = stablehlo.divide %92, %103 : tensor<11x6xf32>
    %105 = stablehlo.sqrt %104 : tensor<11x6xf32>
    %cst_28 = stablehlo.constant dense<9.99999993E-9> : tensor<f32>
    %106 = stablehlo.broadcast_in_dim %cst_28, dims = [] : (tensor<f32>) -> tensor<11x6xf32>
    %107 = stablehlo.add %105, %106 : tensor<11x6xf32>
    %108 = stablehlo.divide %98, %107 : tensor<11x6xf32>
    %cst_29 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %109 = stablehlo.broadcast_in_dim %cst_29, dims = [] : (tensor<f32>) -> tensor<11x6xf32>
    %110 = stablehlo.multiply %109, %108 : tensor<11x6xf32>
    %111 = stablehlo.subtract %arg0, %110 : tensor<11x6xf32>
    return %111, %86, %92, %48 : tensor<11x6xf32>, tensor<11x6xf32>, tensor<11x6xf32>, tensor<f32>
  }
  func.func private @take_along_axis(%arg0: tensor<9x11xf32>, %arg1: tensor<9x1xi32>) -> (tensor<9x1xf32>, tensor<9x1x1xi32>) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<9x1xi32>
    %1 = stablehlo.compare LT, %arg1, %0, SIGNED : (tensor<9x1xi32>, tensor<9x1xi32>) -> tensor<9x1xi1>
    %c_0 = stablehlo.constant dense<11> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<9x1xi32>
    %3 = stablehlo.add %arg1, %2 : tensor<9x1xi32>
    %4 = stablehlo.select %1, %3, %arg1 : tensor<9x1xi1>, tensor<9x1xi32>
    %5 = stablehlo.reshape %4 : (tensor<9x1xi32>) -> tensor<9x1x1xi32>
    %c_1 = stablehlo.constant dense<10> : tensor<1xi32>
    %c_2 = stablehlo.constant dense<0> : tensor<i32>
    %6 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<9x1x1xi32>
    %7 = stablehlo.compare GE, %5, %6, SIGNED : (tensor<9x1x1xi32>, tensor<9x1x1xi32>) -> tensor<9x1x1xi1>
    %8 = stablehlo.broadcast_in_dim %c_1, dims = [2] : (tensor<1xi32>) -> tensor<1x1x1xi32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [0, 1, 2] : (tensor<1x1x1xi32>) -> tensor<9x1x1xi32>
    %10 = stablehlo.compare LE, %5, %9, SIGNED : (tensor<9x1x1xi32>, tensor<9x1x1xi32>) -> tensor<9x1x1xi1>
    %11 = stablehlo.and %7, %10 : tensor<9x1x1xi1>
    %c_3 = stablehlo.constant dense<true> : tensor<i1>
    %12 = stablehlo.reduce(%11 init: %c_3) applies stablehlo.and across dimensions = [2] : (tensor<9x1x1xi1>, tensor<i1>) -> tensor<9x1xi1>
    %13 = "stablehlo.gather"(%arg0, %5) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>}> : (tensor<9x11xf32>, tensor<9x1x1xi32>) -> tensor<9x1xf32>
    %cst = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %14 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<9x1xf32>
    %15 = stablehlo.select %12, %13, %14 : tensor<9x1xi1>, tensor<9x1xf32>
    return %15, %5 : tensor<9x1xf32>, tensor<9x1x1xi32>
  }
  func.func private @take_along_axis_0(%arg0: tensor<9x1x1xi32>, %arg1: tensor<9x1xf32>) -> tensor<9x11xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<9x11xf32>
    %1 = "stablehlo.scatter"(%0, %arg0, %arg1) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>, unique_indices = false}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
      %2 = stablehlo.add %arg2, %arg3 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<9x11xf32>, tensor<9x1x1xi32>, tensor<9x1xf32>) -> tensor<9x11xf32>
    return %1 : tensor<9x11xf32>
  }
  func.func private @norm(%arg0: tensor<11x6xf32>) -> tensor<f32> {
    %0 = stablehlo.multiply %arg0, %arg0 : tensor<11x6xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [0, 1] : (tensor<11x6xf32>, tensor<f32>) -> tensor<f32>
    %2 = stablehlo.sqrt %1 : tensor<f32>
    return %2 : tensor<f32>
  }
}
