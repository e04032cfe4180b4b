#include "dialects/common/shape_rules.h"
#include "ir/entries/attribute.h"

static irk_status verify_constant(irk_op op) {
    irk_shape result = irk_result_shape(op);
    const irk_node *value = irk_attribute_node(result.module, irk_op_attribute(op, "value"));
    IRK_REQUIRE(op, result.node->kind != IRK_TYPE_INTEGER || result.node->numbers[1] == IRK_SIGNLESS,
                "needs its integer to be signless");
    IRK_REQUIRE(op, value->kind != IRK_ATTRIBUTE_STRING && value->kind != IRK_ATTRIBUTE_DISTINCT,
                "needs an integer, a float or elements as its value");
    IRK_REQUIRE(op,
                !irk_count_scalable(result) ||
                    (value->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS && irk_dense_is_splat(result.module, value)),
                "needs a splat to fill a scalable vector");
    return IRK_OK;
}

static irk_status require_cast(irk_op op, bool holds, const char *cause) {
    irk_shape from = irk_operand_shape(op, 0);
    irk_shape to = irk_result_shape(op);
    IRK_CHECK(irk_require_of_shapes(op, holds, cause, from, to));
    bool are_alike =
        irk_node_is_shaped(from.node) == irk_node_is_shaped(to.node) && irk_compatible_sizes(from, to);
    if (from.node->kind == IRK_TYPE_TENSOR && to.node->kind == IRK_TYPE_TENSOR) {
        are_alike = irk_same_sizes(from, to);
    }
    return irk_require_of_shapes(op, are_alike, "needs one shape", from, to);
}

/* How many bits the result's elements have more than the operand's. */
static int64_t added_bits(irk_op op) {
    irk_module *module = irk_op_module(op);
    return (int64_t)irk_type_width(module, irk_result_shape(op).element) -
           irk_type_width(module, irk_operand_shape(op, 0).element);
}

static irk_status verify_extension(irk_op op) {
    return require_cast(op, added_bits(op) > 0, "needs a result that is wider than its operand");
}

static irk_status verify_truncation(irk_op op) {
    return require_cast(op, added_bits(op) < 0, "needs a result that is narrower than its operand");
}

static irk_status verify_conversion(irk_op op) {
    return require_cast(op, true, "");
}

static uint32_t count_index_sides(irk_op op) {
    irk_module *module = irk_op_module(op);
    return (uint32_t)(irk_type_kind(module, irk_operand_shape(op, 0).element) == IRK_TYPE_INDEX) +
           (irk_type_kind(module, irk_result_shape(op).element) == IRK_TYPE_INDEX);
}

static irk_status verify_bitcast(irk_op op) {
    return require_cast(op, added_bits(op) == 0 && !count_index_sides(op),
                        "needs integers or floats of one width");
}

static irk_status verify_index_cast(irk_op op) {
    return require_cast(op, count_index_sides(op) == 1, "must cast between index and an integer");
}

static irk_status verify_select(irk_op op) {
    irk_shape condition = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    if (condition.node->kind == IRK_TYPE_INTEGER) {
        return IRK_OK;
    }
    bool is_alike = irk_type_equal(result.module, condition.type,
                                   irk_type_with_element(result.module, result.type, condition.element));
    return irk_require_of_shapes(op, is_alike, "needs an i1 condition, or one of its result's shape",
                                 condition, result);
}

static const irk_op_hooks ops[] = {
    {"bitcast", .verify_signature = verify_bitcast},
    {"constant", .verify_signature = verify_constant},
    {"extf", .verify_signature = verify_extension},
    {"extsi", .verify_signature = verify_extension},
    {"extui", .verify_signature = verify_extension},
    {"fptosi", .verify_signature = verify_conversion},
    {"fptoui", .verify_signature = verify_conversion},
    {"index_cast", .verify_signature = verify_index_cast},
    {"index_castui", .verify_signature = verify_index_cast},
    {"scaling_extf", .verify_signature = verify_extension},
    {"scaling_truncf", .verify_signature = verify_truncation},
    {"select", .verify_signature = verify_select},
    {"sitofp", .verify_signature = verify_conversion},
    {"truncf", .verify_signature = verify_truncation},
    {"trunci", .verify_signature = verify_truncation},
    {"uitofp", .verify_signature = verify_conversion},
};

const irk_hook_table irk_arith_verify = {IRK_OP_HOOKS(ops)};
