/* The methods that change a whole module: passes, scripts, the scheduler and mutation. A call's other handle
 * is the op to work on, if the user named one. */
#include "irkit/amdgpu.h"
#include "irkit/export.h"
#include "irkit/fuzz.h"
#include "irkit/pass.h"
#include "irkit/stablehlo.h"
#include "irkit/transform.h"
#include "irkit/verify.h"
#include "tools/python/handle.h"
#include "tools/python/transaction.h"

#define DEFAULT_ENTRY "__transform_main"

static PyObject *run_step(PyObject *self, PyObject *root, irk_py_call call) {
    call.owner = (irk_py_module *)self;
    call.is_long = true;
    return irk_py_optional_handle(call.owner, root, IRK_PY_OP, &call.other) ? irk_py_run(call) : NULL;
}

static irk_status prepare(irk_py_call *Py_UNUSED(call), irk_module *part) {
    return irk_module_prepare(part);
}

static irk_status run_pipeline(irk_py_call *call, irk_module *part) {
    return call->other ? irk_run_pipeline(IRK_PY_AS(irk_op, call->other), call->arguments)
                       : irk_module_run_pipeline(part, call->arguments, 0);
}

static irk_status run_passes(irk_py_call *call) {
    irk_status status = irk_check_pipeline(call->context->context, call->arguments, 0);
    return status == IRK_OK
               ? irk_py_transact(call, &(irk_py_step){prepare, run_pipeline, .reaches_gradients = true})
               : status;
}

PyObject *irk_py_run_passes(PyObject *module, PyObject *arguments) {
    char *pipeline = NULL;
    PyObject *root = NULL;
    return PyArg_ParseTuple(arguments, "sO:run_passes", &pipeline, &root)
               ? run_step(module, root, (irk_py_call){.job = run_passes, .arguments = pipeline})
               : NULL;
}

typedef struct {
    irk_module **scripts; /* The script, and then its libraries. */
    uint32_t script_count;
    const char *entry_name;
    irk_op entry;
} scripting;

/* Bytecode is trusted until a script needs more, and a script names the ops that the file has. */
static irk_status prepare_payload(irk_py_call *call, irk_module *part) {
    irk_status status = call->owner->is_unverified ? irk_module_prepare(part) : IRK_OK;
    return status == IRK_OK ? irk_artifact_close(part) : status;
}

static irk_status run_script(irk_py_call *call, irk_module *part) {
    const scripting *wanted = call->arguments;
    irk_transform_options options = {.libraries = wanted->scripts,
                                     .library_count = wanted->script_count,
                                     .print = irk_buffer_sink,
                                     .user = &call->answer.bytes};
    return irk_transform_run(call->other ? IRK_PY_AS(irk_op, call->other) : irk_module_root(part),
                             wanted->entry, &options);
}

static irk_status transform(irk_py_call *call) {
    scripting *wanted = call->arguments;
    irk_module *script = wanted->scripts[0];
    const char *name = wanted->entry_name ? wanted->entry_name : DEFAULT_ENTRY;
    wanted->entry = irk_transform_find_entry(script, name);
    if (!wanted->entry.index && !wanted->entry_name) {
        wanted->entry = irk_transform_find_entry(script, NULL);
    }
    if (!wanted->entry.index) {
        return irk_error(call->context->context, IRK_FAILED,
                         (irk_place){.file = irk_string_of(irk_module_name(script))},
                         "could not find a named sequence called @%s", name);
    }
    return irk_py_transact(call, &(irk_py_step){prepare_payload, run_script, .reaches_gradients = true,
                                                .raises_by_itself = true});
}

static bool take_scripts(PyObject *module, PyObject *tuple, scripting *wanted) {
    wanted->script_count = (uint32_t)PyTuple_Size(tuple);
    wanted->scripts = PyMem_Calloc(wanted->script_count + 1, sizeof *wanted->scripts);
    bool is_taken = wanted->scripts || PyErr_NoMemory();
    for (uint32_t i = 0; i < IRK_MAX(wanted->script_count, 1U) && is_taken; i++) {
        PyObject *script = PyTuple_GetItem(tuple, i);
        is_taken = script && (wanted->scripts[i] = irk_py_sibling((irk_py_module *)module, script));
    }
    return is_taken;
}

PyObject *irk_py_transform(PyObject *module, PyObject *arguments) {
    scripting wanted = {0};
    PyObject *scripts = NULL;
    PyObject *root = NULL;
    bool is_taken =
        PyArg_ParseTuple(arguments, "O!zO:transform", &PyTuple_Type, &scripts, &wanted.entry_name, &root) &&
        take_scripts(module, scripts, &wanted);
    PyObject *printed =
        is_taken ? run_step(module, root, (irk_py_call){transform, &wanted, .shape = IRK_PY_STR}) : NULL;
    PyMem_Free(wanted.scripts);
    return printed;
}

static void add_optional_text(irk_py_answer *answer, const char *text) {
    if (text) {
        irk_py_add_text(answer, irk_string_of(text));
    } else {
        irk_py_add_none(answer);
    }
}

/* The fields of irkit.ScheduledLoop. */
static void add_loop(irk_py_answer *answer, const irk_scheduled_loop *loop) {
    irk_py_add_text(answer, loop->place.file);
    irk_py_add_integer(answer, loop->place.line);
    add_optional_text(answer, loop->cpu);
    add_optional_text(answer, loop->after.strategy);
    add_optional_text(answer, loop->left_alone);
    irk_py_add_integer(answer, loop->before.cycles);
    irk_py_add_integer(answer, loop->after.cycles);
    irk_py_add_integer(answer, loop->mfma_bound);
    irk_py_add_integer(answer, loop->after.registers);
}

static irk_status schedule_roots(irk_py_call *call, irk_module *part) {
    if (call->other) {
        return irk_schedule(IRK_PY_AS(irk_op, call->other), call->arguments);
    }
    irk_status status = IRK_OK;
    IRK_FOR_EACH_OP(root, irk_module_top_block(part)) {
        status = status == IRK_OK ? irk_schedule(root, call->arguments) : status;
    }
    return status;
}

static irk_status schedule_and_report(irk_py_call *call, irk_module *part) {
    irk_schedule_log *log = irk_schedule_log_create(part);
    irk_status status = log ? schedule_roots(call, part) : IRK_NO_MEMORY;
    for (uint32_t i = 0; status == IRK_OK && irk_schedule_log_loop(log, i); i++) {
        add_loop(&call->answer, irk_schedule_log_loop(log, i));
    }
    irk_schedule_log_destroy(log);
    return status;
}

static irk_status schedule(irk_py_call *call) {
    return irk_py_transact(call, &(irk_py_step){prepare, schedule_and_report, .reaches_gradients = true});
}

PyObject *irk_py_schedule(PyObject *module, PyObject *arguments) {
    irk_schedule_options options = {0};
    PyObject *root = NULL;
    return PyArg_ParseTuple(arguments, "zzIO:schedule", &options.cpu, &options.strategy,
                            &options.branch_budget, &root)
               ? run_step(module, root, (irk_py_call){schedule, &options, .shape = IRK_PY_LIST})
               : NULL;
}

typedef struct {
    irk_mutate_options options;
    unsigned long long seed;
    unsigned count;
    irk_module *donor; /* For a splice. */
} mutation;

/* A mutant stays in the module's own release, so that is not raised. */
static irk_status open_and_verify(irk_py_call *Py_UNUSED(call), irk_module *part) {
    irk_status status = irk_artifact_open(part);
    return status == IRK_OK ? irk_verify_module(part, 0) : status;
}

static irk_status change(irk_py_call *call, irk_module *part) {
    const mutation *wanted = call->arguments;
    return wanted->donor ? irk_splice(part, wanted->donor, wanted->seed)
                         : irk_mutate_with(part, &wanted->options, wanted->seed, wanted->count);
}

static irk_status mutate(irk_py_call *call) {
    const mutation *wanted = call->arguments;
    irk_status status = wanted->donor ? open_and_verify(call, wanted->donor) : IRK_OK;
    return status == IRK_OK ? irk_py_transact(call, &(irk_py_step){open_and_verify, .run = change}) : status;
}

PyObject *irk_py_mutate(PyObject *module, PyObject *arguments) {
    mutation wanted = {0};
    int keeps_meaning = 0;
    if (!PyArg_ParseTuple(arguments, "KIpz", &wanted.seed, &wanted.count, &keeps_meaning,
                          &wanted.options.dialects)) {
        return NULL;
    }
    wanted.options.flags = keeps_meaning ? IRK_MUTATE_KEEP_MEANING : 0U;
    return run_step(module, Py_None, (irk_py_call){mutate, .arguments = &wanted});
}

PyObject *irk_py_splice(PyObject *module, PyObject *arguments) {
    mutation wanted = {0};
    PyObject *donor = NULL;
    return PyArg_ParseTuple(arguments, "OK", &donor, &wanted.seed) &&
                   (wanted.donor = irk_py_sibling((irk_py_module *)module, donor))
               ? run_step(module, Py_None, (irk_py_call){mutate, .arguments = &wanted})
               : NULL;
}
