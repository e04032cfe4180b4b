/* The entry point of irkit._native. */
#include "tools/python/objects.h"

static const PyType_Spec *const specs[IRK_PY_CLASS_COUNT] = {
    [IRK_PY_OP] = &irk_py_op_spec,
    [IRK_PY_VALUE] = &irk_py_value_spec,
    [IRK_PY_BLOCK] = &irk_py_block_spec,
    [IRK_PY_REGION] = &irk_py_region_spec,
    [IRK_PY_TYPE] = &irk_py_type_spec,
    [IRK_PY_ATTRIBUTE] = &irk_py_attribute_spec,
    [IRK_PY_LOCATION] = &irk_py_location_spec,
    [IRK_PY_TENSOR] = &irk_py_tensor_spec,
    [IRK_PY_CONTEXT] = &irk_py_context_spec,
    [IRK_PY_MODULE] = &irk_py_module_spec,
    [IRK_PY_CACHE] = &irk_py_cache_spec,
};

static int set_up(PyObject *extension) {
    irk_py_state *state = PyModule_GetState(extension);
    for (size_t i = 0; i < IRK_PY_CLASS_COUNT; i++) {
        state->classes[i] =
            (PyTypeObject *)PyType_FromModuleAndSpec(extension, (PyType_Spec *)specs[i], NULL);
        if (!state->classes[i] || PyModule_AddType(extension, state->classes[i]) < 0) {
            return -1;
        }
    }
    PyObject *diagnostics = PyImport_ImportModule("irkit._diagnostics");
    state->deliver = diagnostics ? PyObject_GetAttrString(diagnostics, "deliver") : NULL;
    Py_XDECREF(diagnostics);
    return state->deliver ? PyModule_AddStringConstant(extension, "version", irk_version()) : -1;
}

static int traverse(PyObject *extension, visitproc visit, void *arg) {
    irk_py_state *state = PyModule_GetState(extension);
    for (size_t i = 0; i < IRK_PY_CLASS_COUNT; i++) {
        Py_VISIT(state->classes[i]);
    }
    Py_VISIT(state->deliver);
    return 0;
}

/* Each object holds its class, and that the extension, so the state outlives all objects. */
static void tear_down(void *extension) {
    irk_py_state *state = PyModule_GetState(extension);
    for (size_t i = 0; i < IRK_PY_CLASS_COUNT; i++) {
        Py_CLEAR(state->classes[i]);
    }
    Py_CLEAR(state->deliver);
}

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,          .m_name = "irkit._native",
    .m_size = sizeof(irk_py_state), .m_slots = (PyModuleDef_Slot[]){{Py_mod_exec, set_up}, {0}},
    .m_traverse = traverse,         .m_free = tear_down,
};

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void) {
    return PyModuleDef_Init(&definition);
}
