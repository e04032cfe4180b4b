// Fusion; see kernels.h.
func.func @layer(%a: tensor<10x3xi32>, %b: tensor<3x8xi32>, %c: tensor<10x8xi32>, %d: tensor<10x8xi32>) -> (tensor<10x8xi32>)
    attributes {outline = "for(for(fill:?x4 matmul:?x4 generic:?x4))"} {
  %seven = arith.constant 7 : i32
  %z = linalg.fill ins(%seven : i32) outs(%c : tensor<10x8xi32>) -> tensor<10x8xi32>
  %p = linalg.matmul ins(%a, %b : tensor<10x3xi32>, tensor<3x8xi32>) outs(%z : tensor<10x8xi32>) -> tensor<10x8xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<10x8xi32>) outs(%d : tensor<10x8xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %s = arith.muli %x0, %x0 : i32
    linalg.yield %s : i32
  } -> tensor<10x8xi32>
  return %r : tensor<10x8xi32>
}

func.func @destination(%a: tensor<6x4xi32>, %b: tensor<4x8xi32>, %c: tensor<6x8xi32>) -> (tensor<6x8xi32>)
    attributes {outline = "forall(fill:3x8 matmul:3x8)"} {
  %seven = arith.constant 7 : i32
  %z = linalg.fill ins(%seven : i32) outs(%c : tensor<6x8xi32>) -> tensor<6x8xi32>
  %r = linalg.matmul ins(%a, %b : tensor<6x4xi32>, tensor<4x8xi32>) outs(%z : tensor<6x8xi32>) -> tensor<6x8xi32>
  return %r : tensor<6x8xi32>
}

// A fill inside the loops would start each sum anew.
func.func @tiled_reduction(%a: tensor<6x4xi32>, %b: tensor<4x8xi32>, %c: tensor<6x8xi32>) -> (tensor<6x8xi32>)
    attributes {outline = "fill:6x8 for(for(matmul:3x8))"} {
  %seven = arith.constant 7 : i32
  %z = linalg.fill ins(%seven : i32) outs(%c : tensor<6x8xi32>) -> tensor<6x8xi32>
  %r = linalg.matmul ins(%a, %b : tensor<6x4xi32>, tensor<4x8xi32>) outs(%z : tensor<6x8xi32>) -> tensor<6x8xi32>
  return %r : tensor<6x8xi32>
}

// One tile serves all that want the same slice.
func.func @diamond(%a: tensor<8xi32>, %c: tensor<8xi32>) -> (tensor<8xi32>)
    attributes {outline = "for(add:4 mul:4 sub:4)"} {
  %p = linalg.add ins(%a, %a : tensor<8xi32>, tensor<8xi32>) outs(%c : tensor<8xi32>) -> tensor<8xi32>
  %q = linalg.mul ins(%p, %p : tensor<8xi32>, tensor<8xi32>) outs(%c : tensor<8xi32>) -> tensor<8xi32>
  %r = linalg.sub ins(%q, %p : tensor<8xi32>, tensor<8xi32>) outs(%c : tensor<8xi32>) -> tensor<8xi32>
  return %r : tensor<8xi32>
}

func.func @behind_a_slice(%a: tensor<3x8xi32>, %c: tensor<3x8xi32>, %d: tensor<4xi32>) -> (tensor<4xi32>)
    attributes {outline = "for(add:1x2 add:1x2 mul:2)"} {
  %p = linalg.add ins(%a, %a : tensor<3x8xi32>, tensor<3x8xi32>) outs(%c : tensor<3x8xi32>) -> tensor<3x8xi32>
  %row = tensor.extract_slice %p[1, 2] [1, 4] [1, 1] : tensor<3x8xi32> to tensor<4xi32>
  %r = linalg.mul ins(%row, %row : tensor<4xi32>, tensor<4xi32>) outs(%d : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// A tile of the sums would lack what came before it.
func.func @running_sum(%a: tensor<6xi32>, %c: tensor<6xi32>, %d: tensor<i32>, %e: tensor<6xi32>) -> (tensor<6xi32>)
    attributes {outline = "generic for(add:2)"} {
  %sums, %total = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a : tensor<6xi32>) outs(%c, %d : tensor<6xi32>, tensor<i32>) {
  ^bb0(%x0: i32, %y0: i32, %y1: i32):
    %s = arith.addi %x0, %y1 : i32
    linalg.yield %s, %s : i32, i32
  } -> (tensor<6xi32>, tensor<i32>)
  %r = linalg.add ins(%sums, %a : tensor<6xi32>, tensor<6xi32>) outs(%e : tensor<6xi32>) -> tensor<6xi32>
  return %r : tensor<6xi32>
}

func.func @into_dynamic(%a: tensor<?x3xi32>, %b: tensor<3x?xi32>, %c: tensor<?x?xi32>) -> (tensor<?x?xi32>)
    attributes {outline = "forall(fill:?x? matmul:?x?)", sizes = array<i64: 5, 7, 5, 7>} {
  %seven = arith.constant 7 : i32
  %z = linalg.fill ins(%seven : i32) outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  %r = linalg.matmul ins(%a, %b : tensor<?x3xi32>, tensor<3x?xi32>) outs(%z : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

func.func @into_several(%a: tensor<10x3xi32>, %b: tensor<3x8xi32>, %c: tensor<10x8xi32>, %d: tensor<10x8xi32>) -> (tensor<10x8xi32>)
    attributes {outline = "for(fill:5x8 matmul:5x8 generic:5x8)"} {
  %seven = arith.constant 7 : i32
  %z = linalg.fill ins(%seven : i32) outs(%c : tensor<10x8xi32>) -> tensor<10x8xi32>
  %p = linalg.matmul ins(%a, %b : tensor<10x3xi32>, tensor<3x8xi32>) outs(%z : tensor<10x8xi32>) -> tensor<10x8xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<10x8xi32>) outs(%d : tensor<10x8xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %s = arith.muli %x0, %x0 : i32
    linalg.yield %s : i32
  } -> tensor<10x8xi32>
  return %r : tensor<10x8xi32>
}

// The loop also hands out the squares.
func.func @gathered(%a: tensor<6x4xi32>, %b: tensor<6x4xi32>, %c: tensor<6x4xi32>, %d: tensor<6x4xi32>) -> (tensor<6x4xi32>, tensor<6x4xi32>)
    attributes {outline = "forall(generic:?x4 add:?x4)"} {
  %p = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<6x4xi32>) outs(%c : tensor<6x4xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %s = arith.muli %x0, %x0 : i32
    linalg.yield %s : i32
  } -> tensor<6x4xi32>
  %r = linalg.add ins(%p, %b : tensor<6x4xi32>, tensor<6x4xi32>) outs(%d : tensor<6x4xi32>) -> tensor<6x4xi32>
  return %r, %p : tensor<6x4xi32>, tensor<6x4xi32>
}

// The elements that no thread writes still need the fill.
func.func @half_covered(%c: tensor<8xi32>) -> (tensor<8xi32>)
    attributes {outline = "fill:8 forall(fill:2 add:2)"} {
  %seven = arith.constant 7 : i32
  %z = linalg.fill ins(%seven : i32) outs(%c : tensor<8xi32>) -> tensor<8xi32>
  %r = scf.forall (%i) in (2) shared_outs(%all = %z) -> tensor<8xi32> {
    %at = affine.apply affine_map<(i) -> (i * 2)>(%i)
    %part = tensor.extract_slice %all[%at] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %twice = linalg.add ins(%part, %part : tensor<2xi32>, tensor<2xi32>) outs(%part : tensor<2xi32>) -> tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %twice into %all[%at] [2] [1] : tensor<2xi32> into tensor<8xi32>
    }
  }
  return %r : tensor<8xi32>
}

// No tile computes a slice with gaps, so the producer is copied.
func.func @strided(%a: tensor<8xi32>, %c: tensor<8xi32>, %d: tensor<4xi32>) -> (tensor<4xi32>)
    attributes {outline = "forall(add:8)"} {
  %p = linalg.add ins(%a, %a : tensor<8xi32>, tensor<8xi32>) outs(%c : tensor<8xi32>) -> tensor<8xi32>
  %r = scf.forall (%i) in (2) shared_outs(%all = %d) -> tensor<4xi32> {
    %at = affine.apply affine_map<(i) -> (i * 2)>(%i)
    %part = tensor.extract_slice %p[%i] [2] [4] : tensor<8xi32> to tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %all[%at] [2] [1] : tensor<2xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}

func.func @buffers(%a: memref<10x3xi32>, %b: memref<3x8xi32>, %c: memref<10x8xi32> {llvm.noalias}, %d: memref<10x8xi32> {llvm.noalias})
    attributes {outline = "for(for(fill:?x4 matmul:?x4 generic:?x4))"} {
  %seven = arith.constant 7 : i32
  linalg.fill ins(%seven : i32) outs(%c : memref<10x8xi32>)
  linalg.matmul ins(%a, %b : memref<10x3xi32>, memref<3x8xi32>) outs(%c : memref<10x8xi32>)
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%c : memref<10x8xi32>) outs(%d : memref<10x8xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %s = arith.muli %x0, %x0 : i32
    linalg.yield %s : i32
  }
  return
}

func.func @vouched_buffers(%a: memref<?x3xi32>, %b: memref<3x8xi32>, %c: memref<?x8xi32>)
    attributes {outline = "forall(fill:?x8 matmul:?x8)", sizes = array<i64: 7, 7>} {
  %seven = arith.constant 7 : i32
  linalg.fill ins(%seven : i32) outs(%c : memref<?x8xi32>)
  linalg.matmul ins(%a, %b : memref<?x3xi32>, memref<3x8xi32>) outs(%c : memref<?x8xi32>)
  return
}

// The first tile is all padding.
func.func @padded(%a: tensor<4x5xi32>, %c: tensor<4x5xi32>, %w: tensor<2x2xi32>, %d: tensor<9x4xi32>) -> (tensor<9x4xi32>)
    attributes {outline = "for(add:?x5 pad() conv_2d:3x4)"} {
  %seven = arith.constant 7 : i32
  %p = linalg.add ins(%a, %a : tensor<4x5xi32>, tensor<4x5xi32>) outs(%c : tensor<4x5xi32>) -> tensor<4x5xi32>
  %q = tensor.pad %p low[4, 0] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %seven : i32
  } : tensor<4x5xi32> to tensor<10x5xi32>
  %r = linalg.conv_2d ins(%q, %w : tensor<10x5xi32>, tensor<2x2xi32>) outs(%d : tensor<9x4xi32>) -> tensor<9x4xi32>
  return %r : tensor<9x4xi32>
}

func.func @expanded(%a: tensor<2x12xi32>, %c: tensor<2x12xi32>, %d: tensor<2x3x4xi32>) -> (tensor<2x3x4xi32>)
    attributes {outline = "for(add:2x? mul:2x?x4)"} {
  %p = linalg.add ins(%a, %a : tensor<2x12xi32>, tensor<2x12xi32>) outs(%c : tensor<2x12xi32>) -> tensor<2x12xi32>
  %q = tensor.expand_shape %p [[0], [1, 2]] output_shape [2, 3, 4] : tensor<2x12xi32> into tensor<2x3x4xi32>
  %r = linalg.mul ins(%q, %d : tensor<2x3x4xi32>, tensor<2x3x4xi32>) outs(%d : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %r : tensor<2x3x4xi32>
}

func.func @expanded_with_gaps(%a: tensor<12xi32>, %c: tensor<12xi32>, %d: tensor<3x4xi32>) -> (tensor<3x4xi32>)
    attributes {outline = "add:12 for(mul:3x2)"} {
  %p = linalg.add ins(%a, %a : tensor<12xi32>, tensor<12xi32>) outs(%c : tensor<12xi32>) -> tensor<12xi32>
  %q = tensor.expand_shape %p [[0, 1]] output_shape [3, 4] : tensor<12xi32> into tensor<3x4xi32>
  %r = linalg.mul ins(%q, %d : tensor<3x4xi32>, tensor<3x4xi32>) outs(%d : tensor<3x4xi32>) -> tensor<3x4xi32>
  return %r : tensor<3x4xi32>
}

func.func @collapsed(%a: tensor<3x4x2xi32>, %c: tensor<3x4x2xi32>, %d: tensor<24xi32>) -> (tensor<24xi32>)
    attributes {outline = "for(add:1x2x2 mul:4)"} {
  %p = linalg.add ins(%a, %a : tensor<3x4x2xi32>, tensor<3x4x2xi32>) outs(%c : tensor<3x4x2xi32>) -> tensor<3x4x2xi32>
  %q = tensor.collapse_shape %p [[0, 1, 2]] : tensor<3x4x2xi32> into tensor<24xi32>
  %r = linalg.mul ins(%q, %d : tensor<24xi32>, tensor<24xi32>) outs(%d : tensor<24xi32>) -> tensor<24xi32>
  return %r : tensor<24xi32>
}

func.func @collapsed_across_rows(%a: tensor<3x4xi32>, %c: tensor<3x4xi32>, %d: tensor<12xi32>) -> (tensor<12xi32>)
    attributes {outline = "add:3x4 for(mul:3)"} {
  %p = linalg.add ins(%a, %a : tensor<3x4xi32>, tensor<3x4xi32>) outs(%c : tensor<3x4xi32>) -> tensor<3x4xi32>
  %q = tensor.collapse_shape %p [[0, 1]] : tensor<3x4xi32> into tensor<12xi32>
  %r = linalg.mul ins(%q, %d : tensor<12xi32>, tensor<12xi32>) outs(%d : tensor<12xi32>) -> tensor<12xi32>
  return %r : tensor<12xi32>
}
// -----
transform.named_sequence @layer(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  %t, %l:2 = transform.structured.fuse %op tile_sizes [4, 4] interchange [1, 0] : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @destination(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %t, %l:1 = transform.structured.fuse %op tile_sizes [3] {use_forall} : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @tiled_reduction(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %t, %l:2 = transform.structured.fuse %op tile_sizes [3, 0, 2] : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @diamond(%f: !op {transform.readonly}) {
  %op = FIND(sub)
  %t, %l:1 = transform.structured.fuse %op tile_sizes [4] : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @behind_a_slice(%f: !op {transform.readonly}) {
  %op = FIND(mul)
  %t, %l:1 = transform.structured.fuse %op tile_sizes [2] {apply_cleanup} : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @running_sum(%f: !op {transform.readonly}) {
  %op = FIND(add)
  %t, %l:1 = transform.structured.fuse %op tile_sizes [2] : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @into_dynamic(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %fill = FIND(fill)
  %t, %l = transform.structured.tile_using_forall %op num_threads [4, 2] : (!op) -> (!op, !op)
  %fused, %around = transform.structured.fuse_into_containing_op %fill into %l : (!op, !op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @into_several(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  %producers = transform.structured.match ops{["linalg.fill", "linalg.matmul", "arith.constant"]} in %f : (!op) -> !op
  %t, %l:1 = transform.structured.tile_using_for %op tile_sizes [5] : (!op) -> (!op, !op)
  %fused, %around = transform.structured.fuse_into_containing_op %producers into %l : (!op, !op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @gathered(%f: !op {transform.readonly}) {
  %op = FIND(add)
  %producer = FIND(generic)
  %t, %l = transform.structured.tile_using_forall %op tile_sizes [4] : (!op) -> (!op, !op)
  %fused, %around = transform.structured.fuse_into_containing_op %producer into %l : (!op, !op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @half_covered(%f: !op {transform.readonly}) {
  %fill = FIND(fill)
  %loop = FIND(scf.forall)
  %fused, %around = transform.structured.fuse_into_containing_op %fill into %loop : (!op, !op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @strided(%f: !op {transform.readonly}) {
  %add = FIND(add)
  %loop = FIND(scf.forall)
  %fused, %around = transform.structured.fuse_into_containing_op %add into %loop : (!op, !op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @buffers(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  %t, %l:2 = transform.structured.fuse %op tile_sizes [4, 4] : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @vouched_buffers(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %fill = FIND(fill)
  %t, %l = transform.structured.tile_using_forall %op tile_sizes [4] : (!op) -> (!op, !op)
  %fused, %around = transform.structured.fuse_into_containing_op %fill into %l {irkit.assume_independent} : (!op, !op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @padded(%f: !op {transform.readonly}) {
  %op = FIND(conv_2d)
  %t, %l:1 = transform.structured.fuse %op tile_sizes [3] : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @expanded(%f: !op {transform.readonly}) {
  %op = FIND(mul)
  %t, %l:1 = transform.structured.fuse %op tile_sizes [0, 2] {apply_cleanup} : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @expanded_with_gaps(%f: !op {transform.readonly}) {
  %op = FIND(mul)
  %t, %l:1 = transform.structured.fuse %op tile_sizes [0, 2] {apply_cleanup} : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @collapsed(%f: !op {transform.readonly}) {
  %op = FIND(mul)
  %t, %l:1 = transform.structured.fuse %op tile_sizes [4] {apply_cleanup} : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @collapsed_across_rows(%f: !op {transform.readonly}) {
  %op = FIND(mul)
  %t, %l:1 = transform.structured.fuse %op tile_sizes [3] {apply_cleanup} : (!op) -> (!op, !op)
  transform.yield
}
