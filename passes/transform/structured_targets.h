/* What the transform ops on structured ops share: their targets, and lists of sizes. */
#ifndef IRK_PASSES_TRANSFORM_STRUCTURED_TARGETS_H
#define IRK_PASSES_TRANSFORM_STRUCTURED_TARGETS_H

#include "ir/analysis/extent.h"
#include "ir/analysis/structured.h"
#include "passes/transform/refusal.h"

/* What an op does to the target at a position of its first operand. `check` may be called alone; `apply`
 * comes straight after it, with the same `plan`. */
typedef struct {
    irk_outcome (*check)(irk_transform *state, const irk_structured *view, uint32_t position, void *plan);
    irk_outcome (*apply)(irk_transform *state, const irk_structured *view, void *plan);
} irk_structured_step;

/* Checks all targets before it changes one, so that a failure leaves the payload as it was. */
irk_outcome irk_apply_to_structured(irk_transform *state, irk_structured_step step, void *plan);

/* The names of the parts of the current op that give a list of indices. The last two may be NULL. */
typedef struct {
    const char *numbers; /* IRK_DYNAMIC in it stands for the next handle of `group`. */
    const char *group;
    const char *packed; /* A handle that holds the whole list instead. */
} irk_list_parts;

/* Reads up to IRK_MAX_LOOPS indices. A handle holds integers, or ops with one result of the type index: one
 * in all, or one for each target. */
irk_outcome irk_read_indices(irk_transform *state, irk_list_parts parts, uint32_t target,
                             irk_mixed_number *list, uint32_t *count);

/* One such index, from an operand of the current op. */
irk_outcome irk_read_operand_index(irk_transform *state, uint32_t operand, uint32_t target,
                                   irk_mixed_number *index);

/* As irk_read_indices, for a list that must be of constants. */
irk_outcome irk_read_numbers(irk_transform *state, irk_list_parts parts, uint32_t target, int64_t *list,
                             uint32_t *count);

#endif
