/* Runs a step that changes a module, so that it happens whole or not at all. */
#ifndef IRK_TOOLS_PYTHON_TRANSACTION_H
#define IRK_TOOLS_PYTHON_TRANSACTION_H

#include "tools/python/call.h"

/* Works on the call's module or on one of its gradients. */
typedef irk_status irk_py_phase(irk_py_call *call, irk_module *part);

typedef struct {
    irk_py_phase *prepare; /* Verifies, and may raise or open. */
    irk_py_phase *run;
    bool reaches_gradients; /* Unless the call names an op. */
    bool raises_by_itself;
} irk_py_step;

/* Takes the module back to its own release and form afterwards. Where a failure cannot be undone, it marks
 * the module as spoiled. */
irk_status irk_py_transact(irk_py_call *call, const irk_py_step *step);

#endif
