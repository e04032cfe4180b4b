/* The forms and names of spirv's constants. */
#ifndef IRK_DIALECTS_SPIRV_CONSTANT_SYNTAX_H
#define IRK_DIALECTS_SPIRV_CONSTANT_SYNTAX_H

#include "ir/text/format/form.h"

/* A directive for a value and the result's type. */
void irk_spirv_parse_typed_value(irk_form_reader *reader, irk_directive_arguments arguments);
bool irk_spirv_print_typed_value(const irk_form_writer *writer, irk_directive_arguments arguments);

void irk_spirv_name_constant(irk_printer *printer, irk_op op);

void irk_spirv_parse_specialized(irk_parser *parser);
bool irk_spirv_print_specialized(const irk_form_writer *writer);

void irk_spirv_parse_wrapper(irk_parser *parser);
bool irk_spirv_print_wrapper(const irk_form_writer *writer);

#endif
