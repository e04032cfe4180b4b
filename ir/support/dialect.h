/* What the library knows of a dialect without being told. The build lists one of these for each folder in
 * dialects/, and fills a field for each file of that field's name in it: dialects/arith/fold.c defines
 * `const struct irk_dialect_fold irk_arith_fold`. */
#ifndef IRK_IR_SUPPORT_DIALECT_H
#define IRK_IR_SUPPORT_DIALECT_H

#include "irkit/context.h"

typedef struct {
    const char *name;
    const char *definitions; /* The NUL-terminated content of definitions.irkdef, or NULL. */
    const struct irk_dialect_codec *codec;
    const struct irk_dialect_verify *verify;
    const struct irk_dialect_infer *infer;
    const struct irk_dialect_syntax *syntax;
    const struct irk_dialect_fold *fold;
} irk_dialect;

/* Returns NULL for a dialect that is not built in. */
const irk_dialect *irk_dialect_find(const irk_context *context, irk_string name);

#endif
