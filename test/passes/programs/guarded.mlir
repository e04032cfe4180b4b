// Each function is defined for the arguments (0, 40), and would not be if an op ran ahead of its guard.
func.func private @see(i32)
func.func @nested_conditions(%zero: i32, %far: i32) {
  %one = arith.constant 1 : i32
  %bit = arith.shli %one, %far : i32
  %is_set = arith.cmpi ne, %bit, %zero : i32
  %is_near = arith.cmpi ult, %far, %zero : i32
  scf.if %is_near {
    scf.if %is_set {
      func.call @see(%far) : (i32) -> ()
    }
  }
  return
}
func.func @divisions(%zero: i32, %far: i32) {
  %one = arith.constant 1 : i32
  scf.for %i = %one to %zero step %one : i32 {
    %a = arith.remui %far, %zero : i32
    %b = arith.remsi %far, %zero : i32
    %c = arith.floordivsi %far, %zero : i32
    %ab = arith.addi %a, %b : i32
    %abc = arith.addi %ab, %c : i32
    func.call @see(%abc) : (i32) -> ()
  }
  return
}
func.func @branch_on_poison(%zero: i32, %far: i32) {
  %one = arith.constant 1 : i32
  %bit = arith.shli %one, %far : i32
  %is_set = arith.cmpi ne, %bit, %zero : i32
  scf.for %i = %one to %zero step %one : i32 {
    %x = scf.if %is_set -> i32 {
      %square = arith.muli %far, %far : i32
      scf.yield %square : i32
    } else {
      scf.yield %one : i32
    }
    %y = scf.for %j = %one to %bit step %one iter_args(%s = %far) -> i32 : i32 {
      %t = arith.muli %s, %j : i32
      scf.yield %t : i32
    }
    func.call @see(%x) : (i32) -> ()
    func.call @see(%y) : (i32) -> ()
  }
  return
}
