/* Computes the body of a structured op for all points at once, with a lane for each. */
#ifndef IRK_PASSES_STRUCTURED_VECTOR_BODY_H
#define IRK_PASSES_STRUCTURED_VECTOR_BODY_H

#include "passes/structured/lanes.h"

/* A value of the body becomes a vector along all loops, or stays a scalar if it is the same at each point. */
typedef struct {
    const irk_structured *view;
    irk_lanes lanes;
    irk_axes all;
    irk_loop_set single; /* The loops that run once. */
    bool surely_runs;    /* No loop may have no trips. */
    bool gathers_any_rank;
    irk_mapping *values;
} irk_vector_body;

/* Whether a vector can have such elements. */
bool irk_is_lane_type(irk_module *module, irk_type type);

/* Refuses a body with an op that has no form on vectors. Uses neither the builder nor `values`. */
const char *irk_check_vector_body(const irk_vector_body *body);

/* Maps the results of an op of the body, whose operands are mapped. */
void irk_vectorize_op(const irk_vector_body *body, irk_op op);

/* What a value of the body is mapped to, as a vector along all loops. */
irk_value irk_vector_of(const irk_vector_body *body, irk_value value);

/* A copy of an elementwise op, with results along the axes. The caller sets its operands. */
irk_op irk_widen_op(const irk_lanes *lanes, const irk_axes *axes, irk_op op);

#endif
