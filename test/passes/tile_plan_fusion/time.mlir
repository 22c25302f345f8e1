// RUN: fusec-opt %s --split-input-file -p tile-attach-candidates,tile-plan-fusion --explain --verify-diagnostics

// The extension to %c is legal, but would compute each tanh again for every column. It is passed
// over, and the later one to %d is taken.
!v = tensor<4096xf64>
!t = tensor<4096x4096xf64>
func.func @bad_extension(%x: !v) -> (!t, !v) {
  // expected-remark @+2 {{group 0: flat(tanh, neg)}}
  // expected-note @+1 {{the producer}}
  %a = tile.tanh %x : !v
  %wide = tile.broadcast %a dims = [1] : !v -> !t
  // expected-remark @+2 {{group 1}}
  // expected-remark @+1 {{not fused: one kernel would be worse than two}}
  %c = tile.abs %wide : !t
  %d = tile.neg %a : !v
  return %c, %d : !t, !v
}

// -----

// No two of these three fit one loop nest: %a is twice the size of either reduction's nest, and
// the reductions are not connected. Together they do, as %a is then never stored.
!t = tensor<64x256xf32>
func.func @illegal_pairs(%x: tensor<64x512xf32>) -> (tensor<64xf32>, tensor<64xf32>) {
  // expected-remark @+1 {{(exp, reduce, reduce)}}
  %a = tile.exp %x : tensor<64x512xf32>
  %left = tile.slice %a offsets = [0, 0] : tensor<64x512xf32> -> !t
  %right = tile.slice %a offsets = [0, 256] : tensor<64x512xf32> -> !t
  %b = tile.reduce add %left axes = [1] : !t -> tensor<64xf32>
  %c = tile.reduce max %right axes = [1] : !t -> tensor<64xf32>
  return %b, %c : tensor<64xf32>, tensor<64xf32>
}
