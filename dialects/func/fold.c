#include "dialects/common/folding.h"

/* The op keeps its results and attributes, and only changes its kind. */
static bool call_directly(irk_op op) {
    irk_op callee = irk_value_defining_op(irk_op_operand(op, 0));
    if (!irk_op_is(callee, "func.constant")) {
        return false;
    }
    const irk_op_kind *call = irk_module_op_kind(irk_op_module(op), IRK_LITERAL("func.call"));
    irk_named_attribute slots[] = {IRK_NAMED("callee", irk_op_attribute(callee, "value")),
                                   IRK_NAMED("arg_attrs", irk_op_attribute(op, "arg_attrs")),
                                   IRK_NAMED("res_attrs", irk_op_attribute(op, "res_attrs"))};
    irk_value_vector arguments = {0};
    bool is_done = call && irk_append_operands(op, 1, irk_op_operand_count(op) - 1, &arguments);
    if (is_done) {
        irk_op_attributes attributes =
            irk_attributes_distribute(irk_op_module(op), call, 0, slots, IRK_COUNT_OF(slots));
        attributes.discardable = irk_op_discardable_attributes(op);
        is_done = irk_op_set_kind(op, call, attributes) &&
                  irk_op_set_operands(op, arguments.items, arguments.count);
    }
    irk_vector_free(irk_op_context(op), &arguments);
    return is_done;
}

static const irk_op_hooks rows[] = {
    {"call_indirect", .canonicalize = call_directly},
};

const irk_hook_table irk_func_fold = {IRK_OP_HOOKS(rows)};
