#include "dialects/common/folding.h"

enum {
    MOST_FOLDS_IN_PLACE = 8,
};

bool irk_op_read_branch(irk_op op, irk_index_vector *starts) {
    const irk_branch_hooks *branch = irk_op_kind_of(op)->hooks.branch;
    if (!branch || !irk_vector_resize(irk_op_context(op), starts, irk_op_successor_count(op) + 1)) {
        return false;
    }
    branch->read(op, starts->items);
    return true;
}

bool irk_append_operands(irk_op op, uint32_t first, uint32_t count, irk_value_vector *values) {
    if (!irk_vector_reserve(irk_op_context(op), values, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        values->items[values->count++] = irk_op_operand(op, first + i);
    }
    return true;
}

bool irk_fold_to_values(irk_op op, const irk_value *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!values[i].index || irk_value_defining_op(values[i]).index == op.index) {
            return false;
        }
    }
    return irk_op_replace(op, values, count);
}

bool irk_fold_to_value(irk_op op, irk_value value) {
    return irk_fold_to_values(op, &value, 1);
}

bool irk_fold_to_operands(irk_op op, irk_op holder) {
    irk_value_vector values = {0};
    bool is_done = irk_append_operands(holder, 0, irk_op_result_count(op), &values) &&
                   irk_fold_to_values(op, values.items, values.count);
    irk_vector_free(irk_op_context(op), &values);
    return is_done;
}

static inline bool is_constant_operand(irk_op op, uint32_t position) {
    return irk_op_has_trait(irk_value_defining_op(irk_op_operand(op, position)), IRK_TRAIT_CONSTANT);
}

/* Swaps neighbours until the constants stand last, which keeps the order among them and among the others. */
static bool move_constants_last(irk_op op) {
    bool is_changed = false;
    for (uint32_t end = 1; end < irk_op_operand_count(op); end++) {
        for (uint32_t i = end; i > 0 && is_constant_operand(op, i - 1) && !is_constant_operand(op, i); i--) {
            irk_value constant = irk_op_operand(op, i - 1);
            irk_op_set_operand(op, i - 1, irk_op_operand(op, i));
            is_changed = irk_op_set_operand(op, i, constant);
        }
    }
    return is_changed;
}

static bool casts_nothing(irk_op op) {
    bool is_same = irk_op_operand_count(op) && irk_op_operand_count(op) == irk_op_result_count(op);
    for (uint32_t i = 0; i < irk_op_operand_count(op) && is_same; i++) {
        is_same = irk_type_equal(irk_op_module(op), irk_op_operand_type(op, i), irk_op_result_type(op, i));
    }
    return is_same;
}

/* Folds f(x, x) and f(f(x)). */
static bool fold_repetition(irk_op op, irk_traits traits) {
    irk_value operand = irk_op_operand(op, 0);
    if (irk_op_result_count(op) != 1) {
        return false;
    }
    if (irk_op_operand_count(op) == 2) {
        return (traits & IRK_TRAIT_IDEMPOTENT) && IRK_SAME(operand, irk_op_operand(op, 1)) &&
               irk_fold_to_value(op, operand);
    }
    irk_op inner = irk_value_defining_op(operand);
    return irk_op_operand_count(op) == 1 && irk_string_equal(irk_op_name(inner), irk_op_name(op)) &&
           irk_fold_to_value(op, traits & IRK_TRAIT_IDEMPOTENT ? operand : irk_op_operand(inner, 0));
}

bool irk_op_fold_once(irk_op op) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    irk_traits traits = kind->traits;
    return (kind->hooks.fold && kind->hooks.fold(op)) ||
           ((traits & IRK_TRAIT_COMMUTATIVE) && move_constants_last(op)) ||
           ((traits & (IRK_TRAIT_IDEMPOTENT | IRK_TRAIT_INVOLUTION)) && fold_repetition(op, traits)) ||
           ((traits & IRK_TRAIT_CAST) && casts_nothing(op) && irk_fold_to_operands(op, op));
}

bool irk_op_fold(irk_op op) {
    bool is_changed = false;
    /* A fold in place, such as moving a constant to the right, may allow another. */
    for (uint32_t i = 0; i < MOST_FOLDS_IN_PLACE && !irk_op_is_erased(op) && irk_op_fold_once(op); i++) {
        is_changed = true;
    }
    return is_changed;
}

static void follow_replacement(void *user, irk_value value, irk_value replacement) {
    irk_value *followed = user;
    if (IRK_SAME(value, *followed)) {
        *followed = replacement;
    }
}

irk_value irk_value_fold(irk_value result) {
    irk_op op = irk_value_defining_op(result);
    if (op.index) {
        irk_listener listener = {.user = &result, .replacing_value = follow_replacement};
        irk_body_add_listener(op.body, &listener);
        irk_op_fold(op);
        irk_body_remove_listener(op.body, &listener);
    }
    return result;
}
