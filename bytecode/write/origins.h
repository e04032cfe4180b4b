/* Finds the entry of the file that has a node's value, whatever happened to be decoded before. Checking the
 * entries has decoded all but the plain ones. Of those, only the ones that could be the node are decoded. */
#ifndef IRK_BYTECODE_WRITE_ORIGINS_H
#define IRK_BYTECODE_WRITE_ORIGINS_H

#include "ir/entries/entry.h"

typedef struct {
    irk_entry entry;
    uint32_t next; /* Of the same class, counted from 1. */
} irk_class_member;

/* Starts zeroed. */
typedef struct {
    irk_index_vector first_members; /* For each class of strings, counted from 1; 0 once it is decoded. */
    IRK_VECTOR(irk_class_member) members;
    uint32_t decoded_kinds; /* A bit for each kind of location. */
} irk_origins;

/* The lowest entry that decodes to the node, or 0. */
irk_entry irk_origin_of(irk_module *module, irk_origins *origins, const irk_node *node);

void irk_origins_free(irk_context *context, irk_origins *origins);

#endif
