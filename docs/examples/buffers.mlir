// Plain memref IR. The first buffer is dead before the third is written.
func.func @main(%in: memref<256xf32>, %out: memref<256xf32>) {
  %a = memref.alloc() : memref<256xf32>
  %b = memref.alloc() : memref<256xf32>
  %c = memref.alloc() : memref<256xf32>
  "memref.copy"(%in, %a) : (memref<256xf32>, memref<256xf32>) -> ()
  "memref.copy"(%a, %b) : (memref<256xf32>, memref<256xf32>) -> ()
  "memref.copy"(%b, %c) : (memref<256xf32>, memref<256xf32>) -> ()
  "memref.copy"(%c, %out) : (memref<256xf32>, memref<256xf32>) -> ()
  memref.dealloc %a : memref<256xf32>
  memref.dealloc %b : memref<256xf32>
  memref.dealloc %c : memref<256xf32>
  return
}
