/* The two ways to write a map with its operands: `#map(%i)[%n]`, and `%i + symbol(%n), 4`. */
#ifndef IRK_DIALECTS_AFFINE_MAP_SYNTAX_H
#define IRK_DIALECTS_AFFINE_MAP_SYNTAX_H

#include "ir/entries/affine.h"
#include "ir/text/format/form.h"

enum {
    /* Bounds the search for a repeated operand. */
    IRK_AFFINE_MOST_INLINED = 256,
};

/* Parses `#map(%i)[%n]`, or a set as `kind` says, and adds the operands. Unless `is_strict`, their counts are
 * left to the verifier. */
irk_attribute irk_affine_parse_applied(irk_parser *parser, irk_entry_kind kind, bool is_strict);
bool irk_affine_print_applied(const irk_form_writer *writer, irk_attribute map, irk_span operands);

/* Prints the results of a map with its operands in place. */
typedef struct {
    const irk_form_writer *writer;
    irk_affine map;
    irk_span operands;
    uint32_t seen[2]; /* The dimensions and the symbols that were printed. */
    bool is_in_order;
} irk_affine_inliner;

/* False if the operands do not fit. */
bool irk_affine_inliner_start(irk_affine_inliner *inliner, const irk_form_writer *writer, irk_attribute map,
                              irk_span operands);
void irk_affine_print_results(irk_affine_inliner *inliner, irk_span results);

/* Whether the text gives the same map again: a parser makes one input of each value, as it meets them. */
bool irk_affine_reads_back(const irk_affine_inliner *inliner);

#endif
