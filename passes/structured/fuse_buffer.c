/* Fusion on memrefs. The producer runs later, and tile by tile between the accesses of the loop, so it must
 * share no memory with what it passes, but for the tile of its output that each trip has to itself. */
#include "ir/ops/uses.h"
#include "passes/loop/dependence.h"
#include "passes/structured/fusion.h"
#include "passes/structured/partition.h"

typedef struct {
    irk_op producer;
    irk_value output;
    irk_op slice; /* The first of the output in the loop. */
    irk_box box;
} buffer_tile;

static void note_slice(void *user, irk_op op, uint32_t position) {
    irk_op *found = user; /* The container, and then the first slice in it. */
    if (!found[1].index && !position && irk_op_is_slice(op) && irk_op_contains(found[0], op)) {
        found[1] = op;
    }
}

/* Whether it is a view of the trip's own tile, taken where that has been computed. */
static bool lies_in_tile(const buffer_tile *tile, irk_value memory) {
    for (uint32_t step = 0; memory.index && step < IRK_LONGEST_VIEW_CHAIN; step++) {
        irk_op view = irk_value_defining_op(memory);
        irk_box box;
        if (irk_op_facts_of(view)->memory.footprint.coverage == IRK_ANY_ELEMENTS) {
            return false;
        }
        memory = irk_view_source(memory);
        if (IRK_SAME(memory, tile->output)) {
            return irk_op_is_slice(view) && irk_op_contains(irk_op_parent(tile->slice), view) &&
                   irk_box_of(view, &box) && irk_same_box(&box, &tile->box);
        }
    }
    return false;
}

static bool conflicts(irk_prover *prover, const void *user, const irk_access *first,
                      const irk_access *second) {
    const buffer_tile *tile = user;
    bool is_own = IRK_SAME(first->op, tile->producer) && IRK_SAME(first->memory, tile->output) &&
                  lies_in_tile(tile, second->memory);
    return !is_own && irk_may_meet(prover, first, second, &(irk_instances){0});
}

static const char *prove_independence(irk_fusion *fusion, const buffer_tile *tile) {
    irk_prover prover = {.proof = &fusion->proof};
    irk_access_vector moved = {0};
    irk_access_vector passed = {0};
    irk_list_accesses(tile->producer, &moved);
    for (irk_op op = tile->producer; !IRK_SAME(op, fusion->container);) {
        op = irk_op_next(op);
        irk_list_accesses(op, &passed);
    }
    irk_prove_pairs(&prover, &moved, &passed, conflicts, tile);
    irk_vector_free(irk_op_context(tile->producer), &moved);
    irk_vector_free(irk_op_context(tile->producer), &passed);
    return irk_prover_finish(&prover, fusion->container);
}

const char *irk_fuse_buffer_into(irk_fusion *fusion, const irk_structured *producer) {
    fusion->culprit = producer->op;
    if (!IRK_SAME(irk_op_block(producer->op), irk_op_block(fusion->container)) ||
        !irk_op_is_before(producer->op, fusion->container)) {
        return "a producer on memrefs must stand before the containing op, in its block";
    }
    if (producer->operand_count != producer->input_count + 1 || !irk_can_tile_output(producer, 0)) {
        return "a producer on memrefs needs one output, whose indices are distinct loops";
    }
    irk_op found[] = {fusion->container, {fusion->container.body, 0}};
    buffer_tile tile = {producer->op, .output = irk_op_operand(producer->op, producer->input_count)};
    irk_value_visit_uses(tile.output, note_slice, found);
    tile.slice = found[1];
    if (!tile.slice.index) {
        return "the containing op takes no subview of the producer's output";
    }
    if (!irk_box_of(tile.slice, &tile.box) ||
        !irk_box_partitions(&tile.box, tile.output, tile.slice, fusion->container)) {
        return "cannot prove that the trips of the containing op take each element of the producer's output "
               "once";
    }
    const char *refusal = prove_independence(fusion, &tile);
    if (!refusal && irk_vector_push(producer->module->context, &fusion->fused, producer->op)) {
        irk_op_move(producer->op, irk_before(tile.slice), NULL);
        irk_restrict_to_output(producer, 0, &tile.box);
    }
    return refusal;
}
