/* What the classes of ops, values, blocks, regions, types, attributes and locations have in common. */
#ifndef IRK_TOOLS_PYTHON_HANDLE_H
#define IRK_TOOLS_PYTHON_HANDLE_H

#include "tools/python/call.h"

PyObject *irk_py_handle_create(irk_py_module *owner, irk_py_part part);

/* Needs the lock. */
bool irk_py_is_erased(const irk_py_handle *handle);

/* Takes an argument that must be a handle of this class, of any module. None gives NULL. False if it raised.
 */
bool irk_py_optional_handle(const irk_py_module *owner, PyObject *argument, irk_py_class kind,
                            const irk_py_handle **handle);

/* Cannot fail on its own: it reads `call->subject` into `call->answer`. */
typedef void irk_py_reader(irk_py_call *call);

typedef struct {
    irk_py_reader *read;
    irk_py_shape shape;
} irk_py_property;

PyObject *irk_py_get_property(PyObject *handle, void *property);

/* A row of a table of PyGetSetDef outside a function. */
#define IRK_PY_PROPERTY(name, shape, read, help)                                                             \
    {                                                                                                        \
        name, irk_py_get_property, NULL, help, &(irk_py_property) {                                          \
            read, shape                                                                                      \
        }                                                                                                    \
    }

/* The slots of a class. Parts of a body are equal if they are the same, and entries if their text is. */
void irk_py_handle_destroy(PyObject *handle);
PyObject *irk_py_compare_places(PyObject *left, PyObject *right, int operation);
Py_hash_t irk_py_hash_place(PyObject *handle);
PyObject *irk_py_compare_texts(PyObject *left, PyObject *right, int operation);
Py_hash_t irk_py_hash_text(PyObject *handle);

#define IRK_PY_BODY_SLOTS                                                                                    \
    {Py_tp_dealloc, irk_py_handle_destroy}, {Py_tp_richcompare, irk_py_compare_places}, {                    \
        Py_tp_hash, irk_py_hash_place                                                                        \
    }

#define IRK_PY_HANDLE_SPEC(class_name, ...)                                                                  \
    {                                                                                                        \
        "irkit." class_name, sizeof(irk_py_handle), 0, IRK_PY_SEALED, (PyType_Slot[]){__VA_ARGS__, {0}},     \
    }

#endif
