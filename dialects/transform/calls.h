/* The rules on named sequences and on the ops that run them. */
#ifndef IRK_DIALECTS_TRANSFORM_CALLS_H
#define IRK_DIALECTS_TRANSFORM_CALLS_H

#include "irkit/symbols.h"

irk_status irk_verify_named_sequence(irk_op op);
irk_status irk_verify_include(irk_op op, irk_symbol_tables *tables);
irk_status irk_verify_collect_matching(irk_op op, irk_symbol_tables *tables);
irk_status irk_verify_foreach_match(irk_op op, irk_symbol_tables *tables);

/* Checks that none of the sequences directly in a symbol table includes itself, even through others. */
irk_status irk_verify_no_recursion(irk_op table);

#endif
