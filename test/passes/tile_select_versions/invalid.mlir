// RUN: fusec-opt %s --split-input-file -p tile-select-versions --verify-diagnostics

func.func @no_version_runs(%x: tensor<8xf32>) -> tensor<8xf32> {
  // expected-error @+1 {{no template can run this op: a width must be a power of two}}
  %a = tile.exp %x {candidates = [{id = 0, name = "flat", loop_depth = 1, tail = true, postupdate = false, width = 3}]} : tensor<8xf32>
  return %a : tensor<8xf32>
}

// -----

!t = tensor<8x8xf32>
func.func @no_nest_runs(%x: !t) -> !t {
  // expected-error @+1 {{no template can run this op's group as one kernel}}
  %a = tile.matmul %x, %x {tile.fusion.group_id = 0} : !t, !t -> !t
  %b = tile.matmul %a, %x {tile.fusion.group_id = 0} : !t, !t -> !t
  return %b : !t
}

// -----

func.func @malformed(%x: tensor<8xf32>) -> tensor<8xf32> {
  // expected-error @+1 {{'tile.fusion.group_id' must be an integer}}
  %a = tile.exp %x {tile.fusion.group_id = "first"} : tensor<8xf32>
  return %a : tensor<8xf32>
}
