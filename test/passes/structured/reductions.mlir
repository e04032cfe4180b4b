// Partial reductions; see rewrites.c.
func.func @outer(%a: tensor<4x6xi32>, %b: tensor<6x5xi32>, %c: tensor<4x5xi32>) -> (tensor<4x5xi32>)
    attributes {has = "tensor<4x2x5xi32>, tensor<4x2x3xi32>, 2 linalg.generic"} {
  %r = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %r : tensor<4x5xi32>
}

func.func @inner(%a: tensor<?x6xi32>, %b: tensor<6x5xi32>, %c: tensor<?x5xi32>) -> (tensor<?x5xi32>)
    attributes {has = "tensor<?x5x2xi32>, tensor<?x3x2xi32>, 1 bufferization.alloc_tensor", sizes = array<i64: 3, 3>} {
  %r = linalg.matmul ins(%a, %b : tensor<?x6xi32>, tensor<6x5xi32>) outs(%c : tensor<?x5xi32>) -> tensor<?x5xi32>
  return %r : tensor<?x5xi32>
}

func.func @scaled(%a: tensor<4x6xi32>, %b: tensor<6x5xi32>, %c: tensor<4x5xi32>) -> (tensor<4x5xi32>)
    attributes {has = "tensor<3x4x5xi32>, 0 tensor.expand_shape"} {
  %r = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %r : tensor<4x5xi32>
}

func.func @counters_outer(%a: tensor<3x6xi32>, %b: tensor<3xi32>) -> (tensor<3xi32>)
    attributes {has = "2 linalg.generic"} {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x6xi32>) outs(%b : tensor<3xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %p = arith.muli %i, %j : index
    %n = affine.apply affine_map<(p, j) -> ((p - 7) mod 5 + (j - 2) floordiv 3 + j ceildiv 2)>(%p, %j)
    %w = arith.index_cast %n : index to i32
    %t = arith.muli %w, %x0 : i32
    %s = arith.xori %t, %y0 : i32
    linalg.yield %s : i32
  } -> (tensor<3xi32>)
  return %r : tensor<3xi32>
}

func.func @counters_inner(%a: tensor<3x6xi32>, %b: tensor<3xi32>) -> (tensor<3xi32>)
    attributes {has = "2 linalg.generic"} {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x6xi32>) outs(%b : tensor<3xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %p = arith.muli %i, %j : index
    %n = affine.apply affine_map<(p, j) -> ((p - 7) mod 5 + (j - 2) floordiv 3 + j ceildiv 2)>(%p, %j)
    %w = arith.index_cast %n : index to i32
    %t = arith.muli %w, %x0 : i32
    %s = arith.xori %t, %y0 : i32
    linalg.yield %s : i32
  } -> (tensor<3xi32>)
  return %r : tensor<3xi32>
}

func.func @counters_scaled(%a: tensor<3x6xi32>, %b: tensor<3xi32>) -> (tensor<3xi32>)
    attributes {has = "2 linalg.generic"} {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x6xi32>) outs(%b : tensor<3xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %p = arith.muli %i, %j : index
    %n = affine.apply affine_map<(p, j) -> ((p - 7) mod 5 + (j - 2) floordiv 3 + j ceildiv 2)>(%p, %j)
    %w = arith.index_cast %n : index to i32
    %t = arith.muli %w, %x0 : i32
    %s = arith.xori %t, %y0 : i32
    linalg.yield %s : i32
  } -> (tensor<3xi32>)
  return %r : tensor<3xi32>
}

func.func @window(%a: tensor<1x12x2xi32>, %b: tensor<3x2x2xi32>, %c: tensor<1x5x2xi32>) -> (tensor<1x5x2xi32>)
    attributes {has = "tensor<3x1x5x2xi32>"} {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>} ins(%a, %b : tensor<1x12x2xi32>, tensor<3x2x2xi32>) outs(%c : tensor<1x5x2xi32>) -> tensor<1x5x2xi32>
  return %r : tensor<1x5x2xi32>
}

func.func @points(%a: tensor<?x?xi32>, %b: tensor<?x5xi32>, %c: tensor<?x5xi32>) -> (tensor<?x5xi32>)
    attributes {has = "tensor<?x5x4xi32>, 1 linalg.reduce, 1 scf.for", sizes = array<i64: 3, 6, 6, 3>} {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xi32>, tensor<?x5xi32>) outs(%c : tensor<?x5xi32>) -> tensor<?x5xi32>
  return %r : tensor<?x5xi32>
}

func.func @with_rows(%a: tensor<5x7xi32>, %b: tensor<7x3xi32>, %c: tensor<5x3xi32>) -> (tensor<5x3xi32>)
    attributes {has = "tensor<5x3x3xi32>, 2 scf.for"} {
  %r = linalg.matmul ins(%a, %b : tensor<5x7xi32>, tensor<7x3xi32>) outs(%c : tensor<5x3xi32>) -> tensor<5x3xi32>
  return %r : tensor<5x3xi32>
}

func.func @threads(%a: tensor<4x6xi32>, %b: tensor<6x5xi32>, %c: tensor<4x5xi32>) -> (tensor<4x5xi32>)
    attributes {has = "tensor<4x5x4xi32>, 1 linalg.matmul, 1 scf.forall"} {
  %r = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %r : tensor<4x5xi32>
}

func.func @tiles(%a: tensor<4x?xi32>, %b: tensor<?x5xi32>, %c: tensor<4x5xi32>) -> (tensor<4x5xi32>)
    attributes {has = "tensor<4x5x?xi32>, 1 scf.forall", sizes = array<i64: 9, 9>} {
  %r = linalg.matmul ins(%a, %b : tensor<4x?xi32>, tensor<?x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  return %r : tensor<4x5xi32>
}

func.func @one_of_two(%a: tensor<5x7xi32>, %b: tensor<i32>) -> (tensor<i32>)
    attributes {has = "tensor<3xi32>, 2 scf.for"} {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<5x7xi32>) outs(%b : tensor<i32>) {
  ^bb0(%x0: i32, %y0: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %p = arith.muli %i, %j : index
    %n = affine.apply affine_map<(p, j) -> ((p - 7) mod 5 + (j - 2) floordiv 3 + j ceildiv 2)>(%p, %j)
    %w = arith.index_cast %n : index to i32
    %t = arith.muli %w, %x0 : i32
    %s = arith.addi %t, %y0 overflow<nsw> : i32
    linalg.yield %s : i32
  } -> (tensor<i32>)
  return %r : tensor<i32>
}

// Three of the eight partial results stay at the neutral element.
func.func @each_integer_kind(%a: tensor<5xi32>, %b: tensor<i32>, %c: tensor<i32>, %d: tensor<i32>, %e: tensor<i32>, %f: tensor<i32>, %g: tensor<i32>, %h: tensor<i32>, %i: tensor<i32>, %j: tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>)
    attributes {has = "9 linalg.reduce, constant -2147483648, constant 2147483647, constant -1 :"} {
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

func.func @addf(%a: tensor<2x2xi32>, %b: tensor<2xi32>) -> (tensor<2xi32>)
    attributes {has = "tensor<2x3xf32>, constant -0.0"} {
  %fa = arith.sitofp %a : tensor<2x2xi32> to tensor<2x2xf32>
  %fb = arith.sitofp %b : tensor<2xi32> to tensor<2xf32>
  %fr = linalg.reduce { arith.addf } ins(%fa : tensor<2x2xf32>) outs(%fb : tensor<2xf32>) dimensions = [1]
  %r = arith.fptosi %fr : tensor<2xf32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @maximumf(%a: tensor<2x2xi32>, %b: tensor<2xi32>) -> (tensor<2xi32>)
    attributes {has = "tensor<2x3xf32>, constant 0xFF800000"} {
  %fa = arith.sitofp %a : tensor<2x2xi32> to tensor<2x2xf32>
  %fb = arith.sitofp %b : tensor<2xi32> to tensor<2xf32>
  %fr = linalg.reduce { arith.maximumf } ins(%fa : tensor<2x2xf32>) outs(%fb : tensor<2xf32>) dimensions = [1]
  %r = arith.fptosi %fr : tensor<2xf32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @minimumf(%a: tensor<2x2xi32>, %b: tensor<2xi32>) -> (tensor<2xi32>)
    attributes {has = "tensor<2x3xf32>, constant 0x7F800000"} {
  %fa = arith.sitofp %a : tensor<2x2xi32> to tensor<2x2xf32>
  %fb = arith.sitofp %b : tensor<2xi32> to tensor<2xf32>
  %fr = linalg.reduce { arith.minimumf } ins(%fa : tensor<2x2xf32>) outs(%fb : tensor<2xf32>) dimensions = [1]
  %r = arith.fptosi %fr : tensor<2xf32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @maxnumf(%a: tensor<2x2xi32>, %b: tensor<2xi32>) -> (tensor<2xi32>)
    attributes {has = "tensor<2x3xf32>, constant 0x7FC00000"} {
  %fa = arith.sitofp %a : tensor<2x2xi32> to tensor<2x2xf32>
  %fb = arith.sitofp %b : tensor<2xi32> to tensor<2xf32>
  %fr = linalg.reduce { arith.maxnumf } ins(%fa : tensor<2x2xf32>) outs(%fb : tensor<2xf32>) dimensions = [1]
  %r = arith.fptosi %fr : tensor<2xf32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @minnumf(%a: tensor<2x2xi32>, %b: tensor<2xi32>) -> (tensor<2xi32>)
    attributes {has = "tensor<2x3xf32>, constant 0x7FC00000"} {
  %fa = arith.sitofp %a : tensor<2x2xi32> to tensor<2x2xf32>
  %fb = arith.sitofp %b : tensor<2xi32> to tensor<2xf32>
  %fr = linalg.reduce { arith.minnumf } ins(%fa : tensor<2x2xf32>) outs(%fb : tensor<2xf32>) dimensions = [1]
  %r = arith.fptosi %fr : tensor<2xf32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @mulf(%a: tensor<2x2xi32>, %b: tensor<2xi32>) -> (tensor<2xi32>)
    attributes {has = "tensor<2x3xf32>, constant 1.0"} {
  %fa = arith.sitofp %a : tensor<2x2xi32> to tensor<2x2xf32>
  %fb = arith.sitofp %b : tensor<2xi32> to tensor<2xf32>
  %fr = linalg.reduce { arith.mulf } ins(%fa : tensor<2x2xf32>) outs(%fb : tensor<2xf32>) dimensions = [1]
  %r = arith.fptosi %fr : tensor<2xf32> to tensor<2xi32>
  return %r : tensor<2xi32>
}
// -----
transform.named_sequence @outer(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %empty, %fill, %split, %merge = transform.structured.split_reduction %op {split_factor = 2, insert_split_dimension = 1} : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @inner(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %empty, %fill, %split, %merge = transform.structured.split_reduction %op {split_factor = 2, insert_split_dimension = 2, inner_parallel, use_alloc} : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @scaled(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %empty, %fill, %split, %merge = transform.structured.split_reduction %op {split_factor = 2, use_scaling_algorithm} : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @counters_outer(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  %empty, %fill, %split, %merge = transform.structured.split_reduction %op {split_factor = 3} : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @counters_inner(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  %empty, %fill, %split, %merge = transform.structured.split_reduction %op {split_factor = 3, inner_parallel} : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @counters_scaled(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  %empty, %fill, %split, %merge = transform.structured.split_reduction %op {split_factor = 3, use_scaling_algorithm} : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @window(%f: !op {transform.readonly}) {
  %op = FIND(conv_1d_nwc_wcf)
  %empty, %fill, %split, %merge = transform.structured.split_reduction %op {split_factor = 3} : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @points(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %fill, %split, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 0, 4] : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @with_rows(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %fill, %split, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [2, 0, 3] : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @threads(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %fill, %split, %merge, %loop = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 0, 4] : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @tiles(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %fill, %split, %merge, %loop = transform.structured.tile_reduction_using_forall %op by tile_sizes = [3, 0, 4] : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @one_of_two(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  %fill, %split, %merge, %loop = transform.structured.tile_reduction_using_for %op reduction_dims = [1] by tile_sizes = [2, 3] : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @each_integer_kind(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  %fill, %split, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [8] : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @addf(%f: !op {transform.readonly}) {
  %op = FIND(reduce)
  %fill, %split, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 3] : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @maximumf(%f: !op {transform.readonly}) {
  %op = FIND(reduce)
  %fill, %split, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 3] : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @minimumf(%f: !op {transform.readonly}) {
  %op = FIND(reduce)
  %fill, %split, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 3] : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @maxnumf(%f: !op {transform.readonly}) {
  %op = FIND(reduce)
  %fill, %split, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 3] : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @minnumf(%f: !op {transform.readonly}) {
  %op = FIND(reduce)
  %fill, %split, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 3] : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @mulf(%f: !op {transform.readonly}) {
  %op = FIND(reduce)
  %fill, %split, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 3] : (!op) -> (!op, !op, !op, !op)
  transform.yield
}
