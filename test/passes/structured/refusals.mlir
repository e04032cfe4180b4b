// See refusals.c.
func.func @layer(%a: tensor<8x4xi32>, %b: tensor<4x8xi32>, %c: tensor<8x8xi32>, %d: tensor<8x8xi32>) -> (tensor<8x8xi32>) {
  %seven = arith.constant 7 : i32
  %z = linalg.fill ins(%seven : i32) outs(%c : tensor<8x8xi32>) -> tensor<8x8xi32>
  %p = linalg.matmul ins(%a, %b : tensor<8x4xi32>, tensor<4x8xi32>) outs(%z : tensor<8x8xi32>) -> tensor<8x8xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<8x8xi32>) outs(%d : tensor<8x8xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %s = arith.muli %x0, %x0 : i32
    linalg.yield %s : i32
  } -> tensor<8x8xi32>
  %late = arith.index_cast %seven : i32 to index
  return %r : tensor<8x8xi32>
}

func.func @buffers(%a: memref<8x4xi32>, %b: memref<4x8xi32>, %c: memref<8x8xi32>, %d: memref<8x8xi32>) {
  %seven = arith.constant 7 : i32
  linalg.fill ins(%seven : i32) outs(%c : memref<8x8xi32>)
  linalg.matmul ins(%a, %b : memref<8x4xi32>, memref<4x8xi32>) outs(%c : memref<8x8xi32>)
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%c : memref<8x8xi32>) outs(%d : memref<8x8xi32>) {
  ^bb0(%x0: i32, %y0: i32):
    %s = arith.muli %x0, %x0 : i32
    linalg.yield %s : i32
  }
  return
}

func.func @odd_maps(%a: tensor<8xi32>, %b: tensor<2xi32>, %c: tensor<8xi32>, %d: tensor<8xi32>) -> (tensor<8xi32>, tensor<8xi32>, tensor<8xi32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (7 - i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<8xi32>) outs(%c : tensor<8xi32>) attrs = {reversed} {
  ^bb0(%x0: i32, %y0: i32):
    %s = arith.addi %x0, %y0 : i32
    linalg.yield %s : i32
  } -> tensor<8xi32>
  %q = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 4)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%b : tensor<2xi32>) outs(%c : tensor<8xi32>) attrs = {grouped} {
  ^bb0(%x0: i32, %y0: i32):
    %s = arith.addi %x0, %y0 : i32
    linalg.yield %s : i32
  } -> tensor<8xi32>
  %p = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<8xi32>) outs(%d : tensor<8xi32>) attrs = {mislabelled} {
  ^bb0(%x0: i32, %y0: i32):
    %s = arith.addi %x0, %y0 : i32
    linalg.yield %s : i32
  } -> tensor<8xi32>
  return %r, %q, %p : tensor<8xi32>, tensor<8xi32>, tensor<8xi32>
}

func.func @looped(%c: tensor<8xi32>) -> (tensor<8xi32>) {
  %seven = arith.constant 7 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %buffer = memref.alloc() : memref<i32>
  %z = linalg.fill ins(%seven : i32) outs(%c : tensor<8xi32>) -> tensor<8xi32>
  %r = scf.for %i = %c0 to %c1 step %c1 iter_args(%all = %z) -> tensor<8xi32> {
    memref.store %seven, %buffer[] : memref<i32>
    scf.yield %all : tensor<8xi32>
  }
  return %r : tensor<8xi32>
}

func.func @threads(%a: memref<8xi32>) {
  %one = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
      threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
    memref.store %seven, %a[%one] : memref<8xi32>
    scf.forall (%i) in (8) {
      memref.store %seven, %a[%i] : memref<8xi32>
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}

func.func @blocks(%a: memref<8xi32>) {
  %one = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
      threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
    memref.store %seven, %a[%one] : memref<8xi32>
    scf.forall (%i) in (8) {
      memref.store %seven, %a[%i] : memref<8xi32>
    } {mapping = [#gpu.block<x>]}
    gpu.terminator
  }
  return
}

func.func @warps(%a: memref<8xi32>) {
  %one = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
      threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
    scf.forall (%i) in (8) {
      memref.store %seven, %a[%i] : memref<8xi32>
    } {mapping = [#gpu.warp<x>]}
    gpu.terminator
  }
  return
}

func.func @nested(%a: memref<8xi32>) {
  %one = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
      threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
    scf.forall (%j) in (8) {
      scf.forall (%i) in (8) {
        memref.store %seven, %a[%i] : memref<8xi32>
      } {mapping = [#gpu.thread<x>]}
    } {mapping = [#gpu.thread<y>]}
    gpu.terminator
  }
  return
}
// -----
transform.named_sequence @wrong_kind(%f: !op {transform.readonly})
    attributes {on = "layer", error = "is not a structured op"} {
  %op = FIND(arith.constant)
  %t, %l:1 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @too_many_sizes_for_a_later_target(%f: !op {transform.readonly})
    attributes {on = "layer", error = "more sizes than the op has loops"} {
  %op = transform.structured.match ops{["linalg.matmul", "linalg.generic"]} in %f : (!op) -> !op
  %t, %l:3 = transform.structured.tile_using_for %op tile_sizes [2, 2, 2] : (!op) -> (!op, !op, !op, !op)
  transform.yield
}

transform.named_sequence @negative_size(%f: !op {transform.readonly})
    attributes {on = "layer", error = "negative"} {
  %op = FIND(matmul)
  %t, %l:1 = transform.structured.tile_using_for %op tile_sizes [-2] : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @size_from_behind(%f: !op {transform.readonly})
    attributes {on = "layer", error = "where the op cannot use it"} {
  %op = FIND(matmul)
  %size = FIND(arith.index_cast)
  %t, %l:1 = transform.structured.tile_using_for %op tile_sizes [%size] : (!op, !op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @size_that_is_no_index(%f: !op {transform.readonly})
    attributes {on = "layer", error = "of the type index"} {
  %op = FIND(matmul)
  %size = FIND(arith.constant)
  %t, %l:1 = transform.structured.tile_using_for %op tile_sizes [%size] : (!op, !op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @no_permutation(%f: !op {transform.readonly})
    attributes {on = "layer", error = "no permutation"} {
  %op = FIND(matmul)
  %t, %l:2 = transform.structured.tile_using_for %op tile_sizes [2, 2] interchange = [0, 2] : (!op) -> (!op, !op, !op)
  transform.yield
}

transform.named_sequence @parallel_reduction(%f: !op {transform.readonly})
    attributes {on = "layer", error = "would race"} {
  %op = FIND(matmul)
  %t, %l = transform.structured.tile_using_forall %op tile_sizes [0, 0, 2] : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @reduction_called_parallel(%f: !op {transform.readonly})
    attributes {on = "odd_maps", error = "would race"} {
  %op = transform.structured.match attributes {mislabelled} in %f : (!op) -> !op
  %t, %l = transform.structured.tile_using_forall %op num_threads [0, 2] : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @short_mapping(%f: !op {transform.readonly})
    attributes {on = "layer", error = "one entry for each size"} {
  %op = FIND(matmul)
  %t, %l = transform.structured.tile_using_forall %op num_threads [2, 2] (mapping = [#gpu.block<x>]) : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @reversed(%f: !op {transform.readonly})
    attributes {on = "odd_maps", error = "runs backwards"} {
  %op = transform.structured.match attributes {reversed} in %f : (!op) -> !op
  %t, %l:1 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @tiles_across_groups(%f: !op {transform.readonly})
    attributes {on = "odd_maps", error = "no multiple of"} {
  %op = transform.structured.match attributes {grouped} in %f : (!op) -> !op
  %t, %l:1 = transform.structured.tile_using_for %op tile_sizes [3] : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @interchange_of_a_named_op(%f: !op {transform.readonly})
    attributes {on = "layer", error = "generalize it first"} {
  %op = FIND(matmul)
  %t = transform.structured.interchange %op iterator_interchange = [1, 0, 2] : (!op) -> !op
  transform.yield
}

transform.named_sequence @loops_on_tensors(%f: !op {transform.readonly})
    attributes {on = "layer", error = "only an op on memrefs"} {
  %op = FIND(matmul)
  %t = transform.structured.convert_to_loops %op : (!op) -> !op
  transform.yield
}

transform.named_sequence @buffers_that_may_overlap(%f: !op {transform.readonly})
    attributes {on = "buffers", error = "irkit.assume_independent"} {
  %op = FIND(generic)
  %t, %l:1 = transform.structured.fuse %op tile_sizes [4] : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @buffer_with_no_producer(%f: !op {transform.readonly})
    attributes {on = "buffers", error = "no structured op before it"} {
  %op = FIND(fill)
  %t, %l:1 = transform.structured.fuse %op tile_sizes [4] : (!op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @unused_producer(%f: !op {transform.readonly})
    attributes {on = "looped", error = "does not use the producer"} {
  %op = FIND(fill)
  %store = FIND(memref.store)
  %fused, %around = transform.structured.fuse_into_containing_op %op into %store : (!op, !op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @allocation(%f: !op {transform.readonly})
    attributes {on = "looped", error = "may have memory effects"} {
  %op = FIND(memref.alloc)
  %loop = FIND(scf.for)
  %fused, %around = transform.structured.fuse_into_containing_op %op into %loop : (!op, !op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @carried_producer(%f: !op {transform.readonly})
    attributes {on = "looped", error = "is an operand of the containing op"} {
  %op = FIND(fill)
  %loop = FIND(scf.for)
  %fused, %around = transform.structured.fuse_into_containing_op %op into %loop : (!op, !op) -> (!op, !op)
  transform.yield
}

transform.named_sequence @too_few_threads(%f: !op {transform.readonly})
    attributes {on = "threads", error = "more trips than the block has threads"} {
  %launch = FIND(gpu.launch)
  %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [4, 4, 1] : (!op) -> !op
  transform.yield
}

transform.named_sequence @too_many_threads(%f: !op {transform.readonly})
    attributes {on = "threads", error = "from 1 to 1024 threads"} {
  %launch = FIND(gpu.launch)
  %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [1024, 2, 1] : (!op) -> !op
  transform.yield
}

transform.named_sequence @store_by_all_threads(%f: !op {transform.readonly})
    attributes {on = "threads", error = "all threads may run"} {
  %launch = FIND(gpu.launch)
  %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [8, 1, 1] : (!op) -> !op
  transform.yield
}

transform.named_sequence @store_by_all_lanes(%f: !op {transform.readonly})
    attributes {on = "warps", error = "all lanes may run"} {
  %launch = FIND(gpu.launch)
  %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [256, 1, 1] : (!op) -> !op
  transform.yield
}

transform.named_sequence @nested_threads(%f: !op {transform.readonly})
    attributes {on = "nested", error = "only an scf.forall over lanes"} {
  %launch = FIND(gpu.launch)
  %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [8, 8, 1] : (!op) -> !op
  transform.yield
}

transform.named_sequence @store_by_all_blocks(%f: !op {transform.readonly})
    attributes {on = "blocks", error = "all blocks may run"} {
  %launch = FIND(gpu.launch)
  %mapped = transform.gpu.map_forall_to_blocks %launch grid_dims = [8, 1, 1] : (!op) -> !op
  transform.yield
}

transform.named_sequence @too_few_blocks(%f: !op {transform.readonly})
    attributes {on = "blocks", error = "more trips than the grid"} {
  %launch = FIND(gpu.launch)
  %mapped = transform.gpu.map_forall_to_blocks %launch grid_dims = [4, 1, 1] : (!op) -> !op
  transform.yield
}
