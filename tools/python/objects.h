/* The objects of irkit._native. None can form a cycle, so none takes part in garbage collection. */
#ifndef IRK_TOOLS_PYTHON_OBJECTS_H
#define IRK_TOOLS_PYTHON_OBJECTS_H

#include "irkit/constant.h"
#include "irkit/ir.h"

#include <Python.h>
#include <pthread.h>

typedef enum {
    IRK_PY_OP,
    IRK_PY_VALUE,
    IRK_PY_BLOCK,
    IRK_PY_REGION,
    IRK_PY_TYPE,
    IRK_PY_ATTRIBUTE,
    IRK_PY_LOCATION,
    IRK_PY_TENSOR,
    IRK_PY_CONTEXT,
    IRK_PY_MODULE,
    IRK_PY_CACHE,
    IRK_PY_CLASS_COUNT,
} irk_py_class;

/* What the extension keeps for each interpreter. */
typedef struct {
    PyTypeObject *classes[IRK_PY_CLASS_COUNT];
    PyObject *deliver; /* irkit._diagnostics.deliver */
} irk_py_state;

typedef struct {
    PyObject base;
    irk_py_state *state;
    irk_context *context;
    pthread_mutex_t lock; /* Covers its modules and caches. Only tools/python/call.c takes it. */
} irk_py_context;

/* Between calls a module is neither raised nor opened: it has the ops that its file would have. */
typedef struct {
    PyObject base;
    irk_py_context *context;
    irk_module *module;
    PyObject *input;    /* The `bytes` that it borrows, or NULL. */
    bool is_unverified; /* It came as text, or single ops were edited. */
    bool is_spoiled;    /* A step failed and could not be undone. */
} irk_py_module;

/* A part of a module, of a class up to IRK_PY_LOCATION. The three kinds of entries have no body. */
typedef struct {
    irk_py_class kind;
    uint32_t index;
    irk_body *body;
} irk_py_part;

typedef struct {
    PyObject base;
    irk_py_module *owner;
    irk_py_part part;
} irk_py_handle;

/* The part of a handle as the library's irk_op, irk_value, irk_block or irk_region. */
#define IRK_PY_AS(type, handle) ((type){(handle)->part.body, (handle)->part.index})

extern const PyType_Spec irk_py_op_spec, irk_py_value_spec, irk_py_block_spec, irk_py_region_spec,
    irk_py_type_spec, irk_py_attribute_spec, irk_py_location_spec, irk_py_tensor_spec, irk_py_context_spec,
    irk_py_module_spec, irk_py_cache_spec;

/* Of a class whose objects only irkit makes. */
#define IRK_PY_SEALED (Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION)

/* A zeroed object, or NULL with an exception set. */
static inline void *irk_py_allocate(const irk_py_context *context, irk_py_class kind) {
    return PyType_GenericAlloc(context->state->classes[kind], 0);
}

/* The last step of a destructor. */
static inline void irk_py_free(void *object) {
    PyTypeObject *type = Py_TYPE((PyObject *)object);
    PyObject_Free(object);
    Py_DECREF(type);
}

/* A new reference, of the type that was given. */
static inline void *irk_py_keep(void *object) {
    return Py_NewRef((PyObject *)object);
}

/* The content of a `bytes`. It is the one kind of buffer that is taken, for it cannot change. */
static inline irk_string irk_py_bytes(PyObject *bytes) {
    return (irk_string){PyBytes_AsString(bytes), (size_t)PyBytes_Size(bytes)};
}

PyObject *irk_py_tensor_create(irk_py_module *owner, const irk_tensor *tensor);

/* The methods of a context that make modules and caches. */
PyObject *irk_py_read(PyObject *context, PyObject *arguments);
PyObject *irk_py_generate(PyObject *context, PyObject *arguments);
PyObject *irk_py_open_cache(PyObject *context, PyObject *arguments);

/* Takes an argument that must be another module of the same context. NULL if it raised. */
irk_module *irk_py_sibling(const irk_py_module *module, PyObject *argument);

/* The methods of a module that change it. */
PyObject *irk_py_run_passes(PyObject *module, PyObject *arguments);
PyObject *irk_py_transform(PyObject *module, PyObject *arguments);
PyObject *irk_py_schedule(PyObject *module, PyObject *arguments);
PyObject *irk_py_mutate(PyObject *module, PyObject *arguments);
PyObject *irk_py_splice(PyObject *module, PyObject *arguments);

#endif
