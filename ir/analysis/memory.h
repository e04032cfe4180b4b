/* Where the memory behind a value comes from, through views and casts. */
#ifndef IRK_IR_ANALYSIS_MEMORY_H
#define IRK_IR_ANALYSIS_MEMORY_H

#include "ir/analysis/facts.h"

enum {
    /* A longer chain of views ends in a root of which nothing is known. */
    IRK_LONGEST_VIEW_CHAIN = 64,
};

typedef enum {
    IRK_ROOT_UNKNOWN,
    IRK_ROOT_ARGUMENT, /* Of a function. It may be another argument or a global. */
    IRK_ROOT_GLOBAL,
    IRK_ROOT_OWN, /* An allocation, or an argument that is the only way to its memory. */
} irk_root_kind;

typedef struct {
    irk_value value;
    irk_root_kind kind;
    irk_entry symbol; /* Of a global. */
    irk_spaces spaces;
} irk_root;

/* The value that this one is a view of, or none. */
irk_value irk_view_source(irk_value value);

/* Its spaces are what the whole chain of views allows. */
irk_root irk_root_of(irk_value memory);

static inline bool irk_roots_are_same(const irk_root *left, const irk_root *right) {
    return IRK_SAME(left->value, right->value) || (left->symbol && left->symbol == right->symbol);
}

/* Whether anything but its views may come to refer to the value's memory. It may be wrong only in saying yes.
 */
bool irk_memory_escapes(irk_value memory);

/* The memory on the stack of the function that the op itself allocates, or none. */
irk_value irk_op_stack_buffer(irk_op op);

#endif
