/* How a dialect simplifies its ops, and folding of single ops. passes/rewriter.c drives both over a body. */
#ifndef IRK_IR_FOLD_H
#define IRK_IR_FOLD_H

#include "ir/builder.h"

/* Folds one op, as a builder may just after creating it. Returns true if the op was changed in place, or
 * replaced and erased. New constants stand where it stood. */
bool irk_op_fold(irk_op op);

/* Folds an op with one result, and returns the value that stands for it afterwards. */
irk_value irk_value_fold(irk_value result);

#endif
