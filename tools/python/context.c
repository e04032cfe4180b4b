/* The class Context. The package makes one for each module and each cache, so that they never wait for one
 * another, and a lack of memory in one leaves the others sound. */
#include "irkit/definition.h"
#include "tools/python/call.h"

static PyObject *create(PyTypeObject *type, PyObject *arguments, PyObject *Py_UNUSED(keywords)) {
    unsigned thread_count = 0;
    unsigned long long memory_limit = 0;
    if (!PyArg_ParseTuple(arguments, "IK", &thread_count, &memory_limit)) {
        return NULL;
    }
    irk_py_context *self = (irk_py_context *)PyType_GenericAlloc(type, 0);
    if (!self) {
        return NULL;
    }
    self->state = PyType_GetModuleState(type);
    pthread_mutex_init(&self->lock, NULL);
    self->context = irk_context_create(NULL, NULL);
    if (!self->context) {
        Py_DECREF((PyObject *)self);
        return PyErr_NoMemory();
    }
    irk_context_set_thread_count(self->context, thread_count);
    if (memory_limit) {
        irk_context_set_memory_limit(self->context, memory_limit);
    }
    return (PyObject *)self;
}

static void destroy(PyObject *object) {
    irk_py_context *self = (irk_py_context *)object;
    irk_context_destroy(self->context);
    pthread_mutex_destroy(&self->lock);
    irk_py_free(self);
}

typedef struct {
    const char *name;
    irk_string text;
} definitions;

static irk_status add_definitions(irk_py_call *call) {
    const definitions *file = call->arguments;
    return irk_context_load_dialect(call->context->context, file->text.data, file->text.size, file->name);
}

static PyObject *load_dialect(PyObject *self, PyObject *arguments) {
    definitions file = {0};
    PyObject *bytes = NULL;
    if (!PyArg_ParseTuple(arguments, "yS", &file.name, &bytes)) {
        return NULL;
    }
    file.text = irk_py_bytes(bytes);
    return irk_py_run(
        (irk_py_call){add_definitions, &file, .is_long = true, .context = (irk_py_context *)self});
}

static PyMethodDef methods[] = {
    {"load_dialect", load_dialect, METH_VARARGS, NULL},
    {"read", irk_py_read, METH_VARARGS, NULL},
    {"generate", irk_py_generate, METH_VARARGS, NULL},
    {"open_cache", irk_py_open_cache, METH_VARARGS, NULL},
    {0},
};

static PyType_Slot slots[] = {{Py_tp_new, create}, {Py_tp_dealloc, destroy}, {Py_tp_methods, methods}, {0}};

const PyType_Spec irk_py_context_spec = {"irkit._native.Context", sizeof(irk_py_context), 0,
                                         Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE, slots};
