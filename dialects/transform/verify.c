/* The hand-written rules of `transform`. Those on named sequences are in calls.c. */
#include "dialects/transform/calls.h"
#include "dialects/transform/script.h"
#include "ir/entries/type.h"
#include "ir/ops/groups.h"
#include "ir/ops/uses.h"

/* An op that irkit has no row for may be a client's transform op. */
static bool may_be_transform(irk_op op) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    return kind->definition ? irk_op_has_trait(op, IRK_TRAIT_TRANSFORM)
                            : irk_string_is(kind->dialect, "transform") || irk_script_facts(op);
}

static bool has_same_type(irk_value left, irk_value right) {
    return irk_type_equal(left.body->module, irk_value_type(left), irk_value_type(right));
}

static bool is_nested_in_top_level_op(irk_op op) {
    for (irk_op outer = irk_op_parent(op); outer.index; outer = irk_op_parent(outer)) {
        if (irk_script_facts(outer) & IRK_SCRIPT_TOP_LEVEL) {
            return true;
        }
    }
    return false;
}

static irk_status verify_entry_arguments(irk_op op, irk_block body) {
    uint32_t count = irk_block_argument_count(body);
    uint32_t operand_count = irk_op_operand_count(op);
    if (!count || irk_handle_kind_of(irk_block_argument(body, 0)) != IRK_OP_HANDLE) {
        return irk_op_error(op, IRK_INVALID, "expects the first argument of its block to be an op handle");
    }
    if (operand_count != count && (operand_count || is_nested_in_top_level_op(op))) {
        return irk_op_error(op, IRK_INVALID, "expects an operand for each of the %u arguments of its block",
                            count);
    }
    for (uint32_t i = 0; i < count; i++) {
        irk_value argument = irk_block_argument(body, i);
        if (irk_handle_kind_of(argument) == IRK_NOT_A_HANDLE) {
            return irk_op_error(op, IRK_INVALID, "expects argument #%u to be a handle or a param", i);
        }
        if (operand_count && !has_same_type(argument, irk_op_operand(op, i))) {
            return irk_op_error(op, IRK_INVALID, "expects argument #%u to have the type of its operand", i);
        }
    }
    return IRK_OK;
}

static irk_status verify_yield(irk_op op, irk_block body, bool needs_same_types) {
    irk_op yield = irk_block_last_op(body);
    bool fits = irk_op_operand_count(yield) == irk_op_result_count(op);
    for (uint32_t i = 0; fits && i < irk_op_result_count(op); i++) {
        irk_value yielded = irk_op_operand(yield, i);
        fits = needs_same_types ? has_same_type(yielded, irk_op_result(op, i))
                                : irk_handle_kind_of(yielded) == irk_handle_kind_of(irk_op_result(op, i));
    }
    return fits ? IRK_OK
                : irk_op_error(op, IRK_INVALID,
                               "expects the types of the terminator's operands to match its results");
}

typedef struct {
    irk_op ops[2];
    uint32_t positions[2];
    uint32_t count;
} consumers;

static void note_consumer(void *user, irk_op op, uint32_t position) {
    consumers *found = user;
    if (found->count < 2 && (!may_be_transform(op) || irk_transform_consumes(op, position))) {
        found->ops[found->count] = op;
        found->positions[found->count++] = position;
    }
}

static irk_status verify_one_consumer(irk_op op, irk_value value, const char *role) {
    consumers found = {0};
    irk_status status = irk_value_visit_uses(value, note_consumer, &found);
    if (found.count < 2) {
        return status;
    }
    irk_diagnostic *error =
        irk_diagnostic_create(irk_op_context(op), IRK_ERROR, irk_place_of_op(op),
                              "'%.*s' op %s #%u has more than one potential consumer",
                              IRK_SPELL(irk_op_name(op)), role, irk_value_position(value));
    for (uint32_t i = 0; i < found.count; i++) {
        irk_diagnostic_add_note(error, irk_place_of_op(found.ops[i]), "used here as operand #%u",
                                found.positions[i]);
    }
    irk_diagnostic_emit_in(op.body, error);
    return IRK_INVALID;
}

static irk_status verify_step(irk_op op) {
    if (!may_be_transform(op)) {
        return irk_op_error(op, IRK_INVALID, "is not a transform op, so it cannot stand in a sequence");
    }
    irk_status status = IRK_OK;
    for (uint32_t i = 0; i < irk_op_result_count(op) && status == IRK_OK; i++) {
        status = verify_one_consumer(op, irk_op_result(op, i), "result");
    }
    return status;
}

static irk_status verify_sequence(irk_op op) {
    irk_block body = irk_op_entry_block(op, 0);
    if (irk_op_operand_count(op) && !irk_op_span(op, "root").count) {
        return irk_op_error(op, IRK_INVALID, "does not expect extra operands when used as top-level");
    }
    irk_status status = verify_entry_arguments(op, body);
    for (uint32_t i = 0; i < irk_block_argument_count(body) && status == IRK_OK; i++) {
        status = verify_one_consumer(op, irk_block_argument(body, i), "block argument");
    }
    for (irk_op step = irk_block_first_op(body); irk_op_next(step).index && status == IRK_OK;
         step = irk_op_next(step)) {
        status = verify_step(step);
    }
    return status == IRK_OK ? verify_yield(op, body, true) : status;
}

static irk_status verify_alternatives(irk_op op) {
    irk_status status =
        irk_op_region_count(op) ? IRK_OK : irk_op_error(op, IRK_INVALID, "expects at least one region");
    for (uint32_t i = 0; i < irk_op_region_count(op) && status == IRK_OK; i++) {
        irk_block body = irk_op_entry_block(op, i);
        status = verify_entry_arguments(op, body);
        if (status == IRK_OK && irk_block_argument_count(body) != 1) {
            status = irk_op_error(op, IRK_INVALID, "expects each region to have one argument");
        }
        status = status == IRK_OK ? verify_yield(op, body, true) : status;
    }
    return status;
}

static irk_status verify_foreach(irk_op op) {
    irk_block body = irk_op_entry_block(op, 0);
    bool fits = irk_block_argument_count(body) == irk_op_operand_count(op);
    for (uint32_t i = 0; fits && i < irk_op_operand_count(op); i++) {
        fits = has_same_type(irk_op_operand(op, i), irk_block_argument(body, i));
    }
    return fits ? verify_yield(op, body, false)
                : irk_op_error(op, IRK_INVALID,
                               "expects the arguments of its body to have the types of its operands");
}

static irk_status verify_with_pdl_patterns(irk_op op) {
    uint32_t transform_count = 0;
    IRK_FOR_EACH_OP(inner, irk_op_entry_block(op, 0)) {
        bool is_transform = irk_script_facts(inner) & IRK_SCRIPT_TOP_LEVEL;
        if (!is_transform && !irk_op_is(inner, "pdl.pattern")) {
            return irk_op_error(inner, IRK_INVALID,
                                "stands in transform.with_pdl_patterns, but is neither a pattern nor a "
                                "top-level transform op");
        }
        transform_count += is_transform;
    }
    if (transform_count != 1) {
        return irk_op_error(op, IRK_INVALID, "expects exactly one op that is not a pattern, but has %u",
                            transform_count);
    }
    for (irk_op outer = irk_op_parent(op); outer.index; outer = irk_op_parent(outer)) {
        if (irk_op_is(outer, "transform.with_pdl_patterns")) {
            return irk_op_error(op, IRK_INVALID, "cannot be nested in another one");
        }
    }
    return verify_entry_arguments(op, irk_op_entry_block(op, 0));
}

static irk_status verify_children(irk_op op, uint32_t region, const char *interface) {
    IRK_FOR_EACH_OP(inner, irk_op_entry_block(op, region)) {
        const irk_op_definition *row = irk_op_kind_of(inner)->definition;
        if (row ? !irk_name_list_has(row->interfaces, irk_string_of(interface)) : !may_be_transform(inner)) {
            return irk_op_error(inner, IRK_INVALID, "must implement %s to stand here", interface);
        }
    }
    return IRK_OK;
}

static irk_status verify_apply_patterns(irk_op op) {
    return verify_children(op, 0, "PatternDescriptorOpInterface");
}

static irk_status verify_apply_conversion_patterns(irk_op op) {
    irk_block converters = irk_op_entry_block(op, 1);
    if (irk_op_region_count(op) > 2 ||
        !IRK_SAME(irk_block_first_op(converters), irk_block_last_op(converters))) {
        return irk_op_error(op, IRK_INVALID, "expects at most one default type converter");
    }
    irk_status status = verify_children(op, 0, "ConversionPatternDescriptorOpInterface");
    return status == IRK_OK ? verify_children(op, 1, "TypeConverterBuilderOpInterface") : status;
}

/* Counts the references to each operand in an option's value. False for one to no operand. */
static bool count_references(irk_op op, irk_attribute value, irk_index_vector *counts) {
    irk_module *module = irk_op_module(op);
    bool is_list = irk_attribute_kind(module, value) == IRK_ATTRIBUTE_ARRAY;
    for (uint32_t i = 0; i < (is_list ? irk_attribute_count(module, value) : 1); i++) {
        int64_t index = 0;
        if (irk_script_param_operand(module, is_list ? irk_array_element(module, value, i) : value, &index)) {
            if (index < 0 || index >= counts->count) {
                return false;
            }
            counts->items[index]++;
        }
    }
    return true;
}

static irk_status verify_apply_registered_pass(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_attribute options = irk_op_attribute(op, "options");
    irk_index_vector counts = {0};
    if (!irk_vector_resize(module->context, &counts, irk_op_operand_count(op) - 1)) {
        return IRK_NO_MEMORY;
    }
    bool is_valid = true;
    for (uint32_t i = 0; i < irk_attribute_count(module, options); i++) {
        is_valid &= count_references(op, irk_dictionary_entry(module, options, i).value, &counts);
    }
    while (counts.count) {
        is_valid &= irk_vector_pop(&counts) == 1;
    }
    irk_vector_free(module->context, &counts);
    return is_valid ? IRK_OK
                    : irk_op_error(op, IRK_INVALID, "must refer to each param operand in exactly one option");
}

static irk_status verify_positions(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_attribute list = irk_op_attribute(op, "raw_position_list");
    uint32_t count = irk_attribute_count(module, list);
    if (irk_script_flag(op, "is_all") ? count || irk_script_flag(op, "is_inverted") : !count) {
        return irk_op_error(op, IRK_INVALID, "must list either `all` alone or at least one position");
    }
    for (uint32_t i = 1; i < count; i++) {
        if (irk_array_integer(module, list, i) == irk_array_integer(module, list, i - 1)) {
            return irk_op_error(op, IRK_INVALID, "expected the listed positions to be unique");
        }
    }
    return IRK_OK;
}

static irk_status verify_num_associations(irk_op op) {
    irk_handle_type type = irk_handle_type_of(irk_op_module(op), irk_op_result_type(op, 0));
    return type.filter == IRK_ADMITS_ANY ||
                   irk_type_is_integer(irk_op_module(op), (irk_type){type.integer_type->id}, 64)
               ? IRK_OK
               : irk_op_error(op, IRK_INVALID, "must have a result that can hold an i64");
}

static irk_status verify_split_handle(irk_op op) {
    if (irk_script_flag(op, "overflow_result") &&
        (uint64_t)irk_op_integer(op, "overflow_result", 0) >= irk_op_result_count(op)) {
        return irk_op_error(op, IRK_INVALID, "overflow_result is not a valid result index");
    }
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        if (irk_handle_kind_of(irk_op_result(op, i)) != irk_handle_kind_of(irk_op_operand(op, 0))) {
            return irk_op_error(op, IRK_INVALID, "result #%u is another kind of handle than the operand", i);
        }
    }
    return IRK_OK;
}

static irk_status verify_attribute(irk_op op, irk_named_attribute attribute) {
    irk_string name = attribute.name;
    if (irk_string_is(name, "transform.with_named_sequence")) {
        return irk_op_is_symbol_table(op)
                   ? irk_verify_no_recursion(op)
                   : irk_op_error(op, IRK_INVALID, "is not a symbol table, so it cannot have %.*s",
                                  IRK_SPELL(name));
    }
    bool is_tag = irk_string_is(name, "transform.target_tag");
    if (!is_tag && !irk_string_is(name, "transform.consumed") && !irk_string_is(name, "transform.readonly") &&
        !irk_string_is(name, "transform.silence_tracking_failures")) {
        return irk_op_error(op, IRK_INVALID, "has the unknown attribute %.*s", IRK_SPELL(name));
    }
    if (irk_attribute_kind(irk_op_module(op), attribute.value) !=
        (is_tag ? IRK_ATTRIBUTE_STRING : IRK_ATTRIBUTE_UNIT)) {
        return irk_op_error(op, IRK_INVALID, "%.*s must be a %s attribute", IRK_SPELL(name),
                            is_tag ? "string" : "unit");
    }
    return IRK_OK;
}

static const irk_op_hooks ops[] = {
    {.name = "alternatives", .verify_regions = verify_alternatives},
    {.name = "apply_conversion_patterns", .verify_regions = verify_apply_conversion_patterns},
    {.name = "apply_patterns", .verify_regions = verify_apply_patterns},
    {.name = "apply_registered_pass", .verify_signature = verify_apply_registered_pass},
    {.name = "collect_matching", .verify_symbol_uses = irk_verify_collect_matching},
    {.name = "foreach", .verify_regions = verify_foreach},
    {.name = "foreach_match", .verify_symbol_uses = irk_verify_foreach_match},
    {.name = "get_operand", .verify_signature = verify_positions},
    {.name = "get_result", .verify_signature = verify_positions},
    {.name = "include", .verify_symbol_uses = irk_verify_include},
    {.name = "named_sequence", .verify_regions = irk_verify_named_sequence},
    {.name = "num_associations", .verify_signature = verify_num_associations},
    {.name = "sequence", .verify_regions = verify_sequence},
    {.name = "split_handle", .verify_signature = verify_split_handle},
    {.name = "with_pdl_patterns", .verify_regions = verify_with_pdl_patterns},
};

const irk_hook_table irk_transform_verify = {IRK_OP_HOOKS(ops), .verify_attribute = verify_attribute};
