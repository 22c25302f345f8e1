module @jit_positioned attributes {jax.uses_shape_polymorphism = true, mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<?x?xi32>, %arg1: tensor<9x8xf32>) -> (tensor<?xi32> {jax.result_info = "result[0]"}, tensor<8xf32> {jax.result_info = "result[1]"}) {
    %c = stablehlo.constant dense<1> : tensor<i32>
    %0 = stablehlo.get_dimension_size %arg0, dim = 0 : (tensor<?x?xi32>) -> tensor<i32>
    %1 = stablehlo.get_dimension_size %arg0, dim = 1 : (tensor<?x?xi32>) -> tensor<i32>
    %2 = stablehlo.compare GE, %0, %c, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.custom_call @shape_assertion(%2, %0) {api_version = 2 : i32, error_message = "Input shapes do not match the polymorphic shapes specification. Expected value >= 1 for dimension variable 'batch'. Using the following polymorphic shapes specifications: args[0].shape = (batch, seq). Obtained dimension variables: 'batch' = {0} from specification 'batch' for dimension args[0].shape[0] (= {0}), . Please see https://docs.jax.dev/en/latest/export/shape_poly.html#shape-assertion-errors for more details.", has_side_effect = true} : (tensor<i1>, tensor<i32>) -> ()
    %3 = stablehlo.compare GE, %1, %c, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.custom_call @shape_assertion(%3, %0, %1) {api_version = 2 : i32, error_message = "Input shapes do not match the polymorphic shapes specification. Expected value >= 1 for dimension variable 'seq'. Using the following polymorphic shapes specifications: args[0].shape = (batch, seq). Obtained dimension variables: 'batch' = {0} from specification 'batch' for dimension args[0].shape[0] (= {0}), 'seq' = {1} from specification 'seq' for dimension args[0].shape[1] (= {1}), . Please see https://docs.jax.dev/en/latest/export/shape_poly.html#shape-assertion-errors for more details.", has_side_effect = true} : (tensor<i1>, tensor<i32>, tensor<i32>) -> ()
    %4:2 = call @_wrapped_jax_export_main(%0, %1, %arg0, %arg1) : (tensor<i32>, tensor<i32>, tensor<?x?xi32>, tensor<9x8xf32>) -> (tensor<?xi32>, tensor<8xf32>)
    return %4#0, %4#1 : tensor<?xi32>, tensor<8xf32>
  }
  func.func private @_wrapped_jax_export_main(%arg0: tensor<i32> {jax.global_constant = "batch"}, %arg1: tensor<i32> {jax.global_constant = "seq"}, %arg2: tensor<?x?xi32>, %arg3: tensor<9x8xf32>) -> (tensor<?xi32> {jax.result_info = "result[0]"}, tensor<8xf32> {jax.result_info = "result[1]"}) {
    %c = stablehlo.constant dense<-1> : tensor<i32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %cst_1 = stablehlo.constant dense<-2.38197633E+38> : tensor<f32>
    %c_2 = stablehlo.constant dense<true> : tensor<i1>
    %cst_3 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %c_4 = stablehlo.constant dense<4> : tensor<1xi32>
    %c_5 = stablehlo.constant dense<2> : tensor<1xi32>
    %c_6 = stablehlo.constant dense<9> : tensor<i32>
    %c_7 = stablehlo.constant dense<8> : tensor<1xi32>
    %cst_8 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %c_9 = stablehlo.constant dense<1> : tensor<1xi32>
    %c_10 = stablehlo.constant dense<0> : tensor<i32>
    %c_11 = stablehlo.constant dense<1> : tensor<i32>
    %0 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %1 = stablehlo.dynamic_iota %0, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
    %2 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %3 = stablehlo.dynamic_broadcast_in_dim %c_11, %2, dims = [] : (tensor<i32>, tensor<1xi32>) -> tensor<?xi32>
    %4 = stablehlo.multiply %3, %1 : tensor<?xi32>
    %5 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %6 = stablehlo.dynamic_broadcast_in_dim %c_10, %5, dims = [] : (tensor<i32>, tensor<1xi32>) -> tensor<?xi32>
    %7 = stablehlo.add %6, %4 : tensor<?xi32>
    %8 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %9 = stablehlo.concatenate %8, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %10 = stablehlo.dynamic_broadcast_in_dim %7, %9, dims = [0] : (tensor<?xi32>, tensor<2xi32>) -> tensor<?x1xi32>
    %11 = stablehlo.iota dim = 0 : tensor<8xi32>
    %12 = stablehlo.convert %11 : (tensor<8xi32>) -> tensor<8xf32>
    %13 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<8xf32>
    %14 = stablehlo.add %13, %12 : tensor<8xf32>
    %15 = stablehlo.convert %10 : (tensor<?x1xi32>) -> tensor<?x1xf32>
    %16 = stablehlo.broadcast_in_dim %14, dims = [1] : (tensor<8xf32>) -> tensor<1x8xf32>
    %17 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %18 = stablehlo.concatenate %17, %c_7, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %19 = stablehlo.dynamic_broadcast_in_dim %15, %18, dims = [0, 1] : (tensor<?x1xf32>, tensor<2xi32>) -> tensor<?x8xf32>
    %20 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %21 = stablehlo.concatenate %20, %c_7, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %22 = stablehlo.dynamic_broadcast_in_dim %16, %21, dims = [0, 1] : (tensor<1x8xf32>, tensor<2xi32>) -> tensor<?x8xf32>
    %23 = stablehlo.divide %19, %22 : tensor<?x8xf32>
    %24 = stablehlo.sine %23 : tensor<?x8xf32>
    %25 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %26 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %27 = stablehlo.concatenate %25, %26, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %28 = stablehlo.dynamic_broadcast_in_dim %c_10, %27, dims = [] : (tensor<i32>, tensor<2xi32>) -> tensor<?x?xi32>
    %29 = stablehlo.compare LT, %arg2, %28, SIGNED : (tensor<?x?xi32>, tensor<?x?xi32>) -> tensor<?x?xi1>
    %30 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %31 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %32 = stablehlo.concatenate %30, %31, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %33 = stablehlo.dynamic_broadcast_in_dim %c_6, %32, dims = [] : (tensor<i32>, tensor<2xi32>) -> tensor<?x?xi32>
    %34 = stablehlo.add %arg2, %33 : tensor<?x?xi32>
    %35 = stablehlo.select %29, %34, %arg2 : tensor<?x?xi1>, tensor<?x?xi32>
    %36 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %37 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %38 = stablehlo.concatenate %36, %37, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %39 = stablehlo.dynamic_broadcast_in_dim %35, %38, dims = [0, 1] : (tensor<?x?xi32>, tensor<3xi32>) -> tensor<?x?x1xi32>
    %40 = "stablehlo.gather"(%arg3, %39) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, slice_sizes = array<i64: 1, 8>}> : (tensor<9x8xf32>, tensor<?x?x1xi32>) -> tensor<?x?x8xf32>
    %41 = stablehlo.convert %24 : tensor<?x8xf32>
    %42 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %43 = stablehlo.concatenate %c_9, %42, %c_7, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %44 = stablehlo.dynamic_broadcast_in_dim %41, %43, dims = [1, 2] : (tensor<?x8xf32>, tensor<3xi32>) -> tensor<1x?x8xf32>
    %45 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %46 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %47 = stablehlo.concatenate %45, %46, %c_7, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %48 = stablehlo.dynamic_broadcast_in_dim %44, %47, dims = [0, 1, 2] : (tensor<1x?x8xf32>, tensor<3xi32>) -> tensor<?x?x8xf32>
    %49 = stablehlo.add %40, %48 : tensor<?x?x8xf32>
    %50 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %51 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %52 = stablehlo.concatenate %50, %51, %c_5, %c_4, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %53 = stablehlo.dynamic_reshape %49, %52 : (tensor<?x?x8xf32>, tensor<4xi32>) -> tensor<?x?x2x4xf32>
    %54 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %55 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %56 = stablehlo.concatenate %54, %55, %c_5, %c_9, %c_4, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<5xi32>
    %57 = stablehlo.dynamic_reshape %53, %56 : (tensor<?x?x2x4xf32>, tensor<5xi32>) -> tensor<?x?x2x1x4xf32>
    %58 = stablehlo.dot_general %57, %53, batching_dims = [0, 2] x [0, 2], contracting_dims = [4] x [3] : (tensor<?x?x2x1x4xf32>, tensor<?x?x2x4xf32>) -> tensor<?x2x?x1x?xf32>
    %59 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %60 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %61 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %62 = stablehlo.concatenate %59, %c_5, %60, %c_9, %61, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<5xi32>
    %63 = stablehlo.dynamic_broadcast_in_dim %cst_3, %62, dims = [] : (tensor<f32>, tensor<5xi32>) -> tensor<?x2x?x1x?xf32>
    %64 = stablehlo.multiply %58, %63 : tensor<?x2x?x1x?xf32>
    %65 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %66 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %67 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %68 = stablehlo.concatenate %65, %c_5, %66, %67, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %69 = stablehlo.dynamic_broadcast_in_dim %c_2, %68, dims = [] : (tensor<i1>, tensor<4xi32>) -> tensor<?x2x?x?xi1>
    %70 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %71 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %72 = stablehlo.concatenate %70, %71, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %73 = stablehlo.dynamic_broadcast_in_dim %c_2, %72, dims = [] : (tensor<i1>, tensor<2xi32>) -> tensor<?x?xi1>
    %74 = call @tril(%arg0, %arg1, %73) : (tensor<i32>, tensor<i32>, tensor<?x?xi1>) -> tensor<?x?xi1>
    %75 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %76 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %77 = stablehlo.concatenate %c_9, %c_9, %75, %76, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %78 = stablehlo.dynamic_broadcast_in_dim %74, %77, dims = [2, 3] : (tensor<?x?xi1>, tensor<4xi32>) -> tensor<1x1x?x?xi1>
    %79 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %80 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %81 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %82 = stablehlo.concatenate %79, %c_5, %80, %81, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %83 = stablehlo.dynamic_broadcast_in_dim %78, %82, dims = [0, 1, 2, 3] : (tensor<1x1x?x?xi1>, tensor<4xi32>) -> tensor<?x2x?x?xi1>
    %84 = stablehlo.and %69, %83 : tensor<?x2x?x?xi1>
    %85 = call @_where(%arg0, %arg1, %84, %64, %cst_1) : (tensor<i32>, tensor<i32>, tensor<?x2x?x?xi1>, tensor<?x2x?x1x?xf32>, tensor<f32>) -> tensor<1x?x2x?x?xf32>
    %86 = stablehlo.reduce(%85 init: %cst_0) applies stablehlo.maximum across dimensions = [4] : (tensor<1x?x2x?x?xf32>, tensor<f32>) -> tensor<1x?x2x?xf32>
    %87 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %88 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %89 = stablehlo.concatenate %c_9, %87, %c_5, %88, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %90 = stablehlo.dynamic_broadcast_in_dim %cst_0, %89, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<1x?x2x?xf32>
    %91 = stablehlo.maximum %90, %86 : tensor<1x?x2x?xf32>
    %92 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %93 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %94 = stablehlo.concatenate %c_9, %92, %c_5, %93, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<5xi32>
    %95 = stablehlo.dynamic_broadcast_in_dim %91, %94, dims = [0, 1, 2, 3] : (tensor<1x?x2x?xf32>, tensor<5xi32>) -> tensor<1x?x2x?x1xf32>
    %96 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %97 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %98 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %99 = stablehlo.concatenate %c_9, %96, %c_5, %97, %98, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<5xi32>
    %100 = stablehlo.dynamic_broadcast_in_dim %95, %99, dims = [0, 1, 2, 3, 4] : (tensor<1x?x2x?x1xf32>, tensor<5xi32>) -> tensor<1x?x2x?x?xf32>
    %101 = stablehlo.subtract %85, %100 : tensor<1x?x2x?x?xf32>
    %102 = stablehlo.exponential %101 : tensor<1x?x2x?x?xf32>
    %103 = stablehlo.reduce(%102 init: %cst) applies stablehlo.add across dimensions = [4] : (tensor<1x?x2x?x?xf32>, tensor<f32>) -> tensor<1x?x2x?xf32>
    %104 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %105 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %106 = stablehlo.concatenate %c_9, %104, %c_5, %105, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<5xi32>
    %107 = stablehlo.dynamic_broadcast_in_dim %103, %106, dims = [0, 1, 2, 3] : (tensor<1x?x2x?xf32>, tensor<5xi32>) -> tensor<1x?x2x?x1xf32>
    %108 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %109 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %110 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %111 = stablehlo.concatenate %c_9, %108, %c_5, %109, %110, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<5xi32>
    %112 = stablehlo.dynamic_broadcast_in_dim %107, %111, dims = [0, 1, 2, 3, 4] : (tensor<1x?x2x?x1xf32>, tensor<5xi32>) -> tensor<1x?x2x?x?xf32>
    %113 = stablehlo.divide %102, %112 : tensor<1x?x2x?x?xf32>
    %114 = stablehlo.dot_general %53, %113, batching_dims = [0, 2] x [1, 2], contracting_dims = [1] x [4] : (tensor<?x?x2x4xf32>, tensor<1x?x2x?x?xf32>) -> tensor<?x2x4x1x?xf32>
    %115 = stablehlo.transpose %114, dims = [3, 0, 4, 1, 2] : (tensor<?x2x4x1x?xf32>) -> tensor<1x?x?x2x4xf32>
    %116 = stablehlo.transpose %115, dims = [1, 2, 3, 0, 4] : (tensor<1x?x?x2x4xf32>) -> tensor<?x?x2x1x4xf32>
    %117 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %118 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %119 = stablehlo.concatenate %117, %118, %c_5, %c_4, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %120 = stablehlo.dynamic_reshape %116, %119 : (tensor<?x?x2x1x4xf32>, tensor<4xi32>) -> tensor<?x?x2x4xf32>
    %121 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %122 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %123 = stablehlo.concatenate %121, %122, %c_7, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %124 = stablehlo.dynamic_reshape %120, %123 : (tensor<?x?x2x4xf32>, tensor<3xi32>) -> tensor<?x?x8xf32>
    %125 = stablehlo.convert %arg1 : tensor<i32>
    %126 = stablehlo.add %125, %c : tensor<i32>
    %127 = stablehlo.convert %126 : tensor<i32>
    %128 = stablehlo.broadcast_in_dim %127, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %129 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %130 = stablehlo.concatenate %129, %c_9, %c_7, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %131 = "stablehlo.dynamic_gather"(%124, %128, %130) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], collapsed_slice_dims = [1], start_index_map = [1]>, indices_are_sorted = true}> : (tensor<?x?x8xf32>, tensor<1xi32>, tensor<3xi32>) -> tensor<?x8xf32>
    %132 = call @argmax(%arg0, %arg1, %131) : (tensor<i32>, tensor<i32>, tensor<?x8xf32>) -> tensor<?xi32>
    %133 = stablehlo.multiply %arg1, %arg0 : tensor<i32>
    %134 = stablehlo.reshape %133 : (tensor<i32>) -> tensor<1xi32>
    %135 = stablehlo.concatenate %134, %c_7, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %136 = stablehlo.dynamic_reshape %124, %135 : (tensor<?x?x8xf32>, tensor<2xi32>) -> tensor<?x8xf32>
    %137 = stablehlo.multiply %arg1, %arg0 : tensor<i32>
    %138 = stablehlo.convert %137 : (tensor<i32>) -> tensor<f32>
    %139 = stablehlo.reduce(%136 init: %cst) applies stablehlo.add across dimensions = [0] : (tensor<?x8xf32>, tensor<f32>) -> tensor<8xf32>
    %140 = stablehlo.broadcast_in_dim %138, dims = [] : (tensor<f32>) -> tensor<8xf32>
    %141 = stablehlo.divide %139, %140 : tensor<8xf32>
    return %132, %141 : tensor<?xi32>, tensor<8xf32>
  }
  func.func private @tril(%arg0: tensor<i32> {jax.global_constant = "batch"}, %arg1: tensor<i32> {jax.global_constant = "seq"}, %arg2: tensor<?x?xi1>) -> tensor<?x?xi1> {
    %c = stablehlo.constant dense<false> : tensor<i1>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %1 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %2 = stablehlo.concatenate %0, %1, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %3 = stablehlo.dynamic_iota %2, dim = 0 : (tensor<2xi32>) -> tensor<?x?xi32>
    %4 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %5 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %6 = stablehlo.concatenate %4, %5, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %7 = stablehlo.dynamic_broadcast_in_dim %c_0, %6, dims = [] : (tensor<i32>, tensor<2xi32>) -> tensor<?x?xi32>
    %8 = stablehlo.add %3, %7 : tensor<?x?xi32>
    %9 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %10 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %11 = stablehlo.concatenate %9, %10, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %12 = stablehlo.dynamic_iota %11, dim = 1 : (tensor<2xi32>) -> tensor<?x?xi32>
    %13 = stablehlo.compare GE, %8, %12, SIGNED : (tensor<?x?xi32>, tensor<?x?xi32>) -> tensor<?x?xi1>
    %14 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %15 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %16 = stablehlo.concatenate %14, %15, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %17 = stablehlo.dynamic_broadcast_in_dim %c, %16, dims = [] : (tensor<i1>, tensor<2xi32>) -> tensor<?x?xi1>
    %18 = stablehlo.select %13, %arg2, %17 : tensor<?x?xi1>, tensor<?x?xi1>
    return %18 : tensor<?x?xi1>
  }
  func.func private @_where(%arg0: tensor<i32> {jax.global_constant = "batch"}, %arg1: tensor<i32> {jax.global_constant = "seq"}, %arg2: tensor<?x2x?x?xi1>, %arg3: tensor<?x2x?x1x?xf32>, %arg4: tensor<f32>) -> tensor<1x?x2x?x?xf32> {
    %c = stablehlo.constant dense<1> : tensor<1xi32>
    %c_0 = stablehlo.constant dense<2> : tensor<1xi32>
    %0 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %1 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %2 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %3 = stablehlo.concatenate %0, %c_0, %1, %2, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %4 = stablehlo.dynamic_broadcast_in_dim %arg4, %3, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<?x2x?x?xf32>
    %5 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %6 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %7 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %8 = stablehlo.concatenate %c, %5, %c_0, %6, %7, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<5xi32>
    %9 = stablehlo.dynamic_broadcast_in_dim %arg2, %8, dims = [1, 2, 3, 4] : (tensor<?x2x?x?xi1>, tensor<5xi32>) -> tensor<1x?x2x?x?xi1>
    %10 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %11 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %12 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %13 = stablehlo.concatenate %c, %10, %c_0, %11, %12, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<5xi32>
    %14 = stablehlo.dynamic_broadcast_in_dim %4, %13, dims = [1, 2, 3, 4] : (tensor<?x2x?x?xf32>, tensor<5xi32>) -> tensor<1x?x2x?x?xf32>
    %15 = stablehlo.transpose %arg3, dims = [3, 0, 1, 2, 4] : (tensor<?x2x?x1x?xf32>) -> tensor<1x?x2x?x?xf32>
    %16 = stablehlo.select %9, %15, %14 : tensor<1x?x2x?x?xi1>, tensor<1x?x2x?x?xf32>
    return %16 : tensor<1x?x2x?x?xf32>
  }
  func.func private @argmax(%arg0: tensor<i32>, %arg1: tensor<i32>, %arg2: tensor<?x8xf32>) -> tensor<?xi32> {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %c_0 = stablehlo.constant dense<8> : tensor<1xi32>
    %0 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %1 = stablehlo.concatenate %0, %c_0, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %2 = stablehlo.dynamic_iota %1, dim = 1 : (tensor<2xi32>) -> tensor<?x8xi32>
    %3:2 = stablehlo.reduce(%arg2 init: %cst), (%2 init: %c) across dimensions = [1] : (tensor<?x8xf32>, tensor<?x8xi32>, tensor<f32>, tensor<i32>) -> (tensor<?xf32>, tensor<?xi32>)
     reducer(%arg3: tensor<f32>, %arg5: tensor<f32>) (%arg4: tensor<i32>, %arg6: tensor<i32>)  {
      %4 = stablehlo.compare GT, %arg3, %arg5, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %5 = stablehlo.compare NE, %arg3, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %6 = stablehlo.or %4, %5 : tensor<i1>
      %7 = stablehlo.compare EQ, %arg3, %arg5, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %8 = stablehlo.compare LT, %arg4, %arg6, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %9 = stablehlo.and %7, %8 : tensor<i1>
      %10 = stablehlo.or %6, %9 : tensor<i1>
      %11 = stablehlo.select %6, %arg3, %arg5 : tensor<i1>, tensor<f32>
      %12 = stablehlo.select %10, %arg4, %arg6 : tensor<i1>, tensor<i32>
      stablehlo.return %11, %12 : tensor<f32>, tensor<i32>
    }
    return %3#1 : tensor<?xi32>
  }
}
