/* The ops that map `scf.forall` to blocks and threads. passes/structured/ does the work. */
#include "passes/structured/gpu_mapping.h"
#include "passes/transform/ops.h"
#include "passes/transform/refusal.h"

enum {
    USUAL_WARP_SIZE = 32,
};

static irk_outcome read_sizes(irk_transform *state, const char *name, bool may_be_absent,
                              irk_gpu_mapping *mapping) {
    irk_module *script = irk_op_module(state->step->op);
    irk_attribute sizes = irk_op_attribute(state->step->op, name);
    uint32_t count = irk_attribute_count(script, sizes);
    if (count != IRK_GPU_AXES && (count || !may_be_absent)) {
        return irk_transform_fail(state, IRK_DEFINITE_FAILURE, IRK_NO_PAYLOAD, "%s needs three sizes", name);
    }
    mapping->has_sizes = count;
    for (uint32_t i = 0; i < count; i++) {
        mapping->processors.sizes[i] = irk_array_integer(script, sizes, i);
    }
    return IRK_SUCCESS;
}

static irk_outcome check_target(irk_transform *state, irk_gpu_mapping *mapping, irk_op target,
                                const char *(*check)(irk_gpu_mapping *)) {
    mapping->target = target;
    const char *refusal =
        irk_op_is_erased(target) ? "the payload op lay inside an earlier one" : check(mapping);
    return irk_outcome_of_proof(state, irk_op_is_erased(target) ? target : mapping->culprit, refusal,
                                &mapping->proof);
}

/* Checks all targets before it changes one, and each again on its turn, since one may hold another. */
static irk_outcome map_all(irk_transform *state, irk_gpu_mapping *mapping,
                           const char *(*check)(irk_gpu_mapping *), irk_op (*map)(irk_gpu_mapping *)) {
    irk_payload_list targets = irk_transform_operand(state, 0);
    irk_outcome outcome = IRK_SUCCESS;
    for (uint32_t i = 1; i < targets.count && !outcome; i++) {
        outcome = check_target(state, mapping, targets.items[i].op, check);
    }
    for (uint32_t i = 0; i < targets.count && !outcome; i++) {
        outcome = check_target(state, mapping, targets.items[i].op, check);
        if (!outcome) {
            irk_add_result_op(state, 0, map(mapping));
            outcome = irk_outcome_of(irk_module_status(state->module));
        }
    }
    return outcome;
}

static irk_outcome apply_map_to_blocks(irk_transform *state, irk_op op) {
    irk_gpu_mapping mapping = {.makes_launch = irk_script_flag(op, "generate_gpu_launch"),
                               .proof = irk_proof_for(op)};
    irk_outcome outcome = read_sizes(state, "grid_dims", true, &mapping);
    return outcome ? outcome : map_all(state, &mapping, irk_check_block_mapping, irk_map_to_blocks);
}

static irk_outcome apply_map_to_threads(irk_transform *state, irk_op op) {
    irk_gpu_mapping mapping = {.processors.warp_size = irk_op_integer(op, "warp_size", USUAL_WARP_SIZE),
                               .synchronizes = irk_op_integer(op, "sync_after_distribute", true),
                               .proof = irk_proof_for(op)};
    irk_outcome outcome = read_sizes(state, "block_dims", false, &mapping);
    return outcome ? outcome : map_all(state, &mapping, irk_check_thread_mapping, irk_map_to_threads);
}

const irk_transform_op irk_gpu_ops[] = {
    {.name = "transform.gpu.map_forall_to_blocks", .signature = "o -> o", .apply = apply_map_to_blocks},
    {.name = "transform.gpu.map_nested_forall_to_threads",
     .signature = "o -> o",
     .apply = apply_map_to_threads},
    {0},
};
