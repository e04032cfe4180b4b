/* The one view of a structured op: a nest of loops from 0 with the step 1, a map from their counters to the
 * indices of each operand, and a body that computes an element of each output from one of each operand. The
 * op's row says how to find these, so no user of the view knows an op by name. */
#ifndef IRK_IR_ANALYSIS_STRUCTURED_H
#define IRK_IR_ANALYSIS_STRUCTURED_H

#include "ir/analysis/facts.h"
#include "ir/definitions/structured_fact.h"
#include "ir/entries/affine.h"

enum {
    /* Of a structured op, and the dimensions of one of its operands. */
    IRK_MAX_LOOPS = 64,
};

/* A bit for each loop. */
typedef uint64_t irk_loop_set;

static inline irk_loop_set irk_loop_bit(uint32_t loop) {
    return 1ULL << loop;
}

static inline irk_loop_set irk_first_loops(uint32_t count) {
    return count < IRK_MAX_LOOPS ? irk_loop_bit(count) - 1 : UINT64_MAX;
}

/* A dimension of an operand. */
typedef struct {
    uint32_t operand;
    uint32_t dimension;
} irk_operand_dimension;

typedef struct {
    irk_op op;
    irk_module *module;
    const irk_structured_fact *fact;
    uint32_t operand_count;
    uint32_t input_count; /* The outputs follow. Either all are memrefs, or each has a result of its type. */
    bool is_on_tensors;
    uint32_t loop_count;
    irk_loop_set reductions; /* As the op declares them. */
    irk_attribute maps;      /* An array with one for each operand. */
    irk_block body;          /* None if the op has no region, so that only `fact->recipe` gives it. */
    irk_operand_dimension extents[IRK_MAX_LOOPS]; /* The first dimension that each loop runs along. */
} irk_structured;

static inline bool irk_op_is_structured(irk_op op) {
    return irk_op_facts_of(op)->structured != NULL;
}

/* Fills in the view and returns NULL, or says what is wrong with the op, as in "needs a map for each
 * operand". It checks all that the fields above promise, so the op need not have been verified. */
const char *irk_structured_view(irk_op op, irk_structured *view);

/* What it says of an op that is past IRK_MAX_LOOPS, and may well be valid. */
extern const char irk_structured_too_large[];

irk_affine irk_structured_map(const irk_structured *view, uint32_t operand);

/* How often a loop runs, or IRK_DYNAMIC. */
int64_t irk_structured_extent(const irk_structured *view, uint32_t loop);

/* The loops that a map depends on, and those among them that are one of its results. */
irk_loop_set irk_loops_used(const irk_affine *map);
irk_loop_set irk_loops_indexing(const irk_affine *map);

/* What the body sees of an operand: an element of a tensor or a memref, and all of anything else. */
irk_type irk_structured_element(irk_module *module, irk_type operand);
uint32_t irk_structured_rank(irk_module *module, irk_type operand);

/* The array of maps that a fact's letters stand for. `strides` and `dilations` may be none. Gives none unless
 * those are dense i64 elements with one for each window. */
irk_attribute irk_maps_of_letters(irk_module *module, const irk_structured_fact *fact, irk_attribute strides,
                                  irk_attribute dilations);

/* The map from `loop_count` loops to those that are listed. */
irk_attribute irk_projection_map(irk_module *module, uint32_t loop_count, const uint32_t *loops,
                                 uint32_t count);

#endif
