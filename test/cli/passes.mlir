// One pipeline, spelled as for xdsl-opt, as for mlir-opt, and as flags. `cse` is xDSL's own.
// RUN: fusec-opt %s -p 'cse,tile-attach-candidates,tile-plan-fusion{cost-model=structural}' -o %t
// RUN: FileCheck %s < %t
// RUN: fusec-opt --pass-pipeline='builtin.module(func.func(cse), tile-attach-candidates, tile-plan-fusion{ cost-model=structural })' < %s | diff - %t
// RUN: fusec-opt -cse - --tile-attach-candidates --tile-plan-fusion=cost-model=structural < %s | diff - %t

// CHECK: tile.cost_model = "structural"
// CHECK: %[[A:.*]] = tile.exp {{.*}}tile.fusion.group_id = 0
// CHECK-NEXT: tile.add %[[A]], %[[A]] {{.*}}tile.fusion.group_id = 0
func.func @main(%x: tensor<8xf32>) -> tensor<8xf32> {
  %a = tile.exp %x : tensor<8xf32>
  %b = tile.exp %x : tensor<8xf32>
  %c = tile.add %a, %b : tensor<8xf32>
  return %c : tensor<8xf32>
}
