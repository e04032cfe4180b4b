/* The ways in which a row can derive the types of one part from the type of another. */
#ifndef IRK_IR_DEFINITIONS_DERIVATION_H
#define IRK_IR_DEFINITIONS_DERIVATION_H

#include "ir/entries/entry.h"

typedef struct irk_derivation {
    const char *name;
    const char *phrase; /* For messages, as in "the element type of". */
    /* The type of the target's value at `position`; none if it cannot be told. */
    irk_type (*type)(irk_module *module, const irk_node *source, uint32_t position);
    /* How many values the target has, or -1 if that cannot be told. NULL if it may have any number. */
    int64_t (*count)(irk_module *module, const irk_node *source);
    bool varies;    /* The type depends on the position. */
    bool allows_i1; /* The target may be i1 instead, so its type does not follow. */
} irk_derivation;

/* NULL if there is none of this name. */
const irk_derivation *irk_derivation_find(irk_string name);

#endif
