/* The memory effects of ops. */
#ifndef IRKIT_EFFECTS_H
#define IRKIT_EFFECTS_H

#include "irkit/ir.h"

typedef enum {
    IRK_EFFECT_ALLOCATE = 1U << 0U,
    IRK_EFFECT_FREE = 1U << 1U,
    IRK_EFFECT_READ = 1U << 2U,
    IRK_EFFECT_WRITE = 1U << 3U,
} irk_effect_kind;

typedef struct {
    irk_effect_kind kind;
    const char *resource; /* "Default", "AutomaticAllocationScope" and so on. */
    irk_value value;      /* The operand or result that it acts on; none for all of the resource. */
} irk_effect;

typedef void irk_effect_visitor(void *user, const irk_effect *effect);

/* Visits the op's own effects, not those of the ops inside it. Returns false, having visited none, if they
 * are unknown: the op may then do anything. */
IRK_API bool irk_op_visit_effects(irk_op op, irk_effect_visitor *visitor, void *user);

/* The union of the kinds of effect that running the op may have, with those of the ops inside it. Unknown
 * effects count as all four. */
IRK_API uint32_t irk_op_effect_kinds(irk_op op);

#endif
