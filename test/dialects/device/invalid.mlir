// RUN: fusec-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{the result has 1 dynamic sizes, but 0 are given}}
%b = device.alloc() : memref<?xf32>

// -----

// expected-error @+1 {{the literal needs the type memref<2xf32>}}
%w = device.constant #tile.literal<[1.0, 2.0] : f32> : memref<3xf32>

// -----

func.func @f(%a: memref<4xf32>, %b: memref<4xi32>) {
  // expected-error @+1 {{the element types must be the same}}
  device.copy %a to %b : memref<4xf32>, memref<4xi32>
  return
}

// -----

func.func @f(%n: index, %a: memref<4xf32>) {
  // expected-error @+1 {{'inplace' pairs input 0 with output 0, which do not both exist}}
  device.launch @k grid(%n) outs(%a : memref<4xf32>) inplace = [0, 0]
  return
}

// -----

func.func @f(%a: memref<1xf32>) {
  // expected-error @+1 {{the result must be an index or an i1}}
  %x = device.read %a : memref<1xf32> -> f32
  return
}

// -----

// expected-error @+1 {{nothing uses the result of its tile.neg}}
device.kernel @k version = #tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = true, postupdate = false> {
^bb0(%x: tensor<4xf32>):
  %e = tile.exp %x : tensor<4xf32>
  %dead = tile.neg %e : tensor<4xf32>
  tile.yield %e : tensor<4xf32>
}

// -----

// expected-error @+1 {{a kernel yields results of its compute ops, each once}}
device.kernel @k version = #tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = true, postupdate = false> {
^bb0(%x: tensor<4xf32>):
  tile.yield %x : tensor<4xf32>
}

// -----

// expected-error @+1 {{a kernel takes sizes and tensors, not f32}}
device.kernel @k version = #tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = true, postupdate = false> {
^bb0(%s: f32, %x: tensor<4xf32>):
  %e = tile.exp %x : tensor<4xf32>
  tile.yield %e : tensor<4xf32>
}

// -----

// expected-error @+1 {{views and sizes, not tile.barrier}}
device.kernel @k version = #tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = true, postupdate = false> {
^bb0(%x: tensor<4xf32>):
  %b = tile.barrier %x : tensor<4xf32>
  %e = tile.exp %b : tensor<4xf32>
  tile.yield %e : tensor<4xf32>
}
