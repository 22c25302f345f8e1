// RUN: fusec-opt %s -p 'device-buffer-reuse{mode=color},device-buffer-reuse{mode=color}' | filecheck %s --check-prefixes=CHECK,COLOR
// RUN: fusec-opt %s -p 'device-buffer-reuse{mode=arena}' | filecheck %s --check-prefixes=CHECK,ARENA
// RUN: fusec-opt %s -p 'device-buffer-reuse{mode=color consider-dataflow-branching=true}' | filecheck %s --check-prefix=DATAFLOW
// RUN: fusec-opt %s -p 'device-buffer-reuse{mode=arena consider-dataflow-branching=true}' | filecheck %s --check-prefix=DATAFLOW-ARENA

// CHECK-LABEL: @one_after_another
// COLOR:       %shared = gpu.alloc () : memref<128xf32>
// COLOR:       %a = memref.reinterpret_cast %shared
// COLOR-NOT:   gpu.alloc 
// COLOR:       gpu.dealloc %shared
// ARENA:       %arena = gpu.alloc (){{.*}} : memref<512xi8>
// ARENA:       %a = memref.view %arena[%c0]
// ARENA:       %b = memref.view %arena[%c0]
// ARENA:       gpu.dealloc %arena
// CHECK-NEXT:  return
func.func @one_after_another() {
  %g = arith.constant 1 : index
  %a = gpu.alloc () : memref<64xf32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %a) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xf32>) -> ()
  gpu.dealloc %a : memref<64xf32>
  %b = gpu.alloc () : memref<128xf32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %b) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<128xf32>) -> ()
  gpu.dealloc %b : memref<128xf32>
  return
}

// CHECK-LABEL: @overlapping
// COLOR:       %a = gpu.alloc 
// COLOR:       %b = gpu.alloc 
// ARENA:       %a = memref.view %arena[%c0]
// ARENA:       %b = memref.view %arena[%c256]
func.func @overlapping() {
  %g = arith.constant 1 : index
  %a = gpu.alloc () : memref<64xf32>
  %b = gpu.alloc () : memref<64xf32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %a) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xf32>) -> ()
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %a, %b) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 2, 0>}> : (index, index, index, index, index, index, memref<64xf32>, memref<64xf32>) -> ()
  gpu.dealloc %a : memref<64xf32>
  gpu.dealloc %b : memref<64xf32>
  return
}

// Uses, not allocs and frees, bound a live range.
// CHECK-LABEL: @dead_before_its_free
// COLOR:       %shared = gpu.alloc 
// COLOR-NOT:   gpu.alloc 
// ARENA:       %arena = gpu.alloc (){{.*}} : memref<256xi8>
func.func @dead_before_its_free() {
  %g = arith.constant 1 : index
  %a = gpu.alloc () : memref<64xf32>
  %b = gpu.alloc () : memref<64xf32>
  %v = memref.subview %a[8] [8] [1] : memref<64xf32> to memref<8xf32, strided<[1], offset: 8>>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %v) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<8xf32, strided<[1], offset: 8>>) -> ()
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %b) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xf32>) -> ()
  gpu.dealloc %a : memref<64xf32>
  gpu.dealloc %b : memref<64xf32>
  return
}

// CHECK-LABEL: @a_view_keeps_its_base_alive
// COLOR:       %a = gpu.alloc 
// COLOR:       %b = gpu.alloc 
// ARENA:       %arena = gpu.alloc (){{.*}} : memref<512xi8>
func.func @a_view_keeps_its_base_alive() {
  %g = arith.constant 1 : index
  %a = gpu.alloc () : memref<64xf32>
  %b = gpu.alloc () : memref<64xf32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %a) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xf32>) -> ()
  %v = memref.subview %a[8] [8] [1] : memref<64xf32> to memref<8xf32, strided<[1], offset: 8>>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %b) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xf32>) -> ()
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %v) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<8xf32, strided<[1], offset: 8>>) -> ()
  gpu.dealloc %a : memref<64xf32>
  gpu.dealloc %b : memref<64xf32>
  return
}

// CHECK-LABEL: @element_types
// COLOR:       %a = gpu.alloc 
// COLOR:       %b = gpu.alloc 
// ARENA:       %a = memref.view %arena[%c0]{{.*}} memref<64xf32>
// ARENA:       %b = memref.view %arena[%c0]{{.*}} memref<64xi32>
func.func @element_types() {
  %g = arith.constant 1 : index
  %a = gpu.alloc () : memref<64xf32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %a) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xf32>) -> ()
  gpu.dealloc %a : memref<64xf32>
  %b = gpu.alloc () : memref<64xi32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %b) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xi32>) -> ()
  gpu.dealloc %b : memref<64xi32>
  return
}

// CHECK-LABEL: @memory_spaces
// COLOR:       %shared = gpu.alloc () : memref<64xf32, 1 : i32>
// ARENA:       %arena = gpu.alloc (){{.*}} : memref<256xi8, 1 : i32>
// COLOR:       %b = gpu.alloc () : memref<64xf32>
// ARENA:       %arena_1 = gpu.alloc (){{.*}} : memref<256xi8>
// CHECK-NOT:   gpu.alloc 
func.func @memory_spaces() {
  %g = arith.constant 1 : index
  %a = gpu.alloc () : memref<64xf32, 1 : i32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %a) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xf32, 1 : i32>) -> ()
  gpu.dealloc %a : memref<64xf32, 1 : i32>
  %b = gpu.alloc () : memref<64xf32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %b) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xf32>) -> ()
  gpu.dealloc %b : memref<64xf32>
  %c = gpu.alloc () : memref<64xf32, 1 : i32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %c) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xf32, 1 : i32>) -> ()
  gpu.dealloc %c : memref<64xf32, 1 : i32>
  return
}

func.func private @keep(memref<64xf32>)

// CHECK-LABEL: @left_alone
// CHECK:       %transferred = gpu.alloc 
// CHECK:       %escapes = gpu.alloc 
// CHECK:       %never_freed = gpu.alloc 
// CHECK:       %freed_in_an_arm = gpu.alloc 
// COLOR:       %pure = gpu.alloc 
// ARENA:       %pure = memref.view
func.func @left_alone(%x: memref<64xf32>, %p: i1) {
  %g = arith.constant 1 : index
  %transferred = gpu.alloc () : memref<64xf32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %transferred) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xf32>) -> ()
  gpu.memcpy %x, %transferred : memref<64xf32>, memref<64xf32>
  gpu.dealloc %transferred : memref<64xf32>
  %escapes = gpu.alloc () : memref<64xf32>
  func.call @keep(%escapes) : (memref<64xf32>) -> ()
  gpu.dealloc %escapes : memref<64xf32>
  %never_freed = gpu.alloc () : memref<64xf32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %never_freed) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xf32>) -> ()
  %freed_in_an_arm = gpu.alloc () : memref<64xf32>
  scf.if %p {
    gpu.dealloc %freed_in_an_arm : memref<64xf32>
  }
  %pure = gpu.alloc () : memref<64xf32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %pure) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xf32>) -> ()
  gpu.dealloc %pure : memref<64xf32>
  return
}

// Colours keep the arms apart. An arena, in which only one of them can be live, does not.
// CHECK-LABEL: @two_arms
// COLOR:       scf.if
// COLOR-NEXT:  %a = gpu.alloc 
// COLOR:       else
// COLOR-NEXT:  %b = gpu.alloc 
// ARENA:       %arena = gpu.alloc (){{.*}} : memref<256xi8>
// ARENA:       scf.if
func.func @two_arms(%p: i1) {
  %g = arith.constant 1 : index
  scf.if %p {
    %a = gpu.alloc () : memref<64xf32>
    "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %a) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xf32>) -> ()
    gpu.dealloc %a : memref<64xf32>
  } else {
    %b = gpu.alloc () : memref<64xf32>
    "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %b) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xf32>) -> ()
    gpu.dealloc %b : memref<64xf32>
  }
  return
}

// CHECK-LABEL: @an_arm_and_after_it
// COLOR:       %shared = gpu.alloc () : memref<64xf32>
// ARENA:       %arena = gpu.alloc (){{.*}} : memref<256xi8>
// CHECK:       scf.if
// CHECK-NOT:   gpu.alloc 
func.func @an_arm_and_after_it(%p: i1) {
  %g = arith.constant 1 : index
  scf.if %p {
    %a = gpu.alloc () : memref<64xf32>
    "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %a) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xf32>) -> ()
    gpu.dealloc %a : memref<64xf32>
  }
  %b = gpu.alloc () : memref<64xf32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %b) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xf32>) -> ()
  gpu.dealloc %b : memref<64xf32>
  return
}

// %kept is last used before %a is first, but the next trip uses it again.
// CHECK-LABEL: @nested_loops
// COLOR:       %kept = gpu.alloc 
// COLOR:       scf.for
// COLOR:       %shared = gpu.alloc 
// COLOR:       scf.for
// ARENA:       %arena = gpu.alloc (){{.*}} : memref<512xi8>
// ARENA:       %kept = memref.view %arena[%c0]
// ARENA:       scf.for
// ARENA:       scf.for
// ARENA-NEXT:  %a = memref.view %arena[%c256]
// ARENA:       %b = memref.view %arena[%c256]
// CHECK-NOT:   gpu.alloc 
// DATAFLOW-ARENA-LABEL: @nested_loops
// DATAFLOW-ARENA:       %kept = memref.view %arena[
// DATAFLOW-ARENA:       %a = memref.view %arena_1[
// DATAFLOW-ARENA:       %b = memref.view %arena_2[
func.func @nested_loops(%i: index, %n: index) {
  %g = arith.constant 1 : index
  %kept = gpu.alloc () : memref<64xf32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %kept) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xf32>) -> ()
  scf.for %j = %i to %n step %i {
    "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %kept) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xf32>) -> ()
    scf.for %k = %i to %n step %i {
      %a = gpu.alloc () : memref<64xf32>
      "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %a) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xf32>) -> ()
      gpu.dealloc %a : memref<64xf32>
    }
    %b = gpu.alloc () : memref<64xf32>
    "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %b) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<64xf32>) -> ()
    gpu.dealloc %b : memref<64xf32>
  }
  gpu.dealloc %kept : memref<64xf32>
  return
}

// CHECK-LABEL: @symbolic_sizes
// CHECK:       %square = arith.muli %m, %m
// COLOR-NEXT:  %[[MAX:.*]] = arith.maxsi %square, %n
// COLOR-NEXT:  %shared = gpu.alloc (%[[MAX]]) : memref<?xf32>
// ARENA:       %[[MAX:.*]] = arith.maxsi %{{[0-9]+}}, %{{[0-9]+}}
// ARENA-NEXT:  %arena = gpu.alloc (%[[MAX]]){{.*}} : memref<?xi8>
// ARENA:       %a = memref.view %arena[%c0]
// ARENA:       %b = memref.view %arena[%c0]
// CHECK-NOT:   gpu.alloc 
func.func @symbolic_sizes(%n: index, %m: index) {
  %g = arith.constant 1 : index
  %a = gpu.alloc (%n) : memref<?xf32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %a) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<?xf32>) -> ()
  gpu.dealloc %a : memref<?xf32>
  %square = arith.muli %m, %m : index
  %b = gpu.alloc (%square) : memref<?xf32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %b) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<?xf32>) -> ()
  gpu.dealloc %b : memref<?xf32>
  return
}

// CHECK-LABEL: @sizes_known_too_late
// COLOR:       %a = gpu.alloc (%n)
// COLOR:       %b = gpu.alloc (%late)
// COLOR:       scf.for
// COLOR-NEXT:  %c = gpu.alloc (%i)
// ARENA:       %a = memref.view %arena[
// ARENA:       %b = memref.view %arena_1[
// ARENA:       scf.for
// ARENA:       %arena_2 = gpu.alloc (
// ARENA:       %c = memref.view %arena_2[
func.func @sizes_known_too_late(%n: index, %one: index) {
  %g = arith.constant 1 : index
  %a = gpu.alloc (%n) : memref<?xf32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %a) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<?xf32>) -> ()
  gpu.dealloc %a : memref<?xf32>
  %late = "test.op"() : () -> index
  %b = gpu.alloc (%late) : memref<?xf32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %b) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<?xf32>) -> ()
  gpu.dealloc %b : memref<?xf32>
  scf.for %i = %one to %n step %one {
    %c = gpu.alloc (%i) : memref<?xf32>
    "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %c) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}> : (index, index, index, index, index, index, memref<?xf32>) -> ()
    gpu.dealloc %c : memref<?xf32>
  }
  return
}

// %c waits for %b, which waits for the last use of %a.
// CHECK-LABEL:          @dependent
// DATAFLOW-LABEL:       @dependent
// DATAFLOW:             %shared = gpu.alloc 
// DATAFLOW:             %b = gpu.alloc 
// DATAFLOW-NOT:         gpu.alloc 
// DATAFLOW-ARENA-LABEL: @dependent
// DATAFLOW-ARENA:       %arena = gpu.alloc (){{.*}} : memref<512xi8>
func.func @dependent(%x: memref<64xf32>) {
  %g = arith.constant 1 : index
  %a = gpu.alloc () : memref<64xf32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %x, %a) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 2, 0>}> : (index, index, index, index, index, index, memref<64xf32>, memref<64xf32>) -> ()
  %b = gpu.alloc () : memref<64xf32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %a, %b) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 2, 0>}> : (index, index, index, index, index, index, memref<64xf32>, memref<64xf32>) -> ()
  gpu.dealloc %a : memref<64xf32>
  %c = gpu.alloc () : memref<64xf32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %b, %c) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 2, 0>}> : (index, index, index, index, index, index, memref<64xf32>, memref<64xf32>) -> ()
  gpu.dealloc %b : memref<64xf32>
  gpu.dealloc %c : memref<64xf32>
  return
}

// CHECK-LABEL:          @independent
// COLOR:                %shared = gpu.alloc 
// ARENA:                %arena = gpu.alloc (){{.*}} : memref<256xi8>
// DATAFLOW-LABEL:       @independent
// DATAFLOW:             %a = gpu.alloc 
// DATAFLOW:             %b = gpu.alloc 
// DATAFLOW-ARENA-LABEL: @independent
// DATAFLOW-ARENA:       %arena = gpu.alloc (){{.*}} : memref<512xi8>
func.func @independent(%x: memref<64xf32>) {
  %g = arith.constant 1 : index
  %a = gpu.alloc () : memref<64xf32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %x, %a) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 2, 0>}> : (index, index, index, index, index, index, memref<64xf32>, memref<64xf32>) -> ()
  gpu.dealloc %a : memref<64xf32>
  %b = gpu.alloc () : memref<64xf32>
  "gpu.launch_func"(%g, %g, %g, %g, %g, %g, %x, %b) <{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 2, 0>}> : (index, index, index, index, index, index, memref<64xf32>, memref<64xf32>) -> ()
  gpu.dealloc %b : memref<64xf32>
  return
}
