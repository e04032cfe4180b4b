#include "dialects/scf/fold/hooks.h"

#include "dialects/arith/fold/rows.h"

bool irk_move_body(irk_block block, irk_position position) {
    while (!irk_block_is_bare(block)) {
        if (!irk_op_move(irk_block_first_op(block), position, NULL).index) {
            return false;
        }
    }
    return true;
}

bool irk_replace_by_block(irk_op op, irk_block block) {
    return irk_move_body(block, irk_before(op)) && irk_fold_to_operands(op, irk_block_last_op(block));
}

irk_op irk_rebuild_with_results(irk_op op, const irk_type_vector *types) {
    irk_value_vector operands = {0};
    irk_op rebuilt = {op.body, 0};
    if (irk_append_operands(op, 0, irk_op_operand_count(op), &operands)) {
        irk_op_parts parts = {.kind = irk_op_kind_of(op),
                              .location = irk_op_location(op),
                              .operands = operands.items,
                              .operand_count = operands.count,
                              .result_types = types->items,
                              .result_count = types->count,
                              .region_count = irk_op_region_count(op)};
        rebuilt = irk_op_create_with(irk_before(op), &parts, irk_op_attributes_of(op));
    }
    irk_vector_free(irk_op_context(op), &operands);
    irk_region from = irk_op_region(op, 0);
    IRK_FOR_EACH_REGION(to, rebuilt) {
        irk_region_move_blocks(from, to, (irk_block){op.body, 0});
        from = irk_region_next(from);
    }
    return rebuilt;
}

bool irk_append_result_types(irk_op op, irk_type_vector *types) {
    bool is_whole = true;
    for (uint32_t i = 0; i < irk_op_result_count(op) && is_whole; i++) {
        is_whole = irk_vector_push(irk_op_context(op), types, irk_op_result_type(op, i));
    }
    return is_whole;
}

bool irk_replace_by_results(irk_op op, irk_op other, uint32_t first) {
    irk_value_vector values = {0};
    bool is_done = other.index && irk_vector_resize(irk_op_context(op), &values, irk_op_result_count(op));
    for (uint32_t i = 0; i < values.count; i++) {
        values.items[i] = irk_op_result(other, first + i);
    }
    is_done = is_done && irk_op_replace(op, values.items, values.count);
    irk_vector_free(irk_op_context(op), &values);
    return is_done;
}

bool irk_replace_by_inits(irk_op op) {
    irk_value_vector values = {0};
    uint32_t count = irk_op_result_count(op);
    bool is_done = irk_append_operands(op, irk_op_operand_count(op) - count, count, &values) &&
                   irk_fold_to_values(op, values.items, count);
    irk_vector_free(irk_op_context(op), &values);
    return is_done;
}

__extension__ typedef __int128 wide_number;

static bool read_bound(irk_mixed_number bound, bool is_unsigned, wide_number *number) {
    if (!bound.value.index) {
        *number = bound.number;
        return true;
    }
    irk_element element;
    bool is_known = irk_element_open_constant(bound.value, &element) &&
                    (element.bits.width <= 64 || irk_bits_length(element.bits) < 64);
    if (is_known) {
        uint64_t bits = irk_bits_window(element.bits, 0, !is_unsigned);
        *number = is_unsigned ? (wide_number)bits : (wide_number)(int64_t)bits;
    }
    irk_element_close(bound.value.body->module, &element);
    return is_known;
}

/* Known for constant bounds, and where the upper one is the lower plus a constant that cannot wrap. */
static bool read_extent(irk_loop_range range, wide_number *extent) {
    wide_number lower = 0;
    if (read_bound(range.lower, range.is_unsigned, &lower) &&
        read_bound(range.upper, range.is_unsigned, extent)) {
        *extent -= lower;
        return true;
    }
    if (!range.lower.value.index || !range.upper.value.index) {
        return false;
    }
    irk_op sum = irk_value_defining_op(range.upper.value);
    *extent = 0;
    return IRK_SAME(range.lower.value, range.upper.value) ||
           (irk_op_is(sum, "arith.addi") && IRK_SAME(irk_op_operand(sum, 0), range.lower.value) &&
            (irk_overflow_flags(sum) & (range.is_unsigned ? IRK_NO_UNSIGNED_WRAP : IRK_NO_SIGNED_WRAP)) &&
            read_bound((irk_mixed_number){irk_op_operand(sum, 1), 0}, range.is_unsigned, extent));
}

irk_trip_class irk_classify_range(irk_loop_range range) {
    wide_number extent = 0;
    wide_number step = 0;
    if (!read_extent(range, &extent)) {
        return IRK_RUNS_UNKNOWN;
    }
    if (extent <= 0) {
        return IRK_RUNS_NEVER;
    }
    if (!read_bound(range.step, range.is_unsigned, &step) || step <= 0) {
        return IRK_RUNS_UNKNOWN;
    }
    return extent <= step ? IRK_RUNS_ONCE : IRK_RUNS_OFTEN;
}
