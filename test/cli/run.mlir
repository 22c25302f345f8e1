// RUN: fusec-run %s --device reference --size 2 | FileCheck %s
// RUN: fusec-opt %s -p tile-plan-fusion | fusec-run --size x=2x3 --size n=2 --seed 5 --check | FileCheck %s --check-prefixes=CHECK,CHECKED
// RUN: fusec-run %s --device cpu --size 2 --entry main -O reuse=none --profile | FileCheck %s --check-prefixes=CHECK,PROFILE
// RUN: fusec-opt %s -p fusec-pipeline -o %t
// RUN: fusec-run %t --device cuda-sim --size 2 | FileCheck %s
// RUN: not fusec-run %t --check 2>&1 | FileCheck %s --check-prefix=LOWERED

// CHECK: out0: tensor<2x3xf32>
// CHECK-NEXT: {{\[}}[0.33333, -inf, 33554432.0],
// CHECK-NEXT: [0.33333, -inf, 33554432.0]]
// CHECK-NEXT: out1: tensor<i32>
// CHECK-NEXT: 2

// CHECKED-NEXT: out0 matches the reference (relative error 0.0e+00, tolerance 1e-05)
// CHECKED-NEXT: out1 equals the reference

// PROFILE-NEXT: median of {{[0-9]+}} run{{s?}} on cpu
// PROFILE-NEXT: kernel launches time share bytes bandwidth
// PROFILE: total {{[0-9]+}} {{[0-9.]+}} ms 100% {{[0-9]+}} B {{[0-9.]+}} GB/s

// LOWERED: error: the reference interpreter, which --check uses, needs tile-level IR
func.func @main(%x: tensor<?x3xf32>, %n: index) -> (tensor<?x3xf32>, tensor<i32>) {
  %rows = tile.dim %x axis = 0 : tensor<?x3xf32>
  %row = tile.constant [0.333333333, -inf, 33554432.0] : tensor<3xf32>
  %all = tile.broadcast %row dims = [1] sizes(%rows) : tensor<3xf32> -> tensor<?x3xf32>
  %count = tile.from_scalar %n : index -> tensor<i32>
  return %all, %count : tensor<?x3xf32>, tensor<i32>
}
