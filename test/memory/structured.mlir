// A payload with a script that goes through each transformation of structured ops.
!op = !transform.any_op
!t = tensor<?x4xf32>
!m = memref<6x4xf32>
module attributes {transform.with_named_sequence} {
  func.func @tensors(%a: !t, %b: tensor<4x4xf32>, %c: !t, %zero: f32) -> !t {
    %z = linalg.fill ins(%zero : f32) outs(%c : !t) -> !t
    %p = linalg.matmul ins(%a, %b : !t, tensor<4x4xf32>) outs(%z : !t) -> !t
    %r = linalg.exp ins(%p : !t) outs(%c : !t) -> !t
    return %r : !t
  }
  func.func @buffers(%a: !m, %b: !m {llvm.noalias}) {
    linalg.copy ins(%a : !m) outs(%b : !m)
    linalg.abs ins(%b : !m) outs(%b : !m)
    return
  }
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %tensors, %buffers = transform.split_handle %functions : (!op) -> (!op, !op)
    %exp = transform.structured.match ops{["linalg.exp"]} in %tensors : (!op) -> !op
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %tensors : (!op) -> !op
    %tile, %threads = transform.structured.tile_using_forall %exp num_threads [3] : (!op) -> (!op, !op)
    %inner, %around = transform.structured.fuse_into_containing_op %matmul into %threads : (!op, !op) -> (!op, !op)
    %generic = transform.structured.generalize %inner : (!op) -> !op
    %turned = transform.structured.interchange %generic iterator_interchange = [1, 0, 2] : (!op) -> !op
    %fused, %loop = transform.structured.fuse %turned tile_sizes [2] {apply_cleanup} : (!op) -> (!op, !op)
    transform.apply_patterns to %tensors { transform.apply_patterns.linalg.tiling_canonicalization } : !op

    %abs = transform.structured.match ops{["linalg.abs"]} in %buffers : (!op) -> !op
    %copy = transform.structured.match ops{["linalg.copy"]} in %buffers : (!op) -> !op
    %part, %blocks = transform.structured.tile_using_forall %abs tile_sizes [4] (mapping = [#gpu.block<x>])
        : (!op) -> (!op, !op)
    %moved, %same = transform.structured.fuse_into_containing_op %copy into %blocks : (!op, !op) -> (!op, !op)
    %scalar = transform.structured.convert_to_loops %part : (!op) -> !op
    %launch = transform.gpu.map_forall_to_blocks %buffers generate_gpu_launch grid_dims = [3, 1, 1] : (!op) -> !op
    transform.yield
  }
}
