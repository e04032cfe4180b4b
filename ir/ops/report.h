/* Diagnostics about ops. */
#ifndef IRK_IR_OPS_REPORT_H
#define IRK_IR_OPS_REPORT_H

#include "ir/support/diagnostic.h"
#include "irkit/hooks.h"

/* As irk_diagnostic_emit, but in program order if `body` is being worked on in parallel with others. */
void irk_diagnostic_emit_in(irk_body *body, irk_diagnostic *diagnostic);

#endif
