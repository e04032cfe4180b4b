#include "passes/structured/tiling.h"

#include "dialects/common/folding.h"
#include "ir/analysis/dominance.h"
#include "ir/entries/affine_evaluate.h"
#include "passes/structured/nest.h"

static bool is_tiled(const irk_tiling *tiling, uint32_t loop) {
    return loop < tiling->size_count && irk_mixed_static(tiling->sizes[loop]);
}

static int64_t static_size(const irk_tiling *tiling, uint32_t loop) {
    return tiling->scalable & irk_loop_bit(loop) ? IRK_DYNAMIC : irk_mixed_static(tiling->sizes[loop]);
}

static int64_t static_extent(const irk_structured *view, uint32_t loop) {
    irk_operand_dimension first = view->extents[loop];
    irk_size_origin origin = irk_trace_size(irk_op_operand(view->op, first.operand), first.dimension);
    return origin.shaped.index ? IRK_DYNAMIC : irk_mixed_static(origin.size);
}

static irk_loop_set divided_loops(const irk_structured *view, const irk_tiling *tiling) {
    irk_loop_set divided = 0;
    for (uint32_t i = 0; i < view->loop_count; i++) {
        if (is_tiled(tiling, i)) {
            int64_t size = static_size(tiling, i);
            int64_t count = tiling->counts_threads
                                ? size
                                : irk_affine_compute(IRK_AFFINE_CEIL_DIV, static_extent(view, i), size);
            divided |= count == 1 ? 0 : irk_loop_bit(i);
        }
    }
    return divided;
}

static void find_steps(const irk_structured *view, const irk_tiling *tiling, irk_loop_set divided,
                       int64_t *steps) {
    for (uint32_t i = 0; i < view->loop_count; i++) {
        steps[i] = 0;
        if (divided & irk_loop_bit(i)) {
            int64_t size = irk_mixed_static(tiling->sizes[i]);
            size = tiling->counts_threads
                       ? irk_affine_compute(IRK_AFFINE_CEIL_DIV, static_extent(view, i), size)
                       : size;
            steps[i] = IRK_MAX(size, 1);
        }
    }
}

static bool is_visible_at(irk_value value, irk_op op) {
    irk_dominance dominance = {0};
    bool is_visible = value.body == op.body && irk_value_dominates(&dominance, value, op);
    irk_dominance_free(irk_op_context(op), &dominance);
    return is_visible;
}

static const char *check_sizes(const irk_structured *view, const irk_tiling *tiling) {
    if (tiling->size_count > view->loop_count) {
        return "there are more sizes than the op has loops";
    }
    for (uint32_t i = 0; i < tiling->size_count; i++) {
        irk_mixed_number size = tiling->sizes[i];
        if (!size.value.index && size.number < 0) {
            return "a size is negative";
        }
        if (size.value.index && !is_visible_at(size.value, view->op)) {
            return "a size is computed where the op cannot use it";
        }
    }
    return NULL;
}

static const char *check_order(const irk_structured *view, const irk_tiling *tiling) {
    irk_loop_set listed = 0;
    for (uint32_t i = 0; i < tiling->order_count; i++) {
        listed |= tiling->order[i] >= 0 && tiling->order[i] < view->loop_count
                      ? irk_loop_bit((uint32_t)tiling->order[i])
                      : 0;
    }
    return listed == irk_first_loops(tiling->order_count)
               ? NULL
               : "the interchange is no permutation of the op's first loops";
}

static const char *check_parallel(const irk_structured *view, const irk_tiling *tiling,
                                  irk_loop_set divided) {
    uint32_t rank = 0;
    for (uint32_t i = 0; i < view->loop_count; i++) {
        rank += is_tiled(tiling, i);
    }
    if (!rank) {
        return "an scf.forall needs a size that is not 0";
    }
    uint32_t mapped = irk_attribute_count(view->module, tiling->mapping);
    if (mapped && mapped != rank) {
        return "the mapping needs one entry for each size that is not 0";
    }
    irk_loop_set racing = divided & view->reductions;
    for (uint32_t i = view->input_count; i < view->operand_count; i++) {
        irk_affine map = irk_structured_map(view, i);
        racing |= divided & ~irk_loops_indexing(&map);
    }
    return racing ? "the threads of an scf.forall over a reduction would race for the same elements" : NULL;
}

const char *irk_check_tiling(const irk_structured *view, const irk_tiling *tiling) {
    const char *refusal = check_sizes(view, tiling);
    refusal = refusal ? refusal : check_order(view, tiling);
    if (refusal) {
        return refusal;
    }
    irk_loop_set divided = divided_loops(view, tiling);
    int64_t steps[IRK_MAX_LOOPS];
    find_steps(view, tiling, divided, steps);
    refusal = tiling->is_parallel ? check_parallel(view, tiling, divided) : NULL;
    return refusal ? refusal : irk_check_tile(view, steps);
}

/* One loop of the op that is tiled. */
typedef struct {
    uint32_t loop;
    irk_mixed_number size;  /* Of a whole tile. */
    irk_mixed_number count; /* Of tiles, in a parallel loop. */
} level;

typedef struct {
    const irk_structured *view;
    const irk_tiling *tiling;
    irk_tiled_nest *nest;
    irk_builder builder;
    irk_tile tile;
    level levels[IRK_MAX_LOOPS];
    uint32_t level_count;
    irk_value_vector outputs; /* Those that are tensors, as the innermost loop so far has them. */
} tiler;

static level plan_level(const tiler *work, uint32_t loop) {
    const irk_builder *builder = &work->builder;
    irk_mixed_number given = work->tiling->sizes[loop];
    if (work->tiling->scalable & irk_loop_bit(loop)) {
        irk_value scale = irk_build_value(builder, "vector.vscale",
                                          (irk_op_parts){IRK_RESULTS(irk_index_type(work->view->module))});
        given.value = irk_build_binary(builder, "arith.muli", irk_build_index_value(builder, given), scale);
    }
    if (!work->tiling->is_parallel) {
        return (level){loop, .size = given};
    }
    irk_mixed_number quotient = irk_build_index(
        builder, irk_index_combine(builder, IRK_AFFINE_CEIL_DIV, irk_index_of(work->tile.sizes[loop]),
                                   irk_index_of(given)));
    return work->tiling->counts_threads ? (level){loop, quotient, given} : (level){loop, given, quotient};
}

static void plan_levels(tiler *work) {
    const irk_tiling *tiling = work->tiling;
    for (uint32_t i = 0; i < work->view->loop_count; i++) {
        uint32_t loop = i < tiling->order_count ? (uint32_t)tiling->order[i] : i;
        if (is_tiled(tiling, loop)) {
            work->levels[work->level_count++] = plan_level(work, loop);
        }
    }
}

static void enter(tiler *work, irk_op loop) {
    work->nest->loops[work->nest->loop_count++] = loop;
    for (uint32_t i = 0; i < work->outputs.count; i++) {
        work->outputs.items[i] = irk_nest_carried(loop, i);
    }
}

static void open_sequential(tiler *work) {
    irk_builder outside = work->builder;
    irk_value zero = irk_build_index_value(&outside, irk_mixed_constant(0));
    for (const level *at = work->levels; at < work->levels + work->level_count; at++) {
        irk_value upper = irk_build_index_value(&outside, work->tile.sizes[at->loop]);
        irk_value step = irk_build_index_value(&outside, at->size);
        irk_op loop =
            irk_open_for(&work->builder, zero, upper, step, work->outputs.items, work->outputs.count);
        for (uint32_t i = 0; i < work->outputs.count && work->nest->loop_count; i++) {
            irk_op_set_operand(irk_op_next(loop), i, irk_op_result(loop, i));
        }
        enter(work, loop);
        outside.position = irk_before(work->nest->loops[0]);
        work->tile.offsets[at->loop] = irk_mixed_of_value(irk_nest_counter(loop, 0));
    }
}

static void open_parallel(tiler *work) {
    irk_builder *builder = &work->builder;
    irk_mixed_number counts[IRK_MAX_LOOPS];
    for (uint32_t i = 0; i < work->level_count; i++) {
        counts[i] = work->levels[i].count;
    }
    irk_op loop = irk_open_forall(builder, counts, work->level_count, work->outputs.items,
                                  work->outputs.count, work->tiling->mapping);
    enter(work, loop);
    for (uint32_t i = 0; i < work->level_count; i++) {
        irk_linear counter = irk_index_of(irk_mixed_of_value(irk_nest_counter(loop, i)));
        work->tile.offsets[work->levels[i].loop] = irk_build_index(
            builder, irk_index_combine(builder, IRK_AFFINE_MUL, counter, irk_index_of(work->levels[i].size)));
    }
}

/* The last tile may be smaller, and threads behind it have nothing to do. */
static irk_mixed_number bounded_size(const tiler *work, const level *at) {
    const irk_builder *builder = &work->builder;
    irk_mixed_number extent = work->tile.sizes[at->loop];
    int64_t size = irk_mixed_static(at->size);
    int64_t needed = irk_affine_compute(IRK_AFFINE_CEIL_DIV, irk_mixed_static(extent), size);
    bool has_idle = work->tiling->counts_threads && irk_mixed_static(at->count) != 1 &&
                    (needed == IRK_DYNAMIC || needed != irk_mixed_static(at->count));
    if (!has_idle && (size == 1 || !irk_affine_compute(IRK_AFFINE_MOD, irk_mixed_static(extent), size))) {
        return at->size;
    }
    irk_linear rest =
        irk_index_add(builder, irk_index_of(extent), -1, irk_index_of(work->tile.offsets[at->loop]));
    irk_mixed_number bounded = irk_build_minimum(builder, rest, irk_index_of(at->size));
    return has_idle ? irk_build_maximum(builder, irk_index_constant(0), irk_index_of(bounded)) : bounded;
}

static void insert_results(const tiler *work) {
    const irk_structured *view = work->view;
    irk_op innermost = work->nest->loops[work->nest->loop_count - 1];
    irk_builder builder = work->builder;
    if (work->tiling->is_parallel) {
        builder.position = irk_at_end(irk_forall_insertions(innermost));
    }
    for (uint32_t i = 0; i < work->outputs.count && irk_module_status(view->module) == IRK_OK; i++) {
        irk_box box;
        irk_box_of(irk_value_defining_op(irk_op_operand(view->op, view->input_count + i)), &box);
        irk_op insertion =
            irk_build_insertion(&builder, irk_op_result(view->op, i), work->outputs.items[i], &box);
        if (!work->tiling->is_parallel) {
            irk_op_set_operand(builder.position.before, i, irk_op_result(insertion, 0));
        }
    }
}

static void move_inside(tiler *work) {
    const irk_structured *view = work->view;
    for (const level *at = work->levels; at < work->levels + work->level_count; at++) {
        work->tile.sizes[at->loop] = bounded_size(work, at);
    }
    for (uint32_t i = 0; i < work->outputs.count; i++) {
        irk_value_replace_uses(irk_op_result(view->op, i), irk_op_result(work->nest->loops[0], i));
        irk_op_set_operand(view->op, view->input_count + i, work->outputs.items[i]);
    }
    if (irk_module_status(view->module) == IRK_OK) {
        irk_op_move(view->op, work->builder.position, NULL);
        irk_restrict_to_tile(view, &work->tile);
        insert_results(work);
    }
}

void irk_tile_structured(const irk_structured *view, const irk_tiling *tiling, irk_tiled_nest *nest) {
    tiler work = {view, tiling, nest, .builder = irk_builder_before(view->op)};
    nest->loop_count = 0;
    nest->divided = divided_loops(view, tiling);
    irk_build_whole_tile(&work.builder, view, &work.tile);
    find_steps(view, tiling, nest->divided, work.tile.steps);
    plan_levels(&work);
    if (work.level_count &&
        irk_append_operands(view->op, view->input_count, irk_op_result_count(view->op), &work.outputs)) {
        (tiling->is_parallel ? open_parallel : open_sequential)(&work);
        move_inside(&work);
    }
    irk_vector_free(view->module->context, &work.outputs);
}
