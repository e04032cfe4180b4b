/* scf.while. What its condition hands on goes both to the second region and to the results. */
#include "dialects/arith/fold/rows.h"
#include "dialects/scf/fold/hooks.h"
#include "ir/ops/uses.h"

enum {
    BEFORE,
    AFTER,
};

static irk_value after_argument(irk_op op, uint32_t position) {
    return irk_block_argument(irk_op_entry_block(op, AFTER), position);
}

/* The first comparison of an argument that repeats or negates the loop's test, which compares what was handed
 * on to it. The other operand is the same value, and so comes from outside. */
static bool decide_repeated_test(irk_op test, uint32_t side, irk_value argument) {
    irk_comparison known = irk_comparison_of(test);
    IRK_FOR_EACH_USE(use, argument) {
        irk_op user = irk_use_op(use);
        if (irk_arith_code_of(user) != IRK_CMPI || irk_use_position(use) != side ||
            !irk_operands_match(user, 1 - side, test, 1 - side)) {
            continue;
        }
        irk_comparison asked = irk_comparison_of(user);
        if (asked.is_signed == known.is_signed &&
            (asked.orders == known.orders || (asked.orders ^ known.orders) == IRK_IF_ORDERED)) {
            return irk_fold_to_number(user, asked.orders == known.orders);
        }
    }
    return false;
}

/* The second region runs only if the condition held. */
static bool assume_condition(irk_op op) {
    irk_op condition = irk_region_terminator(op, BEFORE);
    irk_op test = irk_arith_source(condition, 0, IRK_CMPI);
    bool is_changed = false;
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        irk_value argument = after_argument(op, i);
        if (irk_operands_match(condition, i + 1, condition, 0) && irk_value_is_used(argument)) {
            is_changed |= irk_value_replace_uses(
                argument, irk_arith_constant(op, irk_bool_attribute(irk_op_module(op), true)));
        }
        for (uint32_t side = 0; side < 2; side++) {
            while (irk_operands_match(condition, i + 1, test, side) &&
                   decide_repeated_test(test, side, argument)) {
                is_changed = true;
            }
        }
    }
    return is_changed;
}

static bool feeds_only(irk_op op, irk_op user) {
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        IRK_FOR_EACH_USE(use, irk_op_result(op, i)) {
            if (irk_use_op(use).index != user.index) {
                return false;
            }
        }
    }
    return true;
}

/* Hands on the values of the first region that ops inside `branch` use, and has them use the new arguments.
 */
static bool hand_on_captures(irk_op op, irk_op branch, irk_value_vector *handed, irk_type_vector *types) {
    irk_context *context = irk_op_context(op);
    irk_mapping *arguments = irk_mapping_create(context);
    bool is_done = arguments != NULL;
    irk_op end = irk_block_first_op(irk_op_entry_block(branch, 1));
    for (irk_op inner = irk_walk_next_in_body(branch, branch); inner.index != end.index && is_done;
         inner = irk_walk_next_in_body(inner, branch)) {
        for (uint32_t i = 0; i < irk_op_operand_count(inner) && is_done; i++) {
            irk_value value = irk_op_operand(inner, i);
            if (!IRK_SAME(irk_value_block(value), irk_op_block(branch))) {
                continue;
            }
            if (IRK_SAME(irk_mapping_value(arguments, value), value)) {
                irk_value added = irk_block_add_argument(irk_op_entry_block(op, AFTER), irk_value_type(value),
                                                         irk_value_location(value));
                is_done = irk_mapping_set_value(arguments, value, added) &&
                          irk_vector_push(context, handed, value) &&
                          irk_vector_push(context, types, irk_value_type(value));
            }
            is_done = is_done && irk_op_set_operand(inner, i, irk_mapping_value(arguments, value));
        }
    }
    irk_mapping_destroy(arguments);
    return is_done;
}

/* An `if` on the loop's own condition, just before it is tested, is the start of the second region. */
static bool move_if_down(irk_op op) {
    irk_op condition = irk_region_terminator(op, BEFORE);
    irk_op branch = irk_op_previous(condition);
    if (!irk_op_is(branch, "scf.if") || !irk_operands_match(branch, 0, condition, 0) ||
        !irk_block_is_bare(irk_op_entry_block(branch, 1)) || !feeds_only(branch, condition)) {
        return false;
    }
    irk_value_vector handed = {0};
    irk_type_vector types = {0};
    bool is_done = irk_append_operands(condition, 0, irk_op_operand_count(condition), &handed) &&
                   irk_append_result_types(op, &types) && hand_on_captures(op, branch, &handed, &types);
    for (uint32_t i = 0; i < irk_op_result_count(op) && is_done; i++) {
        irk_value *value = &handed.items[i + 1];
        if (IRK_SAME(irk_value_defining_op(*value), branch)) {
            uint32_t position = irk_value_position(*value);
            irk_value_replace_uses(after_argument(op, i),
                                   irk_op_operand(irk_region_terminator(branch, 0), position));
            *value = irk_op_operand(irk_region_terminator(branch, 1), position);
        }
    }
    is_done = is_done && irk_op_set_operands(condition, handed.items, handed.count) &&
              irk_move_body(irk_op_entry_block(branch, 0), irk_at_start(irk_op_entry_block(op, AFTER))) &&
              irk_op_erase(branch) && irk_replace_by_results(op, irk_rebuild_with_results(op, &types), 0);
    irk_vector_free(irk_op_context(op), &types);
    irk_vector_free(irk_op_context(op), &handed);
    return is_done;
}

bool irk_canonicalize_while(irk_op op) {
    return assume_condition(op) || move_if_down(op) || irk_simplify_lanes(op);
}
