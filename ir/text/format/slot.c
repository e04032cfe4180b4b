/* How a format spells an inherent attribute: without the type and the dialect's name that its slot implies.
 */
#include "ir/entries/attribute.h"
#include "ir/ops/slots.h"
#include "ir/text/entry_syntax.h"
#include "ir/text/format/enum.h"
#include "ir/text/format/op_format.h"
#include "ir/text/format/pieces.h"

static bool is_integer_enum(const irk_slot_format *slot) {
    return slot->row->enumeration && slot->row->storage == IRK_STORES_INTEGER && slot->value_type.id;
}

static bool is_stripped(const irk_slot *row, bool is_qualified) {
    return !is_qualified && row->storage == IRK_STORES_DIALECT && row->definition;
}

static bool is_integer_list(irk_module *module, const irk_slot_format *slot, bool is_qualified) {
    return !is_qualified && slot->row->storage == IRK_STORES_DENSE_ARRAY &&
           irk_type_kind(module, slot->value_type) == IRK_TYPE_INTEGER;
}

/* A native integer that may be absent is held as an array of one or none, and spelled as the number. */
static bool is_optional_number(const irk_slot_format *slot) {
    return slot->row->encoding == IRK_SLOT_NATIVE_OPTIONAL_VARINT;
}

static bool omits_type(const irk_slot_format *slot) {
    irk_storage storage = slot->row->storage;
    return slot->value_type.id &&
           (storage == IRK_STORES_INTEGER || storage == IRK_STORES_FLOAT || storage == IRK_STORES_BOOL);
}

static bool at_number(const irk_parser *parser) {
    char next = irk_peek(parser);
    irk_string word = irk_peek_identifier(parser);
    return next == '-' || (next >= '0' && next <= '9') || irk_string_is(word, "true") ||
           irk_string_is(word, "false");
}

bool irk_slot_starts_here(irk_parser *parser, const irk_slot_format *slot, bool is_qualified) {
    char next = irk_peek(parser);
    if (is_integer_enum(slot)) {
        return irk_at_enum(parser, slot->row->enumeration);
    }
    switch (is_optional_number(slot) ? IRK_STORES_INTEGER : slot->row->storage) {
    case IRK_STORES_BOOL:
    case IRK_STORES_INTEGER:
    case IRK_STORES_FLOAT:
        return at_number(parser) || next == '#';
    case IRK_STORES_STRING:
        return next == '"';
    case IRK_STORES_SYMBOL_NAME:
    case IRK_STORES_SYMBOL_REF:
        return next == '@';
    case IRK_STORES_ARRAY:
        return next == '[';
    case IRK_STORES_DENSE_ARRAY:
        return next == '[' || irk_string_is(irk_peek_identifier(parser), "array");
    case IRK_STORES_DIALECT:
        return next == '#' ||
               (is_stripped(slot->row, is_qualified) && irk_at_entry_body(parser, slot->row->definition));
    default:
        return irk_at_attribute(parser);
    }
}

/* Enums are in most arithmetic ops, so the attribute of a case is made only once. */
static irk_attribute parse_enum(irk_parser *parser, irk_slot_format *slot) {
    const irk_slot *row = slot->row;
    bool is_bracketed = !is_integer_enum(slot) && irk_accept(parser, '<');
    uint64_t value = irk_parse_enum(parser, row->enumeration);
    if (is_bracketed) {
        irk_expect(parser, '>');
    }
    if (!irk_parser_ok(parser)) {
        return (irk_attribute){0};
    }
    irk_attribute unremembered = {0};
    irk_attribute *attribute = value < IRK_REMEMBERED_CASES ? &slot->cases[value] : &unremembered;
    if (!attribute->id) {
        *attribute = is_integer_enum(slot)
                         ? irk_integer_attribute(parser->module, slot->value_type, (int64_t)value)
                         : irk_enum_attribute(parser->module, row->definition, value);
    }
    return *attribute;
}

/* Whether the body of the slot's attribute is just its enum, in angle brackets if and only if one is next. */
static bool at_plain_enum(const irk_parser *parser, const irk_slot *row) {
    const irk_element *first =
        row->enumeration && row->definition->format ? row->definition->format->first : NULL;
    if (!first || !irk_sole_enum(row->definition)) {
        return false;
    }
    if (irk_peek(parser) != '<') {
        return first->kind == IRK_ELEMENT_PARAMETER && !first->next;
    }
    const irk_element *last = irk_element_child(row->definition->format, 2);
    return last && !last->next && irk_string_is(first->text, "<") && irk_string_is(last->text, ">");
}

static irk_attribute parse_integer_list(irk_parser *parser, irk_type element) {
    irk_number_vector *numbers = &parser->state->numbers;
    uint32_t width = irk_type_width(parser->module, element);
    numbers->count = 0;
    irk_expect(parser, '[');
    for (bool has_more = irk_peek(parser) != ']'; has_more; has_more = irk_accept(parser, ',')) {
        const char *place = parser->at;
        int64_t value = irk_parse_integer(parser);
        if (width < 64 && (value < -(INT64_C(1) << (width - 1)) || value >= INT64_C(1) << width)) {
            irk_parser_error(parser, place, "this number does not fit in %u bits", width);
        }
        irk_push_number(parser, value);
    }
    irk_expect(parser, ']');
    return irk_take_numbers(parser, width);
}

static irk_attribute parse_value(irk_parser *parser, irk_slot_format *slot, bool is_qualified) {
    const irk_slot *row = slot->row;
    if (is_integer_enum(slot)) {
        return parse_enum(parser, slot);
    }
    if (is_optional_number(slot)) {
        irk_attribute number = irk_parse_attribute_of_type(parser, slot->value_type);
        return number.id ? irk_array_attribute(parser->module, &number, 1) : number;
    }
    if (row->storage == IRK_STORES_SYMBOL_NAME) {
        return irk_string_attribute(parser->module, irk_parse_symbol_name(parser));
    }
    if (is_stripped(row, is_qualified) && irk_peek(parser) != '#') {
        return at_plain_enum(parser, row) ? parse_enum(parser, slot)
                                          : (irk_attribute){irk_parse_entry_body(parser, row->definition)};
    }
    if (is_integer_list(parser->module, slot, is_qualified) && irk_peek(parser) == '[') {
        return parse_integer_list(parser, slot->value_type);
    }
    if (omits_type(slot)) {
        return irk_parse_attribute_of_type(parser, slot->value_type);
    }
    /* A colon behind a string belongs to the op. */
    if (row->storage == IRK_STORES_STRING && irk_peek(parser) == '"') {
        return irk_string_attribute(parser->module, irk_parse_string(parser));
    }
    return irk_parse_attribute(parser);
}

void irk_form_parse_slot(irk_form_reader *reader, const irk_element *element) {
    irk_parser *parser = reader->parser;
    irk_slot_format *slot = &reader->format->slots[element->position];
    const char *place = parser->at;
    irk_attribute value = parse_value(parser, slot, element->is_qualified);
    if (value.id && !irk_slot_fits(parser->module, slot, value)) {
        irk_parser_error(parser, place, "this is the wrong kind of attribute for '%s' of '%s'",
                         slot->row->name.data, reader->format->kind->name.data);
    }
    irk_form_set_slot(reader, element, value);
}

static uint64_t enum_value(irk_module *module, irk_attribute attribute) {
    const irk_node *node = irk_attribute_node(module, attribute);
    return node->number_count ? (uint64_t)node->numbers[0] : 0;
}

static bool fits(irk_module *module, const irk_slot_format *slot, irk_attribute value) {
    const irk_slot *row = slot->row;
    irk_type type = irk_node_type(irk_attribute_node(module, value), 0);
    if (!irk_slot_holds(module, row, value)) {
        return false;
    }
    if (row->storage == IRK_STORES_STRING || row->storage == IRK_STORES_SYMBOL_NAME) {
        return !type.id;
    }
    if (is_integer_enum(slot) && !irk_enum_holds(row->enumeration, enum_value(module, value))) {
        return false;
    }
    bool implies_type = omits_type(slot) || (row->storage == IRK_STORES_DENSE_ARRAY && slot->value_type.id);
    return !implies_type || irk_type_equal(module, type, slot->value_type);
}

bool irk_slot_fits(irk_module *module, irk_slot_format *slot, irk_attribute value) {
    if (value.id != slot->fitted.id && !fits(module, slot, value)) {
        return false;
    }
    slot->fitted = value;
    return true;
}

bool irk_form_print_slot(const irk_form_writer *writer, const irk_element *element) {
    irk_printer *printer = writer->printer;
    irk_module *module = writer->module;
    const irk_slot_format *slot = &writer->format->slots[element->position];
    irk_attribute value = irk_form_slot(writer, element);
    value = value.id ? value : slot->usual;
    if (is_integer_enum(slot)) {
        const irk_enum *enumeration = slot->row->enumeration;
        bool quotes_union = enumeration->is_quoted && slot->row->encoding != IRK_SLOT_NATIVE_VARINT;
        irk_spell_enum(enumeration, enum_value(module, value), quotes_union, &printer->out);
    } else if (is_optional_number(slot)) {
        irk_attribute number = irk_array_element(module, value, 0);
        if (!number.id) {
            return false;
        }
        irk_print_attribute_without_type(printer, number);
    } else if (slot->row->storage == IRK_STORES_SYMBOL_NAME) {
        irk_print_symbol_name(printer, irk_attribute_string(module, value));
    } else if (is_stripped(slot->row, element->is_qualified)) {
        return irk_print_entry_body(printer, slot->row->definition, value.id);
    } else if (is_integer_list(module, slot, element->is_qualified)) {
        irk_print_char(printer, '[');
        irk_print_integers(printer, value);
        irk_print_char(printer, ']');
    } else if (omits_type(slot)) {
        irk_print_attribute_without_type(printer, value);
    } else {
        irk_print_attribute(printer, value);
    }
    return true;
}

bool irk_form_slot_is_usual(const irk_form_writer *writer, uint32_t slot) {
    irk_attribute value = irk_node_attribute(writer->slots, slot);
    if (!value.id) {
        return true;
    }
    irk_attribute usual = writer->format->slots[slot].usual;
    return usual.id && (value.id == usual.id || irk_attribute_equal(writer->module, value, usual));
}
