// Every op survives its custom form, and its generic form through stock xdsl-opt.
// RUN: fusec-opt %s | filecheck %s
// RUN: xdsl-opt %s --print-op-generic | xdsl-opt | filecheck %s

// CHECK-LABEL: func @arithmetic
func.func @arithmetic(%x: tensor<4xf32>, %n: tensor<4xi32>) {
  // CHECK-NEXT: %copy = tile.copy %x : tensor<4xf32>
  %copy = tile.copy %x : tensor<4xf32>
  // CHECK-NEXT: %add = tile.add %x, %x : tensor<4xf32>
  %add = tile.add %x, %x : tensor<4xf32>
  // CHECK-NEXT: %sub = tile.sub %x, %x : tensor<4xf32>
  %sub = tile.sub %x, %x : tensor<4xf32>
  // CHECK-NEXT: %mul = tile.mul %x, %x : tensor<4xf32>
  %mul = tile.mul %x, %x : tensor<4xf32>
  // CHECK-NEXT: %div = tile.div %x, %x : tensor<4xf32>
  %div = tile.div %x, %x : tensor<4xf32>
  // CHECK-NEXT: %rem = tile.rem %x, %x : tensor<4xf32>
  %rem = tile.rem %x, %x : tensor<4xf32>
  // CHECK-NEXT: %neg = tile.neg %x : tensor<4xf32>
  %neg = tile.neg %x : tensor<4xf32>
  // CHECK-NEXT: %abs = tile.abs %x : tensor<4xf32>
  %abs = tile.abs %x : tensor<4xf32>
  // CHECK-NEXT: %max = tile.max %x, %x : tensor<4xf32>
  %max = tile.max %x, %x : tensor<4xf32>
  // CHECK-NEXT: %min = tile.min %x, %x : tensor<4xf32>
  %min = tile.min %x, %x : tensor<4xf32>
  // CHECK-NEXT: %maxnum = tile.maxnum %x, %x : tensor<4xf32>
  %maxnum = tile.maxnum %x, %x : tensor<4xf32>
  // CHECK-NEXT: %minnum = tile.minnum %x, %x : tensor<4xf32>
  %minnum = tile.minnum %x, %x : tensor<4xf32>
  // CHECK-NEXT: %copysign = tile.copysign %x, %x : tensor<4xf32>
  %copysign = tile.copysign %x, %x : tensor<4xf32>
  // CHECK-NEXT: %floor = tile.floor %x : tensor<4xf32>
  %floor = tile.floor %x : tensor<4xf32>
  // CHECK-NEXT: %ceil = tile.ceil %x : tensor<4xf32>
  %ceil = tile.ceil %x : tensor<4xf32>
  // CHECK-NEXT: %trunc = tile.trunc %x : tensor<4xf32>
  %trunc = tile.trunc %x : tensor<4xf32>
  // CHECK-NEXT: %round = tile.round %x : tensor<4xf32>
  %round = tile.round %x : tensor<4xf32>
  // CHECK-NEXT: %roundeven = tile.roundeven %x : tensor<4xf32>
  %roundeven = tile.roundeven %x : tensor<4xf32>
  // CHECK-NEXT: %sqrt = tile.sqrt %x : tensor<4xf32>
  %sqrt = tile.sqrt %x : tensor<4xf32>
  // CHECK-NEXT: %rsqrt = tile.rsqrt %x : tensor<4xf32>
  %rsqrt = tile.rsqrt %x : tensor<4xf32>
  // CHECK-NEXT: %pow = tile.pow %x, %x : tensor<4xf32>
  %pow = tile.pow %x, %x : tensor<4xf32>
  // CHECK-NEXT: %atan2 = tile.atan2 %x, %x : tensor<4xf32>
  %atan2 = tile.atan2 %x, %x : tensor<4xf32>
  // CHECK-NEXT: %cbrt = tile.cbrt %x : tensor<4xf32>
  %cbrt = tile.cbrt %x : tensor<4xf32>
  // CHECK-NEXT: %exp = tile.exp %x : tensor<4xf32>
  %exp = tile.exp %x : tensor<4xf32>
  // CHECK-NEXT: %exp2 = tile.exp2 %x : tensor<4xf32>
  %exp2 = tile.exp2 %x : tensor<4xf32>
  // CHECK-NEXT: %expm1 = tile.expm1 %x : tensor<4xf32>
  %expm1 = tile.expm1 %x : tensor<4xf32>
  // CHECK-NEXT: %log = tile.log %x : tensor<4xf32>
  %log = tile.log %x : tensor<4xf32>
  // CHECK-NEXT: %log2 = tile.log2 %x : tensor<4xf32>
  %log2 = tile.log2 %x : tensor<4xf32>
  // CHECK-NEXT: %log10 = tile.log10 %x : tensor<4xf32>
  %log10 = tile.log10 %x : tensor<4xf32>
  // CHECK-NEXT: %log1p = tile.log1p %x : tensor<4xf32>
  %log1p = tile.log1p %x : tensor<4xf32>
  // CHECK-NEXT: %sin = tile.sin %x : tensor<4xf32>
  %sin = tile.sin %x : tensor<4xf32>
  // CHECK-NEXT: %cos = tile.cos %x : tensor<4xf32>
  %cos = tile.cos %x : tensor<4xf32>
  // CHECK-NEXT: %tan = tile.tan %x : tensor<4xf32>
  %tan = tile.tan %x : tensor<4xf32>
  // CHECK-NEXT: %asin = tile.asin %x : tensor<4xf32>
  %asin = tile.asin %x : tensor<4xf32>
  // CHECK-NEXT: %acos = tile.acos %x : tensor<4xf32>
  %acos = tile.acos %x : tensor<4xf32>
  // CHECK-NEXT: %atan = tile.atan %x : tensor<4xf32>
  %atan = tile.atan %x : tensor<4xf32>
  // CHECK-NEXT: %sinh = tile.sinh %x : tensor<4xf32>
  %sinh = tile.sinh %x : tensor<4xf32>
  // CHECK-NEXT: %cosh = tile.cosh %x : tensor<4xf32>
  %cosh = tile.cosh %x : tensor<4xf32>
  // CHECK-NEXT: %tanh = tile.tanh %x : tensor<4xf32>
  %tanh = tile.tanh %x : tensor<4xf32>
  // CHECK-NEXT: %asinh = tile.asinh %x : tensor<4xf32>
  %asinh = tile.asinh %x : tensor<4xf32>
  // CHECK-NEXT: %acosh = tile.acosh %x : tensor<4xf32>
  %acosh = tile.acosh %x : tensor<4xf32>
  // CHECK-NEXT: %atanh = tile.atanh %x : tensor<4xf32>
  %atanh = tile.atanh %x : tensor<4xf32>
  // CHECK-NEXT: %erf = tile.erf %x : tensor<4xf32>
  %erf = tile.erf %x : tensor<4xf32>
  // CHECK-NEXT: %erfc = tile.erfc %x : tensor<4xf32>
  %erfc = tile.erfc %x : tensor<4xf32>
  // CHECK-NEXT: %and = tile.and %n, %n : tensor<4xi32>
  %and = tile.and %n, %n : tensor<4xi32>
  // CHECK-NEXT: %or = tile.or %n, %n : tensor<4xi32>
  %or = tile.or %n, %n : tensor<4xi32>
  // CHECK-NEXT: %xor = tile.xor %n, %n : tensor<4xi32>
  %xor = tile.xor %n, %n : tensor<4xi32>
  // CHECK-NEXT: %not = tile.not %n : tensor<4xi32>
  %not = tile.not %n : tensor<4xi32>
  // CHECK-NEXT: %shl = tile.shl %n, %n : tensor<4xi32>
  %shl = tile.shl %n, %n : tensor<4xi32>
  // CHECK-NEXT: %shr = tile.shr %n, %n : tensor<4xi32>
  %shr = tile.shr %n, %n : tensor<4xi32>
  // CHECK-NEXT: %popcnt = tile.popcnt %n : tensor<4xi32>
  %popcnt = tile.popcnt %n : tensor<4xi32>
  // CHECK-NEXT: %clz = tile.clz %n : tensor<4xi32>
  %clz = tile.clz %n : tensor<4xi32>
  return
}

// CHECK-LABEL: func @elementwise
func.func @elementwise(%x: tensor<?xf32>) {
  // CHECK-NEXT: %mask = tile.compare lt %x, %x : tensor<?xf32>
  %mask = tile.compare lt %x, %x : tensor<?xf32>
  // CHECK-NEXT: %select = tile.select %mask, %x, %x {fusible = false} : tensor<?xf32>
  %select = tile.select %mask, %x, %x {fusible = false} : tensor<?xf32>
  // CHECK-NEXT: %cast = tile.cast %x : tensor<?xf32> -> tensor<?xui8>
  %cast = tile.cast %x : tensor<?xf32> -> tensor<?xui8>
  // CHECK-NEXT: %bitcast = tile.bitcast %x : tensor<?xf32> -> tensor<?xi32>
  %bitcast = tile.bitcast %x : tensor<?xf32> -> tensor<?xi32>
  // CHECK-NEXT: %typed = tile.exp %x {candidates = [#tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = true, postupdate = false, width = 4>]} : tensor<?xf32>
  %typed = tile.exp %x {candidates = [#tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = true, postupdate = false, width = 4>]} : tensor<?xf32>
  // CHECK-NEXT: %plain = tile.exp %x {candidates = [{id = 0 : i64, name = "mine", loop_depth = 2 : i64, postupdate = true, tail = false}]} : tensor<?xf32>
  %plain = tile.exp %x {candidates = [{id = 0 : i64, name = "mine", loop_depth = 2 : i64, postupdate = true, tail = false}]} : tensor<?xf32>
  return
}

// CHECK-LABEL: func @constants
func.func @constants() {
  // CHECK-NEXT: %lowest = tile.constant -inf : tensor<4x8xf32>
  %lowest = tile.constant -inf : tensor<4x8xf32>
  // CHECK-NEXT: %special = tile.constant [inf, nan, -0.0, 1.0e-45] : tensor<4xf32>
  %special = tile.constant [inf, nan, -0.0, 1.0e-45] : tensor<4xf32>
  // CHECK-NEXT: %payload = tile.constant 0x7FC00001 : tensor<f32>
  %payload = tile.constant 0x7FC00001 : tensor<f32>
  // CHECK-NEXT: %bits = tile.constant -inf : tensor<f32>
  %bits = tile.constant 0xFF800000 : tensor<f32>
  // CHECK-NEXT: %half = tile.constant [-inf, nan, 65504.0] : tensor<3xf16>
  %half = tile.constant [-inf, nan, 65504.0] : tensor<3xf16>
  // CHECK-NEXT: %double = tile.constant [0.1, -inf, nan] : tensor<3xf64>
  %double = tile.constant [0.1, -inf, nan] : tensor<3xf64>
  // CHECK-NEXT: %nested = tile.constant [1, 2, 3, -128] : tensor<2x2xi8>
  %nested = tile.constant [[1, 2], [3, -128]] : tensor<2x2xi8>
  // CHECK-NEXT: %largest = tile.constant 18446744073709551615 : tensor<ui64>
  %largest = tile.constant 18446744073709551615 : tensor<ui64>
  // CHECK-NEXT: %truths = tile.constant [true, false] : tensor<2xi1>
  %truths = tile.constant [true, false] : tensor<2xi1>
  // CHECK-NEXT: %empty = tile.constant [] : tensor<0xf32>
  %empty = tile.constant [] : tensor<0xf32>
  // CHECK-NEXT: %long = tile.constant "0x000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F40" : tensor<65xui8>
  %long = tile.constant "0x000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F40" : tensor<65xui8>
  return
}

// CHECK-LABEL: func @views
func.func @views(%x: tensor<4x8xf32>, %i: tensor<3xi32>, %n: index) {
  // CHECK-NEXT: %iota = tile.iota axis = 1 sizes(%n) : tensor<?x8xi32>
  %iota = tile.iota axis = 1 sizes(%n) : tensor<?x8xi32>
  // CHECK-NEXT: %scalar = tile.from_scalar %n : index -> tensor<f32>
  %scalar = tile.from_scalar %n : index -> tensor<f32>
  // CHECK-NEXT: %broadcast = tile.broadcast %x dims = [2, 1] sizes(%n) : tensor<4x8xf32> -> tensor<?x8x4xf32>
  %broadcast = tile.broadcast %x dims = [2, 1] sizes(%n) : tensor<4x8xf32> -> tensor<?x8x4xf32>
  // CHECK-NEXT: %reshape = tile.reshape %x sizes(%n) : tensor<4x8xf32> -> tensor<?x2xf32>
  %reshape = tile.reshape %x sizes(%n) : tensor<4x8xf32> -> tensor<?x2xf32>
  // CHECK-NEXT: %transpose = tile.transpose %x permutation = [1, 0] : tensor<4x8xf32> -> tensor<8x4xf32>
  %transpose = tile.transpose %x permutation = [1, 0] : tensor<4x8xf32> -> tensor<8x4xf32>
  // CHECK-NEXT: %slice = tile.slice %x offsets = [0, 4] : tensor<4x8xf32> -> tensor<4x4xf32>
  %slice = tile.slice %x offsets = [0, 4] : tensor<4x8xf32> -> tensor<4x4xf32>
  // CHECK-NEXT: %strided = tile.slice %x offsets = [%n, 7] strides = [1, -1] sizes(%n) : tensor<4x8xf32> -> tensor<?x8xf32>
  %strided = tile.slice %x offsets = [%n, 7] strides = [1, -1] sizes(%n) : tensor<4x8xf32> -> tensor<?x8xf32>
  // CHECK-NEXT: %concat = tile.concat %x, %slice axis = 1 : tensor<4x8xf32>, tensor<4x4xf32> -> tensor<4x12xf32>
  %concat = tile.concat %x, %slice axis = 1 : tensor<4x8xf32>, tensor<4x4xf32> -> tensor<4x12xf32>
  // CHECK-NEXT: %pad = tile.pad %x, %scalar low = [1, 0] high = [0, 2] interior = [1, 0] : tensor<4x8xf32>, tensor<f32> -> tensor<8x10xf32>
  %pad = tile.pad %x, %scalar low = [1, 0] high = [0, 2] interior = [1, 0] : tensor<4x8xf32>, tensor<f32> -> tensor<8x10xf32>
  // CHECK-NEXT: %gather = tile.gather %x[%i, %i] : tensor<4x8xf32>[tensor<3xi32>, tensor<3xi32>] -> tensor<3xf32>
  %gather = tile.gather %x[%i, %i] : tensor<4x8xf32>[tensor<3xi32>, tensor<3xi32>] -> tensor<3xf32>
  // CHECK-NEXT: %windows = tile.reindex %x affine_map<(d0, d1) -> (d0, (d0 + d1))> : tensor<4x8xf32> -> tensor<4x3xf32>
  %windows = tile.reindex %x affine_map<(d0, d1) -> (d0, (d0 + d1))> : tensor<4x8xf32> -> tensor<4x3xf32>
  return
}

// CHECK-LABEL: func @reductions
func.func @reductions(%x: tensor<4x4xf16>) {
  // CHECK-NEXT: %reduce = tile.reduce maxnum %x axes = [0, 1] : tensor<4x4xf16> -> tensor<f16>
  %reduce = tile.reduce maxnum %x axes = [0, 1] : tensor<4x4xf16> -> tensor<f16>
  // CHECK-NEXT: %argmax = tile.argmax %x axis = 1 : tensor<4x4xf16> -> tensor<4xi32>
  %argmax = tile.argmax %x axis = 1 : tensor<4x4xf16> -> tensor<4xi32>
  // CHECK-NEXT: %argmin = tile.argmin %x axis = 0 : tensor<4x4xf16> -> tensor<4xi64>
  %argmin = tile.argmin %x axis = 0 : tensor<4x4xf16> -> tensor<4xi64>
  // CHECK-NEXT: %scan = tile.scan add %x axis = 1 : tensor<4x4xf16> -> tensor<4x4xf16>
  %scan = tile.scan add %x axis = 1 : tensor<4x4xf16> -> tensor<4x4xf16>
  // CHECK-NEXT: %matmul = tile.matmul %x, %x : tensor<4x4xf16>, tensor<4x4xf16> -> tensor<4x4xf32>
  %matmul = tile.matmul %x, %x : tensor<4x4xf16>, tensor<4x4xf16> -> tensor<4x4xf32>
  return
}

// CHECK-LABEL: func @structure
func.func @structure(%x: tensor<?xf32>, %p: tensor<i1>) {
  // CHECK-NEXT: %cut = tile.barrier %x : tensor<?xf32>
  %cut = tile.barrier %x : tensor<?xf32>
  // CHECK-NEXT: %n = tile.dim %x axis = 0 : tensor<?xf32>
  %n = tile.dim %x axis = 0 : tensor<?xf32>
  // CHECK-NEXT: %go = tile.to_scalar %p : tensor<i1> -> i1
  %go = tile.to_scalar %p : tensor<i1> -> i1
  // CHECK-NEXT: %y = tile.segment(%x) : (tensor<?xf32>) -> tensor<?xf32> {
  %y = tile.segment(%x) : (tensor<?xf32>) -> tensor<?xf32> {
  // CHECK-NEXT: ^bb0(%a: tensor<?xf32>):
  ^bb0(%a: tensor<?xf32>):
  // CHECK-NEXT: %e = tile.exp %a : tensor<?xf32>
    %e = tile.exp %a : tensor<?xf32>
  // CHECK-NEXT: tile.yield %e : tensor<?xf32>
    tile.yield %e : tensor<?xf32>
  // CHECK-NEXT: }
  }
  return
}
