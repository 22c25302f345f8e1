// RUN: fusec-opt %s -t dot | filecheck %s

func.func @main(%x: tensor<64xf32>) -> tensor<64xf32> {
  %e = tile.exp %x : tensor<64xf32>
  %s = tile.sin %e : tensor<64xf32>
  %c = tile.cos %s {fusible = false} : tensor<64xf32>
  return %c : tensor<64xf32>
}

// CHECK:      digraph fusec {
// CHECK:        label="@main on cuda sm_80"
// CHECK:        subgraph cluster_f0_k0 {
// CHECK-NEXT:     label="kernel 0, {{.*}} us\nflat
// CHECK:          f0_1 [label="exp\n%e : 64xf32", tooltip="{{.*}}dot.mlir:4:8"];
// CHECK-NEXT:     f0_2 [label="sin\n%s : 64xf32"
// CHECK-NEXT:   }
// CHECK-NEXT:   subgraph cluster_f0_k1 {
// CHECK:          f0_3 [label="cos\n%c : 64xf32"
// CHECK:        f0_0 [label="argument\n%x : 64xf32"
// CHECK:        f0_0 -> f0_1;
// CHECK-NEXT:   f0_1 -> f0_2;
// CHECK-NEXT:   f0_2 -> f0_3 [{{.*}}tooltip="an op is marked fusible = false"];
// CHECK-NEXT:   f0_3 -> f0_4;
