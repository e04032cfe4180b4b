/* The forms of ops whose parts were others in older releases. A row's format goes before these. */
#include "dialects/gpu/kernel_syntax.h"
#include "ir/text/format/pieces.h"

/* Before release 19, the name stands in the dictionary. */
static void parse_module(irk_parser *parser) {
    irk_set_parsed_attribute(parser, "sym_name",
                             irk_string_attribute(parser->module, irk_parse_symbol_name(parser)));
    irk_parse_attributes_with_keyword(parser);
    irk_form_parse_region(parser, 0, NULL, 0);
}

static bool print_module(const irk_form_writer *writer) {
    irk_attribute name = irk_op_attribute(writer->op, "sym_name");
    if (irk_attribute_kind(writer->module, name) != IRK_ATTRIBUTE_STRING) {
        return false;
    }
    irk_print_char(writer->printer, ' ');
    irk_print_symbol_name(writer->printer, irk_attribute_string(writer->module, name));
    irk_print_attributes_except(writer, " attributes ", "sym_name");
    irk_print_char(writer->printer, ' ');
    irk_form_print_region(writer, irk_op_region(writer->op, 0), 0);
    return true;
}

static const irk_op_hooks forms[] = {
    {"launch", .parse = irk_gpu_parse_launch, .print = irk_gpu_print_launch},
    {"module", .parse = parse_module, .print = print_module},
};

const irk_hook_table irk_gpu_older_syntax = {IRK_OP_HOOKS(forms), .is_for_any_op = true};
