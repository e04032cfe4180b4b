/* Diagnostics that are built in steps or held back. Every function accepts a NULL diagnostic, which means
 * that memory ran out. */
#ifndef IRK_IR_SUPPORT_DIAGNOSTIC_H
#define IRK_IR_SUPPORT_DIAGNOSTIC_H

#include "ir/support/cursor.h"
#include "irkit/diagnostic.h"

/* A diagnostic that is held until it is emitted or destroyed. */
irk_diagnostic *irk_diagnostic_create(irk_context *context, irk_severity severity, irk_place place,
                                      const char *format, ...) IRK_PRINTF(4, 5);
irk_diagnostic *irk_diagnostic_create_list(irk_context *context, irk_severity severity, irk_place place,
                                           const char *format, va_list arguments) IRK_PRINTF(4, 0);
void irk_diagnostic_add_note(irk_diagnostic *diagnostic, irk_place place, const char *format, ...)
    IRK_PRINTF(3, 4);
void irk_diagnostic_destroy(irk_diagnostic *diagnostic);

/* Hands the diagnostic to the handler and destroys it. */
void irk_diagnostic_emit(irk_diagnostic *diagnostic);

/* Diagnostics held back in order. Starts zeroed. */
typedef struct {
    irk_diagnostic *first;
    irk_diagnostic *last;
} irk_diagnostic_queue;

void irk_diagnostic_queue_add(irk_diagnostic_queue *queue, irk_diagnostic *diagnostic);

/* Removes the oldest diagnostic and gives it to the caller; NULL if there is none. */
irk_diagnostic *irk_diagnostic_queue_take(irk_diagnostic_queue *queue);

/* Emits a cursor's error as one in the file `name`, and returns its status. */
irk_status irk_report_read_error(irk_context *context, const char *name, const irk_read_error *error);

/* Allocates nothing. */
void irk_report_out_of_memory(irk_context *context);

#endif
