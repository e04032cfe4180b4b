/* The op that cuts a loop of a structured op in two. */
#include "passes/structured/split.h"
#include "passes/transform/ops.h"
#include "passes/transform/structured_targets.h"

typedef struct {
    int64_t loop;
    irk_mixed_number point;
    irk_op_vector seconds;
} cut;

static irk_outcome check_cut(irk_transform *state, const irk_structured *view, uint32_t position,
                             void *user) {
    cut *plan = user;
    irk_op op = state->step->op;
    if (irk_script_flag(op, "multiway")) {
        return irk_outcome_of_refusal(state, view->op, "irkit does not implement multiway");
    }
    plan->point = irk_mixed_constant(irk_op_integer(op, "static_chunk_sizes", 0));
    irk_outcome outcome =
        irk_op_operand_count(op) > 1 ? irk_read_operand_index(state, 1, position, &plan->point) : IRK_SUCCESS;
    return outcome ? outcome
                   : irk_outcome_of_refusal(state, view->op, irk_check_cut(view, plan->loop, plan->point));
}

static irk_outcome cut_loop(irk_transform *state, const irk_structured *view, void *user) {
    cut *plan = user;
    irk_op second = irk_cut_loop(view, (uint32_t)plan->loop, plan->point);
    irk_add_result_op(state, 0, view->op);
    return !second.index || irk_vector_push(state->context, &plan->seconds, second) ? IRK_SUCCESS
                                                                                    : IRK_DEFINITE_FAILURE;
}

static irk_outcome apply_split(irk_transform *state, irk_op op) {
    cut plan = {.loop = irk_op_integer(op, "dimension", 0)};
    irk_outcome outcome = irk_apply_to_structured(state, (irk_structured_step){check_cut, cut_loop}, &plan);
    for (uint32_t i = 0; i < plan.seconds.count; i++) {
        irk_add_result_op(state, 0, plan.seconds.items[i]);
    }
    irk_vector_free(state->context, &plan.seconds);
    return outcome;
}

const irk_transform_op irk_split_ops[] = {
    {.name = "transform.structured.split", .signature = "o a? -> o", .apply = apply_split},
    {0},
};
