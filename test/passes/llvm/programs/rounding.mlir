// The order of operations shows in these results. The inputs are globals, so that nothing is folded.
memref.global @input : memref<2x3xf32> = dense<[[1.0, 1.0, 1.0], [1.0, 0.3337, 259.0]]>
memref.global @exponent : memref<i32> = dense<-13>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %input = memref.get_global @input : memref<2x3xf32>
  %ones = vector.load %input[%c0, %c0] : memref<2x3xf32>, vector<3xf32>
  %mixed = vector.load %input[%c1, %c0] : memref<2x3xf32>, vector<3xf32>
  %square = vector.broadcast %ones : vector<3xf32> to vector<3x3xf32>
  %large = arith.constant dense<16777216.0> : vector<3xf32>

  %inner = vector.contract {
    indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>],
    iterator_types = ["parallel", "reduction"]
  } %square, %ones, %large : vector<3x3xf32>, vector<3xf32> into vector<3xf32>
  %outer = vector.contract {
    indexing_maps = [affine_map<(k, m) -> (m, k)>, affine_map<(k, m) -> (k)>, affine_map<(k, m) -> (m)>],
    iterator_types = ["reduction", "parallel"]
  } %square, %ones, %large : vector<3x3xf32>, vector<3xf32> into vector<3xf32>
  %inner_gain = arith.subf %inner, %large : vector<3xf32>
  %outer_gain = arith.subf %outer, %large : vector<3xf32>
  vector.print %inner_gain : vector<3xf32>
  vector.print %outer_gain : vector<3xf32>

  %brain = arith.truncf %mixed : vector<3xf32> to vector<3xbf16>
  %product = arith.mulf %brain, %brain : vector<3xbf16>
  vector.print %product : vector<3xbf16>
  %third = vector.extract %brain[1] : bf16 from vector<3xbf16>
  %cell = memref.get_global @exponent : memref<i32>
  %exponent = memref.load %cell[] : memref<i32>
  %power = math.fpowi %third, %exponent : bf16, i32
  vector.print %power : bf16
  return
}
