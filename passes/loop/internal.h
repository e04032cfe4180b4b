/* The parts of a loop, for the files of this folder. */
#ifndef IRK_PASSES_LOOP_INTERNAL_H
#define IRK_PASSES_LOOP_INTERNAL_H

#include "dialects/arith/builder.h"
#include "dialects/scf/fold/hooks.h"
#include "ir/analysis/counter.h"
#include "ir/analysis/extent.h"
#include "ir/ops/mapping.h"
#include "passes/loop/loop.h"

/* The first operands of an `scf.for`. */
enum {
    IRK_LOWER_BOUND,
    IRK_UPPER_BOUND,
    IRK_STEP,
    IRK_CONTROL_COUNT,
};

/* The largest bound or step that both the counter's type and int64_t can hold. */
int64_t irk_loop_largest_count(irk_op loop);

/* Whether a bound or a step of this size can be written in the type of the loop's counter. */
bool irk_loop_can_count_to(irk_op loop, int64_t size);

/* Refuses, as a transformation does, if this many copies of the loop's body exceed the memory budget. */
const char *irk_loop_check_budget(irk_op loop, int64_t copies);

static inline irk_block irk_loop_body(irk_op loop) {
    return irk_op_entry_block(loop, 0);
}

static inline irk_op irk_loop_terminator(irk_op loop) {
    return irk_block_last_op(irk_loop_body(loop));
}

static inline irk_value irk_loop_counter(irk_op loop) {
    return irk_block_argument(irk_loop_body(loop), 0);
}

/* A value that the loop carries: the operand that starts it, and the argument that holds it. */
static inline uint32_t irk_loop_init_position(irk_op loop, uint32_t position) {
    return irk_op_operand_count(loop) - irk_op_result_count(loop) + position;
}

static inline irk_value irk_loop_init(irk_op loop, uint32_t position) {
    return irk_op_operand(loop, irk_loop_init_position(loop, position));
}

static inline irk_value irk_loop_carried(irk_op loop, uint32_t position) {
    irk_block body = irk_loop_body(loop);
    return irk_block_argument(body, irk_block_argument_count(body) - irk_op_result_count(loop) + position);
}

/* A constant of the type of the loop's counter. */
static inline irk_value irk_loop_constant(const irk_builder *builder, irk_op loop, int64_t value) {
    return irk_build_integer(builder, irk_value_type(irk_loop_counter(loop)), value);
}

/* `base + step * count` */
irk_value irk_build_advanced(const irk_builder *builder, irk_value base, irk_value step, int64_t count);

/* How far an `scf.for` counts, as an unsigned number; 0 if it does not run. It never wraps. */
irk_value irk_build_distance(const irk_builder *builder, irk_op loop);

/* The step of an `scf.for`, or one in place of zero. A loop that does not run may have any, so this is what
 * to divide by. */
irk_value irk_build_positive_step(const irk_builder *builder, irk_op loop);

/* Predicates of `arith.cmpi`. */
typedef enum {
    IRK_IS_EQUAL_TO = 0,
    IRK_IS_SIGNED_LESS = 2,
} irk_predicate;

irk_value irk_build_comparison(const irk_builder *builder, irk_predicate predicate, irk_value left,
                               irk_value right);
irk_value irk_build_choice(const irk_builder *builder, irk_value condition, irk_value if_true,
                           irk_value if_false);

/* Where the last whole multiple of `stride` from the lower bound ends. That is never past the upper bound,
 * unless it is the lower one. */
irk_value irk_build_last_whole_stride(const irk_builder *builder, irk_op loop, irk_value stride);

/* Copies a loop to a place behind it, where it goes on with the loop's results and takes over their uses. */
irk_op irk_loop_append_copy(irk_op loop);

/* Creates a loop with the bounds and properties of `model` that carries `inits`. Its block has no ops. */
irk_op irk_loop_create_like(const irk_builder *builder, irk_op model, const irk_value_vector *inits);

/* Replaces each `affine.min` and `affine.max` in the loop that `fact >= 0` decides by an `affine.apply`. */
void irk_loop_decide_extrema(irk_op loop, irk_linear fact);

/* irk_loop_promote for an `scf.forall`. */
bool irk_forall_promote(irk_op forall);

/* Copies the ops from `first` to `last`, which are of one block. */
bool irk_clone_ops(irk_op first, irk_op last, irk_position position, irk_mapping *mapping);

static inline bool irk_loop_list_inits(irk_op loop, irk_value_vector *values) {
    return irk_append_operands(loop, irk_loop_init_position(loop, 0), irk_op_result_count(loop), values);
}

/* Appends, once each, the values from outside that the op or those inside it use, inner ops first. */
bool irk_list_captures(irk_op op, irk_value_vector *captures);

#endif
