/* Constants and composites. */
#include "dialects/spirv/verify/rules.h"

bool irk_spirv_constant_integer(irk_value value, int64_t *integer) {
    irk_op source = irk_value_defining_op(value);
    if (!irk_op_is(source, "spirv.Constant")) {
        return false;
    }
    *integer = irk_op_integer(source, "value", 0);
    return irk_attribute_kind(irk_op_module(source), irk_op_attribute(source, "value")) ==
           IRK_ATTRIBUTE_INTEGER;
}

static int64_t array_length(irk_module *module, const irk_node *type) {
    return irk_node_is(type, "!spirv.array") ? irk_parameter_number(module, type, "length") : -1;
}

irk_status irk_spirv_require_step(irk_op op, irk_type *type, int64_t index) {
    irk_type whole = *type;
    *type = irk_spirv_member(irk_op_module(op), whole, index);
    return type->id ? IRK_OK
                    : irk_verify_refuse(op, whole.id, "needs a composite that has a member #%" PRId64, index);
}

/* Elements may stand for nested arrays of as many numbers. */
static irk_status require_elements(irk_op op, irk_type given, irk_type type) {
    irk_module *module = irk_op_module(op);
    irk_type element = type;
    int64_t count = 1;
    for (int64_t length; (length = array_length(module, irk_type_node(module, element))) >= 0;) {
        count = irk_size_product(count, length);
        element = irk_spirv_member(module, element, 0);
    }
    bool fits = !irk_type_equal(module, element, type) &&
                irk_type_equal(module, element, irk_type_element(module, given)) &&
                count == irk_type_element_count(module, given);
    return irk_require_of_types(op, fits || irk_type_equal(module, given, type),
                                "needs the type of its elements, or arrays of as many", given, type);
}

static irk_status require_plain_value(irk_op op, const irk_node *value, irk_type type) {
    irk_module *module = irk_op_module(op);
    IRK_REQUIRE(op,
                !irk_node_is(irk_type_node(module, type), "!spirv.coopmatrix") ||
                    (value->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS && irk_dense_is_splat(module, value)),
                "needs a splat for a cooperative matrix");
    switch (value->kind) {
    case IRK_ATTRIBUTE_INTEGER:
    case IRK_ATTRIBUTE_FLOAT:
        return irk_require_type(op, "value", irk_node_type(value, 0), type);
    case IRK_ATTRIBUTE_DENSE_ELEMENTS:
    case IRK_ATTRIBUTE_SPARSE_ELEMENTS:
        return require_elements(op, irk_node_type(value, 0), type);
    default:
        IRK_REQUIRE(
            op, value->kind == IRK_ATTRIBUTE_ARRAY && array_length(module, irk_type_node(module, type)) >= 0,
            "needs a number, elements, or for an array a list of those");
        return IRK_OK;
    }
}

/* Of nested lists, the two outer levels are checked. */
irk_status irk_spirv_verify_constant(irk_op op) {
    irk_module *module = irk_op_module(op);
    const irk_node *value = irk_attribute_node(module, irk_op_attribute(op, "value"));
    irk_type type = irk_op_result_type(op, 0);
    IRK_CHECK(require_plain_value(op, value, type));
    for (uint32_t i = 0; value->kind == IRK_ATTRIBUTE_ARRAY && i < value->child_count; i++) {
        IRK_CHECK(
            require_plain_value(op, irk_node_child(module, value, i), irk_spirv_member(module, type, 0)));
    }
    return IRK_OK;
}

/* A vector may also be put together from shorter ones. */
static irk_status require_lanes(irk_op op, irk_shape result) {
    int64_t count = 0;
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        irk_shape part = irk_operand_shape(op, i);
        IRK_CHECK(irk_require_same_element(op, part, result));
        count += irk_is_vector(part) ? irk_type_element_count(part.module, part.type) : 1;
    }
    return irk_require_count(op, "components", (uint64_t)count,
                             (uint64_t)irk_type_element_count(result.module, result.type));
}

irk_status irk_spirv_verify_construct(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_shape result = irk_result_shape(op);
    uint32_t count = irk_op_operand_count(op);
    if (irk_is_vector(result)) {
        return require_lanes(op, result);
    }
    /* One value fills a cooperative matrix. */
    bool is_filled = irk_node_is(result.node, "!spirv.coopmatrix");
    IRK_REQUIRE(op, is_filled ? count == 1 : !irk_spirv_member(module, result.type, count).id,
                "needs an operand for each member");
    for (uint32_t i = 0; i < count; i++) {
        irk_type member = result.type;
        IRK_CHECK(irk_spirv_require_step(op, &member, i));
        IRK_CHECK(irk_require_type(op, "member", irk_op_operand_type(op, i), member));
    }
    return IRK_OK;
}

static irk_status require_member(irk_op op, const char *what, irk_type found) {
    irk_integers indices = irk_op_integers(op, "indices");
    irk_type type = irk_named_shape(op, "composite").type;
    IRK_REQUIRE(op, indices.count, "needs an index");
    for (uint32_t i = 0; i < indices.count; i++) {
        IRK_CHECK(irk_spirv_require_step(op, &type, irk_integer_at(indices, i)));
    }
    return irk_require_type(op, what, found, type);
}

irk_status irk_spirv_verify_extract(irk_op op) {
    return require_member(op, "result", irk_op_result_type(op, 0));
}

irk_status irk_spirv_verify_insert(irk_op op) {
    return require_member(op, "object", irk_op_operand_type(op, 0));
}

irk_status irk_spirv_verify_shuffle(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_integers components = irk_op_integers(op, "components");
    int64_t count = irk_type_element_count(module, irk_op_operand_type(op, 0)) +
                    irk_type_element_count(module, irk_op_operand_type(op, 1));
    IRK_CHECK(irk_require_count(op, "components", components.count,
                                (uint64_t)irk_type_element_count(module, irk_op_result_type(op, 0))));
    for (uint32_t i = 0; i < components.count; i++) {
        int64_t component = irk_integer_at(components, i);
        IRK_REQUIRE(op, component >= -1 && component < count, "picks component %" PRId64 " of %" PRId64,
                    component, count);
    }
    return IRK_OK;
}
