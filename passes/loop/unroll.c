#include "ir/entries/affine.h"
#include "ir/ops/groups.h"
#include "passes/loop/internal.h"

/* The step of the loop as it was: a value in `scf`, a number in `affine`. */
typedef struct {
    irk_value value;
    int64_t number;
} stride;

/* `(d0) -> (d0 + value)`, or without a dimension `() -> (value)`. */
static irk_attribute offset_map(irk_module *module, uint32_t dimension_count, int64_t value) {
    irk_affine_builder map = {.module = module};
    irk_affine_expression sum = irk_affine_leaf(&map, IRK_AFFINE_CONSTANT, value);
    if (dimension_count) {
        sum = irk_affine_binary(&map, IRK_AFFINE_ADD, irk_affine_leaf(&map, IRK_AFFINE_DIMENSION, 0), sum);
    }
    irk_affine_add_result(&map, sum, false);
    return irk_affine_finish(&map, IRK_ATTRIBUTE_AFFINE_MAP, dimension_count, 0);
}

static irk_value build_counter(const irk_builder *builder, irk_value counter, stride step, int64_t copy) {
    if (step.value.index) {
        return irk_build_advanced(builder, counter, step.value, copy);
    }
    irk_attribute map = offset_map(irk_builder_module(builder), 1, step.number * copy);
    return irk_build_value(builder, "affine.apply",
                           (irk_op_parts){IRK_OPERANDS(counter), IRK_RESULTS(irk_value_type(counter)),
                                          IRK_ATTRIBUTES(IRK_NAMED("map", map))});
}

static void repeat_body(irk_op loop, stride step, int64_t factor) {
    irk_context *context = irk_op_context(loop);
    irk_op terminator = irk_loop_terminator(loop);
    irk_op first = irk_block_first_op(irk_loop_body(loop));
    irk_op last = irk_op_previous(terminator);
    irk_builder builder = {irk_before(terminator), irk_op_location(loop)};
    irk_value counter = irk_loop_counter(loop);
    bool is_counter_used = irk_value_is_used(counter);
    irk_mapping mapping = {.context = context};
    irk_value_vector carried = {0};
    bool is_going = irk_append_operands(terminator, 0, irk_op_result_count(loop), &carried);
    for (int64_t copy = 1; copy < factor && is_going; copy++) {
        for (uint32_t i = 0; i < carried.count; i++) {
            irk_mapping_set_value(&mapping, irk_loop_carried(loop, i), carried.items[i]);
        }
        if (is_counter_used) {
            irk_mapping_set_value(&mapping, counter, build_counter(&builder, counter, step, copy));
        }
        is_going = irk_clone_ops(first, last, builder.position, &mapping);
        for (uint32_t i = 0; i < carried.count; i++) {
            carried.items[i] = irk_mapping_value(&mapping, irk_op_operand(terminator, i));
        }
        irk_mapping_clear(&mapping);
    }
    irk_op_set_operands(terminator, carried.items, carried.count);
    irk_vector_free(context, &carried);
}

static void split_at(irk_op loop, irk_value bound) {
    irk_op rest = irk_loop_append_copy(loop);
    irk_op_set_operand(rest, IRK_LOWER_BOUND, bound);
    irk_op_set_operand(loop, IRK_UPPER_BOUND, bound);
    irk_loop_promote(rest);
}

static void widen_constant_loop(irk_op loop, irk_trip_range range, int64_t factor) {
    irk_builder builder = irk_builder_before(loop);
    if (range.trips % factor) {
        int64_t even_trips = range.trips - (range.trips % factor);
        split_at(loop, irk_loop_constant(&builder, loop, range.lower + (even_trips * range.step)));
    }
    irk_op_set_operand(loop, IRK_STEP, irk_loop_constant(&builder, loop, range.step * factor));
}

/* A signed loop from zero in steps of one needs no clamp: a negative bound leaves both loops empty. */
static bool counts_from_zero(irk_op loop) {
    irk_counter counter = irk_counter_of(loop, 0);
    return counter.step == 1 && irk_linear_is_constant(&counter.lower) && !counter.lower.constant &&
           !irk_loop_is_unsigned(loop);
}

/* If the new step would not fit the type, the second loop runs all trips. */
static void widen_by_unknown_step(const irk_builder *builder, irk_op loop, int64_t factor) {
    irk_value largest = irk_loop_constant(builder, loop, irk_loop_largest_count(loop) / factor);
    irk_value step =
        irk_build_binary(builder, "arith.minui", irk_build_positive_step(builder, loop), largest);
    irk_value fits = irk_build_comparison(builder, IRK_IS_EQUAL_TO, step, irk_op_operand(loop, IRK_STEP));
    irk_value wide_step =
        irk_build_binary(builder, "arith.muli", step, irk_loop_constant(builder, loop, factor));
    irk_value end = irk_build_last_whole_stride(builder, loop, wide_step);
    split_at(loop, irk_build_choice(builder, fits, end, irk_op_operand(loop, IRK_LOWER_BOUND)));
    irk_op_set_operand(loop, IRK_STEP, wide_step);
}

static void widen_dynamic_loop(irk_op loop, int64_t factor) {
    irk_builder builder = irk_builder_before(loop);
    int64_t step = irk_counter_of(loop, 0).step;
    if (!step) {
        widen_by_unknown_step(&builder, loop, factor);
        return;
    }
    irk_value wide_step = irk_loop_constant(&builder, loop, step * factor);
    irk_value upper = irk_op_operand(loop, IRK_UPPER_BOUND);
    split_at(loop, counts_from_zero(loop)
                       ? irk_build_binary(&builder, "arith.subi", upper,
                                          irk_build_binary(&builder, "arith.remsi", upper, wide_step))
                       : irk_build_last_whole_stride(&builder, loop, wide_step));
    irk_op_set_operand(loop, IRK_STEP, wide_step);
}

static void widen_affine_loop(irk_op loop, irk_trip_range range, int64_t factor) {
    irk_module *module = irk_op_module(loop);
    if (range.trips % factor) {
        int64_t even_trips = range.trips - (range.trips % factor);
        irk_attribute bound = offset_map(module, 0, range.lower + (even_trips * range.step));
        irk_op rest = irk_loop_append_copy(loop);
        irk_op_set_attribute(rest, IRK_LITERAL("lowerBoundMap"), bound);
        irk_op_set_operand_group(rest, "lowerBoundOperands", NULL, 0);
        irk_op_set_attribute(loop, IRK_LITERAL("upperBoundMap"), bound);
        irk_op_set_operand_group(loop, "upperBoundOperands", NULL, 0);
        irk_loop_promote(rest);
    }
    irk_op_set_attribute(loop, IRK_LITERAL("step"),
                         irk_integer_attribute(module, irk_index_type(module), range.step * factor));
}

static const char *check_unrolling(irk_op loop, int64_t factor) {
    int64_t step = irk_op_integer(loop, "step", 1);
    if (irk_op_is(loop, "scf.for") && !irk_value_integer(irk_op_operand(loop, IRK_STEP), &step)) {
        step = 1;
    }
    if (step <= 0 || __builtin_mul_overflow(step, factor, &step) || !irk_loop_can_count_to(loop, step)) {
        return "the new step would not be a positive value of the loop's type";
    }
    return irk_loop_check_budget(loop, factor);
}

const char *irk_loop_unroll(irk_op loop, int64_t factor) {
    irk_trip_range range;
    bool is_constant = irk_loop_constant_range(loop, &range);
    bool is_scf = irk_op_is(loop, "scf.for");
    if (factor < 1 || !(is_scf || is_constant)) {
        return "only an scf.for, or an affine.for with constant bounds, can be unrolled by a positive factor";
    }
    if (!irk_op_previous(irk_loop_terminator(loop)).index) {
        return NULL;
    }
    if (factor > 1 && !(is_constant && range.trips < factor)) {
        const char *refusal = check_unrolling(loop, factor);
        if (refusal) {
            return refusal;
        }
        stride step =
            is_scf ? (stride){.value = irk_op_operand(loop, IRK_STEP)} : (stride){.number = range.step};
        if (!is_constant) {
            widen_dynamic_loop(loop, factor);
        } else {
            (is_scf ? widen_constant_loop : widen_affine_loop)(loop, range, factor);
        }
        repeat_body(loop, step, factor);
    }
    irk_loop_promote(loop);
    return NULL;
}
