// Cutting a loop in two; see rewrites.c.
func.func @rows(%a: tensor<5x4xi32>, %b: tensor<4x3xi32>, %c: tensor<5x3xi32>) -> (tensor<5x3xi32>)
    attributes {has = "2 linalg.matmul, tensor<3x3xi32>"} {
  %r = linalg.matmul ins(%a, %b : tensor<5x4xi32>, tensor<4x3xi32>) outs(%c : tensor<5x3xi32>) -> tensor<5x3xi32>
  return %r : tensor<5x3xi32>
}

func.func @sums(%a: memref<2x?xi32>, %b: memref<?x3xi32>, %c: memref<2x3xi32>)
    attributes {has = "2 linalg.matmul", sizes = array<i64: 5, 5>} {
  linalg.matmul ins(%a, %b : memref<2x?xi32>, memref<?x3xi32>) outs(%c : memref<2x3xi32>)
  return
}

func.func @past_the_end(%a: tensor<?x2xi32>, %b: tensor<2x3xi32>, %c: tensor<?x3xi32>) -> (tensor<?x3xi32>)
    attributes {has = "2 linalg.matmul", sizes = array<i64: 3, 3>} {
  %r = linalg.matmul ins(%a, %b : tensor<?x2xi32>, tensor<2x3xi32>) outs(%c : tensor<?x3xi32>) -> tensor<?x3xi32>
  return %r : tensor<?x3xi32>
}

func.func @whole(%a: tensor<4x2xi32>, %b: tensor<2x3xi32>, %c: tensor<4x3xi32>) -> (tensor<4x3xi32>)
    attributes {has = "1 linalg.matmul, 0 tensor.extract_slice"} {
  %r = linalg.matmul ins(%a, %b : tensor<4x2xi32>, tensor<2x3xi32>) outs(%c : tensor<4x3xi32>) -> tensor<4x3xi32>
  return %r : tensor<4x3xi32>
}

func.func @counters(%a: tensor<5x3xi32>, %b: tensor<3x5xi32>) -> (tensor<3x5xi32>)
    attributes {has = "2 linalg.generic, tensor<3x2xi32>"} {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<5x3xi32>) outs(%b : tensor<3x5xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %p = arith.muli %i, %j : index
    %n = affine.apply affine_map<(p, j) -> ((p - 7) mod 5 + (j - 2) floordiv 3 + j ceildiv 2)>(%p, %j)
    %w = arith.index_cast %n : index to i32
    %t = arith.muli %w, %x0 : i32
    %s = arith.subi %t, %y0 : i32
    linalg.yield %s : i32
  } -> (tensor<3x5xi32>)
  return %r : tensor<3x5xi32>
}

func.func @window(%a: tensor<1x12x2xi32>, %b: tensor<3x2x2xi32>, %c: tensor<1x5x2xi32>) -> (tensor<1x5x2xi32>)
    attributes {has = "tensor<1x7x2xi32>"} {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>} ins(%a, %b : tensor<1x12x2xi32>, tensor<3x2x2xi32>) outs(%c : tensor<1x5x2xi32>) -> tensor<1x5x2xi32>
  return %r : tensor<1x5x2xi32>
}
// -----
transform.named_sequence @rows(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %parts = transform.structured.split %op after 2 {dimension = 0} : !op
  transform.yield
}

transform.named_sequence @sums(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %parts = transform.structured.split %op after 3 {dimension = 2} : !op
  transform.yield
}

transform.named_sequence @past_the_end(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %parts = transform.structured.split %op after 4 {dimension = 0} : !op
  transform.yield
}

transform.named_sequence @whole(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %parts = transform.structured.split %op after 4 {dimension = 0} : !op
  transform.yield
}

transform.named_sequence @counters(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  %two = transform.param.constant 2 : i64 -> !transform.param<i64>
  %parts = transform.structured.split %op after %two {dimension = 0} : !op, !transform.param<i64>
  transform.yield
}

transform.named_sequence @window(%f: !op {transform.readonly}) {
  %op = FIND(conv_1d_nwc_wcf)
  %parts = transform.structured.split %op after 2 {dimension = 1} : !op
  transform.yield
}
