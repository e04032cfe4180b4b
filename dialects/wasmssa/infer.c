/* The result type of wasmssa.local. */
#include "ir/analysis/infer.h"
#include "ir/entries/parameters.h"

static bool local_type(const irk_signature *signature, irk_type_vector *results) {
    irk_module *module = signature->module;
    irk_type held = irk_attribute_type(module, irk_signature_attribute(signature, "type"));
    return held.id && irk_vector_push(module->context, results,
                                      (irk_type){IRK_BUILD_ENTRY(module, "!wasmssa.local", held.id)});
}

static const irk_op_hooks ops[] = {
    {"local", .result_types = local_type},
};

const irk_hook_table irk_wasmssa_infer = {IRK_OP_HOOKS(ops)};
