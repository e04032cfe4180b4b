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
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.with_pdl_patterns %root : !transform.any_op {
    ^bb0(%scope: !transform.any_op):
      pdl.pattern @mul_add : benefit(1) {
        %args = pdl.operands
        %ty = pdl.type
        %mul = pdl.operation "arith.muli"(%args : !pdl.range<value>) -> (%ty : !pdl.type)
        %prod = pdl.result 0 of %mul
        %y = pdl.operand
        %op = pdl.operation "arith.addi"(%prod, %y : !pdl.value, !pdl.value) -> (%ty : !pdl.type)
        pdl.rewrite %op with "transform.dialect"
      }
      transform.sequence %scope : !transform.any_op failures(propagate) {
      ^bb0(%h: !transform.any_op):
        %mul_add = transform.pdl_match @mul_add in %h : (!transform.any_op) -> !transform.any_op
        transform.annotate %mul_add "mul_add" : !transform.any_op
      }
    }
    transform.yield
  }
}
