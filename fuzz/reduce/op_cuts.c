/* Cuts of symbols, ops, operands and attributes. */
#include "fuzz/reduce/cuts.h"
#include "ir/entries/attribute.h"
#include "ir/ops/uses.h"
#include "irkit/symbols.h"

/* A constant stays in place of a stand-in, which would be no smaller. */
static bool erase_op(irk_op op, uint32_t way) {
    (void)way;
    bool is_least =
        irk_is_cast_of_nothing(op) || (irk_op_has_trait(op, IRK_TRAIT_CONSTANT) && !irk_op_region_count(op));
    if (is_least && irk_op_is_used(op) && !irk_find_stand_in(irk_op_result_type(op, 0), op).index) {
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

typedef struct {
    irk_string_map erased_names;
    irk_op_vector users;
} dangling_uses;

static void note_dangling_use(void *user, irk_op op, irk_attribute reference) {
    dangling_uses *uses = user;
    if (irk_string_map_get(&uses->erased_names, irk_symbol_reference_name(irk_op_module(op), reference, 0))) {
        (void)irk_vector_push(irk_op_context(op), &uses->users, op);
    }
}

/* Calls and the like go with the outermost symbols that they name. */
static bool erase_symbols(const irk_cut_place *places, uint32_t count) {
    irk_module *module = irk_op_module(places->op);
    dangling_uses uses = {0};
    bool is_applied = false;
    for (uint32_t i = count; i-- > 0;) {
        irk_op symbol = places[i].op;
        if (irk_op_is_erased(symbol)) {
            continue;
        }
        if (!irk_op_parent(irk_op_parent(symbol)).index) {
            irk_string_map_set(module->context, &uses.erased_names, irk_symbol_name(symbol), 1);
        }
        is_applied |= erase_op(symbol, 0);
    }
    irk_region region = irk_op_region(irk_module_root(module), 0);
    if (uses.erased_names.count && region.index) {
        irk_symbol_visit_all_uses(irk_within_region(region), note_dangling_use, &uses);
    }
    while (uses.users.count) {
        irk_op op = irk_vector_pop(&uses.users);
        if (!irk_op_is_erased(op) && count_op(op)) {
            erase_op(op, 0);
        }
    }
    irk_vector_free(module->context, &uses.users);
    irk_string_map_free(module->context, &uses.erased_names);
    return is_applied;
}

const irk_cut irk_cut_symbols = {.count = count_symbol, .apply_all = erase_symbols};
const irk_cut irk_cut_ops = {.count = count_op, .apply = erase_op};
const irk_cut irk_cut_last_ops = {.count = count_last_op, .apply = erase_op};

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

const irk_cut irk_cut_chains = {.count = count_links, .apply = bypass};

static uint32_t count_operands(irk_op op) {
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    bool is_variadic = !row;
    for (uint32_t i = 0; row && i < row->operands.count; i++) {
        is_variadic = is_variadic || row->operands.items[i].arity != IRK_SINGLE;
    }
    return is_variadic ? irk_op_operand_count(op) : 0;
}

/* The group that holds an operand; no part if the op has no definition. */
static irk_part group_of_operand(irk_op op, uint32_t position) {
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    for (uint32_t i = 0; row && i < row->operands.count; i++) {
        irk_part part = {IRK_OPERAND_PART, i};
        irk_span span = irk_op_part_span(op, part);
        if (position - span.start < span.count) {
            return part;
        }
    }
    return (irk_part){0};
}

bool irk_drop_operand(irk_op op, uint32_t position) {
    irk_context *context = irk_op_context(op);
    irk_part group = group_of_operand(op, position);
    irk_span span = group.kind ? irk_op_part_span(op, group) : (irk_span){0, irk_op_operand_count(op)};
    if (position >= irk_op_operand_count(op) ||
        (group.kind && irk_part_group(irk_op_kind_of(op)->definition, group)->arity == IRK_SINGLE)) {
        return false;
    }
    irk_value_vector kept = {0};
    for (uint32_t i = span.start; i < span.start + span.count; i++) {
        if (i != position) {
            (void)irk_vector_push(context, &kept, irk_op_operand(op, i));
        }
    }
    bool is_dropped = group.kind ? irk_op_set_part_operands(op, group, kept.items, kept.count)
                                 : irk_op_set_operands(op, kept.items, kept.count);
    irk_vector_free(context, &kept);
    return is_dropped;
}

const irk_cut irk_cut_operands = {.count = count_operands, .apply = irk_drop_operand};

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

const irk_cut irk_cut_attributes = {.count = count_attributes, .apply = drop_attribute};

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

const irk_cut irk_cut_locations = {.count = count_location, .apply = drop_locations};
