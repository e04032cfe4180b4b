#include "tools/python/answer.h"

#include "tools/python/handle.h"

struct irk_py_item {
    enum {
        PART,
        TEXT,
        BOOL,
        INTEGER,
        FLOAT,
        TENSOR,
        WORDS
    } kind;
    union {
        irk_py_part part;
        irk_string bytes; /* A copy of the text, of the irk_tensor or of the words. */
        int64_t integer;
        double real;
    };
};

static void add(irk_py_answer *answer, irk_py_item item) {
    irk_buffer *bytes = &answer->bytes;
    bytes->failed = bytes->failed || !irk_vector_push(bytes->context, &answer->items, item);
}

static irk_string copy(irk_py_answer *answer, const void *data, size_t size) {
    const char *kept = size ? irk_arena_copy(answer->bytes.context, &answer->copies, data, size) : "";
    answer->bytes.failed |= !kept;
    return (irk_string){kept, size};
}

void irk_py_add_part(irk_py_answer *answer, irk_py_part part) {
    add(answer, (irk_py_item){PART, .part = part});
}

void irk_py_add_text(irk_py_answer *answer, irk_string text) {
    add(answer, (irk_py_item){TEXT, .bytes = copy(answer, text.data, text.size)});
}

void irk_py_add_bool(irk_py_answer *answer, bool value) {
    add(answer, (irk_py_item){BOOL, .integer = value});
}

void irk_py_add_integer(irk_py_answer *answer, int64_t value) {
    add(answer, (irk_py_item){INTEGER, .integer = value});
}

void irk_py_add_float(irk_py_answer *answer, double value) {
    add(answer, (irk_py_item){FLOAT, .real = value});
}

void irk_py_add_tensor(irk_py_answer *answer, const irk_tensor *tensor) {
    add(answer, (irk_py_item){TENSOR, .bytes = copy(answer, tensor, sizeof *tensor)});
}

void irk_py_add_words(irk_py_answer *answer, const uint64_t *words, uint32_t count) {
    add(answer, (irk_py_item){WORDS, .bytes = copy(answer, words, count * sizeof *words)});
}

void irk_py_add_walk(irk_py_answer *answer, irk_op root) {
    IRK_WALK_PRE_ORDER(op, root) {
        irk_py_add_op(answer, op);
    }
}

void irk_py_add_entries(irk_py_answer *answer, irk_module *module, irk_attribute dictionary) {
    for (uint32_t i = 0; i < irk_attribute_count(module, dictionary); i++) {
        irk_named_attribute entry = irk_dictionary_entry(module, dictionary, i);
        irk_py_add_text(answer, entry.name);
        irk_py_add_attribute(answer, entry.value);
    }
}

/* MLIR's strings are bytes. Those that are no UTF-8 survive as Python's file names do. */
static PyObject *convert_text(irk_string text) {
    return PyUnicode_DecodeUTF8(text.data, (Py_ssize_t)text.size, "surrogateescape");
}

static PyObject *convert_words(irk_string words) {
    PyObject *from_bytes = PyObject_GetAttrString((PyObject *)&PyLong_Type, "from_bytes");
    PyObject *arguments =
        from_bytes ? Py_BuildValue("y#s", words.data, (Py_ssize_t)words.size, "little") : NULL;
    PyObject *keywords = arguments ? Py_BuildValue("{sO}", "signed", Py_True) : NULL;
    PyObject *integer = keywords ? PyObject_Call(from_bytes, arguments, keywords) : NULL;
    Py_XDECREF(keywords);
    Py_XDECREF(arguments);
    Py_XDECREF(from_bytes);
    return integer;
}

static PyObject *convert_item(const irk_py_item *item, irk_py_module *owner) {
    switch (item->kind) {
    case TEXT:
        return convert_text(item->bytes);
    case BOOL:
        return PyBool_FromLong(item->integer);
    case INTEGER:
        return PyLong_FromLongLong(item->integer);
    case FLOAT:
        return PyFloat_FromDouble(item->real);
    case TENSOR:
        return irk_py_tensor_create(owner, (const irk_tensor *)item->bytes.data);
    case WORDS:
        return convert_words(item->bytes);
    default:
        return item->part.index ? irk_py_handle_create(owner, item->part) : Py_NewRef(Py_None);
    }
}

static PyObject *convert_list(const irk_py_answer *answer, irk_py_module *owner) {
    PyObject *list = PyList_New(0);
    for (uint32_t i = 0; i < answer->items.count && list; i++) {
        PyObject *item = convert_item(&answer->items.items[i], owner);
        if (!item || PyList_Append(list, item) < 0) {
            Py_CLEAR(list);
        }
        Py_XDECREF(item);
    }
    return list;
}

static PyObject *convert_tuple(const irk_py_answer *answer, irk_py_module *owner) {
    PyObject *list = convert_list(answer, owner);
    PyObject *tuple = list ? PyList_AsTuple(list) : NULL;
    Py_XDECREF(list);
    return tuple;
}

static PyObject *convert_dictionary(const irk_py_answer *answer, irk_py_module *owner) {
    PyObject *dictionary = PyDict_New();
    for (uint32_t i = 0; i + 1 < answer->items.count && dictionary; i += 2) {
        PyObject *key = convert_item(&answer->items.items[i], owner);
        PyObject *value = key ? convert_item(&answer->items.items[i + 1], owner) : NULL;
        if (!value || PyDict_SetItem(dictionary, key, value) < 0) {
            Py_CLEAR(dictionary);
        }
        Py_XDECREF(value);
        Py_XDECREF(key);
    }
    return dictionary;
}

PyObject *irk_py_answer_convert(const irk_py_answer *answer, irk_py_module *owner) {
    irk_string bytes = irk_buffer_string(&answer->bytes);
    switch (answer->shape) {
    case IRK_PY_LIST:
        return convert_list(answer, owner);
    case IRK_PY_TUPLE:
        return convert_tuple(answer, owner);
    case IRK_PY_DICTIONARY:
        return convert_dictionary(answer, owner);
    case IRK_PY_STR:
        return convert_text(bytes);
    case IRK_PY_BYTES:
        return PyBytes_FromStringAndSize(bytes.data, (Py_ssize_t)bytes.size);
    default:
        return answer->items.count ? convert_item(answer->items.items, owner) : Py_NewRef(Py_None);
    }
}

void irk_py_answer_free(irk_py_answer *answer) {
    irk_vector_free(answer->bytes.context, &answer->items);
    irk_arena_free(answer->bytes.context, &answer->copies);
    irk_buffer_free(&answer->bytes);
}
