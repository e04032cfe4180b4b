// Vectorization; see rewrites.c.
func.func @whole(%a: tensor<2x4xi32>, %b: tensor<4x3xi32>, %c: tensor<2x3xi32>) -> (tensor<2x3xi32>)
    attributes {has = "1 vector.multi_reduction, 0 vector.mask, 0 linalg.matmul, vector<2x3x4xi32>"} {
  %r = linalg.matmul ins(%a, %b : tensor<2x4xi32>, tensor<4x3xi32>) outs(%c : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

func.func @masked(%a: memref<5x6xi32>, %b: memref<6x3xi32>, %c: memref<5x3xi32>)
    attributes {has = "5 vector.mask, 2 scf.for, 0 linalg.matmul"} {
  linalg.matmul ins(%a, %b : memref<5x6xi32>, memref<6x3xi32>) outs(%c : memref<5x3xi32>)
  return
}

func.func @longer_than_the_vectors(%a: tensor<?x?xi32>, %b: tensor<?x2xi32>, %c: tensor<?x2xi32>) -> (tensor<?x2xi32>)
    attributes {has = "2 scf.for, 0 linalg.matmul", sizes = array<i64: 5, 6, 6, 5>} {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xi32>, tensor<?x2xi32>) outs(%c : tensor<?x2xi32>) -> tensor<?x2xi32>
  return %r : tensor<?x2xi32>
}

func.func @vouched(%a: tensor<?x2xi32>, %b: tensor<2x2xi32>, %c: tensor<?x2xi32>) -> (tensor<?x2xi32>)
    attributes {has = "0 scf.for, 0 vector.mask, 0 linalg.matmul", sizes = array<i64: 3, 3>} {
  %r = linalg.matmul ins(%a, %b : tensor<?x2xi32>, tensor<2x2xi32>) outs(%c : tensor<?x2xi32>) -> tensor<?x2xi32>
  return %r : tensor<?x2xi32>
}

func.func @contraction(%a: tensor<3x3xi32>, %b: tensor<3x2xi32>, %c: tensor<3x2xi32>) -> (tensor<3x2xi32>)
    attributes {has = "1 vector.contract, 5 vector.mask"} {
  %r = linalg.matmul ins(%a, %b : tensor<3x3xi32>, tensor<3x2xi32>) outs(%c : tensor<3x2xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

func.func @transposed(%a: tensor<2x3x4xi32>, %b: tensor<4x2x3xi32>) -> (tensor<4x2x3xi32>)
    attributes {has = "1 vector.transpose, 0 linalg.transpose"} {
  %r = linalg.transpose ins(%a : tensor<2x3x4xi32>) outs(%b : tensor<4x2x3xi32>) permutation = [2, 0, 1]
  return %r : tensor<4x2x3xi32>
}

func.func @spread(%a: memref<3xi32>, %b: memref<2x3x2xi32>)
    attributes {has = "1 vector.broadcast, 0 linalg.broadcast"} {
  linalg.broadcast ins(%a : memref<3xi32>) outs(%b : memref<2x3x2xi32>) dimensions = [0, 2]
  return
}

func.func @counters(%a: tensor<5x3xi32>, %b: tensor<3x5xi32>) -> (tensor<3x5xi32>)
    attributes {has = "2 vector.step, 0 linalg.generic"} {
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

// The lane that is masked off would divide by 0.
func.func @divisors(%a: tensor<3xi32>, %b: tensor<3xi32>) -> (tensor<3xi32>)
    attributes {has = "2 arith.select"} {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<3xi32>) outs(%b : tensor<3xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %s = arith.divsi %y0, %x0 : i32
    %t = arith.remui %s, %x0 : i32
    linalg.yield %t : i32
  } -> (tensor<3xi32>)
  return %r : tensor<3xi32>
}

func.func @scalars(%a: memref<i32>, %b: memref<2x5xi32>, %c: memref<i32>)
    attributes {has = "2 memref.load, 1 memref.store"} {
  linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (1, i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a, %b : memref<i32>, memref<2x5xi32>) outs(%c : memref<i32>) {
  ^bb0(%x0: i32, %x1: i32, %y0: i32):
    %q = arith.muli %x0, %x0 : i32
    %t = arith.addi %q, %x1 : i32
    %s = arith.addi %t, %y0 : i32
    linalg.yield %s : i32
  }
  return
}

func.func @no_loops(%a: tensor<i32>, %b: tensor<i32>) -> (tensor<i32>)
    attributes {has = "1 tensor.insert, 0 linalg.generic"} {
  %r = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>],
      iterator_types = []}
      ins(%a : tensor<i32>) outs(%b : tensor<i32>) {
  ^bb0(%x0: i32, %y0: i32):
    %s = arith.subi %x0, %y0 : i32
    linalg.yield %s : i32
  } -> (tensor<i32>)
  return %r : tensor<i32>
}

func.func @transposed_sums(%a: tensor<2x3x4xi32>, %b: tensor<4x2xi32>) -> (tensor<4x2xi32>)
    attributes {has = "1 vector.multi_reduction"} {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (k, i)>],
      iterator_types = ["parallel", "reduction", "parallel"]}
      ins(%a : tensor<2x3x4xi32>) outs(%b : tensor<4x2xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %s = arith.maxsi %x0, %y0 : i32
    linalg.yield %s : i32
  } -> (tensor<4x2xi32>)
  return %r : tensor<4x2xi32>
}

func.func @each_kind(%a: tensor<5xi32>, %b: tensor<i32>, %c: tensor<i32>, %d: tensor<i32>, %e: tensor<i32>, %f: tensor<i32>, %g: tensor<i32>, %h: tensor<i32>, %i: tensor<i32>, %j: tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>)
    attributes {has = "9 vector.multi_reduction"} {
  %r:9 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> ()>, affine_map<(i) -> ()>, affine_map<(i) -> ()>, affine_map<(i) -> ()>, affine_map<(i) -> ()>, affine_map<(i) -> ()>, affine_map<(i) -> ()>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a : tensor<5xi32>) outs(%b, %c, %d, %e, %f, %g, %h, %i, %j : tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) {
  ^bb0(%x0: i32, %y0: i32, %y1: i32, %y2: i32, %y3: i32, %y4: i32, %y5: i32, %y6: i32, %y7: i32, %y8: i32):
    %k = arith.constant 101 : i32
    %v = arith.subi %x0, %k : i32
    %s0 = arith.addi %y0, %v : i32
    %s1 = arith.muli %y1, %v : i32
    %s2 = arith.andi %y2, %v : i32
    %s3 = arith.ori %y3, %v : i32
    %s4 = arith.xori %y4, %v : i32
    %s5 = arith.maxsi %y5, %v : i32
    %s6 = arith.maxui %y6, %v : i32
    %s7 = arith.minsi %y7, %v : i32
    %s8 = arith.minui %y8, %v : i32
    linalg.yield %s0, %s1, %s2, %s3, %s4, %s5, %s6, %s7, %s8 : i32, i32, i32, i32, i32, i32, i32, i32, i32
  } -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>)
  return %r#0, %r#1, %r#2, %r#3, %r#4, %r#5, %r#6, %r#7, %r#8 : tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>
}

func.func @gathered(%a: tensor<?x4xi32>, %b: tensor<3xi32>) -> (tensor<3xi32>)
    attributes {has = "1 vector.gather", sizes = array<i64: 3>} {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%b : tensor<3xi32>) {
  ^bb0(%y0: i32):
    %i = linalg.index 0 : index
    %j = affine.apply affine_map<(i) -> (3 - i)>(%i)
    %e = tensor.extract %a[%i, %j] : tensor<?x4xi32>
    linalg.yield %e : i32
  } -> (tensor<3xi32>)
  return %r : tensor<3xi32>
}

func.func @window(%a: tensor<1x12x2xi32>, %b: tensor<3x2x2xi32>, %c: tensor<1x5x2xi32>) -> (tensor<1x5x2xi32>)
    attributes {has = "0 linalg.conv_1d_nwc_wcf"} {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>} ins(%a, %b : tensor<1x12x2xi32>, tensor<3x2x2xi32>) outs(%c : tensor<1x5x2xi32>) -> tensor<1x5x2xi32>
  return %r : tensor<1x5x2xi32>
}

func.func @plain_convolution(%a: tensor<1x13x2xi32>, %b: tensor<3x2x2xi32>, %c: tensor<1x5x2xi32>) -> (tensor<1x5x2xi32>)
    attributes {has = "0 linalg.conv_1d_nwc_wcf, 1 scf.for"} {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>} ins(%a, %b : tensor<1x13x2xi32>, tensor<3x2x2xi32>) outs(%c : tensor<1x5x2xi32>) -> tensor<1x5x2xi32>
  return %r : tensor<1x5x2xi32>
}

func.func @strided_convolution(%a: tensor<1x13x2xi32>, %b: tensor<3x2x2xi32>, %c: tensor<1x5x2xi32>) -> (tensor<1x5x2xi32>)
    attributes {has = "0 linalg.conv_1d_nwc_wcf, 1 scf.for"} {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>} ins(%a, %b : tensor<1x13x2xi32>, tensor<3x2x2xi32>) outs(%c : tensor<1x5x2xi32>) -> tensor<1x5x2xi32>
  return %r : tensor<1x5x2xi32>
}

func.func @strided_and_dilated_convolution(%a: tensor<1x13x2xi32>, %b: tensor<3x2x2xi32>, %c: tensor<1x5x2xi32>) -> (tensor<1x5x2xi32>)
    attributes {has = "0 linalg.conv_1d_nwc_wcf, 2 scf.for"} {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>} ins(%a, %b : tensor<1x13x2xi32>, tensor<3x2x2xi32>) outs(%c : tensor<1x5x2xi32>) -> tensor<1x5x2xi32>
  return %r : tensor<1x5x2xi32>
}

func.func @pooling(%a: memref<1x?x2xi32>, %b: memref<3xi32>, %c: memref<1x?x2xi32>)
    attributes {has = "0 linalg.pooling_nwc_max, 2 scf.for", sizes = array<i64: 7, 5>} {
  linalg.pooling_nwc_max ins(%a, %b : memref<1x?x2xi32>, memref<3xi32>) outs(%c : memref<1x?x2xi32>)
  return
}

func.func @children(%a: tensor<2x4xi32>, %b: tensor<4x3xi32>, %c: tensor<2x3xi32>) -> (tensor<2x3xi32>)
    attributes {has = "1 vector.contract, 2 arith.extsi"} {
  %na = arith.trunci %a : tensor<2x4xi32> to tensor<2x4xi8>
  %nb = arith.trunci %b : tensor<4x3xi32> to tensor<4x3xi8>
  %r = linalg.matmul ins(%na, %nb : tensor<2x4xi8>, tensor<4x3xi8>) outs(%c : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

func.func @folded_extensions(%a: tensor<2x4xi32>, %b: tensor<4x3xi32>, %c: tensor<2x3xi32>) -> (tensor<2x3xi32>)
    attributes {has = "1 vector.contract, 0 arith.extsi"} {
  %na = arith.trunci %a : tensor<2x4xi32> to tensor<2x4xi8>
  %nb = arith.trunci %b : tensor<4x3xi32> to tensor<4x3xi8>
  %r = linalg.matmul ins(%na, %nb : tensor<2x4xi8>, tensor<4x3xi8>) outs(%c : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

func.func @padded_children(%a: tensor<3x3xi32>, %b: tensor<3x2xi32>, %c: tensor<3x2xi32>) -> (tensor<3x2xi32>)
    attributes {has = "0 tensor.pad, 1 vector.multi_reduction"} {
  %r = linalg.matmul ins(%a, %b : tensor<3x3xi32>, tensor<3x2xi32>) outs(%c : tensor<3x2xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

func.func @dynamic_child(%a: tensor<?x3xi32>, %b: tensor<3x2xi32>, %c: tensor<?x2xi32>) -> (tensor<?x2xi32>)
    attributes {has = "1 linalg.matmul", sizes = array<i64: 2, 2>} {
  %r = linalg.matmul ins(%a, %b : tensor<?x3xi32>, tensor<3x2xi32>) outs(%c : tensor<?x2xi32>) -> tensor<?x2xi32>
  return %r : tensor<?x2xi32>
}
// -----
transform.named_sequence @whole(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  transform.structured.vectorize %op : !op
  transform.yield
}

transform.named_sequence @masked(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %tile, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, 0, 4] : (!op) -> (!op, !op, !op)
  transform.structured.vectorize %tile vector_sizes [2, 4, 4] : !op
  transform.yield
}

transform.named_sequence @longer_than_the_vectors(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  transform.structured.vectorize %op vector_sizes [2, 2, 4] : !op
  transform.yield
}

transform.named_sequence @vouched(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  transform.structured.vectorize %op vector_sizes [3, 2, 2] {assume_dynamic_dims_match_vec_sizes} : !op
  transform.yield
}

transform.named_sequence @contraction(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  transform.structured.vectorize %op vector_sizes [4, 2, 4] {create_named_contraction} : !op
  transform.yield
}

transform.named_sequence @transposed(%f: !op {transform.readonly}) {
  %op = FIND(transpose)
  transform.structured.vectorize %op vector_sizes [4, 2, 4] : !op
  transform.yield
}

transform.named_sequence @spread(%f: !op {transform.readonly}) {
  %op = FIND(broadcast)
  transform.structured.vectorize %op : !op
  transform.yield
}

transform.named_sequence @counters(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  %tile, %loops:1 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
  transform.structured.vectorize %tile vector_sizes [2, 4] : !op
  transform.yield
}

transform.named_sequence @divisors(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  transform.structured.vectorize %op vector_sizes [4] : !op
  transform.yield
}

transform.named_sequence @scalars(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  transform.structured.vectorize %op vector_sizes [8] : !op
  transform.yield
}

transform.named_sequence @no_loops(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  transform.structured.vectorize %op : !op
  transform.yield
}

transform.named_sequence @transposed_sums(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  transform.structured.vectorize %op : !op
  transform.yield
}

transform.named_sequence @each_kind(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  transform.structured.vectorize %op vector_sizes [8] : !op
  transform.yield
}

transform.named_sequence @gathered(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  transform.structured.vectorize %op vector_sizes [4] {vectorize_nd_extract} : !op
  transform.yield
}

transform.named_sequence @window(%f: !op {transform.readonly}) {
  %op = FIND(conv_1d_nwc_wcf)
  %tile, %loops:1 = transform.structured.tile_using_for %op tile_sizes [0, 0, 0, 1] : (!op) -> (!op, !op)
  transform.structured.vectorize %tile : !op
  transform.yield
}

transform.named_sequence @plain_convolution(%f: !op {transform.readonly}) {
  %op = FIND(conv_1d_nwc_wcf)
  transform.structured.vectorize %op : !op
  transform.yield
}

transform.named_sequence @strided_convolution(%f: !op {transform.readonly}) {
  %op = FIND(conv_1d_nwc_wcf)
  transform.structured.vectorize %op : !op
  transform.yield
}

transform.named_sequence @strided_and_dilated_convolution(%f: !op {transform.readonly}) {
  %op = FIND(conv_1d_nwc_wcf)
  transform.structured.vectorize %op : !op
  transform.yield
}

transform.named_sequence @pooling(%f: !op {transform.readonly}) {
  %op = FIND(pooling_nwc_max)
  transform.structured.vectorize %op vector_sizes [1, 4, 2, 4] : !op
  transform.yield
}

transform.named_sequence @children(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %parent = transform.get_parent_op %op {isolated_from_above} : (!op) -> !op
  %done = transform.structured.vectorize_children_and_apply_patterns %parent : (!op) -> !op
  transform.yield
}

transform.named_sequence @folded_extensions(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %parent = transform.get_parent_op %op {isolated_from_above} : (!op) -> !op
  %done = transform.structured.vectorize_children_and_apply_patterns %parent {fold_type_extensions_into_contract} : (!op) -> !op
  transform.yield
}

transform.named_sequence @padded_children(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [2, 2, 2] {padding_dimensions = [0, 1, 2]} : (!op) -> (!op, !op, !op)
  %parent = transform.get_parent_op %padded {isolated_from_above} : (!op) -> !op
  %done = transform.structured.vectorize_children_and_apply_patterns %parent {vectorize_padding, disable_multi_reduction_to_contract_patterns} : (!op) -> !op
  transform.yield
}

transform.named_sequence @dynamic_child(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %parent = transform.get_parent_op %op {isolated_from_above} : (!op) -> !op
  %done = transform.structured.vectorize_children_and_apply_patterns %parent : (!op) -> !op
  transform.yield
}
