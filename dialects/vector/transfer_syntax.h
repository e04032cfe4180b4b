/* The custom forms of `vector.transfer_read` and `vector.transfer_write`. */
#ifndef IRK_DIALECTS_VECTOR_TRANSFER_SYNTAX_H
#define IRK_DIALECTS_VECTOR_TRANSFER_SYNTAX_H

#include "ir/text/format/form.h"

void irk_vector_parse_read(irk_parser *parser);
bool irk_vector_print_read(const irk_form_writer *writer);
void irk_vector_parse_write(irk_parser *parser);
bool irk_vector_print_write(const irk_form_writer *writer);

#endif
