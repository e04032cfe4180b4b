/* In each group of dimensions that a reshape joins, a run of elements is a box only if it has all of the last
 * dimensions, a part of the one before those, and one index of the others. */
#include "dialects/common/folding.h"
#include "dialects/common/shape_rules.h"
#include "passes/structured/nest.h"
#include "passes/structured/swaps.h"

typedef struct {
    irk_builder builder;
    irk_shape expanded;
    irk_box *wide;   /* In the expanded tensor. */
    irk_box *narrow; /* In the collapsed one. */
} reshaping;

static bool can_collapse(const reshaping *work, irk_span group) {
    bool is_partial = false;
    for (uint32_t i = group.start; i < group.start + group.count; i++) {
        int64_t length = irk_size_at(work->expanded, i);
        int64_t size = irk_mixed_static(work->wide->sizes[i]);
        if ((i > group.start && length == IRK_DYNAMIC) ||
            (is_partial &&
             (size != length || !irk_same_index(work->wide->offsets[i], irk_mixed_constant(0))))) {
            return false;
        }
        is_partial |= size != 1;
    }
    return true;
}

static void collapse(const reshaping *work, irk_span group, uint32_t dimension) {
    const irk_builder *builder = &work->builder;
    irk_linear offset = irk_index_constant(0);
    irk_linear size = irk_index_constant(1);
    for (uint32_t i = group.start; i < group.start + group.count; i++) {
        int64_t length = i > group.start ? irk_size_at(work->expanded, i) : 0;
        offset = irk_index_add(builder, irk_index_of(work->wide->offsets[i]), length, offset);
        size = irk_index_combine(builder, IRK_AFFINE_MUL, size, irk_index_of(work->wide->sizes[i]));
    }
    work->narrow->offsets[dimension] = irk_build_index(builder, offset);
    work->narrow->sizes[dimension] = irk_build_index(builder, size);
}

static bool is_multiple(irk_mixed_number index, int64_t divisor) {
    irk_linear sum = irk_index_of(index);
    bool is = sum.constant % divisor == 0;
    for (uint32_t i = 0; i < sum.count && is; i++) {
        irk_op loop = irk_block_parent(irk_value_block(sum.terms[i].value));
        int64_t step = 1;
        if (irk_op_is(loop, "scf.for") && IRK_SAME(sum.terms[i].value, irk_nest_counter(loop, 0))) {
            irk_nest_range range = irk_nest_range_of(loop, 0);
            step = irk_mixed_static(range.lower) ? 1 : IRK_MAX(irk_mixed_static(range.step), 1);
        }
        is = !__builtin_mul_overflow(step, sum.terms[i].factor, &step) && step % divisor == 0;
    }
    return is;
}

/* The first dimension of the group whose size is not 1, or the last. It takes what the others leave. */
static uint32_t leading_dimension(const reshaping *work, irk_span group) {
    uint32_t first = group.start;
    while (first + 1 < group.start + group.count && irk_size_at(work->expanded, first) == 1) {
        first++;
    }
    return first;
}

/* Also sets the sizes in the wide box. */
static bool can_expand(const reshaping *work, irk_span group, uint32_t dimension) {
    irk_mixed_number size = work->narrow->sizes[dimension];
    uint32_t leading = leading_dimension(work, group);
    int64_t inner = 1;
    for (uint32_t i = group.start + group.count; i-- > group.start;) {
        int64_t length = i == leading ? 1 : irk_size_at(work->expanded, i);
        int64_t part = length == 1 ? 1 : IRK_MIN(length, irk_mixed_static(size));
        if (part < 1 || length % part || (part > 1 && irk_mixed_static(size) % part) ||
            __builtin_mul_overflow(inner, part, &inner)) {
            return false;
        }
        size = part > 1 ? irk_mixed_constant(irk_mixed_static(size) / part) : size;
        work->wide->sizes[i] = irk_mixed_constant(part);
    }
    work->wide->sizes[leading] = size;
    return is_multiple(work->narrow->offsets[dimension], inner);
}

static void expand(const reshaping *work, irk_span group, uint32_t dimension) {
    const irk_builder *builder = &work->builder;
    irk_linear rest = irk_index_of(work->narrow->offsets[dimension]);
    uint32_t leading = leading_dimension(work, group);
    for (uint32_t i = group.start + group.count; i-- > group.start;) {
        int64_t length = irk_size_at(work->expanded, i);
        if (i == leading) {
            work->wide->offsets[i] = irk_build_index(builder, rest);
        } else if (irk_mixed_static(work->wide->sizes[i]) == length) {
            work->wide->offsets[i] = irk_mixed_constant(0);
        } else {
            work->wide->offsets[i] = irk_build_index(
                builder, irk_index_combine(builder, IRK_AFFINE_MOD, rest, irk_index_constant(length)));
        }
        rest = i > leading
                   ? irk_index_combine(builder, IRK_AFFINE_FLOOR_DIV, rest, irk_index_constant(length))
                   : rest;
    }
}

static bool translate_box(const reshaping *work, irk_op reshape, bool is_expansion) {
    irk_module *module = irk_op_module(reshape);
    irk_attribute groups = irk_op_attribute(reshape, "reassociation");
    irk_span spans[IRK_MAX_LOOPS];
    for (uint32_t i = 0, start = 0; i < work->narrow->rank; start += spans[i++].count) {
        spans[i] = (irk_span){start, irk_attribute_count(module, irk_array_element(module, groups, i))};
        if (!(is_expansion ? can_collapse(work, spans[i]) : can_expand(work, spans[i], i))) {
            return false;
        }
    }
    for (uint32_t i = 0; i < work->narrow->rank; i++) {
        (is_expansion ? collapse : expand)(work, spans[i], i);
    }
    return true;
}

/* A copy of the reshape that gives `part` the sizes of a box. */
static irk_value build_reshape(const irk_builder *builder, irk_op model, irk_value part, const irk_box *box) {
    irk_module *module = irk_op_module(model);
    bool is_expansion = irk_op_is(model, "tensor.expand_shape");
    int64_t sizes[IRK_MAX_LOOPS];
    irk_value operands[1 + IRK_MAX_LOOPS] = {part};
    uint32_t count = 1;
    for (uint32_t i = 0; i < box->rank; i++) {
        sizes[i] = irk_mixed_static(box->sizes[i]);
        operands[count] = box->sizes[i].value;
        count += is_expansion && box->sizes[i].value.index;
    }
    irk_op copy = irk_op_clone(model, builder->position, NULL);
    irk_op_set_operands(copy, operands, count);
    if (is_expansion) {
        irk_op_set_attribute(copy, IRK_LITERAL("static_output_shape"),
                             irk_dense_array_attribute(module, 64, sizes, box->rank));
    }
    irk_value_set_type(irk_op_result(copy, 0),
                       irk_type_with_sizes(module, irk_op_result_type(model, 0), sizes, box->rank));
    return irk_op_result(copy, 0);
}

irk_op irk_swap_with_reshape(irk_op slice) {
    irk_op none = {slice.body, 0};
    irk_op reshape = irk_value_defining_op(irk_op_operand(slice, 0));
    bool is_expansion = irk_op_is(reshape, "tensor.expand_shape");
    if (!is_expansion && !irk_op_is(reshape, "tensor.collapse_shape")) {
        return none;
    }
    irk_shape source = irk_operand_shape(reshape, 0);
    irk_box given;
    if (!source.rank || source.rank > IRK_MAX_LOOPS || irk_count_sizes(source, 0) ||
        !irk_box_of(slice, &given) || !given.rank || !irk_box_is_dense(&given) ||
        given.rank != irk_result_shape(slice).rank) {
        return none;
    }
    irk_box found = {.rank = source.rank};
    for (uint32_t i = 0; i < found.rank; i++) {
        found.strides[i] = irk_mixed_constant(1);
    }
    for (uint32_t i = 0; i < given.rank; i++) {
        given.sizes[i] = irk_index_of(given.sizes[i]).count
                             ? given.sizes[i]
                             : irk_mixed_constant(irk_index_of(given.sizes[i]).constant);
    }
    reshaping work = {irk_builder_before(slice), is_expansion ? irk_result_shape(reshape) : source,
                      is_expansion ? &given : &found, is_expansion ? &found : &given};
    if (!translate_box(&work, reshape, is_expansion)) {
        return none;
    }
    irk_value part = irk_build_slice(&work.builder, irk_op_operand(reshape, 0), &found, 0);
    irk_value reshaped = build_reshape(&work.builder, reshape, part, &given);
    irk_fold_to_value(slice, irk_build_shape_cast(&work.builder, reshaped, irk_op_result_type(slice, 0)));
    return irk_value_defining_op(part);
}
