/* What the verifier runs for symbols and tables. */
#include "ir/symbols/symbol.h"
#include "ir/verify/hooks.h"

typedef irk_status use_rule(irk_op op, irk_symbol_tables *tables);

typedef struct {
    bool is_known;
    use_rule *rule;
} kind_rule;

typedef struct {
    irk_symbol_tables *tables;
    IRK_VECTOR(kind_rule) rules; /* By the index of a kind. */
    bool only_changed;
} use_verifier;

irk_status irk_verify_symbol(irk_op op) {
    return irk_symbol_verify(op);
}

static irk_status verify_uses_of(use_verifier *state, irk_op op) {
    uint32_t kind = irk_op_row_of(op)->kind;
    if (kind >= state->rules.count && !irk_vector_resize(irk_op_context(op), &state->rules, kind + 1ULL)) {
        return IRK_NO_MEMORY;
    }
    kind_rule *entry = &state->rules.items[kind];
    if (!entry->is_known) {
        const irk_op_verifier *hooks = irk_op_verifier_find(irk_op_kind_of(op));
        *entry = (kind_rule){true, hooks ? hooks->symbol_uses : NULL};
    }
    return entry->rule ? entry->rule(op, state->tables) : IRK_OK;
}

static bool is_entered(const use_verifier *state, irk_op op) {
    const irk_body *inner = irk_op_inner_body(op);
    return irk_op_row_of(op)->structure && !irk_op_is_symbol_table(op) &&
           (!state->only_changed || !inner || irk_body_holds_changes(inner));
}

/* The next op in the table's scope. Most ops have a next one and no regions, and need no call. */
static inline irk_op step(const use_verifier *state, irk_op op, irk_op table) {
    const irk_op_row *row = irk_op_row_of(op);
    if (row->next && !row->structure) {
        return (irk_op){op.body, row->next};
    }
    return is_entered(state, op) ? irk_walk_next_pre_order(op, table) : irk_walk_skip(op, table);
}

irk_status irk_verify_symbol_table(irk_op op, bool only_changed) {
    use_verifier state = {.tables = irk_symbol_tables_create(irk_op_context(op)),
                          .only_changed = only_changed};
    irk_status status = state.tables ? irk_symbol_table_verify(state.tables, op) : IRK_NO_MEMORY;
    for (irk_op user = irk_walk_next_pre_order(op, op); user.index && status == IRK_OK;
         user = step(&state, user, op)) {
        status = verify_uses_of(&state, user);
    }
    irk_vector_free(irk_op_context(op), &state.rules);
    irk_symbol_tables_destroy(state.tables);
    return status;
}
