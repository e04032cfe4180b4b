#include "ir/ops/order.h"

enum {
    /* A crowded run of ops is spread out once it can have this much room between neighbours. */
    COMFORTABLE_GAP = 16,
};

static uint32_t *order_of(irk_op op) {
    return &op.body->rows.order.items[op.index];
}

/* Numbers `count` ops from `first` evenly between two bounds. */
static void spread(irk_op first, uint32_t count, uint32_t low, uint32_t high) {
    uint32_t gap = (high - low) / (count + 1);
    for (uint32_t i = 1; i <= count; i++, first = irk_op_next(first)) {
        *order_of(first) = low + i * gap;
    }
}

static bool cover_all_ops(irk_body *body) {
    return body->rows.order.count == body->rows.ops.count ||
           irk_vector_resize(body->module->context, &body->rows.order, body->rows.ops.count);
}

static bool number_block(irk_block block) {
    if (!cover_all_ops(block.body)) {
        return false;
    }
    uint32_t count = 0;
    IRK_FOR_EACH_OP(op, block) {
        count++;
    }
    spread(irk_block_first_op(block), count, 0, UINT32_MAX);
    irk_block_row_of(block)->is_ordered = true;
    return true;
}

/* Widens a run around the new op until there is room for it, so that the cost stays near the edit. */
void irk_order_note_insertion(irk_op op) {
    irk_block_row *block = irk_block_row_of(irk_op_block(op));
    if (!cover_all_ops(op.body)) {
        block->is_ordered = false;
        return;
    }
    irk_op first = op;
    irk_op last = op;
    for (uint32_t count = 1;;) {
        irk_op before = irk_op_previous(first);
        irk_op after = irk_op_next(last);
        uint32_t low = before.index ? *order_of(before) : 0;
        uint32_t high = after.index ? *order_of(after) : UINT32_MAX;
        if ((high - low) / (count + 1) >= (count == 1 ? 1U : COMFORTABLE_GAP) ||
            (!before.index && !after.index)) {
            spread(first, count, low, high);
            return;
        }
        count += (before.index != 0) + (after.index != 0);
        first = before.index ? before : first;
        last = after.index ? after : last;
    }
}

bool irk_op_is_before(irk_op first, irk_op second) {
    irk_block block = irk_op_block(first);
    if (!block.index || !IRK_SAME(block, irk_op_block(second)) ||
        (!irk_block_row_of(block)->is_ordered && !number_block(block))) {
        return false;
    }
    return *order_of(first) < *order_of(second);
}

static uint32_t depth_of(irk_op op) {
    uint32_t depth = 0;
    for (; op.index; op = irk_op_parent(op)) {
        depth++;
    }
    return depth;
}

/* For two ops with one parent. */
static bool precedes(irk_op left, irk_op right) {
    irk_block block = irk_op_block(left);
    irk_block other = irk_op_block(right);
    if (IRK_SAME(block, other)) {
        return irk_op_is_before(left, right);
    }
    if (!IRK_SAME(irk_block_region(block), irk_block_region(other))) {
        return irk_block_region(block).index < irk_block_region(other).index; /* Regions never move. */
    }
    while (block.index && !IRK_SAME(block, other)) {
        block = irk_block_next(block);
    }
    return block.index != 0;
}

int irk_op_compare_order(irk_op left, irk_op right) {
    uint32_t left_depth = depth_of(left);
    uint32_t right_depth = depth_of(right);
    int by_depth = (left_depth > right_depth) - (left_depth < right_depth);
    for (; left_depth > right_depth; left_depth--) {
        left = irk_op_parent(left);
    }
    for (; right_depth > left_depth; right_depth--) {
        right = irk_op_parent(right);
    }
    if (IRK_SAME(left, right)) {
        return by_depth;
    }
    while (!IRK_SAME(irk_op_parent(left), irk_op_parent(right))) {
        left = irk_op_parent(left);
        right = irk_op_parent(right);
    }
    return precedes(left, right) ? -1 : 1;
}
