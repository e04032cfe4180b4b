/* Fusion behind tiling. It goes depth first and from the first operand to the last, so each tile that was
 * made stands before the slices that are still to come, and serves those that want the same. */
#include "passes/structured/fusion.h"
#include "passes/structured/nest.h"
#include "passes/structured/producer.h"
#include "passes/structured/swaps.h"

enum {
    MOST_SWAPS = 64,
};

typedef struct {
    irk_op slice;
    irk_op tile;
    uint32_t earlier; /* The one before it of the same source, counted from 1. */
} fused_slice;

typedef struct {
    const irk_structured *consumer;
    const irk_tiled_nest *nest;
    irk_context *context;
    irk_op_vector pending;
    IRK_VECTOR(fused_slice) fused; /* Their slices are kept until the end, to compare with. */
    irk_map last_fused;            /* For each source. */
} fuser;

static void add_slices(fuser *work, irk_op tile) {
    for (uint32_t i = irk_op_operand_count(tile); i-- > 0;) {
        irk_op slice = irk_value_defining_op(irk_op_operand(tile, i));
        if (IRK_SAME(irk_op_block(slice), irk_op_block(tile)) && irk_op_is(slice, "tensor.extract_slice")) {
            (void)irk_vector_push(work->context, &work->pending, slice);
        }
    }
}

/* Under a tiled reduction the producer would start the sum anew in each trip. */
static bool visits_once(const fuser *work, uint32_t output) {
    irk_affine map = irk_structured_map(work->consumer, work->consumer->input_count + output);
    return irk_affine_is_projected_permutation(&map, false) &&
           !(work->nest->divided & ~irk_loops_indexing(&map));
}

/* The loops then start from what the producer started from. */
static void fuse_destination(fuser *work, irk_op slice, irk_value carried) {
    irk_op outermost = work->nest->loops[0];
    uint32_t output = irk_value_position(carried) - irk_nest_rank(irk_op_parent(slice));
    uint32_t position = irk_nest_init_position(outermost, output);
    irk_value produced = irk_op_operand(outermost, position);
    if (irk_destination_of(produced).index && visits_once(work, output) &&
        irk_can_compute_slice(produced, slice)) {
        add_slices(work, irk_compute_slice(produced, slice, carried));
        irk_op_set_operand(outermost, position, irk_destination_of(produced));
        irk_op_erase(slice);
    }
}

static bool reuse_tile(const fuser *work, irk_op slice, irk_value source) {
    irk_box wanted;
    irk_box made;
    irk_box_of(slice, &wanted);
    for (uint64_t at = irk_map_get(&work->last_fused, source.index); at;
         at = work->fused.items[at - 1].earlier) {
        const fused_slice *known = &work->fused.items[at - 1];
        irk_value computed = irk_op_result(known->tile, irk_value_position(source));
        if (irk_type_equal(work->consumer->module, irk_value_type(computed), irk_op_result_type(slice, 0)) &&
            irk_box_of(known->slice, &made) && irk_same_box(&wanted, &made)) {
            return irk_op_replace(slice, &computed, 1);
        }
    }
    return false;
}

static void fuse_slice(fuser *work, irk_op slice) {
    irk_value source = irk_op_operand(slice, 0);
    if (!irk_value_defining_op(source).index && IRK_SAME(irk_value_block(source), irk_op_block(slice))) {
        fuse_destination(work, slice, source);
        return;
    }
    if (!irk_can_compute_slice(source, slice) || reuse_tile(work, slice, source)) {
        return;
    }
    fused_slice made = {slice, irk_compute_slice(source, slice, (irk_value){0}),
                        (uint32_t)irk_map_get(&work->last_fused, source.index)};
    if (irk_vector_push(work->context, &work->fused, made)) {
        irk_map_set(work->context, &work->last_fused, source.index, work->fused.count);
        add_slices(work, made.tile);
    }
}

/* Gives the slice, or one that stands for it, of what lies behind casts, other slices and reshapes. */
static irk_op nearer_to_producer(irk_op slice) {
    for (uint32_t step = 0; step < MOST_SWAPS && irk_module_status(irk_op_module(slice)) == IRK_OK; step++) {
        if (!irk_canonicalize_slice(slice) && !irk_merge_slices(slice)) {
            irk_op swapped = irk_swap_with_reshape(slice);
            if (!swapped.index) {
                break;
            }
            slice = swapped;
        }
    }
    return slice;
}

void irk_fuse_producers(const irk_structured *tile, const irk_tiled_nest *nest, bool cleans_up) {
    fuser work = {tile, nest, .context = tile->module->context};
    if (nest->loop_count) {
        add_slices(&work, tile->op);
    }
    while (work.pending.count && irk_module_status(tile->module) == IRK_OK) {
        irk_op slice = irk_vector_pop(&work.pending);
        fuse_slice(&work, cleans_up ? nearer_to_producer(slice) : slice);
    }
    for (uint32_t i = 0; i < work.fused.count; i++) {
        irk_op_erase(work.fused.items[i].slice);
    }
    irk_vector_free(work.context, &work.pending);
    irk_vector_free(work.context, &work.fused);
    irk_map_free(work.context, &work.last_fused);
}
