// RUN: fusec-opt %s --allow-unregistered-dialect --mlir-print-op-generic --mlir-print-debuginfo | FileCheck %s
// RUN: fusec-opt %s --allow-unregistered-dialect --print-op-generic --print-no-properties | FileCheck %s --check-prefix=ATTRIBUTES
// RUN: not fusec-opt %s 2>&1 | FileCheck %s --check-prefix=ERROR --strict-whitespace --match-full-lines

// CHECK: "func.func"() <{sym_name = "main"
// CHECK: "other.op"() : () -> () loc("{{.*}}printing.mlir":12:3)
// ATTRIBUTES: }) {{.*}}sym_name = "main"
//      ERROR:{{.*}}printing.mlir:12:3: error: {{.*}}other.op{{.*}}
// ERROR-NEXT:  "other.op"() : () -> ()
// ERROR-NEXT:  ^
func.func @main() {
  "other.op"() : () -> ()
  return
}
