#include "passes/structured/vector_patterns.h"

#include "dialects/arith/fold/rows.h"
#include "irkit/entry.h"
#include "irkit/type.h"
#include "passes/structured/lanes.h"

enum {
    LEFT,
    RIGHT,
    SUM,
    MASK, /* May be none. */
    PART_COUNT,
    MOST_UNROLLED = 1 << 16,
};

/* A sum of products, with the loops that each of its vectors runs along. */
typedef struct {
    irk_value values[PART_COUNT];
    irk_axes axes[PART_COUNT];
} product;

static void take_sizes(irk_lanes *lanes, irk_value vector, const irk_axes *axes) {
    irk_module *module = vector.body->module;
    for (uint32_t i = 0; i < axes->count; i++) {
        lanes->sizes[axes->loops[i]] = irk_type_dimension(module, irk_value_type(vector), i);
        lanes->scalable |=
            irk_type_is_scalable(module, irk_value_type(vector), i) ? irk_loop_bit(axes->loops[i]) : 0;
    }
}

static uint32_t rank_of(irk_value value) {
    return irk_type_rank(value.body->module, irk_value_type(value));
}

static irk_type element_of(irk_value value) {
    return irk_type_element(value.body->module, irk_value_type(value));
}

static bool is_float(irk_value value) {
    return irk_type_kind(value.body->module, element_of(value)) == IRK_TYPE_FLOAT;
}

static bool adds(irk_op op) {
    irk_attribute kind = irk_op_attribute(op, "kind");
    return (!kind.id || irk_string_is(irk_attribute_case(irk_op_module(op), kind), "add")) &&
           irk_type_signedness(irk_op_module(op), element_of(irk_op_result(op, 0))) == IRK_SIGNLESS;
}

/* The `vector.mask` around the op, or else the op. */
static irk_op with_mask(irk_op op) {
    return irk_op_is(irk_op_parent(op), "vector.mask") ? irk_op_parent(op) : op;
}

bool irk_contract_reduction(void *user, irk_op op) {
    (void)user;
    irk_op terms = irk_value_defining_op(irk_op_operand(op, 0));
    irk_attribute dimensions = irk_op_attribute(op, "reduction_dims");
    uint32_t rank = rank_of(irk_op_operand(op, 0));
    uint32_t count = irk_attribute_count(irk_op_module(op), dimensions);
    if (!adds(op) || !count || rank > IRK_MAX_LOOPS || !terms.index ||
        (irk_arith_code_of(terms) != IRK_MULI && irk_arith_code_of(terms) != IRK_MULF)) {
        return false;
    }
    irk_loop_set kept = irk_first_loops(rank);
    irk_axes all = irk_axes_of(kept);
    for (uint32_t i = 0; i < count; i++) {
        kept &= ~irk_loop_bit((uint32_t)irk_array_integer(irk_op_module(op), dimensions, i));
    }
    irk_value values[] = {irk_op_operand(terms, 0), irk_op_operand(terms, 1), irk_op_operand(op, 1)};
    return irk_fold_to_value(op, irk_build_contraction(&(irk_lanes){.builder = irk_builder_before(op)}, rank,
                                                       values, (irk_axes[]){all, all, irk_axes_of(kept)}));
}

/* Returns the number of loops, or 0 if the op is no sum or has too many. */
static uint32_t read_contraction(irk_op op, product *read) {
    irk_module *module = irk_op_module(op);
    uint32_t count = irk_attribute_count(module, irk_op_attribute(op, "iterator_types"));
    if (!adds(op) || count > IRK_MAX_LOOPS) {
        return 0;
    }
    *read = (product){0};
    for (uint32_t part = LEFT; part <= SUM; part++) {
        irk_affine map =
            irk_affine_of(module, irk_array_element(module, irk_op_attribute(op, "indexing_maps"), part));
        if (!irk_affine_is_projected_permutation(&map, false)) {
            return 0;
        }
        read->values[part] = irk_op_operand(op, part);
        for (uint32_t i = 0; i < map.result_count; i++) {
            irk_add_axis(&read->axes[part], (uint32_t)irk_affine_result_term(&map, i).left);
        }
    }
    return count;
}

/* A broadcast goes only if it adds loops in front, which the result and the other factor have. */
static bool absorb(product *sum, uint32_t part) {
    irk_op op = irk_value_defining_op(sum->values[part]);
    bool transposes = irk_op_is(op, "vector.transpose");
    if (!transposes && !irk_op_is(op, "vector.broadcast")) {
        return false;
    }
    irk_value source = irk_op_operand(op, 0);
    const irk_axes *old = &sum->axes[part];
    irk_axes axes = {.count = rank_of(source)};
    for (uint32_t i = 0; i < axes.count; i++) {
        uint32_t place = transposes ? (uint32_t)irk_array_integer(irk_op_module(op),
                                                                  irk_op_attribute(op, "permutation"), i)
                                    : i;
        axes.loops[place] = old->loops[old->count - axes.count + i];
        axes.set |= irk_loop_bit(axes.loops[place]);
    }
    irk_lanes lanes = {.builder = irk_builder_before(op)};
    take_sizes(&lanes, sum->values[part], old);
    if (!axes.count || (old->set & ~axes.set & ~(sum->axes[RIGHT - part].set & sum->axes[SUM].set)) ||
        !irk_type_equal(irk_op_module(op), irk_lanes_type(&lanes, &axes, element_of(source)),
                        irk_value_type(source))) {
        return false;
    }
    sum->values[part] = source;
    sum->axes[part] = axes;
    return true;
}

bool irk_absorb_into_contraction(void *user, irk_op op) {
    (void)user;
    product sum;
    uint32_t count = read_contraction(op, &sum);
    return count && (absorb(&sum, LEFT) || absorb(&sum, RIGHT)) &&
           irk_fold_to_value(op, irk_build_contraction(&(irk_lanes){.builder = irk_builder_before(op)}, count,
                                                       sum.values, sum.axes));
}

static irk_value build_product(const irk_builder *builder, irk_value left, irk_value right) {
    return irk_build_binary(builder, is_float(left) ? "arith.mulf" : "arith.muli", left, right);
}

/* The sum may be none. */
static irk_value build_multiply_add(const irk_lanes *lanes, const product *step) {
    const irk_builder *builder = &lanes->builder;
    irk_value sum = step->values[SUM];
    irk_value left = irk_build_aligned(lanes, step->values[LEFT], &step->axes[LEFT], &step->axes[SUM]);
    irk_value right = irk_build_aligned(lanes, step->values[RIGHT], &step->axes[RIGHT], &step->axes[SUM]);
    if (sum.index && is_float(sum) && step->axes[SUM].count) {
        return irk_build_value(
            builder, "vector.fma",
            (irk_op_parts){IRK_OPERANDS(left, right, sum), IRK_RESULTS(irk_value_type(sum))});
    }
    irk_value term = build_product(builder, left, right);
    return sum.index ? irk_build_binary(builder, is_float(sum) ? "arith.addf" : "arith.addi", sum, term)
                     : term;
}

/* The first factor of an outer product runs along the rows, and the second along the columns if there are
 * any. */
static irk_value build_outer_product(const irk_lanes *lanes, const product *step) {
    const irk_axes *result = &step->axes[SUM];
    uint32_t first = step->axes[LEFT].count && step->axes[LEFT].loops[0] == result->loops[0] ? LEFT : RIGHT;
    bool is_outer = result->count && step->axes[first].count == 1 &&
                    step->axes[RIGHT - first].count == result->count - 1 &&
                    !(step->axes[LEFT].set & step->axes[RIGHT].set);
    if (!is_outer) {
        return build_multiply_add(lanes, step);
    }
    return irk_build_value(
        &lanes->builder, "vector.outerproduct",
        (irk_op_parts){IRK_OPERANDS(step->values[first], step->values[RIGHT - first], step->values[SUM]),
                       IRK_RESULTS(irk_value_type(step->values[SUM]))});
}

/* Unrolls the `loops` of a sum of products, and has `build` compute what is left of it. */
typedef struct {
    irk_lanes lanes;
    irk_value (*build)(const irk_lanes *lanes, const product *step);
} unroller;

static irk_axes without(const irk_axes *axes, uint32_t loop) {
    irk_axes rest = {0};
    for (uint32_t i = 0; i < axes->count; i++) {
        if (axes->loops[i] != loop) {
            irk_add_axis(&rest, axes->loops[i]);
        }
    }
    return rest;
}

static void bring_forward(const irk_lanes *lanes, product *sum, uint32_t part, uint32_t loop) {
    irk_axes rest = without(&sum->axes[part], loop);
    irk_axes axes = irk_axes_of(irk_loop_bit(loop));
    for (uint32_t i = 0; i < rest.count; i++) {
        irk_add_axis(&axes, rest.loops[i]);
    }
    sum->values[part] = irk_build_aligned(lanes, sum->values[part], &sum->axes[part], &axes);
    sum->axes[part] = axes;
}

static irk_value build_at(const irk_lanes *lanes, const char *name, irk_op_parts parts, int64_t position) {
    irk_named_attribute place = IRK_NAMED(
        "static_position", irk_dense_array_attribute(irk_builder_module(&lanes->builder), 64, &position, 1));
    parts.attributes = &place;
    parts.attribute_count = 1;
    return irk_build_value(&lanes->builder, name, parts);
}

/* `loop` is the first axis of each vector that has it. */
static product slice_at(const irk_lanes *lanes, const product *sum, uint32_t loop, int64_t position) {
    product slice = *sum;
    for (uint32_t part = 0; part < PART_COUNT; part++) {
        slice.axes[part] = without(&sum->axes[part], loop);
        if (sum->values[part].index && (sum->axes[part].set & irk_loop_bit(loop))) {
            irk_type type = irk_lanes_type(lanes, &slice.axes[part], element_of(sum->values[part]));
            slice.values[part] =
                build_at(lanes, "vector.extract",
                         (irk_op_parts){IRK_OPERANDS(sum->values[part]), IRK_RESULTS(type)}, position);
        }
    }
    return slice;
}

static irk_value build_step(const unroller *work, const product *step) {
    const irk_lanes *lanes = &work->lanes;
    irk_value result = work->build(lanes, step);
    if (!step->values[MASK].index || !step->values[SUM].index) {
        return result;
    }
    irk_value mask = irk_build_aligned(lanes, step->values[MASK], &step->axes[MASK], &step->axes[SUM]);
    return irk_build_value(
        &lanes->builder, "arith.select",
        (irk_op_parts){IRK_OPERANDS(mask, result, step->values[SUM]), IRK_RESULTS(irk_value_type(result))});
}

/* Those of `loops` that the result has are its first axes. */
/* NOLINTNEXTLINE(misc-no-recursion): a level for each loop. */
static irk_value unroll(const unroller *work, product sum, irk_loop_set loops) {
    const irk_lanes *lanes = &work->lanes;
    if (!loops) {
        return build_step(work, &sum);
    }
    bool is_kept = loops & sum.axes[SUM].set;
    uint32_t loop = is_kept ? sum.axes[SUM].loops[0] : (uint32_t)__builtin_ctzll(loops);
    for (uint32_t part = 0; part < PART_COUNT; part++) {
        if (sum.values[part].index && (sum.axes[part].set & irk_loop_bit(loop))) {
            bring_forward(lanes, &sum, part, loop);
        }
    }
    irk_value result = sum.values[SUM];
    if (!result.index) {
        irk_type element = element_of(sum.values[LEFT]);
        result = irk_build_aligned(lanes, irk_build_filler(&lanes->builder, element), &(irk_axes){0},
                                   &sum.axes[SUM]);
    }
    for (int64_t i = 0; i < lanes->sizes[loop]; i++) {
        irk_value part = unroll(work, slice_at(lanes, &sum, loop, i), loops & ~irk_loop_bit(loop));
        if (is_kept) {
            result =
                build_at(lanes, "vector.insert",
                         (irk_op_parts){IRK_OPERANDS(part, result), IRK_RESULTS(irk_value_type(result))}, i);
        } else {
            result = sum.values[SUM] = part;
        }
    }
    return result;
}

static irk_value build_extension(const irk_lanes *lanes, const product *sum, uint32_t part,
                                 irk_type element) {
    irk_value factor = sum->values[part];
    if (irk_type_equal(factor.body->module, element_of(factor), element)) {
        return factor;
    }
    return irk_build_value(
        &lanes->builder, is_float(factor) ? "arith.extf" : "arith.extsi",
        (irk_op_parts){IRK_OPERANDS(factor), IRK_RESULTS(irk_lanes_type(lanes, &sum->axes[part], element))});
}

static bool can_extend(irk_value factor, irk_value result) {
    irk_module *module = factor.body->module;
    irk_type from = element_of(factor);
    irk_type to = element_of(result);
    return irk_type_equal(module, from, to) || (irk_type_kind(module, from) == irk_type_kind(module, to) &&
                                                irk_type_signedness(module, from) == IRK_SIGNLESS &&
                                                irk_type_width(module, from) < irk_type_width(module, to));
}

/* A scalable loop cannot be unrolled, so the op stays. */
static bool replace_by_unrolling(irk_op op, product *sum, irk_loop_set loops, unroller *work) {
    irk_op whole = with_mask(op);
    irk_lanes *lanes = &work->lanes;
    lanes->builder = irk_builder_before(whole);
    take_sizes(lanes, sum->values[LEFT], &sum->axes[LEFT]);
    take_sizes(lanes, sum->values[RIGHT], &sum->axes[RIGHT]);
    if ((loops & lanes->scalable) || !can_extend(sum->values[LEFT], irk_op_result(op, 0))) {
        return false;
    }
    int64_t count = 1;
    for (irk_loop_set rest = loops; rest; rest &= rest - 1) {
        if (__builtin_mul_overflow(count, lanes->sizes[__builtin_ctzll(rest)], &count) ||
            count > MOST_UNROLLED) {
            return irk_pattern_fail(op, "would be unrolled more than %d times; tile it first", MOST_UNROLLED);
        }
    }
    if (!IRK_SAME(whole, op)) {
        sum->values[MASK] = irk_op_operand(whole, 0);
        sum->axes[MASK] = irk_axes_of(sum->axes[LEFT].set | sum->axes[RIGHT].set);
    }
    for (uint32_t part = LEFT; part <= RIGHT; part++) {
        sum->values[part] = build_extension(lanes, sum, part, element_of(irk_op_result(op, 0)));
    }
    return irk_fold_to_value(whole, unroll(work, *sum, loops));
}

bool irk_lower_contraction(void *user, irk_op op) {
    (void)user;
    product sum;
    uint32_t count = read_contraction(op, &sum);
    if (!count || (!sum.axes[SUM].count &&
                   irk_type_kind(irk_op_module(op), irk_op_result_type(op, 0)) == IRK_TYPE_VECTOR)) {
        return false;
    }
    irk_loop_set loops = irk_first_loops(count) & ~sum.axes[SUM].set;
    for (uint32_t i = 0; i + 2 < sum.axes[SUM].count; i++) {
        loops |= irk_loop_bit(sum.axes[SUM].loops[i]);
    }
    return replace_by_unrolling(op, &sum, loops, &(unroller){.build = build_outer_product});
}

bool irk_lower_outer_product(void *user, irk_op op) {
    (void)user;
    bool has_rows = rank_of(irk_op_result(op, 0)) == 2;
    product sum = {{irk_op_operand(op, 0), irk_op_operand(op, 1)},
                   {irk_axes_of(1), irk_axes_of(has_rows ? 2 : 0), irk_axes_of(has_rows ? 3 : 1)}};
    if (irk_op_operand_count(op) > SUM) {
        sum.values[SUM] = irk_op_operand(op, SUM);
    }
    return adds(op) && replace_by_unrolling(op, &sum, has_rows, &(unroller){.build = build_multiply_add});
}

/* The dimensions of the vector that are not broadcast, in the order that they have in the operand. */
static irk_placement place_transfer(const irk_affine *map) {
    irk_placement placement = {.rank = map->dimension_count};
    for (uint32_t dimension = 0; dimension < map->dimension_count; dimension++) {
        for (uint32_t i = 0; i < map->result_count; i++) {
            irk_affine_term term = irk_affine_result_term(map, i);
            if (term.kind == IRK_AFFINE_DIMENSION && term.left == dimension) {
                placement.dimensions[placement.axes.count] = dimension;
                irk_add_axis(&placement.axes, i);
            }
        }
    }
    return placement;
}

/* A mask has the order of the operand already. */
static void set_placement(irk_op transfer, const irk_placement *placement) {
    irk_module *module = irk_op_module(transfer);
    irk_attribute flags[IRK_MAX_LOOPS];
    for (uint32_t i = 0; i < placement->axes.count; i++) {
        flags[i] =
            irk_array_element(module, irk_op_attribute(transfer, "in_bounds"), placement->axes.loops[i]);
    }
    irk_op_set_attribute(transfer, IRK_LITERAL("in_bounds"),
                         irk_array_attribute(module, flags, placement->axes.count));
    irk_op_set_attribute(
        transfer, IRK_LITERAL("permutation_map"),
        irk_projection_map(module, placement->rank, placement->dimensions, placement->axes.count));
}

bool irk_straighten_transfer(void *user, irk_op op) {
    (void)user;
    bool reads = irk_op_is(op, "vector.transfer_read");
    irk_value vector = reads ? irk_op_result(op, 0) : irk_op_operand(op, 0);
    irk_affine map = irk_affine_of(irk_op_module(op), irk_op_attribute(op, "permutation_map"));
    if (!IRK_SAME(with_mask(op), op) || map.result_count != rank_of(vector) ||
        map.result_count > IRK_MAX_LOOPS || map.dimension_count > IRK_MAX_LOOPS) {
        return false;
    }
    irk_placement placement = place_transfer(&map);
    irk_axes all = irk_axes_of(irk_first_loops(map.result_count));
    if (!placement.axes.count ||
        (placement.axes.count == all.count && !memcmp(placement.axes.loops, all.loops, sizeof all.loops))) {
        return false;
    }
    irk_lanes lanes = {.builder = irk_builder_before(op)};
    take_sizes(&lanes, vector, &all);
    if (!reads) {
        set_placement(op, &placement);
        return irk_op_set_operand(op, 0, irk_build_aligned(&lanes, vector, &all, &placement.axes));
    }
    irk_op straight = irk_op_clone(op, lanes.builder.position, NULL);
    set_placement(straight, &placement);
    irk_value_set_type(irk_op_result(straight, 0),
                       irk_lanes_type(&lanes, &placement.axes, element_of(vector)));
    return irk_fold_to_value(op,
                             irk_build_aligned(&lanes, irk_op_result(straight, 0), &placement.axes, &all));
}
