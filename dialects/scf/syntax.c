#include "dialects/scf/loop_syntax.h"
#include "ir/text/format/pieces.h"

static void parse_cases(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    for (uint32_t region = arguments[1]->position; irk_accept_word(parser, "case"); region++) {
        irk_push_number(parser, irk_parse_integer(parser));
        irk_form_parse_region(parser, region, NULL, 0);
    }
    irk_form_set_slot(reader, arguments[0], irk_take_numbers(parser, 64));
}

static bool print_cases(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_printer *printer = writer->printer;
    irk_attribute cases = irk_form_slot(writer, arguments[0]);
    uint32_t count = irk_attribute_count(writer->module, cases);
    if (irk_op_region_count(writer->op) != arguments[1]->position + count) {
        return false;
    }
    irk_region region = irk_op_region(writer->op, arguments[1]->position);
    for (uint32_t i = 0; i < count; i++) {
        irk_print_newline(printer);
        irk_print_text(printer, "case ");
        irk_print_integer(printer, irk_array_integer(writer->module, cases, i));
        irk_print_char(printer, ' ');
        irk_print_region(printer, region, 0);
        region = irk_region_next(region);
    }
    return true;
}

static const irk_op_hooks forms[] = {
    {"for", .parse = irk_scf_parse_for, .print = irk_scf_print_for},
    {"parallel", .parse = irk_scf_parse_parallel, .print = irk_scf_print_parallel},
    {"forall", .parse = irk_scf_parse_forall, .print = irk_scf_print_forall},
};

static const irk_directive directives[] = {
    {"SwitchCases", "sr", .parse = parse_cases, .print = print_cases},
};

const irk_hook_table irk_scf_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives)};
