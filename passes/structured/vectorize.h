/* Replaces a structured op or a `tensor.pad` by reads of vectors, ops on those, and writes. */
#ifndef IRK_PASSES_STRUCTURED_VECTORIZE_H
#define IRK_PASSES_STRUCTURED_VECTORIZE_H

#include "ir/analysis/structured.h"

typedef struct {
    /* The size of the vectors along each loop. With none, each loop needs a constant extent. */
    int64_t sizes[IRK_MAX_LOOPS];
    uint32_t size_count;
    irk_loop_set scalable;
    bool assumes_full;     /* The caller vouches that each dynamic extent is the size of the vectors. */
    bool gathers_any_rank; /* A `tensor.extract` in the body may have several indices. */
    bool contracts;        /* A sum of products becomes a `vector.contract`... */
    bool folds_extensions; /* ...which widens its factors itself. */
} irk_vectorization;

/* An extent that is not known to fit its vectors, and a loop along a window, gets an `scf.for` around them.
 */
const char *irk_check_vectorization(const irk_structured *view, const irk_vectorization *options);
void irk_vectorize(const irk_structured *view, const irk_vectorization *options);

/* For a `tensor.pad`, whose sizes are those of its result. */
const char *irk_check_pad_vectorization(irk_op pad, const irk_vectorization *options);
void irk_vectorize_pad(irk_op pad, const irk_vectorization *options);

#endif
