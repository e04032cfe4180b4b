// Changes the payload, and then fails.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.annotate %functions "touched" : !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    transform.match.operation_name %root ["no.such_op"] : !transform.any_op
    transform.yield
  }
  transform.named_sequence @greet(%root: !transform.any_op {transform.readonly}) {
    transform.annotate %root "greeted" : !transform.any_op
    transform.print {name = "hello"}
    transform.yield
  }
}
