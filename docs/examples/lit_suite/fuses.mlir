// RUN: fusec-opt %s -p tile-plan-fusion,tile-segment | filecheck %s

func.func @sum_of_squares(%x: tensor<64x256xf32>) -> tensor<64xf32> {
  %square = tile.mul %x, %x : tensor<64x256xf32>
  %sum = tile.reduce add %square axes = [1] : tensor<64x256xf32> -> tensor<64xf32>
  return %sum : tensor<64xf32>
}

// CHECK-LABEL: func.func @sum_of_squares(
// CHECK-SAME: %[[X:[^ ,:)]+]]:
// CHECK: %[[SUM:.+]] = tile.segment(%[[X]])
// CHECK: ^bb0(%[[X_1:[^ ,:)]+]]:
// CHECK: %[[SQUARE:.+]] = tile.mul %[[X_1]], %[[X_1]]
// CHECK: %[[SUM_1:.+]] = tile.reduce add %[[SQUARE]] axes = [1]
// CHECK: tile.yield %[[SUM_1]]
// CHECK: func.return %[[SUM]]
