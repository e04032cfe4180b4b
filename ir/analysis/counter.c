#include "ir/analysis/counter.h"

#include "ir/entries/affine.h"
#include "ir/ops/width.h"

enum {
    WORD_WIDTH = 64,
};

static uint32_t counter_width(irk_op loop) {
    return irk_value_width(irk_block_argument(irk_op_entry_block(loop, 0), 0));
}

bool irk_loop_is_unsigned(irk_op loop) {
    const char *attribute = irk_op_facts_of(loop)->range.unsigned_attribute;
    return attribute && irk_op_attribute(loop, attribute).id;
}

bool irk_value_is_counter(irk_value value) {
    irk_op loop = irk_block_parent(irk_value_block(value));
    if (!irk_op_facts_of(loop)->range.step.kind ||
        !IRK_SAME(value, irk_block_argument(irk_op_entry_block(loop, 0), 0))) {
        return false;
    }
    uint32_t width = counter_width(loop);
    return width == WORD_WIDTH || (width > 1 && width < WORD_WIDTH && !irk_loop_is_unsigned(loop));
}

static irk_linear read_control(irk_op loop, irk_part part, irk_part operands, uint32_t depth) {
    if (part.kind != IRK_SLOT_PART) {
        return irk_linear_of_value(irk_op_part_value(loop, part, 0), depth);
    }
    irk_module *module = irk_op_module(loop);
    irk_attribute attribute = irk_op_part_attribute(loop, part);
    if (irk_attribute_kind(module, attribute) == IRK_ATTRIBUTE_INTEGER) {
        return (irk_linear){.constant = irk_attribute_integer(module, attribute)};
    }
    return irk_affine_of(module, attribute).result_count == 1
               ? irk_linear_of_map(loop, attribute, irk_op_part_span(loop, operands).start, 0, depth)
               : (irk_linear){.is_unknown = true};
}

irk_counter irk_counter_of(irk_op loop, uint32_t depth) {
    const irk_range_fact *range = &irk_op_facts_of(loop)->range;
    irk_linear step = read_control(loop, range->step, (irk_part){0}, depth);
    return (irk_counter){read_control(loop, range->bounds[0], range->operands[0], depth),
                         read_control(loop, range->bounds[1], range->operands[1], depth),
                         irk_linear_is_at_least(step, 1) ? step.constant : 0};
}

/* The number that the loop takes the constant for. */
static bool read_constant(irk_op loop, irk_linear control, int64_t *number) {
    *number = control.constant;
    if (*number >= 0 || !irk_loop_is_unsigned(loop)) {
        return irk_linear_is_constant(&control);
    }
    uint32_t width = counter_width(loop);
    *number = (int64_t)((uint64_t)*number & (UINT64_MAX >> (WORD_WIDTH - width)));
    return irk_linear_is_constant(&control) && width < WORD_WIDTH;
}

bool irk_loop_constant_range(irk_op loop, irk_trip_range *range) {
    irk_part step = irk_op_facts_of(loop)->range.step;
    if (!step.kind || counter_width(loop) < 2 || counter_width(loop) > WORD_WIDTH) {
        return false;
    }
    irk_counter counter = irk_counter_of(loop, 0);
    int64_t distance = 0;
    if (!read_constant(loop, counter.lower, &range->lower) ||
        !read_constant(loop, counter.upper, &range->upper) ||
        !read_constant(loop, read_control(loop, step, (irk_part){0}, 0), &range->step) || range->step <= 0 ||
        __builtin_sub_overflow(range->upper, range->lower, &distance)) {
        return false;
    }
    range->trips = distance > 0 ? ((distance - 1) / range->step) + 1 : 0;
    return true;
}

bool irk_loop_surely_runs(irk_op loop) {
    irk_trip_range range;
    return irk_loop_constant_range(loop, &range) && range.trips > 0;
}
