/* The rules of custom calls and composites. */
#include "dialects/stablehlo/verify/rules.h"
#include "ir/support/characters.h"

static irk_status require_layout(irk_op op, irk_type type, irk_attribute layout) {
    irk_shape shape = irk_shape_of(irk_op_module(op), type);
    irk_hlo_list order = irk_hlo_list_of(shape.module, layout, "a layout");
    IRK_REQUIRE(op, shape.node->kind != IRK_TYPE_TUPLE, "cannot give a tuple a layout");
    if ((irk_node_is_shaped(shape.node) && !shape.is_ranked) || shape.rank > IRK_MAX_CHECKED_RANK) {
        return IRK_OK;
    }
    IRK_CHECK(irk_hlo_require_length(op, order, shape.rank));
    return irk_hlo_require_dimensions(op, order, shape.rank);
}

/* A single result that is a tuple has a layout for each element. */
static irk_status require_layouts(irk_op op) {
    irk_hlo_list operands = irk_hlo_slot(op, "operand_layouts");
    irk_hlo_list results = irk_hlo_slot(op, "result_layouts");
    const irk_node *only = irk_result_shape(op).node;
    bool is_tuple = irk_op_result_count(op) == 1 && only->kind == IRK_TYPE_TUPLE;
    IRK_REQUIRE(op, operands.node->id && results.node->id,
                "needs layouts for both operands and results, or for neither");
    IRK_CHECK(irk_hlo_require_length(op, operands, irk_op_operand_count(op)));
    IRK_CHECK(irk_hlo_require_length(op, results, is_tuple ? only->child_count : irk_op_result_count(op)));
    for (uint32_t i = 0; i < operands.count; i++) {
        IRK_CHECK(require_layout(op, irk_op_operand_type(op, i), irk_node_attribute(operands.node, i)));
    }
    for (uint32_t i = 0; i < results.count; i++) {
        IRK_CHECK(require_layout(op, is_tuple ? irk_node_type(only, i) : irk_op_result_type(op, i),
                                 irk_node_attribute(results.node, i)));
    }
    return IRK_OK;
}

static uint32_t position_of(int64_t index) {
    return index >= 0 && index < UINT32_MAX ? (uint32_t)index : UINT32_MAX;
}

/* Follows the indices from `first` on into nested tuples. None if one is out of range. */
static irk_type part_of(irk_module *module, irk_type type, const irk_node *indices, uint32_t first) {
    for (uint32_t i = first; i < indices->number_count; i++) {
        const irk_node *tuple = irk_type_node(module, type);
        type = tuple->kind == IRK_TYPE_TUPLE ? irk_node_type(tuple, position_of(indices->numbers[i]))
                                             : (irk_type){0};
    }
    return type;
}

/* Several results count as one tuple. */
static irk_status require_alias(irk_op op, const irk_node *alias) {
    irk_module *module = irk_op_module(op);
    const irk_node *path = irk_parameter_of(module, alias, "outputTupleIndices");
    bool has_many = irk_op_result_count(op) > 1;
    if (!alias->definition || (has_many && !path->number_count)) {
        return IRK_OK;
    }
    irk_type operand =
        irk_op_operand_type(op, position_of(irk_parameter_number(module, alias, "operandIndex")));
    operand = part_of(module, operand, irk_parameter_of(module, alias, "operandTupleIndices"), 0);
    irk_type output =
        part_of(module, irk_op_result_type(op, has_many ? position_of(path->numbers[0]) : 0), path, has_many);
    IRK_REQUIRE(op, operand.id && output.id, "has an alias with an index that is out of range");
    return irk_require_type(op, "an aliased output", output, operand);
}

static bool is_buffer(irk_shape shape) {
    return shape.node->kind == IRK_TYPE_MEMREF;
}

static irk_status require_pinning(irk_op op, irk_shape tensor, irk_shape buffer) {
    IRK_REQUIRE(op,
                irk_op_operand_count(op) == 1 && irk_op_result_count(op) == 1 && is_buffer(buffer) &&
                    irk_node_is_shaped(tensor.node) && !is_buffer(tensor),
                "converts between one tensor and one buffer");
    IRK_CHECK(irk_require_same_element(op, tensor, buffer));
    return irk_hlo_require_sizes(op, "a tensor and a buffer", tensor, buffer);
}

/* Only these three targets begin or end a buffer's life. Any other hands on buffers that it was given. */
static irk_status require_buffers(irk_op op, uint64_t alias_count) {
    irk_string target = irk_attribute_string(irk_op_module(op), irk_op_attribute(op, "call_target_name"));
    if (irk_string_is(target, "Pin")) {
        return require_pinning(op, irk_operand_shape(op, 0), irk_result_shape(op));
    }
    if (irk_string_is(target, "Unpin")) {
        return require_pinning(op, irk_result_shape(op), irk_operand_shape(op, 0));
    }
    if (irk_string_is(target, "CreateBuffer")) {
        IRK_REQUIRE(
            op, !irk_op_operand_count(op) && irk_op_result_count(op) == 1 && is_buffer(irk_result_shape(op)),
            "makes one buffer from no operands");
        return IRK_OK;
    }
    uint32_t buffer_count = 0;
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        buffer_count += is_buffer(irk_hlo_result(op, i));
    }
    IRK_REQUIRE(op, buffer_count <= alias_count, "needs an alias for each buffer among its results");
    return IRK_OK;
}

irk_status irk_hlo_verify_custom_call(irk_op op) {
    irk_hlo_list aliases = irk_hlo_slot(op, "output_operand_aliases");
    const irk_node *configuration = irk_hlo_slot(op, "backend_config").node;
    bool is_typed = irk_string_is(irk_op_enum_case(op, "api_version"), "API_VERSION_TYPED_FFI");
    IRK_CHECK(irk_hlo_has(op, "operand_layouts") || irk_hlo_has(op, "result_layouts") ? require_layouts(op)
                                                                                      : IRK_OK);
    for (uint32_t i = 0; i < aliases.count; i++) {
        IRK_CHECK(require_alias(op, irk_node_child(aliases.module, aliases.node, i)));
    }
    IRK_REQUIRE(op, !configuration->id || is_typed == (configuration->kind == IRK_ATTRIBUTE_DICTIONARY),
                "needs a %s as its 'backend_config' in this version of the API",
                is_typed ? "dictionary" : "string");
    return require_buffers(op, aliases.count);
}

static bool is_qualified_name(irk_string name) {
    bool fits = name.size && name.data[0] != '_' && irk_starts_identifier(name.data[0]) &&
                memchr(name.data, '.', name.size);
    for (size_t i = 1; i < name.size && fits; i++) {
        fits = name.data[i] == '.' ? i + 1 < name.size && name.data[i + 1] != '.'
                                   : irk_continues_identifier(name.data[i]);
    }
    return fits;
}

irk_status irk_hlo_verify_composite(irk_op op, irk_symbol_tables *tables) {
    irk_op function;
    IRK_REQUIRE(op, is_qualified_name(irk_attribute_string(irk_op_module(op), irk_op_attribute(op, "name"))),
                "needs a name like 'namespace.op'");
    IRK_CHECK(irk_require_symbol(op, tables, irk_op_attribute(op, "decomposition"), "func.func", &function));
    return function.index
               ? irk_require_call(op, (irk_span){0, irk_op_operand_count(op)}, irk_function_type_of(function))
               : IRK_OK;
}
