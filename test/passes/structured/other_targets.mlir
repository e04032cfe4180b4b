// What not every host can run; see rewrites.c.
func.func @scalable(%a: tensor<?x2xi32>, %b: tensor<2x6xi32>, %c: tensor<?x6xi32>) -> (tensor<?x6xi32>)
    attributes {has = "2 scf.for, vector<2x[4]x2xi32>"} {
  %r = linalg.matmul ins(%a, %b : tensor<?x2xi32>, tensor<2x6xi32>) outs(%c : tensor<?x6xi32>) -> tensor<?x6xi32>
  return %r : tensor<?x6xi32>
}

func.func @scalable_and_unbounded(%a: memref<2x2xi32>, %b: memref<2x?xi32>, %c: memref<2x?xi32>)
    attributes {has = "1 scf.for, 1 vector.vscale"} {
  linalg.matmul ins(%a, %b : memref<2x2xi32>, memref<2x?xi32>) outs(%c : memref<2x?xi32>)
  return
}

func.func @workgroup(%a: memref<5x4xi32>, %b: memref<4x4xi32>, %c: memref<5x4xi32>)
    attributes {has = "#gpu.address_space<workgroup>, 4 gpu.barrier, 2 memref.copy, 0 memref.dealloc"} {
  linalg.matmul ins(%a, %b : memref<5x4xi32>, memref<4x4xi32>) outs(%c : memref<5x4xi32>)
  return
}

func.func @in_a_space(%a: memref<5x4xi32>, %b: memref<4x4xi32>, %c: memref<5x4xi32>)
    attributes {has = "1 memref.alloc, #gpu.address_space<global>"} {
  linalg.matmul ins(%a, %b : memref<5x4xi32>, memref<4x4xi32>) outs(%c : memref<5x4xi32>)
  return
}

func.func @tensor_in_a_space(%a: tensor<2x2xi32>, %b: tensor<2x3xi32>, %c: tensor<2x3xi32>) -> (tensor<2x3xi32>)
    attributes {has = "memory_space = 2, return %2"} {
  %r = linalg.matmul ins(%a, %b : tensor<2x2xi32>, tensor<2x3xi32>) outs(%c : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

func.func @private(%a: memref<5x4xi32>, %b: memref<4x4xi32>, %c: memref<5x4xi32>)
    attributes {has = "#gpu.address_space<private>, 1 memref.alloca, 0 gpu.barrier"} {
  linalg.matmul ins(%a, %b : memref<5x4xi32>, memref<4x4xi32>) outs(%c : memref<5x4xi32>)
  return
}
// -----
transform.named_sequence @scalable(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %tile, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, [4]] : (!op) -> (!op, !op, !op)
  transform.structured.vectorize %tile vector_sizes [2, [4], 2] : !op
  transform.yield
}

transform.named_sequence @scalable_and_unbounded(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  transform.structured.vectorize %op vector_sizes [2, [4], 2] : !op
  transform.yield
}

transform.named_sequence @workgroup(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %tile, %loops:1 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
  %promoted = transform.structured.promote %tile {operands_to_promote = [2], mapping = [#gpu.memory_space<workgroup>]} : (!op) -> !op
  transform.yield
}

transform.named_sequence @in_a_space(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %tile, %loops:1 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
  %promoted = transform.structured.promote %tile {operands_to_promote = [0], memory_space = #gpu.address_space<global>} : (!op) -> !op
  transform.yield
}

transform.named_sequence @tensor_in_a_space(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %r = transform.get_result %op[0] : (!op) -> !transform.any_value
  %copy = transform.structured.promote_tensor to 2 %r : !transform.any_value
  transform.yield
}

transform.named_sequence @private(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %tile, %loops:1 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
  %promoted = transform.structured.promote %tile {operands_to_promote = [0], mapping = [#gpu.memory_space<private>]} : (!op) -> !op
  transform.yield
}
