/* What a split program says of the weights that it lacks, so that a join needs nothing from the file but the
 * tensors.
 *
 *   was                        is                                   and says
 *   a resource                 that resource, with no value         NAME: "blob ALIGNMENT SIZE" among the
 * external resources dense elements             `dense_resource<NAME>`, with none    NAME: "dense" there a
 * tensor that is pinned    a splat of zeros                     irkit.weight.ATTRIBUTE = "NAME" on its op, or
 * "NAME bits" if packed
 */
#ifndef IRK_BYTECODE_WEIGHTS_NOTES_H
#define IRK_BYTECODE_WEIGHTS_NOTES_H

#include "ir/entries/module.h"

#define IRK_NOTES_GROUP "irkit_weights"
#define IRK_DENSE_NOTE "dense"
#define IRK_BLOB_NOTE "blob "
#define IRK_MARK_PREFIX "irkit.weight."
#define IRK_PACKED_WORD "bits"

static inline bool irk_is_note(const irk_resource *external) {
    return irk_string_is(external->group, IRK_NOTES_GROUP);
}

#endif
