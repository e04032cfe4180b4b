/* The code that releases.irkdef names. */
#include "bytecode/release/structure.h"

/* An operand of a lower rank was broadcast, and needs a reshape now. */
static void require_one_rank(irk_draft *draft) {
    irk_module *module = draft->module;
    irk_type first = {0};
    for (uint32_t i = 0; i < irk_op_operand_count(draft->op); i++) {
        irk_type type = irk_op_operand_type(draft->op, i);
        if (irk_type_kind(module, type) != IRK_TYPE_TENSOR) {
            continue;
        }
        first = first.id ? first : type;
        if (irk_type_rank(module, type) != irk_type_rank(module, first)) {
            irk_draft_refuse(draft, "in %s its operands must have one rank", IRK_NEXT_VERSION(draft));
            return;
        }
    }
}

static const irk_named_restructuring functions[] = {
    IRK_RESTRUCTURING(require_one_rank),
    IRK_RESTRUCTURING(irk_draft_resize_integers),
};

const irk_hook_table irk_tosa_releases = {IRK_RESTRUCTURINGS(functions)};
