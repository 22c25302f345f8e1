#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> ()>
#map2 = affine_map<() -> ()>
#map3 = affine_map<(d0, d1) -> (d0)>
#map4 = affine_map<(d0, d1) -> (d0, 0)>
#map5 = affine_map<(d0) -> (d0)>
#map6 = affine_map<(d0) -> ()>
#map7 = affine_map<(d0, d1) -> (d1)>
#map8 = affine_map<(d0, d1) -> (0, d1)>
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<7x5xf32>, tensor<7x5xf32>, tensor<7xi64>) -> (tensor<f32>, tensor<f32>, tensor<f32>, tensor<7xf32>, tensor<f32>, tensor<5xf32>), sym_name = "main"}> ({
  ^bb0(%arg0: tensor<7x5xf32>, %arg1: tensor<7x5xf32>, %arg2: tensor<7xi64>):
    %0 = "arith.constant"() <{value = -100 : i64}> : () -> i64
    %1 = "arith.constant"() <{value = 2 : i64}> : () -> i64
    %2 = "arith.constant"() <{value = 0 : i64}> : () -> i64
    %3 = "arith.constant"() <{value = 5 : index}> : () -> index
    %4 = "arith.constant"() <{value = 1.000000e+00 : f32}> : () -> f32
    %5 = "arith.constant"() <{value = 0.000000e+00 : f32}> : () -> f32
    %6 = "arith.constant"() <{value = 0xFF800000 : f32}> : () -> f32
    %7 = "arith.constant"() <{value = true}> : () -> i1
    %8 = "arith.constant"() <{value = dense<9.99999993E-9> : tensor<f32>}> : () -> tensor<f32>
    %9 = "arith.constant"() <{value = dense<0x7FC00000> : tensor<f32>}> : () -> tensor<f32>
    %10 = "arith.constant"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %11 = "arith.constant"() <{value = 0x7FF0000000000000 : f64}> : () -> f64
    %12 = "arith.constant"() <{value = 9.000000e-01 : f64}> : () -> f64
    %13 = "arith.constant"() <{value = 2.000000e-02 : f64}> : () -> f64
    %14 = "arith.constant"() <{value = 1.000000e+00 : f64}> : () -> f64
    %15 = "arith.constant"() <{value = 3.500000e+01 : f32}> : () -> f32
    %16 = "arith.constant"() <{value = 7.000000e+00 : f32}> : () -> f32
    %17 = "arith.constant"() <{value = 5.000000e-01 : f32}> : () -> f32
    %18 = "arith.constant"() <{value = 2.000000e+00 : f32}> : () -> f32
    %19 = "arith.constant"() <{value = dense<0> : tensor<i64>}> : () -> tensor<i64>
    %20 = "arith.constant"() <{value = dense<1> : tensor<i64>}> : () -> tensor<i64>
    %21 = "tensor.empty"() : () -> tensor<7x5xf32>
    %22 = "linalg.generic"(%arg1, %21) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg222: f32, %arg223: f32):
      %240 = "arith.negf"(%arg222) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      %241 = "math.exp"(%240) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      %242 = "arith.addf"(%241, %4) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %243 = "arith.divf"(%4, %242) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%243) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %23 = "linalg.generic"(%20, %22, %21) <{indexing_maps = [#map1, #map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg219: i64, %arg220: f32, %arg221: f32):
      %238 = "arith.sitofp"(%arg219) : (i64) -> f32
      %239 = "arith.subf"(%238, %arg220) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%239) : (f32) -> ()
    }) : (tensor<i64>, tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %24 = "linalg.generic"(%23, %arg0, %21) <{indexing_maps = [#map, #map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg216: f32, %arg217: f32, %arg218: f32):
      %237 = "arith.mulf"(%arg216, %arg217) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%237) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %25 = "linalg.generic"(%10, %arg0, %21) <{indexing_maps = [#map1, #map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg213: f32, %arg214: f32, %arg215: f32):
      %235 = "arith.cmpf"(%arg213, %arg214) <{fastmath = #arith.fastmath<none>, predicate = 4 : i64}> : (f32, f32) -> i1
      %236 = "arith.select"(%235, %arg213, %arg214) : (i1, f32, f32) -> f32
      "linalg.yield"(%236) : (f32) -> ()
    }) : (tensor<f32>, tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %26 = "linalg.generic"(%arg0, %21) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg211: f32, %arg212: f32):
      %234 = "math.absf"(%arg211) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%234) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %27 = "linalg.generic"(%26, %21) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg209: f32, %arg210: f32):
      %233 = "arith.negf"(%arg209) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%233) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %28 = "linalg.generic"(%27, %21) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg207: f32, %arg208: f32):
      %232 = "math.exp"(%arg207) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%232) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %29 = "linalg.generic"(%28, %21) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg205: f32, %arg206: f32):
      %231 = "math.log1p"(%arg205) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%231) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %30 = "linalg.generic"(%25, %29, %21) <{indexing_maps = [#map, #map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg202: f32, %arg203: f32, %arg204: f32):
      %230 = "arith.subf"(%arg202, %arg203) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%230) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %31 = "linalg.generic"(%24, %30, %21) <{indexing_maps = [#map, #map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg199: f32, %arg200: f32, %arg201: f32):
      %229 = "arith.subf"(%arg199, %arg200) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%229) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %32 = "tensor.empty"() : () -> tensor<f32>
    %33 = "linalg.fill"(%5, %32) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg197: f32, %arg198: f32):
      "linalg.yield"(%arg197) : (f32) -> ()
    }) : (f32, tensor<f32>) -> tensor<f32>
    %34 = "linalg.generic"(%31, %33) <{indexing_maps = [#map, #map1], iterator_types = [#linalg.iterator_type<reduction>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg195: f32, %arg196: f32):
      %228 = "arith.addf"(%arg195, %arg196) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%228) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<f32>) -> tensor<f32>
    %35 = "linalg.generic"(%34, %32) <{indexing_maps = [#map2, #map2], iterator_types = [], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg193: f32, %arg194: f32):
      %227 = "arith.divf"(%arg193, %15) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%227) : (f32) -> ()
    }) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %36 = "tensor.empty"() : () -> tensor<7xi64>
    %37 = "linalg.fill"(%2, %36) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg191: i64, %arg192: i64):
      "linalg.yield"(%arg191) : (i64) -> ()
    }) : (i64, tensor<7xi64>) -> tensor<7xi64>
    %38 = "tensor.empty"() : () -> tensor<7xf32>
    %39 = "linalg.fill"(%6, %38) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg189: f32, %arg190: f32):
      "linalg.yield"(%arg189) : (f32) -> ()
    }) : (f32, tensor<7xf32>) -> tensor<7xf32>
    %40:2 = "linalg.generic"(%arg0, %39, %37) <{indexing_maps = [#map, #map3, #map3], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 2>}> ({
    ^bb0(%arg186: f32, %arg187: f32, %arg188: i64):
      %222 = "linalg.index"() <{dim = 1 : i64}> : () -> index
      %223 = "arith.index_cast"(%222) : (index) -> i64
      %224 = "arith.maximumf"(%arg186, %arg187) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %225 = "arith.cmpf"(%arg186, %arg187) <{fastmath = #arith.fastmath<none>, predicate = 2 : i64}> : (f32, f32) -> i1
      %226 = "arith.select"(%225, %223, %arg188) : (i1, i64, i64) -> i64
      "linalg.yield"(%224, %226) : (f32, i64) -> ()
    }) : (tensor<7x5xf32>, tensor<7xf32>, tensor<7xi64>) -> (tensor<7xf32>, tensor<7xi64>)
    %41 = "tensor.expand_shape"(%40#0) <{reassociation = [[0, 1]], static_output_shape = array<i64: 7, 1>}> : (tensor<7xf32>) -> tensor<7x1xf32>
    %42 = "linalg.generic"(%arg0, %41, %21) <{indexing_maps = [#map, #map4, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg183: f32, %arg184: f32, %arg185: f32):
      %221 = "arith.subf"(%arg183, %arg184) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%221) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x1xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %43 = "linalg.generic"(%42, %21) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg181: f32, %arg182: f32):
      %220 = "math.exp"(%arg181) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%220) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %44 = "tensor.empty"() : () -> tensor<7x1xf32>
    %45 = "linalg.fill"(%5, %44) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg179: f32, %arg180: f32):
      "linalg.yield"(%arg179) : (f32) -> ()
    }) : (f32, tensor<7x1xf32>) -> tensor<7x1xf32>
    %46 = "linalg.generic"(%43, %45) <{indexing_maps = [#map, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg177: f32, %arg178: f32):
      %219 = "arith.addf"(%arg177, %arg178) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%219) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x1xf32>) -> tensor<7x1xf32>
    %47 = "linalg.generic"(%46, %44) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg175: f32, %arg176: f32):
      %218 = "math.log"(%arg175) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%218) : (f32) -> ()
    }) : (tensor<7x1xf32>, tensor<7x1xf32>) -> tensor<7x1xf32>
    %48 = "linalg.generic"(%42, %47, %21) <{indexing_maps = [#map, #map4, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg172: f32, %arg173: f32, %arg174: f32):
      %217 = "arith.subf"(%arg172, %arg173) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%217) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x1xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %49:2 = "linalg.generic"(%arg1, %39, %37) <{indexing_maps = [#map, #map3, #map3], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 2>}> ({
    ^bb0(%arg169: f32, %arg170: f32, %arg171: i64):
      %212 = "linalg.index"() <{dim = 1 : i64}> : () -> index
      %213 = "arith.index_cast"(%212) : (index) -> i64
      %214 = "arith.maximumf"(%arg169, %arg170) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %215 = "arith.cmpf"(%arg169, %arg170) <{fastmath = #arith.fastmath<none>, predicate = 2 : i64}> : (f32, f32) -> i1
      %216 = "arith.select"(%215, %213, %arg171) : (i1, i64, i64) -> i64
      "linalg.yield"(%214, %216) : (f32, i64) -> ()
    }) : (tensor<7x5xf32>, tensor<7xf32>, tensor<7xi64>) -> (tensor<7xf32>, tensor<7xi64>)
    %50 = "tensor.expand_shape"(%49#0) <{reassociation = [[0, 1]], static_output_shape = array<i64: 7, 1>}> : (tensor<7xf32>) -> tensor<7x1xf32>
    %51 = "linalg.generic"(%arg1, %50, %21) <{indexing_maps = [#map, #map4, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg166: f32, %arg167: f32, %arg168: f32):
      %211 = "arith.subf"(%arg166, %arg167) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%211) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x1xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %52 = "linalg.generic"(%51, %21) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg164: f32, %arg165: f32):
      %210 = "math.exp"(%arg164) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%210) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %53 = "linalg.generic"(%52, %45) <{indexing_maps = [#map, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg162: f32, %arg163: f32):
      %209 = "arith.addf"(%arg162, %arg163) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%209) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x1xf32>) -> tensor<7x1xf32>
    %54 = "linalg.generic"(%52, %53, %21) <{indexing_maps = [#map, #map4, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg159: f32, %arg160: f32, %arg161: f32):
      %208 = "arith.divf"(%arg159, %arg160) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%208) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x1xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %55 = "linalg.generic"(%54, %48, %21) <{indexing_maps = [#map, #map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg156: f32, %arg157: f32, %arg158: f32):
      %207 = "arith.mulf"(%arg156, %arg157) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%207) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %56 = "tensor.empty"() : () -> tensor<7x5xi1>
    %57 = "linalg.generic"(%54, %56) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg154: f32, %arg155: i1):
      %206 = "arith.cmpf"(%arg154, %5) <{fastmath = #arith.fastmath<none>, predicate = 1 : i64}> : (f32, f32) -> i1
      "linalg.yield"(%206) : (i1) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xi1>) -> tensor<7x5xi1>
    %58 = "linalg.generic"(%54, %21) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg152: f32, %arg153: f32):
      %205 = "math.log"(%arg152) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%205) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %59 = "linalg.generic"(%54, %58, %21) <{indexing_maps = [#map, #map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg149: f32, %arg150: f32, %arg151: f32):
      %204 = "arith.mulf"(%arg149, %arg150) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%204) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %60 = "linalg.generic"(%57, %10, %59, %21) <{indexing_maps = [#map, #map1, #map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 3, 1>}> ({
    ^bb0(%arg145: i1, %arg146: f32, %arg147: f32, %arg148: f32):
      %203 = "arith.select"(%arg145, %arg146, %arg147) : (i1, f32, f32) -> f32
      "linalg.yield"(%203) : (f32) -> ()
    }) : (tensor<7x5xi1>, tensor<f32>, tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %61 = "linalg.generic"(%54, %54, %56) <{indexing_maps = [#map, #map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg142: f32, %arg143: f32, %arg144: i1):
      %202 = "arith.cmpf"(%arg142, %arg143) <{fastmath = #arith.fastmath<none>, predicate = 13 : i64}> : (f32, f32) -> i1
      "linalg.yield"(%202) : (i1) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>, tensor<7x5xi1>) -> tensor<7x5xi1>
    %62 = "linalg.generic"(%61, %9, %60, %21) <{indexing_maps = [#map, #map1, #map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 3, 1>}> ({
    ^bb0(%arg138: i1, %arg139: f32, %arg140: f32, %arg141: f32):
      %201 = "arith.select"(%arg138, %arg139, %arg140) : (i1, f32, f32) -> f32
      "linalg.yield"(%201) : (f32) -> ()
    }) : (tensor<7x5xi1>, tensor<f32>, tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %63 = "linalg.generic"(%62, %55, %21) <{indexing_maps = [#map, #map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg135: f32, %arg136: f32, %arg137: f32):
      %200 = "arith.subf"(%arg135, %arg136) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%200) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %64 = "linalg.generic"(%63, %33) <{indexing_maps = [#map, #map1], iterator_types = [#linalg.iterator_type<reduction>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg133: f32, %arg134: f32):
      %199 = "arith.addf"(%arg133, %arg134) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%199) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<f32>) -> tensor<f32>
    %65 = "linalg.generic"(%64, %32) <{indexing_maps = [#map2, #map2], iterator_types = [], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg131: f32, %arg132: f32):
      %198 = "arith.divf"(%arg131, %16) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%198) : (f32) -> ()
    }) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %66 = "linalg.generic"(%arg0, %arg1, %21) <{indexing_maps = [#map, #map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg128: f32, %arg129: f32, %arg130: f32):
      %197 = "arith.subf"(%arg128, %arg129) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%197) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %67 = "linalg.generic"(%66, %21) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg126: f32, %arg127: f32):
      %196 = "math.absf"(%arg126) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%196) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %68 = "linalg.generic"(%67, %56) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg124: f32, %arg125: i1):
      %194 = "arith.extf"(%arg124) : (f32) -> f64
      %195 = "arith.cmpf"(%194, %14) <{fastmath = #arith.fastmath<none>, predicate = 4 : i64}> : (f64, f64) -> i1
      "linalg.yield"(%195) : (i1) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xi1>) -> tensor<7x5xi1>
    %69 = "linalg.generic"(%67, %21) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg122: f32, %arg123: f32):
      %193 = "math.fpowi"(%arg122, %1) <{fastmath = #arith.fastmath<none>}> : (f32, i64) -> f32
      "linalg.yield"(%193) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %70 = "linalg.generic"(%69, %21) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg120: f32, %arg121: f32):
      %192 = "arith.mulf"(%arg120, %17) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%192) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %71 = "linalg.generic"(%67, %21) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg118: f32, %arg119: f32):
      %191 = "arith.subf"(%arg118, %17) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%191) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %72 = "linalg.generic"(%68, %70, %71, %21) <{indexing_maps = [#map, #map, #map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 3, 1>}> ({
    ^bb0(%arg114: i1, %arg115: f32, %arg116: f32, %arg117: f32):
      %190 = "arith.select"(%arg114, %arg115, %arg116) : (i1, f32, f32) -> f32
      "linalg.yield"(%190) : (f32) -> ()
    }) : (tensor<7x5xi1>, tensor<7x5xf32>, tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %73 = "linalg.generic"(%72, %33) <{indexing_maps = [#map, #map1], iterator_types = [#linalg.iterator_type<reduction>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg112: f32, %arg113: f32):
      %189 = "arith.addf"(%arg112, %arg113) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%189) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<f32>) -> tensor<f32>
    %74 = "linalg.generic"(%73, %32) <{indexing_maps = [#map2, #map2], iterator_types = [], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg110: f32, %arg111: f32):
      %188 = "arith.divf"(%arg110, %15) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%188) : (f32) -> ()
    }) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %75 = "linalg.generic"(%arg0, %45) <{indexing_maps = [#map, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg108: f32, %arg109: f32):
      %185 = "math.absf"(%arg108) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      %186 = "math.powf"(%185, %18) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %187 = "arith.addf"(%186, %arg109) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%187) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x1xf32>) -> tensor<7x1xf32>
    %76 = "linalg.generic"(%75, %44) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg106: f32, %arg107: f32):
      %184 = "math.powf"(%arg106, %17) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%184) : (f32) -> ()
    }) : (tensor<7x1xf32>, tensor<7x1xf32>) -> tensor<7x1xf32>
    %77 = "linalg.generic"(%arg1, %45) <{indexing_maps = [#map, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg104: f32, %arg105: f32):
      %181 = "math.absf"(%arg104) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      %182 = "math.powf"(%181, %18) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %183 = "arith.addf"(%182, %arg105) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%183) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x1xf32>) -> tensor<7x1xf32>
    %78 = "linalg.generic"(%77, %44) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg102: f32, %arg103: f32):
      %180 = "math.powf"(%arg102, %17) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%180) : (f32) -> ()
    }) : (tensor<7x1xf32>, tensor<7x1xf32>) -> tensor<7x1xf32>
    %79 = "linalg.generic"(%76, %8, %44) <{indexing_maps = [#map, #map1, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg99: f32, %arg100: f32, %arg101: f32):
      %178 = "arith.cmpf"(%arg99, %arg100) <{fastmath = #arith.fastmath<none>, predicate = 11 : i64}> : (f32, f32) -> i1
      %179 = "arith.select"(%178, %arg100, %arg99) : (i1, f32, f32) -> f32
      "linalg.yield"(%179) : (f32) -> ()
    }) : (tensor<7x1xf32>, tensor<f32>, tensor<7x1xf32>) -> tensor<7x1xf32>
    %80 = "linalg.generic"(%78, %8, %44) <{indexing_maps = [#map, #map1, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg96: f32, %arg97: f32, %arg98: f32):
      %176 = "arith.cmpf"(%arg96, %arg97) <{fastmath = #arith.fastmath<none>, predicate = 11 : i64}> : (f32, f32) -> i1
      %177 = "arith.select"(%176, %arg97, %arg96) : (i1, f32, f32) -> f32
      "linalg.yield"(%177) : (f32) -> ()
    }) : (tensor<7x1xf32>, tensor<f32>, tensor<7x1xf32>) -> tensor<7x1xf32>
    %81 = "linalg.generic"(%arg1, %80, %21) <{indexing_maps = [#map, #map4, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg93: f32, %arg94: f32, %arg95: f32):
      %175 = "arith.divf"(%arg93, %arg94) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%175) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x1xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %82 = "linalg.generic"(%arg0, %79, %21) <{indexing_maps = [#map, #map4, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg90: f32, %arg91: f32, %arg92: f32):
      %174 = "arith.divf"(%arg90, %arg91) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%174) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x1xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %83 = "linalg.generic"(%82, %81, %21) <{indexing_maps = [#map, #map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg87: f32, %arg88: f32, %arg89: f32):
      %173 = "arith.mulf"(%arg87, %arg88) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%173) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %84 = "linalg.fill"(%5, %38) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg85: f32, %arg86: f32):
      "linalg.yield"(%arg85) : (f32) -> ()
    }) : (f32, tensor<7xf32>) -> tensor<7xf32>
    %85 = "linalg.generic"(%83, %84) <{indexing_maps = [#map, #map3], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg83: f32, %arg84: f32):
      %172 = "arith.addf"(%arg83, %arg84) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%172) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7xf32>) -> tensor<7xf32>
    %86 = "tensor.empty"() : () -> tensor<7xi1>
    %87 = "linalg.generic"(%arg2, %86) <{indexing_maps = [#map5, #map5], iterator_types = [#linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg81: i64, %arg82: i1):
      %171 = "arith.cmpi"(%arg81, %0) <{predicate = 1 : i64}> : (i64, i64) -> i1
      "linalg.yield"(%171) : (i1) -> ()
    }) : (tensor<7xi64>, tensor<7xi1>) -> tensor<7xi1>
    %88 = "linalg.generic"(%87, %arg2, %19, %36) <{indexing_maps = [#map5, #map5, #map6, #map5], iterator_types = [#linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 3, 1>}> ({
    ^bb0(%arg77: i1, %arg78: i64, %arg79: i64, %arg80: i64):
      %170 = "arith.select"(%arg77, %arg78, %arg79) : (i1, i64, i64) -> i64
      "linalg.yield"(%170) : (i64) -> ()
    }) : (tensor<7xi1>, tensor<7xi64>, tensor<i64>, tensor<7xi64>) -> tensor<7xi64>
    %89 = "tensor.expand_shape"(%88) <{reassociation = [[0, 1]], static_output_shape = array<i64: 7, 1>}> : (tensor<7xi64>) -> tensor<7x1xi64>
    %90 = "linalg.generic"(%89, %45) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg75: i64, %arg76: f32):
      %165 = "linalg.index"() <{dim = 0 : i64}> : () -> index
      %166 = "arith.index_cast"(%arg75) : (i64) -> index
      %167 = "arith.cmpi"(%166, %3) <{predicate = 2 : i64}> : (index, index) -> i1
      "cf.assert"(%167) <{msg = "index must be smaller than dim size"}> : (i1) -> ()
      %168 = "arith.cmpi"(%arg75, %2) <{predicate = 5 : i64}> : (i64, i64) -> i1
      "cf.assert"(%168) <{msg = "index must be larger or equal to 0"}> : (i1) -> ()
      %169 = "tensor.extract"(%48, %165, %166) : (tensor<7x5xf32>, index, index) -> f32
      "linalg.yield"(%169) : (f32) -> ()
    }) : (tensor<7x1xi64>, tensor<7x1xf32>) -> tensor<7x1xf32>
    %91 = "tensor.collapse_shape"(%90) <{reassociation = [[0, 1]]}> : (tensor<7x1xf32>) -> tensor<7xf32>
    %92 = "linalg.generic"(%91, %38) <{indexing_maps = [#map5, #map5], iterator_types = [#linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg73: f32, %arg74: f32):
      %164 = "arith.negf"(%arg73) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%164) : (f32) -> ()
    }) : (tensor<7xf32>, tensor<7xf32>) -> tensor<7xf32>
    %93 = "linalg.generic"(%87, %92, %10, %38) <{indexing_maps = [#map5, #map5, #map6, #map5], iterator_types = [#linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 3, 1>}> ({
    ^bb0(%arg69: i1, %arg70: f32, %arg71: f32, %arg72: f32):
      %163 = "arith.select"(%arg69, %arg70, %arg71) : (i1, f32, f32) -> f32
      "linalg.yield"(%163) : (f32) -> ()
    }) : (tensor<7xi1>, tensor<7xf32>, tensor<f32>, tensor<7xf32>) -> tensor<7xf32>
    %94 = "tensor.empty"() : () -> tensor<i64>
    %95 = "linalg.fill"(%2, %94) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg67: i64, %arg68: i64):
      "linalg.yield"(%arg67) : (i64) -> ()
    }) : (i64, tensor<i64>) -> tensor<i64>
    %96 = "linalg.generic"(%87, %95) <{indexing_maps = [#map5, #map6], iterator_types = [#linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg65: i1, %arg66: i64):
      %161 = "arith.extui"(%arg65) : (i1) -> i64
      %162 = "arith.addi"(%161, %arg66) <{overflowFlags = #arith.overflow<none>}> : (i64, i64) -> i64
      "linalg.yield"(%162) : (i64) -> ()
    }) : (tensor<7xi1>, tensor<i64>) -> tensor<i64>
    %97 = "linalg.generic"(%96, %32) <{indexing_maps = [#map2, #map2], iterator_types = [], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg63: i64, %arg64: f32):
      %160 = "arith.sitofp"(%arg63) : (i64) -> f32
      "linalg.yield"(%160) : (f32) -> ()
    }) : (tensor<i64>, tensor<f32>) -> tensor<f32>
    %98 = "linalg.generic"(%93, %33) <{indexing_maps = [#map5, #map6], iterator_types = [#linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg61: f32, %arg62: f32):
      %159 = "arith.addf"(%arg61, %arg62) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%159) : (f32) -> ()
    }) : (tensor<7xf32>, tensor<f32>) -> tensor<f32>
    %99 = "linalg.generic"(%98, %97, %32) <{indexing_maps = [#map2, #map2, #map2], iterator_types = [], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg58: f32, %arg59: f32, %arg60: f32):
      %158 = "arith.divf"(%arg58, %arg59) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%158) : (f32) -> ()
    }) : (tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<f32>
    %100 = "linalg.generic"(%48, %84) <{indexing_maps = [#map, #map3], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg56: f32, %arg57: f32):
      %157 = "arith.addf"(%arg56, %arg57) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%157) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7xf32>) -> tensor<7xf32>
    %101 = "linalg.generic"(%100, %38) <{indexing_maps = [#map5, #map5], iterator_types = [#linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg54: f32, %arg55: f32):
      %156 = "arith.negf"(%arg54) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%156) : (f32) -> ()
    }) : (tensor<7xf32>, tensor<7xf32>) -> tensor<7xf32>
    %102 = "linalg.generic"(%arg2, %86) <{indexing_maps = [#map5, #map5], iterator_types = [#linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg52: i64, %arg53: i1):
      %155 = "arith.cmpi"(%arg52, %0) <{predicate = 0 : i64}> : (i64, i64) -> i1
      "linalg.yield"(%155) : (i1) -> ()
    }) : (tensor<7xi64>, tensor<7xi1>) -> tensor<7xi1>
    %103 = "linalg.generic"(%102, %10, %101, %38) <{indexing_maps = [#map5, #map6, #map5, #map5], iterator_types = [#linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 3, 1>}> ({
    ^bb0(%arg48: i1, %arg49: f32, %arg50: f32, %arg51: f32):
      %154 = "arith.select"(%arg48, %arg49, %arg50) : (i1, f32, f32) -> f32
      "linalg.yield"(%154) : (f32) -> ()
    }) : (tensor<7xi1>, tensor<f32>, tensor<7xf32>, tensor<7xf32>) -> tensor<7xf32>
    %104 = "linalg.generic"(%102, %86) <{indexing_maps = [#map5, #map5], iterator_types = [#linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg46: i1, %arg47: i1):
      %153 = "arith.xori"(%arg46, %7) : (i1, i1) -> i1
      "linalg.yield"(%153) : (i1) -> ()
    }) : (tensor<7xi1>, tensor<7xi1>) -> tensor<7xi1>
    %105 = "linalg.generic"(%104, %95) <{indexing_maps = [#map5, #map6], iterator_types = [#linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg44: i1, %arg45: i64):
      %151 = "arith.extui"(%arg44) : (i1) -> i64
      %152 = "arith.addi"(%151, %arg45) <{overflowFlags = #arith.overflow<none>}> : (i64, i64) -> i64
      "linalg.yield"(%152) : (i64) -> ()
    }) : (tensor<7xi1>, tensor<i64>) -> tensor<i64>
    %106 = "linalg.generic"(%103, %33) <{indexing_maps = [#map5, #map6], iterator_types = [#linalg.iterator_type<reduction>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg42: f32, %arg43: f32):
      %150 = "arith.addf"(%arg42, %arg43) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%150) : (f32) -> ()
    }) : (tensor<7xf32>, tensor<f32>) -> tensor<f32>
    %107 = "linalg.generic"(%106, %105, %32) <{indexing_maps = [#map2, #map2, #map2], iterator_types = [], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg39: f32, %arg40: i64, %arg41: f32):
      %148 = "arith.sitofp"(%arg40) : (i64) -> f32
      %149 = "arith.divf"(%arg39, %148) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%149) : (f32) -> ()
    }) : (tensor<f32>, tensor<i64>, tensor<f32>) -> tensor<f32>
    %108 = "linalg.generic"(%107, %32) <{indexing_maps = [#map2, #map2], iterator_types = [], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg37: f32, %arg38: f32):
      %146 = "arith.truncf"(%13) : (f64) -> f32
      %147 = "arith.mulf"(%arg37, %146) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%147) : (f32) -> ()
    }) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %109 = "linalg.generic"(%99, %32) <{indexing_maps = [#map2, #map2], iterator_types = [], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg35: f32, %arg36: f32):
      %144 = "arith.truncf"(%12) : (f64) -> f32
      %145 = "arith.mulf"(%arg35, %144) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%145) : (f32) -> ()
    }) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %110 = "linalg.generic"(%109, %108, %32) <{indexing_maps = [#map2, #map2, #map2], iterator_types = [], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg32: f32, %arg33: f32, %arg34: f32):
      %143 = "arith.addf"(%arg32, %arg33) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%143) : (f32) -> ()
    }) : (tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<f32>
    %111 = "tensor.empty"() : () -> tensor<5xi64>
    %112 = "linalg.fill"(%2, %111) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg30: i64, %arg31: i64):
      "linalg.yield"(%arg30) : (i64) -> ()
    }) : (i64, tensor<5xi64>) -> tensor<5xi64>
    %113 = "tensor.empty"() : () -> tensor<5xf32>
    %114 = "linalg.fill"(%6, %113) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg28: f32, %arg29: f32):
      "linalg.yield"(%arg28) : (f32) -> ()
    }) : (f32, tensor<5xf32>) -> tensor<5xf32>
    %115:2 = "linalg.generic"(%arg0, %114, %112) <{indexing_maps = [#map, #map7, #map7], iterator_types = [#linalg.iterator_type<reduction>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 2>}> ({
    ^bb0(%arg25: f32, %arg26: f32, %arg27: i64):
      %138 = "linalg.index"() <{dim = 0 : i64}> : () -> index
      %139 = "arith.index_cast"(%138) : (index) -> i64
      %140 = "arith.maximumf"(%arg25, %arg26) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      %141 = "arith.cmpf"(%arg25, %arg26) <{fastmath = #arith.fastmath<none>, predicate = 2 : i64}> : (f32, f32) -> i1
      %142 = "arith.select"(%141, %139, %arg27) : (i1, i64, i64) -> i64
      "linalg.yield"(%140, %142) : (f32, i64) -> ()
    }) : (tensor<7x5xf32>, tensor<5xf32>, tensor<5xi64>) -> (tensor<5xf32>, tensor<5xi64>)
    %116 = "tensor.expand_shape"(%115#0) <{reassociation = [[0, 1]], static_output_shape = array<i64: 1, 5>}> : (tensor<5xf32>) -> tensor<1x5xf32>
    %117 = "tensor.empty"() : () -> tensor<1x5xf32>
    %118 = "linalg.generic"(%116, %117) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg23: f32, %arg24: f32):
      %137 = "math.absf"(%arg23) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%137) : (f32) -> ()
    }) : (tensor<1x5xf32>, tensor<1x5xf32>) -> tensor<1x5xf32>
    %119 = "tensor.empty"() : () -> tensor<1x5xi1>
    %120 = "linalg.generic"(%118, %119) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg21: f32, %arg22: i1):
      %135 = "arith.extf"(%arg21) : (f32) -> f64
      %136 = "arith.cmpf"(%135, %11) <{fastmath = #arith.fastmath<none>, predicate = 1 : i64}> : (f64, f64) -> i1
      "linalg.yield"(%136) : (i1) -> ()
    }) : (tensor<1x5xf32>, tensor<1x5xi1>) -> tensor<1x5xi1>
    %121 = "linalg.generic"(%120, %10, %116, %117) <{indexing_maps = [#map, #map1, #map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 3, 1>}> ({
    ^bb0(%arg17: i1, %arg18: f32, %arg19: f32, %arg20: f32):
      %134 = "arith.select"(%arg17, %arg18, %arg19) : (i1, f32, f32) -> f32
      "linalg.yield"(%134) : (f32) -> ()
    }) : (tensor<1x5xi1>, tensor<f32>, tensor<1x5xf32>, tensor<1x5xf32>) -> tensor<1x5xf32>
    %122 = "tensor.collapse_shape"(%121) <{reassociation = [[0, 1]]}> : (tensor<1x5xf32>) -> tensor<5xf32>
    %123 = "linalg.generic"(%arg0, %121, %21) <{indexing_maps = [#map, #map8, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg14: f32, %arg15: f32, %arg16: f32):
      %133 = "arith.subf"(%arg14, %arg15) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%133) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<1x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %124 = "linalg.generic"(%123, %21) <{indexing_maps = [#map, #map], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg12: f32, %arg13: f32):
      %132 = "math.exp"(%arg12) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%132) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<7x5xf32>) -> tensor<7x5xf32>
    %125 = "linalg.fill"(%5, %113) <{operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg10: f32, %arg11: f32):
      "linalg.yield"(%arg10) : (f32) -> ()
    }) : (f32, tensor<5xf32>) -> tensor<5xf32>
    %126 = "linalg.generic"(%124, %125) <{indexing_maps = [#map, #map7], iterator_types = [#linalg.iterator_type<reduction>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg8: f32, %arg9: f32):
      %131 = "arith.addf"(%arg8, %arg9) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%131) : (f32) -> ()
    }) : (tensor<7x5xf32>, tensor<5xf32>) -> tensor<5xf32>
    %127 = "linalg.generic"(%126, %113) <{indexing_maps = [#map5, #map5], iterator_types = [#linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
    ^bb0(%arg6: f32, %arg7: f32):
      %130 = "math.log"(%arg6) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
      "linalg.yield"(%130) : (f32) -> ()
    }) : (tensor<5xf32>, tensor<5xf32>) -> tensor<5xf32>
    %128 = "linalg.generic"(%127, %122, %113) <{indexing_maps = [#map5, #map5, #map5], iterator_types = [#linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg3: f32, %arg4: f32, %arg5: f32):
      %129 = "arith.addf"(%arg3, %arg4) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "linalg.yield"(%129) : (f32) -> ()
    }) : (tensor<5xf32>, tensor<5xf32>, tensor<5xf32>) -> tensor<5xf32>
    "func.return"(%35, %65, %74, %85, %110, %128) : (tensor<f32>, tensor<f32>, tensor<f32>, tensor<7xf32>, tensor<f32>, tensor<5xf32>) -> ()
  }) : () -> ()
}) : () -> ()
