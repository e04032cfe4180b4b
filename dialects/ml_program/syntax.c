#include "ir/text/format/pieces.h"

/* ` ordering(%a, %b -> !ml_program.token)`, with `()` for no operand. */
static void parse_ordering(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_expect_word(parser, "ordering");
    irk_expect(parser, '(');
    if (irk_accept(parser, '(')) {
        irk_expect(parser, ')');
    } else {
        irk_form_parse_operands(reader, arguments[0]);
    }
    irk_expect_word(parser, "->");
    irk_form_add_type(reader, arguments[1], irk_parse_type(parser));
    irk_expect(parser, ')');
}

static bool print_ordering(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_print_text(writer->printer, irk_form_count(writer, arguments[0]) ? " ordering(" : " ordering(()");
    irk_form_print_operands(writer, arguments[0]);
    irk_print_text(writer->printer, " -> ");
    irk_form_print_types(writer, arguments[1]);
    irk_print_char(writer->printer, ')');
    return true;
}

static void name_after_global(irk_printer *printer, irk_op op) {
    const irk_node *path = irk_attribute_node(printer->module, irk_op_attribute(op, "global"));
    if (path->kind == IRK_ATTRIBUTE_SYMBOL_REF && irk_op_result_count(op)) {
        irk_name_value(printer, irk_op_result(op, 0),
                       irk_node_child(printer->module, path, path->child_count - 1)->bytes);
    }
}

static const irk_op_hooks forms[] = {
    {"global_load", .name_results = name_after_global},
    {"global_load_const", .name_results = name_after_global},
};

static const irk_directive directives[] = {
    {"TokenOrdering", "ot", .parse = parse_ordering, .print = print_ordering},
};

const irk_hook_table irk_ml_program_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives)};
