/* The syntax of attributes that StableHLO's ops and CHLO share. */
#ifndef IRK_DIALECTS_STABLEHLO_ENTRIES_H
#define IRK_DIALECTS_STABLEHLO_ENTRIES_H

#include "ir/text/entry_syntax.h"

/* `<offset_dims = [1], index_vector_dim = 2>`: parameters under their names in snake case, in any order. What
 * is zero or empty is left out. */
bool irk_hlo_parse_fields(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values);
bool irk_hlo_print_fields(irk_printer *printer, const irk_node *node);

/* `[b, 0, f]x[0, i, o]->[b, 0, f]`, for the parameters of #stablehlo.conv. The printer gives false, and
 * prints nothing, unless each of the three names every dimension once. */
bool irk_hlo_parse_convolution_layouts(irk_parser *parser, irk_entry *values);
bool irk_hlo_print_convolution_layouts(irk_printer *printer, const irk_node *node);

#endif
