func.func @f(%a: i32, %x: f32) -> i32 {
  %0 = toy.multiply %a, %a
  %1 = arith.addi %0, %a overflow<nsw> : i32
  toy.round %x[0] : f32
  return %1 : i32
}
