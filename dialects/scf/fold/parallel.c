/* scf.parallel and scf.forall, which loop over several dimensions at once. */
#include "dialects/arith/builder.h"
#include "dialects/scf/fold/hooks.h"
#include "ir/ops/groups.h"
#include "ir/ops/uses.h"

enum {
    BOUND_COUNT = 3,
};

typedef struct {
    irk_mixed_number bounds[BOUND_COUNT];
} dimension;

typedef IRK_VECTOR(dimension) dimension_vector;

/* A `forall` has a number for each bound, and an operand where that is dynamic. A `parallel` has operands
 * only. */
typedef struct {
    const char *operands[BOUND_COUNT];
    const char *numbers[BOUND_COUNT];
} loop_layout;

static const loop_layout parallel_layout = {{"lowerBound", "upperBound", "step"}, {NULL}};
static const loop_layout forall_layout = {{"dynamicLowerBound", "dynamicUpperBound", "dynamicStep"},
                                          {"staticLowerBound", "staticUpperBound", "staticStep"}};

static bool append_dimensions(irk_op op, const loop_layout *layout, dimension_vector *dimensions) {
    irk_module *module = irk_op_module(op);
    uint32_t first = dimensions->count;
    uint32_t count = irk_block_argument_count(irk_op_entry_block(op, 0)) -
                     (layout->numbers[0] ? irk_op_result_count(op) : 0);
    if (!irk_vector_resize(module->context, dimensions, first + count)) {
        return false;
    }
    for (uint32_t kind = 0; kind < BOUND_COUNT; kind++) {
        uint32_t operand = irk_op_span(op, layout->operands[kind]).start;
        irk_attribute numbers =
            layout->numbers[kind] ? irk_op_attribute(op, layout->numbers[kind]) : (irk_attribute){0};
        for (uint32_t i = 0; i < count; i++) {
            irk_mixed_number *bound = &dimensions->items[first + i].bounds[kind];
            bound->number = numbers.id ? irk_array_integer(module, numbers, i) : IRK_DYNAMIC;
            bound->value =
                bound->number == IRK_DYNAMIC ? irk_op_operand(op, operand++) : (irk_value){op.body, 0};
        }
    }
    return true;
}

static bool store_dimensions(irk_op op, const loop_layout *layout, const dimension_vector *dimensions) {
    irk_module *module = irk_op_module(op);
    irk_value_vector values = {0};
    irk_number_vector numbers = {0};
    bool is_done = true;
    for (uint32_t kind = 0; kind < BOUND_COUNT && is_done; kind++) {
        values.count = numbers.count = 0;
        for (uint32_t i = 0; i < dimensions->count && is_done; i++) {
            irk_mixed_number bound = dimensions->items[i].bounds[kind];
            is_done = irk_vector_push(module->context, &numbers, bound.number) &&
                      (!bound.value.index || irk_vector_push(module->context, &values, bound.value));
        }
        is_done = is_done &&
                  irk_op_set_operand_group(op, layout->operands[kind], values.items, values.count) &&
                  (!layout->numbers[kind] ||
                   irk_op_set_attribute(op, irk_string_of(layout->numbers[kind]),
                                        irk_dense_array_attribute(module, 64, numbers.items, numbers.count)));
    }
    irk_vector_free(module->context, &numbers);
    irk_vector_free(module->context, &values);
    return is_done;
}

static irk_trip_class classify(const dimension *range) {
    return irk_classify_range((irk_loop_range){range->bounds[0], range->bounds[1], range->bounds[2], false});
}

static uint32_t count_dimensions(const dimension_vector *dimensions, irk_trip_class trips) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < dimensions->count; i++) {
        count += classify(&dimensions->items[i]) == trips;
    }
    return count;
}

/* The variable of a dimension that runs once is its lower bound. */
static bool fix_single_variables(irk_op op, const dimension_vector *dimensions) {
    irk_builder builder = irk_builder_before(op);
    bool is_changed = false;
    for (uint32_t i = 0; i < dimensions->count; i++) {
        irk_value variable = irk_block_argument(irk_op_entry_block(op, 0), i);
        irk_mixed_number lower = dimensions->items[i].bounds[0];
        if (irk_value_is_used(variable) && classify(&dimensions->items[i]) == IRK_RUNS_ONCE) {
            is_changed |= irk_value_replace_uses(
                variable, lower.value.index
                              ? lower.value
                              : irk_build_integer(&builder, irk_value_type(variable), lower.number));
        }
    }
    return is_changed;
}

static bool drop_single_dimensions(irk_op op, const loop_layout *layout, dimension_vector *dimensions) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < dimensions->count; i++) {
        if (classify(&dimensions->items[i]) == IRK_RUNS_ONCE) {
            irk_block_erase_argument(irk_op_entry_block(op, 0), kept);
        } else {
            dimensions->items[kept++] = dimensions->items[i];
        }
    }
    dimensions->count = kept;
    return store_dimensions(op, layout, dimensions);
}

/* After one iteration, each result is its reduction of the initial value and the one that was contributed. */
static bool inline_parallel(irk_op op) {
    irk_op reduce = irk_region_terminator(op, 0);
    uint32_t first_init = irk_op_operand_count(op) - irk_op_result_count(op);
    bool is_done = irk_move_body(irk_op_entry_block(op, 0), irk_before(op));
    for (uint32_t i = 0; i < irk_op_result_count(op) && is_done; i++) {
        irk_block block = irk_op_entry_block(reduce, i);
        is_done = irk_value_replace_uses(irk_block_argument(block, 0), irk_op_operand(op, first_init + i)) &&
                  irk_value_replace_uses(irk_block_argument(block, 1), irk_op_operand(reduce, i)) &&
                  irk_move_body(block, irk_before(op)) &&
                  irk_op_set_operand(op, first_init + i, irk_op_operand(irk_block_last_op(block), 0));
    }
    return is_done && irk_replace_by_inits(op);
}

/* A loop whose body is just a loop with bounds from outside. */
static bool merge_nested(irk_op op, dimension_vector *dimensions) {
    irk_block body = irk_op_entry_block(op, 0);
    irk_op inner = irk_block_first_op(body);
    bool is_nest = irk_op_is(inner, "scf.parallel") &&
                   IRK_SAME(irk_op_next(inner), irk_block_last_op(body)) && !irk_op_result_count(op) &&
                   !irk_op_result_count(inner) && !irk_op_discardable_attributes(op).id &&
                   !irk_op_discardable_attributes(inner).id;
    for (uint32_t i = 0; i < irk_op_operand_count(inner) && is_nest; i++) {
        is_nest = irk_comes_from_outside(op, irk_op_operand(inner, i));
    }
    if (!is_nest || !append_dimensions(inner, &parallel_layout, dimensions)) {
        return false;
    }
    irk_block inner_body = irk_op_entry_block(inner, 0);
    for (uint32_t i = 0; i < irk_block_argument_count(inner_body); i++) {
        irk_value variable = irk_block_argument(inner_body, i);
        irk_value_replace_uses(
            variable, irk_block_add_argument(body, irk_value_type(variable), irk_value_location(variable)));
    }
    return irk_replace_by_block(inner, inner_body) && store_dimensions(op, &parallel_layout, dimensions);
}

static bool simplify_parallel(irk_op op, dimension_vector *dimensions) {
    if (count_dimensions(dimensions, IRK_RUNS_NEVER)) {
        return irk_replace_by_inits(op);
    }
    uint32_t single_count = count_dimensions(dimensions, IRK_RUNS_ONCE);
    if (!single_count) {
        return merge_nested(op, dimensions);
    }
    fix_single_variables(op, dimensions);
    return single_count == dimensions->count ? inline_parallel(op)
                                             : drop_single_dimensions(op, &parallel_layout, dimensions);
}

static bool make_constants_static(irk_op op, dimension_vector *dimensions) {
    bool is_changed = false;
    for (uint32_t i = 0; i < dimensions->count * BOUND_COUNT; i++) {
        irk_mixed_number *bound = &dimensions->items[i / BOUND_COUNT].bounds[i % BOUND_COUNT];
        int64_t number = 0;
        if (irk_value_integer(bound->value, &number) && number != IRK_DYNAMIC) {
            *bound = (irk_mixed_number){{op.body, 0}, number};
            is_changed = true;
        }
    }
    return is_changed && store_dimensions(op, &forall_layout, dimensions);
}

static bool inserts_nothing(irk_op forall) {
    return !irk_block_first_op(irk_op_entry_block(irk_region_terminator(forall, 0), 0)).index;
}

/* Shared outputs that nothing is inserted into stay as they came. */
static bool drop_outputs(irk_op op, uint32_t rank) {
    irk_block body = irk_op_entry_block(op, 0);
    uint32_t first_output = irk_op_operand_count(op) - irk_op_result_count(op);
    for (uint32_t i = irk_op_result_count(op); i > 0; i--) {
        irk_value_replace_uses(irk_block_argument(body, rank + i - 1),
                               irk_op_operand(op, first_output + i - 1));
        irk_block_erase_argument(body, rank + i - 1);
    }
    irk_op rebuilt = irk_rebuild_with_results(op, &(irk_type_vector){0});
    return rebuilt.index && irk_op_set_operand_group(rebuilt, "outputs", NULL, 0) && irk_replace_by_inits(op);
}

/* A loop that is mapped to processors keeps its shape. */
static bool simplify_forall(irk_op op, dimension_vector *dimensions) {
    if (make_constants_static(op, dimensions) || fix_single_variables(op, dimensions)) {
        return true;
    }
    if (irk_op_result_count(op) && inserts_nothing(op)) {
        return drop_outputs(op, dimensions->count);
    }
    if (irk_attribute_count(irk_op_module(op), irk_op_attribute(op, "mapping"))) {
        return false;
    }
    if (count_dimensions(dimensions, IRK_RUNS_NEVER)) {
        return irk_replace_by_inits(op);
    }
    uint32_t single_count = count_dimensions(dimensions, IRK_RUNS_ONCE);
    if (single_count == dimensions->count) {
        return inserts_nothing(op) && irk_move_body(irk_op_entry_block(op, 0), irk_before(op)) &&
               irk_op_erase(op);
    }
    return single_count && drop_single_dimensions(op, &forall_layout, dimensions);
}

bool irk_canonicalize_parallel(irk_op op) {
    dimension_vector dimensions = {0};
    bool is_changed =
        append_dimensions(op, &parallel_layout, &dimensions) && simplify_parallel(op, &dimensions);
    irk_vector_free(irk_op_context(op), &dimensions);
    return is_changed;
}

bool irk_canonicalize_forall(irk_op op) {
    dimension_vector dimensions = {0};
    bool is_changed = append_dimensions(op, &forall_layout, &dimensions) && simplify_forall(op, &dimensions);
    irk_vector_free(irk_op_context(op), &dimensions);
    return is_changed;
}
