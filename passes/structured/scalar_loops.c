#include "dialects/scf/fold/hooks.h"
#include "ir/ops/uses.h"
#include "passes/structured/lowering.h"
#include "passes/structured/nest.h"

const char *irk_check_loops(const irk_structured *view) {
    return view->is_on_tensors ? "only an op on memrefs can become loops" : irk_check_body(view);
}

/* A `memref.load` at the point, or with `stored` a `memref.store`. */
static irk_value build_access(const irk_builder *builder, const irk_structured *view, uint32_t operand,
                              const irk_mixed_number *point, irk_value stored) {
    irk_value operands[2 + IRK_MAX_LOOPS] = {stored, irk_op_operand(view->op, operand)};
    irk_affine map = irk_structured_map(view, operand);
    for (uint32_t i = 0; i < map.result_count; i++) {
        operands[2 + i] = irk_build_index_value(
            builder, irk_build_index(builder, irk_index_of_map(builder, &map, i, point, 0)));
    }
    if (stored.index) {
        return irk_build_value(builder, "memref.store",
                               (irk_op_parts){.operands = operands, .operand_count = 2 + map.result_count});
    }
    return irk_build_value(
        builder, "memref.load",
        (irk_op_parts){IRK_RESULTS(irk_structured_element(view->module, irk_value_type(operands[1]))),
                       .operands = operands + 1, .operand_count = 1 + map.result_count});
}

static void inline_body(const irk_builder *builder, const irk_structured *view,
                        const irk_mixed_number *point) {
    for (irk_op op = irk_next_loop_index(view, view->op); op.index;) {
        irk_op next = irk_next_loop_index(view, op);
        irk_fold_to_value(op, point[irk_loop_of_index(op)].value);
        op = next;
    }
    for (uint32_t i = 0; i < view->operand_count; i++) {
        irk_value argument = irk_block_argument(view->body, i);
        irk_value operand = irk_op_operand(view->op, i);
        if (irk_value_is_used(argument)) {
            irk_value_replace_uses(argument, irk_value_is_memref(operand)
                                                 ? build_access(builder, view, i, point, (irk_value){0})
                                                 : operand);
        }
    }
    irk_move_body(view->body, builder->position);
    for (uint32_t i = view->input_count; i < view->operand_count; i++) {
        build_access(builder, view, i, point,
                     irk_op_operand(irk_block_last_op(view->body), i - view->input_count));
    }
}

void irk_convert_to_loops(const irk_structured *view, irk_op *loops) {
    irk_builder builder = irk_builder_before(view->op);
    irk_value extents[IRK_MAX_LOOPS];
    for (uint32_t i = 0; i < view->loop_count; i++) {
        extents[i] = irk_build_index_value(&builder, irk_build_extent(&builder, view, i));
    }
    irk_value zero = irk_build_index_value(&builder, irk_mixed_constant(0));
    irk_value one = irk_build_index_value(&builder, irk_mixed_constant(1));
    irk_mixed_number point[IRK_MAX_LOOPS] = {0};
    for (uint32_t i = 0; i < view->loop_count; i++) {
        loops[i] = irk_open_for(&builder, zero, extents[i], one, NULL, 0);
        point[i] = irk_mixed_of_value(irk_nest_counter(loops[i], 0));
    }
    irk_structured spelled = *view;
    if (!view->body.index) {
        irk_generalize(view);
        spelled.body = irk_op_entry_block(view->op, 0);
    }
    inline_body(&builder, &spelled, point);
    irk_op_erase(view->op);
}
