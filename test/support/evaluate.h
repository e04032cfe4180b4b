/* A reference evaluator for func, arith, cf, scf and memref on scalars of up to 64 bits, f32 and f64, and for
 * affine.apply, min and max. It shares no arithmetic with the library. */
#ifndef IRK_TEST_SUPPORT_EVALUATE_H
#define IRK_TEST_SUPPORT_EVALUATE_H

#include "irkit/ir.h"

/* Runs a function and returns what can be seen of it: each store, each call of a declaration, and the
 * results. Returns NULL if the run is undefined: it divides by zero, leaves the bounds of a memref, lets
 * poison decide or show, or does not end soon. An op that it does not know fails the test.
 *
 * Each argument is cut to its integer type or converted to its float type. For a memref it is the size of
 * every dynamic dimension, and the elements count up from 1. A declaration returns a digest of the run so
 * far.
 */
const char *test_evaluate(irk_module *module, const char *function, const int64_t *arguments, uint32_t count);

#endif
