#include "ir/analysis/infer.h"

enum {
    RELEASE_WITH_FLAG_FOR_EACH_MEMREF = 17,
};

/* In release 17 the results stood for the memrefs that might be freed. */
static bool one_flag_for_each_retained(const irk_signature *signature, irk_type_vector *results) {
    const irk_op_definition *row = signature->kind->definition;
    bool is_older = irk_module_likely_release(signature->module) <= RELEASE_WITH_FLAG_FOR_EACH_MEMREF;
    irk_span retained = irk_part_span(signature->module, row, signature->slots,
                                      irk_part_find(row, irk_string_of(is_older ? "conditions" : "retained")),
                                      signature->operand_count);
    bool is_added = true;
    for (uint32_t i = 0; i < retained.count && is_added; i++) {
        is_added = irk_signature_add_result(signature, results,
                                            irk_integer_type(signature->module, 1, IRK_SIGNLESS));
    }
    return is_added;
}

static const irk_op_hooks ops[] = {
    {"dealloc", .result_types = one_flag_for_each_retained},
};

const irk_hook_table irk_bufferization_infer = {IRK_OP_HOOKS(ops)};
