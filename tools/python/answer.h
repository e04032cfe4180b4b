/* What a job found, as plain data, and the Python object that stands for it. */
#ifndef IRK_TOOLS_PYTHON_ANSWER_H
#define IRK_TOOLS_PYTHON_ANSWER_H

#include "irkit/buffer.h"
#include "irkit/vector.h"
#include "tools/python/objects.h"

typedef enum {
    IRK_PY_ONE,        /* The first item, or None. */
    IRK_PY_LIST,       /* All items. */
    IRK_PY_TUPLE,      /* The same. */
    IRK_PY_DICTIONARY, /* Keys and values take turns. */
    IRK_PY_STR,        /* The bytes, as text. */
    IRK_PY_BYTES,
} irk_py_shape;

typedef struct irk_py_item irk_py_item;

/* A lack of memory shows in `bytes.failed`. */
typedef struct {
    irk_py_shape shape;
    irk_buffer bytes;
    IRK_VECTOR(irk_py_item) items;
    irk_arena copies;
} irk_py_answer;

/* Each adds an item. A part that is none becomes None. */
void irk_py_add_part(irk_py_answer *answer, irk_py_part part);
void irk_py_add_text(irk_py_answer *answer, irk_string text);
void irk_py_add_bool(irk_py_answer *answer, bool value);
void irk_py_add_integer(irk_py_answer *answer, int64_t value);
void irk_py_add_float(irk_py_answer *answer, double value);
void irk_py_add_tensor(irk_py_answer *answer, const irk_tensor *tensor);

/* An integer of any width, in two's complement and with the low word first. */
void irk_py_add_words(irk_py_answer *answer, const uint64_t *words, uint32_t count);

static inline void irk_py_add_none(irk_py_answer *answer) {
    irk_py_add_part(answer, (irk_py_part){0});
}

static inline void irk_py_add_op(irk_py_answer *answer, irk_op op) {
    irk_py_add_part(answer, (irk_py_part){IRK_PY_OP, op.index, op.body});
}

static inline void irk_py_add_value(irk_py_answer *answer, irk_value value) {
    irk_py_add_part(answer, (irk_py_part){IRK_PY_VALUE, value.index, value.body});
}

static inline void irk_py_add_block(irk_py_answer *answer, irk_block block) {
    irk_py_add_part(answer, (irk_py_part){IRK_PY_BLOCK, block.index, block.body});
}

static inline void irk_py_add_type(irk_py_answer *answer, irk_type type) {
    irk_py_add_part(answer, (irk_py_part){IRK_PY_TYPE, type.id, NULL});
}

static inline void irk_py_add_attribute(irk_py_answer *answer, irk_attribute attribute) {
    irk_py_add_part(answer, (irk_py_part){IRK_PY_ATTRIBUTE, attribute.id, NULL});
}

static inline void irk_py_add_location(irk_py_answer *answer, irk_attribute location) {
    irk_py_add_part(answer, (irk_py_part){IRK_PY_LOCATION, location.id, NULL});
}

/* Each adds a run of items: `root` and all ops inside it in pre-order; a dictionary's keys and values. */
void irk_py_add_walk(irk_py_answer *answer, irk_op root);
void irk_py_add_entries(irk_py_answer *answer, irk_module *module, irk_attribute dictionary);

/* Needs the GIL, and must not hold the lock. `owner` is the module that any parts and tensors are of. */
PyObject *irk_py_answer_convert(const irk_py_answer *answer, irk_py_module *owner);
void irk_py_answer_free(irk_py_answer *answer);

#endif
