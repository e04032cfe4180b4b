/* Has a structured op on memrefs work on copies of its subviews, in buffers of their own. */
#ifndef IRK_PASSES_STRUCTURED_PROMOTION_H
#define IRK_PASSES_STRUCTURED_PROMOTION_H

#include "passes/structured/growth.h"

typedef struct {
    /* Two arrays, which may be none: the positions of the operands, or empty for all; and for each of the
     * first operands whether the op works on the whole buffer, with zeros behind the copy. */
    irk_attribute operands;
    irk_attribute full_tiles;
    bool is_full_by_default;
    bool keeps_sizes; /* A buffer has the size of its subview, and not a constant bound of that. */
    bool is_on_stack;
    bool is_for_gpu;         /* Buffers have static sizes and are not freed. */
    bool is_shared;          /* By the threads of a block, which barriers keep apart. */
    irk_attribute space;     /* May be none. */
    irk_attribute alignment; /* May be none. */
    irk_growth growth;       /* Set by the check. */
} irk_promotion;

const char *irk_check_promotion(const irk_structured *view, irk_promotion *promotion);

/* Changes the op in place. Each operand is copied in, and each output is copied back. */
void irk_promote(const irk_structured *view, const irk_promotion *promotion);

/* Gives all users of a ranked tensor a copy in a new allocation, and returns that. `space` may be none. */
irk_value irk_promote_tensor(irk_value tensor, irk_attribute space);

#endif
