#include "dialects/tensor/slices.h"

#include "dialects/common/folding.h"
#include "dialects/common/shape_rules.h"

enum {
    LIST_COUNT = 3,
};

bool irk_op_is_slice(irk_op op) {
    return irk_op_is(op, "tensor.extract_slice") || irk_op_is(op, "memref.subview");
}

static void read_list(irk_op op, irk_attribute numbers, uint32_t rank, uint32_t *next_operand,
                      irk_mixed_number *list) {
    for (uint32_t i = 0; i < rank; i++) {
        int64_t number = irk_array_integer(irk_op_module(op), numbers, i);
        list[i] = (irk_mixed_number){
            number == IRK_DYNAMIC ? irk_op_operand(op, (*next_operand)++) : (irk_value){0}, number};
    }
}

bool irk_box_of(irk_op op, irk_box *box) {
    irk_attribute offsets = irk_op_attribute(op, "static_offsets");
    box->rank = irk_attribute_count(irk_op_module(op), offsets);
    if (box->rank > IRK_MAX_LOOPS) {
        return false;
    }
    uint32_t next_operand = irk_op_is_slice(op) ? 1 : 2;
    read_list(op, offsets, box->rank, &next_operand, box->offsets);
    read_list(op, irk_op_attribute(op, "static_sizes"), box->rank, &next_operand, box->sizes);
    read_list(op, irk_op_attribute(op, "static_strides"), box->rank, &next_operand, box->strides);
    return true;
}

bool irk_same_box(const irk_box *left, const irk_box *right) {
    bool is_same = left->rank == right->rank;
    for (uint32_t i = 0; i < left->rank && is_same; i++) {
        is_same = irk_same_index(left->offsets[i], right->offsets[i]) &&
                  irk_same_index(left->sizes[i], right->sizes[i]) &&
                  irk_same_index(left->strides[i], right->strides[i]);
    }
    return is_same;
}

bool irk_box_is_dense(const irk_box *box) {
    bool is_dense = true;
    for (uint32_t i = 0; i < box->rank && is_dense; i++) {
        is_dense = irk_same_index(box->strides[i], irk_mixed_constant(1));
    }
    return is_dense;
}

static irk_shape shape_of(irk_value value) {
    return irk_shape_of(value.body->module, irk_value_type(value));
}

bool irk_can_slice(irk_value whole) {
    irk_shape shape = shape_of(whole);
    irk_layout layout;
    return shape.rank <= IRK_MAX_LOOPS &&
           (shape.node->kind == IRK_TYPE_TENSOR || irk_layout_of(shape, &layout));
}

/* Of several dimensions of size 1, those of a memref are told apart by their strides. */
uint64_t irk_dropped_dimensions(irk_op op, const irk_box *box, irk_type part) {
    irk_shape kept = irk_shape_of(irk_op_module(op), part);
    irk_layout from;
    irk_layout to;
    bool has_strides =
        kept.rank < box->rank && irk_layout_of(kept, &to) && irk_layout_of(irk_operand_shape(op, 0), &from);
    uint64_t dropped = 0;
    for (uint32_t i = 0, next = 0; i < box->rank; i++) {
        bool stays =
            next < kept.rank && irk_size_at(kept, next) == irk_mixed_static(box->sizes[i]) &&
            (!has_strides ||
             to.strides[next] == irk_size_product(from.strides[i], irk_mixed_static(box->strides[i])));
        next += stays;
        dropped |= stays ? 0 : irk_loop_bit(i);
    }
    return dropped;
}

static irk_type slice_type(irk_shape whole, const irk_box *box, uint64_t dropped) {
    int64_t sizes[IRK_MAX_LOOPS];
    irk_layout layout;
    bool is_memref = whole.node->kind == IRK_TYPE_MEMREF && irk_layout_of(whole, &layout);
    uint32_t rank = 0;
    for (uint32_t i = 0; i < box->rank; i++) {
        sizes[rank] = irk_mixed_static(box->sizes[i]);
        if (is_memref) {
            int64_t stride = layout.strides[i];
            layout.offset =
                irk_size_sum(layout.offset, irk_size_product(stride, irk_mixed_static(box->offsets[i])));
            layout.strides[rank] = irk_size_product(stride, irk_mixed_static(box->strides[i]));
        }
        rank += !(dropped & irk_loop_bit(i));
    }
    if (!is_memref) {
        return irk_type_with_sizes(whole.module, whole.type, sizes, rank);
    }
    return irk_memref_type(whole.module, sizes, rank, whole.element,
                           irk_strided_layout(whole.module, layout.offset, layout.strides, rank),
                           irk_memory_space(whole));
}

/* The operands and the inherent attributes of one of the four ops. */
typedef struct {
    irk_value operands[2 + (LIST_COUNT * IRK_MAX_LOOPS)];
    uint32_t operand_count;
    irk_named_attribute attributes[LIST_COUNT + 1];
} slice_parts;

/* `part` is none but for an insertion. */
static void list_parts(irk_value part, irk_value whole, const irk_box *box, slice_parts *parts) {
    static const char *const names[] = {"static_offsets", "static_sizes", "static_strides"};
    const irk_mixed_number *lists[] = {box->offsets, box->sizes, box->strides};
    irk_module *module = whole.body->module;
    int64_t segments[2 + LIST_COUNT] = {1, 1};
    uint32_t leading = part.index ? 2 : 1;
    parts->operands[0] = part;
    parts->operands[leading - 1] = whole;
    parts->operand_count = leading;
    for (uint32_t list = 0; list < LIST_COUNT; list++) {
        int64_t numbers[IRK_MAX_LOOPS];
        uint32_t first = parts->operand_count;
        for (uint32_t i = 0; i < box->rank; i++) {
            numbers[i] = irk_mixed_static(lists[list][i]);
            parts->operands[parts->operand_count] = lists[list][i].value;
            parts->operand_count += lists[list][i].value.index != 0;
        }
        segments[leading + list] = parts->operand_count - first;
        parts->attributes[list] = (irk_named_attribute){
            irk_string_of(names[list]), irk_dense_array_attribute(module, 64, numbers, box->rank)};
    }
    parts->attributes[LIST_COUNT] = IRK_NAMED(
        "operandSegmentSizes", irk_dense_array_attribute(module, 32, segments, leading + LIST_COUNT));
}

static irk_op build_with(const irk_builder *builder, const char *name, const slice_parts *parts,
                         irk_type result) {
    return irk_build(builder, name,
                     (irk_op_parts){.operands = parts->operands,
                                    .operand_count = parts->operand_count,
                                    .result_types = &result,
                                    .result_count = result.id != 0,
                                    .attributes = parts->attributes,
                                    .attribute_count = IRK_COUNT_OF(parts->attributes)});
}

irk_value irk_build_slice(const irk_builder *builder, irk_value whole, const irk_box *box, uint64_t dropped) {
    slice_parts parts;
    list_parts((irk_value){0}, whole, box, &parts);
    const char *name = irk_value_is_memref(whole) ? "memref.subview" : "tensor.extract_slice";
    return irk_op_result(build_with(builder, name, &parts, slice_type(shape_of(whole), box, dropped)), 0);
}

irk_op irk_build_insertion(const irk_builder *builder, irk_value part, irk_value whole, const irk_box *box) {
    slice_parts parts;
    list_parts(part, whole, box, &parts);
    if (irk_op_is(irk_block_parent(builder->position.block), "scf.forall.in_parallel")) {
        return build_with(builder, "tensor.parallel_insert_slice", &parts, (irk_type){0});
    }
    return build_with(builder, "tensor.insert_slice", &parts, irk_value_type(whole));
}

static bool set_parts(irk_op op, irk_value part, irk_value whole, const irk_box *box) {
    slice_parts parts;
    list_parts(part, whole, box, &parts);
    bool is_done = irk_op_set_operands(op, parts.operands, parts.operand_count);
    for (size_t i = 0; i < IRK_COUNT_OF(parts.attributes) && is_done; i++) {
        is_done = irk_op_set_attribute(op, parts.attributes[i].name, parts.attributes[i].value);
    }
    return is_done;
}

bool irk_compose_boxes(const irk_builder *builder, irk_op outer, irk_box *box, uint64_t *dropped) {
    irk_box whole;
    if (!irk_box_of(outer, &whole)) {
        return false;
    }
    bool is_slice = irk_op_is_slice(outer);
    uint64_t outer_dropped = irk_dropped_dimensions(
        outer, &whole, is_slice ? irk_op_result_type(outer, 0) : irk_op_operand_type(outer, 0));
    uint64_t all_dropped = outer_dropped;
    for (uint32_t i = 0, inner = 0; i < whole.rank; i++) {
        if (outer_dropped & irk_loop_bit(i)) {
            continue;
        }
        irk_linear stride = irk_index_of(whole.strides[i]);
        irk_linear skipped =
            irk_index_combine(builder, IRK_AFFINE_MUL, irk_index_of(box->offsets[inner]), stride);
        whole.offsets[i] =
            irk_build_index(builder, irk_index_add(builder, irk_index_of(whole.offsets[i]), 1, skipped));
        whole.strides[i] = irk_build_index(
            builder, irk_index_combine(builder, IRK_AFFINE_MUL, irk_index_of(box->strides[inner]), stride));
        whole.sizes[i] = box->sizes[inner];
        all_dropped |= *dropped & irk_loop_bit(inner++) ? irk_loop_bit(i) : 0;
    }
    *box = whole;
    *dropped = all_dropped;
    return true;
}

bool irk_fold_whole_slice(irk_op op) {
    irk_value source = irk_op_operand(op, 0);
    irk_box box;
    bool is_whole = irk_type_equal(irk_op_module(op), irk_value_type(source), irk_op_result_type(op, 0)) &&
                    irk_box_of(op, &box) && irk_box_is_dense(&box);
    for (uint32_t i = 0; is_whole && i < box.rank; i++) {
        is_whole = irk_same_index(box.offsets[i], irk_mixed_constant(0)) &&
                   irk_same_index(box.sizes[i], irk_mixed_constant(irk_size_at(shape_of(source), i)));
    }
    return is_whole && irk_fold_to_value(op, source);
}

static bool take_constants(irk_mixed_number *list, uint32_t count, int64_t least) {
    bool is_changed = false;
    for (uint32_t i = 0; i < count; i++) {
        irk_mixed_number constant = irk_mixed_of_value(list[i].value);
        if (list[i].value.index && irk_mixed_static(constant) >= least) {
            list[i] = constant;
            is_changed = true;
        }
    }
    return is_changed;
}

static bool take_all_constants(irk_box *box) {
    bool has_offsets = take_constants(box->offsets, box->rank, 0);
    bool has_sizes = take_constants(box->sizes, box->rank, 0);
    return take_constants(box->strides, box->rank, 1) || has_offsets || has_sizes;
}

/* A slice that may never be reached can be out of bounds, but is not valid once that shows in its lists. */
static bool is_valid_in(const irk_box *box, irk_value whole) {
    irk_shape shape = shape_of(whole);
    for (uint32_t i = 0; i < box->rank; i++) {
        int64_t offset = irk_mixed_static(box->offsets[i]);
        int64_t reach = irk_size_product(irk_size_sum(irk_mixed_static(box->sizes[i]), -1),
                                         irk_mixed_static(box->strides[i]));
        int64_t last = IRK_MAX(offset, irk_size_sum(offset, reach));
        if ((offset < 0 && offset != IRK_DYNAMIC) ||
            (irk_size_at(shape, i) != IRK_DYNAMIC && last >= irk_size_at(shape, i))) {
            return false;
        }
    }
    return true;
}

/* A slice of a tensor with an encoding may have another one. */
static bool can_retype(irk_value whole, irk_type part) {
    irk_module *module = whole.body->module;
    return irk_can_slice(whole) &&
           (irk_value_is_memref(whole) || irk_node_attribute(shape_of(whole).node, 1).id ==
                                              irk_node_attribute(irk_type_node(module, part), 1).id);
}

static bool reslice(irk_op op, irk_value source, const irk_box *box, uint64_t dropped) {
    return is_valid_in(box, source) && set_parts(op, (irk_value){0}, source, box) &&
           irk_refine_result(irk_op_result(op, 0), slice_type(shape_of(source), box, dropped));
}

bool irk_canonicalize_slice(irk_op op) {
    irk_value source = irk_before_widening(irk_op_operand(op, 0));
    irk_box box;
    if (!can_retype(source, irk_op_result_type(op, 0)) || !irk_box_of(op, &box)) {
        return false;
    }
    uint64_t dropped = irk_dropped_dimensions(op, &box, irk_op_result_type(op, 0));
    return (take_all_constants(&box) || !IRK_SAME(source, irk_op_operand(op, 0))) &&
           reslice(op, source, &box, dropped);
}

bool irk_merge_slices(irk_op op) {
    irk_op outer = irk_value_defining_op(irk_op_operand(op, 0));
    irk_box box;
    if (!irk_op_is_slice(outer) || IRK_SAME(outer, op) ||
        !can_retype(irk_op_operand(outer, 0), irk_op_result_type(op, 0)) || !irk_box_of(op, &box)) {
        return false;
    }
    irk_builder builder = irk_builder_before(op);
    uint64_t dropped = irk_dropped_dimensions(op, &box, irk_op_result_type(op, 0));
    return irk_compose_boxes(&builder, outer, &box, &dropped) &&
           reslice(op, irk_op_operand(outer, 0), &box, dropped);
}

bool irk_canonicalize_insertion(irk_op op) {
    irk_value old_part = irk_op_operand(op, 0);
    irk_value part = irk_before_widening(old_part);
    bool has_result = irk_op_result_count(op);
    irk_value whole = has_result ? irk_before_widening(irk_op_operand(op, 1)) : irk_op_operand(op, 1);
    irk_box box;
    if (!irk_box_of(op, &box)) {
        return false;
    }
    uint64_t dropped = irk_dropped_dimensions(op, &box, irk_value_type(old_part));
    bool is_changed =
        take_all_constants(&box) || !IRK_SAME(part, old_part) || !IRK_SAME(whole, irk_op_operand(op, 1));
    for (uint32_t i = 0, next = 0; i < box.rank && is_changed; i++) {
        int64_t size = dropped & irk_loop_bit(i) ? IRK_DYNAMIC : irk_size_at(shape_of(part), next++);
        is_changed = irk_may_be_equal(size, irk_mixed_static(box.sizes[i]));
        box.sizes[i] = size == IRK_DYNAMIC ? box.sizes[i] : irk_mixed_constant(size);
    }
    if (!is_changed || !is_valid_in(&box, whole)) {
        return false;
    }
    irk_builder builder = irk_builder_before(has_result ? op : irk_op_parent(op));
    part = irk_build_shape_cast(&builder, part, slice_type(shape_of(part), &box, dropped));
    return set_parts(op, part, whole, &box) &&
           (!has_result || irk_refine_result(irk_op_result(op, 0), irk_value_type(whole)));
}
