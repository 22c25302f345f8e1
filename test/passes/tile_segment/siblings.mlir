// RUN: fusec-opt %s -p tile-attach-candidates,tile-plan-fusion,tile-segment,tile-select-versions | filecheck %s

// CHECK-LABEL: func @same_domain
// CHECK-NEXT:    %a, %b, %c = tile.segment(%x, %y)
func.func @same_domain(%x: tensor<64x64xf32>, %y: tensor<64x64xf32>)
    -> (tensor<64x64xf32>, tensor<64x64xf32>, tensor<64xf32>) {
  %a = tile.exp %x : tensor<64x64xf32>
  %b = tile.log %y : tensor<64x64xf32>
  %c = tile.reduce max %x axes = [1] : tensor<64x64xf32> -> tensor<64xf32>
  return %a, %b, %c : tensor<64x64xf32>, tensor<64x64xf32>, tensor<64xf32>
}

// Neither reduction takes this version alone.
// CHECK-LABEL: func @versions_are_planned_afresh
// CHECK-NEXT:    %rows, %columns = tile.segment(%x)
// CHECK-COUNT-2:   name = "row_column"
func.func @versions_are_planned_afresh(%x: tensor<8192x1024xf32>) -> (tensor<8192xf32>, tensor<1024xf32>) {
  %rows = tile.reduce add %x axes = [1] : tensor<8192x1024xf32> -> tensor<8192xf32>
  %columns = tile.reduce add %x axes = [0] : tensor<8192x1024xf32> -> tensor<1024xf32>
  return %rows, %columns : tensor<8192xf32>, tensor<1024xf32>
}

// CHECK-LABEL: func @written_versions_stay
// CHECK-NEXT:    %a, %b = tile.segment(%x)
// CHECK:           tile.exp {{.*}} name = "mine"
func.func @written_versions_stay(%x: tensor<64xf32>) -> (tensor<64xf32>, tensor<64xf32>) {
  %a = tile.exp %x {candidates = [{id = 0, name = "mine", loop_depth = 1, postupdate = false, tail = false}]} : tensor<64xf32>
  %b = tile.log %x : tensor<64xf32>
  return %a, %b : tensor<64xf32>, tensor<64xf32>
}

// CHECK-LABEL: func @kept_apart
// CHECK-COUNT-3: tile.segment
func.func @kept_apart(%x: tensor<64xf32>) -> (tensor<64xf32>, tensor<64xf32>) {
  %a = tile.exp %x : tensor<64xf32>
  %cut = tile.barrier %a : tensor<64xf32>
  %b = tile.log %cut : tensor<64xf32>
  %c = tile.sin %x {fusible = false} : tensor<64xf32>
  return %b, %c : tensor<64xf32>, tensor<64xf32>
}

// The two tile.sin are independent, but merging them would keep both results alive.
// CHECK-LABEL: func @needed_at_different_times
// CHECK:         tile.sin
// CHECK:         tile.barrier
// CHECK:         tile.add
// CHECK:         tile.sin
func.func @needed_at_different_times(%x: tensor<64xf32>, %v: tensor<64xf32>, %w: tensor<64xf32>) -> tensor<64xf32> {
  %v1 = tile.sin %v : tensor<64xf32>
  %w1 = tile.sin %w : tensor<64xf32>
  %v2 = tile.barrier %v1 : tensor<64xf32>
  %w2 = tile.barrier %w1 : tensor<64xf32>
  %a = tile.add %x, %v2 {fusible = false} : tensor<64xf32>
  %b = tile.mul %a, %w2 {fusible = false} : tensor<64xf32>
  return %b : tensor<64xf32>
}

// One launch would save little here, and would double the memory.
// CHECK-LABEL: func @large_temporaries
// CHECK:         tile.exp
// CHECK:         tile.reduce
// CHECK:         tile.log
func.func @large_temporaries(%x: tensor<8192x8192xf32>, %y: tensor<8192x8192xf32>) -> (tensor<8192xf32>, tensor<8192xf32>) {
  %a = tile.exp %x : tensor<8192x8192xf32>
  %b = tile.log %y : tensor<8192x8192xf32>
  %c = tile.reduce add %a axes = [1] {fusible = false} : tensor<8192x8192xf32> -> tensor<8192xf32>
  %d = tile.reduce add %b axes = [1] {fusible = false} : tensor<8192x8192xf32> -> tensor<8192xf32>
  return %c, %d : tensor<8192xf32>, tensor<8192xf32>
}
