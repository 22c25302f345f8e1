// RUN: fusec-opt %s -p tile-segment --split-input-file --verify-diagnostics

func.func @main(%x: tensor<8xf32>) {
  // expected-error @+1 {{'tile.fusion.group_id' must be an integer of at least 0}}
  %a = tile.exp %x {tile.fusion.group_id = "first"} : tensor<8xf32>
  return
}

// -----

func.func @main(%x: tensor<8xf32>) {
  // expected-error @+1 {{'tile.fusion.order' must be an integer of at least 0}}
  %a = tile.exp %x {tile.fusion.group_id = 0, tile.fusion.order = -1} : tensor<8xf32>
  return
}

// -----

func.func @main(%x: tensor<8xf32>) {
  // expected-error @+1 {{'tile.fusion.order' needs a 'tile.fusion.group_id'}}
  %a = tile.exp %x {tile.fusion.order = 0} : tensor<8xf32>
  return
}

// -----

func.func @main(%x: tensor<8xf32>) {
  // expected-error @+1 {{tile.barrier cannot be in a group: only compute ops can}}
  %a = tile.barrier %x {tile.fusion.group_id = 0} : tensor<8xf32>
  return
}

// -----

func.func @main(%x: tensor<8xf32>) {
  // expected-note @+1 {{the first}}
  %a = tile.exp %x {tile.fusion.group_id = 0, tile.fusion.order = 0} : tensor<8xf32>
  // expected-error @+1 {{two ops of a group have 'tile.fusion.order' 0}}
  %b = tile.exp %a {tile.fusion.group_id = 0, tile.fusion.order = 0} : tensor<8xf32>
  return
}

// -----

func.func @main(%x: tensor<8xf32>) {
  %a = tile.exp %x {tile.fusion.group_id = 0, tile.fusion.order = 1} : tensor<8xf32>
  // expected-error @+1 {{'tile.fusion.order' puts this op before one that it reads}}
  %b = tile.exp %a {tile.fusion.group_id = 0, tile.fusion.order = 0} : tensor<8xf32>
  return
}
