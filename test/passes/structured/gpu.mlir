// Mapping to blocks and threads. The ops add to their outputs, so a trip that runs twice shows.
func.func @exact(%a: memref<8x3xi32>, %b: memref<3x12xi32>, %c: memref<8x12xi32>)
    attributes {outline = "launch(matmul:2x2 barrier)"} {
  linalg.matmul ins(%a, %b : memref<8x3xi32>, memref<3x12xi32>) outs(%c : memref<8x12xi32>)
  return
}

func.func @spare(%a: memref<8x3xi32>, %b: memref<3x12xi32>, %c: memref<8x12xi32>)
    attributes {outline = "launch(if(if(matmul:2x12)))"} {
  linalg.matmul ins(%a, %b : memref<8x3xi32>, memref<3x12xi32>) outs(%c : memref<8x12xi32>)
  return
}

func.func @linear(%a: memref<6x3xi32>, %b: memref<3x12xi32>, %c: memref<6x12xi32>)
    attributes {outline = "launch(if(matmul:1x2) barrier)"} {
  linalg.matmul ins(%a, %b : memref<6x3xi32>, memref<3x12xi32>) outs(%c : memref<6x12xi32>)
  return
}

func.func @lanes_in_warps(%a: memref<4x3xi32>, %b: memref<3x6xi32>, %c: memref<4x6xi32>)
    attributes {outline = "launch(if(matmul:1x2) barrier barrier)"} {
  linalg.matmul ins(%a, %b : memref<4x3xi32>, memref<3x6xi32>) outs(%c : memref<4x6xi32>)
  return
}

func.func @warps_that_only_store(%a: memref<4x6xi32>, %c: memref<4x6xi32>)
    attributes {outline = "launch(if(add:2x6) barrier)"} {
  linalg.add ins(%a, %a : memref<4x6xi32>, memref<4x6xi32>) outs(%c : memref<4x6xi32>)
  return
}

func.func @warpgroups(%a: memref<4x6xi32>, %c: memref<4x6xi32>)
    attributes {outline = "launch(add:2x6 barrier)"} {
  linalg.add ins(%a, %a : memref<4x6xi32>, memref<4x6xi32>) outs(%c : memref<4x6xi32>)
  return
}

// The two may be one buffer, so no thread stores before all have loaded.
func.func @read_beside_the_loop(%a: memref<4xi32>, %b: memref<4xi32>)
    attributes {outline = "launch(barrier barrier)"} {
  scf.forall (%block) in (1) {
    %first = memref.load %a[%block] : memref<4xi32>
    scf.forall (%i) in (4) {
      memref.store %first, %b[%i] : memref<4xi32>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}
// -----
transform.named_sequence @exact(%f: !op {transform.consumed}) {
  %op = FIND(matmul)
  %t, %l = transform.structured.tile_using_forall %op tile_sizes [4, 6] (mapping = [#gpu.block<y>, #gpu.block<x>]) : (!op) -> (!op, !op)
  %inner, %threads = transform.structured.tile_using_forall %t num_threads [2, 3] (mapping = [#gpu.thread<y>, #gpu.thread<x>]) : (!op) -> (!op, !op)
  %launch = transform.gpu.map_forall_to_blocks %f generate_gpu_launch : (!op) -> !op
  %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [3, 2, 1] : (!op) -> !op
  transform.yield
}

transform.named_sequence @spare(%f: !op {transform.consumed}) {
  %op = FIND(matmul)
  %t, %l = transform.structured.tile_using_forall %op tile_sizes [4] (mapping = [#gpu.block<z>]) : (!op) -> (!op, !op)
  %inner, %threads = transform.structured.tile_using_forall %t num_threads [2] (mapping = [#gpu.thread<x>]) : (!op) -> (!op, !op)
  %launch = transform.gpu.map_forall_to_blocks %f generate_gpu_launch grid_dims = [2, 1, 3] : (!op) -> !op
  %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [4, 2, 2] sync_after_distribute = false : (!op) -> !op
  transform.yield
}

transform.named_sequence @linear(%f: !op {transform.consumed}) {
  %op = FIND(matmul)
  %t, %l = transform.structured.tile_using_forall %op num_threads [2, 3] (mapping = [#gpu.block<linear_dim_0>, #gpu.block<linear_dim_1>]) : (!op) -> (!op, !op)
  %inner, %threads = transform.structured.tile_using_forall %t num_threads [3, 2] (mapping = [#gpu.thread<linear_dim_2>, #gpu.thread<linear_dim_0>]) : (!op) -> (!op, !op)
  %launch = transform.gpu.map_forall_to_blocks %f generate_gpu_launch grid_dims = [1, 6, 1] : (!op) -> !op
  %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [2, 2, 2] : (!op) -> !op
  transform.yield
}

transform.named_sequence @lanes_in_warps(%f: !op {transform.consumed}) {
  %op = FIND(matmul)
  %t, %l = transform.structured.tile_using_forall %op num_threads [1] (mapping = [#gpu.block<x>]) : (!op) -> (!op, !op)
  %rows, %warps = transform.structured.tile_using_forall %t num_threads [4] (mapping = [#gpu.warp<linear_dim_0>]) : (!op) -> (!op, !op)
  %inner, %threads = transform.structured.tile_using_forall %rows num_threads [0, 3] (mapping = [#gpu.lane<linear_dim_0>]) : (!op) -> (!op, !op)
  %launch = transform.gpu.map_forall_to_blocks %f generate_gpu_launch : (!op) -> !op
  %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [8, 2, 1] warp_size = 4 : (!op) -> !op
  transform.yield
}

transform.named_sequence @warps_that_only_store(%f: !op {transform.consumed}) {
  %op = FIND(add)
  %t, %l = transform.structured.tile_using_forall %op num_threads [1] (mapping = [#gpu.block<x>]) : (!op) -> (!op, !op)
  %inner, %threads = transform.structured.tile_using_forall %t num_threads [2] (mapping = [#gpu.warp<x>]) : (!op) -> (!op, !op)
  %launch = transform.gpu.map_forall_to_blocks %f generate_gpu_launch : (!op) -> !op
  %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [12, 1, 1] warp_size = 4 : (!op) -> !op
  transform.yield
}

transform.named_sequence @warpgroups(%f: !op {transform.consumed}) {
  %op = FIND(add)
  %t, %l = transform.structured.tile_using_forall %op num_threads [1] (mapping = [#gpu.block<x>]) : (!op) -> (!op, !op)
  %inner, %threads = transform.structured.tile_using_forall %t num_threads [2] (mapping = [#gpu.warpgroup<linear_dim_0>]) : (!op) -> (!op, !op)
  %launch = transform.gpu.map_forall_to_blocks %f generate_gpu_launch : (!op) -> !op
  %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [4, 4, 1] warp_size = 2 : (!op) -> !op
  transform.yield
}

transform.named_sequence @read_beside_the_loop(%f: !op {transform.consumed}) {
  %launch = transform.gpu.map_forall_to_blocks %f generate_gpu_launch : (!op) -> !op
  %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [4, 1, 1] : (!op) -> !op
  transform.yield
}
