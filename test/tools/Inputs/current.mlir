// NOTE: update checks --only tile\.|return
// RUN: fusec-opt %s --split-input-file -p tile-attach-candidates | filecheck %s

// This comment stays.
func.func @first(%x: tensor<8xf32>) -> tensor<8xf32> {
  %e = tile.exp %x {fusible = false} : tensor<8xf32>
  %0 = tile.sub %e, %x : tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func.func @first(
// CHECK-SAME: %[[X:[^ ,:)]+]]:
// CHECK: %[[E:.+]] = tile.exp %[[X]] {fusible = false, {{.*}}}
// CHECK: %[[V0:.+]] = tile.sub %[[E]], %[[X]]
// CHECK: func.return %[[V0]]

// -----

func.func @second(%x: tensor<2x2xi32>, %i: index) -> tensor<1x2xi32> {
  %unchecked = arith.constant 1 : index
  %c = tile.constant [[1, 2], [3, 4]] : tensor<2x2xi32>
  %row = tile.slice %c offsets = [%i, 0] : tensor<2x2xi32> -> tensor<1x2xi32>
  return %row : tensor<1x2xi32>
}

// CHECK-LABEL: func.func @second(
// CHECK-SAME: %[[X:[^ ,:)]+]]:{{.*}}%[[I:[^ ,:)]+]]:
// CHECK: %[[C:.+]] = tile.constant [1, 2, 3, 4]
// CHECK: %[[ROW:.+]] = tile.slice %[[C]] offsets = [%[[I]], 0]
// CHECK: func.return %[[ROW]]
