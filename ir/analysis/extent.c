#include "ir/analysis/extent.h"

#include "ir/entries/affine.h"
#include "ir/entries/type.h"

static const irk_linear one = {.constant = 1};
static const irk_linear unknown = {.is_unknown = true};

irk_mixed_number irk_mixed_entry(irk_op op, const char *numbers_name, const char *group, uint32_t position) {
    irk_module *module = irk_op_module(op);
    irk_attribute numbers = irk_op_attribute(op, numbers_name);
    uint32_t dynamic_count = 0;
    for (uint32_t i = 0; i < position; i++) {
        dynamic_count += irk_array_integer(module, numbers, i) == IRK_DYNAMIC;
    }
    int64_t number = irk_array_integer(module, numbers, position);
    return (irk_mixed_number){number == IRK_DYNAMIC ? irk_op_named_value(op, group, dynamic_count)
                                                    : (irk_value){op.body, 0},
                              number};
}

static irk_linear slice_entry(irk_op op, const char *numbers_name, const char *group, uint32_t dimension) {
    if (dimension >= irk_attribute_count(irk_op_module(op), irk_op_attribute(op, numbers_name))) {
        return unknown;
    }
    irk_mixed_number entry = irk_mixed_entry(op, numbers_name, group, dimension);
    return entry.number == IRK_DYNAMIC ? irk_linear_of_value(entry.value, IRK_LINEAR_DEPTH)
                                       : (irk_linear){.constant = entry.number};
}

static irk_linear size_of(const irk_node *type, int64_t dimension) {
    bool is_scalable = type->kind == IRK_TYPE_VECTOR && type->bytes.size;
    return irk_node_is_ranked(type) && !is_scalable && dimension < type->number_count &&
                   type->numbers[dimension] != IRK_DYNAMIC
               ? (irk_linear){.constant = type->numbers[dimension]}
               : unknown;
}

irk_extent irk_whole_extent(irk_value whole, uint32_t dimension) {
    return (irk_extent){
        {0}, size_of(irk_type_node(whole.body->module, irk_value_type(whole)), dimension), one};
}

int64_t irk_transfer_dimension(irk_op transfer, uint32_t dimension) {
    irk_affine map = irk_affine_of(irk_op_module(transfer), irk_op_attribute(transfer, "permutation_map"));
    for (uint32_t i = 0; i < map.result_count; i++) {
        irk_affine_term term = irk_affine_result_term(&map, i);
        if (term.kind == IRK_AFFINE_DIMENSION && term.left == dimension) {
            return i;
        }
    }
    return -1;
}

static irk_linear data_size(irk_op op, const irk_footprint *footprint, irk_value whole, uint32_t dimension) {
    irk_module *module = irk_op_module(op);
    irk_type data = irk_op_part_type(op, footprint->data);
    irk_type element = irk_type_element(module, irk_value_type(whole));
    if (irk_type_equal(module, data, element)) {
        return one;
    }
    const irk_node *vector = irk_type_node(module, data);
    int64_t before_vector = (int64_t)irk_type_rank(module, irk_value_type(whole)) - vector->number_count;
    bool is_transfer = footprint->coverage == IRK_TRANSFER;
    if (vector->kind != IRK_TYPE_VECTOR || !irk_type_equal(module, irk_node_type(vector, 0), element) ||
        (before_vector < 0 && !is_transfer)) {
        return unknown;
    }
    int64_t along = is_transfer ? irk_transfer_dimension(op, dimension) : dimension - before_vector;
    return along < 0 ? one : size_of(vector, along);
}

static irk_linear index_of(irk_op op, const irk_footprint *footprint, uint32_t dimension) {
    if (footprint->map.kind) {
        return irk_linear_of_map(op, irk_op_part_attribute(op, footprint->map),
                                 irk_op_part_span(op, footprint->start).start, dimension, IRK_LINEAR_DEPTH);
    }
    return irk_linear_of_value(irk_op_part_value(op, footprint->start, dimension), IRK_LINEAR_DEPTH);
}

/* At most this many. Targets pad elements of other widths in their own ways. */
static irk_linear size_in_bytes(irk_module *module, irk_type type) {
    int64_t count = irk_type_element_count(module, type);
    uint32_t width = irk_type_width(module, irk_type_element(module, type));
    bool is_plain = count >= 0 && width && (width <= 8 || !(width & (width - 1)));
    return is_plain ? irk_linear_add((irk_linear){0}, (width + 7) / 8, (irk_linear){.constant = count})
                    : unknown;
}

irk_extent irk_footprint_extent(irk_op op, const irk_footprint *footprint, irk_value whole,
                                uint32_t dimension) {
    switch (footprint->coverage) {
    case IRK_AT_INDICES:
    case IRK_TRANSFER:
        return (irk_extent){index_of(op, footprint, dimension), data_size(op, footprint, whole, dimension),
                            one};
    case IRK_SLICE:
        return (irk_extent){slice_entry(op, "static_offsets", "offsets", dimension),
                            slice_entry(op, "static_sizes", "sizes", dimension),
                            slice_entry(op, "static_strides", "strides", dimension)};
    case IRK_FROM_BYTE:
        return (irk_extent){index_of(op, footprint, dimension),
                            size_in_bytes(irk_op_module(op), irk_op_result_type(op, 0)), one};
    default:
        return (irk_extent){unknown, unknown, unknown};
    }
}

int64_t irk_extent_length(const irk_extent *extent) {
    if (!irk_linear_is_at_least(extent->size, 1) || !irk_linear_is_at_least(extent->stride, 1)) {
        return -1;
    }
    irk_linear length = irk_linear_add(one, extent->size.constant - 1, extent->stride);
    return length.is_unknown ? -1 : length.constant;
}

bool irk_extent_is_inside(const irk_extent *extent, irk_value whole, uint32_t dimension) {
    int64_t length = irk_extent_length(extent);
    irk_linear room = irk_linear_add(irk_whole_extent(whole, dimension).size, -1, extent->offset);
    return length > 0 && irk_linear_is_at_least(extent->offset, 0) && irk_linear_is_at_least(room, length);
}
