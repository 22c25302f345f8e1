// RUN: fusec-opt %s --split-input-file -p convert-linalg-to-tile --verify-diagnostics

// Every op that cannot be converted is named in one run, and their users add no errors.
func.func @several(%x: tensor<4xf32>, %s: f32, %buffer: memref<4xf32>) -> f16 {
  %y = linalg.map ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) (%a: f32) {
    // expected-error @below {{cannot compile 'test.op': it is not supported inside linalg.map}}
    %b = "test.op"(%a) : (f32) -> f32
    linalg.yield %b : f32
  }
  // expected-error @below {{cannot compile 'arith.truncf': fusec rounds only to nearest}}
  %h = arith.truncf %s toward_zero : f32 to f16
  %sum = arith.addf %h, %h : f16
  // expected-error @below {{cannot compile 'arith.constant': the type i4 is not supported}}
  %nibble = arith.constant 1 : i4
  // expected-error @below {{cannot compile 'linalg.fill': the type memref<4xf32> is not supported}}
  linalg.fill ins(%s : f32) outs(%buffer : memref<4xf32>)
  // expected-error @below {{cannot compile 'test.op'}}
  %z = "test.op"(%y) : (tensor<4xf32>) -> tensor<4xf32>
  return %sum : f16
}

// -----

func.func @sizes(%a: tensor<2x3xf32>, %c: tensor<2x2xf32>) {
  // expected-error @below {{cannot compile 'linalg.matmul': axis 0 of operand 1 must have size 3}}
  %0 = linalg.matmul ins(%a, %c : tensor<2x3xf32>, tensor<2x2xf32>) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-error @below {{cannot compile 'tensor.insert_slice': it is out of bounds on axis 1}}
  %1 = tensor.insert_slice %c into %a[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x3xf32>
  // expected-error @below {{cannot compile 'linalg.conv_2d': the window leaves operand 0 on axis 0}}
  %2 = linalg.conv_2d ins(%a, %c : tensor<2x3xf32>, tensor<2x2xf32>) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @unknown_reduction(%x: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  // expected-warning @below {{this is not a kind of reduction that fusec knows, so it runs one step at a time}}
  %0 = linalg.reduce ins(%x : tensor<4xi32>) outs(%init : tensor<i32>) dimensions = [0]
    (%in: i32, %at: i32) {
      %i = arith.index_cast %at : i32 to index
      %next = tensor.extract %x[%i] : tensor<4xi32>
      linalg.yield %next : i32
    }
  return %0 : tensor<i32>
}

// -----

func.func @lookup_in_nothing(%x: tensor<0xi32>, %init: tensor<i32>) -> tensor<i32> {
  // expected-error @below {{cannot compile 'linalg.reduce': cannot gather from an empty tensor}}
  %0 = linalg.reduce ins(%x : tensor<0xi32>) outs(%init : tensor<i32>) dimensions = [0]
    (%in: i32, %at: i32) {
      %i = arith.index_cast %at : i32 to index
      %next = tensor.extract %x[%i] : tensor<0xi32>
      linalg.yield %next : i32
    }
  return %0 : tensor<i32>
}
