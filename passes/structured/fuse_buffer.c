/* Fusion on memrefs. The producer runs later, and tile by tile between the accesses of the loop, so it must
 * share no memory with what it passes, but for the tile of its output that each trip has to itself. */
#include "passes/loop/dependence.h"
#include "passes/structured/fusion.h"
#include "passes/structured/partition.h"

enum {
    /* How far before a loop its producers are looked for. */
    MOST_PASSED_OPS = 256,
};

typedef struct {
    irk_op producer;
    irk_value output;
    irk_op slice; /* The first of the output in the loop. */
    irk_box box;
} buffer_tile;

static irk_op first_slice_in(irk_op container, irk_value whole) {
    irk_op op = container;
    while (op.index && !(IRK_SAME(irk_op_operand(op, 0), whole) && irk_op_is_slice(op))) {
        op = irk_walk_next_pre_order(op, container);
    }
    return op;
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

static const char *find_tile(irk_op container, const irk_structured *producer, buffer_tile *tile) {
    if (!IRK_SAME(irk_op_block(producer->op), irk_op_block(container)) ||
        !irk_op_is_before(producer->op, container)) {
        return "a producer on memrefs must stand before the containing op, in its block";
    }
    if (producer->operand_count != producer->input_count + 1 || !irk_can_tile_output(producer, 0)) {
        return "a producer on memrefs needs one output, whose indices are distinct loops";
    }
    tile->producer = producer->op;
    tile->output = irk_op_operand(producer->op, producer->input_count);
    tile->slice = first_slice_in(container, tile->output);
    if (!tile->slice.index) {
        return "the containing op takes no subview of the producer's output";
    }
    bool is_shared_out = irk_box_of(tile->slice, &tile->box) &&
                         irk_box_partitions(&tile->box, tile->output, tile->slice, container);
    return is_shared_out ? NULL
                         : "cannot prove that the trips of the containing op take each element of the "
                           "producer's output once";
}

static const char *move_to_tile(irk_fusion *fusion, const irk_structured *producer, const buffer_tile *tile) {
    fusion->culprit = producer->op;
    const char *refusal = prove_independence(fusion, tile);
    if (!refusal && irk_vector_push(producer->module->context, &fusion->fused, producer->op)) {
        irk_op_move(producer->op, irk_before(tile->slice), NULL);
        irk_restrict_to_output(producer, 0, &tile->box);
    }
    return refusal;
}

const char *irk_fuse_buffer_into(irk_fusion *fusion, const irk_structured *producer) {
    buffer_tile tile;
    fusion->culprit = producer->op;
    const char *refusal = find_tile(fusion->container, producer, &tile);
    return refusal ? refusal : move_to_tile(fusion, producer, &tile);
}

/* The last structured op before the loop whose last operand is what the value is a subview of; or none. */
static irk_op last_writer(irk_op loop, irk_value operand) {
    irk_op slice = irk_value_defining_op(operand);
    irk_op op = irk_op_is_slice(slice) ? irk_op_previous(loop) : (irk_op){loop.body, 0};
    for (uint32_t passed = 0; op.index && passed < MOST_PASSED_OPS; passed++, op = irk_op_previous(op)) {
        if (IRK_SAME(irk_op_operand(op, irk_op_operand_count(op) - 1), irk_op_operand(slice, 0)) &&
            irk_op_is_structured(op)) {
            return op;
        }
    }
    return (irk_op){loop.body, 0};
}

static const char *fuse_writers(irk_fusion *fusion, irk_op consumer) {
    const char *refusal = NULL;
    for (uint32_t i = 0; i < irk_op_operand_count(consumer) && !refusal; i++) {
        irk_structured producer;
        buffer_tile tile;
        if (!irk_structured_view(last_writer(fusion->container, irk_op_operand(consumer, i)), &producer) &&
            !find_tile(fusion->container, &producer, &tile)) {
            refusal = move_to_tile(fusion, &producer, &tile);
        }
    }
    return refusal;
}

const char *irk_fuse_buffer_producers(irk_fusion *fusion, irk_op tile) {
    fusion->culprit = tile;
    const char *refusal = fusion->container.index ? fuse_writers(fusion, tile) : NULL;
    for (uint32_t i = 0; i < fusion->fused.count && !refusal; i++) {
        refusal = fuse_writers(fusion, fusion->fused.items[i]);
    }
    return refusal || fusion->fused.count
               ? refusal
               : "no structured op before it writes a memref that its tiles share out";
}
