/* The code that releases.irkdef names. */
#include "bytecode/release/structure.h"
#include "dialects/memref/shape_changes.h"

static void assume_alignment_up(irk_draft *draft) {
    irk_draft_resize_results(draft, 1, irk_op_operand_type(draft->op, 0));
}

static void assume_alignment_down(irk_draft *draft) {
    if (irk_op_has_shape(draft->op, draft->row)) {
        irk_value_replace_uses(irk_op_result(draft->op, 0), irk_op_operand(draft->op, 0));
        irk_draft_resize_results(draft, 0, (irk_type){0});
    }
}

static void transpose_down(irk_draft *draft) {
    const irk_node *result = irk_type_node(draft->module, irk_op_result_type(draft->op, 0));
    if (irk_node_child(draft->module, result, 1)->kind != IRK_ATTRIBUTE_STRIDED_LAYOUT) {
        irk_draft_refuse(draft, "in %s its result must have a `strided` layout", IRK_NEXT_VERSION(draft));
    }
}

static const irk_named_restructuring functions[] = {
    IRK_RESTRUCTURING(transpose_down),        IRK_RESTRUCTURING(irk_reshape_down),
    IRK_RESTRUCTURING(irk_dim_down),          IRK_RESTRUCTURING(assume_alignment_up),
    IRK_RESTRUCTURING(assume_alignment_down), IRK_RESTRUCTURING(irk_expand_shape_up),
    IRK_RESTRUCTURING(irk_expand_shape_down),
};

const irk_hook_table irk_memref_releases = {IRK_RESTRUCTURINGS(functions)};
