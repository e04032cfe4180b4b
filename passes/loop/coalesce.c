/* Coalescing: one loop counts the trips of a whole nest, and each old counter is worked out from that. */

#include "ir/ops/uses.h"
#include "ir/ops/width.h"
#include "passes/loop/internal.h"

typedef struct {
    irk_op loop;
    irk_trip_range range;
    bool is_constant;
    irk_value trips;
    irk_value trip; /* Which of them is running. */
} level;

typedef IRK_VECTOR(level) level_vector;

/* The loop that is all of the body of `outer` and passes on exactly what that carries; or none. */
static irk_op perfectly_nested(irk_op outer) {
    irk_op inner = irk_block_first_op(irk_loop_body(outer));
    irk_op terminator = irk_loop_terminator(outer);
    bool is_perfect = irk_op_is(inner, "scf.for") && IRK_SAME(irk_op_next(inner), terminator) &&
                      irk_op_result_count(inner) == irk_op_result_count(outer);
    for (uint32_t i = 0; is_perfect && i < irk_op_result_count(outer); i++) {
        is_perfect = IRK_SAME(irk_loop_init(inner, i), irk_loop_carried(outer, i)) &&
                     irk_value_has_one_use(irk_loop_carried(outer, i)) &&
                     IRK_SAME(irk_op_operand(terminator, i), irk_op_result(inner, i));
    }
    return is_perfect ? inner : (irk_op){outer.body, 0};
}

static bool can_join(irk_op outermost, irk_op loop) {
    for (uint32_t i = 0; i < IRK_CONTROL_COUNT; i++) {
        if (irk_is_defined_inside(irk_op_operand(loop, i), outermost)) {
            return false;
        }
    }
    return !irk_loop_is_unsigned(loop) && irk_type_equal(irk_op_module(loop), irk_op_operand_type(loop, 0),
                                                         irk_op_operand_type(outermost, 0));
}

/* Lists the longest nest from `outermost` on. */
static void list_levels(irk_op outermost, level_vector *levels) {
    levels->count = 0;
    for (irk_op loop = outermost; loop.index && can_join(outermost, loop); loop = perfectly_nested(loop)) {
        level next = {.loop = loop};
        next.is_constant = irk_loop_constant_range(loop, &next.range);
        if (!irk_vector_push(irk_op_context(loop), levels, next)) {
            return;
        }
    }
}

/* Whether all trip counts are constants, and they and their products fit the counter's type. */
static bool has_small_counts(const level_vector *levels) {
    int64_t product = 1;
    for (const level *at = levels->items; at < levels->items + levels->count; at++) {
        if (!at->is_constant || __builtin_mul_overflow(product, at->range.trips, &product) ||
            !irk_loop_can_count_to(at->loop, IRK_MAX(product, at->range.trips))) {
            return false;
        }
    }
    return true;
}

static bool is_constant(irk_value value, int64_t wanted) {
    int64_t actual = 0;
    return irk_value_integer(value, &actual) && actual == wanted;
}

static irk_value build_resized(const irk_builder *builder, irk_value value, irk_type type) {
    irk_module *module = irk_builder_module(builder);
    irk_type old = irk_value_type(value);
    if (irk_type_equal(module, old, type)) {
        return value;
    }
    const char *cast =
        irk_type_width(module, type) > irk_type_width(module, old) ? "arith.extui" : "arith.trunci";
    if (irk_type_kind(module, old) == IRK_TYPE_INDEX || irk_type_kind(module, type) == IRK_TYPE_INDEX) {
        cast = "arith.index_castui";
    }
    return irk_build_value(builder, cast, (irk_op_parts){IRK_OPERANDS(value), IRK_RESULTS(type)});
}

/* An unsigned count of the type `wide`. If the loops around this one have `outer_trips`, which may be none,
 * and those are zero, then it never ran, and its bounds may be poison. */
static irk_value build_trips(const irk_builder *builder, const level *at, irk_type wide,
                             irk_value outer_trips) {
    if (at->is_constant) {
        return irk_build_integer(builder, wide, at->range.trips);
    }
    irk_value trips = irk_build_distance(builder, at->loop);
    irk_value step = irk_build_positive_step(builder, at->loop);
    if (outer_trips.index) {
        irk_value is_idle =
            irk_build_comparison(builder, IRK_IS_EQUAL_TO, outer_trips, irk_build_integer(builder, wide, 0));
        trips = irk_build_choice(builder, is_idle, irk_loop_constant(builder, at->loop, 0), trips);
        if (!irk_counter_of(at->loop, 0).step) {
            step = irk_build_choice(builder, is_idle, irk_loop_constant(builder, at->loop, 1), step);
        }
    }
    return build_resized(
        builder, is_constant(step, 1) ? trips : irk_build_binary(builder, "arith.ceildivui", trips, step),
        wide);
}

/* Stops at 2^63 - 1. A nest with more trips never ends, so only its first ones show. */
static irk_value build_saturated_product(const irk_builder *builder, irk_value left, irk_value right) {
    irk_type type = irk_value_type(left);
    irk_op product = irk_build(builder, "arith.mului_extended",
                               (irk_op_parts){IRK_OPERANDS(left, right), IRK_RESULTS(type, type)});
    irk_value largest = irk_build_integer(builder, type, INT64_MAX);
    irk_value fits = irk_build_comparison(builder, IRK_IS_EQUAL_TO, irk_op_result(product, 1),
                                          irk_build_integer(builder, type, 0));
    return irk_build_choice(
        builder, fits, irk_build_binary(builder, "arith.minui", irk_op_result(product, 0), largest), largest);
}

/* Both set each level's count, and the bounds and step of the new loop. Here each level gets both constants,
 * as in mlir-opt. */
static void count_small_trips(const irk_builder *builder, level_vector *levels, irk_value *control) {
    for (uint32_t i = 0; i < levels->count; i++) {
        level *at = &levels->items[i];
        at->trips = irk_loop_constant(builder, at->loop, at->range.trips);
        irk_value zero = irk_loop_constant(builder, at->loop, 0);
        irk_value one = irk_loop_constant(builder, at->loop, 1);
        control[IRK_LOWER_BOUND] = i ? control[IRK_LOWER_BOUND] : zero;
        control[IRK_STEP] = i ? control[IRK_STEP] : one;
    }
    control[IRK_UPPER_BOUND] = levels->items[0].trips;
    for (uint32_t i = 1; i < levels->count; i++) {
        control[IRK_UPPER_BOUND] =
            irk_build_binary(builder, "arith.muli", control[IRK_UPPER_BOUND], levels->items[i].trips);
    }
}

/* The new loop counts in at least 64 bits. */
static void count_any_trips(const irk_builder *builder, level_vector *levels, irk_value *control) {
    irk_value counter = irk_loop_counter(levels->items[0].loop);
    irk_type wide = irk_value_width(counter) >= 64
                        ? irk_value_type(counter)
                        : irk_integer_type(irk_builder_module(builder), 64, IRK_SIGNLESS);
    irk_value total = build_trips(builder, &levels->items[0], wide, (irk_value){counter.body, 0});
    levels->items[0].trips = total;
    for (uint32_t i = 1; i < levels->count; i++) {
        irk_value trips = build_trips(builder, &levels->items[i], wide, total);
        levels->items[i].trips = trips;
        total = (i + 1ULL) * irk_value_width(counter) < 64
                    ? irk_build_binary(builder, "arith.muli", total, trips)
                    : build_saturated_product(builder, total, trips);
    }
    control[IRK_LOWER_BOUND] = irk_build_integer(builder, wide, 0);
    control[IRK_UPPER_BOUND] = total;
    control[IRK_STEP] = irk_build_integer(builder, wide, 1);
}

/* Small counts are divided as signed numbers, as in mlir-opt. */
static void split_trip(const irk_builder *builder, level_vector *levels, irk_value trip, bool is_small) {
    for (uint32_t i = levels->count - 1; i > 0; i--) {
        irk_value trips = levels->items[i].trips;
        levels->items[i].trip =
            irk_build_binary(builder, is_small ? "arith.remsi" : "arith.remui", trip, trips);
        trip = irk_build_binary(builder, is_small ? "arith.divsi" : "arith.divui", trip, trips);
    }
    levels->items[0].trip = trip;
}

static void split_trip_affinely(const irk_builder *builder, level_vector *levels, irk_value trip) {
    irk_module *module = irk_builder_module(builder);
    irk_number_vector basis = {0};
    irk_type_vector types = {0};
    for (uint32_t i = 0; i < levels->count; i++) {
        (void)irk_vector_push(module->context, &basis, levels->items[i].range.trips);
        (void)irk_vector_push(module->context, &types, irk_value_type(trip));
    }
    irk_attribute sizes = irk_dense_array_attribute(module, 64, basis.items, basis.count);
    irk_op split =
        irk_build(builder, "affine.delinearize_index",
                  (irk_op_parts){IRK_OPERANDS(trip), IRK_ATTRIBUTES(IRK_NAMED("static_basis", sizes)),
                                 .result_types = types.items, .result_count = types.count});
    for (uint32_t i = 0; i < levels->count; i++) {
        levels->items[i].trip = irk_op_result(split, i);
    }
    irk_vector_free(module->context, &basis);
    irk_vector_free(module->context, &types);
}

static irk_value build_counter(const irk_builder *builder, const level *at) {
    irk_value lower = irk_op_operand(at->loop, IRK_LOWER_BOUND);
    irk_value step = irk_op_operand(at->loop, IRK_STEP);
    irk_value trip = build_resized(builder, at->trip, irk_value_type(step));
    irk_value scaled = is_constant(step, 1) ? trip : irk_build_binary(builder, "arith.muli", trip, step);
    return is_constant(lower, 0) ? scaled : irk_build_binary(builder, "arith.addi", scaled, lower);
}

/* Gives the outermost loop a new counter, and the old ones their values from it. */
static void derive_counters(level_vector *levels) {
    irk_op outermost = levels->items[0].loop;
    irk_value counter = irk_loop_counter(outermost);
    irk_builder builder = {irk_at_start(irk_loop_body(outermost)), irk_op_location(outermost)};
    bool is_small = has_small_counts(levels);
    bool is_affine =
        is_small && irk_type_kind(irk_op_module(outermost), irk_value_type(counter)) == IRK_TYPE_INDEX;
    for (uint32_t i = 0; i < levels->count; i++) {
        is_affine &= levels->items[i].range.trips > 0;
    }
    irk_value old_counter = irk_placeholder_create(outermost.body, irk_value_type(counter));
    irk_value_replace_uses(counter, old_counter);
    irk_value_set_type(counter, irk_value_type(levels->items[0].trips));
    if (is_affine) {
        split_trip_affinely(&builder, levels, counter);
    } else {
        split_trip(&builder, levels, counter, is_small);
    }
    for (uint32_t i = levels->count; i-- > 0;) {
        irk_value_replace_uses(i ? irk_loop_counter(levels->items[i].loop) : old_counter,
                               build_counter(&builder, &levels->items[i]));
    }
}

static void merge_levels(level_vector *levels) {
    irk_op outermost = levels->items[0].loop;
    irk_builder builder = irk_builder_before(outermost);
    irk_value control[IRK_CONTROL_COUNT] = {0};
    (has_small_counts(levels) ? count_small_trips : count_any_trips)(&builder, levels, control);
    derive_counters(levels);
    for (uint32_t i = 0; i < IRK_CONTROL_COUNT; i++) {
        irk_op_set_operand(outermost, i, control[i]);
    }
    for (uint32_t i = levels->count - 1; i > 0; i--) {
        irk_op inner = levels->items[i].loop;
        for (uint32_t j = 0; j < irk_op_result_count(inner); j++) {
            irk_value_replace_uses(irk_loop_carried(inner, j), irk_loop_init(inner, j));
        }
        irk_replace_by_block(inner, irk_loop_body(inner));
    }
}

const char *irk_loop_coalesce(irk_op loop) {
    if (!irk_op_is(loop, "scf.for")) {
        return "only an scf.for can be coalesced";
    }
    const char *refusal = "the loop holds no perfect nest whose bounds are defined outside it";
    level_vector levels = {0};
    while (irk_op_is(loop, "scf.for")) {
        list_levels(loop, &levels);
        irk_op innermost = levels.count ? irk_vector_last(&levels)->loop : loop;
        irk_op next = irk_block_first_op(irk_loop_body(innermost));
        next.index = IRK_SAME(irk_op_next(next), irk_loop_terminator(innermost)) ? next.index : 0;
        if (levels.count > 1) {
            merge_levels(&levels);
            refusal = NULL;
        }
        loop = next;
    }
    irk_vector_free(irk_op_context(loop), &levels);
    return refusal;
}
