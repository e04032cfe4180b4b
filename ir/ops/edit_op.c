/* Places, erases and replaces ops. */
#include "ir/ops/edit.h"
#include "ir/ops/listener.h"
#include "ir/ops/order.h"
#include "ir/ops/require.h"
#include "ir/ops/uses.h"

irk_position irk_before(irk_op op) {
    return (irk_position){irk_op_block(op), op};
}

irk_position irk_after(irk_op op) {
    /* With no block and no op, it would be a valid position for a detached op. */
    irk_block block = irk_op_block(op);
    return (irk_position){block, block.index ? irk_op_next(op) : op};
}

irk_position irk_at_start(irk_block block) {
    return (irk_position){block, irk_block_first_op(block)};
}

irk_position irk_at_end(irk_block block) {
    return (irk_position){block, {block.body, 0}};
}

IRK_INLINED_ACROSS_FILES void irk_op_link(irk_op op, irk_position position) {
    if (!position.block.index) {
        return;
    }
    irk_op_row *ops = op.body->rows.ops.items;
    irk_block_row *block = irk_block_row_of(position.block);
    uint32_t next = position.before.index;
    uint32_t previous = next ? ops[next].previous : block->last_op;
    ops[op.index].block = position.block.index;
    ops[op.index].previous = previous;
    ops[op.index].next = next;
    *(previous ? &ops[previous].next : &block->first_op) = op.index;
    *(next ? &ops[next].previous : &block->last_op) = op.index;
    if (block->is_ordered) {
        irk_order_note_insertion(op);
    }
}

void irk_op_unlink(irk_op op) {
    irk_op_row *ops = op.body->rows.ops.items;
    irk_op_row *row = &ops[op.index];
    if (!row->block) {
        return;
    }
    irk_block_row *block = irk_block_row_of(irk_op_block(op));
    *(row->previous ? &ops[row->previous].next : &block->first_op) = row->next;
    *(row->next ? &ops[row->next].previous : &block->last_op) = row->previous;
    row->block = 0;
    row->previous = 0;
    row->next = 0;
}

bool irk_op_detach(irk_op op) {
    if (!irk_require_live_op(op) || !irk_begin_edit(op.body)) {
        return false;
    }
    irk_op_unlink(op);
    return true;
}

static void mark_erased(irk_op op) {
    irk_op_row *row = irk_op_row_of(op);
    for (uint32_t i = 0; i < row->operand_count; i++) {
        irk_operand_assign(op, row->first_operand + i, 0);
    }
    row->is_erased = true;
}

static bool erase_live_op(irk_op op) {
    if (!irk_begin_edit(op.body)) {
        return false;
    }
    if (!irk_op_row_of(op)->structure) {
        irk_notify_erasing(op);
    } else if (irk_body_is_heard(op.body)) {
        IRK_WALK_POST_ORDER(inner, op) {
            irk_notify_erasing(inner);
        }
    }
    /* A body inside is left as it is, perhaps not even decoded: nothing leads to it any more. */
    mark_erased(op);
    if (irk_op_region_count(op) && !irk_op_inner_body(op)) {
        for (irk_op inner = op; inner.index; inner = irk_walk_next_in_body(inner, op)) {
            mark_erased(inner);
        }
    }
    irk_op_unlink(op);
    return true;
}

bool irk_op_erase(irk_op op) {
    return op.index && !irk_op_is_erased(op) ? erase_live_op(op)
                                             : irk_refuse_edit(op.body, "the op to erase is none or erased");
}

static bool redirect_uses(irk_value value, irk_value replacement) {
    if (value.index == replacement.index) {
        return true;
    }
    if (!irk_begin_edit(value.body)) {
        return false;
    }
    irk_notify_replacing_value(value, replacement);
    for (irk_use use = irk_value_first_use(value); use.index; use = irk_value_first_use(value)) {
        irk_op user = irk_use_op(use);
        irk_operand_assign(user, use.index, replacement.index);
        irk_notify_modified(user);
    }
    return irk_module_status(value.body->module) == IRK_OK;
}

bool irk_op_replace(irk_op op, const irk_value *values, uint32_t count) {
    if (!irk_require_live_op(op)) {
        return false;
    }
    if (count != irk_op_result_count(op)) {
        return irk_refuse_edit(op.body, "an op is replaced by another number of values than it has results");
    }
    for (uint32_t i = 0; i < count; i++) {
        if (values[i].index && !irk_require_operands(op.body, &values[i], 1)) {
            return false;
        }
    }
    irk_notify_replacing(op, values, count);
    for (uint32_t i = 0; i < count; i++) {
        irk_value result = irk_op_result(op, i);
        if (!values[i].index && irk_value_is_used(result)) {
            return irk_refuse_edit(op.body, "a replacement is none");
        }
        if (values[i].index && !redirect_uses(result, values[i])) {
            return false;
        }
    }
    return erase_live_op(op);
}

bool irk_value_replace_uses(irk_value value, irk_value replacement) {
    if (!value.index || !replacement.index || value.body != replacement.body) {
        return irk_refuse_edit(value.body ? value.body : replacement.body,
                               "a replacement is none or lies in another body");
    }
    if (!irk_require_live_value(replacement)) {
        return false;
    }
    return redirect_uses(value, replacement);
}

bool irk_value_set_type(irk_value value, irk_type type) {
    if (!irk_require_live_value(value) || !irk_require_types(value.body, &type, 1) ||
        !irk_begin_edit(value.body)) {
        return false;
    }
    irk_value_row_of(value)->type = type;
    if (irk_value_defining_op(value).index) {
        irk_notify_modified(irk_value_defining_op(value));
    }
    return true;
}

static irk_op move_within_body(irk_op op, irk_position position) {
    if (IRK_SAME(position.before, op)) {
        return op;
    }
    if (!irk_op_detach(op)) {
        return (irk_op){op.body, 0};
    }
    irk_op_link(op, position);
    irk_notify_inserted(op);
    return op;
}

static irk_op move_to_other_body(irk_op op, irk_position position, irk_mapping *mapping) {
    irk_op copy = irk_op_clone(op, position, mapping);
    irk_op twin = copy;
    for (irk_op inner = op; twin.index; inner = irk_walk_next_pre_order(inner, op)) {
        irk_notify_moved(inner, twin);
        twin = irk_walk_next_pre_order(twin, copy);
    }
    return copy.index && irk_op_erase(op) ? copy : (irk_op){op.body, 0};
}

irk_op irk_op_move(irk_op op, irk_position position, irk_mapping *mapping) {
    if (!irk_require_live_op(op)) {
        return (irk_op){op.body, 0};
    }
    if (!irk_require_position(position) ||
        (irk_op_region_count(op) && irk_op_contains(op, irk_block_parent(position.block)))) {
        irk_refuse_edit(op.body, "the op to move has no valid position, or would lie inside itself");
        return (irk_op){op.body, 0};
    }
    if (position.block.body == op.body) {
        return move_within_body(op, position);
    }
    return move_to_other_body(op, position, mapping);
}
