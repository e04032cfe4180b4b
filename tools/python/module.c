/* The class Module, and those of its methods that leave it as it was. Raising and converting work in place,
 * so they get a duplicate. */
#include "irkit/compare.h"
#include "irkit/diagnostic.h"
#include "irkit/escape.h"
#include "irkit/export.h"
#include "irkit/hash.h"
#include "irkit/stablehlo.h"
#include "irkit/text.h"
#include "irkit/weights.h"
#include "tools/python/call.h"

static PyObject *run_long(PyObject *self, irk_py_job *job, void *arguments, irk_py_shape shape) {
    return irk_py_run((irk_py_call){job, arguments, shape, .is_long = true, .owner = (irk_py_module *)self});
}

irk_module *irk_py_sibling(const irk_py_module *module, PyObject *argument) {
    const irk_py_module *other = (irk_py_module *)argument;
    if (!Py_IS_TYPE(argument, module->context->state->classes[IRK_PY_MODULE]) || other == module ||
        other->context != module->context) {
        PyErr_SetString(PyExc_TypeError, "expected another module of the same context");
        return NULL;
    }
    return other->module;
}

/* Gives `*view` the call's module itself, or else a duplicate. End it with drop_view whatever the result. */
static irk_status take_view(const irk_py_call *call, bool will_change, irk_module **view) {
    *view = call->module;
    return will_change ? irk_module_duplicate(call->module, view) : IRK_OK;
}

static void drop_view(const irk_py_call *call, irk_module *view) {
    irk_module_destroy(view == call->module ? NULL : view);
}

static irk_status list_ops(irk_py_call *call) {
    IRK_FOR_EACH_OP(root, irk_module_top_block(call->module)) {
        irk_py_add_walk(&call->answer, root);
    }
    return IRK_OK;
}

static PyObject *walk(PyObject *self, PyObject *Py_UNUSED(arguments)) {
    return run_long(self, list_ops, NULL, IRK_PY_LIST);
}

static irk_status list_facts(irk_py_call *call) {
    irk_py_add_op(&call->answer, irk_module_root(call->module));
    irk_py_add_text(&call->answer, irk_module_producer(call->module));
    irk_py_add_integer(&call->answer, irk_module_release(call->module));
    irk_py_add_integer(&call->answer, irk_module_format(call->module));
    return IRK_OK;
}

static PyObject *facts(PyObject *self, PyObject *Py_UNUSED(arguments)) {
    return irk_py_run((irk_py_call){list_facts, NULL, IRK_PY_TUPLE, .owner = (irk_py_module *)self});
}

static irk_status hash_module(irk_py_call *call) {
    irk_hash hash;
    irk_status status =
        irk_module_hash(call->module, *(int *)call->arguments ? IRK_HASH_LOCATIONS : 0, &hash);
    if (status == IRK_OK && !hash.follows_content) {
        irk_report(call->context->context, IRK_WARNING,
                   (irk_place){.file = irk_string_of(irk_module_name(call->module))},
                   "irkit cannot see into parts of this program, so the hash covers the whole file: equal "
                   "programs may differ in it, but different ones never match");
    }
    irk_py_add_text(&call->answer, irk_string_of(status == IRK_OK ? hash.hex : ""));
    return status;
}

static PyObject *hash(PyObject *self, PyObject *arguments) {
    int has_locations = 0;
    return PyArg_ParseTuple(arguments, "p", &has_locations)
               ? run_long(self, hash_module, &has_locations, IRK_PY_ONE)
               : NULL;
}

static irk_status print_module(irk_py_call *call) {
    irk_module *view = NULL;
    irk_status status = take_view(call, !irk_module_is_newest(call->module), &view);
    status = status == IRK_OK ? irk_module_raise_release(view) : status;
    if (status == IRK_OK) {
        status = irk_module_print(view, *(uint32_t *)call->arguments, irk_buffer_sink, &call->answer.bytes);
    }
    drop_view(call, view);
    return status;
}

static PyObject *print(PyObject *self, PyObject *arguments) {
    int is_generic = 0;
    int has_locations = 0;
    if (!PyArg_ParseTuple(arguments, "pp", &is_generic, &has_locations)) {
        return NULL;
    }
    uint32_t flags = (is_generic ? IRK_PRINT_GENERIC : 0U) | (has_locations ? IRK_PRINT_LOCATIONS : 0U);
    return run_long(self, print_module, &flags, IRK_PY_STR);
}

static irk_status verify_module(irk_py_call *call) {
    bool is_artifact = irk_artifact_is_known(call->module);
    irk_module *view = NULL;
    irk_status status = take_view(
        call, is_artifact || irk_module_gradient(call->module) || !irk_module_is_newest(call->module), &view);
    /* Text in VHLO states no version to go back to, so nothing else opens it. */
    if (status == IRK_OK && is_artifact && !irk_module_version(view, IRK_LITERAL("vhlo")).size) {
        status = irk_module_to_stablehlo(view);
    }
    for (irk_module *part = view; part && status == IRK_OK; part = irk_module_gradient(part)) {
        status = irk_module_prepare(part);
    }
    drop_view(call, view);
    call->owner->is_unverified &= status != IRK_OK;
    return status;
}

static PyObject *verify(PyObject *self, PyObject *Py_UNUSED(arguments)) {
    return run_long(self, verify_module, NULL, IRK_PY_ONE);
}

static irk_status write_module(irk_py_call *call) {
    return irk_module_write(call->module, irk_module_format(call->module), 0, irk_buffer_sink,
                            &call->answer.bytes);
}

static PyObject *write_unverified(PyObject *self, PyObject *Py_UNUSED(arguments)) {
    return run_long(self, write_module, NULL, IRK_PY_BYTES);
}

static irk_status export_module(irk_py_call *call) {
    const irk_export_options *options = call->arguments;
    bool converts = options->release || options->stablehlo_version || options->as_stablehlo ||
                    options->strips_locations || options->has_format ||
                    (options->flags & ~(uint32_t)IRK_WRITE_COMPRESSED);
    irk_module *view = NULL;
    irk_status status = call->owner->is_unverified ? verify_module(call) : IRK_OK;
    status = status == IRK_OK ? take_view(call, converts, &view) : status;
    status =
        status == IRK_OK ? irk_module_export(view, options, irk_buffer_sink, &call->answer.bytes) : status;
    drop_view(call, view);
    return status;
}

static PyObject *export(PyObject *self, PyObject *arguments) {
    irk_export_options options = {0};
    int format = 0;
    struct {
        int as_stablehlo, strips_locations, is_canonical, compresses, allows_loss;
    } asked = {0};
    if (!PyArg_ParseTuple(arguments, "Izippppp", &options.release, &options.stablehlo_version, &format,
                          &asked.as_stablehlo, &asked.strips_locations, &asked.is_canonical,
                          &asked.compresses, &asked.allows_loss)) {
        return NULL;
    }
    options.as_stablehlo = asked.as_stablehlo;
    options.strips_locations = asked.strips_locations;
    options.has_format = format >= 0;
    options.format = (uint32_t)IRK_MAX(format, 0);
    options.flags = (asked.is_canonical ? IRK_WRITE_CANONICAL : 0U) |
                    (asked.compresses ? IRK_WRITE_COMPRESSED : 0U) |
                    (asked.allows_loss ? IRK_WRITE_ALLOW_LOSSY : 0U);
    return run_long(self, export_module, &options, IRK_PY_BYTES);
}

typedef struct {
    irk_module *other;
    int has_locations;
} comparison;

/* A dialect's attribute is printed as it was written, with any bytes in it. */
static bool take_report(void *buffer, const void *data, size_t size) {
    return irk_write_escaped((irk_string){data, size}, IRK_MANY_LINES, irk_buffer_sink, buffer);
}

static irk_status compare_modules(irk_py_call *call) {
    const comparison *wanted = call->arguments;
    bool is_equal = false;
    irk_status status = irk_module_raise_release(call->module);
    status = status == IRK_OK ? irk_module_raise_release(wanted->other) : status;
    return status == IRK_OK ? irk_module_compare(call->module, wanted->other,
                                                 wanted->has_locations ? IRK_COMPARE_LOCATIONS : 0U,
                                                 take_report, &call->answer.bytes, &is_equal)
                            : status;
}

/* It raises both, so the package gives it copies. */
static PyObject *compare(PyObject *self, PyObject *arguments) {
    comparison wanted = {0};
    PyObject *other = NULL;
    return PyArg_ParseTuple(arguments, "Op", &other, &wanted.has_locations) &&
                   (wanted.other = irk_py_sibling((irk_py_module *)self, other))
               ? run_long(self, compare_modules, &wanted, IRK_PY_STR)
               : NULL;
}

static bool add_weight(void *answer, irk_string name, const irk_tensor *tensor) {
    irk_py_add_text(answer, name);
    irk_py_add_tensor(answer, tensor);
    return true;
}

static irk_status view_weights(irk_py_call *call) {
    return irk_weights_view(call->module, call->arguments, add_weight, &call->answer);
}

static PyObject *weights(PyObject *self, PyObject *arguments) {
    irk_weights_settings settings = {0};
    return PyArg_ParseTuple(arguments, "K", &settings.min_size)
               ? run_long(self, view_weights, &settings, IRK_PY_DICTIONARY)
               : NULL;
}

/* Takes no lock: nothing else can reach the module, and the context's allocator is thread-safe. */
static void destroy(PyObject *object) {
    irk_py_module *self = (irk_py_module *)object;
    irk_module_destroy(self->module);
    Py_XDECREF(self->input);
    Py_DECREF((PyObject *)self->context);
    irk_py_free(self);
}

static PyMethodDef methods[] = {
    {"walk", walk, METH_NOARGS, NULL},
    {"facts", facts, METH_NOARGS, NULL},
    {"hash", hash, METH_VARARGS, NULL},
    {"print", print, METH_VARARGS, NULL},
    {"verify", verify, METH_NOARGS, NULL},
    {"write_unverified", write_unverified, METH_NOARGS, NULL},
    {"export", export, METH_VARARGS, NULL},
    {"compare", compare, METH_VARARGS, NULL},
    {"weights", weights, METH_VARARGS, NULL},
    {"run_passes", irk_py_run_passes, METH_VARARGS, NULL},
    {"transform", irk_py_transform, METH_VARARGS, NULL},
    {"schedule", irk_py_schedule, METH_VARARGS, NULL},
    {"mutate", irk_py_mutate, METH_VARARGS, NULL},
    {"splice", irk_py_splice, METH_VARARGS, NULL},
    {0},
};

static PyType_Slot slots[] = {{Py_tp_dealloc, destroy}, {Py_tp_methods, methods}, {0}};

const PyType_Spec irk_py_module_spec = {"irkit._native.Module", sizeof(irk_py_module), 0, IRK_PY_SEALED,
                                        slots};
