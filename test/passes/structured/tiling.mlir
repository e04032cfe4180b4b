// Tiling, generalizing, interchange and lowering to loops; see kernels.h.
func.func @remainder(%a: tensor<10x6xi32>, %b: tensor<6x8xi32>, %c: tensor<10x8xi32>) -> (tensor<10x8xi32>)
    attributes {outline = "for(for(for(matmul:?x4)))"} {
  %r = linalg.matmul ins(%a, %b : tensor<10x6xi32>, tensor<6x8xi32>) outs(%c : tensor<10x8xi32>) -> tensor<10x8xi32>
  return %r : tensor<10x8xi32>
}

func.func @dynamic(%a: memref<?x?xi32>, %b: memref<?x?xi32>, %c: memref<?x?xi32>)
    attributes {outline = "for(for(matmul:?x1))", sizes = array<i64: 7, 5, 5, 3, 7, 3>} {
  linalg.matmul ins(%a, %b : memref<?x?xi32>, memref<?x?xi32>) outs(%c : memref<?x?xi32>)
  return
}

func.func @sizes_from_handles(%a: tensor<?x6xi32>, %b: tensor<6x8xi32>, %c: tensor<?x8xi32>) -> (tensor<?x8xi32>)
    attributes {outline = "for(for(matmul:?x4))", sizes = array<i64: 7, 7>} {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %a, %c0 : tensor<?x6xi32>
  %half = affine.apply affine_map<()[n] -> (n ceildiv 2)>()[%rows]
  %r = linalg.matmul ins(%a, %b : tensor<?x6xi32>, tensor<6x8xi32>) outs(%c : tensor<?x8xi32>) -> tensor<?x8xi32>
  return %r : tensor<?x8xi32>
}

func.func @packed_threads(%a: tensor<6x4xi32>, %b: tensor<4x8xi32>, %c: tensor<6x8xi32>) -> (tensor<6x8xi32>)
    attributes {outline = "forall(matmul:3x2)"} {
  %r = linalg.matmul ins(%a, %b : tensor<6x4xi32>, tensor<4x8xi32>) outs(%c : tensor<6x8xi32>) -> tensor<6x8xi32>
  return %r : tensor<6x8xi32>
}

// The last thread has no column, and its window would lie past the end.
func.func @idle_threads(%a: tensor<1x17x2xi32>, %b: tensor<3x2x2xi32>, %c: tensor<1x5x2xi32>) -> (tensor<1x5x2xi32>)
    attributes {outline = "forall(conv_1d_nwc_wcf:1x?x2)"} {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<3> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>} ins(%a, %b : tensor<1x17x2xi32>, tensor<3x2x2xi32>) outs(%c : tensor<1x5x2xi32>) -> tensor<1x5x2xi32>
  return %r : tensor<1x5x2xi32>
}

func.func @one_thread_for_a_reduction(%a: tensor<4x6xi32>, %b: tensor<6x2xi32>, %c: tensor<4x2xi32>) -> (tensor<4x2xi32>)
    attributes {outline = "forall(matmul:2x2)"} {
  %r = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x2xi32>) outs(%c : tensor<4x2xi32>) -> tensor<4x2xi32>
  return %r : tensor<4x2xi32>
}

func.func @counters(%c: tensor<7x6xi32>) -> (tensor<7x6xi32>)
    attributes {outline = "for(forall(generic:?x2))"} {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%c : tensor<7x6xi32>) {
  ^bb0(%y0: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %p = arith.muli %i, %i : index
    %n = arith.addi %p, %j : index
    %w = arith.index_cast %n : index to i32
    %s = arith.addi %w, %y0 : i32
    linalg.yield %s : i32
  } -> tensor<7x6xi32>
  return %r : tensor<7x6xi32>
}

func.func @groups_of_four(%a: tensor<4xi32>, %b: tensor<4xi32>, %c: tensor<16xi32>) -> (tensor<16xi32>)
    attributes {outline = "for(generic:8)"} {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 4)>, affine_map<(i) -> (i mod 4)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %b : tensor<4xi32>, tensor<4xi32>) outs(%c : tensor<16xi32>) {
  ^bb0(%x0: i32, %x1: i32, %y0: i32):
    %s = arith.muli %x0, %x1 : i32
    linalg.yield %s : i32
  } -> tensor<16xi32>
  return %r : tensor<16xi32>
}

func.func @shifted(%a: tensor<9xi32>, %c: tensor<6xi32>) -> (tensor<6xi32>)
    attributes {outline = "for(generic:?)"} {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 3)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<9xi32>) outs(%c : tensor<6xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %s = arith.addi %x0, %y0 : i32
    linalg.yield %s : i32
  } -> tensor<6xi32>
  return %r : tensor<6xi32>
}

func.func @several_targets(%a: tensor<4x6xi32>, %c: tensor<6x4xi32>, %d: tensor<4xi32>) -> (tensor<4xi32>)
    attributes {outline = "for(generic:2x4) for(generic:4)"} {
  %t = linalg.transpose ins(%a : tensor<4x6xi32>) outs(%c : tensor<6x4xi32>) permutation = [1, 0]
  %r = linalg.reduce { arith.addi } ins(%t : tensor<6x4xi32>) outs(%d : tensor<4xi32>) dimensions = [0]
  return %r : tensor<4xi32>
}

func.func @loops(%a: memref<1x17x2xi32>, %b: memref<3x2x2xi32>, %c: memref<1x5x2xi32>)
    attributes {outline = "for(for(for(for(for()))))"} {
  linalg.conv_1d_nwc_wcf {strides = dense<3> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>} ins(%a, %b : memref<1x17x2xi32>, memref<3x2x2xi32>) outs(%c : memref<1x5x2xi32>)
  return
}

func.func @rolled_back(%a: tensor<4x6xi32>, %b: tensor<6x2xi32>, %c: tensor<4x2xi32>) -> (tensor<4x2xi32>)
    attributes {outline = "forall(matmul:2x2)"} {
  %r = linalg.matmul ins(%a, %b : tensor<4x6xi32>, tensor<6x2xi32>) outs(%c : tensor<4x2xi32>) -> tensor<4x2xi32>
  return %r : tensor<4x2xi32>
}
// -----
transform.named_sequence @remainder(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %t, %l:3 = transform.structured.tile_using_for %op tile_sizes [4, 4, 4] interchange = [2, 0, 1] : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @dynamic(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %t, %l:2 = transform.structured.tile_using_for %op tile_sizes [3, 1] : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @sizes_from_handles(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %half = FIND(affine.apply)
  %four = transform.param.constant 4 : i64 -> !transform.param<i64>
  %t, %l:2 = transform.structured.tile_using_for %op tile_sizes [%half, %four]
      : (!op, !op, !transform.param<i64>) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @packed_threads(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %two = transform.param.constant 2 : i64 -> !transform.param<i64>
  %four = transform.param.constant 4 : i64 -> !transform.param<i64>
  %both = transform.merge_handles %two, %four : !transform.param<i64>
  %t, %l = transform.structured.tile_using_forall %op num_threads *(%both) : (!op, !transform.param<i64>) -> (!op, !op)
  transform.yield
}

transform.named_sequence @idle_threads(%f: !op {transform.readonly}) {
  %op = FIND(conv_1d_nwc_wcf)
  %t, %l = transform.structured.tile_using_forall %op num_threads [0, 4] : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @one_thread_for_a_reduction(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %t, %l = transform.structured.tile_using_forall %op num_threads [2, 0, 1] : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @counters(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  %turned = transform.structured.interchange %op iterator_interchange = [1, 0] : (!op) -> !op
  %t, %l:1 = transform.structured.tile_using_for %turned tile_sizes [0, 3] : (!op) -> (!op, !op)
  %inner, %threads = transform.structured.tile_using_forall %t tile_sizes [2] : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @groups_of_four(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  %t, %l:1 = transform.structured.tile_using_for %op tile_sizes [8] : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @shifted(%f: !op {transform.readonly}) {
  %op = FIND(generic)
  %t, %l:1 = transform.structured.tile_using_for %op tile_sizes [4] : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @several_targets(%f: !op {transform.readonly}) {
  %op = transform.structured.match interface{LinalgOp} in %f : (!op) -> !op
  %t, %l:1 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
  %generic = transform.structured.generalize %t : (!op) -> !op
  transform.yield
}

transform.named_sequence @loops(%f: !op {transform.readonly}) {
  %op = FIND(conv_1d_nwc_wcf)
  %loops = transform.structured.convert_to_loops %op : (!op) -> !op
  transform.yield
}

transform.named_sequence @rolled_back(%function: !op {transform.consumed}) {
  transform.alternatives %function : !op {
  ^bb0(%f: !op):
    %op = FIND(matmul)
    %t, %l:2 = transform.structured.tile_using_for %op tile_sizes [1, 1] : (!op) -> (!op, !op, !op)
    %racing, %threads = transform.structured.tile_using_forall %t num_threads [0, 0, 2] : (!op) -> (!op, !op)
  }, {
  ^bb0(%f: !op):
    %op = FIND(matmul)
    %t, %l = transform.structured.tile_using_forall %op num_threads [2] : (!op) -> (!op, !op)
  }
  transform.yield
}
