/* Small kernels for the tests of scheduling. */
#ifndef IRK_TEST_PASSES_AMDGPU_KERNEL_H
#define IRK_TEST_PASSES_AMDGPU_KERNEL_H

#include "passes/amdgpu/schedule.h"
#include "test/support/fixture.h"

/* The types !global, !lds, !h4, !h8, !acc and !wide. */
extern const char kernel_aliases[];

/* A `gpu.func` whose loop has this body. In scope are the global memrefs %g and %h, the workgroup buffers %s
 * and %t, the indices %i, %tid and %c0, and the carried %x: f32, %a: !h4, %acc: !acc, %w: !wide and %v: !h8.
 * `yielded` lists five values of those types; NULL yields the carried ones. */
const char *kernel_function(const char *name, const char *body, const char *yielded);

/* A whole program with one such function. */
const char *kernel_text(const char *body, const char *yielded);

/* Flash attention's second product, with this many exps and accumulator chains. */
const char *attention_body(unsigned exps, unsigned chains);

#define MFMA(result, input, sum)                                                                             \
    result " = amdgpu.mfma 16x16x16 " input " * %a + " sum " blgp = none : !h4, !h4, !acc\n"

/* The graph of the unsplit loop. It lives until the next call. */
irk_graph *kernel_graph(const char *body, const char *yielded);

/* A letter for each op of the loop that is not free: M for an MFMA, r and w for LDS, L and S for global
 * memory, T for TRANS, v for VALU, B for a barrier, ? for a fence. */
const char *loop_letters(irk_op loop);

/* The same, keeping only these letters. */
const char *loop_letters_among(irk_op loop, const char *kept);

#endif
