func.func @f(%v: vector<4xf32>, %t: vector<2x4xf32>, %x: f32, %m: memref<8xf32>, %n: index) {
  %least = vector.reduction <minnumf>, %v, %x : vector<4xf32> into f32
  %most = vector.reduction <maximumf>, %v : vector<4xf32> into f32
  %rows = vector.multi_reduction <maxnumf>, %t, %v [0] : vector<2x4xf32> to vector<4xf32>
  %row = vector.extract %t[1] : vector<4xf32> from vector<2x4xf32>
  %less = arith.cmpf olt, %x, %least fastmath<nnan> : f32
  %next = arith.addi %n, %n : index
  %tiles = memref.expand_shape %m [[0, 1]] output_shape [2, 4] : memref<8xf32> into memref<2x4xf32>
  %sum = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%left: f32, %right: f32):
      scf.reduce.return %left : f32
    }
  }
  return
}
