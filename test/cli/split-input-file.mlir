// RUN: fusec-opt %s --split-input-file --verify-diagnostics | FileCheck %s
// RUN: not fusec-opt %s -split-input-file 2>&1 >/dev/null | FileCheck %s --check-prefix=ERROR

// CHECK: func.func @main
func.func @main() {
  return
}

// -----

// A broken part keeps its line numbers, and does not stop the next.
// CHECK: // -----
// ERROR: split-input-file.mlir:16:{{[0-9]+}}: error:
func.func @main() {
  // expected-error @+1 {{tile.nonesuch}}
  tile.nonesuch
  return
}

// -----

// CHECK: // -----
// CHECK: func.func @main(%x: i1)
func.func @main(%x: i1) {
  return
}
