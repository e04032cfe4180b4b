#include "dialects/common/shape_rules.h"
#include "ir/analysis/effects.h"
#include "passes/structured/swaps.h"

bool irk_is_uniform_pad(irk_op op) {
    irk_block body = irk_op_is(op, "tensor.pad") ? irk_op_entry_block(op, 0) : (irk_block){op.body, 0};
    bool is_uniform = body.index && !irk_count_sizes(irk_operand_shape(op, 0), 0);
    for (uint32_t i = 0; i < irk_block_argument_count(body) && is_uniform; i++) {
        is_uniform = !irk_value_is_used(irk_block_argument(body, i));
    }
    IRK_FOR_EACH_OP(inner, body) {
        is_uniform = is_uniform && irk_op_is_effect_free(inner);
    }
    return is_uniform;
}

static irk_linear clamped(const irk_builder *builder, irk_linear index, irk_linear most) {
    return irk_index_of(irk_build_maximum(builder, irk_index_constant(0),
                                          irk_index_of(irk_build_minimum(builder, index, most))));
}

/* One dimension of the new op. */
typedef struct {
    irk_mixed_number offset; /* Of the slice of the source. */
    irk_mixed_number size;
    irk_mixed_number low;
    irk_mixed_number high;
} padded_part;

static padded_part part_of(irk_op pad, uint32_t dimension, irk_mixed_number offset, irk_mixed_number size) {
    irk_builder builder = irk_builder_before(pad);
    irk_mixed_number low = irk_mixed_entry(pad, "static_low", "low", dimension);
    if (!irk_mixed_static(low) && !irk_mixed_static(irk_mixed_entry(pad, "static_high", "high", dimension))) {
        return (padded_part){.offset = offset, .size = size};
    }
    irk_linear length = irk_index_of(irk_build_size(&builder, irk_op_operand(pad, 0), dimension));
    irk_linear wanted = irk_index_of(size);
    irk_linear from = irk_index_add(&builder, irk_index_of(offset), -1, irk_index_of(low));
    irk_linear start = clamped(&builder, from, length);
    irk_linear taken = irk_index_add(
        &builder, clamped(&builder, irk_index_add(&builder, from, 1, wanted), length), -1, start);
    irk_linear before = clamped(&builder, irk_index_add(&builder, irk_index_constant(0), -1, from), wanted);
    irk_linear after = irk_index_add(&builder, irk_index_add(&builder, wanted, -1, taken), -1, before);
    /* Even a slice with no elements is not valid if it starts at the end. */
    bool is_at_end = !start.count && !length.count && start.constant == length.constant;
    return (padded_part){is_at_end ? irk_mixed_constant(0) : irk_build_index(&builder, start),
                         irk_build_index(&builder, taken), irk_build_index(&builder, before),
                         irk_build_index(&builder, after)};
}

static void set_amounts(irk_op pad, const char *numbers_name, const char *group,
                        const irk_mixed_number *amounts, uint32_t rank) {
    int64_t numbers[IRK_MAX_LOOPS];
    irk_value values[IRK_MAX_LOOPS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < rank; i++) {
        numbers[i] = irk_mixed_static(amounts[i]);
        values[count] = amounts[i].value;
        count += amounts[i].value.index != 0;
    }
    irk_op_set_operand_group(pad, group, values, count);
    irk_op_set_attribute(pad, irk_string_of(numbers_name),
                         irk_dense_array_attribute(irk_op_module(pad), 64, numbers, rank));
}

void irk_restrict_pad(irk_op pad, const irk_box *box) {
    irk_box source = *box;
    irk_mixed_number low[IRK_MAX_LOOPS];
    irk_mixed_number high[IRK_MAX_LOOPS];
    int64_t sizes[IRK_MAX_LOOPS];
    for (uint32_t i = 0; i < box->rank; i++) {
        padded_part part = part_of(pad, i, box->offsets[i], box->sizes[i]);
        source.offsets[i] = part.offset;
        source.sizes[i] = part.size;
        low[i] = part.low;
        high[i] = part.high;
        int64_t sum = irk_size_sum(irk_mixed_static(part.size),
                                   irk_size_sum(irk_mixed_static(low[i]), irk_mixed_static(high[i])));
        sizes[i] = IRK_MAX(sum, irk_mixed_static(box->sizes[i]));
    }
    irk_builder builder = irk_builder_before(pad);
    irk_op_set_operand(pad, 0, irk_build_slice(&builder, irk_op_operand(pad, 0), &source, 0));
    set_amounts(pad, "static_low", "low", low, box->rank);
    set_amounts(pad, "static_high", "high", high, box->rank);
    irk_value_set_type(irk_op_result(pad, 0),
                       irk_type_with_sizes(irk_op_module(pad), irk_op_result_type(pad, 0), sizes, box->rank));
}
