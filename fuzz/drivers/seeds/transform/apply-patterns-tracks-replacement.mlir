module attributes {transform.with_named_sequence} {
  func.func @track(%a: i32, %b: i32) -> i32 {
    %zero = arith.constant 0 : i32
    %real = arith.addi %a, %b : i32
    %same = arith.addi %real, %zero {watched} : i32
    return %same : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %w = transform.structured.match attributes {watched} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    %n1 = transform.num_associations %w : (!transform.any_op) -> !transform.param<i64>
    transform.debug.emit_param_as_remark %n1, "size of w:" : !transform.param<i64>
    transform.annotate %w "tracked" : !transform.any_op
    transform.yield
  }
}
