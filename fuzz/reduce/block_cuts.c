/* Cuts of blocks and regions. */
#include "fuzz/reduce/cuts.h"
#include "ir/analysis/dominance.h"
#include "ir/analysis/predecessors.h"

static void erase_unreachable_blocks(irk_region region) {
    irk_context *context = region.body->module->context;
    irk_dominance dominance = {0};
    irk_block_vector dead = {0};
    IRK_FOR_EACH_BLOCK(block, region) {
        if (!irk_block_is_reachable(&dominance, block)) {
            (void)irk_vector_push(context, &dead, block);
        }
    }
    irk_dominance_free(context, &dominance);
    while (dead.count) {
        irk_block_erase(irk_vector_pop(&dead));
    }
    irk_vector_free(context, &dead);
}

static bool has_one_predecessor(irk_block block) {
    irk_predecessors index = {0};
    irk_predecessors_serve(&index, block.body);
    bool has_one = irk_only_predecessor(block).op.index != 0;
    irk_predecessors_free(&index);
    return has_one;
}

/* Moves the ops of `block`, from its first up to `end`, to before `anchor`. */
static void pull_ops(irk_block block, irk_op end, irk_op anchor) {
    for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
        irk_replace_with_stand_in(irk_block_argument(block, i), anchor);
    }
    irk_op op = irk_block_first_op(block);
    while (op.index && !IRK_SAME(op, end) && irk_op_move(op, irk_before(anchor), NULL).index) {
        op = irk_block_first_op(block);
    }
}

/* Puts the ops of one successor in place of the branch. */
static bool follow_branch(irk_op branch, irk_block next) {
    irk_block block = irk_op_block(branch);
    if (IRK_SAME(next, block) || irk_op_result_count(branch)) {
        return false;
    }
    irk_op_set_successors(branch, &next, 1);
    erase_unreachable_blocks(irk_block_region(block));
    if (!irk_op_is_erased(branch) && has_one_predecessor(next)) {
        pull_ops(next, (irk_op){0}, branch);
        irk_op_erase(branch);
        irk_block_erase(next);
    }
    return true;
}

/* Puts a copy of an op that leaves the region in place of the branch. */
static bool leave_early(irk_op branch) {
    irk_region region = irk_block_region(irk_op_block(branch));
    irk_op exit = {0};
    IRK_FOR_EACH_BLOCK(block, region) {
        irk_op last = irk_block_last_op(block);
        exit = last.index && !irk_op_successor_count(last) && !irk_op_region_count(last) ? last : exit;
    }
    if (!exit.index || irk_op_result_count(branch)) {
        return false;
    }
    irk_op copy = irk_op_clone(exit, irk_before(branch), NULL);
    for (uint32_t i = 0; i < irk_op_operand_count(copy); i++) {
        irk_op_set_operand(copy, i, irk_stand_in(irk_op_operand_type(copy, i), copy));
    }
    irk_op_erase(branch);
    erase_unreachable_blocks(region);
    return true;
}

/* Way 0 leaves early, and each other follows a successor. */
static uint32_t count_branches(irk_op op) {
    return irk_op_successor_count(op) ? irk_op_successor_count(op) + 1 : 0;
}

static bool cut_branch(irk_op op, uint32_t way) {
    if (!way) {
        return leave_early(op);
    }
    irk_block next = irk_op_successor(op, way - 1);
    return next.index && (irk_op_successor_count(op) > 1 || has_one_predecessor(next)) &&
           follow_branch(op, next);
}

const irk_cut irk_cut_branches = {count_branches, cut_branch};

static uint32_t count_nestings(irk_op op) {
    return irk_op_parent(op).index && !irk_op_inner_body(op) && !irk_op_may_terminate(op)
               ? irk_op_region_count(op)
               : 0;
}

/* Puts the ops of a region in place of the op that holds it. */
static bool unnest(irk_op op, uint32_t way) {
    irk_block block = irk_op_entry_block(op, way);
    irk_op last = irk_block_last_op(block);
    if (!last.index || irk_block_next(block).index) {
        return false;
    }
    irk_op end = irk_op_may_terminate(last) ? last : (irk_op){0};
    pull_ops(block, end, op);
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        irk_value result = irk_op_result(op, i);
        irk_value yielded = end.index ? irk_op_operand(end, i) : (irk_value){0};
        if (yielded.index && !IRK_SAME(yielded, result) &&
            irk_type_equal(irk_op_module(op), irk_value_type(yielded), irk_value_type(result))) {
            irk_value_replace_uses(result, yielded);
        }
        irk_replace_with_stand_in(result, op);
    }
    return irk_op_erase(op);
}

const irk_cut irk_cut_nesting = {count_nestings, unnest};

static uint32_t count_regions(irk_op op) {
    return irk_op_parent(op).index ? irk_op_region_count(op) : 0;
}

/* Erases the blocks that nothing reaches, or if there are none, all of them. */
static bool empty_region(irk_op op, uint32_t way) {
    irk_region region = irk_op_region(op, way);
    irk_block last = irk_region_last_block(region);
    if (!last.index) {
        return false;
    }
    uint64_t revision = region.body->revision;
    erase_unreachable_blocks(region);
    bool erases_all = region.body->revision == revision;
    while (erases_all && last.index && irk_block_erase(last)) {
        last = irk_region_last_block(region);
    }
    return true;
}

const irk_cut irk_cut_regions = {count_regions, empty_region};
