// RUN: fusec-opt %s --split-input-file -p lower-kernels --verify-diagnostics > %t
// RUN: fusec-opt %t --split-input-file --print-op-generic | fusec-opt --split-input-file | filecheck %s

// CHECK-LABEL: kernel.func @narrow threads = 256 summary = "flat(width=4, threads=256): exp"
// CHECK:       kernel.block_id : () -> i32
// CHECK:       %[[V:\w+]] = kernel.load_aligned %x, %[[I:\w+]] : (memref<?xf32>, i32) -> vector<4xf32>
// CHECK-NEXT:  %e = kernel.exp %[[V]]
// CHECK-NEXT:  kernel.store_aligned %out, %[[I]], %e
device.kernel @narrow version = #tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = false, postupdate = false> {
^bb0(%x: tensor<4096xf32>):
  %e = tile.exp %x : tensor<4096xf32>
  tile.yield %e : tensor<4096xf32>
}

// An offset past 2^31 needs wide indices, however small the result.
// CHECK-LABEL: kernel.func @wide
// CHECK-NOT:   i32
// CHECK:       kernel.load_aligned %x, %{{\w+}} : (memref<?xf32>, index)
device.kernel @wide version = #tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = false, postupdate = false> {
^bb0(%x: tensor<4294967296xf32>):
  %end = tile.slice %x offsets = [4294967040] : tensor<4294967296xf32> -> tensor<256xf32>
  %e = tile.exp %end : tensor<256xf32>
  tile.yield %e : tensor<256xf32>
}

// Half types are widened for each op and rounded after it.
// CHECK-LABEL: kernel.func @half
// CHECK:       kernel.load_aligned {{.*}} -> vector<8xf16>
// CHECK-NEXT:  kernel.cast {{.*}} -> vector<8xf32>
// CHECK-NEXT:  kernel.mul
// CHECK-NEXT:  kernel.cast {{.*}} -> vector<8xf16>
device.kernel @half version = #tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = false, postupdate = false> {
^bb0(%x: tensor<4096xf16>):
  %y = tile.mul %x, %x : tensor<4096xf16>
  tile.yield %y : tensor<4096xf16>
}

// -----

// What the row has one of is loaded outside the loop along it.
// CHECK-LABEL: kernel.func @hoisted threads = 0
// CHECK:       scf.for %row
// CHECK:       kernel.load %scale, %row : (memref<?xf32>, index) -> vector<1xf32>
// CHECK:       scf.for
// CHECK-NOT:   %scale,
// CHECK:       kernel.store
module attributes {tile.device = #tile.device<cpu, avx2>} {
  device.kernel @hoisted version = #tile.candidate<id = 0, name = "rows", loop_depth = 2, tail = false, postupdate = false> {
  ^bb0(%x: tensor<8x64xf32>, %scale: tensor<8xf32>):
    %b = tile.broadcast %scale dims = [0] : tensor<8xf32> -> tensor<8x64xf32>
    %y = tile.mul %x, %b : tensor<8x64xf32>
    tile.yield %y : tensor<8x64xf32>
  }
}

// -----

// expected-error @+1 {{cannot run as flat(width=4): a width of 4 does not divide 7, which needs a tail}}
device.kernel @no_tail version = #tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = false, postupdate = false, width = 4> {
^bb0(%x: tensor<7xf32>):
  %e = tile.exp %x : tensor<7xf32>
  tile.yield %e : tensor<7xf32>
}

// -----

// expected-error @+1 {{no template named 'systolic' runs this kernel on cuda}}
device.kernel @unknown version = #tile.candidate<id = 0, name = "systolic", loop_depth = 1, tail = false, postupdate = false> {
^bb0(%x: tensor<7xf32>):
  %e = tile.exp %x : tensor<7xf32>
  tile.yield %e : tensor<7xf32>
}
