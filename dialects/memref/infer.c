/* The result types of memref's ops that its rows do not give. */
#include "ir/analysis/infer.h"

static bool distinct_objects_types(const irk_signature *signature, irk_type_vector *results) {
    bool is_whole = true;
    for (uint32_t i = 0; i < signature->operand_count && is_whole; i++) {
        is_whole = irk_vector_push(signature->module->context, results, signature->operand_types[i]);
    }
    return is_whole;
}

/* The base buffer, the offset, and a size and a stride for each dimension. */
static bool strided_metadata_types(const irk_signature *signature, irk_type_vector *results) {
    irk_module *module = signature->module;
    const irk_node *source = irk_type_node(module, irk_signature_type(signature, "source"));
    if (source->kind != IRK_TYPE_MEMREF) {
        return false;
    }
    irk_type base = irk_memref_type(module, NULL, 0, irk_node_type(source, 0), (irk_attribute){0},
                                    irk_node_attribute(source, 2));
    irk_type index = irk_index_type(module);
    bool is_whole = irk_vector_push(module->context, results, base);
    for (uint64_t i = 0; i <= 2ULL * source->number_count && is_whole; i++) {
        is_whole = irk_vector_push(module->context, results, index);
    }
    return is_whole;
}

static const irk_op_hooks ops[] = {
    {"distinct_objects", .result_types = distinct_objects_types},
    {"extract_strided_metadata", .result_types = strided_metadata_types},
};

const irk_hook_table irk_memref_infer = {IRK_OP_HOOKS(ops)};
