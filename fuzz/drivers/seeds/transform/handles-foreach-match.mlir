module attributes {transform.with_named_sequence} {
  func.func @calc(%a: i32, %b: i32) -> i32 {
    %c3 = arith.constant 3 : i32
    %sum = arith.addi %a, %b : i32
    %scaled = arith.muli %sum, %c3 : i32
    %diff = arith.subi %scaled, %a : i32
    %res = arith.addi %diff, %c3 : i32
    return %res : i32
  }
  transform.named_sequence @is_add(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %op ["arith.addi"] : !transform.any_op
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @is_binary(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %op ["arith.addi", "arith.muli"] : !transform.any_op
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @on_add(%op: !transform.any_op {transform.readonly}) {
    transform.annotate %op "add" : !transform.any_op
    transform.debug.emit_remark_at %op, "add" : !transform.any_op
    transform.yield
  }
  transform.named_sequence @on_binary(%op: !transform.any_op {transform.readonly}) {
    transform.annotate %op "binary" : !transform.any_op
    transform.debug.emit_remark_at %op, "binary" : !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.foreach_match in %f @is_add -> @on_add, @is_binary -> @on_binary : (!transform.any_op) -> !transform.any_op
    transform.annotate %new "walked" : !transform.any_op
    transform.yield
  }
}
