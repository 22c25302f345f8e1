// RUN: fusec-opt %s -p cse,dce | FileCheck %s

// xDSL's own passes know from the traits what they may share and what they may drop.

// CHECK-LABEL: kernel.func @primitives
// CHECK-NEXT:  ^bb0
// CHECK-NEXT:    %a = kernel.shared
// CHECK-NEXT:    %b = kernel.shared
// CHECK-NEXT:    %x = kernel.load %p, %i
// CHECK-NEXT:    %e = kernel.exp %x
// CHECK-NEXT:    kernel.store %a, %i, %e
// CHECK-NEXT:    kernel.store %b, %i, %e
// CHECK-NEXT:    %before = kernel.load %a, %i
// CHECK-NEXT:    kernel.barrier
// CHECK-NEXT:    %after = kernel.load %a, %i
// CHECK-NEXT:    %sum = kernel.add %before, %after
// CHECK-NEXT:    kernel.store %p, %i, %sum
// CHECK-NEXT:  }
!p = memref<?xf32>
!v = vector<1xf32>
kernel.func @primitives threads = 32 summary = "" {
^bb0(%p: !p, %i: index):
  %a = kernel.shared<32> : () -> !p
  %b = kernel.shared<32> : () -> !p
  %unused = kernel.shared<32> : () -> !p
  %x = kernel.load %p, %i : (!p, index) -> !v
  %unread = kernel.load %unused, %i : (!p, index) -> !v
  %e = kernel.exp %x : (!v) -> !v
  %again = kernel.exp %x : (!v) -> !v
  kernel.store %a, %i, %e : (!p, index, !v) -> ()
  kernel.store %b, %i, %again : (!p, index, !v) -> ()
  %before = kernel.load %a, %i : (!p, index) -> !v
  kernel.barrier : () -> ()
  %after = kernel.load %a, %i : (!p, index) -> !v
  %sum = kernel.add %before, %after : (!v, !v) -> !v
  kernel.store %p, %i, %sum : (!p, index, !v) -> ()
}

// CHECK-LABEL: func.func @host
// CHECK-NEXT:    %first = device.read
// CHECK-NEXT:    device.copy
// CHECK-NEXT:    %second = device.read
// CHECK-NEXT:    return %first, %second
func.func @host(%a: memref<1xi1>, %b: memref<1xi1>) -> (i1, i1) {
  %unused = device.alloc() : memref<1xi1>
  %unread = device.read %a : memref<1xi1> -> i1
  %first = device.read %b : memref<1xi1> -> i1
  device.copy %a to %b : memref<1xi1>, memref<1xi1>
  %second = device.read %b : memref<1xi1> -> i1
  return %first, %second : i1, i1
}
