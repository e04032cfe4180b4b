/* The classes Type, Attribute and Location. */
#include "irkit/diagnostic.h"
#include "irkit/location.h"
#include "irkit/text.h"
#include "tools/python/handle.h"

enum {
    WORD_WIDTH = 64,
};

static irk_type type_of(const irk_py_call *call) {
    return (irk_type){call->subject->part.index};
}

static irk_attribute attribute_of(const irk_py_call *call) {
    return (irk_attribute){call->subject->part.index};
}

static void read_shape(irk_py_call *call) {
    irk_entry_kind kind = irk_type_kind(call->module, type_of(call));
    if (kind != IRK_TYPE_VECTOR && kind != IRK_TYPE_TENSOR && kind != IRK_TYPE_MEMREF) {
        call->answer.shape = IRK_PY_ONE;
    }
    for (uint32_t i = 0; i < irk_type_rank(call->module, type_of(call)); i++) {
        int64_t size = irk_type_dimension(call->module, type_of(call), i);
        if (size == IRK_DYNAMIC) {
            irk_py_add_none(&call->answer);
        } else {
            irk_py_add_integer(&call->answer, size);
        }
    }
}

static void read_element_type(irk_py_call *call) {
    irk_py_add_type(&call->answer, irk_type_element(call->module, type_of(call)));
}

static void read_attribute_type(irk_py_call *call) {
    irk_py_add_type(&call->answer, irk_attribute_type(call->module, attribute_of(call)));
}

/* One word more than the width takes leaves room for the sign. */
static void add_wide_integer(irk_py_call *call, uint32_t width, bool is_signed) {
    uint32_t count = width / WORD_WIDTH + 1;
    uint64_t *words = irk_allocate(call->context->context, count, sizeof *words);
    if (words && irk_attribute_bits(call->module, attribute_of(call), words, count)) {
        if (is_signed && (words[(width - 1) / WORD_WIDTH] >> (width - 1) % WORD_WIDTH) & 1U) {
            words[count - 1] |= UINT64_MAX << width % WORD_WIDTH;
        }
        irk_py_add_words(&call->answer, words, count);
    }
    irk_free(call->context->context, words);
}

static void add_integer(irk_py_call *call) {
    irk_type type = irk_attribute_type(call->module, attribute_of(call));
    uint32_t width = irk_type_width(call->module, type);
    irk_signedness signedness = irk_type_signedness(call->module, type);
    int64_t low_bits = irk_attribute_integer(call->module, attribute_of(call));
    if (width == 1 && signedness == IRK_SIGNLESS) {
        irk_py_add_bool(&call->answer, low_bits);
    } else if (width < WORD_WIDTH || (width == WORD_WIDTH && signedness != IRK_UNSIGNED)) {
        irk_py_add_integer(&call->answer, low_bits);
    } else {
        add_wide_integer(call, width, signedness != IRK_UNSIGNED);
    }
}

static void add_elements(irk_py_call *call) {
    call->answer.shape = IRK_PY_LIST;
    for (uint32_t i = 0; i < irk_attribute_count(call->module, attribute_of(call)); i++) {
        irk_py_add_attribute(&call->answer, irk_array_element(call->module, attribute_of(call), i));
    }
}

static void read_value(irk_py_call *call) {
    irk_module *module = call->module;
    irk_attribute attribute = attribute_of(call);
    irk_tensor tensor;
    switch (irk_attribute_kind(module, attribute)) {
    case IRK_ATTRIBUTE_INTEGER:
        add_integer(call);
        break;
    case IRK_ATTRIBUTE_FLOAT:
        irk_py_add_float(&call->answer, irk_attribute_float(module, attribute));
        break;
    case IRK_ATTRIBUTE_STRING:
    case IRK_ATTRIBUTE_SYMBOL_REF:
        irk_py_add_text(&call->answer, irk_attribute_string(module, attribute));
        break;
    case IRK_ATTRIBUTE_TYPE:
        read_attribute_type(call);
        break;
    case IRK_ATTRIBUTE_ARRAY:
        add_elements(call);
        break;
    case IRK_ATTRIBUTE_DICTIONARY:
        call->answer.shape = IRK_PY_DICTIONARY;
        irk_py_add_entries(&call->answer, module, attribute);
        break;
    default:
        if (irk_attribute_tensor(module, attribute, &tensor)) {
            irk_py_add_tensor(&call->answer, &tensor);
        }
    }
}

static void read_position(irk_py_call *call) {
    irk_place place = irk_place_of_location(call->module, attribute_of(call));
    if (!place.line && irk_attribute_kind(call->module, attribute_of(call)) != IRK_LOCATION_FILE) {
        call->answer.shape = IRK_PY_ONE;
        return;
    }
    irk_py_add_text(&call->answer, place.file);
    irk_py_add_integer(&call->answer, place.line);
    irk_py_add_integer(&call->answer, place.column);
}

/* The file, the line or the column, as `closure` says. */
static PyObject *get_of_position(PyObject *self, void *closure) {
    PyObject *position = irk_py_get_property(self, &(irk_py_property){read_position, IRK_PY_LIST});
    if (!position || position == Py_None) {
        return position;
    }
    PyObject *item = PySequence_GetItem(position, *(const Py_ssize_t *)closure);
    Py_DECREF(position);
    return item;
}

static void read_location_name(irk_py_call *call) {
    if (irk_attribute_kind(call->module, attribute_of(call)) == IRK_LOCATION_NAME) {
        irk_py_add_text(&call->answer, irk_location_name(call->module, attribute_of(call)));
    }
}

static void read_location_parts(irk_py_call *call) {
    for (uint32_t i = 0; i < irk_location_part_count(call->module, attribute_of(call)); i++) {
        irk_py_add_location(&call->answer, irk_location_part(call->module, attribute_of(call), i));
    }
}

static irk_status print(irk_py_call *call) {
    return call->subject->part.kind == IRK_PY_TYPE
               ? irk_type_print(call->module, type_of(call), irk_buffer_sink, &call->answer.bytes)
               : irk_attribute_print(call->module, attribute_of(call), irk_buffer_sink, &call->answer.bytes);
}

/* Only an attribute can hold a model's weights. */
static PyObject *str(PyObject *self) {
    const irk_py_handle *handle = (irk_py_handle *)self;
    return irk_py_run((irk_py_call){print, NULL, IRK_PY_STR, .is_long = handle->part.kind == IRK_PY_ATTRIBUTE,
                                    .subject = handle});
}

static PyObject *repr(PyObject *self) {
    PyObject *name = PyType_GetName(Py_TYPE(self));
    PyObject *text = name ? PyUnicode_FromFormat("<irkit.%U %.200S>", name, self) : NULL;
    Py_XDECREF(name);
    return text;
}

static PyGetSetDef type_properties[] = {
    IRK_PY_PROPERTY("shape", IRK_PY_TUPLE, read_shape,
                    "The sizes, with None for `?`; None if it has no rank."),
    IRK_PY_PROPERTY("element_type", IRK_PY_ONE, read_element_type, "A type without elements is its own."),
    {0},
};

static PyGetSetDef attribute_properties[] = {
    IRK_PY_PROPERTY("type", IRK_PY_ONE, read_attribute_type, "Its type, or None."),
    IRK_PY_PROPERTY("value", IRK_PY_ONE, read_value, "What it holds, or None if only str() can show that."),
    {0},
};

static PyGetSetDef location_properties[] = {
    {"file", get_of_position, NULL, "Of the first file position in it, or None.", &(Py_ssize_t){0}},
    {"line", get_of_position, NULL, "Of the same, or None.", &(Py_ssize_t){1}},
    {"column", get_of_position, NULL, "Of the same, or None.", &(Py_ssize_t){2}},
    IRK_PY_PROPERTY("name", IRK_PY_ONE, read_location_name, "Of a named location, or None."),
    IRK_PY_PROPERTY("parts", IRK_PY_LIST, read_location_parts, "The locations directly inside it."),
    {0},
};

#define ENTRY_SPEC(name, properties)                                                                         \
    IRK_PY_HANDLE_SPEC(name, {Py_tp_dealloc, irk_py_handle_destroy}, {Py_tp_getset, properties},             \
                       {Py_tp_richcompare, irk_py_compare_texts}, {Py_tp_hash, irk_py_hash_text},            \
                       {Py_tp_str, str}, {Py_tp_repr, repr})

const PyType_Spec irk_py_type_spec = ENTRY_SPEC("Type", type_properties);
const PyType_Spec irk_py_attribute_spec = ENTRY_SPEC("Attribute", attribute_properties);
const PyType_Spec irk_py_location_spec = ENTRY_SPEC("Location", location_properties);
