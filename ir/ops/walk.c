/* Walks find their way by the links to parents and siblings, so they need no stack. */
#include "ir/ops/body.h"

/* The first op in `block` or in the blocks and regions that follow it under the same parent. */
static irk_op first_op_from(irk_region region, irk_block block) {
    for (;;) {
        for (; block.index; block = irk_block_next(block)) {
            if (irk_block_first_op(block).index) {
                return irk_block_first_op(block);
            }
        }
        region = irk_region_next(region);
        if (!region.index) {
            return (irk_op){region.body, 0};
        }
        block = irk_region_first_block(region);
    }
}

static irk_op first_child(irk_op op) {
    if (!op.body || !irk_structure_row_of(op)->region_count) {
        return (irk_op){op.body, 0};
    }
    irk_region region = irk_op_region(op, 0);
    irk_op_prefetch_body(op);
    return first_op_from(region, irk_region_first_block(region));
}

static irk_op next_sibling(irk_op op) {
    irk_op next = irk_op_next(op);
    if (next.index) {
        return next;
    }
    irk_block block = irk_op_block(op);
    return first_op_from(irk_block_region(block), irk_block_next(block));
}

irk_op irk_walk_skip(irk_op op, irk_op root) {
    for (; op.index && !IRK_SAME(op, root); op = irk_op_parent(op)) {
        irk_op next = next_sibling(op);
        if (next.index) {
            return next;
        }
    }
    return (irk_op){op.body, 0};
}

irk_op irk_walk_next_pre_order(irk_op op, irk_op root) {
    const irk_op_row *row = op.body ? irk_op_row_of(op) : NULL;
    if (row && row->next && !row->structure && !IRK_SAME(op, root)) {
        return (irk_op){op.body, row->next};
    }
    irk_op child = first_child(op);
    return child.index ? child : irk_walk_skip(op, root);
}

irk_op irk_walk_next_in_body(irk_op op, irk_op root) {
    const irk_op_row *row = irk_op_row_of(op);
    const irk_structure_row *structure = irk_structure_row_of(op);
    if ((structure->region_count && !structure->inner) || IRK_SAME(op, root)) {
        return irk_walk_next_pre_order(op, root);
    }
    uint32_t next_block = irk_block_row_of((irk_block){op.body, row->block})->next;
    uint32_t next = row->next ? row->next : irk_block_row_of((irk_block){op.body, next_block})->first_op;
    return next ? (irk_op){op.body, next} : irk_walk_skip(op, root);
}

irk_op irk_walk_first_post_order(irk_op root) {
    for (irk_op child = first_child(root); child.index; child = first_child(root)) {
        root = child;
    }
    return root;
}

irk_op irk_walk_next_post_order(irk_op op, irk_op root) {
    if (IRK_SAME(op, root)) {
        return (irk_op){op.body, 0};
    }
    irk_op next = next_sibling(op);
    return next.index ? irk_walk_first_post_order(next) : irk_op_parent(op);
}
