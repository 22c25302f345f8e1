// RUN: fusec-opt %s --print-debuginfo | filecheck %s

// An op's position in the file comes first. Aliases may follow their uses, as exporters print them.
func.func @main(%x: f32 loc(#argument)) {
  // CHECK: math.exp %x : f32 loc("{{.*}}locations.mlir":6:8)
  %0 = math.exp %x : f32
  // CHECK: math.log {{.*}}locations.mlir":8:8, "model.py":3:4]
  %1 = math.log %x : f32 loc(#range)
  // CHECK: math.sin {{.*}}locations.mlir":10:8, callsite("layer"("model.py":3:4) at "x")]
  %2 = math.sin %x : f32 loc(#call)
  return loc(unknown)
} loc(fused<"note">[#range, "model.py":1:1 to 9:2])

#argument = loc("x")
#range = loc("model.py":3:4 to :20)
#call = loc(callsite("layer"(#range) at #argument))
