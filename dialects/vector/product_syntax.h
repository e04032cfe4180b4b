/* The custom form of `vector.outerproduct`. */
#ifndef IRK_DIALECTS_VECTOR_PRODUCT_SYNTAX_H
#define IRK_DIALECTS_VECTOR_PRODUCT_SYNTAX_H

#include "ir/text/format/form.h"

void irk_vector_parse_outer_product(irk_parser *parser);
bool irk_vector_print_outer_product(const irk_form_writer *writer);

#endif
