/* The one way from Python into the library.
 *
 * A job runs under its context's lock, touches nothing of Python's, and leaves its answer as plain data.
 * Objects, warnings and exceptions are made once the lock is given back. So no finalizer runs under the lock,
 * and no thread waits for the lock with the GIL, or for the GIL with the lock. */
#ifndef IRK_TOOLS_PYTHON_CALL_H
#define IRK_TOOLS_PYTHON_CALL_H

#include "tools/python/answer.h"

typedef struct irk_py_call irk_py_call;

typedef irk_status irk_py_job(irk_py_call *call);

struct irk_py_call {
    irk_py_job *job;
    void *arguments; /* The job's own. */
    irk_py_shape shape;
    bool is_long; /* Other threads run meanwhile. */

    /* At least one of these three is given. The first two follow from the next. */
    irk_py_context *context;
    irk_py_module *owner;         /* The job runs only if this is sound, */
    const irk_py_handle *subject; /* and only if these are parts of it that are not erased. */
    const irk_py_handle *other;

    /* For the job. */
    irk_module *module;
    irk_py_answer answer;
};

/* Runs the job, and returns its answer or raises irkit.Error. */
PyObject *irk_py_run(irk_py_call call);

/* The same for a job that fills in `object`, which this returns or else drops. */
PyObject *irk_py_run_to_make(void *object, irk_py_call call);

/* For a job: reports an error and returns IRK_INVALID. */
irk_status irk_py_refuse(const irk_py_call *call, const char *message);

#endif
