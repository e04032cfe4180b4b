/* The changes between releases that need code. Each takes a draft across the step that lists it, and either
 * refuses the op or edits it, never both. New ops are made in the form of the conversion's target. */
#ifndef IRK_BYTECODE_RELEASE_STRUCTURE_H
#define IRK_BYTECODE_RELEASE_STRUCTURE_H

#include "bytecode/release/draft.h"

/* Replaces `removed_count` operands from `position` on. */
void irk_draft_splice_operands(irk_draft *draft, uint32_t position, uint32_t removed_count,
                               const irk_value *added, uint32_t added_count);

/* Drops unused results from the end, or adds results of `type` there. */
void irk_draft_resize_results(irk_draft *draft, uint32_t count, irk_type type);

/* The function that dialects/releases.irkdef calls by this name, or NULL. */
irk_restructuring *irk_restructuring_find(irk_string name);

/* structure_regions.c */
void irk_affine_for_up(irk_draft *draft);
void irk_affine_for_down(irk_draft *draft);
void irk_forall_up(irk_draft *draft);
void irk_forall_down(irk_draft *draft);
void irk_reduce_up(irk_draft *draft);
void irk_reduce_down(irk_draft *draft);
void irk_yield_up(irk_draft *draft);
void irk_refuse_peel(irk_draft *draft);
void irk_gpu_module_down(irk_draft *draft);
void irk_warp_yield_up(irk_draft *draft);
void irk_warp_yield_down(irk_draft *draft);

/* structure_values.c */
void irk_swap_operands(irk_draft *draft);
void irk_expand_shape_up(irk_draft *draft);
void irk_expand_shape_down(irk_draft *draft);
void irk_in_bounds_up(irk_draft *draft);
void irk_in_bounds_down(irk_draft *draft);
void irk_assume_alignment_up(irk_draft *draft);
void irk_assume_alignment_down(irk_draft *draft);
void irk_element_access_up(irk_draft *draft);
void irk_result_number_up(irk_draft *draft);
void irk_result_number_down(irk_draft *draft);
void irk_valid_bytes_up(irk_draft *draft);
void irk_valid_bytes_down(irk_draft *draft);
void irk_wmma_up(irk_draft *draft);

/* structure_llvm.c */
void irk_refuse_metadata_symbols(irk_draft *draft);
void irk_variadic_call_up(irk_draft *draft);
void irk_variadic_call_down(irk_draft *draft);
void irk_zero_down(irk_draft *draft);
void irk_debug_expression_up(irk_draft *draft);
void irk_debug_expression_down(irk_draft *draft);
void irk_constructor_data_up(irk_draft *draft);
void irk_constructor_data_down(irk_draft *draft);

#endif
