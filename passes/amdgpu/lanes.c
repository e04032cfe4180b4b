#include "passes/amdgpu/lanes.h"

#include "ir/entries/type.h"

irk_lane_shape irk_lane_shape_of_type(irk_module *module, irk_type type) {
    irk_lane_shape shape = {0};
    const irk_node *node = irk_type_node(module, type);
    int64_t count = 1;
    if (node->kind == IRK_TYPE_VECTOR) {
        bool is_scalable = node->bytes.size != 0;
        count = is_scalable ? 0 : irk_type_element_count(module, type);
        shape.is_vector = true;
        shape.rank = irk_type_rank(module, type);
        type = irk_type_element(module, type);
    }
    shape.bits = irk_type_width(module, type);
    shape.is_float = irk_type_kind(module, type) == IRK_TYPE_FLOAT;
    if (count > 0 && count <= IRK_LONGEST_VECTOR && shape.bits && shape.bits <= 2 * IRK_REGISTER_BITS) {
        shape.count = (uint32_t)count;
    }
    return shape;
}

irk_lane_shape irk_lane_shape_of(irk_value value) {
    return value.index ? irk_lane_shape_of_type(value.body->module, irk_value_type(value))
                       : (irk_lane_shape){0};
}

/* A run of `count` elements of a vector of one dimension, at the one position in the attribute `name`. */
static bool find_run(irk_gather *gather, const char *name, irk_lane_shape whole, uint32_t count) {
    irk_module *module = irk_op_module(gather->op);
    irk_attribute positions = irk_op_attribute(gather->op, name);
    int64_t first = irk_array_integer(module, positions, 0);
    gather->first = (uint32_t)first;
    return whole.rank == 1 && irk_attribute_count(module, positions) == 1 && first >= 0 &&
           first <= (int64_t)whole.count - count;
}

irk_gather irk_gather_of(irk_op op) {
    irk_gather gather = {.op = op};
    if (!op.index || !irk_op_kind_of(op)->definition ||
        !irk_string_is(irk_op_kind_of(op)->dialect, "vector")) {
        return gather;
    }
    irk_lane_shape source = irk_lane_shape_of(irk_op_operand(op, 0));
    irk_lane_shape result = irk_lane_shape_of(irk_op_result(op, 0));
    if (!source.count || !result.count) {
        return gather;
    }
    gather.source_count = source.count;
    if (irk_op_is(op, "vector.from_elements")) {
        gather.kind = IRK_GATHER_OPERANDS;
    } else if (irk_op_is(op, "vector.broadcast") && source.count == 1) {
        gather.kind = IRK_GATHER_SPLAT;
    } else if (irk_op_is(op, "vector.shuffle") && source.rank == 1) {
        gather.kind = IRK_GATHER_SHUFFLE;
        gather.mask = irk_op_attribute(op, "mask");
    } else if (irk_op_is(op, "vector.shape_cast") ||
               (irk_op_is(op, "vector.extract") &&
                find_run(&gather, "static_position", source, result.count)) ||
               (irk_op_is(op, "vector.extract_strided_slice") &&
                find_run(&gather, "offsets", source, result.count))) {
        gather.kind = IRK_GATHER_RUN;
    } else if ((irk_op_is(op, "vector.insert") &&
                find_run(&gather, "static_position", result, source.count)) ||
               (irk_op_is(op, "vector.insert_strided_slice") &&
                find_run(&gather, "offsets", result, source.count))) {
        gather.kind = IRK_GATHER_INSERT;
    }
    return gather;
}

static irk_lane_element shuffle_source(const irk_gather *gather, uint32_t position) {
    int64_t pick = irk_array_integer(irk_op_module(gather->op), gather->mask, position);
    if (pick < 0) {
        return (irk_lane_element){0};
    }
    bool is_second = pick >= gather->source_count;
    return (irk_lane_element){irk_op_operand(gather->op, is_second),
                              (uint32_t)pick - (is_second ? gather->source_count : 0)};
}

irk_lane_element irk_gather_source(const irk_gather *gather, uint32_t position) {
    irk_value first = irk_op_operand(gather->op, 0);
    switch (gather->kind) {
    case IRK_GATHER_RUN:
        return (irk_lane_element){first, gather->first + position};
    case IRK_GATHER_SPLAT:
        return (irk_lane_element){first, 0};
    case IRK_GATHER_OPERANDS:
        return (irk_lane_element){irk_op_operand(gather->op, position), 0};
    case IRK_GATHER_SHUFFLE:
        return shuffle_source(gather, position);
    case IRK_GATHER_INSERT:
        if (position >= gather->first && position - gather->first < gather->source_count) {
            return (irk_lane_element){first, position - gather->first};
        }
        return (irk_lane_element){irk_op_operand(gather->op, 1), position};
    default:
        return (irk_lane_element){0};
    }
}
