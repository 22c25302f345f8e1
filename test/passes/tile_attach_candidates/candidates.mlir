// RUN: fusec-opt %s -p tile-attach-candidates | filecheck %s --check-prefixes=CHECK,CUDA
// RUN: fusec-opt %s -p 'tile-attach-candidates{device=cpu arch=avx2}' | filecheck %s --check-prefixes=CHECK,CPU
// RUN: not fusec-opt %s -p 'tile-attach-candidates{arch=sm_1}' 2>&1 | filecheck %s --check-prefix=UNKNOWN
// RUN: not fusec-opt %s -p 'tile-attach-candidates,tile-attach-candidates{device=cpu}' 2>&1 | filecheck %s --check-prefix=OTHER

// CUDA: tile.device = #tile.device<cuda, sm_80>
// CPU: tile.device = #tile.device<cpu, avx2>
// UNKNOWN: error: unknown device cuda sm_1; expected one of cuda sm_80
// OTHER: error: the module is planned for cuda sm_80, not cpu

// CHECK-LABEL: @tails
func.func @tails(%round: tensor<64x256xf32>, %odd: tensor<7x33xf32>, %dynamic: tensor<?xf32>) {
  // CHECK: tile.exp %round {{.*}}id = 0, name = "flat", loop_depth = 1, tail = false{{.*}}id = 1, name = "rows", loop_depth = 2, tail = false, postupdate = true>]
  %0 = tile.exp %round : tensor<64x256xf32>
  // CHECK: tile.exp %odd {{.*}}"flat", loop_depth = 1, tail = true{{.*}}"rows", loop_depth = 2, tail = true
  %1 = tile.exp %odd : tensor<7x33xf32>
  // CHECK: tile.exp %dynamic {candidates = [#tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = true, postupdate = false>]}
  %2 = tile.exp %dynamic : tensor<?xf32>
  return
}

// CHECK-LABEL: @anchors
func.func @anchors(%x: tensor<4096x1024xf32>, %long: tensor<8x1000000xf32>) {
  // CHECK: axes = [1] {candidates = [#tile.candidate<id = 0, name = "row",
  %0 = tile.reduce add %x axes = [1] : tensor<4096x1024xf32> -> tensor<4096xf32>
  // CHECK: axes = [0] {{.*}}name = "column",{{.*}}name = "column_split",
  %1 = tile.reduce add %x axes = [0] : tensor<4096x1024xf32> -> tensor<1024xf32>
  // A row this long fits in no registers.
  // CUDA: tile.reduce add %long axes = [1] {candidates = [#tile.candidate<id = 0, name = "row_stream"{{.*}}"row_split"
  // CPU: tile.reduce add %long {{.*}}"row_split"
  %2 = tile.reduce add %long axes = [1] : tensor<8x1000000xf32> -> tensor<8xf32>
  // CHECK: tile.transpose %x permutation = [1, 0] : tensor
  %t = tile.transpose %x permutation = [1, 0] : tensor<4096x1024xf32> -> tensor<1024x4096xf32>
  // CHECK: tile.neg {{.*}}name = "tiled"
  %3 = tile.neg %t : tensor<1024x4096xf32>
  // CHECK: tile.matmul {{.*}}name = "matmul"{{.*}}tile_m =
  %4 = tile.matmul %t, %x : tensor<1024x4096xf32>, tensor<4096x1024xf32> -> tensor<1024x1024xf32>
  return
}

// CHECK-LABEL: @written_by_the_author
func.func @written_by_the_author(%x: tensor<8xf32>) {
  // CHECK: {candidates = [{id = 7 : i64, name = "mine", loop_depth = 1 : i64, postupdate = false, tail = false}]}
  %0 = tile.exp %x {candidates = [{id = 7, name = "mine", loop_depth = 1, postupdate = false, tail = false}]} : tensor<8xf32>
  return
}
