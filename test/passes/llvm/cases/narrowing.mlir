func.func @from_f32(%x: f32) -> i16 {
  %narrow = arith.truncf %x : f32 to bf16
  %bits = arith.bitcast %narrow : bf16 to i16
  return %bits : i16
}

func.func @from_f64(%x: f64) -> i16 {
  %narrow = arith.truncf %x : f64 to bf16
  %bits = arith.bitcast %narrow : bf16 to i16
  return %bits : i16
}

func.func @from_f128(%x: f128) -> i16 {
  %narrow = arith.truncf %x : f128 to bf16
  %bits = arith.bitcast %narrow : bf16 to i16
  return %bits : i16
}
