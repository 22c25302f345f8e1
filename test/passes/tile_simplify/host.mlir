// RUN: fusec-opt %s -p tile-simplify | filecheck %s

// CHECK-LABEL: func @sizes_come_from_arguments
// CHECK-NEXT:    %[[N:.+]] = tile.dim %x axis = 0
// CHECK-NEXT:    %[[TWO:.+]] = arith.constant 2
// CHECK-NEXT:    %rows = arith.muli %[[N]], %[[TWO]]
// CHECK-NEXT:    %columns = arith.constant 6
// CHECK-NEXT:    return %rows, %columns, %[[N]]
func.func @sizes_come_from_arguments(%x: tensor<?x6xf32>) -> (index, index, index) {
  %e = tile.exp %x : tensor<?x6xf32>
  %c = tile.concat %e, %x axis = 0 : tensor<?x6xf32>, tensor<?x6xf32> -> tensor<?x6xf32>
  %rows = tile.dim %c axis = 0 : tensor<?x6xf32>
  %columns = tile.dim %c axis = 1 : tensor<?x6xf32>
  %two = arith.constant 2 : index
  %half = arith.divsi %rows, %two : index
  return %rows, %columns, %half : index, index, index
}

// CHECK-LABEL: func @scalars_stay_on_the_host
// CHECK-NEXT:    %[[ONE:.+]] = arith.constant 1
// CHECK-NEXT:    %back = arith.addi %n, %[[ONE]]
// CHECK-NEXT:    %narrow = tile.from_scalar %n
// CHECK-NEXT:    %wrapped = tile.to_scalar %narrow
func.func @scalars_stay_on_the_host(%n: index) -> (index, index) {
  %t = tile.from_scalar %n : index -> tensor<i64>
  %one = tile.constant 1 : tensor<i64>
  %next = tile.add %t, %one : tensor<i64>
  %back = tile.to_scalar %next : tensor<i64> -> index
  %narrow = tile.from_scalar %n : index -> tensor<i8>
  %wrapped = tile.to_scalar %narrow : tensor<i8> -> index
  return %back, %wrapped : index, index
}

// CHECK-LABEL: func @asserts
// CHECK-NEXT:    %n = tile.dim %x
// CHECK-NEXT:    %m = tile.dim %y
// CHECK-NEXT:    %same = arith.cmpi eq, %n, %m
// CHECK-NEXT:    cf.assert %same, "sizes differ"
// CHECK-NEXT:    %e = tile.exp
// CHECK-NEXT:    %sum = tile.add
// CHECK-NEXT:    %holds = tile.to_scalar %valid
// CHECK-NEXT:    cf.assert %holds, "bad data"
// CHECK-NEXT:    return
func.func @asserts(%x: tensor<?xf32>, %y: tensor<?xf32>, %valid: tensor<i1>) -> tensor<?xf32> {
  %holds = tile.to_scalar %valid : tensor<i1> -> i1
  cf.assert %holds, "bad data"
  %e = tile.exp %x : tensor<?xf32>
  %n = tile.dim %e axis = 0 : tensor<?xf32>
  %m = tile.dim %y axis = 0 : tensor<?xf32>
  %zero = arith.constant 0 : index
  %natural = arith.cmpi sge, %n, %zero : index
  cf.assert %natural, "provable"
  %same = arith.cmpi eq, %n, %m : index
  cf.assert %same, "sizes differ"
  %again = arith.cmpi eq, %n, %m : index
  cf.assert %again, "said twice"
  %sum = tile.add %e, %y : tensor<?xf32>
  return %sum : tensor<?xf32>
}

// CHECK-LABEL: func @decided_control_flow
// CHECK-NEXT:    %a = tile.exp %x
// CHECK-NEXT:    return %a
func.func @decided_control_flow(%x: tensor<4xf32>) -> tensor<4xf32> {
  %n = tile.dim %x axis = 0 : tensor<4xf32>
  %one = arith.constant 1 : index
  %long = arith.cmpi sgt, %n, %one : index
  %picked = scf.if %long -> (tensor<4xf32>) {
    %a = tile.exp %x : tensor<4xf32>
    scf.yield %a : tensor<4xf32>
  } else {
    scf.yield %x : tensor<4xf32>
  }
  %looped = scf.for %i = %n to %one step %one iter_args(%c = %picked) -> (tensor<4xf32>) {
    %b = tile.log %c : tensor<4xf32>
    scf.yield %b : tensor<4xf32>
  }
  return %looped : tensor<4xf32>
}

// CHECK-LABEL: func @sharing_follows_scopes
// CHECK:         scf.if
// CHECK-NEXT:      %inner = tile.log %outer
// CHECK:         %after = tile.log %outer
func.func @sharing_follows_scopes(%x: tensor<4xf32>, %p: i1) -> (tensor<4xf32>, tensor<4xf32>) {
  %outer = tile.exp %x : tensor<4xf32>
  %picked = scf.if %p -> (tensor<4xf32>) {
    %again = tile.exp %x : tensor<4xf32>
    %inner = tile.log %again : tensor<4xf32>
    scf.yield %inner : tensor<4xf32>
  } else {
    scf.yield %x : tensor<4xf32>
  }
  %after = tile.log %outer : tensor<4xf32>
  return %picked, %after : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func @invariants_are_not_carried
// CHECK:         %[[FOR:.+]] = scf.for {{.*}} iter_args(%a = %x)
// CHECK-NEXT:      tile.mul %a, %w
// CHECK:         %[[WHILE:.+]] = scf.while (%c = %[[FOR]])
// CHECK:           tile.add %d, %w
// CHECK:         return %w, %[[WHILE]]
func.func @invariants_are_not_carried(%x: tensor<f32>, %w: tensor<f32>, %n: index, %p: i1) -> (tensor<f32>, tensor<f32>) {
  %r:2 = scf.for %i = %n to %n step %n iter_args(%u = %w, %a = %x) -> (tensor<f32>, tensor<f32>) {
    %b = tile.mul %a, %u : tensor<f32>
    scf.yield %u, %b : tensor<f32>, tensor<f32>
  }
  %s:2 = scf.while (%c = %r#1, %v = %r#0) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>) {
    scf.condition(%p) %c, %v : tensor<f32>, tensor<f32>
  } do {
  ^bb0(%d: tensor<f32>, %t: tensor<f32>):
    %e = tile.add %d, %t : tensor<f32>
    scf.yield %e, %t : tensor<f32>, tensor<f32>
  }
  return %s#1, %s#0 : tensor<f32>, tensor<f32>
}
