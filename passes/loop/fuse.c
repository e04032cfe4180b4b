#include "ir/ops/uses.h"
#include "passes/loop/internal.h"

/* The op itself or its ancestor that stands in `block`; none if there is neither. */
static irk_op ancestor_in(irk_block block, irk_op op) {
    while (op.index && !IRK_SAME(irk_op_block(op), block)) {
        op = irk_op_parent(op);
    }
    return op;
}

static bool can_sink(irk_op target, irk_op source) {
    for (uint32_t i = 0; i < irk_op_result_count(target); i++) {
        IRK_FOR_EACH_USE(use, irk_op_result(target, i)) {
            irk_op user = ancestor_in(irk_op_block(source), irk_use_op(use));
            if (user.index && !irk_op_is_before(source, user)) {
                return false;
            }
        }
    }
    return true;
}

static bool can_rise(irk_op target, irk_op source) {
    irk_value_vector captures = {0};
    bool is_possible = irk_list_captures(target, &captures);
    for (uint32_t i = 0; i < captures.count && is_possible; i++) {
        irk_op definition = irk_value_defining_op(captures.items[i]);
        is_possible =
            !IRK_SAME(irk_op_block(definition), irk_op_block(source)) || irk_op_is_before(definition, source);
    }
    irk_vector_free(irk_op_context(target), &captures);
    return is_possible;
}

static bool have_same_control(irk_op left, irk_op right) {
    static const char *const attributes[] = {"unsignedCmp", "staticLowerBound", "staticUpperBound",
                                             "staticStep", "mapping"};
    uint32_t count = irk_loop_init_position(left, 0);
    bool is_same = (irk_op_is(left, "scf.for") || irk_op_is(left, "scf.forall")) &&
                   irk_string_equal(irk_op_name(left), irk_op_name(right)) &&
                   count == irk_loop_init_position(right, 0);
    for (uint32_t i = 0; i < count && is_same; i++) {
        is_same = IRK_SAME(irk_op_operand(left, i), irk_op_operand(right, i));
    }
    for (size_t i = 0; i < IRK_COUNT_OF(attributes) && is_same; i++) {
        is_same = irk_attribute_equal(irk_op_module(left), irk_op_attribute(left, attributes[i]),
                                      irk_op_attribute(right, attributes[i]));
    }
    return is_same;
}

/* Moves the body of `loop`, whose carried values are those of `fused` from `first` on, to the end of that. */
static void take_body(irk_op fused, irk_op loop, uint32_t first) {
    irk_block body = irk_loop_body(loop);
    uint32_t counter_count = irk_block_argument_count(body) - irk_op_result_count(loop);
    for (uint32_t i = 0; i < irk_block_argument_count(body); i++) {
        irk_value_replace_uses(irk_block_argument(body, i),
                               irk_block_argument(irk_loop_body(fused), i < counter_count ? i : first + i));
    }
    irk_block_move_ops(body, irk_at_end(irk_loop_body(fused)));
}

/* An `scf.yield` holds what it passes on as operands, and an `scf.forall.in_parallel` as ops. */
static void merge_terminators(irk_op first, irk_op second) {
    irk_value_vector yielded = {0};
    irk_append_operands(first, 0, irk_op_operand_count(first), &yielded);
    irk_append_operands(second, 0, irk_op_operand_count(second), &yielded);
    irk_op_set_operands(second, yielded.items, yielded.count);
    irk_vector_free(irk_op_context(first), &yielded);
    if (irk_op_region_count(first)) {
        irk_block_move_ops(irk_op_entry_block(first, 0), irk_at_start(irk_op_entry_block(second, 0)));
    }
    irk_op_erase(first);
}

const char *irk_loop_fuse_siblings(irk_op target, irk_op source, irk_op *fused) {
    if (IRK_SAME(target, source) || !IRK_SAME(irk_op_block(target), irk_op_block(source))) {
        return "target and source must be different loops of one block";
    }
    if (!have_same_control(target, source)) {
        return "both must be scf.for or scf.forall, with the same values as bounds and steps";
    }
    if (irk_op_is_before(target, source) && !can_sink(target, source)) {
        return "a result of the target is used before the source has ended";
    }
    if (irk_op_is_before(source, target) && !can_rise(target, source)) {
        return "the target uses a value that is not defined before the source";
    }
    irk_builder builder = irk_builder_after(source);
    irk_value_vector inits = {0};
    irk_loop_list_inits(target, &inits);
    irk_loop_list_inits(source, &inits);
    *fused = irk_loop_create_like(&builder, source, &inits);
    irk_vector_free(irk_op_context(source), &inits);
    irk_op terminators[] = {irk_loop_terminator(target), irk_loop_terminator(source)};
    take_body(*fused, target, 0);
    take_body(*fused, source, irk_op_result_count(target));
    merge_terminators(terminators[0], terminators[1]);
    irk_replace_by_results(source, *fused, irk_op_result_count(target));
    irk_replace_by_results(target, *fused, 0);
    return NULL;
}
