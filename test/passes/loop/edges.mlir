// Each gives a digest of the counters that its loops saw. The test puts constants in place of some bounds.
func.func @single(%l: i8, %u: i8, %s: i8) -> i64 {
  %zero = arith.constant 0 : i64
  %prime = arith.constant 1000003 : i64
  %r = scf.for %i = %l to %u step %s iter_args(%a = %zero) -> i64 : i8 {
    %wide = arith.extui %i : i8 to i64
    %mixed = arith.xori %a, %wide : i64
    %odd = arith.addi %mixed, %prime : i64
    %next = arith.muli %odd, %prime : i64
    scf.yield %next : i64
  }
  return %r : i64
}
func.func @nest(%l: i8, %u: i8, %s: i8) -> i64 {
  %zero = arith.constant 0 : i64
  %prime = arith.constant 1000003 : i64
  %from = arith.constant 100 : i8
  %by = arith.constant 9 : i8
  // Poison where the outer loop does not run.
  %runs = arith.cmpi ne, %l, %u : i8
  %poison = ub.poison : i8
  %to = arith.select %runs, %u, %poison : i8
  %stride = arith.select %runs, %by, %poison : i8
  %r = scf.for %i = %l to %u step %s iter_args(%a = %zero) -> i64 : i8 {
    %row = scf.for %j = %from to %to step %stride iter_args(%b = %a) -> i64 : i8 {
      %both = arith.muli %i, %j : i8
      %wide = arith.extui %both : i8 to i64
      %odd = arith.addi %b, %wide : i64
      %next = arith.muli %odd, %prime : i64
      scf.yield %next : i64
    }
    scf.yield %row : i64
  }
  return %r : i64
}
func.func @staged(%l: i8, %u: i8, %s: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %r = scf.for %i = %l to %u step %s iter_args(%a = %zero) -> i8 : i8 {
    %square = arith.muli %i, %i : i8
    %cube = arith.muli %square, %i : i8
    %mixed = arith.xori %cube, %square : i8
    %odd = arith.ori %mixed, %s : i8
    %next = arith.addi %a, %odd : i8
    scf.yield %next : i8
  }
  return %r : i8
}
