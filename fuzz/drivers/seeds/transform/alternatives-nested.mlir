module attributes {transform.with_named_sequence} {
  module @part {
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
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %m = transform.structured.match ops{["builtin.module"]} attributes {sym_name = "part"} in %root : (!transform.any_op) -> !transform.any_op
    transform.alternatives %m : !transform.any_op {
    ^bb0(%s: !transform.any_op):
      transform.annotate %s "note.outer_one" : !transform.any_op
      %f = transform.structured.match ops{["func.func"]} attributes {sym_name = "second"} in %s : (!transform.any_op) -> !transform.any_op
      transform.alternatives %f : !transform.any_op {
      ^bb0(%in: !transform.any_op):
        transform.annotate %in "inner_one" : !transform.any_op
        transform.match.operation_name %in ["cf.br"] : !transform.any_op
      }, {
      ^bb0(%in: !transform.any_op):
        transform.annotate %in "inner_two" : !transform.any_op
      }
    }, {
    ^bb0(%s: !transform.any_op):
      transform.annotate %s "note.outer_two" : !transform.any_op
    }
    transform.yield
  }
}
