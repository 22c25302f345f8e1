// RUN: fusec-opt %s -p 'tile-segment{merge-siblings=false}' | filecheck %s
// RUN: fusec-opt %s -p 'tile-segment{merge-siblings=false},tile-segment' | filecheck %s

// CHECK-LABEL: func @edges_are_values
// CHECK-NEXT:    %[[FIRST:.+]], %[[SUM:.+]] = tile.segment(%x)
// CHECK:           %[[E:.+]] = tile.exp %{{.+}} : tensor
// CHECK-NEXT:      %[[S:.+]] = tile.reduce add %[[E]] axes = [1] :
// CHECK-NEXT:      tile.yield %[[E]], %[[S]]
// CHECK:         tile.segment(%[[SUM]], %[[FIRST]])
// CHECK:           tile.broadcast
// CHECK-NEXT:      tile.div
func.func @edges_are_values(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %e = tile.exp %x {tile.fusion.group_id = 0, tile.fusion.order = 0} : tensor<4x8xf32>
  %s = tile.reduce add %e axes = [1] {tile.fusion.group_id = 0, tile.fusion.order = 1} : tensor<4x8xf32> -> tensor<4xf32>
  %b = tile.broadcast %s dims = [0] : tensor<4xf32> -> tensor<4x8xf32>
  %y = tile.div %e, %b : tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}

// Each segment has its own views and splats. Other constants are buffers.
// CHECK-LABEL: func @views_and_constants
// CHECK-NEXT:    %weights = tile.constant [1.0, 2.0]
// CHECK-NEXT:    %a = tile.segment(%weights)
// CHECK:           tile.constant 3.0
// CHECK:         %b = tile.segment(%a)
// CHECK:           tile.constant 3.0
// CHECK:         %column = tile.reshape %b
// CHECK-NEXT:    return %column
func.func @views_and_constants() -> tensor<2x1xf32> {
  %weights = tile.constant [1.0, 2.0] : tensor<2xf32>
  %three = tile.constant 3.0 : tensor<2xf32>
  %a = tile.mul %weights, %three : tensor<2xf32>
  %b = tile.add %a, %three : tensor<2xf32>
  %column = tile.reshape %b : tensor<2xf32> -> tensor<2x1xf32>
  return %column : tensor<2x1xf32>
}

// CHECK-LABEL: func @a_size_is_no_edge
// CHECK-NEXT:    %n = tile.dim %x
// CHECK-NEXT:    %y = tile.segment(%x, %n) : (tensor<?xf32>, index) -> tensor<?xf32>
// CHECK-NOT:     tile.segment
func.func @a_size_is_no_edge(%x: tensor<?xf32>) -> tensor<?xf32> {
  %e = tile.exp %x {tile.fusion.group_id = 0} : tensor<?xf32>
  %n = tile.dim %e axis = 0 : tensor<?xf32>
  %i = tile.iota axis = 0 sizes(%n) : tensor<?xf32>
  %y = tile.add %e, %i {tile.fusion.group_id = 0} : tensor<?xf32>
  return %y : tensor<?xf32>
}

// CHECK-LABEL: func @clones_fold_back
// CHECK:           %[[WIDE:.+]] = tile.cast
// CHECK-NEXT:      tile.mul %[[WIDE]], %[[WIDE]]
func.func @clones_fold_back(%x: tensor<8xf16>) -> tensor<8xf32> {
  %a = tile.cast %x {tile.fusion.group_id = 0} : tensor<8xf16> -> tensor<8xf32>
  %b = tile.cast %x {tile.fusion.group_id = 0} : tensor<8xf16> -> tensor<8xf32>
  %y = tile.mul %a, %b {tile.fusion.group_id = 0} : tensor<8xf32>
  return %y : tensor<8xf32>
}

// CHECK-LABEL: func @unfused_clones_run_once
// CHECK-NEXT:    %a = tile.segment(%x)
// CHECK:         }
// CHECK-NEXT:    tile.segment(%a)
func.func @unfused_clones_run_once(%x: tensor<8xf16>) -> tensor<8xf32> {
  %a = tile.cast %x : tensor<8xf16> -> tensor<8xf32>
  %b = tile.cast %x : tensor<8xf16> -> tensor<8xf32>
  %y = tile.mul %a, %b : tensor<8xf32>
  return %y : tensor<8xf32>
}

// CHECK-LABEL: func @loop_reads_through_an_outer_view
// CHECK:         %e = tile.segment(%x)
// CHECK:         }
// CHECK-NEXT:    scf.for
// CHECK-NEXT:      tile.segment(%e, %carried)
// CHECK:             tile.transpose
func.func @loop_reads_through_an_outer_view(%x: tensor<4x4xf32>, %n: index) -> tensor<4x4xf32> {
  %e = tile.exp %x : tensor<4x4xf32>
  %t = tile.transpose %e permutation = [1, 0] : tensor<4x4xf32> -> tensor<4x4xf32>
  %end = scf.for %i = %n to %n step %n iter_args(%carried = %x) -> (tensor<4x4xf32>) {
    %next = tile.add %carried, %t : tensor<4x4xf32>
    scf.yield %next : tensor<4x4xf32>
  }
  return %end : tensor<4x4xf32>
}

// CHECK-LABEL: func @returned_view
// CHECK-NEXT:    tile.segment(%x)
// CHECK:           tile.transpose
// CHECK-NEXT:      tile.copy
func.func @returned_view(%x: tensor<4x8xf32>) -> tensor<8x4xf32> {
  %t = tile.transpose %x permutation = [1, 0] : tensor<4x8xf32> -> tensor<8x4xf32>
  return %t : tensor<8x4xf32>
}

// As written, both large temporaries would be live at once.
// CHECK-LABEL: func @ordered_for_memory
// CHECK:         cf.assert
// CHECK:         tile.exp
// CHECK:         tile.reduce add
// CHECK:         tile.log
// CHECK:         tile.reduce max
func.func @ordered_for_memory(%x: tensor<64x64xf32>, %valid: i1) -> (tensor<64xf32>, tensor<64xf32>) {
  %a = tile.exp %x : tensor<64x64xf32>
  %b = tile.log %x : tensor<64x64xf32>
  cf.assert %valid, "checked first"
  %c = tile.reduce add %a axes = [1] : tensor<64x64xf32> -> tensor<64xf32>
  %d = tile.reduce max %b axes = [1] : tensor<64x64xf32> -> tensor<64xf32>
  return %c, %d : tensor<64xf32>, tensor<64xf32>
}

// A block needs no terminator, and may belong to any op.
// CHECK-LABEL: module @bare
// CHECK:         tile.segment
// CHECK:           tile.log
// CHECK:         "test.op"({{.*}}) ({
// CHECK-NEXT:      tile.segment
builtin.module @bare {
  %x = "test.op"() : () -> tensor<8xf32>
  %a = tile.log %x : tensor<8xf32>
  "test.op"(%a) ({
    %b = tile.exp %x : tensor<8xf32>
    "test.termop"(%b) : (tensor<8xf32>) -> ()
  }) : (tensor<8xf32>) -> ()
  %c = tile.neg %x {tile.fusion.group_id = 0} : tensor<8xf32>
  %cut = tile.barrier %c : tensor<8xf32>
  %d = tile.abs %c {tile.fusion.group_id = 0} : tensor<8xf32>
}
