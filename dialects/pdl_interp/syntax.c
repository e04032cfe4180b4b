#include "dialects/pdl/syntax.h"
#include "ir/entries/parameters.h"
#include "ir/text/format/pieces.h"

/* The arguments of the directive for a new op's results. */
enum {
    VALUES,
    TYPES,
    INFERRED,
};

/* ` -> (%type : !pdl.type)`, ` -> <inferred>` or nothing. */
static void parse_results(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    if (!irk_accept_word(parser, "->")) {
        return;
    }
    if (irk_accept(parser, '<')) {
        irk_expect_word(parser, "inferred");
        irk_expect(parser, '>');
        irk_form_set_slot(reader, arguments[INFERRED], irk_unit_attribute(parser->module));
        return;
    }
    irk_expect(parser, '(');
    irk_form_parse_operands(reader, arguments[VALUES]);
    irk_expect(parser, ':');
    irk_form_parse_types(reader, arguments[TYPES]);
    irk_expect(parser, ')');
}

static bool print_results(const irk_form_writer *writer, irk_directive_arguments arguments) {
    bool has_types = irk_form_count(writer, arguments[VALUES]) != 0;
    if (irk_form_slot(writer, arguments[INFERRED]).id) {
        irk_print_text(writer->printer, " -> <inferred>");
        return !has_types;
    }
    if (has_types) {
        irk_print_text(writer->printer, " -> (");
        irk_form_print_operands(writer, arguments[VALUES]);
        irk_print_text(writer->printer, " : ");
        irk_form_print_types(writer, arguments[TYPES]);
        irk_print_char(writer->printer, ')');
    }
    return true;
}

static irk_type range_of(irk_module *module, irk_type element) {
    irk_entry range = element.id ? IRK_BUILD_ENTRY(module, "!pdl.range", element.id) : 0;
    return (irk_type){irk_entry_fault(module, range) ? 0 : range};
}

/* `%each : type in %range {...} {attributes} -> ^next` */
static void parse_loop(irk_parser *parser) {
    const char *place = parser->at;
    irk_argument_name each = irk_parse_argument(parser, true, false);
    irk_type range = range_of(parser->module, each.type);
    if (!range.id) {
        irk_parser_error(parser, place, "the elements of a range must be PDL handles");
    }
    irk_expect_word(parser, "in");
    irk_add_named_operands(parser, irk_parse_named_operand(parser), range);
    irk_parse_region(parser, 0, &each, 1);
    irk_parse_attributes(parser);
    irk_expect_word(parser, "->");
    irk_parse_successor(parser);
}

static bool print_loop(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_block body = irk_op_entry_block(writer->op, 0);
    irk_value each = irk_block_argument(body, 0);
    if (irk_block_argument_count(body) != 1 ||
        !irk_operands_have_type(writer->op, (irk_span){0, 1},
                                range_of(writer->module, irk_value_type(each)))) {
        return false;
    }
    irk_print_char(printer, ' ');
    irk_print_value(printer, each);
    irk_print_text(printer, " : ");
    irk_print_type(printer, irk_value_type(each));
    irk_print_text(printer, " in ");
    irk_print_operands(printer, writer->op, 0, 1);
    irk_print_char(printer, ' ');
    irk_print_region(printer, irk_block_region(body), IRK_OMIT_ENTRY_ARGUMENTS);
    irk_print_attributes_except(writer, " ", "");
    irk_print_text(printer, " -> ");
    irk_print_successor(printer, irk_op_successor(writer->op, 0));
    return true;
}

/* Has no text: a range of types is that of a range of values. */
static irk_type value_type(irk_module *module, irk_type result) {
    return irk_type_of_text(module, irk_node_is(irk_type_node(module, result), "!pdl.range")
                                        ? "!pdl.range<value>"
                                        : "!pdl.value");
}

static void parse_value_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_form_add_type(reader, arguments[1],
                      value_type(reader->parser->module, irk_form_parsed_type(reader, arguments[0])));
}

static bool print_value_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return irk_form_has_type(writer, arguments[1],
                             value_type(writer->module, irk_form_type(writer, arguments[0], 0)));
}

/* `(^one, ^other)` */
static void parse_cases(irk_form_reader *reader, irk_directive_arguments arguments) {
    (void)arguments;
    irk_parser *parser = reader->parser;
    irk_expect(parser, '(');
    for (bool has_more = irk_peek(parser) != ')'; has_more; has_more = irk_accept(parser, ',')) {
        irk_parse_successor(parser);
    }
    irk_expect(parser, ')');
}

static bool print_cases(const irk_form_writer *writer, irk_directive_arguments arguments) {
    (void)arguments;
    irk_print_char(writer->printer, '(');
    for (uint32_t i = 1; i < irk_op_successor_count(writer->op); i++) {
        irk_print_comma(writer->printer, i - 1);
        irk_print_successor(writer->printer, irk_op_successor(writer->op, i));
    }
    irk_print_char(writer->printer, ')');
    return true;
}

/* Parses a successor, and moves it before the cases. */
static void parse_default(irk_form_reader *reader, irk_directive_arguments arguments) {
    (void)arguments;
    irk_block_vector *blocks = &reader->parser->state->successors;
    if (irk_parse_successor(reader->parser)) {
        irk_block last = blocks->items[blocks->count - 1];
        memmove(blocks->items + 1, blocks->items, (blocks->count - 1) * sizeof last);
        blocks->items[0] = last;
    }
}

static bool print_default(const irk_form_writer *writer, irk_directive_arguments arguments) {
    (void)arguments;
    irk_print_successor(writer->printer, irk_op_successor(writer->op, 0));
    return true;
}

static const irk_op_hooks forms[] = {
    {"foreach", .parse = parse_loop, .print = print_loop},
};

static const irk_directive directives[] = {
    {"CreateOperationOpAttributes", "os", .parse = irk_pdl_parse_attribute_values,
     .print = irk_pdl_print_attribute_values},
    {"CreateOperationOpResults", "ots", .parse = parse_results, .print = print_results},
    {"Cases", "bb", .parse = parse_cases, .print = print_cases},
    {"Default", "b", .parse = parse_default, .print = print_default},
    {"ValueType", "tt", .parse = parse_value_type, .print = print_value_type},
    {"RangeType", "tt", .parse = irk_pdl_parse_range_type, .print = irk_pdl_print_range_type},
};

const irk_hook_table irk_pdl_interp_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives)};
