// RUN: fusec-opt %s -p lower-kernels --verify-diagnostics

device.kernel @k version = #tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = true, postupdate = false> {
^bb0(%x: tensor<?xf32>):
  // expected-error @+1 {{a size here does not follow from the kernel's size arguments}}
  %e = tile.exp %x : tensor<?xf32>
  tile.yield %e : tensor<?xf32>
}
