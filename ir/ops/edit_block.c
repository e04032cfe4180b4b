/* Creates, places and erases blocks and their arguments. */
#include "ir/ops/edit.h"
#include "ir/ops/require.h"

static void link_block(irk_block block, irk_region region, irk_block before) {
    irk_block_row *blocks = block.body->rows.blocks.items;
    irk_region_row *owner = irk_region_row_of(region);
    uint32_t next = before.index;
    uint32_t previous = next ? blocks[next].previous : owner->last_block;
    blocks[block.index].region = region.index;
    blocks[block.index].previous = previous;
    blocks[block.index].next = next;
    *(previous ? &blocks[previous].next : &owner->first_block) = block.index;
    *(next ? &blocks[next].previous : &owner->last_block) = block.index;
}

static void unlink_block(irk_block block) {
    irk_block_row *blocks = block.body->rows.blocks.items;
    irk_block_row *row = &blocks[block.index];
    irk_region_row *owner = irk_region_row_of(irk_block_region(block));
    *(row->previous ? &blocks[row->previous].next : &owner->first_block) = row->next;
    *(row->next ? &blocks[row->next].previous : &owner->last_block) = row->previous;
    row->region = 0;
    row->previous = 0;
    row->next = 0;
}

static bool begin_block_edit(irk_block block) {
    if (!irk_require_live_block(block)) {
        return false;
    }
    return !irk_is_top_region(irk_block_region(block))
               ? irk_begin_edit(block.body)
               : irk_refuse_edit(block.body, "the top block cannot be erased, moved or given arguments");
}

irk_block irk_block_create(irk_region region, irk_block before) {
    irk_body *body = region.body;
    if (!irk_require_block_place(region, before) || !irk_begin_edit(body) ||
        !irk_vector_push(body->module->context, &body->rows.blocks, (irk_block_row){0})) {
        return (irk_block){body, 0};
    }
    irk_block block = {body, body->rows.blocks.count - 1};
    link_block(block, region, before);
    return block;
}

bool irk_block_erase(irk_block block) {
    if (!begin_block_edit(block)) {
        return false;
    }
    while (irk_block_last_op(block).index) {
        if (!irk_op_erase(irk_block_last_op(block))) {
            return false;
        }
    }
    unlink_block(block);
    return true;
}

/* Looks no further than the body, which a block cannot leave. */
static bool encloses(irk_block outer, irk_region region) {
    irk_block block = irk_op_block(irk_region_parent(region));
    while (block.index && block.body == outer.body && block.index != outer.index) {
        block = irk_op_block(irk_block_parent(block));
    }
    return block.index && IRK_SAME(block, outer);
}

bool irk_block_move(irk_block block, irk_region region, irk_block before) {
    if (block.body != region.body || encloses(block, region)) {
        return irk_refuse_edit(block.body ? block.body : region.body,
                               "a block cannot move to another body, or into itself");
    }
    if (!irk_require_block_place(region, before) || !begin_block_edit(block)) {
        return false;
    }
    if (!IRK_SAME(block, before)) {
        unlink_block(block);
        link_block(block, region, before);
    }
    return true;
}

bool irk_region_move_blocks(irk_region from, irk_region to, irk_block before) {
    if (!from.index || irk_region_is_erased(from)) {
        return irk_refuse_edit(from.body ? from.body : to.body, "the region is none or erased");
    }
    if (!irk_require_block_place(to, before)) {
        return false;
    }
    while (!IRK_SAME(from, to) && irk_region_first_block(from).index) {
        if (!irk_block_move(irk_region_first_block(from), to, before)) {
            return false;
        }
    }
    return true;
}

static bool move_ops_from(irk_op first, irk_position position) {
    if (first.body != position.block.body) {
        return irk_refuse_edit(first.body, "the ops of a block cannot move to another body");
    }
    while (first.index) {
        irk_op next = irk_op_next(first);
        if (!irk_op_move(first, position, NULL).index) {
            return false;
        }
        first = next;
    }
    return true;
}

bool irk_block_move_ops(irk_block block, irk_position position) {
    return irk_require_live_block(block) && irk_require_position(position) &&
           (IRK_SAME(block, position.block) || move_ops_from(irk_block_first_op(block), position));
}

irk_block irk_block_split(irk_op first) {
    irk_block head = irk_op_block(first);
    irk_block tail = irk_block_create(irk_block_region(head), irk_block_next(head));
    return tail.index && move_ops_from(first, irk_at_end(tail)) ? tail : (irk_block){first.body, 0};
}

/* Sees to it that the block's arguments end the array of lists and have room for one more. */
static bool open_argument_list(irk_block block) {
    irk_block_row *row = irk_block_row_of(block);
    irk_index_vector *lists = &block.body->rows.lists;
    bool is_last = row->first_argument + row->argument_count == lists->count;
    if (!irk_vector_reserve(block.body->module->context, lists, is_last ? 1 : row->argument_count + 1)) {
        return false;
    }
    if (!is_last) {
        memcpy(lists->items + lists->count, lists->items + row->first_argument,
               row->argument_count * sizeof *lists->items);
        row->first_argument = lists->count;
        lists->count += row->argument_count;
    }
    return true;
}

irk_value irk_block_add_argument(irk_block block, irk_type type, irk_attribute location) {
    irk_value none = {block.body, 0};
    if (!begin_block_edit(block) || !irk_require_types(block.body, &type, 1) ||
        !irk_require_location(block.body, location) || !open_argument_list(block)) {
        return none;
    }
    irk_body_rows *rows = &block.body->rows;
    irk_argument_row argument = {block.index, irk_block_argument_count(block), location};
    irk_value value = {block.body, irk_values_add(block.body, 1)};
    if (!value.index || !irk_vector_push(block.body->module->context, &rows->arguments, argument)) {
        return none;
    }
    *irk_value_row_of(value) =
        (irk_value_row){.type = type, .owner = rows->arguments.count - 1, .is_argument = true};
    rows->lists.items[rows->lists.count++] = value.index;
    irk_block_row_of(block)->argument_count++;
    return value;
}

static irk_argument_row *argument_row(irk_value argument) {
    return &argument.body->rows.arguments.items[irk_value_row_of(argument)->owner];
}

bool irk_block_erase_argument(irk_block block, uint32_t position) {
    if (position >= irk_block_argument_count(block)) {
        return irk_refuse_edit(block.body, "the argument to erase is out of range");
    }
    if (!begin_block_edit(block)) {
        return false;
    }
    irk_block_row *row = irk_block_row_of(block);
    uint32_t *list = block.body->rows.lists.items + row->first_argument;
    argument_row(irk_block_argument(block, position))->block = 0;
    row->argument_count--;
    for (uint32_t i = position; i < row->argument_count; i++) {
        list[i] = list[i + 1];
        argument_row((irk_value){block.body, list[i]})->position = i;
    }
    return true;
}

bool irk_argument_set_location(irk_value argument, irk_attribute location) {
    if (!irk_require_live_value(argument) || !irk_require_location(argument.body, location)) {
        return false;
    }
    if (!irk_value_row_of(argument)->is_argument) {
        return irk_refuse_edit(argument.body, "the value is not a block argument");
    }
    if (!irk_begin_edit(argument.body)) {
        return false;
    }
    argument_row(argument)->location = location;
    return true;
}
