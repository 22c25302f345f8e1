// RUN: xdsl-opt --frontend fusec %s | filecheck %s

// xDSL's own parser has no math.erfc, and reads this constant as 4.29e9.
// CHECK: dense<0xff800000> : tensor<f32>
// CHECK: math.erfc
%lowest = arith.constant dense<0xFF800000> : tensor<f32>
%two = math.erfc %lowest : tensor<f32>
