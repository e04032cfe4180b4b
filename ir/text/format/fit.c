/* Whether an op is what its custom form takes for granted. Printing needs no verifier before it: an op that
 * does not fit is printed in the generic form, which shows everything. */
#include "ir/ops/properties_codec.h"
#include "ir/text/format/op_format.h"
#include "ir/text/format/pieces.h"

static bool groups_fit(irk_form_writer *writer) {
    const irk_op_format *format = writer->format;
    const irk_op_row *row = irk_op_row_of(writer->op);
    irk_span operands = {0, row->operand_count};
    irk_span results = {0, row->result_count};
    irk_span *result_groups = writer->groups + irk_format_first_result(format);
    writer->groups[format->all_operands] = operands;
    writer->groups[format->all_results] = results;
    if (!format->has_single_groups) {
        return irk_format_divide(format, IRK_OPERAND_PART, writer->slots, operands, writer->groups) &&
               irk_format_divide(format, IRK_RESULT_PART, writer->slots, results, result_groups);
    }
    for (uint32_t i = 0; i < format->all_operands; i++) {
        writer->groups[i] = (irk_span){i, 1};
    }
    for (uint32_t i = 0; i < format->row->results.count; i++) {
        result_groups[i] = (irk_span){i, 1};
    }
    return operands.count == format->all_operands && results.count == format->row->results.count;
}

/* Whether the form has a place for the slot. A native property is no attribute, so it has none in their
 * dictionary. */
static bool has_place(const irk_op_format *format, uint32_t slot) {
    bool is_attribute = !irk_slot_is_native(format->slots[slot].row);
    return irk_slot_set_has(format->spelled, slot) || format->has_properties ||
           (format->has_attributes && is_attribute);
}

static bool slots_fit(irk_form_writer *writer) {
    irk_op_format *format = writer->format;
    uint32_t properties = irk_op_row_of(writer->op)->properties;
    if (format->fitted_slots && format->fitted_properties == properties) {
        writer->slots = format->fitted_slots;
        return true;
    }
    writer->slots = irk_op_properties(writer->op);
    for (uint32_t i = 0; i < format->row->slot_count; i++) {
        irk_slot_format *slot = &format->slots[i];
        irk_attribute value = irk_node_attribute(writer->slots, i);
        if (irk_form_slot_is_usual(writer, i)) {
            if (slot->row->encoding == IRK_SLOT_REQUIRED && !slot->usual.id) {
                return false;
            }
        } else if (!irk_slot_fits(writer->module, slot, value) || !has_place(format, i)) {
            return false;
        }
    }
    format->fitted_properties = properties;
    format->fitted_slots = writer->slots;
    return true;
}

static bool list_rule_holds(const irk_form_writer *writer, const irk_type_rule *rule) {
    const irk_op_format *format = writer->format;
    uint32_t count = writer->groups[rule->target].count;
    for (uint32_t i = 0; i < count; i++) {
        irk_type source = irk_form_group_type(writer, rule->source, rule->derivation ? 0 : i);
        if (!irk_type_equal(writer->module, irk_list_rule_type(format, rule, source, i),
                            irk_form_group_type(writer, rule->target, i))) {
            return false;
        }
    }
    return count == irk_list_rule_count(format, rule, irk_form_group_type(writer, rule->source, 0),
                                        writer->groups[rule->source].count);
}

static bool rule_holds(const irk_form_writer *writer, irk_type_rule *rule) {
    if (rule->kind == IRK_RULE_LIST) {
        return list_rule_holds(writer, rule);
    }
    irk_type source = {0};
    if (rule->kind == IRK_RULE_OF_SLOT) {
        source = irk_attribute_type(writer->module, irk_node_attribute(writer->slots, rule->source));
    } else if (rule->kind != IRK_RULE_FIXED) {
        source = irk_form_group_type(writer, rule->source, 0);
    }
    return irk_form_group_has_type(writer, rule->target, irk_type_rule_apply(writer->format, rule, source));
}

static bool has_inferred_results(const irk_form_writer *writer) {
    irk_context *context = writer->module->context;
    irk_value_vector operands = {0};
    irk_type_vector results = {0};
    bool fits = irk_vector_resize(context, &operands, irk_op_operand_count(writer->op));
    for (uint32_t i = 0; i < operands.count; i++) {
        operands.items[i] = irk_op_operand(writer->op, i);
    }
    fits =
        fits &&
        irk_format_infer_results(writer->format, operands.items, operands.count, writer->slots, &results) &&
        results.count == irk_op_result_count(writer->op);
    for (uint32_t i = 0; fits && i < results.count; i++) {
        fits = irk_type_equal(writer->module, results.items[i], irk_op_result_type(writer->op, i));
    }
    irk_vector_free(context, &operands);
    irk_vector_free(context, &results);
    return fits;
}

static bool types_fit(const irk_form_writer *writer) {
    irk_op_format *format = writer->format;
    for (uint32_t i = 0; i < format->rule_count; i++) {
        if (!rule_holds(writer, &format->rules[i])) {
            return false;
        }
    }
    return !format->infers_results || has_inferred_results(writer);
}

static bool count_fits(irk_groups groups, uint32_t count) {
    bool is_open = groups.count && groups.items[groups.count - 1].arity != IRK_SINGLE;
    return is_open ? count + 1 >= groups.count : count == groups.count;
}

/* The parser would add a block or a terminator to a region that lacks the one that its row implies. */
static bool region_fits(const irk_op_format *format, irk_region region, bool may_be_left_out) {
    irk_block block = irk_region_first_block(region);
    if (!block.index) {
        return may_be_left_out ||
               !(format->terminator.size || (format->row->traits & IRK_TRAIT_SINGLE_BLOCK));
    }
    if (!format->terminator.size) {
        return true;
    }
    irk_op last = irk_block_last_op(block);
    return last.index && !irk_block_next(block).index && irk_op_has_trait(last, IRK_TRAIT_TERMINATOR);
}

static bool structure_fits(const irk_form_writer *writer) {
    const irk_op_format *format = writer->format;
    const irk_structure_row *structure = irk_structure_row_of(writer->op);
    if (!count_fits(format->row->regions, structure->region_count) ||
        !count_fits(format->row->successors, structure->successor_count)) {
        return false;
    }
    if (!structure->region_count) {
        return true;
    }
    uint64_t optional = format->optional_regions;
    IRK_FOR_EACH_REGION(region, writer->op) {
        if (!region_fits(format, region, optional & 1U)) {
            return false;
        }
        optional >>= 1U;
    }
    return true;
}

/* A hand-written form would take a discardable attribute for the slot that has its name today. */
static bool has_later_slot(const irk_form_writer *writer) {
    irk_attribute attributes = irk_op_row_of(writer->op)->attributes;
    for (uint32_t i = 0; attributes.id && i < irk_attribute_count(writer->module, attributes); i++) {
        irk_string name = irk_dictionary_entry(writer->module, attributes, i).name;
        if (irk_slot_came_later(writer->module->context, writer->format->row, name)) {
            return true;
        }
    }
    return false;
}

bool irk_format_fit(irk_form_writer *writer) {
    writer->module = writer->format->module;
    if (!writer->format->elements) {
        memset(writer->groups, 0, sizeof writer->groups);
        if (has_later_slot(writer)) {
            return false;
        }
    }
    return (writer->format->has_attributes || !irk_op_row_of(writer->op)->attributes.id) &&
           slots_fit(writer) && groups_fit(writer) && types_fit(writer) && structure_fits(writer);
}
