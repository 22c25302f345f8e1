// RUN: fusec-opt %s --split-input-file -p tile-plan-fusion,convert-tile-to-device | fusec-opt --split-input-file | filecheck %s

// Segments that are equal up to names share a kernel. Only the result is never freed.
// CHECK:      device.kernel @[[K:\w+]]
// CHECK-NOT:  device.kernel
// CHECK:      %[[X:\w+]] = device.to_device %x : tensor<4x8xf32> -> memref<32xf32>
// CHECK-NEXT: %[[A:\w+]] = device.alloc() : memref<32xf32>
// CHECK-NEXT: device.launch @[[K]] grid(%{{\w+}}) ins(%[[X]] : memref<32xf32>) outs(%[[A]] : memref<32xf32>) inplace = [0, 0]
// CHECK-NEXT: %[[B:\w+]] = device.alloc()
// CHECK-NEXT: device.launch @[[K]] {{.*}} ins(%[[A]] : {{.*}} outs(%[[B]] :
// CHECK-NEXT: device.free %[[A]]
// CHECK-NEXT: device.to_host %[[B]] : memref<32xf32> -> tensor<32xf32>
func.func @shared(%x: tensor<4x8xf32>) -> tensor<32xf32> {
  %a = tile.exp %x : tensor<4x8xf32>
  %cut = tile.barrier %a : tensor<4x8xf32>
  %b = tile.exp %cut : tensor<4x8xf32>
  %flat = tile.reshape %b : tensor<4x8xf32> -> tensor<32xf32>
  return %flat : tensor<32xf32>
}

// -----

// A transpose does not map each element to itself, and a result shares memory with nothing.
// CHECK-LABEL: func.func @independent
// CHECK:       device.launch {{.*}} outs(%[[T:\w+]] : memref<64xf32>){{$}}
// CHECK:       device.copy %[[T]] to
// CHECK:       device.copy %x{{\w*}} to
func.func @independent(%x: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>) {
  %t = tile.transpose %x permutation = [1, 0] : tensor<8x8xf32> -> tensor<8x8xf32>
  %n = tile.neg %t : tensor<8x8xf32>
  return %n, %n, %x : tensor<8x8xf32>, tensor<8x8xf32>, tensor<8x8xf32>
}

// -----

// A split reduction is two kernels. Its partial results stay in f32, and the second has the rest.
// CHECK:      device.kernel @[[FIRST:row_split\w+]]
// CHECK:      tile.yield %{{\w+}} : tensor<2xf32>
// CHECK:      device.kernel @[[SECOND:\w+]]
// CHECK-NEXT: (%partials: tensor<{{[0-9]+}}x2xf32>)
// CHECK-NEXT: tile.reduce add %partials axes = [0]
// CHECK-NEXT: tile.cast
// CHECK-NEXT: tile.sqrt
// CHECK:      device.launch @[[FIRST]] {{.*}} outs(%[[P:\w+]] :
// CHECK:      device.launch @[[SECOND]] {{.*}} ins(%[[P]] :
func.func @split(%x: tensor<2x4000000xf16>) -> tensor<2xf16> {
  %s = tile.reduce add %x axes = [1] : tensor<2x4000000xf16> -> tensor<2xf16>
  %r = tile.sqrt %s : tensor<2xf16>
  return %r : tensor<2xf16>
}

// -----

// Sizes that must be equal are checked first, and passed once.
// CHECK-LABEL: func.func @dynamic
// CHECK:       cf.assert %{{\w+}}, "tile.add: the operands' sizes differ: y.shape[0] must equal x.shape[0]"
// CHECK:       device.launch @{{\w+}} grid(%{{\w+}}) sizes(%{{\w+}}) ins
func.func @dynamic(%x: tensor<?x8xf32>, %y: tensor<?x8xf32>) -> tensor<?x8xf32> {
  %s = tile.add %x, %y : tensor<?x8xf32>
  return %s : tensor<?x8xf32>
}

// -----

// The loop's tensor lives in one buffer, which the body updates in place.
// CHECK-LABEL: func.func @loop
// CHECK:       device.copy %{{\w+}} to %[[H:\w+]] :
// CHECK-NEXT:  scf.for
// CHECK-NEXT:  device.launch {{.*}} ins(%[[H]] : {{.*}} outs(%[[H]] :
// CHECK-NEXT:  }
// CHECK-NEXT:  device.to_host %[[H]]
func.func @loop(%x: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%h = %x) -> (tensor<8xf32>) {
    %next = tile.tanh %h : tensor<8xf32>
    scf.yield %next : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}

// -----

// A host boolean reaches a kernel as a size.
// CHECK-LABEL: func.func @flag
// CHECK:       %[[N:\w+]] = arith.select
// CHECK:       device.launch {{.*}} sizes(%[[N]])
func.func @flag(%a: index, %b: index) -> tensor<f32> {
  %less = arith.cmpi slt, %a, %b : index
  %t = tile.from_scalar %less : i1 -> tensor<f32>
  %e = tile.exp %t : tensor<f32>
  return %e : tensor<f32>
}
