// RUN: fusec-opt %s -p tile-simplify --verify-diagnostics

func.func @main() {
  func.call @helper() : () -> ()
  return
}

func.func private @helper() {
  // expected-error @+1 {{recursion is not supported: @main calls itself}}
  func.call @main() : () -> ()
  return
}
