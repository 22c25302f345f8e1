// RUN: fusec-opt %s -p 'device-buffer-reuse{mode=arena}' | filecheck %s --check-prefixes=CHECK,ORDERED
// RUN: fusec-opt %s -p 'device-buffer-reuse{mode=arena consider-dataflow-branching=true}' | filecheck %s --check-prefixes=CHECK,DATAFLOW

!b = memref<64xf32>

// CHECK-LABEL: @over_an_input_that_dies
// CHECK:       device.alloc() : memref<256xi8>
func.func @over_an_input_that_dies(%g: index) {
  %a = device.alloc() : !b
  device.launch @fill grid(%g) outs(%a : !b)
  %b = device.alloc() : !b
  device.launch @exp grid(%g) ins(%a : !b) outs(%b : !b) inplace = [0, 0]
  device.free %a : !b
  %c = device.alloc() : !b
  device.launch @exp grid(%g) ins(%b : !b) outs(%c : !b) inplace = [0, 0]
  device.free %b : !b
  device.free %c : !b
  return
}

// CHECK-LABEL: @elements_move
// CHECK:       device.alloc() : memref<512xi8>
func.func @elements_move(%g: index) {
  %a = device.alloc() : !b
  %b = device.alloc() : !b
  device.launch @transpose grid(%g) ins(%a : !b) outs(%b : !b)
  device.free %a : !b
  device.free %b : !b
  return
}

// CHECK-LABEL: @read_again_later
// CHECK:       device.alloc() : memref<512xi8>
func.func @read_again_later(%g: index, %out: !b) {
  %a = device.alloc() : !b
  %b = device.alloc() : !b
  device.launch @exp grid(%g) ins(%a : !b) outs(%b : !b) inplace = [0, 0]
  device.copy %a to %out : !b, !b
  device.free %a : !b
  device.free %b : !b
  return
}

// CHECK-LABEL: @also_another_input
// CHECK:       device.alloc() : memref<512xi8>
func.func @also_another_input(%g: index, %at: index) {
  %a = device.alloc() : !b
  %b = device.alloc() : !b
  %row = device.view %a[%at]() : !b -> memref<8xf32>
  device.launch @add_row grid(%g) ins(%a, %row : !b, memref<8xf32>) outs(%b : !b) inplace = [0, 0]
  device.free %a : !b
  device.free %b : !b
  return
}

// CHECK-LABEL: @one_input_for_two_outputs
// CHECK:       %a = device.view %arena[%[[A:.*]]]()
// CHECK-NEXT:  %b = device.view %arena[%[[A]]]()
// CHECK-NOT:   %c = device.view %arena[%[[A]]]()
func.func @one_input_for_two_outputs(%g: index) {
  %a = device.alloc() : !b
  %b = device.alloc() : !b
  %c = device.alloc() : !b
  device.launch @sincos grid(%g) ins(%a : !b) outs(%b, %c : !b, !b) inplace = [0, 0, 0, 1]
  device.free %a : !b
  device.free %b : !b
  device.free %c : !b
  return
}

// CHECK-LABEL: @read_on_every_trip
// ORDERED:     device.alloc() : memref<512xi8>
func.func @read_on_every_trip(%g: index, %n: index) {
  %a = device.alloc() : !b
  scf.for %i = %g to %n step %g {
    %b = device.alloc() : !b
    device.launch @exp grid(%g) ins(%a : !b) outs(%b : !b) inplace = [0, 0]
    device.free %b : !b
  }
  device.free %a : !b
  return
}

// Nothing makes the launch wait for the copy.
// CHECK-LABEL: @an_unordered_reader
// ORDERED:     device.alloc() : memref<256xi8>
// DATAFLOW:    device.alloc() : memref<512xi8>
func.func @an_unordered_reader(%g: index, %out: !b) {
  %a = device.alloc() : !b
  device.launch @fill grid(%g) outs(%a : !b)
  device.copy %a to %out : !b, !b
  %b = device.alloc() : !b
  device.launch @exp grid(%g) ins(%a : !b) outs(%b : !b) inplace = [0, 0]
  device.free %a : !b
  device.free %b : !b
  return
}
