module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
  func.func @wraps() -> (index, i1, i64, i64, index, vector<2xindex>) {
    %greatest = arith.constant 2147483647 : index
    %one = arith.constant 1 : index
    %all = arith.constant -1 : index
    %least = arith.addi %greatest, %one : index
    %rises = arith.cmpi sgt, %least, %greatest : index
    %signed = arith.index_cast %least : index to i64
    %unsigned = arith.index_castui %all : index to i64
    %half = arith.shrui %all, %one : index
    %pair = arith.constant dense<[65536, 49152]> : vector<2xindex>
    %squares = arith.muli %pair, %pair : vector<2xindex>
    return %least, %rises, %signed, %unsigned, %half, %squares : index, i1, i64, i64, index, vector<2xindex>
  }
  func.func @round_trip(%x: i64) -> i64 {
    %narrow = arith.index_cast %x : i64 to index
    %wide = arith.index_cast %narrow : index to i64
    return %wide : i64
  }
  func.func @divides_by_zero(%x: index, %n: index) -> index {
    %zero = arith.constant 4294967296 : index
    %one = arith.constant 1 : index
    %last = scf.for %i = %one to %n step %one iter_args(%sum = %x) -> index {
      %quotient = arith.divui %x, %zero : index
      %next = arith.addi %sum, %quotient : index
      scf.yield %next : index
    }
    return %last : index
  }
  func.func @nest(%n: index, %x: index) -> index {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %last = scf.for %i = %zero to %n step %one iter_args(%outer = %x) -> index {
      %row = scf.for %j = %zero to %n step %one iter_args(%sum = %outer) -> index {
        %next = arith.addi %sum, %j : index
        scf.yield %next : index
      }
      scf.yield %row : index
    }
    return %last : index
  }
}
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 128 : i32>} {
  func.func @wider() -> index {
    %greatest = arith.constant 9223372036854775807 : index
    %twice = arith.addi %greatest, %greatest : index
    return %twice : index
  }
}
