/* The constants that arith computes with: integers, floats, and dense vectors and tensors of them. */
#ifndef IRK_DIALECTS_ARITH_FOLD_CONSTANT_H
#define IRK_DIALECTS_ARITH_FOLD_CONSTANT_H

#include "ir/number/float.h"
#include "ir/ops/body.h"

/* One element. It must not move while it is open. */
typedef struct {
    irk_bits bits;
    bool is_float;
    bool is_index; /* It is stored in 64 bits, however many it has. */
    irk_float_format format;
    uint64_t local[2];
} irk_element;

/* Opens a zero of the type, or of its element type, for ops of the body. False for other types, for an index
 * of more bits than are stored, or if memory ran out; the element must be closed either way. */
bool irk_element_open(const irk_body *body, irk_type type, irk_element *element);
void irk_element_close(irk_module *module, irk_element *element);

/* Opens the value of a constant that is a scalar or a splat, likewise. */
bool irk_element_open_constant(irk_value value, irk_element *element);

/* A scalar, or a splat if the type is shaped. None if it has no static shape. */
irk_attribute irk_element_attribute(irk_module *module, irk_type type, const irk_element *element);

/* The same from the bits of a number that is not negative. */
irk_attribute irk_uniform_attribute(const irk_body *body, irk_type type, uint64_t number);

static inline irk_float irk_element_float(const irk_element *element) {
    return irk_float_decode(element->format, irk_bits_get(element->bits));
}

/* What is known of a value. All but the first three are said only of scalars and splats. */
enum {
    IRK_IS_CONSTANT_OP = 1U << 0U,
    IRK_IS_POISON = 1U << 1U,
    IRK_IS_NUMBERS = 1U << 2U,
    IRK_IS_SCALAR = 1U << 3U,
    IRK_IS_ZERO = 1U << 4U, /* Of floats, the positive one. */
    IRK_IS_ONE = 1U << 5U,
    IRK_IS_ALL_ONES = 1U << 6U,
    IRK_IS_LEAST = 1U << 7U, /* The least signed integer, or negative infinity. */
    IRK_IS_GREATEST = 1U << 8U,
    IRK_IS_NEGATIVE_ZERO = 1U << 9U,
    IRK_IS_NAN = 1U << 10U,
};

uint32_t irk_facts_of_leaf(irk_op op);

/* Most values are results of ops with operands, which this sees at once. */
static inline uint32_t irk_constant_facts(irk_value value) {
    const irk_value_row *row = irk_value_row_of(value);
    irk_op op = {value.body, row->owner};
    return row->is_argument || irk_op_row_of(op)->operand_count ? 0 : irk_facts_of_leaf(op);
}

/* Computes one element of a result from those of the operands. False if it is undefined. */
typedef bool irk_element_function(const void *user, const irk_element *operands, irk_element *result);

/* Applies the function to all elements of the op's operands, of which there are at most three. None unless
 * all are numbers and every result is defined. */
irk_attribute irk_map_elements(irk_op op, irk_type result_type, irk_element_function *function,
                               const void *user);

#endif
