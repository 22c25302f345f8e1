// RUN: fusec-opt %s --split-input-file -p tile-select-versions | filecheck %s

// Depths 2 and 3 tie, but only if both ops take the same one: each op's first is a poor pair.
!t = tensor<64x256xf32>
#two = #tile.candidate<id = 2, name = "other", loop_depth = 2, tail = false, postupdate = false>
#three = #tile.candidate<id = 3, name = "other", loop_depth = 3, tail = false, postupdate = false>
builtin.module attributes {tile.cost_model = "structural"} {
  // CHECK-LABEL: @annotated
  // CHECK-NEXT:    tile.exp %x {candidates = [#tile.candidate<id = 3, {{[^>]*}}>],
  // CHECK-NEXT:    tile.neg %a {candidates = [#tile.candidate<id = 3, {{[^>]*}}>],
  // CHECK-NEXT:    tile.abs %b {candidates = [#tile.candidate<id = 2, {{[^>]*}}>]}
  func.func @annotated(%x: !t) -> !t {
    %a = tile.exp %x {candidates = [#three, #two], tile.fusion.group_id = 0} : !t
    %b = tile.neg %a {candidates = [#two, #three], tile.fusion.group_id = 0} : !t
    %lone = tile.abs %b {candidates = [#two, #three]} : !t
    return %lone : !t
  }

  // CHECK-LABEL: @segment
  // CHECK:         tile.exp %in {candidates = [#tile.candidate<id = 3, {{[^>]*}}>]}
  // CHECK-NEXT:    tile.neg %a {candidates = [#tile.candidate<id = 3, {{[^>]*}}>]}
  func.func @segment(%x: !t) -> !t {
    %s = tile.segment(%x) : (!t) -> !t {
    ^bb0(%in: !t):
      %a = tile.exp %in {candidates = [#three, #two]} : !t
      %b = tile.neg %a {candidates = [#two, #three]} : !t
      tile.yield %b : !t
    }
    return %s : !t
  }
}

// -----

// CHECK:       tile.cost_model = "time"
// CHECK-LABEL: @no_candidates
// CHECK-NEXT:    tile.exp %x {{.*}} candidates = [[NEST:.#tile.candidate<id = 0, name = "row[^>]*>.]]}
// CHECK-NEXT:    tile.reduce add %a axes = [1] {{.*}} candidates = [[NEST]]}
func.func @no_candidates(%x: tensor<64x256xf32>) -> tensor<64xf32> {
  %a = tile.exp %x {tile.fusion.group_id = 4} : tensor<64x256xf32>
  %b = tile.reduce add %a axes = [1] {tile.fusion.group_id = 4} : tensor<64x256xf32> -> tensor<64xf32>
  return %b : tensor<64xf32>
}
