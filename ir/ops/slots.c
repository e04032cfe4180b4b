#include "ir/ops/slots.h"

#include "ir/definitions/constraint.h"
#include "ir/entries/parameters.h"
#include "ir/entries/type.h"
#include "ir/ops/groups.h"
#include "ir/ops/properties_codec.h"

#include <stdlib.h>

uint32_t irk_native_width(const irk_slot *slot) {
    long width = slot->value_type && slot->value_type[0] == 'i' ? strtol(slot->value_type + 1, NULL, 10) : 0;
    return width > 0 && width <= 64 ? (uint32_t)width : 32;
}

bool irk_native_slot_holds(irk_module *module, const irk_slot *slot, irk_attribute value) {
    const irk_node *node = irk_attribute_node(module, value);
    switch (slot->encoding) {
    case IRK_SLOT_NATIVE_STRING:
        return node->kind == IRK_ATTRIBUTE_STRING;
    case IRK_SLOT_NATIVE_OPTIONAL_VARINT:
        return node->kind == IRK_ATTRIBUTE_ARRAY &&
               (!node->child_count ||
                (node->child_count == 1 && irk_node_child(module, node, 0)->kind == IRK_ATTRIBUTE_INTEGER));
    case IRK_SLOT_NATIVE_UNIT:
        return node->kind == IRK_ATTRIBUTE_UNIT || node->kind == IRK_ATTRIBUTE_INTEGER;
    default:
        return node->kind == IRK_ATTRIBUTE_INTEGER;
    }
}

irk_entry_kind irk_storage_kind(irk_storage storage) {
    static const uint8_t kinds[] = {
        [IRK_STORES_UNIT] = IRK_ATTRIBUTE_UNIT,
        [IRK_STORES_BOOL] = IRK_ATTRIBUTE_INTEGER,
        [IRK_STORES_INTEGER] = IRK_ATTRIBUTE_INTEGER,
        [IRK_STORES_FLOAT] = IRK_ATTRIBUTE_FLOAT,
        [IRK_STORES_STRING] = IRK_ATTRIBUTE_STRING,
        [IRK_STORES_SYMBOL_NAME] = IRK_ATTRIBUTE_STRING,
        [IRK_STORES_SYMBOL_REF] = IRK_ATTRIBUTE_SYMBOL_REF,
        [IRK_STORES_TYPE] = IRK_ATTRIBUTE_TYPE,
        [IRK_STORES_ARRAY] = IRK_ATTRIBUTE_ARRAY,
        [IRK_STORES_DICTIONARY] = IRK_ATTRIBUTE_DICTIONARY,
        [IRK_STORES_DENSE_ARRAY] = IRK_ATTRIBUTE_DENSE_ARRAY,
        [IRK_STORES_AFFINE_MAP] = IRK_ATTRIBUTE_AFFINE_MAP,
        [IRK_STORES_ATTRIBUTE] = IRK_ABSENT,
    };
    return (irk_entry_kind)kinds[storage];
}

bool irk_slot_holds(irk_module *module, const irk_slot *slot, irk_attribute value) {
    const irk_node *node = irk_attribute_node(module, value);
    if (irk_slot_is_native(slot)) {
        return irk_native_slot_holds(module, slot, value);
    }
    if (slot->definition) {
        return irk_node_may_be(module, node, slot->definition->name);
    }
    irk_entry_kind kind = irk_storage_kind(slot->storage);
    return kind == IRK_ABSENT ? irk_node_is_attribute(node) : kind == node->kind;
}

static bool allows_enum(irk_module *module, const irk_slot *slot, const irk_node *integer) {
    bool has_type = irk_slot_is_native(slot) ||
                    irk_type_is_integer(module, irk_node_type(integer, 0), slot->enumeration->width);
    return has_type &&
           irk_enum_holds(slot->enumeration, integer->number_count ? (uint64_t)integer->numbers[0] : 0);
}

bool irk_slot_allows(irk_module *module, const irk_slot *slot, irk_attribute value) {
    const irk_node *node = irk_attribute_node(module, value);
    if (!irk_slot_holds(module, slot, value)) {
        return false;
    }
    if (slot->enumeration && node->kind == IRK_ATTRIBUTE_INTEGER && !allows_enum(module, slot, node)) {
        return false;
    }
    return irk_constraint_allows(module, slot->constraint, node);
}

const char *irk_slot_description(const irk_slot *slot) {
    if (slot->definition) {
        return slot->definition->name.data;
    }
    if (slot->enumeration) {
        return slot->enumeration->name.data;
    }
    return slot->constraint ? slot->constraint->description : "the kind of value that it stores";
}

uint32_t irk_slot_find_for_input(const irk_op_kind *kind, irk_string name) {
    uint32_t slot = irk_slot_find(kind, name);
    if (slot != IRK_NO_SLOT || !kind->definition) {
        return slot;
    }
    if (irk_string_is(name, "operand_segment_sizes")) {
        return irk_segments_slot(kind->definition, IRK_OPERAND_PART);
    }
    return irk_string_is(name, "result_segment_sizes") ? irk_segments_slot(kind->definition, IRK_RESULT_PART)
                                                       : IRK_NO_SLOT;
}

irk_attribute irk_slot_integer_attribute(irk_module *module, const irk_slot *slot, int64_t value) {
    if (slot->enumeration && !irk_enum_holds(slot->enumeration, (uint64_t)value)) {
        return (irk_attribute){0};
    }
    if (slot->storage == IRK_STORES_UNIT) {
        irk_attribute unset =
            irk_slot_is_native(slot) ? irk_bool_attribute(module, false) : (irk_attribute){0};
        return value ? irk_unit_attribute(module) : unset;
    }
    if (slot->definition && !irk_slot_is_native(slot)) {
        return slot->enumeration && slot->definition->is_structured
                   ? irk_enum_attribute(module, slot->definition, (uint64_t)value)
                   : (irk_attribute){0};
    }
    bool is_number = slot->storage == IRK_STORES_INTEGER || slot->storage == IRK_STORES_BOOL;
    return is_number
               ? irk_integer_attribute(
                     module, irk_type_of_text(module, slot->value_type ? slot->value_type : "i64"), value)
               : (irk_attribute){0};
}

irk_attribute irk_slot_convert(irk_module *module, const irk_slot *slot, irk_attribute value) {
    uint64_t bits = 0;
    if (slot->encoding != IRK_SLOT_NATIVE_VARINT) {
        return value;
    }
    if (irk_attribute_kind(module, value) == IRK_ATTRIBUTE_INTEGER) {
        /* A blob keeps no type, so a number that fits takes the one that it will read back with. */
        int64_t number = irk_attribute_integer(module, value);
        irk_attribute retyped = irk_integer_attribute(
            module, irk_integer_type(module, irk_native_width(slot), IRK_SIGNLESS), number);
        return irk_attribute_integer(module, retyped) == number && retyped.id ? retyped : value;
    }
    return slot->enumeration && irk_attribute_enum(module, value, &bits)
               ? irk_slot_integer_attribute(module, slot, (int64_t)bits)
               : value;
}
