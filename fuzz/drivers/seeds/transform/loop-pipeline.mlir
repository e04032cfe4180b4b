module attributes {transform.with_named_sequence} {
  func.func @scale(%src: memref<?xf32>, %dst: memref<?xf32>, %k: f32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %n = arith.constant 6 : index
    scf.for %i = %c0 to %n step %c1 {
      %x = memref.load %src[%i] : memref<?xf32>
      %y = arith.mulf %x, %k : f32
      memref.store %y, %dst[%i] : memref<?xf32>
    }
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %new = transform.loop.pipeline %loop : (!transform.op<"scf.for">) -> !transform.any_op
    transform.annotate %new "kernel" : !transform.any_op
    transform.yield
  }
}
