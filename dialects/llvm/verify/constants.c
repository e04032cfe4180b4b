/* Which attributes may stand for a constant of which type. */
#include "dialects/llvm/verify/rules.h"

enum {
    /* From here on, an array may also list the addresses of globals. */
    RELEASE_WITH_ADDRESS_ARRAYS = 23,
};

static irk_status require_struct(irk_op op, const irk_node *value, const irk_node *type) {
    irk_module *module = irk_op_module(op);
    IRK_REQUIRE(op, value->kind == IRK_ATTRIBUTE_ARRAY, "needs an array attribute for a struct");
    IRK_CHECK(
        irk_require_count(op, "members", value->child_count, (uint64_t)irk_llvm_member_count(module, type)));
    for (uint32_t i = 0; i < value->child_count; i++) {
        const irk_node *member = irk_node_child(module, value, i);
        IRK_REQUIRE(op, member->kind == IRK_ATTRIBUTE_INTEGER || member->kind == IRK_ATTRIBUTE_FLOAT,
                    "needs member #%u to be an integer or a float", i);
        IRK_CHECK(irk_require_type(op, "member", irk_node_type(member, 0),
                                   (irk_type){irk_llvm_member(module, type, i)->id}));
    }
    return IRK_OK;
}

/* Checks the outermost level. */
static irk_status require_structs(irk_op op, const irk_node *value, const irk_node *type) {
    irk_module *module = irk_op_module(op);
    IRK_REQUIRE(op, irk_node_is(type, "!llvm.array"), "needs an array or a struct for an array attribute");
    IRK_CHECK(
        irk_require_count(op, "elements", value->child_count, (uint64_t)irk_llvm_member_count(module, type)));
    int64_t count = irk_llvm_member_count(module, irk_llvm_member(module, type, 0));
    if (count < 0 && irk_op_origins(op) >= IRK_RELEASE(RELEASE_WITH_ADDRESS_ARRAYS)) {
        return IRK_OK;
    }
    IRK_REQUIRE(op, count >= 0, "needs an array of structs for an array attribute");
    for (uint32_t i = 0; i < value->child_count; i++) {
        const irk_node *element = irk_node_child(module, value, i);
        IRK_REQUIRE(op,
                    irk_node_is(element, "#llvm.zero") || irk_node_is(element, "#llvm.undef") ||
                        (element->kind == IRK_ATTRIBUTE_ARRAY && element->child_count == count),
                    "needs element #%u to be zero, undefined, or an array of %" PRId64, i, count);
    }
    return IRK_OK;
}

/* An integer of the float's width may hold its bits. */
static irk_status require_float(irk_op op, irk_type given, const irk_node *element) {
    irk_module *module = irk_op_module(op);
    irk_type type = {element->id};
    bool fits = element->kind == IRK_TYPE_INTEGER
                    ? irk_type_width(module, given) == irk_type_width(module, type)
                    : element->kind != IRK_TYPE_FLOAT || irk_type_equal(module, given, type);
    return irk_require_of_types(op, fits, "needs the type of its floats, or integers as wide", given, type);
}

/* Nested arrays and vectors, seen as one list. */
typedef struct {
    const irk_node *element;
    int64_t count;
    bool is_scalable;
} flat_type;

static flat_type flatten(irk_module *module, const irk_node *type) {
    flat_type flat = {type, 1, false};
    for (; irk_node_is(flat.element, "!llvm.array");
         flat.element = irk_llvm_member(module, flat.element, 0)) {
        flat.count = irk_size_product(flat.count, irk_llvm_member_count(module, flat.element));
    }
    irk_shape last = irk_shape_of(module, (irk_type){flat.element->id});
    if (irk_is_vector(last)) {
        flat = (flat_type){irk_type_node(module, last.element),
                           irk_size_product(flat.count, irk_type_element_count(module, last.type)),
                           irk_count_scalable(last) != 0};
    }
    return flat;
}

static irk_status require_elements(irk_op op, const irk_node *value, const irk_node *type) {
    irk_module *module = irk_op_module(op);
    flat_type flat = flatten(module, type);
    irk_shape given = irk_shape_of(module, irk_node_type(value, 0));
    if (flat.is_scalable) {
        IRK_REQUIRE(op, value->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS && irk_dense_is_splat(module, value),
                    "needs a splat for a scalable vector");
    } else {
        IRK_REQUIRE(op, flat.element != type, "needs a vector or an array for its elements");
        IRK_CHECK(irk_require_count(op, "elements", (uint64_t)irk_type_element_count(module, given.type),
                                    (uint64_t)flat.count));
    }
    irk_entry_kind kind = irk_type_kind(module, given.element);
    if (!irk_op_is_since(op, 22)) {
        return IRK_OK;
    }
    IRK_REQUIRE(op, kind != IRK_TYPE_INTEGER || flat.element->kind == IRK_TYPE_INTEGER,
                "needs a type of integers for its integers");
    return kind == IRK_TYPE_FLOAT ? require_float(op, given.element, flat.element) : IRK_OK;
}

irk_status irk_llvm_verify_constant(irk_op op) {
    irk_module *module = irk_op_module(op);
    const irk_node *value = irk_attribute_node(module, irk_op_attribute(op, "value"));
    const irk_node *type = irk_result_shape(op).node;
    if (value->kind == IRK_ATTRIBUTE_STRING) {
        return irk_llvm_require_string_type(op, value, type);
    }
    if (!irk_op_is_since(op, 21) || irk_llvm_hides_members(module, type)) {
        return IRK_OK;
    }
    if (irk_node_is(type, "!llvm.struct")) {
        return require_struct(op, value, type);
    }
    IRK_REQUIRE(op, !irk_node_is(type, "!llvm.target"), "cannot have the type of a target");
    switch (value->kind) {
    case IRK_ATTRIBUTE_INTEGER:
        IRK_REQUIRE(op, type->kind == IRK_TYPE_INTEGER, "needs an integer type for an integer");
        return IRK_OK;
    case IRK_ATTRIBUTE_FLOAT:
        return require_float(op, irk_node_type(value, 0), type);
    case IRK_ATTRIBUTE_ARRAY:
        return require_structs(op, value, type);
    case IRK_ATTRIBUTE_DENSE_ELEMENTS:
    case IRK_ATTRIBUTE_DENSE_STRINGS:
    case IRK_ATTRIBUTE_DENSE_RESOURCE:
    case IRK_ATTRIBUTE_SPARSE_ELEMENTS:
        return require_elements(op, value, type);
    default:
        IRK_REQUIRE(op, irk_node_is_foreign(value) && !value->definition,
                    "needs a number, a string, elements or an array as its value");
        return IRK_OK;
    }
}

irk_status irk_llvm_verify_zero(irk_op op) {
    IRK_REQUIRE(op, !irk_llvm_is_target_but(irk_op_module(op), irk_result_shape(op).node, "spirv."),
                "has a type that its target gives no zero");
    return IRK_OK;
}
