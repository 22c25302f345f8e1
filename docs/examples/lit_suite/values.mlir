// RUN: fusec-run %s --device cuda-sim | filecheck %s

func.func @main() -> tensor<3xf32> {
  %x = stablehlo.constant dense<[0.0, 1.0, 0xFF800000]> : tensor<3xf32>
  %e = stablehlo.exponential %x : tensor<3xf32>
  return %e : tensor<3xf32>
}

// CHECK: [1.0, 2.7183, 0.0]
