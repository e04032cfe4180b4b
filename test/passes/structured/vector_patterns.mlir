// The sets of patterns on vectors; see rewrites.c.
func.func @contracted(%a: tensor<2x4xi32>, %b: tensor<4x3xi32>, %c: tensor<2x3xi32>) -> (tensor<2x3xi32>)
    attributes {has = "1 vector.contract, 0 vector.broadcast, 0 vector.transpose"} {
  %r = linalg.matmul ins(%a, %b : tensor<2x4xi32>, tensor<4x3xi32>) outs(%c : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

func.func @outer_products(%a: memref<2x4xi32>, %b: memref<4x3xi32>, %c: memref<2x3xi32>)
    attributes {has = "4 vector.outerproduct, 0 vector.contract"} {
  linalg.matmul ins(%a, %b : memref<2x4xi32>, memref<4x3xi32>) outs(%c : memref<2x3xi32>)
  return
}

func.func @masked_rows(%a: tensor<?x?xi32>, %b: tensor<?x3xi32>, %c: tensor<?x3xi32>) -> (tensor<?x3xi32>)
    attributes {has = "0 vector.outerproduct, 0 vector.contract, 0 vector.multi_reduction", sizes = array<i64: 3, 3, 3, 3>} {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xi32>, tensor<?x3xi32>) outs(%c : tensor<?x3xi32>) -> tensor<?x3xi32>
  return %r : tensor<?x3xi32>
}

func.func @floats(%a: tensor<2x2xi32>, %b: tensor<2x3xi32>, %c: tensor<2x3xi32>) -> (tensor<2x3xi32>)
    attributes {has = "4 vector.fma"} {
  %fa = arith.sitofp %a : tensor<2x2xi32> to tensor<2x2xf32>
  %fb = arith.sitofp %b : tensor<2x3xi32> to tensor<2x3xf32>
  %fc = arith.sitofp %c : tensor<2x3xi32> to tensor<2x3xf32>
  %fr = linalg.matmul ins(%fa, %fb : tensor<2x2xf32>, tensor<2x3xf32>) outs(%fc : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = arith.fptosi %fr : tensor<2x3xf32> to tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

func.func @batches(%a: tensor<2x2x3xi32>, %b: tensor<2x3x2xi32>, %c: tensor<2x2x2xi32>) -> (tensor<2x2x2xi32>)
    attributes {has = "6 vector.outerproduct"} {
  %r = linalg.batch_matmul ins(%a, %b : tensor<2x2x3xi32>, tensor<2x3x2xi32>) outs(%c : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

func.func @row_by_matrix(%a: tensor<3xi32>, %b: tensor<3x2xi32>, %c: tensor<2xi32>) -> (tensor<2xi32>)
    attributes {has = "0 vector.contract, 0 vector.multi_reduction"} {
  %r = linalg.vecmat ins(%a, %b : tensor<3xi32>, tensor<3x2xi32>) outs(%c : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @dot(%a: tensor<3xi32>, %b: tensor<3xi32>, %c: tensor<i32>) -> (tensor<i32>)
    attributes {has = "0 vector.contract, 0 vector.multi_reduction"} {
  %r = linalg.dot ins(%a, %b : tensor<3xi32>, tensor<3xi32>) outs(%c : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

func.func @transposed_result(%a: tensor<2x3xi32>, %b: tensor<3x4xi32>, %c: tensor<4x2xi32>) -> (tensor<4x2xi32>)
    attributes {has = "3 vector.outerproduct"} {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (j, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x3xi32>, tensor<3x4xi32>) outs(%c : tensor<4x2xi32>) {
  ^bb0(%x0: i32, %x1: i32, %y0: i32):
    %t = arith.muli %x0, %x1 : i32
    %s = arith.addi %t, %y0 : i32
    linalg.yield %s : i32
  } -> (tensor<4x2xi32>)
  return %r : tensor<4x2xi32>
}

func.func @extended(%a: tensor<2x4xi32>, %b: tensor<4x3xi32>, %c: tensor<2x3xi32>) -> (tensor<2x3xi32>)
    attributes {has = "2 arith.extsi, 4 vector.outerproduct"} {
  %na = arith.trunci %a : tensor<2x4xi32> to tensor<2x4xi8>
  %nb = arith.trunci %b : tensor<4x3xi32> to tensor<4x3xi8>
  %r = linalg.matmul ins(%na, %nb : tensor<2x4xi8>, tensor<4x3xi8>) outs(%c : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

func.func @transfers(%a: tensor<2x3xi32>, %b: tensor<4x2x2xi32>) -> (tensor<4x2x2xi32>)
    attributes {has = "2 vector.transpose, 0 vector.outerproduct"} {
  %c0 = arith.constant 0 : index
  %nine = arith.constant 9 : i32
  %v = vector.transfer_read %a[%c0, %c0], %nine {in_bounds = [false, true, true], permutation_map = affine_map<(i, j) -> (j, 0, i)>} : tensor<2x3xi32>, vector<4x2x2xi32>
  %row = vector.extract %v[0, 0] : vector<2xi32> from vector<4x2x2xi32>
  %square = vector.outerproduct %row, %row : vector<2xi32>, vector<2xi32>
  %w = vector.insert %square, %v[1] : vector<2x2xi32> into vector<4x2x2xi32>
  %r = vector.transfer_write %w, %b[%c0, %c0, %c0] {in_bounds = [true, true, true], permutation_map = affine_map<(i, j, k) -> (i, k, j)>} : vector<4x2x2xi32>, tensor<4x2x2xi32>
  return %r : tensor<4x2x2xi32>
}
// -----
transform.named_sequence @contracted(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  transform.structured.vectorize %op : !op
  transform.apply_patterns to %f {
    transform.apply_patterns.vector.reduction_to_contract
  } : !op
  transform.yield
}

transform.named_sequence @outer_products(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  transform.structured.vectorize %op : !op
  transform.apply_patterns to %f {
    transform.apply_patterns.vector.reduction_to_contract
    transform.apply_patterns.vector.lower_contraction
  } : !op
  transform.yield
}

transform.named_sequence @masked_rows(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  transform.structured.vectorize %op vector_sizes [2, 4, 2] : !op
  transform.apply_patterns to %f {
    transform.apply_patterns.vector.reduction_to_contract
    transform.apply_patterns.vector.lower_contraction
    transform.apply_patterns.vector.lower_outerproduct
  } : !op
  transform.yield
}

transform.named_sequence @floats(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  transform.structured.vectorize %op : !op
  transform.apply_patterns to %f {
    transform.apply_patterns.vector.reduction_to_contract
    transform.apply_patterns.vector.lower_contraction
    transform.apply_patterns.vector.lower_outerproduct
  } : !op
  transform.yield
}

transform.named_sequence @batches(%f: !op {transform.readonly}) {
  %op = FIND(batch_matmul)
  transform.structured.vectorize %op : !op
  transform.apply_patterns to %f {
    transform.apply_patterns.vector.reduction_to_contract
    transform.apply_patterns.vector.lower_contraction
  } : !op
  transform.yield
}

transform.named_sequence @row_by_matrix(%f: !op {transform.readonly}) {
  %op = FIND(vecmat)
  transform.structured.vectorize %op vector_sizes [4, 4] : !op
  transform.apply_patterns to %f {
    transform.apply_patterns.vector.reduction_to_contract
    transform.apply_patterns.vector.lower_contraction
    transform.apply_patterns.vector.lower_outerproduct
  } : !op
  transform.yield
}

transform.named_sequence @dot(%f: !op {transform.readonly}) {
  %op = FIND(dot)
  transform.structured.vectorize %op vector_sizes [4] : !op
  transform.apply_patterns to %f {
    transform.apply_patterns.vector.reduction_to_contract
    transform.apply_patterns.vector.lower_contraction
  } : !op
  transform.yield
}

transform.named_sequence @transposed_result(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  transform.structured.vectorize %op {create_named_contraction} : !op
  transform.apply_patterns to %f {
    transform.apply_patterns.vector.lower_contraction
  } : !op
  transform.yield
}

transform.named_sequence @extended(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %parent = transform.get_parent_op %op {isolated_from_above} : (!op) -> !op
  %done = transform.structured.vectorize_children_and_apply_patterns %parent {fold_type_extensions_into_contract} : (!op) -> !op
  transform.apply_patterns to %done {
    transform.apply_patterns.vector.lower_contraction
  } : !op
  transform.yield
}

transform.named_sequence @transfers(%f: !op {transform.readonly}) {
  transform.apply_patterns to %f {
    transform.apply_patterns.vector.transfer_permutation_patterns
    transform.apply_patterns.vector.lower_outerproduct
  } : !op
  transform.yield
}
