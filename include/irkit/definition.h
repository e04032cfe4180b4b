/* Op definitions: teaching a context a dialect. docs/definitions.md describes the files. */
#ifndef IRKIT_DEFINITION_H
#define IRKIT_DEFINITION_H

#include "irkit/buffer.h"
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

/* A record of a definition file. */
typedef struct {
    const char *keyword; /* "op", "entry", "enum" or "rule". */
    const char *name;
    const char *text; /* All that follows the name, with the newline of its last line. */
} irk_record_text;

enum {
    IRK_HIGHEST_RELEASE = 63,
};

/* A dialect as it is in one release, such as `irkit import-dialect` finds in TableGen's records. */
typedef struct {
    const char *dialect;
    uint32_t release; /* 0 for all. */
    bool is_complete; /* The dialect has no other ops. */
    const irk_record_text *records;
    uint32_t record_count;
    const char
        *base_name; /* Unless it is NULL, `base` is a definition file of other releases, which are kept. */
    irk_string base;
} irk_dialect_records;

/* Appends their definition file to `out`. Loading it is what checks the records. */
IRK_API irk_status irk_write_definitions(irk_context *context, const irk_dialect_records *imported,
                                         irk_buffer *out);

#endif
