// For 4097 the square is 2^24 + 8193, which f32 holds only inside a fused multiply-add.
func.func @sums(%x: f32) -> f32 {
  %side = vector.broadcast %x : f32 to vector<2xf32>
  %start = arith.constant dense<-16777216.0> : vector<2xf32>
  %starts = vector.broadcast %start : vector<2xf32> to vector<2x2xf32>
  %outer = vector.outerproduct %side, %side, %starts : vector<2xf32>, vector<2xf32>
  %row = vector.extract %outer[1] : vector<2xf32> from vector<2x2xf32>
  %scaled = vector.outerproduct %side, %x, %start : vector<2xf32>, f32
  %plain = vector.fma %side, %side, %start : vector<2xf32>
  %two = arith.addf %row, %scaled : vector<2xf32>
  %three = arith.addf %two, %plain : vector<2xf32>
  %sum = vector.extract %three[1] : f32 from vector<2xf32>
  return %sum : f32
}
