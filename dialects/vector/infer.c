#include "ir/infer.h"

#include "dialects/vector/shape.h"

enum {
    /* A few characters of text must not ask for gigabytes of results. */
    MAX_ELEMENT_RESULTS = 1 << 20,
};

static bool add_type(const irk_signature *signature, irk_type_vector *results, irk_type type) {
    return type.id && irk_vector_push(signature->module->context, results, type);
}

static const irk_node *vector_operand(const irk_signature *signature, const char *name) {
    const irk_node *type = irk_type_node(signature->module, irk_signature_type(signature, name));
    return type->kind == IRK_TYPE_VECTOR ? type : NULL;
}

/* What is left of the source without the dimensions that the position covers. */
static bool extract_types(const irk_signature *signature, irk_type_vector *results) {
    const irk_node *source = vector_operand(signature, "source");
    uint32_t depth =
        irk_attribute_count(signature->module, irk_signature_attribute(signature, "static_position"));
    if (!source || depth >= source->number_count) {
        return source && add_type(signature, results, irk_node_type(source, 0));
    }
    irk_vector_shape shape = {.module = signature->module};
    irk_vector_shape_copy(&shape, source, depth, source->number_count);
    return add_type(signature, results, irk_vector_shape_finish(&shape, irk_node_type(source, 0)));
}

/* One row of the operands for each entry of the mask. */
static bool shuffle_types(const irk_signature *signature, irk_type_vector *results) {
    const irk_node *first = vector_operand(signature, "v1");
    uint32_t length = irk_attribute_count(signature->module, irk_signature_attribute(signature, "mask"));
    if (!first || !length) {
        return false;
    }
    irk_vector_shape shape = {.module = signature->module};
    irk_vector_shape_add(&shape, length, false);
    irk_vector_shape_copy(&shape, first, 1, first->number_count);
    return add_type(signature, results, irk_vector_shape_finish(&shape, irk_node_type(first, 0)));
}

static bool to_elements_types(const irk_signature *signature, irk_type_vector *results) {
    const irk_node *source = vector_operand(signature, "source");
    int64_t count = source ? irk_type_element_count(signature->module, (irk_type){source->id}) : -1;
    if (count < 0 || count > MAX_ELEMENT_RESULTS) {
        return false;
    }
    for (int64_t i = 0; i < count; i++) {
        if (!add_type(signature, results, irk_node_type(source, 0))) {
            return false;
        }
    }
    return true;
}

static const irk_op_inference ops[] = {
    {"extract", .result_types = extract_types},
    {"shuffle", .result_types = shuffle_types},
    {"to_elements", .result_types = to_elements_types},
};

const struct irk_dialect_infer irk_vector_infer = {ops, IRK_COUNT_OF(ops)};
