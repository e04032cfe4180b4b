/* The class Cache. */
#include "irkit/cache.h"

#include "tools/python/call.h"

typedef struct {
    PyObject base;
    irk_py_context *context;
    irk_cache *cache;
    PyObject *arguments; /* Holds the credentials, which the cache borrows. */
} cache_object;

typedef struct {
    cache_object *made;
    const char *place;
    unsigned long long size_limit; /* This and the next are 0 for the default. */
    unsigned timeout;
    int is_read_only;
    const char *user;
    const char *secret;
} settings;

static irk_status open_cache(irk_py_call *call) {
    const settings *wanted = call->arguments;
    irk_status status = irk_cache_open(call->context->context, wanted->place, &wanted->made->cache);
    if (status != IRK_OK) {
        return status;
    }
    irk_cache *cache = wanted->made->cache;
    if (wanted->size_limit) {
        irk_cache_set_size_limit(cache, wanted->size_limit);
    }
    if (wanted->timeout) {
        irk_cache_set_timeout(cache, wanted->timeout);
    }
    irk_cache_set_read_only(cache, wanted->is_read_only);
    irk_cache_set_credentials(cache, wanted->user, wanted->secret);
    return IRK_OK;
}

/* It reads the environment, which other threads may set, so it keeps the GIL. */
PyObject *irk_py_open_cache(PyObject *context, PyObject *arguments) {
    settings wanted = {0};
    if (!PyArg_ParseTuple(arguments, "yKIpzz", &wanted.place, &wanted.size_limit, &wanted.timeout,
                          &wanted.is_read_only, &wanted.user, &wanted.secret) ||
        !(wanted.made = irk_py_allocate((irk_py_context *)context, IRK_PY_CACHE))) {
        return NULL;
    }
    wanted.made->context = irk_py_keep(context);
    wanted.made->arguments = Py_NewRef(arguments);
    return irk_py_run_to_make(wanted.made,
                              (irk_py_call){open_cache, &wanted, .context = wanted.made->context});
}

typedef struct {
    irk_cache *cache;
    irk_string key;
    irk_string artifact;
} request;

static irk_status fetch(irk_py_call *call) {
    const request *wanted = call->arguments;
    bool is_hit = false;
    irk_status status =
        irk_cache_get_pieces(wanted->cache, wanted->key, irk_buffer_sink, &call->answer.bytes, &is_hit);
    call->answer.shape = is_hit ? IRK_PY_BYTES : IRK_PY_ONE;
    return status;
}

/* A store that does not take it has warned, and is no failure. */
static irk_status store(irk_py_call *call) {
    const request *wanted = call->arguments;
    irk_cache_writer *writer = NULL;
    bool is_stored = false;
    irk_status status = irk_cache_writer_create(wanted->cache, &writer);
    if (status == IRK_OK) {
        irk_cache_writer_sink(writer, wanted->artifact.data, wanted->artifact.size);
        status = irk_cache_writer_commit(writer, wanted->key, &is_stored);
    }
    irk_cache_writer_destroy(writer);
    irk_py_add_bool(&call->answer, is_stored);
    return status == IRK_IO ? IRK_OK : status;
}

static PyObject *ask(PyObject *object, irk_py_job *job, PyObject *key, irk_string artifact) {
    const cache_object *self = (cache_object *)object;
    request wanted = {self->cache, irk_py_bytes(key), artifact};
    return irk_py_run((irk_py_call){job, &wanted, .is_long = true, .context = self->context});
}

static PyObject *get(PyObject *self, PyObject *arguments) {
    PyObject *key = NULL;
    return PyArg_ParseTuple(arguments, "S", &key) ? ask(self, fetch, key, (irk_string){0}) : NULL;
}

static PyObject *put(PyObject *self, PyObject *arguments) {
    PyObject *key = NULL;
    PyObject *artifact = NULL;
    return PyArg_ParseTuple(arguments, "SS", &key, &artifact) ? ask(self, store, key, irk_py_bytes(artifact))
                                                              : NULL;
}

static void destroy(PyObject *object) {
    cache_object *self = (cache_object *)object;
    irk_cache_destroy(self->cache);
    Py_DECREF(self->arguments);
    Py_DECREF((PyObject *)self->context);
    irk_py_free(self);
}

static PyMethodDef methods[] = {{"get", get, METH_VARARGS, NULL}, {"put", put, METH_VARARGS, NULL}, {0}};

static PyType_Slot slots[] = {{Py_tp_dealloc, destroy}, {Py_tp_methods, methods}, {0}};

const PyType_Spec irk_py_cache_spec = {"irkit._native.Cache", sizeof(cache_object), 0, IRK_PY_SEALED, slots};
