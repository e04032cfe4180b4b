/* The code that releases.irkdef names. */
#include "bytecode/release/structure.h"

static void escape_up(irk_draft *draft) {
    if (irk_draft_get(draft, "bufferization.escape").id &&
        irk_draft_lose(draft, "%s has no 'bufferization.escape'", IRK_NEXT_VERSION(draft))) {
        irk_draft_set(draft, "bufferization.escape", (irk_attribute){0});
    }
}

/* The tensor's type had to be the one that the memref's implies. */
static void encoding_down(irk_draft *draft) {
    irk_type tensor = irk_string_is(draft->name, "bufferization.to_tensor")
                          ? irk_op_result_type(draft->op, 0)
                          : irk_op_operand_type(draft->op, 0);
    if (irk_type_kind(draft->module, tensor) == IRK_TYPE_TENSOR &&
        irk_node_child(draft->module, irk_type_node(draft->module, tensor), 1)->id) {
        irk_draft_refuse(draft, "in %s its tensor cannot have an encoding", IRK_NEXT_VERSION(draft));
    }
}

static const irk_named_restructuring functions[] = {
    IRK_RESTRUCTURING(encoding_down),
    IRK_RESTRUCTURING(escape_up),

};

const irk_hook_table irk_bufferization_releases = {IRK_RESTRUCTURINGS(functions)};
