/* The type `!smt.bv`, and integers of any width. */
#ifndef IRK_DIALECTS_SMT_BIT_VECTOR_H
#define IRK_DIALECTS_SMT_BIT_VECTOR_H

#include "ir/text/entry_syntax.h"

/* 0 for another type. */
static inline int64_t irk_smt_width(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    return irk_node_is(node, "!smt.bv") ? irk_number_at(module, node, 0) : 0;
}

static inline irk_type irk_smt_bit_vector(irk_module *module, int64_t width) {
    return (irk_type){IRK_BUILD_ENTRY(module, "!smt.bv", irk_number_value(module, width))};
}

/* The width that MLIR gives an integer literal at the start of `text`, in which it is a signed number. */
uint32_t irk_smt_literal_width(irk_string text);

/* Parses a literal as a signless integer of that width. */
irk_attribute irk_smt_parse_literal(irk_parser *parser);

#endif
