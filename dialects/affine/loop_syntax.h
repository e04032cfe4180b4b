/* The custom forms of `affine.for`, `affine.parallel` and `affine.if`. */
#ifndef IRK_DIALECTS_AFFINE_LOOP_SYNTAX_H
#define IRK_DIALECTS_AFFINE_LOOP_SYNTAX_H

#include "ir/text/format/form.h"

void irk_affine_parse_for(irk_parser *parser);
bool irk_affine_print_for(const irk_form_writer *writer);
void irk_affine_parse_parallel(irk_parser *parser);
bool irk_affine_print_parallel(const irk_form_writer *writer);
void irk_affine_parse_if(irk_parser *parser);
bool irk_affine_print_if(const irk_form_writer *writer);

#endif
