/* The options of `transform.apply_registered_pass`: a dictionary in which operands may stand for values. */
#ifndef IRK_DIALECTS_TRANSFORM_PASS_OPTIONS_SYNTAX_H
#define IRK_DIALECTS_TRANSFORM_PASS_OPTIONS_SYNTAX_H

#include "ir/text/format/form.h"

/* The arguments are the slot of the dictionary and the group of operands. */
void irk_transform_parse_pass_options(irk_form_reader *reader, irk_directive_arguments arguments);
bool irk_transform_print_pass_options(const irk_form_writer *writer, irk_directive_arguments arguments);

#endif
