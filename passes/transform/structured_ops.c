/* The ops that tile, fuse and lower structured ops. passes/structured/ does the work. */
#include "passes/structured/fusion.h"
#include "passes/structured/lowering.h"
#include "passes/transform/ops.h"
#include "passes/transform/structured_targets.h"

/* A size from a handle counts, even if it turns out to be 0. */
static irk_outcome check_loop_results(irk_transform *state, const irk_tiling *tiling,
                                      const char *sizes_name) {
    irk_op op = state->step->op;
    irk_attribute sizes = irk_op_attribute(op, sizes_name);
    uint32_t count = tiling->is_parallel;
    for (uint32_t i = 0; i < tiling->size_count && !tiling->is_parallel; i++) {
        count += irk_array_integer(irk_op_module(op), sizes, i) != 0;
    }
    if (irk_op_result_count(op) == count + 1) {
        return IRK_SUCCESS;
    }
    return irk_transform_fail(state, IRK_DEFINITE_FAILURE, IRK_NO_PAYLOAD,
                              "the op makes %u loops, but has results for %u", count,
                              irk_op_result_count(op) - 1);
}

static irk_outcome check_tiling(irk_transform *state, const irk_structured *view, const irk_tiling *tiling) {
    return irk_outcome_of_refusal(state, view->op, irk_check_tiling(view, tiling));
}

static void tile(irk_transform *state, const irk_structured *view, const irk_tiling *tiling,
                 irk_tiled_nest *nest) {
    irk_tile_structured(view, tiling, nest);
    irk_add_result_op(state, 0, view->op);
    for (uint32_t i = 0; i < nest->loop_count; i++) {
        irk_add_result_op(state, i + 1, nest->loops[i]);
    }
}

static irk_outcome apply_tiling(irk_transform *state, const irk_structured *view, void *tiling) {
    irk_tiled_nest nest;
    tile(state, view, tiling, &nest);
    return IRK_SUCCESS;
}

static irk_outcome check_tile_using_for(irk_transform *state, const irk_structured *view, uint32_t position,
                                        void *plan) {
    irk_tiling *tiling = plan;
    irk_op op = state->step->op;
    irk_attribute scalable = irk_op_attribute(op, "scalable_sizes");
    for (uint32_t i = 0; i < IRK_MIN(irk_attribute_count(irk_op_module(op), scalable), IRK_MAX_LOOPS); i++) {
        tiling->scalable |= irk_array_integer(irk_op_module(op), scalable, i) ? irk_loop_bit(i) : 0;
    }
    irk_outcome outcome = irk_read_indices(state, (irk_list_parts){"static_sizes", .group = "dynamic_sizes"},
                                           position, tiling->sizes, &tiling->size_count);
    outcome = outcome ? outcome
                      : irk_read_numbers(state, (irk_list_parts){.numbers = "interchange"}, position,
                                         tiling->order, &tiling->order_count);
    outcome = outcome ? outcome : check_loop_results(state, tiling, "static_sizes");
    return outcome ? outcome : check_tiling(state, view, tiling);
}

static irk_outcome apply_tile_using_for(irk_transform *state, irk_op op) {
    (void)op;
    return irk_apply_to_structured(state, (irk_structured_step){check_tile_using_for, apply_tiling},
                                   &(irk_tiling){0});
}

static const irk_list_parts thread_counts = {"static_num_threads", "num_threads", "packed_num_threads"};
static const irk_list_parts forall_sizes = {"static_tile_sizes", "tile_sizes", "packed_tile_sizes"};

static irk_outcome check_tile_using_forall(irk_transform *state, const irk_structured *view,
                                           uint32_t position, void *plan) {
    irk_tiling *tiling = plan;
    irk_outcome outcome = irk_read_indices(state, tiling->counts_threads ? thread_counts : forall_sizes,
                                           position, tiling->sizes, &tiling->size_count);
    return outcome ? outcome : check_tiling(state, view, tiling);
}

static bool has_list(irk_op op, irk_list_parts parts) {
    return irk_attribute_count(irk_op_module(op), irk_op_attribute(op, parts.numbers)) ||
           irk_op_span(op, parts.packed).count;
}

static irk_outcome apply_tile_using_forall(irk_transform *state, irk_op op) {
    irk_tiling tiling = {.is_parallel = true,
                         .counts_threads = has_list(op, thread_counts),
                         .mapping = irk_import_param(state, op, irk_op_attribute(op, "mapping"))};
    if (tiling.counts_threads == has_list(op, forall_sizes)) {
        return irk_transform_fail(state, IRK_DEFINITE_FAILURE, IRK_NO_PAYLOAD,
                                  "the op needs either num_threads or tile_sizes");
    }
    if (irk_op_attribute(op, "mapping").id && !tiling.mapping.id) {
        return IRK_DEFINITE_FAILURE;
    }
    return irk_apply_to_structured(state, (irk_structured_step){check_tile_using_forall, apply_tiling},
                                   &tiling);
}

static irk_outcome check_fuse(irk_transform *state, const irk_structured *view, uint32_t position,
                              void *plan) {
    irk_tiling *tiling = plan;
    irk_outcome outcome =
        irk_read_indices(state, (irk_list_parts){"static_tile_sizes", .group = "tile_sizes"}, position,
                         tiling->sizes, &tiling->size_count);
    outcome = outcome
                  ? outcome
                  : irk_read_numbers(state,
                                     (irk_list_parts){"static_tile_interchange", .group = "tile_interchange"},
                                     position, tiling->order, &tiling->order_count);
    outcome = outcome ? outcome : check_loop_results(state, tiling, "static_tile_sizes");
    return outcome ? outcome : check_tiling(state, view, tiling);
}

static irk_outcome tile_and_fuse(irk_transform *state, const irk_structured *view, void *tiling) {
    irk_op op = state->step->op;
    irk_tiled_nest nest;
    tile(state, view, tiling, &nest);
    if (view->is_on_tensors) {
        irk_fuse_producers(view, &nest, irk_script_flag(op, "apply_cleanup"));
        return IRK_SUCCESS;
    }
    irk_fusion fusion = {.container = nest.loop_count ? nest.loops[0] : IRK_NO_PAYLOAD,
                         .proof = irk_proof_for(op)};
    const char *refusal = irk_fuse_buffer_producers(&fusion, view->op);
    irk_vector_free(state->context, &fusion.fused);
    return irk_outcome_of_proof(state, fusion.culprit, refusal, &fusion.proof);
}

static irk_outcome fuse_targets(irk_transform *state, irk_op op) {
    return irk_apply_to_structured(state, (irk_structured_step){check_fuse, tile_and_fuse},
                                   &(irk_tiling){.is_parallel = irk_script_flag(op, "use_forall")});
}

/* What fusion on memrefs has to prove shows only once the tiles are there, so it runs under a checkpoint. */
static irk_outcome apply_fuse(irk_transform *state, irk_op op) {
    bool has_memrefs = false;
    IRK_FOR_EACH_ITEM(target, irk_transform_operand(state, 0)) {
        has_memrefs |= !irk_op_result_count(target->op);
    }
    if (!has_memrefs) {
        return fuse_targets(state, op);
    }
    uint32_t forwarding_count = state->forwardings.count;
    if (!irk_module_checkpoint(state->module)) {
        return IRK_DEFINITE_FAILURE;
    }
    irk_outcome outcome = fuse_targets(state, op);
    if (outcome) {
        irk_module_rollback(state->module);
        irk_forget_forwardings(state, forwarding_count);
        irk_clear_results(state);
    } else {
        irk_module_commit(state->module);
    }
    return outcome;
}

static const char *fuse_listed(irk_transform *state, irk_payload_list listed, irk_fusion *fusion) {
    irk_structured view;
    irk_op_vector producers = {0};
    const char *refusal = NULL;
    IRK_FOR_EACH_ITEM(item, listed) {
        if (!irk_structured_view(item->op, &view) && !view.is_on_tensors) {
            fusion->culprit = item->op;
            irk_vector_free(state->context, &producers);
            return listed.count == 1 ? irk_fuse_buffer_into(fusion, &view)
                                     : "producers on memrefs must be fused one at a time";
        }
        refusal = irk_vector_push(state->context, &producers, item->op) ? refusal : "memory ran out";
    }
    refusal = refusal ? refusal : irk_fuse_into(fusion, producers.items, producers.count);
    irk_vector_free(state->context, &producers);
    return refusal;
}

static irk_outcome apply_fuse_into_containing_op(irk_transform *state, irk_op op) {
    irk_fusion fusion = {.proof = irk_proof_for(op)};
    if (irk_single_operand(state, 1, IRK_DEFINITE_FAILURE, &fusion.container) ||
        irk_check_outside_script(state, fusion.container)) {
        return IRK_DEFINITE_FAILURE;
    }
    const char *refusal = fuse_listed(state, irk_transform_operand(state, 0), &fusion);
    for (uint32_t i = 0; i < fusion.fused.count; i++) {
        irk_add_result_op(state, 0, fusion.fused.items[i]);
    }
    irk_add_result_op(state, 1, refusal ? IRK_NO_PAYLOAD : fusion.container);
    irk_vector_free(state->context, &fusion.fused);
    return irk_outcome_of_proof(state, fusion.culprit, refusal, &fusion.proof);
}

static irk_outcome check_generalize(irk_transform *state, const irk_structured *view, uint32_t position,
                                    void *plan) {
    (void)position;
    (void)plan;
    return irk_outcome_of_refusal(state, view->op, irk_check_body(view));
}

static irk_outcome generalize(irk_transform *state, const irk_structured *view, void *plan) {
    (void)plan;
    irk_generalize(view);
    irk_add_result_op(state, 0, view->op);
    return IRK_SUCCESS;
}

static irk_outcome apply_generalize(irk_transform *state, irk_op op) {
    (void)op;
    return irk_apply_to_structured(state, (irk_structured_step){check_generalize, generalize}, NULL);
}

typedef struct {
    int64_t order[IRK_MAX_LOOPS];
    uint32_t count;
} loop_order;

static irk_outcome check_interchange(irk_transform *state, const irk_structured *view, uint32_t position,
                                     void *plan) {
    loop_order *wanted = plan;
    irk_outcome outcome = irk_read_numbers(state, (irk_list_parts){.numbers = "iterator_interchange"},
                                           position, wanted->order, &wanted->count);
    return outcome ? outcome
                   : irk_outcome_of_refusal(state, view->op,
                                            irk_check_interchange(view, wanted->order, wanted->count));
}

static irk_outcome interchange(irk_transform *state, const irk_structured *view, void *plan) {
    const loop_order *wanted = plan;
    if (wanted->count) {
        irk_interchange(view, wanted->order);
    }
    irk_add_result_op(state, 0, view->op);
    return IRK_SUCCESS;
}

static irk_outcome apply_interchange(irk_transform *state, irk_op op) {
    (void)op;
    return irk_apply_to_structured(state, (irk_structured_step){check_interchange, interchange},
                                   &(loop_order){0});
}

static irk_outcome check_loops(irk_transform *state, const irk_structured *view, uint32_t position,
                               void *plan) {
    (void)position;
    (void)plan;
    return irk_outcome_of_refusal(state, view->op, irk_check_loops(view));
}

static irk_outcome convert_to_loops(irk_transform *state, const irk_structured *view, void *plan) {
    (void)plan;
    irk_op loops[IRK_MAX_LOOPS];
    irk_convert_to_loops(view, loops);
    for (uint32_t i = 0; i < view->loop_count; i++) {
        irk_add_result_op(state, 0, loops[i]);
    }
    return IRK_SUCCESS;
}

static irk_outcome apply_convert_to_loops(irk_transform *state, irk_op op) {
    (void)op;
    return irk_apply_to_structured(state, (irk_structured_step){check_loops, convert_to_loops}, NULL);
}

const irk_transform_op irk_structured_ops[] = {
    {.name = "transform.structured.convert_to_loops", .signature = "o -> o", .apply = apply_convert_to_loops},
    {.name = "transform.structured.fuse", .signature = "o a* -> o o*", .apply = apply_fuse},
    {.name = "transform.structured.fuse_into_containing_op",
     .signature = "o o -> o o",
     .apply = apply_fuse_into_containing_op},
    {.name = "transform.structured.generalize", .signature = "o -> o", .apply = apply_generalize},
    {.name = "transform.structured.interchange", .signature = "o -> o", .apply = apply_interchange},
    {.name = "transform.structured.tile_using_for",
     .signature = "o a* -> o o*",
     .apply = apply_tile_using_for},
    {.name = "transform.structured.tile_using_forall",
     .signature = "o a* -> o o",
     .apply = apply_tile_using_forall},
    {0},
};
