#include "tools/python/call.h"

#include "irkit/diagnostic.h"
#include "tools/python/handle.h"
#include "tools/python/stack.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    irk_py_call *call;
    irk_status status;
    /* The diagnostics, as irkit/_diagnostics.py reads them. They are kept outside the context, for one may
     * say that its memory has run out. */
    FILE *log;
    char *records;
    size_t records_size;
} attempt;

static bool write_to_log(void *log, const void *data, size_t size) {
    return fwrite(data, 1, size, log) == size;
}

static void record(void *user, const irk_diagnostic *diagnostic) {
    attempt *run = user;
    run->log = run->log ? run->log : open_memstream(&run->records, &run->records_size);
    if (run->log) {
        (void)fprintf(run->log, "%s%c%s%c%s%c%" PRIu32 "%c%" PRIu32 "%c%" PRId64 "%c%s%c",
                      irk_severity_name(irk_diagnostic_severity(diagnostic)), 0,
                      irk_diagnostic_message(diagnostic), 0, irk_diagnostic_file(diagnostic), 0,
                      irk_diagnostic_line(diagnostic), 0, irk_diagnostic_column(diagnostic), 0,
                      (int64_t)irk_diagnostic_offset(diagnostic), 0, irk_diagnostic_op_name(diagnostic), 0);
        irk_diagnostic_print(diagnostic, write_to_log, run->log);
        (void)fputc(0, run->log);
    }
}

irk_status irk_py_refuse(const irk_py_call *call, const char *message) {
    irk_place place = {.file = irk_string_of(call->module ? irk_module_name(call->module) : "")};
    return irk_error(call->context->context, IRK_INVALID, place, "%s", message);
}

static irk_status check_handle(const irk_py_call *call, const irk_py_handle *handle) {
    if (handle && handle->owner != call->owner) {
        return irk_py_refuse(call, "the op, value or attribute belongs to another module");
    }
    return handle && irk_py_is_erased(handle) ? irk_py_refuse(call, "this part of the module was erased")
                                              : IRK_OK;
}

static irk_status run_on_module(irk_py_call *call) {
    call->module = call->owner->module;
    if (call->owner->is_spoiled || irk_module_status(call->module) != IRK_OK) {
        return irk_py_refuse(call, "the module cannot be used after its earlier failure");
    }
    irk_status status = check_handle(call, call->subject);
    status = status == IRK_OK ? check_handle(call, call->other) : status;
    status = status == IRK_OK ? call->job(call) : status;
    return status == IRK_OK ? irk_module_status(call->module) : status;
}

static void *run_job(void *user) {
    attempt *run = user;
    irk_py_call *call = run->call;
    irk_context_set_handler(call->context->context, record, run);
    run->status = call->owner ? run_on_module(call) : call->job(call);
    irk_context_set_handler(call->context->context, NULL, NULL);
    return NULL;
}

static void run_under_lock(attempt *run) {
    pthread_mutex_t *lock = &run->call->context->lock;
    PyThreadState *thread = NULL;
    if (run->call->is_long || pthread_mutex_trylock(lock) != 0) {
        thread = PyEval_SaveThread();
        pthread_mutex_lock(lock);
    }
    irk_py_run_on_deep_stack(run_job, run);
    pthread_mutex_unlock(lock);
    if (thread) {
        PyEval_RestoreThread(thread);
    }
}

/* False if that raised. */
static bool deliver_diagnostics(attempt *run) {
    bool has_failed = run->status != IRK_OK || run->call->answer.bytes.failed;
    if (!run->log && !has_failed) {
        return true;
    }
    if (run->log) {
        (void)fclose(run->log);
    }
    PyObject *result =
        PyObject_CallFunction(run->call->context->state->deliver, "y#i", run->records ? run->records : "",
                              (Py_ssize_t)run->records_size, has_failed);
    bool has_returned = result != NULL;
    Py_XDECREF(result);
    free(run->records);
    return has_returned;
}

PyObject *irk_py_run(irk_py_call call) {
    call.owner = call.subject ? call.subject->owner : call.owner;
    call.context = call.owner ? call.owner->context : call.context;
    call.answer = (irk_py_answer){.shape = call.shape, .bytes = {.context = call.context->context}};
    attempt run = {.call = &call, .status = IRK_NO_MEMORY};
    run_under_lock(&run);
    PyObject *result = deliver_diagnostics(&run) ? irk_py_answer_convert(&call.answer, call.owner) : NULL;
    irk_py_answer_free(&call.answer);
    return result;
}

PyObject *irk_py_run_to_make(void *object, irk_py_call call) {
    PyObject *nothing = irk_py_run(call);
    if (!nothing) {
        Py_DECREF((PyObject *)object);
        return NULL;
    }
    Py_DECREF(nothing);
    return object;
}
