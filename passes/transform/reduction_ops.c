/* The ops that have a reduction gather partial results. */
#include "passes/structured/reductions.h"
#include "passes/transform/ops.h"
#include "passes/transform/structured_targets.h"

static irk_outcome check_split(irk_transform *state, const irk_structured *view, uint32_t position,
                               void *split) {
    (void)position;
    return irk_outcome_of_refusal(state, view->op, irk_check_split(view, split));
}

static irk_outcome split_reduction(irk_transform *state, const irk_structured *view, void *split) {
    irk_partial_vector partials = {0};
    irk_split_reduction(view, split, &partials);
    irk_add_result_op(state, 2, view->op);
    for (uint32_t i = 0; i < partials.count; i++) {
        irk_add_result_op(state, 0, partials.items[i].empty);
        irk_add_result_op(state, 1, partials.items[i].fill);
        irk_add_result_op(state, 3, partials.items[i].merge);
    }
    irk_vector_free(state->context, &partials);
    return IRK_SUCCESS;
}

static irk_outcome apply_split_reduction(irk_transform *state, irk_op op) {
    irk_split split = {.factor = irk_op_integer(op, "split_factor", 0),
                       .position = irk_op_integer(op, "insert_split_dimension", 0),
                       .is_inner = irk_script_flag(op, "inner_parallel"),
                       .scales = irk_script_flag(op, "use_scaling_algorithm"),
                       .allocates = irk_script_flag(op, "use_alloc")};
    return irk_apply_to_structured(state, (irk_structured_step){check_split, split_reduction}, &split);
}

/* The results before the last three hold the fills: one for all outputs, or one for each. */
static uint32_t fill_result_count(const irk_transform *state) {
    return irk_op_result_count(state->step->op) - 3;
}

static const char *choose_loops(const irk_structured *view, const int64_t *listed, uint32_t count,
                                irk_loop_set *loops) {
    *loops = count ? 0 : view->reductions;
    for (uint32_t i = 0; i < count; i++) {
        if (listed[i] < 0 || listed[i] >= view->loop_count) {
            return "reduction_dims lists a loop that is no reduction";
        }
        *loops |= irk_loop_bit((uint32_t)listed[i]);
    }
    return NULL;
}

static bool has_entries(irk_op op, const char *name) {
    return irk_attribute_count(irk_op_module(op), irk_op_attribute(op, name));
}

static irk_outcome check_tiling(irk_transform *state, const irk_structured *view, uint32_t position,
                                void *user) {
    irk_reduction_tiling *plan = user;
    irk_tiling *tiling = &plan->tiling;
    int64_t listed[IRK_MAX_LOOPS];
    uint32_t count = 0;
    irk_outcome outcome =
        irk_read_numbers(state, (irk_list_parts){.numbers = "reduction_dims"}, position, listed, &count);
    outcome = outcome ? outcome
                      : irk_read_indices(state,
                                         (irk_list_parts){.numbers = tiling->counts_threads ? "num_threads"
                                                                                            : "tile_sizes"},
                                         position, tiling->sizes, &tiling->size_count);
    if (outcome) {
        return outcome;
    }
    const char *refusal = tiling->counts_threads && has_entries(state->step->op, "tile_sizes")
                              ? "irkit does not implement num_threads together with tile_sizes"
                              : choose_loops(view, listed, count, &plan->loops);
    refusal = refusal ? refusal : irk_check_reduction_tiling(view, plan);
    if (!refusal && fill_result_count(state) != 1 &&
        fill_result_count(state) != irk_op_result_count(view->op)) {
        refusal = "the op needs one result for all fills, or one for the fill of each output";
    }
    return irk_outcome_of_refusal(state, view->op, refusal);
}

static irk_outcome tile_reduction(irk_transform *state, const irk_structured *view, void *plan) {
    irk_partial_vector partials = {0};
    irk_tiled_nest nest = {0};
    uint32_t first = fill_result_count(state);
    irk_tile_reduction(view, plan, &nest, &partials);
    for (uint32_t i = 0; i < partials.count; i++) {
        irk_add_result_op(state, IRK_MIN(i, first - 1), partials.items[i].fill);
        irk_add_result_op(state, first + 1, partials.items[i].merge);
    }
    irk_add_result_op(state, first, view->op);
    irk_add_result_op(state, first + 2, nest.loops[0]);
    irk_vector_free(state->context, &partials);
    return IRK_SUCCESS;
}

static irk_outcome apply_using_for(irk_transform *state, irk_op op) {
    (void)op;
    return irk_apply_to_structured(state, (irk_structured_step){check_tiling, tile_reduction},
                                   &(irk_reduction_tiling){0});
}

static irk_outcome apply_using_forall(irk_transform *state, irk_op op) {
    irk_reduction_tiling plan = {
        .tiling = {.is_parallel = true,
                   .counts_threads = has_entries(op, "num_threads"),
                   .mapping = irk_import_param(state, op, irk_op_attribute(op, "mapping"))}};
    if (irk_op_attribute(op, "mapping").id && !plan.tiling.mapping.id) {
        return IRK_DEFINITE_FAILURE;
    }
    return irk_apply_to_structured(state, (irk_structured_step){check_tiling, tile_reduction}, &plan);
}

const irk_transform_op irk_reduction_ops[] = {
    {.name = "transform.structured.split_reduction",
     .signature = "o -> o o o o",
     .apply = apply_split_reduction},
    {.name = "transform.structured.tile_reduction_using_for",
     .signature = "o -> o o o o*",
     .apply = apply_using_for},
    {.name = "transform.structured.tile_reduction_using_forall",
     .signature = "o -> o o o o*",
     .apply = apply_using_forall},
    {0},
};
