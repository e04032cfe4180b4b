/* What the transformations that give a structured op other operands share. */
#ifndef IRK_PASSES_STRUCTURED_OPERANDS_H
#define IRK_PASSES_STRUCTURED_OPERANDS_H

#include "passes/structured/lowering.h"

/* Refuses a tensor with an encoding, and a body that is no region or has memory effects. */
const char *irk_check_plain(const irk_structured *view);

/* Whether an op of a body may also run at points that the loops do not have. */
bool irk_is_defined_everywhere(irk_op op);

static inline irk_type irk_operand_element(const irk_structured *view, uint32_t operand) {
    return irk_structured_element(view->module, irk_op_operand_type(view->op, operand));
}

static inline irk_loop_set irk_loops_of_operand(const irk_structured *view, uint32_t operand) {
    irk_affine map = irk_structured_map(view, operand);
    return irk_loops_used(&map);
}

/* What the body gives for an output, counted among all operands. */
static inline irk_value irk_yielded_for(const irk_structured *view, uint32_t operand) {
    return irk_op_operand(irk_block_last_op(view->body), operand - view->input_count);
}

/* All of a value. A size is a number only where its type has one. */
void irk_build_whole_box(const irk_builder *builder, irk_value shaped, irk_box *box);

/* Sizes as a type and an op that makes a value of it take them. */
typedef struct {
    int64_t numbers[IRK_MAX_LOOPS];
    irk_value values[IRK_MAX_LOOPS];
    uint32_t value_count;
} irk_split_sizes;

irk_split_sizes irk_split_mixed(const irk_mixed_number *sizes, uint32_t rank);

/* A `tensor.empty`, or with `allocates` a `bufferization.alloc_tensor`. */
irk_value irk_build_empty(const irk_builder *builder, const irk_mixed_number *sizes, uint32_t rank,
                          irk_type element, bool allocates);

/* The `reassociation` of a reshape: a list of `count` runs of dimensions, of these lengths. */
irk_attribute irk_reassociation(irk_module *module, const uint32_t *lengths, uint32_t count);

/* The attribute called `name`, whose one parameter is an enum, for a case of that. */
irk_attribute irk_case_attribute(irk_module *module, const char *name, const char *spelling);

#endif
