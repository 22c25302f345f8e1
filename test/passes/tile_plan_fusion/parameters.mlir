// RUN: fusec-opt %s -p tile-plan-fusion --explain -o /dev/null 2>&1 | FileCheck %s --check-prefix=WHY
// RUN: fusec-opt %s -p fusec-pipeline | FileCheck %s

!t = tensor<4096xf32>
!m = tensor<64x1024xf32>
#few = #tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = false, postupdate = false, threads = 64>
#many = #tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = false, postupdate = false, threads = 512>
#pairs = #tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = false, postupdate = false, width = 2>
#bumped = #tile.candidate<id = 0, name = "flat", loop_depth = 1, tail = false, postupdate = true>

// WHY: tile.exp and tile.neg not fused: the versions conflict: {{.*}}threads=512) cannot host flat(threads=64)
// CHECK-DAG: summary = "flat(width=4, threads=64): exp"
// CHECK-DAG: summary = "flat(width=4, threads=512): neg"
func.func @conflicting_threads(%x: !t) -> !t {
  %a = tile.exp %x {candidates = [#few]} : !t
  %b = tile.neg %a {candidates = [#many]} : !t
  return %b : !t
}

// CHECK-DAG: summary = "flat(width=2, threads=64): sin cos"
func.func @one_nest_has_both(%x: !t) -> !t {
  %a = tile.sin %x {candidates = [#few]} : !t
  %b = tile.cos %a {candidates = [#pairs]} : !t
  return %b : !t
}

// CHECK-DAG: summary = "row(width=2, {{.*}}): abs reduce"
func.func @a_reduction_takes_its_producers_width(%x: !m) -> tensor<64xf32> {
  %a = tile.abs %x {candidates = [#pairs]} : !m
  %b = tile.reduce add %a axes = [1] : !m -> tensor<64xf32>
  return %b : tensor<64xf32>
}

// WHY: tile.tanh and tile.sqrt not fused: the versions conflict
// CHECK-DAG: summary = "flat(width=4, threads=256, postupdate): tanh"
// CHECK-DAG: summary = "flat(width=4, threads=64): sqrt"
func.func @conflicting_postupdate(%x: !t) -> !t {
  %a = tile.tanh %x {candidates = [#bumped]} : !t
  %b = tile.sqrt %a {candidates = [#few]} : !t
  return %b : !t
}

// CHECK-DAG: summary = "flat({{.*}}, tail): log"
// CHECK-DAG: summary = "flat({{.*}}): floor"
func.func @integer_flags(%x: !t) -> !t {
  %a = tile.log %x {candidates = [{id = 0, name = "flat", loop_depth = 1, postupdate = 0 : i64, tail = 1 : i64}]} : !t
  %b = tile.floor %a {fusible = 0 : i64} : !t
  return %b : !t
}
