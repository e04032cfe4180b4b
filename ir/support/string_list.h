/* A list of borrowed strings that can tell where one stands. Items are hashed only once somebody asks. */
#ifndef IRK_IR_SUPPORT_STRING_LIST_H
#define IRK_IR_SUPPORT_STRING_LIST_H

#include "irkit/vector.h"

/* Starts zeroed. `all` may then be set to borrow a first run. */
typedef struct {
    IRK_VECTOR(irk_string) all;
    uint64_t *slots; /* Open addressing over pairs of a hash and a position counted from 1. */
    size_t slot_count;
    uint32_t hashed_count;
} irk_string_list;

/* The last position of the string, which is appended if it is new: as a copy in `arena`, unless that is NULL.
 * Gives 0 if memory ran out. */
uint32_t irk_string_list_add(irk_context *context, irk_string_list *list, irk_string string,
                             irk_arena *arena);

void irk_string_list_free(irk_context *context, irk_string_list *list);

#endif
