// RUN: fusec-opt %s --split-input-file --allow-unregistered-dialect -p convert-tile-to-device --verify-diagnostics

// expected-error @+1 {{argument 1 has the unsupported type memref<4xf32>}}
func.func @all_in_one_run(%x: tensor<4xf32>, %m: memref<4xf32>) -> tensor<4xf32> {
  // expected-error @+1 {{cannot compile 'their.sort'}}
  %0 = "their.sort"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  // expected-error @+1 {{cannot compile 'their.fft'}}
  %1 = "their.fft"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

func.func @unknown_template(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @+1 {{cannot lower the version 'systolic': fusec has no such template for cuda}}
  %0 = tile.exp %x {candidates = [{id = 0, name = "systolic", loop_depth = 1, postupdate = false, tail = false}]} : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @window_past_the_end(%x: tensor<8xf32>) -> tensor<4x3xf32> {
  // expected-error @+1 {{tile.reindex: the map reads out of bounds: 8 must be at least 9}}
  %w = tile.reindex %x affine_map<(i, k) -> (i * 2 + k)> : tensor<8xf32> -> tensor<4x3xf32>
  %e = tile.exp %w : tensor<4x3xf32>
  return %e : tensor<4x3xf32>
}

// -----

func.func @size_known_only_inside(%go: i1, %n: tensor<i32>) -> tensor<?xf32> {
  // expected-error @+1 {{a size that is computed inside a region cannot leave it}}
  %r = scf.if %go -> (tensor<?xf32>) {
    %a = tile.to_scalar %n : tensor<i32> -> index
    %x = tile.iota axis = 0 sizes(%a) : tensor<?xf32>
    scf.yield %x : tensor<?xf32>
  } else {
    %b = tile.to_scalar %n : tensor<i32> -> index
    %y = tile.iota axis = 0 sizes(%b) : tensor<?xf32>
    scf.yield %y : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
