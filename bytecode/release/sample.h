/* One op of each sort that a conversion can tell apart. A program of a million ops has a few thousand, and
 * what becomes of those says which releases can take it. */
#ifndef IRK_BYTECODE_RELEASE_SAMPLE_H
#define IRK_BYTECODE_RELEASE_SAMPLE_H

#include "ir/ops/body.h"

/* Covers all that the constraints of the op's row look at. It is below 2^63. */
uint64_t irk_hash_signature(irk_op op);

/* Appends the first op of each sort, in the program's order, and behind each the ops around it that are not
 * listed yet. It checks the file's entries, and decodes all bodies. */
irk_status irk_list_sample(irk_module *module, irk_op_vector *sample);

/* As irk_module_try_release and then irk_module_write, but for a sample of a module that is as it was read.
 * The module stays so, unless it fails for another cause than a refusal. If the fate of an op turns out to
 * depend on the ops around it, the sample settles nothing, and `*is_settled` is false. */
irk_status irk_sample_try_release(irk_module *module, const irk_op_vector *sample, uint32_t release,
                                  uint32_t format, bool *is_settled);

#endif
