/* Tiles a reduction so that its tiles, or the points of a tile, do not depend on each other. */
#include "ir/ops/uses.h"
#include "passes/structured/nest.h"
#include "passes/structured/reductions.h"

static irk_loop_set tiled_loops(const irk_tiling *tiling) {
    irk_loop_set loops = 0;
    for (uint32_t i = 0; i < tiling->size_count; i++) {
        loops |= irk_mixed_static(tiling->sizes[i]) ? irk_loop_bit(i) : 0;
    }
    return loops;
}

static uint32_t count_of(irk_loop_set loops) {
    return (uint32_t)__builtin_popcountll(loops);
}

static const char *check_threads(const irk_structured *view, const irk_reduction_tiling *plan) {
    irk_loop_set tiled = tiled_loops(&plan->tiling);
    uint32_t mapped = irk_attribute_count(view->module, plan->tiling.mapping);
    if (mapped && mapped != count_of(tiled)) {
        return "the mapping needs one entry for each size that is not 0";
    }
    for (uint32_t i = view->input_count; i < view->operand_count; i++) {
        if (tiled & ~plan->loops & ~irk_loops_of_operand(view, i)) {
            return "the threads along a reduction that is not in reduction_dims would race for the same "
                   "elements";
        }
    }
    return NULL;
}

const char *irk_check_reduction_tiling(const irk_structured *view, const irk_reduction_tiling *plan) {
    irk_loop_set partial = plan->loops & tiled_loops(&plan->tiling);
    irk_tiling in_sequence = plan->tiling;
    in_sequence.is_parallel = false;
    const char *refusal = irk_check_partials(view, count_of(partial));
    refusal = refusal ? refusal : irk_check_tiling(view, &in_sequence);
    if (refusal) {
        return refusal;
    }
    if (plan->loops & ~view->reductions) {
        return "reduction_dims lists a loop that is no reduction";
    }
    if (!partial) {
        return "no reduction has a size that is not 0";
    }
    return plan->tiling.is_parallel ? check_threads(view, plan) : NULL;
}

static irk_mixed_number partial_count(const irk_structured *view, const irk_tiling *tiling, uint32_t loop) {
    if (!tiling->is_parallel || tiling->counts_threads) {
        return tiling->sizes[loop];
    }
    irk_builder builder = irk_builder_before(view->op);
    return irk_build_index(&builder, irk_index_combine(&builder, IRK_AFFINE_CEIL_DIV,
                                                       irk_index_of(irk_build_extent(&builder, view, loop)),
                                                       irk_index_of(tiling->sizes[loop])));
}

/* Tiling has sliced only the dimensions that the output had before. This adds the others: the place of the
 * thread, or as many as the tile has points. */
static void complete_slices(const irk_structured *view, const irk_reduction_tiling *plan, irk_op outermost,
                            uint32_t operand) {
    irk_loop_set tiled = tiled_loops(&plan->tiling);
    bool is_parallel = plan->tiling.is_parallel;
    irk_value result = irk_op_result(view->op, operand - view->input_count);
    irk_op slice = irk_value_defining_op(irk_op_operand(view->op, operand));
    irk_op insertion = irk_use_op(irk_value_first_use(result));
    irk_builder builder = irk_builder_before(view->op);
    irk_box box;
    irk_box_of(slice, &box);
    uint64_t dropped = is_parallel ? ~irk_first_loops(box.rank) : 0;
    for (uint32_t i = 0; i < view->loop_count; i++) {
        if (tiled & plan->loops & irk_loop_bit(i)) {
            irk_operand_dimension extent = view->extents[i];
            box.offsets[box.rank] =
                is_parallel
                    ? irk_mixed_of_value(irk_nest_counter(outermost, count_of(tiled & irk_first_loops(i))))
                    : irk_mixed_constant(0);
            box.sizes[box.rank] =
                is_parallel
                    ? irk_mixed_constant(1)
                    : irk_build_size(&builder, irk_op_operand(view->op, extent.operand), extent.dimension);
            box.strides[box.rank++] = irk_mixed_constant(1);
        }
    }
    irk_value whole = irk_op_operand(slice, 0);
    irk_value part = irk_build_slice(&builder, whole, &box, dropped);
    irk_op_replace(slice, &part, 1);
    irk_value_set_type(result, irk_value_type(part));
    builder = irk_builder_before(insertion);
    irk_value inserted = irk_op_result(irk_build_insertion(&builder, result, whole, &box), 0);
    irk_op_replace(insertion, &inserted, !is_parallel);
}

static irk_attribute with_loops(const irk_structured *view, uint32_t operand, irk_loop_set added) {
    irk_affine map = irk_structured_map(view, operand);
    uint32_t loops[IRK_MAX_LOOPS];
    uint32_t count = 0;
    for (; count < map.result_count; count++) {
        loops[count] = (uint32_t)irk_affine_result_term(&map, count).left;
    }
    for (; added; added &= added - 1) {
        loops[count++] = (uint32_t)__builtin_ctzll(added);
    }
    return irk_projection_map(view->module, view->loop_count, loops, count);
}

static void make_parallel(const irk_structured *view, irk_loop_set loops) {
    irk_attribute_vector maps = {0};
    if (irk_vector_resize(view->module->context, &maps, view->operand_count)) {
        for (uint32_t i = 0; i < maps.count; i++) {
            maps.items[i] = i < view->input_count ? irk_array_element(view->module, view->maps, i)
                                                  : with_loops(view, i, loops);
        }
        irk_structured parallel = *view;
        parallel.reductions &= ~loops;
        parallel.maps = irk_array_attribute(view->module, maps.items, maps.count);
        irk_generalize(view);
        irk_make_generic(&parallel);
    }
    irk_vector_free(view->module->context, &maps);
}

void irk_tile_reduction(const irk_structured *view, const irk_reduction_tiling *plan, irk_tiled_nest *nest,
                        irk_partial_vector *partials) {
    irk_loop_set loops = plan->loops & tiled_loops(&plan->tiling);
    irk_partial_shape shape = {.position = UINT32_MAX};
    for (uint32_t i = 0; i < view->loop_count; i++) {
        if (loops & irk_loop_bit(i)) {
            shape.sizes[shape.count++] = partial_count(view, &plan->tiling, i);
        }
    }
    irk_build_partials(view, &shape, partials);
    irk_tile_structured(view, &plan->tiling, nest);
    for (uint32_t i = view->input_count; i < view->operand_count && irk_module_status(view->module) == IRK_OK;
         i++) {
        complete_slices(view, plan, nest->loops[0], i);
    }
    if (!plan->tiling.is_parallel) {
        make_parallel(view, loops);
    }
}
