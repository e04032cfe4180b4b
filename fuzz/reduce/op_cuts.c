/* Cuts of symbols, ops, operands and attributes. */
#include "fuzz/reduce/cuts.h"
#include "ir/entries/attribute.h"
#include "ir/ops/uses.h"
#include "irkit/symbols.h"

#define STAND_IN "builtin.unrealized_conversion_cast"

static bool is_stand_in(irk_op op) {
    return irk_op_is(op, STAND_IN) && !irk_op_operand_count(op) && irk_op_result_count(op) == 1;
}

/* The farthest value is the least likely to be cut next. */
static irk_value find_stand_in(irk_type type, irk_op anchor) {
    irk_nearby_values values;
    irk_find_nearby_values(anchor, type, &values);
    return values.count ? values.items[values.count - 1] : (irk_value){0};
}

/* StableHLO's tools take no cast of nothing. */
static irk_attribute zeros_for_stablehlo(irk_type type, irk_op anchor) {
    static const char zero[2 * sizeof(double)];
    irk_module *module = irk_op_module(anchor);
    size_t size = irk_element_size(module, irk_type_element(module, type));
    bool fits = (module->stored_form || irk_string_is(irk_op_kind_of(anchor)->dialect, "stablehlo")) &&
                irk_type_kind(module, type) == IRK_TYPE_TENSOR && size <= sizeof zero;
    return fits ? irk_dense_elements_attribute(module, type, (irk_string){zero, size}) : (irk_attribute){0};
}

irk_value irk_stand_in(irk_type type, irk_op anchor) {
    irk_value found = find_stand_in(type, anchor);
    irk_builder builder = {irk_before(anchor), irk_unknown_location(irk_op_module(anchor))};
    irk_attribute zeros = found.index ? (irk_attribute){0} : zeros_for_stablehlo(type, anchor);
    if (zeros.id) {
        return irk_build_value(&builder, "stablehlo.constant",
                               (irk_op_parts){IRK_RESULTS(type), IRK_ATTRIBUTES(IRK_NAMED("value", zeros))});
    }
    return found.index ? found : irk_build_value(&builder, STAND_IN, (irk_op_parts){IRK_RESULTS(type)});
}

void irk_replace_with_stand_in(irk_value value, irk_op anchor) {
    if (irk_value_is_used(value)) {
        irk_value_replace_uses(value, irk_stand_in(irk_value_type(value), anchor));
    }
}

/* A constant stays in place of a stand-in, which would be no smaller. */
static bool erase_op(irk_op op, uint32_t way) {
    (void)way;
    bool is_least = is_stand_in(op) || (irk_op_has_trait(op, IRK_TRAIT_CONSTANT) && !irk_op_region_count(op));
    if (is_least && irk_op_is_used(op) && !find_stand_in(irk_op_result_type(op, 0), op).index) {
        return false;
    }
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        irk_replace_with_stand_in(irk_op_result(op, i), op);
    }
    return irk_op_erase(op);
}

static uint32_t count_symbol(irk_op op) {
    return irk_op_parent(op).index && irk_op_is_symbol(op);
}

static uint32_t count_op(irk_op op) {
    return irk_op_parent(op).index && !irk_op_is_symbol(op) && !irk_op_may_terminate(op);
}

/* Only the test can tell whether such an op is a terminator. */
static uint32_t count_last_op(irk_op op) {
    return !irk_op_kind_of(op)->definition && irk_op_may_terminate(op) && !irk_op_is_symbol(op) &&
           !irk_op_successor_count(op);
}

const irk_cut irk_cut_symbols = {count_symbol, erase_op};
const irk_cut irk_cut_ops = {count_op, erase_op};
const irk_cut irk_cut_last_ops = {count_last_op, erase_op};

static uint32_t count_links(irk_op op) {
    return irk_op_result_count(op) == 1 && count_op(op) ? irk_op_operand_count(op) : 0;
}

/* Shortens a chain of values without breaking it: an operand takes the place of the result. */
static bool bypass(irk_op op, uint32_t position) {
    irk_value operand = irk_op_operand(op, position);
    return operand.index && !IRK_SAME(operand, irk_op_result(op, 0)) &&
           irk_type_equal(irk_op_module(op), irk_value_type(operand), irk_op_result_type(op, 0)) &&
           irk_op_replace(op, &operand, 1);
}

const irk_cut irk_cut_chains = {count_links, bypass};

static uint32_t count_operands(irk_op op) {
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    bool is_variadic = !row;
    for (uint32_t i = 0; row && i < row->operands.count; i++) {
        is_variadic = is_variadic || row->operands.items[i].arity != IRK_SINGLE;
    }
    return is_variadic ? irk_op_operand_count(op) : 0;
}

static bool drop_operand(irk_op op, uint32_t position) {
    irk_context *context = irk_op_context(op);
    irk_value_vector kept = {0};
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        if (i != position) {
            (void)irk_vector_push(context, &kept, irk_op_operand(op, i));
        }
    }
    bool is_dropped =
        kept.count < irk_op_operand_count(op) && irk_op_set_operands(op, kept.items, kept.count);
    irk_vector_free(context, &kept);
    return is_dropped;
}

const irk_cut irk_cut_operands = {count_operands, drop_operand};

static const irk_node *signature_of(irk_op op) {
    irk_module *module = irk_op_module(op);
    return irk_type_node(module, irk_attribute_type(module, irk_op_attribute(op, "function_type")));
}

static uint32_t count_signature(irk_op op) {
    return irk_op_region_count(op) && signature_of(op)->kind == IRK_TYPE_FUNCTION
               ? signature_of(op)->child_count
               : 0;
}

static void set_signature_without(irk_op op, uint32_t position) {
    irk_module *module = irk_op_module(op);
    const irk_node *old = signature_of(op);
    irk_type_vector types = {0};
    for (uint32_t i = 0; i < old->child_count; i++) {
        if (i != position) {
            (void)irk_vector_push(module->context, &types, irk_node_type(old, i));
        }
    }
    uint32_t inputs = (uint32_t)old->numbers[0] - (position < old->numbers[0]);
    if (irk_vector_push(module->context, &types, (irk_type){0}) && types.count == old->child_count) {
        irk_type type =
            irk_function_type(module, types.items, inputs, types.items + inputs, types.count - 1 - inputs);
        irk_op_set_attribute(op, IRK_LITERAL("function_type"), irk_type_attribute(module, type));
    }
    irk_vector_free(module->context, &types);
}

/* Drops an input that is not used, or a result. */
static bool shorten_signature(irk_op op, uint32_t position) {
    if (position >= count_signature(op)) {
        return false;
    }
    uint32_t input_count = (uint32_t)signature_of(op)->numbers[0];
    irk_value argument = irk_block_argument(irk_op_entry_block(op, 0), position);
    if (position < input_count && argument.index &&
        (irk_value_is_used(argument) || !irk_block_erase_argument(irk_op_entry_block(op, 0), position))) {
        return false;
    }
    IRK_FOR_EACH_BLOCK(block, irk_op_region(op, 0)) {
        irk_op last = irk_block_last_op(block);
        if (position >= input_count && last.index && !irk_op_successor_count(last)) {
            drop_operand(last, position - input_count);
        }
    }
    set_signature_without(op, position);
    return true;
}

const irk_cut irk_cut_signatures = {count_signature, shorten_signature};

static uint32_t count_attributes(irk_op op) {
    return irk_op_kind_slot_count(irk_op_kind_of(op)) +
           irk_attribute_count(irk_op_module(op), irk_op_discardable_attributes(op));
}

/* A slot that has a default goes back to it. */
static bool reset_slot(irk_op op, uint32_t position) {
    irk_module *module = irk_op_module(op);
    const irk_op_kind *kind = irk_op_kind_of(op);
    const irk_slot *slot = &kind->definition->slots[position];
    irk_attribute least =
        irk_node_attribute(irk_resolve(module, irk_properties_defaults(module, kind)), position);
    irk_attribute value = irk_op_slot(op, position);
    return slot->encoding == IRK_SLOT_OPTIONAL && value.id && !irk_attribute_equal(module, value, least) &&
           irk_op_set_attribute(op, slot->name, least);
}

static bool drop_attribute(irk_op op, uint32_t position) {
    irk_module *module = irk_op_module(op);
    uint32_t slot_count = irk_op_kind_slot_count(irk_op_kind_of(op));
    if (position < slot_count) {
        return reset_slot(op, position);
    }
    irk_op_attributes attributes = irk_op_attributes_of(op);
    irk_named_attribute entry = irk_dictionary_entry(module, attributes.discardable, position - slot_count);
    if (!entry.value.id) {
        return false;
    }
    attributes.discardable =
        irk_dictionary_set(module, attributes.discardable, entry.name, (irk_attribute){0});
    return irk_op_set_attributes(op, attributes);
}

const irk_cut irk_cut_attributes = {count_attributes, drop_attribute};

static bool is_known(irk_module *module, irk_attribute location) {
    return location.id && irk_attribute_kind(module, location) != IRK_LOCATION_UNKNOWN;
}

static uint32_t count_location(irk_op op) {
    return is_known(irk_op_module(op), irk_op_location(op));
}

static bool drop_locations(irk_op op, uint32_t way) {
    (void)way;
    irk_attribute unknown = irk_unknown_location(irk_op_module(op));
    IRK_FOR_EACH_REGION(region, op) {
        IRK_FOR_EACH_BLOCK(block, region) {
            for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
                irk_argument_set_location(irk_block_argument(block, i), unknown);
            }
        }
    }
    return irk_op_set_location(op, unknown);
}

const irk_cut irk_cut_locations = {count_location, drop_locations};
