// A small host program for trying commands: @main sums the squares below its argument.
func.func private @square(%x: i64) -> i64 {
  %product = arith.muli %x, %x : i64
  return %product : i64
}

func.func private @unused() -> i64 {
  %answer = arith.constant 42 : i64
  return %answer : i64
}

func.func @main(%count: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %sum = scf.for %i = %c0 to %count step %c1 iter_args(%so_far = %zero) -> i64 {
    %x = arith.index_cast %i : index to i64
    %same = arith.addi %x, %zero : i64
    %square = func.call @square(%same) : (i64) -> i64
    %next = arith.addi %so_far, %square : i64
    scf.yield %next : i64
  }
  return %sum : i64
}
