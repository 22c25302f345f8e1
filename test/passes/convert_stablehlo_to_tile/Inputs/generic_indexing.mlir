"builtin.module"() <{sym_name = "jit_fn"}> ({
  "func.func"() <{arg_attrs = [{}, {}, {}], function_type = (tensor<4x5x6xf32>, tensor<3xi32>, tensor<3xi32>) -> (tensor<3x5x6xf32>, tensor<4x3x2xf32>, tensor<3x3x5xf32>, tensor<4x5x3xf32>, tensor<4x3x6xf32>, tensor<3x2x2x3xf32>, tensor<2x3x2xf32>, tensor<4x5x6xf32>, tensor<4x8x18xf32>, tensor<6x2xf32>, tensor<9x10xf32>), res_attrs = [{jax.result_info = "result[0]"}, {jax.result_info = "result[1]"}, {jax.result_info = "result[2]"}, {jax.result_info = "result[3]"}, {jax.result_info = "result[4]"}, {jax.result_info = "result[5]"}, {jax.result_info = "result[6]"}, {jax.result_info = "result[7]"}, {jax.result_info = "result[8]"}, {jax.result_info = "result[9]"}, {jax.result_info = "result[10]"}], sym_name = "main", sym_visibility = "public"}> ({
  ^bb0(%arg11: tensor<4x5x6xf32>, %arg12: tensor<3xi32>, %arg13: tensor<3xi32>):
    %64 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %65 = "stablehlo.broadcast_in_dim"(%64) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<3xi32>
    %66 = "stablehlo.compare"(%arg12, %65) <{compare_type = #stablehlo<comparison_type SIGNED>, comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
    %67 = "stablehlo.constant"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
    %68 = "stablehlo.broadcast_in_dim"(%67) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<3xi32>
    %69 = "stablehlo.add"(%arg12, %68) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
    %70 = "stablehlo.select"(%66, %69, %arg12) : (tensor<3xi1>, tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
    %71 = "stablehlo.broadcast_in_dim"(%70) <{broadcast_dimensions = array<i64: 0>}> : (tensor<3xi32>) -> tensor<3x1xi32>
    %72 = "stablehlo.gather"(%arg11, %71) <{dimension_numbers = #stablehlo.gather<offset_dims = [1, 2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 5, 6>}> : (tensor<4x5x6xf32>, tensor<3x1xi32>) -> tensor<3x5x6xf32>
    %73 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %74 = "stablehlo.broadcast_in_dim"(%73) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<3xi32>
    %75 = "stablehlo.compare"(%arg12, %74) <{compare_type = #stablehlo<comparison_type SIGNED>, comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
    %76 = "stablehlo.constant"() <{value = dense<5> : tensor<i32>}> : () -> tensor<i32>
    %77 = "stablehlo.broadcast_in_dim"(%76) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<3xi32>
    %78 = "stablehlo.add"(%arg12, %77) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
    %79 = "stablehlo.select"(%75, %78, %arg12) : (tensor<3xi1>, tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
    %80 = "stablehlo.broadcast_in_dim"(%79) <{broadcast_dimensions = array<i64: 0>}> : (tensor<3xi32>) -> tensor<3x1xi32>
    %81 = "stablehlo.constant"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
    %82 = "stablehlo.broadcast_in_dim"(%81) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<3x1xi32>
    %83 = "stablehlo.concatenate"(%80, %82) <{dimension = 1 : i64}> : (tensor<3x1xi32>, tensor<3x1xi32>) -> tensor<3x2xi32>
    %84 = "stablehlo.gather"(%arg11, %83) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2], collapsed_slice_dims = [1], start_index_map = [1, 2], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 4, 1, 2>}> : (tensor<4x5x6xf32>, tensor<3x2xi32>) -> tensor<4x3x2xf32>
    %85 = "stablehlo.broadcast_in_dim"(%arg12) <{broadcast_dimensions = array<i64: 0>}> : (tensor<3xi32>) -> tensor<3x1xi32>
    %86 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %87 = "stablehlo.broadcast_in_dim"(%86) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<3x1xi32>
    %88 = "stablehlo.compare"(%85, %87) <{compare_type = #stablehlo<comparison_type SIGNED>, comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<3x1xi32>, tensor<3x1xi32>) -> tensor<3x1xi1>
    %89 = "stablehlo.constant"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
    %90 = "stablehlo.broadcast_in_dim"(%89) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<3x1xi32>
    %91 = "stablehlo.add"(%85, %90) : (tensor<3x1xi32>, tensor<3x1xi32>) -> tensor<3x1xi32>
    %92 = "stablehlo.select"(%88, %91, %85) : (tensor<3x1xi1>, tensor<3x1xi32>, tensor<3x1xi32>) -> tensor<3x1xi32>
    %93 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %94 = "stablehlo.broadcast_in_dim"(%93) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<3xi32>
    %95 = "stablehlo.compare"(%arg13, %94) <{compare_type = #stablehlo<comparison_type SIGNED>, comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
    %96 = "stablehlo.constant"() <{value = dense<6> : tensor<i32>}> : () -> tensor<i32>
    %97 = "stablehlo.broadcast_in_dim"(%96) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<3xi32>
    %98 = "stablehlo.add"(%arg13, %97) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
    %99 = "stablehlo.select"(%95, %98, %arg13) : (tensor<3xi1>, tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
    %100 = "stablehlo.broadcast_in_dim"(%92) <{broadcast_dimensions = array<i64: 0, 1>}> : (tensor<3x1xi32>) -> tensor<3x3xi32>
    %101 = "stablehlo.broadcast_in_dim"(%99) <{broadcast_dimensions = array<i64: 1>}> : (tensor<3xi32>) -> tensor<3x3xi32>
    %102 = "stablehlo.broadcast_in_dim"(%100) <{broadcast_dimensions = array<i64: 0, 1>}> : (tensor<3x3xi32>) -> tensor<3x3x1xi32>
    %103 = "stablehlo.broadcast_in_dim"(%101) <{broadcast_dimensions = array<i64: 0, 1>}> : (tensor<3x3xi32>) -> tensor<3x3x1xi32>
    %104 = "stablehlo.concatenate"(%102, %103) <{dimension = 2 : i64}> : (tensor<3x3x1xi32>, tensor<3x3x1xi32>) -> tensor<3x3x2xi32>
    %105 = "stablehlo.gather"(%arg11, %104) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0, 2], start_index_map = [0, 2], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 5, 1>}> : (tensor<4x5x6xf32>, tensor<3x3x2xi32>) -> tensor<3x3x5xf32>
    %106 = "stablehlo.constant"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
    %107 = "stablehlo.broadcast_in_dim"(%106) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<3xi32>
    %108 = "stablehlo.multiply"(%arg12, %107) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
    %109 = "func.call"(%arg11, %108) <{callee = @_take}> : (tensor<4x5x6xf32>, tensor<3xi32>) -> tensor<4x5x3xf32>
    %110 = "stablehlo.broadcast_in_dim"(%arg13) <{broadcast_dimensions = array<i64: 0>}> : (tensor<3xi32>) -> tensor<3x1xi32>
    %111 = "stablehlo.broadcast_in_dim"(%110) <{broadcast_dimensions = array<i64: 1, 2>}> : (tensor<3x1xi32>) -> tensor<4x3x6xi32>
    %112 = "func.call"(%arg11, %111) <{callee = @take_along_axis}> : (tensor<4x5x6xf32>, tensor<4x3x6xi32>) -> tensor<4x3x6xf32>
    %113 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %114 = "stablehlo.broadcast_in_dim"(%113) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<3xi32>
    %115 = "stablehlo.compare"(%arg12, %114) <{compare_type = #stablehlo<comparison_type SIGNED>, comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
    %116 = "stablehlo.constant"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
    %117 = "stablehlo.broadcast_in_dim"(%116) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<3xi32>
    %118 = "stablehlo.add"(%arg12, %117) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
    %119 = "stablehlo.select"(%115, %118, %arg12) : (tensor<3xi1>, tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
    %120 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %121 = "stablehlo.broadcast_in_dim"(%120) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<3xi32>
    %122 = "stablehlo.compare"(%arg12, %121) <{compare_type = #stablehlo<comparison_type SIGNED>, comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
    %123 = "stablehlo.constant"() <{value = dense<6> : tensor<i32>}> : () -> tensor<i32>
    %124 = "stablehlo.broadcast_in_dim"(%123) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<3xi32>
    %125 = "stablehlo.add"(%arg12, %124) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
    %126 = "stablehlo.select"(%122, %125, %arg12) : (tensor<3xi1>, tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
    %127 = "stablehlo.broadcast_in_dim"(%119) <{broadcast_dimensions = array<i64: 0>}> : (tensor<3xi32>) -> tensor<3x1xi32>
    %128 = "stablehlo.constant"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
    %129 = "stablehlo.broadcast_in_dim"(%128) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<3x1xi32>
    %130 = "stablehlo.broadcast_in_dim"(%126) <{broadcast_dimensions = array<i64: 0>}> : (tensor<3xi32>) -> tensor<3x1xi32>
    %131 = "stablehlo.concatenate"(%127, %129, %130) <{dimension = 1 : i64}> : (tensor<3x1xi32>, tensor<3x1xi32>, tensor<3x1xi32>) -> tensor<3x3xi32>
    %132 = "stablehlo.gather"(%arg11, %131) <{dimension_numbers = #stablehlo.gather<offset_dims = [1, 2, 3], start_index_map = [0, 1, 2], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 2, 2, 3>}> : (tensor<4x5x6xf32>, tensor<3x3xi32>) -> tensor<3x2x2x3xf32>
    %133 = "stablehlo.slice"(%arg12) <{limit_indices = array<i64: 1>, start_indices = array<i64: 0>, strides = array<i64: 1>}> : (tensor<3xi32>) -> tensor<1xi32>
    %134 = "stablehlo.reshape"(%133) : (tensor<1xi32>) -> tensor<i32>
    %135 = "stablehlo.slice"(%arg13) <{limit_indices = array<i64: 2>, start_indices = array<i64: 1>, strides = array<i64: 1>}> : (tensor<3xi32>) -> tensor<1xi32>
    %136 = "stablehlo.reshape"(%135) : (tensor<1xi32>) -> tensor<i32>
    %137 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %138 = "stablehlo.compare"(%134, %137) <{compare_type = #stablehlo<comparison_type SIGNED>, comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %139 = "stablehlo.constant"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
    %140 = "stablehlo.add"(%134, %139) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %141 = "stablehlo.select"(%138, %140, %134) : (tensor<i1>, tensor<i32>, tensor<i32>) -> tensor<i32>
    %142 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %143 = "stablehlo.compare"(%136, %142) <{compare_type = #stablehlo<comparison_type SIGNED>, comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %144 = "stablehlo.constant"() <{value = dense<6> : tensor<i32>}> : () -> tensor<i32>
    %145 = "stablehlo.add"(%136, %144) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %146 = "stablehlo.select"(%143, %145, %136) : (tensor<i1>, tensor<i32>, tensor<i32>) -> tensor<i32>
    %147 = "stablehlo.constant"() <{value = dense<9> : tensor<i32>}> : () -> tensor<i32>
    %148 = "stablehlo.dynamic_slice"(%arg11, %141, %147, %146) <{slice_sizes = array<i64: 2, 3, 2>}> : (tensor<4x5x6xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<2x3x2xf32>
    %149 = "stablehlo.slice"(%arg11) <{limit_indices = array<i64: 2, 3, 2>, start_indices = array<i64: 0, 0, 0>, strides = array<i64: 1, 1, 1>}> : (tensor<4x5x6xf32>) -> tensor<2x3x2xf32>
    %150 = "stablehlo.negate"(%149) : (tensor<2x3x2xf32>) -> tensor<2x3x2xf32>
    %151 = "stablehlo.slice"(%arg12) <{limit_indices = array<i64: 1>, start_indices = array<i64: 0>, strides = array<i64: 1>}> : (tensor<3xi32>) -> tensor<1xi32>
    %152 = "stablehlo.reshape"(%151) : (tensor<1xi32>) -> tensor<i32>
    %153 = "stablehlo.slice"(%arg13) <{limit_indices = array<i64: 2>, start_indices = array<i64: 1>, strides = array<i64: 1>}> : (tensor<3xi32>) -> tensor<1xi32>
    %154 = "stablehlo.reshape"(%153) : (tensor<1xi32>) -> tensor<i32>
    %155 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %156 = "stablehlo.compare"(%152, %155) <{compare_type = #stablehlo<comparison_type SIGNED>, comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %157 = "stablehlo.constant"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
    %158 = "stablehlo.add"(%152, %157) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %159 = "stablehlo.select"(%156, %158, %152) : (tensor<i1>, tensor<i32>, tensor<i32>) -> tensor<i32>
    %160 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %161 = "stablehlo.compare"(%154, %160) <{compare_type = #stablehlo<comparison_type SIGNED>, comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %162 = "stablehlo.constant"() <{value = dense<6> : tensor<i32>}> : () -> tensor<i32>
    %163 = "stablehlo.add"(%154, %162) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %164 = "stablehlo.select"(%161, %163, %154) : (tensor<i1>, tensor<i32>, tensor<i32>) -> tensor<i32>
    %165 = "stablehlo.constant"() <{value = dense<9> : tensor<i32>}> : () -> tensor<i32>
    %166 = "stablehlo.dynamic_update_slice"(%arg11, %150, %159, %165, %164) : (tensor<4x5x6xf32>, tensor<2x3x2xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<4x5x6xf32>
    %167 = "stablehlo.constant"() <{value = dense<1.500000e+00> : tensor<f32>}> : () -> tensor<f32>
    %168 = "stablehlo.pad"(%arg11, %167) <{edge_padding_high = array<i64: -1, 1, 2>, edge_padding_low = array<i64: 1, -2, 0>, interior_padding = array<i64: 0, 1, 2>}> : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<4x8x18xf32>
    %169 = "stablehlo.slice"(%arg11) <{limit_indices = array<i64: 4, 5, 6>, start_indices = array<i64: 0, 1, 0>, strides = array<i64: 1, 2, 1>}> : (tensor<4x5x6xf32>) -> tensor<4x2x6xf32>
    %170 = "stablehlo.reverse"(%169) <{dimensions = array<i64: 0>}> : (tensor<4x2x6xf32>) -> tensor<4x2x6xf32>
    %171 = "func.call"(%170) <{callee = @diagonal}> : (tensor<4x2x6xf32>) -> tensor<6x2xf32>
    %172 = "stablehlo.slice"(%arg11) <{limit_indices = array<i64: 1, 5, 6>, start_indices = array<i64: 0, 0, 0>, strides = array<i64: 1, 1, 1>}> : (tensor<4x5x6xf32>) -> tensor<1x5x6xf32>
    %173 = "stablehlo.reshape"(%172) : (tensor<1x5x6xf32>) -> tensor<5x6xf32>
    %174 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %175 = "func.call"(%173, %174) <{callee = @_pad}> : (tensor<5x6xf32>, tensor<i32>) -> tensor<9x10xf32>
    "func.return"(%72, %84, %105, %109, %112, %132, %148, %166, %168, %171, %175) : (tensor<3x5x6xf32>, tensor<4x3x2xf32>, tensor<3x3x5xf32>, tensor<4x5x3xf32>, tensor<4x3x6xf32>, tensor<3x2x2x3xf32>, tensor<2x3x2xf32>, tensor<4x5x6xf32>, tensor<4x8x18xf32>, tensor<6x2xf32>, tensor<9x10xf32>) -> ()
  }) : () -> ()
  "func.func"() <{arg_attrs = [{}, {}], function_type = (tensor<4x5x6xf32>, tensor<3xi32>) -> tensor<4x5x3xf32>, res_attrs = [{}], sym_name = "_take", sym_visibility = "private"}> ({
  ^bb0(%arg9: tensor<4x5x6xf32>, %arg10: tensor<3xi32>):
    %62 = "stablehlo.broadcast_in_dim"(%arg10) <{broadcast_dimensions = array<i64: 0>}> : (tensor<3xi32>) -> tensor<3x1xi32>
    %63 = "stablehlo.gather"(%arg9, %62) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 4, 5, 1>}> : (tensor<4x5x6xf32>, tensor<3x1xi32>) -> tensor<4x5x3xf32>
    "func.return"(%63) : (tensor<4x5x3xf32>) -> ()
  }) : () -> ()
  "func.func"() <{arg_attrs = [{}, {}], function_type = (tensor<4x5x6xf32>, tensor<4x3x6xi32>) -> tensor<4x3x6xf32>, res_attrs = [{}], sym_name = "take_along_axis", sym_visibility = "private"}> ({
  ^bb0(%arg5: tensor<4x5x6xf32>, %arg6: tensor<4x3x6xi32>):
    %39 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %40 = "stablehlo.broadcast_in_dim"(%39) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<4x3x6xi32>
    %41 = "stablehlo.compare"(%arg6, %40) <{compare_type = #stablehlo<comparison_type SIGNED>, comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<4x3x6xi32>, tensor<4x3x6xi32>) -> tensor<4x3x6xi1>
    %42 = "stablehlo.constant"() <{value = dense<5> : tensor<i32>}> : () -> tensor<i32>
    %43 = "stablehlo.broadcast_in_dim"(%42) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<4x3x6xi32>
    %44 = "stablehlo.add"(%arg6, %43) : (tensor<4x3x6xi32>, tensor<4x3x6xi32>) -> tensor<4x3x6xi32>
    %45 = "stablehlo.select"(%41, %44, %arg6) : (tensor<4x3x6xi1>, tensor<4x3x6xi32>, tensor<4x3x6xi32>) -> tensor<4x3x6xi32>
    %46 = "stablehlo.reshape"(%45) : (tensor<4x3x6xi32>) -> tensor<4x3x6x1xi32>
    %47 = "stablehlo.constant"() <{value = dense<4> : tensor<1xi32>}> : () -> tensor<1xi32>
    %48 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %49 = "stablehlo.broadcast_in_dim"(%48) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<4x3x6x1xi32>
    %50 = "stablehlo.compare"(%46, %49) <{compare_type = #stablehlo<comparison_type SIGNED>, comparison_direction = #stablehlo<comparison_direction GE>}> : (tensor<4x3x6x1xi32>, tensor<4x3x6x1xi32>) -> tensor<4x3x6x1xi1>
    %51 = "stablehlo.broadcast_in_dim"(%47) <{broadcast_dimensions = array<i64: 3>}> : (tensor<1xi32>) -> tensor<1x1x1x1xi32>
    %52 = "stablehlo.broadcast_in_dim"(%51) <{broadcast_dimensions = array<i64: 0, 1, 2, 3>}> : (tensor<1x1x1x1xi32>) -> tensor<4x3x6x1xi32>
    %53 = "stablehlo.compare"(%46, %52) <{compare_type = #stablehlo<comparison_type SIGNED>, comparison_direction = #stablehlo<comparison_direction LE>}> : (tensor<4x3x6x1xi32>, tensor<4x3x6x1xi32>) -> tensor<4x3x6x1xi1>
    %54 = "stablehlo.and"(%50, %53) : (tensor<4x3x6x1xi1>, tensor<4x3x6x1xi1>) -> tensor<4x3x6x1xi1>
    %55 = "stablehlo.constant"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1>
    %56 = "stablehlo.reduce"(%54, %55) <{dimensions = array<i64: 3>}> ({
    ^bb0(%arg7: tensor<i1>, %arg8: tensor<i1>):
      %61 = "stablehlo.and"(%arg7, %arg8) : (tensor<i1>, tensor<i1>) -> tensor<i1>
      "stablehlo.return"(%61) : (tensor<i1>) -> ()
    }) : (tensor<4x3x6x1xi1>, tensor<i1>) -> tensor<4x3x6xi1>
    %57 = "stablehlo.gather"(%arg5, %46) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0, 2], start_indices_batching_dims = [0, 2], start_index_map = [1], index_vector_dim = 3>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1, 1>}> : (tensor<4x5x6xf32>, tensor<4x3x6x1xi32>) -> tensor<4x3x6xf32>
    %58 = "stablehlo.constant"() <{value = dense<0x7FC00000> : tensor<f32>}> : () -> tensor<f32>
    %59 = "stablehlo.broadcast_in_dim"(%58) <{broadcast_dimensions = array<i64>}> : (tensor<f32>) -> tensor<4x3x6xf32>
    %60 = "stablehlo.select"(%56, %57, %59) : (tensor<4x3x6xi1>, tensor<4x3x6xf32>, tensor<4x3x6xf32>) -> tensor<4x3x6xf32>
    "func.return"(%60) : (tensor<4x3x6xf32>) -> ()
  }) : () -> ()
  "func.func"() <{arg_attrs = [{}], function_type = (tensor<4x2x6xf32>) -> tensor<6x2xf32>, res_attrs = [{}], sym_name = "diagonal", sym_visibility = "private"}> ({
  ^bb0(%arg4: tensor<4x2x6xf32>):
    %18 = "stablehlo.transpose"(%arg4) <{permutation = array<i64: 2, 0, 1>}> : (tensor<4x2x6xf32>) -> tensor<6x4x2xf32>
    %19 = "stablehlo.iota"() <{iota_dimension = 0 : i64}> : () -> tensor<2xi32>
    %20 = "stablehlo.iota"() <{iota_dimension = 0 : i64}> : () -> tensor<2xi32>
    %21 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %22 = "stablehlo.broadcast_in_dim"(%21) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<2xi32>
    %23 = "stablehlo.compare"(%19, %22) <{compare_type = #stablehlo<comparison_type SIGNED>, comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
    %24 = "stablehlo.constant"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
    %25 = "stablehlo.broadcast_in_dim"(%24) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<2xi32>
    %26 = "stablehlo.add"(%19, %25) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    %27 = "stablehlo.select"(%23, %26, %19) : (tensor<2xi1>, tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    %28 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %29 = "stablehlo.broadcast_in_dim"(%28) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<2xi32>
    %30 = "stablehlo.compare"(%20, %29) <{compare_type = #stablehlo<comparison_type SIGNED>, comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
    %31 = "stablehlo.constant"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
    %32 = "stablehlo.broadcast_in_dim"(%31) <{broadcast_dimensions = array<i64>}> : (tensor<i32>) -> tensor<2xi32>
    %33 = "stablehlo.add"(%20, %32) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    %34 = "stablehlo.select"(%30, %33, %20) : (tensor<2xi1>, tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    %35 = "stablehlo.broadcast_in_dim"(%27) <{broadcast_dimensions = array<i64: 0>}> : (tensor<2xi32>) -> tensor<2x1xi32>
    %36 = "stablehlo.broadcast_in_dim"(%34) <{broadcast_dimensions = array<i64: 0>}> : (tensor<2xi32>) -> tensor<2x1xi32>
    %37 = "stablehlo.concatenate"(%35, %36) <{dimension = 1 : i64}> : (tensor<2x1xi32>, tensor<2x1xi32>) -> tensor<2x2xi32>
    %38 = "stablehlo.gather"(%18, %37) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [1, 2], start_index_map = [1, 2], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 6, 1, 1>}> : (tensor<6x4x2xf32>, tensor<2x2xi32>) -> tensor<6x2xf32>
    "func.return"(%38) : (tensor<6x2xf32>) -> ()
  }) : () -> ()
  "func.func"() <{arg_attrs = [{}, {}], function_type = (tensor<5x6xf32>, tensor<i32>) -> tensor<9x10xf32>, res_attrs = [{}], sym_name = "_pad", sym_visibility = "private"}> ({
  ^bb0(%arg2: tensor<5x6xf32>, %arg3: tensor<i32>):
    %2 = "stablehlo.slice"(%arg2) <{limit_indices = array<i64: 1, 6>, start_indices = array<i64: 0, 0>, strides = array<i64: 1, 1>}> : (tensor<5x6xf32>) -> tensor<1x6xf32>
    %3 = "stablehlo.slice"(%arg2) <{limit_indices = array<i64: 3, 6>, start_indices = array<i64: 1, 0>, strides = array<i64: 1, 1>}> : (tensor<5x6xf32>) -> tensor<2x6xf32>
    %4 = "func.call"(%3) <{callee = @_flip}> : (tensor<2x6xf32>) -> tensor<2x6xf32>
    %5 = "stablehlo.concatenate"(%4, %arg2) <{dimension = 0 : i64}> : (tensor<2x6xf32>, tensor<5x6xf32>) -> tensor<7x6xf32>
    %6 = "stablehlo.slice"(%5) <{limit_indices = array<i64: 7, 6>, start_indices = array<i64: 6, 0>, strides = array<i64: 1, 1>}> : (tensor<7x6xf32>) -> tensor<1x6xf32>
    %7 = "stablehlo.slice"(%5) <{limit_indices = array<i64: 6, 6>, start_indices = array<i64: 4, 0>, strides = array<i64: 1, 1>}> : (tensor<7x6xf32>) -> tensor<2x6xf32>
    %8 = "func.call"(%7) <{callee = @_flip}> : (tensor<2x6xf32>) -> tensor<2x6xf32>
    %9 = "stablehlo.concatenate"(%5, %8) <{dimension = 0 : i64}> : (tensor<7x6xf32>, tensor<2x6xf32>) -> tensor<9x6xf32>
    %10 = "stablehlo.slice"(%9) <{limit_indices = array<i64: 9, 1>, start_indices = array<i64: 0, 0>, strides = array<i64: 1, 1>}> : (tensor<9x6xf32>) -> tensor<9x1xf32>
    %11 = "stablehlo.slice"(%9) <{limit_indices = array<i64: 9, 3>, start_indices = array<i64: 0, 1>, strides = array<i64: 1, 1>}> : (tensor<9x6xf32>) -> tensor<9x2xf32>
    %12 = "func.call"(%11) <{callee = @_flip_0}> : (tensor<9x2xf32>) -> tensor<9x2xf32>
    %13 = "stablehlo.concatenate"(%12, %9) <{dimension = 1 : i64}> : (tensor<9x2xf32>, tensor<9x6xf32>) -> tensor<9x8xf32>
    %14 = "stablehlo.slice"(%13) <{limit_indices = array<i64: 9, 8>, start_indices = array<i64: 0, 7>, strides = array<i64: 1, 1>}> : (tensor<9x8xf32>) -> tensor<9x1xf32>
    %15 = "stablehlo.slice"(%13) <{limit_indices = array<i64: 9, 7>, start_indices = array<i64: 0, 5>, strides = array<i64: 1, 1>}> : (tensor<9x8xf32>) -> tensor<9x2xf32>
    %16 = "func.call"(%15) <{callee = @_flip_0}> : (tensor<9x2xf32>) -> tensor<9x2xf32>
    %17 = "stablehlo.concatenate"(%13, %16) <{dimension = 1 : i64}> : (tensor<9x8xf32>, tensor<9x2xf32>) -> tensor<9x10xf32>
    "func.return"(%17) : (tensor<9x10xf32>) -> ()
  }) : () -> ()
  "func.func"() <{arg_attrs = [{}], function_type = (tensor<2x6xf32>) -> tensor<2x6xf32>, res_attrs = [{}], sym_name = "_flip", sym_visibility = "private"}> ({
  ^bb0(%arg1: tensor<2x6xf32>):
    %1 = "stablehlo.reverse"(%arg1) <{dimensions = array<i64: 0>}> : (tensor<2x6xf32>) -> tensor<2x6xf32>
    "func.return"(%1) : (tensor<2x6xf32>) -> ()
  }) : () -> ()
  "func.func"() <{arg_attrs = [{}], function_type = (tensor<9x2xf32>) -> tensor<9x2xf32>, res_attrs = [{}], sym_name = "_flip_0", sym_visibility = "private"}> ({
  ^bb0(%arg0: tensor<9x2xf32>):
    %0 = "stablehlo.reverse"(%arg0) <{dimensions = array<i64: 1>}> : (tensor<9x2xf32>) -> tensor<9x2xf32>
    "func.return"(%0) : (tensor<9x2xf32>) -> ()
  }) : () -> ()
}) {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} : () -> ()
