module attributes {transform.with_named_sequence} {
  transform.named_sequence @m(%op: !transform.any_op {transform.consumed}) {
    %p = transform.param.constant 42 -> !transform.param<i64>
    transform.smt.constrain_params(%p) : (!transform.param<i64>) -> () {
    ^bb0(%x: !smt.int):
      %c = smt.int.constant 0
      %l = smt.int.cmp le %c, %x
      smt.assert %l
    }
    %q = transform.smt.constrain_params(%p) : (!transform.param<i64>) -> (!transform.param<i64>) {
    ^bb0(%x: !smt.int):
      smt.yield %x : !smt.int
    }
    %k = transform.tune.knob<"coin"> options = [true, false] -> !transform.any_param
    %j = transform.tune.knob<"t"> = 4 from options = [2, 4] -> !transform.any_param
    transform.tune.alternatives<"a"> selected_region = 1 { transform.yield }, { transform.yield }
    %r = transform.tune.alternatives<"b"> selected_region = %k : !transform.any_param -> !transform.any_op { transform.yield %op : !transform.any_op }, { transform.yield %op : !transform.any_op }
    %d = transform.dlti.query ["a", i32] at %op : (!transform.any_op) -> !transform.any_param
    transform.debug.emit_param_as_remark %p, "m" at %op : !transform.param<i64>, !transform.any_op
    %n = transform.apply_registered_pass "canonicalize" with options = {"top-down" = false, "max-iterations" = %p, n = [1, %k]} to %r : (!transform.any_op, !transform.param<i64>, !transform.any_param) -> !transform.any_op
    %v = transform.get_result %op[0] : (!transform.any_op) -> !transform.any_value
    %desc = transform.xegpu.get_desc_op %v : (!transform.any_value) -> !transform.any_op
    %laid = transform.xegpu.set_desc_layout %desc sg_layout = [8, %p] sg_data = [32, 32] inst_data = [8, 16] slice_dims = [0]
      : (!transform.any_op, !transform.param<i64>) -> !transform.any_op
    transform.xegpu.set_op_layout_attr %op result index = 1 sg_layout = [8, 4] sg_data = [32, 64] : !transform.any_op
    transform.xegpu.set_gpu_launch_threads %op threads = [%p, 4, 1] : !transform.any_op, !transform.param<i64>
    %ahead = transform.xegpu.insert_prefetch %v nb_prefetch = %p : (!transform.any_value, !transform.param<i64>) -> !transform.any_op
    %other = transform.xegpu.convert_layout %v input_sg_layout = [8, 4] input_sg_data = [32, 32]
      target_sg_layout = [4, 8] target_sg_data = [32, 32] : (!transform.any_value) -> !transform.any_op
    %sizes, %chunks = transform.structured.continuous_tile_sizes %op {dimension = 0, target_size = 9} : (!transform.any_op) -> !transform.any_op
    %moved = transform.structured.promote_tensor to 1 %v : !transform.any_value
    %sparse = transform.sparse_tensor.match.sparse_inout %op : (!transform.any_op) -> !transform.any_op
    %blocks = transform.gpu.map_forall_to_blocks %sparse generate_gpu_launch grid_dims = [4, 1, 1] : (!transform.any_op) -> !transform.any_op
    %threads = transform.gpu.map_nested_forall_to_threads %blocks block_dims = [32, 2, 1] sync_after_distribute = false : (!transform.any_op) -> !transform.any_op
    %for:4 = transform.structured.tile_reduction_using_for %threads reduction_dims = [1] by tile_sizes = [0, 5]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %all:4 = transform.structured.tile_reduction_using_forall %for#1 by num_threads = [0, 5] tile_sizes = [0, 3] mapping = [#gpu.thread<x>]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.affine.simplify_bounded_affine_ops %all#0 with [%all#1 : !transform.any_op] within [0] and [8] : !transform.any_op
    %called = transform.func.cast_and_call @callee(%v) -> %v after %op {
      transform.type_conversion.tensor.cast_shape_dynamic_dims
    } : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
    transform.yield
  }
}
