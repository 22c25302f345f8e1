func.func @main(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %sum = tile.add %x, %y : tensor<2x3xf32>
  %square = tile.mul %sum, %sum : tensor<2x3xf32>
  %cut = tile.barrier %square : tensor<2x3xf32>
  %out = tile.sub %cut, %x : tensor<2x3xf32>
  return %out : tensor<2x3xf32>
}
