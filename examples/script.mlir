// Finds the loop around the MFMAs of either GEMM here, and asks LLVM for two waves per SIMD in its kernel.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %mfmas = transform.structured.match ops{["amdgpu.mfma"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop = transform.get_parent_op %mfmas {op_name = "scf.for", deduplicate} : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %loop, "this is the hot loop" : !transform.any_op

    %kernel = transform.get_parent_op %loop {isolated_from_above} : (!transform.any_op) -> !transform.any_op
    %waves = transform.param.constant 2 : i32 -> !transform.any_param
    transform.annotate %kernel "rocdl.waves_per_eu" = %waves : !transform.any_op, !transform.any_param
    transform.yield
  }
}
