/* The rules of StableHLO's ops, after its specification. Each runs on an op that has passed the checks of its
 * row and of its element types. */
#ifndef IRK_DIALECTS_STABLEHLO_VERIFY_RULES_H
#define IRK_DIALECTS_STABLEHLO_VERIFY_RULES_H

#include "dialects/stablehlo/verify/elements.h"

/* What the row's `interfaces` say of compatible types, and the classes of elements. */
irk_status irk_hlo_verify_types(irk_op op, uint32_t classes);

/* elementwise.c */
irk_status irk_hlo_verify_add(irk_op op);
irk_status irk_hlo_verify_real_result(irk_op op);
irk_status irk_hlo_verify_same_shape(irk_op op);
irk_status irk_hlo_verify_complex(irk_op op);
irk_status irk_hlo_verify_clamp(irk_op op);
irk_status irk_hlo_verify_select(irk_op op);
irk_status irk_hlo_verify_bitcast(irk_op op);
irk_status irk_hlo_verify_quantize(irk_op op);
irk_status irk_hlo_verify_dequantize(irk_op op);
irk_status irk_hlo_verify_batch_norm(irk_op op);

/* values.c */
irk_status irk_hlo_verify_constant(irk_op op);
irk_status irk_hlo_verify_iota(irk_op op);
irk_status irk_hlo_verify_dynamic_iota(irk_op op);
irk_status irk_hlo_verify_rng(irk_op op);
irk_status irk_hlo_verify_rng_bits(irk_op op);
irk_status irk_hlo_verify_scalar_result(irk_op op);
irk_status irk_hlo_verify_get_size(irk_op op);
irk_status irk_hlo_verify_set_size(irk_op op);
irk_status irk_hlo_verify_tuple(irk_op op);
irk_status irk_hlo_verify_tuple_element(irk_op op);
irk_status irk_hlo_verify_barrier(irk_op op);

/* The result has the rank that the operand's length gives, and the sizes in it if it is a constant. */
irk_status irk_hlo_require_shape_operand(irk_op op, uint32_t operand);

/* movement.c */
irk_status irk_hlo_verify_broadcast(irk_op op);
irk_status irk_hlo_verify_broadcast_in_dim(irk_op op);
irk_status irk_hlo_verify_dynamic_broadcast(irk_op op);
irk_status irk_hlo_verify_concatenate(irk_op op);
irk_status irk_hlo_verify_pad(irk_op op);
irk_status irk_hlo_verify_dynamic_pad(irk_op op);
irk_status irk_hlo_verify_reshape(irk_op op);
irk_status irk_hlo_verify_dynamic_reshape(irk_op op);
irk_status irk_hlo_verify_reverse(irk_op op);
irk_status irk_hlo_verify_transpose(irk_op op);

/* indexing.c */
irk_status irk_hlo_verify_slice(irk_op op);
irk_status irk_hlo_verify_dynamic_slice(irk_op op);
irk_status irk_hlo_verify_update_slice(irk_op op);
irk_status irk_hlo_verify_real_dynamic_slice(irk_op op);
irk_status irk_hlo_verify_gather(irk_op op);
irk_status irk_hlo_verify_dynamic_gather(irk_op op);
irk_status irk_hlo_verify_scatter(irk_op op);

/* algebra.c */
irk_status irk_hlo_verify_dot(irk_op op);
irk_status irk_hlo_verify_dot_general(irk_op op);
irk_status irk_hlo_verify_cholesky(irk_op op);
irk_status irk_hlo_verify_triangular_solve(irk_op op);
irk_status irk_hlo_verify_fft(irk_op op);

/* Checks the batching and contracting dimensions in a slot, and gathers them for each operand. */
irk_status irk_hlo_take_dot_dimensions(irk_op op, const char *slot, irk_hlo_dimensions *left,
                                       irk_hlo_dimensions *right);

/* What a dot and a convolution ask of their precisions and of quantized elements. */
irk_status irk_hlo_require_precisions(irk_op op);
irk_status irk_hlo_require_quantized_product(irk_op op);

/* windows.c */
irk_status irk_hlo_verify_convolution(irk_op op);
irk_status irk_hlo_verify_dynamic_convolution(irk_op op);
irk_status irk_hlo_verify_reduce_window(irk_op op);
irk_status irk_hlo_verify_select_and_scatter(irk_op op);

/* regions.c */
irk_status irk_hlo_verify_reduce(irk_op op);
irk_status irk_hlo_verify_map(irk_op op);
irk_status irk_hlo_verify_sort(irk_op op);
irk_status irk_hlo_verify_case(irk_op op);
irk_status irk_hlo_verify_branches(irk_op op);
irk_status irk_hlo_verify_while(irk_op op);

static inline irk_block irk_hlo_block(irk_op op, uint32_t region) {
    return irk_region_first_block(irk_op_region(op, region));
}

/* What the block's terminator gives. */
static inline irk_shape irk_hlo_yield(irk_block block, uint32_t position) {
    return irk_operand_shape(irk_block_last_op(block), position);
}

irk_status irk_hlo_require_arity(irk_op op, irk_block block, uint32_t argument_count, uint32_t yield_count);
irk_status irk_hlo_require_predicate(irk_op op, irk_block block);

/* The block, whose arity has passed, folds elements of `input` into its accumulator at `position`, which
 * starts as `initial`. That may be an element type, for a scalar. */
irk_status irk_hlo_require_reducer(irk_op op, irk_block block, uint32_t position, irk_shape input,
                                   irk_shape initial);

/* The op has a result for each of `count` inputs, and its first region makes one value of two for each. */
irk_status irk_hlo_require_combiner(irk_op op, uint32_t count);

/* The first half of the operands are inputs of one shape, the rest their initial values, and the first region
 * reduces them to results of the expected shape. */
irk_status irk_hlo_require_reduction(irk_op op, const irk_hlo_expected *expected);

/* communication.c */
irk_status irk_hlo_verify_all_gather(irk_op op);
irk_status irk_hlo_verify_all_reduce(irk_op op);
irk_status irk_hlo_verify_all_to_all(irk_op op);
irk_status irk_hlo_verify_reduce_scatter(irk_op op);
irk_status irk_hlo_verify_collective_broadcast(irk_op op);
irk_status irk_hlo_verify_collective_permute(irk_op op);
irk_status irk_hlo_verify_mesh_use(irk_op op, irk_symbol_tables *tables);
irk_status irk_hlo_verify_infeed(irk_op op);
irk_status irk_hlo_verify_send(irk_op op);
irk_status irk_hlo_verify_recv(irk_op op);
irk_status irk_hlo_verify_async_start(irk_op op);
irk_status irk_hlo_verify_async_done(irk_op op);

/* calls.c */
irk_status irk_hlo_verify_custom_call(irk_op op);
irk_status irk_hlo_verify_composite(irk_op op, irk_symbol_tables *tables);

#endif
