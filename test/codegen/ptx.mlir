// REQUIRES: cuda-extra
// RUN: fusec-opt %s -p 'fusec-pipeline{arch=sm_90}' -t ptx | filecheck %s
// RUN: fusec-opt %corpus/stablehlo/mlp_embedded_weights.mlir -t ptx | filecheck %s --check-prefix=WEIGHTS
// RUN: not fusec-opt %s -p 'fusec-pipeline{device=cpu}' -t ptx 2>&1 | filecheck %s --check-prefix=CPU

// CHECK: .target sm_90
// CHECK: .entry
// CHECK: mul.rn.f32
// WEIGHTS: fma.rn.f32
// CPU: error: PTX is for CUDA, but this module is planned for the CPU
func.func @main(%x: tensor<4096xf32>) -> tensor<4096xf32> {
  %y = tile.mul %x, %x : tensor<4096xf32>
  return %y : tensor<4096xf32>
}
