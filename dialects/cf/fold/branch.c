#include "dialects/cf/fold/branch.h"

#include "ir/ops/uses.h"

bool irk_branch_apply(irk_op op, irk_branch_rewrite *rewrite) {
    irk_context *context = irk_op_context(op);
    irk_branch branch = {.op = op};
    irk_index_vector starts = {0};
    bool is_read = irk_op_read_branch(op, &starts) &&
                   irk_append_operands(op, 0, irk_op_operand_count(op), &branch.values);
    for (uint32_t i = 0; i < irk_op_successor_count(op) && is_read; i++) {
        is_read = irk_vector_push(context, &branch.targets,
                                  (irk_target){irk_op_successor(op, i), starts.items[i], i});
    }
    bool is_done = is_read && branch.targets.count && rewrite(&branch);
    irk_vector_free(context, &starts);
    irk_vector_free(context, &branch.targets);
    irk_vector_free(context, &branch.values);
    return is_done;
}

bool irk_branch_store(irk_branch *branch) {
    irk_context *context = irk_op_module(branch->op)->context;
    irk_op op = branch->op;
    irk_value_vector operands = {0};
    irk_block_vector blocks = {0};
    irk_index_vector starts = {0};
    bool is_done = irk_op_read_branch(op, &starts) && irk_append_operands(op, 0, starts.items[0], &operands);
    for (uint32_t i = 0; i < branch->targets.count && is_done; i++) {
        irk_target target = branch->targets.items[i];
        is_done = irk_vector_push(context, &blocks, target.block);
        for (uint32_t j = 0; j < irk_block_argument_count(target.block) && is_done; j++) {
            is_done = irk_vector_push(context, &operands, branch->values.items[target.first_value + j]);
        }
        starts.items[i + 1] = operands.count;
    }
    is_done = is_done && irk_op_set_operands(op, operands.items, operands.count) &&
              irk_op_set_successors(op, blocks.items, blocks.count) &&
              irk_op_kind_of(op)->hooks.branch->write(op, starts.items);
    irk_vector_free(context, &starts);
    irk_vector_free(context, &blocks);
    irk_vector_free(context, &operands);
    return is_done;
}

bool irk_branch_take(irk_branch *branch, uint32_t target) {
    irk_target taken = branch->targets.items[target];
    irk_builder builder = irk_builder_before(branch->op);
    irk_op_parts parts = {.operands = branch->values.items + taken.first_value,
                          .operand_count = irk_block_argument_count(taken.block),
                          IRK_SUCCESSORS(taken.block)};
    return irk_build(&builder, "cf.br", parts).index && irk_op_erase(branch->op);
}

/* Where a block leads that does nothing else, and whose arguments no other block uses; otherwise none. */
static irk_block block_behind(irk_block block) {
    irk_op only = irk_block_first_op(block);
    irk_block none = {block.body, 0};
    if (irk_op_successor_count(only) != 1 || !irk_op_is(only, "cf.br")) {
        return none;
    }
    for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
        IRK_FOR_EACH_USE(use, irk_block_argument(block, i)) {
            if (irk_use_op(use).index != only.index) {
                return none;
            }
        }
    }
    return irk_op_successor(only, 0);
}

static bool leads_in_circles(irk_block slow) {
    for (irk_block fast = block_behind(slow); fast.index; fast = block_behind(block_behind(fast))) {
        if (fast.index == slow.index) {
            return true;
        }
        slow = block_behind(slow);
    }
    return false;
}

static bool step_past(irk_branch *branch, irk_target *target) {
    irk_op onward = irk_block_first_op(target->block);
    uint32_t first = branch->values.count;
    if (!irk_append_operands(onward, 0, irk_op_operand_count(onward), &branch->values)) {
        return false;
    }
    for (irk_value *value = branch->values.items + first; value < branch->values.items + branch->values.count;
         value++) {
        if (IRK_SAME(irk_value_block(*value), target->block)) {
            *value = branch->values.items[target->first_value + irk_value_position(*value)];
        }
    }
    target->block = irk_op_successor(onward, 0);
    target->first_value = first;
    return true;
}

/* Leads the blocks on the way straight to its end, so that the next branch into it has one step to go. */
static void compress_path(irk_block block, irk_block end) {
    while (!IRK_SAME(block, end) && !irk_block_argument_count(end)) {
        irk_op onward = irk_block_first_op(block);
        block = irk_op_successor(onward, 0);
        if (!IRK_SAME(block, end) && !irk_op_operand_count(onward) && !irk_op_set_successor(onward, 0, end)) {
            return;
        }
    }
}

bool irk_branch_shorten(irk_branch *branch) {
    bool is_changed = false;
    for (uint32_t i = 0; i < branch->targets.count; i++) {
        irk_target *target = &branch->targets.items[i];
        irk_block start = target->block;
        bool has_end = !leads_in_circles(start);
        while (has_end && block_behind(target->block).index && step_past(branch, target)) {
            is_changed = true;
        }
        compress_path(start, target->block);
    }
    return is_changed && irk_branch_store(branch);
}

bool irk_targets_equal(const irk_branch *branch, uint32_t left, uint32_t right) {
    irk_target first = branch->targets.items[left];
    irk_target second = branch->targets.items[right];
    bool is_equal = IRK_SAME(first.block, second.block);
    for (uint32_t i = 0; i < irk_block_argument_count(first.block) && is_equal; i++) {
        is_equal = IRK_SAME(branch->values.items[first.first_value + i],
                            branch->values.items[second.first_value + i]);
    }
    return is_equal;
}

irk_edge irk_edge_from_same_test(irk_branch *branch) {
    irk_op op = branch->op;
    irk_edge edge = irk_only_predecessor(irk_op_block(op));
    bool is_same = edge.op.index != op.index && irk_string_equal(irk_op_name(edge.op), irk_op_name(op)) &&
                   IRK_SAME(irk_op_operand(edge.op, 0), irk_op_operand(op, 0));
    return is_same ? edge : (irk_edge){{op.body, 0}, 0};
}
