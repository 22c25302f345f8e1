// RUN: fusec-opt %s -p lower-kernels -t numba | filecheck %s

// The slice requires that its signed offset is not negative, and still finds it.
builtin.module attributes {tile.device = #tile.device<cpu, avx2>} {
  device.kernel @flat_0 version = #tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = true, postupdate = false> signed = [0] {
  ^bb0(%at: index, %rows: tensor<80xf32>):
    %row = tile.slice %rows offsets = [%at] : tensor<80xf32> -> tensor<1xf32>
    %y = tile.neg %row : tensor<1xf32>
    tile.yield %y : tensor<1xf32>
  }
  func.func @main(%rows: tensor<80xf32>, %at: index) -> tensor<1xf32> {
    %one = arith.constant 1 : index
    %in = device.to_device %rows : tensor<80xf32> -> memref<80xf32>
    %out = device.alloc() : memref<1xf32>
    device.launch @flat_0 grid(%one) sizes(%at) ins(%in : memref<80xf32>) outs(%out : memref<1xf32>)
    %y = device.to_host %out : memref<1xf32> -> tensor<1xf32>
    func.return %y : tensor<1xf32>
  }
}
// CHECK: def flat_0([[AT:[a-z0-9]+]], [[ROWS:[a-z0-9_]+]],
// CHECK: p.load([[ROWS]], [[AT]], 1
