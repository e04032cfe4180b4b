/* The targets of branches and the cases of switches, which several dialects write alike. */
#ifndef IRK_IR_TEXT_FORMAT_CASES_H
#define IRK_IR_TEXT_FORMAT_CASES_H

#include "ir/text/format/form.h"

/* `^block(%a, %b : i32, f32)`. Parsing returns the number of operands. */
uint32_t irk_parse_target(irk_form_reader *reader, const irk_element *operands, const irk_element *types);
void irk_print_target(const irk_form_writer *writer, uint32_t successor, irk_span operands);

/* `1: ^one, 2: ^other(%a : i32)`, printed with each on a new line. `cases` are the values, the blocks, their
 * operands and the types of those. The op's first successor is its default. */
void irk_parse_cases(irk_form_reader *reader, const irk_element *flag_type, irk_directive_arguments cases,
                     bool has_any);
bool irk_print_cases(const irk_form_writer *writer, const irk_element *flag_type,
                     irk_directive_arguments cases, bool is_signed);

/* The directive for `default: ^block, 1: ^one`, as an entry of a table. */
void irk_parse_switch_cases(irk_form_reader *reader, irk_directive_arguments arguments);
bool irk_print_switch_cases(const irk_form_writer *writer, irk_directive_arguments arguments);

#define IRK_SWITCH_CASES                                                                                     \
    {"SwitchOpCases", "tbotsbot", .parse = irk_parse_switch_cases, .print = irk_print_switch_cases}

#endif
