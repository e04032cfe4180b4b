/* The cases of `cf.switch`. */
#include "ir/text/format/cases.h"

/* The arguments of the directive. */
enum {
    FLAG_TYPE,
    DEFAULT_BLOCK,
    DEFAULT_OPERANDS,
    DEFAULT_TYPES,
    CASES,
};

static void parse_cases(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_expect_word(reader->parser, "default");
    irk_expect(reader->parser, ':');
    irk_parse_target(reader, arguments[DEFAULT_OPERANDS], arguments[DEFAULT_TYPES]);
    irk_parse_cases(reader, arguments[FLAG_TYPE], arguments + CASES, irk_accept(reader->parser, ','));
}

static bool print_cases(const irk_form_writer *writer, irk_directive_arguments arguments) {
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

static const irk_directive directives[] = {
    {"SwitchOpCases", "tbotsbot", .parse = parse_cases, .print = print_cases},
};

const irk_hook_table irk_cf_syntax = {IRK_DIRECTIVES(directives)};
