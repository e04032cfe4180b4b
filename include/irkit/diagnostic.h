/* Making diagnostics, and printing them. irkit/context.h has how to receive and read them. */
#ifndef IRKIT_DIAGNOSTIC_H
#define IRKIT_DIAGNOSTIC_H

#include "irkit/buffer.h"
#include "irkit/ir.h"

/* Where a diagnostic points. All of it is optional. */
typedef struct {
    irk_string file;
    uint32_t line;
    uint32_t column;
    bool has_offset;
    uint64_t offset;
    irk_string op_name;
    irk_string source_line;
} irk_place;

/* The first file position in `location`, or else the module's name. */
IRK_API irk_place irk_place_of_location(irk_module *module, irk_attribute location);
IRK_API irk_place irk_place_of_op(irk_op op);

/* Hands a message to the context's handler. */
IRK_API void irk_report(irk_context *context, irk_severity severity, irk_place place, const char *format, ...)
    IRK_PRINTF(4, 5);

/* The same for an error. Returns `status`. */
IRK_API irk_status irk_error(irk_context *context, irk_status status, irk_place place, const char *format,
                             ...) IRK_PRINTF(4, 5);

/* The same at an op's location. Such messages come in program order, however many threads there are. */
IRK_API void irk_op_report(irk_op op, irk_severity severity, const char *format, ...) IRK_PRINTF(3, 4);

/* Prints a diagnostic and its notes as the command does: place, severity and message on one line, then any
 * line of source with a caret. Control characters are escaped. Allocates nothing, for memory may have run
 * out. */
IRK_API bool irk_diagnostic_print(const irk_diagnostic *diagnostic, irk_sink *sink, void *user);

/* "error", "warning", "remark" or "note". */
IRK_API const char *irk_severity_name(irk_severity severity);

#endif
