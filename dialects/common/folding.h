/* How a dialect simplifies its ops, and folding of single ops. passes/driver/rewriter.c drives both over a
 * body. */
#ifndef IRK_DIALECTS_COMMON_FOLDING_H
#define IRK_DIALECTS_COMMON_FOLDING_H

#include "ir/analysis/predecessors.h"
#include "ir/ops/builder.h"

/* The type of the hooks `fold` and `canonicalize`. */
typedef bool irk_fold_hook(irk_op op);

/* Tries the op's own fold, and then those that follow from its traits. */
bool irk_op_fold_once(irk_op op);

/* Fills `starts` as irk_branch_hooks describes. False if the op is no branch that irkit knows. */
bool irk_op_read_branch(irk_op op, irk_index_vector *starts);

/* Replaces an op that has one result. False for none, and for the result itself, which a cycle in a graph
 * region or in an unreachable block can yield. */
bool irk_fold_to_value(irk_op op, irk_value value);

/* The same for any number of results. */
bool irk_fold_to_values(irk_op op, const irk_value *values, uint32_t count);

/* Replaces an op by the operands of `holder`, which may be the op itself or lie inside it. */
bool irk_fold_to_operands(irk_op op, irk_op holder);

/* Appends `count` of the op's operands from `first`. */
bool irk_append_operands(irk_op op, uint32_t first, uint32_t count, irk_value_vector *values);

/* Folds one op, as a builder may just after creating it. Returns true if the op was changed in place, or
 * replaced and erased. New constants stand where it stood. */
bool irk_op_fold(irk_op op);

/* Folds an op with one result, and returns the value that stands for it afterwards. */
irk_value irk_value_fold(irk_value result);

#endif
