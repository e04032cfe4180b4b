func.func private @mix(%a: i32, %unused: i64, %b: i32) -> (i32, i64) {
  %0 = arith.xori %a, %b : i32
  %1 = arith.muli %0, %a : i32
  return %1, %unused : i32, i64
}
func.func @main() -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %five = arith.constant 5 : index
  %first = arith.constant 77 : i32
  %odd = arith.constant 1 : i32
  %wide = arith.constant 9 : i64
  %last = scf.for %i = %zero to %five step %one iter_args(%carried = %first) -> i32 {
    %0 = arith.index_cast %i : index to i32
    %1:2 = func.call @mix(%carried, %wide, %0) : (i32, i64, i32) -> (i32, i64)
    %2 = arith.ori %0, %odd : i32
    %3 = arith.divui %1#0, %2 : i32
    %4 = arith.sitofp %3 : i32 to f64
    %5 = arith.mulf %4, %4 : f64
    scf.yield %3 : i32
  }
  %result = arith.maxsi %last, %odd : i32
  return %result : i32
}
