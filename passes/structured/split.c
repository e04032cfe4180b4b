#include "passes/structured/split.h"

#include "passes/structured/bounds.h"
#include "passes/structured/tiling.h"

/* The second part starts as a second tile of that size would. */
const char *irk_check_cut(const irk_structured *view, int64_t loop, irk_mixed_number point) {
    if (loop < 0 || loop >= view->loop_count) {
        return "the dimension is no loop of the op";
    }
    if (!point.value.index && point.number < 1) {
        return "the size of the first part is not positive";
    }
    irk_tiling tiling = {.size_count = (uint32_t)loop + 1};
    tiling.sizes[loop] = point;
    return irk_check_tiling(view, &tiling);
}

static void compute_part(const irk_structured *view, const irk_tile *tile) {
    irk_restrict_to_tile(view, tile);
    irk_builder behind = irk_builder_after(view->op);
    for (uint32_t i = 0; i < irk_op_result_count(view->op) && irk_module_status(view->module) == IRK_OK;
         i++) {
        irk_op slice = irk_value_defining_op(irk_op_operand(view->op, view->input_count + i));
        irk_value part = irk_op_result(view->op, i);
        irk_box box;
        irk_box_of(slice, &box);
        irk_op insertion = irk_build_insertion(&behind, part, irk_op_operand(slice, 0), &box);
        irk_value_replace_uses(part, irk_op_result(insertion, 0));
        irk_op_set_operand(insertion, 0, part);
    }
}

irk_op irk_cut_loop(const irk_structured *view, uint32_t loop, irk_mixed_number point) {
    if (!point.value.index && irk_extent_interval(view, loop).most <= point.number) {
        return (irk_op){0};
    }
    irk_builder builder = irk_builder_before(view->op);
    irk_tile tile;
    irk_build_whole_tile(&builder, view, &tile);
    irk_linear extent = irk_index_of(tile.sizes[loop]);
    irk_mixed_number size =
        irk_build_maximum(&builder, irk_index_constant(0),
                          irk_index_of(irk_build_minimum(&builder, extent, irk_index_of(point))));
    irk_structured rest = *view;
    rest.op = irk_op_clone(view->op, irk_after(view->op), NULL);
    rest.body = irk_op_entry_block(rest.op, 0);
    for (uint32_t i = 0; i < irk_op_result_count(view->op); i++) {
        irk_value_replace_uses(irk_op_result(view->op, i), irk_op_result(rest.op, i));
        irk_op_set_operand(rest.op, view->input_count + i, irk_op_result(view->op, i));
    }
    irk_mixed_number remainder =
        irk_build_index(&builder, irk_index_add(&builder, extent, -1, irk_index_of(size)));
    tile.steps[loop] = IRK_MAX(irk_mixed_static(point), 1);
    tile.sizes[loop] = size;
    compute_part(view, &tile);
    tile.offsets[loop] = size;
    tile.sizes[loop] = remainder;
    compute_part(&rest, &tile);
    return rest.op;
}
