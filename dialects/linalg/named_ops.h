/* What the name of a structured op stands for. */
#ifndef IRK_DIALECTS_LINALG_NAMED_OPS_H
#define IRK_DIALECTS_LINALG_NAMED_OPS_H

#include "ir/entries/entry.h"

typedef struct {
    const char *name;
    uint32_t operand_count; /* The last operand is the one output. */
    const char *body;       /* A recipe; see implied_body.h. */
    /* The indexing maps between commas, with a letter for each loop. `b+e` is a sliding window: the nth of a
     * map multiplies b by the nth stride, and e by the nth dilation. NULL if the name does not fix them. */
    const char *maps;
} irk_linalg_named_op;

/* The op with this full name, and the one that a `linalg.elementwise` of this kind is like; or NULL. */
const irk_linalg_named_op *irk_linalg_find_named_op(irk_string name);
const irk_linalg_named_op *irk_linalg_find_elementwise(irk_string kind);

/* The array of an op's maps. `strides` and `dilations` may be none. Gives none if the op has no maps, or if
 * those two are not dense i64 elements with one for each window. */
irk_attribute irk_linalg_named_maps(irk_module *module, const irk_linalg_named_op *named,
                                    irk_attribute strides, irk_attribute dilations);

#endif
