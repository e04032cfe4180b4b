/* The form of a scan, which has a carry among its results for each initial value. */
#include "dialects/stablehlo/forms.h"

static void parse_scan(irk_parser *parser) {
    irk_module *module = parser->module;
    int64_t input_count = irk_parse_operand_list(parser, '(', ')').count;
    irk_expect_word(parser, "inits");
    int64_t carry_count = irk_parse_operand_list(parser, '(', ')').count;
    irk_expect_word(parser, "dimension");
    irk_expect(parser, '=');
    irk_set_parsed_attribute(
        parser, "dimension",
        irk_integer_attribute(module, irk_integer_type(module, 64, IRK_SIGNLESS), irk_parse_integer(parser)));
    irk_parse_attributes_with_keyword(parser);
    irk_parse_region(parser, 0, NULL, 0);
    irk_expect(parser, ':');
    const char *place = parser->at;
    irk_hlo_parse_signature(parser);
    int64_t output_count = parser->state->result_types.count - carry_count;
    if (output_count < 0) {
        irk_parser_error(parser, place, "expected a result for each initial value");
    }
    irk_set_operand_segments(parser, (int64_t[]){input_count, carry_count}, 2);
    irk_set_parsed_attribute(
        parser, "resultSegmentSizes",
        irk_dense_array_attribute(module, 32, (int64_t[]){output_count, carry_count}, 2));
}

static bool print_scan(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_op op = writer->op;
    irk_span carries = irk_op_span(op, "inits");
    if (carries.count != irk_op_span(op, "carries").count) {
        return false;
    }
    irk_print_char(printer, '(');
    irk_print_operands(printer, op, 0, carries.start);
    irk_print_text(printer, ") inits (");
    irk_print_operands(printer, op, carries.start, carries.count);
    irk_print_text(printer, ") dimension=");
    irk_print_integer(printer, irk_attribute_integer(writer->module, irk_op_attribute(op, "dimension")));
    irk_print_char(printer, ' ');
    irk_print_attributes_except(writer, " attributes ", "dimension,operandSegmentSizes,resultSegmentSizes");
    irk_print_char(printer, ' ');
    irk_print_region(printer, irk_op_region(op, 0), 0);
    irk_print_text(printer, " : ");
    irk_print_functional_type(printer, op);
    return true;
}

static const irk_op_hooks forms[] = {
    {"scan", .parse = parse_scan, .print = print_scan},
};

const irk_hook_table irk_chlo_syntax = {IRK_OP_HOOKS(forms)};
