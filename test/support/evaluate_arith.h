/* The evaluator's values, and the ops that only compute. */
#ifndef IRK_TEST_SUPPORT_EVALUATE_ARITH_H
#define IRK_TEST_SUPPORT_EVALUATE_ARITH_H

#include "ir/ops/body.h"

typedef struct {
    uint64_t bits; /* An integer, zero-extended, or the number of a memref. */
    double real;
    bool is_poison;
} test_value;

int64_t test_signed(irk_value value, test_value content);

/* The value of this type that stands for a number. */
test_value test_value_of(irk_value value, int64_t number);

/* Computes an op of arith, ub or affine. False if its behaviour is undefined. */
bool test_compute(irk_op op, const test_value *operands, test_value *results);

#endif
