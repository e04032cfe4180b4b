// The functions of toy.mlir in upstream's ops.
func.func @fused(%a: tensor<7x3xi32>, %b: tensor<3x4xi32>, %c: tensor<7x4xi32>) -> (tensor<7x4xi32>) {
  %p = linalg.matmul ins(%a, %b : tensor<7x3xi32>, tensor<3x4xi32>) outs(%c : tensor<7x4xi32>) -> tensor<7x4xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<7x4xi32>) outs(%c : tensor<7x4xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %i = linalg.index 0 : index
    %w = arith.index_cast %i : index to i32
    %s = arith.addi %w, %x0 : i32
    linalg.yield %s : i32
  } -> tensor<7x4xi32>
  return %r : tensor<7x4xi32>
}

func.func @lowered(%a: memref<7x3xi32>, %b: memref<3x4xi32>, %c: memref<7x4xi32>) {
  linalg.matmul ins(%a, %b : memref<7x3xi32>, memref<3x4xi32>) outs(%c : memref<7x4xi32>)
  return
}
