/* The layout of a pattern set. */
#ifndef IRK_PASSES_DRIVER_PATTERN_SET_H
#define IRK_PASSES_DRIVER_PATTERN_SET_H

#include "ir/ops/op_kind.h"
#include "irkit/pass.h"

typedef struct {
    char *op_name; /* NULL for all ops. */
    uint32_t benefit;
    irk_pattern *rewrite;
    void *user;
} irk_pattern_entry;

struct irk_pattern_set {
    irk_context *context;
    IRK_VECTOR(irk_pattern_entry) entries; /* In the order they are tried. */
    bool has_canonicalizations;
};

/* Which patterns suit which kind of op in one module. Starts zeroed and belongs to one thread. */
typedef struct {
    irk_index_vector
        starts; /* For each kind, its place in `entries` counted from 1, or 0 if not known yet. */
    irk_index_vector entries; /* Runs of positions in the set, counted from 1, that end with 0. */
} irk_pattern_index;

/* Tries the set's own patterns on the op until one applies. */
bool irk_pattern_set_apply(const irk_pattern_set *set, irk_pattern_index *index, irk_op op);
void irk_pattern_index_free(irk_context *context, irk_pattern_index *index);

#endif
