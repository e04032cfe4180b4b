/* Native constraints: tests written in C that a PDL pattern calls with `pdl.apply_native_constraint`. */
#ifndef IRKIT_PDL_H
#define IRKIT_PDL_H

#include "irkit/ir.h"

typedef enum {
    IRK_PDL_OP,
    IRK_PDL_VALUE,
    IRK_PDL_TYPE,
    IRK_PDL_ATTRIBUTE,
} irk_pdl_kind;

typedef union {
    irk_op op;
    irk_value value;
    irk_type type;
    irk_attribute attribute;
} irk_pdl_item;

/* What a value of the pattern has matched: one item, or any number for a range. */
typedef struct {
    irk_pdl_kind kind;
    const irk_pdl_item *items;
    uint32_t count;
} irk_pdl_argument;

/* Says whether the match may stand. `module` is the payload's, which it must not change. It is called once
 * all else of the pattern has matched. */
typedef bool irk_pdl_constraint(void *user, irk_module *module, const irk_pdl_argument *arguments,
                                uint32_t count);

/* Lets all patterns of the context call the constraint. The name is copied; one that is taken is IRK_INVALID.
 * Not while a script runs. */
IRK_API irk_status irk_pdl_register_constraint(irk_context *context, const char *name,
                                               irk_pdl_constraint *constraint, void *user);

#endif
