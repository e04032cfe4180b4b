module attributes {transform.with_named_sequence} {
  func.func @first(%a: i32) -> i32 {
    %0 = arith.addi %a, %a : i32
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  func.func @second(%x: i64, %y: i64) -> i64 {
    %0 = arith.muli %x, %y : i64
    %1 = arith.addi %0, %y : i64
    %2 = arith.addi %1, %x : i64
    return %2 : i64
  }
  transform.named_sequence @price(%ops: !transform.any_op {transform.readonly}, %cost: !transform.param<i64> {transform.readonly}) {
    transform.annotate %ops "cost" = %cost : !transform.any_op, !transform.param<i64>
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %adds = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %muls = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    %one = transform.param.constant 1 : i64 -> !transform.param<i64>
    %four = transform.param.constant 4 : i64 -> !transform.param<i64>
    transform.include @price failures(propagate) (%adds, %one) : (!transform.any_op, !transform.param<i64>) -> ()
    transform.include @price failures(propagate) (%muls, %four) : (!transform.any_op, !transform.param<i64>) -> ()
    transform.yield
  }
}
