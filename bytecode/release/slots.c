/* Carries attributes from the slots of one row to those of another. */
#include "ir/ops/slots.h"
#include "bytecode/release/draft.h"
#include "ir/entries/attribute.h"
#include "ir/entries/spelling.h"

/* Reads an array of integers, a dense array or dense elements of one dimension. */
static bool list_integers(irk_module *module, irk_attribute value, irk_number_vector *numbers) {
    const irk_node *node = irk_attribute_node(module, value);
    bool is_elements = node->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS;
    irk_type type = irk_node_type(node, 0);
    if (is_elements &&
        (irk_type_rank(module, type) != 1 || irk_type_element_count(module, type) > UINT16_MAX ||
         !irk_type_is_integer(module, irk_type_element(module, type), 32))) {
        return false;
    }
    uint32_t count =
        is_elements ? (uint32_t)irk_type_element_count(module, type) : irk_attribute_count(module, value);
    for (uint32_t i = 0; i < count; i++) {
        int32_t element = 0;
        if (is_elements) {
            irk_dense_element(module, node, i, &element);
        }
        if ((node->kind == IRK_ATTRIBUTE_ARRAY &&
             irk_node_child(module, node, i)->kind != IRK_ATTRIBUTE_INTEGER) ||
            !irk_vector_push(module->context, numbers,
                             is_elements ? element : irk_array_integer(module, value, i))) {
            return false;
        }
    }
    return true;
}

static irk_attribute array_of(irk_module *module, const irk_number_vector *numbers) {
    irk_type type = irk_integer_type(module, 64, IRK_SIGNLESS);
    irk_attribute *elements = irk_allocate(module->context, numbers->count + 1, sizeof *elements);
    for (uint32_t i = 0; i < numbers->count && elements; i++) {
        elements[i] = irk_integer_attribute(module, type, numbers->items[i]);
    }
    irk_attribute array =
        elements ? irk_array_attribute(module, elements, numbers->count) : (irk_attribute){0};
    irk_free(module->context, elements);
    return array;
}

static irk_attribute elements_of(irk_module *module, const irk_number_vector *numbers) {
    int64_t count = numbers->count;
    irk_type type = irk_vector_type(module, &count, 1, irk_integer_type(module, 32, IRK_SIGNLESS));
    irk_attribute packed = irk_dense_array_attribute(module, 32, numbers->items, numbers->count);
    return irk_dense_elements_attribute(module, type, irk_attribute_node(module, packed)->bytes);
}

static bool stores_list(const irk_slot *slot) {
    return slot->storage == IRK_STORES_ARRAY || slot->storage == IRK_STORES_DENSE_ARRAY ||
           slot->storage == IRK_STORES_ELEMENTS;
}

/* The list as `to` stores it, or as it is if it holds anything but integers. */
static irk_attribute restore_list(irk_module *module, irk_attribute value, const irk_slot *to) {
    irk_number_vector numbers = {0};
    irk_attribute list = {0};
    if (!list_integers(module, value, &numbers)) {
        list = value;
    } else if (to->storage == IRK_STORES_DENSE_ARRAY) {
        uint32_t width =
            to->value_type ? irk_type_width(module, irk_type_of_text(module, to->value_type)) : 64;
        list = irk_dense_array_attribute(module, width, numbers.items, numbers.count);
    } else {
        list = to->storage == IRK_STORES_ARRAY ? array_of(module, &numbers) : elements_of(module, &numbers);
    }
    irk_vector_free(module->context, &numbers);
    return list.id ? list : value;
}

static void change_storage(irk_module *module, irk_draft_attribute *attribute, const irk_slot *to) {
    const irk_slot *from = attribute->slot;
    irk_entry_kind kind = irk_attribute_kind(module, attribute->value);
    if (stores_list(from) && stores_list(to) && from->storage != to->storage) {
        attribute->value = restore_list(module, attribute->value, to);
    } else if (to->storage == IRK_STORES_UNIT && kind == IRK_ATTRIBUTE_INTEGER) {
        bool is_set = irk_attribute_integer(module, attribute->value) != 0;
        attribute->value = is_set ? irk_unit_attribute(module) : (irk_attribute){0};
    } else if (to->storage == IRK_STORES_BOOL && kind == IRK_ATTRIBUTE_UNIT) {
        attribute->value = irk_bool_attribute(module, true);
    }
}

/* Gives up an attribute that `to`, which may be NULL, cannot hold. */
static void lose(irk_draft *draft, irk_draft_attribute *attribute, const irk_slot *to) {
    if (!to) {
        irk_draft_lose(draft, "%s has no place for '%.*s'", IRK_NEXT_VERSION(draft),
                       IRK_SPELL(attribute->name));
    } else if (to->encoding == IRK_SLOT_REQUIRED) {
        irk_draft_refuse(draft, "%s requires another kind of value as '%s'", IRK_NEXT_VERSION(draft),
                         to->name.data);
    } else {
        irk_draft_lose(draft, "%s takes another kind of value as '%s'", IRK_NEXT_VERSION(draft),
                       to->name.data);
    }
    attribute->value.id = 0;
}

static bool means_nothing(irk_module *module, const irk_draft_attribute *attribute) {
    bool is_native = attribute->slot->encoding >= IRK_SLOT_NATIVE_VARINT;
    irk_attribute unset = irk_slot_unset_value(module, attribute->slot);
    if (!unset.id && is_native && irk_attribute_kind(module, attribute->value) == IRK_ATTRIBUTE_INTEGER) {
        return irk_attribute_integer(module, attribute->value) == 0;
    }
    return irk_attribute_equal(module, attribute->value, unset);
}

static void move_attribute(irk_draft *draft, irk_draft_attribute *attribute, const irk_slot *to) {
    irk_module *module = draft->module;
    const irk_slot *from = attribute->slot;
    if (!to) {
        if (from && !attribute->is_placed && !means_nothing(module, attribute)) {
            lose(draft, attribute, NULL);
        }
        attribute->value.id = from && !attribute->is_placed ? 0 : attribute->value.id;
        return;
    }
    if (from) {
        change_storage(module, attribute, to);
    }
    if (attribute->value.id && !irk_slot_holds(module, to, attribute->value)) {
        lose(draft, attribute, to);
    } else if (!from && !attribute->is_placed && draft->conversion->is_tolerant) {
        irk_draft_refuse(draft, "it would act on '%s' in memory only", to->name.data);
    } else if (!from && !attribute->is_placed) {
        draft->is_particular = true;
        irk_op_report(draft->op, IRK_WARNING, "'%s' op has a discardable attribute '%s', which %s acts on",
                      irk_op_name(draft->op).data, to->name.data, IRK_NEXT_VERSION(draft));
    }
}

static bool same_text(const char *left, const char *right) {
    return left && right ? strcmp(left, right) == 0 : left == right;
}

/* What a slot gets that the op leaves unset: its old meaning if that has changed, or a new slot's default. */
static irk_attribute value_for_unset(irk_draft *draft, const irk_slot *to) {
    irk_module *module = draft->module;
    const irk_slot *from = irk_row_slot(draft->row, to->name);
    if (from && from->storage == to->storage && from->storage != IRK_STORES_UNIT) {
        const char *old_meaning = from->default_value ? from->default_value : from->implied_value;
        const char *new_meaning = to->default_value ? to->default_value : to->implied_value;
        return same_text(old_meaning, new_meaning) ? (irk_attribute){0} : irk_slot_unset_value(module, from);
    }
    if (from && from->storage == IRK_STORES_UNIT && to->storage == IRK_STORES_BOOL) {
        return irk_bool_attribute(module, false);
    }
    return to->default_value ? irk_attribute_of_text(module, to->default_value) : (irk_attribute){0};
}

void irk_draft_move_slots(irk_draft *draft, const irk_op_definition *to) {
    for (uint32_t i = 0; i < draft->attributes.count; i++) {
        irk_draft_attribute *attribute = &draft->attributes.items[i];
        if (attribute->value.id) {
            move_attribute(draft, attribute, irk_row_slot(to, attribute->name));
        }
    }
    for (uint32_t i = 0; i < to->slot_count && !draft->is_refused; i++) {
        const irk_slot *slot = &to->slots[i];
        if (irk_draft_find(draft, slot->name)) {
            continue;
        }
        irk_attribute value = value_for_unset(draft, slot);
        irk_draft_set(draft, slot->name.data, value);
        if (!value.id && slot->encoding == IRK_SLOT_REQUIRED) {
            irk_draft_refuse(draft, "%s requires '%s'", IRK_NEXT_VERSION(draft), slot->name.data);
        }
    }
    for (uint32_t i = 0; i < draft->attributes.count; i++) {
        draft->attributes.items[i].slot = irk_row_slot(to, draft->attributes.items[i].name);
        draft->attributes.items[i].is_placed = false;
    }
}
