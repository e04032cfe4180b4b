#include "dialects/smt/bit_vector.h"
#include "ir/text/format/pieces.h"

/* One type for any number of operands. */
static void parse_type_of_each(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_type type = irk_parse_type(reader->parser);
    for (uint32_t i = 0; i < reader->names[arguments[0]->position].count; i++) {
        irk_form_add_type(reader, arguments[0], type);
    }
}

static bool print_type_of_each(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_type type = irk_form_type(writer, arguments[0], 0);
    if (type.id) {
        irk_print_type(writer->printer, type);
    }
    return type.id && irk_form_has_type(writer, arguments[0], type);
}

/* The same bits as an integer of another signedness. */
static irk_attribute recast(irk_module *module, irk_attribute integer, irk_signedness signedness) {
    const irk_node *node = irk_attribute_node(module, integer);
    if (node->kind != IRK_ATTRIBUTE_INTEGER) {
        return (irk_attribute){0};
    }
    irk_type type = irk_integer_type(module, irk_type_width(module, irk_node_type(node, 0)), signedness);
    return irk_bits_attribute(module, type, (const uint64_t *)node->numbers, node->number_count);
}

/* A signed number, which the slot holds as an unsigned one of the literal's width. */
static void parse_integer(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_form_set_slot(reader, arguments[0],
                      recast(parser->module, irk_smt_parse_literal(parser), IRK_UNSIGNED));
}

static void spell_signed(irk_module *module, irk_attribute integer, irk_buffer *out) {
    irk_attribute number = recast(module, integer, IRK_SIGNED);
    if (number.id) {
        irk_spell_without_type(module, number, out);
    }
}

static bool print_integer(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_module *module = writer->module;
    irk_attribute value = irk_form_slot(writer, arguments[0]);
    irk_buffer text = {.context = module->context};
    spell_signed(module, value, &text);
    irk_type implied =
        irk_integer_type(module, irk_smt_literal_width(irk_buffer_string(&text)), IRK_UNSIGNED);
    irk_print_string(writer->printer, irk_buffer_string(&text));
    writer->printer->out.failed |= text.failed;
    irk_buffer_free(&text);
    return irk_type_equal(module, irk_attribute_type(module, value), implied);
}

/* `3 times %a : !smt.bv<8>` */
static void parse_repeat(irk_parser *parser) {
    const char *place = parser->at;
    int64_t count = irk_parse_integer(parser);
    irk_expect_word(parser, "times");
    irk_operand_name input = irk_parse_operand(parser);
    irk_parse_attributes(parser);
    irk_expect(parser, ':');
    irk_type type = irk_parse_type(parser);
    int64_t width = irk_smt_width(parser->module, type);
    if (count <= 0 || width <= 0 || count > INT64_MAX / width) {
        irk_parser_error(parser, place,
                         "expected a count above 0 and a !smt.bv, which make fewer than 2^63 bits");
        return;
    }
    irk_add_operand(parser, input, type);
    irk_add_result(parser, irk_smt_bit_vector(parser->module, count * width));
}

static bool print_repeat(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    int64_t width = irk_smt_width(writer->module, irk_op_operand_type(writer->op, 0));
    int64_t total = irk_smt_width(writer->module, irk_op_result_type(writer->op, 0));
    if (width <= 0 || total <= 0 || total % width) {
        return false;
    }
    irk_print_char(printer, ' ');
    irk_print_integer(printer, total / width);
    irk_print_text(printer, " times ");
    irk_print_operands(printer, writer->op, 0, 1);
    irk_print_attributes_except(writer, " ", "");
    irk_print_text(printer, " : ");
    irk_print_operand_types(printer, writer->op, 0, 1);
    return true;
}

/* `%c-1` for an integer, and `%c-1_bv8` for a bit vector. */
static void name_number(irk_printer *printer, irk_op op) {
    irk_module *module = printer->module;
    irk_attribute value = irk_op_attribute(op, "value");
    int64_t width = irk_smt_width(module, irk_attribute_type(module, value));
    irk_buffer name = {.context = module->context};
    irk_buffer_append_byte(&name, 'c');
    spell_signed(module, width ? irk_attribute_parameter(module, value, IRK_LITERAL("value")) : value, &name);
    if (width) {
        irk_buffer_format(&name, "_bv%lld", (long long)width);
    }
    printer->out.failed |= name.failed;
    irk_name_value(printer, irk_op_result(op, 0), irk_buffer_string(&name));
    irk_buffer_free(&name);
}

static void name_truth(irk_printer *printer, irk_op op) {
    irk_name_value(printer, irk_op_result(op, 0),
                   irk_string_of(irk_op_integer(op, "value", 0) ? "true" : "false"));
}

static void name_declared(irk_printer *printer, irk_op op) {
    irk_name_value(printer, irk_op_result(op, 0),
                   irk_attribute_string(printer->module, irk_op_attribute(op, "namePrefix")));
}

static const irk_op_hooks forms[] = {
    {"bv.constant", .name_results = name_number},
    {"bv.repeat", .parse = parse_repeat, .print = print_repeat},
    {"constant", .name_results = name_truth},
    {"declare_fun", .name_results = name_declared},
    {"int.constant", .name_results = name_number},
};

static const irk_directive directives[] = {
    {"Integer", "s", .parse = parse_integer, .print = print_integer},
    {"TypeOfEach", "t", .parse = parse_type_of_each, .print = print_type_of_each},
};

const irk_hook_table irk_smt_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives)};
