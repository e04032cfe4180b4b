func.func private @check(i32)
func.func @f(%a: i32, %b: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c1 {
    %first = arith.remui %a, %b : i32
    func.call @check(%first) : (i32) -> ()
    %second = arith.remsi %b, %a : i32
    func.call @check(%second) : (i32) -> ()
  }
  return
}
