"builtin.module"() <{sym_name = "jit__lambda"}> ({
  "func.func"() <{arg_attrs = [{}, {}], function_type = (tensor<8x8xf32>, tensor<8xf32>) -> tensor<8xf32>, res_attrs = [{jax.result_info = "result"}], sym_name = "main", sym_visibility = "public"}> ({
  ^bb0(%arg0: tensor<8x8xf32>, %arg1: tensor<8xf32>):
    %0 = "stablehlo.constant"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "stablehlo.broadcast_in_dim"(%0) <{broadcast_dimensions = array<i64>}> : (tensor<f32>) -> tensor<8xf32>
    %2 = "stablehlo.dot_general"(%arg1, %arg1) <{dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0]>, precision_config = [#stablehlo<precision HIGHEST>, #stablehlo<precision HIGHEST>]}> : (tensor<8xf32>, tensor<8xf32>) -> tensor<f32>
    %3 = "stablehlo.constant"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %4 = "stablehlo.add"(%3, %2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %5 = "stablehlo.constant"() <{value = dense<9.99999974E-5> : tensor<f32>}> : () -> tensor<f32>
    %6 = "chlo.square"(%5) : (tensor<f32>) -> tensor<f32>
    %7 = "stablehlo.convert"(%6) : (tensor<f32>) -> tensor<f32>
    %8 = "stablehlo.multiply"(%7, %4) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %9 = "stablehlo.constant"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %10 = "chlo.square"(%9) : (tensor<f32>) -> tensor<f32>
    %11 = "stablehlo.convert"(%10) : (tensor<f32>) -> tensor<f32>
    %12 = "stablehlo.maximum"(%8, %11) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %13 = "stablehlo.dot_general"(%arg0, %1) <{dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>, precision_config = [#stablehlo<precision HIGHEST>, #stablehlo<precision HIGHEST>]}> : (tensor<8x8xf32>, tensor<8xf32>) -> tensor<8xf32>
    %14 = "stablehlo.subtract"(%arg1, %13) : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
    %15 = "stablehlo.dot_general"(%14, %14) <{dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0]>, precision_config = [#stablehlo<precision HIGHEST>, #stablehlo<precision HIGHEST>]}> : (tensor<8xf32>, tensor<8xf32>) -> tensor<f32>
    %16 = "stablehlo.constant"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %17 = "stablehlo.add"(%16, %15) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %18 = "stablehlo.constant"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
    %19:7 = "stablehlo.while"(%12, %arg0, %1, %14, %17, %14, %18) ({
    ^bb0(%arg9: tensor<f32>, %arg10: tensor<8x8xf32>, %arg11: tensor<8xf32>, %arg12: tensor<8xf32>, %arg13: tensor<f32>, %arg14: tensor<8xf32>, %arg15: tensor<i32>):
      %40 = "stablehlo.compare"(%arg13, %arg9) <{compare_type = #stablehlo<comparison_type FLOAT>, comparison_direction = #stablehlo<comparison_direction GT>}> : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %41 = "stablehlo.constant"() <{value = dense<80> : tensor<i32>}> : () -> tensor<i32>
      %42 = "stablehlo.compare"(%arg15, %41) <{compare_type = #stablehlo<comparison_type SIGNED>, comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %43 = "stablehlo.constant"() <{value = dense<false> : tensor<i1>}> : () -> tensor<i1>
      %44 = "stablehlo.broadcast_in_dim"(%43) <{broadcast_dimensions = array<i64>}> : (tensor<i1>) -> tensor<i1>
      %45 = "stablehlo.compare"(%42, %44) <{compare_type = #stablehlo<comparison_type UNSIGNED>, comparison_direction = #stablehlo<comparison_direction NE>}> : (tensor<i1>, tensor<i1>) -> tensor<i1>
      %46 = "stablehlo.convert"(%45) : (tensor<i1>) -> tensor<i1>
      %47 = "stablehlo.and"(%40, %46) : (tensor<i1>, tensor<i1>) -> tensor<i1>
      "stablehlo.return"(%47) : (tensor<i1>) -> ()
    }, {
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<8x8xf32>, %arg4: tensor<8xf32>, %arg5: tensor<8xf32>, %arg6: tensor<f32>, %arg7: tensor<8xf32>, %arg8: tensor<i32>):
      %20 = "stablehlo.dot_general"(%arg3, %arg7) <{dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>, precision_config = [#stablehlo<precision HIGHEST>, #stablehlo<precision HIGHEST>]}> : (tensor<8x8xf32>, tensor<8xf32>) -> tensor<8xf32>
      %21 = "stablehlo.dot_general"(%arg7, %20) <{dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0]>, precision_config = [#stablehlo<precision HIGHEST>, #stablehlo<precision HIGHEST>]}> : (tensor<8xf32>, tensor<8xf32>) -> tensor<f32>
      %22 = "stablehlo.constant"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
      %23 = "stablehlo.add"(%22, %21) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      %24 = "stablehlo.divide"(%arg6, %23) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      %25 = "stablehlo.broadcast_in_dim"(%24) <{broadcast_dimensions = array<i64>}> : (tensor<f32>) -> tensor<8xf32>
      %26 = "stablehlo.multiply"(%25, %arg7) : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
      %27 = "stablehlo.add"(%arg4, %26) : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
      %28 = "stablehlo.broadcast_in_dim"(%24) <{broadcast_dimensions = array<i64>}> : (tensor<f32>) -> tensor<8xf32>
      %29 = "stablehlo.multiply"(%28, %20) : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
      %30 = "stablehlo.subtract"(%arg5, %29) : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
      %31 = "stablehlo.dot_general"(%30, %30) <{dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0]>, precision_config = [#stablehlo<precision HIGHEST>, #stablehlo<precision HIGHEST>]}> : (tensor<8xf32>, tensor<8xf32>) -> tensor<f32>
      %32 = "stablehlo.constant"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
      %33 = "stablehlo.add"(%32, %31) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      %34 = "stablehlo.divide"(%33, %arg6) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      %35 = "stablehlo.broadcast_in_dim"(%34) <{broadcast_dimensions = array<i64>}> : (tensor<f32>) -> tensor<8xf32>
      %36 = "stablehlo.multiply"(%35, %arg7) : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
      %37 = "stablehlo.add"(%30, %36) : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
      %38 = "stablehlo.constant"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
      %39 = "stablehlo.add"(%arg8, %38) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      "stablehlo.return"(%arg2, %arg3, %27, %30, %33, %37, %39) : (tensor<f32>, tensor<8x8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<f32>, tensor<8xf32>, tensor<i32>) -> ()
    }) : (tensor<f32>, tensor<8x8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<f32>, tensor<8xf32>, tensor<i32>) -> (tensor<f32>, tensor<8x8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<f32>, tensor<8xf32>, tensor<i32>)
    "func.return"(%19#2) : (tensor<8xf32>) -> ()
  }) : () -> ()
}) {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} : () -> ()
