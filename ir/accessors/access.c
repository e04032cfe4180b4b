/* Gets and sets the parts of ops and adaptors through accessors. */
#include "ir/accessors/internal.h"
#include "ir/entries/parameters.h"
#include "ir/ops/require.h"
#include "ir/ops/slots.h"

static irk_part part_of(irk_op op, irk_accessor accessor) {
    return irk_accessor_part(accessor, irk_op_kind_of(op));
}

uint32_t irk_get_count(irk_op op, irk_accessor group) {
    return irk_op_part_span(op, part_of(op, group)).count;
}

/* UINT32_MAX, which is out of any range, unless the accessor has this role and the group this position. */
static uint32_t place_in(irk_span span, irk_accessor group, irk_part_kind role, uint32_t position) {
    return group.role == role && position < span.count ? span.start + position : UINT32_MAX;
}

irk_value irk_get_value(irk_op op, irk_accessor group, uint32_t position) {
    return irk_op_part_value(op, part_of(op, group), position);
}

irk_region irk_get_region(irk_op op, irk_accessor group, uint32_t position) {
    return irk_op_region(
        op, place_in(irk_op_part_span(op, part_of(op, group)), group, IRK_REGION_PART, position));
}

irk_block irk_get_successor(irk_op op, irk_accessor group, uint32_t position) {
    return irk_op_successor(
        op, place_in(irk_op_part_span(op, part_of(op, group)), group, IRK_SUCCESSOR_PART, position));
}

static irk_span adaptor_span(const irk_adaptor *adaptor, irk_accessor group) {
    irk_properties properties = adaptor->properties;
    irk_part part = irk_accessor_part(group, properties.kind);
    if ((part.kind != IRK_OPERAND_PART && part.kind != IRK_REGION_PART) ||
        !irk_properties_are_sound(properties)) {
        return (irk_span){0};
    }
    return irk_part_span(properties.module, properties.kind->definition, irk_properties_node(properties),
                         part,
                         part.kind == IRK_OPERAND_PART ? adaptor->operand_count : adaptor->region_count);
}

uint32_t irk_adaptor_count(const irk_adaptor *adaptor, irk_accessor group) {
    return adaptor_span(adaptor, group).count;
}

/* The body that a none of the adaptor has. */
static irk_body *top_of(const irk_adaptor *adaptor) {
    return adaptor->properties.module ? adaptor->properties.module->top : NULL;
}

irk_value irk_adaptor_operand(const irk_adaptor *adaptor, irk_accessor group, uint32_t position) {
    uint32_t place = place_in(adaptor_span(adaptor, group), group, IRK_OPERAND_PART, position);
    return place < adaptor->operand_count ? adaptor->operands[place] : (irk_value){top_of(adaptor), 0};
}

irk_region irk_adaptor_region(const irk_adaptor *adaptor, irk_accessor group, uint32_t position) {
    uint32_t place = place_in(adaptor_span(adaptor, group), group, IRK_REGION_PART, position);
    return place < adaptor->region_count ? adaptor->regions[place] : (irk_region){top_of(adaptor), 0};
}

irk_status irk_adaptor_set_attributes(irk_adaptor *adaptor, const irk_named_attribute *attributes,
                                      uint32_t count) {
    irk_properties *properties = &adaptor->properties;
    irk_status status = irk_require_sound_properties(*properties, (irk_attribute){0});
    for (uint32_t i = 0; i < count && status == IRK_OK; i++) {
        if (attributes[i].value.id && !irk_is_attribute(properties->module, attributes[i].value)) {
            status = irk_kind_error(properties->module, properties->kind, (irk_attribute){0}, IRK_INVALID,
                                    "cannot take '%.*s', which is no attribute of the module",
                                    IRK_SPELL(attributes[i].name));
        }
    }
    if (status != IRK_OK) {
        return status;
    }
    irk_op_attributes halves =
        irk_attributes_distribute(properties->module, properties->kind, properties->id, attributes, count);
    properties->id = halves.properties;
    adaptor->discardable_attributes = halves.discardable;
    return irk_module_status(properties->module);
}

irk_attribute irk_adaptor_find_attribute(const irk_adaptor *adaptor, irk_string name) {
    irk_attribute value;
    return irk_properties_get(adaptor->properties, name, &value) || !adaptor->properties.module
               ? value
               : irk_dictionary_find(adaptor->properties.module, adaptor->discardable_attributes, name);
}

irk_attribute irk_adaptor_attribute(const irk_adaptor *adaptor, irk_accessor slot) {
    irk_part part = irk_accessor_part(slot, adaptor->properties.kind);
    return part.kind == IRK_SLOT_PART
               ? irk_node_attribute(irk_properties_node(adaptor->properties), part.position)
               : (irk_attribute){0};
}

irk_attribute irk_adaptor_attribute_or_default(const irk_adaptor *adaptor, irk_accessor slot) {
    irk_attribute value = irk_adaptor_attribute(adaptor, slot);
    bool is_unset = !value.id && irk_accessor_part(slot, adaptor->properties.kind).kind == IRK_SLOT_PART;
    return is_unset ? irk_accessor_default(slot) : value;
}

int64_t irk_adaptor_integer(const irk_adaptor *adaptor, irk_accessor slot) {
    irk_attribute value = irk_adaptor_attribute_or_default(adaptor, slot);
    irk_module *module = slot.module;
    uint64_t bits = 0;
    if (irk_attribute_enum(module, value, &bits)) {
        return (int64_t)bits;
    }
    return irk_attribute_kind(module, value) == IRK_ATTRIBUTE_UNIT ? 1 : irk_attribute_integer(module, value);
}

irk_attribute irk_get_attribute(irk_op op, irk_accessor slot) {
    return irk_adaptor_attribute(&(irk_adaptor){.properties = irk_op_get_properties(op)}, slot);
}

irk_attribute irk_get_attribute_or_default(irk_op op, irk_accessor slot) {
    return irk_adaptor_attribute_or_default(&(irk_adaptor){.properties = irk_op_get_properties(op)}, slot);
}

int64_t irk_get_integer(irk_op op, irk_accessor slot) {
    return irk_adaptor_integer(&(irk_adaptor){.properties = irk_op_get_properties(op)}, slot);
}

static bool refuse(irk_op op, irk_accessor accessor, const char *cause) {
    if (!irk_require_live_op(op)) {
        return false;
    }
    irk_module_fail(irk_op_module(op), irk_op_error(op, IRK_INVALID, "cannot have '%s' set: %s",
                                                    irk_accessor_name(accessor), cause));
    return false;
}

bool irk_set_operands(irk_op op, irk_accessor group, const irk_value *values, uint32_t count) {
    irk_part part = part_of(op, group);
    if (part.kind != IRK_OPERAND_PART) {
        return refuse(op, group, "it is none of the op's operand groups");
    }
    return irk_arity_allows(irk_accessor_arity(group), count)
               ? irk_op_set_part_operands(op, part, values, count)
               : refuse(op, group, "the number of values does not fit");
}

bool irk_set_attribute(irk_op op, irk_accessor slot, irk_attribute value) {
    if (part_of(op, slot).kind != IRK_SLOT_PART) {
        return refuse(op, slot, "it is none of the op's slots");
    }
    if (!value.id && irk_accessor_arity(slot) == IRK_SINGLE) {
        return refuse(op, slot, "it is required, and the value is none");
    }
    return irk_op_set_attribute(op, irk_string_of(irk_accessor_name(slot)), value);
}

bool irk_set_integer(irk_op op, irk_accessor slot, int64_t value) {
    irk_attribute attribute = irk_accessor_integer(slot, value);
    bool is_flag = irk_accessor_slot(slot) && irk_accessor_slot(slot)->storage == IRK_STORES_UNIT;
    return attribute.id || is_flag ? irk_set_attribute(op, slot, attribute)
                                   : refuse(op, slot, "the integer stands for none of its values");
}
