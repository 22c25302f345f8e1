// RUN: fusec-opt %s -p dce,cse --mlir-print-ir-before-all --print-between-passes --mlir-timing -o %t 2>&1 | FileCheck %s
// RUN: fusec-opt %s -p dce,cse --print-ir-before=cse --print-ir-after dce --verify-each=false -o %t 2>&1 | FileCheck %s --check-prefix=SOME

// CHECK: IR Dump Before dce
// CHECK: arith.constant
// CHECK: IR Dump After dce
// CHECK-NOT: arith.constant
// CHECK: IR Dump Before cse
// CHECK: IR Dump After cse
// CHECK: step seconds share
// CHECK-NEXT: parse {{[0-9.]+}} {{[0-9.]+}}%
// CHECK-NEXT: dce
// CHECK-NEXT: cse
// CHECK: total {{[0-9.]+}} 100.0%

// SOME-NOT: Before dce
// SOME: IR Dump After dce
// SOME: IR Dump Before cse
// SOME-NOT: IR Dump
func.func @main() {
  %unused = arith.constant 1 : index
  return
}
