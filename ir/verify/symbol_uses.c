/* Checks a symbol table and the uses of symbols in its scope. */
#include "ir/symbols/symbol.h"
#include "ir/verify/checks.h"
#include "ir/verify/flow.h"
#include "ir/verify/symbol_users.h"

typedef struct {
    irk_symbol_tables *tables;
    bool only_changed;
    const irk_users_by_body *noted;
} use_verifier;

static irk_status verify_user(const use_verifier *state, irk_op user) {
    const irk_op_kind *kind = irk_op_kind_of(user);
    irk_status status = IRK_OK;
    if ((kind->traits & IRK_TRAIT_CALL) && kind->definition->symbols.callee.kind != IRK_NO_PART) {
        status = irk_verify_call(user, state->tables);
    }
    return kind->hooks.verify_symbol_uses && status == IRK_OK
               ? kind->hooks.verify_symbol_uses(user, state->tables)
               : status;
}

static irk_noted_users noted_inside(const use_verifier *state, irk_op op) {
    const irk_noted_users *noted = irk_users_inside(state->noted, op);
    return noted ? *noted : (irk_noted_users){0};
}

static bool is_entered(const use_verifier *state, irk_op op) {
    const irk_body *inner = irk_op_inner_body(op);
    return !irk_op_is_symbol_table(op) && (!state->only_changed || !inner || irk_body_holds_changes(inner));
}

static irk_status verify_users(const use_verifier *state, irk_op table) {
    irk_status status = IRK_OK;
    for (irk_op op = irk_walk_next_pre_order(table, table); op.index && status == IRK_OK;) {
        status = verify_user(state, op);
        irk_noted_users noted = noted_inside(state, op);
        for (uint32_t i = noted.first; i < noted.end && status == IRK_OK; i++) {
            status = verify_user(state, noted.list->items[i]);
        }
        bool is_skipped = irk_op_row_of(op)->structure && (noted.list || !is_entered(state, op));
        op = is_skipped ? irk_walk_skip(op, table) : irk_walk_next_pre_order(op, table);
    }
    return status;
}

irk_status irk_verify_symbol_table(irk_op op, bool only_changed, const irk_users_by_body *noted) {
    use_verifier state = {irk_symbol_tables_create(irk_op_context(op)), only_changed, noted};
    irk_status status = state.tables ? irk_symbol_table_index_and_verify(state.tables, op) : IRK_NO_MEMORY;
    status = status == IRK_OK ? verify_users(&state, op) : status;
    irk_symbol_tables_destroy(state.tables);
    return status;
}
