/* The result types and effects of vector's ops that its rows do not give. */
#include "ir/analysis/infer.h"
#include "ir/analysis/facts.h"
#include "ir/entries/type.h"

enum {
    /* The most results that vector.to_elements is given, so that a short text cannot ask for gigabytes. */
    MAX_ELEMENT_RESULTS = 1 << 24,
};

/* A vector type under way. */
typedef struct {
    irk_number_vector shape;
    IRK_VECTOR(bool) scalable;
    bool is_cut_short;
} vector_draft;

static void add_dimension(irk_module *module, vector_draft *draft, int64_t size, bool is_scalable) {
    draft->is_cut_short = draft->is_cut_short || !irk_vector_push(module->context, &draft->shape, size) ||
                          !irk_vector_push(module->context, &draft->scalable, is_scalable);
}

static void copy_dimension(irk_module *module, vector_draft *draft, const irk_node *source,
                           uint32_t position) {
    add_dimension(module, draft, source->numbers[position],
                  source->bytes.size && source->bytes.data[position]);
}

/* Appends the vector, or its element type if it has no dimension, and frees the draft. */
static bool finish(irk_module *module, vector_draft *draft, const irk_node *source,
                   irk_type_vector *results) {
    irk_type type = irk_node_type(source, 0);
    if (draft->shape.count && !draft->is_cut_short) {
        type = irk_scalable_vector_type(module, draft->shape.items, draft->scalable.items, draft->shape.count,
                                        type);
    }
    irk_vector_free(module->context, &draft->shape);
    irk_vector_free(module->context, &draft->scalable);
    return !draft->is_cut_short && source->kind == IRK_TYPE_VECTOR &&
           irk_vector_push(module->context, results, type);
}

static const irk_node *vector_operand(const irk_signature *signature, const char *name) {
    irk_type type = irk_signature_type(signature, name);
    bool is_vector = irk_type_kind(signature->module, type) == IRK_TYPE_VECTOR;
    return irk_type_node(signature->module, is_vector ? type : (irk_type){0});
}

static uint32_t rank_of(const irk_node *vector) {
    return vector->kind == IRK_TYPE_VECTOR ? vector->number_count : 0;
}

static bool extract_type(const irk_signature *signature, irk_type_vector *results) {
    irk_module *module = signature->module;
    const irk_node *source = vector_operand(signature, "source");
    vector_draft draft = {0};
    for (uint32_t i = irk_attribute_count(module, irk_signature_attribute(signature, "static_position"));
         i < rank_of(source); i++) {
        copy_dimension(module, &draft, source, i);
    }
    return finish(module, &draft, source, results);
}

/* A vector of one element stands for that element. */
static bool is_same_or_wrapped(irk_module *module, irk_type inferred, irk_type actual) {
    const irk_node *vector = irk_type_node(module, actual);
    return vector->kind == IRK_TYPE_VECTOR && vector->number_count == 1 && vector->numbers[0] == 1 &&
           irk_type_equal(module, irk_node_type(vector, 0), inferred);
}

static bool is_listed(irk_module *module, irk_attribute list, int64_t number) {
    for (uint32_t i = 0; i < irk_attribute_count(module, list); i++) {
        if (irk_array_integer(module, list, i) == number) {
            return true;
        }
    }
    return false;
}

static bool multi_reduction_type(const irk_signature *signature, irk_type_vector *results) {
    irk_module *module = signature->module;
    const irk_node *source = vector_operand(signature, "source");
    vector_draft draft = {0};
    for (uint32_t i = 0; i < rank_of(source); i++) {
        if (!is_listed(module, irk_signature_attribute(signature, "reduction_dims"), i)) {
            copy_dimension(module, &draft, source, i);
        }
    }
    return finish(module, &draft, source, results);
}

static bool shuffle_type(const irk_signature *signature, irk_type_vector *results) {
    irk_module *module = signature->module;
    const irk_node *source = vector_operand(signature, "v1");
    uint32_t length = irk_attribute_count(module, irk_signature_attribute(signature, "mask"));
    if (!length) {
        return false;
    }
    vector_draft draft = {0};
    add_dimension(module, &draft, length, false);
    for (uint32_t i = 1; i < rank_of(source); i++) {
        copy_dimension(module, &draft, source, i);
    }
    return finish(module, &draft, source, results);
}

static bool to_elements_types(const irk_signature *signature, irk_type_vector *results) {
    const irk_node *source = vector_operand(signature, "source");
    int64_t count = irk_type_element_count(signature->module, (irk_type){source->id});
    bool is_whole = count >= 0 && count <= MAX_ELEMENT_RESULTS;
    for (int64_t i = 0; i < count && is_whole; i++) {
        is_whole = irk_vector_push(signature->module->context, results, irk_node_type(source, 0));
    }
    return is_whole;
}

/* A transfer to or from a tensor has no effect. */
static bool visit_transfer(irk_op op, irk_effect_kind kind, irk_effect_visitor *visitor, void *user) {
    irk_value base = irk_op_named_value(op, "base", 0);
    if (irk_value_is_memref(base)) {
        visitor(user, &(irk_effect){kind, "Default", base});
    }
    return true;
}

static bool transfer_read_effects(irk_op op, irk_effect_visitor *visitor, void *user) {
    return visit_transfer(op, IRK_EFFECT_READ, visitor, user);
}

static bool transfer_write_effects(irk_op op, irk_effect_visitor *visitor, void *user) {
    return visit_transfer(op, IRK_EFFECT_WRITE, visitor, user);
}

static const irk_op_hooks ops[] = {
    {"extract", .result_types = extract_type, .accepts = is_same_or_wrapped},
    {"multi_reduction", .result_types = multi_reduction_type},
    {"shuffle", .result_types = shuffle_type},
    {"to_elements", .result_types = to_elements_types},
    {"transfer_read", .effects = transfer_read_effects},
    {"transfer_write", .effects = transfer_write_effects},
};

const irk_hook_table irk_vector_infer = {IRK_OP_HOOKS(ops)};
