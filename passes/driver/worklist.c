#include "passes/driver/worklist.h"

#include "ir/ops/uses.h"
#include "passes/driver/bodies.h"

static bool lies_inside(const irk_worklist *list, irk_op op) {
    return op.index && op.body == list->body &&
           (list->root.body != list->body || irk_op_contains(list->root, irk_op_parent(op)));
}

/* Returns whether the op is new to the list. */
static inline bool add_to(irk_worklist *list, irk_index_vector *ops, irk_op op) {
    if (!lies_inside(list, op) || (op.index < list->is_listed.count && list->is_listed.items[op.index])) {
        return false;
    }
    irk_context *context = irk_op_context(op);
    if ((op.index >= list->is_listed.count &&
         !irk_vector_resize(context, &list->is_listed, op.body->rows.ops.count)) ||
        !irk_vector_push(context, ops, op.index)) {
        return false;
    }
    list->is_listed.items[op.index] = true;
    return true;
}

void irk_worklist_add(irk_worklist *list, irk_op op) {
    add_to(list, &list->stack, op);
}

/* Its own parent follows when its turn comes. */
static void add_parent(irk_worklist *list, irk_op op) {
    const irk_body_rows *rows = &op.body->rows;
    uint32_t parent = rows->regions.items[rows->blocks.items[irk_op_row_of(op)->block].region].op;
    if (parent || op.body != list->body) {
        add_to(list, &list->parents, irk_op_parent(op));
    }
}

static void note_inserted(void *list, irk_op op) {
    irk_worklist_add(list, op);
    add_parent(list, op);
}

/* Patterns look through the ops that define operands, so the users may match now too. */
static void note_modified(void *user, irk_op op) {
    irk_worklist *list = user;
    add_parent(list, op);
    if (!add_to(list, &list->stack, op) || irk_op_region_count(op)) {
        return;
    }
    uint32_t own_place = list->stack.count - 1;
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        IRK_FOR_EACH_USE(use, irk_op_result(op, i)) {
            irk_worklist_add(list, irk_use_op(use));
        }
    }
    list->stack.items[own_place] = *irk_vector_last(&list->stack);
    *irk_vector_last(&list->stack) = op.index;
}

static void note_erasing(void *list, irk_op op) {
    add_parent(list, op);
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        irk_worklist_add(list, irk_value_defining_op(irk_op_operand(op, i)));
    }
}

void irk_worklist_attach(irk_worklist *list, irk_op root) {
    list->root = root;
    list->body = irk_body_inside(root);
    list->listener = (irk_listener){
        .user = list, .inserted = note_inserted, .modified = note_modified, .erasing = note_erasing};
    irk_body_add_listener(list->body, &list->listener);
}

void irk_worklist_detach(irk_worklist *list) {
    irk_body_remove_listener(list->body, &list->listener);
    list->stack.count = 0;
    list->parents.count = 0;
    list->is_listed.count = 0;
}

void irk_worklist_free(irk_context *context, irk_worklist *list) {
    irk_vector_free(context, &list->stack);
    irk_vector_free(context, &list->parents);
    irk_vector_free(context, &list->is_listed);
}

void irk_worklist_reverse(irk_worklist *list) {
    uint32_t *ops = list->stack.items;
    for (uint32_t low = 0, high = list->stack.count; low + 1 < high; low++, high--) {
        uint32_t first = ops[low];
        ops[low] = ops[high - 1];
        ops[high - 1] = first;
    }
}

irk_op irk_worklist_take(irk_worklist *list) {
    while (list->stack.count || list->parents.count) {
        if (!list->stack.count) {
            irk_index_vector empty = list->stack;
            list->stack = list->parents;
            list->parents = empty;
            for (uint32_t i = 0; i < list->stack.count; i++) {
                add_parent(list, (irk_op){list->body, list->stack.items[i]});
            }
        }
        irk_op op = {list->body, irk_vector_pop(&list->stack)};
        list->is_listed.items[op.index] = false;
        if (!irk_op_row_of(op)->is_erased && irk_op_row_of(op)->block) {
            return op;
        }
    }
    return (irk_op){list->body, 0};
}
