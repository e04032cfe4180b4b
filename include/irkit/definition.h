/* Op definitions: teaching a context a dialect. docs/definitions.md describes the files. */
#ifndef IRKIT_DEFINITION_H
#define IRKIT_DEFINITION_H

#include "irkit/ir.h"

/* Checks a definition file, as `irkit import-dialect` writes them, and adds its ops, attributes and types to
 * the context. An op that is defined already keeps its definition. Call it before creating the modules that
 * use the dialect. The text is copied, and `name` is what diagnostics call it. On failure nothing is added.
 */
IRK_API irk_status irk_context_load_dialect(irk_context *context, const void *data, size_t size,
                                            const char *name);

typedef void irk_name_visitor(void *user, irk_string name);

/* Visits the full names of the ops that a dialect has in an MLIR release. They live as long as the context.
 */
IRK_API irk_status irk_context_visit_ops(irk_context *context, irk_string dialect, uint32_t release,
                                         irk_name_visitor *visitor, void *user);

#endif
