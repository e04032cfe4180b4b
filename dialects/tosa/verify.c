/* The rules of constants, shapes, variables and control flow, and the table of all; verify/ has the others.
 * Where infer.c says what a result's shape must be, the rules here look at the operands alone. */
#include "dialects/tosa/verify/rules.h"

static irk_status verify_axis(irk_op op) {
    return irk_tosa_require_axis(op, irk_operand_shape(op, 0));
}

static irk_status verify_reduction(irk_op op) {
    irk_shape result = irk_result_shape(op);
    IRK_CHECK(verify_axis(op));
    IRK_CHECK(irk_tosa_require_axis(op, result));
    IRK_REQUIRE(op, irk_may_be_equal(irk_tosa_size(result, irk_op_integer(op, "axis", 0)), 1),
                "needs the size 1 along the axis of its result");
    return IRK_OK;
}

static irk_status verify_constant(irk_op op) {
    irk_shape result = irk_result_shape(op);
    irk_shape values =
        irk_shape_of(result.module, irk_attribute_type(result.module, irk_op_attribute(op, "values")));
    IRK_CHECK(irk_require_of_shapes(op, !values.type.id || values.rank == result.rank, "needs one shape",
                                    values, result));
    return !values.type.id || irk_type_equal(result.module, irk_tosa_storage(result), values.element)
               ? IRK_OK
               : irk_require_same_element(op, values, result);
}

/* An empty shape may be spelled with one value. */
static irk_status verify_constant_shape(irk_op op) {
    irk_module *module = irk_op_module(op);
    int64_t count =
        irk_type_element_count(module, irk_attribute_type(module, irk_op_attribute(op, "values")));
    int64_t length = irk_tosa_shape_length(irk_result_shape(op));
    return count == 1 && !length ? IRK_OK
                                 : irk_require_count(op, "values", (uint64_t)count, (uint64_t)length);
}

static irk_status verify_shape_slice(irk_op op) {
    IRK_CHECK(irk_tosa_verify_shape_operands(op));
    irk_tosa_constant start = irk_tosa_constant_of(op, "start");
    irk_tosa_constant size = irk_tosa_constant_of(op, "size");
    int64_t first = irk_tosa_constant_at(start, 0);
    int64_t count = irk_tosa_constant_at(size, 0);
    IRK_REQUIRE(op, first >= 0, "has a negative start");
    IRK_REQUIRE(op, !size.count || (count > 0 && count == irk_tosa_shape_length(irk_result_shape(op))),
                "needs a positive size that is the length of its result");
    IRK_REQUIRE(op,
                !size.count || !start.count ||
                    irk_size_sum(first, count) <= irk_tosa_shape_length(irk_operand_shape(op, 0)),
                "reaches past the end of its input");
    return IRK_OK;
}

static irk_status verify_variable_use(irk_op op, irk_symbol_tables *tables) {
    irk_module *module = irk_op_module(op);
    irk_op variable;
    IRK_CHECK(irk_require_symbol(op, tables, irk_op_attribute(op, "name"), "tosa.variable", &variable));
    if (!variable.index) {
        return IRK_OK;
    }
    irk_shape value = irk_op_result_count(op) ? irk_result_shape(op) : irk_operand_shape(op, 0);
    IRK_CHECK(irk_require_type(op, "elements", value.element,
                               irk_attribute_type(module, irk_op_attribute(variable, "type"))));
    irk_tosa_constant sizes = irk_tosa_constant_in(module, irk_op_attribute(variable, "var_shape"));
    bool fits = !value.is_ranked || sizes.count == value.rank;
    for (uint32_t i = 0; i < value.rank && fits; i++) {
        int64_t size = irk_tosa_constant_at(sizes, i);
        fits = size == -1 || irk_may_be_equal(size, irk_size_at(value, i));
    }
    return fits ? IRK_OK : irk_verify_refuse(op, value.type.id, "needs the shape of its variable");
}

/* Shapes may be refined along an edge. */
static irk_status require_edge(irk_op op, irk_types from, irk_types to) {
    IRK_REQUIRE(op, from.span.count == to.span.count, "needs as many %s as %s, but they are %u and %u",
                from.what, to.what, from.span.count, to.span.count);
    for (uint32_t i = 0; i < from.span.count; i++) {
        irk_shape source = irk_shape_of(from.module, irk_types_at(&from, i));
        irk_shape target = irk_shape_of(from.module, irk_types_at(&to, i));
        IRK_CHECK(irk_require_of_shapes(op,
                                        irk_node_is_shaped(source.node) && irk_node_is_shaped(target.node),
                                        "needs tensors", source, target));
        IRK_CHECK(irk_require_same_element(op, source, target));
        IRK_CHECK(irk_tosa_require_compatible(op, source, target));
    }
    return IRK_OK;
}

static irk_types yielded_in(irk_op op, uint32_t region) {
    return irk_all_operand_types(irk_block_last_op(irk_op_entry_block(op, region)), "yielded values");
}

static irk_status require_entries(irk_op op, irk_types inputs) {
    IRK_CHECK(require_edge(op, inputs, irk_argument_types(irk_op_entry_block(op, 0), 0, "block arguments")));
    return require_edge(op, inputs, irk_argument_types(irk_op_entry_block(op, 1), 0, "block arguments"));
}

static irk_status require_condition(irk_op op, irk_type type) {
    irk_module *module = irk_op_module(op);
    const irk_node *element = irk_type_node(module, irk_type_element(module, type));
    return element->kind == IRK_TYPE_INTEGER && element->numbers[0] == 1 &&
                   irk_type_element_count(module, type) <= 1
               ? IRK_OK
               : irk_verify_refuse(op, type.id, "needs a condition of one i1");
}

static irk_status verify_if(irk_op op) {
    IRK_CHECK(require_entries(op, irk_operand_types(op, irk_op_span(op, "input_list"), "inputs")));
    IRK_CHECK(require_edge(op, yielded_in(op, 0), irk_result_types(op, "results")));
    IRK_CHECK(require_edge(op, yielded_in(op, 1), irk_result_types(op, "results")));
    return require_condition(op, irk_op_operand_type(op, 0));
}

static irk_status verify_while(irk_op op) {
    irk_types inputs = irk_all_operand_types(op, "inputs");
    irk_types condition = yielded_in(op, 0);
    IRK_CHECK(require_edge(op, inputs, irk_result_types(op, "results")));
    IRK_CHECK(require_entries(op, inputs));
    IRK_CHECK(require_edge(op, yielded_in(op, 1), inputs));
    IRK_CHECK(irk_require_count(op, "conditions", condition.span.count, 1));
    return require_condition(op, irk_types_at(&condition, 0));
}

#define BROADCAST(name) {name, .verify_signature = irk_tosa_verify_broadcast}
#define ON_SHAPES(name) {name, .verify = irk_tosa_verify_shape_operands}

/* A rule that reads a constant operand runs for each op. */
static const irk_op_hooks ops[] = {
    BROADCAST("add"),
    ON_SHAPES("add_shape"),
    {"argmax", .verify_signature = verify_axis},
    BROADCAST("arithmetic_right_shift"),
    {"avg_pool2d", .verify = irk_tosa_verify_average_pool},
    BROADCAST("bitwise_and"),
    BROADCAST("bitwise_or"),
    BROADCAST("bitwise_xor"),
    {"cast_from_block_scaled", .verify_signature = irk_tosa_verify_cast_from_blocks},
    {"cast_to_block_scaled", .verify_signature = irk_tosa_verify_cast_to_blocks},
    {"clamp", .verify_signature = irk_tosa_verify_clamp},
    {"concat", .verify_signature = irk_tosa_verify_concat},
    ON_SHAPES("concat_shape"),
    {"cond_if", .verify_regions = verify_if},
    {"const", .verify_signature = verify_constant},
    {"const_shape", .verify_signature = verify_constant_shape},
    {"conv2d", .verify = irk_tosa_verify_convolution},
    {"conv3d", .verify = irk_tosa_verify_convolution},
    {"depthwise_conv2d", .verify = irk_tosa_verify_convolution},
    {"dim", .verify_signature = verify_axis},
    ON_SHAPES("div_ceil_shape"),
    ON_SHAPES("div_floor_shape"),
    BROADCAST("equal"),
    ON_SHAPES("exp2_shape"),
    {"fft2d", .verify_signature = irk_tosa_verify_fourier},
    {"gather", .verify_signature = irk_tosa_verify_gather},
    BROADCAST("greater"),
    BROADCAST("greater_equal"),
    BROADCAST("intdiv"),
    ON_SHAPES("log2_ceil_shape"),
    ON_SHAPES("log2_floor_shape"),
    BROADCAST("logical_and"),
    BROADCAST("logical_left_shift"),
    BROADCAST("logical_or"),
    BROADCAST("logical_right_shift"),
    BROADCAST("logical_xor"),
    {"matmul", .verify = irk_tosa_verify_matmul},
    {"matmul_t_block_scaled", .verify_signature = irk_tosa_verify_scaled_matmul},
    {"max_pool2d", .verify_signature = irk_tosa_verify_maximum_pool},
    ON_SHAPES("max_shape"),
    BROADCAST("maximum"),
    ON_SHAPES("min_shape"),
    BROADCAST("minimum"),
    ON_SHAPES("mod_shape"),
    {"mul", .verify = irk_tosa_verify_multiply},
    ON_SHAPES("mul_shape"),
    {"negate", .verify = irk_tosa_verify_negate},
    {"pad", .verify = irk_tosa_verify_pad},
    BROADCAST("pow"),
    {"reduce_all", .verify_signature = verify_reduction},
    {"reduce_any", .verify_signature = verify_reduction},
    {"reduce_max", .verify_signature = verify_reduction},
    {"reduce_min", .verify_signature = verify_reduction},
    {"reduce_product", .verify_signature = verify_reduction},
    {"reduce_sum", .verify_signature = verify_reduction},
    {"rescale", .verify = irk_tosa_verify_rescale},
    {"reshape", .verify = irk_tosa_verify_reshape},
    {"resize", .verify = irk_tosa_verify_resize},
    {"reverse", .verify_signature = irk_tosa_verify_reverse},
    {"rfft2d", .verify_signature = irk_tosa_verify_fourier},
    {"scatter", .verify_signature = irk_tosa_verify_scatter},
    {"select", .verify_signature = irk_tosa_verify_select},
    {"slice", .verify = irk_tosa_verify_slice},
    {"slice_shape", .verify = verify_shape_slice},
    BROADCAST("sub"),
    ON_SHAPES("sub_shape"),
    {"table", .verify_signature = irk_tosa_verify_table},
    {"tile", .verify = irk_tosa_verify_tile},
    {"transpose", .verify_signature = irk_tosa_verify_transpose},
    {"transpose_conv2d", .verify = irk_tosa_verify_convolution},
    {"variable_read", .verify_symbol_uses = verify_variable_use},
    {"variable_write", .verify_symbol_uses = verify_variable_use},
    {"while_loop", .verify_regions = verify_while},
};

const irk_hook_table irk_tosa_verify = {IRK_OP_HOOKS(ops)};
