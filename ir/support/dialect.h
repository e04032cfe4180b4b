/* What the library knows of a dialect without being told. The build lists one of these for each folder in
 * dialects/; see cmake/Registries.cmake. */
#ifndef IRK_IR_SUPPORT_DIALECT_H
#define IRK_IR_SUPPORT_DIALECT_H

#include "irkit/context.h"

struct irk_hook_table;

typedef struct {
    const char *name;
    const char *definitions;                    /* Its .irkdef files as one NUL-terminated text. */
    const struct irk_hook_table *const *tables; /* Ends with NULL. */

} irk_dialect;

/* Returns NULL for a dialect that is not built in. */
const irk_dialect *irk_dialect_find(const irk_context *context, irk_string name);

/* The tables of hooks of any dialect, up to a NULL. */
const struct irk_hook_table *const *irk_dialect_tables(const irk_context *context, irk_string name);

#endif
