/* The directives that pdl and pdl_interp share. */
#ifndef IRK_DIALECTS_PDL_SYNTAX_H
#define IRK_DIALECTS_PDL_SYNTAX_H

#include "ir/text/format/form.h"

/* `{"name" = %value, ...}`, with the arguments operands and names. */
void irk_pdl_parse_attribute_values(irk_form_reader *reader, irk_directive_arguments arguments);
bool irk_pdl_print_attribute_values(const irk_form_writer *writer, irk_directive_arguments arguments);

/* The type of a range, which is written only if it has no element to tell it. */
void irk_pdl_parse_range_type(irk_form_reader *reader, irk_directive_arguments arguments);
bool irk_pdl_print_range_type(const irk_form_writer *writer, irk_directive_arguments arguments);

#endif
