/* The affine ops that loop transforms create: `#map(%dimension)[%symbol] {attributes}`. */
#include "ir/entries/affine.h"
#include "ir/text/format/pieces.h"

static void parse_application(irk_parser *parser) {
    irk_module *module = parser->module;
    const char *place = parser->at;
    irk_attribute attribute = irk_parse_attribute(parser);
    if (irk_attribute_kind(module, attribute) != IRK_ATTRIBUTE_AFFINE_MAP) {
        irk_parser_error(parser, place, "expected an affine map");
    }
    irk_set_parsed_attribute(parser, "map", attribute);
    place = parser->at;
    irk_span dimensions = irk_parse_operand_list(parser, '(', ')');
    irk_span symbols = irk_peek(parser) == '[' ? irk_parse_operand_list(parser, '[', ']') : (irk_span){0};

    /* As in MLIR, only `apply` minds on which side of the brackets an operand stands. */
    irk_affine map = irk_affine_of(module, attribute);
    bool is_strict = irk_string_is(parser->state->kind->name, "affine.apply");
    if (is_strict && (dimensions.count != map.dimension_count || symbols.count != map.symbol_count)) {
        irk_parser_error(parser, place, "the map takes %u dimensions and %u symbols", map.dimension_count,
                         map.symbol_count);
    }
    irk_add_named_operands(parser, dimensions, irk_index_type(module));
    irk_add_named_operands(parser, symbols, irk_index_type(module));
    irk_parse_attributes(parser);
    irk_add_result(parser, irk_index_type(module));
}

static bool print_application(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_op op = writer->op;
    irk_attribute attribute = irk_op_attribute(op, "map");
    irk_affine map = irk_affine_of(writer->module, attribute);
    if (irk_op_operand_count(op) != (uint64_t)map.dimension_count + map.symbol_count) {
        return false;
    }
    irk_print_char(printer, ' ');
    irk_print_attribute(printer, attribute);
    irk_print_char(printer, '(');
    irk_print_operands(printer, op, 0, map.dimension_count);
    irk_print_char(printer, ')');
    if (map.symbol_count) {
        irk_print_char(printer, '[');
        irk_print_operands(printer, op, map.dimension_count, map.symbol_count);
        irk_print_char(printer, ']');
    }
    irk_print_attributes_except(writer, " ", "map");
    return true;
}

static const irk_op_hooks forms[] = {
    {"apply", .parse = parse_application, .print = print_application},
    {"max", .parse = parse_application, .print = print_application},
    {"min", .parse = parse_application, .print = print_application},
};

const irk_hook_table irk_affine_syntax = {IRK_OP_HOOKS(forms)};
