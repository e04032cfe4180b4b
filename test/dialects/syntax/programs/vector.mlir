#dot = {
  indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
  iterator_types = ["reduction"]
}
func.func @vectors(%n: index, %m: memref<8x8xf32>, %t: tensor<4xf32>, %v: vector<4xf32>, %k: vector<4xi1>,
                   %x: f32, %wide: vector<[2]x4xi1>, %one: memref<f32>) {
  %0 = vector.transfer_read %m[%n, %n], %x, %wide {permutation_map = affine_map<(i, j) -> (j, i)>}
      : memref<8x8xf32>, vector<4x[2]xf32>
  %1 = vector.transfer_write %v, %t[%n], %k {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %2 = vector.transfer_read %one[], %x : memref<f32>, vector<f32>
  %3 = vector.mask %k, %v { vector.transfer_read %m[%n, %n], %x : memref<8x8xf32>, vector<4xf32> } {note}
      : vector<4xi1> -> vector<4xf32>
  vector.mask %k { vector.transfer_write %v, %m[%n, %n] : vector<4xf32>, memref<8x8xf32> } : vector<4xi1>
  vector.mask %k { } : vector<4xi1>
  %4 = vector.outerproduct %v, %v : vector<4xf32>, vector<4xf32>
  %5 = vector.outerproduct %v, %x, %v {kind = #vector.kind<mul>} : vector<4xf32>, f32
  %6 = vector.contract #dot %v, %v, %x {note} : vector<4xf32>, vector<4xf32> into f32
  %7 = vector.extract %4[%n, 1] : f32 from vector<4x4xf32>
  %8 = vector.shuffle %v, %v [7, 0, -1] : vector<4xf32>, vector<4xf32>
  %9:4 = vector.to_elements %v : vector<4xf32>
  %10:2 = vector.deinterleave %v : vector<4xf32> -> vector<2xf32>
  %11 = vector.reduction <maxnumf>, %v, %x fastmath<nnan> : vector<4xf32> into f32
  %12 = vector.multi_reduction #vector.kind<add>, %4, %v [1] : vector<4x4xf32> to vector<4xf32>
  vector.print %x : f32 punctuation <comma>
  vector.print str "done"
  return
}
