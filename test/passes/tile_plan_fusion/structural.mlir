// RUN: fusec-opt %s --split-input-file -p 'tile-plan-fusion{cost-model=structural}' | filecheck %s

// The first consumer of %a is a dead end: %b walks columns, which no nest does along with the
// running sum. Taking it scores 8 + 8, and the group off that path scores 20.
!t = tensor<64x256xf32>
// CHECK:       tile.device = #tile.device<cuda, sm_80>, tile.cost_model = "structural"
// CHECK-LABEL: @off_the_greedy_path
// CHECK-NEXT:    tile.exp %x {tile.fusion.group_id = 0 : i64, tile.fusion.order = 0 : i64}
// CHECK-NEXT:    tile.reduce add %a axes = [0] :
// CHECK-NEXT:    tile.scan add %a axis = 1 {tile.fusion.group_id = 0 : i64, tile.fusion.order = 1 : i64}
// CHECK-NEXT:    tile.mul %c, %a {tile.fusion.group_id = 0 : i64, tile.fusion.order = 2 : i64}
func.func @off_the_greedy_path(%x: !t) -> (tensor<256xf32>, !t) {
  %a = tile.exp %x : !t
  %b = tile.reduce add %a axes = [0] : !t -> tensor<256xf32>
  %c = tile.scan add %a axis = 1 : !t -> !t
  %d = tile.mul %c, %a : !t
  return %b, %d : tensor<256xf32>, !t
}

// -----

// Both versions of depth 1 tie, and keep their order, their spelling and their other fields.
!t = tensor<64x256xf32>
// CHECK-LABEL: @ties
// CHECK-NEXT:    {candidates = [{id = 7 : i64, name = "p", {{[^}]*}}, unroll = 4 : i64}, #tile.candidate<id = 2, name = "r", {{[^>]*}}>], tile.fusion.group_id = 0
// CHECK-NEXT:    {candidates = [{id = 1 : i64, name = "p", {{[^}]*}}}], tile.fusion.group_id = 0
func.func @ties(%x: !t) -> !t {
  %a = tile.exp %x {candidates = [
    {id = 7, name = "p", loop_depth = 1, tail = false, postupdate = false, unroll = 4},
    {id = 5, name = "q", loop_depth = 1, tail = true, postupdate = false},
    #tile.candidate<id = 2, name = "r", loop_depth = 1, tail = false, postupdate = false>]} : !t
  %b = tile.neg %a {candidates = [
    {id = 0, name = "q", loop_depth = 2, tail = false, postupdate = false},
    {id = 1, name = "p", loop_depth = 1, tail = false, postupdate = false}]} : !t
  return %b : !t
}

// -----

// The same three ops twice. No nest runs a scan and a reduction, and %b goes with the one of its depth.
!t = tensor<64x256xf32>
!v = tensor<64xf32>
#deep = [{id = 0, name = "other", loop_depth = 3, tail = false, postupdate = false}]
#plain = [{id = 0, name = "other", loop_depth = 2, tail = false, postupdate = false}]
// CHECK-LABEL: @with_the_scan
// CHECK-NEXT:    tile.scan {{.*}} tile.fusion.order = 0
// CHECK-NEXT:    tile.exp {{.*}} tile.fusion.order = 1
// CHECK-NEXT:    tile.reduce {{.*}}}]} :
func.func @with_the_scan(%x: !t) -> !v {
  %a = tile.scan add %x axis = 1 {candidates = #deep} : !t -> !t
  %b = tile.exp %a {candidates = #deep} : !t
  %c = tile.reduce add %b axes = [1] {candidates = #plain} : !t -> !v
  return %c : !v
}
// CHECK-LABEL: @with_the_reduction
// CHECK-NEXT:    tile.scan {{.*}}}]} :
// CHECK-NEXT:    tile.exp {{.*}} tile.fusion.order = 0
// CHECK-NEXT:    tile.reduce {{.*}} tile.fusion.order = 1
func.func @with_the_reduction(%x: !t) -> !v {
  %a = tile.scan add %x axis = 1 {candidates = #deep} : !t -> !t
  %b = tile.exp %a {candidates = #plain} : !t
  %c = tile.reduce add %b axes = [1] {candidates = #plain} : !t -> !v
  return %c : !v
}

// -----

// Either pair scores 8, and the earlier ops are grouped. Ops with no candidates stay without.
!t = tensor<64x256xf32>
// CHECK-LABEL: @earlier_ops_first
// CHECK-NEXT:    tile.scan add %x axis = 1 {tile.fusion.group_id = 0
// CHECK-NEXT:    tile.exp %a {tile.fusion.group_id = 0
// CHECK-NEXT:    tile.reduce add %b axes = [1] :
func.func @earlier_ops_first(%x: !t) -> tensor<64xf32> {
  %a = tile.scan add %x axis = 1 : !t -> !t
  %b = tile.exp %a : !t
  %c = tile.reduce add %b axes = [1] : !t -> tensor<64xf32>
  return %c : tensor<64xf32>
}

// -----

// Ids go by first member, across blocks, and stale annotations go. The segment is left as it is.
!t = tensor<64x256xf32>
// CHECK-LABEL: @numbering
// CHECK-NEXT:    tile.abs %x :
// CHECK-NEXT:    tile.exp %x {tile.fusion.group_id = 0 : i64, tile.fusion.order = 0 : i64}
// CHECK-NEXT:    tile.log %x {tile.fusion.group_id = 1 : i64, tile.fusion.order = 0 : i64}
// CHECK-NEXT:    tile.neg %b {tile.fusion.group_id = 1 : i64, tile.fusion.order = 1 : i64}
// CHECK-NEXT:    tile.transpose %a {{[^{]*$}}
// CHECK-NEXT:    tile.neg %view {tile.fusion.group_id = 0 : i64, tile.fusion.order = 1 : i64}
// CHECK:         tile.sin %v {tile.fusion.group_id = 2 : i64, tile.fusion.order = 0 : i64}
// CHECK:         tile.exp %in :
// CHECK-NEXT:    tile.neg %e :
// CHECK:         tile.neg %s :
func.func @numbering(%x: !t, %n: index) -> (!t, tensor<256x64xf32>, !t) {
  %lone = tile.abs %x {tile.fusion.group_id = 0, tile.fusion.order = 5} : !t
  %a = tile.exp %x {tile.fusion.group_id = 9, tile.fusion.order = 3} : !t
  %b = tile.log %x : !t
  %c = tile.neg %b : !t
  %view = tile.transpose %a permutation = [1, 0] {tile.fusion.group_id = 9} : !t -> tensor<256x64xf32>
  %d = tile.neg %view : tensor<256x64xf32>
  %loop = scf.for %i = %n to %n step %n iter_args(%v = %c) -> (!t) {
    %p = tile.sin %v : !t
    %q = tile.cos %p : !t
    scf.yield %q : !t
  }
  %s = tile.segment(%loop) : (!t) -> !t {
  ^bb0(%in: !t):
    %e = tile.exp %in : !t
    %f = tile.neg %e : !t
    tile.yield %f : !t
  }
  %last = tile.neg %s : !t
  return %lone, %d, %last : !t, tensor<256x64xf32>, !t
}
