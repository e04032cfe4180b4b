/* The simplifications of tensor that tiling opens up. */
#include "dialects/common/folding.h"
#include "dialects/common/shape_rules.h"
#include "dialects/tensor/slices.h"

/* A cast in the middle goes unless it says more of a size than both ends do. */
static bool fold_cast(irk_op op) {
    irk_op first = irk_value_defining_op(irk_op_operand(op, 0));
    if (!irk_op_is(first, "tensor.cast") || IRK_SAME(first, op)) {
        return false;
    }
    irk_shape source = irk_operand_shape(first, 0);
    irk_shape middle = irk_result_shape(first);
    irk_shape result = irk_result_shape(op);
    bool is_idle =
        irk_compatible_sizes(source, result) && (source.is_ranked || result.is_ranked || !middle.is_ranked);
    for (uint32_t i = 0; i < middle.rank && is_idle; i++) {
        int64_t size = irk_size_at(middle, i);
        is_idle = size == IRK_DYNAMIC || (source.is_ranked && size == irk_size_at(source, i)) ||
                  (result.is_ranked && size == irk_size_at(result, i));
    }
    return is_idle && !IRK_SAME(irk_op_operand(first, 0), irk_op_operand(op, 0)) &&
           irk_op_set_operand(op, 0, irk_op_operand(first, 0));
}

static bool have_same_box(irk_op left, irk_op right) {
    irk_box boxes[2];
    return irk_box_of(left, &boxes[0]) && irk_box_of(right, &boxes[1]) && irk_same_box(&boxes[0], &boxes[1]);
}

static bool fold_extract_slice(irk_op op) {
    irk_op insertion = irk_value_defining_op(irk_op_operand(op, 0));
    if (irk_op_is(insertion, "tensor.insert_slice") &&
        irk_type_equal(irk_op_module(op), irk_op_operand_type(insertion, 0), irk_op_result_type(op, 0)) &&
        have_same_box(insertion, op)) {
        return irk_fold_to_value(op, irk_op_operand(insertion, 0));
    }
    return irk_fold_whole_slice(op);
}

static bool fold_insert_slice(irk_op op) {
    irk_op slice = irk_value_defining_op(irk_op_operand(op, 0));
    if (irk_op_is(slice, "tensor.extract_slice") &&
        IRK_SAME(irk_op_operand(slice, 0), irk_op_operand(op, 1)) && have_same_box(slice, op)) {
        return irk_fold_to_value(op, irk_op_operand(op, 1));
    }
    return irk_fold_whole_slice(op);
}

static bool canonicalize_empty(irk_op op) {
    irk_shape shape = irk_result_shape(op);
    int64_t sizes[IRK_MAX_LOOPS];
    irk_value operands[IRK_MAX_LOOPS];
    uint32_t count = 0;
    if (shape.rank > IRK_MAX_LOOPS) {
        return false;
    }
    for (uint32_t i = 0, next = 0; i < shape.rank; i++) {
        sizes[i] = irk_size_at(shape, i);
        if (sizes[i] == IRK_DYNAMIC) {
            operands[count] = irk_op_operand(op, next++);
            int64_t size = irk_mixed_static(irk_mixed_of_value(operands[count]));
            sizes[i] = size < 0 ? IRK_DYNAMIC : size;
            count += size < 0;
        }
    }
    return count < irk_op_operand_count(op) && irk_op_set_operands(op, operands, count) &&
           irk_refine_result(irk_op_result(op, 0),
                             irk_type_with_sizes(shape.module, shape.type, sizes, shape.rank));
}

static const irk_op_hooks rows[] = {
    {"cast", .fold = fold_cast},
    {"dim", .fold = irk_resolve_dim},
    {"empty", .canonicalize = canonicalize_empty},
    {"extract_slice", .fold = fold_extract_slice, .canonicalize = irk_canonicalize_slice},
    {"insert_slice", .fold = fold_insert_slice, .canonicalize = irk_canonicalize_insertion},
    {"parallel_insert_slice", .canonicalize = irk_canonicalize_insertion},
};

const irk_hook_table irk_tensor_fold = {IRK_OP_HOOKS(rows)};
