/* Words how the data of constants differs, where their text is left out of a diff. */
#ifndef IRK_BYTECODE_COMPARE_CONSTANTS_H
#define IRK_BYTECODE_COMPARE_CONSTANTS_H

#include "bytecode/format/tensor.h"
#include "irkit/text.h"

/* A constant with more elements would be a line of hexadecimal digits. */
#define IRK_DIFF_ELISION ((irk_elision){.most_elements = 100, .longest_resource = 256})

typedef struct {
    irk_op op;
    irk_string attribute;
    const irk_node *node;
    irk_tensor tensor;
    uint32_t partner; /* On the other side, counted from 1. */
} irk_hidden_constant;

/* Those of one side. Starts zeroed. */
typedef struct {
    IRK_VECTOR(irk_hidden_constant) found; /* In the order of the text. */
    irk_map visits; /* For a node, that it holds none, or else the last attribute that it was seen in. */
    uint64_t attribute_count;
} irk_hidden_constants;

void irk_hidden_constants_free(irk_context *context, irk_hidden_constants *constants);

/* Adds the constants of the op, and with `is_deep` those of the ops inside it. */
void irk_collect_constants(irk_op root, bool is_deep, irk_hidden_constants *constants);

/* Appends a line for each pair that differs, and empties both sides. */
void irk_diff_constants(irk_hidden_constants sides[2], irk_string title, irk_buffer *out);

#endif
