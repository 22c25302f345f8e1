// RUN: fusec-opt %s -p tile-simplify | filecheck %s --check-prefixes=CHECK,ALL
// RUN: fusec-opt %s -p 'tile-simplify{entry=main}' | filecheck %s --check-prefixes=CHECK,ENTRY
// RUN: not fusec-opt %s -p 'tile-simplify{entry=absent}' 2>&1 | filecheck %s --check-prefix=ABSENT

// ABSENT: error: the module has no function @absent

// CHECK:      func private @external
// CHECK-NEXT: func @main
// CHECK-NEXT:   %[[A:.+]] = tile.exp %x
// CHECK-NEXT:   %[[B:.+]] = tile.exp %[[A]]
// CHECK-NEXT:   call @external(%[[B]])
// CHECK-NOT:  @once
// ALL:        func @other
// ENTRY-NOT:  func @other
func.func private @external(tensor<4xf32>) -> tensor<4xf32>

func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %a = func.call @twice(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %b = func.call @external(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %b : tensor<4xf32>
}

func.func private @twice(%x: tensor<4xf32>) -> tensor<4xf32> {
  %a = func.call @once(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %b = func.call @once(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %b : tensor<4xf32>
}

func.func private @once(%x: tensor<4xf32>) -> tensor<4xf32> {
  %e = tile.exp %x : tensor<4xf32>
  return %e : tensor<4xf32>
}

func.func @other() {
  return
}
