// RUN: fusec-opt %s -p 'device-buffer-reuse{mode=color}' | filecheck %s --check-prefixes=CHECK,COLOR
// RUN: fusec-opt %s -p 'device-buffer-reuse{mode=arena}' | fusec-opt -p 'device-buffer-reuse{mode=arena}' | filecheck %s --check-prefixes=CHECK,ARENA

// Programs in the syntax that mlir-opt prints. Packing an arena again changes nothing.
module attributes {gpu.container_module} {
  memref.global "private" constant @table : memref<2xf32> = dense<[1.0, 2.0]> {alignment = 64 : i64}

  gpu.module @kernels {
    gpu.func @k(%arg0: memref<8xf32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
      %thread_id_x = gpu.thread_id  x
      gpu.barrier
      gpu.return
    }
  }

  // CHECK-LABEL: @views
  // COLOR:       %shared = memref.alloc(
  // ARENA:       %arena = memref.alloc(
  // CHECK-NOT:   memref.alloc
  // CHECK:       memref.dealloc
  // CHECK-NEXT:  return
  func.func @views(%arg0: memref<?x8xf32>, %n: index, %cst: f32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %dim = memref.dim %arg0, %c0 : memref<?x8xf32>
    %alloc = memref.alloc(%dim) {alignment = 64 : i64} : memref<?x8xf32>
    %subview = memref.subview %alloc[0, 0] [%dim, 4] [1, 1] : memref<?x8xf32> to memref<?x4xf32, strided<[8, 1]>>
    linalg.fill ins(%cst : f32) outs(%subview : memref<?x4xf32, strided<[8, 1]>>)
    %flat = memref.collapse_shape %alloc [[0, 1]] : memref<?x8xf32> into memref<?xf32>
    %rows = memref.expand_shape %flat [[0, 1]] output_shape [%dim, 8] : memref<?xf32> into memref<?x8xf32>
    memref.copy %rows, %arg0 : memref<?x8xf32> to memref<?x8xf32>
    memref.dealloc %alloc : memref<?x8xf32>
    %b = memref.alloc() : memref<4xf32>
    %cast = memref.cast %b : memref<4xf32> to memref<?xf32>
    %rank = memref.rank %cast : memref<?xf32>
    scf.parallel (%i) = (%c0) to (%n) step (%c1) {
      memref.store %cst, %cast[%i] : memref<?xf32>
      scf.reduce
    }
    memref.dealloc %b : memref<4xf32>
    return
  }

  // CHECK-LABEL: @launches
  // CHECK:       %host = gpu.alloc
  // COLOR:       %shared = gpu.alloc
  // ARENA:       %arena = gpu.alloc () : memref<256xi8>
  // CHECK-NOT:   gpu.alloc
  // CHECK:       gpu.dealloc
  // CHECK-NEXT:  gpu.alloc () : memref<{{.*}}, #gpu.address_space<global>>
  func.func @launches(%arg0: memref<8xf32>, %cst: f32) {
    %c1 = arith.constant 1 : index
    %host = gpu.alloc  () : memref<8xf32>
    gpu.memcpy  %host, %arg0 : memref<8xf32>, memref<8xf32>
    gpu.dealloc  %host : memref<8xf32>
    %a = gpu.alloc  () : memref<8xf32>
    gpu.launch_func  @kernels::@k blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%a : memref<8xf32>)
    gpu.dealloc  %a : memref<8xf32>
    %b = gpu.alloc  () : memref<4xf32>
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      memref.store %cst, %b[%tx] : memref<4xf32>
      gpu.terminator
    }
    gpu.dealloc  %b : memref<4xf32>
    %c = gpu.alloc  () : memref<4xf32, #gpu.address_space<global>>
    gpu.memset  %c, %cst : memref<4xf32, #gpu.address_space<global>>, f32
    gpu.dealloc  %c : memref<4xf32, #gpu.address_space<global>>
    return
  }

  // CHECK-LABEL: @lone
  // COLOR-NEXT:  %a = memref.alloc() : memref<100xf32>
  // ARENA-NEXT:  %arena = memref.alloc(){{.*}} : memref<512xi8>
  // ARENA-NEXT:  %c0 = arith.constant 0
  // ARENA-NEXT:  %a = memref.view %arena[%c0][]
  // CHECK-NEXT:  linalg.fill
  func.func @lone(%cst: f32) {
    %a = memref.alloc() : memref<100xf32>
    linalg.fill ins(%cst : f32) outs(%a : memref<100xf32>)
    memref.dealloc %a : memref<100xf32>
    return
  }
}
