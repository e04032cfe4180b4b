#include "ir/analysis/infer.h"

#include "ir/entries/type.h"

/* One base with offsets in a shape gives pointers in that shape. */
static bool infer_sum(const irk_signature *signature, irk_type_vector *results) {
    irk_module *module = irk_signature_module(signature);
    irk_type base = irk_signature_type(signature, "base");
    irk_type sum = irk_node_is_shaped(irk_type_node(module, base))
                       ? base
                       : irk_type_with_element(module, irk_signature_type(signature, "offset"), base);
    return irk_signature_add_result(signature, results, sum);
}

static const irk_op_hooks rules[] = {
    {"ptr_add", .result_types = infer_sum},
};

const irk_hook_table irk_ptr_infer = {IRK_OP_HOOKS(rules)};
