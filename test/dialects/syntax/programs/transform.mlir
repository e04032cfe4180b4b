module attributes {transform.with_named_sequence} {
  transform.named_sequence @match(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @act(%op: !transform.any_op {transform.readonly}) {
    transform.yield
  }
  transform.named_sequence @script(%op: !transform.any_op {transform.readonly},
                                   %p: !transform.param<i64> {transform.readonly}) {
    %0 = transform.get_operand %op[except(0, 1)] : (!transform.any_op) -> !transform.any_value
    %1 = transform.get_result %op[all] : (!transform.any_op) -> !transform.any_value
    %2 = transform.structured.match ops{["scf.for"]} interface{LoopLikeInterface} in %op
        : (!transform.any_op) -> !transform.op<"scf.for">
    %3:2 = transform.replicate num(%op) %2, %p : !transform.any_op, !transform.op<"scf.for">, !transform.param<i64>
    %4:3 = transform.structured.multitile_sizes %op {dimension = 0, target_size = 9}
        : (!transform.any_op) -> !transform.any_op
    %5:3 = transform.structured.tile_using_for %4#0 tile_sizes [[4], %p]
        : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %6:2 = transform.structured.tile_using_forall %5#0 tile_sizes *(%p)
        : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    %7 = transform.structured.split %6#0 after 4 {dimension = 0} : !transform.any_op
    %8 = transform.structured.split %7 after %p {dimension = 1} : !transform.any_op, !transform.param<i64>
    %9 = transform.structured.generalize %8 : (!transform.any_op) -> !transform.any_op
    %10 = transform.apply_registered_pass "pass" with options = {b = [1, "two"], "a" = %p} to %9
        : (!transform.any_op, !transform.param<i64>) -> !transform.any_op
    transform.tune.alternatives<"knob"> selected_region = 1 { }, { }
    transform.sequence %10, %p : !transform.any_op, !transform.param<i64> failures(suppress) {
    ^bb0(%x: !transform.any_op, %y: !transform.param<i64>):
      transform.foreach %x : !transform.any_op {
      ^bb0(%z: !transform.any_op):
        transform.annotate %z "seen" : !transform.any_op
      }
      print %x {name = "here"} : !transform.any_op
    }
    %11 = transform.foreach_match restrict_root in %10 @match -> @act : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
pdl.pattern @forward : benefit(2) {
  %type = type : i32
  %value = operand : %type
  %label = attribute = 4
  %root = operation "some.op"(%value : !pdl.value) {"label" = %label} -> (%type : !pdl.type)
  %all = results of %root
  %first = results 0 of %root -> !pdl.range< value >
  rewrite %root {
    %both = range %value, %all : !pdl.value, !pdl.range<value>
    %none = range : !pdl.range<type>
    replace %root with (%both : !pdl.range<value>)
  }
}
