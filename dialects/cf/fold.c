#include "dialects/arith/builder.h"
#include "dialects/cf/fold/branch.h"
#include "ir/ops/uses.h"

static int64_t segment_size(irk_op op, const char *attribute, uint32_t position) {
    return irk_array_integer(irk_op_module(op), irk_op_attribute(op, attribute), position);
}

static bool set_sizes(irk_op op, const char *attribute, const int64_t *sizes, uint32_t count) {
    return irk_op_set_attribute(op, irk_string_of(attribute),
                                irk_dense_array_attribute(irk_op_module(op), 32, sizes, count));
}

static void read_br(irk_op op, uint32_t *starts) {
    starts[0] = 0;
    starts[1] = irk_op_operand_count(op);
}

static bool write_br(irk_op op, const uint32_t *starts) {
    (void)op;
    (void)starts;
    return true;
}

static void read_cond_br(irk_op op, uint32_t *starts) {
    starts[0] = 1;
    starts[1] = 1 + (uint32_t)segment_size(op, "operandSegmentSizes", 1);
    starts[2] = irk_op_operand_count(op);
}

static bool write_cond_br(irk_op op, const uint32_t *starts) {
    int64_t sizes[] = {1, starts[1] - 1, irk_op_operand_count(op) - starts[1]};
    return set_sizes(op, "operandSegmentSizes", sizes, IRK_COUNT_OF(sizes));
}

static void read_switch(irk_op op, uint32_t *starts) {
    irk_attribute sizes = irk_op_attribute(op, "case_operand_segments");
    starts[0] = 1;
    starts[1] = 1 + (uint32_t)segment_size(op, "operandSegmentSizes", 1);
    for (uint32_t i = 1; i < irk_op_successor_count(op); i++) {
        starts[i + 1] = starts[i] + (uint32_t)irk_array_integer(irk_op_module(op), sizes, i - 1);
    }
}

static bool write_switch(irk_op op, const uint32_t *starts) {
    irk_number_vector sizes = {0};
    bool is_done = irk_vector_resize(irk_op_context(op), &sizes, irk_op_successor_count(op) - 1);
    for (uint32_t i = 0; i < sizes.count; i++) {
        sizes.items[i] = starts[i + 2] - starts[i + 1];
    }
    is_done = is_done && set_sizes(op, "case_operand_segments", sizes.items, sizes.count) &&
              write_cond_br(op, starts);
    irk_vector_free(irk_op_context(op), &sizes);
    return is_done;
}

/* Appends a block to its only predecessor. */
static bool absorb_successor(irk_op op) {
    irk_block block = irk_op_block(op);
    irk_block successor = irk_op_successor(op, 0);
    if (IRK_SAME(successor, block) || !irk_only_predecessor(successor).op.index) {
        return false;
    }
    /* A chain is merged from its head, so that no op moves twice. */
    if (irk_op_is(irk_only_predecessor(block).op, "cf.br")) {
        return false;
    }
    /* This can be in a loop that has just become unreachable. */
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        if (IRK_SAME(irk_value_block(irk_op_operand(op, i)), successor)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        irk_value_replace_uses(irk_block_argument(successor, i), irk_op_operand(op, i));
    }
    return irk_op_erase(op) && irk_block_move_ops(successor, irk_at_end(block)) && irk_block_erase(successor);
}

static bool canonicalize_br(irk_op op) {
    return absorb_successor(op) || irk_branch_apply(op, irk_branch_shorten);
}

/* Where both edges lead to one block that has no others, the condition selects among the operands. */
static bool join_targets(irk_branch *branch) {
    irk_target *targets = branch->targets.items;
    irk_edge edges[3];
    if (!IRK_SAME(targets[0].block, targets[1].block) ||
        (!irk_targets_equal(branch, 0, 1) && irk_find_predecessors(targets[0].block, edges, 3) != 2)) {
        return false;
    }
    irk_builder builder = irk_builder_before(branch->op);
    for (uint32_t i = 0; i < irk_block_argument_count(targets[0].block); i++) {
        irk_value *if_true = &branch->values.items[targets[0].first_value + i];
        irk_value if_false = branch->values.items[targets[1].first_value + i];
        if (!IRK_SAME(*if_true, if_false)) {
            *if_true = irk_build_value(
                &builder, "arith.select",
                (irk_op_parts){IRK_OPERANDS(irk_op_operand(branch->op, 0), *if_true, if_false),
                               IRK_RESULTS(irk_value_type(if_false))});
        }
    }
    return irk_branch_take(branch, 0);
}

/* In a block that only one edge leads to, the condition is known. */
static bool propagate_condition(irk_branch *branch, uint32_t position) {
    irk_value condition = irk_op_operand(branch->op, 0);
    irk_block block = irk_op_successor(branch->op, position);
    if (irk_value_has_one_use(condition) || IRK_SAME(block, irk_op_block(branch->op)) ||
        !irk_only_predecessor(block).op.index) {
        return false;
    }
    irk_builder builder = irk_builder_before(branch->op);
    irk_value known = {block.body, 0};
    IRK_FOR_EACH_OP(op, block) {
        irk_assume_condition(&builder, op, condition, position == 0, &known);
    }
    return known.index != 0;
}

static bool avoid_unreachable(irk_branch *branch, uint32_t position) {
    return irk_op_is(irk_block_first_op(irk_op_successor(branch->op, position)), "ub.unreachable") &&
           irk_branch_take(branch, 1 - position);
}

static bool simplify_cond_br(irk_branch *branch) {
    int64_t condition = 0;
    if (irk_value_integer(irk_op_operand(branch->op, 0), &condition)) {
        return irk_branch_take(branch, condition ? 0 : 1);
    }
    if (irk_branch_shorten(branch) || join_targets(branch)) {
        return true;
    }
    irk_edge edge = irk_edge_from_same_test(branch);
    if (edge.op.index) {
        return irk_branch_take(branch, edge.position);
    }
    bool is_propagated = propagate_condition(branch, 0);
    is_propagated |= propagate_condition(branch, 1);
    return avoid_unreachable(branch, 0) || avoid_unreachable(branch, 1) || is_propagated;
}

static bool canonicalize_cond_br(irk_op op) {
    return irk_branch_apply(op, simplify_cond_br);
}

static bool canonicalize_assert(irk_op op) {
    int64_t condition = 0;
    return irk_value_integer(irk_op_operand(op, 0), &condition) && condition && irk_op_erase(op);
}

static const irk_branch_hooks br_operands = {read_br, write_br};
static const irk_branch_hooks cond_br_operands = {read_cond_br, write_cond_br};
static const irk_branch_hooks switch_operands = {read_switch, write_switch};

static const irk_op_hooks rows[] = {
    {"assert", .canonicalize = canonicalize_assert},
    {"br", .canonicalize = canonicalize_br, .branch = &br_operands},
    {"cond_br", .canonicalize = canonicalize_cond_br, .branch = &cond_br_operands},
    {"switch", .canonicalize = irk_canonicalize_switch, .branch = &switch_operands},
};

const irk_hook_table irk_cf_fold = {IRK_OP_HOOKS(rows)};
