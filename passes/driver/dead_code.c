/* Erases what nothing needs: by use counts, or by liveness where values may form cycles. */
#include "ir/analysis/effects.h"
#include "ir/ops/uses.h"
#include "passes/driver/bodies.h"
#include "passes/driver/regions.h"
#include "passes/driver/worklist.h"

static irk_status erase_unused(void *user, irk_op root, uint32_t worker) {
    (void)user;
    (void)worker;
    irk_worklist list = {0};
    irk_worklist_attach(&list, root);
    IRK_WALK_BODY(op, root) {
        irk_worklist_add(&list, op);
    }
    for (irk_op op = irk_worklist_take(&list); op.index; op = irk_worklist_take(&list)) {
        if (!irk_op_is_used(op) && irk_op_is_removable(op)) {
            irk_op_erase(op);
        }
    }
    irk_worklist_detach(&list);
    irk_worklist_free(irk_op_context(root), &list);
    return irk_module_status(irk_op_module(root));
}

irk_status irk_erase_dead_ops(irk_op root) {
    return irk_for_each_body(root, erase_unused, NULL);
}

/* Everything is taken for dead until an effect is found to depend on it. */
typedef struct {
    irk_body *body;
    bool *is_dead_op;
    bool *is_dead_value;
    uint32_t *first_feed; /* For each block argument, an operand of a branch that goes to it. */
    uint32_t *next_feed;  /* For each such operand, the next for the same argument. */
    uint32_t *pending;    /* Values that were found to live, but whose sources were not yet. */
    uint32_t pending_count;
    irk_index_vector starts;
} liveness;

static void revive_value(liveness *state, irk_value value) {
    if (state->is_dead_value[value.index]) {
        state->is_dead_value[value.index] = false;
        state->pending[state->pending_count++] = value.index;
    }
}

static void link_feeds(liveness *state, irk_op branch, uint32_t position) {
    irk_block successor = irk_op_successor(branch, position);
    for (uint32_t i = 0; i < irk_block_argument_count(successor); i++) {
        uint32_t operand = irk_op_row_of(branch)->first_operand + state->starts.items[position] + i;
        uint32_t *first = &state->first_feed[irk_block_argument(successor, i).index];
        state->next_feed[operand] = *first;
        *first = operand;
    }
}

/* What a known branch hands on lives only if its argument does. Any other keeps all its successors'
 * arguments.
 */
static void revive_op(liveness *state, irk_op op) {
    state->is_dead_op[op.index] = false;
    bool is_known = irk_op_read_branch(op, &state->starts);
    for (uint32_t i = 0; i < (is_known ? state->starts.items[0] : irk_op_operand_count(op)); i++) {
        revive_value(state, irk_op_operand(op, i));
    }
    for (uint32_t i = 0; i < irk_op_successor_count(op); i++) {
        irk_block successor = irk_op_successor(op, i);
        for (uint32_t j = 0; j < irk_block_argument_count(successor) && !is_known; j++) {
            revive_value(state, irk_block_argument(successor, j));
        }
        if (is_known) {
            link_feeds(state, op, i);
        }
    }
}

static void find_live(liveness *state, irk_op root) {
    memset(state->is_dead_value, true, state->body->rows.values.count);
    IRK_WALK_BODY(op, root) {
        state->is_dead_op[op.index] = true;
        if (irk_op_successor_count(op) || !irk_op_is_removable(op)) {
            revive_op(state, op);
        }
    }
    while (state->pending_count) {
        irk_value value = {state->body, state->pending[--state->pending_count]};
        if (state->is_dead_op[irk_value_defining_op(value).index]) {
            revive_op(state, irk_value_defining_op(value));
        }
        for (uint32_t feed = state->first_feed[value.index]; feed; feed = state->next_feed[feed]) {
            revive_value(state, (irk_value){state->body, state->body->rows.operands.items[feed]});
        }
    }
}

static bool erase_dead(liveness *state, irk_op root) {
    bool is_changed = false;
    for (irk_op op = irk_walk_next_in_body(root, root); op.index;) {
        bool is_dead = state->is_dead_op[op.index];
        irk_op next = is_dead ? irk_walk_skip(op, root) : irk_step_in_body(op, root);
        is_changed |= is_dead ? irk_op_erase(op) : irk_drop_forwarded_operands(op, state->is_dead_value);
        op = next;
    }
    irk_region_vector regions = {0};
    bool is_listed = irk_list_branching_regions(root, &regions);
    for (uint32_t i = 0; i < regions.count && is_listed; i++) {
        irk_block entry = irk_region_first_block(regions.items[i]);
        for (irk_block block = irk_block_next(entry); block.index; block = irk_block_next(block)) {
            is_changed |= irk_drop_arguments(block, state->is_dead_value);
        }
    }
    irk_vector_free(irk_op_context(root), &regions);
    return is_changed;
}

bool irk_erase_dead_values(irk_op root) {
    irk_context *context = irk_op_context(root);
    const irk_body_rows *rows = &irk_body_inside(root)->rows;
    liveness state = {.body = irk_body_inside(root),
                      .is_dead_op = irk_allocate(context, rows->ops.count, sizeof(bool)),
                      .is_dead_value = irk_allocate(context, rows->values.count, sizeof(bool)),
                      .first_feed = irk_allocate(context, rows->values.count, sizeof(uint32_t)),
                      .next_feed = irk_allocate(context, rows->operands.count, sizeof(uint32_t)),
                      .pending = irk_allocate(context, rows->values.count, sizeof(uint32_t))};
    bool is_changed = false;
    if (state.is_dead_op && state.is_dead_value && state.first_feed && state.next_feed && state.pending) {
        find_live(&state, root);
        is_changed = irk_module_status(irk_op_module(root)) == IRK_OK && erase_dead(&state, root);
    }
    irk_vector_free(context, &state.starts);
    irk_free(context, state.pending);
    irk_free(context, state.next_feed);
    irk_free(context, state.first_feed);
    irk_free(context, state.is_dead_value);
    irk_free(context, state.is_dead_op);
    return is_changed;
}
