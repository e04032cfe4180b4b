/* The class Op. */
#include "irkit/diagnostic.h"
#include "irkit/edit.h"
#include "irkit/text.h"
#include "tools/python/handle.h"

static irk_op op_of(const irk_py_call *call) {
    return IRK_PY_AS(irk_op, call->subject);
}

static void read_name(irk_py_call *call) {
    irk_py_add_text(&call->answer, irk_op_name(op_of(call)));
}

static void read_operands(irk_py_call *call) {
    for (uint32_t i = 0; i < irk_op_operand_count(op_of(call)); i++) {
        irk_py_add_value(&call->answer, irk_op_operand(op_of(call), i));
    }
}

static void read_results(irk_py_call *call) {
    for (uint32_t i = 0; i < irk_op_result_count(op_of(call)); i++) {
        irk_py_add_value(&call->answer, irk_op_result(op_of(call), i));
    }
}

static void read_successors(irk_py_call *call) {
    for (uint32_t i = 0; i < irk_op_successor_count(op_of(call)); i++) {
        irk_py_add_block(&call->answer, irk_op_successor(op_of(call), i));
    }
}

static void read_regions(irk_py_call *call) {
    IRK_FOR_EACH_REGION(region, op_of(call)) {
        irk_py_add_part(&call->answer, (irk_py_part){IRK_PY_REGION, region.index, region.body});
    }
}

static void read_attributes(irk_py_call *call) {
    irk_py_add_entries(&call->answer, call->module, irk_op_all_attributes(op_of(call)));
}

static void read_location(irk_py_call *call) {
    irk_py_add_location(&call->answer, irk_op_location(op_of(call)));
}

static void read_parent(irk_py_call *call) {
    irk_py_add_op(&call->answer, irk_op_parent(op_of(call)));
}

/* An erased op is no fit subject, so the next two get theirs as an argument, and work on any module. */
static irk_status ask_is_erased(irk_py_call *call) {
    irk_py_add_bool(&call->answer, irk_py_is_erased(call->arguments));
    return IRK_OK;
}

static PyObject *get_is_erased(PyObject *self, void *Py_UNUSED(closure)) {
    return irk_py_run((irk_py_call){ask_is_erased, self, .context = ((irk_py_handle *)self)->owner->context});
}

static irk_status describe(irk_py_call *call) {
    irk_op op = IRK_PY_AS(irk_op, (const irk_py_handle *)call->arguments);
    irk_buffer_format(&call->answer.bytes, "<irkit.Op %.*s%s>", IRK_SPELL(irk_op_name(op)),
                      irk_op_is_erased(op) ? ", erased" : "");
    return IRK_OK;
}

static PyObject *repr(PyObject *self) {
    return irk_py_run(
        (irk_py_call){describe, self, IRK_PY_STR, .context = ((irk_py_handle *)self)->owner->context});
}

static irk_status print(irk_py_call *call) {
    irk_buffer *text = &call->answer.bytes;
    irk_status status = irk_op_print(op_of(call), 0, irk_buffer_sink, text);
    while (text->size && text->data[text->size - 1] == '\n') {
        text->size--;
    }
    return status;
}

static PyObject *str(PyObject *self) {
    return irk_py_run(
        (irk_py_call){print, NULL, IRK_PY_STR, .is_long = true, .subject = (irk_py_handle *)self});
}

static irk_status list_ops(irk_py_call *call) {
    irk_py_add_walk(&call->answer, op_of(call));
    return IRK_OK;
}

static PyObject *walk(PyObject *self, PyObject *Py_UNUSED(arguments)) {
    PyObject *ops = irk_py_run(
        (irk_py_call){list_ops, NULL, IRK_PY_LIST, .is_long = true, .subject = (irk_py_handle *)self});
    PyObject *iterator = ops ? PyObject_GetIter(ops) : NULL;
    Py_XDECREF(ops);
    return iterator;
}

static irk_status erase_unused(irk_py_call *call) {
    irk_op op = op_of(call);
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        if (irk_value_is_used(irk_op_result(op, i))) {
            return irk_error(call->context->context, IRK_INVALID, irk_place_of_op(op),
                             "cannot be erased while its result %u is used", i);
        }
    }
    call->owner->is_unverified = true;
    irk_op_erase(op);
    return IRK_OK;
}

static PyObject *erase(PyObject *self, PyObject *Py_UNUSED(arguments)) {
    return irk_py_run((irk_py_call){erase_unused, .subject = (irk_py_handle *)self});
}

typedef struct {
    const char *name;
    const char *text; /* Of the value, unless that is the call's other handle or None. */
} assignment;

static irk_status assign(irk_py_call *call) {
    const assignment *wanted = call->arguments;
    if (!*wanted->name) {
        return irk_py_refuse(call, "an attribute needs a name");
    }
    irk_attribute value = {call->other ? call->other->part.index : 0};
    irk_status status =
        wanted->text ? irk_attribute_parse(call->module, irk_string_of(wanted->text), &value) : IRK_OK;
    if (status == IRK_OK) {
        call->owner->is_unverified = true;
        irk_op_set_attribute(op_of(call), irk_string_of(wanted->name), value);
    }
    return status;
}

static PyObject *set_attribute(PyObject *self, PyObject *arguments) {
    assignment wanted = {0};
    irk_py_call call = {assign, &wanted, .subject = (irk_py_handle *)self};
    PyObject *value = NULL;
    if (!PyArg_ParseTuple(arguments, "sO:set_attribute", &wanted.name, &value)) {
        return NULL;
    }
    bool is_taken = PyUnicode_Check(value)
                        ? PyArg_Parse(value, "s", &wanted.text)
                        : irk_py_optional_handle(call.subject->owner, value, IRK_PY_ATTRIBUTE, &call.other);
    return is_taken ? irk_py_run(call) : NULL;
}

static PyGetSetDef properties[] = {
    IRK_PY_PROPERTY("name", IRK_PY_ONE, read_name, "Such as 'arith.addi'."),
    IRK_PY_PROPERTY("operands", IRK_PY_LIST, read_operands, "The values that it uses."),
    IRK_PY_PROPERTY("results", IRK_PY_LIST, read_results, "The values that it defines."),
    IRK_PY_PROPERTY("successors", IRK_PY_LIST, read_successors, "The blocks that it may branch to."),
    IRK_PY_PROPERTY("regions", IRK_PY_LIST, read_regions, "The regions that it holds."),
    IRK_PY_PROPERTY("attributes", IRK_PY_DICTIONARY, read_attributes, "Inherent and discardable, by name."),
    IRK_PY_PROPERTY("location", IRK_PY_ONE, read_location, "Where it came from."),
    IRK_PY_PROPERTY("parent", IRK_PY_ONE, read_parent, "The op around it, or None."),
    {"is_erased", get_is_erased, NULL, "Whether it is gone, so that using it raises.", NULL},
    {0},
};

static PyMethodDef methods[] = {
    {"walk", walk, METH_NOARGS, "This op and those that are now inside it, outer ones first."},
    {"erase", erase, METH_NOARGS, "Erases it with all inside it. Its results must be unused."},
    {"set_attribute", set_attribute, METH_VARARGS,
     "set_attribute(name, value): the value is an Attribute, its MLIR text, or None to remove it."},
    {0},
};

const PyType_Spec irk_py_op_spec =
    IRK_PY_HANDLE_SPEC("Op", IRK_PY_BODY_SLOTS, {Py_tp_getset, properties}, {Py_tp_methods, methods},
                       {Py_tp_repr, repr}, {Py_tp_str, str});
