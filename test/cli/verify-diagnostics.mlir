// RUN: not fusec-opt %s --verify-diagnostics --split-input-file 2>&1 | FileCheck %s
// These are met, so nothing is said of them.
// CHECK-NOT: .mlir:{{1?[0-9]}}:
func.func @main() {
  // expected-error @below {{one.op}}
  // expected-error @+5 {{four.op}}
  "one.op"() : () -> ()
  "two.op"() : () -> ()
  // expected-error-re @above {{op '{{[a-z]+}}.op'}}
  "three.op"() : () -> () // expected-error {{three.op}}
  "four.op"() : () -> ()
}

// -----

// The wrong line, the wrong severity and the wrong words each fail.
// CHECK: verify-diagnostics.mlir:24:3: error: unexpected error: {{.*}}one.op
// CHECK: verify-diagnostics.mlir:22:6: error: expected error "one.op" was not produced
// CHECK: verify-diagnostics.mlir:23:6: error: expected warning "one.op" was not produced
// CHECK: verify-diagnostics.mlir:25:6: error: expected error "other words" was not produced
func.func @main() {
  // expected-error @+1 {{one.op}}
  // expected-warning @+1 {{one.op}}
  "one.op"() : () -> ()
  // expected-error @-1 {{other words}}
  return
}
