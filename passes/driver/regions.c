#include "passes/driver/regions.h"

#include "passes/driver/bodies.h"

static bool list_regions_of(irk_op op, irk_region_vector *regions) {
    IRK_FOR_EACH_REGION(region, op) {
        if (irk_block_next(irk_region_first_block(region)).index &&
            !irk_vector_push(irk_op_context(op), regions, region)) {
            return false;
        }
    }
    return true;
}

bool irk_list_branching_regions(irk_op root, irk_region_vector *regions) {
    bool is_whole = list_regions_of(root, regions);
    if (irk_op_inner_body(root) &&
        irk_op_inner_body(root)->rows.regions.count <= irk_op_region_count(root) + 1) {
        return is_whole; /* The body has no other regions. */
    }
    IRK_WALK_BODY(op, root) {
        if (irk_structure_row_of(op)->region_count && !irk_op_inner_body(op)) {
            is_whole = is_whole && list_regions_of(op, regions);
        }
    }
    return is_whole;
}

/* `pending` has room for all blocks. */
static void mark_reachable(irk_region region, bool *is_reached, uint32_t *pending) {
    uint32_t count = 0;
    pending[count++] = irk_region_first_block(region).index;
    is_reached[pending[0]] = true;
    while (count) {
        irk_op last = irk_block_last_op((irk_block){region.body, pending[--count]});
        for (uint32_t i = 0; i < irk_op_successor_count(last); i++) {
            uint32_t successor = irk_op_successor(last, i).index;
            if (!is_reached[successor]) {
                is_reached[successor] = true;
                pending[count++] = successor;
            }
        }
    }
}

static bool erase_unmarked(irk_region region, const bool *is_reached) {
    bool is_changed = false;
    for (irk_block block = irk_region_first_block(region); block.index;) {
        irk_block next = irk_block_next(block);
        is_changed |= !is_reached[block.index] && irk_block_erase(block);
        block = next;
    }
    return is_changed;
}

bool irk_erase_unreachable_blocks(irk_op root) {
    irk_context *context = irk_op_context(root);
    irk_region_vector regions = {0};
    bool *is_reached = NULL;
    uint32_t *pending = NULL;
    if (irk_list_branching_regions(root, &regions) && regions.count) {
        is_reached = irk_allocate(context, irk_body_inside(root)->rows.blocks.count, sizeof *is_reached);
        pending = irk_allocate(context, irk_body_inside(root)->rows.blocks.count, sizeof *pending);
    }
    bool is_changed = false;
    for (uint32_t i = 0; i < regions.count && is_reached && pending; i++) {
        if (!irk_op_is_erased(irk_region_parent(regions.items[i]))) {
            mark_reachable(regions.items[i], is_reached, pending);
            is_changed |= erase_unmarked(regions.items[i], is_reached);
        }
    }
    irk_free(context, pending);
    irk_free(context, is_reached);
    irk_vector_free(context, &regions);
    return is_changed;
}

static bool leads_to_dropped_argument(irk_op branch, const bool *is_dropped) {
    for (uint32_t i = 0; i < irk_structure_row_of(branch)->successor_count; i++) {
        irk_block successor = irk_op_successor(branch, i);
        for (uint32_t j = 0; j < irk_block_row_of(successor)->argument_count; j++) {
            if (is_dropped[irk_block_argument(successor, j).index]) {
                return true;
            }
        }
    }
    return false;
}

bool irk_drop_forwarded_operands(irk_op branch, const bool *is_dropped) {
    if (!leads_to_dropped_argument(branch, is_dropped)) {
        return false;
    }
    irk_context *context = irk_op_context(branch);
    irk_index_vector starts = {0};
    irk_value_vector operands = {0};
    bool is_changed = false;
    if (irk_op_read_branch(branch, &starts) &&
        irk_append_operands(branch, 0, irk_op_operand_count(branch), &operands)) {
        uint32_t kept = starts.items[0];
        for (uint32_t i = 0, from = kept; i < irk_op_successor_count(branch); i++) {
            irk_block successor = irk_op_successor(branch, i);
            for (uint32_t argument = 0; from < starts.items[i + 1]; from++, argument++) {
                operands.items[kept] = operands.items[from];
                kept += !is_dropped[irk_block_argument(successor, argument).index];
            }
            starts.items[i + 1] = kept;
        }
        is_changed = kept < operands.count && irk_op_set_operands(branch, operands.items, kept) &&
                     irk_op_kind_of(branch)->hooks.branch->write(branch, starts.items);
    }
    irk_vector_free(context, &operands);
    irk_vector_free(context, &starts);
    return is_changed;
}

bool irk_drop_arguments(irk_block block, const bool *is_dropped) {
    bool is_changed = false;
    for (uint32_t i = irk_block_argument_count(block); i > 0; i--) {
        is_changed |=
            is_dropped[irk_block_argument(block, i - 1).index] && irk_block_erase_argument(block, i - 1);
    }
    return is_changed;
}
