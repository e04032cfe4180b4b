/* Checks a symbol table and the uses of symbols in its scope. */
#include "ir/symbols/symbol.h"
#include "ir/verify/ahead.h"
#include "ir/verify/checks.h"
#include "ir/verify/flow.h"
#include "ir/verify/symbol_users.h"

typedef struct {
    irk_symbol_tables *tables;
    bool only_changed;
    const irk_users_by_body *noted;
    irk_op_vector users;
} use_verifier;

static bool is_entered(const use_verifier *state, irk_op op) {
    const irk_body *inner = irk_op_inner_body(op);
    return !irk_op_is_symbol_table(op) && (!state->only_changed || !inner || irk_body_holds_changes(inner));
}

static bool list_users(use_verifier *state, irk_op table) {
    irk_context *context = irk_op_context(table);
    bool is_whole = true;
    for (irk_op op = irk_walk_next_pre_order(table, table); op.index && is_whole;) {
        is_whole = !irk_kind_uses_symbols(irk_op_kind_of(op)) || irk_vector_push(context, &state->users, op);
        const irk_noted_users *found = irk_users_inside(state->noted, op);
        irk_noted_users noted = found ? *found : (irk_noted_users){0};
        for (uint32_t i = noted.first; i < noted.end && is_whole; i++) {
            is_whole = irk_vector_push(context, &state->users, noted.list->items[i]);
        }
        bool is_skipped = irk_op_row_of(op)->structure && (noted.list || !is_entered(state, op));
        op = is_skipped ? irk_walk_skip(op, table) : irk_walk_next_pre_order(op, table);
    }
    return is_whole;
}

static irk_status check_call(const use_verifier *state, irk_op user) {
    const irk_op_kind *kind = irk_op_kind_of(user);
    bool is_call = (kind->traits & IRK_TRAIT_CALL) && kind->definition->symbols.callee.kind != IRK_NO_PART;
    return is_call ? irk_verify_call(user, state->tables) : IRK_OK;
}

static irk_status check_user(const use_verifier *state, irk_op user) {
    const irk_op_hooks *hooks = &irk_op_kind_of(user)->hooks;
    irk_status status = check_call(state, user);
    return hooks->verify_symbol_uses && status == IRK_OK ? hooks->verify_symbol_uses(user, state->tables)
                                                         : status;
}

/* A hook may do anything to the bodies that it looks into, so it is left to one thread. */
static bool passes_without_hook(void *user, uint32_t position, uint32_t worker) {
    (void)worker;
    use_verifier *state = user;
    irk_op *op = &state->users.items[position];
    if (irk_op_kind_of(*op)->hooks.verify_symbol_uses) {
        return true;
    }
    bool passes = check_call(state, *op) == IRK_OK;
    *op = passes ? (irk_op){0} : *op;
    return passes;
}

irk_status irk_verify_symbol_table(irk_op op, bool only_changed, const irk_users_by_body *noted) {
    irk_context *context = irk_op_context(op);
    use_verifier state = {irk_symbol_tables_create(context), only_changed, noted, {0}};
    irk_status status = state.tables ? irk_symbol_table_index_and_verify(state.tables, op) : IRK_NO_MEMORY;
    status = status != IRK_OK || list_users(&state, op) ? status : IRK_NO_MEMORY;
    if (status == IRK_OK) {
        irk_all_pass_ahead(op.body, state.users.count, passes_without_hook, &state);
    }
    for (uint32_t i = 0; i < state.users.count && status == IRK_OK; i++) {
        status = state.users.items[i].index ? check_user(&state, state.users.items[i]) : IRK_OK;
    }
    irk_vector_free(context, &state.users);
    irk_symbol_tables_destroy(state.tables);
    return status;
}
