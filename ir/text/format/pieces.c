#include "ir/text/format/pieces.h"

#include "ir/definitions/changes.h"
#include "ir/entries/flag_array.h"
#include "ir/entries/type.h"
#include "ir/text/format/op_format.h"

enum {
    NUMBER_NAME_SIZE = 48,
};

void irk_add_named_operands(irk_parser *parser, irk_span names, irk_type type) {
    if (!type.id) {
        irk_parser_out_of_memory(parser);
    }
    for (uint32_t i = 0; i < names.count && irk_parser_ok(parser); i++) {
        irk_add_operand(parser, parser->state->names.items[names.start + i], type);
    }
}

irk_span irk_parse_named_operand(irk_parser *parser) {
    irk_operand_name_vector *names = &parser->state->names;
    irk_operand_name name = irk_parse_operand(parser);
    return irk_parser_push(parser, names, name) ? (irk_span){names->count - 1, 1} : (irk_span){0};
}

irk_span irk_parse_operand_list(irk_parser *parser, char opener, char closer) {
    irk_operand_name_vector *names = &parser->state->names;
    uint32_t start = names->count;
    irk_expect(parser, opener);
    irk_parse_operands(parser, names);
    irk_expect(parser, closer);
    return (irk_span){start, names->count - start};
}

void irk_push_number(irk_parser *parser, int64_t number) {
    (void)irk_parser_push(parser, &parser->state->numbers, number);
}

irk_attribute irk_take_numbers(irk_parser *parser, uint32_t width) {
    irk_number_vector *numbers = &parser->state->numbers;
    irk_attribute array = {0};
    if (width == 1) {
        irk_buffer flags = {.context = parser->context};
        for (uint32_t i = 0; i < numbers->count; i++) {
            irk_buffer_append_byte(&flags, numbers->items[i] != 0);
        }
        array = flags.failed ? array : irk_flag_array(parser->module, irk_buffer_string(&flags));
        irk_buffer_free(&flags);
    } else {
        array = irk_dense_array_attribute(parser->module, width, numbers->items, numbers->count);
    }
    numbers->count = 0;
    if (!array.id) {
        irk_parser_out_of_memory(parser);
    }
    return array;
}

void irk_print_integers(irk_printer *printer, irk_attribute array) {
    irk_module *module = printer->module;
    const irk_node *node = irk_attribute_node(module, array);
    bool has_flags = irk_type_is_integer(module, irk_node_type(node, 0), 1);
    uint32_t count = irk_attribute_count(module, array);
    for (uint32_t i = 0; i < count; i++) {
        int64_t value = irk_array_integer(module, array, i);
        irk_print_comma(printer, i);
        if (has_flags) {
            irk_print_text(printer, value ? "true" : "false");
        } else {
            irk_print_integer(printer, value);
        }
    }
}

bool irk_sizes_add_up(irk_module *module, irk_attribute sizes, uint32_t total) {
    for (uint32_t i = 0; i < irk_attribute_count(module, sizes); i++) {
        int64_t size = irk_array_integer(module, sizes, i);
        if (size < 0 || size > total) {
            return false;
        }
        total -= (uint32_t)size;
    }
    return total == 0;
}

static irk_attribute *find_entry(const irk_parser *parser, const char *name) {
    const irk_named_attribute_vector *entries = &parser->state->attributes;
    for (uint32_t i = 0; i < entries->count; i++) {
        if (irk_string_is(entries->items[i].name, name)) {
            return &entries->items[i].value;
        }
    }
    uint32_t slot = irk_slot_find(parser->state->kind, irk_string_of(name));
    return slot == IRK_NO_SLOT ? NULL : &parser->state->slots[slot];
}

irk_attribute irk_parsed_attribute(const irk_parser *parser, const char *name) {
    const irk_attribute *entry = find_entry(parser, name);
    return entry ? *entry : (irk_attribute){0};
}

/* Whether a later release only moved the attribute from the dictionary into a slot. */
static bool is_inherent_already(irk_context *context, const irk_op_definition *row, irk_string name) {
    for (uint32_t release = irk_newest_of(row->releases) + 1; release <= IRK_NEWEST_RELEASE; release++) {
        const irk_changes *changes = irk_changes_find(context, row->file, release);
        for (uint32_t i = 0; i < changes->count; i++) {
            const irk_change *change = &changes->items[i];
            if (change->kind == IRK_RENAMED_ATTRIBUTE && irk_string_is(name, change->old_name) &&
                irk_name_list_has(change->ops, row->name)) {
                return true;
            }
        }
    }
    return false;
}

bool irk_slot_came_later(irk_context *context, const irk_op_definition *row, irk_string name) {
    if (row->releases & IRK_RELEASE(IRK_NEWEST_RELEASE)) {
        return false;
    }
    const irk_op_definition *newest = irk_definition_find(context, row->name, IRK_NEWEST_RELEASE);
    return newest && irk_part_find(newest, name).kind == IRK_SLOT_PART &&
           irk_part_find(row, name).kind == IRK_NO_PART && !is_inherent_already(context, row, name);
}

void irk_set_parsed_attribute(irk_parser *parser, const char *name, irk_attribute value) {
    irk_attribute *entry = find_entry(parser, name);
    if (!value.id) {
        irk_parser_out_of_memory(parser);
    } else if (entry) {
        *entry = value;
    } else if (irk_slot_came_later(parser->context, parser->state->kind->definition, irk_string_of(name))) {
        irk_parser_error(parser, parser->state->place, "'%s' has no '%s' in release %u",
                         parser->state->kind->name.data, name, parser->module->provenance.exact);
    } else {
        irk_named_attribute added = {irk_string_of(name), value};
        (void)irk_parser_push(parser, &parser->state->attributes, added);
    }
}

void irk_set_operand_segments(irk_parser *parser, const int64_t *sizes, uint32_t count) {
    irk_attribute segments = irk_dense_array_attribute(parser->module, 32, sizes, count);
    const irk_op_definition *row = parser->state->kind->definition;
    irk_set_parsed_attribute(parser, row->slots[irk_segments_slot(row, IRK_OPERAND_PART)].name.data,
                             segments);
}

void irk_parse_required_dictionary(irk_parser *parser) {
    if (irk_peek(parser) != '{') {
        irk_parser_expected_mark(parser, '{');
    }
    irk_parse_attributes(parser);
}

void irk_parse_attributes_with_keyword(irk_parser *parser) {
    if (irk_accept_word(parser, "attributes")) {
        irk_parse_required_dictionary(parser);
    }
}

static irk_slot_set elided_slots(irk_op_format *format, const char *names) {
    if (format->elided_names != names) {
        format->elided_names = names;
        format->elided_slots = (irk_slot_set){0};
        irk_slot_set_add(&format->elided_slots, format->operand_segments);
        for (irk_string rest = irk_string_of(names); rest.size;) {
            irk_slot_set_add(&format->elided_slots,
                             irk_slot_find(format->kind, irk_string_split(&rest, ',')));
        }
    }
    return format->elided_slots;
}

void irk_print_attributes_except(const irk_form_writer *writer, const char *prefix, const char *elided) {
    irk_module *module = writer->module;
    irk_op_attributes halves = irk_op_attributes_of(writer->op);
    const irk_op_kind *kind = irk_op_kind_of(writer->op);
    uint32_t segments = writer->format->operand_segments;
    if (!halves.discardable.id) {
        irk_print_op_attributes(writer->printer, writer->op, prefix, elided_slots(writer->format, elided));
        return;
    }
    irk_attribute all = irk_attributes_merge(module, kind, halves);
    irk_named_attribute_vector shown = {0};
    for (uint32_t i = 0; i < irk_attribute_count(module, all); i++) {
        irk_named_attribute entry = irk_dictionary_entry(module, all, i);
        bool is_segments = segments != IRK_NO_SLOT && irk_slot_find(kind, entry.name) == segments;
        if (!is_segments && !irk_name_list_has(elided, entry.name) &&
            !irk_vector_push(module->context, &shown, entry)) {
            writer->printer->out.failed = true;
            break;
        }
    }
    irk_print_optional_dictionary(writer->printer, prefix, shown.items, shown.count);
    irk_vector_free(module->context, &shown);
}

const irk_node *irk_parse_function_type(irk_parser *parser) {
    const char *place = parser->at;
    const irk_node *type = irk_type_node(parser->module, irk_parse_type(parser));
    if (type->kind == IRK_TYPE_FUNCTION) {
        return type;
    }
    irk_parser_error(parser, place, "expected a function type, `(inputs) -> results`");
    return irk_resolve(parser->module, 0);
}

void irk_print_result_list(irk_printer *printer, irk_op op) {
    uint32_t count = irk_op_result_count(op);
    for (uint32_t i = 0; i < count; i++) {
        irk_print_text(printer, i ? ", " : " -> (");
        irk_print_type(printer, irk_op_result_type(op, i));
    }
    irk_print_text(printer, count ? ")" : "");
}

void irk_print_optional_results(irk_printer *printer, irk_op op) {
    irk_type first = irk_op_result_type(op, 0);
    if (irk_op_result_count(op) == 1 && irk_type_kind(printer->module, first) != IRK_TYPE_FUNCTION) {
        irk_print_text(printer, " -> ");
        irk_print_type(printer, first);
    } else {
        irk_print_result_list(printer, op);
    }
}

static int64_t parse_index(irk_parser *parser) {
    const char *place = parser->at;
    int64_t value = IRK_DYNAMIC;
    if (irk_peek(parser) == '%') {
        irk_parse_named_operand(parser);
    } else if (!irk_accept_integer(parser, &value)) {
        irk_parser_expected(parser, "a value or an integer");
    } else if (value == IRK_DYNAMIC) {
        irk_parser_error(parser, place, "this number is too small for an index");
    }
    return value;
}

irk_attribute irk_parse_index_list(irk_parser *parser, const char *marks, irk_attribute *scalable) {
    irk_buffer flags = {.context = parser->context};
    parser->state->numbers.count = 0;
    irk_expect(parser, marks[0]);
    for (bool has_more = irk_peek(parser) != marks[1]; has_more; has_more = irk_accept(parser, ',')) {
        bool is_scalable = scalable && irk_accept(parser, '[');
        irk_push_number(parser, parse_index(parser));
        if (is_scalable) {
            irk_expect(parser, ']');
        }
        if (scalable) {
            irk_buffer_append_byte(&flags, is_scalable);
        }
    }
    irk_expect(parser, marks[1]);
    if (scalable) {
        *scalable =
            flags.failed ? (irk_attribute){0} : irk_flag_array(parser->module, irk_buffer_string(&flags));
    }
    irk_buffer_free(&flags);
    return irk_take_numbers(parser, 64);
}

bool irk_index_list_fits(irk_module *module, irk_attribute integers, uint32_t operand_count) {
    uint32_t count = irk_attribute_count(module, integers);
    uint32_t dynamic_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        dynamic_count += irk_array_integer(module, integers, i) == IRK_DYNAMIC;
    }
    return dynamic_count == operand_count;
}

void irk_print_index_list(const irk_form_writer *writer, const char *marks, irk_span operands,
                          irk_attribute integers, irk_attribute scalable) {
    irk_printer *printer = writer->printer;
    uint32_t count = irk_attribute_count(writer->module, integers);
    irk_print_char(printer, marks[0]);
    for (uint32_t i = 0; i < count; i++) {
        int64_t value = irk_array_integer(writer->module, integers, i);
        bool is_scalable = scalable.id && irk_array_integer(writer->module, scalable, i);
        irk_print_comma(printer, i);
        irk_print_text(printer, is_scalable ? "[" : "");
        if (value == IRK_DYNAMIC) {
            irk_print_value(printer, irk_op_operand(writer->op, operands.start++));
        } else {
            irk_print_integer(printer, value);
        }
        irk_print_text(printer, is_scalable ? "]" : "");
    }
    irk_print_char(printer, marks[1]);
}

/* Writes the digits so that they end just before `end`, and returns where they start. */
static char *put_digits(char *end, uint64_t value) {
    do {
        *--end = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    return end;
}

void irk_name_by_number(irk_printer *printer, irk_value value, const char *prefix, irk_attribute number,
                        bool has_width) {
    irk_module *module = printer->module;
    uint32_t width = irk_type_width(module, irk_attribute_type(module, number));
    if (width > 64) {
        irk_buffer name = {.context = module->context};
        irk_buffer_append_text(&name, prefix);
        irk_spell_without_type(module, number, &name);
        irk_buffer_format(&name, "_i%u", width);
        irk_name_value(printer, value, irk_buffer_string(&name));
        irk_buffer_free(&name);
        return;
    }
    /* Constants are too common to allocate for, so the name is put together from its end. */
    char room[NUMBER_NAME_SIZE];
    char *end = room + sizeof room;
    char *start = end;
    if (has_width) {
        start = put_digits(start, width);
        *--start = 'i';
        *--start = '_';
    }
    int64_t integer = irk_attribute_integer(module, number);
    start = put_digits(start, integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer);
    if (integer < 0) {
        *--start = '-';
    }
    for (size_t i = strlen(prefix); i > 0 && start > room; i--) {
        *--start = prefix[i - 1];
    }
    irk_name_value(printer, value, (irk_string){start, (size_t)(end - start)});
}

bool irk_operands_have_type(irk_op op, irk_span operands, irk_type type) {
    for (uint32_t i = 0; i < operands.count; i++) {
        if (!irk_type_equal(irk_op_module(op), irk_op_operand_type(op, operands.start + i), type)) {
            return false;
        }
    }
    return true;
}

bool irk_op_is_bare(irk_op op) {
    const irk_op_row *row = irk_op_row_of(op);
    if (row->operand_count || row->result_count || row->attributes.id || irk_op_successor_count(op)) {
        return false;
    }
    return !row->properties ||
           irk_op_properties(op)->id == irk_properties_defaults(irk_op_module(op), irk_op_kind_of(op));
}
