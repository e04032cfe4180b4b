/* Makes modules. */
#include "irkit/fuzz.h"
#include "irkit/stablehlo.h"
#include "tools/python/call.h"

static irk_py_module *allocate_module(PyObject *context) {
    irk_py_module *self = irk_py_allocate((irk_py_context *)context, IRK_PY_MODULE);
    if (self) {
        self->context = irk_py_keep(context);
    }
    return self;
}

typedef struct {
    irk_py_module *made;
    const char *name;
    irk_string bytes; /* Without data, the name is a path. */
    unsigned char release;
    int gradient; /* Negative to keep the flatbuffer with all that it holds. */
    int as_stablehlo;
} reading;

static irk_status take_gradient(irk_module **module, int order) {
    irk_status status = IRK_OK;
    for (int i = 0; i < order && status == IRK_OK; i++) {
        status = irk_module_take_gradient(module);
    }
    irk_module_unwrap(*module);
    return status;
}

static irk_status read_module(irk_py_call *call) {
    const reading *input = call->arguments;
    irk_context *context = call->context->context;
    irk_module **module = &input->made->module;
    irk_status status = input->bytes.data ? irk_module_read(context, input->bytes.data, input->bytes.size,
                                                            input->name, input->release, module)
                                          : irk_module_open(context, input->name, input->release, module);
    if (status == IRK_OK && input->gradient >= 0) {
        status = take_gradient(module, input->gradient);
    }
    if (status != IRK_OK) {
        return status;
    }
    input->made->is_unverified = !irk_module_is_bytecode(*module);
    return input->as_stablehlo ? irk_module_to_stablehlo(*module) : IRK_OK;
}

PyObject *irk_py_read(PyObject *context, PyObject *arguments) {
    reading input = {0};
    PyObject *bytes = NULL;
    if (!PyArg_ParseTuple(arguments, "ybip|S", &input.name, &input.release, &input.gradient,
                          &input.as_stablehlo, &bytes) ||
        !(input.made = allocate_module(context))) {
        return NULL;
    }
    if (bytes) {
        input.made->input = Py_NewRef(bytes);
        input.bytes = irk_py_bytes(bytes);
    }
    return irk_py_run_to_make(
        input.made, (irk_py_call){read_module, &input, .is_long = true, .context = input.made->context});
}

typedef struct {
    irk_py_module *made;
    irk_generate_options options;
    unsigned char release;
} generation;

static irk_status generate(irk_py_call *call) {
    const generation *wanted = call->arguments;
    return irk_generate_for_release(call->context->context, &wanted->options, wanted->release,
                                    &wanted->made->module);
}

PyObject *irk_py_generate(PyObject *context, PyObject *arguments) {
    generation wanted = {0};
    int is_defined = 0;
    int is_script = 0;
    PyObject *bytes = NULL;
    if (!PyArg_ParseTuple(arguments, "KIzppSb", &wanted.options.seed, &wanted.options.op_count,
                          &wanted.options.dialects, &is_defined, &is_script, &bytes, &wanted.release) ||
        !(wanted.made = allocate_module(context))) {
        return NULL;
    }
    wanted.options.mode = is_script    ? IRK_GENERATE_SCRIPT
                          : is_defined ? IRK_GENERATE_DEFINED
                                       : IRK_GENERATE_VALID;
    wanted.options.bytes = irk_py_bytes(bytes);
    return irk_py_run_to_make(
        wanted.made, (irk_py_call){generate, &wanted, .is_long = true, .context = wanted.made->context});
}
