// RUN: fusec-opt %s --split-input-file -p tile-plan-fusion --verify-diagnostics

// expected-error @+1 {{unknown cost model 'quick'; expected time or structural}}
builtin.module attributes {tile.cost_model = "quick"} {
}

// -----

// expected-error @+1 {{'tile.cost_model' must be a string}}
builtin.module attributes {tile.cost_model = 3} {
}

// -----

func.func @duplicate(%x: tensor<4xf32>) {
  // expected-error @+1 {{duplicate candidate id 0}}
  %a = tile.exp %x {candidates = [
    {id = 0, name = "flat", loop_depth = 1, tail = false, postupdate = false},
    {id = 0, name = "rows", loop_depth = 2, tail = false, postupdate = false}]} : tensor<4xf32>
  return
}

// -----

func.func @missing(%x: tensor<4xf32>) {
  // expected-error @+1 {{candidate is missing the field 'tail'}}
  %a = tile.exp %x {candidates = [{id = 0, name = "flat", loop_depth = 1, postupdate = false}]} : tensor<4xf32>
  return
}

// -----

func.func @mistyped(%x: tensor<4xf32>) {
  // expected-error @+1 {{candidate field 'loop_depth' must be an integer}}
  %a = tile.exp %x {candidates = [{id = 0, name = "flat", loop_depth = "1", tail = false, postupdate = false}]} : tensor<4xf32>
  return
}
