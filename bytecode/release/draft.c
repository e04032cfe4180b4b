#include "bytecode/release/draft.h"

#include "ir/entries/attribute.h"
#include "ir/entries/spelling.h"

const irk_slot *irk_row_slot(const irk_op_definition *row, irk_string name) {
    for (uint32_t i = 0; i < row->slot_count; i++) {
        if (irk_string_equal(row->slots[i].name, name)) {
            return &row->slots[i];
        }
    }
    return NULL;
}

irk_attribute irk_slot_unset_value(irk_module *module, const irk_slot *slot) {
    const char *text = slot->default_value ? slot->default_value : slot->implied_value;
    return text ? irk_attribute_of_text(module, text) : (irk_attribute){0};
}

static bool add(irk_draft *draft, irk_string name, irk_attribute value, const irk_slot *slot) {
    irk_draft_attribute attribute = {.name = name, .value = value, .slot = slot};
    return !value.id || irk_vector_push(draft->module->context, &draft->attributes, attribute);
}

/* A name that the draft has already wins. The dictionary is searched for those, since it may be very long. */
static bool add_dictionary(irk_draft *draft, irk_attribute dictionary) {
    irk_module *module = draft->module;
    uint32_t earlier_count = draft->attributes.count;
    for (uint32_t i = 0; i < earlier_count && dictionary.id; i++) {
        irk_string name = draft->attributes.items[i].name;
        if (irk_dictionary_find(module, dictionary, name).id) {
            dictionary = irk_dictionary_set(module, dictionary, name, (irk_attribute){0});
        }
    }
    bool is_whole = true;
    for (uint32_t i = 0; i < irk_attribute_count(module, dictionary) && is_whole; i++) {
        irk_named_attribute entry = irk_dictionary_entry(module, dictionary, i);
        is_whole = add(draft, entry.name, entry.value, irk_row_slot(draft->row, entry.name));
    }
    return is_whole;
}

bool irk_draft_start(irk_draft *draft, irk_op op, const irk_op_definition *row, irk_op_attributes labels) {
    *draft = (irk_draft){.conversion = draft->conversion,
                         .module = irk_op_module(op),
                         .op = op,
                         .name = irk_op_name(op),
                         .row = row,
                         .attributes = draft->attributes};
    draft->attributes.count = 0;
    const irk_node *slots = irk_resolve(draft->module, labels.properties);
    bool is_whole =
        slots->kind != IRK_ATTRIBUTE_DICTIONARY || add_dictionary(draft, (irk_attribute){slots->id});
    for (uint32_t i = 0; slots->kind == IRK_PROPERTIES && i < row->slot_count && is_whole; i++) {
        is_whole = add(draft, row->slots[i].name, irk_node_attribute(slots, i), &row->slots[i]);
    }
    return is_whole && add_dictionary(draft, labels.discardable);
}

static irk_attribute gather(const irk_draft *draft, bool wants_inherent) {
    irk_named_attribute_vector entries = {0};
    for (uint32_t i = 0; i < draft->attributes.count; i++) {
        const irk_draft_attribute *attribute = &draft->attributes.items[i];
        irk_named_attribute entry = {attribute->name, attribute->value};
        if (entry.value.id && (attribute->slot != NULL) == wants_inherent &&
            !irk_vector_push(draft->module->context, &entries, entry)) {
            break;
        }
    }
    irk_attribute dictionary = {0};
    if (entries.count) {
        dictionary = irk_dictionary_attribute(draft->module, entries.items, entries.count);
    }
    irk_vector_free(draft->module->context, &entries);
    return dictionary;
}

irk_op_attributes irk_draft_labels(const irk_draft *draft, const irk_op_kind *kind) {
    if (!kind->definition) {
        return (irk_op_attributes){gather(draft, true).id, gather(draft, false)};
    }
    irk_attribute slots[IRK_MAX_SLOTS];
    uint32_t count = kind->definition->slot_count;
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = irk_draft_get(draft, kind->definition->slots[i].name.data);
    }
    return (irk_op_attributes){irk_properties_intern(draft->module, slots, count), gather(draft, false)};
}

irk_draft_attribute *irk_draft_find(const irk_draft *draft, irk_string name) {
    for (uint32_t i = 0; i < draft->attributes.count; i++) {
        irk_draft_attribute *attribute = &draft->attributes.items[i];
        if (attribute->value.id && irk_string_equal(attribute->name, name)) {
            return attribute;
        }
    }
    return NULL;
}

irk_attribute irk_draft_get(const irk_draft *draft, const char *name) {
    const irk_draft_attribute *attribute = irk_draft_find(draft, irk_string_of(name));
    return attribute ? attribute->value : (irk_attribute){0};
}

void irk_draft_set(irk_draft *draft, const char *name, irk_attribute value) {
    irk_draft_attribute *attribute = irk_draft_find(draft, irk_string_of(name));
    if (attribute) {
        attribute->value.id = 0;
    }
    if (value.id && add(draft, irk_string_of(name), value, NULL)) {
        irk_vector_last(&draft->attributes)->is_placed = true;
    }
}

static void report(irk_draft *draft, bool is_dropped, const char *format, va_list arguments) IRK_PRINTF(3, 0);

static void report(irk_draft *draft, bool is_dropped, const char *format, va_list arguments) {
    irk_conversion *conversion = draft->conversion;
    draft->is_particular = true;
    draft->is_refused = draft->is_refused || !is_dropped;
    if (conversion->is_tolerant) {
        return;
    }
    irk_buffer reason = {.context = draft->module->context};
    irk_buffer_format_list(&reason, format, arguments);
    if (irk_axis_is_own(conversion->axis) && draft->next_version < draft->version) {
        irk_buffer_format(&reason, "; that needs %s", IRK_THIS_VERSION(draft));
    }
    if (is_dropped) {
        draft->module->drops_unused_entries = true;
        irk_op_report(draft->op, IRK_WARNING, "'%s' op loses information in %s: %s",
                      irk_op_name(draft->op).data, irk_axis_title(conversion->axis, conversion->target).text,
                      irk_buffer_text(&reason));
    } else {
        irk_op_error(draft->op, IRK_UNSUPPORTED, "cannot be converted to %s: %s",
                     irk_axis_title(conversion->axis, conversion->target).text, irk_buffer_text(&reason));
        conversion->refusal_count++;
    }
    irk_buffer_free(&reason);
}

void irk_draft_refuse(irk_draft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(draft, false, format, arguments);
    va_end(arguments);
}

bool irk_draft_lose(irk_draft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(draft, draft->conversion->allows_loss, format, arguments);
    va_end(arguments);
    return draft->conversion->allows_loss;
}

bool irk_draft_reinterpret(irk_draft *draft, const char *what) {
    if (irk_draft_goes_up(draft) && draft->next_version <= draft->newest_source) {
        irk_draft_refuse(draft,
                         "'%s' means one thing in %s and another in %s, and the producer does not tell "
                         "which to assume; state it with --from-release",
                         what, IRK_THIS_VERSION(draft), IRK_NEXT_VERSION(draft));
    }
    return !draft->is_refused;
}

void irk_draft_erase(irk_draft *draft) {
    irk_op_erase(draft->op);
    draft->is_erased = true;
    draft->is_particular = true;
}
