// The test puts random loops in place of LOOPS. They update three buffers, of which %c is one of the others.
func.func @f(%pick: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c40 = arith.constant 40 : index
  %prime = arith.constant 1000003 : i32
  %a = memref.alloca() : memref<40xi32>
  %b = memref.alloca() : memref<40xi32>
  %c = arith.select %pick, %a, %b : memref<40xi32>
  scf.for %i = %c0 to %c40 step %c1 {
    %x = arith.index_cast %i : index to i32
    %y = arith.muli %x, %prime : i32
    memref.store %x, %a[%i] : memref<40xi32>
    memref.store %y, %b[%i] : memref<40xi32>
  }
  LOOPS
  %sum = scf.for %i = %c0 to %c40 step %c1 iter_args(%s = %prime) -> i32 {
    %x = memref.load %a[%i] : memref<40xi32>
    %y = memref.load %b[%i] : memref<40xi32>
    %p = arith.muli %s, %prime : i32
    %q = arith.addi %p, %x : i32
    %r = arith.muli %q, %prime : i32
    %t = arith.addi %r, %y : i32
    scf.yield %t : i32
  }
  return %sum : i32
}
