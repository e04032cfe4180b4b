/* Inlines one call, and says whether that keeps the program valid and its meaning the same. */
#ifndef IRK_PASSES_INLINE_CALL_H
#define IRK_PASSES_INLINE_CALL_H

#include "passes/inline/call_graph.h"

/* Adds one op of a function's body to the facts about it. */
void irk_note_body_op(irk_body_facts *facts, irk_op op);

/* Adds what a body takes in by inlining, but for its size. */
void irk_note_inlined_body(irk_body_facts *facts, const irk_body_facts *inlined);

bool irk_call_can_be_inlined(irk_op call, const irk_function *caller, const irk_function *callee);

/* Replaces the call by a copy of the function's body, and appends the copied ops in pre-order, leaving out
 * the returns. A failure is left in the module's status. */
void irk_inline_call(irk_op call, irk_op function, irk_op_vector *copies);

#endif
