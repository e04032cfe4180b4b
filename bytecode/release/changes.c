/* The list of exceptions. Slots that come and go, defaults, operand groups, and
 * arrays or flags that change their storage all follow from the rows, and need no line here. */
#include "bytecode/release/changes.h"

#include "bytecode/release/structure.h"

#define OP(old, new) {.kind = IRK_RENAMED_OP, .ops = (new), .old_name = (old), .new_name = (new)}
#define RETIRED(old, new) {.kind = IRK_RETIRED_OP, .ops = (new), .old_name = (old), .new_name = (new)}
#define ATTRIBUTE(list, old, new)                                                                            \
    {.kind = IRK_RENAMED_ATTRIBUTE, .ops = (list), .old_name = (old), .new_name = (new)}
#define RENUMBERED(list, name, table)                                                                        \
    {.kind = IRK_RENUMBERED_CASES,                                                                           \
     .ops = (list),                                                                                          \
     .new_name = (name),                                                                                     \
     .numbers = (table),                                                                                     \
     .count = IRK_COUNT_OF(table)}
#define MORE_CASES(list, name, old_count)                                                                    \
    {.kind = IRK_ADDED_CASES, .ops = (list), .new_name = (name), .count = (old_count)}
#define VALUE(list, old, old_text, new, new_text)                                                            \
    {.kind = IRK_CHANGED_VALUE,                                                                              \
     .ops = (list),                                                                                          \
     .old_name = (old),                                                                                      \
     .old_value = (old_text),                                                                                \
     .new_name = (new),                                                                                      \
     .new_value = (new_text)}
#define ADDED(list, name, text) VALUE(list, NULL, NULL, name, text)
#define REMOVED(list, name, text) VALUE(list, name, text, NULL, NULL)
#define OPERAND(list, at, name)                                                                              \
    {.kind = IRK_CONSTANT_OPERAND, .ops = (list), .position = (at), .new_name = (name)}
#define RESULT(list) {.kind = IRK_ADDED_RESULT, .ops = (list)}
#define CODE(list, going_up, going_down)                                                                     \
    {.kind = IRK_RESTRUCTURED, .ops = (list), .up = (going_up), .down = (going_down)}

#define COMBINING_OPS                                                                                        \
    "vector.contract,vector.multi_reduction,vector.outerproduct,vector.reduction,vector.scan"
#define INTEGER_WMMA_OPS "rocdl.wmma.i32.16x16x16.iu4,rocdl.wmma.i32.16x16x16.iu8,rocdl.wmma.i32.16x16x32.iu4"

static const uint8_t atomic_kinds_in_22[] = {0, 1, 3, 4, 6, 7, 8, 10, 11, 12, 13, 14, 2, 5, 9};

static const irk_change changes_in_17[] = {
    MORE_CASES("llvm.atomicrmw", "bin_op", 13),
    ADDED("gpu.launch", "workgroup_attributions", "0 : i64"),
    ADDED("llvm.func", "unnamed_addr", "0 : i64"),
    REMOVED("llvm.fence", "syncscope", "\"\""),
    OPERAND("llvm.intr.abs", 1, "is_int_min_poison"),
    OPERAND("llvm.intr.ctlz,llvm.intr.cttz", 1, "is_zero_poison"),
    OPERAND("llvm.intr.is.fpclass", 1, "bit"),
    OPERAND("llvm.intr.memcpy,llvm.intr.memcpy.inline,llvm.intr.memmove,llvm.intr.memset", 3, "isVolatile"),
    OPERAND("llvm.intr.memcpy.inline", 2, "len"),
    OPERAND("llvm.intr.prefetch", 3, "cache"),
    OPERAND("llvm.intr.prefetch", 2, "hint"),
    OPERAND("llvm.intr.prefetch", 1, "rw"),
    CODE("llvm.br,llvm.cond_br,llvm.load,llvm.store", irk_refuse_metadata_symbols,
         irk_refuse_metadata_symbols),
    OP("scf.foreach_thread", "scf.forall"),
    OP("scf.foreach_thread.perform_concurrently", "scf.forall.in_parallel"),
    CODE("scf.forall", irk_forall_up, irk_forall_down),
    RESULT("transform.loop.outline,transform.structured.fuse_into_containing_op,transform.structured.pad"),
};

static const irk_change changes_in_19[] = {
    CODE("affine.for", irk_affine_for_up, irk_affine_for_down),
    ATTRIBUTE("affine.for", "lower_bound", "lowerBoundMap"),
    ATTRIBUTE("affine.for", "step", "step"),
    ATTRIBUTE("affine.for", "upper_bound", "upperBoundMap"),
    ATTRIBUTE("affine.load,affine.prefetch,affine.store,affine.vector_load,affine.vector_store", "map",
              "map"),
    MORE_CASES("affine.parallel", "reductions", 13),
    MORE_CASES("memref.atomic_rmw", "kind", 13),
    MORE_CASES("transform.structured.match", "interface", 2),
    OP("arith.maxf", "arith.maximumf"),
    OP("arith.minf", "arith.minimumf"),
    VALUE(COMBINING_OPS, "kind", "#vector.kind<maxf>", "kind", "#vector.kind<maximumf>"),
    VALUE(COMBINING_OPS, "kind", "#vector.kind<minf>", "kind", "#vector.kind<minimumf>"),
    ATTRIBUTE("gpu.func", "gpu.known_block_size", "known_block_size"),
    ATTRIBUTE("gpu.func", "gpu.known_grid_size", "known_grid_size"),
    ATTRIBUTE("gpu.module", "sym_name", "sym_name"),
    CODE("llvm.call,llvm.invoke", irk_variadic_call_up, irk_variadic_call_down),
    ATTRIBUTE("llvm.func", "sym_visibility", "sym_visibility"),
    CODE("llvm.intr.vector.insert", irk_swap_operands, irk_swap_operands),
    VALUE("llvm.intr.vector.reduce.fadd,llvm.intr.vector.reduce.fmul", "reassoc", "true", "fastmathFlags",
          "#llvm.fastmath<reassoc>"),
    OP("llvm.mlir.null", "llvm.mlir.zero"),
    CODE("llvm.mlir.zero", NULL, irk_zero_down),
    CODE("memref.expand_shape,tensor.expand_shape", irk_expand_shape_up, irk_expand_shape_down),
    CODE("scf.reduce", irk_reduce_up, irk_reduce_down),
    CODE("scf.yield", irk_yield_up, NULL),
    CODE("transform.get_result", irk_result_number_up, irk_result_number_down),
    OP("transform.structured.masked_vectorize", "transform.structured.vectorize"),
    OP("transform.structured.tile", "transform.structured.tile_using_for"),
    OP("transform.structured.tile_reduction_using_scf", "transform.structured.tile_reduction_using_for"),
    OP("transform.structured.tile_to_forall_op", "transform.structured.tile_using_forall"),
    OP("transform.structured.vectorize", "transform.structured.vectorize_children_and_apply_patterns"),
    ATTRIBUTE("transform.structured.pad", "pad_to_multiple_of", "static_pad_to_multiple_of"),
    VALUE("transform.structured.pad", "copy_back", "false", "copy_back_op", "\"none\""),
    ATTRIBUTE("transform.structured.split", "static_split_point", "static_chunk_sizes"),
    RESULT("transform.structured.pad"),
    CODE("transform.loop.peel", irk_refuse_peel, irk_refuse_peel),
    ATTRIBUTE("vector.extract,vector.insert", "position", "static_position"),
    ATTRIBUTE("vector.transpose", "transp", "permutation"),
    CODE("vector.transfer_read,vector.transfer_write", irk_in_bounds_up, irk_in_bounds_down),
};

static const irk_change changes_in_20[] = {
    MORE_CASES("llvm.atomicrmw", "bin_op", 17),
    ATTRIBUTE("affine.if", "condition", "condition"),
    CODE("gpu.module", NULL, irk_gpu_module_down),
    CODE("gpu.module_end", irk_draft_erase, NULL),
    OP("vector.warp_execute_on_lane_0", "gpu.warp_execute_on_lane_0"),
    CODE("gpu.yield,vector.yield", irk_warp_yield_up, irk_warp_yield_down),
    ADDED("llvm.call,llvm.call_intrinsic,llvm.intr.assume,llvm.invoke", "op_bundle_sizes", "array<i32>"),
    ATTRIBUTE("llvm.func", "memory", "memory_effects"),
    OP("llvm.intr.experimental.stepvector", "llvm.intr.stepvector"),
    CODE("llvm.mlir.global", irk_debug_expression_up, irk_debug_expression_down),
    ATTRIBUTE("transform.structured.pad", "pack_paddings", "nofold_flags"),
};

static const irk_change changes_in_21[] = {
    MORE_CASES("llvm.atomicrmw", "bin_op", 19),
    VALUE("llvm.getelementptr", "inbounds", "unit", "noWrapFlags", "3 : i32"),
    CODE("llvm.mlir.global_ctors,llvm.mlir.global_dtors", irk_constructor_data_up, irk_constructor_data_down),
    CODE("memref.assume_alignment", irk_assume_alignment_up, irk_assume_alignment_down),
    OPERAND("rocdl.cvt.f32.bf8,rocdl.cvt.f32.fp8", 1, "byteSel"),
    OPERAND("rocdl.cvt.pk.bf8.f32,rocdl.cvt.pk.fp8.f32", 3, "wordSel"),
    OPERAND("rocdl.cvt.sr.bf8.f32,rocdl.cvt.sr.fp8.f32", 3, "byteSel"),
    OPERAND("rocdl.global.load.lds", 4, "aux"),
    OPERAND("rocdl.global.load.lds", 3, "offset"),
    OPERAND("rocdl.global.load.lds", 2, "size"),
    OP("rocdl.waitcnt", "rocdl.s.waitcnt"),
    VALUE("transform.apply_registered_pass", "options", "\"\"", "options", "{}"),
};

static const irk_change changes_in_22[] = {
    RENUMBERED("affine.parallel", "reductions", atomic_kinds_in_22),
    RENUMBERED("memref.atomic_rmw", "kind", atomic_kinds_in_22),
    CODE("amdgpu.fat_raw_buffer_cast", irk_valid_bytes_up, irk_valid_bytes_down),
    CODE("amdgpu.wmma", irk_wmma_up, NULL),
    ADDED("amdgpu.wmma", "k", "16 : i32"),
    ADDED("amdgpu.wmma", "m", "16 : i32"),
    ADDED("amdgpu.wmma", "n", "16 : i32"),
    ATTRIBUTE("gpu.launch", "kernelFunc", "function"),
    ATTRIBUTE("gpu.launch", "kernelModule", "module"),
    OPERAND("gpu.rotate", 2, "width"),
    OPERAND("gpu.rotate", 1, "offset"),
    REMOVED("llvm.intr.lifetime.end,llvm.intr.lifetime.start", "size", "-1 : i64"),
    ATTRIBUTE("rocdl.s.wait.dscnt", "id", "count"),
    OPERAND("rocdl.wmma.bf16.16x16x16.bf16,rocdl.wmma.f16.16x16x16.f16", 3, "opsel"),
    OPERAND(INTEGER_WMMA_OPS, 5, "clamp"),
    OPERAND(INTEGER_WMMA_OPS, 2, "signB"),
    OPERAND(INTEGER_WMMA_OPS, 0, "signA"),
    ATTRIBUTE("transform.structured.fuse", "tile_interchange", "static_tile_interchange"),
    ATTRIBUTE("transform.structured.fuse", "tile_sizes", "static_tile_sizes"),
    CODE("vector.extractelement,vector.insertelement", irk_element_access_up, NULL),
    RETIRED("vector.splat", "vector.broadcast"),
};

#define STEP(release)                                                                                        \
    case release: {                                                                                          \
        _Static_assert(IRK_COUNT_OF(changes_in_##release) <= IRK_MAX_STEP_CHANGES, "too many changes");      \
        return (irk_step_changes){changes_in_##release, IRK_COUNT_OF(changes_in_##release)};                 \
    }

irk_step_changes irk_changes_in(uint32_t release) {
    switch (release) {
        STEP(17)
        STEP(19)
        STEP(20)
        STEP(21)
        STEP(22)
    default:
        return (irk_step_changes){0};
    }
}
