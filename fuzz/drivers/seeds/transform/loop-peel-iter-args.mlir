module attributes {transform.with_named_sequence} {
  func.func @total(%buf: memref<?xf32>, %init: f32) -> f32 {
    %lb = arith.constant 1 : index
    %ub = arith.constant 12 : index
    %step = arith.constant 3 : index
    %sum = scf.for %i = %lb to %ub step %step iter_args(%acc = %init) -> (f32) {
      %x = memref.load %buf[%i] : memref<?xf32>
      %next = arith.addf %acc, %x : f32
      scf.yield %next : f32
    }
    return %sum : f32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %main, %rest = transform.loop.peel %loop : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.annotate %main "first_result" : !transform.any_op
    transform.annotate %rest "second_result" : !transform.any_op
    transform.yield
  }
}
