// RUN: fusec-opt %s --split-input-file -p convert-linalg-to-tile | filecheck %s

// Each op runs over only the loops that it depends on, and a small power becomes a product.
// CHECK-LABEL: @smallest_shape
// CHECK-NEXT:    [[SQUARE:%.+]] = tile.mul %gain, %gain : tensor<8xf32>
// CHECK-NEXT:    [[WIDE:%.+]] = tile.broadcast [[SQUARE]] dims = [1]
// CHECK-NEXT:    %scaled = tile.mul %x, [[WIDE]] : tensor<4x8xf32>
// CHECK-NEXT:    return %scaled
#ij = affine_map<(i, j) -> (i, j)>
func.func @smallest_shape(%x: tensor<4x8xf32>, %gain: tensor<8xf32>) -> tensor<4x8xf32> {
  %two = arith.constant 2 : i64
  %empty = tensor.empty() : tensor<4x8xf32>
  %wide = linalg.broadcast ins(%gain : tensor<8xf32>) outs(%empty : tensor<4x8xf32>) dimensions = [0]
  %scaled = linalg.generic {indexing_maps = [#ij, #ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x, %wide : tensor<4x8xf32>, tensor<4x8xf32>) outs(%empty : tensor<4x8xf32>) {
  ^bb0(%a: f32, %g: f32, %out: f32):
    %square = math.fpowi %g, %two : f32, i64
    %product = arith.mulf %a, %square : f32
    linalg.yield %product : f32
  } -> tensor<4x8xf32>
  return %scaled : tensor<4x8xf32>
}

// -----

// An init that is the identity adds no op, and neither does an unused result.
// CHECK-LABEL: @max_and_argmax
// CHECK-NEXT:    %max = tile.reduce max %x axes = [1]
// CHECK-NEXT:    return %max
#ij = affine_map<(i, j) -> (i, j)>
#i = affine_map<(i, j) -> (i)>
func.func @max_and_argmax(%x: tensor<4x8xf32>) -> tensor<4xf32> {
  %lowest = arith.constant dense<0xFF800000> : tensor<4xf32>
  %zeros = arith.constant dense<0> : tensor<4xi64>
  %max, %at = linalg.generic {indexing_maps = [#ij, #i, #i], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x8xf32>) outs(%lowest, %zeros : tensor<4xf32>, tensor<4xi64>) {
  ^bb0(%a: f32, %best: f32, %best_at: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %larger = arith.maximumf %a, %best : f32
    %wins = arith.cmpf ogt, %a, %best : f32
    %place = arith.select %wins, %here, %best_at : i64
    linalg.yield %larger, %place : f32, i64
  } -> (tensor<4xf32>, tensor<4xi64>)
  return %max : tensor<4xf32>
}

// -----

// The assert reads only the ids, and waits for the end of the block.
// CHECK-LABEL: @embedding
// CHECK:         [[OK:%.+]] = tile.compare lt{{.*}} %ids, {{.*}} : tensor<4xi64>
// CHECK:         [[ALL:%.+]] = tile.reduce and [[OK]]
// CHECK-DAG:     [[ROW:%.+]] = tile.broadcast %ids dims = [0]
// CHECK-DAG:     [[COLUMN:%.+]] = tile.iota axis = 1 : tensor<4x8xi32>
// CHECK:         tile.gather %table[[[ROW]], [[COLUMN]]]
// CHECK-NEXT:    [[HOLDS:%.+]] = tile.to_scalar [[ALL]]
// CHECK-NEXT:    cf.assert [[HOLDS]], "no such token"
// CHECK-NEXT:    return
func.func @embedding(%table: tensor<100x8xf32>, %ids: tensor<4xi64>) -> tensor<4x8xf32> {
  %c100 = arith.constant 100 : index
  %empty = tensor.empty() : tensor<4x8xf32>
  %rows = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%ids : tensor<4xi64>) outs(%empty : tensor<4x8xf32>) {
  ^bb0(%id: i64, %out: f32):
    %i = arith.index_cast %id : i64 to index
    %j = linalg.index 1 : index
    %ok = arith.cmpi slt, %i, %c100 : index
    cf.assert %ok, "no such token"
    %element = tensor.extract %table[%i, %j] : tensor<100x8xf32>
    linalg.yield %element : f32
  } -> tensor<4x8xf32>
  return %rows : tensor<4x8xf32>
}

// -----

// A dynamic axis that might have been broadcast is not, once the sizes are asserted equal.
// CHECK-LABEL: @dynamic_broadcast
// CHECK:         cf.assert
// CHECK-NOT:     tile.gather
// CHECK:         return
func.func @dynamic_broadcast(%x: tensor<?xf32>, %like: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %m = tensor.dim %like, %c0 : tensor<?xf32>
  %same = arith.cmpi eq, %n, %m : index
  cf.assert %same, "mismatched size"
  %copy = tensor.generate %m {
  ^bb0(%i: index):
    %is_one = arith.cmpi eq, %n, %c1 : index
    %at = arith.select %is_one, %c0, %i : index
    %element = tensor.extract %x[%at] : tensor<?xf32>
    tensor.yield %element : f32
  } : tensor<?xf32>
  return %copy : tensor<?xf32>
}

// -----

// Sizes computed in i64 stay on the host, and other scalars become tensors of rank 0.
// CHECK-LABEL: @scalars(%x: tensor<?xf32>, %parts: index, %fill: tensor<f32>) -> tensor<?xf32>
// CHECK-NEXT:    %n = tile.dim %x axis = 0
// CHECK-NEXT:    [[SIZE:%.+]] = arith.divsi %n, %parts : index
// CHECK-NEXT:    tile.broadcast %fill dims = [] sizes([[SIZE]])
func.func @scalars(%x: tensor<?xf32>, %parts: index, %fill: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %a = arith.index_cast %n : index to i64
  %b = arith.index_cast %parts : index to i64
  %quotient = arith.divsi %a, %b : i64
  %size = arith.index_cast %quotient : i64 to index
  %filled = tensor.splat %fill[%size] : tensor<?xf32>
  return %filled : tensor<?xf32>
}

// -----

// CHECK-NOT: ml_program
ml_program.global private mutable @global_seed(dense<0> : tensor<i64>) : tensor<i64>

// Tile-level IR and other dialects' ops are left alone.
// CHECK-LABEL: @untouched
// CHECK-NEXT:    %n = tile.to_scalar %count
// CHECK-NEXT:    %twice = arith.addi %n, %n : index
// CHECK-NEXT:    %y = "test.op"(%twice)
func.func @untouched(%count: tensor<i32>) -> tensor<4xf32> {
  %n = tile.to_scalar %count : tensor<i32> -> index
  %twice = arith.addi %n, %n : index
  %y = "test.op"(%twice) : (index) -> tensor<4xf32>
  return %y : tensor<4xf32>
}
