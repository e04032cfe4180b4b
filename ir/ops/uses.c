#include "ir/ops/uses.h"

#include "ir/ops/order.h"
#include "ir/support/local_room.h"

#include <stdlib.h>

enum {
    SMALL_ROW_COUNT = 16,
};

static void link_use(irk_body_rows *rows, uint32_t op, uint32_t use) {
    uint32_t value = rows->operands.items[use];
    uint32_t next = rows->first_uses.items[value];
    rows->uses.items[use] = (irk_use_row){.op = op, .next = next};
    if (next) {
        rows->uses.items[next].previous = use;
    }
    rows->first_uses.items[value] = use;
}

static void unlink_use(irk_body_rows *rows, uint32_t use) {
    irk_use_row row = rows->uses.items[use];
    if (row.previous) {
        rows->uses.items[row.previous].next = row.next;
    } else {
        rows->first_uses.items[rows->operands.items[use]] = row.next;
    }
    if (row.next) {
        rows->uses.items[row.next].previous = row.previous;
    }
}

static bool make_room(irk_body *body) {
    irk_context *context = body->module->context;
    return irk_vector_resize(context, &body->rows.uses, body->rows.operands.count) &&
           irk_vector_resize(context, &body->rows.first_uses, body->rows.values.count);
}

bool irk_uses_cover_rows(irk_body *body) {
    return !irk_has_use_lists(body) || make_room(body);
}

/* As irk_body_give_room. Not under a checkpoint, where a body may need its lists again and again. */
static void give_small_lists_room(irk_body *body) {
    struct {
        IRK_LOCAL_ROOM(irk_use_row, SMALL_ROW_COUNT) uses;
        IRK_LOCAL_ROOM(uint32_t, SMALL_ROW_COUNT) first_uses;
    } *room = NULL;
    irk_body_rows *rows = &body->rows;
    if (IRK_MAX(rows->operands.count, rows->values.count) <= SMALL_ROW_COUNT && !body->module->journal &&
        !rows->uses.capacity) {
        room = irk_module_allocate(body->module, sizeof *room);
    }
    if (room) {
        rows->uses = (__typeof__(rows->uses))IRK_VECTOR_IN(room->uses);
        rows->first_uses = (irk_index_vector)IRK_VECTOR_IN(room->first_uses);
    }
}

static bool build_use_lists(irk_body *body) {
    irk_body_rows *rows = &body->rows;
    give_small_lists_room(body);
    if (!make_room(body)) {
        return false;
    }
    for (uint32_t op = 1; op < rows->ops.count; op++) {
        const irk_op_row *row = &rows->ops.items[op];
        for (uint32_t use = row->first_operand; use < row->first_operand + row->operand_count; use++) {
            if (!row->is_erased && rows->operands.items[use]) {
                link_use(rows, op, use);
            }
        }
    }
    return true;
}

irk_use irk_value_first_use(irk_value value) {
    if (!value.index || (!irk_has_use_lists(value.body) && !build_use_lists(value.body))) {
        return (irk_use){value.body, 0};
    }
    return (irk_use){value.body, value.body->rows.first_uses.items[value.index]};
}

bool irk_value_is_used(irk_value value) {
    return irk_value_first_use(value).index != 0;
}

bool irk_value_has_one_use(irk_value value) {
    irk_use first = irk_value_first_use(value);
    return first.index && !irk_use_next(first).index;
}

bool irk_op_is_used(irk_op op) {
    const irk_op_row *row = op.body ? irk_op_row_of(op) : NULL;
    if (!row || !row->result_count || (!irk_has_use_lists(op.body) && !build_use_lists(op.body))) {
        return false;
    }
    for (uint32_t i = 0; i < row->result_count; i++) {
        if (op.body->rows.first_uses.items[row->first_result + i]) {
            return true;
        }
    }
    return false;
}

static irk_use_order *find_use_order(const irk_body_rows *rows, uint32_t value) {
    uint32_t low = 0;
    uint32_t high = rows->use_orders.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (rows->use_orders.items[middle].value < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool is_found = low < rows->use_orders.count && rows->use_orders.items[low].value == value;
    return is_found ? &rows->use_orders.items[low] : NULL;
}

irk_string irk_value_use_order(irk_value value) {
    const irk_use_order *order = find_use_order(&value.body->rows, value.index);
    return order ? order->record : (irk_string){0};
}

static void drop_use_order(irk_body_rows *rows, uint32_t value) {
    irk_use_order *order = find_use_order(rows, value);
    if (order) {
        order->record = (irk_string){0};
    }
}

void irk_operand_assign(irk_op op, uint32_t index, uint32_t value) {
    irk_body_rows *rows = &op.body->rows;
    uint32_t old = rows->operands.items[index];
    if (old == value) {
        return;
    }
    if (rows->use_orders.count) {
        drop_use_order(rows, old);
        drop_use_order(rows, value);
    }
    if (old && irk_has_use_lists(op.body)) {
        unlink_use(rows, index);
    }
    rows->operands.items[index] = value;
    if (value && irk_has_use_lists(op.body)) {
        link_use(rows, op.index, index);
    }
}

typedef struct {
    irk_op op;
    uint32_t position;
} listed_use;

static int compare_uses(const void *left_use, const void *right_use) {
    const listed_use *left = left_use;
    const listed_use *right = right_use;
    if (IRK_SAME(left->op, right->op)) {
        return (left->position > right->position) - (left->position < right->position);
    }
    return irk_op_compare_order(left->op, right->op);
}

irk_status irk_value_visit_uses(irk_value value, irk_use_visitor *visitor, void *user) {
    if (!value.body) {
        return IRK_OK;
    }
    irk_module *module = value.body->module;
    IRK_VECTOR(listed_use) uses = {0};
    IRK_FOR_EACH_USE(use, value) {
        if (!irk_vector_push(module->context, &uses, (listed_use){irk_use_op(use), irk_use_position(use)})) {
            break;
        }
    }
    if (uses.count) {
        qsort(uses.items, uses.count, sizeof *uses.items, compare_uses);
    }
    irk_status status = irk_module_status(module);
    for (uint32_t i = 0; i < uses.count && status == IRK_OK; i++) {
        visitor(user, uses.items[i].op, uses.items[i].position);
    }
    irk_vector_free(module->context, &uses);
    return status;
}
