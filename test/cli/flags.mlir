// The flags and spellings that no other test here has.

// RUN: fusec-opt %s --passes cse --target mlir --output-file %t --disable-verify --time-passes --print-ir-before-all --mlir-print-ir-after=cse --print-debuginfo 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=FILE < %t
// RUN: fusec-opt --help | FileCheck %s --check-prefix=HELP
// RUN: not fusec-opt %s --tile-plan-fuson 2>&1 | FileCheck %s --check-prefix=PASS
// RUN: not fusec-opt %s -p 'tile-plan-fusion{stratgy=chain}' 2>&1 | FileCheck %s --check-prefix=OPTION
// RUN: %python -c "import numpy, sys; numpy.save(sys.argv[1], numpy.float32([1, 2]))" %t.npy
// RUN: fusec-run %s --device cpu -O measure=true -i %t.npy | FileCheck %s --check-prefix=VALUES
// RUN: %python %S/Inputs/write_safetensors.py %t.safetensors
// RUN: fusec-run %s --device reference -i %t.safetensors | FileCheck %s --check-prefix=VALUES

func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  // FILE: tile.neg {{.*}} loc("{{.*}}flags.mlir":15:8)
  %n = tile.neg %x : tensor<2xf32>
  return %n : tensor<2xf32>
}

// CHECK: Before {{.*}}cse
// CHECK: After {{.*}}cse
// CHECK: parse

// HELP: --split-input-file
// PASS: unknown option or pass '--tile-plan-fuson'{{.*}}--tile-plan-fusion
// OPTION: no option 'stratgy'{{.*}}strategy
// VALUES: [-1.0, -2.0]
