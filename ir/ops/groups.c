#include "ir/ops/groups.h"

uint32_t irk_segments_slot(const irk_op_definition *row, irk_part_kind kind) {
    if (kind != IRK_OPERAND_PART && kind != IRK_RESULT_PART) {
        return IRK_NO_SLOT;
    }
    irk_slot_encoding encoding =
        kind == IRK_OPERAND_PART ? IRK_SLOT_OPERAND_SEGMENTS : IRK_SLOT_RESULT_SEGMENTS;
    for (uint32_t i = row->slot_count; i-- > 0;) {
        if (row->slots[i].encoding == encoding) {
            return i;
        }
    }
    return IRK_NO_SLOT;
}

static irk_span clamp(uint64_t start, uint64_t count, uint32_t total) {
    start = IRK_MIN(start, total);
    return (irk_span){(uint32_t)start, (uint32_t)IRK_MIN(count, total - start)};
}

static irk_span span_by_sizes(irk_module *module, irk_attribute sizes, uint32_t position, uint32_t total) {
    uint64_t start = 0;
    for (uint32_t i = 0; i < position; i++) {
        start += (uint32_t)irk_array_integer(module, sizes, i);
    }
    return clamp(start, (uint32_t)irk_array_integer(module, sizes, position), total);
}

/* The groups that vary share evenly what the others leave. */
static irk_span span_by_arithmetic(irk_groups groups, uint32_t position, uint32_t total) {
    uint32_t varying = 0;
    uint32_t varying_before = 0;
    for (uint32_t i = 0; i < groups.count; i++) {
        varying += groups.items[i].arity != IRK_SINGLE;
        varying_before += groups.items[i].arity != IRK_SINGLE && i < position;
    }
    if (!varying) {
        return clamp(position, 1, total);
    }
    uint32_t fixed = groups.count - varying;
    uint64_t share = total > fixed ? (total - fixed) / varying : 0;
    return clamp(position - varying_before + varying_before * share,
                 groups.items[position].arity == IRK_SINGLE ? 1 : share, total);
}

irk_span irk_part_span(irk_module *module, const irk_op_definition *row, const irk_node *slots, irk_part part,
                       uint32_t total) {
    if (!irk_part_group(row, part)) {
        return (irk_span){0};
    }
    uint32_t slot = irk_segments_slot(row, part.kind);
    return slot == IRK_NO_SLOT ? span_by_arithmetic(irk_groups_of(row, part.kind), part.position, total)
                               : span_by_sizes(module, irk_node_attribute(slots, slot), part.position, total);
}

IRK_INLINED_ACROSS_FILES uint32_t irk_op_part_total(irk_op op, irk_part_kind kind) {
    switch (kind) {
    case IRK_OPERAND_PART:
        return irk_op_operand_count(op);
    case IRK_RESULT_PART:
        return irk_op_result_count(op);
    case IRK_REGION_PART:
        return irk_op_region_count(op);
    case IRK_SUCCESSOR_PART:
        return irk_op_successor_count(op);
    default:
        return 0;
    }
}

irk_span irk_op_part_span(irk_op op, irk_part part) {
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    irk_groups groups = row ? irk_groups_of(row, part.kind) : (irk_groups){0};
    if (part.position >= groups.count) {
        return (irk_span){0};
    }
    uint32_t total = irk_op_part_total(op, part.kind);
    uint32_t slot = irk_segments_slot(row, part.kind);
    return slot == IRK_NO_SLOT
               ? span_by_arithmetic(groups, part.position, total)
               : span_by_sizes(irk_op_module(op), irk_op_slot(op, slot), part.position, total);
}

static irk_part find_part(irk_op op, const char *name) {
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    return row ? irk_part_find(row, irk_string_of(name)) : (irk_part){IRK_NO_PART, 0};
}

irk_span irk_op_span(irk_op op, const char *name) {
    return irk_op_part_span(op, find_part(op, name));
}

irk_value irk_op_part_value(irk_op op, irk_part part, uint32_t position) {
    irk_span span = irk_op_part_span(op, part);
    if (position >= span.count || part.kind > IRK_RESULT_PART) {
        return (irk_value){op.body, 0};
    }
    return part.kind == IRK_OPERAND_PART ? irk_op_operand(op, span.start + position)
                                         : irk_op_result(op, span.start + position);
}

irk_value irk_op_named_value(irk_op op, const char *name, uint32_t position) {
    return irk_op_part_value(op, find_part(op, name), position);
}

static bool set_segment_size(irk_op op, uint32_t group, uint32_t size) {
    irk_module *module = irk_op_module(op);
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    uint32_t slot = irk_segments_slot(row, IRK_OPERAND_PART);
    if (slot == IRK_NO_SLOT) {
        return true;
    }
    int64_t sizes[IRK_MAX_GROUPS];
    for (uint32_t i = 0; i < row->operands.count; i++) {
        sizes[i] = i == group ? size : irk_array_integer(module, irk_op_slot(op, slot), i);
    }
    return irk_op_set_attribute(op, row->slots[slot].name,
                                irk_dense_array_attribute(module, 32, sizes, row->operands.count));
}

bool irk_op_set_part_operands(irk_op op, irk_part part, const irk_value *values, uint32_t count) {
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    if (!row || part.kind != IRK_OPERAND_PART || !irk_part_group(row, part)) {
        irk_module_fail(irk_op_module(op), irk_op_error(op, IRK_INVALID, "has no such group of operands"));
        return false;
    }
    irk_span span = irk_op_part_span(op, part);
    uint32_t behind = irk_op_operand_count(op) - span.start - span.count;
    irk_value_vector operands = {0};
    if (!irk_vector_resize(irk_op_context(op), &operands, (uint64_t)span.start + count + behind)) {
        return false;
    }
    for (uint32_t i = 0; i < operands.count; i++) {
        bool is_new = i >= span.start && i - span.start < count;
        operands.items[i] =
            is_new ? values[i - span.start] : irk_op_operand(op, i < span.start ? i : i - count + span.count);
    }
    bool is_set = irk_op_set_operands(op, operands.items, operands.count);
    irk_vector_free(irk_op_context(op), &operands);
    return is_set && set_segment_size(op, part.position, count);
}

bool irk_op_set_operand_group(irk_op op, const char *name, const irk_value *values, uint32_t count) {
    return irk_op_set_part_operands(op, find_part(op, name), values, count);
}
