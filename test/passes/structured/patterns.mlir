// The sets of patterns; see kernels.h.
func.func @casts(%a: tensor<4x6xi32>, %b: tensor<6x2xi32>, %c: tensor<?x?xi32>) -> (tensor<?x?xi32>)
    attributes {outline = "matmul:4x2", sizes = array<i64: 4, 2>} {
  %any = tensor.cast %a : tensor<4x6xi32> to tensor<?x?xi32>
  %r = linalg.matmul ins(%any, %b : tensor<?x?xi32>, tensor<6x2xi32>) outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

func.func @peeled(%a: tensor<10x6xi32>, %b: tensor<6x8xi32>, %c: tensor<10x8xi32>) -> (tensor<10x8xi32>)
    attributes {outline = "for(matmul:4x8) matmul:2x8"} {
  %r = linalg.matmul ins(%a, %b : tensor<10x6xi32>, tensor<6x8xi32>) outs(%c : tensor<10x8xi32>) -> tensor<10x8xi32>
  return %r : tensor<10x8xi32>
}

// Only the first step divides its range.
func.func @whole_steps(%a: memref<12xi32>, %b: memref<10xi32>)
    attributes {outline = "for(add:4) for(add:?)"} {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c12 = arith.constant 12 : index
  scf.for %i = %c0 to %c12 step %c4 {
    %size = affine.min affine_map<(i) -> (4, 12 - i)>(%i)
    %part = memref.subview %a[%i] [%size] [1] : memref<12xi32> to memref<?xi32, strided<[1], offset: ?>>
    linalg.add ins(%part, %part : memref<?xi32, strided<[1], offset: ?>>, memref<?xi32, strided<[1], offset: ?>>)
        outs(%part : memref<?xi32, strided<[1], offset: ?>>)
  }
  %c10 = arith.constant 10 : index
  scf.for %i = %c0 to %c10 step %c4 {
    %size = affine.min affine_map<(i) -> (4, 10 - i)>(%i)
    %part = memref.subview %b[%i] [%size] [1] : memref<10xi32> to memref<?xi32, strided<[1], offset: ?>>
    linalg.add ins(%part, %part : memref<?xi32, strided<[1], offset: ?>>, memref<?xi32, strided<[1], offset: ?>>)
        outs(%part : memref<?xi32, strided<[1], offset: ?>>)
  }
  return
}

func.func @small_temporary(%a: tensor<8xi32>, %c: tensor<8xi32>) -> (tensor<8xi32>)
    attributes {outline = "for(add:2 mul:2)"} {
  %e = tensor.empty() : tensor<8xi32>
  %p = linalg.add ins(%a, %a : tensor<8xi32>, tensor<8xi32>) outs(%e : tensor<8xi32>) -> tensor<8xi32>
  %r = linalg.mul ins(%p, %a : tensor<8xi32>, tensor<8xi32>) outs(%c : tensor<8xi32>) -> tensor<8xi32>
  return %r : tensor<8xi32>
}

func.func @no_subviews(%a: memref<10x6xi32>, %b: memref<6x8xi32>, %c: memref<10x8xi32>)
    attributes {outline = "for(for(for(for(for()))))"} {
  linalg.matmul ins(%a, %b : memref<10x6xi32>, memref<6x8xi32>) outs(%c : memref<10x8xi32>)
  return
}
// -----
transform.named_sequence @casts(%f: !op {transform.readonly}) {
  transform.apply_patterns to %f {
    transform.apply_patterns.linalg.tiling_canonicalization
  } : !op
  transform.yield
}

transform.named_sequence @peeled(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %t, %l:1 = transform.structured.tile_using_for %op tile_sizes [4] : (!op) -> (!op, !op)
  %for = transform.cast %l : !op to !transform.op<"scf.for">
  %main, %rest = transform.loop.peel %for : (!transform.op<"scf.for">) -> (!op, !op)
  transform.apply_patterns to %f {
    transform.apply_patterns.canonicalization
  } : !op
  transform.yield
}

transform.named_sequence @whole_steps(%f: !op {transform.readonly}) {
  transform.apply_patterns to %f {
    transform.apply_patterns.scf.for_loop_canonicalization
    transform.apply_patterns.canonicalization
  } : !op
  transform.yield
}

transform.named_sequence @small_temporary(%f: !op {transform.readonly}) {
  %op = FIND(mul)
  %t, %l:1 = transform.structured.fuse %op tile_sizes [2] : (!op) -> (!op, !op)
  transform.apply_patterns to %f {
    transform.apply_patterns.tensor.fold_tensor_empty
  } : !op
  %empty = FIND(tensor.empty)
  %small = transform.structured.match ops{["tensor.empty"]} filter_result_type = tensor<2xi32> in %f : (!op) -> !op
  %only = transform.split_handle %small : (!op) -> !op
  %same = transform.split_handle %empty : (!op) -> !op
  transform.yield
}

transform.named_sequence @no_subviews(%f: !op {transform.readonly}) {
  %op = FIND(matmul)
  %t, %l:2 = transform.structured.tile_using_for %op tile_sizes [4, 3] : (!op) -> (!op, !op, !op)
  %loops = transform.structured.convert_to_loops %t : (!op) -> !op
  transform.apply_patterns to %f {
    transform.apply_patterns.memref.fold_memref_alias_ops
  } : !op
  %views = FIND(memref.subview)
  transform.match.operation_empty %views : !op
  transform.yield
}
