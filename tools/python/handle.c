#include "tools/python/handle.h"

PyObject *irk_py_handle_create(irk_py_module *owner, irk_py_part part) {
    irk_py_handle *handle = irk_py_allocate(owner->context, part.kind);
    if (handle) {
        handle->owner = irk_py_keep(owner);
        handle->part = part;
    }
    return (PyObject *)handle;
}

void irk_py_handle_destroy(PyObject *handle) {
    Py_DECREF((PyObject *)((irk_py_handle *)handle)->owner);
    irk_py_free(handle);
}

bool irk_py_is_erased(const irk_py_handle *handle) {
    switch (handle->part.kind) {
    case IRK_PY_OP:
        return irk_op_is_erased(IRK_PY_AS(irk_op, handle));
    case IRK_PY_VALUE:
        return irk_value_is_erased(IRK_PY_AS(irk_value, handle));
    case IRK_PY_BLOCK:
        return irk_block_is_erased(IRK_PY_AS(irk_block, handle));
    case IRK_PY_REGION:
        return irk_region_is_erased(IRK_PY_AS(irk_region, handle));
    default:
        return false;
    }
}

bool irk_py_optional_handle(const irk_py_module *owner, PyObject *argument, irk_py_class kind,
                            const irk_py_handle **handle) {
    PyTypeObject *wanted = owner->context->state->classes[kind];
    *handle = Py_IS_TYPE(argument, wanted) ? (irk_py_handle *)argument : NULL;
    if (!*handle && argument != Py_None) {
        PyErr_Format(PyExc_TypeError, "expected %R or None, not %R", wanted, Py_TYPE(argument));
        return false;
    }
    return true;
}

static irk_status read_property(irk_py_call *call) {
    const irk_py_property *property = call->arguments;
    property->read(call);
    return IRK_OK;
}

PyObject *irk_py_get_property(PyObject *handle, void *property) {
    return irk_py_run((irk_py_call){read_property, property, ((irk_py_property *)property)->shape,
                                    .subject = (irk_py_handle *)handle});
}

static bool are_comparable(PyObject *left, PyObject *right, int operation) {
    return Py_TYPE(left) == Py_TYPE(right) && (operation == Py_EQ || operation == Py_NE);
}

PyObject *irk_py_compare_places(PyObject *left, PyObject *right, int operation) {
    if (!are_comparable(left, right, operation)) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    irk_py_part first = ((irk_py_handle *)left)->part;
    irk_py_part second = ((irk_py_handle *)right)->part;
    return PyBool_FromLong((first.body == second.body && first.index == second.index) ==
                           (operation == Py_EQ));
}

/* The shift also keeps it from being -1, which means an error. */
Py_hash_t irk_py_hash_place(PyObject *handle) {
    irk_py_part part = ((irk_py_handle *)handle)->part;
    return (Py_hash_t)(((uintptr_t)part.body >> 3U) + part.index);
}

PyObject *irk_py_compare_texts(PyObject *left, PyObject *right, int operation) {
    if (!are_comparable(left, right, operation)) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    PyObject *first = PyObject_Str(left);
    PyObject *second = first ? PyObject_Str(right) : NULL;
    PyObject *result = second ? PyObject_RichCompare(first, second, operation) : NULL;
    Py_XDECREF(second);
    Py_XDECREF(first);
    return result;
}

Py_hash_t irk_py_hash_text(PyObject *handle) {
    PyObject *text = PyObject_Str(handle);
    Py_hash_t hash = text ? PyObject_Hash(text) : -1;
    Py_XDECREF(text);
    return hash;
}
