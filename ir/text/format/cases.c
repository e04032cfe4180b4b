#include "ir/text/format/cases.h"

#include "ir/entries/attribute.h"
#include "ir/text/format/pieces.h"

enum {
    CASE_VALUES,
    CASE_BLOCKS,
    CASE_OPERANDS,
    CASE_TYPES,
};

uint32_t irk_parse_target(irk_form_reader *reader, const irk_element *operands, const irk_element *types) {
    irk_parser *parser = reader->parser;
    uint32_t before = reader->names[operands->position].count;
    irk_parse_successor(parser);
    const char *place = parser->at;
    if (irk_accept(parser, '(')) {
        irk_form_parse_operands(reader, operands);
        if (irk_accept(parser, ':')) {
            irk_form_parse_types(reader, types);
        }
        irk_expect(parser, ')');
    }
    if (reader->names[operands->position].count != reader->types[types->position].count) {
        irk_parser_error(parser, place, "expected one type for each operand of this branch");
    }
    return reader->names[operands->position].count - before;
}

/* Appends a case in the layout of dense elements. */
static void append_case(irk_buffer *bytes, uint32_t width, uint32_t position, int64_t value) {
    if (width == 1) {
        if (position % 8 == 0) {
            irk_buffer_append_byte(bytes, 0);
        }
        if (!bytes->failed && value) {
            bytes->data[position / 8] = (char)((uint8_t)bytes->data[position / 8] | 1U << (position % 8));
        }
        return;
    }
    uint8_t extension = value < 0 ? UINT8_MAX : 0;
    for (uint32_t bit = 0; bit < width; bit += 8) {
        uint8_t byte = bit < 64 ? (uint8_t)((uint64_t)value >> bit) : extension;
        irk_buffer_append_byte(bytes, width - bit < 8 ? byte & ((1U << (width - bit)) - 1) : byte);
    }
}

static int64_t parse_case_value(irk_parser *parser, uint32_t width) {
    const char *place = parser->at;
    int64_t value = irk_parse_integer(parser);
    if (width < 63 && (value < -(INT64_C(1) << (width - 1)) || value >= INT64_C(1) << width)) {
        irk_parser_error(parser, place, "this case does not fit in the %u bits of the flag", width);
    }
    return value;
}

void irk_parse_cases(irk_form_reader *reader, const irk_element *flag_type, irk_directive_arguments cases,
                     bool has_any) {
    irk_parser *parser = reader->parser;
    irk_module *module = parser->module;
    irk_type flag = irk_form_parsed_type(reader, flag_type);
    uint32_t width = irk_type_width(module, flag);
    if (irk_type_kind(module, flag) != IRK_TYPE_INTEGER || !width) {
        irk_parser_error(parser, parser->state->place, "the flag of a switch must be an integer");
        return;
    }
    irk_buffer bytes = {.context = parser->context};
    int64_t count = 0;
    for (bool has_more = has_any; has_more; has_more = irk_accept(parser, ','), count++) {
        append_case(&bytes, width, (uint32_t)count, parse_case_value(parser, width));
        irk_expect(parser, ':');
        irk_push_number(parser, irk_parse_target(reader, cases[CASE_OPERANDS], cases[CASE_TYPES]));
    }
    irk_set_parsed_attribute(parser, "case_operand_segments", irk_take_numbers(parser, 32));
    if (count && irk_parser_ok(parser)) {
        irk_type type = irk_vector_type(module, &count, 1, flag);
        irk_form_set_slot(reader, cases[CASE_VALUES],
                          irk_dense_elements_attribute(module, type, irk_buffer_string(&bytes)));
    }
    irk_buffer_free(&bytes);
}

void irk_print_target(const irk_form_writer *writer, uint32_t successor, irk_span operands) {
    irk_printer *printer = writer->printer;
    irk_print_successor(printer, irk_op_successor(writer->op, successor));
    if (operands.count) {
        irk_print_char(printer, '(');
        irk_print_operands(printer, writer->op, operands.start, operands.count);
        irk_print_text(printer, " : ");
        irk_print_operand_types(printer, writer->op, operands.start, operands.count);
        irk_print_char(printer, ')');
    }
}

static bool cases_fit(const irk_form_writer *writer, const irk_element *flag_type,
                      irk_directive_arguments cases, irk_attribute sizes) {
    irk_module *module = writer->module;
    irk_type flag = irk_form_type(writer, flag_type, 0);
    irk_attribute values = irk_form_slot(writer, cases[CASE_VALUES]);
    int64_t count = irk_op_successor_count(writer->op) - 1;
    if (irk_type_kind(module, flag) != IRK_TYPE_INTEGER || irk_attribute_count(module, sizes) != count ||
        !irk_sizes_add_up(module, sizes, irk_form_count(writer, cases[CASE_OPERANDS]))) {
        return false;
    }
    if (!count) {
        return !values.id;
    }
    return irk_attribute_kind(module, values) == IRK_ATTRIBUTE_DENSE_ELEMENTS &&
           irk_type_equal(module, irk_attribute_type(module, values),
                          irk_vector_type(module, &count, 1, flag));
}

/* False for a case that would not read back as it is. */
static bool print_case_value(const irk_form_writer *writer, irk_attribute values, uint32_t position,
                             bool is_signed) {
    irk_module *module = writer->module;
    irk_type flag = irk_type_element(module, irk_attribute_type(module, values));
    uint32_t width = irk_type_width(module, flag);
    size_t size = irk_element_size(module, flag);
    uint64_t words[4] = {0};
    if (size > sizeof words) {
        return false;
    }
    irk_dense_element(module, irk_attribute_node(module, values), position, words);
    if (is_signed && width && width <= 64) {
        uint64_t sign = UINT64_C(1) << (width - 1);
        irk_print_integer(writer->printer, (int64_t)((words[0] ^ sign) - sign));
        return true;
    }
    irk_buffer_format(&writer->printer->out, "%llu", (unsigned long long)words[0]);
    return size <= sizeof *words || (words[0] <= INT64_MAX && !(words[1] | words[2] | words[3]));
}

bool irk_print_cases(const irk_form_writer *writer, const irk_element *flag_type,
                     irk_directive_arguments cases, bool is_signed) {
    irk_printer *printer = writer->printer;
    irk_attribute sizes = irk_op_attribute(writer->op, "case_operand_segments");
    if (!cases_fit(writer, flag_type, cases, sizes)) {
        return false;
    }
    irk_span run = {writer->groups[cases[CASE_OPERANDS]->position].start, 0};
    uint32_t count = irk_attribute_count(writer->module, sizes);
    for (uint32_t i = 0; i < count; i++) {
        irk_print_text(printer, i ? "," : "");
        irk_print_newline(printer);
        irk_print_text(printer, "  ");
        if (!print_case_value(writer, irk_form_slot(writer, cases[CASE_VALUES]), i, is_signed)) {
            return false;
        }
        irk_print_text(printer, ": ");
        run = (irk_span){run.start + run.count, (uint32_t)irk_array_integer(writer->module, sizes, i)};
        irk_print_target(writer, i + 1, run);
    }
    return true;
}

/* The arguments of the directive for a switch. */
enum {
    FLAG_TYPE,
    DEFAULT_BLOCK,
    DEFAULT_OPERANDS,
    DEFAULT_TYPES,
    CASES,
};

void irk_parse_switch_cases(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_expect_word(reader->parser, "default");
    irk_expect(reader->parser, ':');
    irk_parse_target(reader, arguments[DEFAULT_OPERANDS], arguments[DEFAULT_TYPES]);
    irk_parse_cases(reader, arguments[FLAG_TYPE], arguments + CASES, irk_accept(reader->parser, ','));
}

bool irk_print_switch_cases(const irk_form_writer *writer, irk_directive_arguments arguments) {
    bool has_cases = irk_op_successor_count(writer->op) > 1;
    irk_print_text(writer->printer, "  default: ");
    irk_print_target(writer, 0, writer->groups[arguments[DEFAULT_OPERANDS]->position]);
    irk_print_text(writer->printer, has_cases ? "," : "");
    bool fits = irk_print_cases(writer, arguments[FLAG_TYPE], arguments + CASES, false);
    if (has_cases) {
        irk_print_newline(writer->printer);
    }
    return fits;
}
