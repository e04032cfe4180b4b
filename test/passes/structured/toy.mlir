// The ops of toy.irkdef. toy_as_linalg.mlir says what they mean.
func.func @fused(%a: tensor<7x3xi32>, %b: tensor<3x4xi32>, %c: tensor<7x4xi32>) -> (tensor<7x4xi32>)
    attributes {outline = "for(generic:?x4 generic:?x4)"} {
  %p = "toy.product"(%a, %b, %c) : (tensor<7x3xi32>, tensor<3x4xi32>, tensor<7x4xi32>) -> tensor<7x4xi32>
  %r = "toy.each"(%p, %c) ({
  ^bb0(%x0: i32, %y0: i32):
    %i = "toy.position"() <{axis = 0}> : () -> index
    %w = arith.index_cast %i : index to i32
    %s = arith.addi %w, %x0 : i32
    "toy.give"(%s) : (i32) -> ()
  }) : (tensor<7x4xi32>, tensor<7x4xi32>) -> tensor<7x4xi32>
  return %r : tensor<7x4xi32>
}

func.func @lowered(%a: memref<7x3xi32>, %b: memref<3x4xi32>, %c: memref<7x4xi32>)
    attributes {outline = "forall(for(for(for())))"} {
  "toy.accumulate"(%a, %b, %c) : (memref<7x3xi32>, memref<3x4xi32>, memref<7x4xi32>) -> ()
  return
}
// -----
transform.named_sequence @fused(%f: !op {transform.readonly}) {
  %op = FIND(toy.each)
  %t, %l:1 = transform.structured.fuse %op tile_sizes [3] : (!op) -> (!op, !op)
  %all = transform.structured.match interface{LinalgOp} in %f : (!op) -> !op
  %generic = transform.structured.generalize %all : (!op) -> !op
  transform.yield
}

transform.named_sequence @lowered(%f: !op {transform.readonly}) {
  %op = FIND(toy.accumulate)
  %t, %l = transform.structured.tile_using_forall %op num_threads [2] : (!op) -> (!op, !op)
  %loops = transform.structured.convert_to_loops %t : (!op) -> !op
  transform.yield
}
