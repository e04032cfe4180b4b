/* The custom forms of StableHLO that stand outside syntax.c, or that other dialects share. */
#ifndef IRK_DIALECTS_STABLEHLO_FORMS_H
#define IRK_DIALECTS_STABLEHLO_FORMS_H

#include "ir/text/format/pieces.h"

/* For an op with a slot `value` and one result. */
void irk_hlo_parse_constant(irk_parser *parser);
bool irk_hlo_print_constant(const irk_form_writer *writer);

void irk_hlo_parse_reduce(irk_parser *parser);
bool irk_hlo_print_reduce(const irk_form_writer *writer);

/* `[1, 2]`, which goes to the state's `numbers`. */
void irk_hlo_parse_integers(irk_parser *parser);

/* Parses a function type, and gives its inputs to the state's `names` and its results to the op. */
void irk_hlo_parse_signature(irk_parser *parser);

#endif
