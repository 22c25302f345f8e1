// RUN: fusec-opt %s -p tile-declare-sizes | filecheck %s

// The asserts say that n <= 64, that m is a multiple of 8, and that m / 8 > 1.
// CHECK-LABEL: @asserted(
// CHECK-SAME: {tile.sizes = [#tile.size<max = 64, hint = 4>, #tile.size<min = 16, multiple = 8>]}
func.func @asserted(%x: tensor<?x3x?xf32> {tile.sizes = [#tile.size<max = 99, hint = 4>, #tile.size<>]}) {
  %n = tile.dim %x axis = 0 : tensor<?x3x?xf32>
  %m = tile.dim %x axis = 2 : tensor<?x3x?xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c64 = arith.constant 64 : index
  %is_small = arith.cmpi sle, %n, %c64 : index
  cf.assert %is_small, "too many"
  %rest = arith.remsi %m, %c8 : index
  %is_whole = arith.cmpi eq, %rest, %c0 : index
  cf.assert %is_whole, "not whole"
  %groups = arith.floordivsi %m, %c8 : index
  %has_several = arith.cmpi sgt, %groups, %c1 : index
  cf.assert %has_several, "too few"
  return
}

// An assert in a branch holds only there, and one on two sizes bounds neither.
// CHECK-LABEL: @unbounded(
// CHECK-SAME: %x: tensor<?x?xf32> {tile.sizes = [#tile.size<>, #tile.size<>]}, %flag: i1)
func.func @unbounded(%x: tensor<?x?xf32>, %flag: i1) {
  %n = tile.dim %x axis = 0 : tensor<?x?xf32>
  %m = tile.dim %x axis = 1 : tensor<?x?xf32>
  %c8 = arith.constant 8 : index
  %is_wide = arith.cmpi sle, %n, %m : index
  cf.assert %is_wide, "too tall"
  scf.if %flag {
    %is_small = arith.cmpi sle, %n, %c8 : index
    cf.assert %is_small, "too many"
  }
  return
}

// CHECK-LABEL: @steered(%x: tensor<?xf32>) ->
func.func @steered(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = tile.exp %x {candidates = [#tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = true, postupdate = false>]} : tensor<?xf32>
  return %y : tensor<?xf32>
}
