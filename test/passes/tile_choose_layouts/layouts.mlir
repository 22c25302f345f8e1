// RUN: fusec-opt %s -p 'tile-choose-layouts{device=cpu arch=avx2}' | filecheck %s
// RUN: fusec-opt %s -p 'tile-choose-layouts{device=cuda}' | filecheck %s --check-prefix=GPU

// The pixels become the rows, and the ops after the convolution follow.
func.func @convolution(%x: tensor<42xf32>, %w: tensor<32x3xf32>) -> tensor<40xf32> {
  %windows = tile.reindex %x affine_map<(k, i) -> (i + k)> : tensor<42xf32> -> tensor<3x40xf32>
  %c = tile.matmul %w, %windows : tensor<32x3xf32>, tensor<3x40xf32> -> tensor<32x40xf32>
  %y = tile.tanh %c : tensor<32x40xf32>
  %s = tile.reduce max %y axes = [0] : tensor<32x40xf32> -> tensor<40xf32>
  return %s : tensor<40xf32>
}
// CHECK-LABEL: @convolution
// CHECK: %[[C:.*]] = tile.matmul {{.*}} -> tensor<1x40x32xf32>
// CHECK: %[[Y:.*]] = tile.tanh {{.*}} : tensor<40x32xf32>
// CHECK: tile.reduce max %[[Y]] axes = [1]
// GPU-LABEL: @convolution
// GPU: %[[W:.*]] = tile.copy {{.*}} : tensor<1x3x32xf32>
// GPU: tile.matmul {{.*}}, %[[W]] : {{.*}} -> tensor<1x40x32xf32>

// Frozen weights are packed before they are widened, with the last panel padded.
func.func @frozen(%x: tensor<9x8xf32>, %w: tensor<8x40xi8> {tile.frozen}) -> tensor<9x40xf32> {
  %wide = tile.cast %w : tensor<8x40xi8> -> tensor<8x40xf32>
  %y = tile.matmul %x, %wide : tensor<9x8xf32>, tensor<8x40xf32> -> tensor<9x40xf32>
  return %y : tensor<9x40xf32>
}
// CHECK-LABEL: @frozen
// CHECK: tile.copy {{.*}} : tensor<3x8x16xi8>
// CHECK: tile.cast
// CHECK: tile.matmul
// GPU-LABEL: @frozen
// GPU-NOT: tile.copy

// Other weights, and an op that says how it is to run, stay as they are.
func.func @unchanged(%x: tensor<8x8xf32>, %w: tensor<8x8xf32> {tile.frozen}) -> tensor<8x8xf32> {
  %y = tile.matmul %x, %w {fusible = false} : tensor<8x8xf32>, tensor<8x8xf32> -> tensor<8x8xf32>
  %z = tile.matmul %y, %x : tensor<8x8xf32>, tensor<8x8xf32> -> tensor<8x8xf32>
  return %z : tensor<8x8xf32>
}
// CHECK-LABEL: @unchanged
// CHECK-NEXT: %y = tile.matmul %x, %w
// CHECK-NEXT: %z = tile.matmul %y, %x
// GPU-LABEL: @unchanged

// What the program itself keeps with its channels last stays so on its way to windows.
func.func @tokens(%x: tensor<42x16xf32>, %y: tensor<42x16xf32>) -> tensor<16x40xf32> {
  %a = tile.tanh %x : tensor<42x16xf32>
  %at = tile.transpose %a permutation = [1, 0] : tensor<42x16xf32> -> tensor<16x42xf32>
  %b = tile.exp %y : tensor<42x16xf32>
  %bt = tile.transpose %b permutation = [1, 0] : tensor<42x16xf32> -> tensor<16x42xf32>
  %image = tile.add %at, %bt : tensor<16x42xf32>
  %w = tile.reindex %image affine_map<(c, i, k) -> (c, i + k)> : tensor<16x42xf32> -> tensor<16x40x3xf32>
  %s = tile.reduce max %w axes = [2] : tensor<16x40x3xf32> -> tensor<16x40xf32>
  return %s : tensor<16x40xf32>
}
// CHECK-LABEL: @tokens
// CHECK: tile.add {{.*}} : tensor<42x16xf32>
// CHECK: tile.reduce max {{.*}} -> tensor<40x16xf32>

// A gathered image is stored, as its strides say little.
func.func @upsampled(%x: tensor<21x16xf32>, %at: tensor<42xi32>, %w: tensor<32x48xf32> {tile.frozen}) -> tensor<32x40xf32> {
  %row = tile.broadcast %at dims = [1] : tensor<42xi32> -> tensor<16x42xi32>
  %channel = tile.iota axis = 0 : tensor<16x42xi32>
  %image = tile.gather %x[%row, %channel] : tensor<21x16xf32>[tensor<16x42xi32>, tensor<16x42xi32>] -> tensor<16x42xf32>
  %taps = tile.reindex %image affine_map<(c, k, i) -> (c, i + k)> : tensor<16x42xf32> -> tensor<16x3x40xf32>
  %windows = tile.reshape %taps : tensor<16x3x40xf32> -> tensor<48x40xf32>
  %y = tile.matmul %w, %windows : tensor<32x48xf32>, tensor<48x40xf32> -> tensor<32x40xf32>
  return %y : tensor<32x40xf32>
}
// CHECK-LABEL: @upsampled
// CHECK: tile.copy {{.*}} : tensor<42x16xf32>
