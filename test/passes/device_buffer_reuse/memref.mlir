// RUN: fusec-opt %s -p 'device-buffer-reuse{mode=color},device-buffer-reuse{mode=color}' | filecheck %s --check-prefixes=CHECK,COLOR
// RUN: fusec-opt %s -p 'device-buffer-reuse{mode=arena}' | filecheck %s --check-prefixes=CHECK,ARENA
// RUN: fusec-opt %s -p 'device-buffer-reuse{mode=color consider-dataflow-branching=true}' | filecheck %s --check-prefix=DATAFLOW
// RUN: fusec-opt %s -p 'device-buffer-reuse{mode=arena consider-dataflow-branching=true}' | filecheck %s --check-prefix=DATAFLOW-ARENA

// CHECK-LABEL: @one_after_another
// COLOR:       %shared = memref.alloc() : memref<128xf32>
// COLOR:       %a = memref.reinterpret_cast %shared
// COLOR-NOT:   memref.alloc
// COLOR:       memref.dealloc %shared
// ARENA:       %arena = memref.alloc(){{.*}} : memref<512xi8>
// ARENA:       %a = memref.view %arena[%c0]
// ARENA:       %b = memref.view %arena[%c0]
// ARENA:       memref.dealloc %arena
// CHECK-NEXT:  return
func.func @one_after_another() {
  %zero = arith.constant 0.0 : f32
  %a = memref.alloc() : memref<64xf32>
  linalg.fill ins(%zero : f32) outs(%a : memref<64xf32>)
  memref.dealloc %a : memref<64xf32>
  %b = memref.alloc() : memref<128xf32>
  linalg.fill ins(%zero : f32) outs(%b : memref<128xf32>)
  memref.dealloc %b : memref<128xf32>
  return
}

// CHECK-LABEL: @overlapping
// COLOR:       %a = memref.alloc
// COLOR:       %b = memref.alloc
// ARENA:       %a = memref.view %arena[%c0]
// ARENA:       %b = memref.view %arena[%c256]
func.func @overlapping() {
  %zero = arith.constant 0.0 : f32
  %a = memref.alloc() : memref<64xf32>
  %b = memref.alloc() : memref<64xf32>
  linalg.fill ins(%zero : f32) outs(%a : memref<64xf32>)
  "memref.copy"(%a, %b) : (memref<64xf32>, memref<64xf32>) -> ()
  memref.dealloc %a : memref<64xf32>
  memref.dealloc %b : memref<64xf32>
  return
}

// Uses, not allocs and frees, bound a live range.
// CHECK-LABEL: @dead_before_its_free
// COLOR:       %shared = memref.alloc
// COLOR-NOT:   memref.alloc
// ARENA:       %arena = memref.alloc(){{.*}} : memref<256xi8>
func.func @dead_before_its_free() {
  %zero = arith.constant 0.0 : f32
  %a = memref.alloc() : memref<64xf32>
  %b = memref.alloc() : memref<64xf32>
  %v = memref.subview %a[8] [8] [1] : memref<64xf32> to memref<8xf32, strided<[1], offset: 8>>
  linalg.fill ins(%zero : f32) outs(%v : memref<8xf32, strided<[1], offset: 8>>)
  linalg.fill ins(%zero : f32) outs(%b : memref<64xf32>)
  memref.dealloc %a : memref<64xf32>
  memref.dealloc %b : memref<64xf32>
  return
}

// CHECK-LABEL: @a_view_keeps_its_base_alive
// COLOR:       %a = memref.alloc
// COLOR:       %b = memref.alloc
// ARENA:       %arena = memref.alloc(){{.*}} : memref<512xi8>
func.func @a_view_keeps_its_base_alive() {
  %zero = arith.constant 0.0 : f32
  %a = memref.alloc() : memref<64xf32>
  %b = memref.alloc() : memref<64xf32>
  linalg.fill ins(%zero : f32) outs(%a : memref<64xf32>)
  %v = memref.subview %a[8] [8] [1] : memref<64xf32> to memref<8xf32, strided<[1], offset: 8>>
  linalg.fill ins(%zero : f32) outs(%b : memref<64xf32>)
  linalg.fill ins(%zero : f32) outs(%v : memref<8xf32, strided<[1], offset: 8>>)
  memref.dealloc %a : memref<64xf32>
  memref.dealloc %b : memref<64xf32>
  return
}

// CHECK-LABEL: @element_types
// COLOR:       %a = memref.alloc
// COLOR:       %b = memref.alloc
// ARENA:       %a = memref.view %arena[%c0]{{.*}} memref<64xf32>
// ARENA:       %b = memref.view %arena[%c0]{{.*}} memref<64xi32>
func.func @element_types() {
  %zero = arith.constant 0.0 : f32
  %a = memref.alloc() : memref<64xf32>
  linalg.fill ins(%zero : f32) outs(%a : memref<64xf32>)
  memref.dealloc %a : memref<64xf32>
  %b = memref.alloc() : memref<64xi32>
  "test.op"(%b) : (memref<64xi32>) -> ()
  memref.dealloc %b : memref<64xi32>
  return
}

// CHECK-LABEL: @memory_spaces
// COLOR:       %shared = memref.alloc() : memref<64xf32, 1 : i32>
// ARENA:       %arena = memref.alloc(){{.*}} : memref<256xi8, 1 : i32>
// COLOR:       %b = memref.alloc() : memref<64xf32>
// ARENA:       %arena_1 = memref.alloc(){{.*}} : memref<256xi8>
// CHECK-NOT:   memref.alloc
func.func @memory_spaces() {
  %zero = arith.constant 0.0 : f32
  %a = memref.alloc() : memref<64xf32, 1 : i32>
  linalg.fill ins(%zero : f32) outs(%a : memref<64xf32, 1 : i32>)
  memref.dealloc %a : memref<64xf32, 1 : i32>
  %b = memref.alloc() : memref<64xf32>
  linalg.fill ins(%zero : f32) outs(%b : memref<64xf32>)
  memref.dealloc %b : memref<64xf32>
  %c = memref.alloc() : memref<64xf32, 1 : i32>
  linalg.fill ins(%zero : f32) outs(%c : memref<64xf32, 1 : i32>)
  memref.dealloc %c : memref<64xf32, 1 : i32>
  return
}

func.func private @keep(memref<64xf32>)

// CHECK-LABEL: @left_alone
// CHECK:       %transferred = memref.alloc
// CHECK:       %escapes = memref.alloc
// CHECK:       %never_freed = memref.alloc
// CHECK:       %freed_in_an_arm = memref.alloc
// COLOR:       %pure = memref.alloc
// ARENA:       %pure = memref.view
func.func @left_alone(%x: memref<64xf32>, %p: i1) {
  %zero = arith.constant 0.0 : f32
  %transferred = memref.alloc() : memref<64xf32>
  linalg.fill ins(%zero : f32) outs(%transferred : memref<64xf32>)
  %r = gpu.alloc () : memref<64xf32>
  gpu.memcpy %r, %transferred : memref<64xf32>, memref<64xf32>
  memref.dealloc %transferred : memref<64xf32>
  %escapes = memref.alloc() : memref<64xf32>
  func.call @keep(%escapes) : (memref<64xf32>) -> ()
  memref.dealloc %escapes : memref<64xf32>
  %never_freed = memref.alloc() : memref<64xf32>
  linalg.fill ins(%zero : f32) outs(%never_freed : memref<64xf32>)
  %freed_in_an_arm = memref.alloc() : memref<64xf32>
  scf.if %p {
    memref.dealloc %freed_in_an_arm : memref<64xf32>
  }
  %pure = memref.alloc() : memref<64xf32>
  linalg.fill ins(%zero : f32) outs(%pure : memref<64xf32>)
  memref.dealloc %pure : memref<64xf32>
  return
}

// Colours keep the arms apart. An arena, in which only one of them can be live, does not.
// CHECK-LABEL: @two_arms
// COLOR:       scf.if
// COLOR-NEXT:  %a = memref.alloc
// COLOR:       else
// COLOR-NEXT:  %b = memref.alloc
// ARENA:       %arena = memref.alloc(){{.*}} : memref<256xi8>
// ARENA:       scf.if
func.func @two_arms(%p: i1) {
  %zero = arith.constant 0.0 : f32
  scf.if %p {
    %a = memref.alloc() : memref<64xf32>
    linalg.fill ins(%zero : f32) outs(%a : memref<64xf32>)
    memref.dealloc %a : memref<64xf32>
  } else {
    %b = memref.alloc() : memref<64xf32>
    linalg.fill ins(%zero : f32) outs(%b : memref<64xf32>)
    memref.dealloc %b : memref<64xf32>
  }
  return
}

// CHECK-LABEL: @an_arm_and_after_it
// COLOR:       %shared = memref.alloc() : memref<64xf32>
// ARENA:       %arena = memref.alloc(){{.*}} : memref<256xi8>
// CHECK:       scf.if
// CHECK-NOT:   memref.alloc
func.func @an_arm_and_after_it(%p: i1) {
  %zero = arith.constant 0.0 : f32
  scf.if %p {
    %a = memref.alloc() : memref<64xf32>
    linalg.fill ins(%zero : f32) outs(%a : memref<64xf32>)
    memref.dealloc %a : memref<64xf32>
  }
  %b = memref.alloc() : memref<64xf32>
  linalg.fill ins(%zero : f32) outs(%b : memref<64xf32>)
  memref.dealloc %b : memref<64xf32>
  return
}

// %kept is last used before %a is first, but the next trip uses it again.
// CHECK-LABEL: @nested_loops
// COLOR:       %kept = memref.alloc
// COLOR:       scf.for
// COLOR:       %shared = memref.alloc
// COLOR:       scf.for
// ARENA:       %arena = memref.alloc(){{.*}} : memref<512xi8>
// ARENA:       %kept = memref.view %arena[%c0]
// ARENA:       scf.for
// ARENA:       scf.for
// ARENA-NEXT:  %a = memref.view %arena[%c256]
// ARENA:       %b = memref.view %arena[%c256]
// CHECK-NOT:   memref.alloc
// DATAFLOW-ARENA-LABEL: @nested_loops
// DATAFLOW-ARENA:       %kept = memref.view %arena[
// DATAFLOW-ARENA:       %a = memref.view %arena_1[
// DATAFLOW-ARENA:       %b = memref.view %arena_2[
func.func @nested_loops(%i: index, %n: index) {
  %zero = arith.constant 0.0 : f32
  %kept = memref.alloc() : memref<64xf32>
  linalg.fill ins(%zero : f32) outs(%kept : memref<64xf32>)
  scf.for %j = %i to %n step %i {
    linalg.fill ins(%zero : f32) outs(%kept : memref<64xf32>)
    scf.for %k = %i to %n step %i {
      %a = memref.alloc() : memref<64xf32>
      linalg.fill ins(%zero : f32) outs(%a : memref<64xf32>)
      memref.dealloc %a : memref<64xf32>
    }
    %b = memref.alloc() : memref<64xf32>
    linalg.fill ins(%zero : f32) outs(%b : memref<64xf32>)
    memref.dealloc %b : memref<64xf32>
  }
  memref.dealloc %kept : memref<64xf32>
  return
}

// CHECK-LABEL: @symbolic_sizes
// CHECK:       %square = arith.muli %m, %m
// COLOR-NEXT:  %[[MAX:.*]] = arith.maxsi %square, %n
// COLOR-NEXT:  %shared = memref.alloc(%[[MAX]]) : memref<?xf32>
// ARENA:       %[[MAX:.*]] = arith.maxsi %{{[0-9]+}}, %{{[0-9]+}}
// ARENA-NEXT:  %arena = memref.alloc(%[[MAX]]){{.*}} : memref<?xi8>
// ARENA:       %a = memref.view %arena[%c0]
// ARENA:       %b = memref.view %arena[%c0]
// CHECK-NOT:   memref.alloc
func.func @symbolic_sizes(%n: index, %m: index) {
  %zero = arith.constant 0.0 : f32
  %a = memref.alloc(%n) : memref<?xf32>
  linalg.fill ins(%zero : f32) outs(%a : memref<?xf32>)
  memref.dealloc %a : memref<?xf32>
  %square = arith.muli %m, %m : index
  %b = memref.alloc(%square) : memref<?xf32>
  linalg.fill ins(%zero : f32) outs(%b : memref<?xf32>)
  memref.dealloc %b : memref<?xf32>
  return
}

// CHECK-LABEL: @sizes_known_too_late
// COLOR:       %a = memref.alloc(%n)
// COLOR:       %b = memref.alloc(%late)
// COLOR:       scf.for
// COLOR-NEXT:  %c = memref.alloc(%i)
// ARENA:       %a = memref.view %arena[
// ARENA:       %b = memref.view %arena_1[
// ARENA:       scf.for
// ARENA:       %arena_2 = memref.alloc(
// ARENA:       %c = memref.view %arena_2[
func.func @sizes_known_too_late(%n: index, %one: index) {
  %zero = arith.constant 0.0 : f32
  %a = memref.alloc(%n) : memref<?xf32>
  linalg.fill ins(%zero : f32) outs(%a : memref<?xf32>)
  memref.dealloc %a : memref<?xf32>
  %late = "test.op"() : () -> index
  %b = memref.alloc(%late) : memref<?xf32>
  linalg.fill ins(%zero : f32) outs(%b : memref<?xf32>)
  memref.dealloc %b : memref<?xf32>
  scf.for %i = %one to %n step %one {
    %c = memref.alloc(%i) : memref<?xf32>
    linalg.fill ins(%zero : f32) outs(%c : memref<?xf32>)
    memref.dealloc %c : memref<?xf32>
  }
  return
}

// %c waits for %b, which waits for the last use of %a.
// CHECK-LABEL:          @dependent
// DATAFLOW-LABEL:       @dependent
// DATAFLOW:             %shared = memref.alloc
// DATAFLOW:             %b = memref.alloc
// DATAFLOW-NOT:         memref.alloc
// DATAFLOW-ARENA-LABEL: @dependent
// DATAFLOW-ARENA:       %arena = memref.alloc(){{.*}} : memref<512xi8>
func.func @dependent(%x: memref<64xf32>) {
  %a = memref.alloc() : memref<64xf32>
  "memref.copy"(%x, %a) : (memref<64xf32>, memref<64xf32>) -> ()
  %b = memref.alloc() : memref<64xf32>
  "memref.copy"(%a, %b) : (memref<64xf32>, memref<64xf32>) -> ()
  memref.dealloc %a : memref<64xf32>
  %c = memref.alloc() : memref<64xf32>
  "memref.copy"(%b, %c) : (memref<64xf32>, memref<64xf32>) -> ()
  memref.dealloc %b : memref<64xf32>
  memref.dealloc %c : memref<64xf32>
  return
}

// CHECK-LABEL:          @independent
// COLOR:                %shared = memref.alloc
// ARENA:                %arena = memref.alloc(){{.*}} : memref<256xi8>
// DATAFLOW-LABEL:       @independent
// DATAFLOW:             %a = memref.alloc
// DATAFLOW:             %b = memref.alloc
// DATAFLOW-ARENA-LABEL: @independent
// DATAFLOW-ARENA:       %arena = memref.alloc(){{.*}} : memref<512xi8>
func.func @independent(%x: memref<64xf32>) {
  %a = memref.alloc() : memref<64xf32>
  "memref.copy"(%x, %a) : (memref<64xf32>, memref<64xf32>) -> ()
  memref.dealloc %a : memref<64xf32>
  %b = memref.alloc() : memref<64xf32>
  "memref.copy"(%x, %b) : (memref<64xf32>, memref<64xf32>) -> ()
  memref.dealloc %b : memref<64xf32>
  return
}
