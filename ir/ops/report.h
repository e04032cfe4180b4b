/* Diagnostics about ops. */
#ifndef IRK_IR_OPS_REPORT_H
#define IRK_IR_OPS_REPORT_H

#include "ir/support/diagnostic.h"
#include "irkit/hooks.h"

/* The first file position in `location`, or else the module's name. */
irk_place irk_place_of_location(irk_module *module, irk_attribute location);
irk_place irk_place_of_op(irk_op op);

/* As irk_diagnostic_emit, but in program order if `body` is being worked on in parallel with others. */
void irk_diagnostic_emit_in(irk_body *body, irk_diagnostic *diagnostic);

/* Emits the bare message at the op's location. */
void irk_op_report(irk_op op, irk_severity severity, const char *format, ...) IRK_PRINTF(3, 4);

#endif
