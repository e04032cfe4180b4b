func.func @apart(%taken: i1, %x: f32, %y: f32, %n: i32) -> f32 {
  cf.cond_br %taken, ^first, ^second
^first:
  %a, %a_is_valid = gpu.shuffle xor %x, %n, %n : f32
  return %a : f32
^second:
  %b, %b_is_valid = gpu.shuffle xor %y, %n, %n : f32
  return %b : f32
}
