#include "passes/loop/internal.h"

/* How far the old upper bound lies beyond the end of the current step. */
static irk_linear room_after_step(irk_op loop, irk_value upper) {
    irk_linear room =
        irk_linear_add(irk_linear_of_value(upper, 0), -1, irk_linear_of_value(irk_loop_counter(loop), 0));
    return irk_linear_add(room, -1, irk_linear_of_value(irk_op_operand(loop, IRK_STEP), 0));
}

const char *irk_loop_peel_last(irk_op loop, irk_op *peeled) {
    if (!irk_op_is(loop, "scf.for")) {
        return "only an scf.for can be peeled";
    }
    irk_trip_range range;
    int64_t step = 0;
    bool is_constant = irk_loop_constant_range(loop, &range);
    if ((irk_value_integer(irk_op_operand(loop, IRK_STEP), &step) && step == 1) ||
        (is_constant && (range.upper - range.lower) % range.step == 0)) {
        return "the step divides the range, so there is no partial iteration";
    }
    irk_builder builder = irk_builder_before(loop);
    irk_value bound =
        is_constant
            ? irk_loop_constant(&builder, loop, range.lower + (IRK_MAX(range.trips - 1, 0) * range.step))
            : irk_build_last_whole_stride(&builder, loop, irk_build_positive_step(&builder, loop));
    *peeled = irk_loop_append_copy(loop);
    irk_op_set_operand(*peeled, IRK_LOWER_BOUND, bound);
    irk_value upper = irk_op_operand(loop, IRK_UPPER_BOUND);
    irk_op_set_operand(loop, IRK_UPPER_BOUND, bound);
    if (peeled->index && !irk_loop_is_unsigned(loop)) {
        irk_loop_decide_extrema(loop, room_after_step(loop, upper));
        irk_loop_decide_extrema(
            *peeled, irk_linear_add((irk_linear){.constant = -1}, -1, room_after_step(*peeled, upper)));
    }
    return NULL;
}

/* Where the first step ends, or the upper bound if that comes first; the lower one if the loop does not run.
 */
static irk_value build_first_step(const irk_builder *builder, irk_op loop) {
    irk_value reach = irk_build_binary(builder, "arith.minui", irk_build_distance(builder, loop),
                                       irk_op_operand(loop, IRK_STEP));
    return irk_build_binary(builder, "arith.addi", irk_op_operand(loop, IRK_LOWER_BOUND), reach);
}

const char *irk_loop_peel_first(irk_op loop, irk_op *peeled) {
    if (!irk_op_is(loop, "scf.for")) {
        return "only an scf.for can be peeled";
    }
    irk_trip_range range;
    bool is_constant = irk_loop_constant_range(loop, &range);
    if (is_constant && range.trips <= 1) {
        return "the loop runs at most once";
    }
    irk_builder builder = irk_builder_before(loop);
    irk_value bound = is_constant ? irk_loop_constant(&builder, loop, range.lower + range.step)
                                  : build_first_step(&builder, loop);
    *peeled = irk_op_clone(loop, builder.position, NULL);
    irk_op_set_operand(*peeled, IRK_UPPER_BOUND, bound);
    irk_op_set_operand(loop, IRK_LOWER_BOUND, bound);
    for (uint32_t i = 0; i < irk_op_result_count(loop); i++) {
        irk_op_set_operand(loop, irk_loop_init_position(loop, i), irk_op_result(*peeled, i));
    }
    return NULL;
}
