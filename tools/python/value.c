/* The class Value. */
#include "irkit/edit.h"
#include "tools/python/handle.h"

static irk_value value_of(const irk_py_call *call) {
    return IRK_PY_AS(irk_value, call->subject);
}

static void read_type(irk_py_call *call) {
    irk_py_add_type(&call->answer, irk_value_type(value_of(call)));
}

static void read_defining_op(irk_py_call *call) {
    irk_py_add_op(&call->answer, irk_value_defining_op(value_of(call)));
}

static void read_location(irk_py_call *call) {
    irk_py_add_location(&call->answer, irk_value_location(value_of(call)));
}

static void add_user(void *answer, irk_op op, uint32_t Py_UNUSED(position)) {
    irk_py_add_op(answer, op);
}

static void read_users(irk_py_call *call) {
    irk_value_visit_uses(value_of(call), add_user, &call->answer);
}

static irk_status redirect(irk_py_call *call) {
    irk_value value = value_of(call);
    irk_value replacement = IRK_PY_AS(irk_value, call->other);
    if (value.body != replacement.body) {
        return irk_py_refuse(call, "the replacement lies in another function or isolated op");
    }
    if (!irk_type_equal(call->module, irk_value_type(value), irk_value_type(replacement))) {
        return irk_py_refuse(call, "the replacement has another type");
    }
    call->owner->is_unverified = true;
    irk_value_replace_uses(value, replacement);
    return IRK_OK;
}

static PyObject *replace_uses(PyObject *self, PyObject *arguments) {
    irk_py_call call = {redirect, .subject = (irk_py_handle *)self};
    return PyArg_ParseTuple(arguments, "O!:replace_uses", Py_TYPE(self), &call.other) ? irk_py_run(call)
                                                                                      : NULL;
}

static PyGetSetDef properties[] = {
    IRK_PY_PROPERTY("type", IRK_PY_ONE, read_type, "Its type."),
    IRK_PY_PROPERTY("defining_op", IRK_PY_ONE, read_defining_op, "None for the argument of a block."),
    IRK_PY_PROPERTY("location", IRK_PY_ONE, read_location, "Where it came from."),
    IRK_PY_PROPERTY("users", IRK_PY_LIST, read_users, "The op of each use, in program order."),
    {0},
};

static PyMethodDef methods[] = {
    {"replace_uses", replace_uses, METH_VARARGS, "replace_uses(replacement): redirects all its uses."},
    {0},
};

const PyType_Spec irk_py_value_spec =
    IRK_PY_HANDLE_SPEC("Value", IRK_PY_BODY_SLOTS, {Py_tp_getset, properties}, {Py_tp_methods, methods});
