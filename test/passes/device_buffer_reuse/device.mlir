// RUN: fusec-opt %s -p 'device-buffer-reuse{mode=color},device-buffer-reuse{mode=color}' | filecheck %s --check-prefixes=CHECK,COLOR
// RUN: fusec-opt %s -p 'device-buffer-reuse{mode=arena}' | filecheck %s --check-prefixes=CHECK,ARENA
// RUN: fusec-opt %s -p 'device-buffer-reuse{mode=color consider-dataflow-branching=true}' | filecheck %s --check-prefix=DATAFLOW
// RUN: fusec-opt %s -p 'device-buffer-reuse{mode=arena consider-dataflow-branching=true}' | filecheck %s --check-prefix=DATAFLOW-ARENA

// CHECK-LABEL: @one_after_another
// COLOR:       %shared = device.alloc() : memref<128xf32>
// COLOR:       %a = device.view %shared
// COLOR-NOT:   device.alloc
// COLOR:       device.free %shared
// ARENA:       %arena = device.alloc(){{.*}} : memref<512xi8>
// ARENA:       %a = device.view %arena[%c0]
// ARENA:       %b = device.view %arena[%c0]
// ARENA:       device.free %arena
// CHECK-NEXT:  return
func.func @one_after_another() {
  %g = arith.constant 1 : index
  %a = device.alloc() : memref<64xf32>
  device.launch @k grid(%g) outs(%a : memref<64xf32>)
  device.free %a : memref<64xf32>
  %b = device.alloc() : memref<128xf32>
  device.launch @k grid(%g) outs(%b : memref<128xf32>)
  device.free %b : memref<128xf32>
  return
}

// CHECK-LABEL: @overlapping
// COLOR:       %a = device.alloc
// COLOR:       %b = device.alloc
// ARENA:       %a = device.view %arena[%c0]
// ARENA:       %b = device.view %arena[%c256]
func.func @overlapping() {
  %g = arith.constant 1 : index
  %a = device.alloc() : memref<64xf32>
  %b = device.alloc() : memref<64xf32>
  device.launch @k grid(%g) outs(%a : memref<64xf32>)
  device.launch @k grid(%g) ins(%a : memref<64xf32>) outs(%b : memref<64xf32>)
  device.free %a : memref<64xf32>
  device.free %b : memref<64xf32>
  return
}

// Uses, not allocs and frees, bound a live range.
// CHECK-LABEL: @dead_before_its_free
// COLOR:       %shared = device.alloc
// COLOR-NOT:   device.alloc
// ARENA:       %arena = device.alloc(){{.*}} : memref<256xi8>
func.func @dead_before_its_free() {
  %g = arith.constant 1 : index
  %a = device.alloc() : memref<64xf32>
  %b = device.alloc() : memref<64xf32>
  %o = arith.constant 32 : index
  %v = device.view %a[%o]() : memref<64xf32> -> memref<8xf32>
  device.launch @k grid(%g) outs(%v : memref<8xf32>)
  device.launch @k grid(%g) outs(%b : memref<64xf32>)
  device.free %a : memref<64xf32>
  device.free %b : memref<64xf32>
  return
}

// CHECK-LABEL: @a_view_keeps_its_base_alive
// COLOR:       %a = device.alloc
// COLOR:       %b = device.alloc
// ARENA:       %arena = device.alloc(){{.*}} : memref<512xi8>
func.func @a_view_keeps_its_base_alive() {
  %g = arith.constant 1 : index
  %a = device.alloc() : memref<64xf32>
  %b = device.alloc() : memref<64xf32>
  device.launch @k grid(%g) outs(%a : memref<64xf32>)
  %o = arith.constant 32 : index
  %v = device.view %a[%o]() : memref<64xf32> -> memref<8xf32>
  device.launch @k grid(%g) outs(%b : memref<64xf32>)
  device.launch @k grid(%g) outs(%v : memref<8xf32>)
  device.free %a : memref<64xf32>
  device.free %b : memref<64xf32>
  return
}

// CHECK-LABEL: @element_types
// COLOR:       %a = device.alloc
// COLOR:       %b = device.alloc
// ARENA:       %a = device.view %arena[%c0]{{.*}} memref<64xf32>
// ARENA:       %b = device.view %arena[%c0]{{.*}} memref<64xi32>
func.func @element_types() {
  %g = arith.constant 1 : index
  %a = device.alloc() : memref<64xf32>
  device.launch @k grid(%g) outs(%a : memref<64xf32>)
  device.free %a : memref<64xf32>
  %b = device.alloc() : memref<64xi32>
  device.launch @k grid(%g) outs(%b : memref<64xi32>)
  device.free %b : memref<64xi32>
  return
}

// CHECK-LABEL: @memory_spaces
// COLOR:       %shared = device.alloc() : memref<64xf32, 1 : i32>
// ARENA:       %arena = device.alloc(){{.*}} : memref<256xi8, 1 : i32>
// CHECK:       %b = device.alloc() : memref<64xf32>
// CHECK-NOT:   device.alloc
func.func @memory_spaces() {
  %g = arith.constant 1 : index
  %a = device.alloc() : memref<64xf32, 1 : i32>
  device.launch @k grid(%g) outs(%a : memref<64xf32, 1 : i32>)
  device.free %a : memref<64xf32, 1 : i32>
  %b = device.alloc() : memref<64xf32>
  device.launch @k grid(%g) outs(%b : memref<64xf32>)
  device.free %b : memref<64xf32>
  %c = device.alloc() : memref<64xf32, 1 : i32>
  device.launch @k grid(%g) outs(%c : memref<64xf32, 1 : i32>)
  device.free %c : memref<64xf32, 1 : i32>
  return
}

func.func private @keep(memref<64xf32>)

// An arena can hold what `device.read` fetches.
// CHECK-LABEL: @left_alone
// COLOR:       %transferred = device.alloc
// ARENA:       %transferred = device.view
// CHECK:       %escapes = device.alloc
// CHECK:       %never_freed = device.alloc
// CHECK:       %freed_in_an_arm = device.alloc
// COLOR:       %pure = device.alloc
// ARENA:       %pure = device.view
func.func @left_alone(%x: memref<64xf32>, %p: i1) {
  %g = arith.constant 1 : index
  %transferred = device.alloc() : memref<64xf32>
  device.launch @k grid(%g) outs(%transferred : memref<64xf32>)
  %r = device.read %transferred : memref<64xf32> -> index
  device.free %transferred : memref<64xf32>
  %escapes = device.alloc() : memref<64xf32>
  func.call @keep(%escapes) : (memref<64xf32>) -> ()
  device.free %escapes : memref<64xf32>
  %never_freed = device.alloc() : memref<64xf32>
  device.launch @k grid(%g) outs(%never_freed : memref<64xf32>)
  %freed_in_an_arm = device.alloc() : memref<64xf32>
  scf.if %p {
    device.free %freed_in_an_arm : memref<64xf32>
  }
  %pure = device.alloc() : memref<64xf32>
  device.launch @k grid(%g) outs(%pure : memref<64xf32>)
  device.free %pure : memref<64xf32>
  return
}

// Colours keep the arms apart. An arena, in which only one of them can be live, does not.
// CHECK-LABEL: @two_arms
// COLOR:       scf.if
// COLOR-NEXT:  %a = device.alloc
// COLOR:       else
// COLOR-NEXT:  %b = device.alloc
// ARENA:       %arena = device.alloc(){{.*}} : memref<256xi8>
// ARENA:       scf.if
func.func @two_arms(%p: i1) {
  %g = arith.constant 1 : index
  scf.if %p {
    %a = device.alloc() : memref<64xf32>
    device.launch @k grid(%g) outs(%a : memref<64xf32>)
    device.free %a : memref<64xf32>
  } else {
    %b = device.alloc() : memref<64xf32>
    device.launch @k grid(%g) outs(%b : memref<64xf32>)
    device.free %b : memref<64xf32>
  }
  return
}

// CHECK-LABEL: @an_arm_and_after_it
// COLOR:       %shared = device.alloc() : memref<64xf32>
// ARENA:       %arena = device.alloc(){{.*}} : memref<256xi8>
// CHECK:       scf.if
// CHECK-NOT:   device.alloc
func.func @an_arm_and_after_it(%p: i1) {
  %g = arith.constant 1 : index
  scf.if %p {
    %a = device.alloc() : memref<64xf32>
    device.launch @k grid(%g) outs(%a : memref<64xf32>)
    device.free %a : memref<64xf32>
  }
  %b = device.alloc() : memref<64xf32>
  device.launch @k grid(%g) outs(%b : memref<64xf32>)
  device.free %b : memref<64xf32>
  return
}

// %kept is last used before %a is first, but the next trip uses it again.
// CHECK-LABEL: @nested_loops
// COLOR:       %kept = device.alloc
// COLOR:       scf.for
// COLOR:       %shared = device.alloc
// COLOR:       scf.for
// ARENA:       %arena = device.alloc(){{.*}} : memref<512xi8>
// ARENA:       %kept = device.view %arena[%c0]
// ARENA:       scf.for
// ARENA:       scf.for
// ARENA-NEXT:  %a = device.view %arena[%c256]
// ARENA:       %b = device.view %arena[%c256]
// CHECK-NOT:   device.alloc
// DATAFLOW-ARENA-LABEL: @nested_loops
// DATAFLOW-ARENA:       %kept = device.alloc
// DATAFLOW-ARENA:       %a = device.alloc
// DATAFLOW-ARENA:       %b = device.alloc
func.func @nested_loops(%i: index, %n: index) {
  %g = arith.constant 1 : index
  %kept = device.alloc() : memref<64xf32>
  device.launch @k grid(%g) outs(%kept : memref<64xf32>)
  scf.for %j = %i to %n step %i {
    device.launch @k grid(%g) outs(%kept : memref<64xf32>)
    scf.for %k = %i to %n step %i {
      %a = device.alloc() : memref<64xf32>
      device.launch @k grid(%g) outs(%a : memref<64xf32>)
      device.free %a : memref<64xf32>
    }
    %b = device.alloc() : memref<64xf32>
    device.launch @k grid(%g) outs(%b : memref<64xf32>)
    device.free %b : memref<64xf32>
  }
  device.free %kept : memref<64xf32>
  return
}

// CHECK-LABEL: @symbolic_sizes
// CHECK:       %square = arith.muli %m, %m
// COLOR-NEXT:  %[[MAX:.*]] = arith.maxsi %square, %n
// COLOR-NEXT:  %shared = device.alloc(%[[MAX]]) : memref<?xf32>
// ARENA:       %[[MAX:.*]] = arith.maxsi %{{[0-9]+}}, %{{[0-9]+}}
// ARENA-NEXT:  %arena = device.alloc(%[[MAX]]){{.*}} : memref<?xi8>
// ARENA:       %a = device.view %arena[%c0]
// ARENA:       %b = device.view %arena[%c0]
// CHECK-NOT:   device.alloc
func.func @symbolic_sizes(%n: index, %m: index) {
  %g = arith.constant 1 : index
  %a = device.alloc(%n) : memref<?xf32>
  device.launch @k grid(%g) outs(%a : memref<?xf32>)
  device.free %a : memref<?xf32>
  %square = arith.muli %m, %m : index
  %b = device.alloc(%square) : memref<?xf32>
  device.launch @k grid(%g) outs(%b : memref<?xf32>)
  device.free %b : memref<?xf32>
  return
}

// CHECK-LABEL: @sizes_known_too_late
// CHECK:       %a = device.alloc(%n)
// CHECK:       %b = device.alloc(%late)
// CHECK:       scf.for
// CHECK-NEXT:  %c = device.alloc(%i)
func.func @sizes_known_too_late(%n: index, %one: index) {
  %g = arith.constant 1 : index
  %a = device.alloc(%n) : memref<?xf32>
  device.launch @k grid(%g) outs(%a : memref<?xf32>)
  device.free %a : memref<?xf32>
  %late = "test.op"() : () -> index
  %b = device.alloc(%late) : memref<?xf32>
  device.launch @k grid(%g) outs(%b : memref<?xf32>)
  device.free %b : memref<?xf32>
  scf.for %i = %one to %n step %one {
    %c = device.alloc(%i) : memref<?xf32>
    device.launch @k grid(%g) outs(%c : memref<?xf32>)
    device.free %c : memref<?xf32>
  }
  return
}

// %c waits for %b, which waits for the last use of %a.
// CHECK-LABEL:          @dependent
// DATAFLOW-LABEL:       @dependent
// DATAFLOW:             %shared = device.alloc
// DATAFLOW:             %b = device.alloc
// DATAFLOW-NOT:         device.alloc
// DATAFLOW-ARENA-LABEL: @dependent
// DATAFLOW-ARENA:       %arena = device.alloc(){{.*}} : memref<512xi8>
func.func @dependent(%x: memref<64xf32>) {
  %g = arith.constant 1 : index
  %a = device.alloc() : memref<64xf32>
  device.launch @k grid(%g) ins(%x : memref<64xf32>) outs(%a : memref<64xf32>)
  %b = device.alloc() : memref<64xf32>
  device.launch @k grid(%g) ins(%a : memref<64xf32>) outs(%b : memref<64xf32>)
  device.free %a : memref<64xf32>
  %c = device.alloc() : memref<64xf32>
  device.launch @k grid(%g) ins(%b : memref<64xf32>) outs(%c : memref<64xf32>)
  device.free %b : memref<64xf32>
  device.free %c : memref<64xf32>
  return
}

// CHECK-LABEL:          @independent
// COLOR:                %shared = device.alloc
// ARENA:                %arena = device.alloc(){{.*}} : memref<256xi8>
// DATAFLOW-LABEL:       @independent
// DATAFLOW:             %a = device.alloc
// DATAFLOW:             %b = device.alloc
// DATAFLOW-ARENA-LABEL: @independent
// DATAFLOW-ARENA:       %arena = device.alloc(){{.*}} : memref<512xi8>
func.func @independent(%x: memref<64xf32>) {
  %g = arith.constant 1 : index
  %a = device.alloc() : memref<64xf32>
  device.launch @k grid(%g) ins(%x : memref<64xf32>) outs(%a : memref<64xf32>)
  device.free %a : memref<64xf32>
  %b = device.alloc() : memref<64xf32>
  device.launch @k grid(%g) ins(%x : memref<64xf32>) outs(%b : memref<64xf32>)
  device.free %b : memref<64xf32>
  return
}
