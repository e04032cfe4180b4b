#include "passes/structured/producer.h"

#include "ir/analysis/effects.h"
#include "passes/structured/swaps.h"

static bool can_compute_parts(irk_value produced) {
    irk_op producer = irk_value_defining_op(produced);
    irk_structured view;
    return irk_is_uniform_pad(producer) ||
           (!irk_structured_view(producer, &view) && irk_op_is_effect_free(producer) &&
            irk_can_tile_output(&view, irk_value_position(produced)));
}

bool irk_can_compute_slice(irk_value produced, irk_op slice) {
    irk_box box;
    return irk_op_is(slice, "tensor.extract_slice") && can_compute_parts(produced) &&
           irk_box_of(slice, &box) && irk_box_is_dense(&box);
}

static void restrict_to_box(irk_op tile, uint32_t output, const irk_box *box, irk_value destination) {
    irk_structured view;
    if (!irk_op_is_structured(tile)) {
        irk_restrict_pad(tile, box);
    } else if (!irk_structured_view(tile, &view)) {
        if (destination.index) {
            irk_op_set_operand(tile, view.input_count + output, destination);
        }
        irk_restrict_to_output(&view, output, box);
    }
}

irk_op irk_compute_slice(irk_value produced, irk_op slice, irk_value destination) {
    irk_builder builder = irk_builder_before(slice);
    irk_op tile = irk_op_clone(irk_value_defining_op(produced), builder.position, NULL);
    uint32_t output = irk_value_position(produced);
    irk_box box;
    if (!tile.index || !irk_box_of(slice, &box)) {
        return (irk_op){slice.body, 0};
    }
    restrict_to_box(tile, output, &box, destination);
    irk_value computed = irk_op_result(tile, output);
    uint64_t dropped = irk_dropped_dimensions(slice, &box, irk_op_result_type(slice, 0));
    if (dropped) {
        for (uint32_t i = 0; i < box.rank; i++) {
            box.offsets[i] = irk_mixed_constant(0);
        }
        computed = irk_build_slice(&builder, computed, &box, dropped);
    }
    irk_value_replace_uses(irk_op_result(slice, 0),
                           irk_build_shape_cast(&builder, computed, irk_op_result_type(slice, 0)));
    return tile;
}
